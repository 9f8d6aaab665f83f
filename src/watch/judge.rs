//! Gives each session its monitor, writes the trace, and gathers the results.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::record::{Record, warn};
use super::session::SessionMonitor;
use super::{crash, trace};
use crate::monitor::{self, Usage};
use crate::spec::{Revision, Transport};
use crate::verdict::{Evidence, Key, Outcome, Run, Secrets, Verdict, consolidate};
use crate::wire::{Body, Event, Side};

/// A header whose name holds one of these carries a credential, which a peer might repeat in a message.
const SECRET_NAMES: [&str; 7] = ["authorization", "cookie", "key", "password", "secret", "session", "token"];
const MAX_CREDENTIALS: usize = 256;
const MAX_SESSIONS: usize = 100_000;
const MAX_RESULTS: usize = 20_000;
/// For this many sessions, the searcher that masks the trace is kept.
const MAX_SEARCHERS: usize = 256;
/// About the size of a monitor. Until a session has this much traffic, it is cheaper to keep that and judge it later.
const MAX_DEFERRED_BYTES: usize = 32 << 10;

struct OpenSession {
    transport: Transport,
    usage: Usage,
    /// Its events as lines of a trace, while it has no monitor.
    deferred: Vec<Box<[u8]>>,
    deferred_bytes: usize,
    monitor: Option<Box<SessionMonitor>>,
    /// The names and values of headers. The name of a request's target is empty.
    credentials: Vec<(Box<str>, Box<str>)>,
}

#[derive(Default)]
pub struct Judge {
    run: Run,
    sessions: BTreeMap<u64, OpenSession>,
    trace: Option<trace::Writer>,
    secrets: Secrets,
    usage: Usage,
    session_secrets: HashMap<u64, Secrets>,
    /// How many results there were when duplicates were last removed.
    consolidated: usize,
    served: BTreeSet<(Revision, Transport)>,
    /// The failures for requests that the server dropped, each with the time when that last happened.
    dropped: BTreeMap<Key, (Duration, Verdict)>,
    last_response: Duration,
    /// How the server's process failed.
    exit: Option<String>,
    /// The client closed the server's input before that.
    is_input_closed: bool,
}

/// Judges a saved trace, a line at a time.
pub fn judge_trace(path: &Path) -> Result<Run> {
    let (mut reader, run) = trace::Reader::open(path)?;
    let mut judge = Judge::new(run, None, Secrets::default());
    while let Some(record) = reader.next()? {
        judge.take(record);
    }
    Ok(judge.finish())
}

impl Judge {
    pub fn new(run: Run, trace: Option<trace::Writer>, secrets: Secrets) -> Self {
        Self { run: Run { partial: true, ..run }, trace, usage: Usage::new(&secrets), secrets, ..Self::default() }
    }

    pub fn take(&mut self, record: Record) {
        let mut own = Secrets::default();
        if let Record::Event { session: number, transport, event } = &record {
            if self.sessions.len() >= MAX_SESSIONS && !self.sessions.contains_key(number) {
                return self.stop(&format!("more than {MAX_SESSIONS} sessions are open"));
            }
            let session = self.sessions.entry(*number).or_insert_with(|| OpenSession::new(*transport, &self.usage));
            if session.note_credentials(event) {
                self.session_secrets.remove(number);
            }
            if self.session_secrets.len() > MAX_SEARCHERS {
                self.session_secrets.clear();
            }
            if self.trace.is_some() {
                own = self.session_secrets.entry(*number).or_insert_with(|| session.secrets()).clone();
            }
        }
        let secrets = self.secrets.clone();
        self.with_trace(|trace| trace.write(&record, &|text| own.mask(&secrets.mask(text))));
        match record {
            Record::Event { .. } | Record::Exited(_) if self.run.no_verdict.is_some() => {}
            Record::Event { session, event, .. } => self.catching_bugs(|judge| judge.observe(session, event)),
            Record::Closed(session) => self.catching_bugs(|judge| judge.close(session)),
            Record::Exited(how) => self.exit = Some(how),
            Record::Stopped(reason) => self.stop(&reason),
        }
    }

    fn catching_bugs(&mut self, work: impl FnOnce(&mut Self)) {
        if catch_unwind(AssertUnwindSafe(|| work(self))).is_err() && self.run.no_verdict.is_none() {
            warn("traffic still passes, but is no longer judged, because of a bug in mcproof");
            self.stop("of a bug in mcproof");
        }
    }

    fn stop(&mut self, reason: &str) {
        self.run.no_verdict.get_or_insert(format!("the rest of the traffic was not judged, because {reason}"));
    }

    fn observe(&mut self, number: u64, event: Event) {
        let Some(session) = self.sessions.get_mut(&number) else { return };
        self.run.seconds = event.at.as_secs_f64();
        match (&event.body, event.from) {
            // A gateway answers with a 5xx for a server that is down.
            (Body::Response(head), _) if !head.status.is_server_error() => self.last_response = event.at,
            (Body::Frame(_), Side::Server) if session.transport == Transport::Sse => self.last_response = event.at,
            (Body::End(_), Side::Client) if session.transport == Transport::Stdio => {
                self.is_input_closed = self.exit.is_none();
            }
            _ => {}
        }
        session.observe(event);
    }

