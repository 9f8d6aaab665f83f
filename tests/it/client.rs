//! `mcproof client`, against the reference client and its named faults.
//!
//! `PROOF='client/ttl-*'` narrows the proofs to some ids.

use std::collections::BTreeSet;

use mcproof::internals::case::Suite;
use mcproof::internals::reference::client;
use mcproof::internals::spec::{Check, Transport};
use mcproof::internals::verdict::Outcome;
use mcproof::internals::wire::Side;

use crate::harness::{Checked, MCPROOF, in_parallel, judge, mcproof};
use crate::proofs::{chosen, prove};

/// It needs no launch of its own, so choosing it shows what the monitors make of the usual scenario.
const USUAL_CASE: &str = "client/stays-modern";

/// Checks the reference client.
pub fn check_client(flags: &[&str], transport: Transport, connect: &[&str]) -> Checked {
    let placeholder = match transport {
        Transport::Stdio => "{stdio}",
        Transport::Sse => "{sse}",
        _ => "{url}",
    };
    judge("client", &[flags, &["--", MCPROOF, "connect", placeholder], connect].concat())
}

#[test]
fn each_check_catches_its_faults() {
    let suite = Suite::built_in().unwrap();
    prove(&chosen(&suite, Side::Client), &client::faults().unwrap(), |check, fault, revision, transport| {
        let case = suite.cases.iter().find(|case| case.id == check.id);
        let needs_a_host = case.is_some_and(|case| case.needs.iter().any(|need| need.0.value["event"] == "idle"));
        let only = case.map(|case| &*case.id).or(fault.case.as_deref()).unwrap_or(USUAL_CASE);
        let connect = [if needs_a_host { "--stay" } else { "--driver" }, "--fault", &fault.name];
        check_client(&["--only", only, "--revision", revision.as_str()], transport, &connect)
    });
}

