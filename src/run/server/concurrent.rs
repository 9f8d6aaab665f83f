//! Plays the cases of a revision side by side, and says which outcomes that leaves in doubt.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::atomic::Ordering;

use tokio_util::sync::CancellationToken;

use super::blame::{Ailment, blame, survival};
use super::revision::Examination;
use super::round::{Entry, Line, Round};
use crate::case::Lane;
use crate::peer::{NoResponse, Origin};
use crate::run::outcome::{Played, UNWELL};
use crate::spec::Transport;
use crate::transport::Host;
use crate::verdict::Outcome;

/// What a concurrent round leaves in doubt.
pub struct Doubts<'a> {
    pub ailment: Option<Ailment>,
    /// The cases whose outcome another case may have spoilt.
    pub suspects: Vec<(Entry<'a>, Played)>,
    /// The server went down later, while ignored requests were sent again.
    pub relapsed: bool,
}

/// Plays the cases together. A live server that ignores many requests would cost one timeout for each if they were
/// confirmed one by one, so those are sent again together too.
pub async fn first_round<'a>(exam: &'a Examination<'a>, host: &Host, shared: Line, cases: &[Entry<'a>]) -> Doubts<'a> {
    let mut doubts = play_together(exam, host, Some(shared), cases).await;
    let is_ignored = |played: &Played| played.silence().is_some_and(|it| !it.in_survey) || serves_nothing(exam, played);
    // One case is enough to show a server that serves nothing.
    let witness = doubts.suspects.iter().find(|(_, played)| serves_nothing(exam, played)).map(|(entry, _)| entry.0);
    let ignored = doubts.suspects.extract_if(.., |((position, _), played)| {
        doubts.ailment.is_none() && is_ignored(played) && witness.is_none_or(|witness| witness == *position)
    });
    let ignored: Vec<_> = ignored.map(|(entry, _)| entry).collect();
    if !ignored.is_empty() {
        let again = play_together(exam, host, None, &ignored).await;
        doubts.relapsed = again.ailment.is_some();
        for (entry, played) in again.suspects {
            if !doubts.relapsed && serves_nothing(exam, &played) {
                doubts.suspects.clear();
            }
            match played.disruption() {
                Some(disruption) if !doubts.relapsed && is_ignored(&played) => {
                    blame(exam, entry, &played, disruption, None)
                }
                _ => doubts.suspects.push((entry, played)),
            }
        }
    }
    doubts
}

/// Whether a case shows a server that ignores its lists and all else but pings. Every other case would only wait too.
pub fn serves_nothing(exam: &Examination, played: &Played) -> bool {
    played.silence().is_some_and(|it| it.in_survey) && !exam.client.was_served.load(Ordering::Relaxed)
}

pub async fn play_together<'a>(
    exam: &'a Examination<'a>,
    host: &Host,
    shared: Option<Line>,
    cases: &[Entry<'a>],
) -> Doubts<'a> {
    // A server that is gone right after its opening would otherwise cost every lane its timeouts.
    let pulse = match &shared {
        Some(Line { connection, .. }) if exam.transport == Transport::Stdio => {
            connection.barrier(&connection.origin).await
        }
        _ => Ok(()),
    };
    let (round, played) = (Round::new(exam, host, shared, false), RefCell::new(Vec::new()));
    if let Err(lapse) = pulse {
        let reason = if lapse == NoResponse::Oversized { lapse.to_string() } else { UNWELL.to_owned() };
        let untested = Played::untested(reason);
        cases.iter().for_each(|entry| exam.record(*entry, &untested));
        let ailment = round.ailment().await;
        round.close().await;
        let spoilt = cases.iter().filter(|_| lapse != NoResponse::Oversized);
        return Doubts { ailment, suspects: spoilt.map(|entry| (*entry, untested.clone())).collect(), relapsed: false };
    }
    if exam.solitary.get() {
        // The call policy needs the tools, which a later process of the spare connection could not list beside it.
        _ = exam.survey.fact("tools/list", &round, &Origin::default()).await;
    }
    let futile = CancellationToken::new();
    let done = |entry, outcome| {
        exam.record(entry, &outcome);
        if serves_nothing(exam, &outcome) {
            futile.cancel();
        }
        played.borrow_mut().push((entry, outcome));
    };
    futile.run_until_cancelled(round.play_all(cases, &done)).await;
    let mut ailment = round.ailment().await;
    // On stdio, what befalls one process spares the others.
    let reaches_shared =
        |(_, ailing): &Ailment| exam.transport != Transport::Stdio || ailing.iter().any(|c| round.is_shared(c));
    let (spoils_shared, spoils_spare) = (ailment.as_ref().is_some_and(reaches_shared), ailment.is_some());
    round.close().await;

    let mut suspects = played.into_inner();
    if futile.is_cancelled() {
        let finished: HashSet<_> = suspects.iter().map(|((position, _), _)| *position).collect();
        for entry in cases.iter().filter(|(position, _)| !finished.contains(position)) {
            exam.record(*entry, &Played::untested(UNWELL));
            suspects.push((*entry, Played::untested(UNWELL)));
        }
    }
    // A process that a last case has ended, or that belonged to one case, is no longer there to be asked.
    let closed = |played: &Played| played.disruption().is_some_and(|d| matches!(d.lapse, NoResponse::Closed(_)));
    if ailment.is_none() && exam.transport == Transport::Stdio && suspects.iter().any(|(_, played)| closed(played)) {
        ailment = Some(("closed its output".to_owned(), None));
    }
    let opener = cases.iter().find(|(_, case)| case.run == Lane::First).map(|(position, _)| *position);
    suspects.retain(|((position, case), played)| {
        let follows_another = case.run == Lane::First && opener != Some(*position);
        let doubtful = played.breaches.iter().any(|breach| breach.doubtful || follows_another);
        let spoilt = if case.run == Lane::Shared { spoils_shared } else { spoils_spare };
        spoilt || played.disruption().is_some() || doubtful || played.is_crowded() || futile.is_cancelled()
    });
    // Likely causes come first, and then the cases of each connection together. Those that run in order keep it.
    suspects.sort_by_key(|((position, case), played)| match case.concurrent {
        true => (false, played.disruption().is_none(), exam.solitary.get().then_some(case.run), *position),
        false => (true, false, None, *position),
    });
    if ailment.is_none() && !futile.is_cancelled() {
        exam.ledger.file((exam.revision, usize::MAX), vec![exam.verdict(&survival(), Outcome::Pass, "held")]);
    }
    Doubts { ailment, suspects, relapsed: false }
}
