//! `list`, `explain`, `coverage` and `demo`. What is compared whole comes from a suite of the test's own.

use insta::assert_snapshot;
use serde_json::Value;

use super::Folder;

const SUITE: &str = "\
- id: mine/unknown-method
  about: An unknown method is refused.
  covers: [json-rpc#error_object, schema#JSONRPCErrorResponse]
  level: should
  grading: JSON-RPC names the code, and no page of MCP repeats it.
  when: {since: 2025-11-25, transport: [stdio, http]}
  steps:
    - request: {method: no/such}
      expect: {error: {code: -32601}}
- id: mine/tools
  about: Tools are listed.
  steps:
    - request: {method: tools/list}
";

fn folder() -> Folder {
    let folder = Folder::with(&[]);
    folder.write("mine.yaml", SUITE);
    folder
}

#[test]
fn list_shows_what_matches() {
    let folder = folder();
    assert_snapshot!("list", folder.run("list mine/* --suite mine.yaml").stdout);
    assert!(folder.refusal("list mine/tols --suite mine.yaml").contains("did you mean `mine/tools`?"));
    let all = folder.run("list").stdout;
    assert!(mcproof::internals::monitor::checks().all(|rule| all.contains(rule.id)));
}

#[test]
fn explain_knows_cases_and_clauses() {
    let folder = folder();
    assert_snapshot!("explain", folder.run("explain mine/unknown-method --suite mine.yaml").stdout);
    for clause in ["json-rpc#error_object", "schema#JSONRPCErrorResponse"] {
        let text = folder.run(&format!("explain {clause} --suite mine.yaml")).stdout;
        assert!(text.contains("https://") && text.contains("check     mine/unknown-method"), "{text}");
    }
    assert!(folder.refusal("explain mine/unknwon-method --suite mine.yaml").contains("mean `mine/unknown-method`?"));
    assert!(folder.refusal("explain json-rpc#eror_object").contains("mean `json-rpc#error_object`"));
}

#[test]
fn explain_names_the_fault_that_proves_a_check() {
    let text = Folder::with(&[]).run("explain ids/negative").stdout;
    assert!(text.contains("mcproof serve --fault ids/negative\n"), "{text}");
}

#[test]
fn coverage_adds_up() {
    let folder = folder();
    let json: Value = serde_json::from_str(&folder.run("coverage --json -").stdout).unwrap();
    let count = |status: &str| json["clauses"].as_array().unwrap().iter().filter(|row| row["status"] == status).count();
    let tables = folder.run("coverage").stdout;
    let rows = tables.lines().filter(|row| row.starts_with("  ") && !row.contains("every"));
    let checked: usize = rows.map(|row| row.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap()).sum();
    assert!(checked > 0 && checked == count("checked"), "{tables}");
    assert_eq!(
        folder.run("coverage --todo").stdout.lines().filter(|row| row.starts_with("todo")).count(),
        count("todo")
    );
}

#[test]
fn the_demo_passes_then_fails_and_leaves_a_report() {
    let folder = Folder::with(&[]);
    let ran = folder.run("demo");
    assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
    let (clean, faulty) = ran.stdout.split_once("2. The same server").unwrap();
    assert!(clean.contains("Passed: ") && faulty.matches("\nFAIL  ").count() >= 3, "{}", ran.stdout);
    assert!(folder.read("mcproof-demo.html").contains("<strong>Failed</strong>"));
}
