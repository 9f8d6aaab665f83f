//! Reduces what many cases, connections or shards found to the results of one run.

use std::cmp::Reverse;

use anyhow::{Result, ensure};

use super::result::{Outcome, Verdict};
use super::run::Run;
use super::shard::Shard;

/// Keeps, for each check on each revision, transport and side, one finding for each subject or, without a finding,
/// the best outcome. The result is sorted, and does not depend on how the verdicts were ordered or divided.
pub fn consolidate(mut verdicts: Vec<Verdict>) -> Vec<Verdict> {
    fn rank(verdict: &Verdict) -> impl Ord {
        let Verdict { outcome, subject, case, message, actual, evidence, .. } = verdict;
        let found = *outcome > Outcome::Pass;
        let subject = subject.as_ref().filter(|_| found);
        (verdict.position(), !found, subject, Reverse(outcome), case, message, actual, evidence)
    }
    verdicts.sort_by(|a, b| rank(a).cmp(&rank(b)));
    verdicts.dedup_by(|next, kept| {
        next.position() == kept.position() && (next.outcome <= Outcome::Pass || next.subject == kept.subject)
    });
    verdicts
}

/// Joins all the shards of a run into what the run would have found as a whole.
pub fn merge(mut shards: Vec<Run>) -> Result<Run> {
    let shard_of = |run: &Run| run.shard.unwrap_or(Shard { index: 1, count: 1 });
    shards.sort_by_key(shard_of);
    let mut shards = shards.into_iter();
    let mut whole = shards.next().unwrap_or_default();
    let mut last = shard_of(&whole);
    let next = |shard: Shard| Shard { index: shard.index + 1, ..shard };
    ensure!(last.index == 1, "shard {} is missing", Shard { index: 1, ..last });
    for run in shards {
        let shard = shard_of(&run);
        ensure!(shard != last, "shard {shard} is given twice");
        ensure!(shard.count == last.count, "shards {last} and {shard} are not parts of one run");
        ensure!(shard.index - 1 == last.index, "shard {} is missing", next(last));
        ensure!(
            run.mcproof == whole.mcproof,
            "the shards were made by mcproof {} and {}, which may divide the work differently",
            whole.mcproof,
            run.mcproof
        );
        ensure!(run.layers == whole.layers, "shards {last} and {shard} are limited to different layers");
        last = shard;
        if whole.target.name.is_none() {
            whole.target = run.target;
        }
        whole.started = whole.started.min(run.started);
        whole.seconds = whole.seconds.max(run.seconds);
        whole.strict |= run.strict;
        whole.partial |= run.partial;
        whole.no_verdict = whole.no_verdict.or(run.no_verdict.map(|reason| format!("in shard {last}, {reason}")));
        super::tools::add(&mut whole.tools, run.tools);
        if run.upgrade.len() > whole.upgrade.len() {
            whole.upgrade = run.upgrade;
        }
        whole.limits = std::mem::take(&mut whole.limits).max(run.limits);
        whole.tools_left_alone.extend(run.tools_left_alone);
        whole.fixtures = whole.fixtures.max(run.fixtures);
        whole.inventory.complete_with(run.inventory);
        whole.results.extend(run.results);
    }
    ensure!(last.index >= last.count, "shard {} is missing", next(last));
    Ok(Run { shard: None, results: consolidate(whole.results), ..whole })
}
