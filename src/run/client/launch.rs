//! One launch of the client against one server, with the cases that watch it or drive it.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::ClientCommand;
use super::process::{NoResponse, Performer};
use super::steps::{Facts, Script};
use super::test_server::{Setting, Venue};
use crate::case::{Case, template};
use crate::peer::transcript::Recorder;
use crate::reference::client::Scenario;
use crate::run::{Options, Played};
use crate::spec::Revision;
use crate::transport::STARTUP_LIMIT;
use crate::verdict::{Evidence, brief};
use crate::wire::Side;

/// How long a stdio server may outlast its client, and a driver its cases.
const LAST_WORDS: Duration = Duration::from_millis(500);
const USUAL_PATIENCE: Duration = Duration::from_secs(2);

/// What to launch the client for.
#[derive(Clone)]
pub struct Plan {
    /// The revision that the client is told.
    pub told: Revision,
    pub scenario: &'static Scenario,
    pub setting: Setting,
}

/// A launch that is over.
#[derive(Clone)]
pub struct Performance {
    pub recorder: Recorder,
    pub is_driver: bool,
    /// The end of the client's standard error.
    pub last_words: String,
}

/// Launches one client, a few at a time.
pub struct Launcher<'a> {
    pub candidate: &'a ClientCommand,
    timeout: Option<Duration>,
    turns: Semaphore,
    idle_drivers: RefCell<Vec<Performer>>,
    /// The longest that a launch took to get going.
    startup: Cell<Option<Duration>>,
}

/// A driver, connected to a venue or about to be.
pub struct Driver<'a> {
    performer: &'a mut Performer,
    venue: &'a Venue,
    launcher: &'a Launcher<'a>,
}

impl<'a> Launcher<'a> {
    pub fn new(candidate: &'a ClientCommand, options: &Options) -> Self {
        // A launch spends about half of its time waiting.
        let usual = std::thread::available_parallelism().map_or(2, usize::from).clamp(2, 8) * 2;
        let turns = Semaphore::new(options.jobs.unwrap_or(usual).min(Semaphore::MAX_PERMITS));
        Self { candidate, timeout: options.timeout, turns, idle_drivers: RefCell::default(), startup: Cell::default() }
    }

    /// How long a client may be silent before it is taken to have nothing more to say.
    pub fn patience(&self) -> Duration {
        self.timeout.unwrap_or(USUAL_PATIENCE + self.startup.get().unwrap_or_default().min(USUAL_PATIENCE * 4))
    }

    /// Makes the next launch a fresh process.
    pub fn dismiss_drivers(&self) {
        self.idle_drivers.take();
    }

    /// Ends as soon as the cases are decided. Without any, it lasts until the client ends or falls silent.
    pub async fn perform(&self, plan: &Plan, cases: &[&Case], facts: &Facts) -> Result<(Performance, Vec<Played>)> {
        let _turn = self.turns.acquire().await?;
        let venue = Venue::open(plan, self.candidate.transport).await?;
        let (recorder, mut performer) = (&venue.recorder, self.performer(plan, &venue).await?);
        let is_driver = performer.is_driver;
        let script = |case| Script::new(case, facts, recorder, self.patience());
        let mut played = match cases {
            [case] if case.is_driven() && is_driver => {
                let mut driver = Driver { performer: &mut performer, venue: &venue, launcher: self };
                let played = script(case).drive(&mut driver).await;
                recorder.end("was stopped".to_owned());
                driver.dismiss().await;
                vec![played]
            }
            _ => {
                let decided = CancellationToken::new();
                let watching = async {
                    let played = join_all(cases.iter().map(|case| script(case).watch())).await;
                    if cases.is_empty() {
                        recorder.until(self.patience(), |_| false).await;
                        recorder.note(json!({"event": "idle"}));
                    } else if is_driver {
                        recorder.until(LAST_WORDS, |_| false).await;
                    }
                    decided.cancel();
                    played
                };
                tokio::join!(watching, decided.run_until_cancelled(self.act(plan, &mut performer, &venue))).0
            }
        };
        recorder.end(format!("sent nothing more in {:.1?}", self.patience()));
        let last_words = performer.process.stderr_tail();
        if performer.process.status().is_some_and(|status| !status.success()) {
            let lines =
                performer.process.stderr_evidence().into_iter().map(|text| Evidence { from: Side::Client, text });
            played.iter_mut().flat_map(|it| &mut it.breaches).for_each(|breach| breach.evidence.extend(lines.clone()));
        }
        if is_driver && !performer.is_busy {
            self.idle_drivers.borrow_mut().push(performer);
        } else {
            performer.process.stop(LAST_WORDS).await;
        }
        Ok((Performance { recorder: recorder.clone(), is_driver, last_words }, played))
    }

