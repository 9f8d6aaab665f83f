//! mcproof as an MCP client: one that can say anything, and whose traffic all passes the monitors.

mod answers;
mod call;
mod connection;
pub mod envelope;
mod log;
mod opening;
mod outgoing;
mod patience;
mod router;
mod tools;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

pub use call::{Call, Lapse};
pub use connection::{Connection, Refused, Setup};
pub use envelope::{Origin, all_capabilities};
pub use log::Log;
pub use opening::{Crash, Opening, Unopened};
pub use outgoing::Outgoing;
pub use patience::Patience;
pub use tools::MAX_PAGES;

use super::{Guard, Options};
use crate::monitor::Listed;
use crate::oauth::Access;
use crate::transport::Target;
use crate::verdict::{Secrets, Verdict};

/// What all connections to one server share.
#[derive(Debug, Default)]
pub struct Client {
    pub guard: Guard,
    pub listed: Listed,
    pub patience: Patience,
    pub secrets: Secrets,
    pub access: Access,
    /// What the monitors of the connections that are gone have found.
    pub verdicts: Arc<Mutex<Vec<Verdict>>>,
    /// The stdio processes that ended unasked, after they had answered.
    pub crashes: Mutex<Vec<Crash>>,
    /// The server has answered something other than an opening or a ping.
    pub was_served: AtomicBool,
}

impl Client {
    /// `named` are tools that may be called whatever the policy.
    pub fn new(target: &Target, options: &Options, secrets: &Secrets, named: Vec<String>) -> Arc<Self> {
        Arc::new(Self {
            guard: Guard::new(options.policy.clone(), named).within(&target.tools),
            patience: Patience::new(options.timeout),
            secrets: secrets.clone(),
            access: Access::new(options.login.clone(), secrets.clone()),
            ..Self::default()
        })
    }
}
