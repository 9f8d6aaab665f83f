//! What both sides of one connection have said so far, as much of it as the rules need. It judges nothing.
//!
//! Rules see the conversation as it was before the event that they judge.

mod calls;
mod catalog;
mod session;
mod stream;
pub mod tasks;
pub mod told;

use std::time::Duration;

use http::Method;
use serde_json::Value;

pub use calls::{Call, is_sound, key};
pub use catalog::Order;
pub use session::{Session, negotiated};
pub use stream::{Media, Posted, Stream};

use super::Setup;
use super::recent::{Key, Recent};
use crate::spec::{LOG_LEVELS, List, Revision, meta};
use crate::wire::{Body, Event, Exchange, Frame, Kind, Message, Side, header};

/// How long after it has read a message a peer may still be acting as if it had not.
pub const GRACE: Duration = Duration::from_millis(100);

/// The rank of a log level, from the least severe.
pub fn severity(level: &Value) -> Option<usize> {
    LOG_LEVELS.iter().position(|known| level == known)
}

/// A copy to keep as evidence, unless it would hold on to much memory.
fn if_small(event: &Event) -> Option<Event> {
    event.frame().is_none_or(|frame| frame.bytes.len() <= 2048).then(|| event.clone())
}

/// What one side has sent that excuses odd replies from the other.
#[derive(Debug, Default)]
pub struct Excuses {
    /// Anything malformed, at any time.
    pub misbehaved: bool,
    pub batched: bool,
    /// Malformed messages that have had no reply yet, which an error without an id may answer.
    pub malformed: usize,
    /// Messages whose id a parser could read in several ways, which a response with any id may answer.
    pub unreadable: usize,
    pub last_notification: Option<Event>,
}

/// Where and when the server sent a request or a notification over HTTP.
#[derive(Debug)]
pub struct Pushed {
    pub exchange: Exchange,
    pub at: Duration,
}

#[derive(Debug)]
pub struct Conversation {
    pub setup: Setup,
    /// Counts the events.
    pub serial: u64,
    /// When the client sent the latest of the requests that have been answered.
    pub served_until: Duration,
    pub calls: calls::Calls,
    pub catalog: catalog::Catalog,
    pub tasks: tasks::Tasks,
    /// Kept only if the client is judged.
    pub told: told::Told,
    /// The capabilities that `server/discover` gave, or null.
    pub discovered: Value,
    /// Messages pushed since the last tool call, which could cause the same ones again.
    pub pushed: Recent<Pushed, 64>,
    excuses: [Excuses; 2],
    sessions: Recent<Session, 16>,
    streams: Recent<Stream, 4096>,
    /// The stream that each SSE event id was first sent on.
    event_ids: Recent<Exchange, 4096>,
    /// Whether the one channel is known to be served statelessly. A dual-era server may go by how it was opened.
    stateless: Option<bool>,
    /// The client sent `notifications/initialized` without waiting for the result of `initialize`.
    hasty: bool,
}

impl Conversation {
    pub fn new(setup: Setup) -> Self {
        let (serial, served_until, calls, catalog, tasks, discovered, pushed) = Default::default();
        let (excuses, sessions, streams, event_ids, stateless) = Default::default();
        Self {
            setup,
            serial,
            served_until,
            calls,
            catalog,
            tasks,
            told: told::Told::default(),
            discovered,
            pushed,
            excuses,
            sessions,
            streams,
            event_ids,
            stateless,
            hasty: false,
        }
    }

    pub fn excuses(&self, sender: Side) -> &Excuses {
        &self.excuses[sender as usize]
    }

    pub fn stream(&self, exchange: Option<Exchange>) -> Option<&Stream> {
        self.streams.get(Key::of(exchange?))
    }

    pub fn open_exchanges(&self) -> impl Iterator<Item = Exchange> {
        self.streams.values().filter_map(|stream| stream.sent.as_ref()?.exchange)
    }

    pub fn session(&self, event: &Event) -> Option<&Session> {
        self.sessions.get(self.session_key(event))
    }

    pub fn origin_of_event(&self, stream: &Stream, id: &str) -> Option<Exchange> {
        self.event_ids.get(Key::of((stream.session, id))).copied()
    }

