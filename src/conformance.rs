//! Lets a Rust server check itself in its own tests.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use http::{HeaderName, HeaderValue};
use tokio::io::DuplexStream;
use tokio_util::sync::CancellationToken;

use crate::case::Suite;
use crate::contract::ContractFile;
use crate::peer::CallPolicy;
use crate::report::terminal;
use crate::run::{Options, ServerCheck};
use crate::spec::Revision;
use crate::transport::{InProcess, Launch, Target, Tls};
use crate::verdict::{Baseline, Layer, Run, Secrets, Status};
use crate::wire::Side;
use crate::{checks, hosts};

const PAGE_WIDTH: usize = 110;

/// Does what `mcproof server` does, from a test.
///
/// ```
/// # use mcproof::{mock::Mock, transport::listen::Duplex};
/// # async fn serve(io: tokio::io::DuplexStream) { Mock::new(&[], &[]).serve_duplex(Duplex::socket(Box::new(io))).await }
/// # #[tokio::main(flavor = "current_thread")] async fn main() {
/// // In a #[tokio::test], where `serve` is your server on one connection:
/// mcproof::Conformance::in_process(serve).only("tools/*").assert().await;
/// # }
/// ```
#[derive(Debug, Clone, Default)]
#[must_use = "nothing is checked until `assert` or `run` is awaited"]
pub struct Conformance {
    target: Target,
    headers: Vec<(String, String)>,
    env: Vec<(String, String)>,
    cacert: Option<PathBuf>,
    certificate: Option<PathBuf>,
    key: Option<PathBuf>,
    options: Options,
    hosts: Vec<String>,
    suites: Vec<PathBuf>,
    baseline: Option<PathBuf>,
    layers: Vec<Layer>,
    strict: bool,
}

impl Conformance {
    /// A stdio server: its program, then the arguments.
    pub fn command(command: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let launch = Launch { command: command.into_iter().map(Into::into).collect(), ..Launch::default() };
        Self { target: Target { launch: Some(launch), ..Target::default() }, ..Self::default() }
    }

    /// A running server.
    pub fn url(url: impl Into<String>) -> Self {
        Self::default().at(url)
    }

    /// A server in this process. `serve` is called for each of several connections, which carry lines as stdio does.
    pub fn in_process<F>(serve: impl Fn(DuplexStream) -> F + Send + Sync + 'static) -> Self
    where
        F: Future + Send + 'static,
    {
        Self { target: Target { in_process: Some(InProcess::new(serve)), ..Target::default() }, ..Self::default() }
    }

    /// Where the command listens. `{port}` is a free port, here and in the command.
    pub fn at(mut self, url: impl Into<String>) -> Self {
        self.target.url = Some(url.into());
        self
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    /// A PEM file of certificates to trust besides the system's: an authority's, or the server's own.
    pub fn cacert(self, path: impl Into<PathBuf>) -> Self {
        Self { cacert: Some(path.into()), ..self }
    }

    /// The PEM files of a TLS client certificate and of its private key, which may be the same.
    pub fn client_certificate(self, certificate: impl Into<PathBuf>, key: impl Into<PathBuf>) -> Self {
        Self { certificate: Some(certificate.into()), key: Some(key.into()), ..self }
    }

    /// A variable for the command.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.env.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Adds a revision to check. Without any, those are the newest of each era that the server speaks.
    pub fn revision(mut self, revision: Revision) -> Self {
        self.options.revisions.push(revision);
        self.options.revisions.sort_by(|a, b| b.cmp(a));
        self.options.revisions.dedup();
        self
    }

    /// Which tools may be called. By default, those that declare themselves read-only.
    pub fn call(mut self, policy: CallPolicy) -> Self {
        self.options.policy = policy;
        self
    }

    /// How long to wait for one answer.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.options.timeout = Some(timeout);
        self
    }

    /// Adds a glob of the ids to check.
    pub fn only(mut self, glob: &str) -> Self {
        self.options.selection.only.push(glob.to_owned());
        self
    }

    /// Adds a glob of the ids to leave out.
    pub fn skip(mut self, glob: &str) -> Self {
        self.options.selection.skip.push(glob.to_owned());
        self
    }

    /// Adds a layer to which the results are limited.
    pub fn layer(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }

    /// Adds a file or a folder of your own cases, which replace the built-in ones unless `built-in` is added too.
    pub fn suite(mut self, path: impl Into<PathBuf>) -> Self {
        self.suites.push(path.into());
        self
    }

    /// Excuses the findings that this file lists.
    pub fn baseline(self, path: impl Into<PathBuf>) -> Self {
        Self { baseline: Some(path.into()), ..self }
    }

    /// Adds a host, or `all`, whose refusals are failures.
    pub fn host(mut self, name: &str) -> Self {
        self.hosts.push(name.to_owned());
        self
    }

    /// Fails on what breaks a caller of the release that this file describes.
    pub fn contract(mut self, path: impl Into<PathBuf>) -> Self {
        self.options.contract = Some(ContractFile { path: path.into(), update: false });
        self
    }

    /// Makes this file describe what the server offers now.
    pub fn update_contract(mut self, path: impl Into<PathBuf>) -> Self {
        self.options.contract = Some(ContractFile { path: path.into(), update: true });
        self
    }

    /// Fails on warnings too.
    pub fn strict(self) -> Self {
        Self { strict: true, ..self }
    }

    /// Checks the server, and panics with the report unless it passes.
    pub async fn assert(self) -> Run {
        let run = self.check().await.unwrap_or_else(|error| panic!("mcproof cannot run: {error:#}"));
        if run.status() != Status::Passed {
            let page = terminal::render(&run, false).styled(PAGE_WIDTH);
            panic!("the server did not pass\n\n{}", anstream::adapter::strip_str(&page));
        }
        run.for_upload()
    }

    /// Checks the server. Only bad usage is an error: what is wrong with the server is in the run.
    pub async fn run(self) -> Result<Run> {
        Ok(self.check().await?.for_upload())
    }

    async fn check(self) -> Result<Run> {
        let Self { mut target, mut options, .. } = self;
        for name in &self.hosts {
            options.hosts.extend(hosts::select(name).map_err(anyhow::Error::msg)?);
        }
        let secrets = &Secrets::default();
        for (name, value) in &self.headers {
            target.headers.append(HeaderName::try_from(name)?, HeaderValue::try_from(value)?);
        }
        if !self.env.is_empty() {
            target.launch.as_mut().context("`env` needs a command")?.env = self.env;
        }
        target.tls = Tls::load(self.cacert.as_deref(), self.certificate.as_deref(), self.key.as_deref())?;
        target.note_secrets(secrets);
        let suite = &Suite::load_for(Side::Server, &self.suites, &[])?;
        let baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let interrupt = &CancellationToken::new();

        let checker =
            ServerCheck { target: &target, suite, options: &options, secrets, on_progress: &|_, _, _| {}, interrupt };
        let run = checker.run().await.map_err(|error| anyhow::anyhow!(secrets.mask(&format!("{error:#}"))))?;
        let mut run = Run { strict: self.strict, ..run };
        run.mask(secrets);
        run.advise();
        run.limit_to(&self.layers);
        run.sort();
        if let Some(baseline) = baseline {
            baseline.apply(&mut run, checks::exists);
        }
        Ok(run)
    }
}
