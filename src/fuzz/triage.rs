//! From a window that went wrong to the smallest input that goes wrong alone on a fresh server.

use std::time::{Duration, Instant};

use anyhow::Result;
use tokio_util::sync::CancellationToken;

use super::Plan;
use super::bench::Bench;
use super::finding::{Finding, Sign, Symptom};
use super::input::{Input, Step};
use super::session::{Session, Start, is_owed};
use super::shrink::candidates;
use crate::peer::Timeouts;

/// How long the search for the input to blame may take, unless the campaign is long.
const SEARCH_TIME: Duration = Duration::from_secs(15);
/// More steps take long even if none of them does.
const MAX_SLOW_STEPS: usize = 3;
const MAX_EVIDENCE: usize = 6;

pub enum Conclusion {
    Found(Box<Finding>),
    /// The server does answer this input in the end.
    Slow(Input),
    /// It did not happen again.
    Elusive,
}

pub struct Triage<'a> {
    bench: &'a mut Bench,
    start: Start,
    symptom: Symptom,
    interrupt: &'a CancellationToken,
    session: Option<Session>,
    /// The server has had input since it started.
    used: bool,
    plan: &'a Plan,
}

/// How long silence must last to be reported. Work may take time, the more so while the server shows signs of life.
pub fn proof_of_silence(patience: &Timeouts, symptom: &Symptom, input: &Input) -> Duration {
    match symptom {
        _ if !input.steps.iter().any(Step::is_work) => patience.quick(),
        Symptom::Hang => patience.full() / 2,
        _ => patience.full(),
    }
}

impl<'a> Triage<'a> {
    pub fn new(
        bench: &'a mut Bench,
        start: Start,
        symptom: Symptom,
        interrupt: &'a CancellationToken,
        plan: &'a Plan,
    ) -> Self {
        Self { bench, start, symptom, interrupt, session: None, used: true, plan }
    }

    /// `history` is what the server was sent, of which the `latest` inputs were in flight. `starts` are all those of
    /// the campaign, newest first.
    pub async fn investigate(mut self, history: &[Input], latest: usize, starts: &[Start]) -> Result<Conclusion> {
        let mut conclusion = match self.blame(history, latest).await? {
            Some(rough) => self.prove(rough).await?,
            None => Conclusion::Elusive,
        };
        if let Conclusion::Found(finding) = &mut conclusion
            && let Some(newer) = self.in_newer_revision(finding, starts).await?
        {
            **finding = newer;
        }
        self.retire().await;
        self.bench.reset().await?;
        Ok(conclusion)
    }

