//! Sends a message, and waits for its response or another event.

use std::sync::atomic::Ordering;
use std::sync::{Arc, RwLockReadGuard};
use std::time::Duration;

use http::Method;
use serde_json::{Value, json};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep, timeout};

use super::connection::{Connection, Refused};
use super::envelope::Sender;
use super::log::{Log, SharedLog};
use super::outgoing::Outgoing;
use super::recovery::LIMITED;
use super::router::Route;
use crate::generate;
use crate::spec::{LISTS, List, Transport, meta};
use crate::verdict::Evidence;
use crate::wire::path::select;
use crate::wire::{Body, MAX_MESSAGE_BYTES, Side, TooLarge, header};

/// How often one stream is resumed before its request counts as unanswered.
const MAX_RESUMPTIONS: usize = 20;
/// A request that keeps reporting progress gets so many times the full timeout.
const TIMEOUTS_WITH_PROGRESS: u32 = 3;

/// Why no answer came.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum NoResponse {
    #[error("the connection {}", .0.as_ref().map_or("was closed".to_owned(), |cause| format!("failed ({cause})")))]
    Closed(Option<String>),
    #[error("no answer came in {0:.0?}")]
    Silent(Duration),
    /// The HTTP response was complete, yet held no JSON-RPC response.
    #[error("HTTP {0} came with no JSON-RPC response")]
    Empty(u16),
    #[error("{}", TooLarge(MAX_MESSAGE_BYTES))]
    Oversized,
    #[error("{LIMITED}")]
    Limited,
    /// The call policy or a limit of mcproof's kept the request back.
    #[error("{0}")]
    NotSent(String),
}

impl NoResponse {
    /// Whether mcproof gave up, and the server has shown no fault by that.
    pub fn is_given_up(&self) -> bool {
        matches!(self, Self::Oversized | Self::Limited | Self::NotSent(_))
    }
}

/// What a call is waited on for.
#[derive(Clone, Copy)]
pub(super) enum Awaited {
    Responses,
    Acknowledgement,
    /// The head of a GET stream, for no longer than this.
    Head(Duration),
}

/// Something that was sent. Dropping it stops collecting its events, and cancels a request that is still running.
pub struct Call {
    pub connection: Arc<Connection>,
    pub sent: Outgoing,
    pub(super) slot: SharedLog,
    routes: Vec<Route>,
    pub(super) began: Instant,
    /// mcproof has cancelled it or hung up.
    pub is_cancelled: bool,
}

impl Connection {
    /// Sends at the rate that the server allows, and returns without waiting for an answer.
    pub async fn send(self: &Arc<Self>, outgoing: Outgoing) -> Result<Call, Refused> {
        if self.client.guard.announced_changes() > 0 && outgoing.may_call_a_tool() && self.was_answered() {
            Box::pin(self.list_tools_if_changed()).await;
        }
        // Two cases may choose the same id, which must not be in flight twice.
        for id in outgoing.ids() {
            let holder = self.state().router.holder(id).cloned();
            if let Some(log) = holder.filter(|log| log.read().events.first().is_some_and(|e| e.case != outgoing.case)) {
                let free = log.wait_for(|log| log.responses > 0 || log.end.is_some());
                _ = tokio::time::timeout(self.client.timeouts.full(), free).await;
            }
        }
        self.client.limits.limiter(&outgoing).wait().await;
        let waits_its_turn = self.transport == Transport::Http && !outgoing.is_urgent;
        let permit = if waits_its_turn { Some(self.limiter.permit().await) } else { None };
        self.limiter.wait().await;
        if waits_its_turn {
            drop(self.renewal.read().await);
        }
        self.send_now(outgoing, permit)
    }

    pub(super) fn send_now(
        self: &Arc<Self>,
        outgoing: Outgoing,
        permit: Option<OwnedSemaphorePermit>,
    ) -> Result<Call, Refused> {
        let mut call = Call::new(self, outgoing);
        let mut routes: Vec<_> = call.sent.ids().cloned().map(Route::Id).collect();
        routes.extend(call.sent.first().meta().get(meta::PROGRESS_TOKEN).cloned().map(Route::ProgressToken));
        routes.extend((!call.sent.is_request()).then_some(Route::Anonymous));
        routes.extend(self.transmit(&call.sent, Some(&call.slot), permit)?.map(Route::Exchange));
        routes.into_iter().for_each(|route| call.follow(route));
        self.state().unprompted = 0;
        Ok(call)
    }

