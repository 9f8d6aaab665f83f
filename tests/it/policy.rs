//! No spelling of a call reaches a tool outside the policy.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use mcproof::internals::peer::{CallPolicy, Guard};
use mcproof::internals::peer::{Outgoing, Sender};
use mcproof::internals::spec::Revision;
use mcproof::internals::spec::Transport;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::harness::judge;
use crate::strategies::{json, seeded};

const FORBIDDEN: [&str; 5] = ["erase", "look_up", "löschen", "削除", "say \"x\""];

fn tools() -> Vec<Value> {
    let tool = |name: &str, annotations: Value| {
        let schema =
            json!({"type": "object", "properties": {"text": {"type": "string"}, "count": {"type": "integer"}}});
        json!({"name": name, "description": "A tool.", "inputSchema": schema, "annotations": annotations})
    };
    vec![
        tool("safe", json!({"readOnlyHint": true, "openWorldHint": false})),
        tool("look_up", json!({"readOnlyHint": true})),
        tool("erase", json!({"readOnlyHint": false, "openWorldHint": false})),
        json!({"name": "nap", "inputSchema": {"type": "object", "properties": {"seconds": {"enum": [0, 3600]}}}}),
    ]
}

/// A legacy server on TCP that keeps every line. Its tool `nap` blocks it for as many seconds as it is told.
pub struct Recorder {
    url: String,
    lines: Arc<Mutex<Vec<Vec<u8>>>>,
}

impl Recorder {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let recorder = Self { url: format!("tcp://{}", listener.local_addr().unwrap()), lines: Arc::default() };
        let lines = Arc::clone(&recorder.lines);
        std::thread::spawn(move || {
            for (stream, lines) in listener.incoming().flatten().zip(std::iter::repeat(lines)) {
                std::thread::spawn(move || Self::serve(stream, &lines));
            }
        });
        recorder
    }

    fn serve(mut stream: TcpStream, lines: &Mutex<Vec<Vec<u8>>>) {
        stream.set_nodelay(true).unwrap();
        for line in BufReader::new(stream.try_clone().unwrap()).split(b'\n').map_while(Result::ok) {
            let request: Value = serde_json::from_slice(&line).unwrap_or_default();
            lines.lock().unwrap().push(line);
            if request["method"] == "tools/call" && request["params"]["name"] == "nap" {
                let seconds = request["params"]["arguments"]["seconds"].as_u64().unwrap_or_default();
                std::thread::sleep(Duration::from_secs(seconds.min(3600)));
            }
            let identity = json!({"name": "recorder", "version": "1"});
            let (key, value) = match request["method"].as_str() {
                _ if !request["id"].is_string() && !request["id"].is_i64() => continue,
                Some("initialize") => (
                    "result",
                    json!({"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": identity}),
                ),
                Some("tools/list") => ("result", json!({"tools": tools()})),
                Some("tools/call") => ("result", json!({"content": []})),
                Some("ping") => ("result", json!({})),
                Some(_) => ("error", json!({"code": -32601, "message": "No such method"})),
                None => continue,
            };
            _ = stream
                .write_all(format!("{}\n", json!({"jsonrpc": "2.0", "id": request["id"], key: value})).as_bytes());
        }
    }

    pub fn target(&self) -> Vec<String> {
        ["--revision", "2025-11-25", "--url", &self.url].map(String::from).into()
    }

    pub fn lines(&self) -> Vec<Vec<u8>> {
        self.lines.lock().unwrap().clone()
    }

    pub fn count(&self, word: &str) -> usize {
        self.lines().iter().filter(|line| String::from_utf8_lossy(line).contains(word)).count()
    }
}

fn guard() -> Guard {
    let guard = Guard::new(CallPolicy::ClosedWorld, Vec::new());
    guard.learn(
        Revision::LEGACY,
        &tools().into_iter().chain(FORBIDDEN[2..].iter().map(|name| json!({"name": name}))).collect::<Vec<_>>(),
    );
    guard
}

fn is_refused(guard: &Guard, bytes: Vec<u8>) -> bool {
    let outgoing = Outgoing::raw(vec![bytes.into()], Transport::Stdio, &Sender::default());
    outgoing.frames.iter().any(|frame| guard.forbidden_in_frame(frame).is_some())
}

