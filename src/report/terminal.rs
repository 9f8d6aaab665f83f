//! The report that a person reads in a terminal: failures first, and the verdict last.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use super::digest::{self, Cause, Lane};
use super::text;
use crate::verdict::{Outcome, Run, Status, Verdict, counted, shorten};
use crate::wire::Side;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const PLAIN: Style = Style::new();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

/// How many entries of a list are shown without `--verbose`.
const FEW: usize = 4;
const INDENT: usize = 6;
const LABEL: usize = 10;

pub fn style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Pass => AnsiColor::Green.on_default(),
        Outcome::Fail => AnsiColor::Red.on_default(),
        Outcome::Warn => AnsiColor::Yellow.on_default(),
        Outcome::Note => AnsiColor::Blue.on_default(),
        Outcome::Error => AnsiColor::Magenta.on_default(),
        Outcome::Untested => PLAIN,
        Outcome::Skip => DIM,
    }
}

/// Styled lines. Every text that enters is made harmless first.
#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn line(&mut self, indent: usize, spans: &[(Style, &str)]) {
        self.0.extend(std::iter::repeat_n(' ', indent));
        let mut begun = false;
        for (style, span) in spans.iter().filter(|(_, span)| !span.is_empty()) {
            self.0 += &format!("{style}{}{style:#}", if begun { text::plain(span) } else { text::line(span) });
            begun |= !span.trim().is_empty();
        }
        self.0.push('\n');
    }

    /// A value after its label, in two columns.
    pub fn field(&mut self, indent: usize, label: &str, style: Style, value: &str) {
        self.line(indent, &[(DIM, &format!("{label:LABEL$}")), (style, value)]);
    }

    /// Ends a paragraph.
    pub fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    /// Colours stay only where they are welcome. A reader that has gone, such as `head`, is no error.
    pub fn print(&self) {
        anstream::stdout().write_all(self.0.as_bytes()).ok();
    }

    pub fn eprint(&self) {
        anstream::stderr().write_all(self.0.as_bytes()).ok();
    }
}

/// Shows the text without its styles.
impl std::fmt::Display for Page {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        anstream::adapter::strip_str(&self.0).fmt(f)
    }
}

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

struct Report<'a> {
    run: &'a Run,
    verbose: bool,
    page: Page,
}

