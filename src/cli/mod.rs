//! Arguments, and the flags that config files stand for.

mod catalog;
mod client;
mod config;
mod demo;
mod fuzz;
mod init;
mod invocation;
mod login;
mod manual;
pub mod output;
mod replay;
pub mod report;
pub mod serve;
mod server;
mod settings;
mod target;
mod verb;
mod watch;

use std::process::ExitCode;

use crate::verdict::Status;

pub fn main() -> ExitCode {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let outcome = runtime.block_on(config::run());
        // Dropping the tasks ends the processes that they own. A read of stdin cannot be interrupted, so is not awaited.
        runtime.shutdown_background();
        outcome
    }));
    // A panic leaves no verdict.
    let status = outcome.unwrap_or(Ok(Status::NoVerdict)).unwrap_or_else(|error| output::print_error(&error));
    ExitCode::from(status as u8)
}
