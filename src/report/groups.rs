//! Groups the results of a run into distinct findings, which is what every report lists and counts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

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
    places_in_words(verdicts.into_iter().map(|verdict| (verdict.revision, verdict.transport)))
}

pub fn places_in_words(places: impl Iterator<Item = (Revision, Transport)>) -> String {
    let mut transports = BTreeMap::<_, BTreeSet<_>>::new();
    for (revision, transport) in places {
        transports.entry(transport).or_default().insert(revision.as_str());
    }
    let words = |(transport, revisions): (_, BTreeSet<_>)| {
        format!("{} {transport}", revisions.into_iter().rev().collect::<Vec<_>>().join(", "))
    };
    transports.into_iter().map(words).collect::<Vec<_>>().join("; ")
}

/// One finding: the verdicts of one check that have the same outcome, on whichever revision and subject.
pub struct Group<'a> {
    pub first: &'a Verdict,
    pub all: Vec<&'a Verdict>,
}

impl<'a> Group<'a> {
    fn of(all: Vec<&'a Verdict>) -> Self {
        Self { first: all[0], all }
    }

    pub fn places(&self) -> String {
        places(self.all.iter().copied())
    }

    /// What it says about other subjects or in other words than the first verdict, each with all its places.
    pub fn others(&self) -> Vec<Self> {
        let mut positions = HashMap::new();
        let mut statements = Vec::<Vec<_>>::new();
        for verdict in &self.all {
            let at = *positions.entry((&verdict.subject, &verdict.message)).or_insert(statements.len());
            statements.resize_with(statements.len().max(at + 1), Vec::new);
            statements[at].push(*verdict);
        }
        statements.into_iter().skip(1).map(Self::of).collect()
    }

    /// The SDKs whose smallest server has this finding too. None is named unless that holds for every subject.
    pub fn sdks(&self) -> Vec<&'a str> {
        let shared = self.all.iter().filter(|verdict| !verdict.sdks.is_empty());
        let subjects: BTreeSet<_> = shared.clone().map(|verdict| &verdict.subject).collect();
        if !self.all.iter().all(|verdict| subjects.contains(&verdict.subject)) {
            return Vec::new();
        }
        BTreeSet::from_iter(shared.flat_map(|verdict| &verdict.sdks).map(String::as_str)).into_iter().collect()
    }
}

/// The notes, warnings, failures and errors: by layer and then the worst first. What the baseline excuses comes last.
pub fn findings<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> Vec<Group<'a>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    let mut causes = HashMap::new();
    for verdict in verdicts.into_iter().filter(|verdict| verdict.outcome > Outcome::Pass) {
        // Two tools that a campaign crashed with different inputs have different bugs.
        let cause =
            verdict.reproducer.as_ref().and_then(|path| *causes.entry(path).or_insert(verdict.subject.as_ref()));
        let key = (verdict.excused, verdict.layer(), Reverse(verdict.outcome), &verdict.id, cause);
        groups.entry(key).or_default().push(verdict);
    }
    let group = |mut all: Vec<&'a Verdict>| {
        all.sort_by_key(|verdict| verdict.evidence.is_empty());
        Group::of(all)
    };
    groups.into_values().map(group).collect()
}

/// Whether a run has no result for some of the checks.
pub fn is_incomplete(run: &Run) -> bool {
    run.partial || run.shard.is_some() || !run.layers.is_empty()
}

/// For each check, its first verdict with the most severe outcome. That is a pass if it passed anywhere.
fn checks<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> impl Iterator<Item = &'a Verdict> {
    let mut checks = BTreeMap::<_, &Verdict>::new();
    for verdict in verdicts {
        let kept = checks.entry(&verdict.id).or_insert(verdict);
        if kept.outcome < verdict.outcome {
            *kept = verdict;
        }
    }
    checks.into_values()
}

/// Why the checks that have this outcome over the whole run have it.
pub fn reasons(run: &Run, outcome: Outcome) -> Vec<(&str, Vec<&str>)> {
    by_message(checks(&run.results).filter(|verdict| verdict.outcome == outcome))
}

/// Why checks that were exercised in one revision were not in another.
pub fn reasons_partly_tested(run: &Run) -> Vec<(&str, Vec<&str>)> {
    let exercised: BTreeSet<_> = run.results.iter().filter(|it| it.outcome >= Outcome::Pass).map(|it| &it.id).collect();
    by_message(checks(run.results.iter().filter(|it| it.outcome == Outcome::Untested && exercised.contains(&it.id))))
}

