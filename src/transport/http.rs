//! The HTTP client that all HTTP-based transports share: TLS, redirects and rate limits.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::task::Poll;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::{HeaderMap, Method, Request, Response, StatusCode};
use http_body_util::Full;
use hyper::body::Incoming;
use hyper_rustls::{ConfigBuilderExt, HttpsConnector};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::dns::Name;
use hyper_util::rt::TokioExecutor;
use url::{Position, Url};

use super::{Pace, spelling};
use crate::wire::header;

/// Redirects and waits after a 429, together.
const MAX_ATTEMPTS: usize = 6;
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(60);

#[derive(Clone)]
enum Pool {
    Plain(Client<HttpConnector<Lookup>, Full<Bytes>>),
    Tls(Client<HttpsConnector<HttpConnector<Lookup>>, Full<Bytes>>),
}

/// Finds the addresses of a name, unless they have been chosen already.
#[derive(Clone)]
struct Lookup(Option<Vec<SocketAddr>>);

impl tower_service::Service<Name> for Lookup {
    type Response = std::vec::IntoIter<SocketAddr>;
    type Error = std::io::Error;
    type Future = BoxFuture<'static, std::io::Result<Self::Response>>;

    fn poll_ready(&mut self, _: &mut std::task::Context) -> Poll<std::io::Result<()>> {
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

/// A pool of connections to one origin. It never leaves that origin, so neither do credentials.
#[derive(Clone)]
pub struct HttpClient {
    pool: Pool,
    pace: Arc<Pace>,
    spellings: Vec<String>,
}

impl HttpClient {
    pub fn new(url: &Url, pace: Arc<Pace>) -> Result<Self> {
        Self::at(url, None, pace)
    }

    /// Connects to no other addresses than these, whatever the URL's name stands for by now.
    pub fn at(url: &Url, addresses: Option<Vec<SocketAddr>>, pace: Arc<Pace>) -> Result<Self> {
        let mut tcp = HttpConnector::new_with_resolver(Lookup(addresses));
        tcp.set_nodelay(true);
        tcp.enforce_http(false);
        let mut builder = Client::builder(TokioExecutor::new());
        builder.http1_title_case_headers(true);
        let pool = if url.scheme() == "https" {
            Pool::Tls(builder.build(HttpsConnector::from((tcp, tls()?))))
        } else {
            Pool::Plain(builder.build(tcp))
        };
        Ok(Self { pool, pace, spellings: Vec::new() })
    }

    /// Writes these names of MCP's headers as given. Others are written as the specification has them, so that a server
    /// which depends on their case can still be checked.
    pub fn spelling(&self, spellings: Vec<String>) -> Self {
        Self { spellings, ..self.clone() }
    }

    /// Follows redirects within the origin, and obeys 429.
    pub async fn fetch(
        &self,
        verb: &Method,
        url: &Url,
        headers: &HeaderMap,
        body: Bytes,
    ) -> Result<Response<Incoming>> {
        let mut url = url.clone();
        for attempt in 1..=MAX_ATTEMPTS {
            let response = self.once(verb, &url, headers, body.clone()).await?;
            let named = |name| header::text(response.headers(), name);
            match (response.status(), named("location")) {
                (StatusCode::TEMPORARY_REDIRECT | StatusCode::PERMANENT_REDIRECT, Some(location)) => {
                    let next = url.join(location).context("the server redirects to something that is no URL")?;
                    if next.origin() != url.origin() {
                        bail!("the server redirects to another origin, {}", next.origin().ascii_serialization());
                    }
                    url = next;
                }
                (StatusCode::TOO_MANY_REQUESTS, _) if attempt < MAX_ATTEMPTS => {
                    let pause = Duration::from_secs(named("retry-after").and_then(|s| s.parse().ok()).unwrap_or(1));
                    self.pace.hold(pause.min(LONGEST_RETRY_AFTER));
                    if pause > LONGEST_RETRY_AFTER {
                        return Ok(response);
                    }
                    self.pace.turn().await;
                }
                _ => return Ok(response),
            }
        }
        bail!("the server redirects in a loop")
    }

    /// One exchange, whatever its status.
    pub async fn once(&self, verb: &Method, url: &Url, headers: &HeaderMap, body: Bytes) -> Result<Response<Incoming>> {
        let uri = format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterQuery]);
        let mut request = Request::builder().method(verb).uri(uri).body(Full::new(body))?;
        request.headers_mut().clone_from(headers);
        let names =
            self.spellings.iter().map(String::as_str).filter(|name| name.to_ascii_lowercase().starts_with("mcp-"));
        *request.extensions_mut() = spelling::as_extensions(names.chain([spelling::PROTOCOL_VERSION])).await?;
        Ok(match &self.pool {
            Pool::Plain(client) => client.request(request).await?,
            Pool::Tls(client) => client.request(request).await?,
        })
    }
}

/// Loading the platform's roots is slow, so it happens once, and only for a server that needs them.
pub fn tls() -> Result<Arc<rustls::ClientConfig>> {
    static CONFIG: OnceLock<Result<Arc<rustls::ClientConfig>, rustls::Error>> = OnceLock::new();
    let load = || {
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but builds anywhere with only a C compiler"
        )]
        let builder = rustls::ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        Ok(Arc::new(builder.with_safe_default_protocol_versions()?.try_with_platform_verifier()?.with_no_client_auth()))
    };
    CONFIG.get_or_init(load).clone().map_err(|error| anyhow!("cannot load this system's TLS roots: {error}"))
}
