//! What all connections to one server share.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use serde_json::Value;

use super::given::Given;
use super::limits::Limits;
use super::policy::Guard;
use super::timeouts::Timeouts;
use crate::monitor::{DeadTool, Listed, Usage};
use crate::oauth::Access;
use crate::spec::Revision;
use crate::transport::Process;
use crate::verdict::{Evidence, LeftAlone, Run, Secrets, Verdict};
use crate::wire::Side;

#[derive(Debug, Default)]
pub struct Client {
    pub guard: Guard,
    pub listed: Listed,
    pub usage: Usage,
    pub given: Given,
    /// The reply to each set-up call, from the last time that it worked.
    pub setup_replies: tokio::sync::Mutex<Vec<Value>>,
    /// Why a set-up call has never worked.
    pub failed_setup: OnceLock<String>,
    /// The tools that the policy allows, and that a check has left out all the same.
    pub passed_over: Mutex<HashMap<String, LeftAlone>>,
    pub timeouts: Timeouts,
    pub limits: Limits,
    pub secrets: Secrets,
    pub access: Access,
    /// What the monitors of the connections that are gone have found.
    pub verdicts: Arc<Mutex<Vec<Verdict>>>,
    /// The stdio processes that ended unasked, after they had answered.
    pub crashes: Mutex<Vec<Crash>>,
    /// The server has answered something other than an opening or a ping.
    pub was_served: AtomicBool,
    /// The methods that have given a result.
    pub working_methods: Mutex<HashMap<Revision, HashSet<String>>>,
    /// How many HTTP sessions the server has begun.
    pub sessions: AtomicU64,
}

impl Client {
    /// Says in a run which tools were called, and how that went.
    pub fn report_tools(&self, run: &mut Run) {
        (run.tools_left_alone, run.fixtures) = (self.guard.left_alone(), self.guard.fixtures());
        run.tools = self.usage.tools();
        for tool in run.tools.iter_mut().filter(|tool| tool.calls == 0) {
            let passed_over = self.passed_over.lock().unwrap().get(&tool.name).copied();
            tool.left_alone = self.guard.why_left_alone(&tool.name).or(passed_over);
        }
        if let Some(reason) = self.failed_setup.get() {
            run.no_verdict = Some(reason.clone());
        }
    }

    /// The tools that work in one era only. Some of the official fixtures are meant to, so those count only by name.
    pub fn dead_tools(&self) -> Vec<DeadTool> {
        self.usage.dead_tools().into_iter().filter(|tool| !self.guard.is_unnamed_fixture(&tool.name)).collect()
    }

    pub(super) fn note_result(&self, revision: Revision, method: &str) {
        let mut all = self.working_methods.lock().unwrap();
        let methods = all.entry(revision).or_default();
        if !methods.contains(method) {
            methods.insert(method.to_owned());
        }
    }

    pub fn has_worked(&self, revision: Revision, method: &str) -> bool {
        self.working_methods.lock().unwrap().get(&revision).is_some_and(|methods| methods.contains(method))
    }

    /// How long to wait for the head of a GET stream.
    pub(super) fn head_timeout(&self) -> Duration {
        if self.limits.withholds_heads.load(Ordering::Relaxed) {
            self.timeouts.grace() * 2
        } else {
            self.timeouts.quick()
        }
    }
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
