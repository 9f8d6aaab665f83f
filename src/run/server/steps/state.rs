//! The connections and requests that the steps of a case refer to.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use super::control::RefusedRequest;
use crate::case::{Action, Case, Placement, Step, any_step};
use crate::peer::{Call, Connection, Sender};
use crate::run::interpreter::Scope;
use crate::run::outcome::Abort;
use crate::run::server::round::{LazyConnection, Round};
use crate::verdict::Evidence;

/// Steps of one sequence use it in turn.
pub type SharedCall = Rc<tokio::sync::Mutex<Call>>;

/// A connection, with its interruptions and the time when the steps first used it.
type UsedConnection = (Arc<Connection>, [u64; 2], Instant);

/// What all steps of a case share.
pub struct CaseState<'a> {
    pub round: &'a Round<'a>,
    pub sender: Sender,
    pub last_sent: RefCell<Option<(String, Vec<Evidence>)>>,
    pub sent_malformed: Cell<bool>,
    /// No other case has used the round's connections, or does so meanwhile.
    pub is_first: bool,
    pub own_connections: RefCell<Vec<Rc<LazyConnection>>>,
    /// Everything that the server has sent unasked, on each connection that the case uses.
    pub watchers: RefCell<Vec<(Arc<Connection>, SharedCall)>>,
    /// Some step looks at that, so it must be collected from the start.
    watches: bool,
}

impl<'a> CaseState<'a> {
    pub fn new(round: &'a Round<'a>, case: &Case, position: usize) -> Self {
        let looks = |step: &Step| matches!(step.action, Action::Receive(_) | Action::Never(_) | Action::Settle(_));
        let watches = any_step(&case.steps, &|_| true, &|step| step.from.is_none() && looks(step));
        let (last_sent, sent_malformed, own_connections, watchers) = Default::default();
        let (sender, is_first) = (Sender::of_case(&case.id, position), round.is_unused());
        Self { round, sender, last_sent, sent_malformed, is_first, own_connections, watchers, watches }
    }

    pub fn last_evidence(&self) -> Vec<Evidence> {
        self.last_sent.borrow().as_ref().map(|(_, evidence)| evidence.clone()).unwrap_or_default()
    }

    fn watcher(&self, connection: &Arc<Connection>) -> SharedCall {
        let mut watchers = self.watchers.borrow_mut();
        let at = watchers.iter().position(|(watched, _)| Arc::ptr_eq(watched, connection)).unwrap_or_else(|| {
            watchers.push((Arc::clone(connection), Rc::new(connection.watch().into())));
            watchers.len() - 1
        });
        Rc::clone(&watchers[at].1)
    }
}

/// The state of one sequence of steps.
#[derive(Clone)]
pub struct ServerRole<'a> {
    pub state: &'a CaseState<'a>,
    pub scope: Scope<'a>,
    /// These two are by the key of a variable.
    pub calls: HashMap<String, SharedCall>,
    pub connections: HashMap<String, Arc<Connection>>,
    /// Set once a `connect` step has replaced the case's usual connection.
    pub current: Option<Arc<Connection>>,
    /// The messages that `receive` has already returned, by their log and position.
    pub received: Vec<(*const (), usize)>,
    /// What the last step sent, in words.
    pub last: String,
    pub used: RefCell<Vec<UsedConnection>>,
    /// The method that was last polled, and when it may be again.
    pub next_poll: Option<(String, Instant)>,
    /// Set if the reply that was last judged is a refusal.
    pub refused: Option<RefusedRequest>,
}

impl<'a> ServerRole<'a> {
    pub fn new(state: &'a CaseState<'a>, case: &'a Case) -> Self {
        let (calls, connections, current, received, last, used, next_poll, refused) = Default::default();
        Self { state, scope: Scope::new(case), calls, connections, current, received, last, used, next_poll, refused }
    }

    /// Notes what findings call this step. An `about` that fills to nothing leaves that to `usual`.
    pub fn describe(&mut self, step: &Step, usual: impl FnOnce() -> String) {
        let about = step.about.as_ref().map(|about| self.scope.variables.text(about));
        self.last = about.filter(|about| !about.is_empty()).unwrap_or_else(usual);
    }

    pub fn call(&self, name: &str) -> Result<SharedCall, Abort> {
        let call = self.calls.get(&self.scope.variables.key(name)).cloned();
        call.ok_or_else(|| Abort::untested(format!("no request is named `{name}` at that step")))
    }

    /// The connection that a step uses, which is opened when the first step needs it.
    pub async fn connection(&self, step: &Step) -> Result<Arc<Connection>, Abort> {
        let common = |placement| self.state.round.connection(placement, &self.state.sender);
        let connection = match (step.on.as_deref(), &self.current) {
            (Some("shared"), _) => common(Placement::Shared).await?,
            (Some("spare"), _) => common(Placement::Spare).await?,
            (Some(name), _) => {
                let named = self.connections.get(&self.scope.variables.key(name)).cloned();
                named.ok_or_else(|| Abort::untested(format!("no connection is named `{name}`")))?
            }
            (None, Some(current)) => Arc::clone(current),
            (None, None) => common(self.scope.case.run).await?,
        };
        if !self.used.borrow().iter().any(|(used, ..)| Arc::ptr_eq(used, &connection)) {
            self.used.borrow_mut().push((Arc::clone(&connection), connection.interruptions(), Instant::now()));
        }
        if self.state.watches {
            self.state.watcher(&connection);
        }
        Ok(connection)
    }

    /// The request that `from` names, or else all that the server sends unasked.
    pub async fn source(&self, step: &Step) -> Result<SharedCall, Abort> {
        match &step.from {
            Some(name) => self.call(name),
            None => Ok(self.state.watcher(&self.connection(step).await?)),
        }
    }
}
