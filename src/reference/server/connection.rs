//! One client's channel to the server: its requests in flight and, after `initialize`, its session.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::call::Call;
use super::changes::Listener;
use super::{Error, Server, Switch, Switches, admission, methods};
use crate::reference::{Sink, locked};
use crate::spec::{Revision, code, meta};
use crate::wire::{Frame, Kind, Message};

pub struct Connection {
    /// Whom it acts for, if the transport has established that.
    pub principal: OnceLock<String>,
    pub(super) server: Arc<Server>,
    /// How many connections the server had before this one.
    pub(super) number: usize,
    pub(super) unsolicited: Sink,
    pub(super) session: Mutex<Option<Session>>,
    /// Nothing more will arrive, so nothing may wait for the client.
    pub(super) closing: CancellationToken,
    /// The revision in which `initialize` and `ping` are served before there is a session.
    opening: Option<Revision>,
    in_flight: Mutex<HashMap<Value, CancellationToken>>,
    /// The server's own requests that await a response.
    asked: Mutex<HashMap<Value, oneshot::Sender<Value>>>,
    asked_count: AtomicU64,
    handlers: TaskTracker,
}

/// What `initialize` and later requests settle in the legacy revisions.
pub(super) struct Session {
    pub revision: Revision,
    pub capabilities: Value,
    /// `notifications/initialized` has come.
    pub initialized: bool,
    pub log_level: Value,
    pub subscribed: Vec<Value>,
    pub _listener: Arc<Listener>,
}

/// Gathers the responses to a batch, and sends them when its last member is done.
struct Batch {
    responses: Mutex<Vec<Value>>,
    sink: Sink,
}

impl Drop for Batch {
    fn drop(&mut self) {
        let responses = std::mem::take(&mut *locked(&self.responses));
        if !responses.is_empty() {
            (self.sink)(responses.into());
        }
    }
}

impl Connection {
    pub(super) fn new(server: Arc<Server>, unsolicited: Sink, opening: Option<Revision>) -> Self {
        let (principal, session, closing, in_flight, asked, asked_count, handlers) = Default::default();
        let number = server.connections.fetch_add(1, Relaxed);
        Self {
            principal,
            server,
            number,
            unsolicited,
            opening,
            session,
            closing,
            in_flight,
            asked,
            asked_count,
            handlers,
        }
    }

    /// The revision of the legacy session, if there is one.
    pub fn revision(&self) -> Option<Revision> {
        self.with_session(|session| session.revision)
    }

    /// Handles a frame with every fault switch enabled. The receiver yields what belongs to it, and then ends.
    pub fn replies(self: &Arc<Self>, frame: &Frame) -> mpsc::UnboundedReceiver<Value> {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.receive(frame, Switches::default(), Arc::new(move |message| drop(sender.send(message))));
        receiver
    }

    /// Starts to handle a frame. Whatever belongs to it goes to `sink`.
    pub fn receive(self: &Arc<Self>, frame: &Frame, switches: Switches, sink: Sink) {
        match admission::parsed(frame) {
            Ok(Value::Array(batch)) => self.receive_batch(batch, switches, sink),
            Ok(message) => self.receive_message(Message(message), switches, sink),
            Err(error) if switches.is_enabled(Switch::ParseError) => {
                let readable = frame.value.as_ref().filter(|_| error.code != code::PARSE_ERROR);
                sink(self.refusal(&error, readable.and_then(|value| admission::readable_id(Message(value)))));
            }
            Err(_) => {}
        }
    }

    /// Ends subscriptions and waits for the replies that are still owed.
    pub async fn finish(&self) {
        self.closing.cancel();
        self.handlers.close();
        self.handlers.wait().await;
    }

    /// Stops all work for a client that is gone.
    pub fn abandon(&self) {
        locked(&self.in_flight).drain().for_each(|(_, request)| request.cancel());
        self.closing.cancel();
    }

    fn receive_batch(self: &Arc<Self>, members: &[Value], switches: Switches, sink: Sink) {
        let allowed = match self.revision().is_some_and(Revision::has_batches) {
            true => switches.is_enabled(Switch::AcceptBatches),
            false => !switches.is_enabled(Switch::RefuseBatches),
        };
        if members.is_empty() || !allowed {
            let problem = if allowed { "A batch cannot be empty" } else { "Batches are not accepted here" };
            return sink(self.refusal(&Error::invalid_request(problem), None));
        }
        let batch = Batch { responses: Mutex::default(), sink };
        let sink: Sink = Arc::new(move |message| match Message(&message).kind() {
            Kind::Response => locked(&batch.responses).push(message),
            _ => (batch.sink)(message),
        });
        members.iter().for_each(|member| self.receive_message(Message(member), switches, sink.clone()));
    }

