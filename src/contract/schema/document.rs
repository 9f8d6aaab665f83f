//! Unfolds the references and combinators of one schema. Unlike the generator, it leaves no branch out, or gives up.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use serde_json::Value;

use super::branch::{Branch, Keywords};
use crate::generate::References;
use crate::wire::path::{children, items};

const REFERENCES: [&str; 3] = ["$ref", "$dynamicRef", "$recursiveRef"];
const MAX_DEPTH: usize = 64;
const BASE_STEPS: usize = 50_000;
const STEPS_PER_VALUE: usize = 200;

/// Keeps the work of a comparison in proportion to the size of its schemas.
pub struct Budget(Cell<usize>);

impl Budget {
    pub fn for_schemas(schemas: [&Value; 2]) -> Self {
        fn size(value: &Value) -> usize {
            1 + children(value).map(size).sum::<usize>()
        }
        Self(Cell::new(BASE_STEPS + STEPS_PER_VALUE * schemas.into_iter().map(size).sum::<usize>()))
    }

    /// Nothing, once it is used up.
    pub fn spend(&self, steps: usize) -> Option<()> {
        self.0.update(|left| left.saturating_sub(steps));
        (self.0.get() > 0).then_some(())
    }
}

/// The subschemas that all apply to one place, by their addresses.
pub type NodeId = Vec<*const Value>;

pub fn node_id(schemas: &[&Value]) -> NodeId {
    schemas.iter().map(|schema| std::ptr::from_ref(*schema)).collect()
}

type Unfolded<'a> = Vec<Vec<&'a Keywords>>;

pub struct Document<'a> {
    references: References<'a>,
    budget: &'a Budget,
    nodes: HashMap<NodeId, Rc<[Branch<'a>]>>,
    open: Vec<&'a Value>,
}

impl<'a> Document<'a> {
    pub fn new(root: &'a Value, budget: &'a Budget) -> Self {
        Self { references: References::new(root), budget, nodes: HashMap::new(), open: Vec::new() }
    }

    /// A value fits all of `schemas` if it fits one of these. `oneOf` is read like `anyOf`.
    pub fn branches(&mut self, schemas: &[&'a Value]) -> Option<Rc<[Branch<'a>]>> {
        let id = node_id(schemas);
        if let Some(known) = self.nodes.get(&id) {
            return Some(Rc::clone(known));
        }
        self.open.clear();
        let mut branches = Vec::new();
        for parts in self.all(schemas.iter().copied())? {
            let texts = parts.iter().flat_map(|part| REFERENCES.map(|key| part.get(key)?.as_str())).flatten();
            let unresolved = texts.filter(|text| self.references.resolve(text).is_none()).collect();
            let branch = Branch::new(parts, unresolved);
            self.budget.spend(branch.size)?;
            branches.push(branch);
        }
        Some(Rc::clone(self.nodes.entry(id).or_insert(branches.into())))
    }

    fn all(&mut self, schemas: impl IntoIterator<Item = &'a Value>) -> Option<Unfolded<'a>> {
        let mut branches = vec![Vec::new()];
        for schema in schemas {
            let more = self.one(schema)?;
            branches = self.product(&branches, &more)?;
        }
        Some(branches)
    }

    fn one(&mut self, schema: &'a Value) -> Option<Unfolded<'a>> {
        self.budget.spend(1).filter(|()| self.open.len() < MAX_DEPTH)?;
        let forbids_all = schema == false || (schema.get("not").is_some() && super::branch::allows_all(&schema["not"]));
        if forbids_all || self.open.iter().any(|open| std::ptr::eq(*open, schema)) {
            return Some(Vec::new());
        }
        let Some(keywords) = schema.as_object() else { return Some(vec![Vec::new()]) };
        self.open.push(schema);
        let targets = REFERENCES.map(|key| self.references.resolve(schema[key].as_str()?));
        let together = self.all(targets.into_iter().flatten().chain(items(&schema["allOf"])))?;
        let mut branches = self.product(&[vec![keywords]], &together)?;
        for options in ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array()) {
            let options: Vec<_> = options.iter().map(|option| self.one(option)).collect::<Option<_>>()?;
            branches = self.product(&branches, &options.concat())?;
        }
        self.open.pop();
        Some(branches)
    }

    fn product(&self, left: &[Vec<&'a Keywords>], right: &[Vec<&'a Keywords>]) -> Option<Unfolded<'a>> {
        let pairs = left.iter().flat_map(|left| right.iter().map(move |right| [&left[..], right].concat()));
        pairs.map(|parts| self.budget.spend(4 + parts.len()).map(|()| parts)).collect()
    }
}
