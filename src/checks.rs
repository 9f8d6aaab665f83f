//! Every check of every verb.

use std::sync::LazyLock;

use crate::case::Suite;
use crate::spec::Check;
use crate::{fuzz, monitor, run, watch};

pub fn all(suite: &Suite) -> impl Iterator<Item = Check<'_>> {
    run::checks(suite).chain(
        fuzz::checks()
            .chain([fuzz::leak_check(), watch::check(), monitor::both_eras()])
            .chain(monitor::checks().filter(|rule| rule.id == monitor::HINTS_HOLD))
            .chain(run::server::inventory::checks())
            .map(|check| check as Check),
    )
}

/// Whether a built-in check has this id.
pub fn exists(id: &str) -> bool {
    static SUITE: LazyLock<Suite> = LazyLock::new(|| Suite::built_in().unwrap_or_default());
    all(&SUITE).any(|check| check.id == id)
}
