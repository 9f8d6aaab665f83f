//! What every format says about a run: its headline, its findings by cause, what went untested, and the counts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::text;
use crate::spec::{Revision, Transport, clauses};
use crate::verdict::{Outcome, Run, Status, Verdict, counted, shell_line};
use crate::wire::Side;

/// A revision on a transport. The newest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lane(Reverse<Revision>, pub Transport);

impl Lane {
    pub fn of(verdict: &Verdict) -> Self {
        Self(Reverse(verdict.revision), verdict.transport)
    }

    pub fn revision(self) -> Revision {
        self.0.0
    }
}

impl std::fmt::Display for Lane {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{} {}", self.revision(), self.1))
    }
}

/// The revisions and transports of some verdicts, in words.
pub fn lanes<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> String {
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
pub struct Cause<'a> {
    pub first: &'a Verdict,
    pub all: Vec<&'a Verdict>,
}

impl<'a> Cause<'a> {
    pub fn lanes(&self) -> String {
        lanes(self.all.iter().copied())
    }

    /// The verdicts after the first that have something else to say.
    pub fn others(&self) -> Vec<&'a Verdict> {
        let mut said = BTreeSet::new();
        self.all.iter().copied().filter(|verdict| said.insert((&verdict.subject, &verdict.message))).skip(1).collect()
    }
}

/// Everything beyond a pass: the worst first, and what the baseline excuses last.
pub fn causes<'a>(run: &'a Run) -> Vec<Cause<'a>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for verdict in run.results.iter().filter(|verdict| verdict.outcome > Outcome::Pass) {
        groups.entry((verdict.excused, Reverse(verdict.outcome), &verdict.id)).or_default().push(verdict);
    }
    let cause = |mut all: Vec<&'a Verdict>| {
        all.sort_by_key(|verdict| verdict.evidence.is_empty());
        Cause { first: all[0], all }
    };
    groups.into_values().map(cause).collect()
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
pub struct Tally([usize; 7]);

impl Tally {
    pub fn add(&mut self, outcome: Outcome) {
        self.0[outcome as usize] += 1;
    }

    pub fn of(&self, outcome: Outcome) -> usize {
        self.0[outcome as usize]
    }

    /// How many apply and were not broken.
    pub fn held(&self) -> usize {
        self.of(Outcome::Pass) + self.of(Outcome::Note)
    }

    pub fn applicable(&self) -> usize {
        self.0.iter().sum::<usize>() - self.of(Outcome::Skip)
    }

    pub fn worst(&self) -> Option<Outcome> {
        use Outcome::{Error, Fail, Note, Pass, Skip, Untested, Warn};
        [Error, Fail, Warn, Note, Pass, Untested, Skip].into_iter().find(|outcome| self.of(*outcome) > 0)
    }
}

pub fn tallies(run: &Run) -> BTreeMap<Lane, Tally> {
    let mut tallies = BTreeMap::<_, Tally>::new();
    run.results.iter().for_each(|verdict| tallies.entry(Lane::of(verdict)).or_default().add(verdict.outcome));
    tallies
}

/// The outcomes that get a column of counts.
pub fn columns(run: &Run) -> Vec<Outcome> {
    use Outcome::{Error, Fail, Note, Pass, Skip, Untested, Warn};
    let shown = |outcome: &Outcome| *outcome != Error || run.count(Error) > 0;
    [Pass, Fail, Warn, Note, Untested, Skip, Error].into_iter().filter(shown).collect()
}

/// What the target calls itself or, failing that, its address.
pub fn title(run: &Run) -> String {
    match (&run.target.name, &run.target.version) {
        (Some(name), Some(version)) => format!("{name} {version}"),
        (Some(name), None) => name.clone(),
        (None, _) => run.target.address.clone(),
    }
}

/// The verdict in a word, with the outcome whose colour it takes.
pub fn headline(run: &Run) -> (&'static str, Outcome) {
    match run.status() {
        Status::Passed => ("Passed", Outcome::Pass),
        Status::Failed => ("Failed", Outcome::Fail),
        Status::BadUsage | Status::NoVerdict => ("No verdict", Outcome::Error),
    }
}

