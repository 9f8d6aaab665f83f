//! One launch of the client against one server, with the cases that watch it or drive it.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::command::ClientCommand;
use super::driver::Driver;
use super::process::{ClientProcess, NoReport, discount_starvation};
use super::steps::{Facts, run_case};
use super::test_server::{LaunchPlan, TestServer};
use crate::case::Case;
use crate::peer::transcript::{Recorder, Transcript};
use crate::run::options::Options;
use crate::run::outcome::CaseResult;
use crate::transport::STARTUP_LIMIT;
use crate::verdict::{Evidence, brief, stderr};
use crate::wire::Side;

/// How long a stdio server may outlast its client, a driver its cases, and a client SIGTERM.
const CLOSING_TIME: Duration = Duration::from_millis(500);
const USUAL_SILENCE: Duration = Duration::from_secs(2);
const USUAL_JOBS: usize = 16;

/// Is given each launch when it is over, with a name for it that no other has.
pub type OnLaunch<'a> = &'a dyn Fn(&str, &Transcript) -> Result<()>;

#[derive(Clone)]
pub struct FinishedLaunch {
    pub recorder: Recorder,
    pub is_driver: bool,
    /// The end of the client's standard error.
    pub stderr: String,
}

impl FinishedLaunch {
    pub fn has(&self, entry: &Value) -> bool {
        self.recorder.read().first(entry).is_some()
    }

    /// Whether the client exited, or a driver finished its scenario.
    pub fn has_ended(&self) -> bool {
        self.has(&json!({"event": "done"}))
    }

    pub fn has_crashed(&self) -> bool {
        self.has(&json!({"event": "done", "crashed": true}))
    }

    /// Whether the client exited with an error, or a driver gave up or never finished.
    pub fn has_failed(&self) -> bool {
        self.has(&json!({"event": "done", "ok": false})) || (self.is_driver && self.has(&json!({"event": "idle"})))
    }

    /// How the client ended, if it did, and the method of its last request.
    pub fn ending(&self) -> (Option<String>, Option<String>) {
        let has_ended = self.has_ended();
        let transcript = self.recorder.read();
        let how = transcript.end.clone().filter(|_| has_ended);
        let mut requests = transcript.entries.iter().rev().filter(|entry| entry.value.get("id").is_some());
        (how, requests.find_map(|entry| entry.value["method"].as_str()).map(str::to_owned))
    }

    pub fn stderr_evidence(&self) -> impl Iterator<Item = Evidence> {
        stderr::evidence(&self.stderr).into_iter().map(|text| Evidence { from: Side::Client, text })
    }
}

/// Launches one client, a few at a time.
pub struct Launcher<'a> {
    pub command: &'a ClientCommand,
    pub on_launch: OnLaunch<'a>,
    launches: Cell<usize>,
    timeout: Option<Duration>,
    turns: Semaphore,
    /// A start takes a processor. After it, a launch mostly waits.
    starts: Semaphore,
    idle_drivers: RefCell<Vec<ClientProcess>>,
    /// The longest that a launch took to get going.
    startup: Cell<Option<Duration>>,
}

impl<'a> Launcher<'a> {
    pub fn new(command: &'a ClientCommand, options: &Options) -> Self {
        let processors = std::thread::available_parallelism().map_or(2, usize::from);
        let permits = |usual| Semaphore::new(options.jobs.unwrap_or(usual).min(Semaphore::MAX_PERMITS));
        Self {
            command,
            on_launch: &|_, _| Ok(()),
            launches: Cell::default(),
            timeout: options.timeout,
            turns: permits(USUAL_JOBS),
            starts: permits(processors + 1),
            idle_drivers: RefCell::default(),
            startup: Cell::default(),
        }
    }

    /// How long a client may be silent before it is taken to have nothing more to say.
    pub fn silence_limit(&self) -> Duration {
        self.timeout.unwrap_or(USUAL_SILENCE + self.startup.get().unwrap_or_default().min(USUAL_SILENCE * 4))
    }

    /// Makes the next launch a fresh process.
    pub fn end_idle_drivers(&self) {
        self.idle_drivers.take();
    }

    /// Lasts until the client ends or falls silent.
    pub async fn observe(&self, plan: &LaunchPlan) -> Result<FinishedLaunch> {
        Ok(self.launch(plan, &[]).await?.0)
    }

