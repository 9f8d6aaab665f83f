//! Finds what hosts and model APIs refuse or change, though MCP allows it.
//!
//! The rules are data, in the `table`. Each names a `test`, and `judge` turns what those find into verdicts.

mod judge;
mod pattern;
mod table;
mod test;

pub use judge::{describe, enforce, judge};
pub use table::{checks, name, needs_calls, select};
pub use test::Observed;
