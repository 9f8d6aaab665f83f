//! Checks a server.

mod blame;
mod check;
mod concurrent;
mod reruns;
mod revision;
mod round;
mod steps;
mod unauthorized;

pub use check::{ServerCheck, checks};
pub use steps::{inventory, list_all};
