//! Which clauses the checks cover. A status is derived from the checks each time, so it cannot go stale.

use std::collections::{BTreeSet, HashMap};
use std::ptr;

use serde::Serialize;

use super::covers::read;
use super::registry::{Binds, Requirement, requirements};
use crate::spec::{Check, Level, Revision};
use crate::wire::Side;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Checked,
    Unobservable,
    Todo,
}

/// Where a clause comes from. Only `Specification` counts towards a revision's totals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Source {
    /// A MUST or SHOULD of 2026-07-28 or 2025-11-25.
    Specification,
    OlderRevision,
    Extension,
    JsonRpc,
    Robustness,
    /// What the official conformance suite says of its fixtures.
    Fixtures,
}

impl Source {
    fn of(clause: &str, revision: Revision) -> Self {
        match clause.split(['/', '#']).next() {
            Some("ext") => Self::Extension,
            Some("json-rpc") => Self::JsonRpc,
            Some("robustness") => Self::Robustness,
            Some("fixtures") => Self::Fixtures,
            _ if revision < Revision::LEGACY => Self::OlderRevision,
            _ => Self::Specification,
        }
    }
}

/// One clause of one revision.
#[derive(Debug, Clone, Serialize)]
pub struct Row {
    pub revision: Revision,
    pub clause: &'static str,
    pub source: Source,
    pub level: Level,
    pub binds: Binds,
    pub status: Status,
    pub summary: &'static str,
    /// The ids of the cases and monitor rules that cover it.
    pub checks: BTreeSet<String>,
    /// The sides that those checks judge. A clause that binds both may be checked on only one.
    pub sides: BTreeSet<Side>,
    /// Why it is unobservable.
    pub reason: Option<&'static str>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Coverage {
    pub clauses: Vec<Row>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub checked: usize,
    pub unobservable: usize,
    pub todo: usize,
}

impl Coverage {
    /// The totals of one revision's own text, at one level.
    pub fn counts(&self, revision: Revision, level: Level) -> Counts {
        self.counts_where(|row| row.source == Source::Specification && row.revision == revision && row.level == level)
    }

    pub fn counts_where(&self, include: impl Fn(&Row) -> bool) -> Counts {
        let count = |status| self.clauses.iter().filter(|row| row.status == status && include(row)).count();
        Counts { checked: count(Status::Checked), unobservable: count(Status::Unobservable), todo: count(Status::Todo) }
    }
}

/// The status of every registered clause: the newest revision first, then by page, section and ordinal.
pub fn coverage<'a>(checks: impl IntoIterator<Item = Check<'a>>) -> Coverage {
    let checks = Vec::from_iter(checks);
    let mut covering = HashMap::<_, Vec<_>>::new();
    for check in &checks {
        for (_, requirement) in check.covers.iter().filter_map(|entry| read(entry, check.scope.until)) {
            covering.entry(ptr::from_ref(requirement)).or_default().push(check);
        }
    }
    let mut clauses = Vec::new();
    for requirement in requirements() {
        let checks = covering.remove(&ptr::from_ref(requirement)).unwrap_or_default();
        clauses.extend(requirement.rows().map(|(revision, clause)| row(requirement, revision, clause, &checks)));
    }
    clauses.sort_by_key(|row| {
        let section = row.clause.trim_end_matches(|c: char| c.is_ascii_digit());
        (std::cmp::Reverse(row.revision), section, row.clause.len(), row.clause)
    });
    Coverage { clauses }
}

fn row(requirement: &'static Requirement, revision: Revision, clause: &'static str, covering: &[&Check]) -> Row {
    let applies =
        |check: &Check| check.scope.since <= requirement.last_revision(revision) && revision <= check.scope.until;
    let covering = covering.iter().filter(|check| applies(check));
    let judged = covering.flat_map(|check| check.sides.iter().map(|side| (check.id.to_owned(), *side)));
    let (checks, sides): (BTreeSet<_>, _) = judged.filter(|(_, side)| requirement.binds.includes(*side)).unzip();
    let reason = requirement.unobservable.as_deref().filter(|_| checks.is_empty());
    let status = match reason {
        Some(_) => Status::Unobservable,
        None if checks.is_empty() => Status::Todo,
        None => Status::Checked,
    };
    let Requirement { level, binds, ref summary, .. } = *requirement;
    Row { revision, clause, source: Source::of(clause, revision), level, binds, status, summary, checks, sides, reason }
}
