//! The state that an extension keeps of one connection.

use std::any::Any;
use std::fmt::Debug;

use super::calls::Call;
use crate::monitor::bounded_map::Key;
use crate::wire::{Event, Exchange, Message};

pub trait Tracker: Any + Debug + Send {
    /// Records a notification, or a result with its `call`. Returns a key for the work, if that goes on after it.
    fn record(&mut self, event: &Event, message: Message, call: Option<&Call>, serial: u64) -> Option<Key>;

    /// Whether such work has ended, with the stream on which that was reported.
    fn end_of(&self, _work: Key) -> Option<Option<Exchange>> {
        None
    }

    /// The tool that a message is about, though it does not name it.
    fn tool_of(&self, _message: Message) -> Option<&str> {
        None
    }
}
