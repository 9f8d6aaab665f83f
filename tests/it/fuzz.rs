//! `mcproof fuzz` finds what only some input reaches, says it once, and hands over a reproducer that `replay` runs.

use std::path::Path;

use mcproof::internals::spec::Transport;
use mcproof::internals::verdict::{Outcome, Verdict};
use serde_json::Value;

use crate::harness::{Checked, MCPROOF, in_parallel, judge, reference};
use crate::policy::Recorder;

/// Enough for the whole sweep of a server with one tool. A count keeps the tests independent of the machine's speed.
const SWEEP: &str = "9000";

fn fuzz(folder: &Path, flags: &[&str], target: Vec<String>) -> Checked {
    let usual = ["--time", "10m", "--findings", folder.to_str().unwrap()];
    judge("fuzz", &usual.iter().chain(flags).map(|flag| flag.to_string()).chain(target).collect::<Vec<_>>())
}

fn replay(file: &str, target: Vec<String>) -> Checked {
    judge("replay", &[vec![file.to_owned()], target].concat())
}

/// The one finding of a campaign against a fault, and its reproducer, which is shown to tell the servers apart.
fn find(fault: &str, transport: Transport, revision: &str, inputs: &str) -> (Verdict, String) {
    find_calling("echo", fault, transport, revision, inputs)
}

fn find_calling(tool: &str, fault: &str, transport: Transport, revision: &str, inputs: &str) -> (Verdict, String) {
    let (folder, faulty) = (tempfile::tempdir().unwrap(), || reference(transport, &["--fault", fault]));
    let flags = ["--seed", "1", "--call", tool, "--revision", revision, "--inputs", inputs];
    let checked = fuzz(folder.path(), &flags, faulty());
    let mut findings: Vec<_> = checked.findings().collect();
    findings.dedup_by_key(|finding| &finding.reproducer);
    let [finding] = findings[..] else { panic!("not one cause:\n{}", checked.text) };
    assert!(checked.status == 1 && checked.run.partial, "{}", checked.text);

    let file = finding.reproducer.as_deref().unwrap();
    let (again, fixed) = (replay(file, faulty()), replay(file, reference(transport, &[])));
    assert_eq!((again.status, fixed.status), (1, 0), "{}{}", again.text, fixed.text);
    (finding.clone(), std::fs::read_to_string(file).unwrap())
}

