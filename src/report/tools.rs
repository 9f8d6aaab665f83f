//! What a run says about the tools: how many were called and worked, and a row for each.

use std::collections::BTreeMap;

use super::markdown;
use super::page::{BOLD, DIM, PLAIN, Page, style};
use super::text;
use crate::verdict::{LeftAlone, Outcome, Run, ToolUse, counted, shorten};

const MAX_TERMINAL_ROWS: usize = 12;
const MAX_MARKDOWN_ROWS: usize = 200;
const MAX_NAME_CHARS: usize = 40;

/// Such as "9 tools listed, 7 called, 5 working".
pub fn counts(run: &Run) -> Option<String> {
    let count = |holds: fn(&ToolUse) -> bool| run.tools.iter().filter(|tool| holds(tool)).count();
    let (called, working) = (count(|tool| tool.calls > 0), count(|tool| tool.successes > 0));
    let listed = counted(run.tools.len(), "tool");
    (!run.tools.is_empty()).then(|| format!("{listed} listed, {called} called, {working} working"))
}

/// A sentence for each reason for which tools were left alone.
pub fn limits(run: &Run) -> Vec<String> {
    // A run that an earlier release saved has only their names.
    if run.tools.is_empty() && !run.tools_left_alone.is_empty() {
        return vec![format!("The call policy left {} alone.", counted(run.tools_left_alone.len(), "tool"))];
    }
    let mut reasons = BTreeMap::<_, usize>::new();
    for reason in run.tools.iter().filter_map(|tool| tool.left_alone) {
        *reasons.entry(reason).or_default() += 1;
    }
    let sentence = |(reason, count)| format!("{} left alone: {}.", counted(count, "tool"), why(reason, "NAME"));
    reasons.into_iter().map(sentence).collect()
}

/// The reason, and what changes it.
fn why(reason: LeftAlone, tool: &str) -> String {
    match reason {
        LeftAlone::NotReadOnly => format!("no readOnlyHint; `--call {tool}` or `--call all` allows it"),
        LeftAlone::OpenWorld => "no `openWorldHint: false`; `--call read-only` allows it".to_owned(),
        LeftAlone::NotNamed => format!("not chosen by `--call`; add {tool} to that"),
        LeftAlone::Disabled => "switched off in the host's config; enable it there".to_owned(),
        LeftAlone::OverLimit => {
            "a check exercises 200 tools at most; check the others in a run of their own".to_owned()
        }
        LeftAlone::NoArguments => {
            format!("no harmless arguments fit the schema; give some with `--arguments '{tool} JSON'`")
        }
    }
}

/// Why a tool was left alone, or else its commonest error.
pub fn remark(tool: &ToolUse) -> String {
    match (tool.left_alone, &tool.error) {
        (Some(reason), _) => why(reason, &tool.name),
        (None, Some(error)) => error.clone(),
        (None, None) if tool.calls == 0 => "not reached".to_owned(),
        (None, None) => String::new(),
    }
}

pub fn outcome(tool: &ToolUse) -> Outcome {
    match (tool.calls, tool.successes) {
        (0, _) => Outcome::Untested,
        (_, 0) => Outcome::Warn,
        _ => Outcome::Pass,
    }
}

/// Those that never worked come first, and then those that were not called.
pub fn rows(run: &Run) -> Vec<&ToolUse> {
    let mut rows = Vec::from_iter(&run.tools);
    rows.sort_by_key(|tool| (tool.successes > 0, tool.calls == 0));
    rows
}

/// What helps a tool that has only failed.
pub fn advice(run: &Run) -> Option<&'static str> {
    let advice =
        "A tool that never worked may need `arguments` or a `setup` in mcproof.toml, which `mcproof init` writes.";
    let has_failed = |tool: &ToolUse| tool.successes == 0 && tool.error.is_some();
    (run.tools.iter().any(has_failed) && run.arguments.first().is_none_or(|verb| verb != "watch")).then_some(advice)
}

/// Of many tools, only those that were called in vain get a row, unless the report is `verbose`.
pub fn terminal(run: &Run, verbose: bool, page: &mut Page) {
    let mut rows = rows(run);
    if !verbose && rows.len() > MAX_TERMINAL_ROWS {
        rows.retain(|tool| outcome(tool) == Outcome::Warn);
        rows.truncate(MAX_TERMINAL_ROWS);
    }
    let name = |tool: &ToolUse| shorten(&text::line(&tool.name), MAX_NAME_CHARS);
    let Some(width) = rows.iter().map(|tool| name(tool).chars().count().max("Tools".len())).max() else { return };
    page.gap();
    page.line(
        0,
        &[(BOLD, &format!("{:width$}", "Tools")), (DIM, "   calls  successes  commonest error, or why not called")],
    );
    for tool in &rows {
        let figures = format!("{:>8}{:>11}", tool.calls, tool.successes);
        let remark = format!("  {}", remark(tool));
        page.line(
            0,
            &[(PLAIN, &format!("{:width$}", name(tool))), (style(outcome(tool)), &figures), (DIM, remark.trim_end())],
        );
    }
    if rows.len() < run.tools.len() {
        let more = counted(run.tools.len() - rows.len(), "more tool");
        page.line(0, &[(DIM, &format!("and {more}, which `--verbose` lists"))]);
    }
    page.lines(0, DIM, advice(run));
    page.gap();
}

pub fn markdown(run: &Run) -> Option<String> {
    let head = ["Tool", "Commonest error, or why not called", "Calls", "Successes"].map(str::to_owned).into();
    let row = |tool: &ToolUse| {
        let remark = markdown::escape(&remark(tool).replace('`', ""));
        vec![markdown::escape(&tool.name), remark, tool.calls.to_string(), tool.successes.to_string()]
    };
    let table = markdown::table(2, head, rows(run).into_iter().take(MAX_MARKDOWN_ROWS).map(row));
    let rest = match run.tools.len().saturating_sub(MAX_MARKDOWN_ROWS) {
        0 => String::new(),
        more => format!("\n\nThe JSON report has {}.", counted(more, "more tool")),
    };
    (!run.tools.is_empty()).then(|| format!("### Tools\n\n{table}{rest}"))
}
