//! A default run does the target no harm, and reports all that it saw.

use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use mcproof::internals::spec::Revision;
use mcproof::internals::verdict::Outcome;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};

use crate::harness::{Checked, MCPROOF, in_parallel, judge, mcproof};
use crate::hostile::server;

/// The reference server, which takes a while to save after the end of its input.
const SAVES_AT_EXIT: &str =
    r#"echo start >> "$0/log"; "$1" serve; echo saving >> "$0/log"; sleep 0.2; echo saved >> "$0/log""#;
const SOME_CASES: &str = "ids/zero,malformed/not-json,lifecycle/future-version";
const NOT_AGAIN: &str = "it did not recur";

/// The arguments that run a script with the folder as `$0` and mcproof as `$1`.
fn scripted<'a>(flags: &[&'a str], script: &'a str, folder: &'a Path) -> Vec<&'a str> {
    [flags, &["--", "sh", "-c", script, folder.to_str().unwrap(), MCPROOF]].concat()
}

fn log(folder: &Path) -> String {
    std::fs::read_to_string(folder.join("log")).unwrap_or_default().replace('\n', " ")
}

fn assert_each_saved_alone(log: &str) {
    let starts = log.matches("start").count();
    assert!(starts > 1 && log.matches("saving saved").count() == starts, "{log}");
}

#[test]
fn each_process_saves_at_its_exit_while_no_other_starts_or_exits() {
    in_parallel(&[("server", ["--only", SOME_CASES]), ("fuzz", ["--inputs", "50"])], |(verb, flags)| {
        let folder = tempfile::tempdir().unwrap();
        let checked = judge(verb, &scripted(flags, SAVES_AT_EXIT, folder.path()));
        assert_eq!(checked.status, 0, "{}", checked.text);
        assert_each_saved_alone(&log(folder.path()));
    });
}

#[test]
fn one_job_is_one_process_at_a_time() {
    in_parallel(&[("server", ["--only", SOME_CASES]), ("fuzz", ["--inputs", "50"])], |(verb, flags)| {
        let (folder, flags) = (tempfile::tempdir().unwrap(), [&flags[..], &["--jobs", "1"]].concat());
        let checked = judge(verb, &scripted(&flags, SAVES_AT_EXIT, folder.path()));
        let id = if *verb == "fuzz" { "fuzz/crash" } else { "malformed/not-json" };
        let passed = checked.run.results.iter().filter(|it| it.id == id && it.outcome == Outcome::Pass);
        assert_eq!((checked.status, passed.count()), (0, 2), "{}", checked.text);
        assert_eq!(log(folder.path()).replace("start saving saved ", ""), "");
    });
}

#[test]
fn a_campaign_that_is_cut_short_has_no_verdict_and_lets_the_server_save() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = mcproof();
    command.args(scripted(&["fuzz", "--json", "-", "--time", "10m"], SAVES_AT_EXIT, folder.path()));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The third process is started once the campaign is under way.
    let is_under_way = || log(folder.path()).matches("start").count() >= 3;
    assert!((0..6000).any(|_| is_under_way() || (std::thread::sleep(Duration::from_millis(10)), false).1));
    kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
    let checked = Checked::of(child.wait_with_output().unwrap());
    assert!(checked.status == 3 && checked.text.contains("interrupted after"), "{}", checked.text);
    assert_each_saved_alone(&log(folder.path()));
}

#[test]
fn a_starved_campaign_has_no_verdict() {
    let starved = judge("fuzz", &["--time", "1s", "--rate", "20", "--revision", "2025-11-25", "--", MCPROOF, "serve"]);
    assert!(starved.status == 3 && starved.text.contains("could be sent"), "{}", starved.text);

    let script = r#""$1" serve | sed -u -E 's/"result":\{.*"(tools|prompts|resources|resourceTemplates)":\[.*/"error":{"code":-32603,"message":"Down"}}/'"#;
    let unlisted = judge("fuzz", &scripted(&["--inputs", "20", "--revision", "2025-11-25"], script, Path::new(".")));
    assert!(unlisted.status == 3 && unlisted.text.contains("tools/list failed"), "{}", unlisted.text);
}

