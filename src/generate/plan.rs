//! A schema read once into a graph of nodes, each with the shapes that its values can take. Recursion is a cycle.

use std::collections::HashMap;

use serde_json::Value;

use super::branch::Unfolder;
use super::pattern::Pattern;
use super::shape::{Shape, Type};
use crate::spec::json_schema::Schema;

pub type Id = usize;
/// The node that allows everything.
pub const ANY: Id = 0;

const MAX_WORK: usize = 200_000;
const MAX_PATTERNS: usize = 256;
/// Leaves room for the message around the value.
pub const MAX_DEPTH: usize = crate::wire::MAX_DEPTH - 10;
/// A schema that nests deeper than this is taken to be recursive.
const ENDLESS: usize = 24;

pub struct Plan {
    pub root: Id,
    pub nodes: Vec<Vec<Shape>>,
    /// For each node, whether its values can nest without end.
    pub endless: Vec<bool>,
    validator: Option<Schema>,
}

impl Plan {
    pub fn read(schema: &Value) -> Self {
        let mut reader = Reader::default();
        let mut unfolder = Unfolder::new(schema);
        reader.node(Vec::new());
        let root = reader.node(vec![schema]);
        let mut nodes = Vec::new();
        while let Some(schemas) = reader.queue.get(nodes.len()) {
            let mut shapes = Vec::new();
            // A node that there is no time to read has no shape, so the builder leaves it out.
            if reader.work < MAX_WORK {
                for branch in unfolder.unfold(schemas) {
                    if reader.work < MAX_WORK {
                        let shape = Shape::read(&branch, &mut reader);
                        reader.work += shape.choices.as_ref().map_or(0, Vec::len) / 8;
                        shapes.push(shape);
                    }
                }
                reader.work += unfolder.steps;
            }
            // "Nothing" is the least plausible value of an optional type.
            shapes.sort_by_key(|shape| shape.types == [Type::Null]);
            nodes.push(shapes);
        }
        let validator = if unfolder.exploded {
            None
        } else {
            Schema::compile(schema).or_else(|_| Schema::compile_draft7(schema)).ok()
        };
        if unfolder.exploded {
            nodes[root].clear();
        }
        let mut plan = Self { root, endless: vec![true; nodes.len()], nodes, validator };
        for _ in 0..ENDLESS {
            let goes_on = |shapes: &Vec<Shape>| shapes.iter().any(|shape| plan.ways_down(shape).next().is_some());
            plan.endless = plan.nodes.iter().map(goes_on).collect();
        }
        plan
    }

    /// Where the schema does not compile, the builder's own reading of it has to do.
    pub fn accepts(&self, value: &Value) -> bool {
        self.validator.as_ref().is_none_or(|validator| validator.decide(value) == Some(true))
    }

    pub fn rejects(&self, value: &Value) -> bool {
        self.validator.as_ref().is_some_and(|validator| validator.decide(value) == Some(false))
    }

    /// The children that can nest without end, with the name of each that is a member.
    pub fn ways_down<'a>(&'a self, shape: &'a Shape) -> impl Iterator<Item = (Option<&'a str>, Id)> {
        let is = |kind| shape.choices.is_none() && shape.types.contains(&kind);
        let (object, array) = (is(Type::Object), is(Type::Array));
        let members = shape.members.iter().filter(move |_| object).map(|member| (Some(&*member.name), member.node));
        let extras = shape.extras.iter().filter(move |_| object && shape.members.is_empty()).map(|extra| extra.1);
        let items = shape.prefix.iter().copied().chain([shape.items]).filter(move |_| array);
        members.chain(extras.chain(items).map(|node| (None, node))).filter(|(_, node)| self.endless[*node])
    }
}

/// Gives each combination of subschemas one node, and each pattern one compilation.
#[derive(Default)]
pub struct Reader<'a> {
    ids: HashMap<Vec<*const Value>, Id>,
    queue: Vec<Vec<&'a Value>>,
    patterns: HashMap<&'a str, Option<Pattern>>,
    work: usize,
}

impl<'a> Reader<'a> {
    pub fn node(&mut self, mut schemas: Vec<&'a Value>) -> Id {
        self.work += 1 + schemas.len();
        schemas.retain(|schema| **schema != true && !schema.as_object().is_some_and(|keywords| keywords.is_empty()));
        let key = schemas.iter().map(|schema| std::ptr::from_ref(*schema)).collect();
        *self.ids.entry(key).or_insert_with(|| {
            self.queue.push(schemas);
            self.queue.len() - 1
        })
    }

    pub fn pattern(&mut self, source: &'a str) -> Option<Pattern> {
        self.work += 1;
        if self.patterns.len() < MAX_PATTERNS {
            self.patterns.entry(source).or_insert_with(|| Pattern::parse(source));
        }
        self.patterns.get(source)?.clone()
    }
}
