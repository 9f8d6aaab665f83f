//! The check of a server that does not let mcproof in: what a stranger can see is still judged.

use super::revision::Examination;
use super::round::{Entry, Round};
use crate::run::outcome::{Played, Stop};
use crate::spec::Check;
use crate::transport::Host;
use crate::verdict::Outcome;
use crate::wire::Side;

const NO_ACCESS: &str = "the server did not let mcproof in";

pub async fn examine<'a>(
    examination: &'a Examination<'a>,
    host: &'a Host,
    cases: &[Entry<'a>],
    rules: impl Iterator<Item = Check<'static>>,
) {
    let Examination { revision, transport, .. } = *examination;
    let unplayed = |check: Check| match check.scope.excludes(revision, transport) {
        Some(reason) => examination.verdict(&check, Outcome::Skip, reason),
        None => examination.verdict(&check, Outcome::Untested, NO_ACCESS),
    };
    let (playable, others): (Vec<Entry>, _) =
        cases.iter().partition(|(_, case)| case.anonymous && examination.excludes(&case.when).is_none());
    let mut verdicts: Vec<_> = others.iter().map(|(_, case)| unplayed(case.check())).collect();
    verdicts.extend(rules.filter(|rule| rule.sides.contains(&Side::Server)).map(unplayed));

    examination.ledger.total.set(playable.len());
    let round = Round::new(examination, host, None, false);
    // Without access there is no telling whether the server is still well, so nothing can be blamed on it.
    let record = |(position, _): Entry, played: Played| {
        let stop = played.disruption().map(|_| Stop::untested(NO_ACCESS)).or(played.stop);
        let entry = playable.iter().find(|(other, _)| *other == position).expect("one of these");
        examination.record(*entry, &Played { stop, ..played });
    };
    round.play_all(&playable, &record).await;
    round.close().await;
    // The monitors have seen only refusals, which say nothing of how the server speaks MCP.
    *examination.client.verdicts.lock().unwrap() = verdicts;
}