    /// Which revision meets a fault first is chance, so it is filed under the newest that shows it.
    async fn in_newer_revision(&mut self, finding: &Finding, starts: &[Start]) -> Result<Option<Finding>> {
        let limit = proof_of_silence(&self.bench.client.timeouts, &self.symptom, &finding.input);
        for start in
            starts.iter().filter(|it| it.revision > finding.start.revision && it.opened == finding.start.opened)
        {
            (self.start, self.used) = (*start, true);
            self.refresh().await?;
            if let Some(found) = self.trial(&finding.input, limit, true).await? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    async fn blame(&mut self, history: &[Input], latest: usize) -> Result<Option<Finding>> {
        let (deadline, window) =
            (Instant::now() + SEARCH_TIME.max(self.plan.leisure()), &history[history.len() - latest..]);
        for suspects in [Some(window), (latest < history.len()).then_some(history)].into_iter().flatten() {
            self.refresh().await?;
            for (at, input) in suspects.iter().enumerate() {
                if Instant::now() > deadline || self.interrupt.is_cancelled() {
                    return Ok(None);
                }
                let Some(found) = self.hasty(input).await? else { continue };
                if at == 0 {
                    return Ok(Some(found));
                }
                // It may need what went before it.
                for earlier in [0, 1, at] {
                    if let Some(found) = self.alone(&Input::joined(&suspects[at - earlier..=at])).await? {
                        return Ok(Some(found));
                    }
                }
            }
        }
        // Or the inputs must be in flight together.
        let hurry = |step: Step| if step.name.is_none() { step.in_background() } else { step };
        self.alone(&Input::joined(window).steps.into_iter().map(hurry).collect()).await
    }

    async fn prove(&mut self, rough: Finding) -> Result<Conclusion> {
        let small = self.shrink(rough.input.clone()).await?;
        for input in [Some(&small), (small != rough.input).then_some(&rough.input)].into_iter().flatten() {
            if self.interrupt.is_cancelled() && !self.symptom.is_silence() {
                return Ok(Conclusion::Found(Box::new(rough.clone())));
            }
            self.refresh().await?;
            let (limit, began) = (proof_of_silence(&self.bench.client.timeouts, &self.symptom, input), Instant::now());
            if let Some(found) = self.trial(input, limit, true).await? {
                return Ok(Conclusion::Found(Box::new(found)));
            }
            let is_slow = rough.input.steps.iter().any(Step::is_work) && began.elapsed() > self.haste();
            if self.symptom.is_silence() && is_slow && input.steps.len() <= MAX_SLOW_STEPS {
                return Ok(Conclusion::Slow(input.clone()));
            }
        }
        Ok(Conclusion::Elusive)
    }

    async fn shrink(&mut self, mut best: Input) -> Result<Input> {
        let time = self.plan.shrink_time(self.bench.client.timeouts.startup());
        let (deadline, plainest) = (Instant::now() + time, self.start.barrier);
        // Candidates that failed mostly fail again, so each search takes up where the last one succeeded.
        let mut resume = 0;
        loop {
            let mut smaller = None;
            for (at, candidate) in candidates(&best, plainest).enumerate().skip(resume) {
                if Instant::now() > deadline || self.interrupt.is_cancelled() {
                    break;
                }
                // A sequence builds up state, and so do the attempts before it.
                let may_lean = self.session.is_some() && self.used && best.steps.len() > 1;
                if self.hasty(&candidate).await?.is_some() && (!may_lean || self.alone(&candidate).await?.is_some()) {
                    smaller = Some((at, candidate));
                    break;
                }
            }
            match smaller {
                Some((at, candidate)) => (resume, best) = (at.saturating_sub(2), candidate),
                None if resume > 0 => resume = 0,
                None => return Ok(best),
            }
        }
    }

    /// The silence that makes an input a suspect.
    fn haste(&self) -> Duration {
        self.bench.client.timeouts.grace() * 2
    }

    async fn hasty(&mut self, input: &Input) -> Result<Option<Finding>> {
        let limit = if self.symptom.is_silence() { self.haste() } else { self.bench.client.timeouts.quick() };
        self.trial(input, limit, false).await
    }

    async fn alone(&mut self, input: &Input) -> Result<Option<Finding>> {
        self.refresh().await?;
        self.hasty(input).await
    }

    /// Whether the input shows the symptom. `linger` allows for an effect that comes a little late.
    async fn trial(&mut self, input: &Input, limit: Duration, linger: bool) -> Result<Option<Finding>> {
        if self.session.is_none() {
            self.refresh().await?;
        }
        let (session, bench) = (self.session.as_mut().expect("just opened"), &*self.bench);
        self.used = true;
        let mut window = session.run(bench, std::slice::from_ref(input), limit).await;
        if !window.spent && window.signs.is_empty() {
            if linger && !self.symptom.is_silence() {
                tokio::time::sleep(bench.client.timeouts.grace()).await;
            }
            let after = session.run(bench, &[], limit).await;
            (window.spent, window.signs) = (after.spent, after.signs);
        }
        let sign = window.signs.iter().find(|sign| self.is_sought(sign)).cloned();
        let found = sign.map(|sign| {
            let calls = || window.calls.iter().flatten();
            let mut evidence: Vec<_> = calls().flatten().flat_map(|call| call.evidence(None)).collect();
            evidence.drain(..evidence.len().saturating_sub(MAX_EVIDENCE));
            // Steps that were never reached or never sent are no part of the cause, unless another refers to them.
            let is_needed = |step: &Step| {
                step.name.is_some_and(|name| input.steps.iter().flat_map(Step::needs).any(|it| it == name))
            };
            let taken = input.steps.iter().zip(calls()).filter(|(step, call)| call.is_some() || is_needed(step));
            let (steps, owed): (Vec<_>, _) = taken
                .map(|(step, call)| (step.clone(), call.as_ref().is_some_and(|it| is_owed(step, &it.sent))))
                .unzip();
            Finding { sign, input: Input { steps }, start: self.start, owed, evidence }
        });
        window.calls.clear();
        if let Some(session) = self.session.take_if(|_| window.spent) {
            session.end_after(&window).await;
        } else if found.is_some() {
            self.retire().await;
        }
        Ok(found)
    }

    /// Which of the two kinds of silence shows can depend on timing.
    fn is_sought(&self, sign: &Sign) -> bool {
        sign.symptom == self.symptom || (sign.symptom.is_silence() && self.symptom.is_silence())
    }

    async fn refresh(&mut self) -> Result<()> {
        if self.used || self.session.is_none() {
            self.retire().await;
            self.bench.reset().await?;
            self.session = Some(self.bench.session(self.start).await?);
            self.used = false;
        }
        Ok(())
    }

    async fn retire(&mut self) {
        if let Some(session) = self.session.take() {
            session.connection.close().await;
        }
    }
}
