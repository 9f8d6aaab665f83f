//! What a run says about hosts: one line for the summary, and a table of tools against hosts.

use std::collections::{BTreeMap, BTreeSet};

use super::markdown;
use super::page::{BOLD, DIM, PLAIN, Page, style};
use crate::hosts::name;
use crate::verdict::{Effect, HostEffect, Outcome, Run, counted, in_words};

const WHOLE_SERVER: &str = "(the server)";
const MAX_MARKDOWN_ROWS: usize = 200;
pub const LEGEND: &str = "refuses: one tool stops all requests or hides all tools. drops: the tool cannot be used. \
    changes: the model sees something else. formerly: only in older releases. Tools that all hosts accept are left out.";

/// The worst effect of each subject in each host. Subjects and hosts without any are left out.
pub struct Table<'a> {
    hosts: BTreeSet<&'a str>,
    effects: BTreeMap<&'a str, BTreeMap<&'a str, Effect>>,
}

impl<'a> Table<'a> {
    pub fn of(run: &'a Run) -> Self {
        let mut table = Self { hosts: BTreeSet::new(), effects: BTreeMap::new() };
        for verdict in &run.results {
            for HostEffect { host, effect } in &verdict.hosts {
                let row = table.effects.entry(verdict.subject.as_deref().unwrap_or(WHOLE_SERVER)).or_default();
                row.entry(host).and_modify(|worst| *worst = *effect.max(worst)).or_insert(*effect);
                table.hosts.insert(host);
            }
        }
        table
    }

    pub fn is_empty(&self) -> bool {
        self.effects.is_empty()
    }

    pub fn hosts(&self) -> Vec<&str> {
        self.hosts.iter().map(|id| name(id)).collect()
    }

    /// Each subject with a word for each host, and the outcome whose colour that takes.
    pub fn rows(&self) -> Vec<(&str, Vec<(Outcome, &'static str)>)> {
        let cell = |effect: Option<&Effect>| match effect {
            Some(Effect::Server) => (Outcome::Fail, "refuses"),
            Some(Effect::Tool) => (Outcome::Fail, "drops"),
            Some(Effect::Change) => (Outcome::Warn, "changes"),
            Some(Effect::Former) => (Outcome::Note, "formerly"),
            None => (Outcome::Pass, "ok"),
        };
        let cells = |row: &BTreeMap<&str, Effect>| self.hosts.iter().map(|host| cell(row.get(host))).collect();
        self.effects.iter().map(|(subject, row)| (*subject, cells(row))).collect()
    }

    pub fn terminal(&self, page: &mut Page) {
        if self.is_empty() {
            return;
        }
        let head = ["Hosts"].into_iter().chain(self.hosts()).map(|name| (BOLD, name.to_owned())).collect();
        let rows = self.rows().into_iter().map(|(subject, cells)| {
            let cells = cells.into_iter().map(|(outcome, word)| (style(outcome), word.to_owned()));
            [(PLAIN, subject.to_owned())].into_iter().chain(cells).collect()
        });
        page.table(&Vec::from_iter([head].into_iter().chain(rows)));
        page.line(0, &[(DIM, LEGEND)]);
        page.gap();
    }

    pub fn markdown(&self) -> Option<String> {
        let head = ["Tool"].into_iter().chain(self.hosts()).map(markdown::escape).collect();
        let rows = self.rows().into_iter().take(MAX_MARKDOWN_ROWS).map(|(subject, cells)| {
            [markdown::escape(subject)].into_iter().chain(cells.into_iter().map(|(_, word)| word.to_owned())).collect()
        });
        let table = markdown::table(usize::MAX, head, rows);
        let rest = match self.effects.len().saturating_sub(MAX_MARKDOWN_ROWS) {
            0 => String::new(),
            more => format!(" The JSON report has {}.", counted(more, "more tool")),
        };
        (!self.is_empty()).then(|| format!("### Hosts\n\n{table}\n\n<sub>{LEGEND}{rest}</sub>"))
    }
}

/// Which hosts would refuse the server, if the run has looked.
pub fn summary(run: &Run) -> Option<String> {
    let table = Table::of(run);
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for host in &table.hosts {
        let effects = || table.effects.values().filter_map(|row| row.get(host).copied());
        let dropped = effects().filter(|effect| *effect == Effect::Tool).count();
        let (rank, what) = match effects().max() {
            Some(Effect::Server) => (0, "would refuse this server".to_owned()),
            Some(Effect::Tool) => (1, format!("would drop {}", counted(dropped, "tool"))),
            Some(Effect::Change) => (2, "would change what the model sees".to_owned()),
            _ => continue,
        };
        groups.entry((rank, what)).or_default().push(name(host));
    }
    let parts: Vec<_> =
        groups.iter().map(|((_, what), hosts)| format!("{} {what}", in_words(hosts, usize::MAX))).collect();
    if !parts.is_empty() {
        return Some(format!("{}.", parts.join("; ")));
    }
    let best =
        run.results.iter().filter(|verdict| verdict.id.starts_with("hosts/")).map(|verdict| verdict.outcome).max();
    let has_tools = run.inventory.0.values().any(|offer| offer.tools.is_some());
    (best >= Some(Outcome::Pass) && has_tools && !run.partial)
        .then(|| "No host is known to refuse this server.".to_owned())
}
