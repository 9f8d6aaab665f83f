//! One stream of inputs to one session: what to send next, how much at once, and what was sent lately.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::budget::TimeBudget;
use super::finding::{Observation, Start};
use super::sender::{Window, WindowSender};
use super::signature::Signature;
use super::target::FuzzTarget;
use crate::fuzz::input::{Input, Step};
use crate::fuzz::source::{MAX_IN_FLIGHT, Source};
use crate::peer::{Call, Connection};
use crate::spec::LISTS;

/// How many of the latest inputs are searched when something goes wrong.
const HISTORY: usize = 4 * MAX_IN_FLIGHT;
/// Windows grow and shrink so that one of their rounds takes about this long.
const ROUND_TIME: Duration = Duration::from_millis(500);
const NARROWEST: usize = 4;
const LIST_INTERVAL: Duration = Duration::from_millis(200);

/// What the campaign has learnt not to send.
#[derive(Default)]
pub struct Suppressions {
    pub signatures: Vec<Signature>,
    /// Tools that answer no ordinary call in time.
    pub tools: BTreeSet<String>,
    /// How often silence has proved to be nothing, as on a busy machine. Each time makes the streams wait longer.
    pub false_silences: u32,
}

impl Suppressions {
    fn suppresses(&self, input: &Input) -> bool {
        let signature = (!self.signatures.is_empty()).then(|| Signature::of(input));
        signature.is_some_and(|signature| self.signatures.iter().any(|suppressed| signature.includes(suppressed)))
            || (!self.tools.is_empty() && input.steps.iter().filter_map(Step::tool).any(|t| self.tools.contains(t)))
    }
}

/// What came of a turn.
pub enum Turn {
    Observed(Vec<Observation>),
    /// A tool's first call was given up on, and may still be running. Holds its name if no call of it is left to try.
    ToolTimedOut(Option<String>),
}

pub struct InputStream {
    pub start: Start,
    pub source: Source,
    session: Option<WindowSender>,
    /// What this session was sent, as far as it is remembered.
    pub history: VecDeque<Input>,
    /// How many inputs of the history were in the last window.
    pub latest: usize,
    pub inputs: u64,
    pub messages: u64,
    /// The server has answered some input.
    pub was_answered: bool,
    /// No input is left that the server would survive.
    pub abandoned: bool,
    /// For each tool that has had no call yet, the calls to try until one is answered.
    first_calls: VecDeque<VecDeque<Step>>,
    /// A rule was broken in a round of learning.
    has_untraced: bool,
    /// Drawn, and not yet sent.
    waiting: Vec<(u64, Input)>,
    width: usize,
    budget: TimeBudget,
    list_due: Instant,
}

impl InputStream {
    pub fn new(start: Start, mut source: Source, session: Option<WindowSender>) -> Self {
        let (history, latest, inputs, messages, was_answered, abandoned, waiting) = Default::default();
        let (first_calls, width) = (source.first_calls(), NARROWEST);
        let budget = TimeBudget::new(first_calls.len());
        Self {
            start,
            source,
            session,
            history,
            latest,
            inputs,
            messages,
            was_answered,
            abandoned,
            first_calls,
            has_untraced: false,
            waiting,
            width,
            budget,
            list_due: Instant::now(),
        }
    }

    pub fn connection(&self) -> Option<&Arc<Connection>> {
        self.session.as_ref().map(|session| &session.connection)
    }

    pub fn is_finished(&self) -> bool {
        self.abandoned || (self.source.is_exhausted() && self.waiting.is_empty())
    }

    /// Sends one window. Fails if no session can be opened.
    pub async fn advance(&mut self, target: &FuzzTarget, suppressions: &Suppressions) -> Result<Turn> {
        if self.session.is_none() {
            self.history.clear();
            self.session = Some(WindowSender::open(target, self.start).await?);
            self.source.scenarios.start_over();
        }
        if let Some(calls) = self.first_calls.pop_front() {
            return Ok(self.first_call(target, suppressions, calls).await);
        }
        self.list_tools_if_due().await;
        if let Some(inputs) = self.source.next_round_of_learning() {
            let mut observations = self.send_apart(target, suppressions, inputs).await;
            // These hold ids that only this process knows. Inputs that make their own ids will break the rule again.
            self.has_untraced |= observations.extract_if(.., |it| it.symptom.is_breach()).count() > 0;
            return Ok(Turn::Observed(observations));
        }
        // A monitor tells of a rule only a few times, so that takes a new session.
        if std::mem::take(&mut self.has_untraced) {
            self.end_session(target).await;
            return Ok(Turn::Observed(Vec::new()));
        }
        if let Some(input) = self.source.next_comparison() {
            return Ok(Turn::Observed(self.send_apart(target, suppressions, vec![input]).await));
        }
        if self.waiting.is_empty() {
            self.draw(suppressions, self.width);
        }
        let (mut inputs, began) = (std::mem::take(&mut self.waiting), Instant::now());
        self.budget.thin_out(&mut inputs);
        let window = self.send(target, inputs, Some(suppressions)).await;
        let width = match began.elapsed() / window.rounds {
            took if took < ROUND_TIME / 2 => self.width * 4,
            took if took > ROUND_TIME * 2 => self.width / 2,
            _ => self.width,
        };
        self.width = width.clamp(NARROWEST, MAX_IN_FLIGHT);
        Ok(Turn::Observed(window.observations))
    }

