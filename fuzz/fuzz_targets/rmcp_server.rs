//! An `rmcp` server in process, with the monitors as the oracle.

#![no_main]

use mcproof::fuzz::in_process::Harness;
use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::{ServiceExt, schemars, tool, tool_router};

/// `docs/cargo-fuzz.md` describes it.
const KNOWN: &[&str] = &["fuzz/crash a line without a method"];

#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn run(data: &[u8]) {
    let serve = async |pipe| {
        if let Ok(running) = Notes.serve(pipe).await {
            running.waiting().await.ok();
        }
    };
    Harness { known: KNOWN, ..Harness::default() }.check(data, serve).await;
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| run(data));

struct Notes;

#[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
struct Note {
    text: String,
    stars: Option<u8>,
    #[serde(default)]
    replies: Vec<Note>,
}

#[tool_router(server_handler)]
impl Notes {
    #[tool(description = "Returns the note.", annotations(read_only_hint = true, open_world_hint = false))]
    fn echo(&self, Parameters(note): Parameters<Note>) -> Json<Note> {
        Json(note)
    }

    #[tool(description = "Takes a second.", annotations(read_only_hint = true, open_world_hint = false))]
    async fn slow_count(&self) -> String {
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        "Done.".into()
    }
}
