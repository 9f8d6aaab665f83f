//! One session with its monitor. Its first events wait until the traffic has shown the revision.

use http::HeaderMap;
use serde_json::Value;

use crate::monitor::{self, Monitor, Setup};
use crate::spec::{Revision, Transport, code, meta};
use crate::verdict::{Outcome, Verdict};
use crate::wire::{Body, Event, Kind, Message, Side, header};

const MAX_HELD_EVENTS: usize = 256;
const MAX_HELD_BYTES: usize = 4 << 20;
const UNSEEN: &str = "the traffic held nothing that this rule applies to";
/// These compare a client's message with its earlier ones. Over HTTP without a session id, those may be another's.
const NEED_IDENTITY: [&str; 2] = ["envelope/id-unused", "cancellation/only-own-requests"];

pub struct Session {
    transport: Transport,
    held: Vec<Event>,
    held_bytes: usize,
    clues: Clues,
    monitor: Option<(Setup, Monitor)>,
    has_id: bool,
    /// The result of `initialize` or `server/discover`.
    pub opening: Value,
}

/// What the traffic so far says about the revision.
#[derive(Default)]
struct Clues {
    /// The requests that would tell, by id, with their methods.
    asked: Vec<(Value, String)>,
    /// The legacy revision that the client names.
    named: Option<Revision>,
    has_handshake: bool,
    /// Only the server's answer makes a session modern: a client may be probing one that is not.
    is_modern: bool,
    head_is_modern: bool,
}

/// Whether a client's message, or the head of its request, is of the stateless era.
pub fn asks_modern(headers: Option<&HeaderMap>, message: Option<Message>) -> bool {
    headers.and_then(named_in).is_some_and(Revision::is_modern)
        || message.is_some_and(|message| {
            message.method() == Some("server/discover") || message.meta().get(meta::PROTOCOL_VERSION).is_some()
        })
}

fn named_in(headers: &HeaderMap) -> Option<Revision> {
    header::text(headers, header::PROTOCOL_VERSION)?.parse().ok()
}

fn legacy(version: &Value) -> Option<Revision> {
    version.as_str()?.parse().ok().filter(|revision: &Revision| !revision.is_modern())
}

impl Session {
    pub fn new(transport: Transport) -> Self {
        let (held, held_bytes, clues, monitor, has_id, opening) = Default::default();
        Self { transport, held, held_bytes, clues, monitor, has_id, opening }
    }

    pub fn observe(&mut self, event: Event) {
        self.has_id |= matches!(&event.body, Body::Request(head) if head.headers.contains_key(header::SESSION_ID));
        if let Some((_, monitor)) = &mut self.monitor {
            return monitor.observe(&event);
        }
        let is_certain = self.learn(&event);
        self.held_bytes += event.frame().map_or(0, |frame| frame.bytes.len());
        self.held.push(event);
        if is_certain || self.held.len() > MAX_HELD_EVENTS || self.held_bytes > MAX_HELD_BYTES {
            self.monitor = Some(self.begin());
        }
    }

    /// Whether the event settles the revision.
    fn learn(&mut self, event: &Event) -> bool {
        let clues = &mut self.clues;
        if let Body::Request(head) = &event.body {
            clues.head_is_modern = asks_modern(Some(&head.headers), None);
            clues.named = named_in(&head.headers).filter(|revision| !revision.is_modern()).or(clues.named);
        }
        for message in event.frame().into_iter().flat_map(|frame| frame.messages()) {
            let Some(id) = message.id() else { continue };
            if let (Side::Client, Kind::Request, Some(method)) = (event.from, message.kind(), message.method()) {
                if method == "initialize" {
                    (clues.has_handshake, clues.is_modern) = (true, false);
                    clues.named = legacy(&message.params()["protocolVersion"]);
                } else if !(clues.head_is_modern || asks_modern(None, Some(message))) {
                    continue;
                }
                clues.asked.push((id.clone(), method.to_owned()));
            } else if message.error_code() == Some(code::HEADER_MISMATCH) {
                // No older server knows this code.
                clues.is_modern |= !clues.has_handshake;
            } else if let (Side::Server, Some(result)) = (event.from, message.result()) {
                match clues.asked.iter().rfind(|(asked, _)| asked == id).map(|(_, method)| method.as_str()) {
                    None => {}
                    Some("initialize") => {
                        (clues.named, clues.is_modern) = (legacy(&result["protocolVersion"]).or(clues.named), false);
                        self.opening = result.clone();
                        return true;
                    }
                    // The client may still prefer a handshake.
                    Some("server/discover") => (clues.is_modern, self.opening) = (true, result.clone()),
                    Some(_) => {
                        clues.is_modern = true;
                        return true;
                    }
                }
            }
        }
        false
    }

    fn begin(&mut self) -> (Setup, Monitor) {
        let Clues { named, has_handshake, is_modern, .. } = std::mem::take(&mut self.clues);
        let revision = if is_modern { Revision::LATEST } else { named.unwrap_or(Revision::LEGACY) };
        // The handshake may have come before the proxy did.
        let saw_start = is_modern || has_handshake || self.transport != Transport::Http;
        let judged: &[Side] = if saw_start { &[Side::Client, Side::Server] } else { &[Side::Server] };
        let setup = Setup { transport: self.transport, revision, judged };
        let mut monitor = Monitor::new(setup);
        std::mem::take(&mut self.held).iter().for_each(|event| monitor.observe(event));
        (setup, monitor)
    }

    /// A verdict on each rule and side.
    pub fn finish(mut self) -> Vec<Verdict> {
        let is_open = self.monitor.is_none();
        let is_declined = is_open && self.transport == Transport::Http && !self.was_served();
        if is_open && self.held.iter().all(|event| event.frame().is_none()) {
            return Vec::new();
        }
        let (Setup { revision, transport, .. }, monitor) = self.monitor.take().unwrap_or_else(|| self.begin());
        let mut verdicts = monitor.finish();
        if transport == Transport::Http && !self.has_id {
            verdicts.retain(|verdict| verdict.side == Side::Server || !NEED_IDENTITY.contains(&verdict.id.as_str()));
        }
        // So that a report says who is at fault, and a baseline does not excuse one side for the other.
        for verdict in verdicts.iter_mut().filter(|v| v.side == Side::Client && v.outcome > Outcome::Pass) {
            verdict.subject = Some(verdict.subject.take().map_or("client".into(), |part| format!("client: {part}")));
        }
        // A client may try an era or a transport that the server lacks. Only its own faults count then.
        if is_declined {
            verdicts.retain(|verdict| verdict.side == Side::Client && verdict.outcome.is_finding());
            return verdicts;
        }
        for check in monitor::checks().filter(|check| check.scope.includes(revision, transport)) {
            let untested = Verdict::new(&check, Outcome::Untested, revision, transport, UNSEEN.to_owned());
            verdicts.extend(check.sides.iter().map(|&side| Verdict { side, ..untested.clone() }));
        }
        verdicts
    }

    fn was_served(&self) -> bool {
        let only_probed = !self.clues.is_modern && !self.clues.has_handshake && !self.clues.asked.is_empty();
        let succeeds = |event: &Event| matches!(&event.body, Body::Response(head) if head.status.is_success());
        !only_probed && self.held.iter().any(succeeds)
    }
}
