//! Replays each reproducer as its reader would, and withdraws one that does not show its finding.

use std::collections::HashMap;

use super::finding::Symptom;
use crate::case::Suite;
use crate::fuzz::campaign::Campaign;
use crate::fuzz::replay;
use crate::run::{Options, ServerCheck};
use crate::transport::Target;
use crate::verdict::{MASK, Outcome, Verdict};
use crate::wire::Side;

const WITHDRAWN: &str = "it has no reproducer, since a replay of that input did not show it";

pub async fn withdraw_idle_reproducers(campaign: &Campaign<'_, Target>, results: &mut [Verdict]) {
    let mut replayed = HashMap::new();
    for verdict in results {
        let Some(path) = verdict.reproducer.clone() else { continue };
        if !replayed.contains_key(&path) {
            let stands = !needs_a_replay(campaign.target, verdict, &path) || replays(campaign, verdict, &path).await;
            replayed.insert(path.clone(), stands || campaign.interrupt.is_cancelled());
        }
        if !replayed[&path] {
            _ = std::fs::remove_file(&path);
            verdict.reproducer = None;
            verdict.remark(WITHDRAWN);
        }
    }
}

/// A server that mcproof cannot restart is not brought down again. Silence takes long to show and has been confirmed on a
/// fresh server, so it is replayed only if masking has changed the input.
fn needs_a_replay(target: &Target, verdict: &Verdict, path: &str) -> bool {
    let is = |symptom: Symptom| symptom.check().is_some_and(|check| check.id == verdict.id);
    if is(Symptom::Hang) || is(Symptom::Unanswered) {
        return target.launch.is_some() && std::fs::read_to_string(path).is_ok_and(|case| case.contains(MASK));
    }
    target.launch.is_some() || !is(Symptom::Crash)
}

async fn replays(campaign: &Campaign<'_, Target>, verdict: &Verdict, path: &str) -> bool {
    let Campaign { target, secrets, interrupt, .. } = *campaign;
    let Ok(suite) = &Suite::load(&[path.into()]) else { return false };
    let on_progress = &|_, _, _| {};
    let play =
        async |options: &Options| ServerCheck { target, suite, options, secrets, on_progress, interrupt }.run().await;
    let options = Options { revisions: vec![verdict.revision], ..campaign.options.clone() };
    let Ok(run) = replay(suite, Side::Server, &options, play).await else { return false };
    // A check reports a crash under an id of its own.
    let is_same = |found: &Verdict| {
        found.id == verdict.id
            || found.id.starts_with("fuzz/")
            || (verdict.id.starts_with("fuzz/") && found.outcome == Outcome::Fail)
    };
    run.results.iter().any(|found| found.outcome.is_finding() && is_same(found))
}
