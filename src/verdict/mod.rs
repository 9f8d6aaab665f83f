//! The one result model: every verb that judges produces it, and every report is drawn from it.

mod evidence;
mod mask;

use serde::{Deserialize, Serialize};

pub use evidence::Evidence;
pub use mask::Secrets;

use crate::spec::{Check, Level, Revision, Transport, clauses};
use crate::wire::Side;

/// The version of the JSON report.
pub const FORMAT: u32 = 1;

/// From the least severe to the most.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    strum::Display,
)]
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
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Verdict {
    pub id: String,
    pub outcome: Outcome,
    pub revision: Revision,
    pub transport: Transport,
    /// Who was judged.
    #[serde(default)]
    pub side: Side,
    /// What is at fault, such as a method or a tool. The same from run to run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// What the check requires.
    #[serde(default)]
    pub about: String,
    pub clauses: Vec<String>,
    /// One sentence: what was sent, what was expected, and what came.
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<String>,
    /// The few messages that show it.
    pub evidence: Vec<Evidence>,
    /// The case that provoked a monitor rule's finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    /// The path of a case file that shows it again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reproducer: Option<String>,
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
            clauses: clauses::resolve(check, revision),
            message,
            expected: None,
            actual: None,
            evidence: Vec::new(),
            case: None,
            reproducer: None,
        }
    }
}

/// The implementation that was judged.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct Subject {
    /// What it calls itself.
    pub name: Option<String>,
    pub version: Option<String>,
    /// Its command line or URL.
    pub address: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct Run {
    pub format: u32,
    /// The version of mcproof that made it.
    pub mcproof: String,
    pub target: Subject,
    /// The arguments that run it again, from the verb on, without those that select checks or reports.
    pub arguments: Vec<String>,
    /// An RFC 3339 time.
    pub started: String,
    pub seconds: f64,
    /// Whether warnings fail the run.
    pub strict: bool,
    /// Why there is no verdict, if there is none. The results that were reached still stand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_verdict: Option<String>,
    /// The tools that the call policy kept mcproof from calling.
    pub tools_left_alone: Vec<String>,
    pub results: Vec<Verdict>,
}

/// The exit status of the process.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    BadUsage = 2,
    NoVerdict = 3,
}

impl Run {
    pub fn begin(address: String) -> Self {
        Self {
            format: FORMAT,
            mcproof: env!("CARGO_PKG_VERSION").to_owned(),
            target: Subject { address, ..Subject::default() },
            started: humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string(),
            ..Self::default()
        }
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.results.iter().filter(|verdict| verdict.outcome == outcome).count()
    }

    pub fn status(&self) -> Status {
        let tested = self.results.iter().any(|verdict| verdict.outcome >= Outcome::Pass);
        if self.no_verdict.is_some() || !tested || self.count(Outcome::Error) > 0 {
            Status::NoVerdict
        } else if self.count(Outcome::Fail) > 0 || (self.strict && self.count(Outcome::Warn) > 0) {
            Status::Failed
        } else {
            Status::Passed
        }
    }
}
