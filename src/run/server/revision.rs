//! The run of one revision: what is known about the server, and the verdict on each case so far.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;
use tokio::sync::{Mutex, OnceCell};

use crate::case::When;
use crate::peer::Client;
use crate::run::options::Options;
use crate::run::outcome::{Abort, CaseResult};
use crate::run::results::{Numbered, RevisionResults};
use crate::spec::Transport;
use crate::verdict::Evidence;
use crate::wire::path::declares;

pub type Fact = Result<Rc<Value>, Abort>;

/// What the runs of all revisions share.
pub struct Shared<'a> {
    pub client: Arc<Client>,
    pub options: &'a Options,
    /// Only these may read the `items` of `$lists` and the schemas in `$callable`. Those can be large and each loop
    /// copies them, so they are left out otherwise.
    pub has_own_cases: bool,
    /// The user allows only one process, or the server cannot run beside itself because it holds a lock or a port.
    pub one_process: Cell<bool>,
    pub locks: RefCell<HashMap<String, Arc<Mutex<()>>>>,
}

pub struct RevisionRun<'a> {
    pub shared: &'a Shared<'a>,
    pub results: RevisionResults<'a>,
    /// The result of `initialize` or `server/discover`. Null if the server refused access.
    pub opening: Value,
    pub facts: RefCell<HashMap<&'static str, Rc<OnceCell<Fact>>>>,
    /// By method, the items of each list. Of the resources, only those that are exercised.
    pub listed: RefCell<HashMap<&'static str, Rc<Value>>>,
    /// The subjects of requests for facts that are known to go unanswered, and are not sent again.
    pub unanswerable: RefCell<HashSet<String>>,
    /// Some finding names the cause of a crash.
    pub is_crash_explained: Cell<bool>,
    /// What was in flight when a connection was first lost.
    pub lost_in_flight: RefCell<Vec<Evidence>>,
}

impl<'a> RevisionRun<'a> {
    pub fn new(shared: &'a Shared<'a>, results: RevisionResults<'a>, opening: Value) -> Self {
        let (facts, unanswerable, is_crash_explained, lost_in_flight) = Default::default();
        Self {
            shared,
            results,
            opening,
            facts,
            listed: RefCell::default(),
            unanswerable,
            is_crash_explained,
            lost_in_flight,
        }
    }

    pub fn is_stdio(&self) -> bool {
        self.results.transport == Transport::Stdio
    }

    /// Whether the server declares a capability, given as a path such as `tools.listChanged`.
    pub fn declares(&self, capability: &str) -> bool {
        declares(&self.opening["capabilities"], capability)
    }

    /// Why something does not apply here, if it does not.
    pub fn excludes(&self, when: &When) -> Option<String> {
        self.results.excludes(when, &self.opening["capabilities"])
    }

    /// On stdio each revision has processes of its own, which another revision's cases cannot disturb.
    pub fn lock(&self, name: &str) -> Arc<Mutex<()>> {
        let key = if self.is_stdio() { format!("{name} {}", self.results.revision) } else { name.to_owned() };
        Arc::clone(self.shared.locks.borrow_mut().entry(key).or_default())
    }

    pub fn record(&self, case: Numbered, result: &CaseResult) {
        let mut in_flight = self.lost_in_flight.borrow_mut();
        if let Some(lost) = result.unanswered().filter(|it| it.is_closed() && in_flight.is_empty()) {
            in_flight.clone_from(&lost.evidence);
        }
        self.results.record(case, result);
    }
}
