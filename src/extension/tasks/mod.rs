//! Tasks: the extension `io.modelcontextprotocol/tasks`, and its experimental form in 2025-11-25.

mod client;
mod facts;
mod names;
mod rules;
mod server;
mod switches;
mod tracker;

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use strum::VariantNames;

use self::tracker::{TaskTracker, created, reported};
use super::{Completion, Definition, Extension};
use crate::fuzz::in_process::pick;
use crate::generate::{self, Choice};
use crate::monitor::conversation::{Call, Tracker};
use crate::monitor::parts::{self, Visit};
use crate::monitor::prelude::Context;
use crate::reference::client::ServerConnection;
use crate::reference::server::Error;
use crate::reference::server::call::{Answer, Call as ServedCall};
use crate::reference::server::catalog::Item;
use crate::spec::shapes::{self, Conformance};
use crate::spec::{List, Revision, Subscribable};
use crate::system::file::embedded;
use crate::wire::path::members;
use crate::wire::{Members, Message};

pub struct Tasks;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/tasks/cases"]
struct Cases;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/tasks/faults"]
struct Faults;

static DEFINITION: Definition = Definition {
    id: names::ID,
    page: ("ext/tasks", "https://github.com/modelcontextprotocol/ext-tasks/blob/main/specification/draft/tasks.md"),
    clauses: &[include_str!("clauses/extension.yaml"), include_str!("clauses/experimental.yaml")],
    rules: rules::AREAS,
    advice: &[("tasks.yaml", include_str!("advice.yaml"))],
    cases: |side| embedded::<Cases>(side),
    steps: || embedded::<Cases>("steps"),
    facts: &[("tasks", |round, sender| Box::pin(facts::calls_that_make_tasks(round, sender)))],
    faults: |side| embedded::<Faults>(side),
    server_switches: switches::ServerSwitch::VARIANTS,
    client_switches: switches::ClientSwitch::VARIANTS,
    catalog: include_str!("catalog.yaml"),
    shapes: include_str!("shapes.yaml"),
    method_prefix: "tasks/",
    name_param: Some("taskId"),
    added_params: &["task"],
    item_methods: &["tasks/get", "tasks/cancel"],
    item_paths: &["taskId", "task.taskId"],
    open_ended: &["tasks/result"],
    lists: &[List { method: "tasks/list", key: "tasks", identity: "taskId", capability: "tasks", item_type: "Task" }],
    poll_intervals: &["pollIntervalMs", "pollInterval"],
    fixtures: &[
        "greet",
        "slow_compute",
        "failing_job",
        "protocol_error_job",
        "confirm_delete",
        "multi_input",
        "test_tool_with_task",
    ],
    meta_keys: &["tasks", "related-task", "model-immediate-response"],
    result_types: &["task"],
    notifications: &[Subscribable { method: "notifications/tasks", filter: "taskIds", param: Some("taskId") }],
    ..Definition::EMPTY
};

impl Extension for Tasks {
    fn definition(&self) -> &'static Definition {
        &DEFINITION
    }

    fn tracker(&self) -> Option<Box<dyn Tracker>> {
        Some(Box::<TaskTracker>::default())
    }

    fn visit_parts<'a>(&self, cx: &Context<'a>, visit: Visit<'_, 'a>) {
        let tool_result = |result: &'a Value, task: &Value, visit: Visit<'_, 'a>| {
            let tool = cx.conversation.tracker::<TaskTracker>().and_then(|tasks| tasks.tool(task));
            if tool.is_some() && result.is_object() {
                parts::tool_result(&Context { name: tool, ..cx.part(result) }, visit);
            }
        };
        if let Some(call) =
            cx.call.filter(|_| cx.method == "tasks/result" && cx.message.error().is_none() && cx.is_complete())
        {
            tool_result(cx.value.at("result"), call.params().at("taskId"), visit);
        }
        for state in reported(cx.message, cx.call) {
            visit(rules::TASK, &cx.part(state));
            for (_, request) in members(state.at("inputRequests")) {
                parts::input_request(&cx.part(request), visit);
            }
            tool_result(state.at("result"), state.at("taskId"), visit);
        }
    }

    fn is_deferrable(&self, request: Message) -> bool {
        request.params().member("task").is_some()
    }

    fn ask_to_defer(&self, revision: Revision, params: &mut Value) {
        if !revision.is_modern() {
            params["task"] = json!({});
        }
    }

    fn fuzz_request(
        &self,
        results: &[&Value],
        [method, task]: [u8; 2],
        choice: Choice,
        revision: Revision,
    ) -> Option<(&str, Value)> {
        let states = results.iter().map(|result| result.get("task").unwrap_or(result));
        let states: Vec<_> = states.filter(|state| state["taskId"].is_string()).collect();
        let id = &pick(&states, task)?["taskId"];
        let method = *pick(&["tasks/get", "tasks/update", "tasks/result", "tasks/cancel", "tasks/list"], method)?;
        let mut params = json!({"taskId": id});
        if method == "tasks/update" {
            let latest = states.iter().rfind(|state| state["taskId"] == *id)?;
            params["inputResponses"] = generate::input_responses(latest, choice, revision);
        }
        Some((method, params))
    }

    fn is_deferred(&self, call: &Call, result: &Value) -> bool {
        created(call, result).is_some()
    }

    fn result_type(&self, revision: Revision, request: Message, result: &Value, usual: &str) -> Option<&'static str> {
        let is_task = if revision.is_modern() {
            result.at("resultType") == "task" && !request.method()?.starts_with(DEFINITION.method_prefix)
        } else {
            // A receiver without tasks ignores the request for one, so the usual result stays legal.
            revision == Revision::V2025_11_25
                && self.is_deferrable(request)
                && result.member("task").is_some()
                && shapes::named(revision, usual, result) != Conformance::Fits
        };
        is_task.then_some("CreateTaskResult")
    }

    fn serves(&self, method: &str) -> Option<RangeInclusive<Revision>> {
        match method {
            "tasks/get" | "tasks/cancel" => Some(Revision::V2025_11_25..=Revision::LATEST),
            "tasks/result" | "tasks/list" => Some(Revision::V2025_11_25..=Revision::V2025_11_25),
            "tasks/update" => Some(Revision::FIRST_STATELESS..=Revision::LATEST),
            _ => None,
        }
    }

    fn answer<'a>(&self, call: &'a ServedCall) -> Answer<'a> {
        Box::pin(server::answer(call))
    }

    fn call_tool<'a>(&self, call: &'a ServedCall, tool: &'static Item) -> Option<Answer<'a>> {
        server::call_tool(call, tool)
    }

    fn check_subscription(&self, call: &ServedCall, filter: &Value) -> Result<(), Error> {
        filter.get("taskIds").map_or(Ok(()), |_| server::check_capability(call))
    }

    fn make_call<'a>(&self, server: &'a mut ServerConnection, tool: &Value, params: &Value) -> Option<Completion<'a>> {
        let is_required = tool["execution"]["taskSupport"] == "required";
        is_required.then(|| Box::pin(client::call_as_task(server, params.clone())) as _)
    }

    fn follow_result<'a>(
        &self,
        server: &'a mut ServerConnection,
        method: &str,
        result: &Value,
    ) -> Option<Completion<'a>> {
        let is_task = method == "tools/call" && result["resultType"] == "task";
        is_task.then(|| Box::pin(client::follow(server, result.clone())) as _)
    }
}
