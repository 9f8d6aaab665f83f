//! The tasks that were created on a connection, in the core protocol's form or the extension's.

use serde_json::Value;

use crate::monitor::bounded_map::{BoundedMap, Key};
use crate::monitor::conversation::{Call, Tracker};
use crate::wire::path::{items, members};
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

/// The first report that a task has ended.
#[derive(Debug)]
pub struct End {
    pub status: &'static str,
    pub serial: u64,
    pub exchange: Option<Exchange>,
}

#[derive(Debug, Default)]
pub struct TaskTracker(BoundedMap<Task, 1024>);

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

impl Tracker for TaskTracker {
    fn record(&mut self, event: &Event, message: Message, call: Option<&Call>, serial: u64) -> Option<Key> {
        let mut continuation = None;
        if let Some((call, result)) = call.zip(message.result())
            && let Some(task) = created(call, result)
        {
            let id = Key::of(task.at("taskId"));
            self.0.insert(id, Task { tool: call.params().at("name").as_str().map(str::to_owned), ..Task::default() });
            continuation = Some(id);
        }
        for state in reported(message, call) {
            self.record_state(state, event, serial);
        }
        continuation
    }

    fn end_of(&self, work: Key) -> Option<Option<Exchange>> {
        Some(self.0.get(work)?.end.as_ref()?.exchange)
    }

    fn tool_of(&self, message: Message) -> Option<&str> {
        self.tool(message.params().member("taskId")?)
    }
}

impl TaskTracker {
    pub fn get(&self, id: &Value) -> Option<&Task> {
        self.0.get(Key::of(id))
    }

    pub fn tool(&self, id: &Value) -> Option<&str> {
        self.get(id)?.tool.as_deref()
    }

    fn record_state(&mut self, state: &Value, event: &Event, serial: u64) {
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
