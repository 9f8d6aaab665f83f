//! `mcproof client`, the reference client `mcproof connect`, and the relay behind `{stdio}`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::invocation::{interrupt, repeatable_arguments};
use super::output::Output;
use super::server::CheckArgs;
use super::target::{Revisions, environment, newest_first, revisions};
use crate::case::Suite;
use crate::peer::transcript::Transcript;
use crate::reference::client::{self, Client, REVISION_VARIABLE, SCENARIO_VARIABLE, Scenario};
use crate::report::{progress, text};
use crate::run::Options;
use crate::run::client::{ClientCheck, ClientCommand, relay};
use crate::spec::Revision;
use crate::transport::{Launch, Target};
use crate::verdict::{Run, Secrets, Status};
use crate::watch;
use crate::wire::Side;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mcproof client -- node client.js '{url}'       Streamable HTTP; also the last argument if no placeholder is given
  mcproof client -- python host.py '{stdio}'     one path that the client launches as its server
  mcproof client -- ./client --server '{sse}'    HTTP+SSE")]
pub struct Args {
    /// An environment variable for the command, which may hold the placeholder
    #[arg(long, value_name = "NAME=VALUE")]
    env: Vec<String>,
    /// A revision to check, or `all` [default: the newest of each era that the client speaks]
    #[arg(long, value_name = "REV", value_delimiter = ',', value_parser = revisions)]
    revision: Vec<Revisions>,
    /// How long the client may be silent, such as 30s [default: 2s more than it takes to start]
    #[arg(long, value_parser = humantime::parse_duration)]
    timeout: Option<Duration>,
    /// How many launches to run at once [default: 16, of which only a few are starting]
    #[arg(long, value_name = "N")]
    jobs: Option<std::num::NonZeroUsize>,
    /// Save the traffic of each launch in this folder, as a trace
    #[arg(long, value_name = "FOLDER")]
    transcripts: Option<PathBuf>,
    /// The command that starts the client, with {url}, {stdio} or {sse} for its server
    #[arg(last = true, required = true)]
    command: Vec<String>,
    #[command(flatten)]
    checks: CheckArgs,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let secrets = &Secrets::default();
    let suite = &Suite::load_for(Side::Client, &args.checks.suite, &args.checks.named())?;
    let launch = Launch { command: args.command, env: environment(&args.env)?, ..Launch::default() };
    Target { launch: Some(launch.clone()), ..Target::default() }.note_secrets(secrets);
    let command = &ClientCommand::new(launch)?;
    let options = &Options {
        revisions: newest_first(&args.revision),
        selection: args.checks.selection(),
        timeout: args.timeout,
        jobs: args.jobs.map(usize::from),
        ..Options::default()
    };
    args.output.prepare(None)?;

    let interrupt = &interrupt()?;
    if let Some(folder) = &args.transcripts {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder `{}`", folder.display()))?;
    }
    let header = Run::begin(command.to_string());
    let on_launch = &|name: &str, transcript: &Transcript| match &args.transcripts {
        Some(folder) => {
            let path = folder.join(format!("{name}.jsonl"));
            watch::save_trace(&path, &header, secrets, command.transport, transcript.traffic())
        }
        None => Ok(()),
    };
    let on_progress = &progress::of_cases();
    let run = ClientCheck { command, suite, options, on_progress, on_launch, interrupt }.run().await;
    args.output.deliver(Run { arguments: repeatable_arguments(&["transcripts"]), ..run? }, secrets)
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mcproof client -- mcproof connect '{url}'
  mcproof connect --list-faults")]
pub struct Connect {
    /// The server: a URL, or the path of an executable
    #[arg(required_unless_present_any = ["driver", "list_faults"])]
    address: Option<String>,
    /// Take commands on standard input, as a driver does
    #[arg(long)]
    driver: bool,
    /// What to do [default: list the tools]
    #[arg(long, env = SCENARIO_VARIABLE, value_name = "NAME")]
    scenario: Option<String>,
    /// Stay connected afterwards, as a host does
    #[arg(long)]
    stay: bool,
    /// The revision to try first
    #[arg(long, value_name = "REV")]
    revision: Option<Revision>,
    /// The capabilities to declare [default: all]
    #[arg(long, value_name = "JSON", value_parser = |text: &str| text.parse::<serde_json::Value>())]
    declare: Option<serde_json::Value>,
    /// Break the specification in this named way (may be repeated)
    #[arg(long, value_name = "NAME")]
    fault: Vec<String>,
    /// Print the named faults, and exit
    #[arg(long)]
    list_faults: bool,
}

pub async fn connect(args: Connect) -> Result<Status> {
    if args.list_faults {
        return super::serve::list_faults(&client::faults()?, false).map(|()| Status::Passed);
    }
    let faults = args.fault.iter().map(|name| client::fault(name)).collect::<Result<Vec<_>, _>>()?;
    // A driver serves many cases, and the variable is only about the first.
    let from_variable = std::env::var(REVISION_VARIABLE).ok().filter(|_| !args.driver).and_then(|it| it.parse().ok());
    let client = Client::new(&faults, args.declare, args.revision.or(from_variable).unwrap_or(Revision::LATEST));
    let Some(address) = args.address.filter(|_| !args.driver) else {
        client.drive().await;
        return Ok(Status::Passed);
    };
    let name = args.scenario.as_deref().unwrap_or("initialize");
    let scenario = Scenario::named(name).with_context(|| format!("there is no scenario `{name}`"))?;
    let Err(error) = client.run(&address, scenario, args.stay).await else { return Ok(Status::Passed) };
    _ = writeln!(std::io::stderr(), "error: {}", text::line(&crate::verdict::brief(&error)));
    Ok(Status::Failed)
}

#[derive(clap::Args)]
pub struct Relay {
    address: String,
    log: PathBuf,
    #[arg(long)]
    stay: bool,
}

pub async fn relay(args: Relay) -> Result<()> {
    relay::run(&args.address, &args.log, args.stay).await.context("the check that this server belongs to is over")
}
