//! The traffic of one input, and its verdicts. It is judged at the end, when the revision is known.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::sync::watch;
use tokio::time::Instant;

use crate::fuzz::server::{Symptom, requires_a_response};
use crate::monitor::{Monitor, Setup};
use crate::peer::Interceptor;
use crate::spec::{Revision, Transport};
use crate::transport::Outbound;
use crate::verdict::{Evidence, Outcome, Verdict};
use crate::wire::{Body, Event, Frame, Kind, Message, Side, TooLarge};

pub struct Recorder(pub watch::Sender<Traffic>);

pub struct Traffic {
    revision: Revision,
    began: Instant,
    pub events: Vec<Event>,
    /// The requests whose response is still to come. A fuzzer's lines may share an id, which calls cannot.
    pub pending: Vec<Event>,
    /// The requests whose response did not come in time.
    unanswered: Vec<Event>,
    /// The server has accepted an opening request. Until then it may be of the other era, and need not answer.
    pub opened: bool,
    pub closed: bool,
    oversized: Option<TooLarge>,
}

impl Interceptor for Recorder {
    fn send(&self, _: Message, outbound: Outbound) -> Vec<Outbound> {
        self.0.send_modify(|traffic| traffic.add_sent(Frame::parse(outbound.chunks.concat())));
        vec![outbound]
    }

    fn receive(&self, event: Event) -> Option<Event> {
        self.0.send_modify(|traffic| traffic.add_received(&event));
        Some(event)
    }
}

impl Traffic {
    pub fn new(revision: Revision) -> Self {
        let (events, pending, unanswered, oversized) = Default::default();
        Self { revision, began: Instant::now(), events, pending, unanswered, opened: false, closed: false, oversized }
    }

    fn add_sent(&mut self, frame: Frame) {
        if self.closed {
            return;
        }
        for message in frame.messages().filter(|message| message.method() == Some("notifications/cancelled")) {
            self.settle(&message.params()["requestId"]);
        }
        // RFC 8259 lets a parser refuse a lone surrogate or a number past its range, as `serde_json` does.
        let deliberate = !frame.flaws.is_empty() || serde_json::from_slice::<Value>(&frame.bytes).is_err();
        let is_due = !deliberate && frame.value.as_ref().is_some_and(|value| requires_a_response(Message(value)));
        let body = Body::Frame(Arc::new(frame));
        let event = Event { deliberate, ..Event::new(self.began.elapsed(), Side::Client, None, body) };
        self.pending.extend(is_due.then(|| event.clone()));
        self.events.push(event);
    }

    fn add_received(&mut self, event: &Event) {
        if let Body::Oversized(limit) = &event.body {
            self.oversized = Some(*limit);
        }
        self.closed |= matches!(event.body, Body::End(_));
        let Some(frame) = event.frame() else { return };
        for response in frame.messages().filter(|message| message.kind() == Kind::Response) {
            let Some(id) = response.id() else { continue };
            let opening = Some(self.revision.opening_method());
            let opens = self.pending.iter().map(first).any(|it| it.id() == Some(id) && it.method() == opening);
            if let Some(result) = response.result().filter(|_| opens && !self.opened) {
                let agreed = result["protocolVersion"].as_str().and_then(|version| version.parse().ok());
                self.revision = agreed.unwrap_or(self.revision);
                self.opened = true;
            }
            self.settle(id);
        }
        self.events.push(event.clone());
    }

    fn settle(&mut self, id: &Value) {
        let is_it = |other: &Value| other == id || (id.is_number() && other.as_f64() == id.as_f64());
        self.pending.retain(|request| !first(request).id().is_some_and(is_it));
    }

    /// Stops waiting for the requests that were sent at least this long ago.
    pub fn expire(&mut self, age: Duration) {
        let now = self.began.elapsed();
        self.unanswered.extend(self.pending.extract_if(.., |request| request.at + age <= now));
    }

    pub fn messages(&self, from: Side) -> impl Iterator<Item = Message<'_>> {
        let frames = self.events.iter().filter(move |event| event.from == from).filter_map(Event::frame);
        frames.flat_map(|frame| frame.messages())
    }

    /// `last` is what a closed connection is put down to.
    pub fn judge(&self, last: Option<&Event>) -> Vec<Verdict> {
        if let Some(limit) = self.oversized {
            panic!("the server's output cannot be read: {limit}");
        }
        let mut monitor =
            Monitor::new(Setup { transport: Transport::Stdio, revision: self.revision, judged: &[Side::Server] });
        self.events.iter().for_each(|event| monitor.observe(event));
        let mut verdicts = monitor.finish();
        if let Some(last) = last.filter(|_| self.opened && self.closed) {
            verdicts.push(self.failure(Symptom::Crash, "closed its output after", last));
        } else if self.opened {
            let unanswered = |request| self.failure(Symptom::Unanswered, "never answered", request);
            verdicts.extend(self.unanswered.iter().map(unanswered));
        }
        verdicts
    }

    fn failure(&self, symptom: Symptom, what: &str, cause: &Event) -> Verdict {
        let check = symptom.check().expect("only a broken rule has no check of its own");
        let subject = first(cause).method().unwrap_or("a line without a method");
        let message = format!("The server {what} {subject}.");
        Verdict {
            subject: Some(subject.to_owned()),
            evidence: Evidence::of([cause], None),
            ..Verdict::new(&check, Outcome::Fail, self.revision, Transport::Stdio, message)
        }
    }
}

fn first(event: &Event) -> Message<'_> {
    event.frame().and_then(|frame| frame.messages().next()).unwrap_or(Message(&Value::Null))
}
