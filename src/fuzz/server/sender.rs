//! Sends inputs on one connection, many at a time, and says what went wrong.
//!
//! The inputs of a window advance in step: each sends up to its next wait, and one known-good request follows them all.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::timeout;

use super::finding::{Observation, Start, Symptom};
use super::target::FuzzTarget;
use crate::case::functions;
use crate::case::template::{ABSENT, escaped};
use crate::fuzz::input::{Input, Payload, Step, reference};
use crate::monitor::is_well_formed;
use crate::peer::{Call, Connection, Log, Opening, Outgoing, Setup};
use crate::spec::{LISTS, Transport};
use crate::transport::Shutdown;
use crate::verdict::{Evidence, Outcome};
use crate::wire::{Members, Message, Side};

/// Above the ids that the opening uses and that mutations choose.
const FIRST_ID: u64 = 10_000;
/// After so many messages they are let out, so that the server works while the rest are composed.
const BURST: u64 = 32;

pub struct WindowSender {
    pub connection: Arc<Connection>,
    _opening: Option<Opening>,
    start: Start,
    sent: u64,
    windows: u64,
}

/// What came of a window.
#[derive(Default)]
pub struct Window {
    /// For each input, the calls of the steps that it reached. A step that may not be sent has none.
    pub calls: Vec<Vec<Option<Call>>>,
    pub observations: Vec<Observation>,
    /// The session is of no further use, which need not be the server's fault.
    pub is_over: bool,
    pub messages: u64,
    pub rounds: u32,
}

/// Whether no server has an excuse to leave this step's message unanswered.
pub fn must_be_answered(step: &Step, sent: &Outgoing) -> bool {
    let is_awaited = matches!(step.payload, Payload::Request(_)) && !step.background;
    is_awaited && step.headers.is_null() && sent.is_request() && requires_a_response(sent.first())
}

/// Whether a request is answered only when something else happens.
fn is_open_ended(method: &str) -> bool {
    method == "subscriptions/listen"
        || crate::extension::of_method(method).is_some_and(|it| it.open_ended.contains(&method))
}

/// Whether a message is a request that every server can read, and that is answered without anything else happening.
pub fn requires_a_response(message: Message) -> bool {
    // JavaScript cannot repeat a larger number exactly.
    let is_portable = |id: &Value| id.as_f64().is_none_or(|id| id.abs() < 2f64.powi(53));
    is_well_formed(message)
        && message.id().is_some_and(is_portable)
        && message.meta().member("progressToken").is_none_or(is_portable)
        && message.method().is_some_and(|method| !is_open_ended(method) && !method.starts_with("notifications/"))
}

impl WindowSender {
    /// On stdio, this is a new process.
    pub async fn open(target: &FuzzTarget, start: Start) -> anyhow::Result<Self> {
        let connection = Connection::dial(&target.client, &target.host, Setup::new(start.revision)).await?;
        let mut opening = None;
        if start.opened {
            let opened = match connection.open(&connection.sender).await {
                Ok(opened) => opened,
                Err(why) => {
                    connection.abandon().await;
                    anyhow::bail!(why.reason);
                }
            };
            // The monitors need the tools' output schemas.
            if start.has_tools {
                connection.list(&LISTS[0]).await;
            }
            opening = Some(opened);
        }
        Ok(Self::new(connection, opening, start))
    }

    pub fn new(connection: Arc<Connection>, opening: Option<Opening>, start: Start) -> Self {
        Self { connection, _opening: opening, start, sent: 0, windows: 0 }
    }

    /// `limit` is how long the server may go without answering anything.
    pub async fn run(&mut self, target: &FuzzTarget, inputs: &[Input], limit: Duration) -> Window {
        self.run_beside(target, inputs, limit, &mut || {}).await
    }

    /// The same, with `meanwhile_do` called whenever a round is out and the server has yet to answer it.
    pub async fn run_beside(
        &mut self,
        target: &FuzzTarget,
        inputs: &[Input],
        limit: Duration,
        meanwhile_do: &mut dyn FnMut(),
    ) -> Window {
        self.windows += 1;
        // A monitor tells of a rule once for each case.
        let case: Arc<str> = self.windows.to_string().into();
        let (before, calls) = (self.sent, inputs.iter().map(|_| Vec::new()).collect());
        let mut window = Window { calls, ..Window::default() };
        loop {
            let observation = self.round(target, inputs, &mut window, &case, limit, meanwhile_do).await;
            window.rounds += 1;
            window.is_over |= observation.is_some();
            window.observations.extend(observation);
            if window.is_over || inputs.iter().zip(&window.calls).all(|(input, calls)| calls.len() == input.steps.len())
            {
                break;
            }
        }
        window.messages = self.sent - before;
        if let Some(call) = window.calls.iter().flatten().flatten().rfind(|call| call.sent.first().subject().is_some())
        {
            call.obey_limit().await;
        }
        window.observations.extend(self.breaches(target));
        window
    }