    fn receive_message(self: &Arc<Self>, message: Message, switches: Switches, sink: Sink) {
        let handled = admission::envelope(message, switches).and_then(|()| match message.kind() {
            Kind::Request => self.start(message, switches, sink.clone()),
            _ => {
                self.take_note(message, switches);
                Ok(())
            }
        });
        if let Err(error) = handled
            && message.kind() != Kind::Response
        {
            sink(self.refusal(&error, admission::readable_id(message)));
        }
    }

    /// An error may lack an id only since 2025-11-25. Before that it follows JSON-RPC, with null.
    fn refusal(&self, error: &Error, id: Option<&Value>) -> Value {
        let needs_id = self.revision().is_some_and(|revision| revision < Revision::V2025_11_25);
        error.response(id.or(needs_id.then_some(&Value::Null)))
    }

    fn take_note(&self, message: Message, switches: Switches) {
        match message.method() {
            None => drop(locked(&self.asked).remove(&message.0["id"]).map(|asker| asker.send(message.0.clone()))),
            Some("notifications/initialized") => drop(self.with_session(|session| session.initialized = true)),
            Some("notifications/cancelled") if switches.is_enabled(Switch::Cancellation) => {
                locked(&self.in_flight).remove(&message.params()["requestId"]).inspect(|request| request.cancel());
            }
            Some(_) => {}
        }
    }

    fn start(self: &Arc<Self>, message: Message, switches: Switches, sink: Sink) -> Result<(), Error> {
        let (revision, capabilities) = self.context(message, switches)?;
        let call = Call {
            connection: self.clone(),
            id: message.0["id"].clone(),
            method: message.method().unwrap_or_default().to_owned(),
            params: message.0.get("params").cloned().unwrap_or(json!({})),
            revision,
            capabilities,
            switches,
            sink,
            cancelled: CancellationToken::new(),
            task: None,
        };
        methods::admit(&call)?;
        // Answered at once, since the very next frame may rely on the session.
        if call.method == "initialize" {
            call.respond(methods::initialize(&call));
            return Ok(());
        }
        locked(&self.in_flight).insert(call.id.clone(), call.cancelled.clone());
        self.handlers.spawn(async move {
            if let Some(outcome) = call.cancelled.run_until_cancelled(methods::answer(&call)).await {
                locked(&call.connection.in_flight).remove(&call.id);
                call.respond(outcome);
            } else if !call.is_enabled(Switch::SilentCancellation) {
                (call.sink)(Error::new(code::INTERNAL_ERROR, "Interrupted").response(Some(&call.id)));
            }
        });
        Ok(())
    }

    /// The revision and the client capabilities under which a request is served.
    fn context(&self, message: Message, switches: Switches) -> Result<(Revision, Value), Error> {
        let session = self.with_session(|session| (session.revision, session.capabilities.clone()));
        let speaks_modern = !self.server.modern().is_empty();
        let opens =
            matches!(message.method(), Some("initialize" | "ping")) || !switches.is_enabled(Switch::InitializeFirst);
        let context = session.or(self.opening.filter(|_| opens).map(|revision| (revision, json!({}))));
        match context {
            Some(context) if !(speaks_modern && admission::has_modern_meta(message)) => Ok(context),
            _ if speaks_modern => {
                let revision = admission::modern(&self.server, message, switches)?;
                Ok((revision, message.meta()[meta::CLIENT_CAPABILITIES].clone()))
            }
            _ => Err(Error::invalid_request("The first request must be initialize")),
        }
    }

    pub(super) fn with_session<T>(&self, read: impl FnOnce(&mut Session) -> T) -> Option<T> {
        locked(&self.session).as_mut().map(read)
    }

    /// Sends a request of the server's own, and waits for its result.
    pub(super) async fn ask(&self, call: &Call, request: &Value) -> Result<Value, Error> {
        let id = Value::from(format!("server-{}", self.asked_count.fetch_add(1, Relaxed) + 1));
        let (asker, response) = oneshot::channel();
        locked(&self.asked).retain(|_, asker| !asker.is_closed());
        locked(&self.asked).insert(id.clone(), asker);
        let mut message = json!({"jsonrpc": "2.0", "id": id, "method": request["method"]});
        request.get("params").into_iter().for_each(|params| message["params"] = params.clone());
        call.send(message);
        let response = self.closing.run_until_cancelled(response).await.and_then(Result::ok).unwrap_or_default();
        let failed =
            || Error::new(code::INTERNAL_ERROR, format!("The client gave no result for {}", request["method"]));
        response.get("result").cloned().ok_or_else(failed)
    }
}
