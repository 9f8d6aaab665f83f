//! The workflow commands that make annotations on GitHub Actions. What the baseline excuses gets none.

use std::cmp::Reverse;

use super::{finding, groups, summary, text};
use crate::verdict::{Outcome, Run, Status, counted};

/// GitHub shows the first ten errors and the first ten warnings of a step.
const SHOWN: usize = 10;

struct Annotation {
    title: String,
    lines: Vec<String>,
}

/// The most important come first: no verdict, crashes and hangs, stale entries, and then by layer the most
/// widespread faults.
pub fn annotations(run: &Run) -> String {
    let mut errors = Vec::new();
    let mut warnings = Vec::new();
    if run.status() == Status::NoVerdict {
        let lines = summary::explanation(run).lines().map(str::to_owned).collect();
        errors.push(Annotation { title: "no verdict".to_owned(), lines });
    }
    let mut findings = groups::findings(&run.results);
    findings.retain(|group| !group.first.excused && group.first.outcome != Outcome::Note);
    findings.sort_by_key(|group| (Reverse(group.first.outcome), group.first.layer(), Reverse(group.all.len())));
    let (urgent, others): (Vec<_>, Vec<_>) = findings.iter().partition(|group| {
        let is_outage = group.first.clauses.iter().any(|clause| clause.starts_with("robustness#"));
        group.first.outcome == Outcome::Error || (group.first.outcome == Outcome::Fail && is_outage)
    });
    errors.extend(urgent.into_iter().map(|group| annotation(run, group)));
    if !run.stale.is_empty() {
        let lines =
            run.stale.iter().map(|stale| format!("{} ({}): {}", stale.entry.id, stale.entry.place(), stale.reason));
        errors.push(Annotation { title: "stale in the baseline".to_owned(), lines: few(lines.collect()) });
    }
    for group in others {
        if run.is_failed_by(group.first) { &mut errors } else { &mut warnings }.push(annotation(run, group));
    }
    commands("error", errors) + &commands("warning", warnings)
}

fn annotation(run: &Run, group: &groups::Group) -> Annotation {
    let mut lines = vec![finding::statement(group.first)];
    lines.extend(finding::details(run, group.first));
    let others =
        group.others().into_iter().map(|other| format!("{:10}{}", "also", finding::statement_with_places(&other)));
    lines.extend(few(others.collect()));
    Annotation { title: format!("{} ({})", group.first.id, group.places()), lines }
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
    let data = |text: &String| text::plain(text).replace('%', "%25");
    let command = |Annotation { title, lines }| {
        let title = data(&format!("mcproof: {title}")).replace(':', "%3A").replace(',', "%2C");
        format!("::{level} title={title}::{}\n", lines.iter().map(data).collect::<Vec<_>>().join("%0A"))
    };
    annotations.into_iter().map(command).collect()
}