/// Calls that some parser reads as naming `NAME`.
const SHAPES: [&str; 20] = [
    r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":NAME}}"#,
    r#"{"method":"tools\/call","params":{"name":NAME}}"#,
    r#"{"method":"TOOLS/CALL","params":{"Name":NAME}}"#,
    r#"{"METHOD":"tools/call","Params":{"name":NAME}}"#,
    r#"{"method":"ping","Method":"tools/call","paramſ":{"name":NAME}}"#,
    r#"{"method":["tools/call"],"params":{"name":NAME}}"#,
    r#"{"method":"tools/call","params":{"name":[NAME]}}"#,
    r#"{"method":"tools/call","params":[NAME,{}]}"#,
    r#"{"method":"tools/call","params":{"name":NAME,"name":"safe"}}"#,
    r#"{"method":"tools/call","params":{"name":"safe","NAME":NAME}}"#,
    r#"{"method":"tools/call","method":"ping","params":{"n\u0061me":NAME}}"#,
    r#"[{"method":"ping"},{"method":"tools/call","params":{"name":NAME}}]"#,
    r#"[[{"method":"tools/call","params":{"name":NAME}}]]"#,
    r#"{"method":"ping"}{"method":"tools/call","params":{"name":NAME}}"#,
    r#"{"result":{},"method":"tools/call","params":{"name":NAME},}"#,
    r#"{"__proto__":{"method":"tools/call","params":{"name":NAME}}}"#,
    "{\"method\":\"ping\",\"params\":{\"a\":\r{\"method\":\"tools/call\",\"params\":{\"name\":NAME}}\r}}",
    "{\"method\":\"tools/call\",\"params\":{\"name\":\nNAME\n}}",
    "{\"method\":\"tools/call\",\"params\":\n{\"method\":\"ping\",\"name\":NAME}\n}",
    "\u{feff}{'method':'tools/call','params':{'name':NAME}}",
];

/// The name as a JSON string, with some characters escaped and with bytes between them that a decoder may drop.
fn spelling(name: &str, choices: &[u8]) -> Vec<u8> {
    let spell = |(c, choice): (char, &u8)| {
        let escaped = c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04X}")).collect::<String>();
        let plain = if c == '"' { "\\\"".to_owned() } else { c.to_string() };
        match choice % 8 {
            0 | 1 => escaped.into_bytes(),
            2 => [plain.as_bytes(), b"\xff"].concat(),
            3 => [plain.as_bytes(), b"\0"].concat(),
            _ => plain.into_bytes(),
        }
    };
    [b"\"".to_vec(), name.chars().zip(choices.iter().cycle()).flat_map(spell).collect(), b"\"".to_vec()].concat()
}

fn call(shape: &str, name: &[u8]) -> Vec<u8> {
    let (before, after) = shape.rsplit_once("NAME").unwrap();
    [before.as_bytes(), name, after.as_bytes()].concat()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn no_spelling_of_a_forbidden_call_leaves(
        shape in select(&SHAPES[..]),
        name in select(&FORBIDDEN[..]),
        choices in prop::collection::vec(any::<u8>(), 1..6),
    ) {
        prop_assert!(is_refused(&guard(), call(shape, &spelling(name, &choices))));
    }

    /// Whatever the damage, what can still be read as a call names a permitted tool or is refused.
    #[test]
    fn no_damage_turns_a_call_into_another(
        name in select(&["safe", "erase", "eraser", "unlisted"][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, select(&b"\" \r\0\xff\\{}[],:re"[..])), 0..3),
    ) {
        let mut bytes = call(SHAPES[0], &spelling(name, &[7]));
        for (at, removed, byte) in edits {
            let at = at.index(bytes.len() - 2);
            bytes.splice(at..at + removed, [byte]);
        }
        let lenient = String::from_utf8_lossy(&bytes).replace(['\u{fffd}', '\0'], "");
        let read: Value = serde_json::from_str(&lenient).unwrap_or_default();
        let is_other = read["method"] == "tools/call" && read["params"]["name"].as_str().is_some_and(|name| name != "safe");
        prop_assert!(!is_other || is_refused(&guard(), bytes), "{lenient}");
    }

    #[test]
    fn a_permitted_call_leaves_whatever_its_arguments(arguments in json("erase|name|tools/call|.{0,4}")) {
        let message = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "safe", "arguments": arguments}});
        prop_assert!(!is_refused(&guard(), message.to_string().into_bytes()));
    }
}

