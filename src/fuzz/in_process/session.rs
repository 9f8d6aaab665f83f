//! A client on an in-memory pipe. It records the traffic, and judges it once the revision is settled.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::time::{Instant, timeout_at};

use crate::case::template::escaped;
use crate::fuzz::server::Symptom;
use crate::fuzz::server::requires_a_response;
use crate::generate::{self, Choice};
use crate::monitor::{Monitor, Setup};
use crate::peer::Guard;
use crate::peer::envelope::wrap;
use crate::spec::{List, Revision, Transport, code};
use crate::verdict::{Evidence, Outcome, Verdict};
use crate::wire::{Body, Event, Frame, Kind, LineDecoder, Message, Side};

const MAX_PAGES: usize = 64;

pub struct Session {
    pub revision: Revision,
    pub capabilities: Value,
    pub choice: Choice,
    pub last_id: u64,
    pipe: DuplexStream,
    decoder: LineDecoder,
    guard: Guard,
    patience: Duration,
    began: Instant,
    events: Vec<Event>,
    /// What the server has listed, by method.
    lists: HashMap<&'static str, Vec<Value>>,
    /// The requests whose response is still to come.
    owed: Vec<Event>,
    /// The requests whose response never came.
    unanswered: Vec<Event>,
    /// The server has accepted an opening request. Until then it may be one of the other era, which owes nothing.
    opened: bool,
    closed: bool,
}

impl Session {
    pub fn new(pipe: DuplexStream, revision: Revision, guard: Guard, patience: Duration) -> Self {
        let (capabilities, choice, decoder, events, lists, owed, unanswered, opened, closed) = Default::default();
        // Lower ids are left to the lines of a corpus.
        let (last_id, began) = (1000, Instant::now());
        Self {
            revision,
            capabilities,
            choice,
            last_id,
            pipe,
            decoder,
            guard,
            patience,
            began,
            events,
            lists,
            owed,
            unanswered,
            opened,
            closed,
        }
    }

    pub async fn open(&mut self) -> Option<()> {
        self.ask(self.revision.opening_method(), json!({})).await?;
        if !self.revision.is_modern() {
            self.notify(json!({"method": "notifications/initialized"})).await;
        }
        Some(())
    }

    /// The items of a list, which is fetched once. Tools outside the policy are left out.
    pub async fn listed(&mut self, list: &List) -> &[Value] {
        if !self.lists.contains_key(list.method) {
            let (mut items, mut params) = (Vec::new(), json!({}));
            for _ in 0..MAX_PAGES {
                let Some(page) = self.ask(list.method, params).await else { break };
                items.extend(page[list.key].as_array().into_iter().flatten().cloned());
                let Some(cursor) = page["nextCursor"].as_str() else { break };
                params = json!({"cursor": cursor});
            }
            if list.key == "tools" {
                self.guard.learn(self.revision, &items);
                items.retain(|tool| tool["name"].as_str().is_some_and(|name| self.guard.permits(name)));
            }
            self.lists.insert(list.method, items);
        }
        &self.lists[list.method]
    }

