//! What breaks for a server's users though MCP allows it: in their hosts, and from one release to the next.

mod contract;
mod hosts;
mod schemas;

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

use mcproof::internals::verdict::Outcome;
use serde_json::{Value, json};

use crate::harness::{Checked, judge};

/// Starts a legacy server on a socket, and gives its URL. `offer` holds the members of its results, the `revisions`
/// that it speaks, and the text that each call gives.
fn serve(offer: Value) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("tcp://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let offer = offer.clone();
            std::thread::spawn(move || answer(&offer, &stream));
        }
    });
    url
}

fn answer(offer: &Value, mut stream: &TcpStream) {
    let revisions = offer.get("revisions").cloned().unwrap_or(json!(["2025-11-25"]));
    for line in BufReader::new(stream).lines().map_while(Result::ok) {
        let request: Value = serde_json::from_str(&line).unwrap_or_default();
        let Some(id) = request.get("id") else { continue };
        let list = |key: &str| offer.get(key).map(|items| json!({key: items}));
        let asked = &request["params"]["protocolVersion"];
        let result = match request["method"].as_str().unwrap_or_default() {
            "initialize" => Some(json!({
                "protocolVersion": if revisions.as_array().unwrap().contains(asked) { asked } else { &revisions[0] },
                "capabilities": offer.get("capabilities").unwrap_or(&json!({"tools": {}})),
                "instructions": offer["instructions"].as_str().unwrap_or("Finds notes."),
                "serverInfo": {"name": "notes", "version": "1"},
            })),
            "ping" => Some(json!({})),
            "tools/list" => list("tools"),
            "prompts/list" => list("prompts"),
            "resources/templates/list" => list("resourceTemplates"),
            "tools/call" => Some(json!({"content": [{"type": "text", "text": offer["text"].as_str().unwrap_or("")}]})),
            _ => None,
        };
        let response = match result {
            Some(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
            None => json!({"jsonrpc": "2.0", "id": id, "error": {"code": -32601, "message": "Method not found"}}),
        };
        _ = stream.write_all(format!("{response}\n").as_bytes());
    }
}

fn check(offer: &Value, flags: &[&str]) -> Checked {
    judge("server", &[&["--url", &serve(offer.clone())], flags].concat())
}

/// Each note and finding in a line.
fn lines(checked: &Checked) -> String {
    let found = checked.run.results.iter().filter(|verdict| verdict.outcome > Outcome::Pass);
    found.map(|verdict| format!("{} {}: {}\n", verdict.outcome, verdict.id, verdict.message)).collect()
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}
