//! The report that a person reads in a terminal: what was run, the findings with the author's first, and the verdict.

use super::groups::{self, Column, CountTable, Group};
use super::page::{ACCENT, BOLD, DIM, PLAIN, Page, count, style};
use super::{finding, summary};
use crate::verdict::{Layer, Outcome, Run, Verdict, counted, shorten};

/// How many entries of a list are shown without `--verbose`.
const MAX_LISTED: usize = 4;
/// How many warnings and notes of a layer get their message, so that a passing run fits on a screen.
const MAX_DESCRIBED: usize = 5;
/// With more warnings and notes than this, those of the protocol layer are only counted.
const MAX_OF_PROTOCOL: usize = 2;
const INDENT: usize = 6;

pub fn render(run: &Run, verbose: bool) -> Page {
    let mut report = Report { run, verbose, page: Page::default() };
    if !run.results.is_empty() {
        report.heading();
        report.findings();
        report.stale();
        if verbose {
            super::hosts::Table::of(run).terminal(&mut report.page);
        }
        super::tools::terminal(run, verbose, &mut report.page);
        report.upgrade();
        report.untested();
        report.counts();
    }
    report.verdict();
    report.page
}

fn tag(outcome: Outcome) -> String {
    format!("{:INDENT$}", outcome.to_string().to_uppercase())
}

struct Report<'a> {
    run: &'a Run,
    verbose: bool,
    page: Page,
}

