//! A user's own suite: how it is read, what a mistake in it looks like, and its published schema.

use mcproof::internals::case::{NAMED_STEPS, Suite};
use mcproof::internals::spec::Transport;
use mcproof::internals::verdict::Outcome;

use crate::harness::{MCPROOF, check, judge, mcproof};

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
    let (path, schema) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/schemas/suite.schema.json"), mcproof::internals::case::schema());
    let text = format!("{schema:#}\n");
    if std::env::var_os("INSTA_UPDATE").is_some_and(|update| update == "always") {
        std::fs::write(path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == text, "out of date: run this test with INSTA_UPDATE=always");

    let validator = jsonschema::validator_for(&schema).unwrap();
    for case in Suite::built_in().unwrap().cases {
        let options = serde_saphyr::options! { strict_booleans: true };
        let alone = serde_saphyr::from_str_with_options(&case.source, options).unwrap();
        assert_eq!(validator.validate(&alone).map_err(|error| error.to_string()), Ok(()), "{}", case.id);
    }
    assert!(!validator.is_valid(&serde_json::json!([{"id": "a", "about": "b", "steps": [{"expcet": {}}]}])));
}

#[test]
fn each_built_in_case_is_short_and_reads_alone() {
    for case in Suite::built_in().unwrap().cases {
        assert!(case.source.lines().count() <= 35, "{} has more than 35 lines", case.id);
        if let Err(error) = Suite::default().add(&case.id, case.source.as_bytes()) {
            panic!("{error}");
        }
    }
}

#[test]
fn each_named_step_is_used_and_documented() {
    let steps = format!("{:?} {:?}", Suite::built_in().unwrap().cases, *NAMED_STEPS);
    let docs = concat!(
        include_str!("../../docs/suites.md"),
        include_str!("../../docs/clients.md"),
        include_str!("../../docs/authorization.md"),
        include_str!("../../docs/extensions.md")
    );
    let first_cells: String = docs.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next()).collect();
    for name in NAMED_STEPS.keys() {
        assert!(steps.contains(&format!("Do({name:?})")), "no case takes the step {name}");
        assert!(first_cells.contains(&format!("`{name}`")), "the docs have no row for the step {name}");
    }
}

#[test]
fn a_suite_of_which_no_case_runs_has_no_verdict() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, OWN).unwrap();
    let flags = ["--suite", file.path().to_str().unwrap(), "--skip", "echo/*"];
    let checked = check(&flags, Transport::Stdio, &[]);
    assert!(checked.status == 3 && checked.text.contains("allow it with --call"), "{}", checked.text);
}

#[test]
fn a_key_that_would_have_no_effect_is_refused() {
    let steps = [
        ("client", "{receive: {}, headers: {a: b}}", "`headers` has no effect on `receive` in a case for a client"),
        ("client", "{request: {method: ping}, pages: true}", "`pages` has no effect on `request`"),
        ("client", "{request: {method: ping}, until: {}}", "`until` has no effect on `request`"),
        ("client", "{never: {}, expect: {}}", "`expect` has no effect on `never`"),
        ("client", "{notify: {method: a}}", "`notify` needs `side: server`"),
        ("client, run: last", "{receive: {}}", "`run` needs `side: server`"),
        ("server", "{check: 1, meta: {}}", "`meta` has no effect on `check` in a case for a server"),
        ("server", "{do: subscirbe}", "did you mean `subscribe`?"),
        ("server", "{do: subscribe, with: {notification: {}}}", "did you mean `notifications`?"),
    ];
    for (side, step, words) in steps {
        let case = format!("- {{id: a, about: A., side: {side}, steps: [{step}]}}");
        let error = Suite::default().add("own.yaml", case.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn loops_picks_and_never_work_on_both_sides() {
    let cases = "
        - id: own/server
          about: A.
          when: {since: 2026-07-28}
          steps:
            - {pick: $changes, where: {what: tools}, as: change}
            - {do: subscribe, with: {notifications: {toolsListChanged: true}}, as: listening}
            - {check: $listening.message.params.notifications, expect: {toolsListChanged: true}}
            - {never: {method: notifications/tools/list_changed}, from: listening}
            - change: $change.what
            - {never: {method: notifications/tools/list_changed}, from: listening, within: 1s}
        - id: own/client
          about: B.
          side: client
          steps:
            - for: {method: [tools/list, prompts/list]}
              steps: [{receive: {method: $method}, expect: {message: {method: $method}}}]
            - {subject: calling, never: {method: tools/call}}";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, cases).unwrap();
    let flags = ["--revision", "2026-07-28", "--suite", file.path().to_str().unwrap(), "--", MCPROOF];
    let findings = |verb, peer: &[&str]| {
        let checked = judge(verb, &[&flags, peer].concat());
        Vec::from_iter(checked.findings().map(|it| format!("{}: {}", it.subject.as_deref().unwrap(), it.message)))
    };
    assert_eq!(
        findings("server", &["serve"]),
        ["tools: a change of tools was followed by notifications/tools/list_changed; expected none"]
    );
    assert_eq!(
        findings("client", &["connect", "{url}"]),
        [
            r#"calling: the client sent tools/call "add_numbers"; expected nothing of the kind"#,
            "prompts/list: the client exited with status 0; expected prompts/list",
        ]
    );
}
