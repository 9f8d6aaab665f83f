//! This build has a made-up revision after the published ones. Whatever applies to the last of those has to apply to it.

use std::sync::Arc;

use serde_json::json;

use crate::case::Suite;
use crate::monitor::{self, Monitor, Setup};
use crate::spec::Revision::{self, V2026_07_28, V2098_01_01};
use crate::spec::{Transport, clauses, meta, shapes};
use crate::wire::{Body, Event, Frame, Side};

const LAST_PUBLISHED: Revision = Revision::ALL[Revision::ALL.len() - 2];

#[test]
fn the_latest_revision_moves_and_the_first_stateless_one_stays() {
    assert_eq!((Revision::FIRST_STATELESS, Revision::LATEST), (V2026_07_28, V2098_01_01));
}

#[test]
fn every_check_applies_to_both_with_the_same_clauses() {
    let suite = Suite::built_in().unwrap();
    let mut stateless = 0;
    let mut checks = Vec::from_iter(monitor::checks());
    checks.extend(suite.cases.iter().map(|case| case.check()));
    for check in checks {
        let range = check.scope.since..=check.scope.until;
        assert_eq!(range.contains(&LAST_PUBLISHED), range.contains(&V2098_01_01), "{}", check.id);
        assert_eq!(clauses::resolve(&check, LAST_PUBLISHED), clauses::resolve(&check, V2098_01_01), "{}", check.id);
        stateless += usize::from(check.scope.since == Revision::FIRST_STATELESS);
    }
    assert!(stateless > 100, "only {stateless} checks start at 2026-07-28");
}

#[test]
fn every_clause_holds_in_both() {
    for requirement in clauses::requirements() {
        assert_eq!(requirement.clauses(LAST_PUBLISHED), requirement.clauses(V2098_01_01), "{}", requirement.summary);
    }
}

#[test]
fn the_monitor_finds_the_same_faults_in_both() {
    let judge = |revision: Revision| {
        assert!(shapes::exists(revision, Side::Client, "subscriptions/listen"));
        let fields = json!({meta::PROTOCOL_VERSION: revision, meta::CLIENT_CAPABILITIES: {}});
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": {"_meta": fields}});
        let response = json!({"jsonrpc": "2.0", "id": 1, "result": {"tools": [{"name": "no schema"}]}});
        let judged = &[Side::Client, Side::Server];
        let mut monitor = Monitor::new(Setup { transport: Transport::Stdio, revision, judged });
        for (from, message) in [(Side::Client, request), (Side::Server, response)] {
            monitor.observe(&Event::new(Default::default(), from, None, Body::Frame(Arc::new(Frame::encode(message)))));
        }
        Vec::from_iter(monitor.finish().into_iter().map(|verdict| format!("{} {}", verdict.outcome, verdict.id)))
    };
    let verdicts = judge(V2098_01_01);
    assert_eq!(verdicts, judge(LAST_PUBLISHED));
    for expected in ["fail result-type/present", "fail schema/result-shape", "warn client/client-info"] {
        assert!(verdicts.iter().any(|verdict| verdict == expected), "{expected} is not in {verdicts:?}");
    }
}
