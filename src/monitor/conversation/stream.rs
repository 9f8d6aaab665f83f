//! One HTTP request with its response.

use std::sync::Arc;
use std::time::Duration;

use http::{HeaderMap, Method, StatusCode};

use crate::monitor::bounded_map::Key;
use crate::spec::Revision;
use crate::wire::{Event, Exchange, RequestHead, ResponseHead, SseEvent, header};

/// What the body of a POST held.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Posted {
    #[default]
    Nothing,
    /// Only notifications and responses.
    OneWay,
    Request,
    Malformed,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Media {
    Json,
    EventStream,
    #[default]
    Other,
}

#[derive(Debug, Default)]
pub struct Stream {
    pub request: Option<Arc<RequestHead>>,
    /// The request's head, or its body if that is small and no request.
    pub sent: Option<Event>,
    pub deliberate: bool,
    pub session: Key,
    pub revision: Option<Revision>,
    pub posted: Posted,
    pub calls: Vec<Key>,
    /// The request that the body cancels.
    pub cancels: Option<Key>,
    /// The exchange that `Last-Event-ID` continues, if it is known.
    pub resumes: Option<Exchange>,
    pub response: Option<Event>,
    pub status: Option<StatusCode>,
    pub media: Media,
    pub messages: usize,
    pub responses: usize,
    pub has_body: bool,
    /// An event with an id and no message came first.
    pub is_primed: bool,
    /// The stream that the latest event was first sent on.
    pub last_event_origin: Option<Exchange>,
    pub has_event_id: bool,
    pub has_retry: bool,
    /// When the last response that was due on the stream was sent.
    pub answered_at: Option<Duration>,
}

/// Names the session that a message belongs to. Where there are no session ids, there is one session.
pub fn session_key(headers: &HeaderMap) -> Key {
    headers.get(header::SESSION_ID).map(Key::of).unwrap_or_default()
}

impl Stream {
    pub fn header(&self, name: &str) -> Option<&str> {
        header::text(&self.request.as_ref()?.headers, name)
    }

    pub fn is(&self, method: Method) -> bool {
        self.request.as_ref().is_some_and(|head| head.method == method)
    }

    pub fn has_session(&self) -> bool {
        self.session != Key::default()
    }

    pub fn is_resumption(&self) -> bool {
        self.is(Method::GET) && self.header(header::LAST_EVENT_ID).is_some()
    }

    /// Whether the server turned the HTTP request down, in which case it may not have read the body.
    pub fn is_refused(&self) -> bool {
        self.status.is_some_and(|status| !status.is_success())
    }

    /// Whether the response's body is meant to hold nothing but messages.
    pub fn carries_messages(&self) -> bool {
        !self.is_refused()
            && match self.media {
                Media::Json => self.posted == Posted::Request,
                Media::EventStream => self.posted != Posted::OneWay,
                Media::Other => false,
            }
    }

    /// `origin` is where an event of the same id was seen before.
    pub fn record_sse(&mut self, event: &SseEvent, origin: Option<Exchange>) {
        // An event that carries a message is followed by that message, so the one before this had none.
        self.is_primed |= self.has_event_id && self.messages == 0;
        self.has_event_id |= event.id.as_deref().is_some_and(|id| !id.is_empty());
        self.has_retry |= event.retry.is_some();
        self.last_event_origin = origin;
    }
}

impl Media {
    pub fn of(head: &ResponseHead) -> Self {
        match header::media_type(&head.headers).as_deref() {
            Some(header::JSON) => Self::Json,
            Some(header::EVENT_STREAM) => Self::EventStream,
            _ => Self::Other,
        }
    }
}
