//! Answers the server's own requests.

use std::sync::Arc;

use serde_json::{Value, json};

use super::connection::Connection;
use super::outgoing::Outgoing;
use crate::wire::Message;

/// A server that asks without end, and never reads, must not fill our memory with answers.
const MAX_UNPROMPTED_ANSWERS: usize = 1000;

impl Connection {
    /// Runs `work` while the server's requests get these answers, by method. Also returns those requests.
    pub async fn with_answers<T>(self: &Arc<Self>, answers: Value, work: impl Future<Output = T>) -> (T, Value) {
        let _turn = self.answering.lock().await;
        self.state().given_answers = answers;
        let watcher = self.watch();
        let outcome = work.await;
        self.state().given_answers = Value::Null;
        (outcome, watcher.reply()["requests"].clone())
    }

    /// Answers a request of the server's as a client with the declared capabilities would.
    pub(super) fn answer(&self, request: Message) {
        let setup = {
            let mut state = self.state();
            state.unprompted += 1;
            if state.unprompted > MAX_UNPROMPTED_ANSWERS {
                return;
            }
            state.setup.clone()
        };
        let answer = match &self.interceptor {
            Some(interceptor) => interceptor.answer(request.0, &setup),
            None => Some(setup.answer(request.0)),
        };
        let mut response = json!({"jsonrpc": "2.0", "id": request.0["id"]});
        let given = self.state().given_answers[request.method().unwrap_or_default()].as_object().cloned();
        match (given, answer) {
            (Some(members), _) => members.into_iter().for_each(|(key, member)| response[key] = member),
            (None, Some(Ok(result))) => response["result"] = result,
            (None, Some(Err(error))) => response["error"] = error,
            (None, None) => return,
        }
        _ = self.transmit(&Outgoing::message(response, &self.sender), None, None);
    }
}
