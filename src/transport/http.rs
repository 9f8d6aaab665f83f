//! The HTTP client that all HTTP-based transports share: cookies, redirects and rate limits.

use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use bytes::Bytes;
use http::header::{ACCEPT_ENCODING, HOST, PROXY_AUTHORIZATION};
use http::{HeaderMap, HeaderName, HeaderValue, Method, Request, StatusCode, Uri};
use http_body_util::Full;
use hyper::body::Incoming;
use hyper_util::client::legacy::{Client, ResponseFuture};
use hyper_util::rt::TokioExecutor;
use tokio::time::Instant;
use url::{Position, Url};

use super::cookies::Cookies;
use super::dialer::{Connector, Dialer};
use super::header_case;
use super::rate::{RateLimiter, Retries};
use crate::wire::{CODINGS, header};

/// So large that the responses which wait to be read cannot hold up the others of an HTTP/2 connection.
const CONNECTION_WINDOW: u32 = 1 << 30;
/// How often a request is sent again that an HTTP/2 server has declared unread.
const MAX_RESENDS: usize = 3;
const MAX_REDIRECTS: usize = 6;

type Response = http::Response<Incoming>;

/// The headers of every request to a server. Clones share them, so that open connections get a renewed token.
#[derive(Clone)]
pub struct Headers {
    map: Arc<Mutex<HeaderMap>>,
    pub(super) signer: Arc<std::sync::OnceLock<Arc<dyn super::Signer>>>,
}

impl Headers {
    pub(super) fn new(headers: HeaderMap) -> Self {
        Self { map: Arc::new(headers.into()), signer: Arc::default() }
    }

    pub fn get(&self) -> HeaderMap {
        self.map.lock().unwrap().clone()
    }

    pub fn set(&self, name: HeaderName, value: HeaderValue) {
        self.map.lock().unwrap().insert(name, value);
    }
}

/// Connections to one origin, over which requests with bodies of type `B` are sent as they are.
pub struct Pool<B> {
    client: Client<Connector, B>,
    proxy_authorization: Option<HeaderValue>,
}

impl<B: hyper::body::Body<Data = Bytes, Error: Into<Box<dyn Error + Send + Sync>>> + Send + Unpin + 'static> Pool<B> {
    pub fn new(url: &Url, dialer: &Dialer, keeps_header_case: bool) -> Result<Self> {
        let connector = dialer.connector(url)?;
        let mut builder = Client::builder(TokioExecutor::new());
        builder.http1_title_case_headers(true).http1_preserve_header_case(keeps_header_case);
        builder.http2_initial_connection_window_size(CONNECTION_WINDOW);
        Ok(Self { proxy_authorization: connector.proxy_authorization(), client: builder.build(connector) })
    }

    pub fn send(&self, mut request: Request<B>) -> ResponseFuture {
        // In HTTP/2, `Host` must not differ from the URL's. hyper writes the latter as either version needs it.
        if request.uri().scheme_str() == Some("https")
            && let Some(host) = request.headers().get(HOST)
            && let Ok(uri) = with_authority(request.uri(), host)
        {
            *request.uri_mut() = uri;
            request.headers_mut().remove(HOST);
        }
        if let Some(credentials) = &self.proxy_authorization {
            request.headers_mut().insert(PROXY_AUTHORIZATION, credentials.clone());
        }
        self.client.request(request)
    }
}

fn with_authority(uri: &Uri, host: &HeaderValue) -> Result<Uri> {
    let mut parts = uri.clone().into_parts();
    parts.authority = Some(host.as_bytes().try_into()?);
    Ok(Uri::from_parts(parts)?)
}

/// A client of one origin. It never leaves that origin, so neither do credentials.
#[derive(Clone)]
pub struct HttpClient {
    pool: Arc<Pool<Full<Bytes>>>,
    cookies: Arc<Cookies>,
    pub(super) limiter: Arc<RateLimiter>,
    /// Those of its server, which have any signer.
    pub(super) shared: Option<Headers>,
    header_names: Vec<String>,
}

