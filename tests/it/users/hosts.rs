//! The rules of hosts.

use std::collections::BTreeSet;
use std::time::Duration;

use insta::assert_snapshot;
use mcproof::internals::hosts::{self, Observed};
use mcproof::internals::spec::{Revision, Transport};
use mcproof::internals::verdict::{Outcome, Verdict};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{check, lines, object};
use crate::strategies::{json as any_json, seeded};

fn tool(name: &str, members: Value) -> Value {
    let mut tool = json!({"name": name, "description": "Finds notes.", "inputSchema": object(json!({}))});
    tool.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    tool
}

fn taking(name: &str, argument: Value) -> Value {
    tool(name, json!({"inputSchema": object(json!({"a": argument}))}))
}

fn giving(name: &str, member: Value) -> Value {
    tool(name, json!({"outputSchema": object(json!({"a": member}))}))
}

fn notes(server: &Observed) -> Vec<Verdict> {
    let verdicts = hosts::judge(server, Revision::LEGACY, Transport::Stdio);
    verdicts.into_iter().filter(|verdict| verdict.outcome == Outcome::Note).collect()
}

fn ids(tool: Value) -> Vec<String> {
    notes(&Observed { tools: Some(&[tool]), ..Observed::default() }).into_iter().map(|note| note.id).collect()
}

#[test]
fn each_check_finds_its_habit() {
    let text = json!({"type": "string"});
    let input = |schema: Value| json!({"inputSchema": schema});
    let mut tools = vec![
        tool("notes.find", json!({})),
        tool(&"n".repeat(65), json!({})),
        tool("silent", json!({"description": ""})),
        tool("long", json!({"description": "a".repeat(3000)})),
        tool("longer", json!({"description": "a".repeat(5000)})),
        tool("key", input(object(json!({"filter[tag]": text})))),
        tool("either", input(json!({"type": "object", "properties": {}, "oneOf": [{}]}))),
        tool("bare", input(json!({"type": "object"}))),
        tool("undefined", input(json!({"type": "object", "properties": {}, "required": ["a"]}))),
        tool(
            "defined",
            input(json!({"properties": {"a": {"$ref": "#/$defs/a", "title": "A"}}, "$defs": {"a": {"type": "array"}}})),
        ),
        taking("list", json!({"anyOf": [{"type": "array"}, {"type": "array", "maxItems": 1}]})),
        taking("pair", json!({"type": "array", "items": [text, text]})),
        taking("any", json!(true)),
        taking("untyped", json!({"title": "A"})),
        taking("level", json!({"type": "integer", "enum": [1, 2]})),
        taking("optional", json!({"type": ["string", "null"]})),
        taking("positive", json!({"type": "integer", "exclusiveMinimum": 0})),
        taking("ahead", json!({"type": "string", "pattern": "^(?!none)"})),
        taking("bracket", json!({"type": "string", "pattern": r"^[a[\]]$"})),
        giving("escape", json!({"type": "string", "pattern": r"^id\:"})),
        giving("tuple", json!({"type": "array", "prefixItems": [text], "items": false})),
        giving("outside", json!({"$ref": "urn:other"})),
        giving("nullable", json!({"nullable": true})),
        tool("old", json!({"outputSchema": {"$schema": "http://json-schema.org/draft-07/schema#", "type": "object"}})),
        tool("large", json!({})),
        tool("larger", json!({"_meta": {"anthropic/maxResultSizeChars": 90_000}})),
    ];
    tools.extend((tools.len()..129).map(|number| tool(&format!("plain_{number}"), json!({}))));
    let notes = notes(&Observed {
        instructions: &"a".repeat(5000),
        tools: Some(&tools),
        result_lengths: [("large", 60_000), ("larger", 60_000)].into(),
        start: Some(Duration::from_secs(12)),
        speaks_legacy: Some(false),
    });
    let found: BTreeSet<_> = notes.iter().map(|note| note.id.as_str()).collect();
    assert_eq!(found, hosts::checks().map(|check| check.id).collect());
    assert_snapshot!(String::from_iter(notes.iter().map(|note| format!("{}: {}\n", note.id, note.message))));
}

