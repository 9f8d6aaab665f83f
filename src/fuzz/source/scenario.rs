//! Calls that get past a tool's first checks: each input first makes what it then uses, so that it can be replayed alone.

use serde_json::Value;

use super::chain::Chain;
use super::features::Features;
use super::random::Random;
use crate::case::template::escaped;
use crate::fuzz::input::{Input, Step};
use crate::generate::{Effect, Item, Learner, Link};
use crate::peer::{Call, Connection};
use crate::run::server::facts::derived::completion_request;
use crate::wire::path::{items, members};

/// How many of the calls that use the same things are planned after one call, and how many lists are read after that.
const MAX_RELATED: usize = 6;
const MAX_LISTS: usize = 2;
/// How many pairs of tools are compared before anything else has filled the server with data.
const EARLY_COMPARISONS: usize = 16;
/// A tool that takes longer is called only for its own sake.
const QUICK_MILLIS: u128 = 250;

#[derive(Default)]
pub struct Scenarios {
    /// Its items are the tools of the features, then their prompts, and then the templates.
    learner: Learner,
    /// For each item, once nothing is left to learn.
    links: Option<Vec<Vec<Link>>>,
    slow: Vec<usize>,
    /// A tool whose hints say that it changes nothing, and one that would show a change.
    pairs: Vec<(usize, usize)>,
    comparisons: usize,
    /// For each item, the arguments that have worked, or else the plain ones.
    known: Vec<Value>,
    planned: Vec<Planned>,
}

/// An input with plain arguments that is sent once, before chance takes over.
enum Planned {
    /// An item with generated arguments, which name nothing that exists.
    Unknown(usize),
    /// An item with one odd argument, and then what reads the things that it has made or changed.
    Odd(usize, Option<(String, Value)>),
    /// One item after another that writes, on the same things.
    Pair(usize, usize),
}

impl Scenarios {
    pub fn new(connection: &Connection, inventory: &Value, features: &Features) -> Self {
        let mut learner = connection.learner();
        for (callables, list) in [(&features.tools, "tools"), (&features.prompts, "prompts")] {
            for callable in callables {
                let listed = items(&inventory[list]).iter().find(|listed| listed["name"] == *callable.name);
                learner.add(
                    callable.method,
                    listed.unwrap_or(&Value::Null),
                    callable.example(),
                    callable.given.clone(),
                );
            }
        }
        for template in items(&inventory["templates"]) {
            learner.add_template(template);
        }
        for resource in items(&inventory["resources"]).iter().take(8) {
            learner.add_resource(resource);
        }
        for completion in items(&inventory["completions"]) {
            learner.add_lookup(completion_request(completion));
        }
        Self { learner, ..Self::default() }
    }

    /// Takes a call that was made to learn from it.
    pub fn record(&mut self, call: &Call) {
        if self.links.is_some() {
            return;
        }
        let log = call.log();
        let Some(response) = log.response() else { return };
        let worked = self.learner.record(call.sent.first(), response);
        let took = log.events.first().zip(log.events.last()).map(|(sent, last)| last.at.saturating_sub(sent.at));
        if took.is_some_and(|took| took.as_millis() > QUICK_MILLIS) {
            self.slow.extend(worked);
            self.learner.give_up(call.sent.first());
        }
    }

    /// For a new session. A new process lacks what the calls so far have made.
    pub fn start_over(&mut self) {
        if self.links.is_none() {
            self.learner.start_over();
        }
    }

    pub fn next_round(&mut self, features: &Features) -> Option<Vec<Input>> {
        if self.links.is_some() {
            return None;
        }
        let requests = self.learner.next_round();
        if requests.is_empty() {
            self.finish_learning(features);
            return None;
        }
        Some(requests.into_iter().map(|request| Step::message(escaped(request)).into()).collect())
    }

