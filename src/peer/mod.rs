//! mcproof as an MCP client: it can send any bytes, and the monitors see all of its traffic. The fuzzers and the
//! reference client are built on it too.

mod answers;
mod call;
mod client;
mod connection;
mod discovery;
pub mod envelope;
pub mod fixtures;
mod follow;
mod given;
mod interceptor;
mod limits;
mod listening;
mod liveness;
mod log;
mod opening;
mod outgoing;
mod policy;
mod recovery;
mod refusal;
mod router;
mod session;
mod setup;
mod timeouts;
pub mod transcript;

pub use call::{Call, NoResponse};
pub use client::{Client, Crash, stderr_evidence};
pub use connection::{Connection, Refused};
pub use discovery::{OpenConnection, Unreachable, Wanted, discover};
pub use envelope::{Sender, all_capabilities};
pub use follow::MAX_ROUNDS;
pub use given::{Given, ToolCall};
pub use interceptor::Interceptor;
pub use log::Log;
pub use opening::{OpenError, Opening};
pub use outgoing::Outgoing;
pub use policy::{CallPolicy, Guard, MADE_UP};
pub use recovery::LIMITED;
pub use refusal::Refusal;
pub use setup::Setup;
pub use timeouts::Timeouts;
