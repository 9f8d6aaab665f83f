//! Streamable HTTP in both eras: stateless requests, and legacy sessions with their standalone streams.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use http::{HeaderValue, Method, StatusCode};

use super::headers::{self, Refusal, refuse};
use super::mock::{Mock, dispatch};
use super::reply::{Deliveries, Exchange, Reply};
use super::streams::Streams;
use crate::reference::fault::{Delivery, Ending};
use crate::reference::server::catalog::CATALOG;
use crate::reference::server::{Connection, Switch, validation};
use crate::reference::{locked, random_id};
use crate::spec::{Revision, code};
use crate::transport::header_case;
use crate::transport::listen::http::{Body, BodyWriter, Request, Response};
use crate::wire::{Kind, Message, header};

/// Past this, the oldest session ends.
const MAX_SESSIONS: usize = 4096;
/// The errors that only the stateless revisions have.
const STATELESS_ERRORS: [i64; 3] = [code::MISSING_CLIENT_CAPABILITY, code::UNSUPPORTED_VERSION, code::HEADER_MISMATCH];

pub struct Endpoint {
    mock: Mock,
    path: String,
    sessions: Mutex<VecDeque<(String, Client)>>,
    /// The streams of all stateless requests.
    stateless: Arc<Mutex<Streams>>,
}

/// A legacy session, or one stateless request.
#[derive(Clone)]
struct Client {
    connection: Arc<Connection>,
    streams: Arc<Mutex<Streams>>,
}

/// Cancels a stateless request when its response is no longer awaited.
struct CancelOnDrop(Arc<Connection>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.abandon();
    }
}

impl Endpoint {
    pub fn new(mock: Mock, path: &str) -> Arc<Self> {
        Arc::new(Self { mock, path: path.to_owned(), sessions: Mutex::default(), stateless: Arc::default() })
    }

    pub async fn handle(self: Arc<Self>, request: Request) -> Response {
        let request = if self.mock.is_enabled(Switch::HeaderCase) { request } else { case_sensitive(request).await };
        let mut exchange = Exchange::new(&self.mock.injector, request);
        if exchange.arrival.ignored {
            return std::future::pending().await;
        }
        let allow = if self.is_stateless(&exchange) { "POST" } else { "GET, POST, DELETE" };
        if let Some(protection) = &self.mock.protection {
            match protection.admit(&exchange).await {
                Ok(principal) => exchange.principal = Some(principal),
                Err(reply) => return exchange.finish(Ok(*reply), allow).await,
            }
        }
        exchange.finish(self.route(&exchange).await, allow).await
    }

    async fn route(&self, exchange: &Exchange) -> Result<Reply, Refusal> {
        let (given, switches) = (&exchange.head.headers, exchange.switches);
        headers::origin(given, switches)?;
        if exchange.head.path() != self.path {
            return Ok(Reply::empty(StatusCode::NOT_FOUND));
        }
        if exchange.head.method == Method::POST {
            headers::accept(given, &[header::JSON, header::EVENT_STREAM], switches)?;
            headers::content_type(given, switches)?;
        }
        match (exchange.head.method.as_str(), self.is_stateless(exchange)) {
            ("POST", true) => self.post_stateless(exchange).await,
            ("POST", false) => self.post_in_session(exchange).await,
            ("GET", false) => self.get(exchange),
            ("DELETE", false) => self.delete(exchange),
            _ => Ok(Reply::empty(StatusCode::METHOD_NOT_ALLOWED)),
        }
    }

    fn is_stateless(&self, exchange: &Exchange) -> bool {
        let (server, message) = (&self.mock.server, exchange.message());
        let is_legacy = |version: &str| version.parse::<Revision>().is_ok_and(|revision| !revision.is_modern());
        let looks_legacy = message.method() == Some("initialize")
            || exchange.header(header::SESSION_ID).is_some()
            || exchange.header(header::PROTOCOL_VERSION).is_none_or(is_legacy);
        !server.modern().is_empty()
            && (server.legacy().is_empty() || validation::has_modern_meta(message) || !looks_legacy)
    }

