//! Tasks, in the experimental form of 2025-11-25 and in that of the extension which replaced it.

use super::names::{ID, RELATED_TASK};
use super::tracker::{Task, TaskTracker, created};
use crate::monitor::bounded_map::Key;
use crate::monitor::formats::{is_empty, is_guessable, is_timestamp};
use crate::monitor::prelude::*;

/// The state of a task, wherever a message reports it.
pub const TASK: Topic = Topic::Extension("task");

pub static AREAS: &[Area] = &[
    (BOTH_FORMS, |rule| rule.since(Revision::V2025_11_25)),
    (EXPERIMENTAL, |rule| rule.since(Revision::V2025_11_25).legacy().needs("tasks")),
    (EXTENSION, |rule| rule.modern().needs("extensions.io.modelcontextprotocol/tasks")),
    (CLIENT, |rule| rule.since(Revision::V2025_11_25).legacy().client()),
];

static BOTH_FORMS: &[Rule] = &[
    Rule::must("tasks/only-if-wanted", "A task is created only for a request that allows one.")
        .covers(&["ext/tasks#capability-negotiation/1", "ext/tasks#polymorphic-results/2", "schema#CreateTaskResult"])
        .on(TASK, |cx| {
            let call = cx.call.filter(|_| is_new(cx))?;
            let problem = match cx.is_modern() {
                true if cx.client_capabilities()?["extensions"].get(ID).is_none() => {
                    "did not declare the Tasks extension"
                }
                true if cx.method != "tools/call" => "is of a method that has no tasks",
                false if call.params().get("task").is_none() => "did not ask for one",
                _ => return PASS,
            };
            fail(format!("is a task, though the request {problem}"))
        }),
    Rule::must("tasks/declared", "A server that creates tasks declares that it does.")
        .covers(&[
            "2025-11-25:basic/utilities/tasks#capabilities/1",
            "2025-11-25:basic/utilities/tasks#task-support-and-handling/1",
            "basic/index#resulttype/1",
        ])
        .on(TASK, |cx| {
            let declared = cx.server_capabilities().filter(|_| is_new(cx) && cx.method == "tools/call")?;
            let (is_declared, name) = match cx.is_modern() {
                true => (declared["extensions"].get(ID).is_some(), ID),
                false => (declares(declared, "tasks.requests.tools.call"), "tasks.requests.tools.call"),
            };
            require(is_declared, || format!("is a task, but the server did not declare {name}"))
        }),
    Rule::must("tasks/id-unique", "A new task has a new id.")
        .covers(&["2025-11-25:basic/utilities/tasks#task-id-requirements/3", "schema#Task"])
        .on(TASK, |cx| {
            given(is_new(cx) && cx.value["taskId"].is_string())?;
            // The extension does not forbid handing out the same task for the same work.
            require(known(cx).is_none(), || {
                "is a new task with the id of an earlier one".at("/taskId").lowered_if(cx.is_modern(), Level::Should)
            })
        }),
    Rule::should("tasks/id-unguessable", "A task's id is too long to be guessed, and no counter.")
        .covers(&[
            "2025-11-25:basic/utilities/tasks#task-isolation-and-access-control/3",
            "ext/tasks#security-considerations/1",
        ])
        .grading("This is demanded, but an id does not show how random it is, so this warns.")
        .on(TASK, |cx| {
            let id = cx.value["taskId"].as_str().filter(|_| is_new(cx))?;
            require(!is_guessable(id), || "is a task whose id is short or plain enough to be guessed".at("/taskId"))
        }),
    Rule::must("tasks/id-matches", "An answer about a task is about the task that was named.")
        .covers(&["schema#GetTaskResult", "2025-11-25:basic/utilities/tasks#associating-task-related-messages/3"])
        .on(TASK, |cx| {
            let asked = cx.call.filter(|_| cx.message.result().is_some())?.params()["taskId"].as_str()?;
            given(!is_new(cx) && cx.method != "tasks/list")?;
            require(cx.value["taskId"] == asked, || "is about another task than the request named".at("/taskId"))
        }),
    Rule::must("tasks/timestamps-valid", "A task's times are in ISO 8601.")
        .covers(&[
            "2025-11-25:basic/utilities/tasks#ttl-and-resource-management/1",
            "2025-11-25:basic/utilities/tasks#ttl-and-resource-management/2",
            "schema#Task",
        ])
        .on(TASK, |cx| {
            let is_bad = |member: &&str| !cx.value[member].as_str().is_some_and(is_timestamp);
            forbid(["createdAt", "lastUpdatedAt"].into_iter().find(is_bad), |member| {
                format!("has a task with {}, where a time in ISO 8601 is required", show_member(cx.value, member))
                    .at(format!("/{member}"))
            })
        }),
    Rule::must("tasks/end-is-final", "A task that has completed, failed or been cancelled stays so.")
        .covers(&[
            "2025-11-25:basic/utilities/tasks#task-status-lifecycle/2",
            "2025-11-25:basic/utilities/tasks#task-status-lifecycle/3",
            "2025-11-25:basic/utilities/tasks#task-cancellation/4",
            "ext/tasks#task-polling/4",
        ])
        .on(TASK, |cx| {
            let end = known(cx).filter(|_| !is_new(cx))?.end.as_ref()?;
            // A notification, or the answer to an earlier request, may describe the task before it ended.
            given(cx.message.result().is_some() && cx.call?.serial > end.serial)?;
            // The extension lets a task fail once its time is up.
            given(!(cx.is_modern() && cx.value["status"] == "failed"))?;
            require(cx.value["status"] == end.status, || {
                format!("has a task with {} that was {} before", show_member(cx.value, "status"), end.status)
                    .at("/status")
            })
        }),
];

