//! The tasks that were created on a connection, in the core protocol's form or the extension's.

use serde_json::Value;

use super::Call;
use crate::monitor::json::{items, members};
use crate::monitor::recent::{Key, Recent};
use crate::wire::{Event, Exchange, Members, Message};

const TERMINAL: [&str; 3] = ["completed", "failed", "cancelled"];
const MAX_INPUT_KEYS: usize = 64;

#[derive(Debug, Default)]
pub struct Task {
    /// The name of the tool that it runs.
    pub tool: Option<String>,
    pub end: Option<End>,
    /// Each key that its input requests have used, with the request.
    pub inputs: Vec<(Key, Key)>,
}

/// How a task was first seen to have ended.
#[derive(Debug)]
pub struct End {
    pub status: &'static str,
    pub serial: u64,
    pub exchange: Option<Exchange>,
}

#[derive(Debug, Default)]
pub struct Tasks(Recent<Task, 1024>);

/// The task that a result creates.
pub fn created<'a>(call: &Call, result: &'a Value) -> Option<&'a Value> {
    match call.revision? {
        revision if revision.is_modern() => {
            (result.at("resultType") == "task" && !call.method().starts_with("tasks/")).then_some(result)
        }
        _ => result.member("task").filter(|task| task.member("taskId").is_some()),
    }
}

/// The task states that a message reports.
pub fn reported<'a>(message: Message<'a>, call: Option<&Call>) -> &'a [Value] {
    let state = match (message.method(), message.result(), call) {
        (Some("notifications/tasks" | "notifications/tasks/status"), ..) => Some(message.params()),
        (None, Some(result), Some(call)) => match call.method() {
            "tasks/list" => return items(result.at("tasks")),
            "tasks/get" | "tasks/cancel" => Some(result).filter(|result| result.member("taskId").is_some()),
            _ => created(call, result),
        },
        _ => None,
    };
    state.map_or(&[], std::slice::from_ref)
}

impl Tasks {
    pub fn get(&self, id: Key) -> Option<&Task> {
        self.0.get(id)
    }

    pub fn note_creation(&mut self, call: &Call, task: &Value) -> Key {
        let (id, tool) = (Key::of(task.at("taskId")), call.params().at("name").as_str().map(str::to_owned));
        self.0.insert(id, Task { tool, ..Task::default() });
        id
    }

    pub fn note_state(&mut self, state: &Value, event: &Event, serial: u64) {
        let Some(task) = self.0.get_mut(Key::of(state.at("taskId"))) else { return };
        if let Some(status) = TERMINAL.into_iter().find(|status| state.at("status") == *status) {
            task.end.get_or_insert(End { status, serial, exchange: event.exchange });
        }
        for (key, request) in members(state.at("inputRequests")) {
            let key = Key::of(key);
            if task.inputs.len() < MAX_INPUT_KEYS && task.inputs.iter().all(|(known, _)| *known != key) {
                task.inputs.push((key, Key::of(request)));
            }
        }
    }
}
