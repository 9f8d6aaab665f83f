//! Shows that a breach is down to what the case varied, and not to a limit, a gateway or an ended session or stream.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde_json::{Value, json};
use tokio::time::{Duration, Instant};

use super::state::ServerRole;
use crate::case::{Action, Step};
use crate::peer::{Call, Connection, LIMITED, NoResponse, Outgoing, Refusal};
use crate::run::outcome::{Abort, Breach};
use crate::run::server::facts::as_first_tried;
use crate::run::server::round::Pace;
use crate::spec::{List, code};
use crate::transport::Retries;
use crate::wire::path;

/// A limit lets a request through now and then, but not this many in a row.
const PLAIN_REQUESTS: usize = 3;
/// A request that takes longer than this is not repeated.
const QUICK: Duration = Duration::from_millis(100);

const SESSION_ENDED: &str = "the server ended the session before the case was over";
const STREAM_CLOSED: &str = "the server closed the stream before the case was over";
const HELD_BACK: &str = "the server's rate limit held the case back while it waited for a message";
const PLAIN_REFUSED: &str = "the server refused a plain request in the same way at that moment";

/// A request whose reply was a refusal, and did not meet what its step expects.
#[derive(Clone)]
pub struct RefusedRequest {
    pub connection: Arc<Connection>,
    pub sent: Outgoing,
    pub refusal: Refusal,
}