    /// The revision of a request or notification, where it is certain and of the era that the run is about.
    pub fn revision(&self, event: &Event, message: Message) -> Option<Revision> {
        let stream = self.stream(event.exchange);
        if event.from == Side::Server && stream.is_some() {
            return stream?.revision;
        }
        let in_header = stream.and_then(|stream| stream.header(header::PROTOCOL_VERSION));
        let named = message.meta().get(meta::PROTOCOL_VERSION).filter(|_| event.from == Side::Client);
        let revision = if !self.setup.revision.is_modern() {
            let revision = self.session(event).filter(|session| named.is_none() && session.reopenings == 0)?.revision?;
            let implied = stream.is_some_and(Stream::has_session);
            if in_header.is_none() && (implied || revision < Revision::V2025_06_18) {
                return Some(revision);
            }
            revision
        } else if stream.is_none() && self.stateless == Some(false) {
            return None;
        } else if event.from == Side::Client && message.kind() == Kind::Request {
            named?.as_str()?.parse().ok().filter(|revision: &Revision| revision.is_modern())?
        } else {
            self.setup.revision
        };
        (stream.is_none() || in_header == Some(revision.as_str())).then_some(revision)
    }

    /// The open request that a response answers. An HTTP refusal speaks only for what its own exchange carried.
    pub fn answered_by(&self, event: &Event, response: Message) -> Option<Key> {
        let call = self.calls.answered_by(event.from.other(), response.id()?)?;
        let refused = self.stream(event.exchange).filter(|stream| stream.is_refused());
        refused.is_none_or(|stream| stream.calls.contains(&call)).then_some(call)
    }

    /// The request that a notification names, by its progress token or its subscription id.
    pub fn named_by(&self, from: Side, message: Message) -> Option<Key> {
        match message.method()? {
            "notifications/progress" => self.calls.owner(from.other(), &message.params()["progressToken"]),
            _ => message.meta().get(meta::SUBSCRIPTION_ID).map(|id| key(from.other(), id)),
        }
    }

    /// Takes in what an event says as a whole. The messages of its `frame`, if it has any, follow one by one.
    pub fn note_event(&mut self, event: &Event, frame: Option<&Frame>) {
        self.serial += 1;
        if let Some(frame) = frame {
            self.note_frame(event, frame);
        }
        let Some(exchange) = event.exchange else { return };
        let slot = Key::of(exchange);
        match (&event.body, self.streams.get_mut(slot)) {
            (Body::Request(head), _) => {
                let mut stream = Stream {
                    request: Some(head.clone()),
                    sent: Some(event.clone()),
                    deliberate: event.deliberate,
                    session: stream::session_key(Some(&head.headers)),
                    ..Stream::default()
                };
                let last_id = stream.header(header::LAST_EVENT_ID).filter(|_| stream.is_resumption());
                stream.resumes = last_id.and_then(|id| self.origin_of_event(&stream, id));
                if let Some(session) = self.sessions.get_mut(stream.session) {
                    session.deleted |= head.method == Method::DELETE;
                }
                self.streams.insert(slot, stream);
                let revision = self.revision(event, Message(&Value::Null)).filter(|revision| !revision.is_modern());
                self.streams.get_mut(slot).into_iter().for_each(|stream| stream.revision = revision);
            }
            (Body::Response(head), Some(stream)) => {
                stream.begin_response(event, head);
                if stream
                    .calls
                    .iter()
                    .any(|call| self.calls.open(*call).is_some_and(|call| call.method() == "initialize"))
                {
                    stream.session = stream::session_key(Some(&head.headers));
                }
                if let Some(cancelled) = stream.cancels.filter(|_| head.status.is_success()) {
                    self.calls.heard(cancelled, event.at);
                }
            }
            (Body::Sse(sse), Some(stream)) => {
                let id = sse.id.as_deref().filter(|id| !id.is_empty()).map(|id| Key::of((stream.session, id)));
                let origin = id.and_then(|id| self.event_ids.get(id)).copied();
                stream.note_sse(sse, origin);
                let own = if stream.is_resumption() { stream.resumes } else { Some(exchange) };
                if let (Some(id), Some(own), None) = (id, own, origin) {
                    self.event_ids.insert(id, own);
                }
            }
            (Body::Frame(_), Some(stream)) => stream.has_body |= event.from == Side::Server,
            (Body::End(_) | Body::Oversized(_), _) => self.end_exchange(exchange),
            _ => {}
        }
    }

