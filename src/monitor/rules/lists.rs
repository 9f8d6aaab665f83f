//! Lists and their pages, the resources and templates in them, and lists of completions.

use std::collections::HashSet;

use crate::monitor::bounded_map::Key;
use crate::monitor::conversation::Order;
use crate::monitor::formats::{URI_GRADING, uri};
use crate::monitor::listed::Item;
use crate::monitor::prelude::*;
use crate::spec::{List, uri_template};

const MAX_COMPLETIONS: usize = 100;

pub static RULES: &[Rule] = &[
    Rule::should("pagination/cursors-advance", "A page never points back to a page before it.")
        .covers(&["server/utilities/pagination#implementation-guidelines/1"])
        .on(Topic::Page, |cx| {
            require(!loops(cx)?, || {
                "has a nextCursor that an earlier page had, so the list never ends".at("/nextCursor")
            })
        }),
    Rule::should("pagination/items-unique", "No prompt, resource or template is listed twice.")
        .covers(&["schema#PaginatedResult"])
        .grading(
            "Names and URIs are described as unique, but without a keyword, so this warns. An item is compared \
             with those of its page and, once the list has been read twice with no change, with its first 4,096.",
        )
        .on(Topic::Page, |cx| given(cx.method != "tools/list").and_then(|()| unique(cx))),
    Rule::should("tools/names-unique", "No two tools have the same name.")
        .covers(&["server/tools#tool-names/5"])
        .grading("A tool is compared with those of its page and, once the list has been read twice with no change, with its first 4,096.")
        .needs("tools")
        .on(Topic::Page, |cx| given(cx.method == "tools/list").and_then(|()| unique(cx))),
    Rule::should("tools/order-stable", "The same tools are listed in the same order.")
        .covers(&["server/tools#capabilities/4"])
        .modern()
        .needs("tools")
        .on(Topic::Page, |cx| {
            let before = cx.conversation.lists.order(cx.call?)?;
            let now = Order::of(List::of(cx.method)?, cx.value);
            given(before.set == now.set)?;
            require(before.sequence == now.sequence, || "has the same tools as before, in another order")
        }),
    Rule::must("resources/listed-uri-valid", "A listed resource has a URI that follows RFC 3986.")
        .covers(&["server/resources#custom-uri-schemes/1"])
        .grading(URI_GRADING)
        .needs("resources")
        .on(Topic::Item, |cx| given(cx.method == "resources/list").and_then(|()| uri(cx, "/uri"))),
    Rule::must("resources/template-valid", "A resource template follows RFC 6570.")
        .covers(&["schema#ResourceTemplate"])
        .needs("resources")
        .on(Topic::Item, |cx| {
            let template = cx.name.filter(|_| cx.method == "resources/templates/list")?;
            require(uri_template(template).is_some(), || {
                format!("has the uriTemplate \"{}\", which RFC 6570 does not allow", brief(template)).at("/uriTemplate")
            })
        }),
    Rule::must("completion/at-most-100", "A completion has at most 100 values.")
        .covers(&["schema#CompleteResult"])
        .needs("completions")
        .on(Topic::Result, |cx| {
            let count = completion(cx)?["values"].as_array()?.len();
            require(count <= MAX_COMPLETIONS, || {
                format!("has {count} values, more than {MAX_COMPLETIONS}").at("/completion/values")
            })
        }),
    Rule::should("completion/total-consistent", "`total` and `hasMore` agree with the values of a completion.")
        .covers(&["schema#CompleteResult"])
        .grading("This follows from what the members mean, and no keyword demands it.")
        .needs("completions")
        .on(Topic::Result, |cx| {
            let completion = completion(cx)?;
            let count = completion["values"].as_array()?.len() as f64;
            let total = completion["total"].as_f64()?;
            require(total == count || (total > count && completion["hasMore"] != false), || {
                let more = show_member(completion, "hasMore");
                format!("has {count} values, but a total of {total} and {more}").at("/completion/total")
            })
        }),
];

fn completion<'a>(cx: &Context<'a>) -> Option<&'a Value> {
    cx.value.get("completion").filter(|_| cx.method == "completion/complete")
}

fn loops(cx: &Context) -> Option<bool> {
    Some(cx.conversation.lists.chain(cx.call?)?.cursors.contains(&Key::of(&cx.value["nextCursor"])))
}

fn unique(cx: &Context) -> RuleResult {
    given(loops(cx) != Some(true))?;
    let list = List::of(cx.method)?;
    let lists = &cx.conversation.lists;
    // An item may move to the next page while a list changes.
    let chain = lists.chain(cx.call?).filter(|chain| lists.is_unchanged(list, chain, cx.value));
    let mut on_page = HashSet::new();
    let names = items(&cx.value[list.key]).iter().map(|item| &item[list.identity]).enumerate();
    let repeated = names.filter(|(_, name)| {
        name.is_string() && (!on_page.insert(*name) || chain.is_some_and(|chain| chain.items.contains(&Key::of(name))))
    });
    forbid_each(repeated.map(|(index, name)| {
        format!("lists {} a second time", show(name))
            .at(format!("/{}/{index}/{}", list.key, list.identity))
            .about(Item { list, name: name.as_str().unwrap_or_default() }.subject())
    }))
}
