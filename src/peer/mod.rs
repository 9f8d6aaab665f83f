//! mcproof as an MCP client: one that can say anything, and whose traffic all passes the monitors.

mod answers;
mod call;
mod connection;
mod contact;
pub mod envelope;
pub mod fixtures;
mod log;
mod opening;
mod outgoing;
mod policy;
mod router;
mod timeouts;
mod tools;
pub mod transcript;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

pub use call::{Call, NoResponse};
pub use connection::{Connection, Refused, Setup};
pub use contact::{Contact, Rebuff, Wanted, enter};
pub use envelope::{Origin, all_capabilities};
pub use log::Log;
pub use opening::{Crash, Opening, Unopened};
pub use outgoing::Outgoing;
pub use policy::{CallPolicy, Guard, MADE_UP};
pub use timeouts::Timeouts;
pub use tools::MAX_PAGES;

use crate::monitor::Listed;
use crate::oauth::Access;
use crate::verdict::{Secrets, Verdict};

/// What all connections to one server share.
#[derive(Debug, Default)]
pub struct Client {
    pub guard: Guard,
    pub listed: Listed,
    pub timeouts: Timeouts,
    pub secrets: Secrets,
    pub access: Access,
    /// What the monitors of the connections that are gone have found.
    pub verdicts: Arc<Mutex<Vec<Verdict>>>,
    /// The stdio processes that ended unasked, after they had answered.
    pub crashes: Mutex<Vec<Crash>>,
    /// The server has answered something other than an opening or a ping.
    pub was_served: AtomicBool,
}
