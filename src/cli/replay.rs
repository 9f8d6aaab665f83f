//! `mcproof replay`.

use std::path::PathBuf;

use anyhow::Result;

use super::fuzz::client_command;
use super::invocation::{interrupt, repeatable_arguments};
use super::output::Output;
use super::target::{RunArgs, TargetArgs};
use crate::case::Suite;
use crate::fuzz::replay;
use crate::peer::CallPolicy;
use crate::run::client::{ClientCheck, ClientCommand};
use crate::run::{OnProgress, Options, ServerCheck};
use crate::verdict::{Run, Secrets, Status};
use crate::wire::Side;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:
  mcproof replay mcproof-findings/crash-search.yaml -- python server.py
  mcproof replay mcproof-findings -- python server.py
  mcproof replay mcproof-findings -- node client.js '{url}'",
    mut_arg("call", |call| call.help(super::fuzz::CALL_HELP))
)]
pub struct Args {
    /// A reproducer, or a folder of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) target: TargetArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    pub(super) output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let secrets = &Secrets::default();
    let target = &args.target.target(secrets)?;
    let suite = &Suite::load(&args.files)?;
    let options = &args.run.options(CallPolicy::ClosedWorld)?;
    args.output.prepare(None)?;
    let (interrupt, on_progress): (_, OnProgress) = (&interrupt()?, &|_, _, _| {});
    let is_client = target.launch.as_ref().is_some_and(ClientCommand::has_placeholder)
        || suite.cases.iter().all(|case| case.side == Side::Client);
    let side = if is_client { Side::Client } else { Side::Server };
    let play = async |options: &Options| match side {
        Side::Client => {
            let command = &client_command(target)?;
            ClientCheck { command, suite, options, on_progress, on_launch: &|_, _| Ok(()), interrupt }.run().await
        }
        Side::Server => ServerCheck { target, suite, options, secrets, on_progress, interrupt }.run().await,
    };
    args.output
        .deliver(Run { arguments: repeatable_arguments(&[]), ..replay(suite, side, options, play).await? }, secrets)
}
