//! What the fuzzer sends: a few steps, which a case file can say again word for word.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::rc::Rc;
use std::time::Duration;

use bytes::Bytes;
use serde_json::Value;

use crate::case::template::{ABSENT, unescape};
use crate::peer::{Outgoing, Sender};
use crate::spec::{Revision, Transport, shapes};
use crate::verdict::{counted, shorten};
use crate::wire::{Flaw, Frame, Members, Side};

#[derive(Debug, Clone, PartialEq)]
pub enum Payload {
    /// A filled template, laid over the envelope as in a case. `$name.path` refers to the reply of an earlier step.
    Request(Rc<Value>),
    Notify(Rc<Value>),
    /// Any bytes, written in this many parts.
    Raw(Bytes, usize),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    pub payload: Payload,
    /// HTTP headers that replace the usual ones, or null.
    pub headers: Value,
    /// What later steps call its reply.
    pub name: Option<&'static str>,
    /// The next step does not wait for its answer.
    pub background: bool,
    /// Its HTTP connection is dropped if no answer has come in this time.
    pub hang_up: Option<Duration>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Input {
    pub steps: Vec<Step>,
}

impl From<Step> for Input {
    fn from(step: Step) -> Self {
        Self { steps: vec![step] }
    }
}

impl FromIterator<Step> for Input {
    fn from_iter<T: IntoIterator<Item = Step>>(steps: T) -> Self {
        Self { steps: steps.into_iter().collect() }
    }
}

/// An input of a sweep. Thousands of them wait their turn, so a large one is made only when it is sent.
pub type Pending = Box<dyn FnOnce() -> Input>;

pub fn ready(input: impl Into<Input> + 'static) -> Pending {
    Box::new(move || input.into())
}

/// The path that a string of a filled template refers to, if it is no literal text.
pub fn reference(text: &str) -> Option<&str> {
    text.strip_prefix('$').filter(|path| !path.starts_with('$') && text != ABSENT)
}

/// Every string of a value, without its keys.
pub fn strings(value: &Value) -> Box<dyn Iterator<Item = &str> + '_> {
    match value {
        Value::String(text) => Box::new(std::iter::once(text.as_str())),
        Value::Array(items) => Box::new(items.iter().flat_map(strings)),
        Value::Object(members) => Box::new(members.values().flat_map(strings)),
        _ => Box::new(std::iter::empty()),
    }
}

pub fn is_standard(method: &str) -> bool {
    Revision::ALL.into_iter().any(|revision| shapes::exists(revision, Side::Client, method))
}

impl Step {
    fn of(payload: Payload) -> Self {
        Self { payload, headers: Value::Null, name: None, background: false, hang_up: None }
    }

    /// A notification if its method says so, or if it has none.
    pub fn message(template: Value) -> Self {
        let is_request = template.at("method").as_str().is_some_and(|method| !method.starts_with("notifications/"));
        Self::of(if is_request { Payload::Request(template.into()) } else { Payload::Notify(template.into()) })
    }

    pub fn raw(bytes: impl Into<Bytes>) -> Self {
        Self::of(Payload::Raw(bytes.into(), 1))
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn in_background(self) -> Self {
        Self { background: true, ..self }
    }

    pub fn hung_up_after(self, time: Duration) -> Self {
        Self { hang_up: Some(time), ..self.in_background() }
    }

    /// Whether it is no JSON-RPC message at all.
    pub fn is_malformed(&self) -> bool {
        let template = match &self.payload {
            Payload::Raw(bytes, _) => {
                return !Outgoing::raw(vec![bytes.clone()], Transport::Stdio, &Sender::default()).is_sound();
            }
            Payload::Request(template) | Payload::Notify(template) => template,
        };
        let fits = |key, holds: fn(&Value) -> bool| template.member(key).is_none_or(|it| *it == ABSENT || holds(it));
        !(template.member("jsonrpc").is_none_or(|version| version == "2.0")
            && self.method().is_some_and(|method| method != ABSENT)
            && fits("id", |id| id.is_string() || id.is_i64())
            && fits("params", Value::is_object))
    }

    /// Null for raw bytes.
    pub fn template(&self) -> &Value {
        match &self.payload {
            Payload::Request(template) | Payload::Notify(template) => template,
            Payload::Raw(..) => &Value::Null,
        }
    }

    pub fn with_template(&self, template: Value) -> Self {
        let is_request = matches!(self.payload, Payload::Request(_));
        let payload = if is_request { Payload::Request(template.into()) } else { Payload::Notify(template.into()) };
        Self { payload, headers: self.headers.clone(), ..*self }
    }

    pub fn method(&self) -> Option<&str> {
        self.template().at("method").as_str()
    }

    pub fn tool(&self) -> Option<&str> {
        self.template().at("params").at("name").as_str().filter(|_| self.method() == Some("tools/call")).map(unescape)
    }

    /// Whether the server's own code has to run for it, which may take time.
    pub fn is_work(&self) -> bool {
        let is_feature = |method: &str| method.contains('/') && !method.starts_with("notifications/");
        self.template().at("params").is_object()
            && self.method().is_some_and(|m| is_feature(m) && m != "server/discover")
    }

    /// The names of the steps whose replies it uses.
    pub fn needs(&self) -> impl Iterator<Item = &str> {
        strings(self.template()).filter_map(reference).filter_map(|path| path.split('.').next())
    }
}

impl Input {
    /// Whether each reference has an earlier step to refer to.
    pub fn is_whole(&self) -> bool {
        let mut names = Vec::new();
        self.steps.iter().all(|step| {
            let is_met = step.needs().all(|name| names.contains(&name));
            names.extend(step.name);
            is_met
        })
    }

