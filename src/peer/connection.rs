//! One connection: a stdio process, a socket, or one HTTP client with its session.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::{OwnedSemaphorePermit, watch};
use tokio::time::Instant;

use super::client::Client;
use super::envelope::{self, Sender, Session};
use super::given::resolved;
use super::interceptor::Interceptor;
use super::log::SharedLog;
use super::outgoing::Outgoing;
use super::router::Router;
use super::setup::Setup;
use crate::monitor::{self, Monitor};
use crate::spec::{Revision, Transport, code};
use crate::transport::{Address, EventSink, Headers, Host, Link, Outbound, Process, RateLimiter, Shutdown};
use crate::verdict::Verdict;
use crate::wire::{Body, Event, Exchange, Kind, Members, Message, RequestHead, Side, header};

#[derive(Debug, Clone, thiserror::Error)]
pub enum Refused {
    #[error("the call policy does not allow the tool \"{0}\"; allow it with --call")]
    Policy(String),
    #[error("{0}")]
    Unsendable(String),
}

pub(super) struct State {
    pub setup: Setup,
    pub session: Session,
    pub router: Router,
    monitor: Option<Monitor>,
    pub last_answer: Option<Instant>,
    /// When the server was last pinged for being silent. One ping serves all the requests that wait.
    pub last_ping: Option<Instant>,
    /// The server has answered nothing since it failed the check that it is alive.
    pub stalled: bool,
    /// Answers to the server's requests since this side last sent anything of its own.
    pub unprompted: usize,
    /// What to answer to the server's requests instead of the usual, by method.
    pub given_answers: Value,
    /// The GET stream of a legacy HTTP client, and how many before it the server has closed.
    pub stream: Option<SharedLog>,
    pub closed_streams: u64,
    spoke: bool,
    /// How much of the server's standard error the monitor has seen.
    log_position: Option<u64>,
    pub setup_replies: Vec<Value>,
}

pub struct Connection {
    pub client: Arc<Client>,
    pub transport: Transport,
    /// Numbers the requests that belong to no case.
    pub sender: Sender,
    pub(super) urgent_sender: Sender,
    /// Held for writing while the session is in doubt.
    pub(super) renewal: tokio::sync::RwLock<()>,
    pub(super) renewals: watch::Sender<u64>,
    link: OnceLock<Link>,
    pub(super) interceptor: Option<Arc<dyn Interceptor>>,
    pub(super) began: Instant,
    state: Mutex<State>,
    host_process: Option<Arc<Process>>,
    pub(super) limiter: Arc<RateLimiter>,
    target: String,
    headers: Headers,
    pub(super) keys: AtomicU64,
    /// Held from sending a probe until the request behind it is answered, so that errors without an id can be placed.
    pub(super) probing: tokio::sync::Mutex<()>,
    /// Held while a case gives the answers, since nothing else ties a server's request to the call that caused it.
    pub(super) answering: tokio::sync::Mutex<()>,
    /// How many changes of the tools had been announced when they were last listed.
    pub(super) listed: tokio::sync::Mutex<u64>,
    /// Requests in flight that may keep a single-threaded server from answering anything else.
    pub(super) working: AtomicUsize,
    /// A tool was given up on, and may still be blocking the server.
    pub tool_timed_out: AtomicBool,
    /// A case has ended the input or the session, so nothing more has to be answered.
    pub finished: AtomicBool,
}

impl Connection {
    /// Connects, and sends nothing yet.
    pub async fn dial(client: &Arc<Client>, host: &Host, setup: Setup) -> anyhow::Result<Arc<Self>> {
        Self::dial_through(client, host, setup, None).await
    }

