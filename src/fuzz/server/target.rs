//! The server under test, and the way to get a fresh one.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::finding::Start;
use crate::peer::{Client, Connection, NoResponse, Setup};
use crate::spec::Transport;
use crate::transport::Host;
use crate::verdict::Verdict;

pub struct FuzzTarget {
    pub host: Host,
    pub client: Arc<Client>,
    /// Every finding that was seen, whether or not an input could be blamed for it, by its id and subject.
    pub sightings: RefCell<HashMap<(String, Option<String>), Verdict>>,
}

impl FuzzTarget {
    /// Keeps a finding in the newest revision that showed it.
    pub fn saw(&self, finding: &Verdict) {
        let (key, mut all) = ((finding.id.clone(), finding.subject.clone()), self.sightings.borrow_mut());
        if all.get(&key).is_none_or(|kept| kept.revision < finding.revision) {
            all.insert(key, finding.clone());
        }
    }

    /// Leaves nothing of earlier input behind, if the server is mcproof's to restart.
    pub async fn reset(&mut self) -> Result<()> {
        if self.host.process().is_some() { self.host.restart().await } else { Ok(()) }
    }

    /// Whether all connections are served by one process, so that they fail together.
    pub fn is_shared(&self) -> bool {
        self.host.address.transport() != Transport::Stdio
    }

    /// Why a new client is not served, if it is not.
    pub async fn refusal(&self, start: Start, limit: Duration) -> Option<String> {
        let setup = Setup { listen: false, ..Setup::new(start.revision) };
        let Ok(connection) = Connection::dial(&self.client, &self.host, setup).await else {
            return Some("stopped accepting connections".to_owned());
        };
        let opened = tokio::time::timeout(limit, connection.open(&connection.sender)).await;
        connection.abandon().await;
        match opened {
            Ok(opened) => opened
                .err()
                .filter(|why| !why.cause.as_ref().is_some_and(NoResponse::is_given_up))
                .map(|why| format!("stopped serving ({})", why.reason)),
            Err(_) => Some("stopped answering".to_owned()).filter(|_| !self.host.limiter.was_paused_within(limit)),
        }
    }
}
