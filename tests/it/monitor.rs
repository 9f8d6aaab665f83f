//! The monitor on scripted conversations: the races and oddities that it must excuse, next to what it must not.
//! That each rule can fail against a real server is shown by the proofs.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use mcproof::internals::monitor::{self, Monitor, Setup};
use mcproof::internals::spec::{Revision, Transport, clauses, meta};
use mcproof::internals::verdict::Outcome;
use mcproof::internals::wire::Side::{self, Client, Server};
use mcproof::internals::wire::{Body, Event, Exchange, Frame, RequestHead, ResponseHead};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::strategies;

struct Script {
    monitor: Monitor,
    revision: Revision,
    now: Duration,
    exchange: Option<Exchange>,
}

impl Script {
    fn new(revision: Revision, transport: Transport) -> Self {
        let monitor = Monitor::new(Setup { transport, revision, judged: &[Server] });
        Self { monitor, revision, now: Duration::ZERO, exchange: None }
    }

    fn modern() -> Self {
        Self::new(Revision::LATEST, Transport::Stdio)
    }

    fn legacy(revision: Revision) -> Self {
        Self::legacy_over(revision, Transport::Stdio)
    }

    fn legacy_over(revision: Revision, transport: Transport) -> Self {
        let mut script = Self::new(revision, transport);
        let info = json!({"name": "peer", "version": "1"});
        let opening = json!({"protocolVersion": revision, "capabilities": {}, "clientInfo": info});
        let capabilities = json!({"tools": {}});
        script.ask(0, "initialize", opening);
        script.answer(0, json!({"protocolVersion": revision, "capabilities": capabilities, "serverInfo": info}));
        script.notify(Client, "notifications/initialized", json!({}));
        script
    }

    fn event(&mut self, from: Side, body: Body) -> &mut Self {
        self.monitor.observe(&Event::new(self.now, from, self.exchange, body));
        self
    }

    fn send(&mut self, from: Side, text: impl ToString) -> &mut Self {
        self.event(from, Body::Frame(Arc::new(Frame::parse(text.to_string()))))
    }

    fn ask(&mut self, id: impl Into<Value>, method: &str, mut params: Value) -> &mut Self {
        if self.revision.is_modern() {
            params["_meta"][meta::PROTOCOL_VERSION] = self.revision.as_str().into();
            params["_meta"][meta::CLIENT_CAPABILITIES] = json!({});
        }
        self.send(Client, json!({"jsonrpc": "2.0", "id": id.into(), "method": method, "params": params}))
    }

    fn answer(&mut self, id: impl Into<Value>, mut result: Value) -> &mut Self {
        if self.revision.is_modern() {
            result["resultType"] = "complete".into();
            result["_meta"][meta::SERVER_INFO] = json!({"name": "peer", "version": "1"});
        }
        self.send(Server, json!({"jsonrpc": "2.0", "id": id.into(), "result": result}))
    }

    fn refuse(&mut self, id: impl Into<Value>, code: i64, message: &str) -> &mut Self {
        self.send(Server, json!({"jsonrpc": "2.0", "id": id.into(), "error": {"code": code, "message": message}}))
    }

    fn notify(&mut self, from: Side, method: &str, params: Value) -> &mut Self {
        self.send(from, json!({"jsonrpc": "2.0", "method": method, "params": params}))
    }

    fn call(&mut self, id: impl Into<Value>, meta: Value) -> &mut Self {
        self.ask(id, "tools/call", json!({"name": "work", "_meta": meta}))
    }

    fn done(&mut self, id: impl Into<Value>) -> &mut Self {
        self.answer(id, json!({"content": []}))
    }

    fn wait(&mut self, millis: u64) -> &mut Self {
        self.now += Duration::from_millis(millis);
        self
    }

    fn post(&mut self, exchange: u64) -> &mut Self {
        self.exchange = Some(Exchange(exchange));
        let headers = headers("mcp-protocol-version", self.revision.as_str());
        self.event(
            Client,
            Body::Request(Arc::new(RequestHead { method: http::Method::POST, target: "/".into(), headers })),
        )
    }

