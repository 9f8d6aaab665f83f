//! Tells apart the sessions of all the clients that use one HTTP proxy.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use http::{HeaderValue, Method};
use serde_json::Value;

use super::session::asks_modern;
use super::{Record, say};
use crate::spec::Transport;
use crate::wire::{Body, Event, Exchange, Kind, RequestHead, header};

/// Of more, the one that has been quiet longest is closed.
pub const MAX_SESSIONS: usize = 256;

/// How later requests find a session.
#[derive(PartialEq, Eq, Hash)]
enum Name {
    Id(HeaderValue),
    /// Where the client of an HTTP+SSE stream posts.
    Endpoint(String),
    /// Without an id, only its `User-Agent` tells one client from another.
    Agent {
        agent: Option<HeaderValue>,
        is_modern: bool,
    },
}

enum Route {
    /// Until the body shows what a POST is, or the first event what a GET is.
    Held(Arc<RequestHead>, Vec<Event>),
    Streamable {
        session: u64,
        opens: bool,
        request: Option<Value>,
    },
    /// The stream of HTTP+SSE, or a POST to its endpoint. Only the messages count.
    Sse {
        session: u64,
        is_stream: bool,
    },
}

#[derive(Default)]
pub struct Router {
    path: String,
    routes: HashMap<Exchange, Route>,
    names: HashMap<Name, u64>,
    /// When each open session was last used.
    sessions: BTreeMap<u64, std::time::Duration>,
    begun: u64,
    has_met_stranger: bool,
}

type Out<'a> = &'a mut dyn FnMut(Record);

impl Router {
    pub fn new(path: &str) -> Self {
        Self { path: path.trim_end_matches('/').to_owned(), ..Self::default() }
    }

    /// Whether a request is one of MCP's. Those that fetch a token, for example, are neither judged nor saved.
    pub fn concerns(&self, head: &RequestHead) -> bool {
        let path = head.target.split('?').next().unwrap_or_default().trim_end_matches('/');
        (path == self.path && [Method::POST, Method::GET, Method::DELETE].contains(&head.method))
            || self.names.contains_key(&Name::Endpoint(head.target.clone()))
    }

    pub fn route(&mut self, event: Event, out: Out) {
        let Some(exchange) = event.exchange else {
            return out(Record::Event { session: 0, transport: Transport::Stdio, event });
        };
        if let Body::Request(head) = &event.body {
            let route =
                match self.names.get(&Name::Endpoint(head.target.clone())).filter(|_| head.method == Method::POST) {
                    Some(&session) => Route::Sse { session, is_stream: false },
                    None => Route::Held(Arc::clone(head), vec![event]),
                };
            self.routes.insert(exchange, route);
            return;
        }
        let is_end = matches!(event.body, Body::End(_));
        let route = match self.routes.remove(&exchange) {
            None => None,
            Some(Route::Held(head, mut held)) => {
                let may_be_sse = head.method == Method::GET && !head.headers.contains_key(header::SESSION_ID);
                if may_be_sse && matches!(event.body, Body::Response(_)) {
                    held.push(event);
                    Some(Route::Held(head, held))
                } else {
                    let route = self.choose(&head, &event, out);
                    route
                        .inspect(|route| held.into_iter().chain([event]).for_each(|event| self.pass(route, event, out)))
                }
            }
            Some(route) => {
                self.pass(&route, event, out);
                Some(route)
            }
        };
        self.routes.extend(route.filter(|_| !is_end).map(|route| (exchange, route)));
    }

    fn choose(&mut self, head: &RequestHead, event: &Event, out: Out) -> Option<Route> {
        if let Body::Sse(sse) = &event.body
            && head.method == Method::GET
            && sse.name.as_deref() == Some("endpoint")
        {
            let announced = String::from_utf8_lossy(sse.data.as_ref()?);
            let url = url::Url::parse("http://localhost").ok()?.join(&head.target).ok()?.join(announced.trim()).ok()?;
            let name = Name::Endpoint(url[url::Position::BeforePath..url::Position::AfterQuery].to_owned());
            return Some(Route::Sse { session: self.begin(Some(name), event, out), is_stream: true });
        }
        let message = event.frame().and_then(|frame| frame.messages().next());
        let opens = message.is_some_and(|message| message.method() == Some("initialize"));
        let request = message.filter(|message| message.kind() == Kind::Request).and_then(|m| m.id()).cloned();
        let is_modern = !opens && asks_modern(Some(&head.headers), message);
        let agent = Name::Agent { agent: head.headers.get("user-agent").cloned(), is_modern };
        let id = head.headers.get(header::SESSION_ID).filter(|_| !opens && !is_modern);
        // Nothing shows that this comes from the client of a session: it may be a check of health.
        let is_bare = message.is_none() && !head.headers.contains_key(header::PROTOCOL_VERSION);
        let session = match id.map(|id| self.names.get(&Name::Id(id.clone()))) {
            Some(Some(known)) => *known,
            Some(None) => {
                if !std::mem::replace(&mut self.has_met_stranger, true) {
                    say("a session whose start was not seen passes unjudged; connect its client again");
                }
                return None;
            }
            None => match self.names.get(&agent).copied().filter(|_| !opens) {
                // Two clients that look alike may use the same id at once.
                Some(shared) if request.is_some() && self.is_open(shared, &request) => self.begin(None, event, out),
                Some(shared) if is_bare && self.has_id(shared) => self.begin(None, event, out),
                Some(shared) => shared,
                None => self.begin(Some(agent), event, out),
            },
        };
        Some(Route::Streamable { session, opens, request })
    }

    fn has_id(&self, session: u64) -> bool {
        self.names.iter().any(|(name, named)| *named == session && matches!(name, Name::Id(_)))
    }

    fn is_open(&self, within: u64, id: &Option<Value>) -> bool {
        let is_it = |route: &Route| matches!(route, Route::Streamable { session, request, .. } if *session == within && request == id);
        self.routes.values().any(is_it)
    }

    fn begin(&mut self, name: Option<Name>, event: &Event, out: Out) -> u64 {
        let quietest = self.sessions.iter().min_by_key(|(_, used)| **used).map(|(session, _)| *session);
        if let Some(session) = quietest.filter(|_| self.sessions.len() >= MAX_SESSIONS) {
            self.sessions.remove(&session);
            self.names.retain(|_, named| *named != session);
            out(Record::Closed(session));
        }
        self.begun += 1;
        self.sessions.insert(self.begun, event.at);
        self.names.extend(name.map(|name| (name, self.begun)));
        self.begun
    }

    fn pass(&mut self, route: &Route, event: Event, out: Out) {
        let (Route::Streamable { session, .. } | Route::Sse { session, .. }) = *route else { return };
        let Some(used) = self.sessions.get_mut(&session) else { return };
        *used = event.at;
        match (route, &event.body) {
            (Route::Streamable { opens, .. }, body) => {
                if let (true, Body::Response(head)) = (opens, body) {
                    self.names.extend(head.headers.get(header::SESSION_ID).map(|id| (Name::Id(id.clone()), session)));
                }
                out(Record::Event { session, transport: Transport::Http, event });
            }
            (Route::Sse { is_stream, .. }, Body::Frame(_))
                if *is_stream == (event.from == crate::wire::Side::Server) =>
            {
                out(Record::Event { session, transport: Transport::Sse, event: Event { exchange: None, ..event } });
            }
            _ => {}
        }
    }
}
