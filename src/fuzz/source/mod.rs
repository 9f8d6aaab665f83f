//! Where inputs come from. A sweep of known edges is mixed into the start of a random search, which builds on the
//! inputs that drew new kinds of response.

mod backtracking;
mod chain;
mod corpus;
mod damage;
mod disconnects;
mod features;
mod mutation;
mod novelty;
mod random;
mod replies;
mod scenario;
mod sequence;

use std::collections::VecDeque;

use serde_json::{Value, json};

pub use backtracking::MISMATCH;
pub use corpus::Corpus;
use features::Features;
use novelty::Novelty;
use random::Random;
pub use replies::Replies;
use scenario::Scenarios;
use sequence::Handle;

use super::input::{Input, Pending, Step, ready};
use crate::peer::{Call, Connection};
use crate::spec::Transport;

pub const MAX_IN_FLIGHT: usize = 256;
/// A response steers only inputs that are drawn this much later, so that a seed does not depend on timing.
const LAG: u64 = 3 * MAX_IN_FLIGHT as u64;

/// For so many inputs, there is one that tests the hints of a tool.
const INPUTS_PER_COMPARISON: u64 = 400;

/// A sweep that begins late, as that of a new handle does, makes up for no more messages than this.
const LONGEST_DEBT: isize = 16;

/// How many tools get arguments that no JSON library would write.
const MAX_DAMAGED: usize = 8;

#[derive(Default)]
pub struct Source {
    random: Random,
    /// Without any, the source ends with its sweep.
    features: Option<Features>,
    pub scenarios: Scenarios,
    sweep: Vec<Pending>,
    /// Whole messages, to be damaged as bytes.
    messages: Vec<Value>,
    corpus: Vec<Step>,
    novelty: Novelty,
    /// Inputs that drew a new kind of response, with the handles in it, and when they were drawn.
    novel: VecDeque<(u64, Input, Vec<Handle>)>,
    pool: Vec<Input>,
    handles: Vec<Handle>,
    over_http: bool,
    drawn: u64,
    /// How many more messages the sweep has had than the random search.
    lead: isize,
    /// How many inputs it gives at most.
    limit: u64,
}

impl Source {
    /// `inventory` is the server's inventory.
    pub fn new(connection: &Connection, inventory: &Value, corpus: &Corpus, seed: u64) -> Self {
        let (features, mut source) =
            (Features::new(connection, inventory), Self { random: Random::new(seed), ..Self::default() });
        let whole = |step: &Step| connection.wrap(Some(0), step.template().clone(), Value::Null);
        source.messages =
            features.samples.iter().take(1 + features.tools.len().clamp(1, MAX_DAMAGED)).map(whole).collect();
        source.corpus = corpus.steps(connection.revision());

        let mut later = mutation::envelopes(&features);
        later.extend(mutation::sweep(&features));
        let mut rare = backtracking::sweep(inventory);
        source.over_http = connection.transport == Transport::Http;
        if source.over_http {
            rare.extend(disconnects::sweep(&features));
            later.extend(features.typical().flat_map(mutation::headers).map(ready));
        }
        // These are few and each unlike the others. The sweep is taken from its end.
        let first = features.edges().into_iter().chain(source.corpus.clone()).map(ready);
        let first =
            first.chain(damage::sweep(&source.messages)).chain(sequence::sweep(&features).into_iter().map(ready));
        for mut inputs in [later, first.collect(), rare] {
            source.random.rng.shuffle(&mut inputs);
            source.sweep.extend(inputs);
        }
        Self { scenarios: Scenarios::new(connection, inventory, &features), features: Some(features), ..source }
    }

    /// What a legacy server may hear before its handshake, in it, and instead of it.
    pub fn of_openings(connection: &Connection) -> Self {
        let mut steps = mutation::openings(&connection.wrap(None, json!({"method": "initialize"}), Value::Null));
        steps.reverse();
        Self { sweep: steps, ..Self::default() }
    }

    pub fn limited(self, inputs: u64) -> Self {
        Self { limit: inputs, ..self }
    }

    pub fn is_exhausted(&self) -> bool {
        self.drawn >= self.limit || (self.features.is_none() && self.sweep.is_empty())
    }

