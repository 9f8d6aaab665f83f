//! Tasks, in the experimental form of 2025-11-25 and in that of the extension which replaced it.

use super::formats::{is_guessable, is_timestamp};
use super::lifecycle::empty;
use super::prelude::*;
use crate::monitor::conversation::tasks::{Task, created};
use crate::monitor::recent::Key;

pub const EXTENSION: &str = "io.modelcontextprotocol/tasks";
const RELATED: &str = "io.modelcontextprotocol/related-task";

/// A rule for both forms.
const fn any_form(rule: Rule) -> Rule {
    rule.since(Revision::V2025_11_25)
}

const fn experimental(rule: Rule) -> Rule {
    any_form(rule).legacy().needs("tasks")
}

const fn extension(rule: Rule) -> Rule {
    rule.modern().needs("extensions.io.modelcontextprotocol/tasks")
}

pub static RULES: &[Rule] = &[
    any_form(Rule::must("tasks/only-if-wanted", "A task is created only for a request that allows one."))
        .covers(&["ext/tasks#capability-negotiation/1", "ext/tasks#polymorphic-results/2", "schema#CreateTaskResult"])
        .on(Topic::Task, |seen| {
            let call = seen.call.filter(|_| is_new(seen))?;
            let problem = match seen.is_modern() {
                true if seen.client_capabilities()?["extensions"].get(EXTENSION).is_none() => {
                    "did not declare the Tasks extension"
                }
                true if seen.method != "tools/call" => "is of a method that has no tasks",
                false if call.params().get("task").is_none() => "did not ask for one",
                _ => return HELD,
            };
            broken(format!("is a task, though the request {problem}"))
        }),
    any_form(Rule::must("tasks/declared", "A server that creates tasks declares that it does."))
        .covers(&[
            "2025-11-25:basic/utilities/tasks#capabilities/1",
            "2025-11-25:basic/utilities/tasks#task-support-and-handling/1",
            "basic/index#resulttype/1",
        ])
        .on(Topic::Task, |seen| {
            let declared = seen.server_capabilities().filter(|_| is_new(seen) && seen.method == "tools/call")?;
            let (is_declared, name) = match seen.is_modern() {
                true => (declared["extensions"].get(EXTENSION).is_some(), EXTENSION),
                false => (declares(declared, "tasks.requests.tools.call"), "tasks.requests.tools.call"),
            };
            require(is_declared, || format!("is a task, but the server did not declare {name}"))
        }),
    any_form(Rule::must("tasks/id-unique", "A new task has a new id."))
        .covers(&["2025-11-25:basic/utilities/tasks#task-id-requirements/3", "schema#Task"])
        .on(Topic::Task, |seen| {
            given(is_new(seen) && seen.value["taskId"].is_string())?;
            // The extension does not forbid handing out the same task for the same work.
            require(known(seen).is_none(), || {
                breach("is a new task with the id of an earlier one")
                    .at("/taskId")
                    .lowered_if(seen.is_modern(), Level::Should)
            })
        }),
    any_form(Rule::should("tasks/id-unguessable", "A task's id is too long to be guessed, and no counter."))
        .covers(&[
            "2025-11-25:basic/utilities/tasks#task-isolation-and-access-control/3",
            "ext/tasks#security-considerations/1",
        ])
        .grading("This is demanded, but an id does not show how random it is, so this warns.")
        .on(Topic::Task, |seen| {
            let id = seen.value["taskId"].as_str().filter(|_| is_new(seen))?;
            require(!is_guessable(id), || {
                breach("is a task whose id is short or plain enough to be guessed").at("/taskId")
            })
        }),
    any_form(Rule::must("tasks/id-matches", "An answer about a task is about the task that was named."))
        .covers(&["schema#GetTaskResult", "2025-11-25:basic/utilities/tasks#associating-task-related-messages/3"])
        .on(Topic::Task, |seen| {
            let asked = seen.call.filter(|_| seen.message.result().is_some())?.params()["taskId"].as_str()?;
            given(!is_new(seen) && seen.method != "tasks/list")?;
            require(seen.value["taskId"] == asked, || {
                breach("is about another task than the request named").at("/taskId")
            })
        }),
    any_form(Rule::must("tasks/timestamps-valid", "A task's times are in ISO 8601."))
        .covers(&[
            "2025-11-25:basic/utilities/tasks#ttl-and-resource-management/1",
            "2025-11-25:basic/utilities/tasks#ttl-and-resource-management/2",
            "schema#Task",
        ])
        .on(Topic::Task, |seen| {
            let is_bad = |member: &&str| !seen.value[member].as_str().is_some_and(is_timestamp);
            forbid(["createdAt", "lastUpdatedAt"].into_iter().find(is_bad), |member| {
                breach(format!(
                    "has a task with {}, where a time in ISO 8601 is required",
                    show_member(seen.value, member)
                ))
                .at(format!("/{member}"))
            })
        }),
    any_form(Rule::must("tasks/end-is-final", "A task that has completed, failed or been cancelled stays so."))
        .covers(&[
            "2025-11-25:basic/utilities/tasks#task-status-lifecycle/2",
            "2025-11-25:basic/utilities/tasks#task-status-lifecycle/3",
            "2025-11-25:basic/utilities/tasks#task-cancellation/4",
            "ext/tasks#task-polling/4",
        ])
        .on(Topic::Task, |seen| {
            let end = known(seen).filter(|_| !is_new(seen))?.end.as_ref()?;
            // What was asked before the end was seen, or is pushed, may tell of an earlier moment.
            given(seen.message.result().is_some() && seen.call?.serial > end.serial)?;
            // The extension lets a task fail once its time is up.
            given(!(seen.is_modern() && seen.value["status"] == "failed"))?;
            require(seen.value["status"] == end.status, || {
                breach(format!("has a task with {} that was {} before", show_member(seen.value, "status"), end.status))
                    .at("/status")
            })
        }),
    experimental(Rule::must("tasks/begins-working", "A new task is `working`."))
        .covers(&["basic/utilities/tasks#task-status-lifecycle/1"])
        .on(Topic::Task, |seen| given(is_new(seen)).and_then(|()| has_status(seen, "working"))),
    experimental(Rule::must(
        "tasks/cancel-takes-effect",
        "The result of `tasks/cancel` shows the task as `cancelled`.",
    ))
    .covers(&["basic/utilities/tasks#task-cancellation/3"])
    .on(Topic::Task, |seen| given(seen.method == "tasks/cancel").and_then(|()| has_status(seen, "cancelled"))),
    experimental(Rule::must("tasks/result-names-task", "The result of `tasks/result` names its task in `_meta`."))
        .covers(&[
            "basic/utilities/tasks#related-task-metadata/3",
            "basic/utilities/tasks#associating-task-related-messages/1",
        ])
        .on(Topic::Result, |seen| {
            given(seen.method == "tasks/result")?;
            require(seen.message.meta()[RELATED]["taskId"] == seen.call?.params()["taskId"], || {
                breach(format!("does not name its task under {RELATED} in _meta")).at("/_meta")
            })
        }),
    experimental(Rule::should(
        "tasks/state-names-task-once",
        "A message that holds a task's state has no related-task key.",
    ))
    .covers(&[
        "basic/utilities/tasks#associating-task-related-messages/6",
        "basic/utilities/tasks#task-notifications/2",
    ])
    .on(Topic::Task, |seen| {
        given(!is_new(seen))?;
        require(seen.message.meta().get(RELATED).is_none(), || format!("has {RELATED} in _meta, besides the taskId"))
    }),
    extension(Rule::must(
        "tasks/status-has-payload",
        "A polled task holds the input requests, result or error of its status.",
    ))
    .covers(&[
        "ext/tasks#task-polling/6",
        "ext/tasks#task-polling/8",
        "ext/tasks#task-polling/10",
        "ext/tasks#task-status/1",
    ])
    .on(Topic::Task, |seen| {
        let status = seen.value["status"].as_str().filter(|_| !is_new(seen) && seen.method != "tasks/cancel")?;
        let (member, is_there) = match status {
            "input_required" => ("inputRequests", seen.value["inputRequests"].is_object()),
            "completed" => ("result", seen.value["result"].is_object()),
            "failed" => ("error", is_integer(&seen.value["error"]["code"])),
            _ => return None,
        };
        require(is_there, || {
            breach(format!("has a task that is {status}, but lacks its {member}")).at(format!("/{member}"))
        })
    }),
    extension(Rule::must(
        "tasks/methods-complete",
        "The methods of the extension answer with the `resultType` `complete`.",
    ))
    .covers(&["ext/tasks#task-polling/11", "ext/tasks#task-update-requests/13", "ext/tasks#task-cancellation/4"])
    .on(Topic::Result, |seen| {
        let kind = seen.value.get("resultType").filter(|_| seen.method.starts_with("tasks/"))?;
        require(kind == "complete", || {
            breach(format!("has the resultType {}, not \"complete\"", show(kind))).at("/resultType")
        })
    }),
    extension(Rule::must(
        "tasks/acknowledged-empty",
        "`tasks/update` and `tasks/cancel` are answered with an empty result.",
    ))
    .covers(&["ext/tasks#task-update-requests/9", "ext/tasks#task-cancellation/2"])
    .on(Topic::Result, |seen| {
        given(matches!(seen.method, "tasks/update" | "tasks/cancel")).and_then(|()| empty(seen, &["resultType"]))
    }),
    extension(Rule::must(
        "tasks/input-keys-unique",
        "A key of `inputRequests` stands for one request in the life of a task.",
    ))
    .covers(&["ext/tasks#task-update-requests/5"])
    .on(Topic::Task, |seen| {
        let (task, requests) = (known(seen)?, seen.value.get("inputRequests")?);
        let is_reused = |(key, request): &(&str, &Value)| {
            task.inputs.iter().any(|(used, before)| *used == Key::of(key) && *before != Key::of(request))
        };
        forbid(members(requests).find(is_reused), |(key, _)| {
            breach(format!("uses the key \"{}\" for another input request than before", brief(key)))
                .at("/inputRequests")
        })
    }),
];

fn is_new(seen: &Seen) -> bool {
    seen.call.zip(seen.message.result()).is_some_and(|(call, result)| created(call, result).is_some())
}

fn known<'a>(seen: &Seen<'a>) -> Option<&'a Task> {
    seen.conversation.tasks.get(Key::of(&seen.value["taskId"]))
}

fn has_status(seen: &Seen, due: &str) -> Ruling {
    require(seen.value["status"] == due, || {
        breach(format!("has a task with {}, not \"{due}\"", show_member(seen.value, "status"))).at("/status")
    })
}