#[test]
fn data_is_not_taken_for_a_schema() {
    let named =
        object(json!({"const": {"type": "string"}, "items": {"type": "string"}, "pattern": {"type": "string"}}));
    assert_eq!(ids(taking("names", named)), [""; 0]);
    assert_eq!(ids(taking("default", json!({"type": "object", "default": {"type": "array"}}))), [""; 0]);
    assert_eq!(ids(giving("output", json!({"type": ["array", "null"], "enum": [1], "pattern": "(?=a)"}))), [""; 0]);
}

/// As Node.js compiles them with the `u` flag.
#[test]
fn patterns_are_read_as_javascript_does() {
    let refused = |pattern: &str| !ids(giving("a", json!({"pattern": pattern}))).is_empty();
    let valid =
        r"^[\w.-]+$ [-\w] [^-\d] [a-z-\d] [\-\]] \p{L}{2,} \u{1F600} (?<x>a)\k<x> (?<!a)b a{1,2}? \/\. [{}(?P] \++";
    for pattern in valid.split(' ') {
        assert!(!refused(pattern), "{pattern}");
    }
    for pattern in r"\: \- \_ [\w-.] [a-\d] (?P<x>a) (?i)a \Aa\Z a{,2} {a} a] a++ \pL \é".split(' ') {
        assert!(refused(pattern), "{pattern}");
    }
    assert_eq!(ids(taking("a", json!({"type": "string", "pattern": r"\(?=[(?!]"}))), [""; 0]);
}

#[test]
fn a_note_fails_only_for_a_host_that_is_named() {
    let offer =
        json!({"tools": [tool("notes.find", json!({})), tool("long", json!({"description": "a".repeat(3000)}))]});
    let only = ["--only", "hosts/name-*,hosts/description-*"];
    for (host, status) in [("cursor", 0), ("claude-code", 0), ("cursor,OpenAI", 1), ("claude", 1), ("all", 1)] {
        assert_eq!(check(&offer, &[&only[..], &["--host", host]].concat()).status, status, "{host}");
    }
    let checked = check(&offer, &[&only[..], &["--verbose"]].concat());
    assert_eq!(checked.status, 0);
    let is_shown = |line: &&str| {
        ["Hosts", "hosts ", "long ", "notes.find "].iter().any(|start| line.starts_with(start))
            && !line.contains("--call")
    };
    assert_snapshot!(Vec::from_iter(checked.text.lines().filter(is_shown)).join("\n"));

    let unknown = crate::harness::mcproof().args(["server", "--host", "clod", "--", "x"]).output().unwrap();
    assert!(String::from_utf8_lossy(&unknown.stderr).contains("there is no host `clod`"));
}

#[test]
fn a_server_of_only_the_stateless_era_is_lost_to_older_clients() {
    let flags = ["--host", "typescript-sdk", "--only", "hosts/legacy-revision", "--revision", "2026-07-28"];
    for (serve, status) in [(&["--revision", "2026-07-28"][..], 1), (&[], 0)] {
        let checked = crate::harness::check(&flags, Transport::Stdio, serve);
        assert_eq!(checked.status, status, "{}", checked.text);
    }
}

#[test]
fn a_long_result_is_seen_in_an_ordinary_call() {
    let tools = [tool("dump", json!({"annotations": {"readOnlyHint": true}}))];
    let checked =
        check(&json!({"tools": tools, "text": "é".repeat(50_001)}), &["--only", "tools/callable", "--host", "claude"]);
    assert!(
        lines(&checked).contains("fail hosts/result-length: The tool `dump` gave a result of 50001"),
        "{}",
        checked.text
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_tool_can_be_judged(schema in any_json("properties|items|type|\\$ref|enum|anyOf|array"), pattern in r"[\\\[\]{}()?<=^pu1,+é-]{0,12}") {
        let tool = tool("a", json!({"inputSchema": schema, "outputSchema": {"pattern": pattern}}));
        for note in notes(&Observed { tools: Some(&[tool]), ..Observed::default() }) {
            prop_assert!(!note.hosts.is_empty() && note.message.starts_with("The tool `a` has "));
        }
    }
}
