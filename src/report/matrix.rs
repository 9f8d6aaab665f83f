//! Several implementations side by side. Each run is read once, so the work grows with their number and no faster.

use super::groups::{self, Counts};
use super::markdown::{escape, table};
use super::page::{BOLD, DIM, PLAIN, Page, count, style};
use super::saved::Saved;
use super::sections::Tables;
use super::summary::{self, legend};
use crate::verdict::{Outcome, Status};

const COUNTED: [Outcome; 4] = [Outcome::Pass, Outcome::Fail, Outcome::Warn, Outcome::Untested];

pub struct Matrix<'a> {
    pub(super) runs: &'a [Saved],
    /// With a column for each run, and only the checks that some run breaks.
    pub(super) tables: Tables<'a>,
}

impl<'a> Matrix<'a> {
    pub fn of(runs: &'a [Saved]) -> Self {
        let columns = runs.iter().enumerate();
        let verdicts =
            columns.flat_map(|(column, saved)| saved.run.results.iter().map(move |verdict| (column, verdict)));
        let mut tables = Tables::of(runs.len(), verdicts);
        tables.checks.retain(|_, row| row.iter().flatten().any(|verdict| verdict.outcome.is_finding()));
        Self { runs, tables }
    }

    pub fn terminal(&self) -> Page {
        let head = ["", "verdict"].map(str::to_owned).into_iter().chain(COUNTED.map(|outcome| outcome.to_string()));
        let mut rows = vec![head.map(|name| (DIM, name)).collect::<Vec<_>>()];
        for (at, saved) in self.runs.iter().enumerate() {
            let (headline, outcome) = plain_verdict(saved);
            let start = [(BOLD, format!("{:>2} {}", at + 1, saved.name)), (style(outcome), headline.to_owned())];
            rows.push(start.into_iter().chain(COUNTED.map(|each| count(saved.run.count(each), style(each)))).collect());
        }
        let mut page = Page::default();
        page.table(&rows);
        if self.tables.checks.is_empty() {
            return page;
        }
        let numbers = (1..=self.runs.len()).map(|number| number.to_string());
        let mut rows = vec![[String::new()].into_iter().chain(numbers).map(|name| (DIM, name)).collect::<Vec<_>>()];
        for (id, row) in &self.tables.checks {
            let outcomes = row.iter().map(|verdict| verdict.map_or(Outcome::Skip, |verdict| verdict.outcome));
            let cells = outcomes.map(|outcome| (style(outcome), legend(outcome).mark.to_owned()));
            rows.push([(PLAIN, id.to_string())].into_iter().chain(cells).collect());
        }
        page.gap();
        page.table(&rows);
        page.gap();
        page.line(0, &[(DIM, "✓ pass  ✗ fail  ! warn  i note  ? untested  – does not apply  E error")]);
        page
    }

    pub fn markdown(&self) -> String {
        let head = ["Implementation", "Calls itself", "Checked on", "Verdict"].map(str::to_owned).into_iter();
        let runs = self.runs.iter().map(|saved| {
            let (headline, outcome) = plain_verdict(saved);
            let title = escape(&summary::title(&saved.run));
            let verdict = format!("{} {headline}", legend(outcome).emoji);
            let start = [escape(&saved.name), title, groups::places(&saved.run.results), verdict];
            start.into_iter().chain(COUNTED.map(|each| saved.run.count(each).to_string())).collect()
        });
        let names = |first: &str| {
            [first.to_owned()].into_iter().chain(self.runs.iter().map(|saved| escape(&saved.name))).collect()
        };
        let sections = self.tables.sections.iter().map(|(section, row)| {
            let cell = |counts: &Counts| match counts.worst() {
                Outcome::Skip => legend(Outcome::Skip).emoji.to_owned(),
                worst => format!("{} {}", legend(worst).emoji, counts.share()),
            };
            let name = escape(&format!("{} › {}", section.chapter(), section.name));
            [name].into_iter().chain(row.iter().map(cell)).collect()
        });
        let checks = self.tables.checks.iter().map(|(id, row)| {
            let cells =
                row.iter().map(|verdict| legend(verdict.map_or(Outcome::Skip, |verdict| verdict.outcome)).emoji);
            [escape(id)].into_iter().chain(cells.map(str::to_owned)).collect()
        });
        let blocks = [
            "## MCP compliance matrix".to_owned(),
            table(4, head.chain(COUNTED.map(|outcome| outcome.to_string())).collect(), runs),
            "### Sections of the specification\n\nChecks that held, of those that apply.".to_owned(),
            table(1, names("Section"), sections),
            "### Checks that some implementation breaks".to_owned(),
            table(1, names("Check"), checks),
            "✅ pass · ❌ fail · ⚠️ warn · ℹ️ note · ❔ untested · – does not apply · 🛑 error of mcproof's".to_owned(),
        ];
        blocks.join("\n\n") + "\n"
    }
}

/// The verdict without the run's baseline and `--strict`, so that runs compare fairly.
pub(super) fn plain_verdict(saved: &Saved) -> (&'static str, Outcome) {
    summary::headline(match saved.run.status() {
        Status::NoVerdict => Status::NoVerdict,
        _ if saved.run.count(Outcome::Fail) > 0 => Status::Failed,
        _ => Status::Passed,
    })
}
