//! Where a server is, and how it is started.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::FutureExt;
use http::header::{AUTHORIZATION, HeaderMap};
use percent_encoding::percent_decode_str;
use tokio::io::DuplexStream;
use url::Url;

use super::ReservedPort;
use super::process::Launch;
use super::tls::Tls;
use crate::spec::Transport;
use crate::verdict::{Secrets, show_url};

pub const PORT: &str = "{port}";
/// The origin of HTTP requests over a socket file.
pub const SOCKET_ORIGIN: &str = "http://localhost";

/// A server as the user describes it. `{port}` in the URL, the command or the environment stands for a free port.
#[derive(Debug, Clone, Default)]
pub struct Target {
    /// Without a URL, this is a stdio server.
    pub launch: Option<Launch>,
    pub url: Option<String>,
    /// Sent with each HTTP request to the server's own origin.
    pub headers: HeaderMap,
    pub tls: Tls,
    /// Stands in for the command of a stdio server.
    pub in_process: Option<InProcess>,
    pub tools: ToolFilter,
    /// What has taken the place of `{port}`.
    pub port: Option<Arc<ReservedPort>>,
}

/// The tools that a host's config leaves enabled. No other is called, whatever the policy.
#[derive(Debug, Clone, Default)]
pub struct ToolFilter {
    pub only: Option<Vec<String>>,
    pub except: Vec<String>,
}

impl ToolFilter {
    pub fn enables(&self, tool: &str) -> bool {
        let lists = |names: &Vec<String>| names.iter().any(|name| name == tool);
        self.only.as_ref().is_none_or(lists) && !lists(&self.except)
    }
}

/// A server that runs as a task of this process for each connection.
#[derive(Clone)]
pub struct InProcess(Arc<dyn Fn(DuplexStream) + Send + Sync>);

impl InProcess {
    pub fn new<F: Future + Send + 'static>(serve: impl Fn(DuplexStream) -> F + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |stream| _ = tokio::spawn(serve(stream).map(drop))))
    }

    pub(super) fn connect(&self) -> DuplexStream {
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        (self.0)(theirs);
        ours
    }
}

impl std::fmt::Debug for InProcess {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("InProcess")
    }
}

impl Target {
    /// Notes the credentials in the description, and in the environment that a launched server inherits.
    pub fn note_secrets(&self, secrets: &Secrets) {
        self.url.iter().for_each(|url| secrets.add_url(url));
        for (name, value) in &self.headers {
            secrets.add_header(name.as_str(), &String::from_utf8_lossy(value.as_bytes()));
        }
        if let Some(launch) = &self.launch {
            secrets.add_command(&launch.command);
            launch.env.iter().for_each(|(name, value)| secrets.add_env(name, value));
        }
    }

    /// The same server, with a free loopback port in place of `{port}`.
    pub fn with_free_port(&self) -> Result<Self> {
        let mut target = self.clone();
        if let (Some(url), Some(launch)) = (&mut target.url, &mut target.launch)
            && (url.contains(PORT) || launch.mentions(PORT))
        {
            let port = target.port.insert(Arc::new(ReservedPort::new()?)).number.to_string();
            (*url, *launch) = (url.replace(PORT, &port), launch.with(PORT, &port));
        }
        Ok(target)
    }