#[test]
fn a_crash_that_does_not_recur_is_reported() {
    let script =
        r#"mkdir "$0/once" 2>/dev/null || exec "$1" serve; sed -u 7q | "$1" serve; echo 'out of luck' >&2; exit 1"#;
    let runs = [
        ("server", ["--only", "ids/*,tools/*"], "robustness/survives-the-run"),
        ("fuzz", ["--inputs", "50"], "fuzz/crash"),
    ];
    in_parallel(&runs, |(verb, flags, id)| {
        let (folder, flags) = (tempfile::tempdir().unwrap(), [&flags[..], &["--revision", "2026-07-28"]].concat());
        let checked = judge(verb, &scripted(&flags, script, folder.path()));
        let [finding] = checked.findings().collect::<Vec<_>>()[..] else { panic!("{}", checked.text) };
        assert_eq!((&*finding.id, finding.outcome, checked.status), (*id, Outcome::Fail, 1));
        assert!(finding.message.contains("status 1") && finding.message.contains(NOT_AGAIN), "{}", checked.text);
        assert!(finding.evidence.iter().any(|line| line.text.starts_with("stderr")), "{}", checked.text);
    });
}

#[test]
fn a_broken_rule_that_does_not_recur_is_reported() {
    let script = r#"mkdir "$0/once" 2>/dev/null || exec "$1" serve; "$1" serve | sed -u '60a cache refreshed'"#;
    let (folder, flags) =
        (tempfile::tempdir().unwrap(), ["--inputs", "150", "--call", "echo", "--revision", "2026-07-28"]);
    let checked = judge("fuzz", &scripted(&flags, script, folder.path()));
    let [finding] = checked.findings().collect::<Vec<_>>()[..] else { panic!("{}", checked.text) };
    assert!(checked.status == 1 && finding.message.contains(NOT_AGAIN), "{}", checked.text);
    assert!(finding.reproducer.is_none() && !finding.evidence.is_empty());
}

#[test]
fn a_drivers_crash_that_does_not_recur_is_reported() {
    let script = r#"mkdir "$0/once" 2>/dev/null || exec "$1" connect --driver {url}
        sed -u '/completion/Q' | "$1" connect --driver {url}; exit 101"#;
    let (folder, flags) =
        (tempfile::tempdir().unwrap(), ["--only", "client/completion-partial", "--revision", "2026-07-28"]);
    let checked = judge("client", &scripted(&flags, script, folder.path()));
    assert!(checked.status == 1 && checked.findings().all(|it| it.message.contains(NOT_AGAIN)), "{}", checked.text);
}

#[test]
fn a_crash_is_filed_under_the_newest_revision_that_has_it() {
    // With one job, the legacy revision is fuzzed first.
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--jobs", "1", "--time", "10m", "--inputs", "300", "--seed", "1", "--call", "echo", "--findings"];
    let target = [folder.path().to_str().unwrap(), "--", MCPROOF, "serve", "--fault", "crash-on-emoji"];
    let checked = judge("fuzz", &[&flags[..], &target].concat());
    assert_eq!(Vec::from_iter(checked.findings().map(|it| it.revision)), [Revision::LATEST], "{}", checked.text);
}

fn tool(name: &str, hints: Value) -> Value {
    json!({"name": name, "inputSchema": {"type": "object"}, "annotations": hints})
}