    /// The same. With an interceptor the connection has no monitors, since they would not see what is on the wire.
    pub async fn dial_through(
        client: &Arc<Client>,
        host: &Host,
        setup: Setup,
        interceptor: Option<Arc<dyn Interceptor>>,
    ) -> anyhow::Result<Arc<Self>> {
        let address = match &host.address {
            Address::Sse(url) if setup.bare => Address::Http(url.clone()),
            address => address.clone(),
        };
        let transport = address.transport();
        let judging = monitor::Setup { transport, revision: setup.revision, judged: &[Side::Server] };
        let is_judged = address == host.address && interceptor.is_none();
        let monitor = is_judged.then(|| Monitor::sharing(judging, client.listed.clone()).counting(&client.usage));
        let (session, router) = Default::default();
        let connection = Arc::new(Self {
            client: Arc::clone(client),
            transport,
            sender: Sender::default(),
            urgent_sender: Sender::urgent(),
            renewal: tokio::sync::RwLock::default(),
            renewals: watch::Sender::default(),
            link: OnceLock::new(),
            interceptor,
            began: Instant::now(),
            state: Mutex::new(State {
                setup,
                session,
                router,
                monitor,
                last_answer: None,
                last_ping: None,
                stalled: false,
                unprompted: 0,
                given_answers: Value::Null,
                stream: None,
                closed_streams: 0,
                spoke: false,
                log_position: None,
                setup_replies: Vec::new(),
            }),
            host_process: host.process().cloned(),
            limiter: Arc::clone(&host.limiter),
            target: host.address.url().map(|url| url[url::Position::BeforePath..].to_owned()).unwrap_or_default(),
            headers: host.headers.clone(),
            keys: AtomicU64::new(0),
            probing: tokio::sync::Mutex::default(),
            answering: tokio::sync::Mutex::default(),
            listed: tokio::sync::Mutex::default(),
            working: AtomicUsize::new(0),
            tool_timed_out: AtomicBool::new(false),
            finished: AtomicBool::new(false),
        });
        let weak = Arc::downgrade(&connection);
        let sink = EventSink::new(connection.began, Side::Server, move |event| {
            let Some(connection) = weak.upgrade() else { return };
            match &connection.interceptor {
                None => connection.receive(&event),
                Some(interceptor) => interceptor.receive(event).iter().for_each(|event| connection.receive(event)),
            }
        });
        _ = connection.link.set(host.connect(&address, sink).await?);
        Ok(connection)
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub(super) fn link(&self) -> &Link {
        self.link.get().expect("set by `dial`")
    }

    pub fn revision(&self) -> Revision {
        self.state().setup.revision
    }

    /// Goes on as another kind of client, with no session.
    pub fn reset(&self, setup: Setup) {
        let mut state = self.state();
        state.setup = setup;
        state.session = Session::default();
    }

    /// The process that serves this connection, if mcproof launched it.
    pub fn process(&self) -> Option<&Arc<Process>> {
        self.link.get().and_then(|link| link.process()).or(self.host_process.as_ref())
    }

    /// How that process ended, such as "exited with status 1", if it has or does so in a moment.
    pub async fn exit(&self) -> Option<String> {
        self.process()?.how_it_ended().await
    }

    /// Whether it takes ordinary requests, as far as mcproof has seen to that.
    pub fn is_open(&self) -> bool {
        let state = self.state();
        (state.setup.revision.is_modern() || state.session.is_renewable) && !self.finished.load(Ordering::Relaxed)
    }

    pub fn has_ended(&self) -> bool {
        self.state().router.end.is_some()
    }

    /// Whether a limit of the server's has held a request back within this time.
    pub fn was_paused_within(&self, span: Duration) -> bool {
        self.limiter.was_paused_within(span) || self.client.limits.was_paused_within(span)
    }

    pub fn was_answered(&self) -> bool {
        self.state().last_answer.is_some()
    }

    /// Whether the server has tried to speak JSON-RPC, however badly.
    pub fn has_spoken(&self) -> bool {
        self.state().spoke
    }

    pub fn session_id(&self) -> Option<Value> {
        self.state().session.id.as_ref().map(|id| String::from_utf8_lossy(id.as_bytes()).into())
    }

    /// A filled template in this connection's envelope. Without an id, it is a notification.
    pub fn wrap(&self, id: Option<u64>, template: Value, meta: Value) -> Value {
        let State { setup, setup_replies, .. } = &*self.state();
        let mut message = envelope::wrap(setup.revision, &setup.capabilities, id, template, meta);
        if !setup_replies.is_empty()
            && let Some(arguments) = message.pointer_mut("/params/arguments")
        {
            *arguments = resolved(arguments, setup_replies);
        }
        message
    }

    /// A plain request.
    pub fn request(&self, template: Value, sender: &Sender) -> Outgoing {
        Outgoing::message(self.wrap(Some(sender.next_id()), template, Value::Null), sender)
    }

    /// Everything that is sent passes here, and so passes the call policy.
    pub(super) fn transmit(
        &self,
        outgoing: &Outgoing,
        slot: Option<&SharedLog>,
        permit: Option<OwnedSemaphorePermit>,
    ) -> Result<Option<Exchange>, Refused> {
        if let Some(tool) = outgoing.frames.iter().find_map(|frame| self.client.guard.forbidden_in_frame(frame)) {
            return Err(Refused::Policy(tool));
        }
        let http = (self.transport == Transport::Http).then(|| self.head(outgoing)).transpose()?;
        if let Some(tool) = http.as_ref().and_then(|(_, head)| self.client.guard.forbidden_in_headers(&head.headers)) {
            return Err(Refused::Policy(tool));
        }
        let exchange = http.as_ref().map(|(exchange, _)| *exchange);
        let deliberate = !outgoing.is_sound() || !outgoing.headers.is_null();
        let head = http.iter().map(|(_, head)| Body::Request(Arc::clone(head)));
        for body in head.chain(outgoing.frames.iter().cloned().map(Body::Frame)) {
            let event = Event { deliberate, case: outgoing.case.clone(), ..self.event(exchange, body) };
            self.observe(&event);
            slot.inspect(|slot| slot.change(|log| log.push(&event)));
        }
        let chunks = outgoing.chunks.clone();
        let header_names =
            outgoing.headers.as_object().into_iter().flat_map(|headers| headers.keys().cloned()).collect();
        let outbound = Outbound { chunks, http, header_names, permit };
        let send = |outbound| _ = self.link.get().inspect(|link| link.send(outbound));
        match &self.interceptor {
            None => send(outbound),
            Some(interceptor) => {
                let all = interceptor.send(outgoing.first(), outbound);
                // An HTTP request that never leaves has no response to wait for.
                if let Some(slot) = slot.filter(|_| all.is_empty() && exchange.is_some()) {
                    slot.change(|log| log.end = Some(None));
                }
                all.into_iter().for_each(send);
            }
        }
        Ok(exchange)
    }

    fn head(&self, outgoing: &Outgoing) -> Result<(Exchange, Arc<RequestHead>), Refused> {
        let (state, method) = (self.state(), outgoing.verb.clone());
        let mut headers =
            envelope::headers(state.setup.revision, &state.session, &self.client.guard, &method, outgoing.first());
        headers.extend(self.headers.get());
        envelope::replace_headers(&mut headers, &outgoing.headers).map_err(Refused::Unsendable)?;
        let exchange = Exchange(self.keys.fetch_add(1, Ordering::Relaxed));
        let target = match &outgoing.query {
            Some(query) => format!("{}{}{query}", self.target, if self.target.contains('?') { '&' } else { '?' }),
            None => self.target.clone(),
        };
        Ok((exchange, Arc::new(RequestHead { method, target, headers })))
    }

    fn event(&self, exchange: Option<Exchange>, body: Body) -> Event {
        Event::new(self.began.elapsed(), Side::Client, exchange, body)
    }

    fn observe(&self, event: &Event) {
        let state = &mut *self.state();
        // A server logs an exception before it answers with an error, but to another pipe.
        let is_failure = |message: Message| {
            message.error_code().is_some_and(|code| !(code::INVALID_PARAMS..=code::INVALID_REQUEST).contains(&code))
                || message.0.at("result").at("isError") == true
        };
        self.observe_log(state, event.frame().is_some_and(|frame| frame.messages().any(is_failure)));
        if let Some(monitor) = &mut state.monitor {
            monitor.observe(event);
        }
    }

    fn observe_log(&self, state: &mut State, is_urgent: bool) {
        if let Some((monitor, process)) = state.monitor.as_mut().zip(self.process())
            && let Some(text) = process.stderr_after(&mut state.log_position, is_urgent)
        {
            monitor.observe_log(&text);
        }
    }

    fn receive(&self, event: &Event) {
        self.observe(event);
        let mut state = self.state();
        state.router.deliver(event);
        state.spoke =
            state.spoke || event.frame().is_some_and(|frame| memchr::memmem::find(&frame.bytes, b"jsonrpc").is_some());
        drop(state);
        match (&event.body, event.exchange) {
            (Body::Frame(frame), _) => frame.messages().for_each(|message| match message.kind() {
                Kind::Request => self.answer(message),
                Kind::Response => {
                    let mut state = self.state();
                    (state.last_answer, state.stalled) = (Some(Instant::now()), false);
                    if let Some(tools) = message.result().and_then(|result| result.at("tools").as_array()) {
                        self.client.guard.restrict(state.setup.revision, tools);
                    }
                }
                Kind::Notification if message.method() == Some("notifications/tools/list_changed") => {
                    self.client.guard.announce_change();
                }
                _ => {}
            }),
            (Body::Response(head), _) => {
                if let Some(id) = header::text(&head.headers, header::SESSION_ID) {
                    self.client.secrets.add_session(id);
                    let is_new = self.state().session.id.as_ref().is_none_or(|own| own != id);
                    self.client.sessions.fetch_add(is_new.into(), Ordering::Relaxed);
                }
            }
            (Body::End(_), Some(exchange)) => _ = self.link.get().inspect(|link| link.hang_up(exchange)),
            _ => {}
        }
    }

    /// Drops the response stream of an exchange.
    pub(super) fn hang_up(&self, exchange: Exchange) {
        self.observe(&self.event(Some(exchange), Body::End(None)));
        self.link.get().inspect(|link| link.hang_up(exchange));
    }

    /// Closes the server's standard input, or the sending half of a socket. No signal follows for `at_least` this long.
    pub async fn close_input(&self, at_least: Duration) {
        if !self.finished.swap(true, Ordering::Relaxed) && self.transport != Transport::Http {
            self.observe(&self.event(None, Body::End(None)));
            self.link().shut_down(Shutdown::CloseInput(at_least)).await;
        }
    }

    /// The monitors' findings since the last time.
    pub fn take_findings(&self) -> Vec<Verdict> {
        self.state().monitor.as_mut().map(Monitor::take_findings).unwrap_or_default()
    }

    /// Stops monitoring, and returns what the monitors have found and not yet handed over.
    pub fn finish_monitoring(&self) -> Vec<Verdict> {
        let mut state = self.state();
        let is_running = self.process().is_some_and(|process| process.status().is_none());
        if is_running && state.router.end.is_none() && !self.finished.load(Ordering::Relaxed) {
            self.observe_log(&mut state, true);
            if let Some(monitor) = &mut state.monitor {
                monitor.settle_log();
            }
        }
        let mut verdicts = state.monitor.take().map(Monitor::finish).unwrap_or_default();
        // A server may have chosen an older revision than the one that the monitor was set up for.
        verdicts.iter_mut().for_each(|verdict| verdict.revision = state.setup.revision);
        verdicts
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.client.verdicts.lock().unwrap().extend(self.finish_monitoring());
        }
    }
}
