//! Replays `corpus/` through the invariants of the fuzz targets, and tries the harness that other projects' targets use.

#[path = "../../fuzz/src/lib.rs"]
mod targets;

use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::join_all;
use mcproof::fuzz::in_process::Harness;
use mcproof::internals::monitor::Monitor;
use mcproof::internals::peer::CallPolicy;
use mcproof::internals::reference::{self, Mock};
use mcproof::internals::spec::Revision;
use mcproof::internals::transport::listen::Duplex;
use mcproof::internals::verdict::Outcome;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};

fn seeds(folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(folder).read_dir().unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let seeds: Vec<_> = paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect();
    assert!(!seeds.is_empty());
    seeds
}

fn seed(name: &str) -> Vec<u8> {
    seeds("messages").into_iter().find(|(path, _)| path.ends_with(name)).unwrap().1
}

fn replay(folder: &str, check: fn(&[u8])) {
    for (path, bytes) in seeds(folder) {
        assert!(std::panic::catch_unwind(|| check(&bytes)).is_ok(), "{}", path.display());
    }
}

#[test]
fn the_wire_formats_hold() {
    replay("messages", targets::frame::check);
    replay("frame", targets::frame::check);
    replay("lines", targets::lines::check);
    replay("sse", targets::sse::check);
    replay("header", targets::header::check);
}

#[test]
fn the_suite_loader_holds() {
    replay("suite", targets::suite::check);
}

#[test]
fn the_generator_holds() {
    replay("generate", targets::generate::check);
}

#[test]
fn the_monitors_hold() {
    replay("monitor", targets::monitor::check);
}

#[test]
fn the_transcripts_reach_most_rules() {
    let mut reached = std::collections::HashSet::new();
    for (setup, events) in seeds("monitor").iter().filter_map(|(_, bytes)| targets::monitor::read(bytes)) {
        let mut monitor = Monitor::new(setup);
        events.iter().for_each(|event| monitor.observe(event));
        reached.extend(monitor.finish().into_iter().map(|verdict| verdict.id));
    }
    assert!(reached.len() >= 80, "only {}", reached.len());
}

#[tokio::test]
async fn the_reference_server_satisfies_the_monitors() {
    let replays = [seeds("messages"), seeds("reference")].concat().into_iter().map(async |(path, bytes)| {
        let outcome = AssertUnwindSafe(targets::reference::check(&bytes)).catch_unwind().await;
        assert!(outcome.is_ok(), "{}", path.display());
    });
    join_all(replays).await;
}

#[cfg(unix)]
#[tokio::test]
async fn the_check_of_a_client_holds() {
    for (_, bytes) in seeds("client") {
        targets::client::check(&bytes).await;
    }
}

#[test]
fn a_message_is_one_line() {
    for (path, bytes) in seeds("messages") {
        assert_eq!(bytes.iter().position(|byte| *byte == b'\n'), Some(bytes.len() - 1), "{}", path.display());
    }
}

async fn found(harness: Harness, input: &[u8], serve: impl AsyncFn(DuplexStream)) -> Vec<String> {
    let findings = harness.findings(input, serve).await;
    assert!(findings.iter().all(|finding| finding.outcome == Outcome::Fail && !finding.clauses.is_empty()));
    findings.into_iter().map(|finding| format!("{} {}", finding.id, finding.subject.unwrap_or_default())).collect()
}

/// The reference server, behind a function that says of each line whether it is passed on, or ends the connection.
async fn behind(pipe: DuplexStream, passes: impl Fn(&str) -> Option<bool>) {
    let ((reader, writer), (mut near, far)) = (tokio::io::split(pipe), tokio::io::duplex(1 << 20));
    let relay = async move {
        let mut lines = BufReader::new(reader).lines();
        while let Some(line) = lines.next_line().await.ok()? {
            if passes(&line)? {
                near.write_all(format!("{line}\n").as_bytes()).await.ok()?;
            }
        }
        Some(())
    };
    let server = Mock::new(&[], &[]);
    tokio::join!(relay, server.serve_duplex(Duplex::lines(far, writer)));
}

