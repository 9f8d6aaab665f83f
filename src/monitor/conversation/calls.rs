//! Requests in both directions, from when they are sent until shortly after they are answered.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use regex::bytes::Regex;
use serde_json::Value;

use super::{GRACE, severity};
use crate::monitor::json::{is_id, members};
use crate::monitor::recent::{Key, Recent};
use crate::spec::{LOG_LEVELS, Revision, meta};
use crate::wire::{Body, Event, Exchange, Frame, Kind, Members, Message, Side};

/// A request of more bytes is kept without its arguments.
const LARGE: usize = 16 << 10;
const MAX_UNHEARD_CANCELS: usize = 1024;

/// Whether a message is beyond reproach as an envelope, so that its receiver has no excuse to misread it.
pub fn is_sound(message: Message) -> bool {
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
    pub sound: bool,
    /// It could not be read, or it shares its id: what is said under that id may mean another request.
    pub vague: bool,
    /// Its arguments were too large to keep.
    pub abridged: bool,
    pub cancel: Option<Cancel>,
    /// The last progress value, with the stream that carried it.
    pub progress: Option<(f64, Option<Exchange>)>,
    /// Its subscription was acknowledged.
    pub acknowledged: bool,
    /// Set once it is answered, with the stream that carried the response.
    pub answered: Option<Option<Exchange>>,
    /// It was answered with a task, which keeps its progress token alive.
    pub task: Option<Key>,
    /// How many responses its id is owed.
    owed: u32,
    /// The lowest severity of the log messages that it may cause.
    logs_from: Option<usize>,
}

#[derive(Debug)]
pub struct Cancel {
    pub event: Option<Event>,
    /// When the receiver showed that it had read this far.
    heard_at: Option<Duration>,
}

impl Call {
    pub fn new(event: &Event, message: Message, serial: u64, revision: Option<Revision>) -> Self {
        let mut event = event.clone();
        let frame = event.frame().cloned();
        let abridged = frame.as_ref().is_some_and(|frame| frame.bytes.len() > LARGE);
        if abridged || frame.as_ref().is_some_and(|frame| frame.is_batch()) {
            event.body = Body::Frame(Arc::new(Frame::encode(without_arguments(message.0, abridged))));
        }
        let vague = frame.as_ref().is_some_and(|frame| !frame.flaws.is_empty());
        let sound = !vague && !event.deliberate && is_sound(message);
        let logs_from = match message.meta().member(meta::LOG_LEVEL) {
            Some(level) => Some(severity(level).unwrap_or(0)),
            None if vague => frame.and_then(|frame| memchr::memmem::find(&frame.bytes, b"logLevel")).map(|_| 0),
            // A dual-era server may serve it as a legacy request, which needs no opt-in.
            None => (revision.is_none() && is_sound(message)).then_some(0),
        };
        let (session, cancel, progress, acknowledged, answered, task) = Default::default();
        let owed = 1;
        Self {
            event,
            serial,
            revision,
            session,
            sound,
            vague,
            abridged,
            cancel,
            progress,
            acknowledged,
            answered,
            task,
            owed,
            logs_from,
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

    /// Whether its receiver has known of its cancellation for longer than any race lasts.
    pub fn is_long_cancelled(&self, now: Duration) -> bool {
        self.cancel.as_ref().and_then(|cancel| cancel.heard_at).is_some_and(|at| now.saturating_sub(at) > GRACE)
    }

    fn weight(&self) -> usize {
        512 + self.event.frame().map_or(0, |frame| frame.bytes.len())
    }
}

fn without_arguments(message: &Value, abridge: bool) -> Value {
    let kept = |(key, _): &(&str, &Value)| !abridge || ["jsonrpc", "id", "method"].contains(key);
    let mut copy: Value = members(message).filter(kept).map(|(key, value)| (key, value.clone())).collect();
    if abridge {
        let params = members(&message["params"]).filter(|(key, _)| *key != "arguments");
        copy["params"] = params.map(|(key, value)| (key, value.clone())).collect();
    }
    copy
}

#[derive(Debug, Default)]
pub struct Calls {
    open: Recent<Call, { 2 << 20 }>,
    closed: Recent<Call, { 256 << 10 }>,
    /// The request that each progress token belongs to, or none while several share it.
    tokens: Recent<Option<Key>, 4096>,
    /// Cancellations that the server has not yet shown to have read: the event's serial, and the request.
    unheard: VecDeque<(u64, Key)>,
    first_heard: Option<Duration>,
    /// How many open requests may cause log messages, by their lowest severity.
    logging: [usize; LOG_LEVELS.len()],
    /// How many open requests may be served in either era.
    unversioned: usize,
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

    pub fn any_open(&self, wanted: impl Fn(&Call) -> bool) -> bool {
        self.open.values().any(wanted)
    }

    /// Whether a cancellation has been known to its receiver for longer than any race lasts.
    pub fn has_long_silence(&self, now: Duration) -> bool {
        self.first_heard.is_some_and(|at| now.saturating_sub(at) > GRACE)
    }

    pub fn is_idle(&self) -> bool {
        self.open.is_empty()
    }

    /// Whether a response with this id may be owed to a request that is no longer remembered.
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
        let call = self.get(owner).filter(|call| !call.vague)?;
        (key(issuer, &call.message().meta()[meta::PROGRESS_TOKEN]) == token).then_some(owner)
    }

    pub fn any_unversioned(&self) -> bool {
        self.unversioned > 0
    }

    /// The lowest severity that any open request lets the server log.
    pub fn logs_from(&self) -> Option<usize> {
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
            let busy = |owner: Key| self.get(owner).is_some_and(|owner| owner.owed > 0 || owner.task.is_some());
            let shared = self.tokens.get(token).is_some_and(|owner| owner.is_none_or(busy));
            self.tokens.insert(token, (!shared).then_some(id));
        }
        if let Some(twin) = self.open.remove(id) {
            self.count(&twin, -1);
            call.logs_from = call.logs_from.into_iter().chain(twin.logs_from).min();
            (call.vague, call.sound, call.owed) = (true, false, twin.owed.saturating_add(1));
        }
        self.count(&call, 1);
        let weight = call.weight();
        self.open.insert_weighing(id, call, weight);
    }

