//! JSON-RPC's envelope, and the ids that tie responses to requests.

use http::Method;

use crate::monitor::bounded_map::Key;
use crate::monitor::conversation::{Call, Posted, key};
use crate::monitor::prelude::*;
use crate::wire::{Kind, Members, Side};

pub static RULES: &[Rule] = &[
    Rule::must("envelope/version", "Every message says `\"jsonrpc\": \"2.0\"`.")
        .covers(&["basic/index#messages/1"])
        .any_traffic()
        .on(Topic::Message, |cx| {
            given(cx.message.kind() != Kind::Other)?;
            require(cx.value.at("jsonrpc") == "2.0", || {
                format!("has {}, where JSON-RPC requires \"2.0\"", show_member(cx.value, "jsonrpc")).at("/jsonrpc")
            })
        }),
    Rule::must("envelope/result-or-error", "A response has either a result or an error, and never both.")
        .covers(&["basic/index#result-responses/2", "json-rpc#response_object"])
        .any_traffic()
        .on(Topic::Message, |cx| {
            let has = |member| cx.value.member(member).is_some();
            given(!has("method") && (has("jsonrpc") || has("result") || has("error")))?;
            require(has("result") != has("error"), || match has("result") {
                true => "has both a result and an error member".at("/error"),
                false => "has neither a method, a result nor an error".into(),
            })
        }),
    Rule::must("envelope/error-object", "An error is an object with an integer code and a message.")
        .covers(&["basic/index#error-responses/2", "basic/index#error-responses/3", "json-rpc#error_object"])
        .any_traffic()
        .on(Topic::Response, |cx| {
            let error = cx.value.member("error").filter(|_| cx.message.result().is_none())?;
            let required = [
                ("code", "an integer", is_integer(error.at("code"))),
                ("message", "a string", error.at("message").is_string()),
            ];
            forbid(required.into_iter().find(|(.., is_met)| !is_met), |(member, kind, _)| {
                format!("has an error with {}, where {kind} is required", show_member(error, member)).at("/error")
            })
        }),
    Rule::must("envelope/request-id", "A request's id is a string or an integer, and a notification has none.")
        .covers(&["basic/index#requests/1", "basic/index#requests/2", "basic/index#notifications/2"])
        .any_traffic()
        .on(Topic::Message, |cx| {
            cx.value.member("method")?;
            let is_notification = cx.method.starts_with("notifications/");
            forbid(cx.value.member("id").filter(|id| is_notification || !is_id(id)), |id| {
                let why = if is_notification { "but a notification has none" } else { "which is no string or integer" };
                format!("has the id {}, {why}", show(id)).at("/id")
            })
        }),
    Rule::must("envelope/id-unused", "A request's id is not that of an open request, nor of any other in its session.")
        .covers(&["basic/index#requests/3", "2025-11-25:basic/index#requests/3"])
        .either_side()
        .on(Topic::Request, id_unused),
    Rule::must("envelope/id-matches", "A response carries the very id of the request that it answers.")
        .covers(&["basic/index#result-responses/1", "basic/index#error-responses/1", "json-rpc#response_object"])
        .any_traffic()
        .on(Topic::Response, id_matches),
    Rule::must("envelope/answered-once", "A request gets one response.")
        .covers(&["json-rpc#response_object"])
        .any_traffic()
        .on(Topic::Response, answered_once),
    Rule::must("envelope/notification-unanswered", "A notification gets no response.")
        .covers(&["basic/index#notifications/1", "json-rpc#notification"])
        .any_traffic()
        .on(Topic::Response, notification_unanswered),
    Rule::must("envelope/no-server-requests", "A server sends no requests: it asks for input in a result.")
        .covers(&[
            "basic/patterns/index#top/1",
            "basic/patterns/mrtr#top/1",
            "basic/transports/index#messages/2",
            "basic/transports/stdio#receiving-messages/2",
            "basic/transports/streamable-http#receiving-messages/2",
        ])
        .modern()
        .on(Topic::Message, |cx| {
            let is_request = cx.message.kind() == Kind::Request && !cx.method.starts_with("notifications/");
            given(!is_request || cx.stream.is_some() || !cx.conversation.calls.any_without_revision())?;
            require(!is_request, || "was sent as a JSON-RPC request, which only a client may do in this revision")
        }),
];

