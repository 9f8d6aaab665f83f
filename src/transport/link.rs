//! One open connection to a server, over any transport.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use http::header::{ACCEPT, CONTENT_TYPE};
use http::{HeaderValue, Method};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::{OwnedSemaphorePermit, oneshot};
use tokio_util::task::AbortOnDropHandle;
use url::Url;

use super::http::{Headers, HttpClient};
use super::lines::{Queue, write_chunks};
use super::process::{Launch, Process};
use super::sink::{EventSink, read_body};
use super::stdio::{Child, Processes, Shutdown};
use crate::wire::{Body, Exchange, RequestHead, header};

/// Bytes to send. A transport with lines adds a newline, unless they end with one.
pub struct Outbound {
    pub chunks: Vec<Bytes>,
    /// Streamable HTTP needs this, and the other transports ignore it.
    pub http: Option<(Exchange, Arc<RequestHead>)>,
    /// The header names whose letter case the sender chose.
    pub header_names: Vec<String>,
    pub permit: Option<OwnedSemaphorePermit>,
}

type Task = AbortOnDropHandle<()>;

/// Dropping it closes the connection, and ends the process of a stdio server.
pub struct Link {
    channel: Channel,
    child: Option<Child>,
}

enum Channel {
    Duplex { outbox: Mutex<Option<UnboundedSender<Vec<Bytes>>>>, _task: Option<Task> },
    Streamable { client: Box<HttpClient>, url: Url, sink: EventSink, exchanges: Mutex<HashMap<Exchange, Task>> },
}

fn spawn(task: impl Future<Output = ()> + Send + 'static) -> Task {
    AbortOnDropHandle::new(tokio::spawn(task))
}

impl Link {
    pub(super) fn duplex<F: Future<Output = ()> + Send + 'static>(pump: impl FnOnce(Queue) -> F) -> Self {
        let (outbox, queue) = unbounded_channel();
        let channel = Channel::Duplex { outbox: Mutex::new(Some(outbox)), _task: Some(spawn(pump(queue))) };
        Self { channel, child: None }
    }

    pub(super) async fn stdio(processes: &Arc<Processes>, launch: &Launch, sink: EventSink) -> Result<Self> {
        let (outbox, queue) = unbounded_channel();
        let child = Some(processes.start(launch, queue, sink).await?);
        Ok(Self { channel: Channel::Duplex { outbox: Mutex::new(Some(outbox)), _task: None }, child })
    }

    /// The process of a stdio server.
    pub fn process(&self) -> Option<&Arc<Process>> {
        self.child.as_ref().map(|child| &child.process)
    }

    pub(super) fn lines(
        (reader, mut writer): (impl AsyncRead + Unpin + Send + 'static, impl AsyncWrite + Unpin + Send + 'static),
        sink: EventSink,
    ) -> Self {
        Self::duplex(|queue| async move {
            let write = async {
                _ = write_chunks(&mut writer, queue).await;
                _ = writer.shutdown().await;
            };
            tokio::join!(write, async { sink.end(sink.read_lines(reader).await) });
        })
    }

    pub(super) fn streamable(url: &Url, client: HttpClient, sink: EventSink) -> Self {
        let channel =
            Channel::Streamable { client: Box::new(client), url: url.clone(), sink, exchanges: Mutex::default() };
        Self { channel, child: None }
    }

    /// The HTTP+SSE transport: one GET stream in, and POSTs to the endpoint that it names out.
    pub(super) async fn sse(url: &Url, shared: Headers, client: HttpClient, sink: EventSink) -> Result<Self> {
        let mut headers = shared.get();
        headers.insert(ACCEPT, HeaderValue::from_static(header::EVENT_STREAM));
        let response = client.fetch(&Method::GET, url, &headers, Bytes::new()).await?;
        let is_stream = header::is_event_stream(response.headers());
        ensure!(response.status().is_success() && is_stream, "GET got HTTP {}, not an event stream", response.status());

        let (announce, announced) = oneshot::channel();
        let mut announce = Some(announce);
        let refusals = sink.clone();
        let reader = spawn(async move {
            let events = read_body(response, |body| match body {
                Body::Sse(event) => {
                    if let Some(announce) = announce.take_if(|_| event.name.as_deref() == Some("endpoint")) {
                        _ = announce.send(event.data.clone().unwrap_or_default());
                    }
                }
                frame => sink.emit(frame),
            });
            sink.end(events.await);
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
                if let Some(refusal) = response.ok().filter(|response| !response.status().is_success()) {
                    refusals.emit(Body::response(&refusal));
                }
            }
        }))
    }

    pub fn send(&self, Outbound { chunks, http, header_names, permit }: Outbound) {
        match &self.channel {
            Channel::Duplex { outbox, .. } => _ = outbox.lock().unwrap().as_ref().map(|out| out.send(chunks)),
            Channel::Streamable { client, url, sink, exchanges } => {
                let (exchange, head) = http.expect("Streamable HTTP needs a request head");
                let client = client.with_header_names(header_names);
                let mut url = url.clone();
                let sink = sink.within(exchange);
                url.set_query(head.target.split_once('?').map(|(_, query)| query).or(url.clone().query()));
                let task = spawn(async move {
                    let round_trip = async {
                        let response = client.fetch(&head.method, &url, &head.headers, chunks.concat().into()).await;
                        drop(permit);
                        let response = response?;
                        sink.emit(Body::response(&response));
                        read_body(response, |body| sink.emit(body)).await
                    };
                    sink.end(round_trip.await);
                });
                exchanges.lock().unwrap().insert(exchange, task);
            }
        }
    }

    /// Stops reading an exchange, which closes its connection if the response is still open.
    pub fn hang_up(&self, exchange: Exchange) {
        if let Channel::Streamable { exchanges, .. } = &self.channel {
            exchanges.lock().unwrap().remove(&exchange);
        }
    }

    /// Ends the server's input once everything queued has been written.
    pub async fn shut_down(&self, how: Shutdown) {
        if let Channel::Duplex { outbox, .. } = &self.channel {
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
