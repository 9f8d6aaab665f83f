//! One open connection to a server, over any transport.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use http::header::{ACCEPT, CONTENT_TYPE};
use http::{HeaderMap, HeaderValue, Method};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::{OwnedSemaphorePermit, oneshot};
use tokio_util::task::AbortOnDropHandle;
use url::Url;

use super::lines::write_chunks;
use super::stdio::{Child, Processes, Shutdown};
use super::tap::read_events;
use super::{Headers, HttpClient, Launch, Pace, Process, Tap, websocket};
use crate::wire::{Body, Exchange, RequestHead, ResponseHead, header};

/// Bytes to send. A transport with lines adds a newline, unless they end with one.
pub struct Parcel {
    pub chunks: Vec<Bytes>,
    /// Streamable HTTP needs this, and the other transports ignore it.
    pub http: Option<(Exchange, Arc<RequestHead>)>,
    /// The header names whose letter case the sender chose.
    pub spellings: Vec<String>,
    pub slot: Option<OwnedSemaphorePermit>,
}

type Task = AbortOnDropHandle<()>;

/// Dropping it closes the connection, and ends the process of a stdio server.
pub struct Link {
    way: Way,
    child: Option<Child>,
}

enum Way {
    Duplex { outbox: Mutex<Option<UnboundedSender<Vec<Bytes>>>>, _task: Option<Task> },
    Streamable { client: Box<HttpClient>, url: Url, tap: Tap, exchanges: Mutex<HashMap<Exchange, Task>> },
}

fn spawn(task: impl Future<Output = ()> + Send + 'static) -> Task {
    AbortOnDropHandle::new(tokio::spawn(task))
}

