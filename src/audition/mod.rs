//! Checks a client, by playing the server for it.
//!
//! Each launch is a `performance`: the `performer` is the client's process, the `venue` is the reference server as a
//! case wants it, and the `transcript` holds what passed between them, for the case's `script` and for the monitors.
//! An `era` decides which launches its cases are worth, and `check` runs the whole.

mod check;
mod doorway;
mod era;
mod performance;
mod performer;
pub mod relay;
mod script;
mod transcript;
mod venue;

pub use check::{Audition, Candidate, meet};
pub use era::Era;
pub use performance::{Launcher, Performance};
