//! Judges one session. Its first events are held back until the traffic has shown the revision.

use super::crash::PendingRequests;
use super::revision::Detector;
use crate::monitor::{Monitor, Setup, Usage};
use crate::spec::Transport;
use crate::verdict::{Outcome, Verdict};
use crate::wire::{Body, Event, Side, header};

const MAX_HELD_EVENTS: usize = 256;
const MAX_HELD_BYTES: usize = 4 << 20;
/// These compare a client's message with its earlier ones. Over HTTP without a session id, those may be another's.
const NEED_IDENTITY: [&str; 2] = ["envelope/id-unused", "cancellation/only-own-requests"];

pub struct SessionMonitor {
    transport: Transport,
    held: Vec<Event>,
    held_bytes: usize,
    monitor: Option<Monitor>,
    has_id: bool,
    usage: Usage,
    pub detector: Detector,
    pub pending: PendingRequests,
}

impl SessionMonitor {
    pub fn new(transport: Transport, usage: Usage) -> Self {
        Self {
            transport,
            held: Vec::new(),
            held_bytes: 0,
            monitor: None,
            has_id: false,
            usage,
            detector: Detector::default(),
            pending: PendingRequests::default(),
        }
    }

    pub fn observe(&mut self, event: Event) {
        self.has_id |= matches!(&event.body, Body::Request(head) if head.headers.contains_key(header::SESSION_ID));
        self.pending.observe(&event);
        if let Some(monitor) = &mut self.monitor {
            return monitor.observe(&event);
        }
        let is_settled = self.detector.observe(&event);
        self.held_bytes += event.frame().map_or(0, |frame| frame.bytes.len());
        self.held.push(event);
        if is_settled || self.held.len() > MAX_HELD_EVENTS || self.held_bytes > MAX_HELD_BYTES {
            self.monitor = Some(self.start_monitor());
        }
    }

    fn start_monitor(&mut self) -> Monitor {
        // The handshake may have come before the proxy did.
        let saw_start = self.detector.saw_start() || self.transport != Transport::Http;
        let judged: &[Side] = if saw_start { &[Side::Client, Side::Server] } else { &[Side::Server] };
        let mut monitor = Monitor::new(Setup { transport: self.transport, revision: self.detector.revision(), judged })
            .counting(&self.usage);
        for event in std::mem::take(&mut self.held) {
            monitor.observe(&event);
        }
        monitor
    }

    /// Whether there were messages, and not only those of a client that tried an era or a transport that an HTTP
    /// server lacks.
    pub fn was_served(&self) -> bool {
        let succeeds = |event: &Event| matches!(&event.body, Body::Response(head) if head.status.is_success());
        let is_declined =
            self.transport == Transport::Http && (self.detector.was_only_probed() || !self.held.iter().any(succeeds));
        self.monitor.is_some() || (self.held.iter().any(|event| event.frame().is_some()) && !is_declined)
    }

    /// The verdicts on the rules that were exercised. Unless it was served, only the client's faults count.
    pub fn finish(mut self) -> Vec<Verdict> {
        let was_served = self.was_served();
        if !was_served && self.held.iter().all(|event| event.frame().is_none()) {
            return Vec::new();
        }
        let mut verdicts = self.monitor.take().unwrap_or_else(|| self.start_monitor()).finish();
        if self.transport == Transport::Http && !self.has_id {
            verdicts.retain(|verdict| verdict.side == Side::Server || !NEED_IDENTITY.contains(&verdict.id.as_str()));
        }
        verdicts.retain(|verdict| was_served || (verdict.side == Side::Client && verdict.outcome.is_finding()));
        // So that a report says who is at fault, and a baseline does not excuse one side for the other.
        for verdict in verdicts.iter_mut().filter(|v| v.side == Side::Client && v.outcome > Outcome::Pass) {
            verdict.subject = Some(verdict.subject.take().map_or("client".into(), |part| format!("client: {part}")));
        }
        verdicts
    }
}
