//! The compliance report and the matrix as single HTML files. They load nothing, and read well without their script.

use std::collections::BTreeMap;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::groups::{self, Column, Counts, Group};
use super::matrix::{self, Matrix};
use super::sections::{Section, Tables};
use super::{finding, summary, text};
use crate::spec::Revision;
use crate::verdict::{Outcome, Run, Verdict, counted};

const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");

#[derive(Template)]
#[template(path = "run.html", config = "src/report/html/askama.toml")]
struct RunPage<'a> {
    run: &'a Run,
    counts_by_column: BTreeMap<Column, Counts>,
    places: Vec<String>,
    findings: Vec<Group<'a>>,
    sections: Vec<Row>,
    checks: Vec<Row>,
    /// The revisions that the run says nothing about.
    unchecked: Vec<&'static str>,
}

#[derive(Template)]
#[template(path = "matrix.html", config = "src/report/html/askama.toml")]
struct MatrixPage<'a> {
    matrix: &'a Matrix<'a>,
    names: Vec<String>,
    sections: Vec<Row>,
    checks: Vec<Row>,
}

#[derive(Default)]
struct Row {
    /// The heading that the row stands under.
    group: &'static str,
    name: String,
    about: String,
    /// What else the search finds it by.
    terms: String,
    /// Messages below its cells, each with the name of its run.
    remarks: Vec<(String, String)>,
    cells: Vec<Cell>,
}

struct Cell {
    outcome: Outcome,
    text: String,
    hint: String,
}

pub fn render(run: &Run) -> String {
    let counts_by_column = groups::counts_by_column(run);
    let column = |verdict| counts_by_column.range(..Column::of(verdict)).count();
    let verdicts = run.results.iter().map(|verdict| (column(verdict), verdict));
    let Tables { sections, checks } = Tables::of(counts_by_column.len(), verdicts);
    let is_unchecked = |revision: &Revision| run.results.iter().all(|verdict| verdict.revision != *revision);
    finish(&RunPage {
        run,
        places: counts_by_column.keys().map(Column::to_string).collect(),
        findings: groups::findings(run),
        sections: sections.iter().map(|(section, row)| Row::of_section(section, row)).collect(),
        checks: checks.iter().map(|(id, row)| Row::of_check(id, row)).collect(),
        unchecked: Revision::ALL.into_iter().rev().filter(is_unchecked).map(Revision::as_str).collect(),
        counts_by_column,
    })
}

pub fn render_matrix(matrix: &Matrix) -> String {
    let names: Vec<_> = matrix.runs.iter().map(|saved| saved.name.clone()).collect();
    let checks = matrix.tables.checks.iter().map(|(id, row)| {
        let verdicts = names.iter().zip(row).filter_map(|(name, verdict)| Some((name, (*verdict)?)));
        let findings = verdicts.filter(|(_, verdict)| verdict.outcome.is_finding());
        let remarks = findings.map(|(name, verdict)| (name.clone(), finding::statement(verdict))).collect();
        Row { remarks, ..Row::of_check(id, row) }
    });
    let sections = matrix.tables.sections.iter().map(|(section, row)| Row::of_section(section, row)).collect();
    finish(&MatrixPage { matrix, sections, checks: checks.collect(), names })
}

fn finish(page: &impl Template) -> String {
    text::document(&page.render().expect("a string takes any HTML").replace("\r\n", "\n"))
}

impl Row {
    fn of_section(section: &Section, counts_by_column: &[Counts]) -> Self {
        let cell = |counts: &Counts| {
            let outcome = if counts.worst() == Outcome::Note { Outcome::Pass } else { counts.worst() };
            let present = SHOWN.iter().filter(|each| counts.of(**each) > 0);
            let hint = present.map(|each| format!("{} {each}", counts.of(*each))).collect::<Vec<_>>().join(", ");
            let text = if counts.applicable() > 0 { counts.share() } else { String::new() };
            Cell { outcome, text, hint }
        };
        let cells = counts_by_column.iter().map(cell).collect();
        Self { group: section.chapter(), name: section.name.clone(), terms: tag(section), cells, ..Self::default() }
    }

    fn of_check(id: &str, verdicts: &[Option<&Verdict>]) -> Self {
        let cell = |verdict: &Option<&Verdict>| Cell {
            outcome: verdict.map_or(Outcome::Skip, |verdict| verdict.outcome),
            text: String::new(),
            hint: verdict.map(|verdict| verdict.message.clone()).unwrap_or_default(),
        };
        let present: Vec<_> = verdicts.iter().flatten().copied().collect();
        let about = present.first().map(|verdict| verdict.about.clone()).unwrap_or_default();
        let cells = verdicts.iter().map(cell).collect();
        Self { name: id.to_owned(), about, terms: terms(&present), cells, ..Self::default() }
    }
}

/// The outcomes in the order of a bar.
const SHOWN: [Outcome; 6] =
    [Outcome::Pass, Outcome::Note, Outcome::Warn, Outcome::Fail, Outcome::Error, Outcome::Untested];

/// The word that finds everything in a section.
fn tag(section: &Section) -> String {
    format!("§{}", section.name.to_lowercase().replace(' ', "-"))
}

fn terms(verdicts: &[&Verdict]) -> String {
    let tags = verdicts.iter().flat_map(|verdict| Section::all_of(verdict)).map(|section| tag(&section));
    let clauses = verdicts.iter().flat_map(|verdict| verdict.clauses.iter().cloned());
    Vec::from_iter(std::collections::BTreeSet::from_iter(tags.chain(clauses))).join(" ")
}

/// For the content security policy, under which no other script runs even if some text were not escaped.
fn script_hash() -> String {
    BASE64_STANDARD.encode(ring::digest::digest(&ring::digest::SHA256, script().as_bytes()))
}

/// A browser hashes the script with Unix line ends, however it was checked out.
fn script() -> String {
    SCRIPT.replace('\r', "")
}

fn groups(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| a.group == b.group)
}

fn total(run: &Run) -> Counts {
    let mut counts = Counts::default();
    for verdict in &run.results {
        counts.add(verdict.outcome);
    }
    counts
}