    fn note_frame(&mut self, event: &Event, frame: &Frame) {
        let excuses = &mut self.excuses[event.from as usize];
        let garbled = !frame.flaws.is_empty();
        let flawed = garbled || frame.messages().next().is_none() || has_lone_surrogate(frame);
        excuses.batched |= frame.is_batch();
        excuses.misbehaved |= flawed || frame.is_batch() || event.deliberate;
        if !frame.bytes.trim_ascii().is_empty() {
            excuses.malformed += usize::from(flawed);
            excuses.unreadable += usize::from(garbled);
        }
        let is_refusal = event.from == Side::Server && event.exchange.is_some();
        if garbled && !is_refusal {
            self.calls.begin_garbled(event, frame, self.serial);
        }
        if let Some(stream) = self.stream_mut(event).filter(|_| event.from == Side::Client) {
            stream.deliberate |= event.deliberate;
            if flawed || (frame.is_batch() && !stream.revision.is_some_and(Revision::has_batches)) {
                stream.posted = Posted::Malformed;
            }
        }
    }

    pub fn note_message(&mut self, event: &Event, message: Message) {
        if self.setup.judged.contains(&Side::Client) {
            let id = message.id().filter(|_| message.kind() == Kind::Response);
            let call = id.and_then(|id| self.calls.open(key(event.from.other(), id)));
            self.told.note(event, message, call, event.exchange.and_then(|it| self.streams.get(Key::of(it))));
        }
        let sound = is_sound(message);
        let excuses = &mut self.excuses[event.from as usize];
        excuses.misbehaved |= !sound;
        excuses.malformed += usize::from(!sound || (event.deliberate && message.kind() != Kind::Notification));
        excuses.unreadable += usize::from(!sound && message.id().is_some_and(|id| !super::json::is_id(id)));
        let mut call = None;
        if message.kind() == Kind::Response {
            // A response that is stray or malformed may be refused as an invalid request, under its own id.
            let is_refusable = !sound || self.answered_by(event, message).is_none();
            self.note_response(event, message);
            if let Some(id) = message.id().filter(|_| is_refusable && event.exchange.is_none()) {
                self.calls.begin_vague(key(event.from, id), event, self.serial);
            }
        } else {
            let revision = self.revision(event, message);
            call = self.note_request(event, message, revision);
            if let Some(stream) = self.stream_mut(event).filter(|_| event.from == Side::Client) {
                stream.revision = revision;
            }
        }
        let Some(stream) = self.stream_mut(event) else { return };
        if event.from == Side::Server {
            stream.messages += 1;
            return;
        }
        stream.calls.extend(call);
        stream.posted = stream.posted.max(match (sound, call) {
            (false, _) => Posted::Malformed,
            (true, Some(_)) => Posted::Request,
            (true, None) => Posted::OneWay,
        });
        if call.is_none() {
            stream.sent = if_small(event).or(stream.sent.take());
        }
    }

    /// Takes in a request or a notification, and names it if it is owed a response.
    fn note_request(&mut self, event: &Event, message: Message, revision: Option<Revision>) -> Option<Key> {
        let method = message.method().unwrap_or_default();
        // Over HTTP, `initialize` opens a session of its own.
        let in_session = method != "initialize" || event.exchange.is_none();
        if let Some(session) = self.sessions.get_mut(self.session_key(event)).filter(|_| in_session) {
            session.note_request(message);
        } else {
            self.hasty |= method == "notifications/initialized" && event.exchange.is_none();
        }
        if event.from == Side::Client {
            self.stateless.get_or_insert(message.meta().get(meta::PROTOCOL_VERSION).is_some());
            if method == "initialize" {
                self.stateless = Some(false);
            } else if method == "tools/call" && !self.pushed.is_empty() {
                self.pushed = Recent::default();
            }
        } else if let (Some(exchange), Some(frame)) = (event.exchange, event.frame()) {
            self.pushed.insert(Key::of(&frame.bytes), Pushed { exchange, at: event.at });
        }
        let Some(id) = message.id().map(|id| key(event.from, id)) else {
            self.note_notification(event, message, method);
            return None;
        };
        // The ids of a garbled frame are already known.
        if !self.calls.open(id).is_some_and(|call| call.vague && call.serial == self.serial && !is_batch(event)) {
            let mut call = Call::new(event, message, self.serial, revision);
            call.session = self.session_key(event);
            self.calls.begin(id, call);
        }
        Some(id)
    }

