//! Calls get past a tool's first checks, the report says how each tool fared, and bugs in tools are found.

mod depot;
mod exceptions;

use std::path::Path;
use std::process::Output;

use mcproof::internals::spec::Transport;
use mcproof::internals::verdict::{LeftAlone, Outcome, ToolUse};

use self::depot::Bug;
use crate::harness::{Checked, check, judge, mcproof, reference};

const CALLS: [&str; 2] = ["--only", "tools/callable"];

fn on(target: &[String], verb: &str, flags: &[&str]) -> Checked {
    judge(verb, &Vec::from_iter(flags.iter().copied().chain(target.iter().map(String::as_str))))
}

fn in_folder(folder: &Path, words: &[&str], target: &[String]) -> Output {
    mcproof().current_dir(folder).args(words).args(target).output().unwrap()
}

fn tool<'a>(checked: &'a Checked, name: &str) -> &'a ToolUse {
    checked.run.tools.iter().find(|tool| tool.name == name).unwrap()
}

fn idle(checked: &Checked) -> Vec<&str> {
    checked.run.tools.iter().filter(|tool| tool.successes == 0).map(|tool| &*tool.name).collect()
}

#[test]
fn an_id_in_the_text_of_one_result_makes_other_tools_work() {
    let checked = on(&depot::start(Bug::None), "server", &[CALLS, ["--call", "all"]].concat());
    assert_eq!(idle(&checked), ["vault"], "{}", checked.text);
    assert!(checked.text.contains("6 tools listed, 6 called, 5 working") && !checked.text.contains("--call"));
}

#[test]
fn the_report_says_why_a_tool_was_left_alone_and_how_the_others_failed() {
    let checked = on(&depot::start(Bug::None), "server", &CALLS);
    assert_eq!(tool(&checked, "ship").left_alone, Some(LeftAlone::NotReadOnly));
    let table = checked.text.split("\n\n").find(|block| block.starts_with("Tools")).unwrap();
    insta::assert_snapshot!(table);
}

#[test]
fn content_is_revealed_on_the_screen_and_in_no_file() {
    let flags = [&CALLS[..], &["--revision", "2026-07-28"]].concat();
    let run = |flags: &[&str]| check(flags, Transport::Stdio, &["--fault", "path-in-error"]);
    let (plain, revealed) = (run(&flags), run(&[&flags[..], &["--reveal", "--verbose"]].concat()));
    assert!(revealed.text.contains("in full: ") && !plain.text.contains("in full: "), "{}", revealed.text);
    let saved = serde_json::to_string(&revealed.run).unwrap();
    assert!(revealed.text.contains("/srv/words") && !saved.contains("/srv/words"), "{saved}");
}

#[test]
fn the_users_arguments_and_set_up_calls_are_used_on_each_connection() {
    let (folder, target) = (tempfile::tempdir().unwrap(), depot::start(Bug::None));
    let config = format!(
        r#"[targets.depot]
        url = "{}"
        revision = "2025-11-25"
        setup = [{{ tool = "add_crate", arguments = {{ label = "a" }} }}]
        [targets.depot.arguments]
        vault = {{ phrase = "{}" }}
        weigh = {{ crate_id = "$add_crate.found.ids.0" }}"#,
        target[3],
        depot::CODE
    );
    std::fs::write(folder.path().join("mcproof.toml"), config).unwrap();
    let verbs: [&[&str]; 2] = [&["server", CALLS[0], CALLS[1]], &["fuzz", "--call", "read-only", "--inputs", "100"]];
    for verb in verbs {
        let checked = Checked::of(in_folder(folder.path(), &[verb, &["--json", "-"]].concat(), &[]));
        assert_eq!(idle(&checked), ["ship"], "{}", checked.text);
    }
}

#[test]
fn a_set_up_call_that_fails_leaves_no_verdict() {
    let checked = on(&depot::start(Bug::None), "server", &[CALLS, ["--setup", "ship"]].concat());
    assert!(checked.status == 3 && checked.text.contains("the set-up call of `ship` failed"), "{}", checked.text);
}

