//! A rule is data, and one function that looks at one thing.

use super::seen::{Seen, Topic};
use crate::spec::{Check, Level, Revision, Scope, Transport};
use crate::wire::{Event, Side};

/// `None` when the rule has nothing to say about what it saw, so that this does not count as a pass.
pub type Ruling = Option<Result<(), Box<Breach>>>;

pub const HELD: Ruling = Some(Ok(()));

pub fn broken(breach: impl Into<Breach>) -> Ruling {
    Some(Err(Box::new(breach.into())))
}

/// Holds if `condition` does.
pub fn require<B: Into<Breach>>(condition: bool, otherwise: impl FnOnce() -> B) -> Ruling {
    if condition { HELD } else { broken(otherwise()) }
}

/// Holds if no `offender` was found.
pub fn forbid<T, B: Into<Breach>>(offender: Option<T>, describe: impl FnOnce(T) -> B) -> Ruling {
    offender.map_or(HELD, |offender| broken(describe(offender)))
}

/// Holds if there is no breach. For a rule that several items of one message may break.
pub fn forbid_each(mut breaches: impl Iterator<Item = Breach>) -> Ruling {
    forbid(breaches.next(), |first| Breach { others: breaches.collect(), ..first })
}

/// With `?`, leaves a rule that does not apply.
pub fn given(condition: bool) -> Option<()> {
    condition.then_some(())
}

#[derive(Debug, Default)]
pub struct Breach {
    /// Ends a sentence that opens with what was seen, such as "The result of tools/list".
    pub problem: String,
    /// Where the fault is, as a JSON pointer from the value that the rule was shown.
    pub pointer: String,
    pub subject: Option<String>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// An earlier event that the evidence needs, besides the request.
    pub earlier: Option<Event>,
    /// Set where this instance is graded below its rule.
    pub level: Option<Level>,
    /// The breaches by further items of the same message.
    pub others: Vec<Breach>,
}

pub fn breach(problem: impl Into<String>) -> Breach {
    Breach { problem: problem.into(), ..Breach::default() }
}

impl<T: Into<String>> From<T> for Breach {
    fn from(problem: T) -> Self {
        breach(problem)
    }
}

impl Breach {
    pub fn at(self, pointer: impl Into<String>) -> Self {
        Self { pointer: pointer.into(), ..self }
    }

    pub fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    pub fn versus(self, expected: impl ToString, actual: impl ToString) -> Self {
        Self { expected: Some(expected.to_string()), actual: Some(actual.to_string()), ..self }
    }

    pub fn after(self, earlier: Option<&Event>) -> Self {
        Self { earlier: earlier.cloned(), ..self }
    }

    pub fn lowered_if(self, condition: bool, level: Level) -> Self {
        Self { level: condition.then_some(level).or(self.level), ..self }
    }
}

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
    /// Also judges traffic whose revision cannot be told.
    unversioned: bool,
    pub topic: Topic,
    pub judge: fn(&Seen) -> Ruling,
}

/// Unless it says otherwise, a rule binds servers, in every revision and on every transport.
impl Rule {
    pub const fn must(id: &'static str, about: &'static str) -> Self {
        Self {
            id,
            about,
            grading: None,
            level: Level::Must,
            covers: &[],
            scope: Scope { since: Revision::OLDEST, until: Revision::LATEST, transports: &[] },
            sides: &[Side::Server],
            needs: None,
            unversioned: false,
            topic: Topic::Message,
            judge: |_| None,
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

    /// A client's mistakes may be what hides the revision, so such a rule goes by the one that the run is about.
    pub const fn client(self) -> Self {
        Self { sides: &[Side::Client], ..self.even_unversioned() }
    }

    pub const fn needs(self, capability: &'static str) -> Self {
        Self { needs: Some(capability), ..self }
    }

    pub const fn even_unversioned(self) -> Self {
        Self { unversioned: true, ..self }
    }

    pub const fn on(self, topic: Topic, judge: fn(&Seen) -> Ruling) -> Self {
        Self { topic, judge, ..self }
    }

    pub fn binds(&self, revision: Option<Revision>) -> bool {
        revision.map_or(self.unversioned, |revision| (self.scope.since..=self.scope.until).contains(&revision))
    }

    pub fn check(&self) -> Check<'static> {
        let Self { id, about, grading, level, scope, sides, .. } = *self;
        Check { id, about, grading, level, covers: self.covers.to_vec(), scope, sides }
    }
}