    /// `due` counts those besides the early ones.
    pub fn next_comparison(&mut self, features: &Features, due: usize) -> Option<Input> {
        let pair = *self.pairs.get(self.comparisons % self.pairs.len().max(1))?;
        if self.comparisons >= EARLY_COMPARISONS.min(3 * self.pairs.len()) + due {
            return None;
        }
        self.comparisons += 1;
        // Windows vary with timing, so a draw between them must leave the source's own sequence alone.
        Some(self.comparison(pair, features, &mut Random::new(self.comparisons as u64)))
    }

    fn finish_learning(&mut self, features: &Features) {
        self.known = (0..self.learner.items.len()).map(|at| self.learner.without_content(at)).collect();
        let full = |at: usize| features.callable(at).map_or(&self.learner.items[at].plain, |callable| &callable.full);
        self.links = Some((0..self.learner.items.len()).map(|at| self.learner.links(at, full(at))).collect());
        let mut planned = Vec::new();
        for (at, item) in self.learner.items.iter().enumerate().filter(|(at, _)| !self.is_slow(*at)) {
            let edges = if features.callable(at).is_some() { item.edges(full(at)) } else { Vec::new() };
            planned.extend(edges.into_iter().map(|odd| Planned::Odd(at, Some(odd))));
            let producers = Vec::from_iter(self.links(at).iter().map(|link| link.producer));
            let related = self.users_of(&producers).into_iter().filter(|_| item.effect != Effect::Reads);
            planned.extend(related.take(MAX_RELATED).map(|next| Planned::Pair(at, next)));
        }
        Random::new(0).rng.shuffle(&mut planned);
        // These are taken first, since they repeat what the rounds of learning have sent.
        let quick = (0..self.learner.items.len()).filter(|at| !self.is_slow(*at));
        let linked = quick.clone().filter(|at| !self.links(*at).is_empty());
        planned.extend(quick.map(|at| Planned::Odd(at, None)).chain(linked.map(Planned::Unknown)));
        self.planned = planned;

        let readers = self.working(|item| item.effect == Effect::Reads);
        let is_suspect = |at: &usize| features.tools[*at].is_read_only || features.tools[*at].is_idempotent;
        let suspects = Vec::from_iter(self.working(|_| true).into_iter().filter(is_suspect));
        let pairs =
            suspects.iter().take(64).flat_map(|suspect| readers.iter().take(64).map(|reader| (*suspect, *reader)));
        let mut pairs = Vec::from_iter(pairs.filter(|(suspect, reader)| suspect != reader));
        Random::new(0).rng.shuffle(&mut pairs);
        // One that needs no argument tends to show everything.
        pairs.sort_by_key(|(_, reader)| members(&self.learner.items[*reader].plain).count().min(1));
        self.pairs = pairs;
    }

    /// The quick tools of some kind that have worked.
    fn working(&self, is_wanted: impl Fn(&Item) -> bool) -> Vec<usize> {
        let all = self.learner.items.iter().enumerate().filter(|(at, _)| !self.slow.contains(at));
        all.filter(|(_, item)| item.method == "tools/call" && item.works && is_wanted(item)).map(|(at, _)| at).collect()
    }

    /// The quick items that need what one of these gives.
    fn users_of(&self, producers: &[usize]) -> Vec<usize> {
        let uses = |at: &usize| self.links(*at).iter().any(|link| link.is_needed && producers.contains(&link.producer));
        (0..self.learner.items.len()).filter(|at| !self.is_slow(*at)).filter(uses).collect()
    }

    pub fn item(&self, at: usize) -> &Item {
        &self.learner.items[at]
    }

    pub fn known(&self, at: usize) -> &Value {
        self.known.get(at).unwrap_or(&self.item(at).plain)
    }

    pub fn links(&self, at: usize) -> &[Link] {
        self.links.as_ref().map_or(&[], |links| &links[at])
    }

    pub fn is_producer(&self, at: usize) -> bool {
        self.links.iter().flatten().flatten().any(|link| link.producer == at)
    }

