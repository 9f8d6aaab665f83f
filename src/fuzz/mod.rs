//! Fuzzing. A `campaign` against a `server` draws each `input` from the `source` and sends it in a `session`; whatever
//! goes wrong is taken to `triage`, which finds the input to blame and has it `shrink`, and ends as a `reproducer` for
//! `replay`. `client` turns the tables, and fuzzes a client with replies.

mod bench;
mod campaign;
mod client;
mod finding;
pub mod in_process;
mod input;
mod lane;
mod ration;
mod replay;
mod reproducer;
mod server;
mod session;
mod shrink;
mod sightings;
mod source;
mod traits;
mod triage;

pub use campaign::{Campaign, Plan};
pub use finding::checks;
pub use replay::replay;
