//! Fetches the addresses that a server names, without letting it reach further than it could by itself.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE};
use http::{HeaderMap, HeaderValue, Method, StatusCode};
use http_body_util::{BodyExt, Limited};
use serde_json::Value;
use url::{Host, Origin, Url};

use super::params::encode_form;
use crate::transport::listen::is_loopback;
use crate::transport::{Dialer, HttpClient, RateLimiter, proxy_for};
use crate::verdict::shorten;
use crate::wire::{Inflater, header};

const MAX_BYTES: usize = 1 << 20;
const MAX_REDIRECTS: usize = 5;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Looks up the addresses of a name.
pub type Resolver = Arc<dyn Fn(String) -> BoxFuture<'static, std::io::Result<Vec<IpAddr>>> + Send + Sync>;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum FetchError {
    #[error("{0}")]
    NotFound(String),
    /// It may be there all the same.
    #[error("{0}")]
    Unreachable(String),
    /// The address is one that the server may not send mcproof to.
    #[error("{0}")]
    Blocked(String),
}

pub struct Request {
    pub method: Method,
    pub url: Url,
    pub headers: HeaderMap,
    pub payload: Option<Payload>,
}

pub enum Payload {
    Form(Value),
    Json(Value),
}

impl Request {
    pub fn get(url: Url) -> Self {
        Self { method: Method::GET, url, headers: HeaderMap::new(), payload: None }
    }

    pub fn form(url: Url, params: Value) -> Self {
        Self { method: Method::POST, payload: Some(Payload::Form(params)), ..Self::get(url) }
    }

    pub fn json(url: Url, body: Value) -> Self {
        Self { method: Method::POST, payload: Some(Payload::Json(body)), ..Self::get(url) }
    }
}

#[derive(Debug, Clone)]
pub struct Fetched {
    pub url: Url,
    pub status: StatusCode,
    pub headers: HeaderMap,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Fetched {
    pub fn location(&self) -> Option<Url> {
        self.url.join(header::text(&self.headers, "location").filter(|_| self.status.is_redirection())?).ok()
    }

    /// Says how an authorization server refused a request.
    pub(super) fn refusal_of(&self, request: &str) -> String {
        format!("{request} got HTTP {}{}", self.status.as_u16(), describe_error(&self.json))
    }
}

/// An OAuth error and its description, each after a colon.
pub(super) fn describe_error(response: &Value) -> String {
    let parts = ["error", "error_description"].into_iter().filter_map(|name| response[name].as_str());
    parts.map(|part| format!(": {}", shorten(part, 200))).collect()
}

/// The HTTP that an OAuth client needs.
pub trait Fetch: Sync {
    /// One exchange. A redirect is not followed, so what is sent goes nowhere else.
    fn send(&self, request: Request) -> impl Future<Output = Result<Fetched, FetchError>> + Send;

    /// A GET that follows redirects.
    fn get(&self, url: Url) -> impl Future<Output = Result<Fetched, FetchError>> + Send {
        async {
            let mut page = self.send(Request::get(url)).await?;
            for _ in 0..MAX_REDIRECTS {
                let Some(next) = page.location() else { break };
                page = self.send(Request::get(next)).await?;
            }
            Ok(page)
        }
    }
}

/// Fetches on behalf of one server, and only from the zones that it may reach.
#[derive(Clone)]
pub struct Fetcher {
    pub zone: Zone,
    /// The origin of an authorization server that the user named, which may be anywhere.
    pub trusted: Option<Origin>,
    pub limiter: Arc<RateLimiter>,
    pub dialer: Dialer,
    home: Origin,
    /// Looked up once, so that the server's name cannot move to another zone.
    home_addresses: Vec<IpAddr>,
    /// The user's headers, which go to the server's origin only.
    home_headers: HeaderMap,
    resolver: Resolver,
}

impl Fetcher {
    pub async fn for_server(server: &Url, headers: HeaderMap) -> Result<Self, FetchError> {
        let system = |name: String| -> BoxFuture<_> {
            Box::pin(async move { Ok(tokio::net::lookup_host((name, 0)).await?.map(|found| found.ip()).collect()) })
        };
        Self::with_resolver(server, headers, Arc::new(system)).await
    }

    pub async fn with_resolver(server: &Url, mut headers: HeaderMap, resolver: Resolver) -> Result<Self, FetchError> {
        let mut addresses = resolve(&resolver, server).await?;
        let zone = addresses.iter().copied().map(Zone::of).min().unwrap_or(Zone::Public);
        addresses.retain(|address| Zone::of(*address) == zone);
        headers.remove(AUTHORIZATION);
        let home = server.origin();
        let limiter = Arc::new(RateLimiter::new(None));
        let dialer = Dialer::default();
        Ok(Self {
            zone,
            trusted: None,
            limiter,
            dialer,
            home,
            home_addresses: addresses,
            home_headers: headers,
            resolver,
        })
    }

