//! Arguments, and the flags that config files stand for.

mod catalog;
mod client;
mod config;
mod demo;
mod fuzz;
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
    let status = match outcome {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => output::print_error(&error),
        Err(_panic) => Status::NoVerdict,
    };
    ExitCode::from(status as u8)
}
