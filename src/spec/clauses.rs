//! The registry of the specification's requirements.

use super::{Check, Revision};

/// The clauses that a check covers, as `revision` numbers them.
pub fn resolve(check: &Check, _revision: Revision) -> Vec<String> {
    check.covers.iter().map(|clause| clause.to_string()).collect()
}
