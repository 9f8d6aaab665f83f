//! Which clauses the checks cover. A status is derived from the checks each time, so it cannot go stale.

use std::collections::{BTreeSet, HashMap};
use std::ptr;

use serde::Serialize;

use super::covers::read;
use super::registry::{Binds, Requirement, is_schema_type, lookup, requirements};
use crate::spec::{Check, Level, Revision};
use crate::wire::Side;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Checked,
    Partly,
    Excluded,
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
    /// The sides that those checks judge.
    pub sides: BTreeSet<Side>,
    /// Why it is not checked, or not wholly.
    pub reason: Option<&'static str>,
    #[serde(skip)]
    requirement: &'static Requirement,
}

impl Row {
    /// The status for one role, if the clause binds that.
    pub fn status_for(&self, side: Side) -> Option<Status> {
        let is_bound = self.binds != Binds::Other && self.binds.includes(side);
        is_bound.then(|| status(self.requirement, self.sides.contains(&side)).0)
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Coverage {
    pub clauses: Vec<Row>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub checked: usize,
    pub partly: usize,
    pub excluded: usize,
    pub unobservable: usize,
    pub todo: usize,
}

impl FromIterator<Status> for Counts {
    fn from_iter<All: IntoIterator<Item = Status>>(statuses: All) -> Self {
        let mut counts = Self::default();
        for status in statuses {
            *match status {
                Status::Checked => &mut counts.checked,
                Status::Partly => &mut counts.partly,
                Status::Excluded => &mut counts.excluded,
                Status::Unobservable => &mut counts.unobservable,
                Status::Todo => &mut counts.todo,
            } += 1;
        }
        counts
    }
}

impl Coverage {
    /// The totals of one revision's own text, at one level.
    pub fn counts(&self, revision: Revision, level: Level) -> Counts {
        self.own_rows(revision, level).map(|row| row.status).collect()
    }

    /// The same for the clauses that bind one role.
    pub fn counts_for(&self, side: Side, revision: Revision, level: Level) -> Counts {
        self.own_rows(revision, level).filter_map(|row| row.status_for(side)).collect()
    }

    pub fn counts_where(&self, include: impl Fn(&Row) -> bool) -> Counts {
        self.clauses.iter().filter(|row| include(row)).map(|row| row.status).collect()
    }

    fn own_rows(&self, revision: Revision, level: Level) -> impl Iterator<Item = &Row> {
        let own = self.clauses.iter().filter(|row| row.source == Source::Specification);
        own.filter(move |row| row.revision == revision && row.level == level)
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
    let (checks, sides): (BTreeSet<_>, BTreeSet<_>) =
        judged.filter(|(_, side)| requirement.binds.includes(*side)).unzip();
    let Requirement { level, binds, ref summary, .. } = *requirement;
    let (status, reason) = match status(requirement, !checks.is_empty()) {
        (Status::Checked, _) if binds == Binds::Both && !sides.contains(&Side::Client) => {
            (Status::Partly, Some("It binds both sides, and only servers are judged."))
        }
        (Status::Checked, _) if binds == Binds::Both && !sides.contains(&Side::Server) => {
            (Status::Partly, Some("It binds both sides, and only clients are judged."))
        }
        other => other,
    };
    let source = Source::of(clause, revision);
    Row { revision, clause, source, level, binds, status, summary, checks, sides, reason, requirement }
}

/// With its reason.
fn status(requirement: &'static Requirement, is_covered: bool) -> (Status, Option<&'static str>) {
    let marked = |status, reason: &'static Option<String>| reason.as_deref().map(|reason| (status, Some(reason)));
    if is_covered {
        return marked(Status::Partly, &requirement.partly).unwrap_or((Status::Checked, None));
    }
    let explained = marked(Status::Unobservable, &requirement.unobservable);
    explained.or(marked(Status::Excluded, &requirement.excluded)).unwrap_or((Status::Todo, None))
}

/// How many different MUSTs of the specification are among these clauses of a revision.
pub fn count_musts<'a>(clauses: impl Iterator<Item = &'a str>, revision: Revision) -> usize {
    let is_own = |clause: &&str| {
        !is_schema_type(clause) && matches!(Source::of(clause, revision), Source::Specification | Source::OlderRevision)
    };
    let is_must = |clause: &&str| lookup(clause, revision).is_some_and(|it| it.level == Level::Must);
    BTreeSet::from_iter(clauses).into_iter().filter(is_own).filter(is_must).count()
}