    fn head(&mut self, status: u16, content_type: &str) -> &mut Self {
        let (status, headers) = (status.try_into().unwrap(), headers("content-type", content_type));
        self.event(Server, Body::Response(Arc::new(ResponseHead { status, headers })))
    }

    #[track_caller]
    fn finds(&mut self, expected: &[&str]) -> &mut Self {
        let findings = self.monitor.take_findings();
        let ids: Vec<_> = findings.iter().filter(|found| found.outcome.is_finding()).map(|found| &found.id).collect();
        assert_eq!(ids, expected, "{findings:#?}");
        self
    }
}

fn headers(name: &'static str, value: &str) -> http::HeaderMap {
    [(http::HeaderName::from_static(name), value.parse().unwrap())].into_iter().collect()
}

#[test]
fn rules_have_unique_ids_and_cover_registered_clauses() {
    let (mut ids, mut problems) = (HashSet::new(), Vec::new());
    for check in monitor::checks() {
        assert!(ids.insert(check.id), "{} is taken", check.id);
        problems.extend(check.covers.iter().filter_map(|clause| clauses::validate(clause).err()));
        for revision in Revision::ALL.into_iter().filter(|r| (check.scope.since..=check.scope.until).contains(r)) {
            if clauses::resolve(&check, revision).is_empty() {
                problems.push(format!("{} has no clause in {revision}", check.id));
            }
        }
    }
    assert!(problems.is_empty(), "{problems:#?}");
}

#[test]
fn a_rule_passes_only_if_it_was_exercised() {
    let mut script = Script::modern();
    script.call(1, json!({})).done(1);
    let verdicts = script.monitor.finish();
    let outcome = |id| verdicts.iter().find(|verdict| verdict.id == id).map(|verdict| verdict.outcome);
    assert_eq!(outcome("result-type/present"), Some(Outcome::Pass));
    assert_eq!(outcome("progress/increases"), None);
    assert_eq!(outcome("caching/hints-present"), None);
}

#[test]
fn one_cause_gives_one_finding() {
    let mut script = Script::modern();
    script.ask(1, "tools/list", json!({})).answer(1, json!({"tools": []})).finds(&["caching/hints-present"]);
    // The cause that has been reported stays quiet, and does not hide another.
    script.ask(2, "tools/list", json!({})).answer(2, json!({"tools": []})).finds(&[]);
    script.ask(3, "tools/list", json!({})).answer(3, json!({"tools": [{"name": "a"}]})).finds(&["schema/result-shape"]);
}

#[test]
fn every_broken_item_of_a_list_is_a_finding() {
    let long = "x".repeat(200);
    let tools = Vec::from_iter((0..2000).map(|n| json!({"name": format!("{long} {n}"), "inputSchema": true})));
    let mut script = Script::legacy(Revision::LEGACY);
    let twice = [&tools[..], &tools[..]].concat();
    script.ask(1, "tools/list", json!({})).answer(1, json!({"tools": twice, "nextCursor": 5}));
    let findings = script.monitor.take_findings();
    for (id, count) in [("tools/name-format", 2000), ("tools/names-unique", 2000), ("schema/result-shape", 2001)] {
        let subjects: HashSet<_> = findings.iter().filter(|found| found.id == id).map(|found| &found.subject).collect();
        assert_eq!(subjects.len(), count, "{id}");
    }
}

