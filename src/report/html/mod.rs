//! The compliance report and the matrix as single HTML files. They load nothing, and read well without their script.

mod rows;

use std::collections::{BTreeMap, HashMap};

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use strum::VariantArray;

use self::rows::{Row, encode};
use super::groups::{self, Column, Counts, Group};
use super::matrix::{self, Matrix};
use super::sections::Tables;
use super::{finding, summary, text};
use crate::spec::Revision;
use crate::verdict::{Layer, Outcome, Run, Verdict, counted};

const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");

/// The outcomes in the order of a bar.
const SHOWN: [Outcome; 6] =
    [Outcome::Pass, Outcome::Note, Outcome::Warn, Outcome::Fail, Outcome::Error, Outcome::Untested];
const LAYERS: &[Layer] = Layer::VARIANTS;

#[derive(Template)]
#[template(path = "run.html", config = "src/report/html/askama.toml")]
struct RunPage<'a> {
    run: &'a Run,
    counts_by_column: BTreeMap<Column, Counts>,
    columns: Vec<Heading>,
    findings: Vec<Finding<'a>>,
    sections: Vec<Row>,
    checks: Vec<Row>,
    /// The checks that apply to nothing.
    folded: Vec<Row>,
    /// The revisions that the run says nothing about.
    unchecked: Vec<&'static str>,
}

#[derive(Template)]
#[template(path = "matrix.html", config = "src/report/html/askama.toml")]
struct MatrixPage<'a> {
    matrix: &'a Matrix<'a>,
    columns: Vec<Heading>,
    /// By check, and then by run.
    findings: Vec<Finding<'a>>,
    sections: Vec<Row>,
    checks: Vec<Row>,
    /// The checks that no run breaks.
    folded: Vec<Row>,
}

/// The head of a column.
struct Heading {
    name: String,
    label: String,
}

struct Finding<'a> {
    run: &'a Run,
    group: Group<'a>,
    /// The name of its run, in a matrix.
    owner: &'a str,
    /// Its id in the page, which is the same from run to run.
    anchor: String,
    /// The indices of the columns that it is in.
    columns: Vec<usize>,
}

pub fn render(run: &Run) -> String {
    let counts_by_column = groups::counts_by_column(run);
    let column = |verdict: &Verdict| counts_by_column.range(..Column::of(verdict)).count();
    let tables =
        Tables::of(&vec![run; counts_by_column.len()], run.results.iter().map(|verdict| (column(verdict), verdict)));
    let heading = |column: &Column| Heading { name: column.to_string(), label: String::new() };
    let columns: Vec<_> = counts_by_column.keys().map(heading).collect();
    let findings = Finding::all_of(run, "", column);
    let links = links(&findings);
    let rows = tables.checks.iter().map(|(id, row)| (row.worst(), Row::of_check(id, row, &columns, &links, false)));
    let (folded, checks) = split(rows.map(|(worst, row)| (worst == Outcome::Skip, row)));
    let is_unchecked = |revision: &Revision| run.results.iter().all(|verdict| verdict.revision != *revision);
    let sections = Row::of_sections(&tables, &columns);
    let unchecked = Revision::ALL.into_iter().rev().filter(is_unchecked).map(Revision::as_str).collect();
    finish(&RunPage { run, counts_by_column, columns, findings, sections, checks, folded, unchecked })
}

pub fn render_matrix(matrix: &Matrix) -> String {
    let mut columns = Vec::new();
    let mut findings = Vec::new();
    for (column, saved) in matrix.runs.iter().enumerate() {
        columns.push(Heading { name: saved.name.clone(), label: saved.run.label.clone().unwrap_or_default() });
        findings.extend(Finding::all_of(&saved.run, &saved.name, |_| column));
    }
    findings.sort_by_key(|finding| &finding.group.first.id);
    let links = links(&findings);
    let applicable = matrix.tables.checks.iter().filter(|(_, row)| row.worst() > Outcome::Skip);
    let rows = applicable.map(|(id, row)| (!matrix::is_broken(row), Row::of_check(id, row, &columns, &links, true)));
    let (folded, checks) = split(rows);
    let sections = Row::of_sections(&matrix.tables, &columns);
    finish(&MatrixPage { matrix, columns, findings, sections, checks, folded })
}

