//! One pass over some cases, on connections that are opened as the cases need them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use futures_util::future::{OptionFuture, join_all};
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::sync::{OnceCell, Semaphore};

use super::blame::Ailment;
use super::revision::Examination;
use super::steps::play;
use crate::case::{Case, Lane, Step};
use crate::peer::fixtures;
use crate::peer::{Connection, Crash, NoResponse, Opening, Origin, Setup, Unopened};
use crate::run::outcome::{Disruption, Played, SOLITARY, Stop};
use crate::run::{Cause, Change};
use crate::spec::Transport;
use crate::transport::Host;

const CASES_AT_ONCE: usize = 256;
/// How many cases may have processes of their own at the same time.
const OWN_PROCESSES: usize = 2;

/// A case, with its position in the suite.
pub type Entry<'a> = (usize, &'a Case);

/// A connection that is opened at most once.
pub struct Line {
    pub connection: Arc<Connection>,
    opening: OnceCell<Result<Opening, Unopened>>,
}

impl Line {
    pub fn new(connection: Arc<Connection>, opening: Option<Opening>) -> Self {
        Self { connection, opening: OnceCell::new_with(opening.map(Ok)) }
    }

    pub async fn open(&self, origin: &Origin) -> Result<&Opening, Stop> {
        let opening = self.opening.get_or_init(|| Box::pin(self.connection.open(origin))).await;
        opening.as_ref().map_err(|unopened| unreachable_server(unopened.clone(), Some(Arc::clone(&self.connection))))
    }
}

fn unreachable_server(unopened: Unopened, connection: Option<Arc<Connection>>) -> Stop {
    let Unopened { reason, evidence, .. } = unopened;
    let (after, lapse) = ("opening another connection".to_owned(), NoResponse::Closed(Some(reason)));
    Stop::Disrupted(Box::new(Disruption { after, lapse, subject: None, evidence, connection, in_survey: false }))
}

pub struct Round<'a> {
    pub examination: &'a Examination<'a>,
    pub host: &'a Host,
    /// One thing at a time, so that it is clear what a crash follows.
    careful: bool,
    shared: OnceCell<Result<Line, Stop>>,
    spare: OnceCell<Result<Line, Stop>>,
    /// Cases' own connections, which a careful round keeps until it has looked at their health, and those of its looks.
    retired: RefCell<Vec<Rc<Line>>>,
    own_processes: Semaphore,
    dialled: Cell<bool>,
}

impl<'a> Round<'a> {
    pub fn new(examination: &'a Examination, host: &'a Host, shared: Option<Line>, careful: bool) -> Self {
        examination.survey.forget_failures();
        let dialled = Cell::new(shared.is_some());
        let (shared, own_processes) = (OnceCell::new_with(shared.map(Ok)), Semaphore::new(OWN_PROCESSES));
        Self {
            examination,
            host,
            careful,
            shared,
            spare: OnceCell::new(),
            retired: RefCell::default(),
            dialled,
            own_processes,
        }
    }

    /// How many things to do at once, where `usual` would be reasonable.
    pub fn width(&self, usual: usize) -> usize {
        if self.careful { 1 } else { usual.min(self.examination.options.jobs.unwrap_or(usual)).max(1) }
    }

    pub async fn dial(&self, setup: Setup) -> Result<Line, Stop> {
        if self.dialled.replace(true) && self.examination.solitary.get() {
            return Err(Stop::untested(SOLITARY));
        }
        let connection = Box::pin(Connection::dial(self.examination.client, self.host, setup)).await;
        Ok(Line::new(connection.map_err(|error| unreachable_server(Unopened::because(error), None))?, None))
    }

    pub async fn lane(&self, lane: Lane, origin: &Origin) -> Result<Arc<Connection>, Stop> {
        let usual = Setup::new(self.examination.revision);
        let line = match lane {
            Lane::Shared => self.shared.get_or_init(|| self.dial(usual)).await,
            _ => self.spare.get_or_init(|| self.dial(Setup { capabilities: json!({}), ..usual })).await,
        };
        let line = line.as_ref().map_err(Stop::clone)?;
        if lane != Lane::First {
            line.open(origin).await?;
        }
        Ok(Arc::clone(&line.connection))
    }

    /// The ways to make the server change: the user's, and those that the fixtures offer.
    pub async fn changes(&self, origin: &Origin) -> Result<Vec<Change>, Stop> {
        self.examination.survey.fact("tools/list", self, origin).await?;
        let guard = &self.examination.client.guard;
        let offered =
            fixtures::TRIGGERS.iter().filter(|(tool, _)| guard.input_schema(tool).is_some() && guard.permits(tool));
        let mut changes = self.examination.options.changes.clone();
        for (tool, what) in offered {
            if changes.iter().all(|change| change.what != *what) {
                let cause = Cause::Call { tool: tool.to_string(), arguments: json!({}) };
                changes.push(Change { what: what.to_string(), cause });
            }
        }
        Ok(changes)
    }

    pub async fn retire(&self, lines: Vec<Rc<Line>>) {
        if self.careful {
            self.retired.borrow_mut().extend(lines);
        } else {
            join_all(lines.iter().map(|line| line.connection.close())).await;
        }
    }

