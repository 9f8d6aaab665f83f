//! The reference server together with its faults.

use std::sync::Arc;

use super::protection::{self, Trust};
use crate::reference::fault::{Arrival, Delivery, Injector};
use crate::reference::server::{Connection, Server, Switch, Switches};
use crate::reference::{Fault, Sink};
use crate::spec::Revision;

/// A reference server with some faults, or none.
#[derive(Clone)]
pub struct Mock {
    pub(super) server: Arc<Server>,
    pub(super) injector: Arc<Injector>,
    /// Makes it ask for a token over Streamable HTTP.
    pub trust: Option<Trust>,
    pub(super) protection: Option<Arc<protection::Protection>>,
}

impl Mock {
    /// It speaks these revisions, or all if none is named.
    pub fn new(revisions: &[Revision], faults: &[Fault]) -> Self {
        Self { server: Server::new(revisions), injector: Injector::new(faults), trust: None, protection: None }
    }

    /// `deliver` takes the messages that belong to no request.
    pub(super) fn connect(&self, deliver: impl Fn(Delivery) + Clone + Send + Sync + 'static) -> Arc<Connection> {
        let injector = self.injector.clone();
        self.server.connect(Arc::new(move |message| injector.unprompted().sink(deliver.clone())(message)))
    }

    /// For the switches that are disabled without a selector.
    pub(super) fn is_enabled(&self, switch: Switch) -> bool {
        Switches::without(&self.injector.disabled()).is_enabled(switch)
    }
}

/// Hands an arrival to the server, unless a fault ignores or answers it.
pub fn dispatch(arrival: &Arrival, connection: &Arc<Connection>, sink: Sink) {
    if !Switches::without(&arrival.disabled).is_enabled(Switch::CloseFiles) {
        std::mem::forget(tempfile::tempfile());
    }
    match &arrival.answer {
        _ if arrival.ignored => {}
        Some(answer) => sink(answer.clone()),
        None => connection.receive(&arrival.frame, Switches::without(&arrival.disabled), sink),
    }
}
