//! What both sides of one connection have sent so far, as much of it as the rules need. It judges nothing.
//!
//! Rules see the conversation as it was before the event that they judge.

mod calls;
pub mod client_view;
mod lists;
mod record;
mod session;
mod stream;

use std::any::Any;
use std::cell::RefCell;
use std::fmt::Debug;
use std::time::Duration;

use serde_json::Value;

pub use calls::{Call, GRACE, is_well_formed, key};
pub use lists::Order;
pub use session::{SessionState, negotiated};
pub use stream::{Media, Posted, Stream};

use super::bounded_map::{BoundedMap, Key};
use super::handlers::Handlers;
use super::listed::Listed;
use crate::extension;
use crate::spec::{Revision, Transport, meta};
use crate::wire::{Event, Exchange, Kind, Message, Side, header};

/// The settings of a monitor.
#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub transport: Transport,
    /// The revision under test. Findings are filed under it, and traffic of the other era is judged only as JSON-RPC.
    pub revision: Revision,
    /// The sides whose messages are judged.
    pub judged: &'static [Side],
}

/// The state that an extension keeps of one connection.
pub trait Tracker: Any + Debug + Send {
    /// Records a notification, or a result with its `call`. Returns a key for the work, if that goes on after it.
    fn record(&mut self, event: &Event, message: Message, call: Option<&Call>, serial: u64) -> Option<Key>;

    /// Whether such work has ended, with the stream on which that was reported.
    fn end_of(&self, _work: Key) -> Option<Option<Exchange>> {
        None
    }

    /// The tool that a message is about, though it does not name it.
    fn tool_of(&self, _message: Message) -> Option<&str> {
        None
    }
}

/// What one side has sent that may explain an odd reply from the other.
#[derive(Debug, Default)]
pub struct Sender {
    /// Anything malformed, at any time.
    pub sent_invalid: bool,
    pub sent_batch: bool,
    /// Malformed messages that have had no reply yet, which an error without an id may answer.
    pub malformed: usize,
    /// Messages whose id a parser could read in several ways, which a response with any id may answer.
    pub unreadable: usize,
    pub last_notification: Option<Event>,
}

#[derive(Debug)]
pub struct Conversation {
    pub setup: Setup,
    /// Counts the events.
    pub serial: u64,
    /// When the client sent the latest of the requests that have been answered.
    pub served_until: Duration,
    pub calls: calls::Calls,
    pub lists: lists::Lists,
    pub listed: Listed,
    /// Unlike the rest, it knows of the message that is being judged.
    pub handlers: RefCell<Handlers>,
    /// The state of each extension that has any.
    pub trackers: Vec<Box<dyn Tracker>>,
    /// Kept only if the client is judged.
    pub client_view: client_view::ClientView,
    /// The capabilities that `server/discover` gave, or null.
    pub discovered: Value,
    /// Where and when the server sent each message since the last tool call, which could cause the same ones again.
    pub pushed: BoundedMap<(Exchange, Duration), 64>,
    senders: [Sender; 2],
    sessions: BoundedMap<SessionState, 16>,
    streams: BoundedMap<Stream, 4096>,
    /// The stream that each SSE event id was first sent on.
    event_ids: BoundedMap<Exchange, 4096>,
    /// Whether the one channel is known to be served statelessly. A dual-era server may go by how it was opened.
    stateless: Option<bool>,
    /// The client sent `notifications/initialized` without waiting for the result of `initialize`.
    initialized_early: bool,
}

impl Conversation {
    pub fn new(setup: Setup, listed: Listed) -> Self {
        Self {
            setup,
            serial: 0,
            served_until: Duration::ZERO,
            calls: Default::default(),
            lists: Default::default(),
            listed,
            handlers: Default::default(),
            trackers: extension::ALL.iter().filter_map(|extension| extension.tracker()).collect(),
            client_view: Default::default(),
            discovered: Value::Null,
            pushed: Default::default(),
            senders: Default::default(),
            sessions: Default::default(),
            streams: Default::default(),
            event_ids: Default::default(),
            stateless: None,
            initialized_early: false,
        }
    }

    pub fn tracker<T: Tracker>(&self) -> Option<&T> {
        self.trackers.iter().find_map(|tracker| (&**tracker as &dyn Any).downcast_ref())
    }

    pub fn sender(&self, sender: Side) -> &Sender {
        &self.senders[sender as usize]
    }

    pub fn stream(&self, exchange: Option<Exchange>) -> Option<&Stream> {
        self.streams.get(Key::of(exchange?))
    }

    pub fn open_exchanges(&self) -> impl Iterator<Item = Exchange> {
        self.streams.values().filter_map(|stream| stream.sent.as_ref()?.exchange)
    }

    pub fn session(&self, event: &Event) -> Option<&SessionState> {
        self.sessions.get(self.session_key(event))
    }

    pub fn origin_of_event(&self, stream: &Stream, id: &str) -> Option<Exchange> {
        self.event_ids.get(Key::of((stream.session, id))).copied()
    }

    /// The revision of a request or notification, if it is certain and of the era under test.
    pub fn revision(&self, event: &Event, message: Message) -> Option<Revision> {
        let stream = self.stream(event.exchange);
        if event.from == Side::Server && stream.is_some() {
            return stream?.revision;
        }
        let in_header = stream.and_then(|stream| stream.header(header::PROTOCOL_VERSION));
        let named = message.meta().get(meta::PROTOCOL_VERSION).filter(|_| event.from == Side::Client);
        let revision = if !self.setup.revision.is_modern() {
            let revision =
                self.session(event).filter(|session| named.is_none() && session.pending_initializes == 0)?.revision?;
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

    /// The open request that a response answers. An HTTP error answers only a request of its own exchange.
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

    fn session_key(&self, event: &Event) -> Key {
        self.stream(event.exchange).map(|stream| stream.session).unwrap_or_default()
    }
}