    async fn post_stateless(&self, exchange: &Exchange) -> Result<Reply, Refusal> {
        let (server, message, switches) = (&self.mock.server, exchange.message(), exchange.switches);
        let refusal = refuse(StatusCode::BAD_REQUEST, "A client sends no responses in this revision");
        switches.check(Switch::RefuseResponses, message.kind() != Kind::Response, refusal)?;
        let is_request = message.kind() == Kind::Request && validation::envelope(message, switches).is_ok();
        if is_request {
            let checked = headers::mirrors(server, &exchange.head.headers, Message(&exchange.sent), switches);
            checked.map_err(|error| (StatusCode::BAD_REQUEST, error))?;
        }
        let malformed = is_request && validation::modern(server, message, switches).is_err();
        let client = Client { connection: server.connect_stateless(), streams: self.stateless.clone() };
        let status = |code| match code {
            code::METHOD_NOT_FOUND => StatusCode::NOT_FOUND,
            _ if malformed || STATELESS_ERRORS.contains(&code) => StatusCode::BAD_REQUEST,
            _ => status_of_error(code),
        };
        Ok(client.post(exchange, false, status).await)
    }

    async fn post_in_session(&self, exchange: &Exchange) -> Result<Reply, Refusal> {
        if let Err(error) = validation::parsed(&exchange.arrival.frame) {
            exchange.switches.check(Switch::ParseError, false, || (StatusCode::BAD_REQUEST, error))?;
        }
        let opens = exchange.message().method() == Some("initialize") && exchange.header(header::SESSION_ID).is_none();
        let client = if opens { self.new_session(exchange) } else { self.session(exchange)? };
        let mut reply = client.post(exchange, true, status_of_error).await;
        if !exchange.switches.is_enabled(Switch::SessionStays) {
            self.forget(&client);
        }
        if opens && client.connection.revision().is_some() {
            let id = random_id();
            reply.response.headers_mut().insert(header::SESSION_ID, HeaderValue::from_str(&id).expect("it is Base64"));
            let mut sessions = locked(&self.sessions);
            sessions.push_back((id, client));
            let surplus = sessions.len().saturating_sub(MAX_SESSIONS);
            sessions.drain(..surplus).for_each(|(_, oldest)| oldest.end());
        }
        Ok(reply)
    }

    fn get(&self, exchange: &Exchange) -> Result<Reply, Refusal> {
        headers::accept(&exchange.head.headers, &[header::EVENT_STREAM], exchange.switches)?;
        let client = self.session(exchange)?;
        let last_event = exchange.header(header::LAST_EVENT_ID);
        let resumed = last_event.and_then(|id| locked(&client.streams).resume(id, exchange.switches));
        Ok(Reply::events(resumed.unwrap_or_else(|| client.open(exchange, true).1), Arc::default()))
    }

    fn delete(&self, exchange: &Exchange) -> Result<Reply, Refusal> {
        let client = self.session(exchange)?;
        if exchange.switches.is_enabled(Switch::SessionDelete) {
            self.forget(&client);
            client.end();
        }
        Ok(Reply::empty(StatusCode::OK))
    }

    fn forget(&self, client: &Client) {
        locked(&self.sessions).retain(|(_, other)| !Arc::ptr_eq(&other.connection, &client.connection));
    }

    fn new_session(&self, exchange: &Exchange) -> Client {
        let (streams, switches) = (Arc::new(Mutex::new(Streams::resumable())), exchange.switches);
        let standalone = streams.clone();
        Client { connection: self.mock.connect(move |sent| locked(&standalone).announce(sent, switches)), streams }
    }

    fn session(&self, exchange: &Exchange) -> Result<Client, Refusal> {
        let (switches, sessions) = (exchange.switches, locked(&self.sessions));
        let is_spoken = |version: &str| self.mock.server.legacy().iter().any(|revision| revision.as_str() == version);
        let refusal = refuse(StatusCode::BAD_REQUEST, "This MCP-Protocol-Version is not supported");
        let version = exchange.header(header::PROTOCOL_VERSION);
        switches.check(Switch::SessionVersion, version.is_none_or(is_spoken), refusal)?;
        let id = exchange.header(header::SESSION_ID);
        let is_own = |client: &Client| {
            client.connection.principal.get() == exchange.principal.as_ref()
                || !switches.is_enabled(Switch::SessionPrincipal)
        };
        let found = sessions.iter().find(|(known, client)| Some(known.as_str()) == id && is_own(client));
        let (switch, refusal) = match id {
            Some(_) => (Switch::SessionKnown, refuse(StatusCode::NOT_FOUND, "Session not found")),
            None => (Switch::SessionRequired, refuse(StatusCode::BAD_REQUEST, "The Mcp-Session-Id header is missing")),
        };
        switches.check(switch, found.is_some(), refusal)?;
        Ok(found.or(sessions.back()).map_or_else(|| self.new_session(exchange), |(_, client)| client.clone()))
    }
}

