//! The report that a person reads in a terminal: failures first, and the verdict last.

use super::groups::{self, Column, Group};
use super::page::{ACCENT, BOLD, DIM, PLAIN, Page, count, style};
use super::{finding, summary};
use crate::verdict::{Outcome, Run, Verdict, counted, shorten};

/// How many entries of a list are shown without `--verbose`.
const MAX_LISTED: usize = 4;
/// How many warnings and notes get their message, so that a passing run fits on a screen. The others are named.
const MAX_DESCRIBED: usize = 5;
const INDENT: usize = 6;

pub fn render(run: &Run, verbose: bool) -> Page {
    let mut report = Report { run, verbose, page: Page::default() };
    if !run.results.is_empty() {
        report.heading();
        report.findings();
        report.stale();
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
        let shard = self.run.shard.map(|shard| format!("  shard {shard}")).unwrap_or_default();
        self.page.line(0, &[(BOLD, &shorten(&title, 100)), (DIM, &address), (ACCENT, &shard)]);
        self.page.gap();
    }

    fn findings(&mut self) {
        let findings = groups::findings(self.run);
        let in_full = |group: &&Group| {
            self.verbose || group.first.outcome == Outcome::Error || self.run.is_failed_by(group.first)
        };
        let (full, short): (Vec<_>, Vec<_>) = findings.iter().partition(in_full);
        for group in full {
            self.in_full(group);
        }
        let short: Vec<_> = short.into_iter().filter(|group| !group.first.excused).collect();
        let (described, named) = short.split_at(short.len().min(MAX_DESCRIBED));
        for group in described {
            self.label(group);
            let more = Some(group.others().len()).filter(|more| *more > 0).map(|more| format!(" (and {more} more)"));
            self.page.line(INDENT, &[(PLAIN, &finding::statement(group.first)), (DIM, &more.unwrap_or_default())]);
        }
        for group in named.chunk_by(|a, b| a.first.outcome == b.first.outcome) {
            let ids: Vec<_> = group.iter().map(|group| group.first.id.as_str()).collect();
            let outcome = group[0].first.outcome;
            self.page.line(0, &[(style(outcome).bold(), &tag(outcome)), (PLAIN, &ids.join(", "))]);
        }
        if !named.is_empty() || described.iter().any(|group| group.first.outcome == Outcome::Warn) {
            self.page.line(INDENT, &[(DIM, "`--verbose` shows these in full.")]);
        }
        self.page.gap();
    }

    fn label(&mut self, group: &Group) {
        let Verdict { outcome, id, excused, .. } = group.first;
        let places = format!("  {}{}", group.places(), if *excused { " (in the baseline)" } else { "" });
        self.page.line(0, &[(style(*outcome).bold(), &tag(*outcome)), (BOLD, id), (DIM, &places)]);
    }

    fn in_full(&mut self, group: &Group) {
        let verdict = group.first;
        self.label(group);
        self.page.lines(INDENT, PLAIN, verdict.message.lines());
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
            self.page.field(INDENT, "also", PLAIN, &format!("{} ({})", finding::statement(other), Column::of(other)));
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

    fn untested(&mut self) {
        self.reasons("Not tested", Outcome::Untested);
        self.page.lines(0, PLAIN, summary::remarks(self.run));
        if let Some(sentence) = summary::left_alone(self.run) {
            self.page.line(0, &[(PLAIN, &sentence)]);
            if self.verbose {
                self.page.lines(INDENT, DIM, &self.run.tools_left_alone);
            }
        }
        self.page.gap();
        if self.verbose {
            self.reasons("Skipped", Outcome::Skip);
            self.page.gap();
            for verdict in self.run.results.iter().filter(|verdict| verdict.outcome == Outcome::Pass) {
                let column = format!("  {}", Column::of(verdict));
                self.page.line(0, &[(style(Outcome::Pass), "PASS  "), (PLAIN, &verdict.id), (DIM, &column)]);
            }
            self.page.gap();
        }
    }

    fn reasons(&mut self, heading: &str, outcome: Outcome) {
        let reasons = groups::reasons(self.run, outcome);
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
    }

    fn counts(&mut self) {
        let outcomes = groups::outcomes(self.run);
        let head = [String::new()].into_iter().chain(outcomes.iter().map(Outcome::to_string));
        let mut rows = vec![head.map(|name| (DIM, name)).collect()];
        for (column, counts) in groups::counts_by_column(self.run) {
            let counts = outcomes.iter().map(|outcome| count(counts.of(*outcome), style(*outcome)));
            rows.push([(PLAIN, column.to_string())].into_iter().chain(counts).collect());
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