    pub async fn play(&self, (position, case): Entry<'_>) -> Played {
        let _lock = match &case.lock {
            Some(name) => Some(self.examination.lock(name).lock_owned().await),
            None => None,
        };
        let starts_processes = self.host.address.transport() == Transport::Stdio && self.connects(&case.steps);
        let _turn = if starts_processes { self.own_processes.acquire().await.ok() } else { None };
        play(self, case, position).await
    }

    fn connects(&self, steps: &[Step]) -> bool {
        let applies = |step: &&Step| step.when.as_ref().is_none_or(|when| self.examination.excludes(when).is_none());
        let mut steps = steps.iter().filter(applies);
        steps.any(|step| step.connect.is_some() || step.steps.as_deref().is_some_and(|nested| self.connects(nested)))
    }

    /// Plays the cases as concurrently as their lanes allow, and hands over each as it ends.
    pub async fn play_all<'c>(&self, cases: &[Entry<'c>], done: &impl Fn(Entry<'c>, Played)) {
        let play = async |is_chosen: fn(&Case) -> bool, width: usize| {
            let chosen = stream::iter(cases.iter().filter(|(_, case)| is_chosen(case)));
            chosen.for_each_concurrent(self.width(width), async |entry| done(*entry, self.play(*entry).await)).await;
        };
        let spare = async {
            play(|case| case.run == Lane::First, 1).await;
            play(|case| case.run == Lane::Spare && case.concurrent, CASES_AT_ONCE).await;
        };
        tokio::join!(play(|case| case.run == Lane::Shared && case.concurrent, CASES_AT_ONCE), spare);
        play(|case| matches!(case.run, Lane::Shared | Lane::Spare) && !case.concurrent, 1).await;
        play(|case| case.run == Lane::Last, 1).await;
    }

    /// How the server is no longer well, such as "exited with status 1", with the connection that shows it.
    pub async fn ailment(&self) -> Option<Ailment> {
        if self.host.address.transport() != Transport::Stdio {
            // Losing one connection is no ailment as long as the server takes another.
            let setup = Setup { listen: false, ..Setup::new(self.examination.revision) };
            let Ok(line) = self.dial(setup).await else {
                return Some((self.fate(None, "stopped accepting connections").await, None));
            };
            let opened = line.connection.open(&Origin::default()).await.map(drop);
            // To end its session now could be what brings the server down, and the next case would get the blame.
            let connection = Arc::clone(&line.connection);
            self.retired.borrow_mut().push(Rc::new(line));
            let symptom = format!("stopped serving ({})", opened.err()?.reason);
            return Some((self.fate(None, &symptom).await, Some(connection)));
        }
        let retired = self.retired.take();
        let lanes = [&self.shared, &self.spare].into_iter().filter_map(|line| line.get()?.as_ref().ok());
        let mut ailment = None;
        for Line { connection, .. } in lanes.chain(retired.iter().map(|line| &**line)) {
            if ailment.is_none() && !connection.finished.load(Ordering::Relaxed) {
                ailment = match connection.barrier(&connection.origin).await {
                    Ok(()) | Err(NoResponse::Oversized) => None,
                    Err(NoResponse::Silent(_)) if connection.overran.load(Ordering::Relaxed) => None,
                    Err(NoResponse::Closed(_)) => Some(self.fate(Some(connection), "closed its output").await),
                    Err(_) => Some(self.fate(Some(connection), "stopped answering").await),
                }
                .map(|fate| (fate, Some(Arc::clone(connection))));
            }
        }
        join_all(retired.iter().map(|line| line.connection.close())).await;
        ailment
    }

    async fn fate(&self, connection: Option<&Connection>, symptom: &str) -> String {
        let process = connection.and_then(Connection::process).or(self.host.process());
        let Some(fate) = OptionFuture::from(process.map(|process| process.how_it_ended())).await.flatten() else {
            return symptom.to_owned();
        };
        // The connections of a stdio server note their own.
        if connection.is_none() {
            let crash = Crash::new(self.examination.revision, fate.clone(), process);
            self.examination.client.crashes.lock().unwrap().push(crash);
        }
        fate
    }

    pub fn is_shared(&self, connection: &Arc<Connection>) -> bool {
        self.shared.get().is_some_and(|line| line.as_ref().is_ok_and(|line| Arc::ptr_eq(&line.connection, connection)))
    }

    /// Whether a connection can no longer serve further cases, though the server is not to blame.
    pub fn is_spent(&self) -> bool {
        [&self.shared, &self.spare].into_iter().filter_map(OnceCell::get).any(|line| match line {
            Ok(Line { connection, opening }) => {
                let flagged =
                    [&connection.finished, &connection.overran].iter().any(|flag| flag.load(Ordering::Relaxed));
                flagged || connection.has_ended() || !matches!(opening.get(), Some(Ok(_)))
            }
            Err(_) => true,
        })
    }

    pub async fn close(self) {
        let lanes = [self.shared, self.spare].into_iter().filter_map(|line| line.into_inner()?.ok());
        let lines = lanes.map(Rc::new).chain(self.retired.into_inner());
        join_all(lines.map(|line| async move { line.connection.close().await })).await;
    }
}
