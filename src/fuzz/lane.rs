//! One stream of inputs to one session: what to send next, how much at once, and what was sent lately.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::bench::Bench;
use super::finding::Sign;
use super::input::{Input, Step};
use super::ration::Ration;
use super::session::{Session, Start, Window};
use super::source::{MAX_IN_FLIGHT, Source};
use super::traits::Traits;
use crate::peer::Call;

/// How many of the latest inputs are suspects when something goes wrong.
const HISTORY: usize = 4 * MAX_IN_FLIGHT;
/// Windows grow and shrink so that one of their rounds takes about this long.
const ROUND_TIME: Duration = Duration::from_millis(500);
const NARROWEST: usize = 4;
const LIST_INTERVAL: Duration = Duration::from_millis(200);

/// What the campaign has learnt not to send.
#[derive(Default)]
pub struct Taboo {
    pub traits: Vec<Traits>,
    /// Tools that answer no ordinary call in time.
    pub tools: BTreeSet<String>,
    /// How often silence has proved to be nothing, as on a busy machine. Each time makes the lanes wait longer.
    pub false_silences: u32,
}

impl Taboo {
    fn forbids(&self, input: &Input) -> bool {
        let traits = (!self.traits.is_empty()).then(|| Traits::of(input));
        traits.is_some_and(|traits| self.traits.iter().any(|taboo| traits.includes(taboo)))
            || (!self.tools.is_empty() && input.steps.iter().filter_map(Step::tool).any(|t| self.tools.contains(t)))
    }
}

/// What came of a turn.
pub enum Turn {
    Signs(Vec<Sign>),
    /// A tool's first call was given up on, and may still be running. Holds its name if no call of it is left to try.
    Overrun(Option<String>),
}

pub struct Lane {
    pub start: Start,
    pub source: Source,
    session: Option<Session>,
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
    strangers: VecDeque<VecDeque<Step>>,
    /// Drawn, and not yet sent.
    waiting: Vec<(u64, Input)>,
    width: usize,
    ration: Ration,
    list_due: Instant,
}

impl Lane {
    pub fn new(start: Start, mut source: Source, session: Option<Session>) -> Self {
        let (history, latest, inputs, messages, was_answered, abandoned, waiting) = Default::default();
        let (strangers, width) = (source.first_calls(), NARROWEST);
        let ration = Ration::new(strangers.len());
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
            strangers,
            waiting,
            width,
            ration,
            list_due: Instant::now(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.abandoned || (self.source.is_exhausted() && self.waiting.is_empty())
    }

    /// Sends one window. Fails if no session can be opened.
    pub async fn advance(&mut self, bench: &Bench, taboo: &Taboo) -> Result<Turn> {
        if self.session.is_none() {
            self.history.clear();
            self.session = Some(bench.session(self.start).await?);
        }
        if let Some(calls) = self.strangers.pop_front() {
            return Ok(self.introduce(bench, taboo, calls).await);
        }
        self.list_tools_if_due().await;
        if self.waiting.is_empty() {
            self.draw(taboo, self.width);
        }
        let (mut inputs, began) = (std::mem::take(&mut self.waiting), Instant::now());
        self.ration.thin_out(&mut inputs);
        let window = self.send(bench, inputs, Some(taboo)).await;
        let width = match began.elapsed() / window.rounds {
            took if took < ROUND_TIME / 2 => self.width * 4,
            took if took > ROUND_TIME * 2 => self.width / 2,
            _ => self.width,
        };
        self.width = width.clamp(NARROWEST, MAX_IN_FLIGHT);
        Ok(Turn::Signs(window.signs))
    }

    /// Silence can be held against a tool only once it has been seen to do its work promptly.
    async fn introduce(&mut self, bench: &Bench, taboo: &Taboo, mut calls: VecDeque<Step>) -> Turn {
        calls.retain(|call| !taboo.forbids(&call.clone().into()));
        let Some(call) = calls.pop_front() else { return Turn::Signs(Vec::new()) };
        let tool = call.tool().map(str::to_owned);
        let window = self.send(bench, vec![(0, call.into())], None).await;
        if !window.signs.iter().any(|sign| sign.symptom.is_silence()) {
            return Turn::Signs(window.signs);
        }
        let is_hopeless = calls.is_empty();
        self.strangers.push_front(calls);
        Turn::Overrun(tool.filter(|_| is_hopeless))
    }

    /// With a taboo to go by, the next inputs are drawn while the server works on these.
    async fn send(&mut self, bench: &Bench, inputs: Vec<(u64, Input)>, taboo: Option<&Taboo>) -> Window {
        let (serials, inputs): (Vec<_>, Vec<_>) = inputs.into_iter().unzip();
        let (mut session, began) = (self.session.take().expect("opened by the caller"), Instant::now());
        let limit = bench.client.timeouts.quick() / 2 * (1 + taboo.map_or(0, |taboo| taboo.false_silences.min(3)));
        let mut left = self.width;
        // Half of what is left each time, so that there is work for the waits of later rounds too.
        let mut draw_ahead = || {
            taboo.inspect(|taboo| self.draw(taboo, left.div_ceil(2)));
            left /= 2;
        };
        let mut window = session.run_beside(bench, &inputs, limit, &mut draw_ahead).await;
        taboo.inspect(|taboo| self.draw(taboo, left));

        let is_answered = |call: &Call| call.log().responses > 0 && !call.log().oversized;
        self.was_answered = self.was_answered || window.calls.iter().flatten().flatten().any(is_answered);
        self.ration.charge(&window.calls, began.elapsed());
        for ((serial, input), calls) in serials.into_iter().zip(&inputs).zip(std::mem::take(&mut window.calls)) {
            self.source.learn(serial, input, &calls);
        }
        (self.inputs, self.messages) = (self.inputs + inputs.len() as u64, self.messages + window.messages);
        self.latest = inputs.len();
        self.history.extend(inputs);
        self.history.drain(..self.history.len().saturating_sub(HISTORY));
        match window.spent {
            true => session.end_after(&window).await,
            false => self.session = Some(session),
        }
        window
    }

    fn draw(&mut self, taboo: &Taboo, count: usize) {
        let drawn = std::iter::from_fn(|| self.source.next()).take(count);
        self.waiting.extend(drawn.filter(|(_, input)| !taboo.forbids(input)));
    }

    /// Drops what was drawn before the taboo grew.
    pub fn obey(&mut self, taboo: &Taboo) {
        self.waiting.retain(|(_, input)| !taboo.forbids(input));
    }

    /// Ends the session. A server behind a URL that is about to be stopped is not told.
    pub async fn rest(&mut self, bench: &Bench) {
        if let Some(session) = self.session.take().filter(|_| bench.host.process().is_none()) {
            session.connection.close().await;
        }
    }

    /// A server need not announce that a tool has stopped being read-only, so they are listed again now and then.
    async fn list_tools_if_due(&mut self) {
        if let Some(session) = self.session.as_ref().filter(|_| self.start.has_tools && Instant::now() > self.list_due)
        {
            let began = Instant::now();
            session.connection.list_tools_again().await;
            self.list_due = Instant::now() + LIST_INTERVAL.max(began.elapsed() * 20);
        }
    }
}
