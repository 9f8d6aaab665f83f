//! A correct server draws no finding for what it does in production, and one defect draws one finding.

use mcproof::internals::spec::Transport;
use mcproof::internals::verdict::Outcome;

use crate::harness::{Checked, check, in_parallel, judge, mcproof, reference};

const LEGACY: [&str; 2] = ["--revision", "2025-11-25"];

fn legacy(flags: &[&str], transport: Transport, fault: &str) -> Checked {
    check(&[flags, &LEGACY].concat(), transport, &["--fault", fault])
}

fn ids(checked: &Checked) -> Vec<&str> {
    checked.findings().map(|finding| finding.id.as_str()).collect()
}

#[test]
fn a_limit_slows_the_run_down_and_costs_no_check() {
    let only = ["--only", "tools/*,pagination/*"];
    let passes = |checked: &Checked| checked.run.count(Outcome::Pass);
    let limits = [
        (Transport::Stdio, "legal/tool-rate-limit"),
        (Transport::Stdio, "legal/tool-error-limit"),
        (Transport::Http, "legal/busy-gateway"),
    ];
    in_parallel(&limits, |(transport, fault)| {
        let (limited, free) = (legacy(&only, *transport, fault), check(&[only, LEGACY].concat(), *transport, &[]));
        assert_eq!((limited.status, ids(&limited)), (0, vec![]), "{}", limited.text);
        assert!(passes(&limited) >= passes(&free), "{}", limited.text);
        assert!(limited.text.contains("mcproof slowed down"), "{}", limited.text);
    });
}

#[test]
fn a_limit_that_does_not_say_so_is_found_by_the_control() {
    let checked = legacy(&["--only", "pagination/*,messages/*"], Transport::Stdio, "legal/unexplained-limit");
    assert_eq!((checked.status, ids(&checked)), (0, vec![]), "{}", checked.text);
}

#[test]
fn a_run_that_a_quota_starves_is_no_pass() {
    let checked = legacy(&[], Transport::Http, "legal/quota");
    assert_eq!((checked.status, ids(&checked)), (3, vec![]), "{}", checked.text);
    assert!(checked.run.no_verdict.is_some_and(|reason| reason.contains("quota")));
}

#[test]
fn a_session_that_ends_is_renewed() {
    let checked = legacy(&["--only", "tools/*"], Transport::Http, "legal/session-ends");
    assert_eq!((checked.status, ids(&checked)), (0, vec![]), "{}", checked.text);
    assert_eq!(checked.run.limits, ["The server ended 1 session, which mcproof renewed."]);
}

#[test]
fn one_defect_is_one_finding_whose_command_shows_it_again() {
    let defects = [
        (Transport::Stdio, "causes/no-ping", "ping/*,lifecycle/*,ids/*,framing/*", "ping never works"),
        (Transport::Stdio, "causes/exits-on-bad-lines", "malformed/*", "perhaps any malformed input"),
        (Transport::Http, "sessions/not-lost", "sessions/*,ids/*", "replicas without affinity?"),
    ];
    in_parallel(&defects, |(transport, fault, only, words)| {
        let checked = legacy(&["--only", only], *transport, fault);
        let [finding] = &Vec::from_iter(checked.findings())[..] else { panic!("{}", checked.text) };
        assert!(finding.message.contains(words), "{}", checked.text);
        assert!(
            finding.symptoms.iter().all(|it| it.id == finding.id || checked.outcome(&it.id) == Some(Outcome::Untested))
        );
        assert_eq!(ids(&repeated(&checked, &finding.id)), [&finding.id]);
    });
}

/// Runs the command that the report gives for a finding.
fn repeated(checked: &Checked, id: &str) -> Checked {
    let line = checked.text.lines().find(|line| line.contains(&format!("--only {id} "))).expect(&checked.text);
    let words = shlex::split(&line[line.find("mcproof server").unwrap()..]).unwrap();
    let program = words.iter().position(|word| word == "--").unwrap() + 1;
    let arguments = [&words[2..program], &[crate::harness::MCPROOF.to_owned()], &words[program + 1..]].concat();
    Checked::of(mcproof().args(["server", "--json", "-"]).args(arguments).output().unwrap())
}

#[test]
fn a_server_that_exits_on_any_bad_line_has_one_crash_in_a_campaign() {
    let findings = tempfile::tempdir().unwrap();
    let flags = ["--seed", "1", "--inputs", "1000", "--call", "none", "--findings", findings.path().to_str().unwrap()];
    let flags = flags.into_iter().chain(LEGACY).map(str::to_owned);
    let target = reference(Transport::Stdio, &["--fault", "causes/exits-on-bad-lines"]);
    let checked = judge("fuzz", &Vec::from_iter(flags.chain(target)));
    assert_eq!(ids(&checked), ["fuzz/crash"], "{}", checked.text);
}