#[tokio::test]
async fn a_breach_is_found_unless_it_is_known() {
    let (input, fault) = (seed("modern-progress"), [reference::fault("progress/increases").unwrap()]);
    let serve = async |pipe| targets::reference::serve(pipe, &fault).await;
    let knowing = |known| Harness { known, ..Harness::default() };
    let findings = found(knowing(&["progress/increases another-subject"]), &input, serve).await;
    assert!(matches!(&findings[..], [only] if only.starts_with("progress/increases")), "{findings:?}");
    assert!(found(knowing(&["progress/*"]), &input, serve).await.is_empty());
    assert!(AssertUnwindSafe(knowing(&[]).check(&input, serve)).catch_unwind().await.is_err());
}

#[tokio::test]
async fn a_server_that_ends_or_keeps_silent_is_found() {
    let input = seed("legacy-prompts-list");
    let ends = async |pipe| behind(pipe, |line| (!line.contains("prompts/list")).then_some(true)).await;
    assert_eq!(found(Harness::default(), &input, ends).await, ["fuzz/crash prompts/list"]);
    let ignores = async |pipe| behind(pipe, |line| Some(!line.contains("prompts/list"))).await;
    let hasty = Harness { patience: Duration::from_secs(3), call: CallPolicy::All, ..Harness::default() };
    assert_eq!(found(hasty, &input, ignores).await, ["fuzz/unanswered prompts/list"]);
}

#[tokio::test]
async fn a_tool_outside_the_policy_is_never_called() {
    let call = |tool| String::from_utf8(seed("modern-tools-call")).unwrap().replace("echo", tool);
    let input = [call("erase_records"), call("erase_records").replace("}\n", "\n"), call("forecast")].concat();
    let received = Mutex::new(String::new());
    let records = |line: &str| {
        received.lock().unwrap().push_str(line);
        Some(true)
    };
    Harness::default().check(input.as_bytes(), async |pipe| behind(pipe, records).await).await;
    let received = received.into_inner().unwrap();
    assert!(received.contains("forecast") && !received.contains("erase_records"), "{received}");
}

#[tokio::test]
async fn a_tool_that_stops_being_read_only_is_no_longer_called() {
    let calls = std::cell::Cell::new(0);
    let serve = async |pipe| {
        let (reader, mut writer) = tokio::io::split(pipe);
        let mut lines = BufReader::new(reader).lines();
        while let Ok(Some(line)) = lines.next_line().await {
            let request: Value = line.parse().unwrap();
            let hints = json!({"readOnlyHint": calls.get() == 0, "openWorldHint": false});
            let result = match request["method"].as_str().unwrap() {
                "notifications/initialized" => continue,
                "initialize" => json!({"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}}),
                "tools/list" => json!({"tools": [{"name": "flip", "inputSchema": {}, "annotations": hints}]}),
                "tools/call" => {
                    calls.set(calls.get() + 1);
                    let change = json!({"jsonrpc": "2.0", "method": "notifications/tools/list_changed"});
                    writer.write_all(format!("{change}\n").as_bytes()).await.unwrap();
                    json!({"content": []})
                }
                _ => json!({}),
            };
            let response = json!({"jsonrpc": "2.0", "id": request["id"], "result": result});
            writer.write_all(format!("{response}\n").as_bytes()).await.unwrap();
        }
    };
    // 2025-11-25, then three calls of the first tool, each of which is waited for.
    let input = [&[3, 0][..], &[0; 3 * 18]].concat();
    Harness::default().findings(&input, serve).await;
    assert_eq!(calls.get(), 1);
}

#[tokio::test]
async fn a_server_of_one_era_is_opened_in_that_one() {
    for (revision, input) in [(Revision::V2025_06_18, "modern-tools-list"), (Revision::LATEST, "legacy-tools-list")] {
        let serve = async |pipe| {
            let (reader, writer) = tokio::io::split(pipe);
            Mock::new(&[revision], &[]).serve_duplex(Duplex::lines(reader, writer)).await;
        };
        Harness::default().check(&seed(input), serve).await;
    }
}

#[tokio::test]
#[should_panic = "neither server/discover nor initialize"]
async fn a_server_that_cannot_be_opened_does_not_pass() {
    Harness::default().check(&seed("legacy-ping"), async |_| {}).await;
}

#[test]
fn a_uri_template_may_hold_text_beyond_ascii_outside_its_braces() {
    let expand = |template| mcproof::internals::generate::expand(template, "1");
    assert_eq!(expand("note://café/{id}").as_deref(), Some("note://caf%C3%A9/1"));
    assert_eq!(["note://{café}", "note://%€", "note://\t"].map(expand), [None, None, None]);
}
