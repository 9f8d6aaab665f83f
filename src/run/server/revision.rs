//! The run of one revision: what is known about the server, and the verdict on each case so far.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;
use tokio::sync::{Mutex, OnceCell, RwLock};

use super::causes::cause_of;
use crate::case::When;
use crate::peer::Client;
use crate::run::options::Options;
use crate::run::outcome::{Abort, CaseResult};
use crate::run::results::{Numbered, RevisionResults};
use crate::spec::{Revision, Transport};
use crate::verdict::{Evidence, MANY_KINDS};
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
    /// The revisions in which the server has been opened so far.
    pub spoken: RefCell<Vec<Revision>>,
    /// What the report says has limited the run, besides the server's own limits.
    pub limits: RefCell<BTreeSet<String>>,
    pub locks: RefCell<HashMap<String, Arc<Mutex<()>>>>,
    /// Held for reading by each revision whose cases keep the server busy.
    pub busy: RwLock<()>,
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
    /// A method without parameters that the server serves, which cases know as `$ping`.
    pub plain_method: Cell<&'static str>,
    /// How many cases have ended the server with malformed input.
    pub malformed_exits: Cell<usize>,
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
            plain_method: results.revision.liveness_method().into(),
            malformed_exits: Cell::default(),
            is_crash_explained,
            lost_in_flight,
        }
    }

    /// A fact, if it has been gathered.
    pub fn known(&self, name: &str) -> Option<Rc<Value>> {
        self.facts.borrow().get(name)?.get()?.clone().ok()
    }

    /// A server that has not survived several kinds of malformed input is spared the others.
    pub fn allow_malformed(&self) -> Result<(), Abort> {
        let reason = "the server does not survive malformed input; fix that first";
        if self.malformed_exits.get() < MANY_KINDS { Ok(()) } else { Err(Abort::untested(reason)) }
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
        let mut verdicts = self.results.verdicts(case.1, result);
        for (verdict, breach) in verdicts.iter_mut().zip(&result.breaches) {
            verdict.cause = breach.refused.as_ref().and_then(|(method, refusal)| cause_of(method, refusal, case));
        }
        self.results.replace(case.0, verdicts);
    }
}
