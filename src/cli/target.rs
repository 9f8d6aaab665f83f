//! The arguments that say which server to talk to, and how.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use http::{HeaderName, HeaderValue};

use super::login::LoginArgs;
use crate::config::Resolved;
use crate::peer::{CallPolicy, Given, ToolCall};
use crate::run::Options;
use crate::spec::Revision;
use crate::transport::{Launch, Target, Tls};
use crate::verdict::Secrets;

#[derive(clap::Args)]
#[command(next_help_heading = "Target")]
pub struct TargetArgs {
    /// Where the server listens: http(s)://, ws(s)://, tcp:// or unix:. With a command, {port} is a free port
    #[arg(long)]
    url: Option<String>,
    /// A host's list of servers, or a project's targets and settings [default: mcproof.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// One server of that file [default: each that is enabled]
    #[arg(long, conflicts_with_all = ["url", "command"])]
    name: Option<String>,
    /// Also start the servers that the file's host would run in a sandbox, without one
    #[arg(long)]
    no_sandbox: bool,
    /// The server that `--config` and `--name` choose.
    #[arg(skip)]
    pub(super) configured: Option<Resolved>,
    /// An HTTP header to send
    #[arg(long, value_name = "'NAME: VALUE'")]
    header: Vec<String>,
    #[command(flatten)]
    tls: TlsArgs,
    /// An environment variable for the command
    #[arg(long, value_name = "NAME=VALUE")]
    env: Vec<String>,
    /// The command that starts the server
    #[arg(last = true)]
    command: Vec<String>,
}

impl TargetArgs {
    /// Also adds the private values among the arguments to the secrets. An error does not quote them.
    pub fn target(&self, secrets: &Secrets) -> Result<Target> {
        let launch = (!self.command.is_empty()).then(|| Launch { command: self.command.clone(), ..Launch::default() });
        let given = Target { url: self.url.clone(), launch, ..Target::default() };
        let mut target = self.configured.as_ref().map_or(given, |configured| configured.target(secrets));
        let mut headers = http::HeaderMap::new();
        for header in &self.header {
            let (name, value) = header.split_once(':').context("--header takes 'NAME: VALUE'")?;
            let name =
                HeaderName::try_from(name.trim()).ok().context("--header has a name that HTTP does not allow")?;
            let value = HeaderValue::try_from(value.trim()).with_context(|| format!("--header {name}"))?;
            headers.append(name, value);
        }
        target.headers.extend(headers);
        target.tls = self.tls.load()?;
        let env = environment(&self.env)?;
        if let Some(launch) = &mut target.launch {
            launch.env.extend(env);
        }
        target.note_secrets(secrets);
        target.validate().map_err(|error| anyhow::anyhow!(secrets.mask(&format!("{error:#}"))))?;
        Ok(target)
    }
}

#[derive(clap::Args)]
pub struct TlsArgs {
    /// Certificates to trust besides the system's, in PEM: an authority's, or the server's own
    #[arg(long, value_name = "FILE")]
    cacert: Option<PathBuf>,
    /// A TLS client certificate, in PEM
    #[arg(long, value_name = "FILE")]
    cert: Option<PathBuf>,
    /// Its private key, in PEM [default: in the file of --cert]
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
}

impl TlsArgs {
    pub fn load(&self) -> Result<Tls> {
        // Not left to clap, since one of the two may come from `mcproof.toml`.
        ensure!(self.key.is_none() || self.cert.is_some(), "--key needs --cert");
        Tls::load(self.cacert.as_deref(), self.cert.as_deref(), self.key.as_deref())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Run")]
pub struct RunArgs {
    /// A revision to check, or `all` [default: the newest of each era that the target speaks]
    #[arg(long, value_name = "REV", value_delimiter = ',', value_parser = revisions)]
    revision: Vec<Revisions>,
    /// Which tools may be called: none, read-only, all, or globs of names [default: read-only]
    #[arg(long, value_name = "POLICY")]
    call: Option<CallPolicy>,
    /// Arguments for a tool, in place of generated ones. "$TOOL.path" takes a part of a set-up call's reply
    #[arg(long, value_name = "'TOOL JSON'")]
    arguments: Vec<ToolCall>,
    /// Take arguments from the calls that worked in a trace of `mcproof watch`
    #[arg(long, value_name = "FILE")]
    arguments_from: Option<PathBuf>,
    /// A call to make on each new connection, whatever the policy
    #[arg(long, value_name = "'TOOL JSON'")]
    setup: Vec<ToolCall>,
    /// How long to wait for one answer, such as 30s [default: 10s, and 3s for a tool]
    #[arg(long, value_parser = humantime::parse_duration)]
    timeout: Option<Duration>,
    /// Requests a second [default: 10 to another machine, otherwise no limit]
    #[arg(long, value_name = "N")]
    rate: Option<u32>,
    /// How many things to do at once
    #[arg(long, value_name = "N")]
    jobs: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    login: LoginArgs,
}

pub fn environment(entries: &[String]) -> Result<Vec<(String, String)>> {
    let pair = |entry: &String| entry.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned()));
    entries.iter().map(pair).collect::<Option<_>>().context("--env takes NAME=VALUE")
}

/// One value of `--revision`. Without the alias, clap would take each revision for a value of its own.
pub type Revisions = Vec<Revision>;

pub fn revisions(text: &str) -> Result<Revisions, String> {
    Ok(if text == "all" { Revision::ALL.to_vec() } else { vec![text.parse()?] })
}

pub fn newest_first(given: &[Revisions]) -> Vec<Revision> {
    Revision::ALL.into_iter().rev().filter(|revision| given.concat().contains(revision)).collect()
}

impl RunArgs {
    pub fn options(&self, usual_policy: CallPolicy) -> Result<Options> {
        let watched = self.arguments_from.as_deref().map(crate::watch::working_calls).transpose()?;
        let arguments = [self.arguments.clone(), watched.unwrap_or_default()].concat();
        Ok(Options {
            given: Given { arguments, setup: self.setup.clone() },
            revisions: newest_first(&self.revision),
            policy: self.call.clone().unwrap_or(usual_policy),
            timeout: self.timeout,
            rate: self.rate,
            jobs: self.jobs.map(usize::from),
            login: self.login.login(),
            ..Options::default()
        })
    }
}
