//! Runs cases against a server or a client, and confirms what fails.

pub mod client;
mod options;
mod outcome;
mod results;
mod server;

pub use options::{Cause, Change, Options, Selection};
pub use outcome::{Breach, NOT_AGAIN, Played, Stop};
pub use results::{Ledger, OnProgress};
pub use server::{ServerCheck, checks, inventory, list_all};
