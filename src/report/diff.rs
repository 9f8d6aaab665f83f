//! What changed between two runs, in their findings and in what the server offers. A finding counts as fixed only if its
//! check was exercised again.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::groups::places_in_words;
use super::page::{BOLD, DIM, PLAIN, Page, style};
use super::{markdown, summary};
use crate::contract;
use crate::verdict::{Key, Outcome, Run, Status, Verdict, in_words};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    New,
    Worse,
    Milder,
    Fixed,
    #[strum(to_string = "No longer tested")]
    NoLongerTested,
    #[strum(to_string = "Newly tested")]
    NewlyTested,
}

#[derive(Debug, Serialize)]
struct Change {
    change: Kind,
    #[serde(flatten)]
    key: Key,
    before: Option<Outcome>,
    after: Option<Outcome>,
    message: String,
}

#[derive(Debug, Serialize)]
pub struct Diff {
    before: String,
    after: String,
    /// Why the later run has no verdict, if it has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    no_verdict: Option<String>,
    changes: Vec<Change>,
    /// The changes in what the server offers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    contract: Vec<contract::Change>,
    /// Why that could not be compared, if it could not.
    #[serde(skip_serializing_if = "Option::is_none")]
    not_compared: Option<&'static str>,
    #[serde(skip)]
    strict: bool,
}

/// A run's results by key. A subject without a finding has the outcome of its check.
struct Index<'a> {
    by_key: BTreeMap<Key, &'a Verdict>,
    tested: BTreeSet<Key>,
}

impl<'a> Index<'a> {
    fn of(run: &'a Run) -> Self {
        let key =
            |verdict: &Verdict| if verdict.outcome > Outcome::Pass { verdict.key() } else { check(&verdict.key()) };
        let tested = run.results.iter().filter(|verdict| is_tested(Some(verdict.outcome)));
        Self {
            by_key: run.results.iter().map(|verdict| (key(verdict), verdict)).collect(),
            tested: tested.map(|verdict| check(&verdict.key())).collect(),
        }
    }

    fn outcome(&self, key: &Key) -> Option<Outcome> {
        match self.by_key.get(key) {
            None if self.tested.contains(&check(key)) => Some(Outcome::Pass),
            found => found.or(self.by_key.get(&check(key))).map(|verdict| verdict.outcome),
        }
    }
}

fn check(key: &Key) -> Key {
    Key { subject: None, ..key.clone() }
}

fn is_tested(outcome: Option<Outcome>) -> bool {
    outcome.is_some_and(|outcome| outcome >= Outcome::Pass && outcome != Outcome::Error)
}

impl Diff {
    pub fn between(earlier: &Run, later: &Run) -> Self {
        let old = Index::of(earlier);
        let new = Index::of(later);
        let keys: BTreeSet<_> = old.by_key.keys().chain(new.by_key.keys()).collect();
        // The two runs' offers are compared below, which says the same without a contract file.
        let has_offers = !earlier.inventory.is_empty() && !later.inventory.is_empty();
        let keys = keys.into_iter().filter(|key| !(has_offers && key.id.starts_with("contract/")));
        let changes = keys.filter_map(|key| {
            let before = old.outcome(key);
            let after = new.outcome(key);
            let change = match (before.is_some_and(Outcome::is_finding), after.is_some_and(Outcome::is_finding)) {
                _ if before == after => return None,
                (true, true) if after > before => Kind::Worse,
                (true, true) => Kind::Milder,
                (false, true) => Kind::New,
                (true, false) if is_tested(after) => Kind::Fixed,
                _ if is_tested(before) == is_tested(after) => return None,
                _ if is_tested(before) && old.by_key.contains_key(key) => Kind::NoLongerTested,
                _ if is_tested(after) && new.by_key.contains_key(key) => Kind::NewlyTested,
                _ => return None,
            };
            let source = if change == Kind::Fixed { &old } else { &new };
            let message = source.by_key.get(key).map(|verdict| verdict.message.clone()).unwrap_or_default();
            Some(Change { change, key: key.clone(), before, after, message })
        });
        let mut changes: Vec<_> = changes.collect();
        changes.sort_by_cached_key(|it| (it.change, std::cmp::Reverse(it.after), it.key.id.clone(), it.before));
        let no_verdict = (later.status() == Status::NoVerdict).then(|| summary::explanation(later));
        let [before, after] = [earlier, later].map(summary::title);
        let not_compared = match (earlier.inventory.is_empty(), later.inventory.is_empty()) {
            (true, false) => Some("the earlier run does not say what the server offered, so that was not compared"),
            (false, true) => Some("the later run does not say what the server offers, so that was not compared"),
            _ => None,
        };
        let mut contract = contract::compare(&earlier.inventory, &later.inventory, &later.revisions_not_spoken);
        // A revision that the earlier run did not try is not new to the server.
        let was_tried = |revision: &str| earlier.revisions_not_spoken.iter().any(|it| it.as_str() == revision);
        contract.retain(|it| it.id != "contract/revisions" || it.outcome == Outcome::Fail || was_tried(&it.subject));
        // Several checks wait for the list of tools, which needs saying once.
        contract.dedup_by(|next, kept| next.outcome == Outcome::Untested && next.message == kept.message);
        Self { before, after, no_verdict, changes, contract, not_compared, strict: later.strict }
    }

