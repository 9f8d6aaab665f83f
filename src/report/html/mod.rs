//! The compliance report and the matrix as single HTML files. They load nothing, and read well without their script.

use std::collections::BTreeMap;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::digest::{self, Cause, Lane, Tally};
use super::matrix::{self, Matrix, mark};
use super::sections::Section;
use super::text;
use crate::spec::Revision;
use crate::verdict::{Outcome, Run, Verdict, counted};

const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");

#[derive(Template)]
#[template(path = "run.html", config = "src/report/html/askama.toml")]
struct RunPage<'a> {
    run: &'a Run,
    tallies: BTreeMap<Lane, Tally>,
    lanes: Vec<String>,
    causes: Vec<Cause<'a>>,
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
    /// What it has to say beyond its cells, each with whom or where that is about.
    remarks: Vec<(String, String)>,
    cells: Vec<Cell>,
}

struct Cell {
    outcome: Outcome,
    text: String,
    hint: String,
}

pub fn render(run: &Run) -> String {
    let tallies = digest::tallies(run);
    let (mut sections, mut checks) = (BTreeMap::new(), BTreeMap::new());
    for verdict in &run.results {
        let column = tallies.range(..Lane::of(verdict)).count();
        for section in Section::all_of(verdict) {
            sections.entry(section).or_insert_with(|| vec![Tally::default(); tallies.len()])[column]
                .add(verdict.outcome);
        }
        let row = checks.entry(verdict.id.as_str()).or_insert_with(|| vec![None::<&Verdict>; tallies.len()]);
        row[column] = row[column].filter(|worst| worst.outcome >= verdict.outcome).or(Some(verdict));
    }
    sections.retain(|_, row| row.iter().any(|tally| tally.applicable() > 0));
    let is_unchecked = |revision: &Revision| tallies.keys().all(|lane| lane.revision() != *revision);
    finish(&RunPage {
        run,
        lanes: tallies.keys().map(Lane::to_string).collect(),
        causes: digest::causes(run),
        sections: sections.iter().map(|(section, row)| Row::of_section(section, row)).collect(),
        checks: checks.iter().map(|(id, row)| Row::of_check(id, row)).collect(),
        unchecked: Revision::ALL.into_iter().rev().filter(is_unchecked).map(Revision::as_str).collect(),
        tallies,
    })
}

pub fn render_matrix(matrix: &Matrix) -> String {
    let names: Vec<_> = matrix.runs.iter().map(|saved| saved.name.clone()).collect();
    let checks = matrix.checks.iter().map(|(id, row)| {
        let findings = row.iter().zip(&names).filter_map(|(verdict, name)| {
            verdict.filter(|verdict| verdict.outcome.is_finding()).map(|found| (name.clone(), digest::statement(found)))
        });
        Row { remarks: findings.collect(), ..Row::of_check(id, row) }
    });
    let sections = matrix.sections.iter().map(|(section, row)| Row::of_section(section, row)).collect();
    finish(&MatrixPage { matrix, sections, checks: checks.collect(), names })
}

fn finish(page: &impl Template) -> String {
    text::document(&page.render().expect("a string takes any HTML").replace("\r\n", "\n"))
}

impl Row {
    fn of_section(section: &Section, tallies: &[Tally]) -> Self {
        let cell = |tally: &Tally| {
            let outcome = tally.worst().map_or(Outcome::Skip, |worst| match worst {
                Outcome::Note => Outcome::Pass,
                worst => worst,
            });
            let counts = SHOWN.iter().filter(|each| tally.of(**each) > 0);
            let hint = counts.map(|each| format!("{} {each}", tally.of(*each))).collect::<Vec<_>>().join(", ");
            let text =
                if tally.applicable() > 0 { format!("{}/{}", tally.held(), tally.applicable()) } else { "".into() };
            Cell { outcome, text, hint }
        };
        let cells = tallies.iter().map(cell).collect();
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

/// Lets the page run its own script and nothing else, should any text ever escape its escaping.
fn script_hash() -> String {
    BASE64_STANDARD.encode(ring::digest::digest(&ring::digest::SHA256, script().as_bytes()))
}

/// A browser hashes the script with Unix line ends, however it was checked out.
fn script() -> String {
    SCRIPT.replace('\r', "")
}

fn meaning(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Pass => "exercised and held",
        Outcome::Note => "legal, but worth knowing",
        Outcome::Warn => "a SHOULD is broken",
        Outcome::Fail => "a MUST is broken",
        Outcome::Error => "mcproof's own error",
        Outcome::Untested => "applies, but was not exercised",
        Outcome::Skip => "does not apply",
    }
}

fn groups(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| a.group == b.group)
}

fn total(run: &Run) -> Tally {
    let mut tally = Tally::default();
    run.results.iter().for_each(|verdict| tally.add(verdict.outcome));
    tally
}
