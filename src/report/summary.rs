//! What every format says about a whole run: its title, its verdict, and what that rests on.

use super::groups::{Counts, places, reasons};
use super::{text, tools};
use crate::spec::clauses;
use crate::verdict::{Layer, Outcome, Run, Status, Verdict, counted};
use crate::wire::Side;

/// What the target calls itself or, failing that, its address.
pub fn title(run: &Run) -> String {
    match (&run.target.name, &run.target.version) {
        (Some(name), Some(version)) => format!("{name} {version}"),
        (Some(name), None) => name.clone(),
        (None, _) => run.target.address.clone(),
    }
}

/// The verdict in a word, with the outcome whose colour it takes.
pub fn headline(status: Status) -> (&'static str, Outcome) {
    match status {
        Status::Passed => ("Passed", Outcome::Pass),
        Status::Failed => ("Failed", Outcome::Fail),
        Status::BadUsage | Status::NoVerdict => ("No verdict", Outcome::Error),
    }
}

/// The counts behind the headline, or why there is no verdict.
pub fn explanation(run: &Run) -> String {
    if let Some(reason) = &run.no_verdict {
        return reason.clone();
    }
    if run.results.iter().all(|verdict| verdict.outcome < Outcome::Pass) {
        return match (run.shard, reasons(run, Outcome::Untested).first().or(reasons(run, Outcome::Skip).first())) {
            (Some(shard), _) => format!("nothing in shard {shard} could be tested; `mcproof report` merges the shards"),
            (None, Some((reason, ids))) => format!("nothing was tested; {}: {reason}", ids[0]),
            (None, None) => "nothing was tested".to_owned(),
        };
    }
    let counts = Counts::of_findings(&run.results);
    let parts = [
        (counts.of(Outcome::Error), "error", " of mcproof's own"),
        (counts.of(Outcome::Fail), "failure", ""),
        (counts.of(Outcome::Warn), "warning", if run.strict { " (strict)" } else { "" }),
        (counts.of(Outcome::Note), "note", ""),
        (run.stale.len(), "stale finding", " in the baseline"),
        (counts.known, "known finding", ""),
        (counts.of(Outcome::Pass), "check", " passed"),
        (counts.of(Outcome::Untested), "check", " untested"),
    ];
    let parts = parts.iter().filter(|part| part.0 > 0).map(|(count, noun, rest)| counted(*count, noun) + rest);
    let tools = tools::counts(run).map(|counts| format!("; {counts}"));
    parts.collect::<Vec<_>>().join(", ") + &tools.unwrap_or_default()
}

/// The heading of what a server of the legacy era has to change.
pub const UPGRADE: &str = "To speak 2026-07-28";

/// What the top of every report says: the kind of run, how much it exercised, and what limited it. Each has a label.
pub fn overview(run: &Run) -> Vec<(&'static str, String)> {
    if run.results.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![("run", format!("{} on {}.", kind(run), places(&run.results)))];
    lines.extend(run.fuzzing.iter().map(|fuzzing| ("inputs", fuzzing.to_string())));
    lines.push(("exercised", exercised(run)));
    if !run.fixtures.is_empty() {
        let tools = counted(run.fixtures.len(), "tool");
        let sentence = "The server lists the official test fixtures";
        lines.push(("fixtures", format!("{sentence}, so {tools} could be called without a read-only hint.")));
    }
    lines.extend(super::hosts::summary(run).map(|sentence| ("hosts", sentence)));
    lines.extend(limits(run).into_iter().map(|limit| ("limit", limit)));
    lines
}

/// The overview as lines of plain text.
pub fn overview_lines(run: &Run) -> Vec<String> {
    overview(run).into_iter().map(|(label, sentence)| text::plain(&format!("{label}: {sentence}"))).collect()
}

fn verb(run: &Run) -> &str {
    run.arguments.first().map_or("", String::as_str)
}

fn kind(run: &Run) -> String {
    match verb(run) {
        _ if run.fuzzing.is_some() => format!("Fuzzed a {}", side(run)),
        "watch" => "Watched a client and a server".to_owned(),
        "replay" => format!("Replayed reproducers against a {}", side(run)),
        _ => format!("Checked a {}", side(run)),
    }
}

fn side(run: &Run) -> Side {
    run.results.first().map_or(Side::Server, |verdict| verdict.side)
}

