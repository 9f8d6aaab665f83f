//! How the reference client uses a server: lists and their cache, tools, round trips, tasks and subscriptions.

use std::collections::{HashMap, HashSet};
use std::pin::pin;
use std::time::Duration;

use serde_json::{Map, Value, json};
use tokio::time::{Instant, sleep, sleep_until};

use super::session::{Session, deadline};
use super::{Outcome, Switch, failure, items};
use crate::case::template::overlay;
use crate::spec::json_schema::Schema;
use crate::spec::shapes::{self, Conformance};
use crate::spec::{List, Transport, code, meta};
use crate::wire::{Body, Message, header, path};

const TASKS: List =
    List { method: "tasks/list", key: "tasks", identity: "taskId", capability: "tasks", item_type: "Task" };

/// Of the pages of one list, and of the round trips of one request.
const MAX_ROUNDS: usize = 100;
const LONGEST_TTL_MS: u64 = 24 * 3600 * 1000;
const POLLING_PAUSE: Duration = Duration::from_millis(100);

/// Results with the time when they go stale, by method and parameters.
pub type Cache = HashMap<(String, Value), (Value, Instant)>;

pub struct Subscription {
    pub id: Value,
    pub params: Value,
    received: usize,
}

impl Session<'_> {
    /// Carries out a command of the driver protocol.
    pub async fn perform(&mut self, command: &Value) -> Outcome {
        let method = command["method"].as_str().unwrap_or_default();
        let params = command.get("params").cloned().unwrap_or(json!({}));
        self.deadline = deadline(command["timeout"].as_u64().filter(|_| self.client.is_enabled(Switch::TimeLimit)));
        match method {
            "tools/call" => self.call_tool(params).await,
            "subscriptions/listen" => {
                let acknowledged = self.request(method, params.clone()).await?;
                self.subscriptions.push(Subscription { id: self.ids.into(), params, received: 0 });
                Ok(acknowledged)
            }
            "subscriptions/received" => {
                Ok(json!({"counts": self.subscriptions.iter().map(|each| each.received).collect::<Vec<_>>()}))
            }
            "notifications/roots/list_changed" => {
                self.notify(method, params).await;
                Ok(json!({}))
            }
            _ if let Some(list) = List::of(method) => self.list(list).await,
            "tasks/list" => self.list(&TASKS).await,
            _ => self.cached(method, params).await,
        }
    }

    /// Attends to the server until something else is ready.
    pub async fn idle<T>(&mut self, until: impl Future<Output = T>) -> T {
        let mut until = pin!(until);
        loop {
            let polls = !self.client.is_enabled(Switch::NoPolling) && !self.tools.is_empty();
            tokio::select! {
                value = &mut until => return value,
                () = sleep(POLLING_PAUSE), if polls => drop(Box::pin(self.perform(&json!({"method": "tools/list"}))).await),
                event = self.line.next() => if let Body::Frame(frame) = &event.body { self.hear(frame) },
            }
        }
    }

    /// Keeps its list of tools up to date for as long as the server lasts, as a host does.
    pub async fn stay(&mut self) {
        while !self.line.ended {
            if std::mem::take(&mut self.tools_changed) {
                _ = self.perform(&json!({"method": "tools/list"})).await;
            } else if let Body::Frame(frame) = &self.line.next().await.body {
                self.hear(frame);
            }
        }
    }

    pub fn take_note(&mut self, notification: Message) {
        let id = &notification.meta()[meta::SUBSCRIPTION_ID];
        let Some(list) = notification.method().and_then(|method| method.strip_suffix("/list_changed")) else { return };
        let list = list.trim_start_matches("notifications/");
        self.cache.retain(|(method, _), _| !method.starts_with(list));
        self.tools_changed |= list == "tools";
        let any_id = !self.client.is_enabled(Switch::SubscriptionIds);
        if let Some(subscription) = self.subscriptions.iter_mut().find(|each| each.id == *id || any_id) {
            subscription.received += 1;
        }
    }

    async fn list(&mut self, list: &List) -> Outcome {
        let mut all = match self.pages(list).await {
            Err(error) if error["code"] == code::INVALID_PARAMS && self.client.is_enabled(Switch::CursorRestart) => {
                self.cache.retain(|(method, _), _| method != list.method);
                self.pages(list).await
            }
            outcome => outcome,
        }?;
        if list.key == "tools" {
            let mirrors = self.line.transport == Transport::Http && self.revision.is_modern();
            if mirrors && self.client.is_enabled(Switch::DropInvalidTools) {
                all.retain(|tool| header::is_mirrorable(&tool["inputSchema"]));
            }
            self.guard.learn(self.revision, &all);
            self.tools.clone_from(&all);
            for tool in &all {
                self.fetch_icons(tool).await;
                let properties = tool["inputSchema"]["properties"].as_object().into_iter().flatten();
                properties.for_each(|(_, property)| self.fetch_unasked(&property["$ref"]));
            }
        }
        Ok(json!({list.key: all}))
    }

    async fn pages(&mut self, list: &List) -> Outcome<Vec<Value>> {
        let (mut all, mut params) = (Vec::new(), json!({}));
        for round in 0..MAX_ROUNDS {
            let page = self.cached(list.method, params).await?;
            all.extend_from_slice(items(&page[list.key]));
            let is_off = |switch| !self.client.is_enabled(switch);
            let cursor = match page["nextCursor"].as_str() {
                None if is_off(Switch::LastPage) && round == 0 => "",
                None => return Ok(all),
                Some("") if is_off(Switch::EmptyCursor) => return Ok(all),
                Some(_) if is_off(Switch::EmptyPage) && items(&page[list.key]).is_empty() => return Ok(all),
                Some(_) if is_off(Switch::NextPage) => return Ok(all),
                Some(cursor) => cursor,
            };
            params = json!({"cursor": cursor});
        }
        Err(failure("the list does not end"))
    }

    async fn cached(&mut self, method: &str, params: Value) -> Outcome {
        let is_read = method == "resources/read";
        let key = (
            method.to_owned(),
            if is_read && !self.client.is_enabled(Switch::CacheKey) { json!({}) } else { params.clone() },
        );
        if let Some((result, _)) = self.cache.get(&key).filter(|(_, stale)| Instant::now() < *stale) {
            return Ok(result.clone());
        }
        let (result, retried) = self.complete(method, params).await?;
        let ttl =
            if self.client.is_enabled(Switch::CacheTtl) { result["ttlMs"].as_u64() } else { Some(LONGEST_TTL_MS) };
        let is_cacheable =
            self.client.is_enabled(Switch::Cache) && (!retried || !self.client.is_enabled(Switch::CacheRetries));
        if let Some(ttl) = ttl.filter(|_| is_cacheable) {
            self.cache.insert(key, (result.clone(), Instant::now() + Duration::from_millis(ttl.min(LONGEST_TTL_MS))));
        }
        Ok(result)
    }

    async fn call_tool(&mut self, mut params: Value) -> Outcome {
        let tool = self.tools.iter().find(|tool| tool["name"] == params["name"]).cloned().unwrap_or_default();
        path::insert(&mut params, &["_meta"], json!({meta::PROGRESS_TOKEN: self.ids + 1}));
        if tool["execution"]["taskSupport"] == "required" {
            params["task"] = json!({});
            let mut task = path::take(&mut self.request("tools/call", params).await?, "task");
            let id = task["taskId"].clone();
            while task["status"] == "working"
                || !self.client.is_enabled(if task["status"] == "input_required" {
                    Switch::TaskInput
                } else {
                    Switch::TaskEnd
                })
            {
                task = self.poll(&id, &task["pollInterval"]).await?;
            }
            return self.request("tasks/result", json!({"taskId": id})).await;
        }
        let (result, _) = match self.complete("tools/call", params.clone()).await {
            Err(error) if error["code"] == code::HEADER_MISMATCH && self.client.is_enabled(Switch::Relist) => {
                self.cache.clear();
                self.list(List::of("tools/list").expect("a list")).await?;
                self.complete("tools/call", params).await
            }
            outcome => outcome,
        }?;
        let mut typed = result.clone();
        overlay(&mut typed, json!({"resultType": "complete"}));
        let is_misshapen = matches!(shapes::named(self.revision, "CallToolResult", &typed), Conformance::Departs(_));
        let schema = tool.get("outputSchema").map(Schema::compile).transpose();
        let schema = match schema {
            Err(why) if self.client.is_enabled(Switch::RefuseSchemas) => return Err(failure(why)),
            usable => usable.unwrap_or_default(),
        };
        let misfits = result["isError"] != true && schema.is_some_and(|it| !it.accepts(&result["structuredContent"]));
        match (is_misshapen || misfits) && self.client.is_enabled(Switch::ValidateResults) {
            true => Err(failure("the tool's result is not valid")),
            false => Ok(result),
        }
    }

    /// The final result of a request, and whether it took a retry.
    async fn complete(&mut self, method: &str, params: Value) -> Outcome<(Value, bool)> {
        let mut attempt = params.clone();
        for round in 0..MAX_ROUNDS {
            let result = self.request(method, attempt).await?;
            match result["resultType"]
                .as_str()
                .filter(|_| self.revision.is_modern() && self.client.is_enabled(Switch::ResultType))
            {
                None | Some("complete") => return Ok((result, round > 0)),
                Some("task") if method == "tools/call" => return Ok((self.follow(result).await?, true)),
                Some("input_required") => {}
                Some(other) => return Err(failure(format!("{method} cannot have the resultType {other}"))),
            }
            attempt = params.clone();
            if let Some(requests) = result["inputRequests"].as_object() {
                path::insert(&mut attempt, &["inputResponses"], self.answer_all(requests.iter())?.into());
            }
            if let Some(state) = result.get("requestState") {
                path::insert(&mut attempt, &["requestState"], state.clone());
            }
            if !self.client.is_enabled(Switch::OwnState) {
                self.request("tools/list", json!({"requestState": result["requestState"]})).await?;
            }
            self.ids -= u64::from(!self.client.is_enabled(Switch::FreshId));
        }
        Err(failure("the server asks without end"))
    }

    /// Polls a task until it ends.
    async fn follow(&mut self, mut task: Value) -> Outcome {
        let (id, mut answered) = (task["taskId"].clone(), HashSet::new());
        loop {
            match task["status"].as_str() {
                Some("completed") => return Ok(path::take(&mut task, "result")),
                Some("working" | "input_required") => {}
                _ => return Err(failure("the task did not complete")),
            }
            let asked = task["inputRequests"].as_object().into_iter().flatten();
            let open = asked
                .filter(|(key, _)| answered.insert(key.to_string()) || !self.client.is_enabled(Switch::AnswerOnce));
            let responses = self.answer_all(open)?;
            if !responses.is_empty() && self.client.is_enabled(Switch::TaskInput) {
                self.request("tasks/update", json!({"taskId": id, "inputResponses": responses})).await?;
            }
            task = self.poll(&id, &task["pollIntervalMs"]).await?;
        }
    }

    /// Gets a task after a pause, or cancels it if the time runs out first.
    async fn poll(&mut self, id: &Value, interval: &Value) -> Outcome {
        let millis = if self.client.is_enabled(Switch::PollInterval) { interval.as_u64().unwrap_or(100) } else { 10 };
        let next = Instant::now() + Duration::from_millis(millis.min(LONGEST_TTL_MS));
        self.idle(sleep_until(next.min(self.deadline))).await;
        if next < self.deadline {
            let task = self.request("tasks/get", json!({"taskId": id})).await;
            if task.is_ok() || Instant::now() < self.deadline {
                return task;
            }
        }
        self.deadline = deadline(None);
        self.request("tasks/cancel", json!({"taskId": id})).await?;
        Err(failure("the time is up"))
    }

    fn answer_all<'v>(&self, requests: impl Iterator<Item = (&'v String, &'v Value)>) -> Outcome<Map<String, Value>> {
        requests.map(|(key, request)| Ok((key.clone(), self.answer(request)?))).collect()
    }
}
