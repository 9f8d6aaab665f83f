//! The rules, a file for each area of the specification.

mod envelope;
mod framing;

use super::rule::Rule;

/// What every file of rules uses.
mod prelude {
    pub use serde_json::Value;

    pub use crate::monitor::json::*;
    pub use crate::monitor::rule::*;
    pub use crate::monitor::seen::{Seen, Topic};
    pub use crate::spec::{Level, Revision, code, meta};
}

pub fn all() -> impl Iterator<Item = &'static Rule> {
    [framing::RULES, envelope::RULES].into_iter().flatten()
}
