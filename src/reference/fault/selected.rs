//! Fills in an effect's templates, and makes its changes to messages, bytes and headers.

use bytes::Bytes;
use http::{HeaderMap, HeaderName, HeaderValue};
use regex::bytes::Regex;
use serde_json::{Map, Value};

use super::format::Effect;
use crate::case::template::{self, ABSENT};
use crate::case::{Chunk, pattern};
use crate::wire::path;

/// An effect with the values of its variables.
pub struct Selected<'a> {
    pub effect: &'a Effect,
    pub variables: Value,
}

impl Selected<'_> {
    pub fn fill(&self, template: &Value) -> Value {
        template::fill(template, &|at| path::select(&self.variables, at))
    }

    pub fn matches(&self, variable: &str, selector: &Option<Value>) -> bool {
        selector
            .as_ref()
            .is_none_or(|wanted| pattern::compare(&self.fill(wanted), self.variables.get(variable)).is_ok())
    }

    pub fn value(&self, template: &Value) -> Option<Value> {
        Some(self.fill(template)).filter(|filled| filled != ABSENT).map(template::plain)
    }

    /// A string is written as it is, with `%FF` for any byte, and `$bytes` as its chunks. Anything else is JSON.
    pub fn bytes(&self, template: &Value) -> Bytes {
        match self.value(template) {
            Some(Value::String(text)) => percent_encoding::percent_decode_str(&text).collect(),
            Some(ref value) if let Some(chunks) = value["$bytes"].as_array() => {
                chunks.iter().map(chunk).collect::<Vec<_>>().concat().into()
            }
            Some(value) => value.to_string().into(),
            None => Bytes::new(),
        }
    }

    pub fn set(&self, value: &mut Value, changes: &Map<String, Value>) {
        for (at, new) in changes {
            path::set(value, at, self.value(new).as_ref());
        }
    }

    pub fn set_headers(&self, headers: &mut HeaderMap, changes: &Map<String, Value>) {
        for (name, new) in changes {
            let Ok(name) = HeaderName::try_from(name) else { continue };
            match self.value(new).and_then(|_| HeaderValue::from_maybe_shared(self.bytes(new)).ok()) {
                Some(value) => headers.insert(name, value),
                None => headers.remove(name),
            };
        }
    }

    /// Applies `set`, `remove`, `merge` and `rotate`.
    pub fn change(&self, message: &mut Value) {
        self.set(message, &self.effect.set);
        for at in &self.effect.remove {
            path::set(message, at, None);
        }
        if let Some(changes) = &self.effect.merge {
            template::overlay(message, self.fill(changes));
        }
        if let Some(at) = &self.effect.rotate {
            path::visit(message, at, &mut |list| {
                if let Some(items) = list.as_array_mut().filter(|items| !items.is_empty()) {
                    let by = self.variables["count"].as_u64().unwrap_or_default() as usize % items.len();
                    items.rotate_left(by);
                }
            });
        }
    }

    /// Applies `replace` and `edit`.
    pub fn edit(&self, bytes: Bytes) -> Bytes {
        let mut bytes = self.effect.replace.as_ref().map_or(bytes, |whole| self.bytes(whole));
        for (source, new) in &self.effect.edit {
            let regex = Regex::new(source).expect("the fault was validated");
            bytes = regex.replace(&bytes, &self.bytes(new)[..]).into_owned().into();
        }
        bytes
    }
}

/// `text` or `hex`, repeated `times` times.
fn chunk(chunk: &Value) -> Vec<u8> {
    const MAX_BYTES: usize = 64 << 20;
    let hex = || Chunk::unhex(chunk["hex"].as_str()?);
    let unit = chunk["text"].as_str().map(Vec::from).or_else(hex).unwrap_or_default();
    unit.repeat((chunk["times"].as_u64().unwrap_or(1) as usize).min(MAX_BYTES / unit.len().max(1)))
}
