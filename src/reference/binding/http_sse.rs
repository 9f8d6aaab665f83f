//! The HTTP+SSE transport of 2024-11-05: one event stream for all of the server's messages, and an address to post to.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use http::StatusCode;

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

#[derive(Clone)]
struct Client {
    connection: Arc<Connection>,
    deliver: Arc<dyn Fn(Delivery) + Send + Sync>,
}

impl Endpoint {
    pub fn new(mock: Mock, path: &str) -> Arc<Self> {
        Arc::new(Self { mock, path: path.to_owned(), clients: Mutex::default() })
    }

    pub async fn handle(self: Arc<Self>, request: Request) -> Response {
        let exchange = Exchange::new(&self.mock.injector, request);
        let allow = if exchange.path() == POST_PATH { "POST" } else { "GET" };
        let outcome = headers::origin(&exchange.head.headers, exchange.switches).and_then(|()| match exchange.path() {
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
        writer.write(SseEvent { name: Some("endpoint".to_owned()), ..SseEvent::message(address.clone()) }.encode());
        let mut streams = Streams::default();
        let (number, streams) = (streams.open(writer.clone(), true), Mutex::new(streams));
        let ended = tokio_util::sync::CancellationToken::new();
        let guard = ended.clone();
        let deliver = Arc::new(move |delivery| {
            let mut streams = locked(&streams);
            streams.deliver(
                number,
                if let Delivery::Aside(message) = delivery { Delivery::Message(message) } else { delivery },
            );
            if !streams.is_connected(number) {
                guard.cancel();
            }
        });
        let unsolicited = deliver.clone();
        let connection = self.mock.server.connect(self.mock.injector.sink(move |delivery| unsolicited(delivery)));
        locked(&self.clients).insert(address.clone(), Client { connection, deliver });
        let endpoint = self.clone();
        tokio::spawn(async move {
            ended.run_until_cancelled(writer.disconnected()).await;
            locked(&endpoint.clients).remove(&address).inspect(|client| client.connection.abandon());
        });
        Reply::events(body, Arc::default())
    }

    fn post(&self, exchange: &Exchange) -> Result<Reply, Refusal> {
        headers::content_type(&exchange.head.headers, exchange.switches)?;
        let Some(Client { connection, deliver }) = locked(&self.clients).get(&exchange.head.target).cloned() else {
            return match exchange.switches.is_enabled(Switch::SessionKnown) {
                true => Err(refuse(StatusCode::NOT_FOUND, "Session not found")),
                false => Ok(Reply::empty(StatusCode::ACCEPTED)),
            };
        };
        dispatch(&exchange.arrival, &connection, exchange.arrival.context.sink(move |delivery| deliver(delivery)));
        Ok(Reply::empty(StatusCode::ACCEPTED))
    }
}
