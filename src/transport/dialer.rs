//! Opens the connections that HTTP runs over: direct, through a proxy or to a socket file, with TLS where it is needed.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use anyhow::{Result, anyhow};
use futures_util::future::BoxFuture;
use http::{HeaderValue, Uri};
use hyper_util::client::legacy::connect::dns::Name;
use hyper_util::client::legacy::connect::proxy::{SocksV4, SocksV5, Tunnel};
use hyper_util::client::legacy::connect::{Connected, Connection, HttpConnector};
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use hyper_util::rt::TokioIo;
use rustls::ClientConfig;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_rustls::TlsConnector;
use tower_service::Service;
use url::Url;

use super::listen::Io;
use super::target::{SOCKET_ORIGIN, is_local};
use super::tls::{self, Tls};
use crate::system;

/// How the URLs of one target are reached.
#[derive(Debug, Clone, Default)]
pub struct Dialer {
    pub tls: Tls,
    /// The file that stands for `SOCKET_ORIGIN`.
    pub socket: Option<PathBuf>,
    /// The only addresses to connect to, whatever the URL's name stands for by now. A proxy finds its own.
    pub addresses: Option<Vec<SocketAddr>>,
    /// The connection is for WebSocket, which needs HTTP/1.1, and a tunnel through a proxy.
    pub upgrades: bool,
}

impl Dialer {
    pub(super) fn connector(&self, url: &Url) -> Result<Connector> {
        let origin = url.origin().ascii_serialization();
        let is_loopback = |all: &Vec<SocketAddr>| !all.is_empty() && all.iter().all(|it| it.ip().is_loopback());
        let proxy = if self.addresses.as_ref().is_some_and(is_loopback) { None } else { proxy_for(url)? };
        let protocols: &[&str] = if self.upgrades { &["http/1.1"] } else { &["h2", "http/1.1"] };
        let tls = (url.scheme() == "https").then(|| self.tls.config(protocols)).transpose()?;
        let is_socks =
            proxy.as_ref().is_some_and(|proxy| proxy.uri().scheme_str().is_some_and(|it| it.starts_with('s')));
        Ok(Connector(Arc::new(Route {
            dialer: Self { socket: self.socket.clone().filter(|_| origin == SOCKET_ORIGIN), ..self.clone() },
            origin: origin.parse()?,
            is_forwarded: proxy.is_some() && !is_socks && tls.is_none() && !self.upgrades,
            proxy,
            tls,
        })))
    }

    /// What may explain why the server at this URL could not be used.
    pub fn hint(&self, url: &Url) -> Option<String> {
        let proxy = || {
            Some(format!(
                "requests go through the proxy {}, unless NO_PROXY names the host",
                proxy_for(url).ok()??.uri()
            ))
        };
        self.tls.hint().map(str::to_owned).or_else(proxy)
    }
}

/// The proxy that the environment names for a URL. None is used for this machine, which a proxy would take for itself.
pub fn proxy_for(url: &Url) -> Result<Option<Intercept>> {
    if is_local(url) {
        return Ok(None);
    }
    let variable = |name: &str| {
        let names = [name.to_owned(), name.to_uppercase()];
        names.iter().find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty())).unwrap_or_default()
    };
    let own = format!("{}_proxy", url.scheme());
    let name = if variable(&own).is_empty() { "all_proxy" } else { &own };
    let matcher = Matcher::builder().all(variable(name)).no(variable("no_proxy")).build_strict();
    // The value may hold a password.
    let matcher = matcher.map_err(|_| anyhow!("{} is no URL of an HTTP or SOCKS proxy", name.to_uppercase()))?;
    Ok(matcher.intercept(&url.origin().ascii_serialization().parse()?))
}

/// Connects to one origin, whichever a request names.
#[derive(Clone)]
pub(super) struct Connector(Arc<Route>);

struct Route {
    dialer: Dialer,
    origin: Uri,
    proxy: Option<Intercept>,
    /// The proxy is given the requests themselves, and not asked for a tunnel.
    is_forwarded: bool,
    tls: Option<Arc<ClientConfig>>,
}

impl Connector {
    /// The `Proxy-Authorization` that each request needs.
    pub fn proxy_authorization(&self) -> Option<HeaderValue> {
        self.0.proxy.as_ref().filter(|_| self.0.is_forwarded)?.basic_auth().cloned()
    }
}

