//! Probes the target, plays the cases against it, and confirms what fails.

mod approach;
mod blame;
mod check;
pub mod client;
mod confirm;
mod examination;
mod fixtures;
mod ledger;
mod locked_out;
mod options;
mod play;
mod played;
mod policy;
mod round;
mod together;

pub use approach::{Contact, Rebuff, Wanted, enter};
pub use check::{Checker, checks};
pub use ledger::{Ledger, OnProgress};
pub use options::{Cause, Change, Options, Selection};
pub use play::{inventory, list_all};
pub use played::{Breach, NOT_AGAIN, Played, Stop};
pub use policy::{CallPolicy, Guard, MADE_UP};
