//! Takes the steps of one case: reads the transcript as it grows, and gives a driver its commands.

use std::collections::HashMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::launch::Driver;
use super::process::NoResponse;
use crate::case::pattern::{Described, compare};
use crate::case::{Action, Case, Pattern, Step, Template, When, template};
use crate::peer::transcript::{Recorder, Transcript};
use crate::run::{Breach, Played, Stop};
use crate::spec::{Level, Revision, Transport};
use crate::verdict::{brief, brief_at, shorten};
use crate::wire::Message;
use crate::wire::path::{declares, pointer, select};

/// How long `never` listens to a client that has no end to wait for.
const QUIET: Duration = Duration::from_millis(300);

/// What is known of the client before a case begins.
#[derive(Debug, Clone)]
pub struct Facts {
    pub revision: Revision,
    pub transport: Transport,
    /// The variables of `suite::CLIENT_FACTS`.
    pub variables: Value,
}

pub struct Script<'a> {
    case: &'a Case,
    facts: &'a Facts,
    recorder: &'a Recorder,
    patience: Duration,
    variables: Value,
    /// The first entry that `receive` has not passed.
    cursor: usize,
    /// Where evidence starts.
    anchor: usize,
    /// The first entry after each named step.
    marks: HashMap<&'a str, usize>,
    /// What the server did, as the last `about` has it.
    provocation: Option<String>,
    breaches: Vec<Breach>,
}

impl Facts {
    /// Why something does not apply to this client, if it does not.
    pub fn excludes(&self, when: &When) -> Option<String> {
        let undeclared = || when.capability.0.iter().find(|name| !declares(&self.variables["capabilities"], name));
        let out_of_scope = when.scope().excludes(self.revision, self.transport).map(str::to_owned);
        out_of_scope.or_else(|| undeclared().map(|name| format!("the client does not declare {name}")))
    }
}

impl<'a> Script<'a> {
    pub fn new(case: &'a Case, facts: &'a Facts, recorder: &'a Recorder, patience: Duration) -> Self {
        let (variables, (cursor, anchor, marks, provocation, breaches)) = (facts.variables.clone(), Default::default());
        Self { case, facts, recorder, patience, variables, cursor, anchor, marks, provocation, breaches }
    }

    /// Judges a client that goes its own way.
    pub async fn watch(mut self) -> Played {
        let stop = self.take_all(&self.case.steps, &mut None).await.err();
        Played { breaches: self.breaches, stop, last: None }
    }

    /// Connects first, unless the case does that itself.
    pub async fn drive(mut self, driver: &mut Driver<'_>) -> Played {
        let connects = self.case.steps[0].request.as_ref().is_some_and(|first| first.value["method"] == "connect");
        let connected =
            connects || driver.command(json!({"method": "connect"})).await.is_ok_and(|it| it["result"].is_object());
        let stop = match connected {
            true => self.take_all(&self.case.steps, &mut Some(driver)).await.err(),
            false => Some(Stop::untested("the driver could not connect")),
        };
        Played { breaches: self.breaches, stop, last: None }
    }

    async fn take_all(&mut self, steps: &'a [Step], driver: &mut Option<&mut Driver<'_>>) -> Result<(), Stop> {
        for step in steps {
            let holds = |(path, wanted): (&String, &Pattern)| {
                compare(&self.fill(&wanted.0), select(&self.variables, path).as_ref()).is_ok()
            };
            if step.when.as_ref().is_some_and(|when| self.facts.excludes(when).is_some())
                || !step.condition.iter().all(holds)
            {
                continue;
            }
            if let Some(about) = &step.about {
                self.provocation = template::plain(self.fill(about)).as_str().map(str::to_owned);
            }
            match (step.action(), &step.never, driver.as_deref_mut()) {
                (_, Some(unwanted), driver) => self.never(step, self.fill(&unwanted.0), driver.is_some()).await?,
                (Action::Receive(wanted), ..) => self.receive(step, self.fill(&wanted.0)).await?,
                (Action::Request(command), _, Some(driver)) => self.request(step, command, driver).await?,
                (Action::Check(value), ..) => {
                    let value = Some(self.fill(value)).filter(|it| it != template::ABSENT).map(template::plain);
                    self.conclude(step, "what the client did", value, None)?;
                }
                (Action::Wait(time), ..) => tokio::time::sleep(time).await,
                (Action::Steps(nested), ..) => Box::pin(self.take_all(nested, driver)).await?,
                _ => return Err(Stop::Untested(None)),
            }
        }
        Ok(())
    }

