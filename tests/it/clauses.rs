//! The clause registry: its data, and how checks are mapped onto it.

use std::collections::HashSet;
use std::path::Path;

use mcproof::internals::spec::Revision::{self, V2024_11_05, V2025_03_26, V2025_06_18, V2025_11_25, V2026_07_28};
use mcproof::internals::spec::clauses::{self, Coverage, Row, Source, Status};
use mcproof::internals::spec::{Check, Level, Scope};
use mcproof::internals::wire::Side;
use serde_json::json;

fn check(covers: &[&'static str]) -> Check<'static> {
    let scope = Scope { since: Revision::OLDEST, until: Revision::LATEST, transports: &[] };
    let covers = covers.to_vec();
    Check { id: "a/check", about: "", grading: None, level: Level::Must, covers, scope, sides: &[Side::Server] }
}

fn until(revision: Revision, mut check: Check) -> Check {
    check.scope.until = revision;
    check
}

fn row<'a>(coverage: &'a Coverage, revision: Revision, clause: &str) -> &'a Row {
    coverage.clauses.iter().find(|row| row.revision == revision && row.clause == clause).expect(clause)
}

#[test]
fn every_requirement_is_well_formed() {
    let id = regex::Regex::new(r"^[a-z/-]+#[a-z0-9_-]+(/[a-z0-9]+)?$").unwrap();
    let mut seen = HashSet::new();
    for requirement in clauses::requirements() {
        assert!(requirement.rows().next().is_some(), "no clause: {requirement:?}");
        assert_ne!(requirement.level, Level::Note, "{requirement:?}");
        let reasons = [&requirement.unobservable, &requirement.excluded, &requirement.partly];
        for sentence in reasons.into_iter().flatten().chain([&requirement.summary]) {
            assert!(sentence.ends_with('.') && sentence.len() <= 120, "not one short sentence: {sentence}");
        }
        for (_, clause) in requirement.rows() {
            assert!(id.is_match(clause), "malformed id: {clause}");
        }
        for revision in Revision::ALL {
            for clause in requirement.clauses(revision) {
                assert!(seen.insert((revision, clause)), "{clause} has two meanings in {revision}");
            }
        }
    }
}

#[test]
fn every_file_of_the_registry_is_loaded() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let owners = source.join("extension").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let folders = owners.map(|owner| owner.join("clauses")).chain([source.join("spec/clauses/areas")]);
    let files = folders.flat_map(|folder| folder.read_dir()).flatten();
    let files = files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "yaml"));
    let written: usize = files.map(|path| std::fs::read_to_string(path).unwrap().matches("\n- ").count()).sum();
    assert_eq!(clauses::requirements().len(), written);
}

#[test]
#[ignore = "needs clauses.tsv in MCPROOF_SPEC_DIR"]
fn registry_holds_each_clause_of_the_specification_once() {
    let directory = std::env::var("MCPROOF_SPEC_DIR").expect("MCPROOF_SPEC_DIR is set");
    let table = std::fs::read_to_string(Path::new(&directory).join("clauses.tsv")).unwrap();
    let listed: Vec<_> = table.lines().skip(1).map(|line| line.rsplit_once('\t').unwrap().0.to_owned()).collect();
    let rows = clauses::coverage([]).clauses.into_iter().filter(|row| row.source == Source::Specification);
    let registered: Vec<_> = rows.map(|row| format!("{}\t{}\t{}", row.revision, row.clause, row.level)).collect();

    let missing: Vec<_> = listed.iter().filter(|row| !registered.contains(row)).collect();
    let invented: Vec<_> = registered.iter().filter(|row| !listed.contains(row)).collect();
    assert!(missing.is_empty() && invented.is_empty(), "missing: {missing:#?}\ninvented: {invented:#?}");
    assert_eq!(registered.len(), listed.len());
}

#[test]
fn clauses_are_renumbered_for_each_revision() {
    let check = check(&["basic/patterns/progress#progress-flow/3", "basic/index#result-responses/3", "schema#Tool"]);
    assert_eq!(clauses::resolve(&check, V2026_07_28), check.covers);
    for revision in [V2024_11_05, V2025_11_25] {
        assert_eq!(clauses::resolve(&check, revision), ["basic/utilities/progress#progress-flow/3", "schema#Tool"]);
    }
}

#[test]
fn a_restated_requirement_resolves_to_all_its_clauses_once() {
    let covers = ["server/discover#top/1", "basic/versioning#protocol-version-negotiation/3"];
    assert_eq!(clauses::resolve(&check(&covers[..1]), V2026_07_28), covers);
    assert_eq!(clauses::resolve(&check(&covers), V2026_07_28), covers);
}

#[test]
fn an_id_is_read_in_the_newest_revision_of_its_check() {
    let id = "basic/index#requests/3";
    assert_ne!(clauses::lookup(id, V2026_07_28).unwrap().summary, clauses::lookup(id, V2025_11_25).unwrap().summary);
    assert_eq!(clauses::resolve(&check(&[id]), V2025_11_25), [""; 0]);
    assert_eq!(clauses::resolve(&until(V2025_06_18, check(&[id])), V2025_06_18), [id]);
    assert_eq!(clauses::resolve(&check(&["2025-11-25:basic/index#requests/3"]), V2025_11_25), [id]);

    let ping = check(&["basic/utilities/ping#behavior-requirements/1"]);
    assert_eq!(clauses::resolve(&ping, V2025_11_25), ping.covers);
    assert_eq!(clauses::resolve(&ping, V2026_07_28), [""; 0]);
}

