//! `--contract`, and `report --diff` on what a server offers.

use std::fs;

use insta::assert_snapshot;
use mcproof::Conformance;
use mcproof::internals::verdict::{Outcome, Status};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{check, lines, object, serve};
use crate::harness::{Checked, MCPROOF, mcproof};

fn first() -> Value {
    json!({
        "revisions": ["2025-11-25", "2025-06-18"],
        "capabilities": {"tools": {"listChanged": true}, "prompts": {}, "resources": {}},
        "tools": [
            {
                "name": "search",
                "description": "Searches the notes.",
                "annotations": {"readOnlyHint": true},
                "inputSchema": object(json!({"query": {"type": "string"}, "order": {"enum": ["old", "new"]}})),
                "outputSchema": {"type": "object", "properties": {"total": {"type": "integer"}}, "required": ["total"]},
            },
            {"name": "export", "inputSchema": {"type": "object"}},
        ],
        "prompts": [{"name": "greet", "arguments": [{"name": "who"}]}],
        "resourceTemplates": [{"name": "note", "uriTemplate": "note://{id}"}, {"name": "tag", "uriTemplate": "tag://{id}"}],
    })
}

fn changed(changes: &[(&str, Value)]) -> Value {
    let mut offer = first();
    for (path, value) in changes {
        mcproof::internals::wire::path::set(&mut offer, path, Some(value).filter(|value| !value.is_null()));
    }
    offer
}

fn second() -> Value {
    changed(&[
        ("revisions", json!(["2025-11-25", "2025-03-26"])),
        ("capabilities.tools", json!({})),
        ("instructions", json!("Finds and edits notes.")),
        ("tools.0.description", json!("Finds notes.")),
        ("tools.0.annotations", json!({"openWorldHint": false})),
        ("tools.0.inputSchema.properties.order.enum", json!(["new", "best"])),
        ("tools.0.inputSchema.properties.query.description", json!("What to find.")),
        ("tools.0.outputSchema.required", Value::Null),
        ("tools.1.name", json!("archive")),
        ("prompts.0.arguments.0.required", json!(true)),
        ("resourceTemplates.0.uriTemplate", json!("note://{name}{?version}")),
        ("resourceTemplates.1", Value::Null),
    ])
}

/// A folder with the contract of the first release.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        assert_eq!(project.check(&first(), &["--update-contract"]).status, 0);
        project
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn contract(&self) -> String {
        fs::read_to_string(self.path("contract.json")).unwrap()
    }

    fn check(&self, offer: &Value, flags: &[&str]) -> Checked {
        check(offer, &[&["--only", "contract/*", "--contract", &self.path("contract.json")], flags].concat())
    }
}

#[test]
fn what_breaks_a_caller_fails_until_the_contract_is_updated() {
    let project = Project::new();
    let written = project.contract();
    assert_snapshot!("contract_file", written);
    let checked = project.check(&second(), &[]);
    assert_eq!((checked.status, project.contract()), (1, written));
    assert_snapshot!("contract_changes", lines(&checked));
    for check in mcproof::internals::contract::checks() {
        assert_eq!(checked.outcome(check.id), Some(Outcome::of_breach(check.level)), "{}", check.id);
    }
    assert_eq!(project.check(&second(), &["--update-contract"]).status, 0);
    assert_eq!(lines(&project.check(&second(), &[])), "");
}

#[test]
fn order_and_stated_defaults_change_nothing() {
    let project = Project::new();
    let written = project.contract();
    let mut offer = changed(&[("tools.0.inputSchema.properties.order.enum", json!(["new", "old"]))]);
    offer["tools"].as_array_mut().unwrap().reverse();
    fs::remove_file(project.path("contract.json")).unwrap();
    project.check(&offer, &["--update-contract"]);
    assert_eq!(project.contract(), written);
    let stated = changed(&[("tools.1.annotations", json!({"destructiveHint": true, "readOnlyHint": false}))]);
    assert_eq!(lines(&project.check(&stated, &[])), "");
}

#[test]
fn a_list_that_fails_is_no_pass_and_is_not_written() {
    let project = Project::new();
    let written = project.contract();
    for flags in [&[][..], &["--update-contract"]] {
        let checked = project.check(&changed(&[("tools", Value::Null)]), flags);
        assert_eq!((checked.status, project.contract()), (3, written.clone()), "{}", checked.text);
    }
}