impl Report<'_> {
    fn heading(&mut self) {
        let title = summary::title(self.run);
        let address = &self.run.target.address;
        let address = if title == *address { String::new() } else { format!("  {}", shorten(address, 100)) };
        let label = self.run.label.as_ref().map(|label| format!("  {label}")).unwrap_or_default();
        self.page.line(0, &[(BOLD, &shorten(&title, 100)), (PLAIN, &label), (DIM, &address)]);
        for (label, sentence) in summary::overview(self.run) {
            self.page.field(0, label, PLAIN, &sentence);
        }
        self.page.gap();
    }

    fn findings(&mut self) {
        let run = self.run;
        let mut findings = groups::findings(&run.results);
        findings.retain(|group| self.verbose || !group.first.excused);
        let mut has_more = false;
        for layer in findings.chunk_by(|a, b| summary::heading(run, a.first) == summary::heading(run, b.first)) {
            self.page.gap();
            self.page.line(0, &[(BOLD.underline(), summary::heading(run, layer[0].first))]);
            let in_full =
                |group: &&Group| self.verbose || group.first.outcome == Outcome::Error || run.is_failed_by(group.first);
            let (full, short): (Vec<_>, Vec<_>) = layer.iter().partition(in_full);
            for group in full {
                self.in_full(group);
            }
            if layer[0].first.layer() == Layer::Protocol && short.len() > MAX_OF_PROTOCOL {
                self.folded(&short);
            } else {
                self.in_short(&short);
            }
            has_more |= !short.is_empty();
        }
        if has_more {
            self.page.gap();
            self.page.line(0, &[(DIM, "`--verbose` shows the warnings and notes in full.")]);
        }
        self.page.gap();
    }

    fn in_short(&mut self, groups: &[&Group]) {
        // The user asked for the comparison with a contract, so each change is shown.
        let (changes, groups): (Vec<&Group>, Vec<_>) =
            groups.iter().partition(|it| it.first.id.starts_with("contract/"));
        for group in changes {
            self.label(group);
            self.page.lines(
                INDENT,
                PLAIN,
                [group.first].into_iter().chain(group.others().iter().map(|other| other.first)).map(|it| &it.message),
            );
        }
        let (described, named) = groups.split_at(groups.len().min(MAX_DESCRIBED));
        for group in described {
            self.label(group);
            let more = Some(group.others().len()).filter(|more| *more > 0).map(|more| format!(" (and {more} more)"));
            self.page.line(INDENT, &[(PLAIN, &finding::statement(group.first)), (DIM, &more.unwrap_or_default())]);
            if group.first.outcome == Outcome::Warn {
                self.advice(group);
            } else if let Some(fix) = group.first.fix.as_ref().filter(|_| !group.first.hosts.is_empty()) {
                self.page.field(INDENT, "fix", PLAIN, fix);
            }
        }
        for same in named.chunk_by(|a, b| a.first.outcome == b.first.outcome) {
            let ids: Vec<_> = same.iter().map(|group| group.first.id.as_str()).collect();
            let outcome = same[0].first.outcome;
            self.page.line(0, &[(style(outcome).bold(), &tag(outcome)), (PLAIN, &ids.join(", "))]);
        }
    }

    /// Counts the findings of each outcome, and names a few that no SDK is known to have.
    fn folded(&mut self, groups: &[&Group]) {
        for same in groups.chunk_by(|a, b| a.first.outcome == b.first.outcome) {
            let outcome = same[0].first.outcome;
            let own: Vec<_> = same.iter().filter(|it| it.sdks().is_empty()).map(|it| it.first.id.as_str()).collect();
            let shared = same.len() - own.len();
            let mut parts: Vec<_> = own.iter().take(MAX_OF_PROTOCOL + 1).map(ToString::to_string).collect();
            let unnamed = own.len() - parts.len();
            parts.extend((unnamed > 0).then(|| format!("{unnamed} more")));
            parts.extend((shared > 0).then(|| format!("{shared} that an SDK's smallest server has too")));
            let total = counted(same.len(), if outcome == Outcome::Warn { "warning" } else { "note" });
            let line = match own.len() {
                0 => format!("{total} that an SDK's smallest server has too"),
                _ => format!("{total}: {}", parts.join(", ")),
            };
            self.page.line(0, &[(style(outcome).bold(), &tag(outcome)), (PLAIN, &line)]);
        }
    }

    fn label(&mut self, group: &Group) {
        let Verdict { outcome, id, .. } = group.first;
        let places = format!("  {}", group.places());
        self.page.line(0, &[(style(*outcome).bold(), &tag(*outcome)), (BOLD, id), (DIM, &places)]);
    }

    fn advice(&mut self, group: &Group) {
        let Verdict { impact, fix, .. } = group.first;
        let (symptoms, sdk) = (finding::symptoms(group.first), finding::sdk_hint(&group.sdks()));
        for (label, sentence) in [("symptoms", &symptoms), ("impact", impact), ("fix", fix), ("sdk", &sdk)] {
            if let Some(sentence) = sentence {
                self.page.field(INDENT, label, PLAIN, sentence);
            }
        }
    }

    fn in_full(&mut self, group: &Group) {
        let verdict = group.first;
        self.label(group);
        self.page.lines(INDENT, PLAIN, verdict.message.lines());
        self.advice(group);
        self.page.gap();
        let fields = [
            ("subject", PLAIN, verdict.subject.as_ref().filter(|subject| !verdict.message.contains(*subject))),
            ("expected", style(Outcome::Pass), verdict.expected.as_ref()),
            ("actual", style(verdict.outcome), verdict.actual.as_ref()),
        ];
        for (label, style, value) in fields {
            if let Some(value) = value {
                self.page.field(INDENT, label, style, value);
            }
        }
        for evidence in &verdict.evidence {
            self.page.field(INDENT, finding::sender(evidence.from), PLAIN, &evidence.text);
        }
        let others = group.others();
        for other in others.iter().take(self.few()) {
            self.page.field(INDENT, "also", PLAIN, &finding::statement_with_places(other));
        }
        self.rest(others.len(), "finding");
        if !verdict.about.is_empty() {
            self.page.field(INDENT, "rule", PLAIN, &verdict.about);
        }
        let mut links = finding::links(verdict);
        links.truncate(if self.verbose { usize::MAX } else { 1 });
        for (at, (clause, link)) in links.iter().enumerate() {
            self.page.field(INDENT, "clause", PLAIN, clause);
            if let Some(link) = link.as_ref().filter(|_| links.get(at + 1).is_none_or(|next| next.1 != *link)) {
                self.page.field(INDENT, "", DIM.underline(), link);
            }
        }
        if let Some(command) = finding::repeat(self.run, verdict) {
            self.page.field(INDENT, "repeat", ACCENT, &command);
        }
        self.page.gap();
    }

    fn stale(&mut self) {
        for stale in &self.run.stale {
            let place = format!("  {}", stale.entry.place());
            self.page.line(0, &[(style(Outcome::Fail).bold(), "STALE "), (BOLD, &stale.entry.id), (DIM, &place)]);
            self.page.line(INDENT, &[(PLAIN, &stale.reason)]);
        }
        if !self.run.stale.is_empty() {
            self.page.line(INDENT, &[(DIM, "`--update-baseline` removes what is stale.")]);
        }
        self.page.gap();
    }

    fn upgrade(&mut self) {
        if !self.run.upgrade.is_empty() {
            self.page.line(0, &[(BOLD, summary::UPGRADE)]);
            self.page.lines(INDENT, PLAIN, self.run.upgrade.iter().take(self.few()));
            self.rest(self.run.upgrade.len(), "change");
        }
    }

    fn untested(&mut self) {
        self.reasons("Not tested", &groups::reasons(self.run, Outcome::Untested));
        if self.verbose {
            self.reasons("Not tested in every revision", &groups::reasons_partly_tested(self.run));
            if self.run.tools.is_empty() && !self.run.tools_left_alone.is_empty() {
                self.page.line(0, &[(BOLD, "Left alone by the call policy")]);
                self.page.lines(INDENT, DIM, &self.run.tools_left_alone);
            }
            self.reasons("Skipped", &groups::reasons(self.run, Outcome::Skip));
            self.page.gap();
            for verdict in self.run.results.iter().filter(|verdict| verdict.outcome == Outcome::Pass) {
                let column = format!("  {}", Column::of(verdict));
                self.page.line(0, &[(style(Outcome::Pass), "PASS  "), (PLAIN, &verdict.id), (DIM, &column)]);
            }
            self.page.gap();
        }
    }

    fn reasons(&mut self, heading: &str, reasons: &[(&str, Vec<&str>)]) {
        self.page.gap();
        if !reasons.is_empty() {
            self.page.line(0, &[(BOLD, heading)]);
        }
        for (reason, ids) in reasons.iter().take(self.few()) {
            self.page.line(0, &[(DIM, &format!("{:>4}  ", ids.len())), (PLAIN, reason)]);
            if self.verbose {
                self.page.lines(INDENT + 2, DIM, ids);
            }
        }
        self.rest(reasons.len(), "reason");
        self.page.gap();
    }

    fn counts(&mut self) {
        let table = CountTable::of(self.run);
        let head = [String::new()].into_iter().chain(table.head.iter().map(|(name, _)| name.clone()));
        let mut rows = vec![head.map(|name| (DIM, name)).collect()];
        for (name, counts) in table.rows {
            let counts =
                counts.into_iter().zip(&table.head).map(|(number, (_, outcome))| count(number, style(*outcome)));
            rows.push([(PLAIN, name)].into_iter().chain(counts).collect());
        }
        self.page.table(&rows);
        self.page.gap();
    }

    fn verdict(&mut self) {
        let (headline, outcome) = summary::headline(self.run.status());
        let explanation = summary::explanation(self.run);
        let time = if outcome == Outcome::Error { String::new() } else { format!("  {:.1} s", self.run.seconds) };
        let headline = format!("{headline}: ");
        let mut lines = explanation.lines();
        self.page.line(0, &[(style(outcome).bold(), &headline), (PLAIN, lines.next().unwrap_or("")), (DIM, &time)]);
        self.page.lines(2, PLAIN, lines);
    }

    fn few(&self) -> usize {
        if self.verbose { usize::MAX } else { MAX_LISTED }
    }

    /// Says how many of a list's `total` entries were left out.
    fn rest(&mut self, total: usize, noun: &str) {
        if total > self.few() {
            let more = counted(total - MAX_LISTED, &format!("more {noun}"));
            self.page.line(INDENT, &[(DIM, &format!("and {more}, which `--verbose` lists"))]);
        }
    }
}
