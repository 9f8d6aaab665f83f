//! When each case of a round runs, and beside which others.

use futures_util::future::OptionFuture;
use futures_util::{StreamExt, stream};

use super::round::Round;
use super::steps;
use crate::case::{Action, Case, Placement, Step, any_step};
use crate::run::outcome::CaseResult;
use crate::run::results::Numbered;

const CASES_AT_ONCE: usize = 256;

pub async fn run_one(round: &Round<'_>, (position, case): Numbered<'_>) -> CaseResult {
    let _lock = OptionFuture::from(case.lock.as_ref().map(|name| round.run.lock(name).lock_owned())).await;
    let applies = |step: &Step| step.when.as_ref().is_none_or(|when| round.run.excludes(when).is_none());
    let connects = any_step(&case.steps, &applies, &|step| matches!(step.action, Action::Connect(_)));
    let _turn = OptionFuture::from((connects && round.run.is_stdio()).then(|| round.own_processes.acquire())).await;
    steps::run(round, case, position).await
}

/// Runs the cases as concurrently as they allow, and hands over each as it ends.
pub async fn run_all<'c>(round: &Round<'_>, cases: &[Numbered<'c>], done: &impl Fn(Numbered<'c>, CaseResult)) {
    let run = async |is_chosen: fn(&Case) -> bool, at_once: usize| {
        let chosen = stream::iter(cases.iter().filter(|(_, case)| is_chosen(case)));
        chosen.for_each_concurrent(round.at_once(at_once), async |case| done(*case, run_one(round, *case).await)).await;
    };
    let spare = async {
        run(|case| case.run == Placement::First, 1).await;
        run(|case| case.run == Placement::Spare && case.concurrent, CASES_AT_ONCE).await;
    };
    let busy = round.run.shared.busy.read().await;
    tokio::join!(run(|case| case.run == Placement::Shared && case.concurrent, CASES_AT_ONCE), spare);
    run(|case| matches!(case.run, Placement::Shared | Placement::Spare) && !case.concurrent, 1).await;
    drop(busy);
    // On stdio each revision has processes of its own. Elsewhere the server is idle only when all have come this far.
    if !round.run.is_stdio() {
        drop(round.run.shared.busy.write().await);
    }
    run(|case| case.run == Placement::Late, CASES_AT_ONCE).await;
    run(|case| case.run == Placement::Last, 1).await;
}
