//! Checks a client, by playing the server for it.
//!
//! Each launch is a `performance`: the `performer` is the client's process, the `venue` is the reference server as a
//! case wants it, and the `transcript` holds what passed between them, for the case's `script` and for the monitors.
//! An `era` decides which launches its cases are worth, and `check` runs the whole.

mod authorization;
mod check;
mod launch;
mod process;
pub mod relay;
mod revision;
mod steps;
mod test_server;

pub use check::{ClientCheck, ClientCommand, meet};
pub use launch::{Launcher, Performance};
pub use revision::Era;
