//! Finds out what is really to blame when a server crashed, hung or left a request unanswered.
//!
//! Cases share processes, so one bad input takes many innocent cases with it. They are played again one at a time,
//! and a crash or hang is reported only once it has happened alone on a fresh process.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::client::{Connection, Lapse, Origin};
use super::examination::{Examination, UNWELL};
use super::play::{Disruption, Played, Stop};
use super::round::{Entry, Line, Round, SOLITARY};
use crate::spec::{Check, Level, Revision, Scope, Transport};
use crate::suite::Lane;
use crate::transport::Host;
use crate::verdict::{Evidence, Outcome, Verdict};
use crate::wire::Side;

/// After this much time on a server that keeps failing, the remaining cases are left untested.
const BUDGET: Duration = Duration::from_secs(30);
/// A server that is slow to start gets the time of so many starts on top.
const BUDGETED_STARTS: u32 = 30;

type Ailment = (String, Option<Arc<Connection>>);

/// The one check that is about no single case.
pub fn survival() -> Check<'static> {
    Check {
        id: "robustness/survives-the-run",
        about: "The server is still answering after all the cases that it survives one by one.",
        grading: None,
        level: Level::Must,
        covers: vec!["robustness#crash", "robustness#hang"],
        scope: Scope { since: Revision::OLDEST, until: Revision::MODERN, transports: &[] },
        sides: &[Side::Server],
    }
}

/// What a concurrent round leaves in doubt.
pub struct Doubts<'a> {
    ailment: Option<Ailment>,
    /// The cases whose outcome another case may have spoilt.
    suspects: Vec<(Entry<'a>, Played)>,
    /// The server went down later, while ignored requests were sent again.
    relapsed: bool,
}

/// Plays the cases together. A live server that ignores many requests would cost one timeout for each if they were
/// confirmed one by one, so those are sent again together too.
pub async fn first_round<'a>(exam: &'a Examination<'a>, host: &Host, shared: Line, cases: &[Entry<'a>]) -> Doubts<'a> {
    let mut doubts = play_together(exam, host, Some(shared), cases).await;
    let is_ignored =
        |played: &Played| played.disruption().is_some_and(|d| matches!(d.lapse, Lapse::Silent(_)) && !d.in_survey);
    let ignored = doubts.suspects.extract_if(.., |(_, played)| doubts.ailment.is_none() && is_ignored(played));
    let ignored: Vec<_> = ignored.map(|(entry, _)| entry).collect();
    if !ignored.is_empty() {
        let again = play_together(exam, host, None, &ignored).await;
        doubts.relapsed = again.ailment.is_some();
        for (entry, played) in again.suspects {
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

async fn play_together<'a>(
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
        let reason = if lapse == Lapse::Oversized { lapse.to_string() } else { UNWELL.to_owned() };
        let untested = Played { stop: Some(Stop::untested(reason)), ..Played::default() };
        cases.iter().for_each(|entry| exam.record(*entry, &untested));
        let ailment = round.ailment().await;
        round.close().await;
        let spoilt = cases.iter().filter(|_| lapse != Lapse::Oversized);
        return Doubts { ailment, suspects: spoilt.map(|entry| (*entry, untested.clone())).collect(), relapsed: false };
    }
    round
        .play_all(cases, &|entry, outcome| {
            exam.record(entry, &outcome);
            played.borrow_mut().push((entry, outcome));
        })
        .await;
    let mut ailment = round.ailment().await;
    // On stdio, what befalls one process spares the others.
    let reaches_shared =
        |(_, ailing): &Ailment| exam.transport != Transport::Stdio || ailing.iter().any(|c| round.is_shared(c));
    let (spoils_shared, spoils_spare) = (ailment.as_ref().is_some_and(reaches_shared), ailment.is_some());
    round.close().await;

    let mut suspects = played.into_inner();
    // A process that a last case has ended, or that belonged to one case, is no longer there to be asked.
    let closed = |played: &Played| played.disruption().is_some_and(|d| matches!(d.lapse, Lapse::Closed(_)));
    if ailment.is_none() && exam.transport == Transport::Stdio && suspects.iter().any(|(_, played)| closed(played)) {
        ailment = Some(("closed its output".to_owned(), None));
    }
    let opener = cases.iter().find(|(_, case)| case.run == Lane::First).map(|(position, _)| *position);
    suspects.retain(|((position, case), played)| {
        let follows_another = case.run == Lane::First && opener != Some(*position);
        let doubtful = played.breaches.iter().any(|breach| breach.doubtful || follows_another);
        let spoilt = if case.run == Lane::Shared { spoils_shared } else { spoils_spare };
        spoilt || played.disruption().is_some() || doubtful
    });
    suspects.sort_by_key(|((position, _), played)| (played.disruption().is_none(), *position));
    if ailment.is_none() {
        exam.ledger.file((exam.revision, usize::MAX), vec![exam.verdict(&survival(), Outcome::Pass, "held")]);
    }
    Doubts { ailment, suspects, relapsed: false }
}

