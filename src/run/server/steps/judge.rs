//! Compares what came with what a step expects, and puts the difference into words.

use std::rc::Rc;

use serde_json::Value;

use super::state::Scene;
use super::{Breach, Stop};
use crate::case::Step;
use crate::case::pattern::{Described, Mismatch, compare};
use crate::peer::Call;
use crate::spec::{Level, Transport};
use crate::verdict::{brief, brief_at, harmless, is_content, shorten};
use crate::wire::path;

/// The members of a reply that only HTTP has.
const HTTP_ONLY: [&str; 5] = ["status", "headers", "challenge", "body", "events"];

/// What a step has to show.
pub(super) enum Seen<'a> {
    Reply(&'a Call, Value),
    Value(Option<Value>),
}

impl<'a> Seen<'a> {
    pub fn of(call: &'a Call) -> Self {
        Self::Reply(call, call.reply())
    }
}

impl Scene<'_> {
    /// Names what was seen, also under `known_as` if it had a name before, and judges it.
    pub(super) fn conclude(&mut self, step: &Step, seen: Seen, known_as: Option<&str>) -> Result<(), Stop> {
        let (call, value) = match seen {
            Seen::Reply(call, reply) => (Some(call), Some(Rc::new(reply))),
            Seen::Value(value) => (None, value.map(Rc::new)),
        };
        for name in step.name.as_deref().into_iter().chain(known_as) {
            self.values.extend(value.clone().map(|value| (name.to_owned(), value)));
        }
        let value = value.as_deref();
        let filled = |pattern: &Option<crate::case::Pattern>| {
            let mut pattern = self.fill(&pattern.as_ref()?.0);
            if let (Some(members), Some(call)) = (pattern.as_object_mut(), call) {
                members.retain(|key, wanted| !is_moot(key, wanted, call));
            }
            Some(pattern)
        };
        let (given, expect, should) = (filled(&step.given), filled(&step.expect), filled(&step.should));

        // Being turned away at the door is not the answer that was asked for, whatever it looks like.
        let names = |pattern: &Value, status: &Value| {
            pattern == status || pattern["$any"].as_array().is_some_and(|options| options.contains(status))
        };
        // A step that reckons with a 401 is about the door itself, and judges a 403 too.
        let asks_for = |status: &Value| {
            let mut patterns = [&given, &expect, &should].into_iter().flatten().map(|pattern| &pattern["status"]);
            patterns.any(|pattern| names(pattern, status) || (*status == 403 && names(pattern, &401.into())))
        };
        if let Some(reply) =
            value.filter(|reply| call.is_some() && is_turned_away(reply) && !asks_for(&reply["status"]))
        {
            return Err(Stop::untested(format!("the server turned the request away with HTTP {}", reply["status"])));
        }
        if given.is_some_and(|given| compare(&given, value).is_err()) {
            return Err(Stop::idle(step));
        }
        let level = self.stage.case.level;
        for (pattern, level, stops) in [(expect, level, true), (should, level.min(Level::Should), false)] {
            if let Some((pattern, Err(mismatch))) = pattern.as_ref().map(|pattern| (pattern, compare(pattern, value))) {
                self.breach(step, level, call.zip(value), pattern, &mismatch);
                if stops {
                    return Err(Stop::Breached);
                }
            }
        }
        Ok(())
    }

    fn breach(&self, step: &Step, level: Level, reply: Option<(&Call, &Value)>, pattern: &Value, mismatch: &Mismatch) {
        let path = mismatch.path.join(".");
        let found = mismatch.actual.as_ref().map_or("nothing".to_owned(), |actual| brief_at(&mismatch.path, actual));
        let in_outline = ["", "status", "result", "error", "error.code", "silent"].contains(&&*path)
            || reply.is_some_and(|(_, reply)| reply["silent"] == true && path == "responses");
        let (expected, actual, message) = match reply {
            Some((_, reply)) if in_outline => {
                let (expected, actual) = (step.wanted.clone().unwrap_or_else(|| in_words(pattern)), summary(reply));
                (expected.clone(), actual.clone(), format!("{} got {actual}; expected {expected}", self.last))
            }
            _ => {
                // A variable may hold what the server said earlier.
                let has_variables =
                    [&step.expect, &step.should].into_iter().flatten().any(|it| self.fill(&it.0) != it.0.value);
                let may_quote =
                    has_variables && is_content(&mismatch.path, mismatch.actual.as_ref().unwrap_or(&Value::Null));
                let described = if may_quote { harmless(&mismatch.expected) } else { mismatch.expected.clone() };
                let expected = step.wanted.clone().unwrap_or_else(|| shorten(&described, 300));
                let place = if path.is_empty() {
                    self.last.clone()
                } else {
                    format!("{}: {path}", self.last.trim_end_matches(','))
                };
                let message = format!("{place} is {found}; expected {expected}");
                (expected, found, message)
            }
        };
        let pointer = path::pointer(&mismatch.path);
        let evidence = match reply {
            Some((call, _)) if !call.log().events.is_empty() => call.evidence(Some(&pointer)),
            _ => self.stage.played.borrow().last.clone().map(|(_, evidence)| evidence).unwrap_or_default(),
        };
        let doubtful = reply.is_some_and(|(call, reply)| {
            call.connection.transport != Transport::Http && reply["silent"] == false && reply["id"].is_null()
        });
        let breach = Breach {
            level,
            subject: self.subject.clone(),
            message,
            expected,
            actual,
            evidence,
            doubtful,
            is_crash: false,
        };
        self.stage.played.borrow_mut().breaches.push(breach);
    }

    /// Records that a message which was waited for did not come.
    pub(super) fn missed(&self, call: &Call, reply: &Value, wanted: &Value) -> Stop {
        let expected = wanted["method"].as_str().map_or_else(|| Described(wanted).to_string(), str::to_owned);
        let actual = if reply["silent"] == true && reply["status"].as_u64() < Some(300) {
            "none".to_owned()
        } else {
            summary(reply)
        };
        let message = format!("{} should be followed by {expected}, but {actual} came", self.last);
        let (level, subject, evidence) = (self.stage.case.level, self.subject.clone(), call.evidence(None));
        let breach = Breach { level, subject, message, expected, actual, evidence, doubtful: false, is_crash: false };
        self.stage.played.borrow_mut().breaches.push(breach);
        Stop::Breached
    }
}

