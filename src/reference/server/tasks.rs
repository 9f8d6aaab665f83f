//! Tasks in both forms: the experimental one of 2025-11-25, and the extension that replaced it.

use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, SystemTime};

use serde_json::{Map, Value, json};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::call::{Call, notification};
use super::catalog::Entry;
use super::changes::Change;
use super::{Connection, Error, Server, Switch, dialect, input, lists};
use crate::reference::{locked, random_id};
use crate::spec::{Revision, code};
use crate::wire::path;

pub const RELATED_TASK: &str = "io.modelcontextprotocol/related-task";
const EXTENSION: &str = "io.modelcontextprotocol/tasks";
const TTL: Duration = Duration::from_secs(120);
const POLL_MS: u64 = 20;
const MOST_TASKS: usize = 10_000;
const PAGE_SIZE: usize = 20;

pub type Tasks = Mutex<Vec<Arc<Task>>>;

pub struct Task {
    pub id: String,
    server: Weak<Server>,
    /// The legacy session that it belongs to. A task of the extension belongs to whoever knows its id.
    session: Option<Weak<Connection>>,
    principal: Option<String>,
    created: SystemTime,
    progress: watch::Sender<Progress>,
    stopped: CancellationToken,
}

#[derive(Clone)]
struct Progress {
    updated: SystemTime,
    requests: Map<String, Value>,
    answers: Map<String, Value>,
    outcome: Option<Result<Value, Error>>,
    cancelled: bool,
}

fn has_extension(call: &Call) -> bool {
    call.capabilities["extensions"][EXTENSION].is_object()
}

