//! What a transport reports about a connection, in the order it happened.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http::{HeaderMap, Method, StatusCode};
use serde::{Deserialize, Serialize};

use super::frame::Frame;
use super::limits::TooLarge;
use super::sse::SseEvent;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Default,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    Client,
    #[default]
    Server,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Client => Self::Server,
            Self::Server => Self::Client,
        }
    }
}

/// Names one HTTP request with its response, within a connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Exchange(pub u64);

#[derive(Debug, Clone)]
pub struct RequestHead {
    pub method: Method,
    /// The path and query.
    pub target: String,
    pub headers: HeaderMap,
}

impl RequestHead {
    pub fn of<B>(request: &http::Request<B>) -> Self {
        let target = request.uri().path_and_query().map_or("/", |target| target.as_str()).to_owned();
        Self { method: request.method().clone(), target, headers: request.headers().clone() }
    }

    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap_or_default()
    }
}

#[derive(Debug, Clone)]
pub struct ResponseHead {
    pub status: StatusCode,
    pub headers: HeaderMap,
}

#[derive(Debug, Clone)]
pub enum Body {
    /// A line, a non-empty HTTP body of any type, the data of an SSE message event, or a WebSocket message.
    Frame(Arc<Frame>),
    /// Precedes the request's body.
    Request(Arc<RequestHead>),
    /// Precedes the response's body.
    Response(Arc<ResponseHead>),
    /// The fields of an SSE event. If it carries a message, `data` is empty and that `Frame` follows.
    Sse(Arc<SseEvent>),
    /// The sender passed a limit of ours, so the rest of its stream goes unread.
    Oversized(TooLarge),
    /// The sender ended the exchange or, without one, the connection. Holds the cause if that was not orderly.
    End(Option<String>),
}

impl Body {
    pub fn frame(bytes: impl Into<Bytes>) -> Self {
        Self::Frame(Arc::new(Frame::parse(bytes)))
    }

    pub fn request<B>(request: &http::Request<B>) -> Self {
        Self::Request(Arc::new(RequestHead::of(request)))
    }

    pub fn response<B>(response: &http::Response<B>) -> Self {
        Self::Response(Arc::new(ResponseHead { status: response.status(), headers: response.headers().clone() }))
    }
}

#[derive(Debug, Clone)]
pub struct Event {
    /// Time since the connection began.
    pub at: Duration,
    pub from: Side,
    /// Set on Streamable HTTP only.
    pub exchange: Option<Exchange>,
    /// The sender broke a rule on purpose, so the usual answer is not required.
    pub deliberate: bool,
    /// The id of the case that sent this.
    pub case: Option<Arc<str>>,
    pub body: Body,
}

impl Event {
    pub fn new(at: Duration, from: Side, exchange: Option<Exchange>, body: Body) -> Self {
        Self { at, from, exchange, deliberate: false, case: None, body }
    }

    pub fn frame(&self) -> Option<&Arc<Frame>> {
        match &self.body {
            Body::Frame(frame) => Some(frame),
            _ => None,
        }
    }
}
