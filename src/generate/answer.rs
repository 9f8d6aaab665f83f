//! What a well-behaved client answers when a server asks it for something.

use serde_json::{Value, json};

use super::example::{example, full_example};
use super::format::NOWHERE;
use crate::spec::Revision;
use crate::wire::path::{items, members};

/// What the user does with an elicitation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    #[default]
    Accept,
    Decline,
    Cancel,
}

/// The result for a `{method, params}` request, or `None` for a method that clients do not serve.
/// Only an elicitation has a result that refuses, so the other methods ignore `choice`.
pub fn answer(request: &Value, choice: Choice, revision: Revision) -> Option<Value> {
    let params = &request["params"];
    Some(match request["method"].as_str()? {
        "elicitation/create" => elicitation(params, choice),
        "sampling/createMessage" => sampling(params, revision),
        "roots/list" => json!({ "roots": [{ "uri": format!("file:///{NOWHERE}"), "name": NOWHERE }] }),
        "ping" => json!({}),
        _ => return None,
    })
}

/// The answers to the `inputRequests` of a result.
pub fn input_responses(result: &Value, choice: Choice, revision: Revision) -> Value {
    let requests = members(&result["inputRequests"]);
    requests.filter_map(|(key, request)| Some((key, answer(request, choice, revision)?))).collect()
}

fn elicitation(params: &Value, choice: Choice) -> Value {
    if choice != Choice::Accept || params["mode"] == "url" {
        return json!({ "action": choice });
    }
    let schema = &params["requestedSchema"];
    match if schema.is_object() { full_example(schema) } else { None } {
        Some(content @ Value::Object(_)) => json!({ "action": choice, "content": content }),
        // As a user would, when a form cannot be filled in.
        _ => json!({ "action": Choice::Decline }),
    }
}

fn sampling(params: &Value, revision: Revision) -> Value {
    let must_call = revision >= Revision::V2025_11_25 && params["toolChoice"]["mode"] == "required";
    let call = items(&params["tools"]).iter().filter(|_| must_call).take(16).find_map(|tool| {
        let input = example(&tool["inputSchema"]).filter(Value::is_object)?;
        // The conversation grows with each round, so its length keeps the ids apart.
        let id = format!("call-{}", items(&params["messages"]).len());
        Some(json!({ "type": "tool_use", "id": id, "name": tool["name"], "input": input }))
    });
    let (content, stop_reason) = match call {
        Some(call) => (json!([call]), "toolUse"),
        None => (json!({ "type": "text", "text": "example" }), "endTurn"),
    };
    json!({ "role": "assistant", "content": content, "model": "mcproof", "stopReason": stop_reason })
}