    /// Notes an id that may or may not get a response.
    pub fn begin_vague(&mut self, id: Key, event: &Event, serial: u64) {
        self.begin(id, Call { vague: true, ..Call::new(event, Message(&Value::Null), serial, None) });
    }

    /// Notes whatever a more lenient parser could take for an id or a progress token.
    pub fn begin_garbled(&mut self, event: &Event, frame: &Frame, serial: u64) {
        static MEMBER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?-u)"(id|progressToken)"\s*:\s*("(?:[^"\\]|\\.)*"|[-.\deE+]+)"#).expect("a valid pattern")
        });
        for found in MEMBER.captures_iter(&frame.bytes).take(16) {
            let Ok(value) = serde_json::from_str(&String::from_utf8_lossy(&found[2])) else { continue };
            match &found[1] {
                b"id" => self.begin_vague(key(event.from, &value), event, serial),
                _ => self.tokens.insert(key(event.from, &value), None),
            }
        }
    }

    /// Notes that one response to this id came, or will never come.
    pub fn settle(&mut self, id: Key) {
        let Some(call) = self.open.get_mut(id) else { return };
        call.owed -= 1;
        if call.owed == 0
            && let Some(call) = self.open.remove(id)
        {
            self.count(&call, -1);
            let weight = call.weight();
            self.closed.insert_weighing(id, call, weight);
        }
    }

    pub fn cancel(&mut self, id: Key, event: &Event, serial: u64) {
        let Some(call) = self.open.get_mut(id).filter(|call| call.cancel.is_none()) else { return };
        call.cancel = Some(Cancel { event: super::if_small(event), heard_at: None });
        if event.from == Side::Client && event.exchange.is_none() && self.unheard.len() < MAX_UNHEARD_CANCELS {
            self.unheard.push_back((serial, id));
        }
    }

    /// A server that answers a request has read all that came before it on the same channel.
    pub fn heard_until(&mut self, serial: u64, at: Duration) {
        while let Some((_, id)) = self.unheard.pop_front_if(|(sent, _)| *sent < serial) {
            self.heard(id, at);
        }
    }

    pub fn heard(&mut self, id: Key, at: Duration) {
        if let Some(cancel) = self.open.get_mut(id).and_then(|call| call.cancel.as_mut()) {
            cancel.heard_at.get_or_insert(at);
            self.first_heard.get_or_insert(at);
        }
    }

    fn count(&mut self, call: &Call, change: isize) {
        if call.event.from == Side::Server {
            return;
        }
        if call.revision.is_none() && call.logs_from.is_some() {
            self.unversioned = self.unversioned.saturating_add_signed(change);
        }
        if let Some(severity) = call.logs_from {
            self.logging[severity] = self.logging[severity].saturating_add_signed(change);
        }
    }
}
