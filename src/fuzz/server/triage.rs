//! From a window that went wrong to the smallest input that goes wrong alone on a fresh server.

use std::time::{Duration, Instant};

use anyhow::Result;
use tokio_util::sync::CancellationToken;

use super::finding::{Finding, Observation, Start, Symptom};
use super::sender::{WindowSender, must_be_answered};
use super::slow::is_slow_by_design;
use super::target::FuzzTarget;
use crate::fuzz::campaign::Plan;
use crate::fuzz::input::{Input, Step};
use crate::fuzz::shrink::shrink;
use crate::fuzz::simplify::simpler_inputs;
use crate::peer::Timeouts;
use crate::run::{Isolated, Trial, isolate};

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
    DidNotRecur,
}

pub struct Triage<'a> {
    target: &'a mut FuzzTarget,
    start: Start,
    symptom: Symptom,
    interrupt: &'a CancellationToken,
    session: Option<WindowSender>,
    /// The server has had input since it started.
    used: bool,
    plan: &'a Plan,
    last_attempt: Duration,
    /// How the server failed the control.
    without_input: Option<Finding>,
}

/// How long silence must last to be reported. Work may take time, the more so while the server still answers other requests.
pub fn silence_limit(timeouts: &Timeouts, symptom: &Symptom, input: &Input) -> Duration {
    match symptom {
        _ if !input.steps.iter().any(Step::is_work) => timeouts.quick(),
        Symptom::Hang => timeouts.full() / 2,
        _ => timeouts.full(),
    }
}

impl<'a> Triage<'a> {
    pub fn new(
        target: &'a mut FuzzTarget,
        start: Start,
        symptom: Symptom,
        interrupt: &'a CancellationToken,
        plan: &'a Plan,
    ) -> Self {
        Self {
            target,
            start,
            symptom,
            interrupt,
            session: None,
            used: true,
            plan,
            last_attempt: Duration::ZERO,
            without_input: None,
        }
    }

    /// `history` is what the server was sent, of which the `latest` inputs were in flight. `starts` are all those of
    /// the campaign, newest first.
    pub async fn investigate(mut self, history: &[Input], latest: usize, starts: &[Start]) -> Result<Conclusion> {
        let mut conclusion = match self.search(history, latest).await? {
            Some(rough) => self.confirm(rough).await?,
            None => Conclusion::DidNotRecur,
        };
        if let Conclusion::Found(finding) = &mut conclusion
            && let Some(newer) = self.in_newer_revision(finding, starts).await?
        {
            **finding = newer;
        }
        self.end_session().await;
        self.target.reset().await?;
        Ok(conclusion)
    }

