//! GitHub's Markdown, for a job summary or a comment on a pull request.

use super::digest::{self, Cause, Lane};
use super::text;
use crate::verdict::{Outcome, Run, counted};

/// Findings stop here, because GitHub refuses a job summary of more than 1 MiB.
const ROOM: usize = 512 << 10;
const FEW: usize = 20;

pub fn render(run: &Run) -> String {
    let (headline, outcome) = digest::headline(run);
    let title = format!("## {} {headline}: {}", symbol(outcome), escape(&digest::title(run)));
    let mut blocks = vec![title, prose(&digest::grounds(run))];
    if !run.results.is_empty() {
        let columns = digest::columns(run);
        let head = [String::new()].into_iter().chain(columns.iter().map(Outcome::to_string)).collect();
        let rows = digest::tallies(run).into_iter().map(|(lane, tally)| {
            [lane.to_string()].into_iter().chain(columns.iter().map(|each| tally.of(*each).to_string())).collect()
        });
        blocks.push(table(1, head, rows));
    }
    blocks.extend(digest::remarks(run).iter().map(|remark| escape(remark)));
    let causes = digest::causes(run);
    let mut size = 0;
    for (at, cause) in causes.iter().enumerate() {
        let block = finding(run, cause);
        size += block.len();
        if size > ROOM {
            blocks.push(format!("The JSON report has {}.", counted(causes.len() - at, "more finding")));
            break;
        }
        blocks.push(block);
    }
    let stale = run.stale.iter().map(|stale| format!("{} ({}): {}", stale.entry.id, stale.entry.place(), stale.reason));
    blocks.extend(section("Stale in the baseline", stale.collect()));
    let reasons = digest::reasons(run, Outcome::Untested);
    let untested = reasons.iter().map(|(reason, ids)| format!("{}: {reason}", counted(ids.len(), "check")));
    blocks.extend(section("Not tested", digest::left_alone(run).into_iter().chain(untested).collect()));
    blocks.push(format!("<sub>mcproof {} · {}</sub>", escape(&run.mcproof), escape(&run.started)));
    blocks.join("\n\n") + "\n"
}

fn finding(run: &Run, cause: &Cause) -> String {
    let verdict = cause.first;
    let known = if verdict.excused { ", in the baseline" } else { "" };
    let mut blocks = vec![
        format!("### {} {}", symbol(verdict.outcome), escape(&verdict.id)),
        format!("{} *({}{known})*", prose(&digest::statement(verdict)), cause.lanes()),
    ];
    let others = cause.others().into_iter().map(|other| format!("{} ({})", digest::statement(other), Lane::of(other)));
    blocks.extend(list(others.collect()));
    let cite = |(clause, link): (&str, Option<String>)| match link {
        Some(link) => format!("[{}]({link})", escape(clause)),
        None => escape(clause),
    };
    let clauses: Vec<_> = digest::links(verdict).into_iter().map(cite).collect();
    let rule = format!("{} {}", prose(&verdict.about), clauses.join(", "));
    blocks.extend((rule != " ").then(|| format!("> {}", rule.trim())));
    // Each line opens with its label, so none can close the fence.
    let account: Vec<_> =
        digest::account(run, verdict).into_iter().filter(|line| !line.starts_with("clause")).collect();
    if !account.is_empty() {
        let open = if run.is_failed_by(verdict) { " open" } else { "" };
        let account = account.join("\n");
        blocks.push(format!("<details{open}><summary>Evidence</summary>\n\n```text\n{account}\n```\n\n</details>"));
    }
    blocks.join("\n\n")
}

pub(super) fn section(heading: &str, items: Vec<String>) -> Option<String> {
    list(items).map(|list| format!("### {heading}\n\n{list}"))
}

fn list(items: Vec<String>) -> Option<String> {
    let mut lines: Vec<_> = items.iter().take(FEW).map(|item| format!("- {}", prose(item))).collect();
    if items.len() > FEW {
        lines.push(format!("- and {} more", items.len() - FEW));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// The cells are Markdown already. The first `left` columns are set to the left, and the others to the right.
pub(super) fn table(left: usize, head: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rule = (0..head.len()).map(|column| if column < left { "---" } else { "--:" }.to_owned()).collect();
    let lines = [head, rule].into_iter().chain(rows).map(|cells| format!("| {} |", cells.join(" | ")));
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn symbol(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Pass => "✅",
        Outcome::Fail => "❌",
        Outcome::Warn => "⚠️",
        Outcome::Note => "ℹ️",
        Outcome::Error => "🛑",
        Outcome::Untested => "❔",
        Outcome::Skip => "–",
    }
}

/// A message, in which backticks mark code and nothing else has a meaning. Not for a table.
fn prose(message: &str) -> String {
    let span = |(is_code, span): (bool, &str)| if is_code { format!("`{}`", text::plain(span)) } else { escape(span) };
    text::spans(message.trim()).into_iter().map(span).collect()
}

/// Text that stays text: no markup, no cell border, no link and no mention.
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
