//! What both sides of one connection have said so far, as much of it as the rules need. It judges nothing.
//!
//! Rules see the conversation as it was before the event that they judge.

mod calls;
mod catalog;
mod notes;
mod session;
mod stream;
pub mod tasks;
pub mod told;

use std::time::Duration;

use serde_json::Value;

pub use calls::{Call, is_sound, key};
pub use catalog::Order;
pub use session::{Session, negotiated};
pub use stream::{Media, Posted, Stream};

use super::recent::{Key, Recent};
use super::{Listed, Setup};
use crate::spec::{LOG_LEVELS, Revision, meta};
use crate::wire::{Event, Exchange, Kind, Message, Side, header};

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
    pub listed: Listed,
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
    pub fn new(setup: Setup, listed: Listed) -> Self {
        let (serial, served_until, calls, catalog, tasks, discovered, pushed) = Default::default();
        let (excuses, sessions, streams, event_ids, stateless) = Default::default();
        Self {
            setup,
            serial,
            served_until,
            calls,
            catalog,
            listed,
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

    fn session_key(&self, event: &Event) -> Key {
        self.stream(event.exchange).map(|stream| stream.session).unwrap_or_default()
    }
}
