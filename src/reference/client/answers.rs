//! Answers a server's requests: as any connection does, with the checks that a real client adds.

use serde_json::{Value, json};

use super::fetch;
use super::outcome::Outcome;
use super::settings::{Settings, Switch};
use crate::generate::Choice;
use crate::peer::Setup;
use crate::spec::code;
use crate::wire::path::{items, members};

/// The user accepts each form with its defaults, and declines to open any URL.
pub fn answer(request: &Value, setup: &Setup, settings: &Settings) -> Outcome {
    let mut result = setup.answer(request)?;
    let invalid = |message| Err(json!({"code": code::INVALID_PARAMS, "message": message}));
    let params = &request["params"];
    if request["method"] == "elicitation/create" {
        let declared = &setup.capabilities["elicitation"];
        let has_form = declared["form"].is_object() || declared.get("url").is_none();
        match params["mode"] == "url" {
            true if declared["url"].is_object() => result = json!({"action": Choice::Decline}),
            false if has_form => {}
            _ => return invalid("This mode was not declared"),
        }
    }
    if params.get("tools").or(params.get("toolChoice")).is_some()
        && setup.capabilities["sampling"].get("tools").is_none()
    {
        return invalid("Sampling with tools was not declared");
    }
    if !tool_uses_have_results(items(&params["messages"])) && settings.is_on(Switch::ToolResults) {
        return invalid("Each tool use needs its result, and nothing beside it");
    }
    fetch::if_faulty(&params["url"], settings);
    if let Some(Value::Object(content)) = result.get_mut("content") {
        for (name, field) in members(&params["requestedSchema"]["properties"]) {
            match field.get("default") {
                Some(_) if settings.is_off(Switch::FormDefaults) => content.shift_remove(name),
                Some(default) => content.insert(name.to_owned(), default.clone()),
                None => None,
            };
        }
    }
    Ok(result)
}

fn tool_uses_have_results(messages: &[Value]) -> bool {
    let count = |message: &Value, kind: &str| items(&message["content"]).iter().filter(|it| it["type"] == kind).count();
    messages.iter().enumerate().all(|(at, message)| {
        let (uses, next) = (count(message, "tool_use"), messages.get(at + 1).unwrap_or(&Value::Null));
        uses == 0 || (count(next, "tool_result") == uses && items(&next["content"]).len() == uses)
    })
}
