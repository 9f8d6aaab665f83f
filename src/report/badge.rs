//! An SVG badge. It tells what the target does, so a failure counts even if a baseline excuses it.

use super::groups::{Counts, is_incomplete};
use crate::verdict::{Outcome, Run, Status, counted};

pub fn render(run: &Run) -> String {
    let mut run = run.clone();
    run.forget_baseline_and_strict();
    let counts = Counts::of_findings(&run.results);
    let tested = run.results.iter().filter(|verdict| verdict.outcome >= Outcome::Pass);
    let label = tested.map(|verdict| verdict.revision).max().map_or("MCP".to_owned(), |newest| format!("MCP {newest}"));
    let (value, colour) = match (counts.of(Outcome::Fail), counts.of(Outcome::Warn)) {
        _ if run.status() == Status::NoVerdict => ("no verdict".to_owned(), "#6e7781"),
        (failures @ 1.., _) => (counted(failures, "failure"), "#cf222e"),
        (_, warnings @ 1..) => (counted(warnings, "warning"), "#9a6700"),
        _ if is_incomplete(&run) => ("partly tested".to_owned(), "#6e7781"),
        _ => (format!("{} passed", counts.of(Outcome::Pass)), "#1a7f37"),
    };
    // `textLength` fits the text to this estimate in whichever font draws it.
    let [left, right] = [&label, &value].map(|text| text.len() * 13 / 2 + 14);
    let width = left + right;
    let text = |text: &str, start: usize, room: usize| {
        format!(r#"<text x="{}" y="14" textLength="{}">{text}</text>"#, start + 7, room - 14)
    };
    let label_text = text(&label, 0, left);
    let value_text = text(&value, left, right);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img" aria-label="{label}: {value}">
<title>{label}: {value}</title>
<clipPath id="round"><rect width="{width}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)"><rect width="{left}" height="20" fill="#424a53"/><rect x="{left}" width="{right}" height="20" fill="{colour}"/></g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">{label_text}{value_text}</g>
</svg>
"##
    )
}
