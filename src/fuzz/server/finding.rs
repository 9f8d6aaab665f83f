//! What can go wrong, and how it is reported.

use crate::fuzz::input::{Input, Payload, Step, is_standard, nature};
use crate::peer::MADE_UP;
use crate::spec::{Check, Revision, Transport};
use crate::system::ORDERLY_EXIT;
use crate::verdict::{Cause, Evidence, Outcome, Verdict};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Symptom {
    Crash,
    Hang,
    Unanswered,
    /// A monitor's rule was broken. A subject that is no method, such as a tool, tells causes apart.
    Breach(String, Option<String>),
}

/// One occurrence of a symptom.
#[derive(Debug, Clone)]
pub struct Observation {
    pub symptom: Symptom,
    /// What the server did, such as "exited with status 1".
    pub what: String,
    evidence: Vec<Evidence>,
    breach: Option<Box<Verdict>>,
}

/// How a session begins.
#[derive(Debug, Clone, Copy)]
pub struct Start {
    pub revision: Revision,
    /// Without this, the inputs are the first thing that the server hears.
    pub opened: bool,
    /// A cheap request that the server is known to answer.
    pub barrier: &'static str,
    /// It has listed tools before, so it is worth asking again.
    pub has_tools: bool,
}

/// A symptom with the input that causes it.
#[derive(Debug, Clone)]
pub struct Finding {
    pub observation: Observation,
    pub input: Input,
    pub start: Start,
    /// For each step, whether it is must_answer an answer.
    pub must_answer: Vec<bool>,
    /// What was sent.
    pub evidence: Vec<Evidence>,
}

/// What a campaign checks besides the rules for all traffic.
pub fn checks() -> impl Iterator<Item = Check<'static>> {
    [Symptom::Crash, Symptom::Hang, Symptom::Unanswered].into_iter().filter_map(|symptom| symptom.check())
}

impl Symptom {
    pub fn check(&self) -> Option<Check<'static>> {
        let (id, about, clause) = match self {
            Self::Crash => ("fuzz/crash", "No input makes the server exit or stop serving.", "robustness#crash"),
            Self::Hang => ("fuzz/hang", "No input makes the server stop answering.", "robustness#hang"),
            Self::Unanswered => ("fuzz/unanswered", "Each well-formed request is answered.", "robustness#unanswered"),
            Self::Breach(..) => return None,
        };
        Some(Check::must(id, about, vec![clause]))
    }

    /// Whether it shows only by waiting.
    pub fn is_silence(&self) -> bool {
        matches!(self, Self::Hang | Self::Unanswered)
    }

    pub fn is_breach(&self) -> bool {
        matches!(self, Self::Breach(..))
    }
}

impl Observation {
    pub fn of(symptom: Symptom, what: String, evidence: Vec<Evidence>) -> Self {
        Self { symptom, what, evidence, breach: None }
    }

    pub fn of_breach(verdict: Verdict) -> Self {
        let subject = verdict.subject.clone().filter(|subject| !is_standard(subject));
        let (symptom, what) = (Symptom::Breach(verdict.id.clone(), subject), verdict.message.clone());
        Self { symptom, what, evidence: verdict.evidence.clone(), breach: Some(Box::new(verdict)) }
    }
}

impl Finding {
    /// For an input that was not sent again.
    pub fn new(observation: Observation, input: Input, start: Start) -> Self {
        Self { observation, input, start, must_answer: Vec::new(), evidence: Vec::new() }
    }

    /// What is at fault: the tool or the method of the last step, or the nature of its bytes.
    pub fn subject(&self) -> Option<String> {
        let last = self.input.steps.last()?;
        let subject = match (&last.payload, last.tool(), last.method()) {
            (Payload::Raw(bytes, _), ..) => nature(bytes),
            (_, Some(tool), _) if !tool.is_empty() && !tool.starts_with(MADE_UP) => tool,
            (.., Some(method)) if method == self.start.barrier => "any request",
            (.., Some(method)) if is_standard(method) => method,
            (.., Some(_)) => "an unknown method",
            (.., None) => "a message without a method",
        };
        Some(subject.to_owned())
    }

    /// The input, in words.
    pub fn cause(&self) -> String {
        format!("{}{}", self.input, if self.start.opened { "" } else { ", sent before initialization" })
    }

    pub fn verdict(&self, transport: Transport) -> Verdict {
        let Observation { symptom, what, evidence, breach } = &self.observation;
        let Some(check) = symptom.check() else {
            let mut verdict = Verdict { case: None, ..*breach.clone().expect("a breach has its verdict") };
            if !self.input.steps.is_empty() {
                verdict.message = format!("{what} The cause is {}.", self.cause());
            }
            verdict.revision = self.start.revision;
            return verdict;
        };
        let message = format!("the server {what} after {}", self.cause());
        let sent = self.evidence.iter().filter(|_| *symptom != Symptom::Unanswered);
        let is_malformed_exit = *symptom == Symptom::Crash && self.input.steps.iter().any(Step::is_malformed);
        let outcome = if is_malformed_exit && what == ORDERLY_EXIT { Outcome::Warn } else { Outcome::Fail };
        Verdict {
            cause: is_malformed_exit.then(|| Cause::of_failure(what, evidence, true, 0)),
            subject: self.subject(),
            evidence: sent.chain(evidence).cloned().collect(),
            ..Verdict::new(&check, outcome, self.start.revision, transport, message)
        }
    }
}