fn id_unused(cx: &Context) -> RuleResult {
    given(!cx.stream.is_some_and(|stream| stream.is_resumption()))?;
    let id = cx.message.id()?;
    let calls = &cx.conversation.calls;
    let earlier = calls.get(key(cx.event.from, id)).filter(|call| !call.ambiguous);
    // Without a session id, an HTTP server cannot tell that two exchanges have the same client.
    let is_open = || calls.open(key(cx.event.from, id)).is_some();
    let conflicts = |call: &&Call| match cx.is_modern() {
        true => is_open() && call.cancel.is_none(),
        // A request that HTTP turned away, for want of a fresh token for example, may be sent again.
        false if call.answered.is_none() && call.cancel.is_none() && !is_open() => false,
        false => {
            call.session == cx.stream.map(|stream| stream.session).unwrap_or_default()
                && (call.event.exchange == cx.event.exchange || call.session != Key::default())
        }
    };
    forbid(earlier.filter(conflicts), |earlier| {
        format!("has the id {} of an earlier {} request", show(id), brief(earlier.method()))
            .at("/id")
            .after(Some(&earlier.event))
    })
}

fn id_matches(cx: &Context) -> RuleResult {
    let issuer = cx.event.from.other();
    let calls = &cx.conversation.calls;
    let differs = |call: &Call| {
        let own = call.message().0.at("id");
        let asked = show(own);
        let actual = show_member(cx.value, "id");
        let kind = |id: &Value| if id.is_string() { "a string" } else { "a number" };
        let problem = match cx.message.id().filter(|id| id.is_string() != own.is_string()) {
            Some(id) => format!("has {actual}, {}, but the request's id was {asked}, {}", kind(id), kind(own)),
            None => format!("has {actual}, but the request's id was {asked}"),
        };
        problem.at("/id").versus(format!("id {asked}"), actual)
    };
    if let Some(stream) = cx.stream.filter(|stream| stream.is(Method::POST) && issuer == Side::Client) {
        // A refusal may come before the body is read, unless its code shows otherwise.
        let read =
            [code::METHOD_NOT_FOUND, code::MISSING_CLIENT_CAPABILITY].map(Some).contains(&cx.message.error_code());
        given(stream.posted == Posted::Request && (!stream.is_refused() || read))?;
        if let Some(call) = Context::event(cx.conversation, cx.event).call {
            given(call.well_formed || cx.message.id().is_some())?;
            return require(same(cx.value.at("id"), call.message().0.at("id")), || {
                differs(call).after(Some(&call.event))
            });
        }
    }
    let id = cx.message.id().filter(|_| !cx.stream.is_some_and(|stream| stream.is_refused()))?;
    if let Some(answered) = calls.answered_by(issuer, id) {
        let call = calls.open(answered).filter(|call| !call.ambiguous && is_id(call.message().0.at("id")))?;
        return require(same(id, call.message().0.at("id")), || differs(call));
    }
    let id_key = key(issuer, id);
    given(calls.get(id_key).is_none() && !calls.may_have_forgotten(id_key))?;
    given(cx.conversation.sender(issuer).unreadable == 0)?;
    fail(format!("has the id {}, which no open request has", show(id)).at("/id"))
}

fn answered_once(cx: &Context) -> RuleResult {
    given(!cx.stream.is_some_and(|stream| stream.is_resumption() || stream.is_refused()))?;
    let issuer = cx.event.from.other();
    let calls = &cx.conversation.calls;
    let id = key(issuer, cx.message.id()?);
    if calls.open(id).is_some() {
        return PASS;
    }
    let call =
        calls.get(id).filter(|call| !call.ambiguous && call.answered.is_some() && !calls.may_have_forgotten(id))?;
    let problem = format!("answers {} a second time", brief(call.method()));
    let subject = Context { call: Some(call), method: call.method(), ..*cx }.subject();
    fail(Violation { subject, ..problem.after(Some(&call.event)) })
}

/// On one channel, a response without an id answers either something malformed or a notification.
fn notification_unanswered(cx: &Context) -> RuleResult {
    given(cx.stream.is_none_or(|_| cx.event.from == Side::Client))?;
    let sender = cx.conversation.sender(cx.event.from.other());
    if cx.message.id().is_some() {
        // The peer has read past a notification without answering it.
        return sender.last_notification.as_ref().and(PASS);
    }
    let is_rejection = [code::PARSE_ERROR, code::INVALID_REQUEST].map(Some).contains(&cx.message.error_code());
    given(sender.malformed == 0 && !(is_rejection && sender.sent_invalid))?;
    let problem = "has no id, so it answers a notification or has lost the id of a well-formed request";
    fail(problem.after(sender.last_notification.as_ref()))
}
