//! The `proptest` strategies of the fuzzer. Each reads its schema once, and draws a value from one seed.

use std::fmt::Debug;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use super::build::Builder;
use super::dice::Dice;
use super::edit::edits;
use super::plan::Plan;
use super::shrink::shrink;
use super::template::odd_uri;
use super::violation::violations_of;

const ATTEMPTS: usize = 12;

/// Values that fit the schema, often at its boundaries. Gives `{}` where no such value can be found.
pub fn valid(schema: &Value) -> BoxedStrategy<Value> {
    let plan = Rc::new(Plan::read(schema));
    let (judge, draw) = (plan.clone(), fitting(plan));
    values(draw, move |value| judge.accepts(value))
}

/// Values with one thing wrong. Where the schema rejects too little for that, they are merely unexpected.
pub fn near_miss(schema: &Value) -> BoxedStrategy<Value> {
    let plan = Rc::new(Plan::read(schema));
    let (judge, base) = (plan.clone(), fitting(plan.clone()));
    let known = violations_of(&plan).into_iter().next();
    let draw = move |dice: &mut Dice| {
        let base = base(&mut Dice::mild(dice.rng.u64(..)));
        let edits = edits(&plan, &base);
        let mut kinds: Vec<&str> = edits.iter().map(|edit| edit.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let mut misses = (0..ATTEMPTS).filter_map(|_| {
            // By kind first, or the many wrong types would crowd out the rest.
            let kind = dice.pick(&kinds);
            let of_kind: Vec<_> = edits.iter().filter(|edit| edit.kind == kind).collect();
            Some(dice.choose(&of_kind)?.apply(&base))
        });
        match &known {
            Some(known) => misses.find(|miss| plan.rejects(miss)).unwrap_or_else(|| known.value.clone()),
            None => misses.next().unwrap_or_else(|| json!([])),
        }
    };
    values(draw, move |value| judge.rejects(value))
}

/// Any JSON value.
pub fn json() -> BoxedStrategy<Value> {
    valid(&Value::Bool(true))
}

/// Odd but legal text.
pub fn text() -> BoxedStrategy<String> {
    strings(super::text::odd)
}

/// Expansions of a URI template, and URIs that are nearly such.
pub fn uri(template: &str) -> BoxedStrategy<String> {
    let template = template.to_owned();
    strings(move |dice| odd_uri(&template, dice))
}

fn fitting(plan: Rc<Plan>) -> impl Fn(&mut Dice) -> Value {
    let example = plan.example(false);
    // Without an example the schema is probably hopeless, and each attempt may use up a whole budget.
    let attempts = if example.is_some() { ATTEMPTS } else { 1 };
    move |dice| {
        let found = (0..attempts).find_map(|_| {
            let value = Builder::build(&plan, dice).filter(|value| plan.accepts(value));
            *dice = Dice::wild(dice.rng.u64(..));
            value
        });
        found.or_else(|| example.clone()).unwrap_or_else(|| json!({}))
    }
}

fn strings(draw: impl Fn(&mut Dice) -> String + 'static) -> BoxedStrategy<String> {
    let text = |value| if let Value::String(text) = value { text } else { String::new() };
    values(move |dice| draw(dice).into(), Value::is_string).prop_map(text).boxed()
}

fn values(
    draw: impl Fn(&mut Dice) -> Value + 'static,
    keep: impl Fn(&Value) -> bool + 'static,
) -> BoxedStrategy<Value> {
    Values { draw: Rc::new(draw), keep: Rc::new(keep) }.boxed()
}

#[derive(Clone)]
struct Values {
    draw: Rc<dyn Fn(&mut Dice) -> Value>,
    /// What must stay true of a value while it shrinks.
    keep: Rc<dyn Fn(&Value) -> bool>,
}

impl Debug for Values {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Values")
    }
}

impl Strategy for Values {
    type Tree = Tree;
    type Value = Value;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(Tree { values: self.clone(), seed: runner.rng().next_u64(), failing: None, trial: None })
    }
}

/// Lets `proptest` minimise with [`shrink`].
struct Tree {
    values: Values,
    seed: u64,
    /// The smallest value known to fail. Until shrinking starts, the seed stands for it, which spares a copy.
    failing: Option<Value>,
    /// The candidate on trial, with its position among those of `failing`.
    trial: Option<(usize, Value)>,
}

impl Tree {
    fn try_from(&mut self, position: usize) -> bool {
        let candidates = self.failing.iter().flat_map(shrink);
        self.trial = candidates.enumerate().skip(position).find(|(_, value)| (self.values.keep)(value));
        self.trial.is_some()
    }
}

impl ValueTree for Tree {
    type Value = Value;

    fn current(&self) -> Value {
        let known = self.trial.as_ref().map(|(_, value)| value).or(self.failing.as_ref());
        known.cloned().unwrap_or_else(|| (self.values.draw)(&mut Dice::wild(self.seed)))
    }

    fn simplify(&mut self) -> bool {
        self.failing = Some(self.current());
        self.try_from(0)
    }

    fn complicate(&mut self) -> bool {
        // When the candidates run out, the value goes back to `failing`, which is a change too.
        self.trial.take().map(|(position, _)| self.try_from(position + 1)).is_some()
    }
}
