//! Sorts results under the specification's sections, by names that hold for every revision.

use std::collections::{BTreeMap, BTreeSet};

use super::groups::Counts;
use crate::verdict::Verdict;

const CHAPTERS: [&str; 6] =
    ["Base protocol", "Server features", "Client features", "Extensions", "Foundations", "Other"];

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Section {
    chapter: usize,
    pub name: String,
}

impl Section {
    /// Every section that one of the verdict's clauses is in.
    pub fn all_of(verdict: &Verdict) -> BTreeSet<Self> {
        let unplaced = verdict.clauses.is_empty().then_some("");
        verdict.clauses.iter().map(String::as_str).chain(unplaced).map(Self::of).collect()
    }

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

/// Results side by side: in a column for each revision and transport of one run, or for each of several runs.
pub struct Tables<'a> {
    /// The sections in which some check applies.
    pub sections: BTreeMap<Section, Vec<Counts>>,
    /// The worst result of each check.
    pub checks: BTreeMap<&'a str, Vec<Option<&'a Verdict>>>,
}

impl<'a> Tables<'a> {
    /// Each verdict comes with the index of its column.
    pub fn of(width: usize, verdicts: impl Iterator<Item = (usize, &'a Verdict)>) -> Self {
        let mut tables = Self { sections: BTreeMap::new(), checks: BTreeMap::new() };
        for (column, verdict) in verdicts {
            for section in Section::all_of(verdict) {
                let row = tables.sections.entry(section).or_insert_with(|| vec![Counts::default(); width]);
                row[column].add(verdict.outcome);
            }
            let row = tables.checks.entry(&verdict.id).or_insert_with(|| vec![None; width]);
            if row[column].is_none_or(|worst| worst.outcome < verdict.outcome) {
                row[column] = Some(verdict);
            }
        }
        tables.sections.retain(|_, row| row.iter().any(|counts| counts.applicable() > 0));
        tables
    }
}
