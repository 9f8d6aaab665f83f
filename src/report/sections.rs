//! Sorts results under the specification's sections, by names that hold for every revision.

use std::collections::{BTreeMap, BTreeSet};

use super::groups::{Counts, is_incomplete};
use crate::spec::Revision;
use crate::verdict::{Outcome, Run, Verdict};

const CHAPTERS: [&str; 6] =
    ["Base protocol", "Server features", "Client features", "Extensions", "Foundations", "Other"];

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Section {
    chapter: usize,
    pub name: String,
}

impl Section {
    fn of(clause: &str) -> Self {
        // The revisions file the same pages under different folders.
        let path = clause.split('#').next().unwrap_or_default().split('/');
        let path: Vec<_> = path.filter(|folder| !matches!(*folder, "utilities" | "patterns")).collect();
        let (chapter, page) = match path[..] {
            ["basic", "index"] => (0, "messages"),
            ["basic", "mrtr"] => (0, "multi round-trip requests"),
            ["basic", "lifecycle" | "versioning"] | ["server", "discover"] => (0, "lifecycle and versions"),
            ["basic", page, ..] => (0, page),
            ["server", page, ..] => (1, page),
            ["client", page, ..] => (2, page),
            ["ext", page, ..] => (3, page),
            ["json-rpc"] => (4, "JSON-RPC"),
            ["schema"] => (4, "message shapes"),
            ["robustness"] => (4, "robustness"),
            [page, ..] if !page.is_empty() => (5, page),
            _ => (5, "without a clause"),
        };
        let mut letters = page.chars();
        Self { chapter, name: letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect() }
    }

    pub fn chapter(&self) -> &'static str {
        CHAPTERS[self.chapter]
    }
}

/// What one check found in one column.
#[derive(Clone, Default)]
pub struct Cell<'a> {
    /// The verdicts that have the worst outcome.
    pub worst: Vec<&'a Verdict>,
    /// The sections of its clauses, where it applies. Revisions may have a requirement in different ones.
    pub sections: BTreeSet<Section>,
}

impl<'a> Cell<'a> {
    fn add(&mut self, verdict: &'a Verdict) {
        if verdict.outcome > Outcome::Skip {
            let unplaced = verdict.clauses.is_empty().then(|| area_without_clauses(&verdict.id));
            self.sections.extend(verdict.clauses.iter().map(String::as_str).chain(unplaced).map(Section::of));
        }
        if verdict.outcome > self.outcome() {
            self.worst.clear();
        }
        if verdict.outcome >= self.outcome() {
            self.worst.push(verdict);
        }
    }

    pub fn outcome(&self) -> Outcome {
        self.worst.first().map_or(Outcome::Skip, |verdict| verdict.outcome)
    }

    /// The revisions that have the outcome. Three or more in a row are named by the first and the last.
    pub fn revisions(&self) -> String {
        let has = |revision: &Revision| self.worst.iter().any(|verdict| verdict.revision == *revision);
        let words = |row: &[Revision]| match row {
            [first, _, .., last] => format!("{first} to {last}"),
            _ => Vec::from_iter(row.iter().map(ToString::to_string)).join(", "),
        };
        let all = Revision::ALL;
        Vec::from_iter(all.split(|revision| !has(revision)).filter(|row| !row.is_empty()).map(words)).join(", ")
    }
}

/// The checks of hosts and of a contract have sections of their own.
fn area_without_clauses(id: &str) -> &str {
    id.split('/').next().filter(|area| ["hosts", "contract"].contains(area)).unwrap_or_default()
}

/// One check in every column.
pub struct CheckRow<'a> {
    pub cells: Vec<Cell<'a>>,
}

impl<'a> CheckRow<'a> {
    pub fn verdicts(&self) -> impl Iterator<Item = &'a Verdict> {
        self.cells.iter().flat_map(|cell| cell.worst.iter().copied())
    }

    pub fn worst(&self) -> Outcome {
        self.cells.iter().map(Cell::outcome).max().unwrap_or(Outcome::Skip)
    }
}

/// Results side by side: in a column for each revision and transport of one run, or for each of several runs.
pub struct Tables<'a> {
    /// The sections in which some check applies. Each counts its rows of `checks`.
    pub sections: BTreeMap<Section, Vec<Counts>>,
    pub checks: BTreeMap<&'a str, CheckRow<'a>>,
}

impl<'a> Tables<'a> {
    /// `runs` has the run of each column, and each verdict comes with the index of its column.
    pub fn of(runs: &[&Run], verdicts: impl Iterator<Item = (usize, &'a Verdict)>) -> Self {
        let width = runs.len();
        let mut checks = BTreeMap::new();
        for (column, verdict) in verdicts {
            let empty = || CheckRow { cells: vec![Cell::default(); width] };
            checks.entry(verdict.id.as_str()).or_insert_with(empty).cells[column].add(verdict);
        }
        let mut sections = BTreeMap::new();
        for (column, cell) in checks.values().flat_map(|row| row.cells.iter().enumerate()) {
            for section in &cell.sections {
                let counts = sections.entry(section.clone()).or_insert_with(|| vec![Counts::default(); width]);
                counts[column].add(cell.outcome());
                counts[column].is_incomplete = is_incomplete(runs[column]);
            }
        }
        Self { sections, checks }
    }
}
