//! Compares what two releases of a server offer, and says which changes break a caller.
//!
//! The `file` holds the earlier release. `offers` compares everything but schemas, which `schema` compares by meaning.

mod change;
mod file;
mod offers;
pub mod schema;

pub use change::{Change, checks};
pub use file::ContractFile;
pub use offers::compare;
