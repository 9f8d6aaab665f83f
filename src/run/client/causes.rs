//! One cause, one finding: a case whose finding follows from another one is `untested` because of that.

use super::launch::FinishedLaunch;
use super::revision::RevisionRun;
use crate::run::options::Selection;
use crate::run::outcome::{Abort, CaseResult};
use crate::run::results::Numbered;
use crate::spec::{Level, clauses};
use crate::verdict::{Outcome, Verdict};

/// The case that reports a client which fails against a correct server.
const COMPLETES: &str = "client/completes";
/// Sharing a clause of these does not make two findings the same.
const GENERAL_CLAUSES: [&str; 3] = ["json-rpc#", "robustness#", "schema#"];

/// What came of a case, and in which launch.
pub struct Decided<'a> {
    pub numbered: Numbered<'a>,
    pub launch: FinishedLaunch,
    pub result: CaseResult,
}

pub fn attribute(run: &RevisionRun, all: &[Decided], selection: &Selection) {
    let failed = Vec::from_iter(all.iter().filter(|decided| !decided.result.breaches.is_empty()));
    for decided in &failed {
        if let Some(cause) = same_in_a_rule(run, decided, selection).or_else(|| cause(run, decided, &failed)) {
            run.results.record(decided.numbered, &Abort::untested(format!("fix {cause} first")).into());
        }
    }
}

/// The rule that reports a breach of the same clause, if the run shows that rule.
fn same_in_a_rule(run: &RevisionRun, decided: &Decided, selection: &Selection) -> Option<String> {
    let mut covered = clauses::resolve(&decided.numbered.1.check(), run.results.revision);
    covered.retain(|clause| !GENERAL_CLAUSES.iter().any(|general| clause.starts_with(general)));
    let level = decided.result.breaches.iter().map(|breach| breach.level).max().unwrap_or(Level::Must);
    let is_same = |verdict: &&Verdict| {
        verdict.outcome >= Outcome::of_breach(level)
            && selection.names(&verdict.id)
            && verdict.clauses.iter().any(|clause| covered.contains(clause))
    };
    run.monitored.borrow().iter().filter(is_same).map(|verdict| verdict.id.clone()).min()
}

/// The case that explains why the client ended or fell silent in this one.
fn cause(run: &RevisionRun, decided: &Decided, failed: &[&Decided]) -> Option<String> {
    let case = decided.numbered.1;
    let is_ending = decided.result.breaches.iter().all(|breach| breach.needs_rerun);
    if is_ending && case.id != COMPLETES && run.usual.has_failed() && decided.launch.ending() == run.usual.ending() {
        return Some(COMPLETES.to_owned());
    }
    let explains = |other: &&&Decided| {
        case.depends.contains(&other.numbered.1.id) && other.launch.has_ended() == decided.launch.has_ended()
    };
    let explaining = failed.iter().find(explains)?;
    // What explains this may follow from yet another. No case is looked at twice, since `depends` may form a cycle.
    let others = Vec::from_iter(failed.iter().copied().filter(|other| other.numbered.1.id != case.id));
    cause(run, explaining, &others).or_else(|| Some(explaining.numbered.1.id.clone()))
}
