//! Sends a request again that a rate limit or an ended session has kept from being served.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::call::{Awaited, Call, NoResponse};
use super::refusal::Refusal;
use super::session::Recovery;
use crate::transport::Retries;

/// How often a request is sent again for the sake of its session. Two replicas without affinity lose every other one.
const MAX_SESSION_RESENDS: usize = 16;

pub const LIMITED: &str = "the server's rate limit or quota did not let the request through";
const SESSION_LOST: &str = "the server kept losing the session";

impl Call {
    pub fn refusal(&self) -> Option<Refusal> {
        Refusal::of(&self.log())
    }

    /// Whether a limit has kept it from being served.
    pub fn is_limited(&self) -> bool {
        self.refusal().is_some_and(|refusal| self.connection.client.limits.is_limit(&refusal))
    }

    /// Slows down if a limit has refused this, and does not send it again.
    pub async fn obey_limit(&self) {
        let limits = &self.connection.client.limits;
        let (limiter, mut retries) = (limits.limiter(&self.sent), Retries::since(self.began));
        match self.refusal().and_then(|refusal| limits.is_passing(&refusal)) {
            Some(true) => _ = limiter.back_off(&mut retries, None).await,
            _ => limiter.accept(&retries),
        }
    }

    /// Becomes the call of the same request, sent once more.
    async fn resend(&mut self) -> Result<(), NoResponse> {
        let (connection, outgoing) = (Arc::clone(&self.connection), self.sent.renumbered(&self.connection.sender));
        let call = Box::pin(connection.send(outgoing)).await;
        *self = call.map_err(|refused| NoResponse::NotSent(refused.to_string()))?;
        Ok(())
    }

    /// Waits as a good client does, for the reply that is about the request itself.
    pub(super) async fn await_recovering(&mut self, awaited: Awaited) -> Result<(), NoResponse> {
        let (client, mut retries) = (Arc::clone(&self.connection.client), Retries::since(self.began));
        let (limits, mut waited_for, mut resends, mut is_alive) = (&client.limits, None, 0, false);
        loop {
            let outcome = self.await_once(awaited).await;
            if self.sent.is_sent_once || self.connection.interceptor.is_some() {
                return outcome;
            }
            let (refusal, limiter) = (self.refusal(), limits.limiter(&self.sent));
            let limit = refusal.as_ref().and_then(|refusal| limits.is_passing(refusal));
            match refusal {
                // The transport has already waited for these.
                Some(refusal @ Refusal { status: Some(429 | 503), .. }) => {
                    let is_limit = limits.is_limit(&refusal) || self.connection.limiter.is_exhausted();
                    return if is_limit { Err(self.give_up()) } else { outcome };
                }
                Some(refusal) if limit.is_some() => {
                    if limit == Some(false) || !limiter.back_off(&mut retries, None).await {
                        limits.learn(refusal, false);
                        return Err(self.give_up());
                    }
                    waited_for = Some(refusal);
                }
                Some(refusal) if refusal.may_be_about_session() && self.session().is_some() => {
                    if resends == MAX_SESSION_RESENDS {
                        return Err(NoResponse::NotSent(SESSION_LOST.to_owned()));
                    }
                    resends += 1;
                    match Box::pin(self.recover_session(resends == MAX_SESSION_RESENDS / 2)).await {
                        Recovery::Resend => is_alive = false,
                        Recovery::SessionIsAlive if !is_alive => is_alive = true,
                        Recovery::SessionIsAlive => return outcome,
                        Recovery::Failed(reason) => return Err(NoResponse::Closed(Some(reason))),
                    }
                }
                _ => {
                    limiter.accept(&retries);
                    waited_for.into_iter().for_each(|refusal| limits.learn(refusal, true));
                    limits.loses_sessions.fetch_or(is_alive && outcome.is_ok(), Ordering::Relaxed);
                    return outcome;
                }
            }
            self.resend().await?;
        }
    }

    fn give_up(&self) -> NoResponse {
        self.connection.client.limits.given_up.fetch_add(1, Ordering::Relaxed);
        NoResponse::Limited
    }
}
