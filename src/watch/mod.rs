//! Sits between a real client and a real server, passes everything on, and judges both.
//!
//! A relay (`stdio` or `http`) only copies bytes, and drops them into the `feed`. On another thread, `decode` makes
//! wire events of them, `route` tells their sessions apart, and the `judge` gives each session a monitor. A `trace`
//! holds what the judge was shown.

mod decode;
mod feed;
pub mod http;
mod judge;
mod route;
mod session;
pub mod stdio;
mod trace;

use std::path::Path;

use anyhow::Result;

pub use feed::{Feed, Observer};

use crate::spec::Transport;
use crate::verdict::{Run, Secrets};
use crate::wire::Event;

/// What the judge is told.
enum Record {
    /// Sessions are numbered as they begin.
    Event { session: u64, transport: Transport, event: Event },
    /// Nothing more will come of this session.
    Closed(u64),
    /// Nothing more can be judged, for this reason.
    Stopped(String),
}

/// Judges a saved trace, a line at a time.
pub fn judge_trace(path: &Path) -> Result<Run> {
    let (mut reader, run) = trace::Reader::open(path)?;
    let mut judge = judge::Judge::new(run, None, Secrets::default());
    while let Some(record) = reader.next()? {
        judge.take(record);
    }
    Ok(judge.finish())
}

/// Tells the user something while the traffic flows. The host may have closed standard error.
fn say(news: &str) {
    use std::io::Write;
    _ = std::io::stderr().write_all(format!("mcproof: {}\n", crate::report::text::line(news)).as_bytes());
}
