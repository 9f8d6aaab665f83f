//! What a tool says of its view, and what the view's resource holds.

use base64::prelude::{BASE64_STANDARD, Engine};
use regex::bytes::regex;

use super::tracker::{FLAT_KEY, ViewTracker, view_of};
use crate::monitor::prelude::*;
use crate::wire::Members;

const MIME_TYPE: &str = "text/html;profile=mcp-app";
const SCHEME: &str = "ui://";
const ORIGIN_LISTS: [&str; 4] = ["connectDomains", "resourceDomains", "frameDomains", "baseUriDomains"];
const PERMISSIONS: [&str; 4] = ["camera", "microphone", "geolocation", "clipboardWrite"];

pub static AREAS: &[Area] = &[(RULES, |rule| rule.since(Revision::V2025_06_18))];

static RULES: &[Rule] = &[
    Rule::must("apps/uri-scheme", "The URI of a view starts with `ui://`.")
        .covers(&["ext/apps#ui-resource-format/1", "ext/apps#content-requirements/1"])
        .on(Topic::Item, |cx| {
            let uri = match cx.method {
                "tools/list" => view_of(cx.value).filter(|uri| !uri.is_null())?,
                "resources/list" => cx.value.member("uri").filter(|_| cx.value.at("mimeType") == MIME_TYPE)?,
                _ => return None,
            };
            let fits = uri.as_str().is_some_and(|uri| uri.starts_with(SCHEME));
            require(fits, || format!("gives {} as the URI of a view, which must start with {SCHEME}", show(uri)))
        }),
    Rule::must("apps/visibility-valid", "A tool's `visibility` is a list of `model` and `app`.")
        .covers(&["ext/apps#resource-discovery/types"])
        .on(Topic::Item, |cx| {
            let visibility = cx.value.member("_meta")?.at("ui").member("visibility").filter(|it| !it.is_null())?;
            // A server without views may use `_meta.ui` for something of its own.
            given(cx.method == "tools/list" && (visibility.is_array() || view_of(cx.value).is_some()))?;
            let stray = match visibility.as_array() {
                Some(audience) => audience.iter().find(|it| *it != "model" && *it != "app"),
                None => Some(visibility),
            };
            forbid(stray, |stray| {
                format!("has {} for a tool's visibility, which is a list of \"model\" and \"app\"", show(stray))
                    .at("/_meta/ui/visibility")
            })
        }),
    Rule::note("apps/flat-key", "A tool names its view in `_meta.ui.resourceUri`, not only under the deprecated key.")
        .covers(&["ext/apps#resource-discovery/types"])
        .on(Topic::Item, |cx| {
            view_of(cx.value).filter(|_| cx.method == "tools/list")?;
            require(cx.value["_meta"]["ui"].get("resourceUri").is_some(), || {
                format!("names a view only in \"{FLAT_KEY}\", which is deprecated: use _meta.ui.resourceUri")
                    .at("/_meta")
            })
        }),
    Rule::should("apps/listed-type", "A listed view has the MIME type `text/html;profile=mcp-app`.")
        .covers(&["ext/apps#ui-resource-format/2"])
        .on(Topic::Item, |cx| {
            given(cx.method == "resources/list" && is_view(cx, cx.value.at("uri")))?;
            require(cx.value["mimeType"] == MIME_TYPE, || wrong_type(cx))
        }),
    Rule::must("apps/contents-type", "The contents of a view have the MIME type `text/html;profile=mcp-app`.")
        .covers(&["ext/apps#content-requirements/2"])
        .grading("Another spelling of that type warns, since a host may compare the text.")
        .on(Topic::ResourceContents, |cx| {
            given(is_view_contents(cx))?;
            let text = cx.value["mimeType"].as_str().unwrap_or_default();
            let is_same_type = regex!(r#"(?i-u)^text/html\s*(;[^;]*)*;\s*profile="?mcp-app"?\s*(;|$)"#);
            require(text == MIME_TYPE, || {
                wrong_type(cx).lowered_if(is_same_type.is_match(text.as_bytes()), Level::Should)
            })
        }),
    Rule::must("apps/contents-html", "A view is an HTML document, as text or as a blob.")
        .covers(&["ext/apps#content-requirements/3", "ext/apps#content-requirements/4"])
        .grading("Only how it starts is judged. Markup without a doctype warns, since an iframe's `srcdoc` needs none.")
        .on(Topic::ResourceContents, |cx| {
            given(is_view_contents(cx))?;
            // `resources/blob-base64` reports a blob that cannot be decoded.
            let (member, document) = match cx.value["text"].as_str() {
                Some(text) => ("/text", text.as_bytes().to_vec()),
                None => ("/blob", BASE64_STANDARD.decode(cx.value["blob"].as_str()?).ok()?),
            };
            if regex!(r"(?is-u)^(\xEF\xBB\xBF)?(\s|<!--.*?-->)*<!doctype\s+html").is_match(&document) {
                return PASS;
            }
            match regex!(r"(?-u)^(\xEF\xBB\xBF)?\s*<[a-zA-Z!?]").is_match(&document) {
                true => fail("is a view without <!DOCTYPE html>".at(member).lowered_if(true, Level::Should)),
                false => fail("is a view that is no HTML document".at(member)),
            }
        }),
    Rule::must(
        "apps/settings-valid",
        "The `csp`, `permissions`, `domain` and `prefersBorder` of a view have their types.",
    )
    .covers(&["ext/apps#ui-resource-format/types"])
    .on(Topic::ResourceContents, |cx| {
        given(is_view_contents(cx))?;
        let settings = cx.value.member("_meta")?.member("ui")?;
        forbid(misfit(settings), |(place, wanted)| {
            format!("is a view whose _meta.ui{} is not {wanted}", place.replace('/', "."))
                .at(format!("/_meta/ui{place}"))
        })
    }),
    Rule::must("apps/result-has-content", "A tool with a view also returns content, for the model.")
        .covers(&["ext/apps#server-behavior/3"])
        .on(Topic::ToolResult, |cx| {
            let views = cx.conversation.tracker::<ViewTracker>()?;
            given(views.has_view(cx.name?) && cx.value["isError"] != true)?;
            let (blocks, is_blank) = (items(&cx.value["content"]), |text: &str| text.trim().is_empty());
            let says_nothing = blocks.iter().all(|block| block["text"].as_str().is_some_and(is_blank));
            require(!says_nothing || (!blocks.is_empty() && cx.was_supplied(is_blank)), || {
                "has no content, which a tool must return even when a host shows its view".at("/content")
            })
        }),
];

fn is_view(cx: &Context, uri: &Value) -> bool {
    cx.conversation.tracker::<ViewTracker>().zip(uri.as_str()).is_some_and(|(views, uri)| views.is_view(uri))
}

/// A result may have further contents, such as the view's assets, under other URIs.
fn is_view_contents(cx: &Context) -> bool {
    cx.method == "resources/read" && is_view(cx, cx.value.at("uri"))
}

fn wrong_type(cx: &Context) -> Violation {
    format!("has a view with {}, where \"{MIME_TYPE}\" belongs", show_member(cx.value, "mimeType")).at("/mimeType")
}

/// The pointer to the first setting of the wrong type, and the right type. Null counts as left out.
fn misfit(settings: &Value) -> Option<(String, &'static str)> {
    type Kind = (fn(&Value) -> bool, &'static str);
    let object: Kind = (Value::is_object, "an object");
    let strings: Kind = (|it| it.as_array().is_some_and(|all| all.iter().all(Value::is_string)), "a list of strings");
    let plain: [(&str, Kind); 5] = [
        ("", object),
        ("/csp", object),
        ("/permissions", object),
        ("/domain", (Value::is_string, "a string")),
        ("/prefersBorder", (Value::is_boolean, "a boolean")),
    ];
    (plain.into_iter().map(|(place, kind)| (place.to_owned(), kind)))
        .chain(ORIGIN_LISTS.map(|name| (format!("/csp/{name}"), strings)))
        .chain(PERMISSIONS.map(|name| (format!("/permissions/{name}"), object)))
        .find(|(place, (fits, _))| settings.pointer(place).is_some_and(|value| !value.is_null() && !fits(value)))
        .map(|(place, (_, wanted))| (place, wanted))
}