static EXPERIMENTAL: &[Rule] = &[
    Rule::must("tasks/begins-working", "A new task is `working`.")
        .covers(&["basic/utilities/tasks#task-status-lifecycle/1"])
        .on(TASK, |cx| given(is_new(cx)).and_then(|()| has_status(cx, "working"))),
    Rule::must("tasks/cancel-takes-effect", "The result of `tasks/cancel` shows the task as `cancelled`.")
        .covers(&["basic/utilities/tasks#task-cancellation/3"])
        .on(TASK, |cx| given(cx.method == "tasks/cancel").and_then(|()| has_status(cx, "cancelled"))),
    Rule::must("tasks/result-names-task", "The result of `tasks/result` names its task in `_meta`.")
        .covers(&[
            "basic/utilities/tasks#related-task-metadata/3",
            "basic/utilities/tasks#associating-task-related-messages/1",
        ])
        .on(Topic::Result, |cx| {
            given(cx.method == "tasks/result")?;
            require(cx.message.meta()[RELATED_TASK]["taskId"] == cx.call?.params()["taskId"], || {
                format!("does not name its task under {RELATED_TASK} in _meta").at("/_meta")
            })
        }),
    Rule::should("tasks/state-names-task-once", "A message that holds a task's state has no related-task key.")
        .covers(&[
            "basic/utilities/tasks#associating-task-related-messages/6",
            "basic/utilities/tasks#task-notifications/2",
        ])
        .on(TASK, |cx| {
            given(!is_new(cx))?;
            require(cx.message.meta().get(RELATED_TASK).is_none(), || {
                format!("has {RELATED_TASK} in _meta, besides the taskId")
            })
        }),
];

