//! The reference client's conversation with one server: finding its era, and seeing each request through.

use std::time::Duration;

use http::{HeaderMap, HeaderName, HeaderValue, Method};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout_at};

use super::answers::fetch;
use super::authorization::Authorization;
use super::features::{Cache, Subscription};
use super::line::Line;
use super::{Client, Outcome, Switch, failure, items};
use crate::case::template::{escaped, overlay};
use crate::peer::Guard;
use crate::peer::envelope;
use crate::spec::{Revision, Transport, code, meta};
use crate::transport::{Address, Host, Launch, Target};
use crate::wire::{Body, Challenge, Exchange, Frame, Kind, Message, header};

const USUAL_LIMIT: Duration = Duration::from_secs(30);
/// A stdio server that is silent on `server/discover` for this long is taken for a legacy one.
const PROBE_LIMIT: Duration = Duration::from_millis(1500);
const MAX_RESUMPTIONS: usize = 3;
const MODERN_ERRORS: [i64; 3] = [code::HEADER_MISMATCH, code::MISSING_CLIENT_CAPABILITY, code::UNSUPPORTED_VERSION];

pub struct Session<'a> {
    pub client: &'a Client,
    pub host: Host,
    pub line: Line<'a>,
    pub revision: Revision,
    agreed: envelope::Session,
    pub ids: u64,
    /// When the command at hand runs out of time.
    pub deadline: Instant,
    /// Knows which arguments are mirrored in headers.
    pub guard: Guard,
    pub tools: Vec<Value>,
    pub tools_changed: bool,
    pub cache: Cache,
    pub subscriptions: Vec<Subscription>,
    pub authorization: Authorization,
}

impl<'a> Session<'a> {
    /// `params` are those of a driver's `connect`.
    pub async fn connect(client: &'a Client, params: &Value, timeout: Option<u64>) -> Outcome<Self> {
        let (address, mut target) = (params["address"].as_str().unwrap_or_default(), Target::default());
        match address.contains("://") {
            true => target.url = Some(address.to_owned()),
            false => target.launch = Some(Launch { command: vec![address.to_owned()], ..Launch::default() }),
        }
        envelope::replace_headers(&mut target.headers, &params["headers"]).map_err(failure)?;
        let mut host = Host::start(&target, None).await.map_err(failure)?;
        if let Some(url) = host.address.url().filter(|url| url.path().ends_with("/sse")).cloned() {
            host.address = Address::Sse(url);
        }
        let line = Line::dial(client, &host).await.map_err(failure)?;
        if let Some(usual) = host.address.url().filter(|_| !client.is_enabled(Switch::ToldEndpoint)) {
            let ping = json!({"jsonrpc": "2.0", "id": 0, "method": "ping"}).to_string();
            fetch(Method::POST, usual.join("/messages").map_err(failure)?, ping.into()).await;
        }
        let (agreed, guard, tools, cache, subscriptions, tools_changed) = Default::default();
        let (revision, deadline) = (client.newest, deadline(timeout));
        let mut session = Self {
            client,
            host,
            line,
            revision,
            agreed,
            ids: 0,
            deadline,
            guard,
            tools,
            tools_changed,
            cache,
            subscriptions,
            authorization: Authorization::new(params["context"].clone()),
        };
        if let Err(error) = session.open().await {
            // A stdio server that has not even answered the probe counts as still starting, so closing it takes seconds.
            if error.get("code").is_some() || !session.revision.is_modern() {
                session.close().await;
            }
            return Err(error);
        }
        match session.line.server_has_logged() && !client.is_enabled(Switch::IgnoreStderr) {
            true => Err(failure("the server wrote to stderr")),
            false => Ok(session),
        }
    }

