//! Tells kinds of response apart, as the nearest thing to coverage that a black box shows.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use serde_json::Value;

use crate::fuzz::input::Step;
use crate::peer::Log;
use crate::wire::Members;

/// A server that echoes its input would otherwise never stop being new.
const MAX_KINDS_OF_A_SUBJECT: usize = 24;
const MAX_SUBJECTS: usize = 512;
const DEPTH: usize = 3;

#[derive(Default)]
pub struct Novelty {
    /// By tool or method.
    seen: HashMap<u64, HashSet<u64, FixedState>, FixedState>,
}

impl Novelty {
    pub fn kinds(&self) -> usize {
        self.seen.values().map(HashSet::len).sum()
    }

    pub fn is_new(&mut self, step: &Step, log: &Log) -> bool {
        let Some(response) = log.response() else { return false };
        let (mut subject, mut kind) = (FixedState::default().build_hasher(), FixedState::default().build_hasher());
        let error_text = match response.result() {
            Some(result) => {
                let failed = result.at("isError") == true;
                (step.method(), step.tool().filter(|tool| !tool.starts_with(crate::peer::MADE_UP))).hash(&mut subject);
                shape(result, DEPTH, &mut kind);
                result.at("content")[0].at("text").as_str().filter(|_| failed)
            }
            None => response.0.at("error").at("message").as_str(),
        };
        if let Some(code) = response.error_code() {
            (code, step.method().filter(|_| code != crate::spec::code::METHOD_NOT_FOUND)).hash(&mut subject);
        }
        // The first words say what kind of error_text it is, and the rest tends to quote the input.
        let words = error_text.unwrap_or_default().split(' ').take(3);
        words.take_while(|word| word.bytes().all(|b| b.is_ascii_alphabetic())).for_each(|word| word.hash(&mut kind));

        let subject = subject.finish();
        if self.seen.len() >= MAX_SUBJECTS && !self.seen.contains_key(&subject) {
            return false;
        }
        let kinds = self.seen.entry(subject).or_default();
        kinds.len() < MAX_KINDS_OF_A_SUBJECT && kinds.insert(kind.finish())
    }
}

fn shape(value: &Value, depth: usize, hasher: &mut impl Hasher) {
    std::mem::discriminant(value).hash(hasher);
    match value {
        Value::Bool(truth) => truth.hash(hasher),
        Value::Number(number) => number.as_f64().and_then(|n| n.partial_cmp(&0.0)).hash(hasher),
        Value::Array(items) if depth > 0 => {
            items.len().min(2).hash(hasher);
            items.first().inspect(|first| shape(first, depth - 1, hasher));
        }
        Value::Object(members) if depth > 0 => {
            for (key, member) in members.iter().filter(|(key, _)| *key != "_meta") {
                key.hash(hasher);
                shape(member, depth - 1, hasher);
            }
        }
        _ => {}
    }
}
