//! Notices a server that dies, from its exit status or from a connection that it drops in the middle of a request.

use std::collections::VecDeque;
use std::time::Duration;

use http::Method;
use serde_json::Value;

use super::revision::asks_modern;
use crate::spec::{Check, Revision, Transport};
use crate::verdict::{Evidence, Outcome, Verdict, shorten};
use crate::wire::{Body, Event, Kind, Message, Side, header};

/// Starts the cause of an exchange that ended before it reached the server.
pub const CANNOT_CONNECT: &str = "cannot connect";
/// Past this, the oldest request is forgotten.
const MAX_PENDING: usize = 256;

pub fn check() -> Check<'static> {
    let about = "A watched server neither dies nor drops its connection in the middle of a request.";
    let grading = "It is a warning if an HTTP server answers again afterwards, since a gateway may be the cause.";
    Check { grading: Some(grading), ..Check::must("watch/crash", about, vec!["robustness#crash"]) }
}

/// The requests that a client still awaits, oldest first.
#[derive(Default)]
pub struct PendingRequests(VecDeque<Pending>);

struct Pending {
    id: Value,
    method: String,
    subject: Option<String>,
    is_modern: bool,
    sent: Event,
    /// The response is an event stream, whose orderly end leaves the client no way to get an answer.
    ends_with_stream: bool,
    /// The client has closed the server's input, after which a server may exit without answering.
    is_abandoned: bool,
    /// The event with which the server ended the connection.
    dropped: Option<Event>,
}

impl PendingRequests {
    pub fn observe(&mut self, event: &Event) {
        let on_stream = |request: &Pending| request.sent.exchange == event.exchange;
        match (&event.body, event.from) {
            (Body::Frame(frame), _) => frame.messages().for_each(|message| self.observe_message(event, message)),
            (Body::Request(head), _) if head.method == Method::DELETE => self.0.retain(|it| it.dropped.is_some()),
            // HTTP+SSE has refused the latest POST.
            (Body::Response(_), _) if event.exchange.is_none() => _ = self.0.pop_back(),
            (Body::Response(head), _) if !head.status.is_success() => self.0.retain(|it| !on_stream(it)),
            (Body::Response(head), _) => {
                for request in self.0.iter_mut().filter(|it| on_stream(it)) {
                    request.ends_with_stream = header::is_event_stream(&head.headers);
                }
            }
            (Body::Sse(fields), _) if fields.id.is_some() => {
                for request in self.0.iter_mut().filter(|it| on_stream(it) && !it.is_modern) {
                    request.ends_with_stream = false;
                }
            }
            (Body::End(_), Side::Client) if event.exchange.is_some() => self.0.retain(|it| !on_stream(it)),
            (Body::End(_), Side::Client) => self.0.iter_mut().for_each(|request| request.is_abandoned = true),
            (Body::End(cause), Side::Server) => self.0.retain_mut(|request| {
                if !on_stream(request) || request.is_abandoned {
                    return true;
                }
                request.dropped = Some(event.clone());
                match cause {
                    Some(cause) => !cause.starts_with(CANNOT_CONNECT) && !cause.contains("refused"),
                    None => request.ends_with_stream,
                }
            }),
            _ => {}
        }
    }

    fn observe_message(&mut self, event: &Event, message: Message) {
        match (event.from, message.kind(), message.method()) {
            // It lasts until either side ends it.
            (Side::Client, _, Some("subscriptions/listen")) => {}
            (Side::Client, _, Some("notifications/cancelled")) => self.forget(&message.params()["requestId"]),
            (Side::Client, Kind::Request, Some(method)) if let Some(id) = message.id() => {
                if self.0.len() == MAX_PENDING {
                    self.0.pop_front();
                }
                self.0.push_back(Pending {
                    id: id.clone(),
                    method: shorten(method, 80),
                    subject: message.subject().map(|subject| shorten(subject, 80)),
                    is_modern: asks_modern(None, Some(message)),
                    sent: event.clone(),
                    ends_with_stream: event.exchange.is_none(),
                    is_abandoned: false,
                    dropped: None,
                });
            }
            (Side::Server, Kind::Response, _) => match message.id() {
                Some(id) => self.forget(id),
                None => _ = self.0.pop_back(),
            },
            _ => {}
        }
    }

    fn forget(&mut self, id: &Value) {
        self.0.retain(|request| request.id != *id && !(id.is_number() && request.id.as_f64() == id.as_f64()));
    }

    /// The failure for the last request that was lost, with the time of that. `exit` is how the process failed.
    pub fn failure(&self, exit: Option<&str>, revision: Revision, transport: Transport) -> Option<(Duration, Verdict)> {
        let lost = self.0.iter().rfind(|it| it.dropped.is_some()).or(self.0.back().filter(|_| exit.is_some()))?;
        let what = match (exit, lost.dropped.as_ref().map(|event| &event.body)) {
            (Some(exit), _) => exit,
            (None, Some(Body::End(None))) => "closed the connection",
            (None, _) => "broke the connection",
        };
        let about = lost.subject.as_ref().map(|subject| format!(" of {subject}")).unwrap_or_default();
        let message = format!("The server {what} before it had answered {}{about}.", lost.method);
        let revision = if lost.is_modern { Revision::LATEST } else { revision };
        let verdict = Verdict {
            subject: lost.subject.clone().or(Some(lost.method.clone())),
            evidence: Evidence::of([&lost.sent].into_iter().chain(&lost.dropped), None),
            ..Verdict::new(&check(), Outcome::Fail, revision, transport, message)
        };
        Some((lost.dropped.as_ref().filter(|_| exit.is_none()).map_or(Duration::MAX, |event| event.at), verdict))
    }
}
