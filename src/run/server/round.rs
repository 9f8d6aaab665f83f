//! The connections of one pass over some cases, which are opened as the cases need them, and the server's health.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use futures_util::future::{OptionFuture, join_all};
use serde_json::json;
use tokio::sync::{OnceCell, Semaphore};

use super::revision::RevisionRun;
use crate::case::Placement;
use crate::peer::{Client, Connection, Crash, NoResponse, OpenError, Opening, Sender, Setup};
use crate::run::outcome::{Abort, NEEDS_TWO_PROCESSES, Unanswered};
use crate::spec::Revision;
use crate::transport::Host;

/// How many cases may have processes of their own at the same time.
const OWN_PROCESSES: usize = 2;
pub(super) const OPENING: &str = "opening another connection";

/// The server has crashed or hung.
#[derive(Clone)]
pub struct ServerFailure {
    /// Such as "exited with status 1".
    pub what: String,
    /// The connection that shows it.
    pub connection: Option<Arc<Connection>>,
}

/// A connection that is opened at most once.
pub struct LazyConnection {
    pub connection: Arc<Connection>,
    opening: OnceCell<Result<Opening, OpenError>>,
}

impl LazyConnection {
    pub fn new(connection: Arc<Connection>, opening: Option<Opening>) -> Self {
        Self { connection, opening: OnceCell::new_with(opening.map(Ok)) }
    }

    pub async fn open(&self, sender: &Sender) -> Result<&Opening, Abort> {
        let opening = self.opening.get_or_init(|| Box::pin(self.connection.open(sender))).await;
        opening.as_ref().map_err(|error| not_opened(error.clone(), Some(Arc::clone(&self.connection))))
    }

    /// Whether it can serve further cases.
    fn is_usable(&self) -> bool {
        let Self { connection, opening } = self;
        let is_flagged = [&connection.finished, &connection.tool_timed_out].iter().any(|it| it.load(Ordering::Relaxed));
        !is_flagged && !connection.has_ended() && matches!(opening.get(), Some(Ok(_)))
    }
}

fn not_opened(OpenError { reason, evidence, cause, .. }: OpenError, connection: Option<Arc<Connection>>) -> Abort {
    if let Some(cause) = cause.filter(NoResponse::is_given_up) {
        return Abort::untested(cause);
    }
    let cause = NoResponse::Closed(Some(reason));
    Abort::Unanswered(Unanswered::new(OPENING.to_owned(), cause, evidence, connection).into())
}

/// How much a round does at once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    Together,
    /// One case at a time, so that it is clear which one a crash follows. The items of a loop still overlap.
    ByCase,
    /// One request at a time, which leaves no doubt what an answer or a crash follows.
    ByRequest,
}

pub struct Round<'a> {
    pub run: &'a RevisionRun<'a>,
    pub host: &'a Host,
    pub(super) pace: Pace,
    shared: OnceCell<Result<LazyConnection, Abort>>,
    spare: OnceCell<Result<LazyConnection, Abort>>,
    /// Connections that are done with, but stay open until the server's health has been checked.
    kept: RefCell<Vec<Rc<LazyConnection>>>,
    pub(super) own_processes: Semaphore,
    has_dialled: Cell<bool>,
}

impl<'a> Round<'a> {
    /// `shared` is the shared connection, if it is open already.
    pub(super) fn concurrent(run: &'a RevisionRun, host: &'a Host, shared: Option<LazyConnection>) -> Self {
        // What the last round could not gather is tried again.
        run.facts.borrow_mut().retain(|_, fact| matches!(fact.get(), Some(Ok(_))));
        Self {
            run,
            host,
            pace: Pace::Together,
            has_dialled: Cell::new(shared.is_some()),
            shared: OnceCell::new_with(shared.map(Ok)),
            spare: OnceCell::new(),
            kept: RefCell::default(),
            own_processes: Semaphore::new(OWN_PROCESSES),
        }
    }

    pub(super) fn sequential(run: &'a RevisionRun, host: &'a Host, pace: Pace) -> Self {
        Self { pace, ..Self::concurrent(run, host, None) }
    }

