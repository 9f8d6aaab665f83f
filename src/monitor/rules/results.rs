//! What every message and every result has in common: its shape, its type, and the server's name.

use crate::extension;
use crate::monitor::context::is_standard;
use crate::monitor::listed::Item;
use crate::monitor::prelude::*;
use crate::spec::List;
use crate::spec::shapes::{self, Conformance};
use crate::wire::{Kind, Side};

pub static RULES: &[Rule] = &[
    Rule::must("schema/result-shape", "A result has the shape that the revision's schema gives its method.")
        .covers(&["schema#Result"])
        .either_side()
        .on(Topic::Shape, result_shape),
    Rule::must("schema/message-shape", "A request or notification has the shape that the revision's schema gives it.")
        .covers(&["schema#JSONRPCMessage", "json-rpc#request_object"])
        .any_traffic()
        .on(Topic::Shape, |cx| {
            // A client's malformed params may be the very reason why the revision is unknown.
            given(cx.revision.is_some() || cx.event.from == Side::Client)?;
            let has_params = cx.value.get("params").is_none_or(Value::is_object);
            if cx.value.get("method").is_some() && !(cx.message.method().is_some() && has_params) {
                return fail("needs a string as its method, and an object as its params if it has any");
            }
            // The envelope rules check whether there is an id.
            given(cx.method.starts_with("notifications/") == (cx.message.kind() == Kind::Notification))?;
            fits(cx.revision?, "", shapes::message(cx.revision?, cx.event.from, cx.message))
        }),
    Rule::must("schema/error-shape", "An error has the `data` that the revision's schema gives its code.")
        .covers(&["schema#Error", "client/elicitation#url-elicitation-required-error/3"])
        .either_side()
        .on(Topic::Shape, |cx| fits(cx.revision?, "/error", shapes::error(cx.revision?, cx.message.error()?))),
    Rule::must(
        "schema/method-in-revision",
        "A method of the specification is used only in the revisions that have it.",
    )
    .covers(&["2025-11-25:basic/lifecycle#operation/1", "schema#JSONRPCMessage"])
    .on(Topic::Message, |cx| {
        let revision = cx.revision?;
        let method = cx.message.method()?;
        given(!cx.is_modern() || cx.message.kind() == Kind::Notification)?;
        if shapes::exists(revision, cx.event.from, method) {
            return PASS;
        }
        given(is_standard(method))?;
        fail(format!("is not among the messages that a server may send in {revision}"))
    }),
    Rule::must("result-type/present", "Every result has a `resultType`.")
        .covers(&["basic/index#result-responses/3"])
        .modern()
        .on(Topic::Result, |cx| {
            given(cx.value.is_object())?;
            require(cx.value["resultType"].is_string(), || {
                format!("has {}", show_member(cx.value, "resultType"))
                    .at("/resultType")
                    .versus("a string such as \"complete\"", show_member(cx.value, "resultType"))
            })
        }),
    Rule::must("result-type/known", "A `resultType` is one of the core protocol's, or of an extension in use.")
        .covers(&["basic/index#resulttype/1"])
        .modern()
        .on(Topic::Result, |cx| {
            let kind = cx.value["resultType"].as_str()?;
            let is_defined = || extension::definitions().any(|it| it.result_types.contains(&kind));
            if ["complete", "input_required"].contains(&kind) || is_defined() {
                return PASS;
            }
            // An extension that we do not know may define any value.
            let mut extensions = members(&cx.client_capabilities()?["extensions"]);
            given(extensions.all(|(id, _)| extension::definitions().any(|known| known.id == id)))?;
            let problem =
                format!("has the resultType \"{}\", which nothing that the client declared defines", brief(kind));
            fail(problem.at("/resultType"))
        }),
    Rule::should("discovery/server-info", "Every result names the server in its `_meta`.")
        .covers(&["basic/index#_meta/13", "server/discover#discoverresult/1"])
        .modern()
        .on(Topic::Result, |cx| {
            given(cx.value.is_object())?;
            require(cx.message.meta().get(meta::SERVER_INFO).is_some(), || {
                format!("has no {} in its _meta", meta::SERVER_INFO).at("/_meta")
            })
        }),
    Rule::must("discovery/lists-own-version", "`supportedVersions` holds the version in which it was answered.")
        .covers(&["schema#DiscoverResult"])
        .modern()
        .on(Topic::Result, |cx| {
            given(cx.method == "server/discover")?;
            let revision = cx.revision?;
            let supported = cx.value["supportedVersions"].as_array()?;
            require(supported.iter().any(|version| version == revision.as_str()), || {
                format!("answers a {revision} request, but leaves that out of supportedVersions")
                    .at("/supportedVersions")
            })
        }),
];

/// A page of a list is taken apart, so that one item's fault hides neither another's nor the page's own.
fn result_shape(cx: &Context) -> RuleResult {
    let revision = cx.revision?;
    let request = cx.call?.message();
    let result = cx.message.result()?;
    let whole = fits(revision, "/result", shapes::result(revision, request, result))?;
    let Some(list) = List::of(cx.method).filter(|list| whole.is_err() && result[list.key].is_array()) else {
        return Some(whole);
    };
    let without_items = |(key, value): (&str, &Value)| {
        (key.to_owned(), if key == list.key { Value::Array(Vec::new()) } else { value.clone() })
    };
    let page = members(result).map(without_items).collect();
    let of_page =
        fits(revision, "/result", shapes::result(revision, request, &page))?.err().map(|violation| *violation);
    let of_items = items(&result[list.key]).iter().enumerate().filter_map(|(index, item)| {
        let base = format!("/result/{}/{index}", list.key);
        let violation = fits(revision, &base, shapes::named(revision, list.item_type, item))?.err()?;
        let subject = item[list.identity].as_str().map(|name| Item { list, name }.subject());
        Some(Violation { subject, ..*violation })
    });
    forbid_each(of_page.into_iter().chain(of_items))
}

fn fits(revision: Revision, base: &str, conformance: Conformance) -> RuleResult {
    match conformance {
        Conformance::Fits => PASS,
        Conformance::UnknownMethod => None,
        Conformance::Departs(departure) => {
            let pointer = format!("{base}{}", departure.pointer);
            let place = if pointer.is_empty() { "it".into() } else { brief(&pointer) };
            let problem =
                format!("breaks the shape of {} in {revision}: {place} {}", departure.type_name, departure.problem);
            fail(problem.at(pointer))
        }
    }
}
