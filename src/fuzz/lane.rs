//! One stream of inputs to one session: what to send next, how much at once, and what was sent lately.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::bench::Bench;
use super::finding::Sign;
use super::input::{Input, Step};
use super::session::{Session, Start};
use super::source::{MAX_IN_FLIGHT, Source};
use super::traits::Traits;

/// How many of the latest inputs are suspects when something goes wrong.
const HISTORY: usize = 4 * MAX_IN_FLIGHT;
/// Windows grow and shrink to take about this long.
const WINDOW_TIME: Duration = Duration::from_millis(200);
/// A tool that takes longer than this on top of a round trip is slow, and gets one part in so many of the time.
const SLOW: Duration = Duration::from_millis(40);
const SLOW_SHARE: u32 = 6;
const SLOW_PER_WINDOW: usize = 8;

/// What the campaign has learnt not to send.
#[derive(Default)]
pub struct Taboo {
    pub traits: Vec<Traits>,
    /// Tools that do not answer even a plain call in time.
    pub tools: BTreeSet<String>,
}

impl Taboo {
    fn forbids(&self, input: &Input) -> bool {
        let traits = (!self.traits.is_empty()).then(|| Traits::of(input));
        traits.is_some_and(|traits| self.traits.iter().any(|taboo| traits.includes(taboo)))
            || calls_any(input, &self.tools)
    }
}

fn calls_any(input: &Input, tools: &BTreeSet<String>) -> bool {
    !tools.is_empty() && input.steps.iter().filter_map(Step::tool).any(|tool| tools.contains(tool))
}

pub struct Lane {
    pub start: Start,
    pub source: Source,
    pub session: Option<Session>,
    /// What this session was sent, as far as it is remembered.
    pub history: VecDeque<Input>,
    /// How many inputs of the history were in the last window.
    pub latest: usize,
    pub inputs: u64,
    pub messages: u64,
    /// Drawn, and not yet sent.
    waiting: VecDeque<(u64, Input)>,
    width: usize,
    slow: BTreeSet<String>,
    time: Duration,
    slow_time: Duration,
}

impl Lane {
    pub fn new(start: Start, source: Source, session: Option<Session>) -> Self {
        let (history, latest, inputs, messages, waiting, slow, time, slow_time) = Default::default();
        Self { start, source, session, history, latest, inputs, messages, waiting, width: 4, slow, time, slow_time }
    }

    pub fn is_finished(&self) -> bool {
        self.source.is_exhausted() && self.waiting.is_empty()
    }

    /// Sends one window. Returns what went wrong, and the tool that proved too slow to fuzz, if one did.
    pub async fn advance(&mut self, bench: &Bench<'_>, taboo: &Taboo) -> Result<(Vec<Sign>, Option<String>)> {
        let mut session = match self.session.take() {
            Some(session) => session,
            None => {
                self.history.clear();
                bench.session(self.start).await?
            }
        };
        let patience = &bench.client.patience;
        // A tool's first call is made alone, to see how long it takes.
        let first_call = self.source.introduction().map(|input| vec![(0, input)]);
        let tool = first_call.as_ref().and_then(|inputs| inputs[0].1.steps[0].tool()).map(str::to_owned);
        let (serials, inputs): (Vec<_>, Vec<_>) = first_call.unwrap_or_else(|| self.take(taboo)).into_iter().unzip();
        let has_slow = inputs.iter().any(|input| calls_any(input, &self.slow));
        let limit = if tool.is_some() || has_slow { patience.tool() } else { patience.quick() / 2 };

        let began = Instant::now();
        let ahead = async {
            // The server works on this window while the next is drawn.
            tokio::task::yield_now().await;
            self.draw(taboo);
        };
        let (mut window, ()) = tokio::join!(session.run(bench, &inputs, limit), ahead);
        let took = began.elapsed();
        self.time += took;
        if has_slow {
            self.slow_time += took;
        } else if tool.is_none() {
            let width = if took < WINDOW_TIME / 2 { self.width * 2 } else { self.width };
            self.width = if took > WINDOW_TIME * 2 { width / 2 } else { width }.clamp(4, MAX_IN_FLIGHT);
        }
        let mut too_slow = None;
        if let Some(tool) = tool {
            let millis = window.calls[0].iter().flatten().filter_map(|call| call.reply()["millis"].as_u64()).max();
            if window.signs.iter().any(|sign| sign.symptom.is_silence()) {
                window.signs.retain(|sign| !sign.symptom.is_silence());
                too_slow = Some(tool);
            } else if Duration::from_millis(millis.unwrap_or_default()) > SLOW + patience.round_trips(2) {
                // A busy machine can make any one call slow.
                if !self.source.reintroduce(&inputs[0]) {
                    self.slow.insert(tool);
                }
            }
        }

        for ((serial, input), calls) in serials.into_iter().zip(&inputs).zip(&window.calls) {
            self.source.learn(serial, input, calls);
        }
        drop(window.calls);
        (self.inputs, self.messages) = (self.inputs + inputs.len() as u64, self.messages + window.messages);
        self.latest = inputs.len();
        self.history.extend(inputs);
        self.history.drain(..self.history.len().saturating_sub(HISTORY));
        if window.spent {
            session.close(true).await;
        } else {
            self.session = Some(session);
        }
        Ok((window.signs, too_slow))
    }

    fn draw(&mut self, taboo: &Taboo) {
        let wanted = self.width.saturating_sub(self.waiting.len());
        let drawn = std::iter::from_fn(|| self.source.next()).take(wanted);
        self.waiting.extend(drawn.filter(|(_, input)| !taboo.forbids(input)));
    }

    fn take(&mut self, taboo: &Taboo) -> Vec<(u64, Input)> {
        if self.waiting.is_empty() {
            self.draw(taboo);
        }
        let mut room = if self.slow_time * SLOW_SHARE < self.time { SLOW_PER_WINDOW } else { 0 };
        let mut inputs = Vec::from(std::mem::take(&mut self.waiting));
        inputs.retain(|(_, input)| {
            let cost = if calls_any(input, &self.slow) { input.steps.len() } else { 0 };
            room.checked_sub(cost).inspect(|left| room = *left).is_some()
        });
        inputs
    }

    /// Drops what was drawn before the taboo grew.
    pub fn obey(&mut self, taboo: &Taboo) {
        self.waiting.retain(|(_, input)| !taboo.forbids(input));
    }

    pub async fn rest(&mut self, failed: bool) {
        if let Some(session) = self.session.take() {
            session.close(failed).await;
        }
    }
}
