//! Bytes to messages, with no I/O. Keeps what a lenient parser would hide.

mod challenge;
mod event;
mod frame;
pub mod header;
mod json;
mod lines;
mod members;
mod message;
pub mod path;
mod sse;

pub use challenge::Challenge;
pub use event::{Body, Event, Exchange, RequestHead, ResponseHead, Side};
pub use frame::{Flaw, Frame};
pub use lines::LineDecoder;
pub use members::Members;
pub use message::{Kind, Message};
pub use path::pointer_step;
pub use sse::{SseDecoder, SseEvent};

/// The largest message that is read. Real resources reach tens of megabytes.
pub const MAX_MESSAGE_BYTES: usize = 128 << 20;

/// How many arrays and objects are read within one another. It bounds every recursion over a peer's values.
pub const MAX_DEPTH: usize = 100;

/// A message grew past the limit of its decoder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a message is larger than mcproof's limit of {0} bytes")]
pub struct TooLarge(pub usize);