    pub fn kinds(&self) -> usize {
        self.novelty.kinds()
    }

    /// For each tool, its plainest call and two others.
    pub fn first_calls(&mut self) -> VecDeque<VecDeque<Step>> {
        let (tools, random) = (self.features.iter().flat_map(|features| &features.tools), &mut self.random);
        tools.map(|tool| [tool.plain(), tool.valid(random), tool.valid(random)].into()).collect()
    }

    /// The next input that needs the server to itself, if one is due.
    pub fn next_comparison(&mut self) -> Option<Input> {
        let due = (self.drawn / INPUTS_PER_COMPARISON) as usize;
        self.scenarios.next_comparison(self.features.as_ref()?, due)
    }

    /// The next round of requests that look for arguments which work.
    pub fn next_round_of_learning(&mut self) -> Option<Vec<Input>> {
        self.scenarios.next_round(self.features.as_ref()?)
    }

    /// A call of a tool as it has worked, after those that it needs.
    pub fn working_call(&self, tool: &str) -> Option<Input> {
        self.scenarios.working_call(self.features.as_ref()?, tool)
    }

    /// Takes in how the input with this serial number was answered. A first call has the number 0.
    pub fn learn(&mut self, serial: u64, input: &Input, calls: &[Option<Call>]) {
        for (at, (step, call)) in input.steps.iter().zip(calls).enumerate() {
            let Some((call, features)) = call.as_ref().zip(self.features.as_ref()) else { continue };
            self.scenarios.record(call);
            if self.novelty.is_new(step, &call.log()) && at < sequence::LONGEST {
                let prefix: Input = input.steps[..=at].iter().cloned().collect();
                let handles = sequence::handles(&prefix, call, features);
                self.novel.push_back((serial, prefix, handles));
            }
        }
    }

    /// The next input, with its serial number.
    pub fn next(&mut self) -> Option<(u64, Input)> {
        if self.is_exhausted() {
            return None;
        }
        self.drawn += 1;
        while let Some((_, input, handles)) = self.novel.pop_front_if(|(at, ..)| *at == 0 || *at + LAG <= self.drawn) {
            self.pool.push(input);
            for handle in handles {
                if self.handles.iter().all(|known| !known.is_like(&handle)) {
                    self.sweep.extend(handle.sweep().into_iter().chain(handle.damaged()).map(ready));
                    self.handles.push(handle);
                }
            }
        }
        let is_random = self.features.is_some() && (self.sweep.is_empty() || self.lead > 0);
        let input = if is_random {
            std::iter::repeat_with(|| self.random()).flatten().next()
        } else {
            self.sweep.pop().map(|make| make())
        };
        let input = input?;
        self.lead = if is_random {
            (self.lead - input.steps.len() as isize).max(-LONGEST_DEBT)
        } else {
            self.lead + input.steps.len() as isize
        };
        Some((self.drawn, input))
    }

    /// Nothing, if the server lacks what the chosen kind of input needs.
    fn random(&mut self) -> Option<Input> {
        let (features, random) = (self.features.as_ref()?, &mut self.random);
        if random.percent(80)
            && let Some(planned) = self.scenarios.next_planned(features, random)
        {
            return Some(planned);
        }
        let step = match random.rng.u8(..100) {
            0 if self.over_http => return disconnects::random(features, random),
            0..45 => return self.scenarios.random(features, random),
            45..58 => random.pick(&features.tools)?.valid(random),
            58..66 => random.pick(&features.tools)?.near_miss(random),
            66..78 => features.other(random)?,
            78..84 => mutation::random(random.pick(&features.samples)?, features, random),
            84..86 => damage::random(random.pick(&self.messages)?, self.drawn, random),
            86 => mutation::random(random.pick(&self.corpus)?, features, random),
            87..91 => return Some(random.pick(&self.handles)?.random(features, random)),
            91..93 => return sequence::random(features, &self.pool, random),
            _ => {
                let mut input = random.pick(&self.pool)?.clone();
                let step = random.rng.choice(&mut input.steps)?;
                *step = features.vary(step, random).unwrap_or_else(|| mutation::random(step, features, random));
                return Some(input);
            }
        };
        Some(step.into())
    }
}