fn finish(page: &impl Template) -> String {
    text::document(&page.render().expect("a string takes any HTML").replace("\r\n", "\n"))
}

/// The rows that are marked as folded, and the others.
fn split(rows: impl Iterator<Item = (bool, Row)>) -> (Vec<Row>, Vec<Row>) {
    let mut folded = Vec::new();
    let mut shown = Vec::new();
    for (is_folded, row) in rows {
        if is_folded { folded.push(row) } else { shown.push(row) }
    }
    (folded, shown)
}

impl<'a> Finding<'a> {
    fn all_of(run: &'a Run, owner: &'a str, column: impl Fn(&Verdict) -> usize) -> Vec<Self> {
        let finding = |group: Group<'a>| {
            let Verdict { excused, outcome, id, subject, reproducer, .. } = group.first;
            let kind = if *excused { format!("known-{outcome}") } else { outcome.to_string() };
            // The findings of a campaign are told apart by their subjects.
            let subject = subject.as_deref().filter(|_| reproducer.is_some()).unwrap_or_default();
            let parts = [kind.as_str(), id, subject, owner].into_iter().filter(|part| !part.is_empty());
            let mut columns: Vec<_> = group.all.iter().map(|verdict| column(verdict)).collect();
            columns.sort_unstable();
            columns.dedup();
            Self { run, owner, anchor: Vec::from_iter(parts.map(encode)).join(":"), columns, group }
        };
        groups::findings(&run.results).into_iter().map(finding).collect()
    }

    /// Its outcome in each column that has it, as the script reads a row.
    fn cells(&self) -> String {
        Vec::from_iter(self.columns.iter().map(|column| format!("{column}:{}", self.group.first.outcome))).join(" ")
    }

    fn heading(&self) -> &'static str {
        summary::heading(self.run, self.group.first)
    }

    /// A link that saves its reproducer, and the name of the file.
    fn download(&self) -> Option<(String, &str)> {
        let case = finding::reproducer(self.run, self.group.first)?;
        let name = self.group.first.reproducer.as_ref()?.rsplit(['/', '\\']).next()?;
        Some((format!("data:application/yaml;base64,{}", BASE64_STANDARD.encode(case)), name))
    }
}

/// The anchor of the finding behind each cell, by its check, column and outcome.
type Links<'a> = HashMap<(&'a str, usize, Outcome), &'a str>;

fn links<'a>(findings: &'a [Finding]) -> Links<'a> {
    let mut links = Links::new();
    for Finding { group, anchor, columns, .. } in findings {
        for column in columns {
            links.entry((group.first.id.as_str(), *column, group.first.outcome)).or_insert(anchor);
        }
    }
    links
}

/// For the content security policy, under which no other script runs even if some text were not escaped.
fn script_hash() -> String {
    BASE64_STANDARD.encode(ring::digest::digest(&ring::digest::SHA256, script().as_bytes()))
}

/// A browser hashes the script with Unix line ends, however it was checked out.
fn script() -> String {
    SCRIPT.replace('\r', "")
}

fn chapters(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| a.chapter == b.chapter)
}

fn layers<'a, 'b>(findings: &'a [Finding<'b>]) -> impl Iterator<Item = &'a [Finding<'b>]> {
    findings.chunk_by(|a, b| a.heading() == b.heading())
}

fn total(run: &Run) -> Counts {
    Counts::of_findings(&run.results)
}

/// How many checks the reasons hold for.
fn checks_of(reasons: &[(&str, Vec<&str>)]) -> String {
    counted(reasons.iter().map(|(_, ids)| ids.len()).sum(), "check")
}
