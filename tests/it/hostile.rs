//! Servers that never end, or never answer, get a clear result and no pass. `benches/hostile.py` has what that costs.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::time::Duration;

use mcproof::internals::case::template::overlay;
use mcproof::internals::spec::meta;
use mcproof::internals::verdict::Outcome;
use serde_json::{Value, json};

use crate::harness::{Checked, judge};
use crate::server::canned;

/// A server on TCP of both eras, which opens and answers pings. `serve` gives the result of anything else, if any.
pub fn server(serve: fn(&str, &Value) -> Option<Value>) -> String {
    server_of("tools", serve)
}

fn server_of(capability: &'static str, serve: fn(&str, &Value) -> Option<Value>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("tcp://{}", listener.local_addr().unwrap());
    let respond = move |line: Vec<u8>| {
        let request: Value = serde_json::from_slice(&line).ok()?;
        let (capabilities, identity) = (json!({capability: {}}), json!({"name": "a", "version": "1"}));
        let mut result = match request["method"].as_str()? {
            "initialize" => {
                json!({"protocolVersion": "2025-11-25", "capabilities": capabilities, "serverInfo": identity})
            }
            "server/discover" => json!({"supportedVersions": ["2026-07-28"], "capabilities": capabilities}),
            "ping" => json!({}),
            method => serve(method, &request["params"])?,
        };
        if request["params"]["_meta"].get(meta::PROTOCOL_VERSION).is_some() && result.get("resultType").is_none() {
            overlay(&mut result, json!({"resultType": "complete", "ttlMs": 0, "cacheScope": "public"}));
        }
        Some(format!("{}\n", json!({"jsonrpc": "2.0", "id": request.get("id")?, "result": result})))
    };
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            stream.set_nodelay(true).unwrap();
            let lines = BufReader::new(stream.try_clone().unwrap()).split(b'\n').map_while(Result::ok);
            std::thread::spawn(move || {
                lines.filter_map(respond).try_for_each(|line| stream.write_all(line.as_bytes()))
            });
        }
    });
    url
}

fn tools() -> Value {
    json!({"tools": [{"name": "a", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true}}]})
}

fn messages(checked: &Checked, outcome: Outcome) -> Vec<&str> {
    checked.run.results.iter().filter(|it| it.outcome == outcome).map(|it| it.message.as_str()).collect()
}

#[test]
fn one_case_is_blamed_for_a_server_that_answers_only_pings() {
    let flags = ["--revision", "2025-11-25", "--timeout", "2s", "--only", "tools/*,pagination/*"];
    let checked = judge("server", &[&flags[..], &["--url", &server(|_, _| None)]].concat());
    assert_eq!(messages(&checked, Outcome::Fail), ["tools/list was never answered: no answer came in 2s"]);
    assert!(messages(&checked, Outcome::Untested).iter().any(|message| message.contains("kept failing")));
}

#[test]
fn a_tool_that_only_waited_for_one_that_blocks_does_not_hide_it() {
    let url = server(|method, params| {
        let tool =
            |name| json!({"name": name, "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true}});
        if method == "tools/list" {
            return Some(json!({"tools": [tool("slow"), tool("quick")]}));
        }
        std::thread::sleep(Duration::from_millis(if params["name"] == "slow" { 1000 } else { 10 }));
        Some(json!({"content": []}))
    });
    let checked = judge("server", &["--revision", "2025-11-25", "--only", "*/tool-does-not-block", "--url", &url]);
    let is_noted = messages(&checked, Outcome::Note).iter().any(|message| message.contains("while slow worked"));
    let is_too_busy_to_tell = messages(&checked, Outcome::Untested) == ["every answer is slow"];
    assert!(is_noted || is_too_busy_to_tell, "{}", checked.text);
}

#[test]
fn endless_pages_end_at_the_limit() {
    let url = server(|_, params| {
        let page: u64 = params["cursor"].as_str().map_or(Some(0), |cursor| cursor.parse().ok())?;
        Some(json!({"tools": [], "nextCursor": (page + 1).to_string()}))
    });
    let checked = judge("server", &["--revision", "2025-11-25", "--only", "tools/invalid-arguments", "--url", &url]);
    assert_eq!(messages(&checked, Outcome::Untested), ["a list has more than mcproof's limit of 2000 pages"]);
}

#[test]
fn a_report_says_that_prompts_past_the_limit_were_left_out() {
    let url = server_of("prompts", |method, _| match method {
        "prompts/list" => Some(json!({"prompts": Vec::from_iter((0..201).map(|n| json!({"name": format!("p{n}")})))})),
        _ => Some(json!({"messages": []})),
    });
    let checked = judge("server", &["--revision", "2025-11-25", "--only", "lists/answered", "--url", &url]);
    assert_eq!(checked.run.limits, ["Only the first 200 items of prompts/list were exercised."]);
}

#[test]
fn endless_rounds_end_at_the_limit() {
    let url = server(|method, _| match method {
        "tools/list" => Some(tools()),
        _ => Some(json!({"resultType": "input_required", "requestState": "again"})),
    });
    let suite = tempfile::NamedTempFile::new().unwrap();
    let step = "{request: {method: tools/call, params: {name: a}}, input: accept, expect: {rounds: {$length: 10}}}";
    std::fs::write(&suite, format!("- {{id: own/rounds, about: Rounds end., steps: [{step}]}}")).unwrap();
    let flags = ["--revision", "2026-07-28", "--suite", suite.path().to_str().unwrap(), "--url", &url];
    assert_eq!(judge("server", &flags).outcome("own/rounds"), Some(Outcome::Pass));
}

#[test]
fn a_redirect_loop_has_no_verdict() {
    let loops = "HTTP/1.1 307 Temporary Redirect\r\nlocation: /mcp\r\nconnection: close\r\ncontent-length: 0\r\n\r\n";
    let checked = judge("server", &["--url", &canned(loops.to_owned()).0]);
    assert!(checked.status == 3 && checked.text.contains("redirects in a loop"), "{}", checked.text);
}

#[cfg(target_os = "linux")]
#[test]
fn a_start_that_has_stopped_is_told_from_one_that_is_slow() {
    let only = ["--revision", "2025-11-25", "--only", "lifecycle/version-agreed", "--", "sh", "-c"];
    let scripts = ["exec sleep 600", r#"for i in $(seq 38); do echo $i >&2; sleep 1; done; exec "$0" serve"#];
    crate::harness::in_parallel(&scripts, |script| {
        let checked = judge("server", &[&only[..], &[script, crate::harness::MCPROOF]].concat());
        let has_stopped = checked.run.no_verdict.is_some_and(|reason| reason.contains("--timeout allows more"));
        assert_eq!((checked.status, has_stopped), if *script == scripts[0] { (3, true) } else { (0, false) });
    });
}

#[cfg(unix)]
#[test]
fn a_campaign_in_which_nothing_could_be_read_is_no_pass() {
    let script = r#"head -n 1 | "$0" serve; exec cat /dev/zero"#;
    let flags = ["--revision", "2025-11-25", "--timeout", "60s", "--inputs", "1", "--", "sh", "-c", script];
    let checked = judge("fuzz", &[&flags[..], &[crate::harness::MCPROOF]].concat());
    assert!(checked.status == 3 && checked.text.contains("nothing was tested"), "{}", checked.text);
}