    fn close(&mut self, number: u64) {
        self.session_secrets.remove(&number);
        let Some(mut session) = self.sessions.remove(&number) else { return };
        let monitor = session.take_monitor();
        let revision = monitor.detector.revision();
        let mut own = Run::default();
        if let Some((at, failure)) = monitor.pending.failure(self.exit.as_deref(), revision, session.transport) {
            own.results.push(failure);
            own.mask(&session.secrets());
            self.dropped.extend(own.results.pop().map(|failure| (failure.key(), (at, failure))));
        }
        if monitor.was_served() {
            self.served.insert((revision, session.transport));
        }
        if self.run.target.name.is_none() {
            own.target.identify(&monitor.detector.opening);
        }
        let passes: Vec<_>;
        (own.results, passes) = monitor.finish().into_iter().partition(|verdict| verdict.outcome > Outcome::Pass);
        if own != Run::default() {
            own.mask(&session.secrets());
        }
        if own.target.name.is_some() {
            self.run.target.name = own.target.name;
            self.run.target.version = own.target.version;
        }
        self.run.results.extend(own.results.into_iter().chain(passes));
        if self.run.results.len() > 2 * self.consolidated {
            self.run.results = consolidate(std::mem::take(&mut self.run.results));
            self.consolidated = self.run.results.len();
        }
        if self.consolidated + self.dropped.len() > MAX_RESULTS {
            self.stop(&format!("there are more than {MAX_RESULTS} results"));
        }
    }

    /// Brings the trace up to date, in case mcproof is killed.
    pub fn flush(&mut self) {
        self.with_trace(trace::Writer::flush);
    }

    fn with_trace(&mut self, write: impl FnOnce(&mut trace::Writer) -> std::io::Result<()>) {
        if let Some(Err(error)) = self.trace.as_mut().map(write) {
            warn(&format!("the trace ends here, because it cannot be written: {error}"));
            self.trace = None;
        }
    }

    pub fn finish(mut self) -> Run {
        self.flush();
        while let Some(&number) = self.sessions.keys().next() {
            self.catching_bugs(|judge| judge.close(number));
        }
        let crashes = self.crashes();
        self.run.results.extend(crashes);
        for &(revision, transport) in &self.served {
            let verdict =
                |check: &_, outcome, text: &str| Verdict::new(check, outcome, revision, transport, text.into());
            self.run.results.push(verdict(&crash::check(), Outcome::Pass, "Held in all traffic."));
            for check in monitor::checks().filter(|check| check.scope.includes(revision, transport)) {
                let untested = verdict(&check, Outcome::Untested, "the traffic held nothing that this rule applies to");
                self.run.results.extend(check.sides.iter().map(|&side| Verdict { side, ..untested.clone() }));
            }
        }
        if self.run.results.is_empty() {
            self.run.no_verdict.get_or_insert("no session of MCP was seen".to_owned());
        }
        Run { results: consolidate(self.run.results), tools: self.usage.tools(), ..self.run }
    }

    fn crashes(&mut self) -> Vec<Verdict> {
        let mut crashes = Vec::new();
        for (at, mut verdict) in std::mem::take(&mut self.dropped).into_values() {
            if at < self.last_response && verdict.transport != Transport::Stdio {
                verdict.outcome = Outcome::Warn;
                verdict.message += " It answered other requests afterwards.";
            }
            crashes.push(verdict);
        }
        if let (Some(exit), Some(&(revision, transport))) = (&self.exit, self.served.last())
            && !self.is_input_closed
            && crashes.iter().all(|crash| crash.outcome != Outcome::Fail)
        {
            let message = format!("The server {exit} while it was in use.");
            crashes.push(Verdict {
                evidence: vec![Evidence { from: Side::Server, text: format!("({exit})") }],
                ..Verdict::new(&crash::check(), Outcome::Fail, revision, transport, message)
            });
        }
        crashes
    }
}

impl OpenSession {
    fn new(transport: Transport, usage: &Usage) -> Self {
        Self {
            transport,
            usage: usage.clone(),
            deferred: Vec::new(),
            deferred_bytes: 0,
            monitor: None,
            credentials: Vec::new(),
        }
    }

    fn observe(&mut self, event: Event) {
        let is_small = event.frame().is_none_or(|frame| frame.bytes.len() < MAX_DEFERRED_BYTES);
        if self.monitor.is_none() && is_small && self.deferred_bytes < MAX_DEFERRED_BYTES {
            let packed = trace::pack(&event);
            self.deferred_bytes += packed.len();
            self.deferred.push(packed);
        } else {
            let monitor = self.take_monitor();
            self.monitor.insert(monitor).observe(event);
        }
    }

    fn take_monitor(&mut self) -> Box<SessionMonitor> {
        let mut monitor =
            self.monitor.take().unwrap_or_else(|| Box::new(SessionMonitor::new(self.transport, self.usage.clone())));
        for packed in std::mem::take(&mut self.deferred) {
            monitor.observe(trace::unpack(&packed));
        }
        monitor
    }

    /// Returns whether the event has a new one.
    fn note_credentials(&mut self, event: &Event) -> bool {
        let (headers, target) = match &event.body {
            Body::Request(head) => (&head.headers, Some(head.target.as_str())),
            Body::Response(head) => (&head.headers, None),
            _ => return false,
        };
        let secret = headers.iter().filter(|(name, _)| SECRET_NAMES.iter().any(|part| name.as_str().contains(part)));
        let found = secret.map(|(name, value)| (name.as_str(), String::from_utf8_lossy(value.as_bytes())));
        let known = self.credentials.len();
        for (name, value) in found.chain(target.map(|target| ("", target.into()))) {
            if self.credentials.len() < MAX_CREDENTIALS && self.credentials.iter().all(|(_, old)| **old != *value) {
                self.credentials.push((name.into(), value.into()));
            }
        }
        self.credentials.len() > known
    }

    fn secrets(&self) -> Secrets {
        let secrets = Secrets::default();
        for (name, value) in &self.credentials {
            match &**name {
                "" => secrets.add_url(&format!("http://localhost{value}")),
                name => secrets.add_header(name, value),
            }
        }
        secrets
    }
}
