//! `mcproof list`, `explain` and `coverage`: what is checked, why, and what cannot be.

/// Whether a built-in check has this id.
pub(super) fn exists(id: &str) -> bool {
    crate::monitor::checks().any(|check| check.id == id)
}