impl Report<'_> {
    fn heading(&mut self) {
        let (title, address) = (digest::title(self.run), &self.run.target.address);
        let address = if title == *address { String::new() } else { format!("  {}", shorten(address, 100)) };
        let shard = self.run.shard.map(|shard| format!("  shard {shard}")).unwrap_or_default();
        self.page.line(0, &[(BOLD, &shorten(&title, 100)), (DIM, &address), (ACCENT, &shard)]);
        self.page.gap();
    }

    fn findings(&mut self) {
        let causes = digest::causes(self.run);
        let in_full = |cause: &&Cause| {
            self.verbose || cause.first.outcome == Outcome::Error || self.run.is_failed_by(cause.first)
        };
        let (full, short): (Vec<_>, Vec<_>) = causes.iter().partition(in_full);
        full.into_iter().for_each(|cause| self.in_full(cause));
        let short: Vec<_> = short.into_iter().filter(|cause| !cause.first.excused).collect();
        let (warnings, notes) = short.split_at(short.partition_point(|cause| cause.first.outcome == Outcome::Warn));
        for cause in warnings.iter().chain(notes.iter().take(FEW)) {
            self.label(cause);
            let more = Some(cause.others().len()).filter(|more| *more > 0).map(|more| format!(" (and {more} more)"));
            self.page.line(INDENT, &[(PLAIN, &cause.first.message), (DIM, &more.unwrap_or_default())]);
        }
        self.rest(notes.len(), "note");
        if !warnings.is_empty() {
            self.page.line(INDENT, &[(DIM, "`--verbose` shows the clause and the evidence of each warning.")]);
        }
        self.page.gap();
    }

    fn label(&mut self, cause: &Cause) {
        let Verdict { outcome, id, excused, .. } = cause.first;
        let label = format!("{:<5} ", outcome.to_string().to_uppercase());
        let lanes = format!("  {}{}", cause.lanes(), if *excused { " (in the baseline)" } else { "" });
        self.page.line(0, &[(style(*outcome).bold(), &label), (BOLD, id), (DIM, &lanes)]);
    }

    fn in_full(&mut self, cause: &Cause) {
        let verdict = cause.first;
        self.label(cause);
        verdict.message.lines().for_each(|line| self.page.line(INDENT, &[(PLAIN, line)]));
        self.page.gap();
        let fields = [
            ("subject", PLAIN, verdict.subject.as_ref().filter(|subject| !verdict.message.contains(*subject))),
            ("expected", style(Outcome::Pass), verdict.expected.as_ref()),
            ("actual", style(verdict.outcome), verdict.actual.as_ref()),
        ];
        for (label, style, value) in fields {
            value.into_iter().for_each(|value| self.page.field(INDENT, label, style, value));
        }
        for evidence in &verdict.evidence {
            let from = if evidence.from == Side::Client { "client →" } else { "server ←" };
            self.page.field(INDENT, from, PLAIN, &evidence.text);
        }
        let others = cause.others();
        for other in others.iter().take(self.few()) {
            let subject = other.subject.as_ref().filter(|subject| !other.message.contains(*subject));
            let subject = subject.map(|subject| format!("{subject}: ")).unwrap_or_default();
            self.page.field(INDENT, "also", PLAIN, &format!("{subject}{} ({})", other.message, Lane::of(other)));
        }
        self.rest(others.len(), "finding");
        if !verdict.about.is_empty() {
            self.page.field(INDENT, "rule", PLAIN, &verdict.about);
        }
        let mut links = digest::links(verdict);
        links.truncate(self.few());
        for (at, (clause, link)) in links.iter().enumerate() {
            self.page.field(INDENT, "clause", PLAIN, clause);
            if let Some(link) = link.as_ref().filter(|_| links.get(at + 1).is_none_or(|next| next.1 != *link)) {
                self.page.field(INDENT, "", DIM.underline(), link);
            }
        }
        if let Some(command) = digest::repeat(self.run, verdict) {
            self.page.field(INDENT, "repeat", ACCENT, &command);
        }
        self.page.gap();
    }

    fn stale(&mut self) {
        for stale in &self.run.stale {
            let subject = stale.entry.subject.as_ref().map(|subject| format!(" {subject}")).unwrap_or_default();
            let place = format!("  {} {}{subject}", stale.entry.revision, stale.entry.transport);
            self.page.line(0, &[(style(Outcome::Fail).bold(), "STALE "), (BOLD, &stale.entry.id), (DIM, &place)]);
            self.page.line(INDENT, &[(PLAIN, &stale.reason)]);
        }
        if !self.run.stale.is_empty() {
            self.page.line(INDENT, &[(DIM, "`--update-baseline` removes stale lines.")]);
        }
        self.page.gap();
    }

    fn untested(&mut self) {
        self.reasons("Not tested", Outcome::Untested);
        if let Some(sentence) = digest::left_alone(self.run) {
            self.page.line(0, &[(PLAIN, &sentence)]);
            if self.verbose {
                self.run.tools_left_alone.iter().for_each(|tool| self.page.line(INDENT, &[(DIM, tool)]));
            }
        }
        self.page.gap();
        if self.verbose {
            self.reasons("Skipped", Outcome::Skip);
            self.page.gap();
            for verdict in self.run.results.iter().filter(|verdict| verdict.outcome == Outcome::Pass) {
                let lane = format!("  {}", Lane::of(verdict));
                self.page.line(0, &[(style(Outcome::Pass), "PASS  "), (PLAIN, &verdict.id), (DIM, &lane)]);
            }
            self.page.gap();
        }
    }

    fn reasons(&mut self, heading: &str, outcome: Outcome) {
        let reasons = digest::reasons(self.run, outcome);
        if !reasons.is_empty() {
            self.page.line(0, &[(BOLD, heading)]);
        }
        for (reason, ids) in reasons.iter().take(self.few()) {
            self.page.line(0, &[(DIM, &format!("{:>4}  ", ids.len())), (PLAIN, reason)]);
            if self.verbose {
                ids.iter().for_each(|id| self.page.line(INDENT + 2, &[(DIM, id)]));
            }
        }
        self.rest(reasons.len(), "reason");
    }

    fn counts(&mut self) {
        let (tallies, columns) = (digest::tallies(self.run), digest::columns(self.run));
        let width = tallies.keys().map(|lane| lane.to_string().len()).max().unwrap_or_default();
        let names: Vec<_> = columns.iter().map(|outcome| format!("  {:>4}", outcome.to_string())).collect();
        self.page.line(width, &[(DIM, &names.concat())]);
        for (lane, tally) in tallies {
            let mut cells = vec![(PLAIN, format!("{lane:width$}"))];
            for (outcome, name) in columns.iter().zip(&names) {
                let count = tally.of(*outcome);
                cells.push((if count == 0 { DIM } else { style(*outcome) }, format!("{count:>0$}", name.len())));
            }
            self.page.line(0, &cells.iter().map(|(style, cell)| (*style, cell.as_str())).collect::<Vec<_>>());
        }
        self.page.gap();
    }

    fn verdict(&mut self) {
        let (outcome, time) = match self.run.status() {
            Status::Passed => (Outcome::Pass, format!("  {:.1} s", self.run.seconds)),
            Status::Failed => (Outcome::Fail, format!("  {:.1} s", self.run.seconds)),
            Status::BadUsage | Status::NoVerdict => (Outcome::Error, String::new()),
        };
        let (headline, grounds) = (format!("{}: ", digest::headline(self.run)), digest::grounds(self.run));
        let mut lines = grounds.lines();
        self.page.line(0, &[(style(outcome).bold(), &headline), (PLAIN, lines.next().unwrap_or("")), (DIM, &time)]);
        lines.for_each(|line| self.page.line(2, &[(PLAIN, line)]));
    }

    fn few(&self) -> usize {
        if self.verbose { usize::MAX } else { FEW }
    }

    /// Owns up to what a list of `total` entries left out.
    fn rest(&mut self, total: usize, noun: &str) {
        if total > self.few() {
            let more = counted(total - FEW, &format!("more {noun}"));
            self.page.line(INDENT, &[(DIM, &format!("and {more}, which `--verbose` lists"))]);
        }
    }
}