    /// Collects every notification and request that the server sends from now on.
    pub fn watch(self: &Arc<Self>) -> Call {
        let mut call = Call::new(self, Outgoing::default());
        call.follow(Route::Watcher(self.keys.fetch_add(1, Ordering::Relaxed)));
        call
    }

    /// Lists the tools again if the server has announced a change since the last time. Other calls wait for that.
    async fn list_tools_if_changed(self: &Arc<Self>) {
        let (mut listed, announced) = (self.listed.lock().await, self.client.guard.announced_changes());
        if *listed < announced {
            self.list(&LISTS[0]).await;
            *listed = announced;
        }
    }
}

impl Call {
    fn new(connection: &Arc<Connection>, sent: Outgoing) -> Self {
        let (connection, slot) = (Arc::clone(connection), SharedLog::default());
        let call = Self { connection, sent, slot, routes: Vec::new(), began: Instant::now(), is_cancelled: false };
        call.connection.working.fetch_add(usize::from(call.is_work()), Ordering::Relaxed);
        call
    }

    pub(super) fn follow(&mut self, route: Route) {
        self.connection.state().router.add(route.clone(), &self.slot);
        self.routes.push(route);
    }

    pub fn log(&self) -> RwLockReadGuard<'_, Log> {
        self.slot.read()
    }

    /// Everything that came, with the message that was `sent` and what is `found` in the text of a tool's result.
    pub fn reply(&self) -> Value {
        let mut reply = self.log().reply();
        reply["sent"] = self.sent.first().0.clone();
        if reply["sent"]["method"] == "tools/call" && reply["result"].is_object() {
            reply["found"] = generate::found(&reply["result"], &reply["sent"]);
        }
        reply
    }

    /// What is at a dotted path of the reply. The usual paths do not need all of it to be built.
    pub fn part_of_reply(&self, path: &str) -> Option<Value> {
        let sent = self.sent.first().0;
        match path.split_once('.') {
            Some(("sent", rest)) => select(sent, rest),
            Some(("result", rest)) => select(self.log().response()?.result()?, rest),
            Some(("found", rest)) => select(&generate::found(self.log().response()?.result()?, sent), rest),
            _ => select(&self.reply(), path),
        }
    }

    /// What was sent, and the last of what came.
    pub fn evidence(&self, at_fault: Option<&str>) -> Vec<Evidence> {
        let log = self.log();
        let relevant = log.events.iter().filter(|event| match event.body {
            Body::Sse(_) => false,
            Body::End(_) => log.responses == 0 && log.status().is_none_or(|status| status == 200),
            _ => true,
        });
        let (sent, came): (Vec<_>, Vec<_>) = relevant.partition(|event| event.from == Side::Client);
        let kept = came.iter().enumerate().filter(|(at, _)| *at == 0 || at + 3 >= came.len()).map(|(_, event)| *event);
        Evidence::of(sent.into_iter().take(3).chain(kept), at_fault)
    }

    fn is_work(&self) -> bool {
        self.sent.first().subject().is_some()
    }

    /// Whether this calls a tool that exists, and so may take any time.
    pub fn runs_a_tool(&self) -> bool {
        let request = self.sent.first();
        request.method() == Some("tools/call")
            && request.subject().is_some_and(|name| self.connection.client.guard.input_schema(name).is_some())
    }

    /// Whether this may take any time: it runs a tool, or asks for what has been seen to report progress at length.
    pub fn may_be_slow(&self) -> bool {
        self.runs_a_tool() || self.sent.first().subject().is_some_and(|it| self.connection.client.limits.is_slow(it))
    }

    fn progress_reports(&self) -> usize {
        self.log().messages().filter(|message| message.method() == Some("notifications/progress")).count()
    }

    /// Waits for a condition on the log, for no longer than `limit`. An end does not wait.
    pub async fn until(&self, limit: Duration, mut holds: impl FnMut(&Log) -> bool) -> bool {
        timeout(limit, self.slot.wait_for(|log| log.end.is_some() || holds(log))).await.is_ok()
    }

    /// Waits for a condition for as long as this kind of request may take. Time that the server spends on other
    /// requests does not count, up to the full timeout. Nor does a pause for its rate limit.
    pub async fn wait_for(&self, mut holds: impl FnMut(&Log) -> bool) -> Result<(), NoResponse> {
        let (connection, timeouts) = (&self.connection, &self.connection.client.timeouts);
        let method = self.sent.first().method().unwrap_or_default();
        let costly = self.is_work()
            || List::of(method).is_some()
            || method.starts_with("completion")
            || crate::extension::of_method(method).is_some();
        let mut began = Instant::now();
        if connection.state().stalled && !holds(&self.log()) && self.log().end.is_none() {
            return Err(NoResponse::Silent(timeouts.quick()));
        }
        let (own, most) = match connection.state().last_answer {
            None => (timeouts.first(), timeouts.first()),
            Some(_) if self.may_be_slow() => (timeouts.tool(), timeouts.full()),
            Some(_) if costly => (timeouts.full(), timeouts.full()),
            Some(_) => (timeouts.quick(), timeouts.full()),
        };
        let (mut limit, mut reports) = (own.min(timeouts.tool()), 0);
        while !self.until(limit, &mut holds).await {
            let has_progressed = std::mem::replace(&mut reports, self.progress_reports()) < reports;
            if let Some(subject) = self.sent.first().subject().filter(|_| has_progressed && !self.runs_a_tool()) {
                connection.client.limits.note_slow(subject);
                if self.elapsed() < timeouts.full() * TIMEOUTS_WITH_PROGRESS {
                    (began, limit) = (Instant::now(), timeouts.full());
                    continue;
                }
            }
            if connection.limiter.was_paused_within(own) {
                (began, limit) = (Instant::now(), own);
                continue;
            }
            let busy = !self.is_work() && connection.working.load(Ordering::Relaxed) > 0;
            let idle = connection.state().last_answer.map_or(began, |last| last.max(began)).elapsed();
            limit = (if busy { own } else { own.saturating_sub(idle) }).min(most.saturating_sub(began.elapsed()));
            if limit.is_zero() {
                return Err(NoResponse::Silent(own));
            }
        }
        let log = self.log();
        match (&log.end, log.status()) {
            _ if holds(&log) => Ok(()),
            _ if log.oversized => Err(NoResponse::Oversized),
            (Some(None), Some(status)) => Err(NoResponse::Empty(status)),
            (end, _) => Err(NoResponse::Closed(end.clone().flatten())),
        }
    }

    /// Like [`Self::responded`], but notices sooner if a process has died of the request.
    pub(super) async fn responded_or_died(&mut self) -> Result<(), NoResponse> {
        let connection = Arc::clone(&self.connection);
        let is_due_at_once = connection.transport == Transport::Stdio && !self.is_work();
        tokio::select! {
            biased;
            outcome = self.responded() => outcome,
            never = connection.ping_if_silent(), if is_due_at_once => match never {},
        }
    }

    /// The same, and if no response comes, finds out whether the server still answers at all.
    pub async fn answered(&mut self) -> Result<(), NoResponse> {
        let outcome = self.responded_or_died().await;
        if matches!(outcome, Err(NoResponse::Silent(_))) && !self.may_be_slow() {
            // If the whole connection has hung, the requests that follow need not each find that out.
            _ = self.connection.barrier(&self.connection.sender).await;
        }
        outcome
    }

    /// Waits for the response to each request.
    pub async fn responded(&mut self) -> Result<(), NoResponse> {
        self.await_recovering(Awaited::Responses).await
    }

    /// Waits for the whole HTTP response, or for only the head of a stream that may stay open.
    pub async fn acknowledged(&mut self) -> Result<(), NoResponse> {
        self.await_recovering(Awaited::Acknowledgement).await
    }

    /// Waits for the answer to a GET. Some servers send the head of a stream only with its first event, so silence is
    /// taken for an open stream. So is any success, whatever type it claims.
    pub async fn opened(&mut self) -> Result<(), NoResponse> {
        let outcome = self.await_recovering(Awaited::Head(self.connection.client.head_timeout())).await;
        let is_withheld = outcome.is_ok() && self.log().head.is_none();
        self.connection.client.limits.withholds_heads.fetch_or(is_withheld, Ordering::Relaxed);
        outcome
    }

    pub(super) async fn await_once(&mut self, awaited: Awaited) -> Result<(), NoResponse> {
        match awaited {
            Awaited::Responses => self.await_responses().await,
            Awaited::Acknowledgement => self.await_acknowledgement().await,
            Awaited::Head(limit) => {
                while !self.until(limit, |log| log.head.is_some()).await {
                    if !self.connection.limiter.was_paused_within(limit) {
                        return Ok(());
                    }
                }
                if self.log().status() == Some(200) { Ok(()) } else { self.await_acknowledgement().await }
            }
        }
    }

    /// Resumes a legacy stream that the server closes early, until that has brought no new event for the full timeout.
    async fn await_responses(&mut self) -> Result<(), NoResponse> {
        let (expected, mut resumptions) = (self.sent.ids().count().max(1), 0);
        let mut newest: Option<(String, Instant)> = None;
        loop {
            let cause = match self.wait_for(|log| log.responses >= expected).await {
                Ok(()) => break,
                Err(cause) => cause,
            };
            let (last, retry) = (self.log().last_event_id.clone(), self.log().retry);
            let resumable =
                self.log().end.is_some() && self.log().status() == Some(200) && !self.connection.revision().is_modern();
            let Some(last) = last.filter(|_| resumable && resumptions < MAX_RESUMPTIONS) else { return Err(cause) };
            let since = newest.filter(|(id, _)| *id == last).map_or_else(Instant::now, |(_, since)| since);
            if since.elapsed() >= self.connection.client.timeouts.full() {
                return Err(cause);
            }
            newest = Some((last.clone(), since));
            resumptions += 1;
            sleep(retry.unwrap_or_default().min(self.connection.client.timeouts.full())).await;
            let mut resume = Outgoing::bare(Method::GET, &Sender::default());
            resume.case.clone_from(&self.sent.case);
            self.note_session();
            if let Ok(Some(exchange)) = self.connection.transmit(&resume.resuming(Some(last)), Some(&self.slot), None) {
                self.follow(Route::Exchange(exchange));
            }
        }
        self.note_session();
        let is_basic = matches!(self.sent.first().method(), Some("initialize" | "server/discover" | "ping"));
        self.connection.client.was_served.fetch_or(!is_basic, Ordering::Relaxed);
        if let Some(method) =
            self.sent.first().method().filter(|_| self.log().response().is_some_and(|it| it.result().is_some()))
        {
            self.connection.client.note_result(self.connection.revision(), method);
        }
        Ok(())
    }

    /// Any `initialize` that is not refused opens the connection, whoever sent it. Resuming it takes the session's id.
    fn note_session(&self) {
        let log = self.log();
        let result = log.response().map(|response| response.result());
        if self.sent.first().method() == Some("initialize") && result != Some(None) {
            let first_head =
                log.events.iter().find_map(|it| if let Body::Response(head) = &it.body { Some(head) } else { None });
            let session = &mut self.connection.state().session;
            session.id = first_head.and_then(|head| head.headers.get(header::SESSION_ID).cloned());
            session.version = result.flatten().and_then(|result| result["protocolVersion"].as_str()).map(str::to_owned);
        }
    }

    async fn await_acknowledgement(&self) -> Result<(), NoResponse> {
        let streams = |log: &Log| {
            let kind = log.head.as_ref().and_then(|head| header::media_type(&head.headers));
            kind.is_some_and(|kind| kind == header::EVENT_STREAM) && self.sent.verb != Method::POST
        };
        let expected = self.sent.ids().count().max(1);
        self.wait_for(|log| log.responses >= expected || streams(log) || (log.head.is_some() && log.end.is_some()))
            .await
    }

    /// Cancels the request as its transport prescribes.
    pub fn cancel(&mut self) {
        self.is_cancelled = true;
        if self.connection.transport == Transport::Http && self.connection.revision().is_modern() {
            return self.hang_up();
        }
        let notice = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": self.sent.first().id()}});
        let mut notice = Outgoing::message(notice, &Sender::default());
        notice.case.clone_from(&self.sent.case);
        _ = self.connection.transmit(&notice, None, None);
    }

    /// Drops the HTTP response stream.
    pub fn hang_up(&mut self) {
        let open =
            self.routes.iter().rev().find_map(|route| if let Route::Exchange(e) = route { Some(*e) } else { None });
        if let Some(exchange) = open.filter(|_| self.log().end.is_none()) {
            self.is_cancelled = true;
            self.connection.hang_up(exchange);
            self.slot.change(|log| log.end = Some(None));
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.connection.working.fetch_sub(usize::from(self.is_work()), Ordering::Relaxed);
        if std::thread::panicking() {
            return;
        }
        // What the call policy refused has no events, and its id may go to another request.
        let pending = self.log().responses == 0 && self.log().end.is_none() && !self.log().events.is_empty();
        let lasting = matches!(self.sent.first().method(), Some("tools/call" | "subscriptions/listen"));
        if pending && lasting && self.sent.is_request() && !self.is_cancelled {
            self.cancel();
        }
        // A stream that has delivered its response is left to end by itself, which keeps its connection reusable.
        if pending {
            self.hang_up();
        }
        let router = &mut self.connection.state().router;
        self.routes.iter().for_each(|route| router.remove(route, &self.slot));
    }
}