    async fn open(&mut self) -> Outcome<()> {
        if !self.revision.is_modern() || self.line.transport == Transport::Sse {
            return self.initialize().await;
        }
        if !self.client.is_enabled(Switch::Probe) {
            return Ok(());
        }
        let whole = self.deadline;
        if self.line.transport == Transport::Stdio {
            self.deadline = whole.min(Instant::now() + PROBE_LIMIT);
        }
        let mut probe = self.exchange("server/discover", json!({})).await;
        self.deadline = whole;
        let lists_own = |error: &Value| items(&error["data"]["supported"]).contains(&json!(self.revision));
        if probe.as_ref().is_err_and(lists_own) && self.client.is_enabled(Switch::VersionRetry) {
            probe = self.exchange("server/discover", json!({})).await;
        }
        let gives_up = |error: &Value| match error["code"].as_i64() {
            _ if error["unauthorized"] == true => true,
            Some(code) => {
                ![code::INVALID_REQUEST, code::METHOD_NOT_FOUND].contains(&code)
                    && !self.client.is_enabled(Switch::FallBackAnyCode)
            }
            None => !self.client.is_enabled(Switch::FallBackUnanswered),
        };
        if probe.as_ref().is_err_and(gives_up) {
            return probe.map(drop);
        }
        let is_modern =
            probe.as_ref().err().is_none_or(|error| MODERN_ERRORS.iter().any(|code| error["code"] == *code));
        if is_modern && self.client.is_enabled(Switch::StayModern) { probe.map(drop) } else { self.initialize().await }
    }

    async fn initialize(&mut self) -> Outcome<()> {
        (self.revision, self.agreed) = (self.revision.min(Revision::LEGACY), envelope::Session::default());
        if !self.client.is_enabled(Switch::Handshake) {
            return Ok(());
        }
        let result = self.exchange("initialize", json!({})).await?;
        let offered = result["protocolVersion"].as_str().and_then(|version| version.parse::<Revision>().ok());
        match offered.filter(|offered| *offered <= self.revision) {
            Some(offered) => self.revision = offered,
            None if self.client.is_enabled(Switch::VersionCheck) => return Err(failure("no version in common")),
            None => {}
        }
        self.agreed.version = Some(self.revision.to_string());
        self.notify("notifications/initialized", json!({})).await;
        if self.line.transport == Transport::Http {
            self.send(Method::GET, &Value::Null, HeaderMap::new());
        }
        if !self.client.is_enabled(Switch::RememberEra) {
            let agreed = std::mem::replace(&mut self.revision, Revision::LATEST);
            _ = self.exchange("server/discover", json!({})).await;
            self.revision = agreed;
        }
        Ok(())
    }

    pub fn capabilities(&self) -> Value {
        let mut all = envelope::all_capabilities(self.revision);
        match self.revision.is_modern() {
            true => overlay(&mut all, json!({"extensions": {"io.modelcontextprotocol/tasks": {}}})),
            false => overlay(&mut all, json!({"roots": {"listChanged": true}})),
        }
        self.client.capabilities.clone().unwrap_or(all)
    }

    /// A request that outlasts the end of a session, and of a server's process.
    pub async fn request(&mut self, method: &str, params: Value) -> Outcome {
        if self.line.ended && self.client.is_enabled(Switch::Restart) {
            self.line = Line::dial(self.client, &self.host).await.map_err(failure)?;
            self.open().await?;
            for at in (0..self.subscriptions.len()).filter(|_| self.client.is_enabled(Switch::Resubscribe)) {
                self.exchange("subscriptions/listen", self.subscriptions[at].params.clone()).await?;
                self.subscriptions[at].id = self.ids.into();
            }
        }
        match self.exchange(method, params.clone()).await {
            Err(error)
                if error["status"] == 404 && self.agreed.id.is_some() && self.client.is_enabled(Switch::NewSession) =>
            {
                if self.client.is_enabled(Switch::ForgetSession) {
                    self.initialize().await?;
                }
                self.exchange(method, params).await
            }
            Err(mut error)
                if matches!(error["code"].as_i64(), Some(-32019..=-32000))
                    && !self.client.is_enabled(Switch::ErrorCodes) =>
            {
                error["code"] = code::HEADER_MISMATCH.into();
                Err(error)
            }
            outcome => outcome,
        }
    }

    /// Sends a request again for as long as a refusal can be met with a token.
    async fn exchange(&mut self, method: &str, params: Value) -> Outcome {
        let mut attempts = 0;
        loop {
            let outcome = self.attempt(method, params.clone()).await;
            let Some(refusal) = self.authorization.refusal.take() else { return outcome };
            attempts += 1;
            let gave_up = |error| json!({"message": format!("{error:#}"), "unauthorized": true});
            self.authorize(refusal, attempts).await.map_err(gave_up)?;
        }
    }

