//! Compares a server's reply with what a step expects, and puts the difference into words.

use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Value, json};

use super::control::RefusedRequest;
use super::state::ServerRole;
use crate::case::Step;
use crate::case::pattern::{Described, Mismatch, matches};
use crate::peer::Call;
use crate::run::interpreter::Expectations;
use crate::run::outcome::{Abort, Breach};
use crate::spec::{Transport, code};
use crate::verdict::{brief, brief_at, harmless, is_content, shorten};
use crate::wire::path;

/// The members of a reply that only HTTP has.
const HTTP_ONLY: [&str; 5] = ["status", "headers", "challenge", "body", "events"];

pub(super) enum Reply<'a> {
    Call(&'a Call, Value),
    Value(Option<Value>),
}

impl<'a> Reply<'a> {
    pub fn of(call: &'a Call) -> Self {
        Self::Call(call, call.reply())
    }
}

impl ServerRole<'_> {
    /// Names a reply, also `known_as` if its request has a name, and judges it.
    pub(super) fn judge(&mut self, step: &Step, reply: Reply, known_as: Option<&str>) -> Result<(), Abort> {
        let (call, value) = match reply {
            Reply::Call(call, reply) => (Some(call), Some(Rc::new(reply))),
            Reply::Value(value) => (None, value.map(Rc::new)),
        };
        if let Some(name) = known_as {
            self.scope.variables.set(name, value.clone());
        }
        let mut expectations = self.scope.expectations(step, value.as_ref());
        let reply = call.zip(value.as_deref());
        self.refused = call.and_then(|call| {
            let (refusal, connection) = (call.refusal()?, Arc::clone(&call.connection));
            Some(RefusedRequest { connection, sent: call.sent.clone(), refusal })
        });
        if let Some((call, reply)) = reply {
            for members in expectations.iter_mut().flatten().filter_map(Value::as_object_mut) {
                members.retain(|key, wanted| !is_irrelevant(key, wanted, call));
            }
            // A refusal of access is not the answer that was asked for, whatever it looks like.
            if is_refused_access(reply) && !expects_status(&expectations, &reply["status"]) {
                return Err(Abort::untested(format!(
                    "the server turned the request away with HTTP {}",
                    reply["status"]
                )));
            }
        }
        let describe = |pattern: &Value, mismatch: &Mismatch| self.describe_mismatch(step, reply, pattern, mismatch);
        self.scope.judge(step, expectations, value.as_deref(), describe)
    }

    fn describe_mismatch(
        &self,
        step: &Step,
        reply: Option<(&Call, &Value)>,
        pattern: &Value,
        mismatch: &Mismatch,
    ) -> Breach {
        let path = mismatch.path.join(".");
        let is_outline = ["", "status", "result", "error", "error.code", "silent"].contains(&&*path)
            || reply.is_some_and(|(_, reply)| reply["silent"] == true && path == "responses");
        let (expected, actual, found) = match reply.filter(|_| is_outline) {
            Some((_, reply)) => (in_words(pattern), summary(reply), format!("{} got", self.last)),
            None => {
                // A variable may hold what the server said earlier.
                let mut patterns = [&step.expect, &step.should].into_iter().flatten();
                let may_quote = patterns.any(|it| self.scope.variables.fill(&it.0) != it.0.value)
                    && is_content(&mismatch.path, mismatch.actual.as_ref().unwrap_or(&Value::Null));
                let expected = if may_quote { harmless(&mismatch.expected) } else { mismatch.expected.clone() };
                let actual = mismatch.actual.as_ref().map_or("nothing".to_owned(), |it| brief_at(&mismatch.path, it));
                let place = if path.is_empty() {
                    self.last.clone()
                } else {
                    format!("{}: {path}", self.last.trim_end_matches(','))
                };
                (shorten(&expected, 300), actual, format!("{place} is"))
            }
        };
        let expected = step.wanted.clone().unwrap_or(expected);
        let evidence = match reply {
            Some((call, _)) if !call.log().events.is_empty() => call.evidence(Some(&path::pointer(&mismatch.path))),
            _ => self.state.last_evidence(),
        };
        // An error without an id may have answered another case's input.
        let needs_rerun = reply.is_some_and(|(call, reply)| {
            call.connection.transport != Transport::Http && reply["silent"] == false && reply["id"].is_null()
        });
        let message = format!("{found} {actual}; expected {expected}");
        Breach { message, expected, actual, evidence, needs_rerun, ..Breach::default() }
    }

    /// Reports that a message which was waited for did not come.
    pub(super) fn report_missing(&self, call: &Call, reply: &Value, wanted: &Value) -> Abort {
        let expected = wanted["method"].as_str().map_or_else(|| Described(wanted).to_string(), str::to_owned);
        let is_silent = reply["silent"] == true && reply["status"].as_u64() < Some(300);
        let actual = if is_silent { "none".to_owned() } else { summary(reply) };
        let message = format!("{} should be followed by {expected}, but {actual} came", self.last);
        let breach = Breach { message, expected, actual, evidence: call.evidence(None), ..Breach::default() };
        self.scope.report(self.scope.case.level, breach)
    }

    pub(super) fn report_unwanted(&self, step: &Step, call: &Call, message: &Value) -> Abort {
        let actual = message["method"].as_str().map_or("a response".to_owned(), |method| shorten(method, 80));
        let expected = step.wanted.clone().unwrap_or("none".to_owned());
        let message = format!("{} was followed by {actual}; expected {expected}", self.last);
        let breach = Breach { message, expected, actual, evidence: call.evidence(None), ..Breach::default() };
        self.scope.report(self.scope.case.level, breach)
    }
}

/// A step that allows for a 401 is about authorization itself, and judges a 403 too.
fn expects_status(expectations: &Expectations, status: &Value) -> bool {
    let names = |pattern: &Value, status: &Value| pattern == status || path::items(&pattern["$any"]).contains(status);
    let mut patterns = expectations.iter().flatten().map(|pattern| &pattern["status"]);
    patterns.any(|pattern| names(pattern, status) || (*status == 403 && names(pattern, &401.into())))
}

/// Whether a member of a pattern cannot be held against this call.
fn is_irrelevant(key: &str, wanted: &Value, call: &Call) -> bool {
    // HTTP may refuse what is no message at all by its status alone.
    let refused = call.log().responses == 0 && matches!(call.log().status(), Some(400..500));
    // So may a gateway that finds fault with the headers.
    let allows = |code: i64| matches(wanted, &json!({"code": code}));
    let is_about_headers = || call.log().status() == Some(400) && allows(code::HEADER_MISMATCH) && !allows(0);
    (key == "error" && wanted.is_object() && refused && (!call.sent.is_sound() || is_about_headers()))
        || (call.connection.transport != Transport::Http && HTTP_ONLY.contains(&key))
}

fn is_refused_access(reply: &Value) -> bool {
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
        Some(status) if reply["silent"] == true && status != 200 => format!("HTTP {status}"),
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
