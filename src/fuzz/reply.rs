//! What the server does to one of its replies, said as an effect on the reference server.

use std::fmt::{self, Display};

use bytes::Bytes;
use serde_json::{Value, json};

use crate::case::template::{escaped, overlay, quote};
use crate::fuzz::input::{excerpt, show};
use crate::fuzz::reproducer::chunks;
use crate::fuzz::simplify::simpler_bytes;
use crate::generate;

/// A client may put these to its user, and so wait for good reason.
const FOR_THE_USER: [&str; 2] = ["elicitation/create", "sampling/createMessage"];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Mutation {
    /// The member at this path is replaced, or removed.
    Member(String, Option<Value>),
    Bytes(Position, Bytes),
    /// A message that comes first.
    Stray(Value),
    /// What it is called, and its effect.
    Framing(String, Value),
}

/// Where bytes go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Position {
    Instead,
    Before,
    After,
    InText,
    AsValue,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Reply {
    /// It answers the first request of this method.
    pub method: String,
    pub mutation: Mutation,
    /// The correct reply comes next, so that a client which discards this one has nothing to wait for.
    pub is_followed: bool,
}

impl Position {
    /// Where it is in words, the text that it replaces, and what goes around the bytes.
    fn place(self) -> (&'static str, &'static str, [&'static str; 2]) {
        const RESULT: &str = r#""result":\{"#;
        match self {
            Self::Instead => ("instead of", "(?s)^.*", ["", ""]),
            Self::Before => ("before", "^", ["", ""]),
            Self::After => ("after", r"\z", ["", ""]),
            Self::InText => ("in a string of", RESULT, [r#""result":{"mcproof":""#, "\","]),
            Self::AsValue => ("as a value in", RESULT, [r#""result":{"mcproof":"#, ","]),
        }
    }
}

impl Reply {
    pub fn effect(&self) -> Value {
        let mut effect = json!({"request": {"method": quote(self.method.clone().into())}, "times": 1});
        let actions = match &self.mutation {
            Mutation::Member(path, None) => json!({"remove": path}),
            Mutation::Member(path, Some(value)) => json!({"set": {path: quote(value.clone())}}),
            Mutation::Bytes(position, bytes) => {
                let (_, replaced, [before, after]) = position.place();
                json!({"edit": {replaced: {"$bytes": chunks(&[before.as_bytes(), bytes, after.as_bytes()].concat())}}})
            }
            Mutation::Stray(message) => json!({"before": [quote(message.clone())]}),
            Mutation::Framing(_, actions) => actions.clone(),
        };
        overlay(&mut effect, escaped(actions));
        if self.is_followed && !matches!(self.mutation, Mutation::Stray(_)) {
            effect["after"] = "$message".into();
        }
        effect
    }

    /// Whether the client is left with no excuse to wait.
    pub fn is_answered(&self) -> bool {
        let asks =
            matches!(&self.mutation, Mutation::Stray(stray) if FOR_THE_USER.iter().any(|it| stray["method"] == *it));
        self.is_followed && !asks
    }

    /// Its kind, which tells causes apart where the client does not.
    pub fn nature(&self) -> &str {
        match &self.mutation {
            Mutation::Member(path, _) if path.starts_with("result.") => "a changed result",
            Mutation::Member(..) => "a changed envelope",
            Mutation::Bytes(_, bytes) if bytes.len() > 500 => "a huge or deep value",
            Mutation::Bytes(..) => "damaged JSON",
            Mutation::Stray(_) => "a stray message",
            Mutation::Framing(name, _) => name,
        }
    }

    pub fn simpler(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        let with = |mutation| Self { method: self.method.clone(), mutation, is_followed: self.is_followed };
        match &self.mutation {
            Mutation::Member(path, Some(value)) => {
                let values = std::iter::once(None).chain(generate::shrink(value).map(Some));
                Box::new(values.map(move |value| with(Mutation::Member(path.clone(), value))))
            }
            Mutation::Bytes(position, bytes) => {
                Box::new(simpler_bytes(bytes).map(move |it| with(Mutation::Bytes(*position, it))))
            }
            Mutation::Stray(message) => {
                let is_alike = |other: &Value| ["jsonrpc", "method"].iter().all(|key| other[key] == message[key]);
                Box::new(generate::shrink(message).filter(is_alike).map(Mutation::Stray).map(with))
            }
            _ => Box::new(std::iter::empty()),
        }
    }
}

impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = |value: &Value| crate::verdict::shorten(&show(&escaped(value.clone())), 300);
        match &self.mutation {
            Mutation::Member(path, None) => write!(f, "no {path} in"),
            Mutation::Member(path, Some(value)) => write!(f, "{path} {} in", words(value)),
            Mutation::Bytes(position, bytes) => write!(f, "`{}` {}", excerpt(bytes), position.place().0),
            Mutation::Stray(message) => write!(f, "{} before", words(message)),
            Mutation::Framing(name, _) => write!(f, "{name} in"),
        }?;
        write!(f, " the reply to {}", self.method)
    }
}
