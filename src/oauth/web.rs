//! Fetches the addresses that a server names, without letting it reach further than it could by itself.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE};
use http::{HeaderMap, HeaderValue, Method, StatusCode};
use http_body_util::{BodyExt, Limited};
use serde_json::Value;
use url::{Host, Origin, Url};

use crate::transport::listen::is_loopback;
use crate::transport::{HttpClient, RateLimiter};
use crate::wire::header;

const MAX_BYTES: usize = 1 << 20;
const MAX_REDIRECTS: usize = 5;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Looks up the addresses of a name.
pub type Resolver = Arc<dyn Fn(String) -> BoxFuture<'static, std::io::Result<Vec<IpAddr>>> + Send + Sync>;

/// Where an address is, from the furthest out.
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

/// Why something could not be had.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Miss {
    /// It is not there.
    #[error("{0}")]
    Absent(String),
    /// Whether it is there could not be found out.
    #[error("{0}")]
    Unreachable(String),
    /// mcproof would not go there.
    #[error("{0}")]
    Barred(String),
}

#[derive(Debug, Clone)]
pub struct Page {
    pub url: Url,
    pub status: StatusCode,
    pub headers: HeaderMap,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Page {
    pub fn location(&self) -> Option<Url> {
        self.url.join(header::text(&self.headers, "location").filter(|_| self.status.is_redirection())?).ok()
    }
}

/// The web as one server may show it to mcproof.
#[derive(Clone)]
pub struct Web {
    pub zone: Zone,
    /// The origin of an authorization server that the user named, which may be anywhere.
    pub trusted: Option<Origin>,
    pub limiter: Arc<RateLimiter>,
    home: Origin,
    /// Looked up once, so that the server's name cannot move to another zone.
    home_addresses: Vec<IpAddr>,
    /// The user's headers, which go to the server's origin only.
    home_headers: HeaderMap,
    resolver: Resolver,
}

impl Web {
    pub async fn around(server: &Url, headers: HeaderMap) -> Result<Self, Miss> {
        let system = |name: String| -> BoxFuture<_> {
            Box::pin(async move { Ok(tokio::net::lookup_host((name, 0)).await?.map(|found| found.ip()).collect()) })
        };
        Self::with_resolver(server, headers, Arc::new(system)).await
    }

    pub async fn with_resolver(server: &Url, mut headers: HeaderMap, resolver: Resolver) -> Result<Self, Miss> {
        let mut addresses = resolve(&resolver, server).await?;
        let zone = addresses.iter().copied().map(Zone::of).min().unwrap_or(Zone::Public);
        addresses.retain(|address| Zone::of(*address) == zone);
        headers.remove(AUTHORIZATION);
        let (home, limiter) = (server.origin(), Arc::new(RateLimiter::new(None)));
        Ok(Self { zone, trusted: None, limiter, home, home_addresses: addresses, home_headers: headers, resolver })
    }

    /// The addresses at which a URL may be visited. Connecting to just these leaves no second lookup to be fooled.
    pub async fn vet(&self, url: &Url) -> Result<Vec<IpAddr>, Miss> {
        let origin = url.origin();
        if origin == self.home {
            return Ok(self.home_addresses.clone());
        }
        let (trusted, name) = (self.trusted.as_ref() == Some(&origin), origin.ascii_serialization());
        if !(url.scheme() == "https" || (url.scheme() == "http" && (trusted || is_loopback(url.as_str())))) {
            return Err(Miss::Barred(format!("mcproof does not go to {url}, which lacks HTTPS")));
        }
        let addresses = resolve(&self.resolver, url).await?.into_iter();
        match addresses.partition::<Vec<_>, _>(|address| trusted || self.zone.reaches(Zone::of(*address))) {
            (open, barred) if open.is_empty() && !barred.is_empty() => Err(Miss::Barred(format!(
                "a {} server may not send mcproof to the {} address of {name}; if you trust it, name it with --issuer",
                self.zone,
                Zone::of(barred[0])
            ))),
            (open, _) => Ok(open),
        }
    }

    /// One exchange. A redirect is not followed, so what is sent goes nowhere else.
    pub async fn send(&self, verb: Method, url: &Url, own: HeaderMap, body: Bytes) -> Result<Page, Miss> {
        let addresses = self.vet(url).await?.into_iter().map(|address| SocketAddr::new(address, 0)).collect();
        let mut headers = if url.origin() == self.home { self.home_headers.clone() } else { HeaderMap::new() };
        headers.insert(ACCEPT, HeaderValue::from_static(header::JSON));
        headers.extend(own);
        let exchange = async {
            let client = HttpClient::at(url, Some(addresses), Arc::clone(&self.limiter))?;
            let (head, body) = client.once(&verb, url, &headers, body).await?.into_parts();
            let mut json = Value::Null;
            if header::media_type(&head.headers).is_none_or(|kind| kind != header::EVENT_STREAM) {
                let body = Limited::new(body, MAX_BYTES).collect().await.map_err(anyhow::Error::from_boxed)?;
                json = serde_json::from_slice(&body.to_bytes()).unwrap_or_default();
            }
            anyhow::Ok(Page { url: url.clone(), status: head.status, headers: head.headers, json })
        };
        self.limiter.wait().await;
        let page = tokio::time::timeout(TIME_LIMIT, exchange).await.unwrap_or_else(|late| Err(late.into()));
        let place = &url[..url::Position::AfterPath];
        page.map_err(|error| Miss::Unreachable(format!("cannot fetch {place}: {}", error.root_cause())))
    }

    pub async fn visit(&self, url: &Url) -> Result<Page, Miss> {
        self.send(Method::GET, url, HeaderMap::new(), Bytes::new()).await
    }

    /// Follows redirects, each of which is vetted like the first address.
    pub async fn get(&self, url: &Url) -> Result<Page, Miss> {
        let mut page = self.visit(url).await?;
        for _ in 0..MAX_REDIRECTS {
            let Some(next) = page.location() else { break };
            page = self.visit(&next).await?;
        }
        Ok(page)
    }

    pub async fn post_form(&self, url: &Url, mut headers: HeaderMap, params: &Value) -> Result<Page, Miss> {
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/x-www-form-urlencoded"));
        self.send(Method::POST, url, headers, super::encode_form(params).into()).await
    }

    pub async fn post_json(&self, url: &Url, mut headers: HeaderMap, body: &Value) -> Result<Page, Miss> {
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(header::JSON));
        self.send(Method::POST, url, headers, body.to_string().into()).await
    }
}

async fn resolve(resolver: &Resolver, url: &Url) -> Result<Vec<IpAddr>, Miss> {
    match url.host() {
        Some(Host::Ipv4(address)) => Ok(vec![address.into()]),
        Some(Host::Ipv6(address)) => Ok(vec![address.into()]),
        Some(Host::Domain(name)) => {
            let found = tokio::time::timeout(TIME_LIMIT, resolver(name.to_owned())).await;
            let found = found.unwrap_or_else(|late| Err(late.into()));
            found.map_err(|error| Miss::Unreachable(format!("cannot look up {name}: {error}")))
        }
        None => Err(Miss::Barred(format!("{url} names no host"))),
    }
}
