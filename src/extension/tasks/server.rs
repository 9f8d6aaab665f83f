//! The reference server's tasks, in both forms.

use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, SystemTime};

use futures_util::future::BoxFuture;
use serde_json::{Map, Value, json};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::names::{ID, RELATED_TASK};
use super::switches::ServerSwitch as Switch;
use crate::oauth::random_id;
use crate::reference::locked;
use crate::reference::server::call::{Answer, Background, Call};
use crate::reference::server::catalog::Item;
use crate::reference::server::changes::{Change, notification};
use crate::reference::server::script::Script;
use crate::reference::server::{Connection, Error, Server, input, lists, revision};
use crate::spec::{Revision, code};
use crate::wire::path;

const TTL: Duration = Duration::from_secs(120);
const POLL_MS: u64 = 20;
const MAX_TASKS: usize = 10_000;
const PAGE_SIZE: usize = 20;

type Tasks = Mutex<Vec<Arc<Task>>>;

struct Task {
    id: String,
    server: Weak<Server>,
    /// The legacy session that it belongs to. A task of the extension belongs to whoever knows its id.
    session: Option<Weak<Connection>>,
    principal: Option<String>,
    created: SystemTime,
    state: watch::Sender<State>,
    stopped: CancellationToken,
}

struct State {
    updated: SystemTime,
    requests: Map<String, Value>,
    answers: Map<String, Value>,
    outcome: Option<Result<Value, Error>>,
    cancelled: bool,
}

fn has_extension(call: &Call) -> bool {
    call.capabilities["extensions"][ID].is_object()
}

fn missing_extension() -> Error {
    Error::missing_capability(json!({"extensions": {ID: {}}}))
}

pub fn check_capability(call: &Call) -> Result<(), Error> {
    call.switches.check(Switch::TaskCapability, !call.revision.is_modern() || has_extension(call), missing_extension)
}

fn is_offered(call: &Call) -> bool {
    match call.revision {
        Revision::V2025_11_25 => call.params.get("task").is_some(),
        revision => revision.is_modern() && has_extension(call),
    }
}

fn runs_as_task(call: &Call, tool: &Item) -> bool {
    let is_allowed = is_offered(call) || !call.is_enabled(Switch::TaskOptIn);
    !tool.works.is_empty() && call.is_enabled(Switch::TaskCreation) && is_allowed
}

/// Answers a call that becomes a task, or that is refused for not being one. Leaves any other to the server.
pub fn call_tool<'a>(call: &'a Call, tool: &'static Item) -> Option<Answer<'a>> {
    let support = check_support(call, tool);
    if support.is_ok() && !runs_as_task(call, tool) {
        return None;
    }
    Some(Box::pin(async move {
        support?;
        let mut script = Script::new(call, tool, call.arguments())?;
        // The extension finishes round trips before a task exists. The older form answers with the task at once.
        if call.revision.is_modern()
            && call.is_enabled(Switch::TaskAfterInput)
            && let Some(outcome) = script.begin().await
        {
            return outcome;
        }
        start(call, script)
    }))
}

fn check_support(call: &Call, tool: &Item) -> Result<(), Error> {
    let is_required = tool.member("execution")["taskSupport"] == "required";
    if call.revision.is_modern() {
        return call.switches.check(Switch::TaskSupport, !is_required || runs_as_task(call, tool), missing_extension);
    }
    let fits = if is_offered(call) { !tool.works.is_empty() } else { !is_required };
    let refusal = || Error::new(code::METHOD_NOT_FOUND, "The call does not fit the tool's taskSupport");
    call.switches.check(Switch::TaskSupport, fits, refusal)
}