    pub fn joined<'a>(inputs: impl IntoIterator<Item = &'a Self>) -> Self {
        inputs.into_iter().flat_map(|input| input.steps.clone()).collect()
    }
}

impl Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 4;
        let run = |run: &[Step]| {
            let ending = if run[0].hang_up.is_some() { ", from a client that then disconnects" } else { "" };
            match run.len() {
                1 => format!("{}{ending}", run[0]),
                times => format!("{}{ending} ({times} times)", run[0]),
            }
        };
        let is_repeat = |a: &Step, b: &Step| a.payload == b.payload && a.hang_up == b.hang_up;
        let runs: Vec<_> = self.steps.chunk_by(is_repeat).map(run).collect();
        match &runs[..] {
            [] => f.write_str("a request for a sign of life"),
            [.., last] if runs.len() > SHOWN => write!(f, "{}, then {last}", counted(self.steps.len() - 1, "message")),
            _ => f.write_str(&runs.join(", then ")),
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Payload::Raw(bytes, parts) = &self.payload {
            let parts = if *parts > 1 { format!(" in {parts} parts") } else { String::new() };
            return write!(f, "{}{parts} (`{}`)", nature(bytes), excerpt(bytes));
        }
        let mut rest = self.template().as_object().cloned().unwrap_or_default();
        match self.method() {
            Some(method) if is_standard(method) => f.write_str(method)?,
            Some(method) => write!(f, "the unknown method {}", show(&method.into()))?,
            None if rest.contains_key("result") || rest.contains_key("error") => f.write_str("a stray response")?,
            None => f.write_str("a message")?,
        }
        rest.retain(|key, _| key != "method" || self.method().is_none());
        let mut details = Vec::new();
        if let Some(params) = rest.get_mut("params").and_then(Value::as_object_mut).filter(|p| !p.is_empty()) {
            if let Some(name) = params.get("name").filter(|name| name.is_string() && *name != ABSENT) {
                write!(f, " {}", show(name))?;
                params.shift_remove("name");
            }
            details.extend(params.iter().map(detail));
            rest.shift_remove("params");
        }
        details.extend(rest.iter().map(detail));
        details.extend(self.headers.as_object().into_iter().flatten().map(|header| detail(header) + " as a header"));
        if details.is_empty() { Ok(()) } else { write!(f, " with {}", shorten(&details.join(" and "), 300)) }
    }
}

/// The start of some bytes, as text.
pub fn excerpt(bytes: &[u8]) -> String {
    let start = bytes[..bytes.len().min(120)].escape_ascii().to_string().replace("\\\"", "\"");
    if bytes.len() > 120 { format!("{start}… ({} bytes)", bytes.len()) } else { start }
}

/// What is special about some bytes, in a few words.
pub fn nature(bytes: &Bytes) -> &'static str {
    let frame = Frame::parse(bytes.clone());
    match frame.flaws.first() {
        _ if bytes.trim_ascii().is_empty() => "a blank line",
        Some(Flaw::NotUtf8) => "input that is not UTF-8",
        Some(Flaw::ByteOrderMark) => "input with a byte order mark",
        Some(Flaw::NotJson(_)) => "input that is not JSON",
        Some(Flaw::DuplicateKey(_)) => "JSON with a repeated member",
        Some(Flaw::TooDeep) => "deeply nested JSON",
        None if frame.is_batch() => "a batch",
        None if frame.messages().any(|message| message.method().is_some()) => "an oddly written message",
        None => "JSON that is no request",
    }
}

fn detail((key, value): (&String, &Value)) -> String {
    let key = if key.is_empty() { Cow::from("the member \"\"") } else { unescape(key).into() };
    if value == ABSENT { format!("no {key}") } else { format!("{key} {}", show(value)) }
}

/// JSON, with long parts counted instead of shown.
pub fn show(value: &Value) -> String {
    let list = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::String(text) if text == ABSENT => "<left out>".to_owned(),
        Value::String(text) if let Some(path) = reference(text) => {
            format!("<the earlier {}>", path.rsplit('.').next().unwrap_or(path))
        }
        Value::String(text) if text.chars().count() > 60 => {
            let start: String = unescape(text).chars().take(8).collect();
            format!("<{} characters, from {start:?} on>", unescape(text).chars().count())
        }
        Value::String(text) => format!("{:?}", unescape(text)),
        Value::Array(items) if items.len() > 6 => format!("[{}, … {} items]", show(&items[0]), items.len()),
        Value::Array(items) => format!("[{}]", list(items.iter().map(show).collect())),
        Value::Object(members) => {
            format!(
                "{{{}}}",
                list(members.iter().map(|(key, v)| format!("{:?}: {}", unescape(key), show(v))).collect())
            )
        }
        other => other.to_string(),
    }
}