    /// A whole request, with the next id.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let template = escaped(json!({"method": method, "params": params}));
        wrap(self.revision, &self.capabilities, Some(self.last_id), template, Value::Null)
    }

    pub async fn notify(&mut self, template: Value) {
        self.send(Frame::encode(wrap(self.revision, &self.capabilities, None, template, Value::Null))).await;
    }

    /// The result of a request.
    async fn ask(&mut self, method: &str, params: Value) -> Option<Value> {
        let (request, before) = (self.request(method, params), self.events.len());
        self.send(Frame::encode(request)).await;
        self.await_responses().await;
        let mut answers = messages(&self.events[before..], Side::Server).filter(|it| it.0["id"] == self.last_id);
        answers.find_map(Message::result).cloned()
    }

    /// Sends a line, unless it could call a tool outside the policy.
    pub async fn send(&mut self, frame: Frame) {
        if self.closed || self.guard.forbidden_in_frame(&frame).is_some() {
            return;
        }
        // A server that has gone shows when it is next read.
        self.pipe.write_all(&[&frame.bytes[..], b"\n"].concat()).await.ok();
        let event = self.record(Side::Client, frame);
        let Some(frame) = event.frame() else { return };
        for message in frame.messages().filter(|message| message.method() == Some("notifications/cancelled")) {
            self.settle(&message.params()["requestId"]);
        }
        if !event.deliberate && frame.value.as_ref().is_some_and(|value| requires_a_response(Message(value))) {
            self.owed.push(event);
        }
    }

    pub async fn await_responses(&mut self) {
        self.listen(self.patience, |session| session.owed.is_empty()).await;
        self.unanswered.append(&mut self.owed);
    }

    /// Takes in what the server sends, for so long or until `done`.
    pub async fn listen(&mut self, time: Duration, done: fn(&Self) -> bool) {
        let (deadline, mut chunk) = (Instant::now() + time, [0; 4096]);
        while !self.closed && !done(self) {
            let Ok(read) = timeout_at(deadline, self.pipe.read(&mut chunk)).await else { return };
            let length = read.unwrap_or(0);
            self.closed = length == 0;
            self.decoder.feed(&chunk[..length]);
            while let Some(line) = self.decoder.next_line().expect("the server's line can be read") {
                let event = self.record(Side::Server, Frame::parse(line));
                for message in event.frame().iter().flat_map(|frame| frame.messages()) {
                    self.receive(message).await;
                }
            }
        }
    }

    async fn receive(&mut self, message: Message<'_>) {
        match (message.kind(), message.id()) {
            (Kind::Response, Some(id)) => {
                let opening = Some(self.revision.opening_method());
                let opens = self.owed.iter().map(first).any(|it| it.id() == Some(id) && it.method() == opening);
                if let Some(result) = message.result().filter(|_| opens && !self.opened) {
                    let agreed = result["protocolVersion"].as_str().and_then(|version| version.parse().ok());
                    (self.revision, self.opened) = (agreed.unwrap_or(self.revision), true);
                }
                if let Some(tools) = message.result().and_then(|result| result["tools"].as_array()) {
                    self.guard.restrict(self.revision, tools);
                }
                self.settle(id);
            }
            (Kind::Request, Some(id)) => {
                let (member, value) = match generate::answer(message.0, self.choice, self.revision) {
                    Some(result) => ("result", result),
                    None => ("error", json!({"code": code::METHOD_NOT_FOUND, "message": "Method not found"})),
                };
                self.send(Frame::encode(json!({"jsonrpc": "2.0", "id": id, member: value}))).await;
            }
            _ => {}
        }
    }

    fn settle(&mut self, id: &Value) {
        let is_it = |other: &Value| other == id || (id.is_number() && other.as_f64() == id.as_f64());
        self.owed.retain(|request| !first(request).id().is_some_and(is_it));
    }

    fn record(&mut self, from: Side, frame: Frame) -> Event {
        // RFC 8259 lets a parser refuse a lone surrogate or a number past its range, as `serde_json` does.
        let is_plain = || frame.flaws.is_empty() && serde_json::from_slice::<Value>(&frame.bytes).is_ok();
        let deliberate = from == Side::Client && !is_plain();
        let event = Event { deliberate, ..Event::new(self.began.elapsed(), from, None, Body::Frame(Arc::new(frame))) };
        self.events.push(event.clone());
        event
    }

    /// The last request that needed input, with the result that says so.
    pub fn input_required(&self) -> Option<(Message<'_>, &Value)> {
        let asks = |message: &Message| message.0["result"]["resultType"] == "input_required";
        let response = messages(&self.events, Side::Server).filter(asks).last()?;
        let request = messages(&self.events, Side::Client).filter(|request| request.id() == response.id()).last()?;
        Some((request, response.result()?))
    }

    /// Each state of a task that a result has given.
    pub fn tasks(&self) -> impl Iterator<Item = &Value> {
        let results = messages(&self.events, Side::Server).filter_map(Message::result);
        results.map(|result| result.get("task").unwrap_or(result)).filter(|task| task["taskId"].is_string())
    }

    /// The verdicts, and the traffic that they are about.
    pub async fn finish(mut self) -> (Vec<Verdict>, Vec<Event>) {
        self.await_responses().await;
        let last = self.events.iter().rfind(|event| event.from == Side::Client).cloned();
        if self.opened {
            self.ask(self.revision.liveness_method(), json!({})).await;
        }
        let mut monitor =
            Monitor::new(Setup { transport: Transport::Stdio, revision: self.revision, judged: &[Side::Server] });
        self.events.iter().for_each(|event| monitor.observe(event));
        let mut verdicts = monitor.finish();
        if let Some(last) = last.filter(|_| self.opened && self.closed) {
            verdicts.push(self.failure(Symptom::Crash, "closed its output after", &last));
        } else if self.opened {
            let unanswered = |request| self.failure(Symptom::Unanswered, "never answered", request);
            verdicts.extend(self.unanswered.iter().map(unanswered));
        }
        (verdicts, self.events)
    }

    fn failure(&self, symptom: Symptom, lapse: &str, cause: &Event) -> Verdict {
        let check = symptom.check().expect("it is no breach");
        let subject = first(cause).method().unwrap_or("a line without a method");
        let message = format!("The server {lapse} {subject}.");
        Verdict {
            subject: Some(subject.to_owned()),
            evidence: Evidence::of([cause], None),
            ..Verdict::new(&check, Outcome::Fail, self.revision, Transport::Stdio, message)
        }
    }
}

fn messages(events: &[Event], from: Side) -> impl Iterator<Item = Message<'_>> {
    events.iter().filter(move |event| event.from == from).filter_map(Event::frame).flat_map(|frame| frame.messages())
}

fn first(event: &Event) -> Message<'_> {
    event.frame().and_then(|frame| frame.messages().next()).unwrap_or(Message(&Value::Null))
}