    /// Sends inputs as a window of their own.
    async fn send_apart(
        &mut self,
        target: &FuzzTarget,
        suppressions: &Suppressions,
        inputs: Vec<Input>,
    ) -> Vec<Observation> {
        let allowed = inputs.into_iter().filter(|input| !suppressions.suppresses(input));
        self.send(target, allowed.map(|input| (0, input)).collect(), None).await.observations
    }

    /// Silence counts as a hang only from a tool that has answered a call promptly.
    async fn first_call(
        &mut self,
        target: &FuzzTarget,
        suppressions: &Suppressions,
        mut calls: VecDeque<Step>,
    ) -> Turn {
        calls.retain(|call| !suppressions.suppresses(&call.clone().into()));
        let Some(call) = calls.pop_front() else { return Turn::Observed(Vec::new()) };
        let tool = call.tool().map(str::to_owned);
        let window = self.send(target, vec![(0, call.into())], None).await;
        if !window.observations.iter().any(|observation| observation.symptom.is_silence()) {
            return Turn::Observed(window.observations);
        }
        let is_too_slow = calls.is_empty();
        self.first_calls.push_front(calls);
        Turn::ToolTimedOut(tool.filter(|_| is_too_slow))
    }

    /// Given the suppressions, the next inputs are drawn while the server works on these.
    async fn send(
        &mut self,
        target: &FuzzTarget,
        inputs: Vec<(u64, Input)>,
        suppressions: Option<&Suppressions>,
    ) -> Window {
        let (serials, inputs): (Vec<_>, Vec<_>) = inputs.into_iter().unzip();
        let (mut session, began) = (self.session.take().expect("opened by the caller"), Instant::now());
        let limit = target.client.timeouts.quick() / 2
            * (1 + suppressions.map_or(0, |suppressions| suppressions.false_silences.min(3)));
        let mut left = self.width;
        // Half of what is left each time, so that there is work for the waits of later rounds too.
        let mut draw_ahead = || {
            suppressions.inspect(|suppressions| self.draw(suppressions, left.div_ceil(2)));
            left /= 2;
        };
        let mut window = session.run_beside(target, &inputs, limit, &mut draw_ahead).await;
        suppressions.inspect(|suppressions| self.draw(suppressions, left));

        let is_answered = |call: &Call| call.log().responses > 0 && !call.log().oversized;
        self.was_answered = self.was_answered || window.calls.iter().flatten().flatten().any(is_answered);
        self.budget.charge(&window.calls, began.elapsed());
        for ((serial, input), calls) in serials.into_iter().zip(&inputs).zip(std::mem::take(&mut window.calls)) {
            self.source.learn(serial, input, &calls);
        }
        (self.inputs, self.messages) = (self.inputs + inputs.len() as u64, self.messages + window.messages);
        self.latest = inputs.len();
        self.history.extend(inputs);
        self.history.drain(..self.history.len().saturating_sub(HISTORY));
        match window.is_over {
            true => session.end_after(&window).await,
            false => self.session = Some(session),
        }
        window
    }

    fn draw(&mut self, suppressions: &Suppressions, count: usize) {
        let drawn = std::iter::from_fn(|| self.source.next()).take(count);
        self.waiting.extend(drawn.filter(|(_, input)| !suppressions.suppresses(input)));
    }

    /// Drops what was drawn before the suppressions grew.
    pub fn drop_suppressed(&mut self, suppressions: &Suppressions) {
        self.waiting.retain(|(_, input)| !suppressions.suppresses(input));
    }

    /// Ends the session. A server behind a URL that is about to be stopped is not told.
    pub async fn end_session(&mut self, target: &FuzzTarget) {
        if let Some(session) = self.session.take().filter(|_| target.host.process().is_none()) {
            session.connection.close().await;
        }
    }

    /// A server need not announce that a tool has stopped being read-only, so they are listed again now and then.
    async fn list_tools_if_due(&mut self) {
        if let Some(session) = self.session.as_ref().filter(|_| self.start.has_tools && Instant::now() > self.list_due)
        {
            let began = Instant::now();
            session.connection.list(&LISTS[0]).await;
            self.list_due = Instant::now() + LIST_INTERVAL.max(began.elapsed() * 20);
        }
    }
}
