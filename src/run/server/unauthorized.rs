//! The check of a server that refuses access: what a client without credentials can see is still judged.

use super::revision::RevisionRun;
use super::round::Round;
use super::schedule::run_all;
use crate::run::outcome::{Abort, CaseResult};
use crate::run::results::Numbered;
use crate::spec::Check;
use crate::transport::Host;
use crate::verdict::Outcome;

const NO_ACCESS: &str = "the server did not let mcproof in";

pub async fn check<'a>(run: &'a RevisionRun<'a>, host: &'a Host, cases: &[Numbered<'a>], rules: &[Check<'static>]) {
    let results = run.results;
    let not_run = |check: &Check| match check.scope.excludes(results.revision, results.transport) {
        Some(reason) => results.verdict(check, Outcome::Skip, reason),
        None => results.verdict(check, Outcome::Untested, NO_ACCESS),
    };
    let (anonymous, others): (Vec<Numbered>, _) =
        cases.iter().partition(|(_, case)| case.anonymous && run.excludes(&case.when).is_none());
    results.all.add(others.iter().map(|(_, case)| not_run(&case.check())).chain(rules.iter().map(not_run)));
    results.all.total.set(anonymous.len());

    let round = Round::concurrent(run, host, None);
    // Without access there is no telling whether the server still works, so nothing can be blamed on it.
    let record = |case, result: CaseResult| {
        let abort = result.unanswered().map(|_| Abort::untested(NO_ACCESS)).or(result.abort);
        results.record(case, &CaseResult { abort, ..result });
    };
    run_all(&round, &anonymous, &record).await;
    round.close().await;
    // The monitors have seen only refusals, which say nothing of how the server speaks MCP.
    run.shared.client.verdicts.lock().unwrap().clear();
}
