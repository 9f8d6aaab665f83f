//! Takes each frame of a connection: refuses it, records it, or starts the handler of its request.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::call::Call;
use super::connection::Connection;
use super::error::Error;
use super::switch::{Switch, Switches};
use super::{methods, validation};
use crate::reference::{Sink, locked};
use crate::spec::{Revision, code, meta};
use crate::wire::{Frame, Kind, Message};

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
    /// Handles a frame with every switch enabled. The receiver yields what belongs to it, and then ends.
    pub fn replies(self: &Arc<Self>, frame: &Frame) -> mpsc::UnboundedReceiver<Value> {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.receive(frame, Switches::default(), Arc::new(move |message| drop(sender.send(message))));
        receiver
    }

    /// Starts to handle a frame. Whatever belongs to it goes to `sink`.
    pub fn receive(self: &Arc<Self>, frame: &Frame, switches: Switches, sink: Sink) {
        match validation::parsed(frame) {
            Ok(Value::Array(batch)) => self.receive_batch(batch, switches, sink),
            Ok(message) => self.receive_message(Message(message), switches, sink),
            Err(error) if switches.is_enabled(Switch::ParseError) => {
                let readable = frame.value.as_ref().filter(|_| error.code != code::PARSE_ERROR);
                sink(self.refusal(&error, readable.and_then(|value| validation::readable_id(Message(value)))));
            }
            Err(_) => {}
        }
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
        for member in members {
            self.receive_message(Message(member), switches, sink.clone());
        }
    }

    fn receive_message(self: &Arc<Self>, message: Message, switches: Switches, sink: Sink) {
        let handled = validation::envelope(message, switches).and_then(|()| self.handle(message, switches, &sink));
        if let Err(error) = handled
            && message.kind() != Kind::Response
        {
            sink(self.refusal(&error, validation::readable_id(message)));
        }
    }

    /// An error may lack an id only since 2025-11-25. Before that it follows JSON-RPC, with null.
    fn refusal(&self, error: &Error, id: Option<&Value>) -> Value {
        let needs_id = self.revision().is_some_and(|revision| revision < Revision::V2025_11_25);
        error.response(id.or(needs_id.then_some(&Value::Null)))
    }

    fn handle(self: &Arc<Self>, message: Message, switches: Switches, sink: &Sink) -> Result<(), Error> {
        match message.method() {
            _ if message.kind() == Kind::Request => self.start(message, switches, sink.clone())?,
            None => drop(locked(&self.asked).remove(&message.0["id"]).map(|sender| sender.send(message.0.clone()))),
            Some("notifications/initialized") => drop(self.with_session(|session| session.initialized = true)),
            Some("notifications/cancelled") if switches.is_enabled(Switch::Cancellation) => {
                if let Some(request) = locked(&self.in_flight).remove(&key(&message.params()["requestId"], switches)) {
                    request.cancel();
                }
            }
            Some(_) => {}
        }
        Ok(())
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
            background: None,
        };
        methods::validate(&call)?;
        // Answered at once, since the very next frame may rely on the session.
        if call.method == "initialize" {
            call.respond(methods::initialize(&call));
            return Ok(());
        }
        let key = key(&call.id, switches);
        let displaced = locked(&self.in_flight).insert(key.clone(), call.cancelled.clone());
        if let Some(request) = displaced.filter(|_| !switches.is_enabled(Switch::DistinctIds)) {
            request.cancel();
        }
        self.handlers.spawn(async move {
            if let Some(outcome) = call.cancelled.run_until_cancelled(methods::answer(&call)).await {
                locked(&call.connection.in_flight).remove(&key);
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
            Some(context) if !(speaks_modern && validation::has_modern_meta(message)) => Ok(context),
            _ if speaks_modern => {
                let revision = validation::modern(&self.server, message, switches)?;
                Ok((revision, message.meta()[meta::CLIENT_CAPABILITIES].clone()))
            }
            _ => Err(Error::invalid_request("The first request must be initialize")),
        }
    }
}

/// What a request in flight is filed under.
fn key(id: &Value, switches: Switches) -> Value {
    let number = id.as_str().and_then(|text| text.parse::<i64>().ok());
    number.filter(|_| !switches.is_enabled(Switch::DistinctIds)).map_or_else(|| id.clone(), Value::from)
}