    /// What the monitors have found since the last time. Notes need no reproducer, and go straight to the report.
    pub fn breaches(&self, target: &FuzzTarget) -> Vec<Observation> {
        let found = self.connection.take_findings().into_iter();
        let (breaches, notes): (Vec<_>, Vec<_>) = found.partition(|verdict| verdict.outcome > Outcome::Note);
        self.connection.client.verdicts.lock().unwrap().extend(notes);
        for breach in &breaches {
            target.saw(breach);
        }
        breaches.into_iter().map(Observation::of_breach).collect()
    }

    /// Ends the session after a window that it did not survive.
    pub async fn end_after(self, window: &Window) {
        match window.observations.iter().any(|observation| observation.symptom.is_silence()) {
            true => self.connection.disconnect(Shutdown::Terminate).await,
            false => self.connection.close().await,
        }
    }

    async fn round(
        &mut self,
        target: &FuzzTarget,
        inputs: &[Input],
        window: &mut Window,
        case: &Arc<str>,
        limit: Duration,
        meanwhile_do: &mut dyn FnMut(),
    ) -> Option<Observation> {
        let (mut awaited, mut choosers) = (Vec::new(), HashMap::new());
        let over_http = self.connection.transport == Transport::Http;
        for (at, (input, calls)) in inputs.iter().zip(&mut window.calls).enumerate() {
            while let Some(step) = input.steps.get(calls.len()) {
                let outgoing = self.compose(input, calls, case);
                // Two inputs that chose the same id would each take the other's answer.
                let mut chosen = outgoing.ids().filter(|id| **id != FIRST_ID + self.sent);
                let is_free = chosen.all(|id| *choosers.entry(id.clone()).or_insert(at) == at);
                drop(chosen);
                let outgoing = is_free.then_some(outgoing);
                let must_answer = outgoing.as_ref().is_some_and(|outgoing| must_be_answered(step, outgoing));
                let Ok(mut call) = self.send(target, outgoing, limit).await else {
                    return self.diagnose(target, true, limit).await;
                };
                if let Some((call, time)) = call.as_mut().zip(step.hang_up) {
                    call.until(time, is_over).await;
                    call.hang_up();
                }
                if call.is_some() && (must_answer || (over_http && !step.background)) {
                    awaited.push((at, calls.len(), must_answer));
                }
                calls.push(call);
                if self.sent.is_multiple_of(BURST) {
                    tokio::task::yield_now().await;
                }
                if !step.background {
                    break;
                }
            }
        }
        let call = |(input, step, _): &(usize, usize, bool)| window.calls[*input][*step].as_ref().expect("was sent");
        let progress = || awaited.iter().filter(|entry| is_over(&call(entry).log())).count();
        let mut unanswered = None;
        // Only a single channel keeps the barrier behind the inputs.
        let (before, after) = awaited.split_at(if over_http { awaited.len() } else { 0 });
        for entry in before {
            let done: fn(&Log) -> bool = if entry.2 { is_over } else { |log| log.head.is_some() };
            let in_time = wait(target, call(entry), done, progress, limit).await;
            unanswered = unanswered.or((entry.2 && is_dropped(&call(entry).log())).then_some(entry));
            if !in_time {
                break;
            }
        }
        let meanwhile = async {
            tokio::task::yield_now().await;
            meanwhile_do();
        };
        if let (Err(silent), ()) = tokio::join!(self.barrier(target, progress, limit), meanwhile) {
            window.is_over = true;
            return self.diagnose(target, silent, limit).await;
        }
        for entry in after {
            if !wait(target, call(entry), is_over, progress, limit).await || is_dropped(&call(entry).log()) {
                unanswered = Some(entry);
                break;
            }
        }
        let unanswered = call(unanswered?);
        window.is_over = true;
        match self.barrier(target, progress, limit).await {
            Err(silent) => self.diagnose(target, silent, limit).await,
            Ok(()) => {
                let how = match unanswered.log().status().filter(|_| unanswered.log().end.is_some()) {
                    Some(status) => format!("sent HTTP {status} with no JSON-RPC response"),
                    None => format!("gave no answer in {limit:.0?}, though it answers other requests,"),
                };
                Some(Observation::of(Symptom::Unanswered, how, unanswered.evidence(None)))
            }
        }
    }

    /// The next step of an input, which has made these calls so far.
    fn compose(&mut self, input: &Input, calls: &[Option<Call>], case: &Arc<str>) -> Outgoing {
        let (step, connection) = (&input.steps[calls.len()], &self.connection);
        let lookup = |path: &str| {
            let (name, rest) = path.split_once('.')?;
            let (_, call) = input.steps.iter().zip(calls).rev().find(|(step, _)| step.name == Some(name))?;
            call.as_ref()?.part_of_reply(rest)
        };
        let message = |id, template: &Value| {
            let mut template = template.clone();
            if !calls.is_empty() {
                resolve(&mut template, &lookup);
                template = functions::apply(template);
            }
            Outgoing::message(connection.wrap(id, template, Value::Null), &connection.sender)
        };
        let mut outgoing = match &step.payload {
            Payload::Request(template) => message(Some(FIRST_ID + self.sent), template),
            Payload::Notify(template) => message(None, template),
            Payload::Raw(bytes, parts) => {
                let chunks = bytes.chunks(bytes.len().div_ceil(*parts).max(1)).map(|part| bytes.slice_ref(part));
                Outgoing::raw(chunks.collect(), connection.transport, &connection.sender)
            }
        };
        (outgoing.headers, outgoing.case) = (step.headers.clone(), Some(Arc::clone(case)));
        outgoing
    }

