//! What the user has said about the server's tools: arguments for them, and calls that set things up.

use std::sync::Arc;

use serde_json::{Value, json};

use super::connection::Connection;
use super::follow::MAX_ROUNDS;
use super::opening::OpenError;
use crate::case::template::escaped;
use crate::generate::{Choice, Learner};
use crate::spec::LISTS;
use crate::wire::{Message, path};

/// How many requests may go into finding arguments that work, without a limit on the rate and with one.
const LEARNING_REQUESTS: [usize; 2] = [400, 30];

/// A tool with arguments, written `TOOL` or `TOOL JSON`.
#[derive(Debug, Clone, PartialEq)]
pub struct ToolCall {
    pub tool: String,
    pub arguments: Value,
}

impl std::str::FromStr for ToolCall {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (tool, json) = text.split_at(text.find('{').unwrap_or(text.len()));
        let arguments = serde_json::from_str(if json.is_empty() { "{}" } else { json });
        let arguments = arguments.map_err(|error| format!("the arguments are no JSON object: {error}"))?;
        match tool.trim() {
            tool if tool.is_empty() || tool.contains(['[', '"']) => Err("expected TOOL, or TOOL {JSON}".to_owned()),
            tool => Ok(Self { tool: tool.to_owned(), arguments }),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Given {
    /// The first for a tool counts.
    pub arguments: Vec<ToolCall>,
    pub setup: Vec<ToolCall>,
}

impl Given {
    /// The user's arguments for a tool, or null. Each connection resolves their references when it sends them.
    pub fn arguments_of(&self, tool: &str) -> Value {
        self.arguments.iter().find(|call| call.tool == tool).map_or(Value::Null, |call| call.arguments.clone())
    }
}

impl Connection {
    /// Makes the set-up calls. Connections may share the server's data, so one may fail that has worked before.
    pub(super) async fn set_up(self: &Arc<Self>) -> Result<(), OpenError> {
        let calls = &self.client.given.setup;
        if calls.is_empty() {
            return Ok(());
        }
        let mut replies = self.client.setup_replies.lock().await;
        if replies.is_empty() {
            self.list(&LISTS[0]).await;
        }
        for (at, ToolCall { tool, arguments }) in calls.iter().enumerate() {
            let params = json!({"name": tool, "arguments": resolved(arguments, &replies[..at])});
            let request = self.request(escaped(json!({"method": "tools/call", "params": params})), &self.sender);
            let mut call = self.send(request).await.map_err(OpenError::because)?;
            let outcome = match call.responded().await {
                Ok(()) => call.follow_rounds(Choice::Accept, MAX_ROUNDS, &self.sender).await.map(drop),
                Err(cause) => Err(cause),
            };
            let reply = call.reply();
            if reply["result"].is_object() && reply["result"]["isError"] != true {
                let known = replies.len();
                replies.splice(at..known.min(at + 1), [reply]);
            } else if replies.len() == at {
                let text = reply["error"]["message"].as_str().or(reply["result"]["content"][0]["text"].as_str());
                let why = outcome
                    .err()
                    .map_or_else(|| crate::verdict::harmless(text.unwrap_or("an error")), |it| it.to_string());
                let reason = format!("the set-up call of `{tool}` failed: {}", crate::verdict::shorten(&why, 300));
                self.client.failed_setup.get_or_init(|| reason.clone());
                return Err(OpenError::because(reason));
            }
        }
        self.state().setup_replies.clone_from(&replies);
        Ok(())
    }

    /// A learner that knows what the set-up calls returned.
    pub fn learner(&self) -> Learner {
        let budget = LEARNING_REQUESTS[usize::from(!self.limiter.interval().is_zero())];
        let mut learner = Learner::new(&self.client.secrets, budget);
        for reply in &self.state().setup_replies {
            learner.record(Message(&reply["sent"]), Message(&reply["responses"][0]));
        }
        learner
    }
}

/// Replaces each text `$TOOL.path` by that part of the reply to the latest set-up call of the tool.
pub(super) fn resolved(value: &Value, replies: &[Value]) -> Value {
    let part_of = |reply: &Value| {
        let path = value.as_str()?.strip_prefix('$')?.strip_prefix(reply["sent"]["params"]["name"].as_str()?)?;
        path::select(reply, path.strip_prefix('.')?)
    };
    match value {
        Value::Array(items) => items.iter().map(|item| resolved(item, replies)).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| (key, resolved(member, replies))).collect(),
        _ => replies.iter().rev().find_map(part_of).unwrap_or_else(|| value.clone()),
    }
}
