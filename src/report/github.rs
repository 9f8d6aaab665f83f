//! The workflow commands that make annotations on GitHub Actions. What the baseline excuses gets none.

use super::{digest, text};
use crate::verdict::{Outcome, Run, Status};

pub fn annotations(run: &Run) -> String {
    let mut commands = String::new();
    if run.status() == Status::NoVerdict {
        commands += &command("error", "no verdict", digest::grounds(run).lines().map(str::to_owned).collect());
    }
    for cause in digest::causes(run).iter().filter(|cause| !cause.first.excused) {
        let level = match cause.first.outcome {
            Outcome::Note => continue,
            Outcome::Warn if !run.strict => "warning",
            _ => "error",
        };
        let lines = [digest::statement(cause.first)].into_iter().chain(digest::account(run, cause.first));
        commands += &command(level, &format!("{} ({})", cause.first.id, cause.lanes()), lines.collect());
    }
    for stale in &run.stale {
        let title = format!("stale in the baseline: {} ({})", stale.entry.id, stale.entry.place());
        commands += &command("error", &title, vec![stale.reason.clone()]);
    }
    commands
}

fn command(level: &str, title: &str, lines: Vec<String>) -> String {
    let data = |text: &str| text::plain(text).replace('%', "%25");
    let title = data(&format!("mcproof: {title}")).replace(':', "%3A").replace(',', "%2C");
    format!("::{level} title={title}::{}\n", lines.iter().map(|line| data(line)).collect::<Vec<_>>().join("%0A"))
}
