//! Makes a correct peer faulty from outside. Effects act at three points: when a frame arrives, when a message leaves,
//! and when the head of an HTTP response is written.

mod fault;
mod outgoing;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use serde_json::{Map, Value, json};

pub use fault::{Access, AnyDuty, Effect, Ending, Fault, FaultError};
pub use outgoing::{Outgoing, Piece};

use super::locked;
use crate::case::template::{self, ABSENT};
use crate::case::{Chunk, pattern};
use crate::wire::{Frame, RequestHead, path};

/// The effects of some faults, with what they have seen so far.
#[derive(Debug, Default)]
pub struct Tamper {
    armed: Vec<Armed>,
    hung: AtomicBool,
}

#[derive(Debug)]
struct Armed {
    effect: Effect,
    /// How often it was selected, for each `Stage`.
    counts: [AtomicUsize; 3],
    /// The last incoming message that matched `since`.
    earlier: Mutex<Option<Value>>,
    /// An incoming message has matched `until`.
    expired: AtomicBool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Arrival,
    Message,
    Head,
}

/// What arrived, as the correct peer is to see it.
pub struct Arrival {
    pub frame: Frame,
    pub head: Option<RequestHead>,
    /// The duties that the peer neglects for this frame.
    pub waived: Vec<String>,
    /// To be sent in the handler's stead.
    pub answer: Option<Value>,
    /// It is neither handled nor answered.
    pub ignored: bool,
    /// The reference client fails to decode it.
    pub rejected: bool,
    pub scene: Scene,
}

/// One arrival as it came, by which effects on its replies are selected.
#[derive(Clone)]
pub struct Scene {
    tamper: Arc<Tamper>,
    seen: Arc<Value>,
    earlier: Arc<[Option<Value>]>,
}

/// An effect that applies now, with its variables.
struct Selected<'a> {
    effect: &'a Effect,
    variables: Value,
}

impl Tamper {
    pub fn new(faults: &[Fault]) -> Arc<Self> {
        let arm = |effect: &Effect| Armed {
            effect: effect.clone(),
            counts: <_>::default(),
            earlier: <_>::default(),
            expired: <_>::default(),
        };
        Arc::new(Self { armed: faults.iter().flat_map(|fault| &fault.effects).map(arm).collect(), ..Self::default() })
    }

    /// Every duty that any fault waives, whatever its selectors.
    pub fn waived(&self) -> Vec<String> {
        self.armed.iter().flat_map(|armed| armed.effect.waive.clone()).collect()
    }

    pub fn arrive(self: &Arc<Self>, frame: Frame, head: Option<RequestHead>) -> Arrival {
        let mut seen = json!({});
        if !self.armed.is_empty() {
            seen["line"] = String::from_utf8_lossy(&frame.bytes).into();
            frame.value.iter().for_each(|request| seen["request"] = request.clone());
            if let Some(head) = &head {
                seen["http"] =
                    json!({"method": head.method.as_str(), "path": head.target, "headers": view(&head.headers)});
            }
        }
        let scene = self.scene(seen);
        for armed in &self.armed {
            if armed.effect.since.as_ref().is_some_and(|since| pattern::matches(since, &scene.seen["request"])) {
                *locked(&armed.earlier) = Some(scene.seen["request"].clone());
            }
            if armed.effect.until.as_ref().is_some_and(|until| pattern::matches(until, &scene.seen["request"])) {
                armed.expired.store(true, Relaxed);
            }
        }
        let mut arrival = Arrival {
            frame,
            head,
            waived: vec![],
            answer: None,
            ignored: false,
            rejected: false,
            scene: scene.clone(),
        };
        for selected in scene.select(Stage::Arrival, &[]) {
            arrival.apply(&selected);
        }
        arrival.ignored |= self.hung.load(Relaxed);
        arrival
    }

    /// The scene of what is sent without any arrival to prompt it.
    pub fn unprompted(self: &Arc<Self>) -> Scene {
        self.scene(json!({}))
    }

    fn scene(self: &Arc<Self>, seen: Value) -> Scene {
        let earlier = self.armed.iter().map(|armed| locked(&armed.earlier).clone()).collect();
        Scene { tamper: self.clone(), seen: Arc::new(seen), earlier }
    }
}

impl Arrival {
    fn apply(&mut self, selected: &Selected) {
        let effect = selected.effect;
        self.waived.extend(effect.waive.iter().cloned());
        self.ignored |= effect.ignore;
        self.rejected |= effect.reject;
        if !effect.rewrite.is_empty() {
            let mut request = self.frame.value.take().unwrap_or_default();
            selected.set(&mut request, &effect.rewrite);
            self.frame = Frame::encode(request);
        }
        if let Some(head) = &mut self.head {
            selected.set_headers(&mut head.headers, &effect.rewrite_headers);
        }
        if let Some(answer) = &effect.answer {
            let mut response = selected.value(&json!({"jsonrpc": "2.0", "id": "$request.id"})).unwrap_or_default();
            template::overlay(&mut response, selected.fill(answer));
            self.answer = Some(response);
        }
        if effect.message.is_none() {
            if let Some(status) = effect.exit {
                std::process::exit(status);
            }
            self.scene.tamper.hung.fetch_or(effect.hang, Relaxed);
        }
    }
}

