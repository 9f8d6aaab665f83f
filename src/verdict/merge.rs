//! Reduces what many cases, connections or shards found to the results of one run.

use std::cmp::Reverse;

use super::result::{Outcome, Verdict};
use super::run::Run;
use super::shard::Shard;

/// Keeps, for each check on each revision, transport and side, one finding for each subject or, without a finding,
/// the best outcome. The result is sorted, and does not depend on how the verdicts were ordered or divided.
pub fn consolidate(mut verdicts: Vec<Verdict>) -> Vec<Verdict> {
    fn rank(verdict: &Verdict) -> impl Ord {
        let Verdict { outcome, subject, case, message, actual, evidence, .. } = verdict;
        let found = *outcome > Outcome::Pass;
        (
            verdict.position(),
            !found,
            subject.as_ref().filter(|_| found),
            Reverse(outcome),
            case,
            message,
            actual,
            evidence,
        )
    }
    verdicts.sort_by(|a, b| rank(a).cmp(&rank(b)));
    verdicts.dedup_by(|next, kept| {
        next.position() == kept.position() && (next.outcome <= Outcome::Pass || next.subject == kept.subject)
    });
    verdicts
}

#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    #[error("shard {0} is missing")]
    Missing(Shard),
    #[error("shard {0} is given twice")]
    Repeated(Shard),
    #[error("shards {0} and {1} are not parts of one run")]
    Mismatched(Shard, Shard),
    #[error("the shards were made by mcproof {0} and {1}, which may divide the work differently")]
    Versions(String, String),
}

/// Joins all the shards of a run into what the run would have found as a whole.
pub fn merge(mut shards: Vec<Run>) -> Result<Run, ShardError> {
    let shard_of = |run: &Run| run.shard.unwrap_or(Shard { index: 1, count: 1 });
    shards.sort_by_key(shard_of);
    let mut shards = shards.into_iter();
    let mut whole = shards.next().unwrap_or_default();
    let mut last = shard_of(&whole);
    if last.index != 1 {
        return Err(ShardError::Missing(Shard { index: 1, ..last }));
    }
    for run in shards {
        match shard_of(&run) {
            shard if shard == last => return Err(ShardError::Repeated(shard)),
            shard if shard.count != last.count => return Err(ShardError::Mismatched(last, shard)),
            shard if shard.index - 1 != last.index => return Err(ShardError::Missing(last.next())),
            _ if run.mcproof != whole.mcproof => return Err(ShardError::Versions(whole.mcproof, run.mcproof)),
            shard => last = shard,
        }
        if whole.target.name.is_none() {
            whole.target = run.target;
        }
        whole.started = whole.started.min(run.started);
        whole.seconds = whole.seconds.max(run.seconds);
        whole.strict |= run.strict;
        whole.partial |= run.partial;
        whole.no_verdict = whole.no_verdict.or(run.no_verdict.map(|reason| format!("in shard {last}, {reason}")));
        whole.tools_left_alone.extend(run.tools_left_alone);
        whole.fixtures = whole.fixtures.max(run.fixtures);
        whole.results.extend(run.results);
    }
    if last.index < last.count {
        return Err(ShardError::Missing(last.next()));
    }
    Ok(Run { shard: None, results: consolidate(whole.results), ..whole })
}
