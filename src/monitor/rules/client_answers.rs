//! What a client answers when it is asked for roots, a sample or a user's input, in a response or in a retry.

use super::client::round;
use crate::monitor::prelude::*;
use crate::spec::json_schema::Schema;

pub static RULES: &[Rule] = &[
    Rule::must("client/features-declared", "A client that serves roots, sampling or elicitation has declared it.")
        .covers(&[
            "client/roots#capabilities/1",
            "client/sampling#capabilities/1",
            "client/sampling#tools-in-sampling/1",
            "client/elicitation#capabilities/1",
        ])
        .grading("Declining, or giving no roots, is not taken for serving.")
        .on(Topic::Message, |cx| {
            let capabilities = match cx.conversation.setup.revision.is_modern() {
                true => cx.message.meta().get(meta::CLIENT_CAPABILITIES),
                false => cx.client_capabilities(),
            }?;
            each_answer(cx, "", |ask, answer| {
                let used = match ask["method"].as_str()? {
                    "roots/list" if !items(&answer["roots"]).is_empty() => "roots",
                    "elicitation/create" if answer["action"] != "accept" => return None,
                    "elicitation/create" if ask["params"]["mode"] == "url" => "elicitation.url",
                    // A declaration that names no mode stands for forms.
                    "elicitation/create" if declares(capabilities, "elicitation.url") => "elicitation.form",
                    "elicitation/create" => "elicitation",
                    "sampling/createMessage" if uses_a_tool(answer) => "sampling.tools",
                    "sampling/createMessage" => "sampling",
                    _ => return None,
                };
                require(declares(capabilities, used), || format!("serves {used}, which the client did not declare"))
            })
        }),
    Rule::must("client/roots-are-files", "A root is a `file://` URI.")
        .covers(&["client/roots#root/1"])
        .on(Topic::Message, |cx| {
            each_root(cx, "is no file:// URI", |uri| regex::regex!("(?i-u)^file://").is_match(uri))
        }),
    Rule::must("client/roots-without-traversal", "A root's URI has no `..` in its path.")
        .covers(&["client/roots#security-considerations/2"])
        .on(Topic::Message, |cx| {
            each_root(cx, "has `..` in its path", |uri| {
                let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
                !path.split(['/', '\\']).any(|step| step == "..")
            })
        }),
    Rule::should("client/form-content-fits", "The content of an accepted form fits the requested schema.")
        .covers(&["client/elicitation#form-mode-security/2"])
        .since(Revision::V2025_06_18)
        .on(Topic::Message, |cx| {
            each_answer(cx, "elicitation/create", |ask, answer| {
                given(answer["action"] == "accept")?;
                let schema = Schema::compile(ask["params"].get("requestedSchema")?).ok()?;
                let content = answer.get("content").cloned().unwrap_or_else(|| serde_json::Map::new().into());
                let fits = schema.decide(&content)?;
                require(fits, || "accepts a form with content that does not fit the requested schema")
            })
        }),
    Rule::must(
        "client/tool-choice",
        "A sample uses a tool if the tool choice is `required`, and none if it is `none`.",
    )
    .covers(&["client/sampling#tool-choice-modes/1", "client/sampling#tool-choice-modes/2"])
    .since(Revision::V2025_11_25)
    .on(Topic::Message, |cx| {
        each_answer(cx, "sampling/createMessage", |ask, answer| {
            match ask["params"]["toolChoice"]["mode"].as_str()? {
                // A model that was cut short had no chance.
                "required" if answer["stopReason"] != "maxTokens" => {
                    require(uses_a_tool(answer), || "uses no tool, though the tool choice is \"required\"")
                }
                "none" => require(!uses_a_tool(answer), || "uses a tool, though the tool choice is \"none\""),
                _ => None,
            }
        })
    }),
];

/// Judges each answer that a message holds for requests of this method, or of any if that is empty.
fn each_answer(cx: &Context, method: &str, judge: impl Fn(&Value, &Value) -> RuleResult) -> RuleResult {
    let pairs: Vec<_> = match cx.call.zip(cx.message.result()) {
        Some((call, result)) => vec![(call.message().0, result)],
        None => {
            let asked = members(&round(cx)?.asked()["inputRequests"]);
            asked.filter_map(|(key, ask)| Some((ask, cx.params()["inputResponses"].get(key)?))).collect()
        }
    };
    let chosen = pairs.into_iter().filter(|(ask, _)| method.is_empty() || ask["method"] == method);
    chosen.filter_map(|(ask, answer)| judge(ask, answer)).reduce(Result::and)
}

/// A root is a path on the user's machine, so a finding does not quote it.
fn each_root(cx: &Context, otherwise: &str, holds: fn(&str) -> bool) -> RuleResult {
    each_answer(cx, "roots/list", |_, answer| {
        let mut uris = items(&answer["roots"]).iter().filter_map(|root| root["uri"].as_str()).peekable();
        uris.peek()?;
        require(uris.all(holds), || format!("has a root that {otherwise}"))
    })
}

fn uses_a_tool(sample: &Value) -> bool {
    one_or_many(&sample["content"]).iter().any(|block| block["type"] == "tool_use")
}
