//! Puts the reference server, with its faults, on a transport.

mod headers;
mod http_sse;
mod mock;
mod protection;
mod reply;
mod serve;
mod streamable;
mod streams;

pub use mock::Mock;
pub use protection::Trust;
pub use serve::Handler;
