//! JSON values, and changes to them, that a fuzzer's bytes decide.

use arbitrary::{Arbitrary, Result, Unstructured};
use serde_json::Value;

use crate::wire::path;

const MAX_DEPTH: usize = 8;

/// Any JSON value of modest depth.
#[derive(Debug, Clone)]
pub struct Json(pub Value);

impl<'a> Arbitrary<'a> for Json {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        value(bytes, 0).map(Self)
    }
}

fn value(bytes: &mut Unstructured, depth: usize) -> Result<Value> {
    Ok(match bytes.int_in_range(0..=if depth < MAX_DEPTH { 8 } else { 6 })? {
        0 => Value::Null,
        1 => bytes.arbitrary::<bool>()?.into(),
        2 => bytes.arbitrary::<i8>()?.into(),
        3 => bytes.arbitrary::<i64>()?.into(),
        4 => bytes.arbitrary::<u64>()?.into(),
        5 => bytes.arbitrary::<f64>()?.into(),
        6 => bytes.arbitrary::<&str>()?.into(),
        7 => (0..bytes.int_in_range(0..=4)?).map(|_| value(bytes, depth + 1)).collect::<Result<_>>()?,
        _ => (0..bytes.int_in_range(0..=4)?)
            .map(|_| Ok((bytes.arbitrary::<&str>()?, value(bytes, depth + 1)?)))
            .collect::<Result<_>>()?,
    })
}

/// Replaces or removes one part of a value, so that the rest still gets past a parser.
#[derive(Debug, Arbitrary)]
pub struct Edit {
    /// At each level, the position of the item or member to enter.
    path: Vec<u8>,
    replacement: Option<Json>,
}

impl Edit {
    pub fn apply(&self, value: &mut Value) {
        let mut steps = Vec::new();
        let mut part = &*value;
        for position in &self.path {
            let Some(at) = usize::from(*position).checked_rem(path::children(part).count()) else { break };
            steps.push(path::members(part).nth(at).map_or(at.to_string(), |(key, _)| key.to_owned()));
            part = path::children(part).nth(at).unwrap_or(part);
        }
        path::replace(value, &steps, self.replacement.clone().map(|json| json.0));
    }
}