    fn note_notification(&mut self, event: &Event, message: Message, method: &str) {
        self.excuses[event.from as usize].last_notification = if_small(event);
        for state in tasks::reported(message, None) {
            self.tasks.note_state(state, event, self.serial);
        }
        let on_stream = self.stream(event.exchange).and_then(|stream| stream.calls.first().copied());
        let named = on_stream.filter(|_| method != "notifications/progress").or(self.named_by(event.from, message));
        let named = named.and_then(|call| self.calls.get_mut(call));
        match (method, named) {
            ("notifications/progress", Some(call)) => {
                call.progress = message.params()["progress"].as_f64().map(|value| (value, event.exchange));
            }
            ("notifications/subscriptions/acknowledged", Some(call)) => call.acknowledged = true,
            ("notifications/cancelled", _) => {
                let cancelled = key(event.from, &message.params()["requestId"]);
                // A receiver may ignore a malformed cancellation.
                if is_sound(message) && message.params().get("reason").is_none_or(Value::is_string) {
                    self.calls.cancel(cancelled, event, self.serial);
                    if let Some(stream) = self.stream_mut(event).filter(|stream| !stream.deliberate) {
                        stream.cancels = Some(cancelled);
                    }
                }
            }
            _ if method.ends_with("/list_changed") && event.from == Side::Server => self.catalog.note_change(),
            _ => {}
        }
    }

    fn note_response(&mut self, event: &Event, message: Message) {
        let (issuer, serial, session_key) = (event.from.other(), self.serial, self.session_key(event));
        let answered = self.answered_by(event, message);
        let excuses = &mut self.excuses[issuer as usize];
        let Some(id) = answered else {
            let used = if message.id().is_some() { &mut excuses.unreadable } else { &mut excuses.malformed };
            *used = used.saturating_sub(1);
            // A request that was never issued may draw an error in return.
            let own = &mut self.excuses[event.from as usize];
            (own.misbehaved, own.malformed) = (true, own.malformed + 1);
            return;
        };
        self.calls.settle(id);
        let Some(call) = self.calls.get(id) else { return };
        excuses.malformed = excuses.malformed.saturating_sub(usize::from(!call.sound));
        let (asked, asked_at, mut task) = (call.serial, call.event.at, None);
        if let Some(session) = self.sessions.get_mut(session_key) {
            session.note_answer(call, message, event.at, serial, self.calls.is_idle());
        }
        if let Some(result) = message.result() {
            let opens = if call.vague { negotiated(result).is_some() } else { call.method() == "initialize" };
            if opens {
                let mut session = Session::new(call, result, self.sessions.remove(session_key));
                session.ready |= self.hasty;
                self.sessions.insert(session_key, session);
            } else if call.vague {
                // Nothing else can be told from the answer to an unknown request.
            } else if call.method() == "server/discover" && call.sound && call.revision.is_some() {
                self.discovered = result["capabilities"].clone();
            } else if let Some(list) = List::of(call.method()) {
                self.catalog.note_page(list, call, result);
            } else {
                task = tasks::created(call, result).map(|task| self.tasks.note_creation(call, task));
                tasks::reported(message, Some(call))
                    .iter()
                    .for_each(|state| self.tasks.note_state(state, event, serial));
            }
            if result.get("resultType").is_some() && self.sessions.is_empty() {
                self.stateless = Some(true);
            }
        }
        if let Some(call) = self.calls.get_mut(id) {
            (call.answered, call.task) = (Some(event.exchange), task);
        }
        if issuer == Side::Client {
            self.served_until = self.served_until.max(asked_at);
            self.calls.heard_until(asked, event.at);
            if let Some(stream) = self.stream_mut(event).filter(|stream| stream.calls.contains(&id)) {
                stream.responses += 1;
                stream.answered_at = (stream.responses >= stream.calls.len()).then_some(event.at);
            }
        }
    }

    /// Only a legacy stream can be resumed, so elsewhere what an exchange has not answered never will be.
    fn end_exchange(&mut self, exchange: Exchange) {
        let Some(stream) = self.streams.remove(Key::of(exchange)) else { return };
        if stream.answered_at.is_none() && (stream.is_refused() || self.setup.revision.is_modern()) {
            stream.calls.iter().for_each(|call| self.calls.settle(*call));
        }
    }

    fn stream_mut(&mut self, event: &Event) -> Option<&mut Stream> {
        self.streams.get_mut(Key::of(event.exchange?))
    }

    fn session_key(&self, event: &Event) -> Key {
        self.stream(event.exchange).map(|stream| stream.session).unwrap_or_default()
    }
}

/// RFC 8259 lets a parser refuse half a surrogate pair, as `serde_json` does.
fn has_lone_surrogate(frame: &Frame) -> bool {
    memchr::memchr_iter(b'\\', &frame.bytes).any(|at| matches!(frame.bytes[at..], [_, b'u', b'd' | b'D', ..]))
        && serde_json::from_slice::<Value>(&frame.bytes).is_err()
}

fn is_batch(event: &Event) -> bool {
    event.frame().is_some_and(|frame| frame.is_batch())
}
