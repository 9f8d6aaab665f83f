//! The plain value that a case sends when it only needs a call to be accepted. The same schema always gives the same.

use serde_json::Value;

use super::build::Builder;
use super::graph::Graph;
use super::random::Random;

const ATTEMPTS: u64 = 64;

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
