//! `mcproof watch`, between scripted clients and the reference server.
#![cfg(unix)]

mod http;
mod stdio;

use std::path::Path;

use mcproof::internals::verdict::Run;
use mcproof::internals::wire::Side;
use serde_json::{Value, json};

fn initialize(revision: &str) -> Value {
    let params =
        json!({"protocolVersion": revision, "capabilities": {}, "clientInfo": {"name": "script", "version": "1"}});
    json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": params})
}

fn initialized() -> Value {
    json!({"jsonrpc": "2.0", "method": "notifications/initialized"})
}

fn request(id: u32, method: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": method})
}

fn modern(id: u32, method: &str) -> Value {
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
        "io.modelcontextprotocol/clientInfo": {"name": "script", "version": "1"},
    });
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": {"_meta": meta}})
}

fn saved(report: &Path) -> Run {
    serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap()
}

fn findings(run: &Run) -> Vec<(Side, &str)> {
    let mut found: Vec<_> = run.results.iter().filter(|v| v.outcome.is_finding()).map(|v| (v.side, &*v.id)).collect();
    found.dedup();
    found
}

/// The revisions and transports that the run has results for.
fn lanes(run: &Run) -> Vec<String> {
    let lanes = run.results.iter().map(|verdict| format!("{} {}", verdict.revision, verdict.transport));
    lanes.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn terminate(child: &std::process::Child) {
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(child.id() as i32), nix::sys::signal::SIGTERM).unwrap();
}
