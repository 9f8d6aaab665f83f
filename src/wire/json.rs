//! Reads all that the JSON grammar allows. `serde_json` judges the grammar, but its `Value` would hide repeated
//! members and refuse lone surrogates, huge numbers and deep nesting, so the value is built here.

use serde::de::IgnoredAny;
use serde_json::map::Entry;
use serde_json::{Deserializer, Map, Value};

use super::limits::MAX_DEPTH;
use super::path::pointer_step;

/// Further repeated members of one frame go unreported.
const MAX_DUPLICATES: usize = 16;

/// Something wrong with the bytes that the parsed value no longer shows.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("is not UTF-8")]
    NotUtf8,
    #[error("starts with a byte order mark")]
    ByteOrderMark,
    #[error("is not JSON ({0})")]
    NotJson(String),
    /// Holds the JSON pointer of the repeated member.
    #[error("repeats the member {0}")]
    DuplicateKey(String),
    /// A limit of ours, not a fault of the sender. The arrays and objects past it are read as empty.
    #[error("nests deeper than mcproof's limit of {MAX_DEPTH} levels")]
    TooDeep,
}

/// Reads JSON within a string in the same way as the message around it.
pub fn read_json(text: &str) -> Option<Value> {
    read(text, &mut Vec::new())
}

pub fn read(text: &str, flaws: &mut Vec<Flaw>) -> Option<Value> {
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        flaws.push(Flaw::NotJson(error.to_string()));
        return None;
    }
    let mut reader = Reader { rest: text, duplicates: Vec::new(), too_deep: false };
    let value = reader.value(0);
    flaws.extend(reader.duplicates.into_iter().map(Flaw::DuplicateKey));
    flaws.extend(reader.too_deep.then_some(Flaw::TooDeep));
    Some(value)
}

/// Walks text that is known to be JSON.
struct Reader<'a> {
    rest: &'a str,
    /// Pointers, each completed as the reader leaves the values around it.
    duplicates: Vec<String>,
    too_deep: bool,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// The first byte of the next token. Separators can be skipped, since the grammar has been checked.
    fn peek(&mut self) -> u8 {
        loop {
            match self.rest.as_bytes()[0] {
                b' ' | b'\t' | b'\n' | b'\r' | b',' | b':' => self.take(1),
                byte => return byte,
            };
        }
    }

    fn value(&mut self, depth: usize) -> Value {
        let (length, value) = match self.peek() {
            opening @ (b'[' | b'{') if depth == MAX_DEPTH => {
                self.too_deep = true;
                let mut skipped = Deserializer::from_str(self.rest).into_iter::<IgnoredAny>();
                skipped.next();
                (skipped.byte_offset(), if opening == b'[' { Value::Array(Vec::new()) } else { Map::new().into() })
            }
            b'[' => (1, self.items(depth)),
            b'{' => (1, self.members(depth)),
            b'"' => (0, self.string().into()),
            b't' => ("true".len(), true.into()),
            b'f' => ("false".len(), false.into()),
            b'n' => ("null".len(), Value::Null),
            _ => (0, self.number()),
        };
        self.take(length);
        value
    }

    fn child(&mut self, depth: usize, key: impl Fn() -> String) -> Value {
        let known = self.duplicates.len();
        let value = self.value(depth + 1);
        self.duplicates[known..].iter_mut().for_each(|pointer| pointer.insert_str(0, &pointer_step(&key())));
        value
    }

    fn items(&mut self, depth: usize) -> Value {
        self.take(1);
        let mut items = Vec::new();
        while self.peek() != b']' {
            items.push(self.child(depth, || items.len().to_string()));
        }
        Value::Array(items)
    }

    fn members(&mut self, depth: usize) -> Value {
        self.take(1);
        let mut members = Map::new();
        while self.peek() != b'}' {
            let key = self.string();
            let value = self.child(depth, || key.clone());
            match members.entry(key) {
                Entry::Vacant(entry) => drop(entry.insert(value)),
                Entry::Occupied(mut entry) => {
                    // Keys that differ on the wire can become equal where a character was replaced.
                    if self.duplicates.len() < MAX_DUPLICATES && !entry.key().contains(char::REPLACEMENT_CHARACTER) {
                        self.duplicates.push(pointer_step(entry.key()));
                    }
                    entry.insert(value);
                }
            }
        }
        Value::Object(members)
    }

    fn string(&mut self) -> String {
        self.take(1);
        let mut text = String::new();
        loop {
            text += self.take(memchr::memchr2(b'"', b'\\', self.rest.as_bytes()).expect("the string ends"));
            if self.rest.starts_with("\\u") {
                let unit = || self.rest.starts_with("\\u").then(|| u16::from_str_radix(&self.take(6)[2..], 16).ok())?;
                let chars = char::decode_utf16(std::iter::from_fn(unit));
                text.extend(chars.map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)));
            } else if self.take(1) == "\"" {
                return text;
            } else {
                text += match self.take(1) {
                    "b" => "\u{8}",
                    "f" => "\u{c}",
                    "n" => "\n",
                    "r" => "\r",
                    "t" => "\t",
                    itself => itself,
                };
            }
        }
    }

    fn number(&mut self) -> Value {
        let digits =
            self.rest.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E'));
        let number = self.take(digits.count());
        let largest = if number.starts_with('-') { f64::MIN } else { f64::MAX };
        number.parse().map_or(largest.into(), Value::Number)
    }
}