    pub fn client(&self) -> &'a Arc<Client> {
        &self.run.shared.client
    }

    pub fn revision(&self) -> Revision {
        self.run.results.revision
    }

    /// Whether the next case has new connections to itself.
    pub(super) fn is_unused(&self) -> bool {
        self.pace != Pace::Together && !self.has_dialled.get()
    }

    /// How many things to do at once, where `usual` would be reasonable.
    pub fn at_once(&self, usual: usize) -> usize {
        let most = if self.pace == Pace::ByRequest { Some(1) } else { self.run.shared.options.jobs };
        usual.min(most.unwrap_or(usual)).max(1)
    }

    pub(super) async fn dial(&self, setup: Setup) -> Result<LazyConnection, Abort> {
        if self.has_dialled.replace(true) && self.run.shared.one_process.get() {
            return Err(Abort::untested(NEEDS_TWO_PROCESSES));
        }
        let connection = Box::pin(Connection::dial(self.client(), self.host, setup)).await;
        Ok(LazyConnection::new(connection.map_err(|error| not_opened(OpenError::because(error), None))?, None))
    }

    pub async fn connection(&self, placement: Placement, sender: &Sender) -> Result<Arc<Connection>, Abort> {
        let usual = Setup::new(self.revision());
        let lazy = match placement {
            Placement::Shared => self.shared.get_or_init(|| self.dial(usual)).await,
            _ => self.spare.get_or_init(|| self.dial(Setup { capabilities: json!({}), ..usual })).await,
        };
        let lazy = lazy.as_ref().map_err(Abort::clone)?;
        if placement != Placement::First {
            lazy.open(sender).await?;
        }
        Ok(Arc::clone(&lazy.connection))
    }

    /// Takes the connections that a case opened for itself.
    pub(super) async fn release(&self, own: Vec<Rc<LazyConnection>>) {
        if self.pace == Pace::Together { close_all(&own).await } else { self.kept.borrow_mut().extend(own) }
    }

    /// How the server has failed, if it has.
    pub(super) async fn failure(&self) -> Option<ServerFailure> {
        if !self.run.is_stdio() {
            return self.refusal().await;
        }
        let (kept, mut failure) = (self.kept.take(), None);
        let common = [&self.shared, &self.spare].into_iter().filter_map(|lazy| lazy.get()?.as_ref().ok());
        for LazyConnection { connection, .. } in common.chain(kept.iter().map(|lazy| &**lazy)) {
            if failure.is_some() || connection.finished.load(Ordering::Relaxed) {
                continue;
            }
            let symptom = match connection.barrier(&connection.sender).await {
                Ok(()) | Err(NoResponse::Oversized) => continue,
                Err(NoResponse::Silent(_)) if connection.tool_timed_out.load(Ordering::Relaxed) => continue,
                Err(NoResponse::Closed(_)) => "closed its output",
                Err(_) => "stopped answering",
            };
            let what = connection.exit().await.unwrap_or_else(|| symptom.to_owned());
            failure = Some(ServerFailure { what, connection: Some(Arc::clone(connection)) });
        }
        close_all(&kept).await;
        failure
    }

    /// To lose one connection is no failure, as long as the server takes another.
    async fn refusal(&self) -> Option<ServerFailure> {
        let (mut what, connection) = match self.dial(Setup { listen: false, ..Setup::new(self.revision()) }).await {
            Err(_) => ("stopped accepting connections".to_owned(), None),
            Ok(lazy) => {
                let connection = Arc::clone(&lazy.connection);
                let opened = connection.open(&Sender::default()).await.map(drop);
                // To end its session now could be what brings the server down, and the next case would get the blame.
                self.kept.borrow_mut().push(Rc::new(lazy));
                let error = opened.err().filter(|error| !error.cause.as_ref().is_some_and(NoResponse::is_given_up))?;
                (format!("stopped serving ({})", error.reason), Some(connection))
            }
        };
        if let Some(exit) =
            OptionFuture::from(self.host.process().map(|process| process.how_it_ended())).await.flatten()
        {
            what.clone_from(&exit);
            self.client().crashes.lock().unwrap().push(Crash::new(self.revision(), exit, self.host.process()));
        }
        Some(ServerFailure { what, connection })
    }

    pub(super) fn is_shared(&self, connection: &Arc<Connection>) -> bool {
        self.shared.get().is_some_and(|lazy| lazy.as_ref().is_ok_and(|lazy| Arc::ptr_eq(&lazy.connection, connection)))
    }

    /// Whether its connections can serve further cases. If not, the server need not be to blame.
    pub(super) fn is_usable(&self) -> bool {
        let mut dialled = [&self.shared, &self.spare].into_iter().filter_map(OnceCell::get);
        dialled.all(|lazy| lazy.as_ref().is_ok_and(LazyConnection::is_usable))
    }

    pub(super) async fn close(self) {
        let common = [self.shared, self.spare].into_iter().filter_map(|lazy| lazy.into_inner()?.ok());
        close_all(&Vec::from_iter(common.map(Rc::new).chain(self.kept.into_inner()))).await;
    }
}

async fn close_all(connections: &[Rc<LazyConnection>]) {
    join_all(connections.iter().map(|lazy| lazy.connection.close())).await;
}