/// Whether a member of a pattern cannot be held against this call.
fn is_moot(key: &str, wanted: &Value, call: &Call) -> bool {
    // HTTP may refuse what is no message at all by its status alone.
    let refused = call.log().responses == 0 && matches!(call.log().status(), Some(400..500));
    (key == "error" && wanted.is_object() && refused && !call.sent.is_sound())
        || (call.connection.transport != Transport::Http && HTTP_ONLY.contains(&key))
}

fn is_turned_away(reply: &Value) -> bool {
    let status = reply["status"].as_u64();
    matches!(status, Some(401 | 429)) || (status == Some(403) && reply["headers"]["www-authenticate"].is_string())
}

/// A reply in a few words, such as "HTTP 400 with error -32602".
fn summary(reply: &Value) -> String {
    let answer = match (reply.get("error"), reply.get("result")) {
        // An error of OAuth is a word, and has no code.
        (Some(error), _) => format!("error {}", brief(if error.is_string() { error } else { &error["code"] })),
        (_, Some(result)) if result["isError"] == true => "a tool error".to_owned(),
        (_, Some(result)) if result["resultType"] == "input_required" => "an input_required result".to_owned(),
        (_, Some(_)) => "a result".to_owned(),
        _ => "no answer".to_owned(),
    };
    match reply.get("status") {
        Some(status) if reply["silent"] == true => format!("HTTP {status}"),
        Some(status) => format!("HTTP {status} with {answer}"),
        None => answer,
    }
}

/// A pattern over a reply, in the words that `summary` uses. Details that the reply never got to are left out.
fn in_words(pattern: &Value) -> String {
    let describe = |(key, wanted): (&String, &Value)| match (key.as_str(), wanted) {
        ("$any", Value::Array(options)) => Some(options.iter().map(in_words).collect::<Vec<_>>().join(", or ")),
        ("status", _) if wanted["$max"] == 499 && wanted.get("$min").is_none() => Some("no HTTP 5xx".to_owned()),
        ("status", _) if wanted["$max"] == 499 && wanted["$min"] == 400 => Some("HTTP 4xx".to_owned()),
        ("status", _) => Some(format!("HTTP {}", Described(wanted))),
        ("silent", _) => Some(if *wanted == true { "no answer" } else { "an answer" }.to_owned()),
        ("error", _) if wanted.get("code").is_some() => Some(format!("error {}", Described(&wanted["code"]))),
        ("result", _) if wanted["isError"] == true => Some("a tool error".to_owned()),
        ("result" | "error", _) if wanted.get("$not").is_some() => {
            Some(format!("no {key} with {}", Described(&wanted["$not"])))
        }
        ("error", Value::Object(_)) => Some("a JSON-RPC error".to_owned()),
        ("result", Value::Object(_)) => Some("a result".to_owned()),
        ("id", _) => None,
        _ => Some(Described(&Value::from_iter([(key.clone(), wanted.clone())])).to_string()),
    };
    let parts: Vec<_> = pattern.as_object().into_iter().flatten().filter_map(describe).collect();
    shorten(&parts.join(" with "), 300)
}
