//! The official fixtures: when they are held to their descriptions, and the page that maps the official scenarios.

use std::collections::HashSet;

use mcproof::internals::case::Suite;
use mcproof::internals::checks;
use mcproof::internals::verdict::Outcome;
use serde_json::{Value, json};

use crate::harness::{judge, mcproof};
use crate::hostile::server;

/// What `conformance list` of 0.2.0-alpha.12 shows.
const OFFICIAL_SCENARIOS: usize = 115;

/// Lists these tools, which all return text.
fn texts(method: &str, tools: &[(&str, Value)]) -> Option<Value> {
    let tool =
        |(name, hints): &(&str, Value)| json!({"name": name, "inputSchema": {"type": "object"}, "annotations": hints});
    Some(match method {
        "tools/list" => json!({"tools": Vec::from_iter(tools.iter().map(tool))}),
        _ => json!({"content": [{"type": "text", "text": "a"}]}),
    })
}

fn outcomes(url: &str) -> Vec<(Outcome, Option<String>)> {
    let checked = judge("server", &["--url", url, "--revision", "2025-11-25", "--only", "fixtures/tool-content"]);
    let own = checked.run.results.into_iter().filter(|it| it.id == "fixtures/tool-content");
    own.map(|it| (it.outcome, it.subject)).collect()
}

#[test]
fn only_a_fixture_that_is_listed_and_may_be_called_can_fail() {
    let url = server(|method, _| {
        let (plain, destructive) = (json!({}), json!({"destructiveHint": true}));
        let tools =
            [("test_simple_text", plain.clone()), ("test_image_content", plain), ("test_audio_content", destructive)];
        texts(method, &tools)
    });
    assert_eq!(outcomes(&url), [(Outcome::Fail, Some("test_image_content".to_owned()))]);
}

#[test]
fn one_tool_with_the_name_of_a_fixture_is_no_fixture() {
    let url = server(|method, _| texts(method, &[("test_image_content", json!({"readOnlyHint": true}))]));
    assert_eq!(outcomes(&url), [(Outcome::Skip, None)]);
}

#[test]
fn each_official_scenario_is_mapped_to_checks_that_exist() {
    let suite = Suite::built_in().unwrap();
    let ids: HashSet<_> = checks::all(&suite).map(|check| check.id).collect();
    let (_, tables) = include_str!("../../docs/official-suite.md").split_once("## Scenarios").unwrap();
    let mut scenarios = HashSet::new();
    for row in tables.lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<Vec<_>> = row.split('|').map(|cell| cell.split('`').skip(1).step_by(2).collect()).collect();
        assert!(cells[1].iter().all(|scenario| scenarios.insert(*scenario)), "mapped twice: {row}");
        assert!(!cells[2].is_empty(), "no check: {row}");
        assert_eq!(cells[2].iter().find(|id| !ids.contains(*id)), None, "no such check: {row}");
    }
    assert_eq!(scenarios.len(), OFFICIAL_SCENARIOS);
}

#[test]
fn a_required_case_fails_where_it_applies_but_cannot_be_exercised() {
    let url = server(|method, _| texts(method, &[]));
    let only = "fixtures/tool-error,fixtures/progress,fixtures/sampling,lists/answered";
    let required = "fixtures/tool-*,fixtures/sampling,lists/*";
    let checked = judge("server", &["--url", &url, "--revision", "2026-07-28", "--only", only, "--require", required]);
    let failed = checked.findings().filter(|it| it.outcome == Outcome::Fail);
    let findings: Vec<_> = failed.map(|it| (&*it.id, it.subject.as_deref(), &*it.message)).collect();
    let message = "the case is required, but was not exercised: the server does not list the official fixture for it";
    assert_eq!((checked.status, findings), (1, vec![("fixtures/tool-error", Some("--require"), message)]));
    assert!(checked.text.contains("Nothing shows that this feature works."), "{}", checked.text);

    let mistyped = mcproof().args(["server", "--url", &url, "--require", "fixture/*"]).output().unwrap();
    assert_eq!(mistyped.status.code(), Some(2));
}
