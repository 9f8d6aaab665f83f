//! Quotes a target's standard error in a result, and finds the quotes again for masking.

use std::sync::LazyLock;

use regex::Regex;

use super::brief::shorten;
use super::exception::{self, Exception};
use super::words::{SOURCE_FILES, compile, is_exception};

/// Starts a line of evidence.
const LABEL: &str = "stderr: ";
/// Ends a message. All that follows is quoted.
const HEADING: &str = ". Its stderr ends with:\n";
const EVIDENCE_LINES: usize = 3;
const MESSAGE_LINES: usize = 12;
const RECENT_LINES: usize = 60;
const LINE_CHARS: usize = 1000;

/// The few lines of a log that go with a finding.
pub fn evidence(log: &str) -> Vec<String> {
    // An exception that much other output has followed may have nothing to do with what happened.
    let is_recent = |last: &Exception| log.lines().rev().take(RECENT_LINES).any(|line| line.contains(&last.kind));
    match exception::read(log).0.pop().filter(is_recent) {
        Some(last) => labelled(last.unwrapped().lines()),
        None => labelled(excerpt(log, EVIDENCE_LINES).into_iter().map(str::to_owned).collect()),
    }
}

/// Lines of a log as evidence.
pub fn labelled(lines: Vec<String>) -> Vec<String> {
    lines.iter().map(|line| format!("{LABEL}{}", shorten(line, LINE_CHARS))).collect()
}

/// A message about a process, followed by the end of its log.
pub fn explain(message: String, log: &str) -> String {
    if log.is_empty() { message } else { format!("{message}{HEADING}{}", excerpt(log, MESSAGE_LINES).join("\n")) }
}

/// Rewrites what `evidence` or `explain` quoted in a text.
pub(super) fn rewrite(text: &mut String, change: fn(&str) -> String) {
    let start =
        if text.starts_with(LABEL) { Some(LABEL.len()) } else { text.find(HEADING).map(|at| at + HEADING.len()) };
    if let Some(start) = start {
        text.replace_range(start.., &change(&text[start..]));
    }
}

/// The last exception, the place where it was raised, and the last lines: at most `count` in all.
fn excerpt(log: &str, count: usize) -> Vec<&str> {
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| compile(&format!(r#"(?-u)\.({SOURCE_FILES})(:\d|:line |", line )"#)));
    let lines: Vec<_> = log.lines().filter(|line| !line.trim().is_empty()).collect();
    let is_raised = |line: &&str| {
        let is_frame = line.starts_with([' ', '\t']);
        !is_frame && (line.split_whitespace().take(5).any(is_exception) || line.contains("panic"))
    };
    let raised = lines.iter().rposition(is_raised);
    // Python prints the innermost frame before the exception, and other runtimes after it.
    let place = raised.and_then(|at| (at..lines.len()).chain((0..at).rev()).find(|at| PLACE.is_match(lines[*at])));
    let mut chosen: Vec<_> = raised.into_iter().chain(place.filter(|place| Some(*place) != raised)).collect();
    let last: Vec<_> = (0..lines.len()).rev().filter(|at| !chosen.contains(at)).take(count - chosen.len()).collect();
    chosen.extend(last);
    chosen.sort_unstable();
    chosen.into_iter().map(|at| lines[at]).collect()
}
