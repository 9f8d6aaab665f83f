//! Tries the requests of `$calls` that failed again, with values that the server has shown.

use std::sync::Arc;

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::calls::{CALLS_AT_ONCE, in_facts, try_one};
use super::derived::completion_request;
use crate::case::template::{escaped, overlay};
use crate::generate::Learner;
use crate::peer::{Call, Connection, Sender};
use crate::run::outcome::Abort;
use crate::run::server::round::Round;
use crate::wire::Message;
use crate::wire::path::items;

/// A request that takes longer to fail is not tried again.
const SLOW_MILLIS: u64 = 1000;

/// `tools` has their schemas, which the `item` of a call may lack.
pub fn learner(connection: &Connection, calls: &[Value], tools: &Value, completions: &Value) -> Learner {
    let mut learner = connection.learner();
    for call in calls {
        let (item, name) = (&call["item"], call["subject"].as_str().unwrap_or_default());
        match call["method"].as_str() {
            Some("tools/call") => {
                let listed = items(tools).iter().find(|tool| tool["name"] == name).unwrap_or(item);
                learner.add("tools/call", listed, item["example"].clone(), connection.client.given.arguments_of(name));
            }
            Some("prompts/get") => learner.add("prompts/get", item, item["example"].clone(), Value::Null),
            _ if item["uriTemplate"].is_string() => learner.add_template(item),
            _ => learner.add_resource(item),
        }
    }
    for completion in items(completions) {
        learner.add_lookup(completion_request(completion));
    }
    learner
}

/// Hands a call to the learner, and returns the item that has worked for the first time with it.
pub fn record(learner: &mut Learner, call: &Call, outcome: &Value) -> Option<usize> {
    let worked = learner.record(call.sent.first(), call.log().response()?);
    if outcome["millis"].as_u64() > Some(SLOW_MILLIS) {
        learner.give_up(call.sent.first());
    }
    worked
}

/// Each of the `calls` that comes to work takes the new arguments and their outcome. Cases rely on such a call to work
/// again, on any connection, so one that may not stays as it was.
pub async fn retry(
    calls: &mut [Value],
    mut learner: Learner,
    connection: &Arc<Connection>,
    round: &Round<'_>,
    sender: &Sender,
) -> Result<(), Abort> {
    loop {
        let requests = learner.next_round();
        if requests.is_empty() {
            return Ok(());
        }
        for content in requests.iter().flat_map(|request| learner.content_in(request)) {
            connection.client.secrets.add_content(content);
        }
        let attempts =
            stream::iter(requests).map(async |request| (try_one(connection, &request, sender).await, request));
        let mut attempts = std::pin::pin!(attempts.buffered(round.at_once(CALLS_AT_ONCE)));
        while let Some((tried, request)) = attempts.next().await {
            let (outcome, sent) = match tried {
                Ok(tried) => tried,
                Err(Abort::Untested(_)) => {
                    learner.give_up(Message(&request));
                    continue;
                }
                Err(abort) => {
                    return Err(in_facts(Message(&request).subject().unwrap_or("completion/complete"), abort));
                }
            };
            let Some(at) = record(&mut learner, &sent, &outcome).filter(|at| learner.is_repeatable(*at)) else {
                continue;
            };
            let item = &learner.items[at];
            let is_its = |call: &Value| {
                call["method"] == item.method
                    && [&call["subject"], &call["item"]["uriTemplate"]].contains(&&json!(item.name))
            };
            let Some(position) = calls.iter().position(is_its) else { continue };
            let arguments = &request["params"]["arguments"];
            let item = if arguments.is_object() { json!({"example": arguments, "full": arguments}) } else { json!({}) };
            overlay(&mut calls[position], escaped(json!({"request": request, "item": item, "learned": true})));
            overlay(&mut calls[position], escaped(outcome));
        }
    }
}
