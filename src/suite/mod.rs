//! The case format: model, loader and matcher.

mod case;
mod expression;
mod functions;
mod lint;
mod load;
pub mod pattern;
mod step;
pub mod template;

pub use case::{Case, Lane, When};
pub use expression::{Pattern, Template};
pub use lint::FACTS;
pub use load::{Suite, SuiteError, schema};
pub use step::{Action, Chunk, Connect, Fetch, Mint, Signature, Step};
