//! A schema read once into a graph of nodes, each with the shapes that its values can take. Recursion is a cycle.

use serde_json::Value;

use super::branch::Unfolder;
use super::shape::{Id, Reader, Shape, Type};
use crate::spec::json_schema::Schema;

const MAX_WORK: usize = 200_000;
/// Leaves room for the message around the value.
pub const MAX_DEPTH: usize = crate::wire::MAX_DEPTH - 10;
/// A schema that nests deeper than this is taken to be recursive.
const RECURSIVE_DEPTH: usize = 24;

pub struct Graph {
    pub root: Id,
    pub nodes: Vec<Vec<Shape>>,
    /// For each node, whether its values can nest without end.
    pub recursive: Vec<bool>,
    validator: Option<Schema>,
}

impl Graph {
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
            // Null is the least plausible value of an optional type.
            shapes.sort_by_key(|shape| shape.types == [Type::Null]);
            nodes.push(shapes);
        }
        let mut validator = None;
        if unfolder.is_too_complex {
            nodes[root].clear();
        } else {
            validator = Schema::compile_leniently(schema);
        }
        let mut graph = Self { root, recursive: vec![true; nodes.len()], nodes, validator };
        for _ in 0..RECURSIVE_DEPTH {
            let recurs =
                |shapes: &Vec<Shape>| shapes.iter().any(|shape| graph.recursive_children(shape).next().is_some());
            graph.recursive = graph.nodes.iter().map(recurs).collect();
        }
        graph
    }

    /// Where the schema does not compile, every value that was built for it counts as valid.
    pub fn accepts(&self, value: &Value) -> bool {
        self.validator.as_ref().is_none_or(|validator| validator.decide(value) == Some(true))
    }

    pub fn rejects(&self, value: &Value) -> bool {
        self.validator.as_ref().is_some_and(|validator| validator.decide(value) == Some(false))
    }

    /// The children that can nest without end, with the name of each that is a member.
    pub fn recursive_children<'a>(&'a self, shape: &'a Shape) -> impl Iterator<Item = (Option<&'a str>, Id)> {
        let is = |kind| shape.choices.is_none() && shape.types.contains(&kind);
        let (object, array) = (is(Type::Object), is(Type::Array));
        let members = shape.members.iter().filter(move |_| object).map(|member| (Some(&*member.name), member.node));
        let extras = shape.extras.iter().filter(move |_| object && shape.members.is_empty()).map(|extra| extra.1);
        let items = shape.prefix.iter().copied().chain([shape.items]).filter(move |_| array);
        members.chain(extras.chain(items).map(|node| (None, node))).filter(|(_, node)| self.recursive[*node])
    }
}
