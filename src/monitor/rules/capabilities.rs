//! What a peer does agrees with what it and the other side have declared.

use super::prelude::*;
use crate::spec::List;

pub static RULES: &[Rule] = &[
    Rule::must("capabilities/tools-declared", "A server that has tools declares `tools`.")
        .covers(&["server/tools#capabilities/1"])
        .needs("tools")
        .on(Topic::Result, |seen| offered(seen, "tools")),
    Rule::must("capabilities/prompts-declared", "A server that has prompts declares `prompts`.")
        .covers(&["server/prompts#capabilities/1", "server/prompts#implementation-considerations/3"])
        .needs("prompts")
        .on(Topic::Result, |seen| offered(seen, "prompts")),
    Rule::must("capabilities/resources-declared", "A server that has resources declares `resources`.")
        .covers(&["server/resources#capabilities/1"])
        .needs("resources")
        .on(Topic::Result, |seen| offered(seen, "resources")),
    Rule::must("capabilities/completions-declared", "A server that suggests values declares `completions`.")
        .covers(&["server/utilities/completion#capabilities/1"])
        .since(Revision::V2025_03_26)
        .needs("completions")
        .on(Topic::Result, |seen| offered(seen, "completions")),
    Rule::must("capabilities/logging-declared", "A server that sends log messages declares `logging`.")
        .covers(&["server/utilities/logging#capabilities/1"])
        .needs("logging")
        .on(Topic::Notification, |seen| {
            given(seen.method == "notifications/message")?;
            declared(seen, "logging", "was sent")
        }),
    Rule::must("capabilities/changes-declared", "A server announces changes only of the kinds that it declared.")
        .covers(&["2025-11-25:basic/lifecycle#operation/2", "schema#ServerCapabilities"])
        .grading(
            "Only 2025-06-18 and 2025-11-25 say that undeclared capabilities must not be used. Elsewhere this warns.",
        )
        .on(Topic::Notification, |seen| {
            let capability = match seen.method.strip_prefix("notifications/")?.split_once('/')? {
                (list @ ("tools" | "prompts" | "resources"), "list_changed") => format!("{list}.listChanged"),
                ("resources", "updated") => "resources.subscribe".into(),
                _ => return None,
            };
            let is_weaker = seen.is_modern() || seen.is_before(Revision::V2025_06_18);
            require(declares(seen.server_capabilities()?, &capability), || {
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
        .on(Topic::Response, |seen| {
            let capability = match seen.sound_call()?.method() {
                "tools/list" => "tools",
                "prompts/list" => "prompts",
                "resources/list" => "resources",
                "completion/complete" => "completions",
                "logging/setLevel" if !seen.is_modern() => "logging",
                "resources/subscribe" | "resources/unsubscribe" if !seen.is_modern() => "resources.subscribe",
                _ => return None,
            };
            given(declares(seen.server_capabilities()?, capability))?;
            let is_demanded = seen.is_modern() && List::of(seen.method).is_some();
            require(seen.message.error_code() != Some(code::METHOD_NOT_FOUND), || {
                let problem =
                    format!("says that the method does not exist (-32601), though the server declares {capability}");
                breach(problem).lowered_if(!is_demanded, Level::Should)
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
    .on(Topic::Ask, |seen| {
        let method = seen.value["method"].as_str()?;
        let capability = method.split_once('/')?.0;
        given(["sampling", "roots", "elicitation"].contains(&capability))?;
        require(declares(askable(seen)?, capability), || {
            breach(format!("asks for {}, though the client did not declare {capability}", brief(method)))
                .lowered_if(seen.is_before(Revision::V2025_06_18), Level::Should)
        })
    }),
];

/// The client capabilities that a request for input has to keep to. A task's were those of an earlier request.
pub fn askable<'a>(seen: &Seen<'a>) -> Option<&'a Value> {
    given(!seen.is_modern() || seen.message.result()?["resultType"] == "input_required")?;
    seen.client_capabilities()
}

/// An empty answer may only be a polite way to offer nothing.
fn offered(seen: &Seen, capability: &str) -> Ruling {
    let (feature, substance) = match seen.method {
        "tools/call" if seen.value["isError"] != true => ("tools", &seen.value["content"]),
        "prompts/get" => ("prompts", &seen.value["messages"]),
        "resources/read" => ("resources", &seen.value["contents"]),
        "completion/complete" => ("completions", &seen.value["completion"]["values"]),
        method => List::of(method).map(|list| (list.capability, &seen.value[list.key]))?,
    };
    given(feature == capability && !items(substance).is_empty())?;
    declared(seen, capability, "shows that the feature works")
}

fn declared(seen: &Seen, capability: &str, deed: &str) -> Ruling {
    require(declares(seen.server_capabilities()?, capability), || undeclared(capability, deed))
}

fn undeclared(capability: &str, deed: &str) -> Breach {
    breach(format!("{deed}, but the server did not declare the capability {capability}")).about(capability)
}
