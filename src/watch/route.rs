//! Tells apart the sessions of all the clients that use one HTTP proxy.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use http::{Method, StatusCode};
use serde_json::Value;

use super::record::{Record, warn};
use super::revision::asks_modern;
use crate::spec::Transport;
use crate::wire::{Body, Event, Exchange, Kind, RequestHead, Side, header};

/// Some rules are about the requests that follow the end of a session, so this many ended ones stay known.
const KEPT_ENDED: usize = 256;

/// How later requests find their session. The bytes are copies, since a `HeaderValue` keeps hyper's whole buffer alive.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Name {
    Id(Box<[u8]>),
    /// Where the client of an HTTP+SSE stream posts.
    Endpoint(String),
    /// Without an id, only its `User-Agent` tells one client from another.
    Agent {
        agent: Option<Box<[u8]>>,
        is_modern: bool,
    },
}

/// What an exchange is in its session.
enum Role {
    Streamable { is_initialize: bool, is_delete: bool, id: Option<Name>, request: Option<Value> },
    SseStream { endpoint: Name },
    SsePost,
}

/// A session is closed when neither a name nor an open exchange leads to it.
#[derive(Default)]
struct Usage {
    references: usize,
    has_id: bool,
    open_requests: Vec<Value>,
}

#[derive(Default)]
pub struct Router {
    path: String,
    /// The events that are held until the body shows what a POST is, or the first event what a GET is.
    undecided: HashMap<Exchange, (Arc<RequestHead>, Vec<Event>)>,
    routes: HashMap<Exchange, (u64, Role)>,
    names: HashMap<Name, u64>,
    sessions: HashMap<u64, Usage>,
    ended: VecDeque<Name>,
    begun: u64,
    has_warned: bool,
}

type Out<'a> = &'a mut dyn FnMut(Record);

impl Router {
    pub fn new(path: &str) -> Self {
        Self { path: path.trim_end_matches('/').to_owned(), ..Self::default() }
    }

    /// Other requests, such as those for a token, are neither judged nor saved.
    pub fn is_mcp(&self, head: &RequestHead) -> bool {
        let path = head.path().trim_end_matches('/');
        (path == self.path && [Method::POST, Method::GET, Method::DELETE].contains(&head.method))
            || self.names.contains_key(&Name::Endpoint(head.target.clone()))
    }

    pub fn route(&mut self, event: Event, out: Out) {
        let Some(exchange) = event.exchange else {
            return out(Record::Event { session: 0, transport: Transport::Stdio, event });
        };
        if let Body::Request(head) = &event.body {
            match self.names.get(&Name::Endpoint(head.target.clone())) {
                Some(&session) if head.method == Method::POST => {
                    self.hold(session);
                    self.routes.insert(exchange, (session, Role::SsePost));
                }
                _ => _ = self.undecided.insert(exchange, (Arc::clone(head), vec![event])),
            }
            return;
        }
        if let Some((head, held)) = self.undecided.get_mut(&exchange) {
            let may_be_sse = head.method == Method::GET && !head.headers.contains_key(header::SESSION_ID);
            if may_be_sse && matches!(event.body, Body::Response(_)) {
                return held.push(event);
            }
        }
        let is_end = matches!(event.body, Body::End(_));
        let (route, held) = match self.undecided.remove(&exchange) {
            Some((head, held)) => (self.decide(&head, &event, out), held),
            None => (self.routes.remove(&exchange), Vec::new()),
        };
        let Some((session, role)) = route else { return };
        for event in held.into_iter().chain([event]) {
            self.pass(session, &role, event, out);
        }
        if is_end {
            self.end(session, role, out);
        } else {
            self.routes.insert(exchange, (session, role));
        }
    }

