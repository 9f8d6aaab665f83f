//! Checks a server.
//!
//! For each `revision`, a `round` of connections runs the cases `concurrent`ly, and `reruns` takes those again that
//! another case may have spoilt. `steps` are what a case can do to a server, and `facts` what it knows of one.

mod causes;
mod check;
mod concurrent;
pub mod facts;
mod findings;
pub mod inventory;
mod reruns;
mod revision;
mod round;
mod schedule;
mod steps;
mod unauthorized;
mod upgrade;

pub use check::{ServerCheck, checks};
pub use round::Round;
