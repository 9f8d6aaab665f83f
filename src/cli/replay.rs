//! `mcproof replay`.

use std::path::PathBuf;

use anyhow::Result;

use super::invocation::{interrupt, repeatable_arguments};
use super::output::Output;
use super::target::{ConductArgs, TargetArgs};
use crate::fuzz::replay;
use crate::runner::{CallPolicy, Checker};
use crate::suite::Suite;
use crate::verdict::{Run, Secrets, Status};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:
  mcproof replay mcproof-findings/crash-search.yaml -- python server.py
  mcproof replay mcproof-findings -- python server.py",
    mut_arg("call", |call| call.help(super::fuzz::CALL_HELP))
)]
pub struct Args {
    /// A reproducer, or a folder of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) target: TargetArgs,
    #[command(flatten)]
    conduct: ConductArgs,
    #[command(flatten)]
    pub(super) output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let secrets = &Secrets::default();
    let (target, suite) = (&args.target.target(secrets)?, &Suite::load(&args.files)?);
    let options = &args.conduct.options(CallPolicy::ClosedWorld);
    args.output.prepare()?;
    let checker = Checker { target, suite, options, secrets, on_progress: &|_, _, _| {}, interrupt: &interrupt()? };
    args.output.deliver(Run { arguments: repeatable_arguments(), ..replay(checker).await? }, secrets)
}
