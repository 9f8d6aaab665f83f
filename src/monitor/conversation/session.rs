//! What an `initialize` handshake settled, and what was agreed within that session since.

use std::time::Duration;

use serde_json::Value;

use super::{Call, is_sound, severity};
use crate::monitor::json::items;
use crate::monitor::recent::{Key, Recent};
use crate::spec::Revision;
use crate::wire::Message;

const MAX_WATCHED: usize = 256;

#[derive(Debug, Default)]
pub struct Session {
    pub revision: Option<Revision>,
    /// Further `initialize` requests under way, which put the revision in doubt.
    pub reopenings: usize,
    /// Null where it is in doubt which of several handshakes counts.
    pub client_capabilities: Value,
    pub server_capabilities: Value,
    /// The client has sent `notifications/initialized`.
    pub ready: bool,
    /// The client has asked to end it.
    pub deleted: bool,
    pub threshold: Option<Threshold>,
    level_changes: usize,
    /// Every URI that was subscribed to, up to a limit.
    watched: Vec<String>,
    pub elicitations: Recent<(), 1024>,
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

impl Session {
    pub fn new(call: &Call, result: &Value, earlier: Option<Self>) -> Self {
        let repeated = earlier.is_some();
        let mut session = earlier.unwrap_or_default();
        let asked = &call.params()["capabilities"];
        let settled = !repeated || session.client_capabilities == *asked;
        session.client_capabilities = if settled { asked.clone() } else { Value::Null };
        session.server_capabilities = result["capabilities"].clone();
        session.revision = negotiated(result);
        session.threshold = None;
        session
    }

    pub fn note_request(&mut self, message: Message) {
        match message.method().unwrap_or_default() {
            "initialize" if is_sound(message) && message.id().is_some() => self.reopenings += 1,
            "notifications/initialized" => self.ready = true,
            "logging/setLevel" => (self.threshold, self.level_changes) = (None, self.level_changes + 1),
            "resources/subscribe" if self.watched.len() < MAX_WATCHED => {
                let uri: String = message.params()["uri"].as_str().unwrap_or_default().chars().take(512).collect();
                if !self.watched.contains(&uri) {
                    self.watched.push(uri);
                }
            }
            "elicitation/create" => self.note_elicitation(message.params()),
            _ => {}
        }
    }

    pub fn note_answer(&mut self, call: &Call, answer: Message, at: Duration, serial: u64, idle: bool) {
        for elicitation in items(&answer.0["error"]["data"]["elicitations"]) {
            self.note_elicitation(elicitation);
        }
        if call.method() == "initialize" {
            self.reopenings = self.reopenings.saturating_sub(1);
        } else if call.method() == "logging/setLevel" {
            self.level_changes = self.level_changes.saturating_sub(1);
            let confirmed = self.level_changes == 0 && answer.result().is_some();
            let level = severity(&call.params()["level"]).filter(|_| confirmed);
            self.threshold = level.map(|severity| Threshold { severity, at, serial, idle });
        }
    }

    /// The subscribed URIs, unless there were too many to keep.
    pub fn watched(&self) -> Option<&[String]> {
        (self.watched.len() < MAX_WATCHED).then_some(&self.watched)
    }

    fn note_elicitation(&mut self, params: &Value) {
        if let Some(id) = params.get("elicitationId") {
            self.elicitations.insert(Key::of(id), ());
        }
    }
}

/// The revision that the result of `initialize` names.
pub fn negotiated(result: &Value) -> Option<Revision> {
    result["protocolVersion"].as_str()?.parse().ok().filter(|revision: &Revision| !revision.is_modern())
}
