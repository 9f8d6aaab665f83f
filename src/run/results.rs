//! The verdicts of a run in progress. A case that is played again replaces its earlier ones.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::spec::Revision;
use crate::verdict::Verdict;

/// Is told how many cases are done, how many there are, and how many have findings.
pub type OnProgress<'a> = &'a dyn Fn(usize, usize, usize);

pub struct Ledger<'a> {
    entries: RefCell<BTreeMap<(Revision, usize), Vec<Verdict>>>,
    pub total: Cell<usize>,
    findings: Cell<usize>,
    on_progress: OnProgress<'a>,
}

impl<'a> Ledger<'a> {
    pub fn new(on_progress: OnProgress<'a>) -> Self {
        Self { entries: RefCell::default(), total: Cell::new(0), findings: Cell::new(0), on_progress }
    }

    pub fn file(&self, key: (Revision, usize), verdicts: Vec<Verdict>) {
        let weight = |verdicts: &[Verdict]| usize::from(verdicts.iter().any(|verdict| verdict.outcome.is_finding()));
        let (mut entries, added) = (self.entries.borrow_mut(), weight(&verdicts));
        let replaced = weight(&entries.insert(key, verdicts).unwrap_or_default());
        self.findings.set(self.findings.get() + added - replaced);
        (self.on_progress)(entries.len().min(self.total.get()), self.total.get(), self.findings.get());
    }

    pub fn into_verdicts(self) -> impl Iterator<Item = Verdict> {
        self.entries.into_inner().into_values().flatten()
    }
}
