//! What a report shows of a command, its environment, its standard error and its users' content.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use mcproof::internals::verdict::{Run, Secrets, stderr};
use serde_json::json;

use crate::harness::{MCPROOF, mcproof};

const FORMATS: [&str; 5] = ["json", "html", "junit", "sarif", "markdown"];

/// Returns the terminal report, and all that would be uploaded.
fn report(folder: &Path, arguments: &[&str]) -> (String, String) {
    let mut command = mcproof();
    command.current_dir(folder).args(["server", "--github"]).env("GITHUB_STEP_SUMMARY", "summary");
    command.args(FORMATS.map(|format| format!("--{format}={format}"))).env("INHERITED", "Wd4hVb8kTn2x");
    let output = command.args(arguments).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let annotations: String = printed.lines().filter(|line| line.starts_with("::")).collect();
    let files =
        FORMATS.iter().chain(&["summary"]).map(|name| std::fs::read_to_string(folder.join(name)).expect(&printed));
    (printed.clone(), files.chain([annotations]).collect())
}

/// Checks the reference server, with another result for its tool.
fn with_result(folder: &Path, result: serde_json::Value, flags: &[&str]) -> (String, String) {
    let replace = format!(r#"sed 's|"result":{{"content":.*|"result":{result}}}|'"#);
    let script = format!(r#"{MCPROOF} serve | while read -r line; do printf '%s\n' "$line" | {replace}; done"#);
    std::fs::write(folder.join("server.sh"), script).unwrap();
    let only = ["--only", "tools/*", "--call", "test_simple_text", "--revision", "2025-11-25"];
    report(folder, &[flags, &only, &["--", "sh", "server.sh"]].concat())
}

#[test]
fn no_value_that_a_server_is_given_or_loads_shows_when_it_prints_them() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"echo "cannot connect: $CONN $AUTH_HEADER $INHERITED $* Zq9pwKx7\u0026x" >&2
        echo "loaded token Jm3cRf7yLp5s, and swordfish" >&2; echo "token Jm3cRf7yLp5s"; exit 1"#;
    std::fs::write(folder.path().join("server.sh"), script).unwrap();
    let given = ["--env", "CONN=app:Hs6gQe1uZa@tcp(db)/shop", "--env", "AUTH_HEADER=Bearer marmalade"];
    let command =
        ["--", "sh", "server.sh", "-u", "admin:tangerine", "Uid=sa;Password=persimmon;", "AC1/SK1:Zq9pwKx7&x"];
    let (printed, uploaded) = report(folder.path(), &[&given[..], &command].concat());
    for secret in ["Hs6gQe1uZa", "marmalade", "Wd4hVb8k", "tangerine", "persimmon", "Zq9pwKx7", "Jm3cRf7y"] {
        assert!(!printed.contains(secret) && !uploaded.contains(secret), "{secret} in\n{printed}");
    }
    assert!(printed.contains("and swordfish") && !uploaded.contains("swordfish"), "{printed}");
    assert!(uploaded.contains("cannot connect: ***"), "{uploaded}");
}

#[test]
fn a_value_of_the_environment_does_not_show_even_in_the_part_at_fault() {
    let folder = tempfile::tempdir().unwrap();
    let result = json!({"content": [], "isError": "Wd4hVb8kTn2x or Hs6gQe1uZa or correct horse battery staple"});
    let flags = ["--env", "A=db:Hs6gQe1uZa", "--env", "B=correct horse battery staple"];
    let (_, uploaded) = with_result(folder.path(), result, &flags);
    assert!(uploaded.contains(r#""isError": "*** or *** or ***""#), "{uploaded}");
}

#[test]
fn content_beside_a_fault_and_signatures_within_it_are_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let link =
        json!({"type": "resource_link", "uri": "https://files.invalid/a b?Signature=PRIVATE", "name": "PRIVATE"});
    let result = json!({"content": [link, "PRIVATE"], "structuredContent": {"PRIVATE": 1}, "_meta": {"-": "PRIVATE"}});
    let (printed, uploaded) = with_result(folder.path(), result, &[]);
    assert!(printed.contains("https://files.invalid/a b?Signature=***"), "{printed}");
    assert!(!printed.contains("PRIVATE") && !uploaded.contains("PRIVATE"), "{printed}");
}

#[test]
fn a_trace_names_its_command_as_a_report_does() {
    let folder = tempfile::tempdir().unwrap();
    let command = ["--", "sh", "-c", r#"echo "\"$1\"""#, "-u", "admin:tangerine"];
    mcproof().current_dir(&folder).args(["watch", "--save-trace", "trace"]).args(command).output().unwrap();
    let trace = std::fs::read_to_string(folder.path().join("trace")).unwrap();
    assert!(trace.contains("-u ${ARG_2}") && trace.contains(r#"\"***\""#) && !trace.contains("tangerine"), "{trace}");
}

#[test]
fn a_reproducer_does_not_hold_the_signature_of_a_listed_url() {
    let folder = tempfile::tempdir().unwrap();
    // Every resource gets the same URL, which is a finding about that URL.
    let replace = r#"sed 's|"uri":"[^"]*"|"uri":"https://files.invalid/a?signature=zq9pwkx7rest"|g'"#;
    let script = format!(r#"{MCPROOF} serve | while read -r line; do printf '%s\n' "$line" | {replace}; done"#);
    std::fs::write(folder.path().join("server.sh"), script).unwrap();
    let flags = ["fuzz", "--inputs", "20", "--seed", "1", "--call", "none", "--revision", "2025-11-25"];
    mcproof().current_dir(&folder).args(flags).args(["--", "sh", "server.sh"]).output().unwrap();
    let paths = folder.path().join("mcproof-findings").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let written: String = paths.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert!(written.contains("signature") && !written.contains("zq9pwkx7"), "{written}");
}

#[test]
fn a_repeat_command_runs_once_its_variables_are_set() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        r#"[ "$KEY $1 $2" = "it's a key --own Wd4hVb8kTn2x" ] && exec {MCPROOF} serve --fault unknown-method-served"#
    );
    std::fs::write(folder.path().join("server.sh"), script).unwrap();
    let command = ["--env", "KEY=it's a key", "--", "sh", "server.sh", "--own", "Wd4hVb8kTn2x"];
    let (printed, _) = report(folder.path(), &[&["--only", "messages/unknown-method"], &command[..]].concat());
    let line = printed.lines().find_map(|line| line.trim().strip_prefix("repeat    mcproof ")).expect(&printed);
    assert!(
        line.starts_with(r#"server --env KEY="${KEY:?}""#) && line.ends_with(r#"--own "${INHERITED:?}""#),
        "{line}"
    );

    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{MCPROOF} {line}")]).current_dir(&folder).env("INHERITED", "Wd4hVb8kTn2x");
    assert!(String::from_utf8_lossy(&shell.output().unwrap().stderr).contains("KEY"));
    let repeated = shell.env("KEY", "it's a key").output().unwrap();
    assert!(
        repeated.status.code() == Some(1)
            && String::from_utf8_lossy(&repeated.stdout).contains("messages/unknown-method")
    );
}

#[test]
fn a_crash_keeps_its_exception_and_its_place() {
    let logs = [
        "Traceback (most recent call last):\n  File \"/app/main.py\", line 9, in <module>\n    run()\n  \
            File \"/app/store.py\", line 1204, in find\n    return rows[PRIVATE]\n           ~~~~^^^\nKeyError: 'PRIVATE'",
        "TypeError: Cannot read properties of undefined (reading 'PRIVATE')\n    at find (file:///app/store.mjs:12:7)\n    \
            at run (/app/main.js:3:1)\n    at node:internal/main:9:1\n\nNode.js v22.1.0",
        "thread 'main' panicked at src/store.rs:40:9:\nno row for PRIVATE\nnote: run with `RUST_BACKTRACE=1`",
        "panic: runtime error: index out of range [3]\n\ngoroutine 1 [running]:\nmain.find()\n\t/app/store.go:18 +0x1d\nexit status 2",
        "Exception in thread \"main\" java.io.IOException: PRIVATE\n\tat app.Store.find(Store.java:21)",
    ];
    let shown = logs.map(|log| {
        let evidence: Vec<_> =
            stderr::evidence(log).iter().map(|text| json!({"from": "server", "text": text})).collect();
        let verdict = json!({"id": "a/b", "outcome": "fail", "revision": "2026-07-28", "transport": "stdio",
            "clauses": [], "message": "", "evidence": evidence});
        let mut run: Run = serde_json::from_value(json!({"results": [verdict]})).unwrap();
        run.mask(&Secrets::default());
        run.for_upload().results[0].evidence.iter().map(|evidence| format!("{}\n", evidence.text)).collect::<String>()
    });
    insta::assert_snapshot!(shown.join("\n"));
}