#[test]
fn the_subject_is_the_listed_item_at_fault_and_never_a_made_up_name() {
    let listed = monitor::Listed::default();
    let connect = || {
        let setup = Setup { transport: Transport::Stdio, revision: Revision::LATEST, judged: &[Server] };
        Script { monitor: Monitor::sharing(setup, listed.clone()), ..Script::modern() }
    };
    let templates = json!([{"uriTemplate": "db://{table}"}, {"uriTemplate": "db://{table}/rows/{id}"}]);
    let mut lister = connect();
    lister.ask(1, "tools/list", json!({})).answer(1, json!({"tools": [{"name": "fetch"}]}));
    lister.ask(2, "prompts/list", json!({})).answer(2, json!({"prompts": [{"name": "fetch"}]}));
    lister.ask(3, "resources/list", json!({})).answer(3, json!({"resources": [{"uri": "db://users"}]}));
    lister.ask(4, "resources/templates/list", json!({})).answer(4, json!({"resourceTemplates": templates}));
    let subject = |method: &str, params: Value| {
        let mut script = connect();
        script.ask(1, method, params).answer(1, json!({}));
        let findings = script.monitor.take_findings();
        findings.into_iter().find(|found| found.id == "schema/result-shape").unwrap().subject.unwrap()
    };
    for (method, params, expected) in [
        ("tools/call", json!({"name": "fetch"}), "fetch"),
        ("tools/call", json!({"name": "fetch7"}), "tools/call"),
        ("prompts/get", json!({"name": "fetch"}), "prompt fetch"),
        ("completion/complete", json!({"ref": {"type": "ref/prompt", "name": "fetch"}}), "prompt fetch"),
        ("completion/complete", json!({"ref": {"type": "ref/resource", "uri": "db://{table}"}}), "db://{table}"),
        ("resources/read", json!({"uri": "db://users"}), "db://users"),
        ("resources/read", json!({"uri": "db://x81"}), "db://{table}"),
        ("resources/read", json!({"uri": "db://x81/rows/7"}), "db://{table}/rows/{id}"),
        ("resources/read", json!({"uri": "other://x81"}), "resources/read"),
    ] {
        assert_eq!(subject(method, params), expected);
    }
    listed.count_unlisted();
    assert_eq!(subject("prompts/get", json!({"name": "mine"})), "prompt mine");
}

#[test]
fn ids_are_compared_exactly() {
    let mut script = Script::modern();
    script.call(7, json!({})).call("7", json!({})).done("7").done(7.0).finds(&[]);
    script.call("8", json!({})).done(8).finds(&["envelope/id-matches"]);
    script.done(7).finds(&["envelope/answered-once"]);
}

