//! Sorts results under the specification's sections, by names that hold for every revision.

use std::collections::BTreeSet;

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
