//! Requests in both directions, from when they are sent until shortly after they are answered.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use regex::bytes::regex;
use serde_json::Value;

use crate::monitor::bounded_map::{BoundedMap, Key};
use crate::monitor::json::{is_id, members};
use crate::spec::{LOG_LEVELS, Revision, meta, severity};
use crate::wire::{Body, Event, Exchange, Frame, Kind, Members, Message, Side};

/// How long after it has read a message a peer may still be acting as if it had not.
pub const GRACE: Duration = Duration::from_millis(100);
/// A request of more bytes is kept without its arguments.
const LARGE: usize = 16 << 10;
const MAX_UNREAD_CANCELS: usize = 1024;
/// With more requests than this to answer, a server may take longer than `GRACE` to get to a cancellation.
const BACKLOG: usize = 32;

/// A copy to keep as evidence, unless it would hold on to much memory.
pub fn if_small(event: &Event) -> Option<Event> {
    event.frame().is_none_or(|frame| frame.bytes.len() <= 2048).then(|| event.clone())
}

/// Whether a message has an envelope that every receiver must read correctly.
pub fn is_well_formed(message: Message) -> bool {
    let allowed: &[&str] = match message.kind() {
        Kind::Request | Kind::Notification if message.method().is_some() => &["jsonrpc", "id", "method", "params"],
        Kind::Response if message.result().is_some_and(Value::is_object) => &["jsonrpc", "id", "result"],
        Kind::Response if message.error_code().is_some() => &["jsonrpc", "id", "error"],
        _ => return false,
    };
    // RFC 8259 lets a parser limit the range of numbers, and a large float no longer says which integer was meant.
    let is_exact = |id: &Value| is_id(id) && (id.is_i64() || id.as_f64().is_none_or(|id| id.abs() < 2f64.powi(53)));
    message.0.at("jsonrpc") == "2.0"
        && members(message.0).all(|(key, _)| allowed.contains(&key))
        && message.0.member("id").map_or(message.kind() == Kind::Notification, is_exact)
        && message.0.member("params").is_none_or(Value::is_object)
        && message.params().member("_meta").is_none_or(Value::is_object)
        && message.meta().member(meta::PROGRESS_TOKEN).is_none_or(is_exact)
}

/// Names an id or a progress token of one side. A number is the same however it is written.
pub fn key(issuer: Side, id: &Value) -> Key {
    match id.as_f64() {
        Some(number) => Key::of((issuer, (number + 0.0).to_bits())),
        None => Key::of((issuer, id)),
    }
}

#[derive(Debug)]
pub struct Call {
    /// Holds this request alone, also if it came in a batch.
    pub event: Event,
    /// Its place among all events of the connection.
    pub serial: u64,
    pub revision: Option<Revision>,
    pub session: Key,
    /// Neither malformed nor marked as wrong on purpose.
    pub well_formed: bool,
    /// It could not be read, or it shares its id: a message with that id may be about another request.
    pub ambiguous: bool,
    /// Its arguments were too large to keep.
    pub truncated: bool,
    pub cancel: Option<Cancel>,
    /// The last progress value, with the stream that carried it.
    pub progress: Option<(f64, Option<Exchange>)>,
    /// Its subscription was acknowledged.
    pub acknowledged: bool,
    /// Set once it is answered, with the stream that carried the response.
    pub answered: Option<Option<Exchange>>,
    /// The key of the work that goes on after its response, as a task does. That keeps its progress token in use.
    pub continuation: Option<Key>,
    /// How many responses are due under its id.
    due_responses: u32,
    /// The lowest severity of the log messages that it may cause.
    min_log_severity: Option<usize>,
}

#[derive(Debug)]
pub struct Cancel {
    pub event: Option<Event>,
    /// When the receiver showed that it had read this far.
    read_at: Option<Duration>,
}

impl Call {
    pub fn new(event: &Event, message: Message, serial: u64, revision: Option<Revision>) -> Self {
        let mut event = event.clone();
        let frame = event.frame().cloned();
        let truncated = frame.as_ref().is_some_and(|frame| frame.bytes.len() > LARGE);
        if truncated || frame.as_ref().is_some_and(|frame| frame.is_batch()) {
            event.body = Body::Frame(Arc::new(Frame::encode(without_arguments(message.0, truncated))));
        }
        let ambiguous = frame.as_ref().is_some_and(|frame| !frame.flaws.is_empty());
        let well_formed = !ambiguous && !event.deliberate && is_well_formed(message);
        let min_log_severity = match message.meta().member(meta::LOG_LEVEL) {
            Some(level) => Some(severity(level).unwrap_or(0)),
            None if ambiguous => frame.and_then(|frame| memchr::memmem::find(&frame.bytes, b"logLevel")).map(|_| 0),
            // A dual-era server may serve it as a legacy request, which needs no opt-in.
            None => (revision.is_none() && is_well_formed(message)).then_some(0),
        };
        Self {
            event,
            serial,
            revision,
            session: Key::default(),
            well_formed,
            ambiguous,
            truncated,
            cancel: None,
            progress: None,
            acknowledged: false,
            answered: None,
            continuation: None,
            due_responses: 1,
            min_log_severity,
        }
    }

