//! The case format: model, loader and matcher.

mod expression;
mod functions;
mod lint;
mod load;
mod model;
pub mod pattern;
mod step;
pub mod template;

pub use expression::{Pattern, Template};
pub use lint::FACTS;
pub use load::{Suite, SuiteError, schema};
pub use model::{Case, Lane, When};
pub use step::{Action, Chunk, Connect, Fetch, Mint, Signature, Step};