    fn fill(&self, template: &Template) -> Value {
        template.fill(&|path| select(&self.variables, path))
    }

    /// Waits for the first entry that matches, from `start` on.
    async fn find(&self, wanted: &Value, start: usize, silence: Duration) -> Result<Option<usize>, Stop> {
        let (mut found, mut searched) = (None, start);
        let search = |transcript: &Transcript| {
            found = transcript.find(wanted, searched);
            searched = searched.max(transcript.entries.len());
            found.is_some()
        };
        self.recorder.until(silence, search).await;
        match found.is_none() && self.recorder.read().is_full() {
            true => Err(Stop::untested("the client sent more than mcproof records of one launch")),
            false => Ok(found),
        }
    }

    fn start(&self, step: &Step) -> Option<usize> {
        self.marks.get(step.from.as_deref()?).copied()
    }

    async fn receive(&mut self, step: &'a Step, wanted: Value) -> Result<(), Stop> {
        let (start, silence) = (self.start(step).unwrap_or(self.cursor), step.within.map_or(self.patience, |it| it.0));
        let Some(at) = self.find(&wanted, start, silence).await? else {
            if step.optional {
                return Err(Stop::idle(step));
            }
            let transcript = self.recorder.read();
            let doubtful = transcript.first(&json!({"event": "done"})).is_none();
            let actual = transcript.end.clone().unwrap_or(format!("sent none in {silence:.1?}"));
            let expected = step.wanted.clone().unwrap_or_else(|| describe(&wanted));
            let message = format!("expected {expected}, but the client {actual}");
            let (level, evidence) = (self.case.level, transcript.evidence(self.anchor, None, None));
            return Err(self.breach(Breach {
                level,
                subject: None,
                message,
                expected,
                actual,
                evidence,
                doubtful,
                is_crash: false,
            }));
        };
        let (mut value, fate) = {
            let transcript = self.recorder.read();
            let previous = start.checked_sub(1).map(|last| transcript.entries[last].at).unwrap_or_default();
            let mut value = transcript.entries[at].value.clone();
            value["millis"] = json!(transcript.entries[at].at.saturating_sub(previous).as_millis() as u64);
            (value, transcript.end.clone())
        };
        self.cursor = at + 1;
        self.marks.extend(step.name.as_deref().map(|name| (name, at + 1)));
        let what = match fate.filter(|_| value["event"] == "done") {
            Some(fate) => format!("the client {fate}"),
            None => format!("the client sent {}", describe(&value)),
        };
        let outcome = self.conclude(step, &what, Some(std::mem::take(&mut value)), Some(at));
        self.anchor = at;
        outcome
    }

    async fn never(&mut self, step: &Step, unwanted: Value, is_driven: bool) -> Result<(), Stop> {
        let usual = if self.variables["finishes"] == true && !is_driven { self.patience } else { QUIET };
        let start = self.start(step).unwrap_or_default();
        let Some(at) = self.find(&unwanted, start, step.within.map_or(usual, |it| it.0)).await? else { return Ok(()) };
        let transcript = self.recorder.read();
        let (entry, expected) = (&transcript.entries[at].value, step.wanted.clone().unwrap_or("none".into()));
        let (verb, actual) = match transcript.end.clone().filter(|_| entry["event"] == "done") {
            Some(fate) => ("", fate),
            None => ("sent ", describe(entry)),
        };
        let message = format!("the client {verb}{actual}; expected {expected}");
        let (level, evidence) = (self.case.level, transcript.evidence(self.anchor.min(at), Some(at), None));
        Err(self.breach(Breach {
            level,
            subject: None,
            message,
            expected,
            actual,
            evidence,
            doubtful: false,
            is_crash: false,
        }))
    }

