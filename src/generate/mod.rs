//! Values from JSON Schema, for cases and for the fuzzer. A schema is read once into a `Graph`; one builder then makes
//! both the plain examples and the odd values from it, and `safety` keeps them from pointing at anything real.

mod answer;
mod branch;
mod build;
mod edit;
mod example;
mod format;
mod generator;
mod graph;
mod learn;
mod number;
mod pattern;
mod random;
mod references;
mod safety;
mod shape;
mod shrink;
mod string;
mod template;
mod text;

pub use answer::{Choice, answer, input_responses};
pub use example::{Arguments, arguments, example, full_example, malformed};
pub use generator::{Generator, json, near_miss, text, uri, valid};
pub use learn::{Effect, Item, Learner, Link, found, with_given};
pub use references::References;
pub use safety::is_harmless;
pub use shrink::shrink;
pub use template::{expand, template_variables};
