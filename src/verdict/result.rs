//! The result of one check, and what tells one finding from another.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::Display;

use super::advice::{Advice, Layer};
use super::brief::shorten;
use super::causes::{Cause, Symptom};
use super::evidence::Evidence;
use super::sdks;
use crate::spec::{Check, Level, Revision, Transport, clauses};
use crate::wire::Side;

/// From the least severe to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    /// Does not apply: another revision, another transport, or a capability that was never declared.
    Skip,
    /// Applies, but could not be exercised.
    Untested,
    /// Was exercised and held.
    Pass,
    /// Legal, but worth knowing.
    Note,
    /// A SHOULD was broken, or the sources conflict.
    Warn,
    /// A MUST was broken, or the target crashed or hung.
    Fail,
    /// The harness's own failure.
    Error,
}

impl Outcome {
    pub fn of_breach(level: Level) -> Self {
        match level {
            Level::Must => Self::Fail,
            Level::Should => Self::Warn,
            Level::Note => Self::Note,
        }
    }

    pub fn is_finding(self) -> bool {
        matches!(self, Self::Warn | Self::Fail)
    }
}

/// What one check found on one revision and transport. A check has one verdict for each subject at fault.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Verdict {
    pub id: String,
    pub outcome: Outcome,
    pub revision: Revision,
    pub transport: Transport,
    /// Who was judged.
    #[serde(default)]
    pub side: Side,
    /// The tool, prompt, resource or template at fault, or else the method. The same from run to run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// What the check requires.
    #[serde(default)]
    pub about: String,
    /// Whose it usually is. Every note, warning and failure has this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layer: Option<Layer>,
    /// What the breach does to users.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub impact: Option<String>,
    /// How to fix it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
    /// The SDKs, each with its version, whose smallest server has this finding too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sdks: Vec<String>,
    pub clauses: Vec<String>,
    /// One sentence: what was sent, what was expected, and what came.
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<String>,
    /// The few messages that show it.
    pub evidence: Vec<Evidence>,
    /// What other checks found that has the same cause.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub symptoms: Vec<Symptom>,
    #[doc(hidden)]
    #[serde(skip)]
    pub cause: Option<Cause>,
    /// The case that provoked a monitor rule's finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    /// The path of a case file that shows it again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reproducer: Option<String>,
    /// The baseline lists this finding, so it does not fail the run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub excused: bool,
    /// The hosts in which this does harm, though MCP allows it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hosts: Vec<HostEffect>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HostEffect {
    /// As `--host` takes it.
    pub host: String,
    pub effect: Effect,
}

/// What a finding costs in a host, from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// Only older releases of the host are affected.
    Former,
    /// The model sees something other than what the server sent.
    Change,
    /// The tool cannot be used.
    Tool,
    /// No tool can be used.
    Server,
}

/// What tells one finding from another, from run to run.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Key {
    pub id: String,
    pub revision: Revision,
    pub transport: Transport,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}

impl Key {
    /// Everything but the id, in words.
    pub fn place(&self) -> String {
        let subject = self.subject.as_ref().map(|subject| format!(", {subject}")).unwrap_or_default();
        format!("{} {}{subject}", self.revision, self.transport)
    }
}

impl Verdict {
    pub fn new(check: &Check, outcome: Outcome, revision: Revision, transport: Transport, message: String) -> Self {
        Self {
            id: check.id.to_owned(),
            outcome,
            revision,
            transport,
            side: if let [only] = check.sides { *only } else { Side::Server },
            subject: None,
            about: check.about.to_owned(),
            layer: None,
            impact: None,
            fix: None,
            sdks: Vec::new(),
            clauses: clauses::resolve(check, revision),
            message,
            expected: None,
            actual: None,
            evidence: Vec::new(),
            symptoms: Vec::new(),
            cause: None,
            case: None,
            reproducer: None,
            excused: false,
            hosts: Vec::new(),
        }
    }

    pub fn layer(&self) -> Layer {
        self.layer.or_else(|| Advice::of(&self.id).map(|advice| advice.layer)).unwrap_or_default()
    }

    /// Gives a finding the advice on its check, unless its case or an earlier report has given it some.
    pub(super) fn advise(&mut self) {
        if !(self.outcome.is_finding() || self.outcome == Outcome::Note) {
            return;
        }
        self.layer = Some(self.layer());
        if let Some(Advice { impact, fix, .. }) = Advice::of(&self.id) {
            self.impact.get_or_insert_with(|| impact.clone());
            self.fix.get_or_insert_with(|| fix.clone());
        }
        if self.sdks.is_empty() {
            self.sdks = sdks::with_finding(self);
        }
    }

    /// Adds a clause to the message.
    pub fn remark(&mut self, clause: &str) {
        let (sentence, stop) = self.message.strip_suffix('.').map_or((&*self.message, ""), |sentence| (sentence, "."));
        self.message = format!("{sentence}; {clause}{stop}");
    }

    /// Its check, revision, transport and side, in the order of every report.
    pub(super) fn position(&self) -> impl Ord {
        (&self.id, Reverse(self.revision), self.transport, self.side)
    }

    pub fn key(&self) -> Key {
        Key { id: self.id.clone(), revision: self.revision, transport: self.transport, subject: self.subject.clone() }
    }
}

/// A name or URI as a subject. A long one is cut and ends in a hash, so that it still differs from every other.
pub fn subject(name: &str) -> String {
    const LONGEST: usize = 120;
    if name.chars().nth(LONGEST).is_none() {
        return name.to_owned();
    }
    let digest = ring::digest::digest(&ring::digest::SHA256, name.as_bytes());
    let hash: String = digest.as_ref()[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    shorten(name, LONGEST) + &hash
}