    pub fn is_slow(&self, at: usize) -> bool {
        self.slow.contains(&at)
    }

    /// Some data, and then the five calls by which the monitors tell whether the suspect has changed it.
    fn comparison(&self, (suspect, reader): (usize, usize), features: &Features, random: &mut Random) -> Input {
        let writers = self.working(|item| matches!(item.effect, Effect::Adds | Effect::Writes));
        let creators = Vec::from_iter(writers.iter().copied().filter(|at| self.item(*at).is_creator()));
        let mut chain = Chain::new(self, features, random, false);
        for _ in 0..4 {
            if let Some(&writer) = chain.random.pick(if creators.is_empty() { &writers } else { &creators }) {
                chain.push(writer);
            }
        }
        // Those may have been refused, so the two tools get things of their own, with something in them.
        (chain.is_plain, chain.named) = (true, Vec::new());
        let (call, look) = (chain.step(suspect, 0, None), chain.step(reader, 0, None));
        let fillers = self.users_of(&chain.named).into_iter().filter(|at| *at != suspect && writers.contains(at));
        for filler in fillers.take(MAX_LISTS) {
            chain.push(filler);
        }
        chain.steps.extend((!features.tools[suspect].is_read_only).then(|| call.clone()));
        chain.steps.extend([look.clone(), look.clone(), call, look.clone(), look]);
        chain.finish()
    }

    /// A call of a tool as it has worked, after those that it needs.
    pub fn working_call(&self, features: &Features, tool: &str) -> Option<Input> {
        let mut random = Random::new(0);
        let mut chain = Chain::new(self, features, &mut random, true);
        chain.push(features.tools.iter().position(|callable| callable.name == tool)?);
        Some(chain.finish())
    }

    pub fn next_planned(&mut self, features: &Features, random: &mut Random) -> Option<Input> {
        let planned = self.planned.pop()?;
        let mut chain = Chain::new(self, features, random, true);
        match &planned {
            Planned::Unknown(at) => {
                let item = self.item(*at);
                return Some(Step::message(escaped(item.request(&item.plain))).into());
            }
            Planned::Odd(at, odd) => {
                chain.push_with(*at, odd.as_ref());
                if self.item(*at).effect == Effect::Reads {
                    return Some(chain.finish());
                }
                let readers =
                    self.users_of(&chain.named).into_iter().filter(|it| self.item(*it).effect == Effect::Reads);
                for reader in readers.take(MAX_RELATED) {
                    chain.push(reader);
                }
            }
            Planned::Pair(first, second) => {
                chain.push(*first);
                chain.push(*second);
            }
        }
        Some(self.with_lists(chain))
    }

    /// A call of any item after those that it needs. Now and then others follow that use the same things.
    pub fn random(&self, features: &Features, random: &mut Random) -> Option<Input> {
        let count = if random.percent(85) { features.tools.len() } else { self.learner.items.len() };
        let target = random.rng.choice(0..count)?;
        let mut chain = Chain::new(self, features, random, false);
        chain.push(target);
        if chain.named.is_empty() || chain.random.percent(50) {
            return Some(chain.finish());
        }
        let related = self.users_of(&chain.named);
        for _ in 0..chain.random.rng.usize(1..=3) {
            if let Some(&next) = chain.random.pick(&related) {
                chain.push(next);
            }
        }
        Some(self.with_lists(chain))
    }

    /// What the calls have left behind shows in the tools that read and need no argument.
    fn with_lists(&self, mut chain: Chain) -> Input {
        let mut lists = self.working(|item| item.effect == Effect::Reads && members(&item.plain).next().is_none());
        chain.random.rng.shuffle(&mut lists);
        for list in lists.into_iter().take(if chain.named.is_empty() { 0 } else { MAX_LISTS }) {
            chain.push(list);
        }
        chain.finish()
    }
}
