//! The state of a session: what `initialize` negotiated, and what was set since.

use std::time::Duration;

use serde_json::Value;

use super::calls::{Call, is_well_formed};
use crate::monitor::bounded_map::{BoundedMap, Key};
use crate::monitor::json::items;
use crate::spec::{Revision, severity};
use crate::wire::Message;

const MAX_SUBSCRIBED: usize = 256;

#[derive(Debug, Default)]
pub struct SessionState {
    pub revision: Option<Revision>,
    /// Further `initialize` requests under way, which make the revision uncertain.
    pub pending_initializes: usize,
    /// Null if it is uncertain which of several handshakes counts.
    pub client_capabilities: Value,
    pub server_capabilities: Value,
    /// The client has sent `notifications/initialized`.
    pub ready: bool,
    /// The client has asked to end it.
    pub deleted: bool,
    pub threshold: Option<Threshold>,
    level_changes: usize,
    /// Every URI that was subscribed to, up to a limit.
    subscribed: Vec<String>,
    pub elicitations: BoundedMap<(), 1024>,
}

/// A log level that the server has confirmed.
#[derive(Debug)]
pub struct Threshold {
    pub severity: usize,
    pub at: Duration,
    pub serial: u64,
    /// No request was running then, so none can have logged under the old level since.
    pub idle: bool,
}

impl SessionState {
    pub fn new(call: &Call, result: &Value, earlier: Option<Self>) -> Self {
        let asked = &call.params()["capabilities"];
        let is_certain = earlier.as_ref().is_none_or(|earlier| earlier.client_capabilities == *asked);
        let mut session = earlier.unwrap_or_default();
        session.client_capabilities = if is_certain { asked.clone() } else { Value::Null };
        session.server_capabilities = result["capabilities"].clone();
        session.revision = negotiated(result);
        session.threshold = None;
        session
    }

    pub fn record_request(&mut self, message: Message) {
        match message.method().unwrap_or_default() {
            "initialize" if is_well_formed(message) && message.id().is_some() => self.pending_initializes += 1,
            "notifications/initialized" => self.ready = true,
            "logging/setLevel" => (self.threshold, self.level_changes) = (None, self.level_changes + 1),
            "resources/subscribe" if self.subscribed.len() < MAX_SUBSCRIBED => {
                let uri: String = message.params()["uri"].as_str().unwrap_or_default().chars().take(512).collect();
                if !self.subscribed.contains(&uri) {
                    self.subscribed.push(uri);
                }
            }
            "elicitation/create" => self.record_elicitation(message.params()),
            _ => {}
        }
    }

    pub fn record_response(&mut self, call: &Call, answer: Message, at: Duration, serial: u64, idle: bool) {
        for elicitation in items(&answer.0["error"]["data"]["elicitations"]) {
            self.record_elicitation(elicitation);
        }
        if call.method() == "initialize" {
            self.pending_initializes = self.pending_initializes.saturating_sub(1);
        } else if call.method() == "logging/setLevel" {
            self.level_changes = self.level_changes.saturating_sub(1);
            let confirmed = self.level_changes == 0 && answer.result().is_some();
            let level = severity(&call.params()["level"]).filter(|_| confirmed);
            self.threshold = level.map(|severity| Threshold { severity, at, serial, idle });
        }
    }

    /// The subscribed URIs, unless there were too many to keep.
    pub fn subscribed(&self) -> Option<&[String]> {
        (self.subscribed.len() < MAX_SUBSCRIBED).then_some(&self.subscribed)
    }

    fn record_elicitation(&mut self, params: &Value) {
        if let Some(id) = params.get("elicitationId") {
            self.elicitations.insert(Key::of(id), ());
        }
    }
}

/// The revision that the result of `initialize` names.
pub fn negotiated(result: &Value) -> Option<Revision> {
    result["protocolVersion"].as_str()?.parse().ok().filter(|revision: &Revision| !revision.is_modern())
}
