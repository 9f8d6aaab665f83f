//! The start and the end of a conversation.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use http::Method;
use serde_json::{Map, Value, json};
use tokio_util::task::AbortOnDropHandle;

use super::call::{Awaited, Call, NoResponse};
use super::client::Crash;
use super::connection::Connection;
use super::envelope::Sender;
use super::listening::keep_open;
use super::outgoing::Outgoing;
use crate::spec::{LISTS, Revision, Transport, code};
use crate::transport::Shutdown;
use crate::verdict::{Evidence, brief};
use crate::wire::header;
use crate::wire::path::declares;

/// An open conversation.
pub struct Opening {
    /// The result of `initialize` or `server/discover`.
    pub result: Value,
    /// The GET stream of a legacy HTTP client.
    _listening: Option<AbortOnDropHandle<()>>,
}

/// Why a conversation did not open.
#[derive(Debug, Clone)]
pub struct OpenError {
    /// Such as "initialize got error -32600".
    pub reason: String,
    /// Set unless the server refused with a JSON-RPC error.
    pub cause: Option<NoResponse>,
    pub status: Option<u16>,
    pub evidence: Vec<Evidence>,
}

impl OpenError {
    pub fn because(reason: impl ToString) -> Self {
        Self { reason: reason.to_string(), cause: None, status: None, evidence: Vec::new() }
    }

    fn of(call: &Call, cause: Option<NoResponse>) -> Self {
        let (evidence, log) = (call.evidence(None), call.log());
        let kind = log.head.as_ref().and_then(|head| header::media_type(&head.headers));
        let what = match (&cause, log.response()) {
            (Some(NoResponse::Empty(status)), _) => {
                format!("got HTTP {status} with {}", kind.as_deref().unwrap_or("no body"))
            }
            (Some(cause), _) => format!("was sent, and {cause}"),
            (None, response) => format!("got {}", brief(response.map_or(&Value::Null, |r| r.error().unwrap_or(r.0)))),
        };
        Self { reason: format!("{} {what}", call.sent.describe()), cause, status: log.status(), evidence }
    }
}

impl Connection {
    /// Opens as the revision prescribes. If a legacy server chooses another revision, the connection follows it.
    /// The user's set-up calls come last.
    pub async fn open(self: &Arc<Self>, sender: &Sender) -> Result<Opening, OpenError> {
        let opening = self.greet(sender).await?;
        Box::pin(self.set_up()).await?;
        Ok(opening)
    }

    async fn greet(self: &Arc<Self>, sender: &Sender) -> Result<Opening, OpenError> {
        let revision = self.revision();
        let (call, result) = self.ask(revision.opening_method(), sender).await?;
        self.client.timeouts.record_startup(self.began.elapsed());
        if revision.is_modern() {
            let modern = ["supportedVersions", "capabilities", "resultType"];
            let result = match result.filter(|result| modern.iter().any(|key| result.get(key).is_some())) {
                None if call.log().response().and_then(|r| r.error_code()) != Some(code::UNSUPPORTED_VERSION) => {
                    self.discover_by_listing(sender).await
                }
                result => result,
            };
            return result.map(|result| Opening { result, _listening: None }).ok_or_else(|| OpenError::of(&call, None));
        }

        self.finish_handshake(result.ok_or_else(|| OpenError::of(&call, None))?, sender).await
    }

    /// Does what follows the result of `initialize`.
    pub async fn finish_handshake(self: &Arc<Self>, result: Value, sender: &Sender) -> Result<Opening, OpenError> {
        self.send_initialized(&result, sender).await?;
        let mut listening = None;
        if self.transport == Transport::Http && self.state().setup.listen {
            let mut stream = self.send(Outgoing::bare(Method::GET, sender)).await.map_err(OpenError::because)?;
            _ = stream.await_recovering(Awaited::Head(self.client.timeouts.grace() * 2)).await;
            listening = Some(keep_open(stream));
        }
        Ok(Opening { result, _listening: listening })
    }

    /// Begins another legacy session.
    pub(super) async fn handshake(self: &Arc<Self>, sender: &Sender) -> Result<(), OpenError> {
        let (call, result) = self.ask("initialize", sender).await?;
        self.send_initialized(&result.ok_or_else(|| OpenError::of(&call, None))?, sender).await
    }

