//! The events that belong to one call, and the reply that a case sees in them.

use std::sync::{Arc, RwLock, RwLockReadGuard};
use std::time::Duration;

use serde_json::{Map, Value, json};
use tokio::sync::Notify;

use crate::verdict::shorten;
use crate::wire::{Body, Challenge, Event, Kind, Message, ResponseHead, Side};

/// Past this many, only responses are kept. The monitors still see everything.
const MAX_EVENTS: usize = 2000;

#[derive(Debug, Default)]
pub struct Log {
    pub events: Vec<Event>,
    pub responses: usize,
    pub head: Option<Arc<ResponseHead>>,
    /// Set when the exchange or the connection has ended, to the cause if that was not orderly.
    pub end: Option<Option<String>>,
    pub oversized: bool,
    pub last_event_id: Option<String>,
    pub retry: Option<Duration>,
}

/// A log that a call shares with its router, and can wait on.
#[derive(Debug, Clone, Default)]
pub struct SharedLog(Arc<(RwLock<Log>, Notify)>);

impl SharedLog {
    pub fn read(&self) -> RwLockReadGuard<'_, Log> {
        self.0.0.read().unwrap()
    }

    pub fn change(&self, change: impl FnOnce(&mut Log)) {
        change(&mut self.0.0.write().unwrap());
        self.0.1.notify_waiters();
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub async fn wait_for(&self, mut holds: impl FnMut(&Log) -> bool) {
        loop {
            let changed = self.0.1.notified();
            if holds(&self.read()) {
                return;
            }
            changed.await;
        }
    }
}

impl Log {
    pub fn push(&mut self, event: &Event) {
        let before = self.responses;
        match &event.body {
            // A new exchange resumes this call.
            Body::Request(_) => self.end = None,
            _ if event.from == Side::Client => {}
            Body::Frame(frame) => self.responses += frame.messages().filter(|m| m.kind() == Kind::Response).count(),
            Body::Response(head) => self.head = Some(Arc::clone(head)),
            Body::Sse(fields) => {
                self.last_event_id = fields.id.clone().or(self.last_event_id.take());
                self.retry = fields.retry.map(Duration::from_millis).or(self.retry);
            }
            Body::Oversized(_) => self.oversized = true,
            Body::End(cause) => self.end = Some(cause.clone()),
        }
        if self.events.len() < MAX_EVENTS || (before < MAX_EVENTS && self.responses > before) {
            self.events.push(event.clone());
        }
    }

    /// The server's messages.
    pub fn messages(&self) -> impl Iterator<Item = Message<'_>> {
        self.events
            .iter()
            .filter(|event| event.from == Side::Server)
            .filter_map(Event::frame)
            .flat_map(|f| f.messages())
    }

    pub fn response(&self) -> Option<Message<'_>> {
        self.messages().find(|message| message.kind() == Kind::Response)
    }

    pub fn status(&self) -> Option<u16> {
        self.head.as_ref().map(|head| head.status.as_u16())
    }

    /// Everything that came, as patterns and variables see it.
    pub fn reply(&self) -> Value {
        let all = |kind| self.messages().filter(|m| m.kind() == kind).map(|m| m.0.clone()).collect::<Value>();
        let mut reply = json!({
            "notifications": all(Kind::Notification),
            "requests": all(Kind::Request),
            "responses": all(Kind::Response),
            "silent": self.responses == 0,
            "ended": self.end.is_some(),
        });
        if let Some(response) = self.response() {
            let members = [("id", response.0.get("id")), ("result", response.result()), ("error", response.error())];
            members
                .into_iter()
                .for_each(|(key, member)| member.into_iter().for_each(|value| reply[key] = value.clone()));
        }
        if let (Some(first), Some(last)) = (self.events.first(), self.events.last()) {
            reply["millis"] = json!(last.at.saturating_sub(first.at).as_millis() as u64);
        }
        let mut arrivals = self.events.iter().filter(|event| event.from == Side::Server && event.frame().is_some());
        if let (Some(first), Some(last)) = (arrivals.next(), arrivals.next_back()) {
            reply["spread"] = json!(last.at.saturating_sub(first.at).as_millis() as u64);
        }
        if let Some(head) = &self.head {
            let text = |value: &http::HeaderValue| String::from_utf8_lossy(value.as_bytes()).into();
            reply["status"] = head.status.as_u16().into();
            reply["headers"] =
                head.headers.iter().map(|(name, v)| (name.to_string(), text(v))).collect::<Map<_, _>>().into();
            Challenge::of(&head.headers).into_iter().for_each(|challenge| reply["challenge"] = json!(challenge));
            let received = || self.events.iter().filter(|event| event.from == Side::Server);
            reply["events"] = received().filter_map(sse_fields).collect();
            if let Some(frame) = received().find_map(Event::frame) {
                reply["body"] =
                    shorten(&String::from_utf8_lossy(&frame.bytes[..frame.bytes.len().min(4096)]), 1000).into();
            }
        }
        reply
    }
}

fn sse_fields(event: &Event) -> Option<Value> {
    let Body::Sse(fields) = &event.body else { return None };
    let mut fields = json!({"id": fields.id, "name": fields.name, "retry": fields.retry});
    fields.as_object_mut()?.retain(|_, value| !value.is_null());
    Some(fields)
}
