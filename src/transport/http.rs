//! The HTTP client that all HTTP-based transports share: TLS, redirects and rate limits.

use std::error::Error;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, OnceLock};
use std::task::Poll;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::{HeaderMap, HeaderName, HeaderValue, Method, Request, StatusCode};
use http_body_util::Full;
use hyper::body::Incoming;
use hyper_rustls::{ConfigBuilderExt, HttpsConnector};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::dns::Name;
use hyper_util::client::legacy::{Client, ResponseFuture};
use hyper_util::rt::TokioExecutor;
use url::{Position, Url};

use super::header_case;
use super::rate::RateLimiter;
use crate::wire::header;

/// Redirects and waits after a 429, together.
const MAX_ATTEMPTS: usize = 6;
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(60);

type Response = http::Response<Incoming>;

/// The headers of every request to a server. Clones share them, so that open connections get a renewed token.
#[derive(Clone)]
pub struct Headers(Arc<Mutex<HeaderMap>>);

impl Headers {
    pub(super) fn new(headers: HeaderMap) -> Self {
        Self(Arc::new(headers.into()))
    }

    pub fn get(&self) -> HeaderMap {
        self.0.lock().unwrap().clone()
    }

    pub fn set(&self, name: HeaderName, value: HeaderValue) {
        self.0.lock().unwrap().insert(name, value);
    }
}

/// Connections to one origin, over which requests with bodies of type `B` are sent as they are.
pub struct Pool<B>(Box<dyn Fn(Request<B>) -> ResponseFuture + Send + Sync>);

impl<B: hyper::body::Body<Data = Bytes, Error: Into<Box<dyn Error + Send + Sync>>> + Send + Unpin + 'static> Pool<B> {
    /// With `addresses`, it connects to no others, whatever the URL's name stands for by now.
    pub fn new(url: &Url, addresses: Option<Vec<SocketAddr>>, keeps_header_case: bool) -> Result<Self> {
        let mut tcp = HttpConnector::new_with_resolver(Lookup(addresses));
        tcp.set_nodelay(true);
        tcp.enforce_http(false);
        let mut builder = Client::builder(TokioExecutor::new());
        builder.http1_title_case_headers(true).http1_preserve_header_case(keeps_header_case);
        Ok(Self(if url.scheme() == "https" {
            let client = builder.build(HttpsConnector::from((tcp, tls()?)));
            Box::new(move |request| client.request(request))
        } else {
            let client = builder.build(tcp);
            Box::new(move |request| client.request(request))
        }))
    }

    pub fn send(&self, request: Request<B>) -> ResponseFuture {
        (self.0)(request)
    }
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

/// A client of one origin. It never leaves that origin, so neither do credentials.
#[derive(Clone)]
pub struct HttpClient {
    pool: Arc<Pool<Full<Bytes>>>,
    limiter: Arc<RateLimiter>,
    header_names: Vec<String>,
}

impl HttpClient {
    pub fn new(url: &Url, limiter: Arc<RateLimiter>) -> Result<Self> {
        Self::at(url, None, limiter)
    }

    /// Connects to no other addresses than these, whatever the URL's name stands for by now.
    pub fn at(url: &Url, addresses: Option<Vec<SocketAddr>>, limiter: Arc<RateLimiter>) -> Result<Self> {
        let pool = Arc::new(Pool::new(url, addresses, false)?);
        Ok(Self { pool, limiter, header_names: Vec::new() })
    }

    /// Writes these names of MCP's headers as given. Others are written as the specification has them, so that a server
    /// which depends on their case can still be checked.
    pub fn with_header_names(&self, header_names: Vec<String>) -> Self {
        Self { header_names, ..self.clone() }
    }

    /// Follows redirects within the origin, and obeys 429.
    pub async fn fetch(&self, verb: &Method, url: &Url, headers: &HeaderMap, body: Bytes) -> Result<Response> {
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
                    self.limiter.pause(pause.min(LONGEST_RETRY_AFTER));
                    if pause > LONGEST_RETRY_AFTER {
                        return Ok(response);
                    }
                    self.limiter.wait().await;
                }
                _ => return Ok(response),
            }
        }
        bail!("the server redirects in a loop")
    }

    /// One exchange, whatever its status.
    pub async fn once(&self, verb: &Method, url: &Url, headers: &HeaderMap, body: Bytes) -> Result<Response> {
        let uri = format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterQuery]);
        let mut request = Request::builder().method(verb).uri(uri).body(Full::new(body))?;
        request.headers_mut().clone_from(headers);
        *request.extensions_mut() = header_case::extensions(&self.header_names).await?;
        Ok(self.pool.send(request).await?)
    }
}

/// Loading the platform's roots is slow, so it happens once, and only for a server that needs them.
fn tls() -> Result<Arc<rustls::ClientConfig>> {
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