    fn decide(&mut self, head: &RequestHead, event: &Event, out: Out) -> Option<(u64, Role)> {
        if let Body::Sse(sse) = &event.body
            && head.method == Method::GET
            && sse.name.as_deref() == Some("endpoint")
        {
            let announced = String::from_utf8_lossy(sse.data.as_ref()?);
            let url = url::Url::parse("http://localhost").ok()?.join(&head.target).ok()?.join(announced.trim()).ok()?;
            let endpoint = Name::Endpoint(url[url::Position::BeforePath..url::Position::AfterQuery].to_owned());
            let session = self.begin(Some(endpoint.clone()), out);
            return Some((self.hold(session), Role::SseStream { endpoint }));
        }
        let value = |name| head.headers.get(name).map(|value| Box::from(value.as_bytes()));
        let message = event.frame().and_then(|frame| frame.messages().next());
        let is_initialize = message.is_some_and(|message| message.method() == Some("initialize"));
        let request = message.filter(|message| message.kind() == Kind::Request).and_then(|it| it.id()).cloned();
        let is_modern = !is_initialize && asks_modern(Some(&head.headers), message);
        let agent = Name::Agent { agent: value("user-agent"), is_modern };
        let id = value(header::SESSION_ID).filter(|_| !is_initialize && !is_modern).map(Name::Id);
        // Nothing shows that this comes from the client of a session: it may be a health check.
        let is_bare = message.is_none() && !head.headers.contains_key(header::PROTOCOL_VERSION);
        let session = match (&id, self.names.get(id.as_ref().unwrap_or(&agent)).copied()) {
            (Some(_), Some(known)) => known,
            (Some(_), None) => {
                if !std::mem::replace(&mut self.has_warned, true) {
                    warn("a session whose start was not seen passes unjudged; connect its client again");
                }
                return None;
            }
            (None, Some(shared)) if !is_initialize => {
                let usage = self.sessions.get(&shared)?;
                // Two clients that look alike may use the same request id at once.
                let is_in_use = request.as_ref().is_some_and(|id| usage.open_requests.contains(id));
                if is_in_use || (is_bare && usage.has_id) { self.begin(None, out) } else { shared }
            }
            (None, _) => self.begin(Some(agent), out),
        };
        self.sessions.entry(session).or_default().open_requests.extend(request.clone());
        let is_delete = head.method == Method::DELETE;
        Some((self.hold(session), Role::Streamable { is_initialize, is_delete, id, request }))
    }

    fn pass(&mut self, session: u64, role: &Role, event: Event, out: Out) {
        let counts = match (role, &event.body) {
            (&Role::Streamable { is_initialize, is_delete, ref id, .. }, body) => {
                if let Body::Response(head) = body {
                    if let Some(new) = head.headers.get(header::SESSION_ID).filter(|_| is_initialize) {
                        self.name(Name::Id(new.as_bytes().into()), session, out);
                        self.sessions.entry(session).or_default().has_id = true;
                    }
                    let is_over = head.status == StatusCode::NOT_FOUND || (is_delete && head.status.is_success());
                    if let Some(id) = id.as_ref().filter(|id| is_over && !self.ended.contains(id)) {
                        self.retire(id.clone(), out);
                    }
                }
                return out(Record::Event { session, transport: Transport::Http, event });
            }
            (Role::SseStream { .. }, body) => matches!(body, Body::Frame(_) | Body::End(_)),
            (Role::SsePost, Body::Response(head)) => !head.status.is_success(),
            (Role::SsePost, body) => matches!(body, Body::Frame(_)) && event.from == Side::Client,
        };
        if counts {
            out(Record::Event { session, transport: Transport::Sse, event: Event { exchange: None, ..event } });
        }
    }

    fn end(&mut self, session: u64, role: Role, out: Out) {
        match role {
            Role::Streamable { request, .. } => {
                let open = &mut self.sessions.entry(session).or_default().open_requests;
                if let Some(at) = open.iter().position(|id| Some(id) == request.as_ref()) {
                    open.swap_remove(at);
                }
            }
            Role::SseStream { endpoint } if self.names.get(&endpoint) == Some(&session) => {
                self.names.remove(&endpoint);
                self.release(session, out);
            }
            _ => {}
        }
        self.release(session, out);
    }

    fn begin(&mut self, name: Option<Name>, out: Out) -> u64 {
        self.begun += 1;
        if let Some(name) = name {
            self.name(name, self.begun, out);
        }
        self.begun
    }

    fn name(&mut self, name: Name, session: u64, out: Out) {
        self.hold(session);
        self.ended.retain(|ended| *ended != name);
        if let Some(previous) = self.names.insert(name, session) {
            self.release(previous, out);
        }
    }

    fn retire(&mut self, id: Name, out: Out) {
        self.ended.push_back(id);
        if self.ended.len() > KEPT_ENDED
            && let Some(oldest) = self.ended.pop_front().and_then(|id| self.names.remove(&id))
        {
            self.release(oldest, out);
        }
    }

    fn hold(&mut self, session: u64) -> u64 {
        self.sessions.entry(session).or_default().references += 1;
        session
    }

    fn release(&mut self, session: u64, out: Out) {
        let Some(usage) = self.sessions.get_mut(&session) else { return };
        usage.references -= 1;
        if usage.references == 0 {
            self.sessions.remove(&session);
            out(Record::Closed(session));
        }
    }
}