/// Runs the script in the background, and returns the result that stands for it.
fn start(call: &Call, mut script: Script) -> Result<Value, Error> {
    let is_modern = call.revision.is_modern();
    let created = SystemTime::now();
    let state = State { updated: created, requests: Map::new(), answers: Map::new(), outcome: None, cancelled: false };
    let task = Arc::new(Task {
        id: random_id(),
        server: Arc::downgrade(call.server()),
        session: (!is_modern).then(|| Arc::downgrade(&call.connection)),
        principal: call.connection.principal.get().cloned(),
        created,
        state: watch::Sender::new(state),
        stopped: CancellationToken::new(),
    });
    let tasks = call.server().extension_state::<Tasks>();
    let mut tasks = locked(&tasks);
    let expired = tasks.partition_point(|task| task.created + TTL < created);
    for task in tasks.drain(..expired) {
        task.stopped.cancel();
    }
    if tasks.len() >= MAX_TASKS {
        return Err(Error::new(code::INTERNAL_ERROR, "There are too many tasks"));
    }
    tasks.push(task.clone());

    // The extension allows a task neither progress nor logs.
    let sink = if is_modern { Arc::new(drop) as _ } else { call.connection.unsolicited.clone() };
    let worker = Call { sink, cancelled: task.stopped.clone(), background: Some(task.clone()), ..call.clone() };
    script.call = worker.clone();
    let mut view = task.view();
    tokio::spawn(async move {
        if let Some(outcome) = task.stopped.run_until_cancelled(script.finish()).await {
            let mut response = outcome.map(|result| json!({"result": worker.with_required_fields(result)}));
            if let Ok(response) = &mut response {
                revision::restrict(response, worker.revision, worker.switches);
            }
            task.update(|state| state.outcome = Some(response.map(|mut response| path::take(&mut response, "result"))));
        }
    });
    if is_modern {
        view["resultType"] = "task".into();
    }
    Ok(if is_modern { view } else { json!({"task": view}) })
}

pub async fn answer(call: &Call) -> Result<Value, Error> {
    check_capability(call)?;
    let is_visible = |task: &&Arc<Task>| match &task.session {
        None => call.revision.is_modern(),
        Some(_) if call.revision.is_modern() => false,
        Some(session) => session.as_ptr() == Arc::as_ptr(&call.connection) || !call.is_enabled(Switch::TaskOwner),
    };
    let is_own = |task: &&Arc<Task>| {
        task.principal.as_ref() == call.connection.principal.get() || !call.is_enabled(Switch::TaskPrincipal)
    };
    let visible: Vec<_> =
        locked(&call.server().extension_state::<Tasks>()).iter().filter(is_visible).filter(is_own).cloned().collect();
    if call.method == "tasks/list" {
        return lists::page(call, "tasks", visible.iter().map(|task| task.view()).collect(), PAGE_SIZE);
    }
    let Some(task) = visible.into_iter().find(|task| call.params["taskId"] == task.id) else {
        let not_found = || Error::invalid_params("Task not found");
        return call.switches.check(Switch::KnownTask, false, not_found).map(|()| json!({}));
    };
    match call.method.as_str() {
        "tasks/get" => Ok(task.view()),
        "tasks/cancel" => task.cancel(call),
        "tasks/result" => task.result(call).await,
        _ if call.is_enabled(Switch::TaskUpdate) => {
            task.take_answers(call, &call.params["inputResponses"]).map(|()| json!({}))
        }
        _ => Ok(json!({})),
    }
}

impl Background for Task {
    fn label(&self, message: &mut Value) {
        message["params"]["_meta"][RELATED_TASK] = json!({"taskId": self.id});
    }

    /// The task is `input_required` meanwhile.
    fn ask(&self, requests: Map<String, Value>) -> BoxFuture<'_, Map<String, Value>> {
        Box::pin(async {
            self.update(|state| state.requests = requests);
            let mut state = self.state.subscribe();
            let answered = state.wait_for(|state| state.requests.is_empty()).await;
            answered.map(|state| state.answers.clone()).unwrap_or_default()
        })
    }
}

