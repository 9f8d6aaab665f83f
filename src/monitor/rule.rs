//! A rule: its id, level, clauses and scope, and one function that tests one part of the traffic.

use super::context::{Context, Topic};
use crate::spec::{Check, Level, Revision, Scope, Transport};
use crate::verdict::Evidence;
use crate::wire::{Event, Side};

/// `None` if the rule does not apply to this part, which does not count as a pass.
pub type RuleResult = Option<Result<(), Box<Violation>>>;

pub const PASS: RuleResult = Some(Ok(()));

pub fn fail(violation: impl Into<Violation>) -> RuleResult {
    Some(Err(Box::new(violation.into())))
}

/// Passes if `condition` holds.
pub fn require<B: Into<Violation>>(condition: bool, otherwise: impl FnOnce() -> B) -> RuleResult {
    if condition { PASS } else { fail(otherwise()) }
}

/// Passes if no `offender` was found.
pub fn forbid<T, B: Into<Violation>>(offender: Option<T>, describe: impl FnOnce(T) -> B) -> RuleResult {
    offender.map_or(PASS, |offender| fail(describe(offender)))
}

/// Passes if there is no violation. For a rule that several items of one message may break.
pub fn forbid_each(mut violations: impl Iterator<Item = Violation>) -> RuleResult {
    forbid(violations.next(), |first| Violation { others: violations.collect(), ..first })
}

/// `given(condition)?` returns from a rule that does not apply.
pub fn given(condition: bool) -> Option<()> {
    condition.then_some(())
}

#[derive(Debug, Default)]
pub struct Violation {
    /// Ends a sentence that opens with the message at fault, such as "The result of tools/list".
    pub problem: String,
    /// Where the fault is, as a JSON pointer from the value that the rule tested.
    pub pointer: String,
    pub subject: Option<String>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// An earlier event that the evidence needs, besides the request.
    pub earlier: Option<Event>,
    /// What the server logged about it.
    pub log: Vec<Evidence>,
    /// It is about no message, and `problem` is a whole sentence.
    pub stands_alone: bool,
    /// Set where this instance is graded below its rule.
    pub level: Option<Level>,
    /// The violations by further items of the same message.
    pub others: Vec<Violation>,
}

impl<T: Into<String>> From<T> for Violation {
    fn from(problem: T) -> Self {
        Self { problem: problem.into(), ..Self::default() }
    }
}

/// A text alone is a violation. These add the details.
pub trait Problem: Into<Violation> {
    fn at(self, pointer: impl Into<String>) -> Violation {
        Violation { pointer: pointer.into(), ..self.into() }
    }

    fn about(self, subject: impl Into<String>) -> Violation {
        Violation { subject: Some(subject.into()), ..self.into() }
    }

    fn versus(self, expected: impl ToString, actual: impl ToString) -> Violation {
        Violation { expected: Some(expected.to_string()), actual: Some(actual.to_string()), ..self.into() }
    }

    fn after(self, earlier: Option<&Event>) -> Violation {
        Violation { earlier: earlier.cloned(), ..self.into() }
    }

    fn lowered_if(self, condition: bool, level: Level) -> Violation {
        if condition { Violation { level: Some(level), ..self.into() } } else { self.into() }
    }
}

impl<T: Into<Violation>> Problem for T {}

#[derive(Debug, Clone, Copy)]
pub struct Rule {
    pub id: &'static str,
    about: &'static str,
    grading: Option<&'static str>,
    pub level: Level,
    covers: &'static [&'static str],
    pub scope: Scope<'static>,
    pub sides: &'static [Side],
    pub needs: Option<&'static str>,
    /// It also applies to traffic whose revision is unknown.
    without_revision: bool,
    pub topic: Topic,
    pub test: fn(&Context) -> RuleResult,
}

/// Some rules, and the scope that they all share.
pub type Area = (&'static [Rule], fn(Rule) -> Rule);

/// Unless it or its area says otherwise, a rule applies to servers, in every revision and on every transport.
impl Rule {
    pub const fn must(id: &'static str, about: &'static str) -> Self {
        Self {
            id,
            about,
            grading: None,
            level: Level::Must,
            covers: &[],
            scope: Scope::EVERYWHERE,
            sides: &[Side::Server],
            needs: None,
            without_revision: false,
            topic: Topic::Message,
            test: |_| None,
        }
    }

    pub const fn should(id: &'static str, about: &'static str) -> Self {
        Self { level: Level::Should, ..Self::must(id, about) }
    }

    pub const fn note(id: &'static str, about: &'static str) -> Self {
        Self { level: Level::Note, ..Self::must(id, about) }
    }

    pub const fn covers(self, covers: &'static [&'static str]) -> Self {
        Self { covers, ..self }
    }

    pub const fn grading(self, grading: &'static str) -> Self {
        Self { grading: Some(grading), ..self }
    }

    pub const fn since(self, since: Revision) -> Self {
        Self { scope: Scope { since, ..self.scope }, ..self }
    }

    pub const fn modern(self) -> Self {
        self.since(Revision::FIRST_STATELESS)
    }

    pub const fn until(self, until: Revision) -> Self {
        Self { scope: Scope { until, ..self.scope }, ..self }
    }

    pub const fn legacy(self) -> Self {
        self.until(Revision::LEGACY)
    }

    pub const fn over(self, transports: &'static [Transport]) -> Self {
        Self { scope: Scope { transports, ..self.scope }, ..self }
    }

    pub const fn http(self) -> Self {
        self.over(&[Transport::Http])
    }

    pub const fn either_side(self) -> Self {
        Self { sides: &[Side::Client, Side::Server], ..self }
    }

    /// A client's mistake may make the revision unknown, so its rules go by the revision under test.
    pub const fn client(self) -> Self {
        Self { sides: &[Side::Client], ..self.without_revision_too() }
    }

    pub const fn needs(self, capability: &'static str) -> Self {
        Self { needs: Some(capability), ..self }
    }

    pub const fn without_revision_too(self) -> Self {
        Self { without_revision: true, ..self }
    }

    /// For what holds below MCP's revisions, such as JSON-RPC itself.
    pub const fn any_traffic(self) -> Self {
        self.either_side().without_revision_too()
    }

    pub const fn on(self, topic: Topic, test: fn(&Context) -> RuleResult) -> Self {
        Self { topic, test, ..self }
    }

    pub fn applies_in(&self, revision: Option<Revision>) -> bool {
        revision.map_or(self.without_revision, |revision| self.scope.has_revision(revision))
    }

    pub fn check(&self) -> Check<'static> {
        let Self { id, about, grading, level, scope, sides, .. } = *self;
        Check { id, about, grading, level, covers: self.covers.to_vec(), scope, sides }
    }
}
