//! The accepting side of every transport, on loopback only. It knows nothing of MCP's messages.

mod duplex;
pub mod http;
mod listener;

pub use duplex::{Duplex, Output, websocket_message};
pub use listener::{Io, Listener, is_loopback};
