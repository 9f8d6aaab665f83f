//! Finds out what is really to blame when a server crashed, hung or left a request unanswered.
//!
//! Cases share processes, so one bad input takes many innocent cases with it. They are played again one at a time,
//! and a case is blamed for a crash or hang only once it has caused one alone on a fresh process.

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::blame::{blame, blame_the_run};
use super::concurrent::{Doubts, play_together, serves_nothing};
use super::revision::Examination;
use super::round::{Entry, Round};
use crate::case::Lane;
use crate::peer::{NoResponse, Origin};
use crate::run::outcome::{Disruption, Played, UNWELL};
use crate::spec::Transport;
use crate::transport::Host;

/// After this much time on a server that keeps failing, the remaining cases are left untested.
const BUDGET: Duration = Duration::from_secs(30);
/// A server that is slow to start gets the time of so many starts on top.
const BUDGETED_STARTS: u32 = 30;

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
                self.exam.record(*entry, &Played::untested(UNWELL));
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
                    blame_the_run(self.exam, message, connection.as_deref());
                    self.revive().await?;
                    self.one_by_one(all).await?;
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
        blame_the_run(self.exam, message, connection.as_deref());
        self.revive().await.map(|()| false)
    }

    /// Returns how many cases have been shown to bring the server down.
    async fn one_by_one(&mut self, cases: Vec<Entry<'a>>) -> Result<usize> {
        let (mut queue, mut culprits, mut lost) = (VecDeque::from(cases), 0, Duration::ZERO);
        let mut shunned = HashSet::new();
        // A process behind a URL outlives a round, and may have been brought down by the way that the last one ended.
        let mut is_worn = self.host.process().is_some();
        while !queue.is_empty() && lost < BUDGET + self.exam.client.timeouts.startup() * BUDGETED_STARTS {
            let round = Round::new(self.exam, self.host, None, true);
            let (mut fresh, mut down) = (true, false);
            while let Some(entry) = queue.pop_front_if(|(_, case)| fresh || case.run != Lane::First) {
                let began = Instant::now();
                let played = round.play(entry).await;
                let ailment = round.ailment().await;
                down = ailment.is_some();
                if played.is_crowded() && !fresh {
                    queue.push_front(entry);
                    break;
                } else if !down && played.disruption().is_none() {
                    self.exam.record(entry, &played);
                } else if !fresh || (down && is_worn) {
                    queue.push_front(entry);
                } else {
                    let (after, evidence) = played.last.clone().unwrap_or(("the case".to_owned(), Vec::new()));
                    let lapse = NoResponse::Closed(None);
                    let silent =
                        Disruption { after, lapse, subject: None, evidence, connection: None, in_survey: false };
                    let disruption = played.disruption().unwrap_or(&silent);
                    let shared = disruption.subject.as_ref().filter(|_| disruption.in_survey);
                    culprits += usize::from(down);
                    if serves_nothing(self.exam, &played) {
                        queue.clear();
                    }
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
            is_worn = !down && self.host.process().is_some();
        }
        Ok(culprits)
    }

    /// Gets a working server again.
    async fn revive(&mut self) -> Result<()> {
        if self.host.process().is_some() {
            self.host.restart().await?;
        } else if self.exam.transport != Transport::Stdio {
            let round = Round::new(self.exam, self.host, None, true);
            let ailment = round.ailment().await;
            round.close().await;
            if let Some((fate, _)) = ailment {
                bail!("the server {fate} during the run. Let mcproof launch it (`-- COMMAND`) to find the cause");
            }
        }
        Ok(())
    }
}