fn exercised(run: &Run) -> String {
    let checks = Counts::of_checks(&run.results);
    let exercised = checks.applicable() - checks.of(Outcome::Untested);
    if run.fuzzing.is_some() || matches!(verb(run), "watch" | "replay") {
        format!("{}, which the traffic happened to reach.", counted(exercised, "check"))
    } else {
        format!("{exercised} of {}{}.", counted(checks.applicable(), "applicable check"), musts_exercised(run))
    }
}

/// How many MUSTs of the newest revision in the run those checks cover, as the end of a sentence.
fn musts_exercised(run: &Run) -> String {
    let exercised = || run.results.iter().filter(|verdict| verdict.outcome >= Outcome::Pass);
    let Some(revision) = exercised().map(|verdict| verdict.revision).max() else { return String::new() };
    let cited = exercised().filter(|verdict| verdict.revision == revision).flat_map(|verdict| &verdict.clauses);
    match clauses::count_musts(cited.map(String::as_str), revision) {
        0 => String::new(),
        musts => format!(", on {} of {revision}", counted(musts, "MUST")),
    }
}

/// All that kept the run from doing more, a sentence for each.
fn limits(run: &Run) -> Vec<String> {
    let mut options = if verb(run) == "replay" { Vec::new() } else { run.selection.clone() };
    if !run.layers.is_empty() {
        options.push(format!("--layer {}", Vec::from_iter(run.layers.iter().map(Layer::to_string)).join(",")));
    }
    options.extend(run.shard.map(|shard| format!("--shard {shard}")));
    let mut limits = Vec::new();
    if !options.is_empty() {
        limits.push(format!("The checks were chosen with `{}`.", options.join(" ")));
    } else if run.partial && matches!(verb(run), "server" | "client") {
        limits.push("Only some of the checks were chosen.".to_owned());
    }
    if let Some(fuzzing) = &run.fuzzing {
        if !fuzzing.limits.is_empty() {
            limits.push(format!("The campaign was limited: {}.", fuzzing.limits.join("; ")));
        }
        if !fuzzing.slow.is_empty() {
            limits.push(format!("Too slow to fuzz without --timeout: {}.", fuzzing.slow.join("; ")));
        }
    }
    limits.extend(run.limits.iter().cloned());
    limits.extend(tools::limits(run));
    if !run.upgrade.is_empty() {
        limits.push("The server does not speak 2026-07-28, so the checks of that revision did not run.".to_owned());
    }
    limits
}

/// The heading under which a finding stands.
pub fn heading(run: &Run, finding: &Verdict) -> &'static str {
    match finding.layer() {
        _ if finding.excused => "In the baseline",
        Layer::Application if side(run) == Side::Client && verb(run) != "watch" => "In the application",
        Layer::Application => "In the tools, resources and prompts",
        Layer::Deployment => "In the deployment",
        Layer::Protocol => "In the protocol, which an SDK usually implements",
    }
}

pub struct Legend {
    /// One character, for those who do not see the outcome's colour.
    pub mark: &'static str,
    pub emoji: &'static str,
    pub meaning: &'static str,
}

pub fn legend(outcome: Outcome) -> Legend {
    let (mark, emoji, meaning) = match outcome {
        Outcome::Pass => ("✓", "✅", "exercised and held"),
        Outcome::Fail => ("✗", "❌", "a MUST is broken"),
        Outcome::Warn => ("!", "⚠️", "a SHOULD is broken"),
        Outcome::Note => ("i", "ℹ️", "legal, but worth knowing"),
        Outcome::Error => ("E", "🛑", "mcproof's own error"),
        Outcome::Untested => ("?", "❔", "applies, but was not exercised"),
        Outcome::Skip => ("–", "–", "does not apply, or was not run"),
    };
    Legend { mark, emoji, meaning }
}

/// For a section in which nothing is broken, but not all was exercised.
pub const PARTLY_TESTED: Legend = Legend { mark: "◐", emoji: "◐", meaning: "held as far as exercised" };

/// The mark of some checks as a whole. Only those that were all exercised get a tick.
pub fn legend_of_checks(counts: &Counts) -> Legend {
    if counts.is_partly_tested() { PARTLY_TESTED } else { legend(counts.worst()) }
}