fn status_of_error(code: i64) -> StatusCode {
    if matches!(code, code::PARSE_ERROR | code::INVALID_REQUEST) { StatusCode::BAD_REQUEST } else { StatusCode::OK }
}

/// Ignores each header whose name starts with `mcp-` in lower case.
async fn case_sensitive(request: Request) -> Request {
    let (mut head, body) = request.into_parts();
    let names = header_case::names_in(head.clone()).await.unwrap_or_default();
    for name in names.iter().filter(|name| name.starts_with("mcp-")) {
        head.headers.remove(name);
    }
    Request::from_parts(head, body)
}

impl Client {
    /// Answers with JSON if the response is all there is to send, and otherwise with a stream.
    async fn post(&self, exchange: &Exchange, is_resumable: bool, status: impl Fn(i64) -> StatusCode) -> Reply {
        let cancel_on_drop = (!is_resumable).then(|| CancelOnDrop(self.connection.clone()));
        exchange.principal.iter().for_each(|principal| _ = self.connection.principal.set(principal.clone()));
        let (sink, mut deliveries) = exchange.channel();
        dispatch(&exchange.arrival, &self.connection, sink);
        let message = exchange.message();
        // A session's tool calls stream from the start, so that they can be resumed.
        let streams_at_once = is_resumable
            && message.method() == Some("tools/call")
            && message.kind() == Kind::Request
            && validation::envelope(message, exchange.switches).is_ok();
        let first = if streams_at_once { None } else { self.first_delivery(&mut deliveries).await };
        let has_request = exchange.arrival.frame.messages().any(|message| message.kind() == Kind::Request);
        let opening = match &first {
            Some(Delivery::Message(only)) if only.stands_alone => {
                let status = Message(&only.original).error_code().map_or(StatusCode::OK, status);
                return Reply::json(status, only.bytes.clone(), only.original.clone());
            }
            Some(Delivery::Message(message)) => message.original.clone(),
            None if !has_request => return Reply::empty(StatusCode::ACCEPTED),
            _ => Arc::default(),
        };
        let (number, body, gone) = self.open(exchange, message.method() == Some("subscriptions/listen"));
        let tool = message.subject().zip(self.connection.revision()).and_then(|(name, at)| CATALOG.tool(name, at));
        if streams_at_once && tool.is_some_and(|tool| tool.reconnects) {
            locked(&self.streams).disconnect(number);
        }
        let streams = self.streams.clone();
        first.into_iter().for_each(|delivery| locked(&streams).deliver(number, delivery));
        let relay = async move {
            while let Some(delivery) = deliveries.recv().await {
                let is_last = !is_resumable && matches!(delivery, Delivery::Ending(Ending::End));
                locked(&streams).deliver(number, delivery);
                if is_last {
                    break;
                }
            }
            locked(&streams).end(number);
        };
        // Only in the stateless revisions does a disconnect cancel the request.
        if is_resumable && exchange.switches.is_enabled(Switch::SurviveDisconnect) {
            tokio::spawn(relay);
        } else {
            let outlives_client = exchange.switches.is_enabled(Switch::OutliveClient);
            tokio::spawn(async move {
                tokio::select! {
                    biased;
                    () = relay => {}
                    () = gone.disconnected() => if !outlives_client { std::process::exit(1) },
                }
                drop(cancel_on_drop);
            });
        }
        Reply::events(body, opening)
    }

    async fn first_delivery(&self, deliveries: &mut Deliveries) -> Option<Delivery> {
        loop {
            match deliveries.recv().await? {
                aside @ Delivery::Aside(_) => locked(&self.streams).deliver(0, aside),
                delivery => return Some(delivery),
            }
        }
    }

    fn open(&self, exchange: &Exchange, standalone: bool) -> (u64, Body, BodyWriter) {
        let (writer, body) = Body::streamed();
        let mut streams = locked(&self.streams);
        let number = streams.open(writer.clone(), standalone);
        // Clients of older revisions take an event without data for a broken message.
        if self.connection.revision() >= Some(Revision::V2025_11_25) && exchange.switches.is_enabled(Switch::Priming) {
            streams.prime(number, exchange.switches);
        }
        (number, body, writer)
    }

    fn end(&self) {
        self.connection.abandon();
        locked(&self.streams).end_all();
    }
}
