//! The HTTP+SSE transport of 2024-11-05: one event stream for all of the server's messages, and an address to post to.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use http::StatusCode;
use tokio::sync::mpsc;

use super::headers::{self, Refusal, refuse};
use super::mock::{Mock, dispatch};
use super::reply::{Exchange, Reply};
use super::streams::Streams;
use crate::reference::fault::Delivery;
use crate::reference::server::{Connection, Switch};
use crate::reference::{locked, random_id};
use crate::transport::listen::http::{Body, Request, Response};
use crate::wire::SseEvent;

const POST_PATH: &str = "/messages";

pub struct Endpoint {
    mock: Mock,
    path: String,
    /// By the address that they post to.
    clients: Mutex<HashMap<String, Client>>,
}

/// A connection, and the way to its event stream.
type Client = (Arc<Connection>, mpsc::UnboundedSender<Delivery>);

impl Endpoint {
    pub fn new(mock: Mock, path: &str) -> Arc<Self> {
        Arc::new(Self { mock, path: path.to_owned(), clients: Mutex::default() })
    }

    pub async fn handle(self: Arc<Self>, request: Request) -> Response {
        let exchange = Exchange::new(&self.mock.injector, request);
        let allow = if exchange.head.path() == POST_PATH { "POST" } else { "GET" };
        let outcome =
            headers::origin(&exchange.head.headers, exchange.switches).and_then(|()| match exchange.head.path() {
                path if path != POST_PATH && path != self.path => Ok(Reply::empty(StatusCode::NOT_FOUND)),
                _ if exchange.head.method != allow => Ok(Reply::empty(StatusCode::METHOD_NOT_ALLOWED)),
                POST_PATH => self.post(&exchange),
                _ => Ok(self.connect()),
            });
        exchange.finish(outcome, allow).await
    }

    fn connect(self: &Arc<Self>) -> Reply {
        let address = format!("{POST_PATH}?sessionId={}", random_id());
        let (writer, body) = Body::streamed();
        let name = Some("endpoint".to_owned());
        writer.write(SseEvent { name, data: Some(address.clone().into()), ..SseEvent::default() }.encode());
        let (stream, mut deliveries) = mpsc::unbounded_channel();
        let unsolicited = stream.clone();
        let connection = self.mock.connect(move |delivery| _ = unsolicited.send(delivery));
        locked(&self.clients).insert(address.clone(), (connection.clone(), stream));
        let endpoint = self.clone();
        tokio::spawn(async move {
            let mut streams = Streams::default();
            let number = streams.open(writer.clone(), true);
            while streams.is_connected(number) {
                match tokio::select! { next = deliveries.recv() => next, () = writer.disconnected() => None } {
                    Some(Delivery::Aside(message)) => streams.deliver(number, Delivery::Message(message)),
                    Some(delivery) => streams.deliver(number, delivery),
                    None => break,
                }
            }
            locked(&endpoint.clients).remove(&address);
            connection.abandon();
        });
        Reply::events(body, Arc::default())
    }

    fn post(&self, exchange: &Exchange) -> Result<Reply, Refusal> {
        headers::content_type(&exchange.head.headers, exchange.switches)?;
        let client = locked(&self.clients).get(&exchange.head.target).cloned();
        let refusal = refuse(StatusCode::NOT_FOUND, "Session not found");
        exchange.switches.check(Switch::SessionKnown, client.is_some(), refusal)?;
        if let Some((connection, stream)) = client {
            dispatch(&exchange.arrival, &connection, exchange.arrival.context.sink(move |sent| _ = stream.send(sent)));
        }
        Ok(Reply::empty(StatusCode::ACCEPTED))
    }
}
