//! The record of one launch of a client: wire events for monitors and evidence, and entries for the patterns of cases.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use crate::case::pattern;
use crate::monitor::{self, Monitor};
use crate::spec::{Revision, Transport, meta};
use crate::transport::EventSink;
use crate::verdict::{Evidence, Verdict};
use crate::wire::{Body, Event, Side};

/// Past either limit, the rest of a launch goes unrecorded.
const MAX_EVENTS: usize = 20_000;
const MAX_BYTES: usize = 64 << 20;

/// The connection number of traffic that is not MCP. It serves as evidence, and the monitors do not judge it.
pub const UNMONITORED: usize = usize::MAX;

/// Something that the client did: a message with its `http` request and `connection`, or an `event`.
#[derive(Debug)]
pub struct Entry {
    pub value: Value,
    pub at: Duration,
    /// How many wire events there were, up to and including its own.
    events: usize,
}

#[derive(Debug, Default)]
pub struct Transcript {
    pub entries: Vec<Entry>,
    /// Each with the number of its connection.
    events: Vec<(usize, Event)>,
    bytes: usize,
    /// How many entries there are of each method, or of each HTTP method without a message.
    counts: HashMap<String, usize>,
    pub connections: usize,
    /// How many stdio servers are running.
    pub running: usize,
    /// How the client ended, such as "exited with status 1". Nothing is recorded after it.
    pub end: Option<String>,
}

/// Writes a transcript, and lets others wait for it to grow.
#[derive(Clone)]
pub struct Recorder {
    began: Instant,
    /// How long a busy machine has kept the client from running. That is no silence.
    starved: Arc<Mutex<Duration>>,
    transcript: watch::Sender<Transcript>,
}

impl Transcript {
    pub fn is_full(&self) -> bool {
        self.events.len().max(self.entries.len()) >= MAX_EVENTS || self.bytes >= MAX_BYTES
    }

    /// The position of the first entry that matches, from `start` on.
    pub fn find(&self, wanted: &Value, start: usize) -> Option<usize> {
        (start..self.entries.len()).find(|at| pattern::matches(wanted, &self.entries[*at].value))
    }

    pub fn first(&self, wanted: &Value) -> Option<&Value> {
        self.find(wanted, 0).map(|at| &self.entries[at].value)
    }

    /// What the client declares in an era: `capabilities` and `clientInfo`, as `initialize` has them.
    pub fn declaration(&self, revision: Revision) -> Value {
        if !revision.is_modern() {
            return self.first(&json!({"method": "initialize"})).map_or(Value::Null, |it| it["params"].clone());
        }
        let request = self.first(&json!({"params": {"_meta": {meta::CLIENT_CAPABILITIES: {}}}}));
        let fields = request.map_or(&Value::Null, |request| &request["params"]["_meta"]);
        json!({"capabilities": fields[meta::CLIENT_CAPABILITIES], "clientInfo": fields[meta::CLIENT_INFO]})
    }

    /// The traffic from the entry `first` up to and including the entry `last`, or to the end.
    pub fn evidence(&self, first: usize, last: Option<usize>, at_fault: Option<&str>) -> Vec<Evidence> {
        let end_of = |at: usize| self.entries.get(at).map_or(self.events.len(), |entry| entry.events);
        let end = last.map_or(self.events.len(), end_of);
        let events = self.events[end_of(first).min(end).saturating_sub(1)..end].iter();
        let is_relevant = |(connection, event): &&(usize, Event)| match &event.body {
            _ if *connection == UNMONITORED => true,
            Body::Request(head) => {
                head.method != http::Method::POST || at_fault.is_some_and(|at| at.starts_with("/http"))
            }
            Body::Response(head) => !head.status.is_success(),
            Body::Sse(fields) => fields.retry.is_some() && fields.id.is_some(),
            Body::End(cause) => cause.is_some() || event.exchange.is_none(),
            _ => true,
        };
        Evidence::of(events.filter(is_relevant).map(|(_, event)| event), at_fault)
    }