impl Route {
    async fn connect(&self) -> Result<Stream> {
        let io: Box<dyn Io> = match (&self.dialer.socket, &self.proxy) {
            (Some(path), _) => Box::new(system::dial_socket_file(path).await?),
            (None, None) => Box::new(tcp(self.dialer.addresses.clone()).call(self.origin.clone()).await?.into_inner()),
            (None, Some(proxy)) => (self.through(proxy).await)
                .map_err(|error| anyhow!("the proxy {} failed: {}", proxy.uri(), error.root_cause()))?,
        };
        let stream = Stream { io, is_forwarded: self.is_forwarded, is_http2: false };
        match &self.tls {
            Some(config) => stream.secure(&self.origin, Arc::clone(config)).await,
            None => Ok(stream),
        }
    }

    async fn through(&self, proxy: &Intercept) -> Result<Box<dyn Io>> {
        let address = proxy.uri().clone();
        let scheme = address.scheme_str().unwrap_or_default();
        let port = address.port_u16().unwrap_or(match scheme {
            "http" => 80,
            "https" => 443,
            _ => 1080,
        });
        let first_scheme = if scheme == "https" { "https" } else { "http" };
        let first_hop = Connector(Arc::new(Self {
            dialer: Dialer::default(),
            origin: format!("{first_scheme}://{}:{port}", address.host().unwrap_or_default()).parse()?,
            proxy: None,
            is_forwarded: false,
            tls: (scheme == "https").then(|| self.dialer.tls.config(&["http/1.1"])).transpose()?,
        }));
        let origin = self.origin.clone();
        let stream = match scheme {
            _ if self.is_forwarded => first_hop.clone().call(origin).await?,
            "socks4" | "socks4a" => {
                SocksV4::new(address.clone(), first_hop).local_dns(scheme == "socks4").call(origin).await?
            }
            "socks5" | "socks5h" => {
                let mut socks = SocksV5::new(address.clone(), first_hop).local_dns(scheme == "socks5");
                if let Some((user, password)) = proxy.raw_auth() {
                    socks = socks.with_auth(user.to_owned(), password.to_owned());
                }
                socks.call(origin).await?
            }
            _ => {
                let mut tunnel = Tunnel::new(address.clone(), first_hop);
                if let Some(credentials) = proxy.basic_auth() {
                    tunnel = tunnel.with_auth(credentials.clone());
                }
                tunnel.call(origin).await?
            }
        };
        Ok(stream.into_inner().io)
    }
}

impl Service<Uri> for Connector {
    type Response = TokioIo<Stream>;
    type Error = io::Error;
    type Future = BoxFuture<'static, io::Result<Self::Response>>;

    fn poll_ready(&mut self, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, _: Uri) -> Self::Future {
        let route = Arc::clone(&self.0);
        let flatten = |error: anyhow::Error| io::Error::other(error.root_cause().to_string());
        Box::pin(async move { route.connect().await.map(TokioIo::new).map_err(flatten) })
    }
}

fn tcp(addresses: Option<Vec<SocketAddr>>) -> HttpConnector<Lookup> {
    let mut tcp = HttpConnector::new_with_resolver(Lookup(addresses));
    tcp.set_nodelay(true);
    tcp.enforce_http(false);
    tcp
}

/// Finds the addresses of a name, unless they have been chosen already.
#[derive(Clone)]
struct Lookup(Option<Vec<SocketAddr>>);

impl Service<Name> for Lookup {
    type Response = std::vec::IntoIter<SocketAddr>;
    type Error = io::Error;
    type Future = BoxFuture<'static, io::Result<Self::Response>>;

    fn poll_ready(&mut self, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, name: Name) -> Self::Future {
        let chosen = self.0.clone();
        Box::pin(async move {
            Ok(match chosen {
                Some(addresses) => addresses.into_iter(),
                None => Vec::from_iter(tokio::net::lookup_host((name.as_str(), 0)).await?).into_iter(),
            })
        })
    }
}

/// A connection, with what hyper has to know about it.
pub(super) struct Stream {
    io: Box<dyn Io>,
    is_forwarded: bool,
    is_http2: bool,
}

impl Stream {
    async fn secure(self, origin: &Uri, config: Arc<ClientConfig>) -> Result<Self> {
        let name = ServerName::try_from(origin.host().unwrap_or_default().trim_matches(['[', ']']).to_owned())?;
        let secured = TlsConnector::from(config).connect(name, self.io).await;
        let secured = secured.map_err(|error| anyhow!(tls::explain(&error)))?;
        let is_http2 = secured.get_ref().1.alpn_protocol() == Some(b"h2");
        Ok(Self { io: Box::new(secured), is_http2, ..self })
    }
}

impl Connection for Stream {
    fn connected(&self) -> Connected {
        let connected = Connected::new().proxy(self.is_forwarded);
        if self.is_http2 { connected.negotiated_h2() } else { connected }
    }
}

impl AsyncRead for Stream {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_read(context, buffer)
    }
}

/// Without vectored writes, hyper joins a request's head and body into one write.
impl AsyncWrite for Stream {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.io).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_shutdown(context)
    }
}
