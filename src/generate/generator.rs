//! The random values of the fuzzer. A generator reads its schema once, and draws each value from a seed.

use serde_json::{Value, json};

use super::build::Builder;
use super::edit::edits;
use super::example::violations_of;
use super::graph::Graph;
use super::random::Random;
use super::template::odd_uri;

const ATTEMPTS: usize = 12;

pub struct Generator<T>(Box<dyn Fn(&mut Random) -> T>);

impl<T> Generator<T> {
    fn new(draw: impl Fn(&mut Random) -> T + 'static) -> Self {
        Self(Box::new(draw))
    }

    /// The same seed always gives the same value.
    pub fn draw(&self, seed: u64) -> T {
        (self.0)(&mut Random::for_fuzzing(seed))
    }
}

/// Values that fit the schema, often at its boundaries. Gives `{}` where no such value can be found.
pub fn valid(schema: &Value) -> Generator<Value> {
    let graph = Graph::read(schema);
    let example = graph.example(false);
    Generator::new(move |random| fitting(&graph, example.as_ref(), random))
}

/// Values with one thing wrong. Where the schema rejects too little for that, they are merely unexpected.
pub fn near_miss(schema: &Value) -> Generator<Value> {
    let graph = Graph::read(schema);
    let example = graph.example(false);
    let known = violations_of(&graph).into_iter().next();
    Generator::new(move |random| {
        let base = fitting(&graph, example.as_ref(), &mut Random::mostly_ordinary(random.rng.u64(..)));
        let edits = edits(&graph, &base);
        let mut kinds: Vec<&str> = edits.iter().map(|edit| edit.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let mut misses = (0..ATTEMPTS).filter_map(|_| {
            // By kind first, or the many wrong types would crowd out the rest.
            let kind = random.pick(&kinds);
            let of_kind: Vec<_> = edits.iter().filter(|edit| edit.kind == kind).collect();
            Some(random.choose(&of_kind)?.apply(&base))
        });
        match &known {
            Some(known) => misses.find(|miss| graph.rejects(miss)).unwrap_or_else(|| known.value.clone()),
            None => misses.next().unwrap_or_else(|| json!([])),
        }
    })
}

/// Any JSON value.
pub fn json() -> Generator<Value> {
    valid(&Value::Bool(true))
}

/// Odd but legal text.
pub fn text() -> Generator<String> {
    Generator::new(super::text::odd)
}

/// Expansions of a URI template, and URIs that are nearly such.
pub fn uri(template: &str) -> Generator<String> {
    let template = template.to_owned();
    Generator::new(move |random| odd_uri(&template, random))
}

fn fitting(graph: &Graph, example: Option<&Value>, random: &mut Random) -> Value {
    // Without an example the schema is probably unsatisfiable, and each attempt may use up a whole budget.
    let attempts = if example.is_some() { ATTEMPTS } else { 1 };
    for _ in 0..attempts {
        let value = Builder::build(graph, random).filter(|value| graph.accepts(value));
        *random = Random::for_fuzzing(random.rng.u64(..));
        if let Some(value) = value {
            return value;
        }
    }
    example.cloned().unwrap_or_else(|| json!({}))
}
