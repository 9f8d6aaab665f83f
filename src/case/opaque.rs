//! Damages the inside of text that a client is meant to pass back unread: a cursor or a request's state.
//!
//! A server that refuses text which does not decode may still trust whatever does.

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE, BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};

use crate::wire::path;

/// Longer text is left alone, since each way to damage it is a copy.
const MAX_BYTES: usize = 8 << 10;
const MAX_MEMBERS: usize = 4;

/// What was done, and the text that came of it.
pub type Damaged = (&'static str, String);

/// Each way to damage the JSON or the number in this text, which may be in Base64 and may have a signature behind it.
pub fn damaged(text: &str) -> Vec<Damaged> {
    if text.len() > MAX_BYTES {
        return Vec::new();
    }
    // A value of JSON, or a number, may itself look like Base64.
    let is_json = serde_json::from_str::<Value>(text).is_ok();
    let encoded = text.split('.').filter(|_| !is_json).flat_map(|part| {
        let changed = inside_base64(part).into_iter();
        changed.map(move |(why, new)| (why, text.replacen(part, &new, 1)))
    });
    let mut found: Vec<_> = encoded.collect();
    if found.is_empty() {
        found = inside(text);
    }
    found.retain(|(_, new)| new != text);
    found
}

fn inside_base64(text: &str) -> Vec<Damaged> {
    for engine in [BASE64_URL_SAFE, BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, BASE64_STANDARD_NO_PAD] {
        let decoded = engine.decode(text).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        if let Some(decoded) = decoded.filter(|decoded| !decoded.contains(char::is_control)) {
            return inside(&decoded).into_iter().map(|(why, new)| (why, engine.encode(new))).collect();
        }
    }
    Vec::new()
}

fn wrong_values() -> [(&'static str, Value); 6] {
    [
        ("a word", json!("mcproof")),
        ("a negative number", json!(-1)),
        ("a fraction", json!(1.5)),
        ("a huge number", json!(u64::MAX)),
        ("null", json!(null)),
        ("a list", json!([])),
    ]
}

fn inside(text: &str) -> Vec<Damaged> {
    if let Ok(whole @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(text) {
        let keys = path::members(&whole).map(|(key, _)| key.to_owned());
        let places = keys.chain((0..path::items(&whole).len()).map(|at| at.to_string())).take(MAX_MEMBERS);
        let mut found = vec![("nothing but null", "null".to_owned()), ("an empty object", "{}".to_owned())];
        for place in places {
            for (why, value) in wrong_values() {
                let mut changed = whole.clone();
                path::replace(&mut changed, &[&place], Some(value));
                found.push((why, changed.to_string()));
            }
        }
        return found;
    }
    let Some(number) = regex::regex!("[0-9]+").find_iter(text).last() else { return Vec::new() };
    let in_place = |value: Value| {
        let new = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        [&text[..number.start()], &new, &text[number.end()..]].concat()
    };
    wrong_values().into_iter().map(|(why, value)| (why, in_place(value))).collect()
}
