//! The state of the server, and of each client's channel to it: its requests in flight and its legacy session.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::Value;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::changes::{Changes, Listener};
use crate::reference::{Sink, locked};
use crate::spec::Revision;

/// What all connections share.
pub struct Server {
    revisions: Vec<Revision>,
    connections: AtomicUsize,
    pub(crate) changes: Changes,
    extension_states: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl Server {
    /// A server of these revisions, or of all if none is named.
    pub fn new(revisions: &[Revision]) -> Arc<Self> {
        let revisions = Revision::ALL.into_iter().rev().filter(|r| revisions.is_empty() || revisions.contains(r));
        Arc::new(Self {
            revisions: revisions.collect(),
            connections: 0.into(),
            changes: <_>::default(),
            extension_states: <_>::default(),
        })
    }

    /// `unsolicited` takes the messages of a legacy session that belong to no request.
    pub fn connect(self: &Arc<Self>, unsolicited: Sink) -> Arc<Connection> {
        self.open(unsolicited, self.legacy().first().copied())
    }

    /// A connection on which the transport has ruled out a legacy session.
    pub fn connect_stateless(self: &Arc<Self>) -> Arc<Connection> {
        self.open(Arc::new(drop), None)
    }

    fn open(self: &Arc<Self>, unsolicited: Sink, opening: Option<Revision>) -> Arc<Connection> {
        Arc::new(Connection {
            principal: OnceLock::new(),
            number: self.connections.fetch_add(1, Relaxed),
            server: self.clone(),
            unsolicited,
            opening,
            session: Mutex::default(),
            closing: CancellationToken::new(),
            in_flight: Mutex::default(),
            asked: Mutex::default(),
            asked_count: AtomicU64::new(0),
            handlers: TaskTracker::new(),
        })
    }

    /// The state that an extension keeps for the whole server, made on first use.
    pub(crate) fn extension_state<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let mut states = locked(&self.extension_states);
        let state = states.entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default()));
        Arc::clone(state).downcast().expect("it is stored under its type")
    }

    /// The stateless revisions that it speaks, newest first.
    pub fn modern(&self) -> Vec<Revision> {
        self.revisions.iter().copied().filter(|revision| revision.is_modern()).collect()
    }

    /// The revisions that it speaks after `initialize`, newest first.
    pub fn legacy(&self) -> Vec<Revision> {
        self.revisions.iter().copied().filter(|revision| !revision.is_modern()).collect()
    }
}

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
    pub(super) asked_count: AtomicU64,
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

impl Connection {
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
}