    async fn performer(&self, plan: &Plan, venue: &Venue) -> Result<Performer> {
        if let Some(driver) = self.idle_drivers.borrow_mut().pop() {
            return Ok(driver);
        }
        let (began, known) = (Instant::now(), self.startup.get());
        let limit = known.map_or(self.timeout.unwrap_or(STARTUP_LIMIT), |took| took * 5 + self.patience() * 2);
        let performer = Performer::launch(&self.candidate.launch(plan, venue), &venue.recorder, limit).await?;
        if performer.is_driver || !venue.recorder.read().entries.is_empty() {
            self.startup.set(known.max(Some(began.elapsed())));
        }
        Ok(performer)
    }

    /// Lets the client play its scenario to the end.
    async fn act(&self, plan: &Plan, performer: &mut Performer, venue: &Venue) {
        let (mut said, mut is_dead_driver) = (None, false);
        let (ok, how) = if performer.is_driver {
            let mut driver = Driver { performer, venue, launcher: self };
            match driver.play(plan.scenario).await {
                Ok(()) => (true, "finished".to_owned()),
                Err(Ok(report)) => {
                    said = Some(report["error"].to_string());
                    (false, format!("gave up with {}", brief(&report["error"]["message"])))
                }
                Err(Err(NoResponse::Exited)) => {
                    is_dead_driver = true;
                    (false, driver.fate().await)
                }
                Err(Err(NoResponse::Silent)) => return,
            }
        } else {
            let status = performer.process.exited().await;
            (status.is_some_and(|status| status.success()), performer.fate().await)
        };
        venue.recorder.until(LAST_WORDS, |transcript| transcript.running == 0).await;
        let said = said.unwrap_or_else(|| performer.process.stderr_tail());
        let crashed = is_dead_driver || performer.has_crashed();
        venue.recorder.note(json!({"event": "done", "ok": ok, "crashed": crashed, "said": said}));
        venue.recorder.end(how);
    }
}

impl Driver<'_> {
    /// `connect` is given the address. The command's own `timeout` is added to the wait for its report.
    pub async fn command(&mut self, mut command: Value) -> Result<Value, NoResponse> {
        if command["method"] == "connect" {
            let (transport, address) = (self.launcher.candidate.transport, &self.venue.address);
            template::overlay(&mut command, json!({"params": {"transport": transport, "address": address}}));
            self.venue.context.iter().for_each(|context| command["params"]["context"] = context.clone());
        }
        let limit = Duration::from_millis(command["timeout"].as_u64().unwrap_or_default());
        self.performer.command(&command, &self.venue.recorder, self.launcher.patience() + limit).await
    }

    pub async fn fate(&self) -> String {
        self.performer.fate().await
    }

    /// Fails with the first report that has no result.
    async fn play(&mut self, scenario: &Scenario) -> Result<(), Result<Value, NoResponse>> {
        let mut perform = async |command| match self.command(command).await {
            Ok(report) if report.get("result").is_some() => Ok(report["result"].clone()),
            other => Err(other),
        };
        perform(json!({"method": "connect"})).await?;
        let outcome = scenario.play(&mut perform).await;
        if !matches!(outcome, Err(Err(_))) {
            perform(json!({"method": "close"})).await?;
        }
        outcome
    }

    /// Readies the driver for another launch. How it closes is no part of the case, and goes unrecorded.
    async fn dismiss(&mut self) {
        if !self.performer.is_busy {
            _ = self.performer.command(&json!({"method": "close"}), &Recorder::new(), LAST_WORDS).await;
        }
    }
}