    /// Fails on a failure that the earlier run did not have, and on a change that breaks a caller.
    pub fn status(&self) -> Status {
        let fails = |change: &Change| {
            matches!(change.change, Kind::New | Kind::Worse) && (self.strict || change.after == Some(Outcome::Fail))
        };
        let least = if self.strict { Outcome::Warn } else { Outcome::Fail };
        match self.no_verdict {
            Some(_) => Status::NoVerdict,
            None if self.changes.iter().any(fails) || self.contract.iter().any(|it| it.outcome >= least) => {
                Status::Failed
            }
            None => Status::Passed,
        }
    }

    fn groups(&self) -> impl Iterator<Item = (Kind, Vec<Distinct<'_>>)> {
        self.changes.chunk_by(|a, b| a.change == b.change).map(|group| {
            let same = group.chunk_by(|a, b| (&a.key.id, a.before, a.after) == (&b.key.id, b.before, b.after));
            (group[0].change, same.map(Distinct).collect())
        })
    }

    /// The changes in what the server offers, under their headings.
    fn contract_groups(&self) -> impl Iterator<Item = (&'static str, &[contract::Change])> {
        self.contract.chunk_by(|a, b| a.outcome == b.outcome).map(|group| match group[0].outcome {
            Outcome::Fail => ("Breaking", group),
            Outcome::Warn => ("Possibly breaking", group),
            Outcome::Untested => ("Not compared", group),
            _ => ("Compatible", group),
        })
    }

    fn summary(&self) -> String {
        let offers = self.contract_groups().map(|(heading, group)| (heading.to_owned(), group.len()));
        let counts = offers.chain(self.groups().map(|(kind, group)| (kind.to_string(), group.len())));
        let counts: Vec<_> = counts.map(|(heading, count)| format!("{count} {}", heading.to_lowercase())).collect();
        match (&self.no_verdict, self.not_compared) {
            (Some(reason), _) => format!("The later run has no verdict: {reason}"),
            (None, None) if counts.is_empty() => "Nothing changed".to_owned(),
            (None, Some(why)) if counts.is_empty() => format!("No finding changed; {why}"),
            (None, Some(why)) => format!("{}; {why}", counts.join(", ")),
            (None, None) => counts.join(", "),
        }
    }

    pub fn terminal(&self, verbose: bool) -> Page {
        let mut page = Page::default();
        page.line(0, &[(BOLD, &self.before), (DIM, " → "), (BOLD, &self.after)]);
        for (heading, group) in self.contract_groups() {
            page.gap();
            page.line(0, &[(BOLD, heading)]);
            for change in group {
                page.line(2, &[(style(change.outcome), change.id), (PLAIN, &format!("  {}", change.message))]);
            }
        }
        for (kind, group) in self.groups().filter(|(kind, _)| verbose || *kind != Kind::NewlyTested) {
            page.gap();
            page.line(0, &[(BOLD, &kind.to_string())]);
            let shown = if verbose || kind != Kind::NoLongerTested { group.len() } else { group.len().min(10) };
            for distinct in &group[..shown] {
                let Change { key, after, .. } = &distinct.0[0];
                let colour = style(after.unwrap_or(Outcome::Skip));
                let step = format!("{}  ", distinct.step());
                page.line(2, &[(colour, &step), (PLAIN, &key.id), (DIM, &format!("  {}", distinct.place()))]);
                page.lines(6, PLAIN, distinct.messages());
            }
            if shown < group.len() {
                page.line(2, &[(DIM, &format!("and {} more, which `--verbose` lists", group.len() - shown))]);
            }
        }
        page.gap();
        page.line(0, &[(BOLD, &self.summary())]);
        page
    }

    pub fn markdown(&self) -> String {
        let title = format!("## {} → {}", markdown::escape(&self.before), markdown::escape(&self.after));
        let item = |distinct: &Distinct| {
            let messages = Vec::from_iter(distinct.messages()).join(" ");
            format!("{} ({}), {}. {messages}", distinct.0[0].key.id, distinct.place(), distinct.step())
        };
        let sections = self
            .groups()
            .filter_map(|(kind, all)| markdown::section(&kind.to_string(), all.iter().map(item).collect()));
        let offers = self.contract_groups().filter_map(|(heading, group)| {
            markdown::section(heading, group.iter().map(|change| change.message.clone()).collect())
        });
        let blocks: Vec<_> =
            [title, markdown::escape(&self.summary())].into_iter().chain(offers).chain(sections).collect();
        blocks.join("\n\n") + "\n"
    }
}

/// The same change of one check, on whichever revisions and subjects. The lists and counts for people are of these.
struct Distinct<'a>(&'a [Change]);

impl Distinct<'_> {
    fn step(&self) -> String {
        let name = |outcome: Option<Outcome>| outcome.map_or("not run".to_owned(), |outcome| outcome.to_string());
        format!("{} → {}", name(self.0[0].before), name(self.0[0].after))
    }

    fn place(&self) -> String {
        let places = places_in_words(self.0.iter().map(|it| (it.key.revision, it.key.transport)));
        let subjects = Vec::from_iter(BTreeSet::from_iter(self.0.iter().filter_map(|it| it.key.subject.as_deref())));
        if subjects.is_empty() { places } else { format!("{places}, {}", in_words(&subjects, usize::MAX)) }
    }

    fn messages(&self) -> BTreeSet<&str> {
        self.0.iter().map(|it| it.message.as_str()).filter(|message| !message.is_empty()).collect()
    }
}
