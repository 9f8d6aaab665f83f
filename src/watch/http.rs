//! A reverse proxy for one origin. Bodies stream through, and a connection that breaks on one side breaks on the other.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, ready};

use anyhow::{Result, ensure};
use bytes::Bytes;
use http::header::{ACCEPT_ENCODING, HOST};
use http::{HeaderMap, Request, Response, Version};
use hyper::body::{Frame, Incoming, SizeHint};
use hyper_util::rt::TokioIo;
use url::{Position, Url};

use super::crash::CANNOT_CONNECT;
use super::decode::Traffic;
use super::observer::Queue;
use super::record::warn;
use crate::transport::listen::{Listener, is_loopback};
use crate::transport::{Dialer, Pool};
use crate::wire::{Body, CODINGS, Exchange, Side, header};

/// The headers that are about one connection, besides those that `Connection` names.
const HOP_BY_HOP: [&str; 6] = ["connection", "keep-alive", "proxy-connection", "te", "transfer-encoding", "upgrade"];

pub struct Proxy {
    upstream: Url,
    pool: Pool<Tee>,
    queue: Queue,
    exchanges: AtomicU64,
}

/// Listens at a port, or at a loopback host and port. Also gives the URL that stands for `upstream` there.
pub async fn listen(address: &str, upstream: &Url) -> Result<(Listener, Url)> {
    let address = address.strip_prefix("http://").unwrap_or(address);
    let host = if address.parse::<u16>().is_ok() { "127.0.0.1:" } else { "" };
    let listener = Listener::bind(&format!("http://{host}{address}")).await?;
    let mut url = Url::parse(listener.address())?;
    let is_loop = is_loopback(upstream.as_str()) && url.port_or_known_default() == upstream.port_or_known_default();
    ensure!(!is_loop, "that is the server's own port");
    url.set_path(upstream.path());
    url.set_query(upstream.query());
    Ok((listener, url))
}

impl Proxy {
    pub fn new(upstream: &Url, dialer: &Dialer, queue: Queue) -> Result<Arc<Self>> {
        let pool = Pool::new(upstream, dialer, true)?;
        Ok(Arc::new(Self { upstream: upstream.clone(), pool, queue, exchanges: AtomicU64::new(1) }))
    }

    /// Serves until the future is dropped.
    pub async fn serve(self: Arc<Self>, listener: Listener) {
        let service = hyper::service::service_fn(move |request| Arc::clone(&self).forward(request));
        let mut builder = hyper::server::conn::http1::Builder::new();
        builder.preserve_header_case(true).title_case_headers(true).auto_date_header(false);
        listener.serve(|stream| builder.serve_connection(TokioIo::new(stream), service.clone())).await;
    }

    /// An error drops the client's connection, as the server has dropped or refused ours.
    async fn forward(self: Arc<Self>, mut request: Request<Incoming>) -> Result<Response<Tee>> {
        let target = request.uri().path_and_query().map_or("/", |target| target.as_str());
        let authority = &self.upstream[Position::BeforeHost..Position::AfterPort];
        *request.uri_mut() =
            http::Uri::builder().scheme(self.upstream.scheme()).authority(authority).path_and_query(target).build()?;
        *request.version_mut() = Version::HTTP_11;
        // Any other name stays, so that the server can still refuse a page that has rebound its own to this machine.
        if header::text(request.headers(), "host").is_some_and(|host| is_loopback(&format!("http://{host}"))) {
            request.headers_mut().insert(HOST, authority.try_into()?);
        }
        let exchange = Exchange(self.exchanges.fetch_add(1, Ordering::Relaxed));
        let reporter = |from| Reporter { queue: self.queue.clone(), from, exchange, is_over: false };
        let client = reporter(Side::Client);
        let mut server = reporter(Side::Server);
        client.push(Traffic::Event(Body::request(&request)));
        strip_hop_by_hop(request.headers_mut());
        accept_only_known_codings(request.headers_mut());

        let mut response = match self.pool.send(request.map(|body| Tee::new(body, client))).await {
            Ok(response) => response,
            Err(error) => {
                let is_down = error.is_connect();
                let error = anyhow::Error::from(error);
                let mut cause = error.root_cause().to_string();
                if is_down {
                    cause = format!("{CANNOT_CONNECT} to the server: {cause}");
                    warn(&cause);
                }
                server.end(Some(cause));
                return Err(error);
            }
        };
        server.push(Traffic::Event(Body::response(&response)));
        strip_hop_by_hop(response.headers_mut());
        *response.version_mut() = Version::HTTP_11;
        Ok(response.map(|body| Tee::new(body, server)))
    }
}

