//! The general fields: `_meta` keys, trace context, extension ids and icons.

use regex::regex;

use crate::extension;
use crate::monitor::formats::{is_base64, uri};
use crate::monitor::prelude::*;

/// The names under the protocol's own prefix that the specification and MCP Apps define.
const OFFICIAL: [&str; 7] =
    ["protocolVersion", "clientCapabilities", "clientInfo", "serverInfo", "logLevel", "subscriptionId", "ui"];

pub static RULES: &[Rule] = &[
    Rule::must("meta/key-format", "A `_meta` key is an optional prefix of dotted labels and a slash, then a name.")
        .covers(&["basic/index#_meta/2", "basic/index#_meta/3", "basic/index#_meta/5"])
        .since(Revision::V2025_06_18)
        .either_side()
        .on(Topic::Meta, |cx| {
            forbid(own_keys(cx).find(|key| !is_key(key)), |key| {
                format!("has the malformed _meta key \"{}\"", brief(key)).at(pointer_step(key))
            })
        }),
    Rule::should("meta/reserved-prefix", "A `_meta` key under a prefix reserved for MCP is one that MCP defines.")
        .covers(&["schema#MetaObject"])
        .grading("An official extension that mcproof does not know may define the key, so this warns.")
        .since(Revision::V2025_11_25)
        .either_side()
        .on(Topic::Meta, |cx| {
            let is_reserved = |key: &&str| {
                let Some((prefix, name)) = key.split_once('/') else { return false };
                let is_defined =
                    OFFICIAL.contains(&name) || extension::definitions().any(|it| it.meta_keys.contains(&name));
                let is_official = prefix == "io.modelcontextprotocol" && is_defined;
                !is_official && matches!(prefix.split('.').nth(1), Some("modelcontextprotocol" | "mcp"))
            };
            forbid(own_keys(cx).find(is_reserved), |key| {
                format!("has the _meta key \"{}\", under a prefix that is reserved for MCP", brief(key))
                    .at(pointer_step(key))
            })
        }),
    Rule::should("meta/prefix-reversed", "The prefix of a `_meta` key is a domain name written backwards.")
        .covers(&["basic/index#_meta/4"])
        .grading("Only a prefix that ends in com, org or net, and does not start with one, is taken to run forwards.")
        .since(Revision::V2025_11_25)
        .either_side()
        .on(Topic::Meta, |cx| {
            let is_top_level = |label: Option<&str>| matches!(label, Some("com" | "org" | "net"));
            let runs_forwards = |key: &&str| {
                let labels = || key.split_once('/').into_iter().flat_map(|(prefix, _)| prefix.split('.'));
                is_top_level(labels().last()) && !is_top_level(labels().next())
            };
            forbid(own_keys(cx).find(runs_forwards), |key| {
                format!("has the _meta key \"{}\", whose domain name runs forwards", brief(key)).at(pointer_step(key))
            })
        }),
    Rule::must("meta/trace-context", "`traceparent`, `tracestate` and `baggage` have the formats of the W3C.")
        .covers(&["basic/index#_meta/17"])
        .modern()
        .either_side()
        .on(Topic::Meta, |cx| {
            let mut judged =
                own_keys(cx).filter_map(|key| Some((key, is_trace_value(key, &cx.value[key])?))).peekable();
            judged.peek()?;
            forbid(judged.find(|(_, is_valid)| !is_valid), |(key, _)| {
                format!("has a {key} in _meta that is not in the W3C's format").at(pointer_step(key))
            })
        }),
    Rule::must("meta/extension-id-format", "An extension's id is a `_meta` key that has a prefix.")
        .covers(&["basic/versioning#extension-negotiation/1"])
        .modern()
        .needs("extensions")
        .on(Topic::Capabilities, |cx| {
            let mut ids = members(cx.value.get("extensions")?).map(|(id, _)| id);
            forbid(ids.find(|id| !id.contains('/') || !is_key(id)), |id| {
                format!("declares the extension \"{}\", whose id is not a prefix and a name", brief(id))
                    .at(format!("/extensions{}", pointer_step(id)))
            })
        }),
    Rule::must("icons/source-is-uri", "An icon's `src` is a URI.")
        .covers(&["schema#Icon"])
        .since(Revision::V2025_11_25)
        .on(Topic::Icon, |cx| {
            let source = cx.value["src"].as_str()?;
            let Some(start) = regex!(r"^(?i-u:data):[^,]*,").find(source) else { return uri(cx, "/src") };
            given(start.as_str().to_ascii_lowercase().ends_with(";base64,"))?;
            let data = percent_encoding::percent_decode_str(&source[start.end()..]).decode_utf8_lossy();
            require(is_base64(&data), || "has an icon whose data: URI is not valid Base64".at("/src"))
        }),
    Rule::should("icons/source-is-safe", "An icon comes from a web address or a `data:` URI.")
        .covers(&["schema#Icon"])
        .grading("It is clients that must reject other schemes. A server that uses one only loses its icon.")
        .since(Revision::V2025_11_25)
        .on(Topic::Icon, |cx| {
            let scheme = cx.value["src"].as_str()?.split_once(':')?.0.to_ascii_lowercase();
            require(["https", "http", "data"].contains(&scheme.as_str()), || {
                format!("has an icon with the scheme {}:, which clients must reject", brief(&scheme)).at("/src")
            })
        }),
    Rule::should("icons/size-format", "An icon's sizes read like `48x48`, or are `any`.")
        .covers(&["schema#Icon"])
        .since(Revision::V2025_11_25)
        .on(Topic::Icon, |cx| {
            let mut sizes = cx.value["sizes"].as_array()?.iter().filter_map(Value::as_str);
            forbid(sizes.find(|size| !regex!(r"^(any|[0-9]+[xX][0-9]+)$").is_match(size)), |size| {
                format!("has an icon of the size \"{}\", which is neither WxH nor \"any\"", brief(size)).at("/sizes")
            })
        }),
];

/// The keys of a `_meta` that are not repeated from the request.
fn own_keys<'a>(cx: &Context<'a>) -> impl Iterator<Item = &'a str> {
    let asked = cx.call.map(|call| call.message().meta());
    members(cx.value).map(|(key, _)| key).filter(move |key| asked.is_none_or(|asked| asked.get(key).is_none()))
}

fn is_key(key: &str) -> bool {
    let is_word = |word: &str, inner: &[u8]| {
        let ends = word.bytes().take(1).chain(word.bytes().last());
        ends.into_iter().all(|byte| byte.is_ascii_alphanumeric())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || inner.contains(&byte))
    };
    let is_label = |label: &str| label.starts_with(|c: char| c.is_ascii_alphabetic()) && is_word(label, b"-");
    match key.split_once('/') {
        Some((prefix, name)) => prefix.split('.').all(is_label) && is_word(name, b"-_."),
        None => is_word(key, b"-_."),
    }
}

fn is_trace_value(key: &str, value: &Value) -> Option<bool> {
    let format = match key {
        "traceparent" => regex!(r"^[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}(-[!-~]*)?$"),
        "tracestate" | "baggage" => regex!(r"^([ \t]*([!-+\--<>-~]+[ \t]*=[\t -+\--~]*)?(,|$))*$"),
        _ => return None,
    };
    Some(value.as_str().is_some_and(|text| format.is_match(text)))
}