    /// Connecting to just these leaves no second lookup whose answer could differ.
    async fn allowed_addresses(&self, url: &Url) -> Result<Vec<IpAddr>, FetchError> {
        let origin = url.origin();
        if origin == self.home {
            return Ok(self.home_addresses.clone());
        }
        let trusted = self.trusted.as_ref() == Some(&origin);
        let name = origin.ascii_serialization();
        if !(url.scheme() == "https" || (url.scheme() == "http" && (trusted || is_loopback(url.as_str())))) {
            return Err(FetchError::Blocked(format!("mcproof does not go to {url}, which lacks HTTPS")));
        }
        let addresses = resolve(&self.resolver, url).await?.into_iter();
        match addresses.partition::<Vec<_>, _>(|address| trusted || self.zone.reaches(Zone::of(*address))) {
            // A proxy may choose any of the addresses.
            (open, barred) if (open.is_empty() || is_proxied(url)) && !barred.is_empty() => {
                Err(FetchError::Blocked(format!(
                    "a {} server may not send mcproof to the {} address of {name}; if you trust it, name it with --issuer",
                    self.zone,
                    Zone::of(barred[0])
                )))
            }
            (open, _) => Ok(open),
        }
    }
}

impl Fetch for Fetcher {
    async fn send(&self, request: Request) -> Result<Fetched, FetchError> {
        let url = &request.url;
        let addresses = self.allowed_addresses(url).await?.into_iter().map(|ip| SocketAddr::new(ip, 0)).collect();
        let mut headers = if url.origin() == self.home { self.home_headers.clone() } else { HeaderMap::new() };
        headers.insert(ACCEPT, HeaderValue::from_static(header::JSON));
        headers.extend(request.headers);
        let (media_type, body) = match &request.payload {
            None => (None, String::new()),
            Some(Payload::Form(params)) => (Some("application/x-www-form-urlencoded"), encode_form(params)),
            Some(Payload::Json(body)) => (Some(header::JSON), body.to_string()),
        };
        headers.extend(media_type.map(|name| (CONTENT_TYPE, HeaderValue::from_static(name))));
        let exchange = async {
            let dialer = Dialer { addresses: Some(addresses), ..self.dialer.clone() };
            let client = HttpClient::new(url, &dialer, Arc::clone(&self.limiter))?;
            let (head, body) = client.once(&request.method, url, &headers, body.into()).await?.into_parts();
            let mut json = Value::Null;
            if header::media_type(&head.headers).is_none_or(|kind| kind != header::EVENT_STREAM) {
                let body = Limited::new(body, MAX_BYTES).collect().await.map_err(anyhow::Error::from_boxed)?;
                json = serde_json::from_slice(&inflate(&head.headers, &body.to_bytes())?).unwrap_or_default();
            }
            anyhow::Ok(Fetched { url: url.clone(), status: head.status, headers: head.headers, json })
        };
        self.limiter.wait().await;
        let page = tokio::time::timeout(TIME_LIMIT, exchange).await.unwrap_or_else(|late| Err(late.into()));
        let place = &url[..url::Position::AfterPath];
        page.map_err(|error| FetchError::Unreachable(format!("cannot fetch {place}: {}", error.root_cause())))
    }
}

fn inflate(headers: &HeaderMap, mut body: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut inflater = Inflater::for_body(headers);
    let mut whole = Vec::new();
    while let Some(piece) = inflater.next_piece(&mut body)? {
        whole.extend_from_slice(&piece);
        anyhow::ensure!(whole.len() <= MAX_BYTES, "it is larger than {MAX_BYTES} bytes");
    }
    Ok(whole)
}

fn is_proxied(url: &Url) -> bool {
    proxy_for(url).is_ok_and(|proxy| proxy.is_some())
}

/// Gives no addresses for a name that only a proxy can look up.
async fn resolve(resolver: &Resolver, url: &Url) -> Result<Vec<IpAddr>, FetchError> {
    match url.host() {
        Some(Host::Ipv4(address)) => Ok(vec![address.into()]),
        Some(Host::Ipv6(address)) => Ok(vec![address.into()]),
        Some(Host::Domain(name)) => {
            let found = tokio::time::timeout(TIME_LIMIT, resolver(name.to_owned())).await;
            let found = found.unwrap_or_else(|late| Err(late.into()));
            let found = if is_proxied(url) { Ok(found.unwrap_or_default()) } else { found };
            found.map_err(|error| FetchError::Unreachable(format!("cannot look up {name}: {error}")))
        }
        None => Err(FetchError::Blocked(format!("{url} names no host"))),
    }
}

/// How far inside the user's network an address leads, from the outermost to the innermost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Zone {
    Public,
    Private,
    /// Where clouds hand out the credentials of a machine.
    LinkLocal,
    Loopback,
}

impl Zone {
    pub fn of(address: IpAddr) -> Self {
        match address.to_canonical() {
            ip if ip.is_loopback() || ip.is_unspecified() => Self::Loopback,
            IpAddr::V4(ip) => match ip.octets() {
                _ if ip.is_link_local() => Self::LinkLocal,
                [0 | 224.., ..] | [100, 64..128, ..] | [192, 0, 0, _] | [198, 18..20, ..] => Self::Private,
                _ if ip.is_private() => Self::Private,
                _ => Self::Public,
            },
            IpAddr::V6(ip) => match ip.segments() {
                _ if ip.is_unicast_link_local() => Self::LinkLocal,
                // NAT64 and 6to4 lead to the IPv4 address within.
                [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
                    Self::of(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)).into())
                }
                [0x2000..0x4000, ..] => Self::Public,
                _ => Self::Private,
            },
        }
    }

    /// Whether a server in this zone may send mcproof to the other.
    pub fn reaches(self, other: Self) -> bool {
        other == self || other == Self::Public || (self, other) == (Self::Loopback, Self::Private)
    }
}
