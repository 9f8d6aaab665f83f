//! The handshake and the pings of the revisions that have sessions.

use crate::monitor::formats::is_empty;
use crate::monitor::prelude::*;
use crate::wire::Kind;

pub static RULES: &[Rule] = &[
    Rule::should(
        "lifecycle/no-early-requests",
        "Until `notifications/initialized`, a server asks for nothing but pings.",
    )
    .covers(&["basic/lifecycle#initialization/6"])
    .without_revision_too()
    .on(Topic::Message, |cx| {
        let is_request = cx.message.kind() == Kind::Request && cx.method != "ping";
        let is_ready = cx.session.is_some_and(|session| session.ready);
        given(is_request || cx.method == "initialize")?;
        // Without a handshake, it is the client that went ahead.
        given(cx.session.is_some() || cx.conversation.calls.any_open(|call| call.method() == "initialize"))?;
        require(is_ready || !is_request, || "came before the client had sent notifications/initialized")
    }),
    Rule::must("ping/empty-result", "A ping is answered with an empty result.")
        .covers(&["basic/utilities/ping#behavior-requirements/1"])
        .either_side()
        .on(Topic::Result, |cx| {
            given(cx.method == "ping")?;
            is_empty(cx, &[])
        }),
];