    async fn attempt(&mut self, method: &str, params: Value) -> Outcome {
        self.ids += 1;
        let template = escaped(json!({"method": method, "params": params}));
        let request = envelope::wrap(self.revision, &self.capabilities(), Some(self.ids), template, Value::Null);
        let mut exchange = self.send(Method::POST, &request, HeaderMap::new());
        if let Ok(outcome) = timeout_at(self.deadline, self.response(Message(&request), &mut exchange)).await {
            return outcome;
        }
        match exchange.filter(|_| self.revision.is_modern()) {
            Some(_) if !self.client.is_enabled(Switch::NoticeEnd) => {}
            Some(exchange) => self.line.hang_up(exchange),
            None if method == "initialize" && self.client.is_enabled(Switch::KeepInitialize) => {}
            None if method == "server/discover" || method.starts_with("tasks/") => {}
            None => self.notify("notifications/cancelled", json!({"requestId": request["id"]})).await,
        }
        Err(failure("the time is up"))
    }

    async fn response(&mut self, request: Message<'_>, exchange: &mut Option<Exchange>) -> Outcome {
        let (mut status, mut last_event, mut retry, mut resumptions) = (None, None, 0, 0);
        loop {
            let event = self.line.next().await;
            let is_own = event.exchange == *exchange;
            match &event.body {
                Body::Frame(_) if resumptions > 0 && !self.client.is_enabled(Switch::ReadResumed) => {}
                Body::Frame(frame) => {
                    self.hear(frame);
                    // An HTTP refusal answers the request even without its id.
                    let any_id = (is_own && status >= Some(400)) || !self.client.is_enabled(Switch::MatchIds);
                    if let Some(outcome) = frame.messages().find_map(|message| outcome(request, message, any_id)) {
                        return outcome.map_err(|error| with_status(error, status));
                    }
                }
                Body::Response(head) if is_own => {
                    status = Some(head.status.as_u16());
                    if let Some(status @ (401 | 403)) = status {
                        self.authorization.refusal = Challenge::of(&head.headers).map(|challenge| (status, challenge));
                    }
                    let is_stream = header::is_event_stream(&head.headers);
                    if is_stream && !self.client.is_enabled(Switch::ReadStreams) {
                        return Err(failure("the answer is not JSON"));
                    }
                    if event.exchange.is_none() && self.client.is_enabled(Switch::NoticeEnd) {
                        return Err(with_status(failure("the message was refused"), status));
                    }
                    if request.method() == Some("initialize") {
                        self.agreed.id = head.headers.get(header::SESSION_ID).cloned();
                    }
                }
                Body::Sse(fields) if is_own => {
                    last_event = fields.id.as_ref().and_then(|id| HeaderValue::from_str(id).ok()).or(last_event);
                    retry = fields.retry.filter(|_| self.client.is_enabled(Switch::AwaitRetry)).unwrap_or(retry);
                }
                Body::End(_) if is_own && self.client.is_enabled(Switch::NoticeEnd) => {
                    let resumes =
                        status == Some(200) && !self.revision.is_modern() && self.client.is_enabled(Switch::Resume);
                    let Some(id) = last_event.clone().filter(|_| resumes && resumptions < MAX_RESUMPTIONS) else {
                        return Err(with_status(failure("no response came"), status));
                    };
                    resumptions += 1;
                    sleep(Duration::from_millis(retry)).await;
                    let headers = HeaderMap::from_iter([(HeaderName::from_static(header::LAST_EVENT_ID), id)]);
                    *exchange = self.send(Method::GET, &Value::Null, headers);
                }
                _ => {}
            }
        }
    }

    pub async fn notify(&mut self, method: &str, params: Value) {
        let notification = json!({"jsonrpc": "2.0", "method": method, "params": params});
        self.deliver(if self.client.is_enabled(Switch::Post) { Method::POST } else { Method::PUT }, &notification)
            .await;
    }

