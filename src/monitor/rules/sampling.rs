//! What a server may ask of the client's model.

use super::capabilities::declared_by_client;
use crate::monitor::prelude::*;

pub static RULES: &[Rule] = &[
    Rule::must("sampling/messages-complete", "Each message for the model is the user's or the assistant's, with content.")
        .covers(&["client/sampling#messages/1", "schema#SamplingMessage"])
        .on(Topic::InputRequest, |cx| {
            let is_complete = |message: &Value| {
                matches!(message["role"].as_str(), Some("user" | "assistant")) && !message["content"].is_null()
            };
            forbid(params(cx)?["messages"].as_array()?.iter().position(|message| !is_complete(message)), |at| {
                "asks for sampling with a message that lacks content or a valid role"
                    .at(format!("/params/messages/{at}"))
            })
        }),
    Rule::must("sampling/tools-declared", "Tools are offered to the model only if the client declared `sampling.tools`.")
        .covers(&["client/sampling#tools-in-sampling/2"])
        .since(Revision::V2025_11_25)
        .on(Topic::InputRequest, |cx| {
            let params = params(cx)?;
            let declared = declared_by_client(cx)?.get("sampling")?;
            let used = ["tools", "toolChoice"].into_iter().find(|member| !params[member].is_null());
            forbid(used.filter(|_| !declares(declared, "tools")), |member| {
                format!("asks for sampling with {member}, though the client did not declare sampling.tools")
                    .at(format!("/params/{member}"))
            })
        }),
    Rule::should("sampling/context-declared", "Context is asked for only if the client declared `sampling.context`.")
        .covers(&["client/sampling#capabilities/3"])
        .since(Revision::V2025_11_25)
        .on(Topic::InputRequest, |cx| {
            let declared = declared_by_client(cx)?.get("sampling")?;
            forbid(context(params(cx)?).filter(|_| !declares(declared, "context")), |context| {
                format!("asks for sampling with includeContext \"{context}\", though the client did not declare sampling.context")
                    .at("/params/includeContext")
            })
        }),
    Rule::must("sampling/tool-results-alone", "A message that holds tool results holds nothing else.")
        .covers(&["client/sampling#tool-result-messages/1"])
        .since(Revision::V2025_11_25)
        .on(Topic::InputRequest, |cx| {
            let is_mixed = |message: &Value| (1..one_or_many(&message["content"]).len()).contains(&blocks(message, "tool_result").count());
            forbid(items(&params(cx)?["messages"]).iter().position(is_mixed), |index| of_message(index, "mixes tool results with other content"))
        }),
    Rule::must("sampling/tool-uses-answered", "The message after a model's tool uses is the user's, with a result for each.")
        .covers(&["client/sampling#tool-use-and-result-balance/1", "client/sampling#security-considerations/6"])
        .since(Revision::V2025_11_25)
        .on(Topic::InputRequest, |cx| {
            let messages = items(&params(cx)?["messages"]);
            let at = |index: Option<usize>| index.and_then(|index| messages.get(index)).unwrap_or(&Value::Null);
            let is_unbalanced = |&index: &usize| {
                let before = at(index.checked_sub(1));
                let message = at(Some(index));
                let uses: Vec<_> = blocks(before, "tool_use").map(|block| &block["id"]).collect();
                let results: Vec<_> = blocks(message, "tool_result").map(|block| &block["toolUseId"]).collect();
                let as_set = std::collections::HashSet::<&Value>::from_iter;
                (!results.is_empty() && message["role"] != "user") || as_set(uses) != as_set(results)
            };
            forbid((0..=messages.len()).find(is_unbalanced), |index| {
                of_message(index.saturating_sub(1), "does not have each tool use matched by a result from the user in the next")
            })
        }),
];

pub fn params<'a>(cx: &Context<'a>) -> Option<&'a Value> {
    cx.value.get("params").filter(|_| cx.value["method"] == "sampling/createMessage")
}

/// The context that a request wants included, if any.
pub fn context(params: &Value) -> Option<&'static str> {
    ["thisServer", "allServers"].into_iter().find(|context| params["includeContext"] == *context)
}

fn blocks<'a>(message: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    one_or_many(&message["content"]).iter().filter(move |block| block["type"] == kind)
}

fn of_message(index: usize, problem: &str) -> Violation {
    format!("asks for sampling, but its message {} {problem}", index + 1).at(format!("/params/messages/{index}"))
}