fn missing_extension() -> Error {
    Error::missing_capability(json!({"extensions": {EXTENSION: {}}}))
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

/// Whether a call runs as a task.
pub fn is_wanted(call: &Call, entry: &Entry) -> bool {
    !entry.works.is_empty()
        && call.is_enabled(Switch::TaskCreation)
        && (is_offered(call) || !call.is_enabled(Switch::TaskOptIn))
}

pub fn check_support(call: &Call, tool: &Entry) -> Result<(), Error> {
    let is_required = tool.member("execution")["taskSupport"] == "required";
    if call.revision.is_modern() {
        return call.switches.check(Switch::TaskSupport, !is_required || is_wanted(call, tool), missing_extension);
    }
    let fits = if is_offered(call) { !tool.works.is_empty() } else { !is_required };
    let refusal = || Error::new(code::METHOD_NOT_FOUND, "The call does not fit the tool's taskSupport");
    call.switches.check(Switch::TaskSupport, fits, refusal)
}

/// Runs `work` in the background, and returns the result that stands for it.
pub fn start<F>(call: &Call, work: impl FnOnce(Call) -> F) -> Result<Value, Error>
where
    F: Future<Output = Result<Value, Error>> + Send + 'static,
{
    let (is_modern, created) = (call.revision.is_modern(), SystemTime::now());
    let (requests, answers, outcome, cancelled) = Default::default();
    let task = Arc::new(Task {
        id: random_id(),
        server: Arc::downgrade(call.server()),
        session: (!is_modern).then(|| Arc::downgrade(&call.connection)),
        principal: call.connection.principal.get().cloned(),
        created,
        progress: watch::Sender::new(Progress { updated: created, requests, answers, outcome, cancelled }),
        stopped: CancellationToken::new(),
    });
    let mut tasks = locked(&call.server().tasks);
    let expired = tasks.partition_point(|task| task.created + TTL < created);
    tasks.drain(..expired).for_each(|task| task.stopped.cancel());
    if tasks.len() >= MOST_TASKS {
        return Err(Error::new(code::INTERNAL_ERROR, "There are too many tasks"));
    }
    tasks.push(task.clone());

    // The extension allows a task neither progress nor logs.
    let sink = if is_modern { Arc::new(drop) as _ } else { call.connection.unsolicited.clone() };
    let worker = Call { sink, cancelled: task.stopped.clone(), task: Some(task.clone()), ..call.clone() };
    let (mut view, work) = (task.view(), work(worker.clone()));
    tokio::spawn(async move {
        if let Some(outcome) = task.stopped.run_until_cancelled(work).await {
            let mut response = outcome.map(|result| json!({"result": worker.stamp(result)}));
            response.iter_mut().for_each(|response| dialect::adapt(response, worker.revision, worker.switches));
            task.update(|progress| {
                progress.outcome = Some(response.map(|mut response| path::take(&mut response, "result")))
            });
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
    let visible: Vec<_> = locked(&call.server().tasks).iter().filter(is_visible).filter(is_own).cloned().collect();
    if call.method == "tasks/list" {
        return lists::page(call, "tasks", visible.iter().map(|task| task.view()).collect(), PAGE_SIZE);
    }
    let Some(task) = visible.into_iter().find(|task| call.params["taskId"] == task.id) else {
        return call
            .switches
            .check(Switch::KnownTask, false, || Error::invalid_params("Task not found"))
            .map(|()| json!({}));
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

impl Task {
    fn status(&self) -> &'static str {
        let progress = self.progress.borrow();
        match &progress.outcome {
            _ if progress.cancelled => "cancelled",
            Some(Ok(result)) if self.session.is_none() || result["isError"] != true => "completed",
            Some(_) => "failed",
            None if progress.requests.is_empty() => "working",
            None => "input_required",
        }
    }

    fn view(&self) -> Value {
        let (status, progress) = (self.status(), self.progress.borrow());
        let time = |time| humantime::format_rfc3339_millis(time).to_string();
        let (ttl, poll) = if self.session.is_some() { ("ttl", "pollInterval") } else { ("ttlMs", "pollIntervalMs") };
        let mut view = json!({
            "taskId": self.id,
            "status": status,
            "createdAt": time(self.created),
            "lastUpdatedAt": time(progress.updated),
            ttl: TTL.as_millis() as u64,
            poll: POLL_MS,
        });
        if status == "failed" {
            let error = progress.outcome.as_ref().and_then(|outcome| outcome.as_ref().err());
            view["statusMessage"] = error.map_or("The tool reported an error", |error| &error.message).into();
        }
        match &progress.outcome {
            _ if self.session.is_some() || progress.cancelled => {}
            Some(Ok(result)) => view["result"] = result.clone(),
            Some(Err(error)) => view["error"] = json!(error),
            None if status == "input_required" => view["inputRequests"] = progress.requests.clone().into(),
            None => {}
        }
        view
    }

    fn update(&self, change: impl FnOnce(&mut Progress)) {
        let before = self.status();
        self.progress.send_modify(|progress| {
            change(progress);
            progress.updated = SystemTime::now().max(progress.updated);
        });
        match (self.session.as_ref().map(Weak::upgrade), self.server.upgrade()) {
            (None, Some(server)) => server.changes.publish(&Change::Task(self.view())),
            (Some(Some(session)), _) if before != self.status() => {
                (session.unsolicited)(notification("notifications/tasks/status", self.view()));
            }
            _ => {}
        }
    }

    /// Waits in `input_required` until every request is answered.
    pub async fn ask(&self, requests: Map<String, Value>) -> Map<String, Value> {
        self.update(|progress| progress.requests = requests);
        let mut progress = self.progress.subscribe();
        let answered = progress.wait_for(|progress| progress.requests.is_empty()).await;
        answered.map(|progress| progress.answers.clone()).unwrap_or_default()
    }

    fn take_answers(&self, call: &Call, answers: &Value) -> Result<(), Error> {
        let requests = self.progress.borrow().requests.clone();
        for (key, request, answer) in
            requests.iter().filter_map(|(key, request)| Some((key, request, answers.get(key)?)))
        {
            input::check(call, request, answer)?;
            self.update(|progress| {
                progress.requests.shift_remove(key);
                progress.answers.insert(key.clone(), answer.clone());
            });
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        !matches!(self.status(), "working" | "input_required")
    }

    fn stop(&self, how: impl FnOnce(&mut Progress)) {
        self.stopped.cancel();
        self.update(|progress| {
            progress.requests.clear();
            how(progress);
        });
    }

    fn cancel(&self, call: &Call) -> Result<Value, Error> {
        let (is_modern, may_change) =
            (self.session.is_none(), !self.is_over() || !call.is_enabled(Switch::TaskTerminal));
        if may_change && call.is_enabled(Switch::TaskCancel) {
            self.stop(|progress| progress.cancelled = true);
        }
        match (is_modern, may_change) {
            (true, _) => Ok(json!({})),
            (false, true) => Ok(self.view()),
            (false, false) => Err(Error::invalid_params(format!("The task is already {}", self.status()))),
        }
    }

    /// Waits for the outcome, and meanwhile carries the task's requests to the client.
    async fn result(self: &Arc<Self>, call: &Call) -> Result<Value, Error> {
        let related = Call { task: Some(self.clone()), ..call.clone() };
        let mut changes = self.progress.subscribe();
        while !self.is_over() && call.is_enabled(Switch::TaskResultWaits) {
            let open = changes.borrow_and_update().requests.clone().into_iter().next();
            let Some((key, request)) = open else {
                let changed = call.connection.closing.run_until_cancelled(changes.changed()).await;
                if changed.is_none() {
                    break;
                }
                continue;
            };
            if let Some(answer) = self.stopped.run_until_cancelled(call.connection.ask(&related, &request)).await
                && let Err(error) = answer.and_then(|answer| self.take_answers(call, &json!({key: answer})))
                && !self.is_over()
            {
                self.stop(|progress| progress.outcome = Some(Err(error)));
            }
            if self.stopped.is_cancelled() {
                break;
            }
        }
        let outcome = self.progress.borrow().outcome.clone();
        let mut result = outcome.unwrap_or_else(|| Err(Error::new(code::INTERNAL_ERROR, "The task has no result")))?;
        result["_meta"][RELATED_TASK] = json!({"taskId": self.id});
        Ok(result)
    }
}