impl HttpClient {
    pub fn new(url: &Url, dialer: &Dialer, limiter: Arc<RateLimiter>) -> Result<Self> {
        let pool = Arc::new(Pool::new(url, dialer, false)?);
        Ok(Self { pool, cookies: Arc::default(), limiter, shared: None, header_names: Vec::new() })
    }

    /// Writes these names of MCP's headers as given. Others are written as the specification has them, so that a server
    /// which depends on their case can still be checked.
    pub fn with_header_names(&self, header_names: Vec<String>) -> Self {
        Self { header_names, ..self.clone() }
    }

    /// Follows redirects within the origin, and obeys 429 and 503.
    pub async fn fetch(&self, verb: &Method, url: &Url, headers: &HeaderMap, body: Bytes) -> Result<Response> {
        let (mut url, mut redirects, mut retries) = (url.clone(), 0, Retries::since(Instant::now()));
        while redirects < MAX_REDIRECTS {
            let response = self.signed(verb, &url, headers, body.clone()).await?;
            let named = |name| header::text(response.headers(), name);
            match (response.status(), named("location")) {
                (StatusCode::TEMPORARY_REDIRECT | StatusCode::PERMANENT_REDIRECT, Some(location)) => {
                    let next = url.join(location).context("the server redirects to something that is no URL")?;
                    if next.origin() != url.origin() {
                        bail!("the server redirects to another origin, {}", next.origin().ascii_serialization());
                    }
                    (url, redirects) = (next, redirects + 1);
                }
                (StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE, _) => {
                    if !self.limiter.back_off(&mut retries, named("retry-after").and_then(retry_after)).await {
                        return Ok(response);
                    }
                }
                _ => {
                    self.limiter.accept(&retries);
                    return Ok(response);
                }
            }
        }
        bail!("the server redirects in a loop")
    }

    /// One exchange, whatever its status.
    pub async fn once(&self, verb: &Method, url: &Url, headers: &HeaderMap, body: Bytes) -> Result<Response> {
        let uri = format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterQuery]);
        let mut request = Request::builder().method(verb).uri(uri).body(Full::new(body))?;
        request.headers_mut().clone_from(headers);
        request.headers_mut().entry(ACCEPT_ENCODING).or_insert(HeaderValue::from_static(CODINGS));
        *request.extensions_mut() = header_case::extensions(&self.header_names).await?;
        // A cookie may stand for a login, and must not make up for the credentials that a case changes.
        let is_credential = |name: &String| ["authorization", "cookie"].iter().any(|it| name.eq_ignore_ascii_case(it));
        let cookies = (!self.header_names.iter().any(is_credential)).then_some(&self.cookies);
        if let Some(cookies) = cookies {
            cookies.add_to(request.headers_mut(), url);
        }
        let mut resends = if url.scheme() == "https" { MAX_RESENDS } else { 0 };
        let response = loop {
            if resends == 0 {
                break self.pool.send(request).await?;
            }
            match self.pool.send(request.clone()).await.map_err(anyhow::Error::from) {
                Err(error) if was_not_read(&error) => resends -= 1,
                outcome => break outcome?,
            }
        };
        if let Some(cookies) = cookies {
            cookies.keep_from(response.headers(), url);
        }
        Ok(response)
    }
}

/// The header holds seconds or a date.
fn retry_after(text: &str) -> Option<Duration> {
    let until_date = || httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok();
    text.parse().ok().map(Duration::from_secs).or_else(until_date)
}

/// Gateways retire an HTTP/2 connection after some requests, and say which of those in flight they did not take.
fn was_not_read(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<h2::Error>()).filter(|it| it.is_remote());
    causes.any(|cause| match cause.reason() {
        Some(h2::Reason::NO_ERROR) => cause.is_go_away(),
        reason => reason == Some(h2::Reason::REFUSED_STREAM),
    })
}
