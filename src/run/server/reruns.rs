//! Finds out which case is to blame when a server crashed, hung or left a request unanswered.
//!
//! Cases share processes, so one bad input spoils many other cases. They run again one at a time, and a case is blamed
//! only once it has caused the failure alone, on a fresh process.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::concurrent::{Pending, run_together, serves_nothing};
use super::findings::{blame_case, blame_run};
use super::revision::RevisionRun;
use super::round::{Pace, Round, ServerFailure};
use super::schedule::run_one;
use crate::case::Placement;
use crate::peer::Sender;
use crate::run::isolation::{Isolated, Trial, isolate};
use crate::run::outcome::{Abort, CaseResult, KEPT_FAILING};
use crate::run::results::Numbered;
use crate::transport::Host;

/// After this much time on a server that keeps failing, no further case is blamed.
const BUDGET: Duration = Duration::from_secs(30);
/// A server that is slow to start gets the time of so many starts on top.
const BUDGETED_STARTS: u32 = 30;

struct Reruns<'a, 'h> {
    run: &'a RevisionRun<'a>,
    host: &'h mut Host,
    /// A process behind a URL outlives a round, and may be brought down even by the way that the round ends.
    is_used: bool,
    is_down: bool,
    control: Option<bool>,
    /// The pace at which a case that fails is looked for. It is always confirmed one request at a time.
    search: Pace,
}

pub async fn rerun<'a>(run: &'a RevisionRun<'a>, host: &mut Host, pending: Pending<'a>) -> Result<()> {
    let Pending { failure, cases: results, failed_later } = pending;
    // Most of the cases that a crash has spoilt need only a server that works.
    let search = if failure.is_some() { Pace::ByCase } else { Pace::ByRequest };
    let is_down = failure.is_some() || failed_later;
    let mut reruns = Reruns { run, host, is_used: true, is_down, control: None, search };
    let mut cases: Vec<_> = results.iter().map(|(case, _)| *case).collect();
    if failure.is_some() {
        // What a dying server said is no finding.
        for (case, _) in results.iter().filter(|(_, result)| !result.breaches.is_empty()) {
            run.record(*case, &Abort::untested(KEPT_FAILING).into());
        }
        if !reruns.control().await? {
            return reruns.recover().await;
        }
    }
    if !reruns.one_by_one(&cases).await? && failure.is_some() && !run.shared.one_process.get() {
        cases.sort_by_key(|(position, _)| *position);
        let alone = Vec::from_iter(cases.iter().map(|(position, _)| (*position, run.results.recorded(*position))));
        if let Some(failure) = run_together(run, reruns.host, None, &cases).await.failure {
            blame_run(run, &failure, "when the cases ran together, though it survives each alone");
            (reruns.is_used, reruns.is_down) = (true, true);
            alone.into_iter().for_each(|(position, verdicts)| run.results.replace(position, verdicts));
            reruns.recover().await?;
        }
    }
    Ok(())
}

