//! Checks a client, by playing the server for it.
//!
//! In each `launch`, the client's `process` meets a `test_server`, which is the reference server as a case alters it.
//! The case's `steps` read the transcript, and may give a `driver` commands. The run of a `revision` learns what
//! the client does against a correct server, `cases` decides which launches they are worth, and `causes` which of their
//! findings follow from others.

mod authorization;
mod cases;
mod causes;
mod check;
mod command;
mod driver;
mod launch;
mod process;
pub mod relay;
mod revision;
mod steps;
mod test_server;

pub use check::{ClientCheck, discover};
pub use command::ClientCommand;
pub use launch::{FinishedLaunch, Launcher};
pub use revision::RevisionRun;
