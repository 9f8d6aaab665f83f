//! Sits between a real client and a real server, passes everything on, and judges both.
//!
//! A relay (`stdio` or `http`) only copies bytes, and queues them for the `observer`. On that thread, `decode` makes
//! wire events of them, `route` tells their sessions apart, and the `judge` gives each `session` a monitor. A `trace`
//! saves the records that the judge gets.

mod calls;
mod crash;
mod decode;
pub mod http;
mod judge;
mod observer;
mod record;
mod revision;
mod route;
mod session;
pub mod stdio;
mod trace;

pub use calls::working_calls;
pub use crash::check;
pub use judge::judge_trace;
pub use observer::Observer;
pub use trace::save_trace;