    /// Each method that the client has had a result for, with the first such result.
    pub fn results(&self) -> Vec<(String, Value)> {
        let frames =
            self.events.iter().filter(|(_, event)| event.from == Side::Server).filter_map(|(_, event)| event.frame());
        let mut results = BTreeMap::new();
        for response in frames.flat_map(|frame| frame.messages()) {
            let request = self
                .entries
                .iter()
                .map(|entry| &entry.value)
                .find(|it| it["method"].is_string() && it.get("id") == response.id());
            if let Some((method, result)) = request.and_then(|it| it["method"].as_str()).zip(response.result()) {
                results.entry(method.to_owned()).or_insert_with(|| result.clone());
            }
        }
        results.into_iter().collect()
    }

    /// The MCP traffic, each event with the number of its connection.
    pub fn traffic(&self) -> impl Iterator<Item = &(usize, Event)> {
        self.events.iter().filter(|(connection, _)| *connection != UNMONITORED)
    }

    /// The monitors' verdicts on the client.
    pub fn judge(&self, revision: Revision, transport: Transport) -> Vec<Verdict> {
        let (setup, mut monitors) = (monitor::Setup { transport, revision, judged: &[Side::Client] }, BTreeMap::new());
        for (connection, event) in self.traffic() {
            monitors.entry(connection).or_insert_with(|| Monitor::new(setup)).observe(event);
        }
        monitors.into_values().flat_map(Monitor::finish).collect()
    }
}

impl Default for Recorder {
    fn default() -> Self {
        Self { began: Instant::now(), starved: Arc::default(), transcript: watch::Sender::default() }
    }
}

impl Recorder {
    pub fn read(&self) -> watch::Ref<'_, Transcript> {
        self.transcript.borrow()
    }

    pub fn write(&self, change: impl FnOnce(&mut Transcript)) {
        self.transcript.send_if_modified(|all| (all.end.is_none() && !all.is_full()).then(|| change(all)).is_some());
    }

    /// Numbers another connection. All of Streamable HTTP is one.
    pub fn connect(&self) -> usize {
        self.write(|transcript| transcript.connections += 1);
        self.read().connections
    }

    pub fn sink(&self, connection: usize, from: Side) -> EventSink {
        // What the server sends is mcproof's own, so evidence may show all of it.
        let (recorder, case) = (self.clone(), (from == Side::Server).then(|| Arc::from("")));
        EventSink::new(self.began, from, move |event| {
            recorder.write(|transcript| {
                transcript.bytes += event.frame().map_or(0, |frame| frame.bytes.len());
                transcript.events.push((connection, Event { case: case.clone(), ..event }));
            });
        })
    }

    pub fn note(&self, mut value: Value) {
        let at = self.began.elapsed();
        self.write(|transcript| {
            // The events of authorization come counted.
            let method = value["method"].as_str().or(value["http"]["method"].as_str());
            if let Some(method) = method.filter(|_| value["nth"].is_null()) {
                let count = transcript.counts.entry(method.to_owned()).or_default();
                *count += 1;
                value["nth"] = json!(count);
            }
            transcript.entries.push(Entry { value, at, events: transcript.events.len() });
        });
    }

    pub fn add_starved(&self, span: Duration) {
        *self.starved.lock().unwrap() += span;
    }

    /// The time that the client has had.
    fn clock(&self) -> Duration {
        self.began.elapsed().saturating_sub(*self.starved.lock().unwrap())
    }

    pub fn end(&self, how: String) {
        self.transcript.send_modify(|transcript| _ = transcript.end.get_or_insert(how));
    }

    /// Waits until something holds, the client has ended, or there has been no traffic for `silence`. A client that
    /// never falls silent is not waited for much longer.
    pub async fn until(&self, silence: Duration, mut holds: impl FnMut(&Transcript) -> bool) {
        let mut changes = self.transcript.subscribe();
        let began = self.clock();
        loop {
            let is_over = {
                let transcript = changes.borrow_and_update();
                holds(&transcript) || transcript.end.is_some() || transcript.is_full()
            };
            let now = self.clock();
            if is_over || now > began + silence * 3 {
                return;
            }
            while timeout((now + silence).saturating_sub(self.clock()), changes.changed()).await.is_err() {
                if self.clock() >= now + silence {
                    return;
                }
            }
        }
    }
}
