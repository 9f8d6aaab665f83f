//! `mcproof init`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::invocation::interrupt;
use super::output::print_error;
use super::target::{RunArgs, TargetArgs};
use crate::case::Suite;
use crate::config::{PROJECT_FILE, draft};
use crate::peer::CallPolicy;
use crate::report::page::{ACCENT, BOLD, PLAIN, Page};
use crate::report::{progress, tools};
use crate::run::{Options, Selection, ServerCheck};
use crate::system::file;
use crate::verdict::{Secrets, Status};

/// The case that calls each tool.
const CALLING_CASE: &str = "tools/callable";

#[derive(clap::Args)]
#[command(
    after_help = "Examples:
  mcproof init -- npx their-server
  mcproof init --call all --env API_KEY=test -- python server.py",
    mut_arg("config", |flag| flag.hide(true)),
    mut_arg("name", |flag| flag.hide(true)),
    mut_arg("no_sandbox", |flag| flag.hide(true))
)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub async fn run(args: Args) -> Result<Status> {
    let path = Path::new(PROJECT_FILE);
    ensure!(!path.exists(), "{PROJECT_FILE} exists already; move it away to get a new one");
    let secrets = &Secrets::default();
    let target = &args.target.target(secrets)?;
    let selection = Selection { only: vec![CALLING_CASE.to_owned()], ..Selection::default() };
    let options = &Options { selection, ..args.run.options(CallPolicy::ReadOnly)? };
    let (suite, interrupt) = (&Suite::built_in()?, &interrupt()?);
    let check = ServerCheck { target, suite, options, secrets, on_progress: &progress::of_cases(), interrupt };
    let mut run = check.run().await?;
    run.mask(secrets);
    if let Some(reason) = &run.no_verdict {
        print_error(&anyhow::anyhow!("{reason}"));
        return Ok(Status::NoVerdict);
    }
    let text = draft(target, &options.policy, &run.for_upload(), secrets);
    file::write(path, &text).with_context(|| format!("cannot write {PROJECT_FILE}"))?;

    let mut page = Page::default();
    let counts = tools::counts(&run).unwrap_or("no tools listed".to_owned());
    page.line(0, &[(PLAIN, "Wrote "), (BOLD, PROJECT_FILE), (PLAIN, &format!(": {counts}."))]);
    page.line(0, &[(PLAIN, "Fill in what the tools need, and then run "), (ACCENT, "mcproof server")]);
    page.print();
    Ok(Status::Passed)
}
