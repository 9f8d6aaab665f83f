//! Strict parsing of one framed unit of bytes.

use std::borrow::Cow;

use bytes::Bytes;
use serde_json::Value;

use super::json::{self, Flaw};
use super::message::Message;

#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    pub bytes: Bytes,
    /// What a lenient parser would read, if anything: the last of repeated members, U+FFFD for bad UTF-8 and lone
    /// surrogates, and the nearest float for a number past 64 bits.
    pub value: Option<Value>,
    pub flaws: Vec<Flaw>,
}

impl Frame {
    pub fn parse(bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        let mut flaws = Vec::new();
        let text = str::from_utf8(&bytes).map(Cow::from).unwrap_or_else(|_| {
            flaws.push(Flaw::NotUtf8);
            String::from_utf8_lossy(&bytes)
        });
        let unmarked = text.strip_prefix('\u{feff}').inspect(|_| flaws.push(Flaw::ByteOrderMark));
        let value = json::read(unmarked.unwrap_or(&text), &mut flaws);
        Self { bytes, value, flaws }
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
        let batch = self.value.as_ref().and_then(Value::as_array);
        batch.map_or(self.value.as_slice(), Vec::as_slice).iter().map(Message)
    }
}
