//! The check of one revision: what is known about the server, and the verdict on each case so far.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::round::Entry;
use super::steps::Survey;
use crate::case::{Case, When};
use crate::peer::{Client, NoResponse};
use crate::run::Options;
use crate::run::outcome::Played;
use crate::run::results::Ledger;
use crate::spec::{Check, Revision, Scope, Transport};
use crate::verdict::{Evidence, Outcome, Verdict};
use crate::wire::path::declares;

pub struct Examination<'a> {
    pub revision: Revision,
    pub transport: Transport,
    /// The result of `initialize` or `server/discover`. Null if the server refused access.
    pub opening: Value,
    pub client: &'a Arc<Client>,
    pub options: &'a Options,
    pub ledger: &'a Ledger<'a>,
    pub survey: Survey,
    /// The server cannot run beside itself, as when it holds a lock or a port.
    pub solitary: &'a Cell<bool>,
    pub crash: RefCell<Blamed>,
    pub locks: &'a RefCell<HashMap<String, Arc<tokio::sync::Mutex<()>>>>,
}

/// What is known about the server's crashes in one revision.
#[derive(Default)]
pub struct Blamed {
    /// Some finding names a cause.
    pub is_explained: bool,
    /// What was in flight when a connection was first lost.
    pub in_flight: Vec<Evidence>,
}

impl Examination<'_> {
    /// Whether the server has let mcproof in.
    pub fn is_admitted(&self) -> bool {
        !self.opening.is_null()
    }

    /// Whether the server declares a capability, given as a path such as `tools.listChanged`.
    pub fn declares(&self, capability: &str) -> bool {
        declares(&self.opening["capabilities"], capability)
    }

    /// Why something does not apply here, if it does not.
    pub fn excludes(&self, when: &When) -> Option<String> {
        self.rules_out(when.scope(), when.capability.0.iter().map(String::as_str))
    }

    pub fn rules_out<'c>(&self, scope: Scope, mut capabilities: impl Iterator<Item = &'c str>) -> Option<String> {
        scope.excludes(self.revision, self.transport).map(str::to_owned).or_else(|| {
            capabilities.find(|name| !self.declares(name)).map(|name| format!("the server does not declare {name}"))
        })
    }

    /// On stdio each revision has processes of its own, which another revision's cases cannot disturb.
    pub fn lock(&self, name: &str) -> Arc<tokio::sync::Mutex<()>> {
        let key =
            if self.transport == Transport::Stdio { format!("{name} {}", self.revision) } else { name.to_owned() };
        Arc::clone(self.locks.borrow_mut().entry(key).or_default())
    }

    pub fn verdict(&self, check: &Check, outcome: Outcome, message: impl ToString) -> Verdict {
        Verdict::new(check, outcome, self.revision, self.transport, message.to_string())
    }

    pub fn verdicts(&self, case: &Case, played: &Played) -> Vec<Verdict> {
        let (check, idle) = (case.check(), "the server offers nothing that would exercise it");
        played.verdicts(case, idle, |outcome, message| self.verdict(&check, outcome, message))
    }

    pub fn record(&self, (position, case): Entry, played: &Played) {
        if let Some(lost) = played.disruption().filter(|it| matches!(it.lapse, NoResponse::Closed(_)))
            && self.crash.borrow().in_flight.is_empty()
        {
            self.crash.borrow_mut().in_flight.clone_from(&lost.evidence);
        }
        self.ledger.file((self.revision, position), self.verdicts(case, played));
    }
}
