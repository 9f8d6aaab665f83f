//! Moves bytes: owns processes, dials and listens. What crosses the wire is reported to an [`EventSink`].

mod cookies;
mod dialer;
mod error_log;
pub mod header_case;
mod host;
mod http;
mod lines;
mod link;
pub mod listen;
mod port;
mod process;
mod rate;
mod signer;
mod sink;
mod stdio;
mod target;
mod tls;
mod websocket;

pub use self::http::{Headers, HttpClient, Pool};
pub use dialer::{Dialer, proxy_for};
pub use host::{Host, STARTUP_LIMIT};
pub use link::{Link, Outbound};
pub use port::ReservedPort;
pub use process::{Launch, Process};
pub use rate::{RateLimiter, Retries};
pub use signer::Signer;
pub use sink::EventSink;
pub use stdio::Shutdown;
pub use target::{Address, InProcess, Target, ToolFilter};
pub use tls::Tls;
