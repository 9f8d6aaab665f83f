//! Gives each combination of subschemas one node, and compiles each pattern once.

use std::collections::HashMap;

use serde_json::Value;

use super::pattern::Pattern;

pub type Id = usize;
/// The node that allows everything.
pub const ANY: Id = 0;

const MAX_PATTERNS: usize = 256;

#[derive(Default)]
pub struct Reader<'a> {
    ids: HashMap<Vec<*const Value>, Id>,
    /// The subschemas of each node.
    pub queue: Vec<Vec<&'a Value>>,
    patterns: HashMap<&'a str, Option<Pattern>>,
    pub work: usize,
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