/// Each message with the ids that have it, the most frequent first.
fn by_message<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> Vec<(&'a str, Vec<&'a str>)> {
    let mut groups = BTreeMap::<&str, Vec<&str>>::new();
    for verdict in verdicts {
        groups.entry(&verdict.message).or_default().push(&verdict.id);
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, ids)| Reverse(ids.len()));
    groups
}

/// How many findings or checks have each outcome.
#[derive(Debug, Clone, Default)]
pub struct Counts {
    by_outcome: [usize; 7],
    /// The findings that the baseline excuses, which are not among the others.
    pub known: usize,
    /// The run left checks out, and has no result for them.
    pub is_incomplete: bool,
}

impl Counts {
    /// Counts each finding once, and each check that has none.
    pub fn of_findings<'a>(verdicts: impl IntoIterator<Item = &'a Verdict> + Clone) -> Self {
        let mut counts = Self::of_checks(verdicts.clone());
        counts.by_outcome[Outcome::Note as usize..].fill(0);
        for Group { first, .. } in findings(verdicts) {
            if first.excused { counts.known += 1 } else { counts.add(first.outcome) }
        }
        counts
    }

    /// Counts each check once.
    pub fn of_checks<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> Self {
        let mut counts = Self::default();
        for verdict in checks(verdicts) {
            counts.add(verdict.outcome);
        }
        counts
    }

    pub fn add(&mut self, outcome: Outcome) {
        self.by_outcome[outcome as usize] += 1;
    }

    pub fn of(&self, outcome: Outcome) -> usize {
        self.by_outcome[outcome as usize]
    }

    /// How many were not broken, of those that apply: "3/4".
    pub fn share(&self) -> String {
        format!("{}/{}", self.of(Outcome::Pass) + self.of(Outcome::Note), self.applicable())
    }

    pub fn applicable(&self) -> usize {
        self.by_outcome.iter().sum::<usize>() - self.of(Outcome::Skip)
    }

    /// The worst outcome. A note counts as a pass.
    pub fn worst(&self) -> Outcome {
        use Outcome::{Error, Fail, Note, Pass, Skip, Untested, Warn};
        match [Error, Fail, Warn, Note, Pass, Untested].into_iter().find(|outcome| self.of(*outcome) > 0) {
            Some(Note) => Pass,
            worst => worst.unwrap_or(Skip),
        }
    }

    /// Whether nothing is broken, but only some of the checks were exercised.
    pub fn is_partly_tested(&self) -> bool {
        self.worst() == Outcome::Pass && (self.is_incomplete || self.of(Outcome::Untested) > 0)
    }
}

pub fn counts_by_column(run: &Run) -> BTreeMap<Column, Counts> {
    let columns: BTreeSet<_> = run.results.iter().map(Column::of).collect();
    let counts = |column| Counts::of_findings(run.results.iter().filter(move |verdict| Column::of(verdict) == column));
    columns.into_iter().map(|column| (column, counts(column))).collect()
}

/// The counts of each revision and transport, and of the whole run.
pub struct CountTable {
    /// The name of each count, with the outcome whose colour it takes.
    pub head: Vec<(String, Outcome)>,
    pub rows: Vec<(String, Vec<usize>)>,
}

impl CountTable {
    pub fn of(run: &Run) -> Self {
        use Outcome::{Error, Fail, Note, Pass, Skip, Untested, Warn};
        let total = Counts::of_findings(&run.results);
        let is_shown = |outcome: &Outcome| *outcome != Error || total.of(Error) > 0;
        let outcomes: Vec<_> = [Pass, Fail, Warn, Note, Untested, Skip, Error].into_iter().filter(is_shown).collect();
        let has_known = total.known > 0;
        let row = |name: String, counts: &Counts| {
            (name, outcomes.iter().map(|each| counts.of(*each)).chain(has_known.then_some(counts.known)).collect())
        };
        let mut rows: Vec<_> =
            counts_by_column(run).iter().map(|(column, counts)| row(column.to_string(), counts)).collect();
        if rows.len() > 1 {
            rows.push(row("distinct".to_owned(), &total));
        }
        let names = outcomes.iter().map(|outcome| (outcome.to_string(), *outcome));
        Self { head: names.chain(has_known.then(|| ("known".to_owned(), Untested))).collect(), rows }
    }
}
