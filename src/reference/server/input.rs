//! What may be asked of a client, and whether its answer is valid.

use serde_json::{Value, json};

use super::call::Call;
use super::catalog::CATALOG;
use super::error::Error;
use super::switch::Switch;
use crate::case::pattern;
use crate::reference::random_id;
use crate::spec::Revision::{V2025_06_18, V2025_11_25};
use crate::spec::json_schema::Schema;
use crate::wire::path;

/// The capability that a request to the client needs, as a dotted path.
pub fn needed(request: &Value) -> &'static str {
    match request["method"].as_str() {
        Some("roots/list") => "roots",
        Some("sampling/createMessage") => "sampling",
        _ if request["params"]["mode"] == "url" => "elicitation.url",
        _ => "elicitation.form",
    }
}

/// What the client would have to declare to have a capability, if it has not.
pub fn missing_capability(call: &Call, capability: &str) -> Option<Value> {
    let (name, mode) = capability.split_once('.').unwrap_or((capability, ""));
    let declared = &call.capabilities[name];
    let ready = call.revision.is_modern()
        || !call.is_enabled(Switch::AwaitInitialized)
        || call.connection.with_session(|session| session.initialized) == Some(true);
    let exists = name != "elicitation" || call.revision >= V2025_06_18;
    let has_mode = match mode {
        "form" => declared["form"].is_object() || declared.get("url").is_none(),
        "url" => declared["url"].is_object(),
        _ => true,
    };
    if !(ready && exists && (declared.is_object() || !call.is_enabled(Switch::ClientCapabilities))) {
        return Some(if mode == "url" { json!({name: {mode: {}}}) } else { json!({name: {}}) });
    }
    (declared.is_object() && !has_mode && call.is_enabled(Switch::ElicitationMode)).then(|| json!({name: {mode: {}}}))
}

/// Restricts a request to the revision and to the client's sub-capabilities.
pub fn restrict(call: &Call, request: &mut Value) {
    let declares = |name: &str| call.revision >= V2025_11_25 && call.capabilities["sampling"][name].is_object();
    if !declares("tools") && call.is_enabled(Switch::SamplingTools) {
        path::set(request, "params.tools", None);
        path::set(request, "params.toolChoice", None);
    }
    if !declares("context") && call.is_enabled(Switch::SamplingContext) {
        path::set(request, "params.includeContext", None);
    }
    if request["params"]["mode"] == "url" && !call.revision.is_modern() {
        request["params"]["elicitationId"] = random_id().into();
    }
}

pub fn check(call: &Call, request: &Value, answer: &Value) -> Result<(), Error> {
    let method = request["method"].as_str().unwrap_or_default();
    let shaped = CATALOG.answers.get(method).is_some_and(|shape| pattern::matches(shape, answer));
    call.require(Switch::InputResponses, shaped, &format!("That is no result of {method}"))?;
    let form = request["params"].get("requestedSchema").filter(|_| answer["action"] == "accept");
    let content = answer.get("content").cloned().unwrap_or(json!({}));
    let fits = form.and_then(|schema| Schema::compile(schema).ok()).is_none_or(|schema| schema.accepts(&content));
    call.require(Switch::ElicitedContent, fits, "The content does not fit the requested schema")
}

/// A result for each use of a tool in a sampled message.
pub fn tool_results(sampled: &Value) -> Vec<Value> {
    let blocks = path::items(&sampled["content"]).iter().chain([&sampled["content"]]);
    let result =
        |id: &Value| json!({"type": "tool_result", "toolUseId": id, "content": [{"type": "text", "text": "Mild"}]});
    blocks.filter(|block| block["type"] == "tool_use").map(|block| result(&block["id"])).collect()
}