impl ServerRole<'_> {
    pub(super) async fn confirm(&mut self, step: &Step, breach: &mut Breach) -> Result<(), Abort> {
        let refused = self.refused.take();
        // A user's case may be about the very things that would excuse one of mcproof's own.
        if !self.scope.case.is_built_in {
            return Ok(());
        }
        self.rule_out_interruption(step).await?;
        let Some(refused) = refused else { return Ok(()) };
        breach.refused = refused.sent.first().method().map(|method| (method.to_owned(), refused.refusal.clone()));
        let varies_access = refused.sent.sets_header("authorization");
        match refused.refusal {
            Refusal { status: Some(status @ (403 | 413 | 414 | 431)), code: None, .. }
                if status != 403 || !varies_access =>
            {
                return Err(Abort::untested(format!(
                    "the request was turned away with HTTP {status}, as a gateway may"
                )));
            }
            _ if varies_access || refused.refusal.is_about_protocol() => return Ok(()),
            _ => {}
        }
        let Some(plain) = self.plain_request(&refused) else { return Ok(()) };
        if self.is_refused_alike(&refused, &plain).await? {
            return self.wait_out(&refused, &plain).await;
        }
        // It has to fail again. If it does not by itself, the whole case gets a second run.
        if self.state.round.pace != Pace::ByRequest && refused.sent.is_request() {
            let again = self.ask(&refused.connection, refused.sent.renumbered(&self.state.sender)).await?;
            breach.needs_rerun |= again.refusal() != Some(refused.refusal);
        }
        Ok(())
    }

    async fn rule_out_interruption(&self, step: &Step) -> Result<(), Abort> {
        let waits = matches!(step.action, Action::Receive(_) | Action::Settle(_));
        for (connection, [renewals, closed_streams], since) in self.used.borrow().iter() {
            match connection.interruptions() {
                [now, _] if now != *renewals => return Err(Abort::Interrupted(SESSION_ENDED)),
                [_, now] if waits && now != *closed_streams => return Err(Abort::Interrupted(STREAM_CLOSED)),
                _ if waits && step.within.is_some() && connection.was_paused_within(since.elapsed()) => {
                    return Err(Abort::Interrupted(HELD_BACK));
                }
                _ => {}
            }
        }
        let mut calls = self.calls.values().filter_map(|call| call.try_lock().ok());
        let has_ended = waits && calls.any(|call| has_ended_subscription(&call));
        if has_ended { Err(Abort::Interrupted(STREAM_CLOSED)) } else { Ok(()) }
    }

    /// A request that has worked, and is as like the refused one as can be. A connection on which a
    /// case sends the handshake itself has none.
    fn plain_request(&self, RefusedRequest { connection, sent, .. }: &RefusedRequest) -> Option<Value> {
        let (run, sent) = (self.state.round.run, sent.first());
        let has_worked = |method: &&str| run.shared.client.has_worked(connection.revision(), method);
        let calls = run.known("calls").unwrap_or_default();
        let working = path::items(&calls).iter().filter(|call| call["works"] == true).map(|call| &call["request"]);
        let alike = working.filter(|request| request["method"].as_str() == sent.method());
        let call = alike.min_by_key(|request| crate::wire::Message(request).subject() != sent.subject());
        let method = sent.method().filter(|method| List::of(method).is_some()).filter(has_worked);
        let method = method.or(Some(run.plain_method.get()).filter(has_worked));
        call.cloned().or(method.map(|method| json!({"method": method}))).filter(|_| connection.is_open())
    }

    fn outgoing(&self, connection: &Connection, plain: &Value) -> Outgoing {
        match plain.get("params") {
            Some(_) => as_first_tried(connection, plain, &self.state.sender),
            None => connection.request(plain.clone(), &self.state.sender),
        }
    }

    async fn ask(&self, connection: &Arc<Connection>, outgoing: Outgoing) -> Result<Call, Abort> {
        let mut call = connection.send(outgoing).await?;
        match call.completed().await {
            Ok(()) | Err(NoResponse::Empty(_)) => Ok(call),
            Err(cause) => Err(Abort::no_response(&call, cause, self.last.clone())),
        }
    }

    async fn is_refused_alike(&self, refused: &RefusedRequest, plain: &Value) -> Result<bool, Abort> {
        let RefusedRequest { connection, refusal, .. } = refused;
        for _ in 0..PLAIN_REQUESTS {
            let call = self.ask(connection, self.outgoing(connection, plain)).await?;
            if call.refusal().as_ref() == Some(refusal) {
                return Ok(true);
            } else if call.elapsed() > QUICK {
                break;
            }
        }
        Ok(false)
    }

    /// A refusal that passes with time is a limit, whatever its words, and is from then on waited for.
    async fn wait_out(
        &self,
        RefusedRequest { connection, refusal, .. }: &RefusedRequest,
        plain: &Value,
    ) -> Result<(), Abort> {
        if matches!(refusal.code, Some(code::INVALID_PARAMS | code::RESOURCE_NOT_FOUND))
            && plain.get("params").is_some()
        {
            return Err(Abort::untested("a request that had worked no longer does"));
        }
        let (limits, mut retries) = (&connection.client.limits, Retries::since(Instant::now()));
        let request = || self.outgoing(connection, plain);
        let limiter = limits.limiter(&request());
        while limiter.back_off(&mut retries, None).await {
            if self.ask(connection, request()).await?.refusal().as_ref() != Some(refusal) {
                limiter.accept(&retries);
                limits.learn(refusal.clone(), true);
                return Err(Abort::Interrupted(PLAIN_REFUSED));
            }
        }
        if plain.get("params").is_some() {
            limits.learn(refusal.clone(), false);
            return Err(Abort::untested(LIMITED));
        }
        // The connection serves nothing any more. Only a case that has had it to itself can be blamed for that.
        if self.state.is_first { Ok(()) } else { Err(Abort::Interrupted(PLAIN_REFUSED)) }
    }
}

/// A server may end a subscription that it has acknowledged at any time.
fn has_ended_subscription(call: &Call) -> bool {
    let log = call.log();
    !(call.is_cancelled || call.connection.finished.load(Ordering::Relaxed))
        && (log.responses > 0
            || log.end.is_some()
            || log.messages().any(|it| it.method() == Some("notifications/cancelled")))
        && log.messages().any(|message| message.method() == Some("notifications/subscriptions/acknowledged"))
}
