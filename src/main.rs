use std::process::ExitCode;

use clap::Parser;
use mcproof::cli::serve;
use mcproof::verdict::Status;

#[derive(Parser)]
#[command(version, about)]
enum Verb {
    /// Run the built-in reference server
    Serve(serve::Args),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Verb::Serve(args) = Verb::parse();
    let status = serve::run(args).await.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        Status::BadUsage
    });
    ExitCode::from(status as u8)
}
