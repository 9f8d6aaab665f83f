//! The hints that say how long a result stays fresh, and who may share it.

use super::prelude::*;
use crate::spec::List;

const HINTS: [&str; 2] = ["ttlMs", "cacheScope"];

pub static RULES: &[Rule] = &[
    Rule::must("caching/hints-present", "Discovery, lists and resource reads have a `ttlMs` and a `cacheScope`.")
        .covers(&["server/utilities/caching#cacheable-results/1"])
        .modern()
        .on(Topic::Result, |seen| {
            given(is_cacheable(seen))?;
            let missing: Vec<_> = HINTS.into_iter().filter(|hint| seen.value.get(hint).is_none()).collect();
            forbid(missing.first(), |first| {
                breach(format!("has no {}, which a cacheable result needs", missing.join(" and no ")))
                    .at(format!("/{first}"))
            })
        }),
    Rule::must("caching/ttl-valid", "`ttlMs` is a whole number of milliseconds, and not negative.")
        .covers(&["server/utilities/caching#time-to-live-ttl-field/5"])
        .modern()
        .on(Topic::Result, |seen| {
            let ttl = seen.value.get("ttlMs").filter(|_| is_cacheable(seen))?;
            require(is_integer(ttl) && ttl.as_f64() >= Some(0.0), || {
                breach(format!("has the ttlMs {}, which is no integer of 0 or more", show(ttl))).at("/ttlMs")
            })
        }),
    Rule::must("caching/scope-same-on-all-pages", "All pages of one list have the same `cacheScope`.")
        .covers(&[
            "server/utilities/caching#interaction-with-pagination/4",
            "server/utilities/caching#interaction-with-pagination/5",
        ])
        .modern()
        .on(Topic::Page, |seen| {
            let (first, own) =
                (seen.conversation.catalog.walk(seen.call?)?.cache_scope?, seen.value["cacheScope"].as_str()?);
            require(own == first, || {
                let problem =
                    format!("has the cacheScope \"{}\" on a later page, and \"{first}\" on the first", brief(own));
                breach(problem).at("/cacheScope").versus(first, brief(own))
            })
        }),
    Rule::should("caching/no-hints-on-interim", "An `input_required` result has no caching hints.")
        .covers(&["schema#InputRequiredResult"])
        .grading("The caching page says so without a keyword, and the schema allows further members, so this warns.")
        .modern()
        .on(Topic::Result, |seen| {
            given(seen.value["resultType"] == "input_required")?;
            forbid(HINTS.into_iter().find(|hint| seen.value.get(hint).is_some()), |hint| {
                breach(format!("asks for input, and so cannot be cached, but has a {hint}")).at(format!("/{hint}"))
            })
        }),
];

fn is_cacheable(seen: &Seen) -> bool {
    (matches!(seen.method, "server/discover" | "resources/read") || List::of(seen.method).is_some())
        && seen.is_complete()
}
