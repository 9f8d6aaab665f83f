//! The interpreter's role against a client: it reads the transcript as it grows, and gives a driver its commands.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::driver::Driver;
use super::process::NoReport;
use crate::case::pattern::{self, Described, Mismatch};
use crate::case::{Action, Case, Step, Template, When, template};
use crate::peer::transcript::{Recorder, Transcript};
use crate::run::interpreter::{self, Role, Scope};
use crate::run::outcome::{Abort, Breach, CaseResult};
use crate::run::results::RevisionResults;
use crate::spec::Level;
use crate::verdict::{brief, brief_at, shorten};
use crate::wire::Message;
use crate::wire::path::pointer;

/// How long `never` listens to a client that has no end to wait for.
const QUIET: Duration = Duration::from_millis(300);
/// The members of an entry that the words for the entry already tell.
const WHOLE: [&str; 6] = ["", "method", "event", "orderly", "result", "error"];

/// What is known of the client before a case begins.
pub struct Facts<'a> {
    pub results: RevisionResults<'a>,
    pub variables: Value,
    /// Is cancelled once a finding is likely, so that the launch which confirms it need not wait for this one.
    pub suspected: CancellationToken,
}

impl Facts<'_> {
    /// Why something does not apply to this client, if it does not.
    pub fn excludes(&self, when: &When) -> Option<String> {
        self.results.excludes(when, &self.variables["capabilities"])
    }
}

#[derive(Clone)]
struct ClientRole<'a> {
    scope: Scope<'a>,
    facts: &'a Facts<'a>,
    recorder: &'a Recorder,
    silence_limit: Duration,
    driver: Option<Driver<'a>>,
    /// The first entry that `receive` has not passed.
    cursor: usize,
    evidence_start: usize,
    /// The first entry after each named step, by the key of its variable.
    marks: HashMap<String, usize>,
}

/// A driver is connected first, unless the case does that itself.
pub async fn run_case(
    case: &Case,
    facts: &Facts<'_>,
    recorder: &Recorder,
    silence_limit: Duration,
    driver: Option<Driver<'_>>,
) -> CaseResult {
    let connects = matches!(&case.steps[0].action, Action::Request(first) if first.value["method"] == "connect");
    if let Some(driver) = driver.filter(|_| !connects)
        && !driver.command(json!({"method": "connect"})).await.is_ok_and(|report| report["result"].is_object())
    {
        return Abort::untested("the driver could not connect").into();
    }
    let (scope, (cursor, evidence_start, marks)) = (Scope::new(case), Default::default());
    interpreter::run_case(ClientRole { scope, facts, recorder, silence_limit, driver, cursor, evidence_start, marks })
        .await
}

impl<'a> Role<'a> for ClientRole<'a> {
    fn scope(&mut self) -> &mut Scope<'a> {
        &mut self.scope
    }

    fn applies(&self, when: &When) -> bool {
        self.facts.excludes(when).is_none()
    }

    /// A driver takes one command at a time.
    fn items_at_once(&self) -> usize {
        1
    }

    async fn fact(&self, name: &str) -> Result<Option<Rc<Value>>, Abort> {
        Ok(self.facts.variables.get(name).cloned().map(Rc::new))
    }

    async fn exchange(&mut self, step: &'a Step) -> Result<(), Abort> {
        match (&step.action, self.driver) {
            (Action::Receive(wanted), _) => self.receive(step, self.scope.variables.fill(&wanted.0)).await,
            (Action::Never(unwanted), _) => self.never(step, self.scope.variables.fill(&unwanted.0)).await,
            (Action::Request(command), Some(driver)) => {
                self.request(step, self.scope.variables.value(command), driver).await
            }
            _ => Err(Abort::Untested(None)),
        }
    }

    fn judge_value(&mut self, step: &Step, _: &Template, value: Option<Value>) -> Result<(), Abort> {
        self.judge(step, "what the client did", value, None)
    }
}