#[test]
fn an_argument_is_shrunk_to_what_matters() {
    for transport in [Transport::Stdio, Transport::Http] {
        let (finding, reproducer) = find("crash-on-emoji", transport, "2026-07-28", "300");
        assert_eq!((&*finding.id, finding.subject.as_deref()), ("fuzz/crash", Some("echo")));
        let text = reproducer.split_once(r#""arguments": {"text": ""#).unwrap().1.split('"').next().unwrap();
        assert!(text.starts_with("\\U") && text.len() == 10, "{reproducer}");
    }
}

#[test]
fn each_stage_and_symptom_gets_a_reproducer() {
    let faults = ["crash-on-byte-order-mark", "crash-on-unsubscribe", "hang-on-negative-id", "silent-on-empty-cursor"];
    let mut found = in_parallel(&faults, |fault| {
        let (finding, reproducer) = find(fault, Transport::Stdio, "2025-11-25", SWEEP);
        (fault.to_string(), finding, reproducer)
    });
    found.sort_by(|a, b| a.0.cmp(&b.0));
    let expected = [
        ("fuzz/crash", "byte order mark", "- raw:"),
        ("fuzz/crash", "resources/subscribe, then resources/unsubscribe", "resources/subscribe"),
        ("fuzz/hang", "ping with id -1", r#""id": -1"#),
        ("fuzz/unanswered", r#"cursor """#, "within:"),
    ];
    for ((_, finding, reproducer), (id, words, step)) in found.iter().zip(expected) {
        assert!(finding.id == id && finding.message.contains(words), "{finding:?}");
        assert!(reproducer.contains(step), "{reproducer}");
    }
}

#[test]
fn a_disconnect_gets_a_reproducer() {
    let (finding, reproducer) =
        find_calling("test_tool_with_progress", "disconnects/during-call", Transport::Http, "2025-11-25", "100");
    assert!(finding.id == "fuzz/crash" && finding.message.contains("disconnects"), "{finding:?}");
    assert!(reproducer.contains("- close: "), "{reproducer}");
}

#[test]
fn the_insides_of_uris_and_cursors_are_reached() {
    let faults = [("crash-on-long-list-in-uri", "with uri", "40"), ("crash-on-negative-cursor", "with cursor", "1500")];
    in_parallel(&faults, |(fault, words, inputs)| {
        let (finding, _) = find(fault, Transport::Stdio, "2025-11-25", inputs);
        assert!(finding.id == "fuzz/crash" && finding.message.contains(words), "{finding:?}");
    });
}

#[test]
fn a_broken_rule_gets_a_reproducer() {
    let (finding, _) = find("result-type-missing", Transport::Stdio, "2026-07-28", "50");
    assert!(!finding.id.starts_with("fuzz/"), "{finding:?}");
}

#[test]
fn the_reference_server_is_quiet() {
    let runs = [(Transport::Stdio, "2500"), (Transport::Http, "400"), (Transport::WebSocket, "400")];
    for checked in in_parallel(&runs, |(transport, inputs)| {
        fuzz(tempfile::tempdir().unwrap().path(), &["--seed", "2", "--inputs", inputs], reference(*transport, &[]))
    }) {
        assert!(checked.status == 0 && checked.findings().next().is_none(), "{}", checked.text);
        let passed = checked.run.results.iter().filter(|v| v.id == "fuzz/crash" && v.outcome == Outcome::Pass);
        assert_eq!(passed.count(), 2, "one for each era");
        let fuzzing = checked.run.fuzzing.unwrap();
        assert!(fuzzing.seed == 2 && fuzzing.inputs > 400 && fuzzing.kinds > 20, "{fuzzing:?}");
    }
}

#[test]
fn a_seed_sends_the_same_inputs_again() {
    let arguments = |seed: &str| {
        let (server, folder) = (Recorder::start(), tempfile::tempdir().unwrap());
        assert_eq!(fuzz(folder.path(), &["--seed", seed, "--inputs", "2000"], server.target()).status, 0);
        let calls = server.lines().into_iter().filter_map(|line| serde_json::from_slice::<Value>(&line).ok());
        let calls = calls.filter(|call| call["id"].as_u64().is_some_and(|id| (10_000..1_000_000).contains(&id)));
        let mut all: Vec<_> = calls.map(|call| call["params"]["arguments"].to_string()).collect();
        all.sort();
        all.dedup();
        all
    };
    let first = arguments("7");
    assert!(first.len() > 200 && first == arguments("7") && first != arguments("8"));
}

#[test]
fn a_line_that_takes_the_id_of_a_request_is_no_silence() {
    let (server, folder) = (Recorder::start(), tempfile::tempdir().unwrap());
    // Many mutations choose the id 1 too.
    for number in 0..400 {
        std::fs::write(folder.path().join(number.to_string()), r#"{"id":1,"method":"ping"}"#).unwrap();
    }
    let flags = ["--seed", "1", "--inputs", "6000", "--timeout", "20s", "--corpus", folder.path().to_str().unwrap()];
    assert_eq!(fuzz(folder.path(), &flags, server.target()).status, 0);
    // Looking into a silence would have opened another session.
    assert_eq!(server.count(r#""id":1000,"method":"initialize""#), 1);
}

#[test]
fn a_slow_tool_is_no_hang() {
    let (server, folder) = (Recorder::start(), tempfile::tempdir().unwrap());
    let checked = fuzz(folder.path(), &["--seed", "1", "--inputs", "150", "--call", "nap"], server.target());
    assert!(checked.status == 0 && checked.findings().next().is_none(), "{}", checked.text);
    let calls = server.lines().into_iter().filter_map(|line| serde_json::from_slice::<Value>(&line).ok());
    let longest = calls.filter_map(|call| call["params"]["arguments"]["seconds"].as_u64()).max();
    assert!(longest > Some(10), "no nap outlasted the limit for a hang:\n{}", checked.text);
}

#[test]
fn a_missing_corpus_is_bad_usage() {
    let output =
        crate::harness::mcproof().args(["fuzz", "--corpus", "mcproof-nowhere", "--", "true"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot read the corpus `mcproof-nowhere`"));
}

fn reference_client(connect: &[&str]) -> Vec<String> {
    ["--", MCPROOF, "connect"].iter().chain(connect).map(|word| word.to_string()).collect()
}

#[test]
fn a_clients_crash_and_hang_get_reproducers() {
    let faults = [
        ("client/panic-on-damaged-json", "{url}", "fuzz/crash"),
        ("client/deaf-after-stray-notification", "{stdio}", "fuzz/hang"),
    ];
    in_parallel(&faults, |(fault, server, id)| {
        let (folder, faulty) = (tempfile::tempdir().unwrap(), || reference_client(&[server, "--fault", fault]));
        let checked = fuzz(folder.path(), &["--client", "--seed", "1", "--inputs", "40"], faulty());
        let ids: Vec<_> = checked.findings().map(|finding| &finding.id).collect();
        assert!(checked.status == 1 && ids.iter().all(|found| found == id), "{}", checked.text);

        let file = checked.findings().next().unwrap().reproducer.as_deref().unwrap();
        let (again, fixed) = (replay(file, faulty()), replay(file, reference_client(&[server])));
        assert_eq!((again.status, fixed.status), (1, 0), "{}{}", again.text, fixed.text);
    });
}

#[test]
fn the_reference_client_is_quiet() {
    for checked in in_parallel(&[&["{url}"][..], &["{stdio}"], &["{sse}", "--driver"]], |connect| {
        let flags = ["--client", "--seed", "2", "--inputs", "60"];
        fuzz(tempfile::tempdir().unwrap().path(), &flags, reference_client(connect))
    }) {
        assert!(checked.status == 0 && checked.findings().next().is_none(), "{}", checked.text);
        assert_eq!(["fuzz/crash", "fuzz/hang"].map(|id| checked.outcome(id)), [Some(Outcome::Pass); 2]);
    }
}