    pub fn message(&self) -> Message<'_> {
        Message(self.event.frame().and_then(|frame| frame.value.as_ref()).unwrap_or(&Value::Null))
    }

    pub fn method(&self) -> &str {
        self.message().method().unwrap_or_default()
    }

    pub fn params(&self) -> &Value {
        self.message().params()
    }

    pub fn is_listen(&self) -> bool {
        self.method() == "subscriptions/listen"
    }

    /// Whether the server has to answer it soon.
    fn is_awaited(&self) -> bool {
        self.event.from == Side::Client && self.well_formed && self.cancel.is_none() && !self.is_listen()
    }

    /// Whether its receiver read its cancellation more than `GRACE` ago.
    pub fn is_cancelled_past_grace(&self, now: Duration) -> bool {
        self.cancel.as_ref().and_then(|cancel| cancel.read_at).is_some_and(|at| now.saturating_sub(at) > GRACE)
    }

    fn weight(&self) -> usize {
        512 + self.event.frame().map_or(0, |frame| frame.bytes.len())
    }
}

fn without_arguments(message: &Value, truncate: bool) -> Value {
    let kept = |(key, _): &(&str, &Value)| !truncate || ["jsonrpc", "id", "method"].contains(key);
    let mut copy: Value = members(message).filter(kept).map(|(key, value)| (key, value.clone())).collect();
    if truncate {
        let params = members(&message["params"]).filter(|(key, _)| *key != "arguments");
        copy["params"] = params.map(|(key, value)| (key, value.clone())).collect();
    }
    copy
}

#[derive(Debug, Default)]
pub struct Calls {
    open: BoundedMap<Call, { 2 << 20 }>,
    closed: BoundedMap<Call, { 256 << 10 }>,
    /// The request that each progress token belongs to, or none while several share it.
    tokens: BoundedMap<Option<Key>, 4096>,
    /// Cancellations that the server has not yet shown to have read: the event's serial, and the request.
    unread_cancels: VecDeque<(u64, Key)>,
    first_cancel_read: Option<Duration>,
    /// How many open requests may cause log messages, by their lowest severity.
    logging: [usize; LOG_LEVELS.len()],
    /// How many open requests may be served in either era.
    without_revision: usize,
    /// How many open requests the server has to answer soon.
    awaited: usize,
}

impl Calls {
    pub fn open(&self, key: Key) -> Option<&Call> {
        self.open.get(key)
    }

    /// The latest request with this id, answered or not.
    pub fn get(&self, key: Key) -> Option<&Call> {
        self.open.get(key).or_else(|| self.closed.get(key))
    }

    pub fn get_mut(&mut self, key: Key) -> Option<&mut Call> {
        self.open.get_mut(key).or_else(|| self.closed.get_mut(key))
    }

    pub fn each_open(&self) -> impl Iterator<Item = &Call> {
        self.open.values()
    }

    pub fn any_open(&self, wanted: impl Fn(&Call) -> bool) -> bool {
        self.open.values().any(wanted)
    }

    /// Whether any cancellation was read more than `GRACE` ago.
    pub fn has_old_cancel(&self, now: Duration) -> bool {
        self.first_cancel_read.is_some_and(|at| now.saturating_sub(at) > GRACE)
    }

    pub fn is_idle(&self) -> bool {
        self.open.is_empty()
    }

    /// Whether a response with this id may be due to a request that is no longer remembered.
    pub fn may_have_forgotten(&self, key: Key) -> bool {
        self.open.may_have_forgotten(key)
    }

    /// Whether this id is known never to have been used.
    pub fn never_issued(&self, key: Key) -> bool {
        self.get(key).is_none() && !self.open.may_have_forgotten(key) && !self.closed.may_have_forgotten(key)
    }

    /// The open request that a response answers, even if the response turned a number into a string or back.
    pub fn answered_by(&self, issuer: Side, id: &Value) -> Option<Key> {
        let exact = key(issuer, id);
        if self.get(exact).is_some() {
            return self.open.contains(exact).then_some(exact);
        }
        let retyped = match id {
            Value::String(text) => Value::Number(text.parse().ok()?),
            other => Value::String(other.to_string()),
        };
        Some(key(issuer, &retyped)).filter(|key| self.open.contains(*key))
    }

    pub fn token_never_issued(&self, token: Key) -> bool {
        !self.tokens.contains(token) && !self.tokens.may_have_forgotten(token)
    }

