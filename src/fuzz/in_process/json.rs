//! JSON values, and changes to them, that a fuzzer's bytes decide.

use arbitrary::{Arbitrary, Result, Unstructured};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::Value;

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
        self.apply_at(&self.path, value);
    }

    fn apply_at(&self, path: &[u8], value: &mut Value) {
        let length = value.as_array().map(Vec::len).or(value.as_object().map(|members| members.len()));
        let Some(at) = path.first().and_then(|step| usize::from(*step).checked_rem(length?)) else {
            *value = self.replacement.clone().map_or(Value::Null, |json| json.0);
            return;
        };
        let removes = path.len() == 1 && self.replacement.is_none();
        match value {
            Value::Array(items) if removes => drop(items.remove(at)),
            Value::Array(items) => self.apply_at(&path[1..], &mut items[at]),
            Value::Object(members) => {
                let key = members.keys().nth(at).cloned().unwrap_or_default();
                if removes { drop(members.shift_remove(&key)) } else { self.apply_at(&path[1..], &mut members[&key]) }
            }
            _ => {}
        }
    }
}

/// The value that one of the strategies of [`crate::generate`] gives for a seed.
pub fn draw<S: Strategy>(strategy: &S, seed: u32) -> S::Value {
    let random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8));
    let mut runner = TestRunner::new_with_rng(Config::default(), random);
    strategy.new_tree(&mut runner).expect("these strategies reject nothing").current()
}
