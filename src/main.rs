use std::process::ExitCode;

use clap::Parser;
use mcproof::cli::serve;
use mcproof::verdict::Status;

#[derive(Parser)]
#[command(version, about)]
enum Verb {
    /// Run the built-in reference server
    Serve(serve::Args),
    /// Render, merge or compare saved runs
    Report(mcproof::cli::report::Report),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let status = match Verb::parse() {
        Verb::Serve(args) => serve::run(args).await,
        Verb::Report(report) => report.run(),
    };
    let status = status.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        Status::BadUsage
    });
    ExitCode::from(status as u8)
}
