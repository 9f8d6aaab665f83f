//! Fault injection: makes a correct peer break the specification, as named faults describe.
//!
//! A fault's effects apply at three points: when a frame arrives, when a message leaves, and when the head of an HTTP
//! response is written.

mod format;
mod injector;
mod outgoing;
mod selected;

pub use format::{Access, Effect, Ending, Fault, FaultError};
pub use injector::{Arrival, Injector, headers_as_json};
pub use outgoing::{Delivery, Outgoing};
