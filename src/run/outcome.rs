//! What came of a case, for a server or for a client.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use crate::case::Step;
use crate::peer::{Call, Connection, NoResponse, Refusal, Refused};
use crate::spec::Level;
use crate::verdict::Evidence;

pub const KEPT_FAILING: &str = "the server kept failing before this could be tested; fix its crashes and hangs first";
pub const NEEDS_TWO_PROCESSES: &str = "it takes two processes of the server at once, and only one can run";

/// An expectation that was not met.
#[derive(Debug, Clone, Default)]
pub struct Breach {
    pub level: Level,
    pub subject: Option<String>,
    pub message: String,
    pub expected: String,
    pub actual: String,
    pub evidence: Vec<Evidence>,
    /// Another case or a busy machine might have caused it, as with an error without an id or a silent client.
    pub needs_rerun: bool,
    /// The target died, which is reported even if it does not recur.
    pub is_crash: bool,
    /// The method of the request that was refused, and how.
    pub refused: Option<(String, Refusal)>,
}

/// A request went unanswered. Whose fault that is shows only when the case runs again.
#[derive(Clone)]
pub struct Unanswered {
    /// What had been sent, in words.
    pub sent: String,
    pub cause: NoResponse,
    pub subject: Option<String>,
    pub evidence: Vec<Evidence>,
    pub connection: Option<Arc<Connection>>,
    /// It happened while the facts that many cases share were being gathered.
    pub in_facts: bool,
}

impl Unanswered {
    pub fn new(sent: String, cause: NoResponse, evidence: Vec<Evidence>, connection: Option<Arc<Connection>>) -> Self {
        Self { sent, cause, subject: None, evidence, connection, in_facts: false }
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.cause, NoResponse::Closed(_))
    }
}

/// Why a sequence of steps did not reach its end.
#[derive(Clone)]
pub enum Abort {
    /// The breach has been recorded.
    Breached,
    /// Without a reason, the case's own applies.
    Untested(Option<String>),
    Skipped(String),
    /// Something that is no fault came in between, such as the end of a session. The case may get further alone.
    Interrupted(&'static str),
    Unanswered(Box<Unanswered>),
}

impl Abort {
    pub fn nothing_to_test(step: &Step) -> Self {
        step.skip.clone().map_or_else(|| Self::Untested(step.untested.clone()), Self::Skipped)
    }

    pub fn untested(reason: impl ToString) -> Self {
        Self::Untested(Some(reason.to_string()))
    }

    /// What it means that a call got no response. mcproof's own limits are never the server's fault.
    pub fn no_response(call: &Call, cause: NoResponse, sent: String) -> Self {
        let tool_timed_out = &call.connection.tool_timed_out;
        match cause {
            cause if cause.is_given_up() => Self::untested(cause),
            NoResponse::Silent(_) if call.may_be_slow() || tool_timed_out.load(Ordering::Relaxed) => {
                tool_timed_out.store(true, Ordering::Relaxed);
                let what = if call.may_be_slow() && !call.runs_a_tool() { "a request" } else { "a tool" };
                Self::untested(format!("{what} took longer than mcproof waits; allow more with --timeout"))
            }
            cause => Self::unanswered(call, cause, sent),
        }
    }

    /// The same, for a request that no step describes.
    pub fn of_call(call: &Call, cause: NoResponse) -> Self {
        Self::no_response(call, cause, call.sent.describe())
    }

    pub fn unanswered(call: &Call, cause: NoResponse, sent: String) -> Self {
        Self::Unanswered(Unanswered::new(sent, cause, call.evidence(None), Some(Arc::clone(&call.connection))).into())
    }
}

impl From<Refused> for Abort {
    fn from(refusal: Refused) -> Self {
        Self::untested(refusal)
    }
}

#[derive(Clone, Default)]
pub struct CaseResult {
    pub breaches: Vec<Breach>,
    pub abort: Option<Abort>,
    /// The last thing that it sent, with its evidence: what to blame if the server turns out to be dead.
    pub last_sent: Option<(String, Vec<Evidence>)>,
    /// It sent something that is no valid message.
    pub sent_malformed: bool,
}

impl From<Abort> for CaseResult {
    fn from(abort: Abort) -> Self {
        Self { abort: Some(abort), ..Self::default() }
    }
}

impl CaseResult {
    /// Whether it may get further as the first case on new connections.
    pub fn needs_fresh_start(&self) -> bool {
        match &self.abort {
            Some(Abort::Untested(Some(reason))) => reason == NEEDS_TWO_PROCESSES,
            abort => matches!(abort, Some(Abort::Interrupted(_))),
        }
    }

    pub fn unanswered(&self) -> Option<&Unanswered> {
        match &self.abort {
            Some(Abort::Unanswered(unanswered)) => Some(unanswered),
            _ => None,
        }
    }

    /// The request that went unanswered on a connection that stayed open.
    pub fn silence(&self) -> Option<&Unanswered> {
        self.unanswered().filter(|unanswered| matches!(unanswered.cause, NoResponse::Silent(_)))
    }
}
