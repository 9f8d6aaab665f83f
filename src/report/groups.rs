//! Groups and counts the results of a run.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::spec::{Revision, Transport};
use crate::verdict::{Outcome, Run, Verdict};

/// A revision on a transport, by which results are counted. The newest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Column(Reverse<Revision>, Transport);

impl Column {
    pub fn of(verdict: &Verdict) -> Self {
        Self(Reverse(verdict.revision), verdict.transport)
    }
}

impl std::fmt::Display for Column {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{} {}", self.0.0, self.1))
    }
}

/// The revisions and transports of some verdicts, in words.
pub fn places<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> String {
    let mut transports = BTreeMap::<_, BTreeSet<_>>::new();
    for verdict in verdicts {
        transports.entry(verdict.transport).or_default().insert(verdict.revision.as_str());
    }
    let words = |(transport, revisions): (_, BTreeSet<_>)| {
        format!("{} {transport}", revisions.into_iter().rev().collect::<Vec<_>>().join(", "))
    };
    transports.into_iter().map(words).collect::<Vec<_>>().join("; ")
}

/// The verdicts of one check that have the same outcome, on whichever revision and subject.
pub struct Group<'a> {
    pub first: &'a Verdict,
    pub all: Vec<&'a Verdict>,
}

impl<'a> Group<'a> {
    pub fn places(&self) -> String {
        places(self.all.iter().copied())
    }

    /// The verdicts after the first that have another subject or message.
    pub fn others(&self) -> Vec<&'a Verdict> {
        let mut distinct = BTreeSet::new();
        let is_distinct = |verdict: &&'a Verdict| distinct.insert((&verdict.subject, &verdict.message));
        self.all.iter().copied().filter(is_distinct).skip(1).collect()
    }
}

/// The notes, warnings, failures and errors: the worst first, and those that the baseline excuses last.
pub fn findings<'a>(run: &'a Run) -> Vec<Group<'a>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for verdict in run.results.iter().filter(|verdict| verdict.outcome > Outcome::Pass) {
        groups.entry((verdict.excused, Reverse(verdict.outcome), &verdict.id)).or_default().push(verdict);
    }
    let group = |mut all: Vec<&'a Verdict>| {
        all.sort_by_key(|verdict| verdict.evidence.is_empty());
        Group { first: all[0], all }
    };
    groups.into_values().map(group).collect()
}

/// Each reason for an outcome with the ids that it holds for, the most frequent first.
pub fn reasons(run: &Run, outcome: Outcome) -> Vec<(&str, Vec<&str>)> {
    let mut groups = BTreeMap::<&str, BTreeSet<&str>>::new();
    for verdict in run.results.iter().filter(|verdict| verdict.outcome == outcome) {
        groups.entry(&verdict.message).or_default().insert(&verdict.id);
    }
    let mut groups: Vec<_> = groups.into_iter().map(|(reason, ids)| (reason, Vec::from_iter(ids))).collect();
    groups.sort_by_key(|(_, ids)| Reverse(ids.len()));
    groups
}

/// How many results have each outcome.
#[derive(Debug, Clone, Default)]
pub struct Counts([usize; 7]);

impl Counts {
    pub fn add(&mut self, outcome: Outcome) {
        self.0[outcome as usize] += 1;
    }

    pub fn of(&self, outcome: Outcome) -> usize {
        self.0[outcome as usize]
    }

    /// How many were not broken, of those that apply: "3/4".
    pub fn share(&self) -> String {
        format!("{}/{}", self.of(Outcome::Pass) + self.of(Outcome::Note), self.applicable())
    }

    pub fn applicable(&self) -> usize {
        self.0.iter().sum::<usize>() - self.of(Outcome::Skip)
    }

    pub fn worst(&self) -> Outcome {
        use Outcome::{Error, Fail, Note, Pass, Skip, Untested, Warn};
        [Error, Fail, Warn, Note, Pass, Untested].into_iter().find(|outcome| self.of(*outcome) > 0).unwrap_or(Skip)
    }
}

pub fn counts_by_column(run: &Run) -> BTreeMap<Column, Counts> {
    let mut counts_by_column = BTreeMap::<_, Counts>::new();
    for verdict in &run.results {
        counts_by_column.entry(Column::of(verdict)).or_default().add(verdict.outcome);
    }
    counts_by_column
}

/// The outcomes whose counts are shown.
pub fn outcomes(run: &Run) -> Vec<Outcome> {
    use Outcome::{Error, Fail, Note, Pass, Skip, Untested, Warn};
    let shown = |outcome: &Outcome| *outcome != Error || run.count(Error) > 0;
    [Pass, Fail, Warn, Note, Untested, Skip, Error].into_iter().filter(shown).collect()
}
