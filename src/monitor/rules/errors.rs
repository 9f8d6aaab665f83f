//! Which error codes may be used, and for what.

use crate::monitor::prelude::*;

pub static RULES: &[Rule] = &[
    Rule::must("errors/mcp-range-defined", "A code from -32099 to -32020 is one that the specification defines.")
        .covers(&["basic/index#error-codes/4"])
        .modern()
        .on(Topic::Error, |cx| {
            let code = cx.message.error_code()?;
            let is_undefined =
                (-32099..code::UNSUPPORTED_VERSION).contains(&code) && code != code::URL_ELICITATION_REQUIRED;
            require(!is_undefined, || bad_code(code, "which only the specification may allocate, and has not"))
        }),
    Rule::must("errors/no-retired-codes", "The retired codes -32002 and -32042 are not used.")
        .covers(&["basic/index#error-codes/6"])
        .modern()
        .on(Topic::Error, |cx| match cx.message.error_code()? {
            code @ code::RESOURCE_NOT_FOUND => fail(bad_code(code, "which this revision has replaced with -32602")),
            code @ code::URL_ELICITATION_REQUIRED => fail(bad_code(code, "which this revision has retired")),
            _ => PASS,
        }),
    Rule::should("errors/no-legacy-range", "Codes from -32019 to -32000 are left to older implementations.")
        .covers(&["basic/index#error-codes/1", "basic/index#error-codes/2"])
        .grading("What SDKs already used is exempt, so a refusal at the level of HTTP is not judged.")
        .modern()
        .on(Topic::Error, |cx| {
            let code = cx.message.error_code().filter(|code| *code != code::RESOURCE_NOT_FOUND)?;
            given(!cx.stream.is_some_and(|stream| stream.is_refused()))?;
            require(!(-32019..=-32000).contains(&code), || bad_code(code, "from the range that is closed to new use"))
        }),
    Rule::should("errors/own-codes-unreserved", "A code of one's own lies outside the range that JSON-RPC reserves.")
        .covers(&["basic/index#error-codes/8", "json-rpc#error_object"])
        .any_traffic()
        .on(Topic::Error, |cx| {
            let code = cx.message.error_code()?;
            let is_defined =
                code == code::PARSE_ERROR || (code::INTERNAL_ERROR..=code::INVALID_REQUEST).contains(&code);
            require(is_defined || !(-32768..-32099).contains(&code), || {
                bad_code(code, "which JSON-RPC reserves and does not define")
            })
        }),
    Rule::must("errors/unsupported-version-true", "Error -32022 names the version asked for and those that work.")
        .covers(&["basic/index#error-codes/5", "basic/versioning#protocol-version-negotiation/1"])
        .modern()
        .without_revision_too()
        .on(Topic::Error, unsupported_version),
    Rule::must("errors/missing-capability-true", "Error -32021 lists capabilities that the request did not declare.")
        .covers(&["basic/index#error-codes/5", "basic/index#_meta/11"])
        .modern()
        .on(Topic::Error, |cx| {
            given(cx.message.error_code()? == code::MISSING_CLIENT_CAPABILITY)?;
            let required = &cx.value["data"]["requiredCapabilities"];
            let declared = cx.client_capabilities()?;
            require(lacks_any(declared, required), || match members(required).next() {
                Some((name, _)) => {
                    format!("has the code -32021 for `{}`, which the request declared", brief(name)).into()
                }
                None => "has the code -32021, but data.requiredCapabilities names no capability".at("/data"),
            })
        }),
    Rule::must("errors/header-mismatch-true", "Error -32020 is about HTTP headers, and about nothing else.")
        .covers(&["basic/index#error-codes/5"])
        .modern()
        .on(Topic::Error, |cx| {
            // Behind a bridge or a proxy, there may be headers that mcproof does not see.
            given(cx.conversation.setup.transport == crate::spec::Transport::Stdio)?;
            let code = cx.message.error_code()?;
            require(code != code::HEADER_MISMATCH, || {
                bad_code(code, "which is about HTTP headers, on a transport that has none")
            })
        }),
];

fn bad_code(code: i64, why: &str) -> Violation {
    format!("has the code {code}, {why}").at("/code")
}

fn unsupported_version(cx: &Context) -> RuleResult {
    given(cx.message.error_code()? == code::UNSUPPORTED_VERSION)?;
    let asked = cx.call?.message().meta().get(meta::PROTOCOL_VERSION)?;
    let data = &cx.value["data"];
    given(asked.is_string())?;
    let supported = items(&data["supported"]);
    let current = cx.conversation.setup.revision.as_str();
    let in_header = cx.stream.and_then(|stream| stream.header(crate::wire::header::PROTOCOL_VERSION));
    let problem = if supported.is_empty() || !supported.iter().all(Value::is_string) {
        "data.supported is no list of versions".to_owned()
    } else if cx.is_modern() && supported.contains(asked) {
        format!("lists the requested version {} as supported", show(asked))
    } else if data["requested"] != *asked && in_header.is_none_or(|version| asked == version) {
        format!("its data has {}, and the request named {}", show_member(data, "requested"), show(asked))
    } else if cx.conversation.discovered.is_object() && cx.session.is_none() && !supported.contains(&current.into()) {
        format!("data.supported leaves out {current}, which the server has just spoken")
    } else {
        return PASS;
    };
    fail(format!("has the code -32022, but {problem}").at("/data"))
}

fn lacks_any(declared: &Value, required: &Value) -> bool {
    members(required).any(|(name, inner)| match declared.get(name).filter(|declared| declared.is_object()) {
        // A bare `elicitation` stands for form mode.
        Some(modes) if name == "elicitation" && modes.get("url").is_some() && modes.get("form").is_none() => true,
        Some(declared) => lacks_any(declared, inner),
        None => true,
    })
}