    /// Refuses a description that cannot work, before anything is started.
    pub fn validate(&self) -> Result<()> {
        match (&self.url, &self.launch) {
            (None, None) if self.in_process.is_some() => Ok(()),
            (None, None) => bail!("no target: give a command after `--`, or --url"),
            (Some(url), None) if url.contains(PORT) => bail!("{PORT} in the URL needs a command after `--` to launch"),
            (Some(url), _) => Address::parse(&url.replace(PORT, "1")).map(drop),
            (None, Some(_)) => Ok(()),
        }
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (&self.url, &self.launch) {
            (Some(url), _) => f.write_str(&show_url(url)),
            (None, Some(launch)) => launch.fmt(f),
            (None, None) => f.write_str("in this process"),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Address {
    Stdio,
    Http(Url),
    Sse(Url),
    WebSocket(Url),
    Tcp(Url),
    Unix(PathBuf),
}

impl Address {
    pub fn parse(text: &str) -> Result<Self> {
        match socket_file(text) {
            Some((_, Some(target))) => return Self::in_socket_file(target),
            Some((path, None)) => return Ok(Self::Unix(path)),
            None => {}
        }
        let hint = || format!("`{text}` is not a URL that starts with http(s)://, ws(s)://, tcp:// or unix:");
        let url = Url::parse(text).with_context(hint)?;
        Ok(match url.scheme() {
            "http" | "https" => Self::Http(url),
            "ws" | "wss" => Self::WebSocket(url),
            "tcp" if url.port().is_some() => Self::Tcp(url),
            "tcp" => bail!("`{text}` has no port"),
            _ => bail!(hint()),
        })
    }

    /// HTTP at this path and query, over a socket file.
    pub fn in_socket_file(target: &str) -> Result<Self> {
        Ok(Self::Http(format!("{SOCKET_ORIGIN}/{}", target.trim_start_matches('/')).parse()?))
    }

    pub fn transport(&self) -> Transport {
        match self {
            Self::Stdio => Transport::Stdio,
            Self::Http(_) => Transport::Http,
            Self::Sse(_) => Transport::Sse,
            Self::WebSocket(_) => Transport::WebSocket,
            Self::Tcp(_) => Transport::Tcp,
            Self::Unix(_) => Transport::Unix,
        }
    }

    pub fn url(&self) -> Option<&Url> {
        match self {
            Self::Http(url) | Self::Sse(url) | Self::WebSocket(url) | Self::Tcp(url) => Some(url),
            Self::Stdio | Self::Unix(_) => None,
        }
    }

    /// The URL of its HTTP requests, which for a WebSocket are the handshakes.
    pub fn http_url(&self) -> Option<Url> {
        match self {
            Self::Http(url) | Self::Sse(url) => Some(url.clone()),
            Self::WebSocket(url) => url.as_str().replacen("ws", "http", 1).parse().ok(),
            _ => None,
        }
    }

    /// Whether the server is on this machine.
    pub fn is_local(&self) -> bool {
        self.url().is_none_or(is_local)
    }

    /// The headers, with the URL's user info as Basic credentials.
    pub(super) fn with_credentials(&self, mut headers: HeaderMap) -> HeaderMap {
        if let Some(url) = self.url().filter(|url| !url.username().is_empty() || url.password().is_some()) {
            let pair = format!("{}:{}", url.username(), url.password().unwrap_or_default());
            let basic = format!("Basic {}", BASE64_STANDARD.encode(percent_decode_str(&pair).collect::<Vec<_>>()));
            headers.entry(AUTHORIZATION).or_insert(basic.parse().expect("Base64 is header text"));
        }
        headers
    }
}

pub(super) fn is_local(url: &Url) -> bool {
    url.host_str().is_none_or(|host| match host.trim_matches(['[', ']']).parse::<std::net::IpAddr>() {
        Ok(ip) => ip.to_canonical().is_loopback() || ip.is_unspecified(),
        Err(_) => host == "localhost" || host.ends_with(".localhost"),
    })
}

/// The file of a `unix:` URL and, as VS Code writes it, the HTTP path after a `#`.
pub(super) fn socket_file(url: &str) -> Option<(PathBuf, Option<&str>)> {
    let rest = url.strip_prefix("unix:")?;
    let (path, target) = rest.split_once('#').map_or((rest, None), |(path, target)| (path, Some(target)));
    let path = path.strip_prefix("//").map_or(path.into(), |path| percent_decode_str(path).decode_utf8_lossy());
    Some((PathBuf::from(&*path), target))
}
