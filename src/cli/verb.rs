//! The verbs, and what each runs.

use clap::{CommandFactory, Parser};

use super::{catalog, client, demo, fuzz, init, manual, replay, report, serve, server, watch};
use crate::verdict::Status;

#[derive(Parser)]
#[command(name = "mcproof", version, about, max_term_width = 110)]
#[command(after_help = "Examples:
  mcproof demo
  mcproof server -- npx their-server
  mcproof client -- python client.py '{url}'
  mcproof fuzz --time 1m -- npx their-server

Exit status: 0 no failure, 1 failures, 2 bad usage, 3 no verdict.")]
pub enum Verb {
    /// See mcproof at work on the built-in server
    Demo(demo::Args),
    /// Write a mcproof.toml for a server, with each tool and what it needs
    Init(Box<init::Args>),
    /// Check a server against the specification
    Server(Box<server::Args>),
    /// Check a client against the specification
    Client(Box<client::Args>),
    /// Send a server odd and hostile input, and shrink what breaks it
    Fuzz(Box<fuzz::Args>),
    /// Play a saved finding again
    Replay(Box<replay::Args>),
    /// Sit between a real client and a server, and judge both
    Watch(Box<watch::Args>),
    /// Render, merge or compare saved runs
    Report(report::Args),
    /// List what is checked
    List(catalog::List),
    /// Tell what a check or a clause requires, and why
    Explain(catalog::Explain),
    /// Show how much of the specification is checked
    Coverage(catalog::Coverage),
    /// Run the built-in reference server
    Serve(serve::Args),
    /// Run the built-in reference client
    Connect(client::Connect),
    #[command(hide = true)]
    Relay(client::Relay),
    /// Print a script that makes your shell complete mcproof's arguments
    #[command(after_help = "Examples:
  mcproof completions bash > ~/.local/share/bash-completion/completions/mcproof")]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = "Examples:
  mcproof manual > ~/.local/share/man/man1/mcproof.1")]
    Manual,
}

impl Verb {
    pub async fn run(self) -> anyhow::Result<Status> {
        let passed = |()| Status::Passed;
        match self {
            Self::Demo(args) => demo::run(args).await,
            Self::Init(args) => init::run(*args).await,
            Self::Server(args) => server::run(*args).await,
            Self::Client(args) => client::run(*args).await,
            Self::Fuzz(args) => fuzz::run(*args).await,
            Self::Replay(args) => replay::run(*args).await,
            Self::Watch(args) => watch::run(*args).await,
            Self::Report(args) => report::run(args),
            Self::List(args) => catalog::list(args).map(passed),
            Self::Explain(args) => catalog::explain(args).map(passed),
            Self::Coverage(args) => catalog::coverage(args).map(passed),
            Self::Serve(args) => serve::run(args).await.map(passed),
            Self::Connect(args) => client::connect(args).await,
            Self::Relay(args) => client::relay(args).await.map(passed),
            Self::Completions { shell } => manual::completions(shell, Self::command()).map(passed),
            Self::Manual => manual::manual(Self::command()).map(passed),
        }
    }
}
