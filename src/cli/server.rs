//! `mcproof server`.

use std::path::PathBuf;

use anyhow::Result;

use super::invocation::{interrupt, repeatable_arguments};
use super::output::Output;
use super::target::{RunArgs, TargetArgs};
use crate::case::Suite;
use crate::contract::ContractFile;
use crate::hosts;
use crate::peer::CallPolicy;
use crate::report::progress;
use crate::run::{Change, Options, Selection, ServerCheck};
use crate::verdict::{Run, Secrets, Shard, Status};
use crate::wire::Side;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mcproof server -- npx their-server
  mcproof server --host claude,openai --contract mcproof-contract.json -- npx their-server
  mcproof server --url https://example.com/mcp --header \"Authorization: Bearer $TOKEN\"
  mcproof server --url 'http://127.0.0.1:{port}/mcp' -- python server.py --port '{port}'")]
pub struct Args {
    #[command(flatten)]
    pub(super) target: TargetArgs,
    #[command(flatten)]
    checks: CheckArgs,
    #[command(flatten)]
    run: RunArgs,
    /// How to make the server change: WHAT=call:TOOL [JSON] or WHAT=run:COMMAND. WHAT is tools, prompts, resources
    /// or the URI of a resource
    #[arg(long, value_name = "WHAT=HOW")]
    change: Vec<Change>,
    #[command(flatten)]
    pub(super) users: UserArgs,
    #[command(flatten)]
    pub(super) output: Output,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Hosts and releases")]
pub struct UserArgs {
    /// Fail on what this host refuses or changes: claude, openai, codex, gemini, vscode, cursor, bedrock,
    /// typescript-sdk and others, or `all` [default: these are notes]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = hosts::select)]
    host: Vec<HostIds>,
    /// Compare what the server offers with this snapshot, and fail on what breaks a caller
    #[arg(long, value_name = "FILE")]
    pub contract: Option<PathBuf>,
    /// Make the contract say what the server offers now
    #[arg(long, requires = "contract")]
    update_contract: bool,
}

/// One value of `--host`. Without the alias, clap would take each id for a value of its own.
type HostIds = Vec<String>;

#[derive(clap::Args)]
#[command(next_help_heading = "Checks")]
pub struct CheckArgs {
    /// Your own cases, in a file or a folder, instead of the built-in ones. Add `--suite built-in` to run both
    #[arg(long, value_name = "PATH")]
    pub suite: Vec<PathBuf>,
    /// Only the checks whose id matches
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out the checks whose id matches
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    skip: Vec<String>,
    /// Fail each case whose id matches if it cannot be exercised
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    require: Vec<String>,
    /// Only the I-th of N parts; `mcproof report` merges them
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl CheckArgs {
    /// The cases that a run of only some has to know.
    pub fn named(&self) -> Vec<String> {
        if self.only.is_empty() { Vec::new() } else { [&self.only[..], &self.require].concat() }
    }

    pub fn selection(&self) -> Selection {
        Selection { only: self.only.clone(), skip: self.skip.clone(), shard: self.shard, require: self.require.clone() }
    }
}

pub async fn run(args: Args) -> Result<Status> {
    let secrets = &Secrets::default();
    let target = &args.target.target(secrets)?;
    let suite = &Suite::load_for(Side::Server, &args.checks.suite, &args.checks.named())?;
    let usual = args.run.options(CallPolicy::ReadOnly)?;
    let options = &Options {
        selection: args.checks.selection(),
        changes: args.change,
        hosts: args.users.host.concat(),
        contract: args.users.contract.clone().map(|path| ContractFile { path, update: args.users.update_contract }),
        ..usual
    };
    args.output.prepare(args.users.contract.as_deref())?;

    let interrupt = &interrupt()?;
    let run =
        ServerCheck { target, suite, options, secrets, on_progress: &progress::of_cases(), interrupt }.run().await;
    let partial = !args.checks.only.is_empty() || !args.checks.skip.is_empty();
    args.output.deliver(Run { arguments: repeatable_arguments(&[]), partial, ..run? }, secrets)
}