fn strip_hop_by_hop(headers: &mut HeaderMap) {
    let named: Vec<_> = header::list(headers, "connection").map(str::to_owned).collect();
    for name in named.iter().map(String::as_str).chain(HOP_BY_HOP) {
        headers.remove(name);
    }
}

/// Otherwise the server might choose a compression that the judge cannot read.
fn accept_only_known_codings(headers: &mut HeaderMap) {
    let is_known = |item: &&str| {
        let name = item.split(';').next().unwrap_or_default().trim();
        CODINGS.split(", ").chain(["identity"]).any(|known| name.eq_ignore_ascii_case(known))
    };
    let (known, unknown): (Vec<_>, Vec<_>) = header::list(headers, "accept-encoding").partition(is_known);
    if !unknown.is_empty() {
        let list = if known.is_empty() { "identity".to_owned() } else { known.join(", ") };
        headers.insert(ACCEPT_ENCODING, list.parse().expect("parts of a header"));
    }
}

/// Reports one direction of an exchange.
struct Reporter {
    queue: Queue,
    from: Side,
    exchange: Exchange,
    is_over: bool,
}

impl Reporter {
    fn push(&self, traffic: Traffic) {
        self.queue.push(self.from, Some(self.exchange), traffic);
    }

    fn end(&mut self, cause: Option<String>) {
        if !std::mem::replace(&mut self.is_over, true) {
            let is_sent = self.from == Side::Client && cause.is_none();
            self.push(if is_sent { Traffic::RequestSent } else { Traffic::Event(Body::End(cause)) });
        }
    }
}

impl Drop for Reporter {
    /// A response that is dropped before its end has lost its reader.
    fn drop(&mut self) {
        if !self.is_over && self.from == Side::Server {
            self.queue.push(Side::Client, Some(self.exchange), Traffic::Event(Body::End(None)));
        }
    }
}

/// A body that is reported as it passes.
struct Tee {
    body: Incoming,
    reporter: Reporter,
    failure: Option<hyper::Error>,
}

impl Tee {
    fn new(body: Incoming, mut reporter: Reporter) -> Self {
        if hyper::body::Body::is_end_stream(&body) {
            reporter.end(None);
        }
        Self { body, reporter, failure: None }
    }
}

impl hyper::body::Body for Tee {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        let Self { body, reporter, failure } = self.get_mut();
        if let Some(failure) = failure.take() {
            return Poll::Ready(Some(Err(failure)));
        }
        let frame = match ready!(Pin::new(&mut *body).poll_frame(context)).transpose() {
            Ok(frame) => frame,
            Err(error) => {
                reporter.end(Some(error.to_string()));
                // hyper discards what it has not yet written when a body fails, so it gets a turn to write first.
                *failure = Some(error);
                context.waker().wake_by_ref();
                return Poll::Pending;
            }
        };
        let data = frame.as_ref().and_then(Frame::data_ref);
        if let Some(data) = data {
            // A copy, since a slice would hold on to all of hyper's buffer while it waits in the queue.
            reporter.push(Traffic::Chunk(Bytes::copy_from_slice(data)));
        }
        if data.is_none() || body.is_end_stream() {
            reporter.end(None);
        }
        Poll::Ready(frame.map(Ok))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