impl ClientRole<'_> {
    /// Waits for the first entry that matches, from `start` on.
    async fn find(&self, wanted: &Value, start: usize, silence: Duration) -> Result<Option<usize>, Abort> {
        let (mut found, mut searched) = (None, start);
        let search = |transcript: &Transcript| {
            found = transcript.find(wanted, searched);
            searched = searched.max(transcript.entries.len());
            found.is_some()
        };
        self.recorder.until(silence, search).await;
        match found.is_none() && self.recorder.read().is_full() {
            true => Err(Abort::untested("the client sent more than mcproof records of one launch")),
            false => Ok(found),
        }
    }

    fn start(&self, step: &Step) -> Option<usize> {
        self.marks.get(&self.scope.variables.key(step.from.as_deref()?)).copied()
    }

    fn mark(&mut self, step: &Step, next_entry: usize) {
        self.marks.extend(step.name.as_deref().map(|name| (self.scope.variables.key(name), next_entry)));
    }

    /// The reply is the entry, which it also has as its `message`.
    async fn receive(&mut self, step: &Step, wanted: Value) -> Result<(), Abort> {
        let (start, silence) =
            (self.start(step).unwrap_or(self.cursor), step.within.map_or(self.silence_limit, |it| it.0));
        let idle = json!({"event": "idle"});
        let is_required = !step.optional || pattern::matches(&wanted, &idle);
        let suspecting = async {
            self.recorder.until(self.silence_limit / 3, |transcript| transcript.find(&wanted, start).is_some()).await;
            if is_required && self.recorder.read().end.is_none() {
                self.facts.suspected.cancel();
            }
            std::future::pending().await
        };
        let found = tokio::select! {
            biased;
            found = self.find(&wanted, start, silence) => found?,
            never = suspecting => never,
        };
        let Some(at) = found else {
            let end = self.recorder.read().end.clone();
            if let Some(command) = self.recorder.read().first(&json!({"event": "unsupported"})) {
                return Err(Abort::untested(format!(
                    "the driver cannot do {}",
                    describe(&json!({"method": command["command"]}))
                )));
            }
            let actual = end.unwrap_or(format!("was silent for {silence:.1?}"));
            if pattern::matches(&wanted, &idle) {
                return self.judge(step, &format!("the client {actual}"), Some(idle), None);
            }
            if step.optional {
                return Err(Abort::nothing_to_test(step));
            }
            let expected = step.wanted.clone().unwrap_or_else(|| describe(&wanted));
            let breach = self.breach(format!("the client {actual}; expected {expected}"), expected, actual, None, None);
            return Err(self.scope.report(self.scope.case.level, Breach { needs_rerun: true, ..breach }));
        };
        let (what, reply) = {
            let (transcript, entry) = (self.recorder.read(), self.what_happened(at));
            let previous = start.checked_sub(1).map(|last| transcript.entries[last].at).unwrap_or_default();
            let mut reply = transcript.entries[at].value.clone();
            reply["message"] = reply.clone();
            reply["millis"] = json!(transcript.entries[at].at.saturating_sub(previous).as_millis() as u64);
            (format!("the client {entry}"), reply)
        };
        self.cursor = at + 1;
        self.mark(step, at + 1);
        let outcome = self.judge(step, &what, Some(reply), Some(at));
        self.evidence_start = at;
        outcome
    }

    async fn never(&mut self, step: &Step, unwanted: Value) -> Result<(), Abort> {
        let will_end = self.facts.variables["finishes"] == true && self.driver.is_none();
        let silence = step.within.map_or(if will_end { self.silence_limit } else { QUIET }, |it| it.0);
        let Some(at) = self.find(&unwanted, self.start(step).unwrap_or_default(), silence).await? else {
            return Ok(());
        };
        let what = self.what_happened(at);
        let expected = step.wanted.clone().unwrap_or("nothing of the kind".into());
        self.evidence_start = self.evidence_start.min(at);
        let actual = what.trim_start_matches("sent ").to_owned();
        let breach = self.breach(format!("the client {what}; expected {expected}"), expected, actual, Some(at), None);
        Err(self.scope.report(self.scope.case.level, breach))
    }

    async fn request(&mut self, step: &Step, mut command: Value, driver: Driver<'_>) -> Result<(), Abort> {
        if let Some(limit) = step.within {
            template::overlay(&mut command, json!({"timeout": limit.0.as_millis() as u64}));
        }
        let (what, method) = (describe(&command), describe(&json!({"method": command["method"]})));
        self.cursor = self.recorder.read().entries.len();
        self.evidence_start = self.evidence_start.max(self.cursor.saturating_sub(1));
        let (is_crash, actual) = match driver.command(command).await {
            Ok(report) if report.get("unsupported").is_some() => {
                return Err(Abort::untested(format!("the driver cannot do {method}")));
            }
            Ok(report) => {
                let next_entry = self.recorder.read().entries.len();
                self.mark(step, next_entry);
                let outcome = match report.get("error") {
                    Some(error) => format!("the error {}", brief(error.get("message").unwrap_or(error))),
                    None => "a result".to_owned(),
                };
                return self.judge(step, &format!("{what} gave {outcome}"), Some(report), None);
            }
            Err(NoReport::Silent) if step.optional => return Err(Abort::nothing_to_test(step)),
            Err(NoReport::Silent) => (false, format!("was still waiting after {:.1?}", self.silence_limit)),
            Err(NoReport::Exited) => (true, driver.process.how_it_ended().await),
        };
        let breach =
            self.breach(format!("the client {actual} in {what}"), "a result or an error".into(), actual, None, None);
        let level = if is_crash { Level::Must } else { self.scope.case.level };
        Err(self.scope.report(level, Breach { needs_rerun: true, is_crash, ..breach }))
    }

    /// An entry in words that follow "the client".
    fn what_happened(&self, at: usize) -> String {
        let transcript = self.recorder.read();
        let entry = &transcript.entries[at].value;
        match entry["event"].as_str() {
            Some("done") if entry["running"] != 0 && entry["ok"] == true => "left its server running".to_owned(),
            Some("done") => transcript.end.clone().unwrap_or("ended".to_owned()),
            Some("malformed") => "sent a request that is not valid HTTP".to_owned(),
            Some("idle") => "fell silent".to_owned(),
            Some("launch") => "started its server".to_owned(),
            Some("shutdown") if entry["orderly"] == true => "closed its server's input".to_owned(),
            Some("shutdown") => "killed its server".to_owned(),
            Some("disconnect") => "closed a response stream".to_owned(),
            _ => format!("sent {}", describe(entry)),
        }
    }

    /// `at` is the reply's entry, if it has one.
    fn judge(&mut self, step: &Step, what: &str, reply: Option<Value>, at: Option<usize>) -> Result<(), Abort> {
        let reply = reply.map(Rc::new);
        let is_ending = reply.as_ref().is_some_and(|reply| reply["event"] == "done" || reply["event"] == "idle");
        let is_crash = is_ending && reply.as_ref().is_some_and(|reply| reply["crashed"] == true);
        let expectations = self.scope.expectations(step, reply.as_ref());
        self.scope.judge(step, expectations, reply.as_deref(), |_, Mismatch { path, expected, actual }| {
            let actual = actual.as_ref().map_or("nothing".to_owned(), |it| brief_at(path, it));
            let expected = step.wanted.clone().unwrap_or_else(|| shorten(expected, 300));
            let message = match &*path.join(".") {
                path if step.wanted.is_some() && (is_ending || WHOLE.contains(&path)) => {
                    format!("{what}; expected {expected}")
                }
                path if actual == "nothing" => format!("{what} without {path}; expected {expected}"),
                path => format!("{what}, where {path} is {actual}; expected {expected}"),
            };
            let actual = if is_ending { what.trim_start_matches("the client ").to_owned() } else { actual };
            let breach = self.breach(message, expected, actual, at, at.map(|_| pointer(path)));
            Breach { needs_rerun: is_ending, is_crash, ..breach }
        })
    }

    /// Its evidence ends with the entry `at`, in which `place` is at fault.
    fn breach(
        &self,
        message: String,
        expected: String,
        actual: String,
        at: Option<usize>,
        place: Option<String>,
    ) -> Breach {
        let message = self.scope.about.as_ref().map(|about| format!("after {about}, {message}")).unwrap_or(message);
        let evidence = self.recorder.read().evidence(self.evidence_start, at, place.as_deref());
        Breach { message, expected, actual, evidence, ..Breach::default() }
    }
}

/// An entry, a command, or a pattern for either, in a few words.
pub fn describe(entry: &Value) -> String {
    let (message, http) = (Message(entry), &entry["http"]);
    let method = message.method().filter(|method| *method != "$absent");
    let text = match (method, message.subject(), http["method"].as_str().zip(http["path"].as_str())) {
        (Some(method), Some(subject), _) => format!("{method} \"{subject}\""),
        (Some(method), ..) => method.to_owned(),
        _ if entry["event"] == "shutdown" => "its server to be stopped".to_owned(),
        _ if entry.get("id").is_some() && entry.get("event").is_none() => {
            format!("a response to {}", brief(&entry["id"]))
        }
        (.., Some((method, path))) => format!("{method} {}", path.split('?').next().unwrap_or_default()),
        _ => Described(entry).to_string(),
    };
    shorten(&text, 160)
}