#[test]
fn clauses_of_older_revisions_hold_only_there() {
    let holds_in = |id| Revision::ALL.map(|revision| !clauses::resolve(&check(&[id]), revision).is_empty());
    assert_eq!(holds_in("basic/index#batching/1"), [false, true, false, false, false]);
    assert_eq!(holds_in("basic/transports#http-with-sse/2"), [true, true, true, true, false]);
    assert_eq!(holds_in("json-rpc#error_object"), [true; 5]);
}

#[test]
fn a_mistyped_clause_gets_a_suggestion() {
    for known in ["schema#CallToolResult", "robustness#crash", "2025-06-18:basic/lifecycle#operation/1"] {
        assert_eq!(clauses::validate(known), Ok(()));
    }
    let error = |entry| clauses::validate(entry).unwrap_err();
    assert_eq!(
        error("server/tool#tool/1"),
        "`server/tool#tool/1` is not a clause; did you mean `server/tools#tool/1`?"
    );
    assert!(error("2025-11-25:basic/index#request/1").ends_with("`2025-11-25:basic/index#requests/1`?"));
    assert!(error("2026-07-28:basic/lifecycle#operation/1").contains("is not a clause"));
    assert_eq!(error("schema#"), "`schema#` is not a clause");
}

#[test]
fn links_lead_to_the_revision_that_has_the_text() {
    for (clause, revision, path) in [
        ("basic/index#error-responses/1", V2026_07_28, "2026-07-28/basic#error-responses"),
        ("basic/index#error-responses/1", V2025_06_18, "2025-06-18/basic#responses"),
        ("basic/index#error-responses/1", V2024_11_05, "2024-11-05/basic/messages#responses"),
        ("server/discover#top/1", V2026_07_28, "2026-07-28/server/discover"),
        ("client/elicitation#capabilities/1", V2024_11_05, "2025-06-18/client/elicitation#capabilities"),
        ("basic/transports#http-with-sse/2", V2025_11_25, "2024-11-05/basic/transports#http-with-sse"),
        ("schema#CallToolResult", V2025_11_25, "2025-11-25/schema#calltoolresult"),
    ] {
        assert_eq!(
            clauses::link(clause, revision),
            Some(format!("https://modelcontextprotocol.io/specification/{path}"))
        );
    }
    assert_eq!(clauses::link("json-rpc#batch", V2025_03_26).unwrap(), "https://www.jsonrpc.org/specification#batch");
    assert_eq!(clauses::link("robustness#crash", V2026_07_28), None);
    assert_eq!(clauses::link("no/page#here/1", V2026_07_28), None);
}

#[test]
fn status_follows_from_the_checks() {
    let (id, of_clients) = ("basic/index#requests/1", "server/utilities/pagination#pagination-model/1");
    let coverage = clauses::coverage([until(V2025_11_25, check(&[id, of_clients, "json-rpc#batch"]))]);

    assert_eq!(
        serde_json::to_value(row(&coverage, V2025_11_25, id)).unwrap(),
        json!({
            "revision": "2025-11-25", "clause": id, "source": "specification", "level": "must", "binds": "both",
            "status": "partly", "summary": "A request carries an id that is a string or an integer.",
            "checks": ["a/check"], "sides": ["server"], "reason": "It binds both sides, and only servers are judged.",
        })
    );
    assert_eq!(row(&coverage, V2026_07_28, id).status, Status::Todo, "the check ends before this revision");
    assert_eq!(row(&coverage, V2025_11_25, of_clients).status, Status::Todo, "the check judges servers");
    let icons = row(&coverage, V2026_07_28, "basic/index#icons/1");
    assert!(icons.status == Status::Unobservable && icons.reason.is_some());

    assert_eq!(coverage.counts(V2025_11_25, Level::Must).partly, 1, "JSON-RPC is counted apart");
    let checked_for = |side| coverage.counts_for(side, V2025_11_25, Level::Must).checked;
    assert_eq!([Side::Server, Side::Client].map(checked_for), [1, 0]);
    let counts = coverage.counts(V2026_07_28, Level::Must);
    assert_eq!(counts.excluded + counts.unobservable + counts.todo, 378);
}

#[test]
fn a_reason_says_what_is_left_out() {
    let (whole, part) = ("server/tools#tool/1", "server/tools#security-considerations/1");
    let left_out = "server/resources#security-considerations/5";
    let coverage = clauses::coverage([check(&[whole, part])]);
    let rows = [whole, part, left_out].map(|id| row(&coverage, V2026_07_28, id));
    assert_eq!(
        rows.map(|row| (row.status, row.reason.is_some())),
        [(Status::Checked, false), (Status::Partly, true), (Status::Excluded, true)]
    );
}
