//! `mcproof demo`: the reference server as it is, then with a few faults, and the report on that.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::invocation::interrupt;
use super::output::{Output, heading};
use crate::case::Suite;
use crate::report::page::{ACCENT, BOLD, PLAIN, Page};
use crate::report::progress;
use crate::run::{Options, ServerCheck};
use crate::transport::{Launch, Target};
use crate::verdict::{Run, Secrets, Status};

const URL: &str = "http://127.0.0.1:{port}/mcp";
/// A server with these still seems to work.
const FAULTS: [&str; 3] = ["http/origin-by-prefix", "progress/increases", "tools/structured-content-fits"];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mcproof demo
  mcproof demo --html report.html")]
pub struct Args {
    /// Where the report goes
    #[arg(long, value_name = "FILE", default_value = "mcproof-demo.html")]
    html: PathBuf,
}

pub async fn run(args: Args) -> Result<Status> {
    let with_report = Output { html: Some(args.html.clone()), ..Output::default() };
    with_report.prepare(None)?;
    let suite = Suite::built_in()?;

    heading("1. A correct server, over stdio").print();
    let clean = check(&suite, None, &[], &Output::default()).await?;
    if clean != Status::Passed {
        return Ok(clean);
    }
    heading(&format!("2. The same server with {} faults, over HTTP", FAULTS.len())).print();
    let faults = FAULTS.iter().flat_map(|fault| ["--fault", fault]);
    let serve: Vec<_> = ["--listen", URL].into_iter().chain(faults).collect();
    let faulty = check(&suite, Some(URL), &serve, &with_report).await?;
    if faulty == Status::NoVerdict {
        return Ok(faulty);
    }
    ensure!(faulty == Status::Failed, "the faults went unnoticed, which is a bug in mcproof");

    let mut page = Page::default();
    page.blank();
    page.line(0, &[(PLAIN, "The report on that run is in "), (BOLD, &args.html.to_string_lossy())]);
    page.line(0, &[(PLAIN, "Now check your own: "), (ACCENT, "mcproof server -- npx your-server")]);
    page.print();
    Ok(Status::Passed)
}

/// Does what `mcproof server` does, with mcproof itself as the server.
async fn check(suite: &Suite, url: Option<&str>, serve: &[&str], output: &Output) -> Result<Status> {
    let command = |program: &str| [program, "serve"].iter().chain(serve).map(|word| word.to_string()).collect();
    let launch = Launch { command: command(&std::env::current_exe()?.to_string_lossy()), ..Launch::default() };
    let target = &Target { url: url.map(str::to_owned), launch: Some(launch), ..Target::default() };
    let secrets = &Secrets::default();
    let options = &Options::default();
    let interrupt = &interrupt()?;
    let run =
        ServerCheck { target, suite, options, secrets, on_progress: &progress::of_cases(), interrupt }.run().await;

    let opening = ["server"].into_iter().chain(url.into_iter().flat_map(|url| ["--url", url])).chain(["--"]);
    let mut run = Run { arguments: opening.map(str::to_owned).chain(command("mcproof")).collect(), ..run? };
    run.target.address = url.unwrap_or("mcproof serve").to_owned();
    output.deliver(run, secrets)
}
