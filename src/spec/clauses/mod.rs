//! The registry of the specification's requirements: what each clause demands, and how each revision numbers it.

mod coverage;
mod covers;
mod link;
mod registry;

pub use coverage::{Counts, Coverage, Row, Source, Status, count_musts, coverage};
pub use covers::{resolve, validate};
pub use link::link;
pub use registry::{lookup, preload, requirements};
