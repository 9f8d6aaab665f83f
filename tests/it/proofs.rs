//! Every case and rule for servers fails on a named fault of the reference server, and passes without it.
//!
//! `PROOF='http/*'` narrows these tests to some ids.

use mcproof::mock::tamper::Access;
use mcproof::spec::{Check, Transport};
use mcproof::suite::Suite;
use mcproof::verdict::Outcome;
use mcproof::wire::Side;
use mcproof::{mock, runner};
use wildmatch::WildMatch;

use crate::harness::{check, in_parallel, prove};

fn chosen(suite: &Suite) -> Vec<Check<'_>> {
    let globs = std::env::var("PROOF").unwrap_or("*".to_owned());
    let named = |id| globs.split(',').any(|glob| WildMatch::new(glob).matches(id));
    runner::checks(suite).filter(|check| check.sides.contains(&Side::Server) && named(check.id)).collect()
}

#[test]
fn each_check_catches_its_faults() {
    let (suite, faults) = (Suite::built_in().unwrap(), mock::faults().unwrap());
    let problems = in_parallel(&chosen(&suite), |rule| {
        let proofs: Vec<_> = faults.iter().filter(|fault| fault.proves.iter().any(|id| id == rule.id)).collect();
        let mut problems = Vec::from_iter(proofs.is_empty().then(|| format!("{}: no fault proves it", rule.id)));
        for fault in proofs {
            let revision = fault.revision.unwrap_or(rule.scope.until);
            let transport = fault.transport.or(rule.scope.transports.first().copied()).unwrap_or(Transport::Stdio);
            let flags = ["--only", fault.case.as_deref().unwrap_or(rule.id), "--revision", revision.as_str()];
            let login = (fault.access == Some(Access::Login)).then_some("--login");
            let serve = [fault.access.map_or(&[][..], Access::serve_arguments), &["--fault", &fault.name]].concat();
            let flags = [&flags, login.as_slice()].concat();
            if let Err(outcome) = prove(rule.level, || check(&flags, transport, &serve).outcome(rule.id)) {
                problems.push(format!("{}: {outcome:?} on {} ({revision}, {transport})", rule.id, fault.name));
            }
        }
        problems
    });
    assert!(problems.iter().all(Vec::is_empty), "{}", problems.concat().join("\n"));
}

#[test]
fn each_fault_names_checks_that_exist() {
    let suite = Suite::built_in().unwrap();
    let ids: Vec<_> = runner::checks(&suite)
        .chain(mcproof::fuzz::checks().map(|check| check as Check))
        .map(|check| check.id)
        .collect();
    let named = mock::faults().unwrap().into_iter().flat_map(|fault| {
        let cases = fault.case.iter().flat_map(|cases| cases.split(',')).map(str::to_owned);
        cases.chain(fault.proves.clone()).collect::<Vec<_>>()
    });
    assert_eq!(
        named.filter(|id| !ids.contains(&id.as_str()) && !id.starts_with("legal/")).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn the_reference_server_passes_every_check() {
    let all = ["--revision", "all"];
    let one_era = [["--revision", "2026-07-28"], ["--revision", "2025-11-25"]];
    let mut runs: Vec<(&[&str], Transport, &[&str])> =
        vec![(&all, Transport::Stdio, &[]), (&all, Transport::Http, &[])];
    runs.extend([Transport::Sse, Transport::WebSocket, Transport::Tcp].map(|transport| (&[][..], transport, &[][..])));
    runs.extend(cfg!(unix).then_some((&[][..], Transport::Unix, &[][..])));
    runs.extend(one_era.iter().flat_map(|era| [Transport::Stdio, Transport::Http].map(|way| (&[][..], way, &era[..]))));
    runs.push((&[], Transport::Stdio, &["--fault", "legal/no-prompts"]));
    runs.push((&[], Transport::Http, &["--fault", "legal/rare-habits"]));
    runs.push((&["--login"], Transport::Http, Access::Login.serve_arguments()));
    runs.push((&[], Transport::Http, Access::Issuer.serve_arguments()));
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
    let idle: Vec<_> = chosen(&suite).into_iter().filter(|rule| !exercised(rule)).map(|rule| rule.id).collect();
    assert_eq!(idle, [""; 0], "never exercised");
}
