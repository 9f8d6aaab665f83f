//! Bytes to messages, with no I/O. Keeps what a lenient parser would hide.

mod challenge;
mod decoder;
mod event;
mod frame;
pub mod header;
mod inflater;
mod json;
mod limits;
mod lines;
mod message;
pub mod path;
mod sse;

pub use challenge::Challenge;
pub use decoder::Decoder;
pub use event::{Body, Event, Exchange, RequestHead, ResponseHead, Side};
pub use frame::Frame;
pub use inflater::{CODINGS, Inflater};
pub use json::{Flaw, read_json};
pub use limits::{MAX_DEPTH, MAX_MESSAGE_BYTES, TooLarge};
pub use lines::LineDecoder;
pub use message::{Kind, Members, Message};
pub use path::pointer_step;
#[cfg(feature = "internals")]
pub use sse::SseDecoder;
pub use sse::SseEvent;