impl Link {
    fn duplex<F>(pump: impl FnOnce(UnboundedReceiver<Vec<Bytes>>) -> F) -> Self
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let (outbox, queue) = unbounded_channel();
        Self { way: Way::Duplex { outbox: Mutex::new(Some(outbox)), _task: Some(spawn(pump(queue))) }, child: None }
    }

    pub(super) async fn stdio(processes: &Arc<Processes>, launch: &Launch, tap: Tap) -> Result<Self> {
        let (outbox, queue) = unbounded_channel();
        let child = Some(processes.start(launch, queue, tap).await?);
        Ok(Self { way: Way::Duplex { outbox: Mutex::new(Some(outbox)), _task: None }, child })
    }

    /// The process of a stdio server.
    pub fn process(&self) -> Option<&Arc<Process>> {
        self.child.as_ref().map(|child| &child.process)
    }

    pub fn lines(
        reader: impl AsyncRead + Unpin + Send + 'static,
        mut writer: impl AsyncWrite + Unpin + Send + 'static,
        tap: Tap,
    ) -> Self {
        Self::duplex(|queue| async move {
            let write = async {
                _ = write_chunks(&mut writer, queue).await;
                _ = writer.shutdown().await;
            };
            tokio::join!(write, async { tap.end(tap.read_lines(reader).await) });
        })
    }

    pub(super) async fn websocket(url: &Url, headers: HeaderMap, pace: Arc<Pace>, tap: Tap) -> Result<Self> {
        let socket = websocket::dial(url, headers, pace).await?;
        Ok(Self::duplex(|queue| websocket::pump(socket, queue, tap)))
    }

    pub(super) fn streamable(url: &Url, pace: Arc<Pace>, tap: Tap) -> Result<Self> {
        let client = Box::new(HttpClient::new(url, pace)?);
        let way = Way::Streamable { client, url: url.clone(), tap, exchanges: Mutex::default() };
        Ok(Self { way, child: None })
    }

    /// The HTTP+SSE transport: one GET stream in, and POSTs to the endpoint that it names out.
    pub(super) async fn sse(url: &Url, shared: Headers, pace: Arc<Pace>, tap: Tap) -> Result<Self> {
        let (client, mut headers) = (HttpClient::new(url, pace)?, shared.get());
        headers.insert(ACCEPT, HeaderValue::from_static(header::EVENT_STREAM));
        let response = client.fetch(&Method::GET, url, &headers, Bytes::new()).await?;
        let streams = header::media_type(response.headers()).is_some_and(|kind| kind == header::EVENT_STREAM);
        ensure!(response.status().is_success() && streams, "GET got HTTP {}, not an event stream", response.status());

        let (announce, announced) = oneshot::channel();
        let mut announce = Some(announce);
        let refusals = tap.clone();
        let reader = spawn(async move {
            let events = read_events(response.into_body(), |mut event| {
                if let Some(announce) = announce.take_if(|_| event.name.as_deref() == Some("endpoint")) {
                    _ = announce.send(event.data.unwrap_or_default());
                } else if let Some(message) = event.take_message() {
                    tap.frame(message);
                }
            });
            tap.end(events.await);
        });
        let endpoint = announced.await.context("the event stream ended without an `endpoint` event")?;
        let endpoint = url.join(String::from_utf8_lossy(&endpoint).trim())?;
        ensure!(endpoint.origin() == url.origin(), "the `endpoint` event names another origin");

        Ok(Self::duplex(|mut queue| async move {
            let _reader = reader;
            // One after another, since nothing else keeps POSTs in order.
            while let Some(chunks) = queue.recv().await {
                let mut headers = shared.get();
                headers.insert(CONTENT_TYPE, HeaderValue::from_static(header::JSON));
                let response = client.fetch(&Method::POST, &endpoint, &headers, chunks.concat().into()).await;
                if let Some((head, _)) = response.ok().filter(|r| !r.status().is_success()).map(|r| r.into_parts()) {
                    refusals
                        .emit(Body::Response(Arc::new(ResponseHead { status: head.status, headers: head.headers })));
                }
            }
        }))
    }

    pub fn send(&self, parcel: Parcel) {
        match (&self.way, parcel.http) {
            (Way::Duplex { outbox, .. }, _) => _ = outbox.lock().unwrap().as_ref().map(|out| out.send(parcel.chunks)),
            (Way::Streamable { client, url, tap, exchanges }, http) => {
                let (exchange, head) = http.expect("Streamable HTTP needs a request head");
                let (client, mut url, tap) = (client.spelling(parcel.spellings), url.clone(), tap.within(exchange));
                url.set_query(head.target.split_once('?').map(|(_, query)| query).or(url.clone().query()));
                let task = spawn(async move {
                    tap.end(round_trip(&client, &url, &head, parcel.chunks.concat().into(), parcel.slot, &tap).await);
                });
                exchanges.lock().unwrap().insert(exchange, task);
            }
        }
    }

    /// Lets go of an exchange, which drops its connection if the response is still open.
    pub fn hang_up(&self, exchange: Exchange) {
        if let Way::Streamable { exchanges, .. } = &self.way {
            exchanges.lock().unwrap().remove(&exchange);
        }
    }

    /// Ends the server's input once everything queued has been written.
    pub async fn shut_down(&self, how: Shutdown) {
        if let Way::Duplex { outbox, .. } = &self.way {
            outbox.lock().unwrap().take();
        }
        if let Some(child) = &self.child {
            child.shut_down(how).await;
        }
    }

    /// The same, and waits until the process of a stdio server is gone.
    pub async fn close(&self, how: Shutdown) {
        self.shut_down(how).await;
        if let Some(child) = &self.child {
            child.gone().await;
        }
    }
}

async fn round_trip(
    client: &HttpClient,
    url: &Url,
    head: &RequestHead,
    body: Bytes,
    slot: Option<OwnedSemaphorePermit>,
    tap: &Tap,
) -> Result<()> {
    let (parts, body) = client.fetch(&head.method, url, &head.headers, body).await?.into_parts();
    drop(slot);
    let streams = header::media_type(&parts.headers).is_some_and(|kind| kind == header::EVENT_STREAM);
    tap.emit(Body::Response(Arc::new(ResponseHead { status: parts.status, headers: parts.headers })));
    if streams { read_events(body, |event| tap.sse(event)).await } else { tap.read_whole(body).await }
}
