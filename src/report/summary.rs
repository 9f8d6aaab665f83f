//! What every format says about a whole run: its title, its verdict, and what that rests on.

use super::groups::reasons;
use crate::verdict::{Outcome, Run, Status, counted};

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
    let new = |outcome| run.results.iter().filter(|verdict| verdict.outcome == outcome && !verdict.excused).count();
    let excused = run.results.iter().filter(|verdict| verdict.excused).count();
    let parts = [
        (new(Outcome::Error), "error", " of mcproof's own"),
        (new(Outcome::Fail), "failure", ""),
        (new(Outcome::Warn), "warning", if run.strict { " (strict)" } else { "" }),
        (run.stale.len(), "stale finding", " in the baseline"),
        (excused, "known finding", ""),
        (new(Outcome::Pass), "check", " passed"),
        (if run.count(Outcome::Pass) == 0 { new(Outcome::Note) } else { 0 }, "note", ""),
        (new(Outcome::Untested), "check", " untested"),
    ];
    let parts = parts.iter().filter(|part| part.0 > 0).map(|(count, noun, rest)| counted(*count, noun) + rest);
    parts.collect::<Vec<_>>().join(", ")
}

/// Says how many tools the call policy kept mcproof from calling, if any.
pub fn left_alone(run: &Run) -> Option<String> {
    let tools = counted(run.tools_left_alone.len(), "tool");
    let advice = "`--call GLOB` or `--call all` allows more";
    (!run.tools_left_alone.is_empty()).then(|| format!("The call policy left {tools} alone; {advice}."))
}

/// What else the verdict rests on: the campaign's figures, and tools that were taken for fixtures.
pub fn remarks(run: &Run) -> Vec<String> {
    let tools = counted(run.fixtures.len(), "tool");
    let fixtures =
        format!("The server lists the official test fixtures, so {tools} could be called without a read-only hint.");
    run.fuzzing.iter().map(ToString::to_string).chain((!run.fixtures.is_empty()).then_some(fixtures)).collect()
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
        Outcome::Skip => ("–", "–", "does not apply"),
    };
    Legend { mark, emoji, meaning }
}
