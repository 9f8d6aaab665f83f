//! One request while it is served, and the messages that belong to it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use futures_util::future::BoxFuture;
use serde_json::{Map, Value, json};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::catalog::CATALOG;
use super::changes::notification;
use super::connection::{Connection, Server};
use super::error::Error;
use super::revision;
use super::switch::{Switch, Switches};
use crate::reference::{Sink, locked};
use crate::spec::{Revision, code, is_cacheable, meta, severity};

const CACHE_MS: u64 = 60_000;

#[derive(Clone)]
pub struct Call {
    pub connection: Arc<Connection>,
    pub id: Value,
    pub method: String,
    pub params: Value,
    pub revision: Revision,
    /// The client's, from the request or from the session.
    pub capabilities: Value,
    pub switches: Switches,
    pub sink: Sink,
    pub cancelled: CancellationToken,
    /// The work that it belongs to, if that goes on after the response.
    pub background: Option<Arc<dyn Background>>,
}

/// The outcome of a call, when it is ready.
pub type Answer<'a> = BoxFuture<'a, Result<Value, Error>>;

/// Work that an extension runs after it has answered the request.
pub trait Background: Send + Sync {
    /// Marks a message as part of this work.
    fn label(&self, message: &mut Value);

    /// Waits until the client has answered every request.
    fn ask(&self, requests: Map<String, Value>) -> BoxFuture<'_, Map<String, Value>>;
}

impl Call {
    pub fn server(&self) -> &Arc<Server> {
        &self.connection.server
    }

    pub fn is_enabled(&self, switch: impl Into<&'static str>) -> bool {
        self.switches.is_enabled(switch)
    }

    /// Refuses the parameters unless the condition holds or the switch is disabled.
    pub fn require(&self, switch: impl Into<&'static str>, holds: bool, problem: &str) -> Result<(), Error> {
        self.switches.check(switch, holds, || Error::invalid_params(problem))
    }

    pub fn arguments(&self) -> Value {
        self.params.get("arguments").filter(|given| given.is_object()).cloned().unwrap_or(json!({}))
    }

    /// The name or URI that it addresses.
    pub fn subject(&self) -> &str {
        self.params[if self.method.starts_with("resources/") { "uri" } else { "name" }].as_str().unwrap_or_default()
    }

    pub fn send(&self, mut message: Value) {
        if let Some(background) = &self.background {
            background.label(&mut message);
        }
        revision::restrict(&mut message, self.revision, self.switches);
        if !self.cancelled.is_cancelled() {
            (self.sink)(message);
        }
    }

    /// Sends a request of the server's own, and waits for its result.
    pub async fn ask(&self, request: &Value) -> Result<Value, Error> {
        let Connection { asked, asked_count, closing, .. } = &*self.connection;
        let id = Value::from(format!("server-{}", asked_count.fetch_add(1, Relaxed) + 1));
        let (sender, response) = oneshot::channel();
        locked(asked).retain(|_, sender| !sender.is_closed());
        locked(asked).insert(id.clone(), sender);
        let mut message = json!({"jsonrpc": "2.0", "id": id, "method": request["method"]});
        if let Some(params) = request.get("params") {
            message["params"] = params.clone();
        }
        self.send(message);
        let response = closing.run_until_cancelled(response).await.and_then(Result::ok).unwrap_or_default();
        let failed =
            || Error::new(code::INTERNAL_ERROR, format!("The client gave no result for {}", request["method"]));
        response.get("result").cloned().ok_or_else(failed)
    }

    pub fn respond(&self, outcome: Result<Value, Error>) {
        self.send(match outcome {
            Ok(result) => json!({"jsonrpc": "2.0", "id": self.id, "result": self.with_required_fields(result)}),
            Err(error) => error.response(Some(&self.id)),
        });
    }

    /// Adds what every result of a stateless revision carries.
    pub fn with_required_fields(&self, mut result: Value) -> Value {
        if !self.revision.is_modern() {
            return result;
        }
        if result.get("resultType").is_none() {
            result["resultType"] = "complete".into();
        }
        if is_cacheable(&self.method) && result["resultType"] == "complete" {
            // A list has no round trips, and all its pages share one scope.
            let retried = self.params.get("inputResponses").or(self.params.get("requestState"));
            let is_retry = retried.is_some() && self.method == "resources/read";
            result["ttlMs"] = if is_retry { 0 } else { CACHE_MS }.into();
            result["cacheScope"] = if is_retry { "private" } else { "public" }.into();
        }
        result["_meta"][meta::SERVER_INFO] =
            json!({"name": CATALOG.info["name"], "version": env!("CARGO_PKG_VERSION")});
        result
    }

    pub fn progress(&self, progress: u64) {
        let unasked = (!self.is_enabled(Switch::ProgressOptIn)).then_some(&self.id);
        if let Some(token) = self.params["_meta"].get(meta::PROGRESS_TOKEN).or(unasked) {
            let message = format!("{progress}% done");
            let params = json!({"progressToken": token, "progress": progress, "total": 100, "message": message});
            self.send(notification("notifications/progress", params));
        }
    }

    pub fn log(&self, level: &str, data: &Value) {
        let wanted = match self.revision.is_modern() {
            true => self.params["_meta"].get(meta::LOG_LEVEL).cloned(),
            false => self.connection.with_session(|session| session.log_level.clone()),
        };
        let is_wanted = match wanted {
            Some(least) => severity(&level.into()) >= severity(&least) || !self.is_enabled(Switch::LogThreshold),
            None => !self.is_enabled(Switch::LogOptIn),
        };
        if is_wanted {
            self.send(notification("notifications/message", json!({"level": level, "logger": "tools", "data": data})));
        }
    }
}
