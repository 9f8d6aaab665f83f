//! What is checked and why: the list of checks, and the explanation of a check or a clause.

use std::collections::BTreeSet;

use super::page::{ACCENT, BOLD, DIM, PLAIN, Page, style};
use crate::case::Case;
use crate::spec::clauses::{self, Row};
use crate::spec::{Check, Revision, Scope};
use crate::verdict::{Advice, Layer, Outcome, counted};

/// A case or a monitor rule.
pub struct CheckEntry<'a> {
    pub check: Check<'a>,
    pub case: Option<&'a Case>,
}

impl CheckEntry<'_> {
    pub fn layer(&self) -> Layer {
        let built_in = || Advice::of(self.check.id).map(|advice| advice.layer);
        self.case.and_then(|case| case.layer).or_else(built_in).unwrap_or_default()
    }
}

pub fn list(entries: &[CheckEntry]) -> Page {
    let mut page = Page::default();
    let width = entries.iter().map(|entry| entry.check.id.chars().count()).max().unwrap_or_default().min(48);
    let area = |entry: &CheckEntry| entry.check.id.split('/').next().map(str::to_owned);
    for group in entries.chunk_by(|a, b| area(a) == area(b)) {
        for entry @ CheckEntry { check, .. } in group {
            let id = format!("{:width$}  ", check.id);
            let level = format!("{:6}  ", check.level.to_string());
            let layer = format!("{:11}  ", entry.layer().to_string());
            let colour = style(Outcome::of_breach(check.level));
            page.line(0, &[(BOLD, &id), (colour, &level), (DIM, &layer), (PLAIN, check.about)]);
        }
        page.gap();
    }
    let cases = entries.iter().filter(|entry| entry.case.is_some()).count();
    let (cases, rules) = (counted(cases, "case"), counted(entries.len() - cases, "rule"));
    page.line(0, &[(DIM, &format!("{cases}, and {rules} for all traffic. `mcproof explain ID` tells more."))]);
    page
}

/// `faults` are those of the reference server or client that make the check fail, each as a command.
pub fn explain_check(entry @ CheckEntry { check, case }: &CheckEntry, faults: &[String]) -> Page {
    let mut page = Page::default();
    let kind = if case.is_some() { "  a case" } else { "  a rule" };
    page.line(0, &[(BOLD, check.id), (DIM, kind)]);
    page.line(0, &[(PLAIN, check.about)]);
    page.gap();
    let outcome = Outcome::of_breach(check.level);
    page.field(0, "if broken", style(outcome), &outcome.to_string());
    let advice = Advice::of(check.id);
    page.fields("impact", PLAIN, case.and_then(|case| case.impact.as_ref()).or(advice.map(|advice| &advice.impact)));
    page.fields("fix", PLAIN, case.and_then(|case| case.fix.as_ref()).or(advice.map(|advice| &advice.fix)));
    page.field(0, "layer", PLAIN, &entry.layer().to_string());
    page.field(0, "judges", PLAIN, &check.sides.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and "));
    page.field(0, "applies", PLAIN, &scope(check.scope));
    page.fields("grading", PLAIN, check.grading.unwrap_or_default().trim().lines());
    page.fields("fails on", ACCENT, faults);
    let mut described = BTreeSet::new();
    for revision in Revision::ALL.into_iter().rev().filter(|each| check.scope.has_revision(*each)) {
        for clause in clauses::resolve(check, revision) {
            let summary = clauses::lookup(&clause, revision).map(|requirement| requirement.summary.as_str());
            // A requirement is shown once, though other pages and revisions restate it.
            if described.insert((summary, clause.starts_with("schema#").then(|| clause.clone()))) {
                page.gap();
                page.field(0, "clause", PLAIN, &clause);
                page.fields("", PLAIN, summary);
                page.fields("", DIM.underline(), clauses::link(&clause, revision));
            }
        }
    }
    if let Some(case) = case {
        page.gap();
        page.lines(2, PLAIN, case.source.lines());
    }
    page
}

/// Says what a clause, or each clause of a section, requires and what checks it.
pub fn explain_clause(id: &str, entries: &[CheckEntry]) -> Option<Page> {
    let mut page = Page::default();
    let coverage = clauses::coverage(entries.iter().map(|entry| entry.check.clone()));
    let is_named =
        |row: &&Row| row.clause.strip_prefix(id).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    let rows: Vec<_> = coverage.clauses.iter().filter(is_named).filter(|_| id.contains('#')).collect();
    for row in &rows {
        page.gap();
        page.line(0, &[(BOLD, row.clause), (DIM, &format!("  {}", row.revision))]);
        page.line(0, &[(PLAIN, row.summary)]);
        page.field(0, "level", style(Outcome::of_breach(row.level)), &row.level.to_string());
        page.field(0, "binds", PLAIN, &row.binds.to_string());
        page.fields("text", DIM.underline(), clauses::link(row.clause, row.revision));
        let status = row.reason.map_or(row.status.to_string(), |why| format!("{}: {why}", row.status));
        page.field(0, "status", PLAIN, &status);
        page.fields("check", ACCENT, &row.checks);
    }
    if rows.is_empty() {
        // A type of the schema, which has no row of its own.
        let covering: Vec<_> = entries.iter().filter(|entry| entry.check.covers.contains(&id)).collect();
        let requirement = clauses::lookup(id, Revision::LATEST).filter(|_| id.starts_with("schema#"))?;
        page.line(0, &[(BOLD, id)]);
        page.line(0, &[(PLAIN, &requirement.summary)]);
        page.fields("text", DIM.underline(), clauses::link(id, Revision::LATEST));
        page.fields("check", ACCENT, covering.iter().map(|entry| entry.check.id));
    }
    Some(page)
}

/// The ids of checks and clauses that a mistyped one most likely meant.
pub fn nearest<'a>(id: &str, entries: &[CheckEntry<'a>]) -> Vec<&'a str> {
    let id: String = id.to_lowercase().chars().take(200).collect();
    let clauses = clauses::requirements().iter().flat_map(|requirement| requirement.rows()).map(|(_, clause)| clause);
    let known: BTreeSet<_> =
        entries.iter().map(|entry| entry.check.id).chain(clauses.filter(|_| id.contains('#'))).collect();
    let distances = known.into_iter().map(|known| (strsim::damerau_levenshtein(&id, known), known));
    let mut near: Vec<_> =
        distances.filter(|(distance, known)| *distance <= id.len() / 4 || known.contains(&id)).collect();
    near.sort_unstable();
    near.into_iter().take(3).map(|(_, known)| known).collect()
}

fn scope(Scope { since, until, transports }: Scope) -> String {
    let revisions = match (since, until) {
        (Revision::OLDEST, Revision::LATEST) => "every revision".to_owned(),
        _ if since == until => since.to_string(),
        _ => format!("{since} to {until}"),
    };
    let transports: Vec<_> = transports.iter().map(ToString::to_string).collect();
    let transports = if transports.is_empty() { "every transport".to_owned() } else { transports.join(", ") };
    format!("{revisions}, on {transports}")
}