static EXTENSION: &[Rule] = &[
    Rule::must("tasks/status-has-payload", "A polled task holds the input requests, result or error of its status.")
        .covers(&[
            "ext/tasks#task-polling/6",
            "ext/tasks#task-polling/8",
            "ext/tasks#task-polling/10",
            "ext/tasks#task-status/1",
        ])
        .on(TASK, |cx| {
            let status = cx.value["status"].as_str().filter(|_| !is_new(cx) && cx.method != "tasks/cancel")?;
            let (member, is_there) = match status {
                "input_required" => ("inputRequests", cx.value["inputRequests"].is_object()),
                "completed" => ("result", cx.value["result"].is_object()),
                "failed" => ("error", is_integer(&cx.value["error"]["code"])),
                _ => return None,
            };
            require(is_there, || {
                format!("has a task that is {status}, but lacks its {member}").at(format!("/{member}"))
            })
        }),
    Rule::must("tasks/methods-complete", "The methods of the extension answer with the `resultType` `complete`.")
        .covers(&["ext/tasks#task-polling/11", "ext/tasks#task-update-requests/13", "ext/tasks#task-cancellation/4"])
        .on(Topic::Result, |cx| {
            let kind = cx.value.get("resultType").filter(|_| cx.method.starts_with("tasks/"))?;
            require(kind == "complete", || {
                format!("has the resultType {}, not \"complete\"", show(kind)).at("/resultType")
            })
        }),
    Rule::must("tasks/acknowledged-empty", "`tasks/update` and `tasks/cancel` are answered with an empty result.")
        .covers(&["ext/tasks#task-update-requests/9", "ext/tasks#task-cancellation/2"])
        .on(Topic::Result, |cx| {
            given(matches!(cx.method, "tasks/update" | "tasks/cancel")).and_then(|()| is_empty(cx, &["resultType"]))
        }),
    Rule::must("tasks/input-keys-unique", "A key of `inputRequests` stands for one request in the life of a task.")
        .covers(&["ext/tasks#task-update-requests/5"])
        .on(TASK, |cx| {
            let task = known(cx)?;
            let requests = cx.value.get("inputRequests")?;
            let is_reused = |(key, request): &(&str, &Value)| {
                task.inputs.iter().any(|(used, before)| *used == Key::of(key) && *before != Key::of(request))
            };
            forbid(members(requests).find(is_reused), |(key, _)| {
                format!("uses the key \"{}\" for another input request than before", brief(key)).at("/inputRequests")
            })
        }),
];

static CLIENT: &[Rule] = &[
    Rule::must("client/task-allowed", "A tool is called as a task only if both the server and the tool allow that.")
        .covers(&["basic/utilities/tasks#tool-level-negotiation/1", "basic/utilities/tasks#tool-level-negotiation/2"])
        .on(Topic::Request, |cx| {
            let (support, is_served) = task_support(cx)?;
            given(!is_served || !["optional", "required"].contains(&support))?;
            require(cx.params().get("task").is_none(), || {
                let who = if is_served { "the tool does not allow one" } else { "the server declared none for tools" };
                format!("asks for a task, though {who}").at("/params/task")
            })
        }),
    Rule::should("client/task-required", "A tool that requires a task is called as one.")
        .covers(&["basic/utilities/tasks#tool-level-negotiation/4"])
        .grading("This is a MUST of tasks, which are experimental and which a client need not know of, so it warns.")
        .on(Topic::Request, |cx| {
            given(task_support(cx)? == ("required", true))?;
            require(cx.params().get("task").is_some(), || "asks for no task, though the tool requires one")
        }),
];

fn is_new(cx: &Context) -> bool {
    cx.call.zip(cx.message.result()).is_some_and(|(call, result)| created(call, result).is_some())
}

fn known<'a>(cx: &Context<'a>) -> Option<&'a Task> {
    cx.conversation.tracker::<TaskTracker>()?.get(&cx.value["taskId"])
}

fn has_status(cx: &Context, expected: &str) -> RuleResult {
    require(cx.value["status"] == expected, || {
        format!("has a task with {}, not \"{expected}\"", show_member(cx.value, "status")).at("/status")
    })
}

/// The `taskSupport` of the listed tool that is called, and whether the server has tasks for tools at all.
fn task_support<'a>(cx: &Context<'a>) -> Option<(&'a str, bool)> {
    let tool = cx.conversation.client_view.tool(cx.message.subject().filter(|_| cx.method == "tools/call")?)?;
    let support = tool["execution"]["taskSupport"].as_str().unwrap_or("forbidden");
    Some((support, declares(cx.server_capabilities()?, "tasks.requests.tools.call")))
}
