//! Carries out the commands of the driver protocol: lists and their cache, tool calls and round trips.

use std::collections::{HashMap, HashSet};
use std::pin::pin;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::connection::{ServerConnection, deadline};
use super::fetch;
use super::outcome::{Outcome, failure};
use super::settings::Switch;
use crate::case::template::overlay;
use crate::extension;
use crate::spec::json_schema::Schema;
use crate::spec::shapes::{self, Conformance};
use crate::spec::{LISTS, List, Transport, code, meta};
use crate::wire::path::{self, items, members};
use crate::wire::{Message, header};

/// The most pages of one list, and the most round trips of one request.
const MAX_ROUNDS: usize = 100;
const LONGEST_TTL_MS: u64 = 24 * 3600 * 1000;
const POLLING_PAUSE: Duration = Duration::from_millis(100);

/// Results with the time when they go stale, by method and parameters.
pub type Cache = HashMap<(String, Value), (Value, Instant)>;

pub struct Commands {
    pub server: ServerConnection,
    pub cache: Cache,
    tools: Vec<Value>,
    tools_changed: bool,
}

impl Commands {
    pub fn new(server: ServerConnection, cache: Cache) -> Self {
        Self { server, cache, tools: Vec::new(), tools_changed: false }
    }

    fn is_off(&self, switch: Switch) -> bool {
        self.server.settings.is_off(switch)
    }

    fn is_on(&self, switch: Switch) -> bool {
        !self.is_off(switch)
    }

    pub async fn perform(&mut self, command: &Value) -> Outcome {
        let method = command["method"].as_str().unwrap_or_default();
        let params = command.get("params").cloned().unwrap_or(json!({}));
        self.server.deadline = deadline(command["timeout"].as_u64().filter(|_| self.is_on(Switch::TimeLimit)));
        for extension in extension::ALL {
            if let Some(outcome) = extension.perform(&mut self.server, method, &params) {
                return outcome.await;
            }
        }
        let mut lists = LISTS.iter().chain(extension::definitions().flat_map(|definition| definition.lists));
        match method {
            "tools/call" => self.call_tool(params).await,
            "subscriptions/listen" => self.server.subscribe(params).await,
            "subscriptions/received" => {
                self.apply_changes();
                Ok(json!({"counts": Value::from_iter(self.server.subscriptions.iter().map(|each| each.received))}))
            }
            "notifications/roots/list_changed" => {
                self.server.notify(method, params).await;
                Ok(json!({}))
            }
            _ if let Some(list) = lists.find(|list| list.method == method) => self.list(list).await,
            _ => self.cached(method, params).await,
        }
    }

    /// Waits for something else. A faulty client polls the list of tools meanwhile.
    pub async fn idle<T>(&mut self, until: impl Future<Output = T>) -> T {
        let mut until = pin!(until);
        loop {
            let polls = self.is_off(Switch::NoPolling) && !self.tools.is_empty();
            tokio::select! {
                value = &mut until => return value,
                () = sleep(POLLING_PAUSE), if polls => drop(self.perform(&json!({"method": "tools/list"})).await),
            }
        }
    }

    /// Keeps its list of tools up to date until the server ends the connection, as a host does.
    pub async fn stay(&mut self) {
        while !self.server.connection.has_ended() {
            if std::mem::take(&mut self.tools_changed) {
                _ = self.perform(&json!({"method": "tools/list"})).await;
                continue;
            }
            let watcher = self.server.connection.watch();
            tokio::select! {
                Some(change) = self.server.changes.recv() => self.apply_change(Message(&change)),
                _ = watcher.until(Duration::MAX, |_| false) => {}
            }
        }
    }

    fn apply_changes(&mut self) {
        while let Ok(change) = self.server.changes.try_recv() {
            self.apply_change(Message(&change));
        }
    }

    fn apply_change(&mut self, notification: Message) {
        let list = notification.method().and_then(|method| method.rsplit('/').nth(1)).unwrap_or_default();
        self.cache.retain(|(method, _), _| !method.starts_with(list));
        self.tools_changed |= list == "tools";
        let id = &notification.meta()[meta::SUBSCRIPTION_ID];
        let any_id = self.is_off(Switch::SubscriptionIds);
        if let Some(subscription) = self.server.subscriptions.iter_mut().find(|each| *id == each.id || any_id) {
            subscription.received += 1;
        }
    }

    async fn list(&mut self, list: &List) -> Outcome {
        let mut all = match self.pages(list).await {
            Err(error) if error["code"] == code::INVALID_PARAMS && self.is_on(Switch::CursorRestart) => {
                self.cache.retain(|(method, _), _| method != list.method);
                self.pages(list).await
            }
            outcome => outcome,
        }?;
        if list.key == "tools" {
            let mirrors = self.server.connection.transport == Transport::Http && self.server.revision().is_modern();
            if mirrors && self.is_on(Switch::DropInvalidTools) {
                all.retain(|tool| header::is_mirrorable(&tool["inputSchema"]));
            }
            self.server.connection.client.guard.learn(self.server.revision(), &all);
            self.tools.clone_from(&all);
            for tool in &all {
                if let Some(url) = self.server.host.address.url() {
                    fetch::icons(tool, url, &self.server.settings).await;
                }
                for (_, property) in members(&tool["inputSchema"]["properties"]) {
                    fetch::if_faulty(&property["$ref"], &self.server.settings);
                }
            }
        }
        Ok(json!({list.key: all}))
    }

