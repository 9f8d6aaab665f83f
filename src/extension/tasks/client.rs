//! How the reference client follows a task to its result.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until};

use super::switches::ClientSwitch as Switch;
use crate::reference::client::{Outcome, ServerConnection, deadline, failure};
use crate::wire::path;

const USUAL_POLL_MS: u64 = 100;
const FAULTY_POLL_MS: u64 = 10;
const LONGEST_POLL_MS: u64 = 24 * 3600 * 1000;

/// Calls a tool as a task of 2025-11-25. `tasks/result` is also how such a task gets its input.
pub(super) async fn call_as_task(server: &mut ServerConnection, mut params: Value) -> Outcome {
    params["task"] = json!({});
    let mut task = path::take(&mut server.request("tools/call", params).await?, "task");
    let id = task["taskId"].clone();
    loop {
        let stops = if task["status"] == "input_required" { Switch::TaskInput } else { Switch::TaskEnd };
        if task["status"] != "working" && server.settings.is_on(stops) {
            return server.request("tasks/result", json!({"taskId": id})).await;
        }
        task = poll(server, &id, &task["pollInterval"]).await?;
    }
}

/// Polls a task of the extension until it ends, and answers its requests for input.
pub(super) async fn follow(server: &mut ServerConnection, mut task: Value) -> Outcome {
    let id = task["taskId"].clone();
    let mut answered = HashSet::new();
    loop {
        match task["status"].as_str() {
            Some("completed") => return Ok(path::take(&mut task, "result")),
            Some("working" | "input_required") => {}
            _ => return Err(failure("the task did not complete")),
        }
        let open = path::members(&task["inputRequests"])
            .filter(|(key, _)| answered.insert(key.to_string()) || server.settings.is_off(Switch::AnswerOnce));
        let responses = server.answer_all(open)?;
        if !responses.is_empty() && server.settings.is_on(Switch::TaskInput) {
            server.request("tasks/update", json!({"taskId": id, "inputResponses": responses})).await?;
        }
        task = poll(server, &id, &task["pollIntervalMs"]).await?;
    }
}

/// Gets a task after a pause, or cancels it if the time runs out first.
async fn poll(server: &mut ServerConnection, id: &Value, interval: &Value) -> Outcome {
    let suggested = interval.as_u64().unwrap_or(USUAL_POLL_MS).min(LONGEST_POLL_MS);
    let millis = if server.settings.is_on(Switch::PollInterval) { suggested } else { FAULTY_POLL_MS };
    let next = Instant::now() + Duration::from_millis(millis);
    sleep_until(next.min(server.deadline)).await;
    if next < server.deadline {
        let task = server.request("tasks/get", json!({"taskId": id})).await;
        if task.is_ok() || Instant::now() < server.deadline {
            return task;
        }
    }
    server.deadline = deadline(None);
    server.request("tasks/cancel", json!({"taskId": id})).await?;
    Err(failure("the time is up"))
}