#[test]
fn only_distinctive_names_make_fixtures_and_a_hint_wins_over_a_name() {
    let check = |url: String| judge("server", &["--only", "tools/*", "--revision", "2025-11-25", "--url", &url]);
    let generic = check(server(|_, _| {
        Some(
            json!({"content": [], "tools": (["greet", "multi_input", "confirm_delete"].map(|name| tool(name, json!({}))))}),
        )
    }));
    assert!(generic.run.fixtures.is_empty() && generic.run.tools_left_alone.len() == 3, "{}", generic.text);

    let distinctive = check(server(|_, _| {
        let plain = ["greet", "failing_job", "protocol_error_job"].map(|name| tool(name, json!({})));
        let hinted = [
            tool("confirm_delete", json!({"destructiveHint": true})),
            tool("slow_compute", json!({"readOnlyHint": false})),
        ];
        Some(json!({"content": [], "tools": ([&plain[..], &hinted].concat())}))
    }));
    assert_eq!(distinctive.run.tools_left_alone, ["confirm_delete", "slow_compute"]);
    assert_eq!(distinctive.run.fixtures, ["failing_job", "greet", "protocol_error_job"]);
    assert!(distinctive.text.contains("official test fixtures"), "{}", distinctive.text);
}

fn own_cases(cases: &str, target: &[&str]) -> Checked {
    let suite = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&suite, cases).unwrap();
    judge("server", &[&["--suite", suite.path().to_str().unwrap()], target].concat())
}

#[test]
fn a_tool_that_stops_being_read_only_is_not_called_again() {
    // After it has announced a change, this server lists every tool as one that writes.
    let script = r#""$1" serve | sed -u -e '/tools.list_changed/h' -e 'G; /\n./s/"readOnlyHint":true/"readOnlyHint":false/g; s/\n.*//'"#;
    let cases = "
        - {id: own/before, about: A., steps: [&echo {request: {method: tools/call, params: {name: echo, arguments: {text: a}}}}]}
        - {id: own/change, about: B., steps: [{change: tools}, {receive: {method: notifications/tools/list_changed}}]}
        - {id: own/after, about: C., steps: [*echo]}";
    let checked = own_cases(cases, &scripted(&["--revision", "2025-11-25"], script, Path::new(".")));
    let outcomes = ["own/before", "own/change", "own/after"].map(|id| checked.outcome(id).unwrap());
    assert_eq!(outcomes, [Outcome::Pass, Outcome::Pass, Outcome::Untested], "{}", checked.text);
}

#[test]
fn a_campaign_notices_an_unannounced_change_of_a_hint() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let url = server(|method, _| {
        let is_safe = CALLS.fetch_add(usize::from(method == "tools/call"), SeqCst) < 3;
        Some(json!({"content": [], "tools": [tool("sync", json!({"readOnlyHint": is_safe, "openWorldHint": false}))]}))
    });
    let checked = judge("fuzz", &["--inputs", "400", "--revision", "2025-11-25", "--url", &url]);
    assert!(CALLS.load(SeqCst) >= 3 && checked.run.tools_left_alone == ["sync"], "{}", checked.text);
}

#[test]
fn a_users_cases_run_in_order_unless_they_say_otherwise() {
    static VALUE: AtomicUsize = AtomicUsize::new(0);
    let url = server(|method, params| match method {
        "tools/list" => Some(json!({"tools": []})),
        _ => Some(json!({"was": VALUE.swap(params["value"].as_u64()? as usize, SeqCst)})),
    });
    let cases = "
        - id: own/first
          about: A.
          steps: [{wait: 300ms}, {request: {method: own/swap, params: {value: 1}}}]
        - id: own/second
          about: B.
          steps:
            - for: {pair: [[1, 2], [2, 0]]}
              request: {method: own/swap, params: {value: $pair.1}}
              expect: {result: {was: $pair.0}}";
    assert_eq!(own_cases(cases, &["--url", &url]).outcome("own/second"), Some(Outcome::Pass));
    let concurrent = cases.replace("  steps:", "  concurrent: true\n          steps:");
    assert_eq!(own_cases(&concurrent, &["--url", &url]).outcome("own/second"), Some(Outcome::Fail));
}
