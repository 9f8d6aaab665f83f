//! Runs cases against a server or a client, and confirms what fails.
//!
//! The `interpreter` takes the steps of a case, and `isolation` decides whether a failure is that case's doing. What
//! depends on the target's role is in `server` and `client`.

pub mod client;
mod interpreter;
mod isolation;
pub mod leaks;
mod options;
mod outcome;
mod plan;
mod required;
mod results;
pub mod server;
mod variables;

pub(crate) use isolation::{Isolated, NOT_AGAIN, Trial, isolate};
pub use options::{Change, Options, Selection};
pub use outcome::Abort;
pub use results::{OnProgress, Results};
pub use server::{ServerCheck, checks};
