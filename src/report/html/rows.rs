//! The rows of the two tables, sections and checks, with the links that lead from a cell to what is behind it.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Heading, Links, SHOWN};
use crate::report::groups::Counts;
use crate::report::sections::{CheckRow, Section, Tables};
use crate::report::summary::{Legend, legend, legend_of_checks};
use crate::verdict::{Layer, Outcome};

#[derive(Default)]
pub struct Row {
    /// The heading that a section stands under.
    pub chapter: &'static str,
    pub name: String,
    pub link: String,
    pub about: String,
    pub layer: Layer,
    /// The sections of a check, as the filter names them: `slug`, or `slug@column` if it is not so in every column.
    pub sections: String,
    /// What else the search finds it by.
    pub clauses: String,
    /// Why a check was not exercised.
    pub reasons: Vec<Reason>,
    pub cells: Vec<Cell>,
}

pub struct Reason {
    pub outcome: Outcome,
    pub message: String,
    /// The names of the columns that it holds for, unless it holds for all.
    pub columns: String,
}

pub struct Cell {
    /// Its outcome, or `partial`.
    pub class: String,
    pub mark: &'static str,
    pub text: String,
    /// Empty where the script makes the link, which keeps a large matrix small.
    pub link: String,
    /// What a screen reader says.
    pub hint: String,
}

impl Row {
    pub fn of_sections(tables: &Tables, columns: &[Heading]) -> Vec<Self> {
        let row = |(section, counts): (&Section, &Vec<Counts>)| {
            let link = format!("#checks?section={}", slug(section));
            let cell = |(counts, column): (&Counts, &Heading)| {
                let present = SHOWN.iter().filter(|each| counts.of(**each) > 0);
                let hint = Vec::from_iter(present.map(|each| format!("{} {each}", counts.of(*each)))).join(", ");
                let class = if counts.is_partly_tested() { "partial".to_owned() } else { counts.worst().to_string() };
                let (text, link) = match counts.applicable() {
                    0 => Default::default(),
                    _ => (counts.share(), format!("{link}&column={}", encode(&column.name))),
                };
                Cell { class, mark: legend_of_checks(counts).mark, text, link, hint }
            };
            let cells = counts.iter().zip(columns).map(cell).collect();
            Self { chapter: section.chapter(), name: section.name.clone(), link, cells, ..Self::default() }
        };
        tables.sections.iter().map(row).collect()
    }

    /// With `names_revisions`, a cell with a finding says in which revisions.
    pub fn of_check(id: &str, row: &CheckRow, columns: &[Heading], links: &Links, names_revisions: bool) -> Self {
        let mut cells = Vec::new();
        let mut reasons = BTreeMap::<_, Vec<_>>::new();
        for (at, (cell, column)) in row.cells.iter().zip(columns).enumerate() {
            let outcome = cell.outcome();
            if let Some(verdict) = cell.worst.first().filter(|_| outcome < Outcome::Pass) {
                reasons.entry((outcome, &verdict.message)).or_default().push(column.name.as_str());
            }
            let Legend { mark, .. } = legend(outcome);
            let text = if names_revisions && outcome.is_finding() { cell.revisions() } else { String::new() };
            let link = links.get(&(id, at, outcome)).map(|anchor| format!("#{anchor}")).unwrap_or_default();
            cells.push(Cell { class: outcome.to_string(), mark, text, link, hint: String::new() });
        }
        let reason = |((outcome, message), names): ((Outcome, &String), Vec<&str>)| {
            let columns = if names.len() == columns.len() { String::new() } else { names.join(", ") };
            Reason { outcome, message: message.clone(), columns }
        };
        let first = row.verdicts().next();
        let clauses = BTreeSet::from_iter(row.verdicts().flat_map(|verdict| &verdict.clauses).map(String::as_str));
        Self {
            chapter: "",
            name: id.to_owned(),
            link: format!("check:{}", encode(id)),
            about: row.verdicts().map(|verdict| &verdict.about).find(|it| !it.is_empty()).cloned().unwrap_or_default(),
            layer: first.map(|verdict| verdict.layer()).unwrap_or_default(),
            sections: sections(row),
            clauses: Vec::from_iter(clauses).join(" "),
            reasons: reasons.into_iter().rev().map(reason).collect(),
            cells,
        }
    }

    /// The value that stands for a section in the filter.
    pub fn slug(&self) -> &str {
        self.link.trim_start_matches("#checks?section=")
    }
}

fn sections(row: &CheckRow) -> String {
    let mut columns = BTreeMap::<_, Vec<_>>::new();
    for (column, cell) in row.cells.iter().enumerate() {
        for section in &cell.sections {
            columns.entry(slug(section)).or_default().push(column);
        }
    }
    let applicable = row.cells.iter().filter(|cell| cell.outcome() > Outcome::Skip).count();
    let words = |(slug, columns): (String, Vec<usize>)| match columns.len() {
        count if count == applicable => vec![slug],
        _ => columns.iter().map(|column| format!("{slug}@{column}")).collect(),
    };
    Vec::from_iter(columns.into_iter().flat_map(words)).join(" ")
}

/// Two chapters may have a section of the same name, such as tasks.
fn slug(section: &Section) -> String {
    let chapter = section.chapter().split(' ').next().unwrap_or_default();
    format!("{chapter}/{}", section.name).to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric() && c != '/', "-")
}

/// Text as part of a link.
pub fn encode(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(text, ESCAPED).to_string()
}