    /// The one request that a progress token belongs to.
    pub fn owner(&self, issuer: Side, token: &Value) -> Option<Key> {
        let token = key(issuer, token);
        let owner = (*self.tokens.get(token)?)?;
        let call = self.get(owner).filter(|call| !call.ambiguous)?;
        (key(issuer, &call.message().meta()[meta::PROGRESS_TOKEN]) == token).then_some(owner)
    }

    pub fn any_without_revision(&self) -> bool {
        self.without_revision > 0
    }

    /// The lowest severity that any open request lets the server log.
    pub fn min_log_severity(&self) -> Option<usize> {
        self.logging.iter().position(|count| *count > 0)
    }

    pub fn begin(&mut self, id: Key, mut call: Call) {
        let issuer = call.event.from;
        let token = call.message().meta().get(meta::PROGRESS_TOKEN);
        // A lenient parser may make a legal token of one that is not.
        if let Some(odd) = token.filter(|token| !is_id(token)) {
            let whole = odd.as_f64().or(odd.as_bool().map(f64::from)).map(|number| Value::from(number.trunc()));
            for guess in whole.into_iter().chain([odd.to_string().into()]) {
                self.tokens.insert(key(issuer, &guess), None);
            }
        }
        if let Some(token) = token.map(|token| key(issuer, token)) {
            let busy = |owner: Key| {
                self.get(owner).is_some_and(|owner| owner.due_responses > 0 || owner.continuation.is_some())
            };
            let shared = self.tokens.get(token).is_some_and(|owner| owner.is_none_or(busy));
            self.tokens.insert(token, (!shared).then_some(id));
        }
        if let Some(earlier) = self.open.remove(id) {
            self.count(&earlier, -1);
            call.min_log_severity = call.min_log_severity.into_iter().chain(earlier.min_log_severity).min();
            call.ambiguous = true;
            call.well_formed = false;
            call.due_responses = earlier.due_responses.saturating_add(1);
        }
        self.count(&call, 1);
        let weight = call.weight();
        self.open.insert_weighing(id, call, weight);
    }

    /// Records an id that may or may not get a response.
    pub fn begin_ambiguous(&mut self, id: Key, event: &Event, serial: u64) {
        self.begin(id, Call { ambiguous: true, ..Call::new(event, Message(&Value::Null), serial, None) });
    }

    /// Records whatever a more lenient parser could take for an id or a progress token.
    pub fn begin_unparsable(&mut self, event: &Event, frame: &Frame, serial: u64) {
        let member = regex!(r#"(?-u)"(id|progressToken)"\s*:\s*("(?:[^"\\]|\\.)*"|[-.\deE+]+)"#);
        for found in member.captures_iter(&frame.bytes).take(16) {
            let Ok(value) = serde_json::from_str(&String::from_utf8_lossy(&found[2])) else { continue };
            match &found[1] {
                b"id" => self.begin_ambiguous(key(event.from, &value), event, serial),
                _ => self.tokens.insert(key(event.from, &value), None),
            }
        }
    }

    /// Records that one response to this id came, or will never come.
    pub fn close(&mut self, id: Key) {
        let Some(call) = self.open.get_mut(id) else { return };
        call.due_responses -= 1;
        if call.due_responses == 0
            && let Some(call) = self.open.remove(id)
        {
            self.count(&call, -1);
            let weight = call.weight();
            self.closed.insert_weighing(id, call, weight);
        }
    }

    pub fn cancel(&mut self, id: Key, event: &Event, serial: u64) {
        let Some(call) = self.open.get_mut(id).filter(|call| call.cancel.is_none()) else { return };
        self.awaited = self.awaited.saturating_sub(call.is_awaited().into());
        call.cancel = Some(Cancel { event: if_small(event), read_at: None });
        if event.from == Side::Client && event.exchange.is_none() && self.unread_cancels.len() < MAX_UNREAD_CANCELS {
            self.unread_cancels.push_back((serial, id));
        }
    }

    /// A server that answers a request has read all that came before it on the same channel.
    pub fn mark_read_until(&mut self, serial: u64, at: Duration) {
        while let Some((_, id)) = self.unread_cancels.pop_front_if(|(sent, _)| *sent < serial) {
            self.mark_cancel_read(id, at);
        }
    }

    pub fn mark_cancel_read(&mut self, id: Key, at: Duration) {
        if let Some(cancel) = self.open.get_mut(id).and_then(|call| call.cancel.as_mut())
            && self.awaited <= BACKLOG
        {
            cancel.read_at.get_or_insert(at);
            self.first_cancel_read.get_or_insert(at);
        }
    }

    fn count(&mut self, call: &Call, change: isize) {
        if call.event.from == Side::Server {
            return;
        }
        if call.is_awaited() {
            self.awaited = self.awaited.saturating_add_signed(change);
        }
        if call.revision.is_none() && call.min_log_severity.is_some() {
            self.without_revision = self.without_revision.saturating_add_signed(change);
        }
        if let Some(severity) = call.min_log_severity {
            self.logging[severity] = self.logging[severity].saturating_add_signed(change);
        }
    }
}
