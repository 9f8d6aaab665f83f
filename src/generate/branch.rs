//! Unfolds `$ref` and the combinators of a schema into branches: lists of schema objects that hold together.
//! What has no such form (`not`, the "only" of `oneOf`) is left to the validator, which sees every finished value.

use serde_json::{Map, Value};

use super::references::References;
use crate::wire::path::items;

pub type Keywords = Map<String, Value>;
pub type Branch<'a> = Vec<&'a Keywords>;

const MAX_BRANCHES: usize = 128;
const MAX_DEPTH: usize = 48;
const MAX_STEPS: usize = 20_000;

pub struct Unfolder<'a> {
    references: References<'a>,
    open: Vec<&'a Keywords>,
    /// Work done by the last call of `unfold`.
    pub steps: usize,
    /// Some schema took too many steps, as it would in a validator.
    pub is_too_complex: bool,
}

impl<'a> Unfolder<'a> {
    pub fn new(root: &'a Value) -> Self {
        Self { references: References::new(root), open: Vec::new(), steps: 0, is_too_complex: false }
    }

    /// The branches that satisfy all of `schemas`. Empty if nothing can.
    pub fn unfold(&mut self, schemas: &[&'a Value]) -> Vec<Branch<'a>> {
        self.steps = 0;
        self.all(schemas.iter().copied())
    }

    fn all(&mut self, schemas: impl IntoIterator<Item = &'a Value>) -> Vec<Branch<'a>> {
        schemas.into_iter().fold(vec![Branch::new()], |branches, schema| {
            let more = self.one(schema);
            self.product(&branches, &more)
        })
    }

    fn one(&mut self, schema: &'a Value) -> Vec<Branch<'a>> {
        self.steps += 1;
        self.is_too_complex |= self.steps > MAX_STEPS || self.open.len() > MAX_DEPTH;
        let Some(keywords) = schema.as_object() else {
            return if schema == false { Vec::new() } else { vec![Branch::new()] };
        };
        let forbids_all = schema["not"] == true || schema["not"].as_object().is_some_and(Map::is_empty);
        if self.is_too_complex || forbids_all || self.open.iter().any(|open| std::ptr::eq(*open, keywords)) {
            return Vec::new();
        }
        self.open.push(keywords);
        let references =
            ["$ref", "$dynamicRef", "$recursiveRef"].map(|key| self.references.resolve(schema[key].as_str()?));
        let mut factors = vec![self.all(references.into_iter().flatten().chain(items(&schema["allOf"])))];
        for options in ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array()) {
            factors.push(options.iter().flat_map(|option| self.one(option)).collect());
        }
        if let Some(condition) = keywords.get("if") {
            factors.push([self.all([condition, &schema["then"]]), self.one(&schema["else"])].concat());
        }
        for dependents in ["dependentSchemas", "dependencies"].into_iter().filter_map(|key| schema[key].as_object()) {
            for dependent in dependents.values().filter(|dependent| dependent.is_object()) {
                factors.push([vec![Branch::new()], self.one(dependent)].concat());
            }
        }
        self.open.pop();
        factors.iter().fold(vec![vec![keywords]], |branches, factor| self.product(&branches, factor))
    }

    /// Every pairing, or if those are too many, enough of them to use each side's branches once.
    fn product(&mut self, left: &[Branch<'a>], right: &[Branch<'a>]) -> Vec<Branch<'a>> {
        let pairings = left.len() * right.len();
        let every = pairings <= MAX_BRANCHES;
        let count = if every { pairings } else { left.len().max(right.len()).min(MAX_BRANCHES) };
        let pair = |n: usize| (if every { n / right.len() } else { n % left.len() }, n % right.len());
        let joined: Vec<Branch> = (0..count).map(pair).map(|(l, r)| [&left[l][..], &right[r]].concat()).collect();
        self.steps += joined.iter().map(Vec::len).sum::<usize>() / 16;
        if self.steps > MAX_STEPS { Vec::new() } else { joined }
    }
}
