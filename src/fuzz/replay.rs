//! Runs reproducers again. They are ordinary cases, so a check does the work.

use anyhow::Result;

use crate::case::Suite;
use crate::run::Options;
use crate::spec::Level;
use crate::verdict::{Outcome, Run, Verdict};
use crate::wire::Side;

/// Has a suite run for one side, in the revisions that its cases were found in, unless the options name others.
pub async fn replay(
    suite: &Suite,
    side: Side,
    options: &Options,
    play: impl AsyncFnOnce(&Options) -> Result<Run>,
) -> Result<Run> {
    let cases = Vec::from_iter(suite.cases.iter().filter(|case| case.side == side));
    let mut revisions = options.revisions.clone();
    if revisions.is_empty() {
        let pinned = cases.iter().map(|case| case.when.since.filter(|_| case.when.since == case.when.until));
        revisions = pinned.collect::<Option<_>>().unwrap_or_default();
        revisions.sort_by(|a, b| b.cmp(a));
        revisions.dedup();
    }
    let mut run = play(&Options { revisions, ..options.clone() }).await?;

    let is_own = |verdict: &Verdict| cases.iter().any(|case| case.id == verdict.id);
    // No rule binds a client whose server has broken the protocol first.
    run.results.retain(|verdict| (side == Side::Server && verdict.outcome >= Outcome::Pass) || is_own(verdict));
    // Rules that merely held do not show that the finding is gone.
    let has_run = |id: &str| run.results.iter().any(|verdict| verdict.id == id && verdict.outcome >= Outcome::Pass);
    let not_run = run.results.iter().find(|verdict| is_own(verdict) && !has_run(&verdict.id));
    if let Some(case) = not_run.filter(|_| !run.results.iter().any(|verdict| verdict.outcome.is_finding())) {
        run.no_verdict.get_or_insert(format!("{} could not be run: {}", case.id, case.message));
    }
    run.strict = cases.iter().any(|case| case.level == Level::Should);
    run.partial = true;
    Ok(run)
}
