//! A server that is ready for connections: found running, or launched and waited for.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use tokio::net::TcpStream;
use tokio::process::ChildStdin;
use tokio::time::{Instant, sleep, timeout};
use url::Url;

use super::ReservedPort;
use super::dialer::Dialer;
use super::http::{Headers, HttpClient};
use super::link::Link;
use super::process::{Launch, Process};
use super::rate::RateLimiter;
use super::sink::EventSink;
use super::stdio::Processes;
use super::target::{Address, PORT, Target, socket_file};
use super::websocket;
use crate::system;

/// A first `npx` or `uvx` start downloads the server.
pub const STARTUP_LIMIT: Duration = Duration::from_secs(60);
const DIAL_LIMIT: Duration = Duration::from_secs(10);
/// Requests a second to a server on another machine, unless the user says otherwise.
const REMOTE_RATE: u32 = 10;

pub struct Host {
    pub address: Address,
    pub headers: Headers,
    pub dialer: Dialer,
    pub limiter: Arc<RateLimiter>,
    /// What it was started from.
    target: Target,
    launch: Option<Launch>,
    /// The process behind a URL. Its input stays open, since some servers exit when it closes.
    listener: Option<(Arc<Process>, ChildStdin)>,
    /// Kept so that no other run takes the port while the server starts.
    port: Option<Arc<ReservedPort>>,
    processes: Arc<Processes>,
}

impl Host {
    pub async fn start(target: &Target, rate: Option<u32>) -> Result<Self> {
        let Target { url, launch, port, .. } = target.with_free_port()?;
        let address = url.as_deref().map_or(Ok(Address::Stdio), Address::parse)?;
        let limiter = Arc::new(RateLimiter::new(rate.or((!address.is_local()).then_some(REMOTE_RATE))));
        let headers = Headers::new(address.with_credentials(target.headers.clone()));
        let socket = url.as_deref().and_then(socket_file).map(|(path, _)| path);
        let dialer = Dialer { tls: target.tls.clone(), socket, ..Dialer::default() };
        let target = target.clone();
        let mut host =
            Self { address, headers, dialer, limiter, target, launch, listener: None, port, processes: Arc::default() };
        if host.address != Address::Stdio && host.launch.is_some() {
            host.launch_listener().await?;
        }
        Ok(host)
    }

    /// Replaces the process behind the URL.
    pub async fn restart(&mut self) -> Result<()> {
        if let Some((process, _input)) = self.listener.take() {
            self.processes.terminate(&process).await;
        }
        let fresh = Self::start(&self.target, None).await?;
        self.address = match (&self.address, fresh.address) {
            (Address::Sse(_), Address::Http(url)) => Address::Sse(url),
            (found @ (Address::Http(_) | Address::Sse(_)), Address::Unix(_)) => found.clone(),
            (_, address) => address,
        };
        self.dialer = fresh.dialer;
        self.listener = fresh.listener;
        self.port = fresh.port;
        Ok(())
    }

    async fn launch_listener(&mut self) -> Result<()> {
        if self.accepts().await {
            bail!("something already listens at the URL, so the command would not be what is checked; use {PORT}");
        }
        let (process, stdin, mut stdout) = Process::spawn(self.launch.as_ref().expect("checked by the caller"))?;
        tokio::spawn(async move { tokio::io::copy(&mut stdout, &mut tokio::io::sink()).await });
        let began = Instant::now();
        while !self.accepts().await {
            // A launcher that succeeds may have left the real server starting in the background.
            let limit = process.status().map_or(STARTUP_LIMIT, |status| DIAL_LIMIT / 5 * u32::from(status.success()));
            if began.elapsed() > limit {
                let how = process.how_it_ended().await.unwrap_or_else(|| format!("ran for {STARTUP_LIMIT:?}"));
                bail!(process.explain(format!("the server {how} without listening at the URL")));
            }
            sleep((began.elapsed() / 20).clamp(Duration::from_millis(2), Duration::from_millis(20))).await;
        }
        self.listener = Some((Arc::new(process), stdin));
        Ok(())
    }

    async fn accepts(&self) -> bool {
        match (&self.dialer.socket, self.address.url()) {
            (Some(path), _) => system::dial_socket_file(path).await.is_ok(),
            (None, Some(url)) => dial_tcp(url).await.is_ok(),
            (None, None) => false,
        }
    }

    /// Whether a local server listens on every interface, where this system shows it.
    pub fn listens_everywhere(&self) -> Option<bool> {
        if self.dialer.socket.is_some() {
            return Some(false);
        }
        let url = self.address.url().filter(|_| self.address.is_local())?;
        let is_ipv6 = matches!(url.host(), Some(url::Host::Ipv6(_)));
        system::is_held_everywhere(url.port_or_known_default()?).filter(|is_held| *is_held || !is_ipv6)
    }

    /// Adds to the reason why the server could not be used what else may explain it.
    pub fn with_hint(&self, reason: String) -> String {
        match self.address.http_url().and_then(|url| self.dialer.hint(&url)) {
            Some(hint) if !reason.contains("--cacert") => format!("{reason} ({hint})"),
            _ => reason,
        }
    }

    /// The process that serves the URL, if mcproof launched it.
    pub fn process(&self) -> Option<&Arc<Process>> {
        self.listener.as_ref().map(|(process, _)| process)
    }

    /// Opens a connection to its own address, or to that as another transport. On stdio, each one is a new process.
    pub async fn connect(&self, address: &Address, sink: EventSink) -> Result<Link> {
        if let (Address::Stdio, Some(launch)) = (address, &self.launch) {
            return Link::stdio(&self.processes, launch, sink).await;
        }
        let (headers, limiter) = (self.headers.clone(), Arc::clone(&self.limiter));
        let dial = async {
            match address {
                Address::Stdio => {
                    let server = self.target.in_process.as_ref().context("no command")?;
                    Ok(Link::lines(tokio::io::split(server.connect()), sink))
                }
                Address::Http(url) => Ok(Link::streamable(
                    url,
                    HttpClient::new(url, &self.dialer, limiter)?.signing_for(&self.headers),
                    sink,
                )),
                Address::Sse(url) => {
                    Link::sse(
                        url,
                        headers,
                        HttpClient::new(url, &self.dialer, limiter)?.signing_for(&self.headers),
                        sink,
                    )
                    .await
                }
                Address::WebSocket(url) => websocket::dial(url, &headers, &self.dialer, limiter, sink).await,
                Address::Tcp(url) => Ok(Link::lines(dial_tcp(url).await?.into_split(), sink)),
                Address::Unix(path) => Ok(Link::lines(system::dial_socket_file(path).await?.into_split(), sink)),
            }
        };
        let link = timeout(DIAL_LIMIT, dial).await.unwrap_or_else(|_| Err(anyhow!("no answer in {DIAL_LIMIT:?}")));
        link.map_err(|error| anyhow!("cannot connect: {}", error.root_cause()))
    }

    /// Ends every process that mcproof launched, and waits for that.
    pub async fn stop(&self) {
        self.processes.stop().await;
        if let Some(process) = self.process() {
            self.processes.terminate(process).await;
        }
    }
}

async fn dial_tcp(url: &Url) -> Result<TcpStream> {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let stream = TcpStream::connect((host, url.port_or_known_default().unwrap_or_default())).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}
