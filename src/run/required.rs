//! `--require`: a case that could not be exercised becomes a failure.

use super::options::any_matches;
use super::results::Numbered;
use crate::verdict::{Outcome, Verdict};

/// With a subject of its own, a baseline entry for this does not excuse a breach of the same case.
const SUBJECT: &str = "--require";
const IMPACT: &str = "Nothing shows that this feature works.";
const FIX: &str = "Give the case what it needs. If the target lacks the feature, add this finding to the baseline.";

/// A case is not required in a revision or on a transport that it is not written for.
pub fn fail_unexercised(verdicts: &mut [Verdict], cases: &[Numbered], globs: &[String]) {
    let required: Vec<_> = cases.iter().map(|(_, case)| case).filter(|case| any_matches(globs, &case.id)).collect();
    for verdict in verdicts.iter_mut().filter(|verdict| verdict.outcome < Outcome::Pass) {
        let Some(case) = required.iter().find(|case| case.id == verdict.id) else { continue };
        if case.when.scope().includes(verdict.revision, verdict.transport) {
            verdict.outcome = Outcome::Fail;
            verdict.subject = Some(SUBJECT.to_owned());
            verdict.message = format!("the case is required, but was not exercised: {}", verdict.message);
            verdict.impact = Some(IMPACT.to_owned());
            verdict.fix = Some(FIX.to_owned());
        }
    }
}
