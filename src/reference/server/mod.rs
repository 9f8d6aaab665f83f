//! A correct MCP server of every revision. It knows no transport and no fault: frames go in, messages come out.

pub mod admission;
mod call;
pub mod catalog;
mod changes;
mod connection;
mod dialect;
mod error;
mod input;
mod lists;
mod methods;
mod script;
mod state;
mod switch;
mod tasks;

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

pub use connection::Connection;
pub use error::Error;
pub use switch::{Switch, Switches};

use super::Sink;
use crate::spec::Revision;

/// What all connections share.
pub struct Server {
    revisions: Vec<Revision>,
    connections: AtomicUsize,
    changes: changes::Changes,
    tasks: tasks::Tasks,
}

impl Server {
    /// A server of these revisions, or of all if none is named.
    pub fn new(revisions: &[Revision]) -> Arc<Self> {
        let revisions = Revision::ALL.into_iter().rev().filter(|r| revisions.is_empty() || revisions.contains(r));
        Arc::new(Self {
            revisions: revisions.collect(),
            connections: 0.into(),
            changes: <_>::default(),
            tasks: <_>::default(),
        })
    }

    /// `unsolicited` takes the messages of a legacy session that belong to no request.
    pub fn connect(self: &Arc<Self>, unsolicited: Sink) -> Arc<Connection> {
        Arc::new(Connection::new(self.clone(), unsolicited, self.legacy().first().copied()))
    }

    /// A connection on which the transport has ruled out a legacy session.
    pub fn connect_stateless(self: &Arc<Self>) -> Arc<Connection> {
        Arc::new(Connection::new(self.clone(), Arc::new(drop), None))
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
