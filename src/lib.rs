//! A conformance harness and fuzzer for the Model Context Protocol.
//!
//! Suites provoke, monitors judge. Each module depends only on those that the table in
//! `docs/architecture.md` lists before it, and on the list of extensions.

pub mod case;
mod checks;
pub mod cli;
pub mod config;
mod conformance;
mod extension;
pub mod fuzz;
pub mod generate;
pub mod monitor;
pub mod oauth;
pub mod peer;
pub mod reference;
pub mod report;
pub mod run;
pub mod spec;
mod system;
pub mod transport;
pub mod verdict;
pub mod watch;
pub mod wire;

pub use conformance::Conformance;

// Only a build of the library itself as a test has the made-up revision.
#[cfg(test)]
#[path = "../tests/unit/later_revision.rs"]
mod later_revision;
