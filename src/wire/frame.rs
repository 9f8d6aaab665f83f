//! Strict parsing of one framed unit of bytes.

use bytes::Bytes;
use serde_json::Value;

use super::Message;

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
    /// A limit of ours, not a fault of the sender.
    #[error("nests deeper than mcproof's limit")]
    TooDeep,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    pub bytes: Bytes,
    /// What a lenient parser would read, if anything.
    pub value: Option<Value>,
    pub flaws: Vec<Flaw>,
}

impl Frame {
    pub fn parse(bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        match serde_json::from_slice(&bytes) {
            Ok(value) => Self { bytes, value: Some(value), flaws: Vec::new() },
            Err(error) => Self { bytes, value: None, flaws: vec![Flaw::NotJson(error.to_string())] },
        }
    }

    pub fn encode(value: Value) -> Self {
        let bytes = serde_json::to_vec(&value).expect("a JSON value serializes").into();
        Self { bytes, value: Some(value), flaws: Vec::new() }
    }

    pub fn is_batch(&self) -> bool {
        self.value.as_ref().is_some_and(Value::is_array)
    }

    /// The one message, or each member of a batch.
    pub fn messages(&self) -> impl Iterator<Item = Message<'_>> {
        match &self.value {
            Some(Value::Array(batch)) => batch.as_slice(),
            single => single.as_slice(),
        }
        .iter()
        .map(Message)
    }
}
