//! A user's own suite: how it is read, what a mistake in it looks like, and its published schema.

use mcproof::spec::Transport;
use mcproof::verdict::Outcome;

use crate::harness::{check, mcproof};

const OWN: &str = r#"# Echoes.
- id: echo/repeats
  about: The tool says what it is told.
  steps:
    - for: {text: [plain, "$$dollar", "é"]}
      request: {method: tools/call, params: {name: echo, arguments: {text: $text}}}
      expect: {result: {content: [{text: $text}]}}

- id: echo/wrong
  about: An expectation that is not met.
  steps:
    - request: {method: tools/list}
      expect: {result: {tools: {$each: {name: echo}}}}

- id: erase/guarded
  about: A tool outside the policy is not called.
  steps:
    - request: {method: tools/call, params: {name: erase_records}}
"#;

#[test]
fn a_suite_reads_the_same_however_it_was_saved() {
    let folder = tempfile::Builder::new().prefix("with spaces").tempdir().unwrap();
    for text in [OWN.to_owned(), format!("\u{feff}{}\r\n\r\n", OWN.replace('\n', "\r\n"))] {
        std::fs::write(folder.path().join("Own.YML"), text).unwrap();
        let checked = check(&["--suite", folder.path().to_str().unwrap()], Transport::Stdio, &[]);
        let outcomes = ["echo/repeats", "echo/wrong", "erase/guarded", "ids/zero"].map(|id| checked.outcome(id));
        assert_eq!(outcomes, [Some(Outcome::Pass), Some(Outcome::Fail), Some(Outcome::Untested), None]);
    }
}

#[test]
fn a_mistake_is_shown_with_its_line_and_a_caret() {
    let mistakes = [
        ("expect: {result: {content", "expcet: {result: {content"),
        ("expect: {result: {content", "expect: {reslut: {content"),
        ("{text: $text}}}", "{text: $txet}}}"),
        ("$each", "$eahc"),
        ("id: echo/wrong", "id: echo/repeats"),
        ("  about: An expectation", "  covers: [server/tools#capabilitys/1]\n  about: An expectation"),
        ("  about: An expectation", "  when: {transport: htp}\n  about: An expectation"),
        ("{method: tools/list}", "{method: tools/list"),
        ("- request: {method: tools/list}", "- alive: true\n      request: {method: tools/list}"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let messages = mistakes.map(|(right, wrong)| {
        std::fs::write(folder.path().join("own.yaml"), OWN.replacen(right, wrong, 1)).unwrap();
        let output =
            mcproof().current_dir(&folder).args(["server", "--suite", "own.yaml", "--", "true"]).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    });
    insta::assert_snapshot!(messages.join("\n"));
}

/// `INSTA_UPDATE=always` rewrites the file.
#[test]
fn the_published_schema_is_current_and_admits_the_built_in_suites() {
    let (path, schema) = (concat!(env!("CARGO_MANIFEST_DIR"), "/schemas/suite.schema.json"), mcproof::case::schema());
    let text = format!("{schema:#}\n");
    if std::env::var_os("INSTA_UPDATE").is_some_and(|update| update == "always") {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "out of date: run this test with INSTA_UPDATE=always");

    let validator = jsonschema::validator_for(&schema).unwrap();
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let extensions = root.join("src/extension").read_dir().unwrap().flatten().map(|entry| entry.path().join("cases"));
    let areas = extensions.chain([root.join("suites")]).flat_map(|cases| cases.read_dir()).flatten().flatten();
    for file in areas.flat_map(|area| area.path().read_dir().unwrap().flatten()) {
        let options = serde_saphyr::options! { strict_booleans: true };
        let cases = serde_saphyr::from_slice_with_options(&std::fs::read(file.path()).unwrap(), options).unwrap();
        assert_eq!(validator.validate(&cases).map_err(|error| error.to_string()), Ok(()), "{:?}", file.path());
    }
    assert!(!validator.is_valid(&serde_json::json!([{"id": "a", "about": "b", "steps": [{"expcet": {}}]}])));
}

#[test]
fn a_suite_of_which_no_case_runs_has_no_verdict() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, OWN).unwrap();
    let flags = ["--suite", file.path().to_str().unwrap(), "--skip", "echo/*"];
    let checked = check(&flags, Transport::Stdio, &[]);
    assert!(checked.status == 3 && checked.text.contains("allow it with --call"), "{}", checked.text);
}
