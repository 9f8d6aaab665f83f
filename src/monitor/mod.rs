//! Rules that hold for all traffic, judged by a state machine with no I/O and no clock.
//!
//! The `conversation` holds what both sides have sent so far. Each event is split into `parts`, and the `evaluator` runs
//! the `rules` for each kind of part on its `Context`.

pub(crate) mod bounded_map;
mod context;
pub(crate) mod conversation;
mod evaluator;
pub(crate) mod formats;
pub(crate) mod handlers;
mod json;
mod listed;
pub(crate) mod parts;
pub(crate) mod prelude;
mod rule;
mod rules;

use std::time::Duration;

use context::{Context, LEFT_OPEN, Topic};
use conversation::Conversation;
pub use conversation::{Setup, is_well_formed};
use evaluator::{Evaluator, Violated};
pub use handlers::{DeadTool, Usage, both_eras};
pub use listed::Listed;
pub use rules::handlers::HINTS_HOLD;

use crate::spec::Check;
use crate::verdict::Verdict;
use crate::wire::{Body, Event, Exchange, Frame, Side};

/// Judges one connection: a process, a socket, or one HTTP client with its session.
#[derive(Debug)]
pub struct Monitor {
    conversation: Conversation,
    evaluator: Evaluator,
    now: Duration,
}

pub fn checks() -> impl Iterator<Item = Check<'static>> {
    rules::ALL.iter().map(rule::Rule::check)
}

/// The server capability, as a dotted path, without which a rule does not apply.
pub fn needs(id: &str) -> Option<&'static str> {
    rules::ALL.iter().find(|rule| rule.id == id)?.needs
}

impl Monitor {
    pub fn new(setup: Setup) -> Self {
        Self::sharing(setup, Listed::default())
    }

    /// The monitor of one of several connections to the same server.
    pub fn sharing(setup: Setup, listed: Listed) -> Self {
        Self { conversation: Conversation::new(setup, listed), evaluator: Evaluator::new(setup), now: Duration::ZERO }
    }

    /// Counts the calls of tools together with other connections' monitors, and knows the server's secrets.
    pub fn counting(self, usage: &Usage) -> Self {
        self.conversation.handlers.borrow_mut().usage = usage.clone();
        self
    }

    /// Takes what the server has written to its standard error, before any response that it wrote later.
    pub fn observe_log(&mut self, text: &str) {
        self.conversation.handlers.get_mut().record_log(text, self.conversation.serial);
    }

    /// Judges the log of a server that is known to be running still.
    pub fn settle_log(&mut self) {
        self.conversation.handlers.borrow_mut().outlive(&self.conversation, u64::MAX, None);
        let event = Event::new(self.now, Side::Server, None, Body::End(None));
        self.judge_log(&event);
    }

    fn judge_log(&mut self, event: &Event) {
        self.evaluator.evaluate(Topic::Log, &Context::event(&self.conversation, event), &mut Violated::default());
        self.conversation.handlers.get_mut().outlived.clear();
    }

    /// Takes every event of both sides, in order.
    pub fn observe(&mut self, event: &Event) {
        self.now = event.at;
        let stream = self.conversation.stream(event.exchange);
        if event.exchange.is_some() && stream.is_none() && !matches!(event.body, Body::Request(_)) {
            return;
        }
        // The body of an HTTP error may be any page. It counts as a message only if it has a `jsonrpc` member.
        let is_framed = event.from == Side::Client || stream.is_none_or(|stream| stream.carries_messages());
        let is_refusal = stream.is_some_and(|stream| stream.is_refused());
        let topic = match event.body {
            Body::Frame(_) => is_framed.then_some(Topic::Frame),
            Body::Response(_) => Some(Topic::HttpResponse),
            Body::Sse(_) => Some(Topic::Sse),
            Body::End(_) => Some(Topic::HttpEnd),
            Body::Request(ref head) => (head.method != http::Method::POST).then_some(Topic::HttpRequest),
            Body::Oversized(_) => None,
        };
        if let Some(topic) = topic.filter(|_| self.judges(event)) {
            self.evaluator.evaluate(topic, &Context::event(&self.conversation, event), &mut Violated::default());
        }
        if let (Body::End(_), Side::Client, Some(exchange)) = (&event.body, event.from, event.exchange) {
            self.judge_open_stream(exchange);
        }
        let claims_json_rpc = |frame: &Frame| frame.value.as_ref().is_some_and(|value| value.get("jsonrpc").is_some());
        let frame = event.frame().filter(|frame| is_framed || (is_refusal && claims_json_rpc(frame)));
        self.conversation.record_event(event, frame.map(|frame| &**frame));
        for message in frame.iter().flat_map(|frame| frame.messages()) {
            if self.judges(event) {
                let cx = Context::message(&self.conversation, event, message);
                let handlers = &self.conversation.handlers;
                handlers.borrow_mut().record(&cx);
                let mut violated = Violated::default();
                parts::each(&cx, &mut |topic, part| {
                    if topic == Topic::ToolResult {
                        handlers.borrow().usage.record_result(part);
                    }
                    self.evaluator.evaluate(topic, part, &mut violated);
                });
            }
            if event.from == Side::Client && message.method() == Some("tools/call") {
                self.conversation.handlers.get_mut().usage.record_call(message.params());
            } else if !self.conversation.handlers.get_mut().outlived.is_empty() {
                self.judge_log(event);
            }
            self.conversation.record_message(event, message);
        }
    }

    /// The findings since the last call: at most one for each rule, subject and case.
    pub fn take_findings(&mut self) -> Vec<Verdict> {
        std::mem::take(&mut self.evaluator.findings)
    }

    /// The remaining findings, and a pass for each rule that was exercised and never broken.
    pub fn finish(mut self) -> Vec<Verdict> {
        let mut open: Vec<_> = self.conversation.open_exchanges().collect();
        open.sort_unstable();
        for exchange in open {
            self.judge_open_stream(exchange);
        }
        self.evaluator.close()
    }

    fn judges(&self, event: &Event) -> bool {
        !event.deliberate && self.conversation.setup.judged.contains(&event.from)
    }

    /// Judges a response that the server had not ended when the client stopped reading.
    fn judge_open_stream(&mut self, exchange: Exchange) {
        let event = Event::new(self.now, Side::Server, Some(exchange), Body::End(Some(LEFT_OPEN.into())));
        self.evaluator.evaluate(Topic::HttpEnd, &Context::event(&self.conversation, &event), &mut Violated::default());
    }
}