    async fn send_initialized(self: &Arc<Self>, result: &Value, sender: &Sender) -> Result<(), OpenError> {
        if let Some(Ok(chosen)) = result["protocolVersion"].as_str().map(str::parse::<Revision>) {
            self.state().setup.revision = chosen.min(Revision::LEGACY);
        }
        self.state().session.is_renewable = true;
        let initialized = self.wrap(None, json!({"method": "notifications/initialized"}), Value::Null);
        let mut initialized = self.send(Outgoing::message(initialized, sender)).await.map_err(OpenError::because)?;
        if self.transport == Transport::Http {
            initialized.acknowledged().await.map_err(|cause| OpenError::of(&initialized, Some(cause)))?;
        }
        Ok(())
    }

    /// A method without parameters that the server serves: the usual one, or else one of its lists.
    pub async fn plain_method(self: &Arc<Self>, capabilities: &Value) -> &'static str {
        let usual = self.revision().liveness_method();
        let lists = LISTS.iter().filter(|list| declares(capabilities, list.capability)).map(|list| list.method);
        for method in [usual].into_iter().chain(lists) {
            if self.client.has_worked(self.revision(), method) {
                return method;
            }
            match self.ask(method, &self.sender).await {
                Ok((_, Some(_))) => return method,
                Err(OpenError { cause: Some(NoResponse::Silent(_)), .. }) if method != usual => break,
                _ => {}
            }
        }
        usual
    }

    async fn ask(self: &Arc<Self>, method: &str, sender: &Sender) -> Result<(Call, Option<Value>), OpenError> {
        let mut call = self.send(self.request(json!({"method": method}), sender)).await.map_err(OpenError::because)?;
        // Nothing follows a handshake that is under way, however long it takes.
        let outcome = if method == "initialize" { call.responded().await } else { call.responded_or_died().await };
        outcome.map_err(|cause| OpenError::of(&call, Some(cause)))?;
        let result = call.log().response().and_then(|response| response.result().cloned());
        Ok((call, result))
    }

    /// A server that lacks `server/discover` is still modern if its other results say so, and is then worth checking.
    async fn discover_by_listing(self: &Arc<Self>, sender: &Sender) -> Option<Value> {
        let mut capabilities = Map::new();
        for list in &LISTS[..3] {
            match self.ask(list.method, sender).await.ok()?.1 {
                Some(result) if result.get("resultType").is_none() => return None,
                Some(_) => _ = capabilities.insert(list.capability.to_owned(), json!({})),
                None => {}
            }
        }
        (!capabilities.is_empty()).then(|| json!({"capabilities": capabilities}))
    }

    /// Closes a connection that did not open, and discards its verdicts.
    pub async fn abandon(self: &Arc<Self>) {
        self.finish_monitoring();
        self.end_session().await;
        self.disconnect(Shutdown::default()).await;
    }

    async fn end_session(self: &Arc<Self>) {
        let has_session = self.session_id().is_some() && !self.finished.load(Ordering::Relaxed);
        if has_session && let Ok(call) = self.send(Outgoing::bare(Method::DELETE, &self.sender)).await {
            call.until(self.client.timeouts.grace(), |log| log.head.is_some()).await;
        }
    }

    /// Ends the session, or the input and then the process.
    pub async fn close(self: &Arc<Self>) {
        self.end_session().await;
        if self.transport == Transport::Stdio && self.has_crashed() {
            let crash =
                Crash::new(self.revision(), self.exit().await.unwrap_or("closed its output".into()), self.process());
            self.client.crashes.lock().unwrap().push(crash);
        }
        let has_hung = self.state().stalled;
        self.disconnect(if has_hung { Shutdown::Terminate } else { Shutdown::default() }).await;
    }

    /// Ends the connection, and with it the process of a stdio server, without ending an HTTP session.
    pub async fn disconnect(&self, how: Shutdown) {
        // What a server prints as it is being terminated is no part of the conversation.
        self.client.verdicts.lock().unwrap().extend(self.finish_monitoring());
        self.finished.store(true, Ordering::Relaxed);
        self.link().close(how).await;
    }

    fn has_crashed(&self) -> bool {
        let is_oversized = self.state().router.is_oversized();
        self.has_ended() && self.was_answered() && !is_oversized && !self.finished.load(Ordering::Relaxed)
    }
}
