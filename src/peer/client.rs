//! What all connections to one server share.

use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use super::policy::Guard;
use super::timeouts::Timeouts;
use crate::monitor::Listed;
use crate::oauth::Access;
use crate::spec::Revision;
use crate::transport::Process;
use crate::verdict::{Evidence, Secrets, Verdict};
use crate::wire::Side;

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
    /// How many HTTP sessions the server has begun.
    pub sessions: AtomicU64,
}

/// The end of a server that nobody asked for.
#[derive(Debug, Clone)]
pub struct Crash {
    pub revision: Revision,
    /// Such as "exited with status 1".
    pub exit: String,
    pub stderr: Vec<Evidence>,
}

impl Crash {
    pub fn new(revision: Revision, exit: String, process: Option<&Arc<Process>>) -> Self {
        Self { revision, exit, stderr: stderr_evidence(process) }
    }
}

/// The lines of a server's standard error that go with a finding.
pub fn stderr_evidence(process: Option<&Arc<Process>>) -> Vec<Evidence> {
    let lines = process.into_iter().flat_map(|process| process.stderr_evidence());
    lines.map(|text| Evidence { from: Side::Server, text }).collect()
}
