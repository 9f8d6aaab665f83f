//! The hints that say how long a result stays fresh, and who may share it.

use crate::monitor::prelude::*;
use crate::spec;

const HINTS: [&str; 2] = ["ttlMs", "cacheScope"];

pub static RULES: &[Rule] = &[
    Rule::must("caching/hints-present", "Discovery, lists and resource reads have a `ttlMs` and a `cacheScope`.")
        .covers(&["server/utilities/caching#cacheable-results/1"])
        .on(Topic::Result, |cx| {
            given(is_cacheable(cx))?;
            let missing: Vec<_> = HINTS.into_iter().filter(|hint| cx.value.get(hint).is_none()).collect();
            forbid(missing.first(), |first| {
                format!("has no {}, which a cacheable result needs", missing.join(" and no ")).at(format!("/{first}"))
            })
        }),
    Rule::must("caching/ttl-valid", "`ttlMs` is a whole number of milliseconds, and not negative.")
        .covers(&["server/utilities/caching#time-to-live-ttl-field/5"])
        .on(Topic::Result, |cx| {
            let ttl = cx.value.get("ttlMs").filter(|_| is_cacheable(cx))?;
            require(is_integer(ttl) && ttl.as_f64() >= Some(0.0), || {
                format!("has the ttlMs {}, which is no integer of 0 or more", show(ttl)).at("/ttlMs")
            })
        }),
    Rule::must("caching/scope-same-on-all-pages", "All pages of one list have the same `cacheScope`.")
        .covers(&[
            "server/utilities/caching#interaction-with-pagination/4",
            "server/utilities/caching#interaction-with-pagination/5",
        ])
        .on(Topic::Page, |cx| {
            let first = cx.conversation.lists.chain(cx.call?)?.cache_scope?;
            let own = cx.value["cacheScope"].as_str()?;
            require(own == first, || {
                format!("has the cacheScope \"{}\" on a later page, and \"{first}\" on the first", brief(own))
                    .at("/cacheScope")
                    .versus(first, brief(own))
            })
        }),
    Rule::should("caching/no-hints-on-interim", "An `input_required` result has no caching hints.")
        .covers(&["schema#InputRequiredResult"])
        .grading("The caching page says so without a keyword, and the schema allows further members, so this warns.")
        .on(Topic::Result, |cx| {
            given(cx.value["resultType"] == "input_required")?;
            forbid(HINTS.into_iter().find(|hint| cx.value.get(hint).is_some()), |hint| {
                format!("asks for input, and so cannot be cached, but has a {hint}").at(format!("/{hint}"))
            })
        }),
];

fn is_cacheable(cx: &Context) -> bool {
    spec::is_cacheable(cx.method) && cx.is_complete()
}
