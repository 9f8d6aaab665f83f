//! The case format: model, loader and matcher.

mod expression;
pub mod functions;
mod lint;
mod load;
mod model;
mod named;
pub mod opaque;
mod operands;
pub mod pattern;
mod step;
pub mod template;
mod when;

pub use expression::{Pattern, Template};
pub use lint::server_facts;
pub use load::Suite;
#[cfg(feature = "internals")]
pub use load::{SuiteError, schema};
pub use model::{Case, Placement};
pub use named::{IT, NAMED_STEPS, any_step};
pub use operands::{Chunk, Connect, Fetch, Mint, Signature};
pub use step::{Action, Step};
pub use when::When;