impl Scene {
    /// Tampers with the head of the HTTP response that opens with `message`. Returns a body to send instead, if any.
    pub fn head(&self, status: &mut StatusCode, headers: &mut HeaderMap, message: &Value) -> Option<Bytes> {
        if self.tamper.armed.is_empty() {
            return None;
        }
        let response = json!({"status": status.as_u16(), "headers": view(headers)});
        let mut body = None;
        for selected in self.select(Stage::Head, &[("response", &response), ("message", message)]) {
            *status = selected.effect.status.and_then(|code| code.try_into().ok()).unwrap_or(*status);
            selected.set_headers(headers, &selected.effect.headers);
            body = selected.effect.body.as_ref().map(|body| selected.bytes(body)).or(body);
        }
        body
    }

    fn select(&self, stage: Stage, more: &[(&str, &Value)]) -> Vec<Selected<'_>> {
        let armed = self.tamper.armed.iter().zip(self.earlier.iter());
        armed.filter_map(|(armed, earlier)| self.try_select(armed, earlier.as_ref(), stage, more)).collect()
    }

    fn try_select<'a>(
        &self,
        armed: &'a Armed,
        earlier: Option<&Value>,
        stage: Stage,
        more: &[(&str, &Value)],
    ) -> Option<Selected<'a>> {
        let effect = &armed.effect;
        let (acts, selectors) = match stage {
            Stage::Arrival => (effect.acts_on_arrival(), 3),
            Stage::Message => (effect.acts_on_messages(), 4),
            Stage::Head => (effect.acts_on_head(), 5),
        };
        if !acts || armed.expired.load(Relaxed) || (effect.since.is_some() && earlier.is_none()) {
            return None;
        }
        let mut selected = Selected { effect, variables: (*self.seen).clone() };
        for (name, value) in more.iter().copied().chain(earlier.map(|earlier| ("earlier", earlier))) {
            selected.variables[name] = value.clone();
        }
        let Effect { request, line, http, message, response, .. } = effect;
        let patterns =
            [("request", request), ("line", line), ("http", http), ("message", message), ("response", response)];
        let holds = patterns[..selectors].iter().all(|(name, pattern)| match pattern {
            Some(pattern) => pattern::compare(&selected.fill(pattern), selected.variables.get(name)).is_ok(),
            None => stage != Stage::Message || *name != "message" || outgoing::is_response(&selected.variables[name]),
        });
        let count = holds.then(|| armed.counts[stage as usize].fetch_add(1, Relaxed) + 1)?;
        let turn = count.checked_sub(effect.from.unwrap_or(1))?;
        selected.variables["count"] = count.into();
        let due = turn.is_multiple_of(effect.every.unwrap_or(1)) && effect.times.is_none_or(|times| turn < times);
        due.then_some(selected)
    }
}

impl Selected<'_> {
    fn fill(&self, template: &Value) -> Value {
        template::fill(template, &|at| path::select(&self.variables, at))
    }

    fn value(&self, template: &Value) -> Option<Value> {
        Some(self.fill(template)).filter(|filled| filled != ABSENT).map(template::plain)
    }

    /// A string stands for its own bytes, with `%FF` for any byte, and `$bytes` for its pieces. Anything else is written as JSON.
    fn bytes(&self, template: &Value) -> Bytes {
        match self.value(template) {
            Some(Value::String(text)) => percent_encoding::percent_decode_str(&text).collect(),
            Some(ref value) if let Some(pieces) = value["$bytes"].as_array() => {
                pieces.iter().map(piece).collect::<Vec<_>>().concat().into()
            }
            Some(value) => value.to_string().into(),
            None => Bytes::new(),
        }
    }

    fn set(&self, value: &mut Value, changes: &Map<String, Value>) {
        for (at, new) in changes {
            path::set(value, at, self.value(new).as_ref());
        }
    }

    fn set_headers(&self, headers: &mut HeaderMap, changes: &Map<String, Value>) {
        for (name, new) in changes.iter().filter_map(|(name, new)| Some((HeaderName::try_from(name).ok()?, new))) {
            match self.value(new).and_then(|_| HeaderValue::from_maybe_shared(self.bytes(new)).ok()) {
                Some(value) => headers.insert(name, value),
                None => headers.remove(name),
            };
        }
    }
}

/// `text` or `hex`, as often as `times` says.
fn piece(piece: &Value) -> Vec<u8> {
    const MAX_BYTES: usize = 64 << 20;
    let hex = || Chunk::unhex(piece["hex"].as_str()?);
    let unit = piece["text"].as_str().map(Vec::from).or_else(hex).unwrap_or_default();
    unit.repeat((piece["times"].as_u64().unwrap_or(1) as usize).min(MAX_BYTES / unit.len().max(1)))
}

/// Headers as patterns see them.
pub fn view(headers: &HeaderMap) -> Value {
    headers.iter().map(|(name, value)| (name.as_str(), String::from_utf8_lossy(value.as_bytes()))).collect()
}
