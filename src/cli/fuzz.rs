//! `mcproof fuzz`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::invocation::{interrupt, repeatable_arguments};
use super::output::Output;
use super::target::{RunArgs, TargetArgs};
use crate::fuzz::{Campaign, Plan};
use crate::peer::CallPolicy;
use crate::report::progress;
use crate::run::client::ClientCommand;
use crate::transport::Target;
use crate::verdict::{Run, Secrets, Status};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:
  mcproof fuzz -- npx their-server
  mcproof fuzz --time 10m --call 'search_*' --url 'http://127.0.0.1:{port}/mcp' -- python server.py --port '{port}'
  mcproof fuzz --client -- node client.js '{url}'",
    mut_arg("call", |call| call.help(CALL_HELP)),
    mut_arg("jobs", |jobs| jobs.help("How many connections to fuzz at once; on stdio, each is a process [default: 1, and 4 launches of a client]"))
)]
pub struct Args {
    /// Fuzz a client with hostile replies. Its command has {url}, {stdio} or {sse} for its server
    #[arg(long, conflicts_with_all = ["url", "name", "corpus", "header", "call", "rate", "arguments", "arguments_from", "setup"])]
    client: bool,
    /// How long to send inputs. A finding made by then is still confirmed
    #[arg(long, default_value = "30s", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Stop early once each connection has had this many inputs
    #[arg(long, value_name = "N")]
    inputs: Option<u64>,
    /// Sends the inputs of an earlier campaign again [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A folder of further messages to send and mutate, one a file
    #[arg(long, value_name = "DIR")]
    corpus: Vec<PathBuf>,
    /// Where to write reproducers
    #[arg(long, value_name = "DIR", default_value = "mcproof-findings")]
    pub(super) findings: PathBuf,
    #[command(flatten)]
    pub(super) target: TargetArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    pub(super) output: Output,
}

pub(super) const CALL_HELP: &str = "Which tools may be called: none, closed-world, read-only, all, or globs of names \
    [default: closed-world, those that declare both readOnlyHint: true and openWorldHint: false]";

/// The client that a target's command starts.
pub(super) fn client_command(target: &Target) -> Result<ClientCommand> {
    let launch = target.launch.clone().filter(|_| target.url.is_none());
    ClientCommand::new(launch.context("a client is given by its command alone, after `--`")?)
}

pub async fn run(args: Args) -> Result<Status> {
    let secrets = &Secrets::default();
    let target = &args.target.target(secrets)?;
    let options = &args.run.options(CallPolicy::ClosedWorld)?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let plan = &Plan { time: args.time, inputs: args.inputs, seed, corpus: args.corpus, findings: args.findings };
    args.output.prepare(None)?;

    let interrupt = &interrupt()?;
    let run = {
        let on_progress = &progress::of_inputs();
        match args.client.then(|| client_command(target)).transpose()?.as_ref() {
            Some(target) => Ok(Campaign { target, plan, options, secrets, on_progress, interrupt }.run().await),
            None => Campaign { target, plan, options, secrets, on_progress, interrupt }.run().await,
        }
    };
    // The command that repeats a finding is a `replay`, which has none of these.
    let mut arguments = repeatable_arguments(&["time", "inputs", "seed", "corpus", "findings"]);
    if let Some(at) = arguments.iter().take_while(|word| *word != "--").position(|word| word == "--client") {
        arguments.remove(at);
    }
    args.output.deliver(Run { arguments, ..run? }, secrets)
}
