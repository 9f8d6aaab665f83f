//! Every case and rule for servers catches a named fault of the reference server, and passes without it.
//! `client.rs` proves the checks for clients with the same functions.
//!
//! `PROOF='http/*'` narrows these tests to some ids.

use std::collections::HashSet;

use mcproof::internals::case::Suite;
use mcproof::internals::reference::Fault;
use mcproof::internals::reference::fault::Access;
use mcproof::internals::spec::{Check, Revision, Transport};
use mcproof::internals::verdict::Outcome;
use mcproof::internals::wire::Side;
use mcproof::internals::{checks, reference, run};
use serde_json::{Value, json};
use wildmatch::WildMatch;

use crate::harness::{Checked, check, in_parallel};

/// The checks of one side that `PROOF` names.
pub fn chosen(suite: &Suite, side: Side) -> Vec<Check<'_>> {
    let globs = std::env::var("PROOF").unwrap_or("*".to_owned());
    let named = |id| globs.split(',').any(|glob| WildMatch::new(glob).matches(id));
    run::checks(suite).filter(|check| check.sides.contains(&side) && named(check.id)).collect()
}

/// Runs each check once against each of its faults. The outcome must be exactly the level that the fault states, or
/// else the check's own, and every check needs a fault at its own level.
pub fn prove(checks: &[Check], faults: &[Fault], run: impl Fn(&Check, &Fault, Revision, Transport) -> Checked + Sync) {
    let problems = in_parallel(checks, |check| {
        let faults: Vec<_> = faults.iter().filter(|fault| fault.proves.iter().any(|id| id == check.id)).collect();
        let level = |fault: &Fault| fault.level.unwrap_or(check.level);
        let mut problems = Vec::new();
        if faults.iter().all(|fault| level(fault) != check.level) {
            problems.push(format!("{}: no fault proves it at the level {}", check.id, check.level));
        }
        for fault in faults {
            let revision = fault.revision.unwrap_or(check.scope.until);
            let transport = fault.transport.or(check.scope.transports.first().copied()).unwrap_or(Transport::Stdio);
            let outcome = run(check, fault, revision, transport).outcome(check.id);
            let expected = Outcome::of_breach(level(fault));
            if outcome != Some(expected) {
                let proof = format!("{} on {} ({revision}, {transport})", check.id, fault.name);
                problems.push(format!("{proof}: expected {expected:?}, got {outcome:?}"));
            }
        }
        problems
    });
    assert!(problems.iter().all(Vec::is_empty), "{}", problems.concat().join("\n"));
}

#[test]
fn each_check_catches_its_faults() {
    let suite = Suite::built_in().unwrap();
    prove(&chosen(&suite, Side::Server), &reference::faults().unwrap(), |proven, fault, revision, transport| {
        let mut flags = vec!["--only", fault.case.as_deref().unwrap_or(proven.id), "--revision", revision.as_str()];
        flags.extend((fault.access == Some(Access::Login)).then_some("--login"));
        let serve = [fault.access.map_or(&[][..], Access::serve_arguments), &["--fault", &fault.name]].concat();
        check(&flags, transport, &serve)
    });
}

fn all_faults() -> impl Iterator<Item = Fault> {
    let all = reference::faults().unwrap().into_iter().chain(reference::client::faults().unwrap());
    all.filter(|fault| !fault.name.starts_with("legal/"))
}

#[test]
fn each_fault_names_checks_that_exist() {
    let suite = Suite::built_in().unwrap();
    let ids: Vec<_> = checks::all(&suite).map(|check| check.id).collect();
    for fault in all_faults() {
        let cases = fault.case.iter().flat_map(|cases| cases.split(','));
        for id in cases.chain(fault.proves.iter().map(String::as_str)) {
            assert!(ids.contains(&id), "{} names {id}, which is no check", fault.name);
        }
    }
}

/// Given other input, a correct peer is still correct, so such a fault would prove nothing.
#[test]
fn no_fault_changes_what_the_peer_receives() {
    for fault in all_faults() {
        let rewrites = fault.effects.iter().any(|it| !it.rewrite.is_empty() || !it.rewrite_headers.is_empty());
        assert!(!rewrites, "{} must break the peer, for example with `waive`", fault.name);
    }
}