#[test]
fn the_reference_client_passes_every_check() {
    let (all, driver) = (["--revision", "all"], ["--driver"]);
    let runs: [(&[&str], Transport, &[&str]); 9] = [
        (&["--only", "client/undeclared-not-served"], Transport::Stdio, &["--declare", "{}"]),
        (&all, Transport::Stdio, &driver),
        (&all, Transport::Http, &driver),
        (&[], Transport::Sse, &driver),
        (&[], Transport::Http, &[]),
        (&[], Transport::Stdio, &["--declare", r#"{"elicitation": {}, "sampling": {}}"#]),
        (&["--only", "client/change-followed,client/idle-ping-answered"], Transport::Stdio, &["--stay"]),
        (&[], Transport::Stdio, &["--driver", "--fault", "legal/rare-habits"]),
        (&[], Transport::Stdio, &["--revision", "2025-06-18"]),
    ];
    let runs = in_parallel(&runs, |(flags, transport, connect)| check_client(flags, *transport, connect));
    for checked in &runs {
        assert!(checked.status == 0 && checked.findings().next().is_none(), "{}", checked.text);
    }
    let suite = Suite::built_in().unwrap();
    let exercised = |check: &Check| runs.iter().any(|checked| checked.outcome(check.id) == Some(Outcome::Pass));
    let idle: Vec<_> = chosen(&suite, Side::Client).into_iter().filter(|it| !exercised(it)).map(|it| it.id).collect();
    assert_eq!(idle, [""; 0], "never exercised");
}

#[cfg(unix)]
#[test]
fn a_client_that_does_nothing_passes_nothing() {
    for command in [&["true"][..], &["true", "{stdio}"], &["sh", "-c", "echo broken >&2; exit 7", "{sse}"]] {
        let checked = judge("client", &[&["--"], command].concat());
        assert_eq!((checked.status, checked.run.results.len()), (3, 0), "{}", checked.text);
        assert!(checked.text.contains("without contacting the server"), "{}", checked.text);
    }
}

#[cfg(unix)]
#[test]
fn a_client_that_only_lists_is_not_launched_for_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("launches");
    let script = format!("echo >> '{}'; exec '{MCPROOF}' connect --scenario initialize \"$0\"", log.display());
    let launches = |only: &str| {
        std::fs::write(&log, "").unwrap();
        let checked = judge("client", &["--only", only, "--revision", "2026-07-28", "--", "sh", "-c", &script]);
        (checked, std::fs::read_to_string(&log).unwrap().len())
    };
    let (checked, count) = launches("client/ttl-*,client/input-*,client/custom-headers,client/stays-modern");
    assert_eq!((checked.status, count), (0, 1), "{}", checked.text);
    for id in ["client/ttl-zero", "client/input-roots", "client/custom-headers"] {
        assert_eq!(checked.outcome(id), Some(Outcome::Untested), "{id}");
    }
    let (checked, count) = launches("client/empty-cursor");
    assert_eq!((checked.outcome("client/empty-cursor"), count), (Some(Outcome::Pass), 2));
}

/// Checks the reference client with one fault, without a driver.
fn check_plain(flags: &[&str], transport: Transport, fault: &str) -> Checked {
    check_client(flags, transport, &["--fault", fault])
}

fn ids_of_findings(checked: &Checked) -> Vec<&str> {
    BTreeSet::from_iter(checked.findings().map(|finding| &*finding.id)).into_iter().collect()
}

#[test]
fn cases_share_a_launch_and_only_the_one_at_fault_is_blamed() {
    let folder = tempfile::tempdir().unwrap();
    let cases = "client/long-messages,client/empty-page,client/whole-lines,client/stderr-drained";
    let flags = ["--only", cases, "--revision", "2026-07-28"];
    let saving = [&flags[..], &["--transcripts", folder.path().to_str().unwrap()]].concat();
    let checked = check_client(&saving, Transport::Stdio, &[]);
    assert!(cases.split(',').all(|id| checked.outcome(id) == Some(Outcome::Pass)), "{}", checked.text);
    let usual = folder.path().join("001-2026-07-28-tools_call.jsonl");
    assert!(std::fs::read_to_string(usual).unwrap().contains("add_numbers"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);

    let checked = check_plain(&flags, Transport::Stdio, "client/long-messages");
    assert_eq!(ids_of_findings(&checked), ["client/long-messages"], "{}", checked.text);
    assert_eq!(checked.outcome("client/empty-page"), Some(Outcome::Pass));
}

#[test]
fn one_cause_is_one_finding() {
    let causes = [
        ("client/crashes", "client/completes", "client/session-deleted", "client/completes,client/session-*"),
        ("client/json-only", "client/event-streams", "client/event-stream-syntax", "client/event-*"),
        ("client/session-id-invented", "client/http-session-id", "client/session-id-opaque", "client/*session-id*"),
    ];
    in_parallel(&causes, |(fault, cause, symptom, only)| {
        let checked = check_plain(&["--only", only, "--revision", "2025-11-25"], Transport::Http, fault);
        assert_eq!(ids_of_findings(&checked), [*cause], "{}", checked.text);
        assert_eq!(checked.outcome(symptom), Some(Outcome::Untested), "{}", checked.text);
    });
}

#[test]
fn a_header_that_breaks_the_request_is_a_finding() {
    let script = r#"
        if [ "$MCP_CONFORMANCE_SCENARIO" != http-custom-headers ]; then exec "$0" connect "$1"; fi
        port=${1##*:}
        exec 3<>"/dev/tcp/127.0.0.1/${port%/*}"
        printf 'POST /mcp HTTP/1.1\r\nMcp-Param-Lines: one\r\ntwo\r\n\r\n' >&3
        cat <&3"#;
    let flags = ["--only", "client/custom-headers", "--revision", "2026-07-28", "--"];
    let command = ["bash", "-c", script, env!("CARGO_BIN_EXE_mcproof"), "{url}"];
    let checked = judge("client", &[&flags[..], &command].concat());
    assert_eq!(ids_of_findings(&checked), ["client/custom-headers"], "{}", checked.text);
    assert!(checked.text.contains("a request that is not valid HTTP"), "{}", checked.text);
}

#[test]
fn a_revision_that_is_not_checked_is_named_with_the_reason() {
    let checked = check_client(&["--only", "client/completes"], Transport::Stdio, &["--revision", "2025-11-25"]);
    assert!(checked.text.contains("2026-07-28 was not checked: the client opens with initialize."), "{}", checked.text);
}

#[test]
fn a_mistaken_request_is_refused_before_any_launch() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |members: &str, command: &[&str]| {
        let path = folder.path().join("suite.yaml");
        std::fs::write(&path, format!("- {{id: own, about: Mine., {members}}}")).unwrap();
        let output = mcproof().args(["client", "--suite"]).arg(&path).arg("--").args(command).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8_lossy(&output.stderr).into_owned()
    };
    let case = "side: client, steps: [{receive: {method: ping}}]";
    for (members, command, cause) in [
        (case.to_owned(), &["x", "{url}", "{stdio}"][..], "both {url} and {stdio}"),
        (format!("{case}, scenario: other"), &["x"], "no scenario `other`"),
        (format!("{case}, server: [{{exit: 1}}]"), &["x"], "would end mcproof itself"),
        (format!("{case}, server: [{{reject: true}}]"), &["x"], "only a fault of the reference client"),
        (format!("{case}, server: [{{dorp: true}}]"), &["x"], "`dorp`"),
        ("side: client, steps: [{alive: true}]".to_owned(), &["x"], "needs `side: server`"),
        ("scenario: initialize, steps: [{alive: true}]".to_owned(), &["x"], "needs `side: client`"),
        ("steps: [{alive: true}]".to_owned(), &["x"], "no case for a client"),
    ] {
        let said = refusal(&members, command);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
#[cfg(unix)]
fn an_initialize_with_params_of_any_type_gets_a_verdict() {
    for params in ["[]", "7", "{}"] {
        let script = format!(r#"echo '{{"jsonrpc":"2.0","id":1,"method":"initialize","params":{params}}}' | "$0""#);
        let checked = judge("client", &["--revision", "2025-11-25", "--", "sh", "-c", &script, "{stdio}"]);
        assert!(
            checked.status == 1 && checked.findings().any(|finding| finding.side == Side::Client),
            "{}",
            checked.text
        );
    }
}
