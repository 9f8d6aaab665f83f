//! One HTTP request with the faults applied, and the kinds of response that it can get.

use std::sync::Arc;

use bytes::Bytes;
use http::header::{ALLOW, CACHE_CONTROL, CONTENT_TYPE};
use http::{HeaderValue, StatusCode};
use serde_json::Value;
use tokio::sync::mpsc;

use super::headers::Refusal;
use crate::reference::Sink;
use crate::reference::fault::{Arrival, Delivery, Injector, Outgoing};
use crate::reference::server::{Switches, validation};
use crate::transport::listen::http::{Body, Request, Response, response};
use crate::wire::{Frame, Kind, Message, RequestHead, header};

pub type Deliveries = mpsc::UnboundedReceiver<Delivery>;

pub struct Exchange {
    pub arrival: Arrival,
    pub head: RequestHead,
    /// The body before any rewriting, which is what the headers mirror.
    pub sent: Value,
    pub switches: Switches,
    /// Whom its token is for, on a protected server.
    pub principal: Option<String>,
}

pub struct Reply {
    pub response: Response,
    /// The message that it opens with, before any fault changed it.
    pub first: Arc<Value>,
}

impl Exchange {
    pub fn new(injector: &Arc<Injector>, request: Request) -> Self {
        let head = RequestHead::of(&request);
        let frame = Frame::parse(request.into_body());
        let sent = frame.value.clone().unwrap_or_default();
        let mut arrival = injector.arrive(frame, Some(head.clone()));
        let head = arrival.head.take().unwrap_or(head);
        Self { head, sent, switches: Switches::without(&arrival.disabled), principal: None, arrival }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.headers.get(name).map(|value| value.to_str().unwrap_or_default())
    }

    pub fn message(&self) -> Message<'_> {
        Message(self.arrival.frame.value.as_ref().unwrap_or(&Value::Null))
    }

    /// A sink for the replies, and a receiver that yields them with the faults applied.
    pub fn channel(&self) -> (Sink, Deliveries) {
        let (sender, deliveries) = mpsc::unbounded_channel();
        (self.arrival.context.sink(move |delivery| drop(sender.send(delivery))), deliveries)
    }

    /// Applies the faults to the head of the response.
    pub async fn finish(&self, outcome: Result<Reply, Refusal>, allow: &'static str) -> Response {
        let Reply { mut response, first } = match outcome {
            Ok(reply) => reply,
            Err((status, error)) => {
                let is_answer = status != StatusCode::FORBIDDEN && self.message().kind() == Kind::Request;
                let id = validation::readable_id(self.message()).filter(|_| is_answer);
                self.document(status, error.response(id)).await
            }
        };
        let mut status = response.status();
        if status == StatusCode::METHOD_NOT_ALLOWED {
            response.headers_mut().insert(ALLOW, HeaderValue::from_static(allow));
        }
        if let Some(body) = self.arrival.context.head(&mut status, response.headers_mut(), &first) {
            *response.body_mut() = body.into();
        }
        *response.status_mut() = status;
        response
    }

    /// A reply of one JSON value.
    pub async fn document(&self, status: StatusCode, original: Value) -> Reply {
        match self.with_faults(original.clone()).await {
            Some(message) => Reply::json(status, message.bytes, message.original),
            None => Reply { first: original.into(), ..Reply::empty(status) },
        }
    }

    /// A message with the faults applied, unless one drops it.
    pub async fn with_faults(&self, original: Value) -> Option<Outgoing> {
        let (sink, mut deliveries) = self.channel();
        sink(original);
        drop(sink);
        if let Some(Delivery::Message(message)) = deliveries.recv().await { Some(message) } else { None }
    }
}

impl Reply {
    pub fn empty(status: StatusCode) -> Self {
        Self { response: response(status, Body::default()), first: Arc::default() }
    }

    pub fn json(status: StatusCode, body: Bytes, first: Arc<Value>) -> Self {
        let mut response = response(status, body);
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(header::JSON));
        Self { response, first }
    }

    pub fn events(body: Body, first: Arc<Value>) -> Self {
        let mut response = Response::new(body);
        let headers = response.headers_mut();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(header::EVENT_STREAM));
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
        headers.insert("x-accel-buffering", HeaderValue::from_static("no"));
        Self { response, first }
    }
}
