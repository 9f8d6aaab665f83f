//! The workflow commands that make annotations on GitHub Actions. What the baseline excuses gets none.

use std::cmp::Reverse;

use super::{digest, text};
use crate::verdict::{Outcome, Run, Status, counted};

/// GitHub shows the first ten errors and the first ten warnings of a step.
const SHOWN: usize = 10;

struct Annotation {
    title: String,
    lines: Vec<String>,
}

/// The most important come first: no verdict, crashes and hangs, stale entries, and then the most widespread faults.
pub fn annotations(run: &Run) -> String {
    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    if run.status() == Status::NoVerdict {
        let lines = digest::grounds(run).lines().map(str::to_owned).collect();
        errors.push(Annotation { title: "no verdict".to_owned(), lines });
    }
    let mut causes = digest::causes(run);
    causes.retain(|cause| !cause.first.excused && cause.first.outcome != Outcome::Note);
    causes.sort_by_key(|cause| (Reverse(cause.first.outcome), Reverse(cause.all.len())));
    let (urgent, others): (Vec<_>, Vec<_>) = causes.iter().partition(|cause| {
        let is_outage = cause.first.clauses.iter().any(|clause| clause.starts_with("robustness#"));
        cause.first.outcome == Outcome::Error || (cause.first.outcome == Outcome::Fail && is_outage)
    });
    errors.extend(urgent.into_iter().map(|cause| finding(run, cause)));
    if !run.stale.is_empty() {
        let lines =
            run.stale.iter().map(|stale| format!("{} ({}): {}", stale.entry.id, stale.entry.place(), stale.reason));
        errors.push(Annotation { title: "stale in the baseline".to_owned(), lines: few(lines.collect()) });
    }
    for cause in others {
        if run.is_failed_by(cause.first) { &mut errors } else { &mut warnings }.push(finding(run, cause));
    }
    commands("error", errors) + &commands("warning", warnings)
}

fn finding(run: &Run, cause: &digest::Cause) -> Annotation {
    let mut lines = vec![digest::statement(cause.first)];
    lines.extend(digest::account(run, cause.first));
    lines.extend(few(cause
        .others()
        .into_iter()
        .map(|other| format!("{:10}{}", "also", digest::statement(other)))
        .collect()));
    Annotation { title: format!("{} ({})", cause.first.id, cause.lanes()), lines }
}

fn few(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > SHOWN {
        let more = lines.split_off(SHOWN).len();
        lines.push(format!("and {more} more"));
    }
    lines
}

/// The last annotation that is shown names those that would not be.
fn commands(level: &str, mut annotations: Vec<Annotation>) -> String {
    if annotations.len() > SHOWN {
        let lines: Vec<_> = annotations.drain(SHOWN - 1..).map(|annotation| annotation.title).collect();
        annotations.push(Annotation { title: counted(lines.len(), &format!("more {level}")), lines });
    }
    annotations.into_iter().map(|Annotation { title, lines }| command(level, &title, lines)).collect()
}

fn command(level: &str, title: &str, lines: Vec<String>) -> String {
    let data = |text: &str| text::plain(text).replace('%', "%25");
    let title = data(&format!("mcproof: {title}")).replace(':', "%3A").replace(',', "%2C");
    format!("::{level} title={title}::{}\n", lines.iter().map(|line| data(line)).collect::<Vec<_>>().join("%0A"))
}
