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
mod number;
mod pattern;
mod random;
mod reader;
mod safety;
mod shape;
mod shrink;
mod string;
mod template;
mod text;
mod violation;

pub use answer::{Choice, answer, input_responses};
pub use example::{example, full_example};
pub use generator::{Generator, json, near_miss, text, uri, valid};
pub use shrink::shrink;
pub use template::{expand, template_variables};
pub use violation::{Arguments, arguments, malformed};