pub struct Inquiry<'a> {
    pub exam: &'a Examination<'a>,
    pub host: &'a mut Host,
}

impl<'a> Inquiry<'a> {
    pub async fn settle(mut self, doubts: Doubts<'a>) -> Result<()> {
        let Doubts { ailment, suspects, relapsed } = doubts;
        let entries = |suspects: &[(Entry<'a>, Played)]| suspects.iter().map(|(entry, _)| *entry).collect::<Vec<_>>();
        if ailment.is_some() {
            // What a dying server said is no finding.
            for (entry, _) in suspects.iter().filter(|(_, played)| !played.breaches.is_empty()) {
                self.exam.record(*entry, &Played { stop: Some(Stop::untested(UNWELL)), ..Played::default() });
            }
            self.revive().await?;
            if !self.is_well_by_itself().await? {
                return Ok(());
            }
            let mut all = entries(&suspects);
            if self.one_by_one(all.clone()).await? == 0 && !self.exam.solitary.get() {
                all.sort_by_key(|(position, _)| *position);
                if let Some((fate, connection)) = play_together(self.exam, self.host, None, &all).await.ailment {
                    let message =
                        format!("the server {fate} when the cases ran together, though it survives each alone");
                    let verdict = failure(self.exam, &survival(), message, Vec::new(), connection.as_deref());
                    self.revive().await?;
                    self.one_by_one(all).await?;
                    self.exam.ledger.file((self.exam.revision, usize::MAX), vec![verdict]);
                }
            }
            return Ok(());
        }

        if relapsed {
            self.revive().await?;
        }
        self.one_by_one(entries(&suspects)).await.map(drop)
    }

    /// The control for all that follows: does the server fail with no case at all, alone or beside itself?
    async fn is_well_by_itself(&mut self) -> Result<bool> {
        let (round, origin) = (Round::new(self.exam, self.host, None, true), Origin::default());
        _ = round.lane(Lane::Shared, &origin).await;
        let ailment = round.ailment().await;
        if ailment.is_none() && self.exam.transport == Transport::Stdio {
            self.exam.solitary.set(round.lane(Lane::Spare, &origin).await.is_err());
        }
        round.close().await;
        let Some((fate, connection)) = ailment else { return Ok(true) };
        let message = format!("the server {fate} right after it was opened");
        let verdict = failure(self.exam, &survival(), message, Vec::new(), connection.as_deref());
        self.exam.ledger.file((self.exam.revision, usize::MAX), vec![verdict]);
        self.revive().await.map(|()| false)
    }

    /// Returns how many cases have been shown to bring the server down.
    async fn one_by_one(&mut self, cases: Vec<Entry<'a>>) -> Result<usize> {
        let (mut queue, mut culprits, mut lost) = (VecDeque::from(cases), 0, Duration::ZERO);
        let mut shunned = HashSet::new();
        while !queue.is_empty() && lost < BUDGET + self.exam.client.patience.startup() * BUDGETED_STARTS {
            let round = Round::new(self.exam, self.host, None, true);
            let (mut fresh, mut down) = (true, false);
            while let Some(entry) = queue.pop_front_if(|(_, case)| fresh || case.run != Lane::First) {
                let began = Instant::now();
                let played = round.play(entry).await;
                let ailment = round.ailment().await;
                down = ailment.is_some();
                let crowded = matches!(&played.stop, Some(Stop::Untested(Some(reason))) if reason == SOLITARY);
                if crowded && !fresh {
                    queue.push_front(entry);
                    break;
                } else if !down && played.disruption().is_none() {
                    self.exam.record(entry, &played);
                } else if !fresh {
                    queue.push_front(entry);
                } else {
                    let (after, evidence) = played.last.clone().unwrap_or(("the case".to_owned(), Vec::new()));
                    let lapse = Lapse::Closed(None);
                    let silent =
                        Disruption { after, lapse, subject: None, evidence, connection: None, in_survey: false };
                    let disruption = played.disruption().unwrap_or(&silent);
                    let shared = disruption.subject.as_ref().filter(|_| disruption.in_survey);
                    culprits += usize::from(down);
                    blame(self.exam, entry, &played, disruption, ailment);
                    if let Some(subject) = shared.filter(|subject| shunned.insert(subject.to_string())) {
                        self.exam.survey.shun(subject);
                    }
                }
                if down || played.disruption().is_some() {
                    lost += began.elapsed();
                    break;
                }
                fresh = false;
                if round.is_spent() {
                    break;
                }
            }
            round.close().await;
            if down {
                self.revive().await?;
            }
        }
        Ok(culprits)
    }

    /// Gets a working server again.
    async fn revive(&mut self) -> Result<()> {
        if self.host.process().is_some() {
            self.host.restart().await?;
        } else if self.exam.transport != Transport::Stdio
            && let Some((fate, _)) = Round::new(self.exam, self.host, None, true).ailment().await
        {
            bail!("the server {fate} during the run. Let mcproof launch it (`-- COMMAND`) to find the cause");
        }
        Ok(())
    }
}

fn blame(
    exam: &Examination,
    (position, case): Entry,
    played: &Played,
    disruption: &Disruption,
    ailment: Option<Ailment>,
) {
    let Disruption { after, lapse, .. } = disruption;
    let (clause, message, connection) = match ailment {
        Some((fate, connection)) => {
            let clause = if fate.starts_with("stopped") { "robustness#hang" } else { "robustness#crash" };
            (clause, format!("the server {fate} after {}", after.trim_end_matches(',')), connection)
        }
        // One connection to a server that lives on may be closed for any reason, and a second may be refused.
        None if matches!(lapse, Lapse::Closed(_))
            && !disruption.connection.as_ref().is_some_and(|c| c.was_answered()) =>
        {
            let stop = Stop::untested(format!("it needs another connection, but {lapse}"));
            return exam.record((position, case), &Played { stop: Some(stop), ..played.clone() });
        }
        None => ("robustness#unanswered", format!("{after} was never answered: {lapse}"), None),
    };
    let mut check = case.check();
    check.covers.insert(0, clause);
    let mut verdict = failure(exam, &check, message, disruption.evidence.clone(), connection.as_deref());
    verdict.subject.clone_from(&disruption.subject);
    exam.ledger.file((exam.revision, position), vec![verdict]);
}

fn failure(
    exam: &Examination,
    check: &Check,
    message: String,
    mut evidence: Vec<Evidence>,
    connection: Option<&Connection>,
) -> Verdict {
    let process = connection.and_then(Connection::process);
    let stderr = process.into_iter().flat_map(|process| process.last_words());
    evidence.extend(stderr.map(|text| Evidence { from: Side::Server, text }));
    Verdict { evidence, ..exam.verdict(check, Outcome::Fail, message) }
}
