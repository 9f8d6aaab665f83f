//! Evidence, masking and consolidation.

use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use mcproof::internals::verdict::{
    Evidence, Secrets, Verdict, brief, consolidate, outline, shell_line, shorten, show_arguments,
};
use mcproof::internals::wire::{Body, Event, Frame, RequestHead, Side};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::strategies::{self, seeded};

fn event(body: Body) -> Event {
    Event::new(Duration::ZERO, Side::Server, None, body)
}

fn shown(message: Value, at_fault: Option<&str>) -> String {
    Evidence::of([&event(Body::Frame(Arc::new(Frame::encode(message))))], at_fault).remove(0).text
}

#[test]
fn evidence_leaves_out_content() {
    let text = json!({"type": "text", "text": "PRIVATE"});
    let messages = [
        json!({"id": 1, "result": {"content": [text, {"type": "image", "data": "PRIVATE"}]}}),
        json!({"id": 1, "result": {"content": "PRIVATE", "structuredContent": {"PRIVATE": 1}}}),
        json!({"id": 1, "result": {"contents": [{"uri": "a:b", "blob": "PRIVATE"}]}}),
        json!({"id": 1, "result": {"messages": [{"role": "user", "content": text}]}}),
        json!({"id": 1, "result": {"action": "accept", "content": {"name": "PRIVATE"}}}),
        json!({"id": 1, "result": {"completion": {"values": ["PRIVATE"]}, "requestState": "PRIVATE"}}),
        json!({"method": "notifications/message", "params": {"level": "info", "data": {"a": "PRIVATE"}}}),
        json!({"id": 1, "method": "tools/call", "params": {"name": "a", "arguments": {"b": "PRIVATE"}}}),
        json!({"id": 1, "result": {"_meta": {"a.b/PRIVATE": "PRIVATE"}, "PRIVATE": 1, "is_error": "PRIVATE"}}),
        json!({"id": 1, "result": {"resources": [{"uri": "file:///PRIVATE", "name": "PRIVATE", "title": "PRIVATE"}]}}),
        json!({"id": 1, "result": {"tools": [{"name": "a", "inputSchema": {"properties": {"b": {"default": "PRIVATE"}}}}]}}),
        json!({"id": 1, "result": {"taskId": "PRIVATE", "status": "working", "statusMessage": "PRIVATE", "nextCursor": "PRIVATE"}}),
        json!({"id": 1, "result": {"inputRequests": {"a": {"params": {"message": "PRIVATE", "url": "https://a/?b=PRIVATE"}}}}}),
        json!({"method": "notifications/progress", "params": {"progressToken": "a", "progress": 1, "message": "PRIVATE"}}),
        json!({"level": "info", "name": "PRIVATE", "PRIVATE": 1}),
        json!({"id": 1, "error": {"code": -32603, "message": "No such user: PRIVATE, or test-token-1, or password=test", "data": {"name": "PRIVATE"}}}),
        json!({"id": 1, "error": {"code": -32022, "message": "no", "data": {"supported": ["2026-07-28"]}}}),
    ];
    let lines = messages.map(|message| shown(message, None)).join("\n");
    assert!(!lines.contains("PRIVATE"), "{lines}");
    insta::assert_snapshot!(lines);
    assert_eq!(brief(&text), r#"{"type": "text", "text": <7 characters>}"#);
    assert_eq!(outline(&json!({"size": 7, "PRIVATE": 1})), r#"{"size": <number>, <1 more>}"#);
    assert_eq!(outline(&json!(["PRIVATE"])), "[<7 characters>]");
}

#[test]
fn evidence_keeps_the_part_at_fault() {
    let mut tools: Vec<_> =
        (0..500).map(|n| json!({"name": format!("t{n}"), "description": "d".repeat(900)})).collect();
    tools[321]["inputSchema"] = json!({"type": "array"});
    let text = shown(json!({"id": 1, "result": {"tools": tools}}), Some("/result/tools/321/inputSchema/type"));
    assert!(text.contains(r#"[<321 more>, {"name": "t321""#) && text.contains(r#"{"type": "array"}}, <178 more>]"#));

    let message = json!({"result": {"structuredContent": {"name": "PRIVATE", "a/ge": "none"}}});
    let text = shown(message, Some("/result/structuredContent/a~1ge"));
    assert_eq!(text, r#"{"result": {"structuredContent": {"a/ge": "none", <1 more>}}}"#);
}

#[test]
fn evidence_shows_bytes_and_heads_safely() {
    let headers = [
        ("authorization", "Bearer abc"),
        ("mcp-session-id", "abc"),
        ("cookie", "abc"),
        ("mcp-name", "a"),
        ("mcp-param-to", "abc"),
    ];
    let headers = headers.into_iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
    let head = RequestHead { method: http::Method::POST, target: "/mcp?key=abc".into(), headers };
    let noise = Frame::parse(b"\x1b[31mready for PRIVATE \xff".to_vec());
    let events = [event(Body::Request(Arc::new(head))), event(Body::Frame(Arc::new(noise))), event(Body::End(None))];
    let lines: Vec<_> = Evidence::of(&events, None).into_iter().map(|evidence| evidence.text).collect();
    assert_eq!(
        lines[0],
        "POST /mcp?key=*** · authorization: Bearer *** · mcp-session-id: *** · mcp-name: a · mcp-param-to: <3 bytes>"
    );
    assert!(lines[1].starts_with(r"\u{1b}[31mready for *** \xff"), "{}", lines[1]);
    assert_eq!(lines[2], "(closed the connection)");
    assert_eq!(Evidence::of(events.iter().cycle().take(1000), None).len(), 13);
}

#[test]
fn secrets_are_masked_in_every_encoding() {
    let (secrets, secret) = (Secrets::default(), "c0rrect \"horse\"/battery+staple");
    secrets.add_header("Authorization", &format!("Bearer {secret}"));
    assert_eq!(secrets.mask(&format!("bad token {secret}!")), "bad token ***!");
    assert_eq!(secrets.mask(&json!(secret).to_string()), "\"***\"");
    assert_eq!(secrets.mask("?t=c0rrect%20%22horse%22%2Fbattery%2Bstaple"), "?t=***");
    assert_eq!(secrets.mask(r"c0rrect \u0022horse&quot;\/battery\x2bstaple"), "***");
    for kept in 4..secret.len() {
        assert!(!secrets.mask(&shorten(secret, kept)).contains(char::is_alphanumeric));
    }
    for prefix in ["", "a", "ab"] {
        let masked = secrets.mask(&BASE64_STANDARD.encode(format!("{prefix}{secret}!")));
        assert!(masked.len() <= 12, "{masked}");
    }
}

#[test]
fn only_the_latest_session_ids_are_kept() {
    let secrets = Secrets::default();
    let id = |n: u32| format!("{:x}", u128::from(n + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835));
    (0..2000).for_each(|n| secrets.add_session(&id(n)));
    assert_eq!([secrets.mask(&id(0)), secrets.mask(&id(1999))], [id(0), "***".to_owned()]);
}

fn repeated(arguments: &str) -> String {
    shell_line(show_arguments(&shlex::split(arguments).unwrap()).iter().map(String::as_str)).unwrap()
}

#[test]
fn an_ordinary_command_is_shown_as_it_is() {
    for command in [
        "npx -y @scope/server-x ./dir",
        "npx -y mcp-remote@0.1.29 https://mcp.example.invalid/v1/sse",
        "python3 -u server.py --port {port} --log-level debug",
        "python -m weather_server.main serve --host 127.0.0.1 --port=8080",
        "uvx --from mcp-server-git==1.2.3 mcp-server-git --repository /srv/repo",
        "uv run --with httpx weather --transport streamable-http",
        "docker run -i --rm -e GITHUB_TOKEN -e NODE_ENV=production ghcr.io/github/github-mcp-server:v0.5 stdio",
        "cargo run --release --bin s3-server -- --read-only",
        "java -jar build/oauth2client.jar {url}",
        "sh -c 'exec node dist/index.js'",
    ] {
        let words = shlex::split(&format!("server --timeout 5s -- {command}")).unwrap();
        assert_eq!(show_arguments(&words), words);
    }
}

#[test]
fn anything_else_in_a_command_becomes_a_variable() {
    let commands = [
        "--header 'X-Key: pw' --header='Authorization: Bearer pw1' --env DB_PASSWORD=pw2 --env CONN=app:pw@db",
        "--url https://me:pw@example.invalid/s/Zq9pwKx7/mcp?k=pw1&pw2&debug=true",
        "--url https://me:p/w@example.invalid/mcp",
        "-- app --api-key pw --token=true --db swordfish -u admin:pw -pswordfish --pin 123",
        "-- app Zq9pwKx7 correct-horse AC01/SK01:pw Zq9pwKx7rest== hunter2",
        "-- app 'Server=db;Uid=sa;Password=pw;' 'jdbc:sqlserver://db;password=pw' 'app:pw@tcp(db)/shop' postgres://a:pw@db/shop",
        "-- npx mcp-remote --header 'Authorization: Basic pw' --config '{\"apiKey\": \"pw1\"}'",
        "-- sh -c 'API_KEY=pw exec app'",
    ];
    insta::assert_snapshot!(commands.map(repeated).join("\n"));
}

#[test]
fn common_values_do_not_garble_a_report() {
    let secrets = Secrets::default();
    ["1", "true", "server", "2026-07-28", "localhost", ""].iter().for_each(|value| secrets.add_env("API_KEY", value));
    secrets.add_env("PWD", "/home/someone/project");
    secrets.add_env("APP_CREDENTIALS", "/home/someone/project/key.json");
    secrets.add_header("Accept", "text/event-stream");
    let text = "1 true server on localhost, 2026-07-28, in /home/someone/project, sent text/event-stream";
    assert_eq!(secrets.mask(text), text);
}

fn verdict(outcome: &str, subject: Option<&str>, case: &str) -> Verdict {
    let verdict = json!({"id": "a/b", "outcome": outcome, "revision": "2026-07-28", "transport": "stdio",
        "subject": subject, "case": case, "clauses": [], "message": "", "evidence": []});
    serde_json::from_value(verdict).unwrap()
}

#[test]
fn findings_win_and_a_pass_beats_untested() {
    let [pass, untested, skip] = ["pass", "untested", "skip"].map(|outcome| verdict(outcome, None, "c"));
    assert_eq!(consolidate(vec![skip.clone(), pass.clone(), untested.clone()]), std::slice::from_ref(&pass));
    assert_eq!(consolidate(vec![skip, untested.clone()]), [untested]);
    let (x, y) = (verdict("fail", Some("x"), "b"), verdict("warn", Some("y"), "c"));
    let all = vec![y.clone(), pass, verdict("fail", Some("x"), "c"), verdict("warn", Some("x"), "a"), x.clone()];
    assert_eq!(consolidate(all), [x, y]);
}

fn any_verdict() -> impl Strategy<Value = Verdict> {
    let outcome = prop::sample::select(&["skip", "untested", "pass", "note", "warn", "fail", "error"][..]);
    (outcome, prop::option::of("[xy]"), "[abc]")
        .prop_map(|(outcome, subject, case)| verdict(outcome, subject.as_deref(), &case))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn parts_consolidate_to_the_whole(a in prop::collection::vec(any_verdict(), 0..5), b in prop::collection::vec(any_verdict(), 0..5)) {
        let whole = consolidate([a.clone(), b.clone()].concat());
        prop_assert_eq!(consolidate([consolidate(b), consolidate(a)].concat()), whole);
    }

    #[test]
    fn evidence_is_one_bounded_line(value in strategies::json("text|_meta|content|\\PC{0,300}"), pointer in "(/(text|_meta|0|1|9))*") {
        let text = shown(value, Some(&pointer));
        prop_assert!(text.chars().count() < 2000 && !text.contains('\n'), "{}", text);
    }

    #[test]
    fn any_secret_can_be_masked(secret in "\\PC{0,20}", text in "\\PC{0,20}") {
        let secrets = Secrets::default();
        secrets.add_command(&["--token".to_owned(), secret.clone(), text.clone(), format!("a://{secret}@{text}?{secret}")]);
        secrets.add(&secret);
        let secret = secret.trim();
        let masked = secrets.mask(&format!("{text}{secret}{text}"));
        prop_assert!(secret.len() < 16 || !masked.contains(secret), "{}", masked);
    }
}