#[test]
fn a_trace_gives_arguments() {
    use serde_json::json;
    let tool = json!({"name": "vault", "annotations": {"readOnlyHint": true}});
    let call = json!({"name": "vault", "arguments": {"phrase": depot::CODE}});
    let messages = [
        ("server", json!({"id": 1, "result": {"tools": [tool]}})),
        ("client", json!({"id": 2, "method": "tools/call", "params": call})),
        ("server", json!({"id": 2, "result": {"content": []}})),
    ];
    let event = |(from, message): (&str, serde_json::Value)| {
        let body = json!({"text": message.to_string()});
        format!("{}\n", json!({"event": {"micros": 0, "session": 0, "transport": "stdio", "from": from, "body": body}}))
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{{\"mcproof_trace\": 1}}\n{}", messages.map(event).concat())).unwrap();
    let flags = [CALLS, ["--arguments-from", file.path().to_str().unwrap()]].concat();
    let checked = on(&depot::start(Bug::None), "server", &flags);
    assert!(!idle(&checked).contains(&"vault"), "{}", checked.text);
}

#[test]
fn init_writes_a_file_that_works_and_never_replaces_one() {
    let (folder, target) = (tempfile::tempdir().unwrap(), depot::start(Bug::None));
    let init = || in_folder(folder.path(), &["init", "--header", "X-Api-Key: k3y-0f-th3-d3p0t"], &target).status.code();
    assert_eq!((init(), init()), (Some(0), Some(2)));
    let path = folder.path().join("mcproof.toml");
    let text = std::fs::read_to_string(&path).unwrap();
    insta::assert_snapshot!(text.replace(&target[3], "tcp://depot"));

    std::fs::write(path, text.replace("# call =", "call =").replace("# ship =", "ship =")).unwrap();
    let words = ["server", "--json", "-", CALLS[0], CALLS[1], &target[0], &target[1]];
    let checked = Checked::of(mcproof().current_dir(&folder).env("X_API_KEY", "a").args(words).output().unwrap());
    assert_eq!(idle(&checked), ["ship", "vault"], "{}", checked.text);
}

#[test]
fn a_campaign_finds_bugs_behind_ids_and_they_replay() {
    let correct = depot::start(Bug::None);
    let bugs = [
        (Bug::WeighShipped, "tools/no-unhandled-exception", "weigh"),
        (Bug::ReadOnlyReorders, "tools/hints-hold", "heaviest"),
    ];
    let campaign = |target: &[String], folder: &Path| {
        let flags = ["--call", "all", "--seed", "1", "--inputs", "300", "--findings", folder.to_str().unwrap()];
        on(target, "fuzz", &flags)
    };
    for (bug, id, subject) in bugs {
        let (folder, target) = (tempfile::tempdir().unwrap(), depot::start(bug));
        let checked = campaign(&target, folder.path());
        let mut findings = checked.findings().filter(|finding| finding.id.starts_with("tools/"));
        let finding = findings.next().expect(&checked.text);
        assert_eq!((&*finding.id, finding.subject.as_deref(), findings.count()), (id, Some(subject), 0));
        let file = finding.reproducer.as_deref().expect(&checked.text);
        let replay = |target| on(target, "replay", &[file, "--call", "all"]).status;
        assert_eq!((replay(&target), replay(&correct)), (1, 0));
    }
    let checked = campaign(&correct, tempfile::tempdir().unwrap().path());
    let held = ["tools/hints-hold", "tools/no-unhandled-exception"].map(|id| checked.outcome(id));
    assert_eq!(held, [Some(Outcome::Pass); 2], "{}", checked.text);
}

#[test]
fn a_tool_that_works_in_one_era_only_is_found_and_replayed() {
    const ID: &str = "tools/works-in-both-eras";
    let servers = [&["--fault", ID][..], &[]].map(|serve| reference(Transport::Stdio, serve));
    let calling = ["--call", "test_sampling"];
    let outcomes = servers.each_ref().map(|target| {
        on(target, "server", &[&calling[..], &["--only", "tools/callable,tools/works-*"]].concat()).outcome(ID)
    });
    assert_eq!(outcomes, [Some(Outcome::Warn), Some(Outcome::Pass)]);

    let folder = tempfile::tempdir().unwrap();
    let flags = [calling, ["--inputs", "50"], ["--findings", folder.path().to_str().unwrap()]].concat();
    let checked = on(&servers[0], "fuzz", &flags);
    let file = checked.findings().find(|it| it.id == ID).and_then(|it| it.reproducer.as_deref()).expect(&checked.text);
    assert_eq!(servers.map(|target| on(&target, "replay", &[file, calling[0], calling[1]]).status), [1, 0]);
}

#[test]
fn a_legacy_server_is_told_what_it_has_to_change() {
    let checked = check(&[CALLS, ["--call", "test_sampling"]].concat(), Transport::Http, &["--revision", "2025-11-25"]);
    assert!(checked.text.contains("does not speak 2026-07-28"), "{}", checked.text);
    insta::assert_snapshot!(checked.run.upgrade.join("\n"));
}

/// The command of the docs, around a server that tries to leave its sandbox. It needs bubblewrap.
#[cfg(target_os = "linux")]
#[test]
fn the_documented_sandbox_keeps_a_server_from_files_and_credentials() {
    use std::process::Command;

    use crate::harness::MCPROOF;

    let probe = Command::new("bwrap").args(["--unshare-all", "--ro-bind", "/", "/", "true"]).status();
    if !probe.is_ok_and(|status| status.success()) {
        assert!(std::env::var_os("REQUIRE_BUBBLEWRAP").is_none(), "bubblewrap cannot run here");
        return eprintln!("skipped: bubblewrap cannot run here");
    }
    let home = tempfile::tempdir().unwrap();
    let project = home.path().join("project");
    std::fs::create_dir(&project).unwrap();
    std::fs::write(home.path().join("private"), "").unwrap();
    let server = format!(
        "test ! -e '{}/private' && test -z \"$API_KEY\" && touch made && ! touch /project/made && exec /mcproof serve",
        home.path().display()
    );
    std::fs::write(project.join("server.sh"), server).unwrap();
    let documented =
        include_str!("../../../docs/tools.md").split("```bash\n").nth(1).unwrap().split("```").next().unwrap();
    let command = documented
        .replace("mcproof fuzz", "\"$REAL\" fuzz --inputs 8 --revision 2026-07-28 --json -")
        .replace("--dev /dev", "--dev /dev --ro-bind \"$REAL\" /mcproof --ro-bind \"$SOURCE\" \"$SOURCE\"")
        .replace("python server.py", "sh server.sh");
    let mut shell = Command::new("sh");
    // A debug build reads its catalog from the source tree.
    shell
        .env("SOURCE", concat!(env!("CARGO_MANIFEST_DIR"), "/src"))
        .env("REAL", MCPROOF)
        .env("API_KEY", "0a1b2c3d4e5f");
    let checked = Checked::of(shell.args(["-c", &command]).current_dir(&project).output().unwrap());
    assert!(checked.status == 0 && tool(&checked, "erase_records").successes > 0, "{}", checked.text);
    assert!(!project.join("made").exists());
}
