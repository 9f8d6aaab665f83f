//! How much of the specification the checks cover, page by page.

use std::collections::BTreeSet;

use super::page::{BOLD, DIM, PLAIN, Page, count, style};
use crate::spec::Level;
use crate::spec::clauses::{Counts, Coverage, Row, Source, Status};
use crate::verdict::Outcome;
use crate::wire::Side;

/// A table for each revision, and one for what lies outside the two newest.
pub fn tables(coverage: &Coverage) -> Page {
    let mut page = Page::default();
    let own = |row: &&Row| row.source == Source::Specification;
    let revisions: BTreeSet<_> = coverage.clauses.iter().filter(own).map(|row| row.revision).collect();
    let mut rows = Vec::new();
    for revision in revisions.into_iter().rev() {
        let within = |row: &Row| own(&row) && row.revision == revision;
        let pages: BTreeSet<_> = coverage.clauses.iter().filter(|row| within(row)).map(page_of).collect();
        rows.push(head(revision.as_str()));
        for name in pages {
            rows.push(line(name, coverage.counts_where(|row| within(row) && page_of(row) == name)));
        }
        for (name, level) in [("every MUST", Level::Must), ("every SHOULD", Level::Should)] {
            let total = line(name, coverage.counts(revision, level));
            rows.push(total.into_iter().map(|(style, text)| (style.bold(), text)).collect());
            for side in [Side::Server, Side::Client] {
                rows.push(line(&format!("{name} of a {side}"), coverage.counts_for(side, revision, level)));
            }
        }
        rows.push(Vec::new());
    }
    rows.push(head("Other sources"));
    for source in [Source::OlderRevision, Source::Extension, Source::JsonRpc, Source::Robustness, Source::Fixtures] {
        rows.push(line(&source.to_string(), coverage.counts_where(|row| row.source == source)));
    }
    page.table(&rows);
    page.gap();
    page.line(0, &[(DIM, "The share is that of the checked clauses among all that a peer could see broken.")]);
    page.line(0, &[(DIM, "--verbose says why each other clause is not checked, or only partly.")]);
    page
}

/// The clauses themselves, with what checks each or why nothing can.
pub fn rows(coverage: &Coverage) -> Page {
    let mut page = Page::default();
    for row in &coverage.clauses {
        let colour = match row.status {
            Status::Checked => style(Outcome::Pass),
            Status::Partly => PLAIN,
            Status::Excluded | Status::Unobservable => DIM,
            Status::Todo => style(Outcome::Warn),
        };
        let status = format!("{:14}", row.status.to_string());
        let facts = format!("  {} {} {}", row.revision, row.level, row.binds);
        page.line(0, &[(colour, &status), (BOLD, row.clause), (DIM, &facts)]);
        page.line(14, &[(PLAIN, row.summary)]);
        let checks = row.checks.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
        for detail in [row.reason.unwrap_or_default(), &checks].into_iter().filter(|text| !text.is_empty()) {
            page.line(14, &[(DIM, detail)]);
        }
    }
    page
}

fn page_of(row: &Row) -> &'static str {
    row.clause.split('#').next().unwrap_or_default()
}

fn head(title: &str) -> Vec<(anstyle::Style, String)> {
    let names = ["checked", "partly", "todo", "excluded", "unobservable", "share"].map(|name| (DIM, name.to_owned()));
    [(BOLD, title.to_owned())].into_iter().chain(names).collect()
}

fn line(name: &str, counts: Counts) -> Vec<(anstyle::Style, String)> {
    let Counts { checked, partly, excluded, unobservable, todo } = counts;
    let observable = checked + partly + excluded + todo;
    let share = (100 * checked).checked_div(observable).map_or("–".to_owned(), |share| format!("{share}%"));
    let counts = [
        count(checked, style(Outcome::Pass)),
        count(partly, PLAIN),
        count(todo, style(Outcome::Warn)),
        count(excluded, PLAIN),
        count(unobservable, PLAIN),
    ];
    [(PLAIN, format!("  {name}"))].into_iter().chain(counts).chain([(PLAIN, share)]).collect()
}