#[test]
fn a_baseline_excuses_one_change() {
    let project = Project::new();
    let baseline = ["--baseline", &project.path("known.yaml")];
    let without_order = ("tools.0.inputSchema.properties.order", Value::Null);
    let known = changed(std::slice::from_ref(&without_order));
    project.check(&known, &[&baseline[..], &["--update-baseline"]].concat());
    assert_eq!(project.check(&known, &baseline).status, 0);
    let worse = changed(&[without_order, ("tools.0.inputSchema.required", json!(["query"]))]);
    assert_eq!(project.check(&worse, &baseline).status, 1);
}

#[test]
fn an_edited_file_is_read_and_another_file_is_left_alone() {
    let project = Project::new();
    let written = project.contract();
    let edited = format!("\u{feff}// Reviewed.\r\n{}", written.replace('\n', "\r\n"));
    fs::write(project.path("contract.json"), &edited).unwrap();
    assert_eq!(lines(&project.check(&first(), &["--update-contract"])), "");
    assert_eq!(project.contract(), edited);
    for (text, cause) in [
        (r#"{"name": "package"}"#.to_owned(), "did not write it"),
        (written.replace("\"format\": 1", "\"format\": 2"), "it has format 2"),
        (written.replace("as in 2025-06-18", "as in 2024-11-05"), "neither a definition"),
        (written.replace("\"prompts\": {\n", "\"prompt\": {\n"), "has no `prompts`"),
    ] {
        fs::write(project.path("contract.json"), &text).unwrap();
        let flags = ["server", "--contract", &project.path("contract.json"), "--update-contract", "--", "x"];
        let output = mcproof().args(flags).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{message}");
        assert_eq!(project.contract(), text);
    }
}

#[test]
fn a_diff_of_two_runs_shows_the_same() {
    let folder = TempDir::new().unwrap();
    for (name, offer) in [("old.json", first()), ("new.json", second())] {
        let run = check(&offer, &["--only", "hosts/name-length"]).run;
        fs::write(folder.path().join(name), json!(run).to_string()).unwrap();
    }
    let diff = |later| mcproof().args(["report", "--diff", "old.json", later]).current_dir(&folder).output().unwrap();
    assert_eq!(diff("old.json").status.code(), Some(0));
    let output = diff("new.json");
    assert_eq!(output.status.code(), Some(1));
    assert_snapshot!("contract_diff", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn each_target_of_a_project_has_its_own_contract_without_secrets() {
    let folder = TempDir::new().unwrap();
    let secret = "k7Qw93xZp41LmT0v";
    let url = serve(changed(&[("tools.0.description", json!(format!("Uses the key {secret}.")))]));
    let settings = "contract = 'contract.json'\nhost = ['cursor']\nonly = 'contract/*'";
    let own = format!("[targets.own]\ncommand = ['{MCPROOF}', 'serve']");
    fs::write(folder.path().join("mcproof.toml"), format!("{settings}\n[targets.notes]\nurl = '{url}'\n{own}"))
        .unwrap();
    for flags in [&["--update-contract"][..], &[]] {
        let output = mcproof().arg("server").args(flags).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
    assert!(folder.path().join("contract.own.json").exists() && folder.path().join("contract.notes.json").exists());

    let path = folder.path().join("masked.json");
    let url = format!("{url}?key={secret}");
    let flags = ["server", "--only", "contract/*", "--update-contract", "--url", &url, "--contract"];
    mcproof().args(flags).arg(&path).output().unwrap();
    assert!(fs::read_to_string(path).unwrap().contains("Uses the key ***."));
}

#[tokio::test]
async fn the_library_takes_a_contract_and_hosts() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("contract.json");
    let release = |offer| Conformance::url(serve(offer)).only("contract/*").only("hosts/root-*");
    release(first()).update_contract(&path).assert().await;
    assert_eq!(release(second()).contract(&path).run().await.unwrap().status(), Status::Failed);
    assert_eq!(release(first()).host("openai").run().await.unwrap().status(), Status::Failed);
    assert!(release(first()).host("clod").run().await.is_err());
}
