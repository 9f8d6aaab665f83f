//! What a peer does agrees with what it and the other side have declared.

use crate::monitor::prelude::*;
use crate::spec::List;

pub static RULES: &[Rule] = &[
    Rule::must("capabilities/tools-declared", "A server that has tools declares `tools`.")
        .covers(&["server/tools#capabilities/1"])
        .needs("tools")
        .on(Topic::Result, |cx| offered(cx, "tools")),
    Rule::must("capabilities/prompts-declared", "A server that has prompts declares `prompts`.")
        .covers(&["server/prompts#capabilities/1", "server/prompts#implementation-considerations/3"])
        .needs("prompts")
        .on(Topic::Result, |cx| offered(cx, "prompts")),
    Rule::must("capabilities/resources-declared", "A server that has resources declares `resources`.")
        .covers(&["server/resources#capabilities/1"])
        .needs("resources")
        .on(Topic::Result, |cx| offered(cx, "resources")),
    Rule::must("capabilities/completions-declared", "A server that suggests values declares `completions`.")
        .covers(&["server/utilities/completion#capabilities/1"])
        .since(Revision::V2025_03_26)
        .needs("completions")
        .on(Topic::Result, |cx| offered(cx, "completions")),
    Rule::must("capabilities/logging-declared", "A server that sends log messages declares `logging`.")
        .covers(&["server/utilities/logging#capabilities/1"])
        .needs("logging")
        .on(Topic::Notification, |cx| {
            given(cx.method == "notifications/message")?;
            declared(cx, "logging", "was sent")
        }),
    Rule::must("capabilities/changes-declared", "A server announces changes only of the kinds that it declared.")
        .covers(&["2025-11-25:basic/lifecycle#operation/2", "schema#ServerCapabilities"])
        .grading(
            "Only 2025-06-18 and 2025-11-25 say that undeclared capabilities must not be used. Elsewhere this warns.",
        )
        .on(Topic::Notification, |cx| {
            let capability = match cx.method.strip_prefix("notifications/")?.split_once('/')? {
                (list @ ("tools" | "prompts" | "resources"), "list_changed") => format!("{list}.listChanged"),
                ("resources", "updated") => "resources.subscribe".into(),
                _ => return None,
            };
            let is_weaker = cx.is_modern() || cx.is_before(Revision::V2025_06_18);
            require(declares(cx.server_capabilities()?, &capability), || {
                undeclared(&capability, "was sent").lowered_if(is_weaker, Level::Should)
            })
        }),
    Rule::must("capabilities/declared-are-served", "The methods of a declared capability exist.")
        .covers(&[
            "server/tools#capabilities/2",
            "server/prompts#capabilities/2",
            "server/resources#capabilities/2",
            "schema#ServerCapabilities",
        ])
        .grading(
            "2026-07-28 demands this of the three lists. For other methods and revisions it is implied, and warns.",
        )
        .on(Topic::Response, |cx| {
            let capability = match cx.well_formed_call()?.method() {
                "tools/list" => "tools",
                "prompts/list" => "prompts",
                "resources/list" => "resources",
                "completion/complete" => "completions",
                "logging/setLevel" if !cx.is_modern() => "logging",
                "resources/subscribe" | "resources/unsubscribe" if !cx.is_modern() => "resources.subscribe",
                _ => return None,
            };
            given(declares(cx.server_capabilities()?, capability))?;
            let is_required = cx.is_modern() && List::of(cx.method).is_some();
            require(cx.message.error_code() != Some(code::METHOD_NOT_FOUND), || {
                format!("says that the method does not exist (-32601), though the server declares {capability}")
                    .lowered_if(!is_required, Level::Should)
            })
        }),
    Rule::must(
        "capabilities/client-declared",
        "A server asks only for the sampling, roots or elicitation that was declared.",
    )
    .covers(&[
        "basic/patterns/mrtr#server-requirements-basic-workflow/9",
        "basic/patterns/mrtr#server-requirements-basic-workflow/10",
        "basic/index#_meta/10",
        "2025-11-25:basic/lifecycle#operation/2",
    ])
    .grading("Before 2025-06-18, keeping to the negotiated capabilities was only recommended.")
    .on(Topic::InputRequest, |cx| {
        let method = cx.value["method"].as_str()?;
        let capability = method.split_once('/')?.0;
        given(["sampling", "roots", "elicitation"].contains(&capability))?;
        require(declares(declared_by_client(cx)?, capability), || {
            format!("asks for {capability}, which the client did not declare")
                .lowered_if(cx.is_before(Revision::V2025_06_18), Level::Should)
        })
    }),
];

/// The client capabilities that apply to an input request. For deferred work they came in an earlier request.
pub fn declared_by_client<'a>(cx: &Context<'a>) -> Option<&'a Value> {
    given(!cx.is_modern() || cx.message.result()?["resultType"] == "input_required")?;
    cx.client_capabilities()
}

/// An empty result does not show that the server has the feature.
fn offered(cx: &Context, capability: &str) -> RuleResult {
    let (feature, payload) = match cx.method {
        "tools/call" if cx.value["isError"] != true => ("tools", &cx.value["content"]),
        "prompts/get" => ("prompts", &cx.value["messages"]),
        "resources/read" => ("resources", &cx.value["contents"]),
        "completion/complete" => ("completions", &cx.value["completion"]["values"]),
        method => List::of(method).map(|list| (list.capability, &cx.value[list.key]))?,
    };
    given(feature == capability && !items(payload).is_empty())?;
    declared(cx, capability, "shows that the feature works")
}

fn declared(cx: &Context, capability: &str, what: &str) -> RuleResult {
    require(declares(cx.server_capabilities()?, capability), || undeclared(capability, what))
}

fn undeclared(capability: &str, what: &str) -> Violation {
    format!("{what}, but the server did not declare the capability {capability}").about(capability)
}
