//! The reference client's connection. Whatever passes it, in either direction, passes the faults too.

use std::sync::{Arc, mpsc};
use tokio::time::Instant;

use bytes::Bytes;
use http::{HeaderMap, Method, StatusCode};
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::{Client, Switch};
use crate::reference::fault::Delivery;
use crate::spec::Transport;
use crate::transport::{EventSink, Host, Link, Outbound, Shutdown};
use crate::wire::{Body, Event, Exchange, Frame, RequestHead, Side};

pub struct Line<'a> {
    client: &'a Client,
    link: Link,
    events: UnboundedReceiver<Event>,
    pub transport: Transport,
    pub target: String,
    /// Sent with each HTTP request. Credentials belong here.
    pub headers: HeaderMap,
    exchanges: u64,
    /// The server has ended the one channel.
    pub ended: bool,
}

impl<'a> Line<'a> {
    pub async fn dial(client: &'a Client, host: &Host) -> anyhow::Result<Self> {
        let (sender, events) = unbounded_channel();
        let link = host
            .connect(&host.address, EventSink::new(Instant::now(), Side::Server, move |event| _ = sender.send(event)))
            .await?;
        let target = host.address.url().map(|url| url.path().to_owned()).unwrap_or_default();
        let (transport, headers) = (host.address.transport(), host.headers.get());
        Ok(Self { client, link, events, transport, target, headers, exchanges: 0, ended: false })
    }

    /// Sends a message or, given null, an HTTP request without a body. Returns the HTTP exchange, if there is one.
    pub fn send(&mut self, method: Method, message: &Value, mut headers: HeaderMap) -> Option<Exchange> {
        let (context, (sender, deliveries)) = (self.client.injector.unprompted(), mpsc::channel());
        headers.extend(self.headers.clone());
        context.head(&mut StatusCode::default(), &mut headers, message);
        let head = Arc::new(RequestHead { method, target: self.target.clone(), headers });
        if message.is_null() {
            return self.transmit(Bytes::new(), &head);
        }
        context.sink(move |delivery| _ = sender.send(delivery))(message.clone());
        let bodies = deliveries.try_iter().filter_map(|delivery| match delivery {
            Delivery::Message(message) => Some(message.bytes),
            _ => None,
        });
        bodies.fold(None, |_, body| self.transmit(body, &head))
    }

    fn transmit(&mut self, body: Bytes, head: &Arc<RequestHead>) -> Option<Exchange> {
        self.exchanges += 1;
        let exchange = (self.transport == Transport::Http).then_some(Exchange(self.exchanges));
        let http = exchange.map(|exchange| (exchange, Arc::clone(head)));
        self.link.send(Outbound { chunks: vec![body], http, header_names: Vec::new(), permit: None });
        exchange
    }

    /// The next thing that the server sends. It may be dropped at any point without losing anything.
    pub async fn next(&mut self) -> Event {
        loop {
            let Some(mut event) = self.events.recv().await else { return std::future::pending().await };
            match &event.body {
                Body::Frame(frame) => {
                    let arrival = self.client.injector.arrive(Frame::clone(frame), None);
                    let is_split = String::from_utf8_lossy(&frame.bytes).contains('\u{2028}');
                    if arrival.ignored || (is_split && !self.client.is_enabled(Switch::WholeLines)) {
                        continue;
                    }
                    event.body = match arrival.rejected {
                        true => Body::End(Some("a message could not be decoded".into())),
                        false => Body::Frame(Arc::new(arrival.frame)),
                    };
                }
                Body::End(_) => self.ended |= event.exchange.is_none(),
                _ => {}
            }
            return event;
        }
    }

    pub fn hang_up(&self, exchange: Exchange) {
        self.link.hang_up(exchange);
    }

    pub fn server_has_logged(&self) -> bool {
        self.link.process().is_some_and(|process| !process.stderr_tail().is_empty())
    }

    pub async fn close(self) {
        self.link
            .close(if self.client.is_enabled(Switch::CloseInput) { Shutdown::default() } else { Shutdown::Terminate })
            .await;
    }
}