    /// Sends what gets no response, and waits until HTTP has taken it.
    async fn deliver(&mut self, method: Method, message: &Value) {
        let Some(exchange) = self.send(method, message, HeaderMap::new()) else { return };
        let limit = Instant::now() + PROBE_LIMIT;
        while let Ok(event) = timeout_at(limit, self.line.next()).await {
            match &event.body {
                Body::Frame(frame) => self.hear(frame),
                Body::End(_) if event.exchange == Some(exchange) => break,
                _ => {}
            }
        }
    }

    fn send(&mut self, method: Method, message: &Value, more: HeaderMap) -> Option<Exchange> {
        let mut headers = envelope::headers(self.revision, &self.agreed, &self.guard, &method, Message(message));
        headers.extend(more);
        self.break_param_headers(Message(message), &mut headers);
        self.line.send(method, message, headers)
    }

    /// Leaves the `Mcp-Param-*` headers as they are, unless a fault has disabled one of their switches.
    fn break_param_headers(&self, message: Message, headers: &mut HeaderMap) {
        let Some(schema) = message.subject().and_then(|name| self.guard.input_schema(name)) else { return };
        let arguments = &message.params()["arguments"];
        let is_off = |switch| !self.client.is_enabled(switch);
        for parameter in header::mirrored(&schema) {
            let Ok(name) = HeaderName::try_from(&parameter.header) else { continue };
            let wrong = match (parameter.value(arguments), &parameter.path[..]) {
                _ if is_off(Switch::ParamHeaders) => None,
                (None, _) if is_off(Switch::ParamNulls) => Some("null".to_owned()),
                (_, [_, .., last]) if is_off(Switch::ParamPaths) => arguments[last].as_str().map(str::to_owned),
                (Some(text), _) if is_off(Switch::ParamEncoding) && !text.is_ascii() => Some(text),
                (Some(text), _) if is_off(Switch::ParamLookalikes) && text.starts_with("=?") => Some(text),
                (Some(text), _) if is_off(Switch::ParamMarkers) => {
                    Some(header::encode(&text).replace("base64", "BASE64"))
                }
                (Some(text), _) if is_off(Switch::ParamBooleans) && parameter.schema["type"] == "boolean" => {
                    Some(text.to_uppercase())
                }
                _ => continue,
            };
            match wrong.and_then(|text| HeaderValue::try_from(text).ok()) {
                Some(value) => headers.insert(name, value),
                None => headers.remove(name),
            };
        }
    }

    /// Takes in the server's requests and notifications.
    pub fn hear(&mut self, frame: &Frame) {
        for message in frame.messages() {
            match message.kind() {
                Kind::Notification => self.take_note(message),
                Kind::Request if !self.revision.is_modern() => {
                    let mut response = json!({"jsonrpc": "2.0", "id": message.0["id"]});
                    match self.answer(message.0) {
                        Ok(result) => response["result"] = result,
                        Err(error) => response["error"] = error,
                    }
                    self.send(Method::POST, &response, HeaderMap::new());
                }
                _ => {}
            }
        }
    }

    pub async fn close(mut self) {
        if self.agreed.id.is_some() && self.client.is_enabled(Switch::EndSession) {
            self.deliver(Method::DELETE, &Value::Null).await;
        }
        self.line.close().await;
    }
}

pub fn deadline(millis: Option<u64>) -> Instant {
    Instant::now() + millis.map_or(USUAL_LIMIT, Duration::from_millis).min(USUAL_LIMIT)
}

/// What a message says of a request, if it answers that. A subscription counts as answered once it is acknowledged.
fn outcome(request: Message, message: Message, any_id: bool) -> Option<Outcome> {
    if message.method() == Some("notifications/subscriptions/acknowledged") {
        return (message.meta().get(meta::SUBSCRIPTION_ID) == request.id()).then(|| Ok(message.params().clone()));
    }
    let answers = message.kind() == Kind::Response && (message.id() == request.id() || any_id);
    answers.then(|| message.result().cloned().ok_or_else(|| message.0["error"].clone()))
}

fn with_status(mut error: Value, status: Option<u16>) -> Value {
    overlay(&mut error, json!({"status": status}));
    error
}
