//! Layers, advice, the hint about SDKs, and counts that agree.

use serde_json::{Value, json};

use super::{Folder, run_of, with};
use crate::harness::MCPROOF;

fn saved(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("{arguments} --json -")).stdout).unwrap()
}

fn result<'a>(run: &'a Value, id: &str) -> &'a Value {
    run["results"].as_array().unwrap().iter().find(|result| result["id"] == id).unwrap()
}

/// A failure and four warnings of the protocol layer, and a warning of each other layer.
fn layered() -> Value {
    run_of(&[
        "ids/zero fail",
        "logging/level-respected warn",
        "http/result-status warn",
        "framing/unique-members warn",
        "framing/no-blank-lines warn",
        "http/loopback-only warn",
        "tools/name-format warn my tool",
    ])
}

#[test]
fn the_authors_findings_come_first_and_the_protocols_warnings_are_folded() {
    let folder = Folder::with(&[("run", &layered())]);
    insta::assert_snapshot!("layers", folder.run("report run.json").stdout);
    assert!(folder.run("report run.json --verbose").stdout.contains("WARN  logging/level-respected"));
}

#[test]
fn a_run_is_judged_on_its_layers_alone() {
    let folder = Folder::with(&[("run", &layered())]);
    folder.write("known.yaml", "- {id: ids/zero, revision: 2026-07-28, transport: stdio}");
    let ran = folder.run("report run.json --layer application,deployment --baseline known.yaml --badge badge");
    assert_eq!(ran.status, 0, "{}", ran.stdout);
    assert!(ran.stdout.contains("`--layer application,deployment`") && ran.stdout.contains("Passed: 2 warnings, 1"));
    assert_eq!(folder.run("report run.json --layer protocol").status, 1);
    let listed = folder.run("list http/* --layer deployment").stdout;
    assert!(listed.contains("http/loopback-only") && !listed.contains("http/result-status"), "{listed}");
}

#[test]
fn a_finding_and_explain_give_the_same_advice() {
    let folder = Folder::with(&[("run", &layered())]);
    let run = saved(&folder, "report run.json");
    let finding = result(&run, "ids/zero");
    assert_eq!(finding["layer"], "protocol");
    for arguments in ["explain ids/zero", "report run.json", "report run.json --junit -", "report run.json --sarif -"] {
        let text = folder.run(arguments).stdout;
        assert!(["impact", "fix"].iter().all(|part| text.contains(finding[part].as_str().unwrap())), "{text}");
    }
}

#[test]
fn a_users_case_has_its_own_advice() {
    let folder = Folder::with(&[]);
    let case = "about: It holds., steps: [{request: {method: tools/list}, expect: {result: {tools: []}}}]";
    let advice = "layer: deployment, impact: Orders are lost., fix: Mount the disk.";
    folder.write("mine.yaml", &format!("[{{id: mine/a, {advice}, {case}}}, {{id: mine/b, {case}}}]"));
    folder.run(&format!("server --suite mine.yaml --revision 2026-07-28 --json run.json -- {MCPROOF} serve"));
    let run = saved(&folder, "report run.json");
    let parts = |id| json!(["layer", "impact", "fix"].map(|part| &result(&run, id)[part]));
    assert_eq!(parts("mine/a"), json!(["deployment", "Orders are lost.", "Mount the disk."]));
    assert_eq!(parts("mine/b"), json!(["application", null, null]));
    assert_eq!(run["selection"], json!(["--suite", "--revision 2026-07-28"]));
    assert!(folder.run("explain mine/a --suite mine.yaml").stdout.contains("fix       Mount the disk."));
}

#[test]
fn every_format_counts_distinct_findings() {
    let mut results = Vec::new();
    for revision in ["2026-07-28", "2025-11-25", "2025-06-18"] {
        let run = run_of(&["a/b fail x", "a/b fail y", "a/c warn x", "a/c warn y", "a/d untested"]);
        let all = run["results"].as_array().unwrap().iter();
        results.extend(all.map(|result| with(result.clone(), "revision", revision.into())));
    }
    let folder = Folder::with(&[("run", &with(run_of(&[]), "results", results.into()))]);
    let ran = folder.run("report run.json --markdown markdown --badge badge");
    for text in [&ran.stdout, &folder.read("markdown")] {
        assert!(text.contains("1 failure, 1 warning, 1 check passed, 1 check untested"), "{text}");
        assert!(text.contains("y: It is a fail. (2026-07-28, 2025-11-25, 2025-06-18 stdio)"), "{text}");
        assert!(text.contains("3 of 4 applicable checks"), "{text}");
    }
    assert!(folder.read("markdown").contains("| distinct | 1 | 1 | 1 | 0 | 1 | 0 |"));
    assert!(folder.read("badge").contains(": 1 failure\""));
}

#[test]
fn a_campaign_says_what_it_was_and_holds_its_reproducers() {
    let folder = Folder::with(&[]);
    let options = "--seed 7 --inputs 30 --revision 2026-07-28 --json run.json";
    let ran = folder.run(&format!("fuzz {options} -- {MCPROOF} serve --fault caching/ttl-valid"));
    assert!(ran.stdout.contains("Fuzzed a server on 2026-07-28 stdio") && ran.stdout.contains("--seed 7"));
    let run: Value = serde_json::from_str(&folder.read("run.json")).unwrap();
    let path = result(&run, "caching/ttl-valid")["reproducer"].as_str().unwrap();
    assert_eq!(run["reproducers"][path], folder.read(path));
    assert!(folder.run("report run.json --markdown -").stdout.contains(&folder.read(path)));
}
