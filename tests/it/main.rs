//! Tests through the real binary, against real processes and sockets. One crate, so that it is linked once.

mod clauses;
mod generate;
mod json_schema;
mod pattern;
mod shapes;
mod strategies;
mod wire;
