//! The reference server and `client`. `server` is the correct protocol core, `tamper` applies named faults to any peer's traffic,
//! and `binding` puts the two on a transport.

pub mod binding;
pub mod client;
mod path;
pub mod server;
pub mod tamper;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::Value;

pub use binding::Mock;
pub use tamper::{Fault, FaultError};

use crate::wire::Side;

/// Takes a peer's outgoing messages. A reply is over when the last clone of its sink is dropped.
pub type Sink = Arc<dyn Fn(Value) + Send + Sync>;

/// Every named fault of the reference server.
pub fn faults() -> Result<Vec<Fault>, FaultError> {
    Fault::all::<server::Duty>(Side::Server)
}

/// One named fault of the reference server.
pub fn fault(name: &str) -> Result<Fault, FaultError> {
    Fault::named::<server::Duty>(Side::Server, name)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An id that cannot be guessed.
fn random_id() -> String {
    let random = ring::rand::generate::<[u8; 24]>(&ring::rand::SystemRandom::new());
    BASE64_URL_SAFE_NO_PAD.encode(random.expect("the system has randomness").expose())
}