    /// Fails if an HTTP server takes no further request. What the call policy refuses is left out.
    async fn send(&mut self, target: &FuzzTarget, out: Option<Outgoing>, limit: Duration) -> Result<Option<Call>, ()> {
        let Some(outgoing) = out else { return Ok(None) };
        let mut sending = std::pin::pin!(self.connection.send(outgoing));
        let call = match self.connection.transport {
            Transport::Http => loop {
                match timeout(limit + target.host.limiter.interval(), &mut sending).await {
                    Ok(call) => break call,
                    Err(_) if target.host.limiter.was_paused_within(limit) => {}
                    Err(_) => return Err(()),
                }
            },
            _ => sending.await,
        };
        self.sent += u64::from(call.is_ok());
        Ok(call.ok())
    }

    /// The error says whether the server was silent, as opposed to gone.
    async fn barrier(
        &mut self,
        target: &FuzzTarget,
        progress: impl Fn() -> usize,
        limit: Duration,
    ) -> Result<(), bool> {
        let connection = &self.connection;
        let request = connection.wrap(Some(FIRST_ID + self.sent), json!({"method": self.start.barrier}), Value::Null);
        let limit = if connection.was_answered() { limit } else { limit + connection.client.timeouts.startup() * 2 };
        let request = Outgoing::message(request, &connection.sender);
        let call = self.send(target, Some(request), limit).await.ok().flatten().ok_or(true)?;
        let in_time = wait(target, &call, is_over, progress, limit).await;
        let log = call.log();
        // HTTP may turn a client away that has not opened, or that is too fast.
        let is_alive = match log.status() {
            Some(400..500) if !self.start.opened => true,
            Some(status @ 400..) => matches!(status, 429 | 503),
            _ => log.responses > 0,
        };
        if is_alive { Ok(()) } else { Err(!in_time && !log.oversized) }
    }

    /// Why the server no longer answers here. To lose one connection of a server that lives on is no finding.
    async fn diagnose(&self, target: &FuzzTarget, silent: bool, limit: Duration) -> Option<Observation> {
        let (process, watcher) = (self.connection.process(), self.connection.watch());
        if watcher.log().oversized {
            return None;
        }
        let symptom = match silent {
            true => "stopped answering".to_owned(),
            false if target.is_shared() => target.refusal(self.start, limit).await?,
            false => "closed its output".to_owned(),
        };
        let ending = match process.filter(|process| !silent || process.status().is_some()) {
            Some(process) => process.how_it_ended().await,
            None => None,
        };
        let kind = if ending.is_none() && symptom == "stopped answering" { Symptom::Hang } else { Symptom::Crash };
        let stderr = process.into_iter().flat_map(|process| process.stderr_evidence());
        Some(Observation::of(
            kind,
            ending.unwrap_or(symptom),
            stderr.map(|text| Evidence { from: Side::Server, text }).collect(),
        ))
    }
}

fn is_over(log: &Log) -> bool {
    log.responses > 0 || log.end.is_some()
}

/// Whether a request has neither been answered, nor refused by an HTTP status, nor left to be resumed.
fn is_dropped(log: &Log) -> bool {
    let is_excused = log.end.is_some() && (log.last_event_id.is_some() || matches!(log.status(), Some(300..500 | 503)));
    log.responses == 0 && !log.oversized && !is_excused
}

/// False once `limit` has passed without an answer to anything.
async fn wait(
    target: &FuzzTarget,
    call: &Call,
    done: fn(&Log) -> bool,
    progress: impl Fn() -> usize,
    limit: Duration,
) -> bool {
    const POLLS: u32 = 4;
    let (mut idle, mut answered) = (0, None);
    while !done(&call.log()) && !call.until(limit / POLLS, done).await {
        let is_busy = answered.replace(progress()).is_some_and(|before| Some(before) != answered);
        idle = if is_busy || target.host.limiter.was_paused_within(limit) { 0 } else { idle + 1 };
        if idle == POLLS {
            return false;
        }
    }
    true
}

/// Replaces the references of a filled template.
fn resolve(template: &mut Value, lookup: &impl Fn(&str) -> Option<Value>) {
    match template {
        Value::String(text) if let Some(path) = reference(text) => {
            *template = lookup(path).map_or(ABSENT.into(), escaped);
        }
        Value::Array(items) => items.iter_mut().for_each(|item| resolve(item, lookup)),
        Value::Object(members) => members.values_mut().for_each(|member| resolve(member, lookup)),
        _ => {}
    }
}