/// A fault that waits for a word which a case made up is caught even if the case provokes nothing.
#[test]
fn no_fault_selects_by_a_word_of_a_case() {
    const HTTP_AND_OAUTH: &str = "access authorization authorize charset delete endpoint event grant headers host http \
        iss issuer known last localhost oauth origin path post protected refresh register session token well";
    const OTHERS: &str = "allof null pattern related true";
    let word = regex::Regex::new(r"\$[\w{$.]+|\\x\{\w+|(?<word>[[:alpha:]]{2,})").unwrap();
    let words = |text: &str| -> HashSet<_> {
        word.captures_iter(text).filter_map(|found| Some(found.name("word")?.as_str().to_lowercase())).collect()
    };
    let in_cases = words(&format!("{:?}", Suite::built_in().unwrap().cases));
    let of_extensions: String = mcproof::internals::extension::definitions().map(|it| it.shapes).collect();
    let of_the_protocol = [include_str!("../../src/spec/shapes/types.yaml"), &of_extensions].concat();
    let own_tools =
        reference::server::catalog::CATALOG.items("tools", Revision::LATEST).map(|tool| tool.member("name"));
    let allowed = words(&format!("{of_the_protocol} {HTTP_AND_OAUTH} {OTHERS} {}", json!(Vec::from_iter(own_tools))));
    let mut problems = Vec::new();
    for fault in all_faults() {
        for it in &fault.effects {
            let selectors = [&it.request, &it.line, &it.http, &it.message, &it.response, &it.since, &it.until];
            let text: String = selectors.into_iter().flatten().map(Value::to_string).collect();
            let used = &words(&text) & &in_cases;
            problems.extend(used.difference(&allowed).map(|word| format!("{}: {word}", fault.name)));
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

/// Servers of one era, and the legal variants that each run combines.
const VARIANTS: [(Transport, &[&str]); 6] = [
    (Transport::Stdio, &["2026-07-28", "legal/any-uri", "legal/live-lists"]),
    (Transport::Http, &["2026-07-28", "legal/headers-first", "legal/resources-not-subscribable"]),
    (Transport::Stdio, &["2025-11-25", "legal/silent-before-initialize", "legal/params-as-a-list", "legal/any-uri"]),
    (Transport::Http, &["2025-11-25", "legal/uncancellable", "legal/own-scheme-only", "legal/long-body-refused"]),
    (
        Transport::Stdio,
        &["legal/no-prompts", "legal/no-version-is-legacy", "legal/uncancellable", "legal/rare-formats"],
    ),
    (Transport::Http, &["legal/rare-habits", "legal/versions-are-dates", "legal/notifications-not-implemented"]),
];

fn serve_arguments(words: &[&'static str]) -> Vec<&'static str> {
    words.iter().flat_map(|word| [if word.starts_with("legal/") { "--fault" } else { "--revision" }, word]).collect()
}

#[test]
fn the_reference_server_passes_every_check() {
    let all = ["--revision", "all"];
    let variants = VARIANTS.map(|(transport, words)| (transport, serve_arguments(words)));
    let mut runs: Vec<(&[&str], Transport, &[&str])> =
        vec![(&all, Transport::Stdio, &[]), (&all, Transport::Http, &[])];
    runs.extend([Transport::Sse, Transport::WebSocket, Transport::Tcp].map(|transport| (&[][..], transport, &[][..])));
    runs.extend(cfg!(unix).then_some((&[][..], Transport::Unix, &[][..])));
    runs.extend(variants.iter().map(|(transport, serve)| (&[][..], *transport, &serve[..])));
    let closing = ["--only", "subscriptions/*"];
    runs.push((&closing, Transport::Http, &["--fault", "legal/short-subscriptions"]));
    runs.push((&["--login"], Transport::Http, Access::Login.serve_arguments()));
    runs.push((&[], Transport::Http, Access::Issuer.serve_arguments()));
    runs.push((
        &["--login", "--only", "dpop/*,auth/*"],
        Transport::Http,
        &["--protected", "--fault", "legal/dpop-nonce"],
    ));
    // Only an endpoint on another machine needs TLS.
    runs.push((
        &["--login", "--only", "auth/issuer-https"],
        Transport::Http,
        &["--protected", "--fault", "legal/remote-endpoint"],
    ));
    let runs = in_parallel(&runs, |(flags, transport, serve)| check(flags, *transport, serve));
    for checked in &runs {
        assert!(checked.status == 0 && checked.findings().next().is_none(), "{}", checked.text);
    }
    let suite = Suite::built_in().unwrap();
    let exercised = |rule: &Check| runs.iter().any(|checked| checked.outcome(rule.id) >= Some(Outcome::Pass));
    let idle: Vec<_> =
        chosen(&suite, Side::Server).into_iter().filter(|rule| !exercised(rule)).map(|rule| rule.id).collect();
    assert_eq!(idle, [""; 0], "never exercised");
}
