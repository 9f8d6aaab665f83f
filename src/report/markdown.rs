//! GitHub's Markdown, for a job summary or a comment on a pull request.

use super::groups::{self, Column, Group};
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
    if !run.results.is_empty() {
        let outcomes = groups::outcomes(run);
        let head = [String::new()].into_iter().chain(outcomes.iter().map(Outcome::to_string)).collect();
        let rows = groups::counts_by_column(run).into_iter().map(|(column, counts)| {
            [column.to_string()].into_iter().chain(outcomes.iter().map(|each| counts.of(*each).to_string())).collect()
        });
        blocks.push(table(1, head, rows));
    }
    blocks.extend(summary::remarks(run).iter().map(|remark| escape(remark)));
    let findings = groups::findings(run);
    let mut size = 0;
    for (at, group) in findings.iter().enumerate() {
        let block = finding(run, group);
        size += block.len();
        if size > MAX_FINDING_BYTES {
            blocks.push(format!("The JSON report has {}.", counted(findings.len() - at, "more finding")));
            break;
        }
        blocks.push(block);
    }
    let stale = run.stale.iter().map(|stale| format!("{} ({}): {}", stale.entry.id, stale.entry.place(), stale.reason));
    blocks.extend(section("Stale in the baseline", stale.collect()));
    let reasons = groups::reasons(run, Outcome::Untested);
    let untested = reasons.iter().map(|(reason, ids)| format!("{}: {reason}", counted(ids.len(), "check")));
    blocks.extend(section("Not tested", summary::left_alone(run).into_iter().chain(untested).collect()));
    blocks.push(format!("<sub>mcproof {} · {}</sub>", escape(&run.mcproof), escape(&run.started)));
    blocks.join("\n\n") + "\n"
}

fn finding(run: &Run, group: &Group) -> String {
    let verdict = group.first;
    let known = if verdict.excused { ", in the baseline" } else { "" };
    let mut blocks = vec![
        format!("### {} {}", legend(verdict.outcome).emoji, escape(&verdict.id)),
        format!("{} *({}{known})*", prose(&finding::statement(verdict)), group.places()),
    ];
    let others =
        group.others().into_iter().map(|other| format!("{} ({})", finding::statement(other), Column::of(other)));
    blocks.extend(list(others.collect()));
    let cite = |(clause, link): (&str, Option<String>)| match link {
        Some(link) => format!("[{}]({link})", escape(clause)),
        None => escape(clause),
    };
    let clauses: Vec<_> = finding::links(verdict).into_iter().map(cite).collect();
    let rule = format!("{} {}", prose(&verdict.about), clauses.join(", "));
    blocks.extend((rule != " ").then(|| format!("> {}", rule.trim())));
    // Each line opens with its label, so none can close the fence.
    let details: Vec<_> =
        finding::details(run, verdict).into_iter().filter(|line| !line.starts_with("clause")).collect();
    if !details.is_empty() {
        let open = if run.is_failed_by(verdict) { " open" } else { "" };
        let details = details.join("\n");
        blocks.push(format!("<details{open}><summary>Evidence</summary>\n\n```text\n{details}\n```\n\n</details>"));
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
