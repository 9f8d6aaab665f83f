//! GitHub's Markdown, for a job summary or a comment on a pull request.

use super::groups::{self, CountTable, Group};
use super::summary::{self, legend};
use super::{finding, text};
use crate::verdict::{Outcome, Run, counted};

/// Findings stop here, because GitHub refuses a job summary of more than 1 MiB.
const MAX_FINDING_BYTES: usize = 512 << 10;
const MAX_LISTED: usize = 20;

pub fn render(run: &Run) -> String {
    let (headline, outcome) = summary::headline(run.status());
    let title = format!("## {} {headline}: {}", legend(outcome).emoji, escape(&summary::title(run)));
    let mut blocks = vec![title, prose(&summary::explanation(run))];
    blocks.extend(run.label.as_deref().map(escape));
    let overview = summary::overview(run).into_iter().map(|(label, sentence)| format!("{label}: {sentence}"));
    blocks.extend(list(overview.collect()));
    if !run.results.is_empty() {
        let CountTable { head, rows } = CountTable::of(run);
        let head = [String::new()].into_iter().chain(head.into_iter().map(|(name, _)| name)).collect();
        let row =
            |(name, counts): (_, Vec<usize>)| [name].into_iter().chain(counts.iter().map(usize::to_string)).collect();
        blocks.push(table(1, head, rows.into_iter().map(row)));
    }
    let findings = groups::findings(&run.results);
    let mut last_heading = "";
    let mut size = 0;
    for (at, group) in findings.iter().enumerate() {
        let block = finding(run, group);
        size += block.len();
        if size > MAX_FINDING_BYTES {
            blocks.push(format!("The JSON report has {}.", counted(findings.len() - at, "more finding")));
            break;
        }
        let heading = summary::heading(run, group.first);
        if heading != last_heading {
            blocks.push(format!("### {heading}"));
            last_heading = heading;
        }
        blocks.push(block);
    }
    blocks.extend(super::tools::markdown(run));
    blocks.extend(section(summary::UPGRADE, run.upgrade.clone()));
    blocks.extend(super::hosts::Table::of(run).markdown());
    let stale = run.stale.iter().map(|stale| format!("{} ({}): {}", stale.entry.id, stale.entry.place(), stale.reason));
    blocks.extend(section("Stale in the baseline", stale.collect()));
    let reasons = groups::reasons(run, Outcome::Untested);
    let untested = reasons.iter().map(|(reason, ids)| format!("{}: {reason}", counted(ids.len(), "check")));
    blocks.extend(section("Not tested", untested.collect()));
    blocks.push(format!("<sub>mcproof {} · {}</sub>", escape(&run.mcproof), escape(&run.started)));
    blocks.join("\n\n") + "\n"
}

fn finding(run: &Run, group: &Group) -> String {
    let verdict = group.first;
    let mut blocks = vec![
        format!("#### {} {}", legend(verdict.outcome).emoji, escape(&verdict.id)),
        format!("{} *({})*", prose(&finding::statement(verdict)), group.places()),
    ];
    blocks.extend(list(group.others().iter().map(finding::statement_with_places).collect()));
    blocks.extend(finding::symptoms(verdict).map(|symptoms| format!("**Symptoms:** {}", prose(&symptoms))));
    blocks.extend(verdict.impact.as_ref().map(|impact| format!("**Impact:** {}", prose(impact))));
    blocks.extend(verdict.fix.as_ref().map(|fix| format!("**Fix:** {}", prose(fix))));
    blocks.extend(finding::sdk_hint(&group.sdks()).map(|hint| prose(&hint)));
    let cite = |(clause, link): (&str, Option<String>)| match link {
        Some(link) => format!("[{}]({link})", escape(clause)),
        None => escape(clause),
    };
    let clauses: Vec<_> = finding::links(verdict).into_iter().map(cite).collect();
    let rule = format!("{} {}", prose(&verdict.about), clauses.join(", "));
    blocks.extend((rule != " ").then(|| format!("> {}", rule.trim())));
    // Each line opens with its label, so none can close the fence.
    let is_new = |line: &String| !["impact", "fix", "sdk", "clause"].iter().any(|label| line.starts_with(label));
    let details: Vec<_> = finding::details(run, verdict).into_iter().filter(is_new).collect();
    if !details.is_empty() {
        let open = if run.is_failed_by(verdict) { " open" } else { "" };
        let details = details.join("\n");
        blocks.push(format!("<details{open}><summary>Evidence</summary>\n\n```text\n{details}\n```\n\n</details>"));
    }
    if let Some(case) = finding::reproducer(run, verdict) {
        let longest_run = case.split(|c| c != '`').map(str::len).max().unwrap_or_default();
        let fence = "`".repeat(longest_run.max(2) + 1);
        let case = text::document(case);
        blocks.push(format!("<details><summary>Reproducer</summary>\n\n{fence}yaml\n{case}{fence}\n\n</details>"));
    }
    blocks.join("\n\n")
}

pub(super) fn section(heading: &str, items: Vec<String>) -> Option<String> {
    list(items).map(|list| format!("### {heading}\n\n{list}"))
}

fn list(items: Vec<String>) -> Option<String> {
    let mut lines: Vec<_> = items.iter().take(MAX_LISTED).map(|item| format!("- {}", prose(item))).collect();
    if items.len() > MAX_LISTED {
        lines.push(format!("- and {} more", items.len() - MAX_LISTED));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// The cells are Markdown already. The first `left` columns are set to the left, and the others to the right.
pub(super) fn table(left: usize, head: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rule = (0..head.len()).map(|column| if column < left { "---" } else { "--:" }.to_owned()).collect();
    let lines = [head, rule].into_iter().chain(rows).map(|cells| format!("| {} |", cells.join(" | ")));
    lines.collect::<Vec<_>>().join("\n")
}

/// A message, in which backticks mark code and nothing else has a meaning. Not for a table.
fn prose(message: &str) -> String {
    let span = |(is_code, span): (bool, &str)| if is_code { format!("`{}`", text::plain(span)) } else { escape(span) };
    text::spans(message.trim()).into_iter().map(span).collect()
}

/// Text that is shown as it is: no markup, no cell border, no link and no mention.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text::plain(text).chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            // GitHub finds mentions and addresses after it has read the escapes.
            '@' => escaped += "@&#8288;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | ':' => escaped.extend(['\\', c]),
            '-' | '+' | '=' if escaped.is_empty() => escaped.extend(['\\', c]),
            '.' if escaped.ends_with("www") => escaped += "\\.",
            _ => escaped.push(c),
        }
    }
    // Before a space, a colon starts neither a link nor an emoji.
    escaped.replace("\\: ", ": ")
}