    async fn pages(&mut self, list: &List) -> Outcome<Vec<Value>> {
        let (mut all, mut params) = (Vec::new(), json!({}));
        let mut cursors = HashSet::new();
        for round in 0..MAX_ROUNDS {
            let page = self.cached(list.method, params).await?;
            all.extend_from_slice(items(&page[list.key]));
            let cursor = match page["nextCursor"].as_str() {
                None if self.is_off(Switch::LastPage) && round == 0 => "",
                None => return Ok(all),
                Some("") if self.is_off(Switch::EmptyCursor) => return Ok(all),
                Some(_) if self.is_off(Switch::EmptyPage) && items(&page[list.key]).is_empty() => return Ok(all),
                Some(_) if self.is_off(Switch::NextPage) => return Ok(all),
                Some(cursor) if !cursors.insert(cursor.to_owned()) && self.is_on(Switch::NewCursors) => break,
                Some(cursor) => cursor,
            };
            params = json!({"cursor": cursor});
        }
        Err(failure("the list does not end"))
    }

    async fn cached(&mut self, method: &str, params: Value) -> Outcome {
        self.apply_changes();
        let is_read = method == "resources/read";
        let key =
            (method.to_owned(), if is_read && self.is_off(Switch::CacheKey) { json!({}) } else { params.clone() });
        if let Some((result, _)) = self.cache.get(&key).filter(|(_, stale)| Instant::now() < *stale) {
            return Ok(result.clone());
        }
        let (result, retried) = self.complete(method, params).await?;
        let ttl = if self.is_on(Switch::CacheTtl) { result["ttlMs"].as_u64() } else { Some(LONGEST_TTL_MS) };
        let is_cacheable = self.is_on(Switch::Cache) && (!retried || self.is_off(Switch::CacheRetries));
        if let Some(ttl) = ttl.filter(|_| is_cacheable) {
            self.cache.insert(key, (result.clone(), Instant::now() + Duration::from_millis(ttl.min(LONGEST_TTL_MS))));
        }
        Ok(result)
    }

    async fn call_tool(&mut self, mut params: Value) -> Outcome {
        let tool = self.tools.iter().find(|tool| tool["name"] == params["name"]).cloned().unwrap_or_default();
        path::insert(&mut params, &["_meta"], json!({meta::PROGRESS_TOKEN: self.server.last_id + 1}));
        for extension in extension::ALL {
            if let Some(outcome) = extension.make_call(&mut self.server, &tool, &params) {
                return outcome.await;
            }
        }
        let (result, _) = match self.complete("tools/call", params.clone()).await {
            Err(error) if error["code"] == code::HEADER_MISMATCH && self.is_on(Switch::Relist) => {
                self.cache.clear();
                self.list(&LISTS[0]).await?;
                self.complete("tools/call", params).await
            }
            outcome => outcome,
        }?;
        let mut typed = result.clone();
        overlay(&mut typed, json!({"resultType": "complete"}));
        let is_misshapen =
            matches!(shapes::named(self.server.revision(), "CallToolResult", &typed), Conformance::Departs(_));
        let schema = tool.get("outputSchema").map(Schema::compile).transpose();
        let schema = match schema {
            Err(why) if self.is_on(Switch::RefuseSchemas) => return Err(failure(why)),
            usable => usable.unwrap_or_default(),
        };
        let misfits = result["isError"] != true && schema.is_some_and(|it| !it.accepts(&result["structuredContent"]));
        match (is_misshapen || misfits) && self.is_on(Switch::ValidateResults) {
            true => Err(failure("the tool's result is not valid")),
            false => Ok(result),
        }
    }

    /// The final result of a request, and whether it took a retry.
    async fn complete(&mut self, method: &str, params: Value) -> Outcome<(Value, bool)> {
        let mut attempt = params.clone();
        for round in 0..MAX_ROUNDS {
            let result = self.server.request(method, attempt).await?;
            let reads_type = self.server.revision().is_modern() && self.is_on(Switch::ResultType);
            match result["resultType"].as_str().filter(|_| reads_type) {
                None | Some("complete") => return Ok((result, round > 0)),
                Some("input_required") => {}
                Some(other) => {
                    for extension in extension::ALL {
                        if let Some(outcome) = extension.follow_result(&mut self.server, method, &result) {
                            return Ok((outcome.await?, true));
                        }
                    }
                    return Err(failure(format!("{method} cannot have the resultType {other}")));
                }
            }
            attempt = params.clone();
            if let Some(requests) = result.get("inputRequests").filter(|requests| requests.is_object()) {
                path::insert(&mut attempt, &["inputResponses"], self.server.answer_all(members(requests))?.into());
            }
            if let Some(state) = result.get("requestState") {
                path::insert(&mut attempt, &["requestState"], state.clone());
            }
            if self.is_off(Switch::OwnState) {
                self.server.request("tools/list", json!({"requestState": result["requestState"]})).await?;
            }
            self.server.last_id -= u64::from(self.is_off(Switch::FreshId));
        }
        Err(failure("the server keeps asking for input"))
    }
}
