//! SARIF 2.1.0, for code scanning. GitHub ignores `suppressions`, so what the baseline excuses is left out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::groups::Column;
use super::{finding, summary, text};
use crate::verdict::{Outcome, Run, Status, Verdict, counted};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// GitHub refuses a run with more.
const MAX_RESULTS: usize = 25_000;
const NOT_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn render(run: &Run) -> String {
    let is_result = |verdict: &&Verdict| verdict.outcome > Outcome::Pass && verdict.outcome != Outcome::Error;
    let mut findings: Vec<_> = run.results.iter().filter(is_result).filter(|verdict| !verdict.excused).collect();
    findings.sort_by_key(|verdict| Reverse(verdict.outcome));
    let left_out = findings.drain(findings.len().min(MAX_RESULTS)..).count();
    let rules: BTreeMap<_, _> = findings.iter().rev().map(|verdict| (&verdict.id, *verdict)).collect();

    let errors = run.results.iter().filter(|verdict| verdict.outcome == Outcome::Error);
    let mut problems: Vec<_> = errors.map(|verdict| format!("{}: {}", verdict.id, verdict.message)).collect();
    problems.extend(run.no_verdict.clone());
    problems.extend((left_out > 0).then(|| format!("The JSON report has {}.", counted(left_out, "more finding"))));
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
                "properties": {"overview": summary::overview_lines(run)},
                "toolExecutionNotifications": Vec::from_iter(problems),
            }],
            "results": Vec::from_iter(findings.iter().map(|verdict| result(run, verdict))),
        }],
    }))
}

fn rule(verdict: &Verdict) -> Value {
    let about = if verdict.about.is_empty() { &verdict.id } else { &verdict.about };
    let advice: String = [&verdict.impact, &verdict.fix].into_iter().flatten().map(|it| format!(" {it}")).collect();
    let mut rule = json!({
        "id": text::plain(&verdict.id),
        "shortDescription": message(about),
        "fullDescription": message(about),
        "help": message(&format!("{about}{advice} See {}.", verdict.clauses.join(", "))),
        "properties": {"tags": ["mcp", verdict.layer()]},
    });
    if let Some(link) = finding::links(verdict).into_iter().find_map(|(_, link)| link) {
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
    let file = run.file.clone().unwrap_or_else(|| format!("mcp-{}", verdict.side));
    json!({
        "ruleId": text::plain(&verdict.id),
        "level": level,
        "message": message(&format!("{} ({})", finding::statement(verdict), Column::of(verdict))),
        "locations": [{
            // With a `startLine`, the upload action hashes that line, and warns of each fingerprint that differs.
            "physicalLocation": {"artifactLocation": {"uri": utf8_percent_encode(&file, NOT_IN_PATH).to_string()}},
            "logicalLocations": [{"name": text::plain(verdict.subject.as_ref().unwrap_or(&verdict.id))}],
        }],
        // The one fingerprint that GitHub reads. Without it, all findings in one file would be one alert.
        "partialFingerprints": {"primaryLocationLineHash": key},
        "properties": {
            "revision": verdict.revision,
            "transport": verdict.transport,
            "details": finding::details(run, verdict),
        },
    })
}

/// The file in which to place the findings of a run with these arguments, relative to the repository of the current
/// folder. Code scanning insists on a file, and the nearest is the script that was launched, or else the config file.
pub fn file(arguments: &[String]) -> Option<String> {
    const SCRIPTS: [&str; 10] = ["py", "js", "mjs", "cjs", "ts", "mts", "rb", "php", "go", "sh"];
    let here = Path::new(".").canonicalize().ok()?;
    let workspace = || PathBuf::from(std::env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok();
    let checkout = here.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned);
    let root = checkout.or_else(workspace).unwrap_or(here);

    let mut parts = arguments.splitn(2, |word| word == "--");
    let options = parts.next()?;
    let command = parts.next().unwrap_or_default();
    let is_script = |word: &&str| Path::new(word).extension().is_some_and(|end| SCRIPTS.iter().any(|it| end == *it));
    let after_flag = options.windows(2).filter(|pair| pair[0] == "--config").map(|pair| pair[1].as_str());
    let configs = after_flag.chain(options.iter().filter_map(|word| word.strip_prefix("--config=")));
    let mut candidates = command.iter().map(String::as_str).filter(is_script).chain(configs).chain(["mcproof.toml"]);
    candidates.find_map(|path| {
        let path = Path::new(path).canonicalize().ok().filter(|path| path.is_file())?;
        let steps: Option<Vec<_>> = path.strip_prefix(&root).ok()?.iter().map(|step| step.to_str()).collect();
        Some(steps?.join("/"))
    })
}

/// In SARIF's plain text, braces make placeholders and brackets make links.
fn message(text: &str) -> Value {
    let text = text::plain(text).replace('{', "{{").replace('}', "}}").replace("](", "\\]\\(");
    json!({"text": text})
}