impl Task {
    fn status(&self) -> &'static str {
        let state = self.state.borrow();
        match &state.outcome {
            _ if state.cancelled => "cancelled",
            Some(Ok(result)) if self.session.is_none() || result["isError"] != true => "completed",
            Some(_) => "failed",
            None if state.requests.is_empty() => "working",
            None => "input_required",
        }
    }

    fn view(&self) -> Value {
        let status = self.status();
        let state = self.state.borrow();
        let time = |time| humantime::format_rfc3339_millis(time).to_string();
        let (ttl, poll) = if self.session.is_some() { ("ttl", "pollInterval") } else { ("ttlMs", "pollIntervalMs") };
        let mut view = json!({
            "taskId": self.id,
            "status": status,
            "createdAt": time(self.created),
            "lastUpdatedAt": time(state.updated),
            ttl: TTL.as_millis() as u64,
            poll: POLL_MS,
        });
        if status == "failed" {
            let error = state.outcome.as_ref().and_then(|outcome| outcome.as_ref().err());
            view["statusMessage"] = error.map_or("The tool reported an error", |error| &error.message).into();
        }
        match &state.outcome {
            _ if self.session.is_some() || state.cancelled => {}
            Some(Ok(result)) => view["result"] = result.clone(),
            Some(Err(error)) => view["error"] = json!(error),
            None if status == "input_required" => view["inputRequests"] = state.requests.clone().into(),
            None => {}
        }
        view
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        let before = self.status();
        self.state.send_modify(|state| {
            change(state);
            state.updated = SystemTime::now().max(state.updated);
        });
        match (self.session.as_ref().map(Weak::upgrade), self.server.upgrade()) {
            (None, Some(server)) => {
                server.changes.publish(&Change::Notification(notification("notifications/tasks", self.view())))
            }
            (Some(Some(session)), _) if before != self.status() => {
                (session.unsolicited)(notification("notifications/tasks/status", self.view()));
            }
            _ => {}
        }
    }

    fn take_answers(&self, call: &Call, answers: &Value) -> Result<(), Error> {
        let requests = self.state.borrow().requests.clone();
        for (key, request, answer) in
            requests.iter().filter_map(|(key, request)| Some((key, request, answers.get(key)?)))
        {
            input::check(call, request, answer)?;
            self.update(|state| {
                state.requests.shift_remove(key);
                state.answers.insert(key.clone(), answer.clone());
            });
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        !matches!(self.status(), "working" | "input_required")
    }

    fn stop(&self, how: impl FnOnce(&mut State)) {
        self.stopped.cancel();
        self.update(|state| {
            state.requests.clear();
            how(state);
        });
    }

    fn cancel(&self, call: &Call) -> Result<Value, Error> {
        let is_modern = self.session.is_none();
        let may_change = !self.is_over() || !call.is_enabled(Switch::TaskTerminal);
        if may_change && call.is_enabled(Switch::TaskCancel) {
            self.stop(|state| state.cancelled = true);
        }
        match (is_modern, may_change) {
            (true, _) => Ok(json!({})),
            (false, true) => Ok(self.view()),
            (false, false) => Err(Error::invalid_params(format!("The task is already {}", self.status()))),
        }
    }

    /// Waits for the outcome, and meanwhile carries the task's requests to the client.
    async fn result(self: &Arc<Self>, call: &Call) -> Result<Value, Error> {
        let related = Call { background: Some(self.clone()), ..call.clone() };
        let mut changes = self.state.subscribe();
        while !self.is_over() && call.is_enabled(Switch::TaskResultWaits) {
            let open = changes.borrow_and_update().requests.clone().into_iter().next();
            let Some((key, request)) = open else {
                let changed = call.connection.closing.run_until_cancelled(changes.changed()).await;
                if changed.is_none() {
                    break;
                }
                continue;
            };
            if let Some(answer) = self.stopped.run_until_cancelled(related.ask(&request)).await
                && let Err(error) = answer.and_then(|answer| self.take_answers(call, &json!({key: answer})))
                && !self.is_over()
            {
                self.stop(|state| state.outcome = Some(Err(error)));
            }
            if self.stopped.is_cancelled() {
                break;
            }
        }
        let outcome = self.state.borrow().outcome.clone();
        let mut result = outcome.unwrap_or_else(|| Err(Error::new(code::INTERNAL_ERROR, "The task has no result")))?;
        result["_meta"][RELATED_TASK] = json!({"taskId": self.id});
        Ok(result)
    }
}
