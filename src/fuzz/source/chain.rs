//! Puts an input together from calls, each after those whose results it needs.

use serde_json::{Value, json};

use super::features::{Features, request};
use super::random::Random;
use super::scenario::Scenarios;
use crate::case::functions::JOIN;
use crate::case::template::{escaped, plain};
use crate::fuzz::input::{Input, Step, reference};
use crate::generate::{Item, Link};
use crate::wire::path::{self, members};

/// For the calls of one input whose results others use.
const NAMES: [&str; 4] = ["first", "second", "third", "fourth"];

pub struct Chain<'a> {
    scenarios: &'a Scenarios,
    features: &'a Features,
    pub random: &'a mut Random,
    pub steps: Vec<Step>,
    /// The items whose calls have a name, in the order of `NAMES`.
    pub named: Vec<usize>,
    /// Only arguments that have worked are used.
    pub is_plain: bool,
}

impl<'a> Chain<'a> {
    pub fn new(scenarios: &'a Scenarios, features: &'a Features, random: &'a mut Random, is_plain: bool) -> Self {
        Self { scenarios, features, random, steps: Vec::new(), named: Vec::new(), is_plain }
    }

    pub fn finish(self) -> Input {
        Input { steps: self.steps }
    }

    pub fn push(&mut self, at: usize) {
        self.push_with(at, None);
    }

    /// `odd` is an argument that takes this value and no other.
    pub fn push_with(&mut self, at: usize, odd: Option<&(String, Value)>) {
        let step = self.step(at, 0, odd);
        self.add(at, step);
    }

    /// The first call of an item that others need gets a name, while there are any.
    fn add(&mut self, at: usize, step: Step) {
        let name = NAMES.get(self.named.len()).filter(|_| !self.named.contains(&at) && self.scenarios.is_producer(at));
        self.named.extend(name.map(|_| at));
        self.steps.push(Step { name: name.copied(), ..step });
    }

    /// The call of an item. Those whose results it needs are added first.
    pub fn step(&mut self, at: usize, depth: usize, odd: Option<&(String, Value)>) -> Step {
        let scenarios = self.scenarios;
        let mut arguments = escaped(self.arguments(at));
        if let Some((name, value)) = odd {
            path::insert(&mut arguments, &[name], escaped(value.clone()));
        }
        for Link { slot, producer, path, is_needed } in scenarios.links(at) {
            let is_used =
                if self.is_plain { *is_needed } else { self.random.percent(if *is_needed { 90 } else { 20 }) };
            let is_odd = odd.is_some_and(|(name, _)| slot.len() == 1 && slot[0] == *name);
            if is_used
                && !is_odd
                && path::get(&arguments, &slot.join(".")).is_some()
                && let Some(name) = self.name_of(*producer, depth)
            {
                path::replace(&mut arguments, slot, Some(format!("${name}.{path}").into()));
            }
        }
        let item = scenarios.item(at);
        if item.method == "resources/read" {
            return read(item, &arguments);
        }
        Step::message(
            json!({"method": item.method, "params": {"name": escaped(json!(item.name)), "arguments": arguments}}),
        )
    }

    /// Those that worked with some drawn anew, or all drawn anew except for what had to be learned.
    fn arguments(&mut self, at: usize) -> Value {
        let (item, known) = (self.scenarios.item(at), self.scenarios.known(at));
        let Some(callable) = self.features.callable(at).filter(|_| !self.is_plain) else { return known.clone() };
        let mut arguments = callable.draw(self.random);
        let kept = if self.random.percent(35) { 70 } else { 0 };
        for (name, value) in members(known) {
            let is_learned = item.plain.get(name) != Some(value) || item.given.get(name).is_some();
            if self.random.percent(if is_learned { 85 } else { kept }) {
                path::insert(&mut arguments, &[name], value.clone());
            }
        }
        arguments
    }

    fn name_of(&mut self, producer: usize, depth: usize) -> Option<&'static str> {
        let has_room = depth < NAMES.len() - 1 && self.named.len() < NAMES.len();
        if !self.named.contains(&producer) && has_room && !self.scenarios.is_slow(producer) {
            let step = self.step(producer, depth + 1, None);
            self.add(producer, step);
        }
        Some(NAMES[self.named.iter().position(|named| *named == producer)?])
    }
}

/// A read of a template's URI, in which a variable may refer to an earlier reply.
fn read(item: &Item, variables: &Value) -> Step {
    const MARK: &str = "MCPROOFMARK";
    let linked = members(variables).find(|(_, it)| it.as_str().and_then(reference).is_some());
    let mut literal = plain(variables.clone());
    if let Some((name, _)) = linked {
        literal[name] = MARK.into();
    }
    let uri = item.request(&literal)["params"]["uri"].clone();
    match (linked, uri.as_str().and_then(|uri| uri.split_once(MARK))) {
        (Some((_, link)), Some((start, end))) => {
            let parts = json!({JOIN: [escaped(start.into()), link, escaped(end.into())]});
            Step::message(json!({"method": "resources/read", "params": {"uri": parts}}))
        }
        _ => request("resources/read", json!({"uri": uri})),
    }
}