    /// Which revision meets a fault first is chance, so it is filed under the newest that shows it.
    async fn in_newer_revision(&mut self, finding: &Finding, starts: &[Start]) -> Result<Option<Finding>> {
        for start in
            starts.iter().filter(|it| it.revision > finding.start.revision && it.opened == finding.start.opened)
        {
            (self.start, self.used) = (*start, true);
            self.restart().await?;
            if let Some(found) = self.attempt(&finding.input).await? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    async fn search(&mut self, history: &[Input], latest: usize) -> Result<Option<Finding>> {
        let (deadline, window) =
            (Instant::now() + SEARCH_TIME.max(self.plan.spare_time()), &history[history.len() - latest..]);
        for candidates in [Some(window), (latest < history.len()).then_some(history)].into_iter().flatten() {
            self.restart().await?;
            for (at, input) in candidates.iter().enumerate() {
                if Instant::now() > deadline || self.interrupt.is_cancelled() {
                    return Ok(None);
                }
                let Some(found) = self.try_quickly(input).await? else { continue };
                if at == 0 {
                    return Ok(Some(found));
                }
                // It may need what went before it.
                for earlier in [0, 1, at] {
                    if let Some(found) = self.alone(&Input::joined(&candidates[at - earlier..=at])).await? {
                        return Ok(Some(found));
                    }
                }
            }
        }
        // Or the inputs must be in flight together.
        let pipelined = |step: Step| if step.name.is_none() { step.in_background() } else { step };
        self.alone(&Input::joined(window).steps.into_iter().map(pipelined).collect()).await
    }

    async fn confirm(&mut self, rough: Finding) -> Result<Conclusion> {
        let small = self.shrink(rough.input.clone()).await?;
        for input in [Some(&small), (small != rough.input).then_some(&rough.input)].into_iter().flatten() {
            if self.interrupt.is_cancelled() && !self.symptom.is_silence() {
                return Ok(Conclusion::Found(Box::new(rough.clone())));
            }
            let finding = match isolate(self, input).await? {
                Isolated::Confirmed(finding) => Some(finding),
                Isolated::ControlFailed => self.without_input.take(),
                Isolated::DidNotRecur => None,
            };
            if let Some(finding) = finding {
                self.end_session().await;
                self.used = true;
                if self.symptom.is_silence() && is_slow_by_design(self.target, self.start, &finding.input).await? {
                    return Ok(Conclusion::Slow(finding.input));
                }
                return Ok(Conclusion::Found(Box::new(finding)));
            }
            let is_slow = rough.input.steps.iter().any(Step::is_work) && self.last_attempt > self.short_wait();
            if self.symptom.is_silence() && is_slow && input.steps.len() <= MAX_SLOW_STEPS {
                return Ok(Conclusion::Slow(input.clone()));
            }
        }
        Ok(Conclusion::DidNotRecur)
    }

    async fn shrink(&mut self, input: Input) -> Result<Input> {
        let time = self.plan.shrink_time(self.target.client.timeouts.startup());
        let (interrupt, plainest, mut is_sequence) = (self.interrupt, self.start.barrier, input.steps.len() > 1);
        let fails = async |candidate: &Input| {
            // A sequence builds up state, and so do the attempts before it.
            let may_use_state = self.session.is_some() && self.used && is_sequence;
            let fails = self.try_quickly(candidate).await?.is_some()
                && (!may_use_state || self.alone(candidate).await?.is_some());
            is_sequence = if fails { candidate.steps.len() > 1 } else { is_sequence };
            Ok(fails)
        };
        shrink(input, time, interrupt, |input| Box::new(simpler_inputs(input, plainest)), fails).await
    }

    /// The silence after which an input is taken to be the cause, until that is confirmed.
    fn short_wait(&self) -> Duration {
        self.target.client.timeouts.grace() * 2
    }

    async fn try_quickly(&mut self, input: &Input) -> Result<Option<Finding>> {
        let limit = if self.symptom.is_silence() { self.short_wait() } else { self.target.client.timeouts.quick() };
        self.send(input, limit, false).await
    }

    async fn alone(&mut self, input: &Input) -> Result<Option<Finding>> {
        self.restart().await?;
        self.try_quickly(input).await
    }

    /// Whether the input shows the symptom. `linger` allows for an effect that comes a little late.
    async fn send(&mut self, input: &Input, limit: Duration, linger: bool) -> Result<Option<Finding>> {
        if self.session.is_none() {
            self.restart().await?;
        }
        let (session, target) = (self.session.as_mut().expect("just opened"), &*self.target);
        self.used = true;
        let mut window = session.run(target, std::slice::from_ref(input), limit).await;
        if !window.is_over && window.observations.is_empty() {
            if linger && !self.symptom.is_silence() {
                tokio::time::sleep(target.client.timeouts.grace()).await;
            }
            let after = session.run(target, &[], limit).await;
            (window.is_over, window.observations) = (after.is_over, after.observations);
        }
        let observation = window.observations.iter().find(|observation| self.is_sought(observation)).cloned();
        let found = observation.map(|observation| {
            let calls = || window.calls.iter().flatten();
            let mut evidence: Vec<_> = calls().flatten().flat_map(|call| call.evidence(None)).collect();
            evidence.drain(..evidence.len().saturating_sub(MAX_EVIDENCE));
            // Steps that were never reached or never sent are no part of the cause, unless another refers to them.
            let is_needed = |step: &Step| {
                step.name.is_some_and(|name| input.steps.iter().flat_map(Step::needs).any(|it| it == name))
            };
            let taken = input.steps.iter().zip(calls()).filter(|(step, call)| call.is_some() || is_needed(step));
            let (steps, must_answer): (Vec<_>, _) = taken
                .map(|(step, call)| (step.clone(), call.as_ref().is_some_and(|it| must_be_answered(step, &it.sent))))
                .unzip();
            Finding { observation, input: Input { steps }, start: self.start, must_answer, evidence }
        });
        window.calls.clear();
        if let Some(session) = self.session.take_if(|_| window.is_over) {
            session.end_after(&window).await;
        } else if found.is_some() {
            self.end_session().await;
        }
        Ok(found)
    }

    /// Which of the two kinds of silence shows can depend on timing.
    fn is_sought(&self, observation: &Observation) -> bool {
        observation.symptom == self.symptom || (observation.symptom.is_silence() && self.symptom.is_silence())
    }

    async fn end_session(&mut self) {
        if let Some(session) = self.session.take() {
            session.connection.close().await;
        }
    }
}

impl Trial for Triage<'_> {
    type Input = Input;
    type Failure = Finding;

    async fn restart(&mut self) -> Result<()> {
        if self.used || self.session.is_none() {
            self.end_session().await;
            self.target.reset().await?;
            self.session = Some(WindowSender::open(self.target, self.start).await?);
            self.used = false;
        }
        Ok(())
    }

    async fn attempt(&mut self, input: &Input) -> Result<Option<Finding>> {
        let (limit, began) = (silence_limit(&self.target.client.timeouts, &self.symptom, input), Instant::now());
        let finding = self.send(input, limit, true).await?;
        self.last_attempt = began.elapsed();
        Ok(finding)
    }

    async fn control(&mut self) -> Result<bool> {
        self.restart().await?;
        self.without_input = self.send(&Input::default(), self.target.client.timeouts.quick(), false).await?;
        Ok(self.without_input.is_none())
    }
}
