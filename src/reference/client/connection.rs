//! The reference client's connection to one server: finds its era, and repeats a request where that can help.

use std::sync::Arc;
use std::time::Duration;

use http::Method;
use serde_json::{Map, Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::time::{Instant, timeout, timeout_at};

use super::authorization::Authorization;
use super::interceptor::FaultLayer;
use super::outcome::{Outcome, failure};
use super::settings::{Settings, Switch};
use super::{answers, fetch};
use crate::case::template::{escaped, overlay};
use crate::peer::{self, Call, CallPolicy, Connection, Guard, Log, NoResponse, Opening, Outgoing, Timeouts, envelope};
use crate::spec::{Revision, Transport, code};
use crate::transport::{Address, Host, Launch, Shutdown, Target};
use crate::wire::path::items;
use crate::wire::{Challenge, Message};

const USUAL_LIMIT: Duration = Duration::from_secs(30);
/// A stdio server that is silent on `server/discover` for this long is taken for a legacy one.
const PROBE_LIMIT: Duration = Duration::from_millis(1500);
/// For the HTTP status of something that gets no response.
const STATUS_LIMIT: Duration = Duration::from_secs(3);
/// For a stdio server to exit once its input is closed.
const EXIT_LIMIT: Duration = Duration::from_secs(1);
const MODERN_ERRORS: [i64; 3] = [code::HEADER_MISMATCH, code::MISSING_CLIENT_CAPABILITY, code::UNSUPPORTED_VERSION];
/// How long an HTTP request is given to reach the server, so that its cancellation does not overtake it.
const HEAD_START: Duration = Duration::from_millis(250);
const TIME_IS_UP: &str = "the time is up";
const LISTEN: &str = "subscriptions/listen";

pub struct ServerConnection {
    pub settings: Arc<Settings>,
    pub host: Host,
    pub connection: Arc<Connection>,
    layer: Arc<FaultLayer>,
    /// Holds the GET stream open.
    opening: Option<Opening>,
    /// The server's `list_changed` notifications.
    pub changes: UnboundedReceiver<Value>,
    pub last_id: u64,
    /// When the current command runs out of time.
    pub deadline: Instant,
    pub subscriptions: Vec<Subscription>,
    /// Subscriptions, and requests that were given up on. Dropping a call would close its stream.
    left_open: Vec<Call>,
    authorization: Authorization,
}

pub struct Subscription {
    pub id: u64,
    params: Value,
    pub received: usize,
}

impl ServerConnection {
    /// `params` are those of a driver's `connect`.
    pub async fn connect(settings: &Arc<Settings>, params: &Value, millis: Option<u64>) -> Outcome<Self> {
        let address = params["address"].as_str().unwrap_or_default();
        let mut target = Target::default();
        match address.contains("://") {
            true => target.url = Some(address.to_owned()),
            false => target.launch = Some(Launch { command: vec![address.to_owned()], ..Launch::default() }),
        }
        envelope::replace_headers(&mut target.headers, &params["headers"]).map_err(failure)?;
        let mut host = Host::start(&target, None).await.map_err(failure)?;
        if let Some(url) = host.address.url().filter(|url| url.path().ends_with("/sse")).cloned() {
            host.address = Address::Sse(url);
        }
        let guard = Guard::new(CallPolicy::All, Vec::new());
        let peer = Arc::new(peer::Client { guard, timeouts: Timeouts::new(Some(USUAL_LIMIT)), ..Default::default() });
        let (sender, changes) = unbounded_channel();
        let layer =
            Arc::new(FaultLayer { settings: settings.clone(), peer, changes: sender, state: Default::default() });
        let connection = dial(&host, &layer, settings.newest).await?;
        if let Some(url) = host.address.url().filter(|_| settings.is_off(Switch::ToldEndpoint)) {
            let ping = json!({"jsonrpc": "2.0", "id": 0, "method": "ping"}).to_string();
            fetch::send(Method::POST, url.join("/messages").map_err(failure)?, ping.into()).await;
        }
        let mut server = Self {
            settings: settings.clone(),
            host,
            connection,
            layer,
            opening: None,
            changes,
            last_id: 0,
            deadline: deadline(millis),
            subscriptions: Vec::new(),
            left_open: Vec::new(),
            authorization: Authorization::new(params["context"].clone()),
        };
        if let Err(error) = server.open().await {
            // A stdio server that has not even answered the probe counts as still starting, so closing it takes seconds.
            if error.get("code").is_some() || !server.revision().is_modern() {
                server.close().await;
            }
            return Err(error);
        }
        let has_logged = server.connection.process().is_some_and(|process| !process.stderr_tail().is_empty());
        if has_logged && settings.is_off(Switch::IgnoreStderr) {
            return Err(failure("the server wrote to stderr"));
        }
        Ok(server)
    }

    pub fn revision(&self) -> Revision {
        self.connection.revision()
    }

    async fn open(&mut self) -> Outcome<()> {
        if !self.revision().is_modern() || self.connection.transport == Transport::Sse {
            return self.initialize().await;
        }
        if self.settings.is_off(Switch::Probe) {
            return Ok(());
        }
        let whole = self.deadline;
        if self.connection.transport == Transport::Stdio {
            self.deadline = whole.min(Instant::now() + PROBE_LIMIT);
        }
        let mut probe = self.exchange("server/discover", json!({})).await;
        self.deadline = whole;
        let lists_own = |error: &Value| items(&error["data"]["supported"]).contains(&json!(self.revision()));
        if probe.as_ref().is_err_and(lists_own) && self.settings.is_on(Switch::VersionRetry) {
            probe = self.exchange("server/discover", json!({})).await;
        }
        let gives_up = |error: &Value| match error["code"].as_i64() {
            _ if error["unauthorized"] == true => true,
            Some(code) => {
                ![code::INVALID_REQUEST, code::METHOD_NOT_FOUND].contains(&code)
                    && self.settings.is_off(Switch::FallBackAnyCode)
            }
            None => self.settings.is_off(Switch::FallBackUnanswered),
        };
        if probe.as_ref().is_err_and(gives_up) {
            return probe.map(drop);
        }
        let is_modern =
            probe.as_ref().err().is_none_or(|error| MODERN_ERRORS.iter().any(|code| error["code"] == *code));
        if is_modern && self.settings.is_on(Switch::StayModern) { probe.map(drop) } else { self.initialize().await }
    }

    async fn initialize(&mut self) -> Outcome<()> {
        let asked = self.revision().min(Revision::LEGACY);
        self.connection.reset(self.settings.setup(asked));
        if self.settings.is_off(Switch::Handshake) {
            return Ok(());
        }
        let result = self.exchange("initialize", json!({})).await?;
        let offered = result["protocolVersion"].as_str().and_then(|version| version.parse::<Revision>().ok());
        if offered.is_none_or(|offered| offered > asked) && self.settings.is_on(Switch::VersionCheck) {
            return Err(failure("no version in common"));
        }
        let handshake = self.connection.finish_handshake(result, &self.connection.sender);
        self.opening = timeout(STATUS_LIMIT, handshake).await.ok().and_then(Result::ok);
        if self.settings.is_off(Switch::OneStream) {
            for _ in 0..30 {
                self.deliver(Outgoing::bare(Method::GET, &self.connection.sender)).await;
            }
        }
        if self.settings.is_off(Switch::RememberEra) {
            let probe = envelope::wrap(Revision::LATEST, &json!({}), Some(0), json!({}), Value::Null);
            _ = self.exchange("server/discover", probe["params"].clone()).await;
        }
        Ok(())
    }

    /// Makes a request, after restarting a server that has exited, and again in a new session if the old one is gone.
    pub async fn request(&mut self, method: &str, params: Value) -> Outcome {
        if self.connection.has_ended() && self.settings.is_on(Switch::Restart) {
            self.restart().await?;
        }
        let outcome = self.exchange(method, params.clone()).await;
        let Err(mut error) = outcome else { return outcome };
        // Only a list is known to be safe to ask for twice.
        if self.connection.has_ended() && method.ends_with("/list") && self.settings.is_on(Switch::Restart) {
            self.restart().await?;
            return self.exchange(method, params).await;
        }
        if error["status"] == 404 && self.connection.session_id().is_some() && self.settings.is_on(Switch::NewSession) {
            if self.settings.is_on(Switch::ForgetSession) {
                self.initialize().await?;
            }
            return self.exchange(method, params).await;
        }
        if matches!(error["code"].as_i64(), Some(-32019..=-32000)) && self.settings.is_off(Switch::ErrorCodes) {
            error["code"] = code::HEADER_MISMATCH.into();
        }
        Err(error)
    }

    async fn restart(&mut self) -> Outcome<()> {
        self.left_open.clear();
        self.connection = dial(&self.host, &self.layer, self.revision()).await?;
        self.open().await?;
        if self.settings.is_on(Switch::Resubscribe) {
            for at in 0..self.subscriptions.len() {
                self.exchange(LISTEN, self.subscriptions[at].params.clone()).await?;
                self.subscriptions[at].id = self.last_id;
            }
        }
        Ok(())
    }

    /// Returns the parameters of the acknowledgment.
    pub async fn subscribe(&mut self, params: Value) -> Outcome {
        let acknowledged = self.request(LISTEN, params.clone()).await?;
        self.subscriptions.push(Subscription { id: self.last_id, params, received: 0 });
        Ok(acknowledged)
    }

    /// Sends a request, and again with a new token after each OAuth challenge.
    async fn exchange(&mut self, method: &str, params: Value) -> Outcome {
        let template = escaped(json!({"method": method, "params": params}));
        let mut attempts = 0;
        loop {
            if Instant::now() >= self.deadline {
                return Err(failure(TIME_IS_UP));
            }
            self.last_id += 1;
            let request = self.connection.wrap(Some(self.last_id), template.clone(), Value::Null);
            let outgoing = Outgoing::message(request, &self.connection.sender);
            let mut call = self.connection.send(outgoing).await.map_err(failure)?;
            let waited = timeout_at(self.deadline, wait(&mut call)).await;
            let Some(challenge) = challenge(&call.log()) else {
                return match waited {
                    Ok(waited) => self.conclude(call, waited),
                    Err(_) => Err(self.give_up(call, method).await),
                };
            };
            attempts += 1;
            let authorized = self.authorization.authorize(&self.host, &self.settings.injector, challenge, attempts);
            authorized.await.map_err(|error| json!({"message": format!("{error:#}"), "unauthorized": true}))?;
        }
    }

    fn conclude(&mut self, call: Call, waited: Result<(), NoResponse>) -> Outcome {
        let log = call.log();
        let mut error = match (waited, log.response()) {
            (Err(cause), _) => failure(cause),
            (_, Some(response)) if let Some(result) = response.result() => return Ok(result.clone()),
            (_, Some(response)) => response.0["error"].clone(),
            (_, None) => {
                let acknowledged = acknowledgment(&log).map(|message| message.params().clone());
                drop(log);
                self.left_open.push(call);
                return acknowledged.ok_or_else(|| failure("no response came"));
            }
        };
        overlay(&mut error, json!({"status": log.status()}));
        Err(error)
    }

    async fn give_up(&mut self, mut call: Call, method: &str) -> Value {
        let is_http = self.connection.transport == Transport::Http;
        let cancels = match method {
            _ if is_http && self.revision().is_modern() => self.settings.is_on(Switch::NoticeEnd),
            "initialize" => self.settings.is_off(Switch::KeepInitialize),
            _ => method != "server/discover" && crate::extension::of_method(method).is_none(),
        };
        if cancels {
            call.until(HEAD_START.saturating_sub(call.elapsed()), |log| !is_http || log.head.is_some()).await;
        }
        if cancels && method == "initialize" {
            // The connection is closed next, so this has to be waited for.
            self.notify("notifications/cancelled", json!({"requestId": self.last_id})).await;
        } else if cancels {
            call.cancel();
        }
        self.left_open.push(call);
        failure(TIME_IS_UP)
    }

    /// The answers to some of the `inputRequests` of a result.
    pub fn answer_all<'v>(&self, requests: impl Iterator<Item = (&'v str, &'v Value)>) -> Outcome<Map<String, Value>> {
        let setup = self.settings.setup(self.revision());
        requests.map(|(key, request)| Ok((key.to_owned(), answers::answer(request, &setup, &self.settings)?))).collect()
    }

    pub async fn notify(&self, method: &str, params: Value) {
        let notification = json!({"jsonrpc": "2.0", "method": method, "params": params});
        self.deliver(Outgoing::message(notification, &self.connection.sender)).await;
    }

    /// Sends what gets no response, and on HTTP waits for its status.
    async fn deliver(&self, outgoing: Outgoing) {
        if let Ok(call) = self.connection.send(outgoing).await {
            call.until(STATUS_LIMIT, |log| self.connection.transport != Transport::Http || log.head.is_some()).await;
        }
    }

    pub async fn close(self) {
        if self.settings.is_off(Switch::EndServer) {
            return std::mem::forget(self);
        }
        if self.connection.session_id().is_some() && self.settings.is_on(Switch::EndSession) {
            self.deliver(Outgoing::bare(Method::DELETE, &self.connection.sender)).await;
        }
        let how = if self.settings.is_on(Switch::CloseInput) { Shutdown::default() } else { Shutdown::Terminate };
        if timeout(EXIT_LIMIT, self.connection.disconnect(how)).await.is_err()
            && let Some(process) = self.connection.process()
        {
            process.stop(EXIT_LIMIT / 10).await;
        }
    }
}

pub fn deadline(millis: Option<u64>) -> Instant {
    Instant::now() + millis.map_or(USUAL_LIMIT, Duration::from_millis).min(USUAL_LIMIT)
}

async fn dial(host: &Host, layer: &Arc<FaultLayer>, revision: Revision) -> Outcome<Arc<Connection>> {
    let setup = layer.settings.setup(revision);
    Connection::dial_through(&layer.peer, host, setup, Some(layer.clone())).await.map_err(failure)
}

/// Waits for the response or, for a subscription, the acknowledgment.
async fn wait(call: &mut Call) -> Result<(), NoResponse> {
    match call.sent.first().method() {
        Some(LISTEN) => call.wait_for(|log| log.responses > 0 || acknowledgment(log).is_some()).await,
        _ => call.responded().await,
    }
}

fn acknowledgment(log: &Log) -> Option<Message<'_>> {
    log.messages().find(|message| message.method() == Some("notifications/subscriptions/acknowledged"))
}

/// The status and the challenge of a refusal that a token may overcome.
fn challenge(log: &Log) -> Option<(u16, Challenge)> {
    let status = log.status().filter(|status| matches!(status, 401 | 403))?;
    Some((status, Challenge::of(&log.head.as_ref()?.headers)?))
}
