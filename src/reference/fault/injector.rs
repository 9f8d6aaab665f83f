//! Decides which effects apply, and applies those on arrivals and on HTTP heads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use http::{HeaderMap, StatusCode};
use serde_json::{Value, json};

use super::format::{Effect, Fault};
use super::selected::Selected;
use crate::case::{pattern, template};
use crate::reference::locked;
use crate::wire::{Frame, Kind, Message, RequestHead};

/// The effects of a peer's faults, shared by all of its connections.
#[derive(Debug, Default)]
pub struct Injector {
    effects: Vec<(Effect, History)>,
    pub(super) hung: AtomicBool,
}

/// What an effect's selectors have matched so far.
#[derive(Debug, Default)]
struct History {
    /// How often they all held, for each `Point`.
    counts: [AtomicUsize; 3],
    /// The last incoming message that matched `since`.
    earlier: Mutex<Option<Value>>,
    /// An incoming message has matched `until`.
    expired: AtomicBool,
}

/// Where effects apply.
#[derive(Clone, Copy)]
pub(super) enum Point<'a> {
    Arrival,
    Message(&'a Value),
    Head { message: &'a Value, response: &'a Value },
}

/// An incoming frame, with the faults applied.
pub struct Arrival {
    pub frame: Frame,
    pub head: Option<RequestHead>,
    /// The fault switches that are disabled for this frame.
    pub disabled: Vec<String>,
    /// Sent instead of handling the frame.
    pub answer: Option<Value>,
    /// It is neither handled nor answered.
    pub ignored: bool,
    /// The reference client fails to decode it.
    pub rejected: bool,
    pub context: Context,
}

/// What selectors can see of the frame that a message replies to.
#[derive(Clone)]
pub struct Context {
    pub(super) injector: Arc<Injector>,
    /// `$request`, `$line` and `$http`.
    variables: Arc<Value>,
    /// Each effect's `$earlier` when the frame arrived.
    earlier: Arc<[Option<Value>]>,
}

impl Injector {
    pub fn new(faults: &[Fault]) -> Arc<Self> {
        let effects = faults.iter().flat_map(|fault| &fault.effects).map(|effect| (effect.clone(), History::default()));
        Arc::new(Self { effects: effects.collect(), ..Self::default() })
    }

    /// Every fault switch that any effect disables, whatever its selectors.
    pub fn disabled(&self) -> Vec<String> {
        self.effects.iter().flat_map(|(effect, _)| effect.disable.clone()).collect()
    }

    pub fn disables(&self, switch: impl Into<&'static str>) -> bool {
        let name = switch.into();
        self.effects.iter().any(|(effect, _)| effect.disable.iter().any(|disabled| disabled == name))
    }

    pub fn arrive(self: &Arc<Self>, frame: Frame, head: Option<RequestHead>) -> Arrival {
        let mut variables = json!({});
        if !self.effects.is_empty() {
            variables["line"] = String::from_utf8_lossy(&frame.bytes).into();
            if let Some(request) = &frame.value {
                variables["request"] = request.clone();
            }
            if let Some(RequestHead { method, target, headers }) = &head {
                variables["http"] =
                    json!({"method": method.as_str(), "path": target, "headers": headers_as_json(headers)});
            }
        }
        let context = self.context(variables);
        let request = &context.variables["request"];
        for (effect, history) in &self.effects {
            if effect.since.as_ref().is_some_and(|since| pattern::matches(since, request)) {
                *locked(&history.earlier) = Some(request.clone());
            }
            if effect.until.as_ref().is_some_and(|until| pattern::matches(until, request)) {
                history.expired.store(true, Relaxed);
            }
        }
        let all = context.select(Point::Arrival);
        let mut arrival = Arrival {
            frame,
            head,
            disabled: all.iter().flat_map(|selected| selected.effect.disable.clone()).collect(),
            answer: None,
            ignored: all.iter().any(|selected| selected.effect.ignore),
            rejected: all.iter().any(|selected| selected.effect.reject),
            context: context.clone(),
        };
        for selected in &all {
            arrival.apply(selected);
        }
        arrival.ignored |= self.hung.load(Relaxed);
        arrival
    }

