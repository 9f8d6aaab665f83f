//! SARIF 2.1.0, for code scanning.

use std::collections::BTreeMap;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::digest::{self, Lane};
use super::text;
use crate::verdict::{Outcome, Run, Status, Verdict};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const NOT_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn render(run: &Run) -> String {
    let is_result = |verdict: &&Verdict| verdict.outcome > Outcome::Pass && verdict.outcome != Outcome::Error;
    let findings: Vec<_> = run.results.iter().filter(is_result).collect();
    let rules: BTreeMap<_, _> = findings.iter().rev().map(|verdict| (&verdict.id, *verdict)).collect();

    let errors = run.results.iter().filter(|verdict| verdict.outcome == Outcome::Error);
    let mut problems: Vec<_> = errors.map(|verdict| format!("{}: {}", verdict.id, verdict.message)).collect();
    problems.extend(run.no_verdict.clone());
    problems.extend(run.stale.iter().map(|stale| format!("The baseline lists {}. {}", stale.entry.id, stale.reason)));
    let problems = problems.iter().map(|problem| json!({"level": "error", "message": message(problem)}));

    text::json(&json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "mcproof",
                "version": run.mcproof,
                "rules": Vec::from_iter(rules.into_values().map(rule)),
            }},
            "invocations": [{
                "executionSuccessful": run.status() != Status::NoVerdict,
                "exitCode": run.status() as u8,
                "toolExecutionNotifications": Vec::from_iter(problems),
            }],
            "results": Vec::from_iter(findings.iter().map(|verdict| result(run, verdict))),
        }],
    }))
}

fn rule(verdict: &Verdict) -> Value {
    let about = if verdict.about.is_empty() { &verdict.id } else { &verdict.about };
    let mut rule = json!({
        "id": text::plain(&verdict.id),
        "shortDescription": message(about),
        "fullDescription": message(about),
        "help": message(&format!("{about} See {}.", verdict.clauses.join(", "))),
        "properties": {"tags": ["mcp"]},
    });
    if let Some(link) = digest::links(verdict).into_iter().find_map(|(_, link)| link) {
        rule["helpUri"] = link.into();
    }
    rule
}

fn result(run: &Run, verdict: &Verdict) -> Value {
    let level = match verdict.outcome {
        Outcome::Note => "note",
        Outcome::Warn if !run.strict => "warning",
        _ => "error",
    };
    let key = text::plain(&format!("{} {}", verdict.id, verdict.key().place()));
    let suppression = verdict.excused.then(|| json!({"kind": "external", "justification": "In the baseline."}));
    json!({
        "ruleId": text::plain(&verdict.id),
        "level": level,
        "message": message(&format!("{} ({})", digest::statement(verdict), Lane::of(verdict))),
        "locations": [{
            "physicalLocation": {"artifactLocation": {"uri": place(run, verdict)}, "region": {"startLine": 1}},
            "logicalLocations": [{"name": text::plain(verdict.subject.as_ref().unwrap_or(&verdict.id))}],
        }],
        // The one fingerprint that GitHub reads. Without it, all findings in one file would be one alert.
        "partialFingerprints": {"primaryLocationLineHash": key},
        "suppressions": Vec::from_iter(suppression),
        "properties": {
            "revision": verdict.revision,
            "transport": verdict.transport,
            "details": digest::account(run, verdict),
        },
    })
}

/// A finding has no line of source, but code scanning insists on a file: the script that was launched is the nearest.
fn place(run: &Run, verdict: &Verdict) -> String {
    const SCRIPTS: [&str; 8] = ["py", "js", "mjs", "cjs", "ts", "rb", "php", "go"];
    let is_script = |word: &&String| {
        let path = Path::new(word);
        path.is_relative() && path.extension().is_some_and(|found| SCRIPTS.iter().any(|script| found == *script))
    };
    let script = run.arguments.iter().skip_while(|word| *word != "--").find(is_script);
    let path = script.map_or(format!("mcp-{}", verdict.side), |script| script.trim_start_matches("./").to_owned());
    utf8_percent_encode(&path, NOT_IN_PATH).to_string()
}

/// In SARIF's plain text, braces make placeholders and brackets make links.
fn message(text: &str) -> Value {
    let text = text::plain(text).replace('{', "{{").replace('}', "}}").replace("](", "\\]\\(");
    json!({"text": text})
}
