//! Tests through the real binary, against real processes and sockets. One crate, so that it is linked once.

mod apps;
mod auth;
mod clauses;
mod client;
mod config;
mod conformance;
mod corpus;
#[cfg(unix)]
mod docs;
mod extension;
mod fixtures;
mod fuzz;
mod generate;
#[cfg(unix)]
mod harm;
mod harness;
mod hostile;
mod json_schema;
mod large;
mod leaks;
mod monitor;
mod network;
mod opaque;
mod path;
mod pattern;
mod policy;
mod production;
mod proofs;
mod report;
mod secrets;
mod serve;
mod server;
mod shapes;
mod signals;
mod strategies;
mod suite;
mod tools;
mod users;
mod verdict;
mod watch;
mod wire;