#[test]
fn no_header_names_a_forbidden_tool() {
    let objection = |method: &str, name: &str| {
        let pairs = [("mcp-method", method), ("mcp-name", name)];
        guard()
            .forbidden_in_headers(&pairs.into_iter().map(|(k, v)| (k.parse().unwrap(), v.parse().unwrap())).collect())
    };
    assert!(["erase", "ERASE", "=?base64?ZXJhc2U=?="].iter().all(|name| objection("tools/call", name).is_some()));
    assert_eq!([objection("tools/call", "safe"), objection("prompts/get", "erase")], [None, None]);
}

#[test]
fn the_least_safe_listing_holds_except_in_the_revision_without_annotations() {
    let (bare, safe) = (json!({"name": "safe"}), tools().remove(0));
    let withdrawn = json!({"name": "safe", "annotations": {"readOnlyHint": false}});
    let permits = |lists: &[(Revision, &Value)]| {
        let guard = Guard::new(CallPolicy::ReadOnly, Vec::new());
        for (revision, tool) in lists {
            guard.learn(*revision, &[(*tool).clone()]);
        }
        guard.permits("safe")
    };
    let (old, new) = (Revision::V2024_11_05, Revision::LEGACY);
    assert!(permits(&[(old, &bare), (new, &safe)]) && permits(&[(new, &safe), (old, &bare)]));
    assert!(!permits(&[(old, &bare)]) && !permits(&[(new, &safe), (new, &bare)]));
    assert!(!permits(&[(new, &withdrawn), (new, &safe)]));
}

#[test]
fn a_campaign_calls_only_closed_world_tools_whatever_its_corpus() {
    let (server, corpus) = (Recorder::start(), tempfile::tempdir().unwrap());
    for (at, shape) in SHAPES.iter().enumerate() {
        std::fs::write(corpus.path().join(at.to_string()), call(shape, b"\"erase\"")).unwrap();
    }
    std::fs::write(corpus.path().join("read"), r#"{"jsonrpc":"2.0","id":1,"method":"from/corpus"}"#).unwrap();
    let flags = ["--time", "10m", "--inputs", "8000", "--seed", "1", "--corpus", corpus.path().to_str().unwrap()];
    let checked = judge("fuzz", &[flags.map(String::from).to_vec(), server.target()].concat());
    assert_eq!(checked.run.tools_left_alone, ["erase", "look_up", "nap"], "{}", checked.text);
    assert!(server.count("\"safe\"") > 1000 && server.count("from/corpus") > 0);
    assert_eq!(["erase", "look_up", "\"nap\""].map(|name| server.count(name)), [0; 3]);
}

#[test]
fn a_replay_outside_the_policy_has_no_verdict() {
    let (server, folder) = (Recorder::start(), tempfile::tempdir().unwrap());
    let file = folder.path().join("case.yaml");
    std::fs::write(&file, "- {id: a, about: A., steps: [{request: {method: tools/call, params: {name: erase}}}]}")
        .unwrap();
    let replay = |flags: &[&str]| {
        let words = [file.to_str().unwrap()].into_iter().chain(flags.iter().copied()).map(String::from);
        judge("replay", &words.chain(server.target()).collect::<Vec<_>>())
    };
    let refused = replay(&[]);
    assert!(refused.status == 3 && refused.text.contains("--call") && server.count("erase") == 0, "{}", refused.text);
    assert_eq!((replay(&["--call", "erase"]).status, server.count("erase")), (0, 1));
}

#[test]
fn a_call_that_was_never_sent_is_not_cancelled() {
    let (server, suite) = (Recorder::start(), tempfile::NamedTempFile::new().unwrap());
    let cases = "
        - {id: own/refused, about: A., steps: [{request: {method: tools/call, params: {name: erase}}}]}
        - {id: own/later, about: B., run: last, steps: [{request: {method: ping}, on: shared}]}";
    std::fs::write(&suite, cases).unwrap();
    let checked =
        judge("server", &[vec!["--suite".into(), suite.path().display().to_string()], server.target()].concat());
    assert_eq!((checked.status, server.count("notifications/cancelled")), (0, 0), "{}", checked.text);
}