    /// The context of a message that replies to nothing.
    pub fn unprompted(self: &Arc<Self>) -> Context {
        self.context(json!({}))
    }

    fn context(self: &Arc<Self>, variables: Value) -> Context {
        let earlier = self.effects.iter().map(|(_, history)| locked(&history.earlier).clone()).collect();
        Context { injector: self.clone(), variables: Arc::new(variables), earlier }
    }
}

impl Arrival {
    fn apply(&mut self, selected: &Selected) {
        let effect = selected.effect;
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
        if let Some(text) = &effect.log {
            _ = std::io::Write::write_all(&mut std::io::stderr(), text.as_bytes());
        }
        if effect.message.is_none() {
            if let Some(status) = effect.exit {
                std::process::exit(status);
            }
            self.context.injector.hung.fetch_or(effect.hang, Relaxed);
        }
    }
}

impl Context {
    /// Changes the head of the HTTP response that opens with `message`. Returns a body to send instead, if any.
    pub fn head(&self, status: &mut StatusCode, headers: &mut HeaderMap, message: &Value) -> Option<Bytes> {
        if self.injector.effects.is_empty() {
            return None;
        }
        let response = json!({"status": status.as_u16(), "headers": headers_as_json(headers)});
        let mut body = None;
        for selected in self.select(Point::Head { message, response: &response }) {
            *status = selected.effect.status.and_then(|code| code.try_into().ok()).unwrap_or(*status);
            selected.set_headers(headers, &selected.effect.headers);
            body = selected.effect.body.as_ref().map(|body| selected.bytes(body)).or(body);
        }
        body
    }

    pub(super) fn select(&self, point: Point) -> Vec<Selected<'_>> {
        (0..self.earlier.len()).filter_map(|position| self.try_select(position, point)).collect()
    }

    fn try_select(&self, position: usize, point: Point) -> Option<Selected<'_>> {
        let (effect, history) = &self.injector.effects[position];
        let earlier = &self.earlier[position];
        let (index, message, response) = match point {
            Point::Arrival if effect.acts_on_arrival() => (0, None, None),
            // Without a `message` selector, an effect applies to responses only.
            Point::Message(message) if effect.message.is_none() && !is_response(message) => return None,
            Point::Message(message) if effect.acts_on_messages() => (1, Some(message), None),
            Point::Head { message, response } if effect.acts_on_head() => (2, Some(message), Some(response)),
            _ => return None,
        };
        if history.expired.load(Relaxed) || (effect.since.is_some() && earlier.is_none()) {
            return None;
        }
        let mut selected = Selected { effect, variables: (*self.variables).clone() };
        for (name, value) in [("message", message), ("response", response), ("earlier", earlier.as_ref())] {
            if let Some(value) = value {
                selected.variables[name] = value.clone();
            }
        }
        let holds = selected.matches("request", &effect.request)
            && selected.matches("line", &effect.line)
            && selected.matches("http", &effect.http)
            && (message.is_none() || selected.matches("message", &effect.message))
            && (response.is_none() || selected.matches("response", &effect.response));
        let count = holds.then(|| history.counts[index].fetch_add(1, Relaxed) + 1)?;
        let turn = count.checked_sub(effect.from.unwrap_or(1))?;
        selected.variables["count"] = count.into();
        let due = turn.is_multiple_of(effect.every.unwrap_or(1)) && effect.times.is_none_or(|times| turn < times);
        due.then_some(selected)
    }
}

pub(super) fn is_response(message: &Value) -> bool {
    message.is_array() || Message(message).kind() == Kind::Response
}

/// Headers as patterns see them.
pub fn headers_as_json(headers: &HeaderMap) -> Value {
    headers.iter().map(|(name, value)| (name.as_str(), String::from_utf8_lossy(value.as_bytes()))).collect()
}