    async fn request(&mut self, step: &'a Step, command: &Template, driver: &mut Driver<'_>) -> Result<(), Stop> {
        let mut command = template::plain(self.fill(command));
        if let Some(limit) = step.within {
            template::overlay(&mut command, json!({"timeout": limit.0.as_millis() as u64}));
        }
        let what = describe(&command);
        self.cursor = self.recorder.read().entries.len();
        self.anchor = self.anchor.max(self.cursor.saturating_sub(1));
        let (is_crash, actual) = match driver.command(command.clone()).await {
            Ok(report) if report.get("unsupported").is_some() => {
                return Err(Stop::Untested(Some(format!(
                    "the driver cannot do {}",
                    describe(&json!({"method": command["method"]}))
                ))));
            }
            Ok(report) => {
                self.marks.extend(step.name.as_deref().map(|name| (name, self.recorder.read().entries.len())));
                let outcome = match report.get("error") {
                    Some(error) => format!("the error {}", brief(error.get("message").unwrap_or(error))),
                    None => "a result".to_owned(),
                };
                return self.conclude(step, &format!("{what} gave {outcome}"), Some(report), None);
            }
            Err(NoResponse::Silent) if step.optional => return Err(Stop::Untested(None)),
            Err(NoResponse::Silent) => (false, format!("was still waiting after {:.1?}", self.patience)),
            Err(NoResponse::Exited) => (true, driver.fate().await),
        };
        let level = if is_crash { Level::Must } else { self.case.level };
        let (message, expected) = (format!("the client {actual} in {what}"), "a result or an error".to_owned());
        let evidence = self.recorder.read().evidence(self.anchor, None, None);
        Err(self.breach(Breach { level, subject: None, message, expected, actual, evidence, doubtful: true, is_crash }))
    }

    /// Names what a step came upon, and judges it. `at` is its entry, if it has one.
    fn conclude(&mut self, step: &Step, what: &str, value: Option<Value>, at: Option<usize>) -> Result<(), Stop> {
        if let (Some(name), Some(value)) = (&step.name, &value) {
            self.variables[name] = value.clone();
        }
        if step.given.as_ref().is_some_and(|given| compare(&self.fill(&given.0), value.as_ref()).is_err()) {
            return Err(Stop::idle(step));
        }
        let level = self.case.level;
        for (pattern, level, stops) in [(&step.expect, level, true), (&step.should, level.min(Level::Should), false)] {
            let Some(Err(mismatch)) = pattern.as_ref().map(|it| compare(&self.fill(&it.0), value.as_ref())) else {
                continue;
            };
            let actual = mismatch.actual.as_ref().map_or("nothing".to_owned(), |it| brief_at(&mismatch.path, it));
            let expected = step.wanted.clone().unwrap_or_else(|| shorten(&mismatch.expected, 300));
            let message = match &*mismatch.path.join(".") {
                "" | "method" | "event" | "ok" | "result" | "error" if step.wanted.is_some() => {
                    format!("{what}; expected {expected}")
                }
                path => format!("{what}, where {path} is {actual}; expected {expected}"),
            };
            let pointer = pointer(&mismatch.path);
            let evidence = self.recorder.read().evidence(self.anchor, at, at.map(|_| &*pointer));
            let stop = self.breach(Breach {
                level,
                subject: None,
                message,
                expected,
                actual,
                evidence,
                doubtful: false,
                is_crash: false,
            });
            if stops {
                return Err(stop);
            }
        }
        Ok(())
    }

    fn breach(&mut self, mut breach: Breach) -> Stop {
        if let Some(provocation) = &self.provocation {
            breach.message = format!("after {provocation}, {}", breach.message);
        }
        self.breaches.push(breach);
        Stop::Breached
    }
}

/// An entry, a command, or a pattern for either, in a few words.
pub fn describe(entry: &Value) -> String {
    let (message, http) = (Message(entry), &entry["http"]);
    let text = match (message.method(), message.subject(), http["method"].as_str().zip(http["path"].as_str())) {
        (Some(method), Some(subject), _) => format!("{method} \"{subject}\""),
        (Some(method), ..) => method.to_owned(),
        _ if entry["event"] == "shutdown" => "the end of its server".to_owned(),
        _ if entry.get("id").is_some() && entry.get("event").is_none() => {
            format!("a response to {}", brief(&entry["id"]))
        }
        (.., Some((method, path))) => format!("{method} {}", path.split('?').next().unwrap_or_default()),
        _ => Described(entry).to_string(),
    };
    shorten(&text, 160)
}
