//! The arguments that a case sends: a plain value that the schema accepts, and wrong ones that are one edit away from
//! it. The same schema always gives the same.

use serde_json::Value;

use super::build::Builder;
use super::edit::edits;
use super::graph::Graph;
use super::random::Random;

const ATTEMPTS: u64 = 64;
const MAX_VIOLATIONS: usize = 64;
/// From the most blatant down.
const KINDS: [&str; 10] =
    ["missing", "type", "enum", "range", "length", "pattern", "unique", "null", "format", "extra"];

/// A plausible value that the schema accepts, with the required members only.
pub fn example(schema: &Value) -> Option<Value> {
    Graph::read(schema).example(false)
}

/// Like [`example`], with as many of the optional members as go together.
pub fn full_example(schema: &Value) -> Option<Value> {
    Graph::read(schema).example(true)
}

impl Graph {
    pub fn example(&self, full: bool) -> Option<Value> {
        let mut built = (0..ATTEMPTS).filter_map(|attempt| Builder::build(self, &mut Random::attempt(attempt, full)));
        built.find(|value| self.accepts(value)).or_else(|| full.then(|| self.example(false))?)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Violation {
    /// Completes "a call ...", as in `without the required "text"`.
    pub why: String,
    /// `missing`, `type`, `enum`, `range`, `length`, `pattern`, `unique`, `null`, `format` or `extra`.
    pub kind: &'static str,
    /// No reasonable server could accept it by coercing or ignoring what is wrong.
    pub clear: bool,
    pub value: Value,
}

/// What the cases send to a tool.
pub struct Arguments {
    pub example: Option<Value>,
    pub full: Option<Value>,
    /// Wrong in one way each, the most blatant first. Empty if the schema cannot confirm them.
    pub violations: Vec<Violation>,
}

pub fn arguments(schema: &Value) -> Arguments {
    let graph = Graph::read(schema);
    Arguments { example: graph.example(false), full: graph.example(true), violations: violations_of(&graph) }
}

/// Arguments with one text that breaks its format, such as the 31st of April. A validator need not reject them.
pub fn malformed(schema: &Value) -> Vec<Value> {
    let graph = Graph::read(schema);
    let Some(base) = graph.example(true) else { return Vec::new() };
    let edits = edits(&graph, &base).into_iter().filter(|edit| edit.kind == "format");
    edits.take(MAX_VIOLATIONS).map(|edit| edit.apply(&base)).collect()
}

pub fn violations_of(graph: &Graph) -> Vec<Violation> {
    let bases: Vec<Value> = [false, true].into_iter().filter_map(|full| graph.example(full)).collect();
    let mut edits: Vec<_> =
        bases.iter().flat_map(|base| edits(graph, base).into_iter().map(move |e| (e, base))).collect();
    edits.sort_by_key(|(edit, _)| (!edit.clear, edit.path.len(), KINDS.iter().position(|kind| *kind == edit.kind)));
    let mut found: Vec<Violation> = Vec::new();
    for (edit, base) in edits {
        let why = edit.why();
        if found.len() < MAX_VIOLATIONS && found.iter().all(|other| other.why != why) {
            let value = edit.apply(base);
            if graph.rejects(&value) {
                found.push(Violation { why, kind: edit.kind, clear: edit.clear, value });
            }
        }
    }
    found
}
