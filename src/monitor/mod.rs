//! Rules that hold for all traffic, judged by a state machine with no I/O and no clock.
//!
//! The `conversation` remembers what both sides have said. Each event is taken into `parts`, and the `ledger`
//! shows each part, as `Seen` in the light of that conversation, to the `rules` that ask for its kind.

mod conversation;
mod json;
mod ledger;
mod listed;
mod parts;
mod recent;
mod rule;
mod rules;
mod seen;

use std::time::Duration;

use conversation::Conversation;
pub use conversation::is_sound;
use ledger::{Blamed, Ledger};
pub use listed::Listed;
use seen::{LEFT_OPEN, Seen, Topic};

use crate::spec::{Check, Revision, Transport};
use crate::verdict::Verdict;
use crate::wire::{Body, Event, Exchange, Frame, Side};

#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub transport: Transport,
    /// What the run is about. Findings are filed under it, and traffic of the other era is judged only as JSON-RPC.
    pub revision: Revision,
    pub judged: &'static [Side],
}

/// Judges one connection: a process, a socket, or one HTTP client with its session.
#[derive(Debug)]
pub struct Monitor {
    conversation: Conversation,
    ledger: Ledger,
    now: Duration,
}

/// Every rule.
pub fn checks() -> impl Iterator<Item = Check<'static>> {
    rules::all().map(rule::Rule::check)
}

/// The server capability, as a dotted path, without which a rule does not apply.
pub fn needs(id: &str) -> Option<&'static str> {
    rules::all().find(|rule| rule.id == id)?.needs
}

impl Monitor {
    pub fn new(setup: Setup) -> Self {
        Self::sharing(setup, Listed::default())
    }

    /// The monitor of one of several connections to the same server.
    pub fn sharing(setup: Setup, listed: Listed) -> Self {
        Self { conversation: Conversation::new(setup, listed), ledger: Ledger::new(setup), now: Duration::ZERO }
    }

    /// Takes every event of both sides, in order.
    pub fn observe(&mut self, event: &Event) {
        self.now = event.at;
        let stream = self.conversation.stream(event.exchange);
        if event.exchange.is_some() && stream.is_none() && !matches!(event.body, Body::Request(_)) {
            return;
        }
        // An HTTP response may hold an error page, which is a message only if it says so.
        let is_framed = event.from == Side::Client || stream.is_none_or(|stream| stream.carries_messages());
        let is_refusal = stream.is_some_and(|stream| stream.is_refused());
        let topic = match event.body {
            Body::Frame(_) => is_framed.then_some(Topic::Frame),
            Body::Response(_) => Some(Topic::Head),
            Body::Sse(_) => Some(Topic::Sse),
            Body::End(_) => Some(Topic::End),
            Body::Request(ref head) => (head.method != http::Method::POST).then_some(Topic::HttpRequest),
            Body::Oversized(_) => None,
        };
        if let Some(topic) = topic.filter(|_| self.judges(event)) {
            self.ledger.show(topic, &Seen::event(&self.conversation, event), &mut Blamed::default());
        }
        if let (Body::End(_), Side::Client, Some(exchange)) = (&event.body, event.from, event.exchange) {
            self.judge_open_stream(exchange);
        }
        let frame = event.frame().filter(|frame| is_framed || (is_refusal && claims_json_rpc(frame)));
        self.conversation.note_event(event, frame.map(|frame| &**frame));
        for message in frame.iter().flat_map(|frame| frame.messages()) {
            if self.judges(event) {
                let (seen, mut blamed) = (Seen::message(&self.conversation, event, message), Blamed::default());
                parts::each(&seen, &mut |topic, part| self.ledger.show(topic, part, &mut blamed));
            }
            self.conversation.note_message(event, message);
        }
    }

    /// The breaches since the last call: at most one for each rule, subject and case.
    pub fn take_findings(&mut self) -> Vec<Verdict> {
        self.ledger.take_findings()
    }

    /// The remaining breaches, and a pass for each rule that was exercised and never broken.
    pub fn finish(mut self) -> Vec<Verdict> {
        let mut open: Vec<_> = self.conversation.open_exchanges().collect();
        open.sort_unstable();
        open.into_iter().for_each(|exchange| self.judge_open_stream(exchange));
        self.ledger.close()
    }

    fn judges(&self, event: &Event) -> bool {
        !event.deliberate && self.conversation.setup.judged.contains(&event.from)
    }

    /// Shows the rules a response that the server had not ended when the client stopped reading.
    fn judge_open_stream(&mut self, exchange: Exchange) {
        let event = Event::new(self.now, Side::Server, Some(exchange), Body::End(Some(LEFT_OPEN.into())));
        self.ledger.show(Topic::End, &Seen::event(&self.conversation, &event), &mut Blamed::default());
    }
}

fn claims_json_rpc(frame: &Frame) -> bool {
    frame.value.as_ref().is_some_and(|value| value.get("jsonrpc").is_some())
}