impl<'a> Reruns<'a, '_> {
    /// Returns whether the cause of a crash or hang was found.
    async fn one_by_one(&mut self, cases: &[Numbered<'a>]) -> Result<bool> {
        let budget = BUDGET + self.run.shared.client.timeouts.startup() * BUDGETED_STARTS;
        let (mut queue, mut spent) = (VecDeque::from(cases.to_vec()), Duration::ZERO);
        let (mut is_explained, mut last_was_blamed) = (false, false);
        while !queue.is_empty() && spent < budget {
            self.recover().await?;
            // Cases that fail tend to be neighbours, and each would only have to run twice.
            let shared = if last_was_blamed { Some(Duration::ZERO) } else { self.until_failure(&mut queue).await };
            let Some(lost) = shared else { continue };
            let (began, case) = (Instant::now(), queue.pop_front().expect("it holds the case that failed"));
            last_was_blamed = false;
            match isolate(self, &case).await? {
                Isolated::Confirmed((result, failure)) => {
                    (is_explained, last_was_blamed) = (is_explained || failure.is_some(), true);
                    if serves_nothing(self.run, &result) {
                        queue.clear();
                    }
                    let unanswered = result.unanswered().filter(|it| it.in_facts);
                    self.run.unanswerable.borrow_mut().extend(unanswered.and_then(|it| it.subject.clone()));
                    blame_case(self.run, case, &result, failure);
                }
                Isolated::DidNotRecur => {}
                Isolated::ControlFailed => (is_explained, queue) = (true, VecDeque::new()),
            }
            spent += lost + began.elapsed();
        }
        // The cases that the server survives are quick, so they still get their turn. The others are left untested.
        let deadline = Instant::now() + BUDGET / 2;
        while !queue.is_empty() && Instant::now() < deadline {
            self.recover().await?;
            if self.until_failure(&mut queue).await.is_some() {
                queue.pop_front();
            }
        }
        self.recover().await.map(|()| is_explained)
    }

    /// Runs cases on shared connections for as long as those last. If one fails, it stays first in the queue, and
    /// the time that it took is returned.
    async fn until_failure(&mut self, queue: &mut VecDeque<Numbered<'a>>) -> Option<Duration> {
        let (round, mut is_fresh, mut lost) = (Round::sequential(self.run, self.host, self.search), true, None);
        while let Some(&case) =
            queue.front().filter(|(_, case)| is_fresh || (case.run != Placement::First && round.is_usable()))
        {
            let began = Instant::now();
            let result = run_one(&round, case).await;
            self.is_down = round.failure().await.is_some();
            let is_unsure = self.search == Pace::ByCase && result.breaches.iter().any(|breach| breach.needs_rerun);
            if self.is_down || is_unsure || result.unanswered().is_some() {
                lost = Some(began.elapsed());
                break;
            } else if result.needs_fresh_start() && !is_fresh {
                break;
            }
            self.run.record(case, &result);
            queue.pop_front();
            is_fresh = false;
        }
        round.close().await;
        self.is_used = true;
        lost
    }

    /// Gets a working server again, if it is down.
    async fn recover(&mut self) -> Result<()> {
        if self.is_down { self.restart().await } else { Ok(()) }
    }
}

impl<'a> Trial for Reruns<'a, '_> {
    type Input = Numbered<'a>;
    type Failure = (CaseResult, Option<ServerFailure>);

    async fn restart(&mut self) -> Result<()> {
        if self.host.process().is_some() && self.is_used {
            self.host.restart().await?;
        } else if self.host.process().is_none() && self.is_down && !self.run.is_stdio() {
            let round = Round::sequential(self.run, self.host, Pace::ByRequest);
            let failure = round.failure().await;
            round.close().await;
            if let Some(ServerFailure { what, .. }) = failure {
                bail!("the server {what} during the run. Let mcproof launch it (`-- COMMAND`) to find the cause");
            }
        }
        (self.is_used, self.is_down) = (false, false);
        Ok(())
    }

    async fn attempt(&mut self, case: &Numbered<'a>) -> Result<Option<Self::Failure>> {
        let round = Round::sequential(self.run, self.host, Pace::ByRequest);
        let result = run_one(&round, *case).await;
        let failure = round.failure().await;
        round.close().await;
        (self.is_used, self.is_down) = (true, failure.is_some());
        if failure.is_none() && result.unanswered().is_none() {
            self.run.record(*case, &result);
            return Ok(None);
        }
        Ok(Some((result, failure)))
    }

    /// Opens the server and sends it no case. Once is enough, and also shows whether it can run beside itself.
    async fn control(&mut self) -> Result<bool> {
        if let Some(works) = self.control {
            return Ok(works);
        }
        self.recover().await?;
        let (round, sender) = (Round::sequential(self.run, self.host, Pace::ByRequest), Sender::default());
        _ = round.connection(Placement::Shared, &sender).await;
        let failure = round.failure().await;
        match &failure {
            Some(failure) => blame_run(self.run, failure, "right after it was opened"),
            None if self.run.is_stdio() && round.connection(Placement::Spare, &sender).await.is_err() => {
                self.run.shared.one_process.set(true);
            }
            None => {}
        }
        round.close().await;
        (self.is_used, self.is_down) = (true, failure.is_some());
        Ok(*self.control.insert(failure.is_none()))
    }
}
