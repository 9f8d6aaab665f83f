//! The reference peers. `server` is the correct protocol core, `fault` injects named faults into any peer's traffic,
//! and `binding` puts the two on a transport. `client` is the reference client.

pub mod auth_extension;
pub mod auth_layer;
pub mod binding;
pub mod client;
pub mod fault;
pub mod server;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

pub use binding::Mock;
pub use fault::{Fault, FaultError};

use crate::oauth::random_id;
use crate::wire::Side;

/// Takes a peer's outgoing messages. A reply is over when the last clone of its sink is dropped.
pub type Sink = Arc<dyn Fn(Value) + Send + Sync>;

/// Every named fault of the reference server.
pub fn faults() -> Result<Vec<Fault>, FaultError> {
    Fault::all(Side::Server, is_switch)
}

/// One named fault of the reference server.
pub fn fault(name: &str) -> Result<Fault, FaultError> {
    Fault::named(Side::Server, name, is_switch)
}

/// Whether the reference server, or its authorization server, has this fault switch.
pub fn is_switch(name: &str) -> bool {
    server::Switches::names().any(|known| known == name) || name.parse::<crate::oauth::issuer::Requirement>().is_ok()
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
