//! One client's channel to the server: its requests in flight and, after `initialize`, its session.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::changes::Listener;
use super::error::Error;
use super::shared::Server;
use crate::reference::{Sink, locked};
use crate::spec::{Revision, code};

pub struct Connection {
    /// Whom it acts for, if the transport has established that.
    pub principal: OnceLock<String>,
    pub(super) server: Arc<Server>,
    /// How many connections the server had before this one.
    pub(super) number: usize,
    pub(crate) unsolicited: Sink,
    pub(super) session: Mutex<Option<LegacySession>>,
    /// Nothing more will arrive, so nothing may wait for the client.
    pub(crate) closing: CancellationToken,
    /// The revision in which `initialize` and `ping` are served before there is a session.
    pub(super) opening: Option<Revision>,
    pub(super) in_flight: Mutex<HashMap<Value, CancellationToken>>,
    /// The server's own requests that await a response.
    pub(super) asked: Mutex<HashMap<Value, oneshot::Sender<Value>>>,
    asked_count: AtomicU64,
    pub(super) handlers: TaskTracker,
}

/// What `initialize` and later requests set in the legacy revisions.
pub(super) struct LegacySession {
    pub revision: Revision,
    pub capabilities: Value,
    /// `notifications/initialized` has come.
    pub initialized: bool,
    pub log_level: Value,
    pub subscribed: Vec<Value>,
    pub _listener: Arc<Listener>,
}

impl Server {
    /// `unsolicited` takes the messages of a legacy session that belong to no request.
    pub fn connect(self: &Arc<Self>, unsolicited: Sink) -> Arc<Connection> {
        Arc::new(Connection::new(self.clone(), unsolicited, self.legacy().first().copied()))
    }

    /// A connection on which the transport has ruled out a legacy session.
    pub fn connect_stateless(self: &Arc<Self>) -> Arc<Connection> {
        Arc::new(Connection::new(self.clone(), Arc::new(drop), None))
    }
}

impl Connection {
    fn new(server: Arc<Server>, unsolicited: Sink, opening: Option<Revision>) -> Self {
        Self {
            principal: OnceLock::new(),
            number: server.connections.fetch_add(1, Relaxed),
            server,
            unsolicited,
            opening,
            session: Mutex::default(),
            closing: CancellationToken::new(),
            in_flight: Mutex::default(),
            asked: Mutex::default(),
            asked_count: AtomicU64::new(0),
            handlers: TaskTracker::new(),
        }
    }

    /// The revision of the legacy session, if there is one.
    pub fn revision(&self) -> Option<Revision> {
        self.with_session(|session| session.revision)
    }

    /// Ends subscriptions and waits for the replies that are still due.
    pub async fn finish(&self) {
        self.closing.cancel();
        self.handlers.close();
        self.handlers.wait().await;
    }

    /// Stops all work for a client that is gone.
    pub fn abandon(&self) {
        for (_, request) in locked(&self.in_flight).drain() {
            request.cancel();
        }
        self.closing.cancel();
    }

    pub(super) fn with_session<T>(&self, read: impl FnOnce(&mut LegacySession) -> T) -> Option<T> {
        locked(&self.session).as_mut().map(read)
    }

    /// Sends a request of the server's own, and waits for its result.
    pub(super) async fn ask(&self, request: &Value, send: impl FnOnce(Value)) -> Result<Value, Error> {
        let id = Value::from(format!("server-{}", self.asked_count.fetch_add(1, Relaxed) + 1));
        let (sender, response) = oneshot::channel();
        locked(&self.asked).retain(|_, sender| !sender.is_closed());
        locked(&self.asked).insert(id.clone(), sender);
        let mut message = json!({"jsonrpc": "2.0", "id": id, "method": request["method"]});
        if let Some(params) = request.get("params") {
            message["params"] = params.clone();
        }
        send(message);
        let response = self.closing.run_until_cancelled(response).await.and_then(Result::ok).unwrap_or_default();
        let failed =
            || Error::new(code::INTERNAL_ERROR, format!("The client gave no result for {}", request["method"]));
        response.get("result").cloned().ok_or_else(failed)
    }
}
