//! The reference server and `client`. `server` is the correct protocol core, `tamper` applies named faults to any peer's traffic,
//! and `binding` puts the two on a transport.

pub mod auth_layer;
pub mod binding;
pub mod client;
pub mod server;
pub mod tamper;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

pub use binding::Mock;
use tamper::AnyDuty;
pub use tamper::{Fault, FaultError};

use crate::oauth::random_id;
use crate::wire::Side;

/// Takes a peer's outgoing messages. A reply is over when the last clone of its sink is dropped.
pub type Sink = Arc<dyn Fn(Value) + Send + Sync>;

/// Every named fault of the reference server.
pub fn faults() -> Result<Vec<Fault>, FaultError> {
    Fault::all::<AnyDuty<server::Duty, crate::oauth::issuer::Requirement>>(Side::Server)
}

/// One named fault of the reference server.
pub fn fault(name: &str) -> Result<Fault, FaultError> {
    Fault::named::<AnyDuty<server::Duty, crate::oauth::issuer::Requirement>>(Side::Server, name)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
