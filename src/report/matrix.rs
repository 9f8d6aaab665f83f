//! Several implementations side by side. Each run is read once, so the work grows with their number and no faster.

use super::groups::{self, Counts};
use super::markdown::{escape, table};
use super::page::{BOLD, DIM, PLAIN, Page, count, style};
use super::saved::Saved;
use super::sections::{Cell, CheckRow, Tables};
use super::summary::{self, Legend, legend};
use crate::verdict::Outcome;

const COUNTED: [Outcome; 4] = [Outcome::Pass, Outcome::Fail, Outcome::Warn, Outcome::Untested];

pub struct Matrix<'a> {
    pub(super) runs: &'a [Saved],
    /// With a column for each run.
    pub(super) tables: Tables<'a>,
}

impl<'a> Matrix<'a> {
    pub fn of(runs: &'a [Saved]) -> Self {
        let columns = runs.iter().enumerate();
        let verdicts =
            columns.flat_map(|(column, saved)| saved.run.results.iter().map(move |verdict| (column, verdict)));
        Self { runs, tables: Tables::of(&Vec::from_iter(runs.iter().map(|saved| &saved.run)), verdicts) }
    }

    /// The checks that some run breaks.
    fn broken(&self) -> impl Iterator<Item = (&str, &CheckRow<'a>)> {
        self.tables.checks.iter().map(|(id, row)| (*id, row)).filter(|(_, row)| is_broken(row))
    }

    pub fn terminal(&self) -> Page {
        let head = ["", "verdict"].map(str::to_owned).into_iter().chain(COUNTED.map(|outcome| outcome.to_string()));
        let mut rows = vec![head.map(|name| (DIM, name)).collect::<Vec<_>>()];
        for (at, saved) in self.runs.iter().enumerate() {
            let (headline, outcome) = summary::headline(saved.run.status());
            let counts = Counts::of_findings(&saved.run.results);
            let start = [(BOLD, format!("{:>2} {}", at + 1, saved.name)), (style(outcome), headline.to_owned())];
            rows.push(start.into_iter().chain(COUNTED.map(|each| count(counts.of(each), style(each)))).collect());
        }
        let mut page = Page::default();
        page.table(&rows);
        if self.broken().next().is_none() {
            return page;
        }
        let numbers = (1..=self.runs.len()).map(|number| number.to_string());
        let mut rows = vec![[String::new()].into_iter().chain(numbers).map(|name| (DIM, name)).collect::<Vec<_>>()];
        for (id, row) in self.broken() {
            let cells = row.cells.iter().map(|cell| (style(cell.outcome()), legend(cell.outcome()).mark.to_owned()));
            rows.push([(PLAIN, id.to_string())].into_iter().chain(cells).collect());
        }
        page.gap();
        page.table(&rows);
        page.gap();
        page.line(0, &[(DIM, &key(|legend| legend.mark).join("  "))]);
        page
    }

    pub fn markdown(&self) -> String {
        let head = ["Implementation", "What it is", "Checked on", "Verdict"].map(str::to_owned).into_iter();
        let runs = self.runs.iter().map(|saved| {
            let (headline, outcome) = summary::headline(saved.run.status());
            let counts = Counts::of_findings(&saved.run.results);
            let title = escape(&saved.run.label.clone().unwrap_or_else(|| summary::title(&saved.run)));
            let verdict = format!("{} {headline}", legend(outcome).emoji);
            let start = [escape(&saved.name), title, groups::places(&saved.run.results), verdict];
            start.into_iter().chain(COUNTED.map(|each| counts.of(each).to_string())).collect()
        });
        let names = |first: &str| {
            [first.to_owned()].into_iter().chain(self.runs.iter().map(|saved| escape(&saved.name))).collect()
        };
        let sections = self.tables.sections.iter().map(|(section, row)| {
            let cell = |counts: &Counts| match counts.worst() {
                Outcome::Skip => legend(Outcome::Skip).emoji.to_owned(),
                _ => format!("{} {}", summary::legend_of_checks(counts).emoji, counts.share()),
            };
            let name = escape(&format!("{} › {}", section.chapter(), section.name));
            [name].into_iter().chain(row.iter().map(cell)).collect()
        });
        let checks = self.broken().map(|(id, row)| {
            let cell = |cell: &Cell| match cell.outcome() {
                outcome if outcome.is_finding() => format!("{} {}", legend(outcome).emoji, cell.revisions()),
                outcome => legend(outcome).emoji.to_owned(),
            };
            [escape(id)].into_iter().chain(row.cells.iter().map(cell)).collect()
        });
        let blocks = [
            "## MCP compliance matrix".to_owned(),
            table(4, head.chain(COUNTED.map(|outcome| outcome.to_string())).collect(), runs),
            "### Sections of the specification\n\nChecks that held, of those that apply. With a ◐, the rest went untested.".to_owned(),
            table(1, names("Section"), sections),
            "### Checks that some implementation breaks\n\nEach cell has the worst outcome, and the revisions that have it.".to_owned(),
            table(1, names("Check"), checks),
            key(|legend| legend.emoji).join(" · "),
        ];
        blocks.join("\n\n") + "\n"
    }
}

/// What each sign in a cell stands for.
fn key(sign: fn(&Legend) -> &'static str) -> [String; 7] {
    use Outcome::*;
    [Pass, Fail, Warn, Note, Untested, Skip, Error].map(|outcome| match legend(outcome) {
        legend if matches!(outcome, Skip | Error) => format!("{} {}", sign(&legend), legend.meaning),
        legend => format!("{} {outcome}", sign(&legend)),
    })
}

pub(super) fn is_broken(row: &CheckRow) -> bool {
    row.cells.iter().any(|cell| cell.outcome().is_finding())
}
