//! The handshake and the pings of the revisions that have sessions.

use super::prelude::*;
use crate::wire::Kind;

pub static RULES: &[Rule] = &[
    Rule::should(
        "lifecycle/no-early-requests",
        "Until `notifications/initialized`, a server asks for nothing but pings.",
    )
    .covers(&["basic/lifecycle#initialization/6"])
    .legacy()
    .even_unversioned()
    .on(Topic::Message, |seen| {
        let is_request = seen.message.kind() == Kind::Request && seen.method != "ping";
        let is_ready = seen.session.is_some_and(|session| session.ready);
        given(is_request || seen.method == "initialize")?;
        // Without a handshake, it is the client that went ahead.
        given(seen.session.is_some() || seen.conversation.calls.any_open(|call| call.method() == "initialize"))?;
        require(is_ready || !is_request, || "came before the client had sent notifications/initialized")
    }),
    Rule::must("ping/empty-result", "A ping is answered with an empty result.")
        .covers(&["basic/utilities/ping#behavior-requirements/1"])
        .legacy()
        .either_side()
        .on(Topic::Result, |seen| {
            given(seen.method == "ping")?;
            empty(seen, &[])
        }),
];

/// Holds if a result has no members but `_meta` and the `allowed` ones.
pub fn empty(seen: &Seen, allowed: &[&str]) -> Ruling {
    forbid(members(seen.value).find(|(key, _)| *key != "_meta" && !allowed.contains(key)), |(key, _)| {
        breach(format!("is not empty: it has the member \"{}\"", brief(key))).at(pointer_step(key))
    })
}