/// What the headline rests on.
pub fn grounds(run: &Run) -> String {
    if let Some(reason) = &run.no_verdict {
        return reason.clone();
    }
    if run.results.iter().all(|verdict| verdict.outcome < Outcome::Pass) {
        return match (run.shard, reasons(run, Outcome::Untested).first().or(reasons(run, Outcome::Skip).first())) {
            (Some(shard), _) => format!("nothing in shard {shard} could be tested; `mcproof report` merges the shards"),
            (None, Some((reason, ids))) => format!("nothing was tested; {}: {reason}", ids[0]),
            (None, None) => "nothing was tested".to_owned(),
        };
    }
    let new = |outcome| run.results.iter().filter(|verdict| verdict.outcome == outcome && !verdict.excused).count();
    let excused = run.results.iter().filter(|verdict| verdict.excused).count();
    let parts = [
        (new(Outcome::Error), "error", " of mcproof's own"),
        (new(Outcome::Fail), "failure", ""),
        (new(Outcome::Warn), "warning", if run.strict { " (strict)" } else { "" }),
        (run.stale.len(), "stale finding", " in the baseline"),
        (excused, "known finding", ""),
        (new(Outcome::Pass), "check", " passed"),
        (if run.count(Outcome::Pass) == 0 { new(Outcome::Note) } else { 0 }, "note", ""),
        (new(Outcome::Untested), "check", " untested"),
    ];
    let parts = parts.iter().filter(|part| part.0 > 0).map(|(count, noun, rest)| counted(*count, noun) + rest);
    parts.collect::<Vec<_>>().join(", ")
}

/// The clauses of a verdict, each with its address if it has one.
pub fn links(verdict: &Verdict) -> Vec<(&str, Option<String>)> {
    verdict.clauses.iter().map(|clause| (clause.as_str(), clauses::link(clause, verdict.revision))).collect()
}

/// The command that shows a finding again, if the run knows how it was started.
pub fn repeat(run: &Run, verdict: &Verdict) -> Option<String> {
    let (verb, rest) = run.arguments.split_first()?;
    let (options, command) = rest.split_at(rest.iter().position(|word| word == "--").unwrap_or(rest.len()));
    let (options, command) = (options.iter().map(String::as_str), command.iter().map(String::as_str));
    // A run of one case that tests nothing leaves out the notes on its traffic.
    let was_tested = |case: &&String| {
        run.results.iter().any(|it| it.id == **case && it.revision == verdict.revision && it.outcome >= Outcome::Pass)
    };
    let case = verdict.case.as_ref().filter(|case| verdict.outcome != Outcome::Note || was_tested(case));
    let case = case.unwrap_or(&verdict.id);
    let mut words = vec!["mcproof"];
    match &verdict.reproducer {
        Some(path) if verb == "replay" && rest.contains(path) => words.extend(["replay"].into_iter().chain(options)),
        Some(path) => words.extend(["replay", path].into_iter().chain(options)),
        None if matches!(verb.as_str(), "server" | "client") => {
            words.extend([verb.as_str()].into_iter().chain(options));
            words.extend(["--only", case, "--revision", verdict.revision.as_str()]);
        }
        None => words.extend([verb.as_str()].into_iter().chain(options)),
    }
    shell_line(words.into_iter().chain(command))
}

/// A finding as lines of plain text, for the formats that have no place for its parts.
pub fn account(run: &Run, verdict: &Verdict) -> Vec<String> {
    let mut fields = Vec::new();
    fields.extend(verdict.expected.clone().map(|expected| ("expected", expected)));
    fields.extend(verdict.actual.clone().map(|actual| ("actual", actual)));
    fields.extend(verdict.evidence.iter().map(|evidence| (sender(evidence.from), evidence.text.clone())));
    for (clause, link) in links(verdict) {
        fields.push(("clause", link.map_or(clause.to_owned(), |link| format!("{clause} {link}"))));
    }
    fields.extend(repeat(run, verdict).map(|command| ("repeat", command)));
    fields.into_iter().map(|(label, value)| text::plain(&format!("{label:10}{value}"))).collect()
}

pub fn sender(side: Side) -> &'static str {
    if side == Side::Client { "client →" } else { "server ←" }
}

/// The message, after the subject unless it names that itself.
pub fn statement(verdict: &Verdict) -> String {
    match verdict.subject.as_ref().filter(|subject| !verdict.message.contains(*subject)) {
        Some(subject) => format!("{subject}: {}", verdict.message),
        None => verdict.message.clone(),
    }
}

/// Says how many tools the call policy kept mcproof from calling, if any.
pub fn left_alone(run: &Run) -> Option<String> {
    let tools = counted(run.tools_left_alone.len(), "tool");
    let advice = "`--call GLOB` or `--call all` allows more";
    (!run.tools_left_alone.is_empty()).then(|| format!("The call policy left {tools} alone; {advice}."))
}

/// What else the verdict rests on: the campaign's figures, and tools that were taken for fixtures.
pub fn remarks(run: &Run) -> Vec<String> {
    let tools = counted(run.fixtures.len(), "tool");
    let fixtures =
        format!("The server lists the official test fixtures, so {tools} could be called without a read-only hint.");
    run.fuzzing.iter().map(ToString::to_string).chain((!run.fixtures.is_empty()).then_some(fixtures)).collect()
}
