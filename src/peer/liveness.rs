//! Finds out whether the server still answers.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde_json::json;
use tokio::time::{Instant, sleep};

use super::call::{Call, NoResponse};
use super::connection::{Connection, Refused};
use super::envelope::Sender;
use super::outgoing::Outgoing;
use super::router::Route;

impl Connection {
    /// Shows that the server answers, with any response at all, and that it has read all that was sent before.
    pub async fn barrier(self: &Arc<Self>, sender: &Sender) -> Result<(), NoResponse> {
        self.check_alive(sender).await.map(drop)
    }

    /// The same, with the method that was answered.
    pub async fn check_alive(self: &Arc<Self>, sender: &Sender) -> Result<&'static str, NoResponse> {
        if self.state().router.is_oversized() {
            return Err(NoResponse::Oversized);
        }
        if self.state().stalled && !self.has_ended() {
            return Err(NoResponse::Silent(self.client.timeouts.quick()));
        }
        let mut outcome = Ok("");
        // A server that ignores only the usual request is alive all the same.
        for method in [self.revision().liveness_method(), "prompts/list"] {
            let mut call = self.send(self.request(json!({"method": method}), sender)).await.expect("plain request");
            let quick = self.client.timeouts.quick();
            if outcome.is_err() && !call.until(quick, |log| log.responses > 0).await {
                break;
            }
            outcome = match call.responded_or_died().await {
                Ok(()) | Err(NoResponse::Limited) => Ok(method),
                Err(cause) => Err(cause),
            };
            if !matches!(outcome, Err(NoResponse::Silent(_))) {
                if !self.was_paused_within(call.elapsed()) {
                    self.client.timeouts.record_round_trip(call.elapsed());
                }
                break;
            }
        }
        self.state().stalled =
            matches!(outcome, Err(NoResponse::Silent(_))) && !self.tool_timed_out.load(Ordering::Relaxed);
        outcome
    }

    /// A process whose reader has died may exit only when it is sent another line, which saves the full wait.
    pub(super) async fn ping_if_silent(self: &Arc<Self>) -> Infallible {
        let (timeouts, began) = (&self.client.timeouts, Instant::now());
        let pause = timeouts.grace() * 2;
        sleep(pause).await;
        // One that is still starting is left alone, since not every server survives a ping that early.
        if let Some(process) = self.process().filter(|_| !self.was_answered()) {
            while timeouts.startup().is_zero() || began.elapsed() < timeouts.startup() * 2 {
                sleep(pause).await;
            }
            process.until_idle(pause).await;
        }
        let last_answer = self.state().last_answer;
        if last_answer.max(self.state().last_ping).is_none_or(|last| last.elapsed() >= pause) {
            self.state().last_ping = Some(Instant::now());
            let ping = json!({"method": self.revision().liveness_method()});
            _ = self.transmit(&self.request(ping, &self.sender), None, None);
        }
        std::future::pending().await
    }

    /// Sends something that may go unanswered, with a known-good request behind it, and waits a little for a late answer.
    pub async fn probe(
        self: &Arc<Self>,
        outgoing: Outgoing,
        sender: &Sender,
    ) -> Result<(Call, Result<(), NoResponse>), Refused> {
        let turn = self.probing.lock().await;
        let mut call = self.send(outgoing).await?;
        call.follow(Route::Anonymous);
        let mut alive = self.barrier(sender).await;
        let expected = call.sent.ids().count().max(1);
        if alive.is_ok() && call.log().responses < expected {
            // An error without an id that is only slightly late must not be put down to the next probe.
            alive = self.barrier(sender).await;
        }
        drop(turn);
        if alive.is_ok() {
            call.until(self.client.timeouts.grace(), |log| log.responses >= expected).await;
        }
        Ok((call, alive))
    }
}