#[test]
fn a_parser_may_refuse_half_a_surrogate_pair_but_not_a_whole_one() {
    for (id, findings) in [(r"\ud83d", &[][..]), (r"\ud83d\ude42", &["envelope/notification-unanswered"])] {
        let request = format!(r#"{{"jsonrpc": "2.0", "id": "{id}", "method": "ping"}}"#);
        Script::legacy(Revision::LEGACY).send(Client, request).refuse(Value::Null, -32700, "No JSON").finds(findings);
    }
}

#[test]
fn replies_to_malformed_input_are_excused() {
    let mut script = Script::modern();
    script.call(1, json!({})).ask(1, "prompts/list", json!({})).done(1).done(1).finds(&[]);
    script.send(Client, r#"{"id": 2, "method": NaN"#).refuse(2, -32700, "No JSON").finds(&[]);
    script.call(1.5, json!({})).refuse(Value::Null, -32600, "Bad id").finds(&[]);
    Script::modern().call(u64::MAX, json!({})).refuse(Value::Null, -32600, "Bad id").finds(&[]);
    script
        .send(Client, "[1, 2]")
        .send(Server, r#"[{"jsonrpc":"2.0","error":{"code":-32600,"message":"Bad"}}]"#)
        .finds(&[]);
}

#[test]
fn a_stray_response_may_be_refused_under_its_id() {
    let mut script = Script::legacy(Revision::LEGACY);
    script.send(Client, r#"{"jsonrpc":"2.0","id":"a","result":{}}"#).refuse("a", -32600, "No request").finds(&[]);
    script.ask(1, "ping", json!({})).answer(1, json!({}));
    script.send(Client, r#"{"jsonrpc":"","id":1,"error":{}}"#).refuse(1, -32600, "No request").finds(&[]);
    script.ask(2, "ping", json!({})).answer(2, json!({})).answer(2, json!({})).finds(&["envelope/answered-once"]);
}

#[test]
fn an_error_without_an_id_needs_a_cause() {
    let mut script = Script::legacy(Revision::LEGACY);
    script.send(Client, "garbage").refuse(Value::Null, -32603, "Confused").finds(&[]);
    script.notify(Client, "notifications/unknown", json!({})).refuse(Value::Null, -32601, "Unknown");
    script.finds(&["envelope/notification-unanswered"]);
}

#[test]
fn an_answer_to_a_forgotten_request_is_excused() {
    let mut script = Script::modern();
    for id in 0..10_000 {
        script.call(id, json!({"progressToken": id}));
    }
    script.notify(Server, "notifications/progress", json!({"progressToken": 0, "progress": 1})).done(0).finds(&[]);
}

#[test]
fn a_message_may_cross_a_cancellation() {
    let cancelled = || {
        let mut script = Script::modern();
        script.call(1, json!({})).notify(Client, "notifications/cancelled", json!({"requestId": 1}));
        script
    };
    // A server that is busy has not read the cancellation, however long it takes.
    cancelled().wait(5000).done(1).finds(&[]);
    cancelled().call(2, json!({})).done(2).wait(10).done(1).finds(&[]);
    cancelled().call(2, json!({})).done(2).wait(500).done(1).finds(&["cancellation/silence-follows"]);
    // One that has a backlog may have read it, and not yet got to it.
    let mut busy = cancelled();
    (2..100).for_each(|id| _ = busy.call(id, json!({})));
    busy.done(2).wait(500).done(1).finds(&[]);
    cancelled().refuse(1, 0, "Request cancelled").finds(&["cancellation/silence-follows"]);
}

#[test]
fn a_log_is_blamed_only_if_no_open_request_explains_it() {
    let log = |script: &mut Script, level| {
        script.notify(Server, "notifications/message", json!({"level": level, "data": "Hello"}));
    };
    let mut script = Script::modern();
    script.call(1, json!({})).call(2, json!({meta::LOG_LEVEL: "info"})).call(3, json!({meta::LOG_LEVEL: "error"}));
    log(&mut script, "info");
    script.finds(&[]).done(2);
    log(&mut script, "info");
    script.finds(&["logging/level-respected"]).done(3);
    log(&mut script, "error");
    script.finds(&["logging/only-on-request"]);
}

#[test]
fn a_progress_token_may_be_used_again() {
    let progress = |value| json!({"progressToken": "t", "progress": value});
    let mut script = Script::modern();
    script.call(1, json!({"progressToken": "t"})).notify(Server, "notifications/progress", progress(5)).done(1);
    script.call(2, json!({"progressToken": "t"})).notify(Server, "notifications/progress", progress(1)).finds(&[]);
    script.notify(Server, "notifications/progress", progress(1)).finds(&["progress/increases"]);
}

#[test]
fn a_result_is_judged_by_the_revision_of_its_session() {
    let link = json!({"content": [{"type": "resource_link", "uri": "test://a", "name": "a"}]});
    Script::legacy(Revision::V2025_06_18).call(1, json!({})).answer(1, link.clone()).finds(&[]);
    Script::legacy(Revision::V2025_03_26).call(1, json!({})).answer(1, link).finds(&["schema/result-shape"]);
}

#[test]
fn a_request_without_a_version_may_be_served_as_legacy() {
    let mut script = Script::modern();
    script.call(1, json!({})).done(1).send(Client, json!({"jsonrpc": "2.0", "id": 2, "method": "tools/list"}));
    script.notify(Server, "notifications/message", json!({"level": "info", "data": "Listing"}));
    script.send(Server, json!({"jsonrpc": "2.0", "id": 2, "result": {"tools": []}})).finds(&[]);
}

#[test]
fn an_http_refusal_may_be_any_page() {
    let mut script = Script::new(Revision::LATEST, Transport::Http);
    script.post(1).call(1, json!({})).head(403, "text/html").send(Server, "<h1>Forbidden</h1>").finds(&[]);
    script
        .post(2)
        .call(2, json!({}))
        .head(401, "application/json")
        .send(Server, json!({"error": "invalid_token"}))
        .finds(&[]);
    script.post(3).call(3, json!({})).head(400, "application/json").refuse("server-error", -32000, "No").finds(&[]);
    script
        .post(4)
        .call(4, json!({}))
        .head(200, "application/json")
        .send(Server, "OK")
        .finds(&["framing/only-messages"]);
}

#[test]
fn an_item_is_on_two_pages_only_if_the_list_stood_still() {
    let mut script = Script::legacy(Revision::LEGACY);
    let mut read = |id: u64, first: &str, second: &str, findings: &[&str]| {
        let tool = |name| json!({"name": name, "inputSchema": {"type": "object"}});
        script.wait(1).ask(id, "tools/list", json!({})).answer(id, json!({"tools": [tool(first)], "nextCursor": "1"}));
        script.ask(id + 1, "tools/list", json!({"cursor": "1"})).answer(id + 1, json!({"tools": [tool(second)]}));
        script.finds(findings);
    };
    read(10, "a", "a", &[]);
    read(20, "b", "b", &[]);
    read(30, "b", "b", &["tools/names-unique"]);
}

#[test]
fn a_greeting_on_each_stream_is_not_one_message_on_two() {
    let mut script = Script::legacy_over(Revision::LEGACY, Transport::Http);
    let announce = |script: &mut Script, exchange| {
        script.exchange = Some(Exchange(exchange));
        script.wait(1).notify(Server, "notifications/tools/list_changed", json!({}));
    };
    let is_reported =
        |script: &mut Script| script.monitor.take_findings().iter().any(|it| it.id == "http/one-stream-per-message");
    for exchange in [1, 2] {
        script.exchange = Some(Exchange(exchange));
        let head = RequestHead {
            method: http::Method::GET,
            target: "/".into(),
            headers: headers("mcp-protocol-version", "2025-11-25"),
        };
        script.wait(1).event(Client, Body::Request(Arc::new(head))).head(200, "text/event-stream");
        announce(&mut script, exchange);
    }
    assert!(!is_reported(&mut script));
    script.post(3).call(3, json!({})).head(200, "application/json").done(3);
    announce(&mut script, 1);
    announce(&mut script, 2);
    assert!(is_reported(&mut script));
}

/// Messages that are close enough to real ones to reach the rules.
fn plausible() -> impl Strategy<Value = (bool, Value)> {
    let methods = prop::sample::select(vec![
        "initialize",
        "server/discover",
        "tools/list",
        "tools/call",
        "prompts/get",
        "resources/read",
        "tasks/get",
        "subscriptions/listen",
        "sampling/createMessage",
        "elicitation/create",
        "notifications/progress",
        "notifications/cancelled",
        "notifications/subscriptions/acknowledged",
    ]);
    let keys = prop::sample::select(vec![
        "tools",
        "content",
        "messages",
        "contents",
        "inputRequests",
        "task",
        "requestId",
        "progressToken",
        "notifications",
        "capabilities",
        "nextCursor",
        "icons",
        "structuredContent",
    ]);
    (any::<bool>(), 0..4, 0..3, methods, keys, strategies::json(".{0,8}")).prop_map(
        |(from_client, kind, id, method, key, value)| {
            let body =
                json!({key: value, "_meta": {meta::PROTOCOL_VERSION: Revision::LATEST, meta::SUBSCRIPTION_ID: id}});
            let message = match kind {
                0 => json!({"jsonrpc": "2.0", "id": id, "method": method, "params": body}),
                1 => json!({"jsonrpc": "2.0", "method": method, "params": body}),
                2 => json!({"jsonrpc": "2.0", "id": id, "result": body}),
                _ => value,
            };
            (from_client, message)
        },
    )
}

proptest! {
    #![proptest_config(strategies::seeded())]

    #[test]
    fn any_conversation_gives_each_rule_one_outcome(messages in prop::collection::vec(plausible(), 0..40), modern: bool) {
        let mut script = if modern { Script::modern() } else { Script::legacy(Revision::LEGACY) };
        for (from_client, message) in messages {
            script.send(if from_client { Client } else { Server }, message);
        }
        let verdicts = script.monitor.finish();
        for passed in verdicts.iter().filter(|verdict| verdict.outcome == Outcome::Pass) {
            prop_assert_eq!(verdicts.iter().filter(|verdict| verdict.id == passed.id).count(), 1);
        }
    }
}
