//! What the judge is given, from live traffic or from a trace.

use std::io::Write;

use crate::spec::Transport;
use crate::wire::Event;

pub enum Record {
    /// Sessions are numbered as they begin.
    Event { session: u64, transport: Transport, event: Event },
    /// No more events of this session will come.
    Closed(u64),
    /// The server's process failed, as in "exited with status 1".
    Exited(String),
    /// Nothing more can be judged, for this reason.
    Stopped(String),
}

/// Prints a warning while the traffic flows. The host may have closed standard error.
pub fn warn(message: &str) {
    _ = std::io::stderr().write_all(format!("mcproof: {}\n", crate::report::text::line(message)).as_bytes());
}
