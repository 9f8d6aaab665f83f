//! What came of a case, for a server or for a client, and the verdicts that this amounts to.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use crate::case::{Case, Step};
use crate::peer::{Call, Connection, NoResponse, Refused};
use crate::spec::Level;
use crate::verdict::{Evidence, Outcome, Verdict};

pub const UNWELL: &str = "the server kept failing before this could be tested; fix its crashes and hangs first";

pub const SOLITARY: &str = "it takes two processes of the server at once, and only one can run";
pub const NOT_AGAIN: &str = "it did not recur when the same was sent again";

/// An expectation that was not met.
#[derive(Debug, Clone)]
pub struct Breach {
    pub level: Level,
    pub subject: Option<String>,
    pub message: String,
    pub expected: String,
    pub actual: String,
    pub evidence: Vec<Evidence>,
    /// Another case or a busy machine might have caused it, as with an error without an id or a silent client.
    pub doubtful: bool,
    /// The target died, which is reported even if it does not recur.
    pub is_crash: bool,
}

/// A request went unanswered. Whose fault that is shows only when the case runs again.
#[derive(Clone)]
pub struct Disruption {
    /// What had been sent.
    pub after: String,
    pub lapse: NoResponse,
    pub subject: Option<String>,
    pub evidence: Vec<Evidence>,
    pub connection: Option<Arc<Connection>>,
    /// It happened while the facts that many cases share were being gathered.
    pub in_survey: bool,
}

/// Why a sequence of steps did not reach its end.
#[derive(Clone)]
pub enum Stop {
    /// The breach has been recorded.
    Breached,
    /// Without a reason, the case's own applies.
    Untested(Option<String>),
    Skipped(String),
    Disrupted(Box<Disruption>),
}

impl Stop {
    /// A step found nothing to test.
    pub fn idle(step: &Step) -> Self {
        step.skip.clone().map_or(Self::Untested(None), Self::Skipped)
    }

    pub fn untested(reason: impl ToString) -> Self {
        Self::Untested(Some(reason.to_string()))
    }

    /// What it means that a call got no answer. Our own limits are never the server's fault.
    pub fn of_lapse(call: &Call, lapse: NoResponse, after: String) -> Self {
        let overran = &call.connection.overran;
        match lapse {
            NoResponse::Oversized => Self::untested(lapse),
            NoResponse::Silent(_) if call.runs_a_tool() || overran.load(Ordering::Relaxed) => {
                overran.store(true, Ordering::Relaxed);
                Self::untested("a tool took longer than mcproof waits; allow more with --timeout")
            }
            lapse => Self::disrupted(call, lapse, after),
        }
    }

    pub fn disrupted(call: &Call, lapse: NoResponse, after: String) -> Self {
        let (evidence, connection) = (call.evidence(None), Some(Arc::clone(&call.connection)));
        Self::Disrupted(Box::new(Disruption { after, lapse, subject: None, evidence, connection, in_survey: false }))
    }
}

impl From<Refused> for Stop {
    fn from(refusal: Refused) -> Self {
        Self::untested(refusal)
    }
}

/// What came of a case.
#[derive(Clone, Default)]
pub struct Played {
    pub breaches: Vec<Breach>,
    pub stop: Option<Stop>,
    /// The last thing that it sent, with its evidence: what to blame if the server turns out to be dead.
    pub last: Option<(String, Vec<Evidence>)>,
}

impl Played {
    pub fn untested(reason: impl ToString) -> Self {
        Self { stop: Some(Stop::untested(reason)), ..Self::default() }
    }

    /// `idle` says why the case is untested if nothing else does. So is a disruption, until it has been confirmed.
    pub fn verdicts(&self, case: &Case, idle: &str, verdict: impl Fn(Outcome, &str) -> Verdict) -> Vec<Verdict> {
        let findings = self.breaches.iter().map(|breach| Verdict {
            subject: breach.subject.clone(),
            expected: Some(breach.expected.clone()),
            actual: Some(breach.actual.clone()),
            evidence: breach.evidence.clone(),
            ..verdict(Outcome::of_breach(breach.level), &breach.message)
        });
        let ending = match &self.stop {
            None => Some((Outcome::Pass, "held")),
            Some(Stop::Breached) => None,
            Some(Stop::Untested(reason)) => {
                Some((Outcome::Untested, reason.as_deref().or(case.untested.as_deref()).unwrap_or(idle)))
            }
            Some(Stop::Skipped(reason)) => Some((Outcome::Skip, &**reason)),
            Some(Stop::Disrupted(_)) => Some((Outcome::Untested, UNWELL)),
        };
        findings.chain(ending.map(|(outcome, message)| verdict(outcome, message))).collect()
    }

    /// Whether it stopped for want of a second process.
    pub fn is_crowded(&self) -> bool {
        matches!(&self.stop, Some(Stop::Untested(Some(reason))) if reason == SOLITARY)
    }

    /// The disruption, if it is only that no answer came.
    pub fn silence(&self) -> Option<&Disruption> {
        self.disruption().filter(|disruption| matches!(disruption.lapse, NoResponse::Silent(_)))
    }

    pub fn disruption(&self) -> Option<&Disruption> {
        match &self.stop {
            Some(Stop::Disrupted(disruption)) => Some(disruption),
            _ => None,
        }
    }
}
