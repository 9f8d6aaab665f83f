//! Reduces what many cases, connections or shards found to the results of one run.

use std::cmp::Reverse;

use super::{Outcome, Verdict};

/// Keeps, for each check on each revision, transport and side, one finding for each subject or, without a finding,
/// the best outcome. The result is sorted, and does not depend on how the verdicts were ordered or divided.
pub fn consolidate(mut verdicts: Vec<Verdict>) -> Vec<Verdict> {
    fn rank(verdict: &Verdict) -> impl Ord {
        let Verdict { outcome, subject, case, message, actual, evidence, .. } = verdict;
        let found = *outcome > Outcome::Pass;
        (check(verdict), !found, subject.as_ref().filter(|_| found), Reverse(outcome), case, message, actual, evidence)
    }
    verdicts.sort_by(|a, b| rank(a).cmp(&rank(b)));
    verdicts.dedup_by(|next, kept| {
        check(next) == check(kept) && (next.outcome <= Outcome::Pass || next.subject == kept.subject)
    });
    verdicts
}

/// The order of results in every report.
pub(super) fn check(verdict: &Verdict) -> impl Ord {
    (&verdict.id, Reverse(verdict.revision), verdict.transport, verdict.side)
}
