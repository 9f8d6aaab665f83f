//! What a connection says when the server asks.

use std::sync::Arc;

use serde_json::{Value, json};

use super::connection::{Connection, Setup};
use super::outgoing::Outgoing;
use crate::generate;
use crate::spec::code;
use crate::wire::Message;

/// A server that asks without end, and never reads, must not fill our memory with answers.
const MAX_UNPROMPTED_ANSWERS: usize = 1000;

impl Connection {
    /// Runs `work` while the server's requests get these answers, by method. Also returns those requests.
    pub async fn scripted<T>(self: &Arc<Self>, answers: Value, work: impl Future<Output = T>) -> (T, Value) {
        let _turn = self.scripting.lock().await;
        self.state().scripted = answers;
        let watcher = self.watch();
        let outcome = work.await;
        self.state().scripted = Value::Null;
        (outcome, watcher.reply()["requests"].clone())
    }

    /// Answers a request of the server's as a client with the declared capabilities would.
    pub(super) fn answer(&self, request: Message) {
        let Setup { revision, capabilities, input, .. } = {
            let mut state = self.state();
            state.unprompted += 1;
            if state.unprompted > MAX_UNPROMPTED_ANSWERS {
                return;
            }
            state.setup.clone()
        };
        let feature = request.method().and_then(|method| method.split('/').next()).unwrap_or_default();
        let result = generate::answer(request.0, input, revision)
            .filter(|_| feature == "ping" || capabilities[feature].is_object());
        let mut response = json!({"jsonrpc": "2.0", "id": request.0["id"]});
        let scripted = self.state().scripted[request.method().unwrap_or_default()].as_object().cloned();
        match (scripted, result) {
            (Some(members), _) => members.into_iter().for_each(|(key, member)| response[key] = member),
            (None, Some(result)) => response["result"] = result,
            (None, None) => response["error"] = json!({"code": code::METHOD_NOT_FOUND, "message": "Method not found"}),
        }
        _ = self.transmit(&Outgoing::message(response, &self.sender), None, None);
    }
}