    /// Ends as soon as the cases are decided.
    pub async fn launch(
        &self,
        plan: &LaunchPlan,
        cases: &[(&Case, &Facts<'_>)],
    ) -> Result<(FinishedLaunch, Vec<CaseResult>)> {
        let _turn = self.turns.acquire().await?;
        let server = TestServer::open(plan, self.command.transport).await?;
        let (recorder, client) = (&server.recorder, self.start(plan, &server).await?);
        let _discount = discount_starvation(&client.process, recorder);
        let silence_limit = self.silence_limit();
        let driver = Driver { process: &client, server: &server, transport: self.command.transport, silence_limit };
        let mut results = match cases {
            [(case, facts)] if case.is_driven() && client.is_driver => {
                let result = run_case(case, facts, recorder, silence_limit, Some(driver)).await;
                recorder.end("was stopped".to_owned());
                // How it closes is no part of the case, and goes unrecorded.
                if !client.is_busy.get() {
                    _ = client.command(&json!({"method": "close"}), &Recorder::default(), CLOSING_TIME).await;
                }
                vec![result]
            }
            _ => {
                let decided = CancellationToken::new();
                let watching = async {
                    let run = cases.iter().map(|(case, facts)| run_case(case, facts, recorder, silence_limit, None));
                    let results = join_all(run).await;
                    if cases.is_empty() {
                        recorder.until(silence_limit, |_| false).await;
                        recorder.note(json!({"event": "idle"}));
                    } else if client.is_driver {
                        recorder.until(CLOSING_TIME, |_| false).await;
                    }
                    decided.cancel();
                    results
                };
                tokio::join!(watching, decided.run_until_cancelled(play_scenario(plan, driver))).0
            }
        };
        recorder.end(format!("sent nothing more in {silence_limit:.1?}"));
        self.launches.set(self.launches.get() + 1);
        let name = plan.name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
        (self.on_launch)(&format!("{:03}-{}-{name}", self.launches.get(), plan.told), &recorder.read())?;
        let finished = FinishedLaunch {
            recorder: recorder.clone(),
            is_driver: client.is_driver,
            stderr: client.process.stderr_tail(),
        };
        if client.process.status().is_some_and(|status| !status.success()) {
            for breach in results.iter_mut().flat_map(|result| &mut result.breaches) {
                breach.evidence.extend(finished.stderr_evidence());
            }
        }
        if client.is_driver && !client.is_busy.get() {
            self.idle_drivers.borrow_mut().push(client);
        } else {
            client.process.stop(CLOSING_TIME).await;
        }
        Ok((finished, results))
    }

    async fn start(&self, plan: &LaunchPlan, server: &TestServer) -> Result<ClientProcess> {
        let _start = self.starts.acquire().await?;
        if let Some(driver) = self.idle_drivers.borrow_mut().pop() {
            return Ok(driver);
        }
        let (began, known) = (Instant::now(), self.startup.get());
        let limit = known.map_or(self.timeout.unwrap_or(STARTUP_LIMIT), |took| took * 5 + self.silence_limit() * 2);
        let client = ClientProcess::launch(&self.command.launch(plan, server), &server.recorder, limit).await?;
        if client.is_driver || !server.recorder.read().entries.is_empty() {
            self.startup.set(known.max(Some(began.elapsed())));
        }
        Ok(client)
    }
}

/// Lets the client play its scenario, and records how that ended. One that is no driver does so by itself.
async fn play_scenario(plan: &LaunchPlan, driver: Driver<'_>) {
    let (client, recorder) = (driver.process, &driver.server.recorder);
    let (mut said, mut driver_exited) = (None, false);
    let (ok, how) = if client.is_driver {
        match driver.play(plan).await {
            Ok(()) => (true, "finished".to_owned()),
            Err(Ok(report)) => {
                said = Some(report["error"].to_string());
                (false, format!("gave up with {}", brief(&report["error"]["message"])))
            }
            Err(Err(NoReport::Exited)) => {
                driver_exited = true;
                (false, client.how_it_ended().await)
            }
            Err(Err(NoReport::Silent)) => return,
        }
    } else {
        let status = client.process.exited().await;
        (status.is_some_and(|status| status.success()), client.how_it_ended().await)
    };
    // A driver may end a server that stays after it has reported.
    let closing_time = if client.is_driver && plan.server.stays { driver.silence_limit } else { CLOSING_TIME };
    recorder.until(closing_time, |transcript| transcript.running == 0).await;
    let said = said.unwrap_or_else(|| client.process.stderr_tail());
    let crashed = driver_exited || client.has_crashed();
    let running = recorder.read().running;
    recorder.note(json!({"event": "done", "ok": ok, "crashed": crashed, "said": said, "running": running}));
    recorder.end(how);
}
