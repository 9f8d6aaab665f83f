//! The hook by which another client is built on a connection. Checks and campaigns against a server set none.

use serde_json::Value;

use super::setup::Setup;
use crate::transport::Outbound;
use crate::wire::{Event, Message};

/// Stands between a connection and its transport.
pub trait Interceptor: Send + Sync {
    /// What is sent in place of what the call policy has let through. `message` is the first one in that, or null.
    fn send(&self, message: Message, outbound: Outbound) -> Vec<Outbound>;

    /// What the connection gets in place of an event of the server's.
    fn receive(&self, event: Event) -> Option<Event>;

    /// The result or the error for a request of the server's. Without one, it stays unanswered.
    fn answer(&self, request: &Value, setup: &Setup) -> Option<Result<Value, Value>> {
        Some(setup.answer(request))
    }
}
