//! Content blocks and the contents of resources, wherever they occur.

use crate::monitor::formats::{URI_GRADING, is_base64, is_timestamp, uri};
use crate::monitor::prelude::*;

pub static RULES: &[Rule] = &[
    Rule::must("content/media-base64", "The data of an image or a sound is Base64.")
        .covers(&["server/prompts#image-content/1", "server/prompts#audio-content/1"])
        .on(Topic::Content, |cx| encoded(cx, "data", media(cx)?)),
    Rule::must("content/media-type-valid", "An image or a sound has a MIME type of its kind.")
        .covers(&["server/prompts#image-content/1", "server/prompts#audio-content/1"])
        .grading("A well-formed type that is of another kind of media, such as `text/plain` for an image, warns.")
        .on(Topic::Content, |cx| {
            let kind = media(cx)?;
            let text = cx.value["mimeType"].as_str()?;
            let parsed = mime_type(text);
            let fits = |parsed: &mime::Mime| [kind, "application", "video"].contains(&parsed.type_().as_str());
            require(parsed.as_ref().is_some_and(fits), || {
                format!("has {kind} content with the mimeType \"{}\", which is no {kind} type", brief(text))
                    .at("/mimeType")
                    .lowered_if(parsed.is_some(), Level::Should)
            })
        }),
    Rule::must("content/link-uri-valid", "A resource link has a URI that follows RFC 3986.")
        .covers(&["server/resources#custom-uri-schemes/1"])
        .grading(URI_GRADING)
        .since(Revision::V2025_06_18)
        .on(Topic::Content, |cx| given(cx.value["type"] == "resource_link").and_then(|()| uri(cx, "/uri"))),
    Rule::should("content/last-modified-format", "The `lastModified` of a content block is a time in ISO 8601.")
        .covers(&["schema#Annotations"])
        .since(Revision::V2025_06_18)
        .on(Topic::Content, last_modified),
    Rule::should("resources/last-modified-format", "The `lastModified` of a listed resource is a time in ISO 8601.")
        .covers(&["schema#Annotations"])
        .since(Revision::V2025_06_18)
        .needs("resources")
        .on(Topic::Item, last_modified),
    Rule::should("content/embedded-needs-resources", "A server whose tools embed resources declares `resources`.")
        .covers(&["server/tools#embedded-resources/1"])
        .since(Revision::V2025_06_18)
        .needs("tools")
        .on(Topic::Content, |cx| {
            given(cx.value["type"] == "resource" && cx.method == "tools/call")?;
            require(declares(cx.server_capabilities()?, "resources"), || {
                "embeds a resource, but the server did not declare the capability resources".about("resources")
            })
        }),
    Rule::must("resources/blob-base64", "The blob of a resource is Base64.")
        .covers(&["server/resources#security-considerations/3"])
        .on(Topic::ResourceContents, |cx| encoded(cx, "blob", "resource")),
    Rule::must("resources/contents-uri-valid", "The contents of a resource have a URI that follows RFC 3986.")
        .covers(&["server/resources#custom-uri-schemes/1", "server/prompts#embedded-resources/1"])
        .grading(URI_GRADING)
        .on(Topic::ResourceContents, |cx| uri(cx, "/uri")),
    Rule::should("resources/text-or-blob", "The contents of a resource are text or a blob, and not both.")
        .covers(&["schema#ResourceContents"])
        .grading("The pages say either one, but the schema lets both stand together, so this warns.")
        .on(Topic::ResourceContents, |cx| {
            let has_both = cx.value["text"].is_string() && cx.value["blob"].is_string();
            require(!has_both, || "has a resource with both text and a blob")
        }),
    Rule::should("resources/contents-type-valid", "The `mimeType` of a resource's contents is a MIME type.")
        .covers(&["schema#ResourceContents"])
        .on(Topic::ResourceContents, has_valid_type),
    Rule::should("resources/listed-type-valid", "The `mimeType` of a listed resource or template is a MIME type.")
        .covers(&["schema#Resource"])
        .needs("resources")
        .on(Topic::Item, |cx| given(cx.method.starts_with("resources/")).and_then(|()| has_valid_type(cx))),
    Rule::should("prompts/embedded-type-present", "A resource that a prompt embeds has a MIME type.")
        .covers(&["server/prompts#embedded-resources/1"])
        .grading("The page on prompts demands it, but the schema makes it optional, so this warns.")
        .needs("prompts")
        .on(Topic::ResourceContents, |cx| {
            given(cx.method == "prompts/get")?;
            require(cx.value.get("mimeType").is_some(), || "embeds a resource without a mimeType".at("/mimeType"))
        }),
];

fn media<'a>(cx: &Context<'a>) -> Option<&'a str> {
    cx.value["type"].as_str().filter(|kind| ["image", "audio"].contains(kind))
}

fn mime_type(text: &str) -> Option<mime::Mime> {
    // Parameters are left out: the parser is stricter about them than HTTP is.
    text.split(';').next()?.trim().parse().ok().filter(|parsed: &mime::Mime| parsed.subtype() != "")
}

fn encoded(cx: &Context, member: &str, kind: &str) -> RuleResult {
    let text = cx.value[member].as_str()?;
    require(is_base64(text) || cx.was_supplied(|sent| sent == text), || {
        format!("has {kind} content whose {member} is not Base64").at(format!("/{member}"))
    })
}

fn has_valid_type(cx: &Context) -> RuleResult {
    let text = cx.value["mimeType"].as_str()?;
    require(mime_type(text).is_some() || cx.was_supplied(|sent| sent == text), || {
        format!("has a resource with the mimeType \"{}\", which is no MIME type", brief(text)).at("/mimeType")
    })
}

fn last_modified(cx: &Context) -> RuleResult {
    let time = cx.value["annotations"]["lastModified"].as_str()?;
    require(is_timestamp(time), || {
        format!("has the lastModified \"{}\", which is not in ISO 8601", brief(time)).at("/annotations/lastModified")
    })
}
