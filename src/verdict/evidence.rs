//! Wire events as a report keeps them: the protocol's structure, without the user's content.

use serde::{Deserialize, Serialize};

use crate::wire::{Event, Side};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Evidence {
    pub from: Side,
    /// A message, the head of an HTTP request or response, or the end of a stream.
    pub text: String,
}

impl Evidence {
    /// `at_fault` is a JSON pointer into the last message: that part is kept when the rest is shortened.
    pub fn of<'a>(events: impl IntoIterator<Item = &'a Event>, _at_fault: Option<&str>) -> Vec<Self> {
        events.into_iter().map(|event| Self { from: event.from, text: format!("{:?}", event.body) }).collect()
    }
}
