//! What is notable about an input. A shrunk input has only the features that matter, so any input that has them all is
//! likely to do the same again, and is not sent.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::case::template::ABSENT;
use crate::fuzz::input::{Input, Payload, is_standard, nature, reference};
use crate::wire::Frame;

/// Sizes up to this are not notable.
const SMALL: usize = 8;
const MALFORMED: &str = "malformed";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Signature(BTreeSet<String>);

impl Signature {
    pub fn of(input: &Input) -> Self {
        let mut signature = Self::default();
        signature.magnitude("", "steps", input.steps.len(), 1);
        for step in &input.steps {
            signature.0.extend(step.tool().map(|tool| format!("tool {tool}")));
            signature.0.extend(step.hang_up.map(|_| "disconnect".to_owned()));
            signature.0.extend(step.is_malformed().then(|| MALFORMED.to_owned()));
            if !step.headers.is_null() {
                signature.value("headers", &step.headers);
            }
            match &step.payload {
                Payload::Request(template) | Payload::Notify(template) => signature.message(template),
                Payload::Raw(bytes, parts) => {
                    signature.0.insert(nature(bytes).to_owned());
                    signature.magnitude("", "parts", *parts, 1);
                    signature.magnitude("", "bytes", bytes.len(), 512);
                    let notable = bytes.iter().filter(|byte| byte.is_ascii_control() || **byte == b'\\');
                    signature.0.extend(notable.take(SMALL).map(|byte| format!("byte {byte}")));
                    Frame::parse(bytes.clone()).messages().take(SMALL).for_each(|message| signature.message(message.0));
                }
            }
        }
        signature
    }

    pub fn of_any_malformed_input() -> Self {
        Self([MALFORMED.to_owned()].into())
    }

    pub fn includes(&self, other: &Self) -> bool {
        !other.0.is_empty() && self.0.is_superset(&other.0)
    }

    pub fn common(&self, other: &Self) -> Self {
        Self(&self.0 & &other.0)
    }

    /// For a cause that holds whatever the method.
    pub fn of_any_method(mut self) -> Self {
        if self.0.iter().any(|name| !name.starts_with("method ")) {
            self.0.retain(|name| !name.starts_with("method "));
        }
        self
    }

    fn message(&mut self, message: &Value) {
        for (key, member) in message.as_object().into_iter().flatten() {
            match (key.as_str(), member.as_str()) {
                ("method", Some(method)) if is_standard(method) => _ = self.0.insert(format!("method {method}")),
                _ => self.value(key, member),
            }
        }
    }

    /// Each feature is noted with its place and without, since one cause may show in several places.
    fn note(&mut self, place: &str, what: &str) {
        self.0.extend([format!("{place}: {what}"), what.to_owned()]);
    }

    fn magnitude(&mut self, place: &str, unit: &str, size: usize, usual: usize) {
        let steps = std::iter::successors(Some(usual * 2), |step| step.checked_mul(2));
        steps.take_while(|step| *step <= size).for_each(|step| self.note(place, &format!("{step} {unit}")));
    }

    fn value(&mut self, place: &str, value: &Value) {
        let kind = match value {
            Value::Null => "null",
            Value::Bool(true) => "true",
            Value::Bool(false) => "false",
            Value::Number(number) => {
                let number = number.as_f64().unwrap_or_default();
                self.magnitude(place, "in size", number.abs() as usize, SMALL);
                let kinds =
                    [("negative", number < 0.0), ("fraction", number.fract() != 0.0), ("not zero", number != 0.0)];
                kinds.iter().filter(|(_, applies)| *applies).for_each(|(kind, _)| self.note(place, kind));
                "number"
            }
            Value::String(text) if text == ABSENT => "absent",
            Value::String(text) if reference(text).is_some() => "reference",
            Value::String(text) => {
                self.magnitude(place, "characters", text.chars().count(), SMALL);
                let odd: BTreeSet<_> = text.chars().filter(|c| !c.is_ascii_alphanumeric()).map(class).collect();
                odd.into_iter().for_each(|class| self.note(place, &format!("{class:?}")));
                "text"
            }
            Value::Array(items) => {
                self.magnitude(place, "items", items.len(), 1);
                items.iter().take(SMALL).for_each(|item| self.value(&format!("{place}/*"), item));
                "list"
            }
            Value::Object(members) => {
                members.iter().for_each(|(key, member)| self.value(&format!("{place}/{key}"), member));
                "object"
            }
        };
        self.note(place, kind);
    }
}

/// Outside ASCII, characters of one length in UTF-8 count as alike.
fn class(c: char) -> char {
    ['\0', c, 'é', '€', '😀'][c.len_utf8()]
}
