//! mcproof as an MCP client: one that can say anything, and whose traffic all passes the monitors.

mod call;
mod connection;
pub mod envelope;
mod log;
mod opening;
mod outgoing;
mod patience;
mod router;

use std::sync::{Arc, Mutex};

pub use call::{Call, Lapse};
pub use connection::{Connection, Refused, Setup};
pub use envelope::{Origin, all_capabilities};
pub use log::Log;
pub use opening::{Opening, Unopened};
pub use outgoing::Outgoing;
pub use patience::Patience;

use super::Guard;
use crate::oauth::Access;
use crate::verdict::{Secrets, Verdict};

/// What all connections to one server share.
#[derive(Debug, Default)]
pub struct Client {
    pub guard: Guard,
    pub patience: Patience,
    pub secrets: Secrets,
    pub access: Access,
    /// What the monitors of the connections that are gone have found.
    pub verdicts: Arc<Mutex<Vec<Verdict>>>,
}
