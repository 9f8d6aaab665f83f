//! What the event streams of Streamable HTTP carry, and when they end.

use std::time::Duration;

use http::Method;

use crate::monitor::bounded_map::Key;
use crate::monitor::context::LEFT_OPEN;
use crate::monitor::conversation::{GRACE, Media, Posted, Stream, key};
use crate::monitor::prelude::*;
use crate::wire::{Body, Kind, Side, header};

/// How far apart two things can arrive that a busy server did at once.
const AT_ONCE: Duration = Duration::from_secs(1);

pub static RULES: &[Rule] = &[
    Rule::should("http/stream-ends-at-response", "A request's stream ends with its response.")
        .covers(&["basic/transports/streamable-http#receiving-messages/3"])
        .grading("A stream counts as left open a second after the response, or sooner if later requests were served.")
        .without_revision_too()
        .on(Topic::HttpEnd, |cx| {
            let answered_at = request_stream(cx)?.answered_at?;
            if !matches!(&cx.event.body, Body::End(Some(cause)) if cause == LEFT_OPEN) {
                return PASS;
            }
            // Serving a whole further request takes a server longer than ending a stream.
            let limit = if cx.conversation.served_until > answered_at { GRACE * 2 } else { AT_ONCE };
            given(cx.event.at.saturating_sub(answered_at) >= limit)?;
            fail("is an event stream that stayed open after the response".about("event streams"))
        }),
    Rule::should("http/stream-primed", "A request's stream starts with an event that has an id and no data.")
        .covers(&["basic/transports#sending-messages-to-the-server/9"])
        .grading("Event ids are optional, so a stream whose first event has none is only noted.")
        .since(Revision::V2025_11_25)
        .legacy()
        .on(Topic::Frame, |cx| {
            let stream = request_stream(cx).filter(|stream| stream.messages == 0)?;
            // Without the header, a server may assume an older client, which an empty event would break.
            stream.header(header::PROTOCOL_VERSION)?;
            require(stream.is_primed, || {
                "starts with a message, not with the empty event whose id lets a client resume"
                    .about("event streams")
                    .lowered_if(!stream.has_event_id, Level::Note)
            })
        }),
    Rule::should("http/retry-before-disconnect", "A stream that is closed before its response says when to reconnect.")
        .covers(&["basic/transports#sending-messages-to-the-server/11"])
        .since(Revision::V2025_11_25)
        .legacy()
        .on(Topic::HttpEnd, |cx| {
            let stream = request_stream(cx).filter(|stream| stream.has_event_id && stream.answered_at.is_none())?;
            given(matches!(cx.event.body, Body::End(None)))?;
            given(cx.well_formed_call()?.cancel.is_none() && !cx.session?.deleted)?;
            require(stream.has_retry, || "was closed before the response, with no retry field to say when to reconnect")
        }),
    Rule::must("http/event-ids-unique", "No two events of a session have the same id.")
        .covers(&["basic/transports#resumability-and-redelivery/1"])
        .legacy()
        .without_revision_too()
        .on(Topic::Sse, |cx| {
            // Without a session id, the server cannot tell that two streams have the same client.
            let stream = cx.stream.filter(|stream| !stream.is_resumption())?;
            let Body::Sse(event) = &cx.event.body else { return None };
            let id = event.id.as_deref()?;
            let origin = cx.conversation.origin_of_event(stream, id);
            given(stream.has_session() || origin.is_none() || origin == cx.event.exchange)?;
            require(origin.is_none(), || {
                format!("has an event with the id \"{}\" of an earlier one", brief(id)).about("event ids")
            })
        }),
    Rule::must("http/replay-from-own-stream", "A resumed stream carries nothing that belongs to another.")
        .covers(&["basic/transports#resumability-and-redelivery/4"])
        .legacy()
        .on(Topic::Message, |cx| {
            let stream = cx.stream?;
            let calls = &cx.conversation.calls;
            let answered = cx.message.id().filter(|_| cx.message.kind() == Kind::Response);
            let asked_on = answered.and_then(|id| calls.get(key(Side::Client, id))).filter(|call| !call.ambiguous);
            let origin = asked_on.and_then(|call| call.event.exchange).or(stream.last_event_origin)?;
            require(origin == stream.resumes?, || "was replayed on a resumed stream, though it belongs to another")
        }),
    Rule::must(
        "http/no-response-on-get",
        "A stream opened with GET carries no response, unless it resumes a request's.",
    )
    .covers(&["basic/transports#listening-for-messages-from-the-server/4"])
    .legacy()
    .without_revision_too()
    .on(Topic::Message, |cx| {
        given(is_standalone(cx.stream?) && !cx.stream?.is_refused())?;
        require(cx.message.kind() != Kind::Response, || "came on a GET stream that resumes nothing")
    }),
    Rule::must("http/one-stream-per-message", "A message is sent on one stream, not on several.")
        .covers(&["basic/transports#multiple-connections/1", "basic/transports#multiple-connections/2"])
        .grading("Equal log messages may be two, so they are only noted. What a stream gets as it opens is its own.")
        .legacy()
        .on(Topic::Message, |cx| {
            let stream = cx.stream.filter(|stream| cx.message.method().is_some() && !stream.is_resumption())?;
            let Some(&(exchange, at)) = cx.conversation.pushed.get(Key::of(&cx.frame()?.bytes)) else {
                return is_standalone(stream).then_some(Ok(()));
            };
            let other = cx.conversation.stream(Some(exchange)).filter(|other| other.session == stream.session)?;
            given(Some(exchange) != cx.event.exchange && cx.event.at.saturating_sub(at) < AT_ONCE)?;
            // Two requests may well cause the same notification, and one of them may be sent on either stream.
            given(is_standalone(stream) && is_standalone(other))?;
            // A server may greet each new stream with the same words.
            let opened = stream.sent.as_ref()?.at.max(other.sent.as_ref()?.at);
            given(at > opened && (cx.message.id().is_some() || cx.conversation.served_until > opened))?;
            let is_log = cx.method == "notifications/message";
            fail("was sent on two GET streams at once".after(other.sent.as_ref()).lowered_if(is_log, Level::Note))
        }),
];

fn request_stream<'a>(cx: &Context<'a>) -> Option<&'a Stream> {
    cx.stream
        .filter(|stream| stream.media == Media::EventStream && stream.posted == Posted::Request && !stream.is_refused())
}

fn is_standalone(stream: &Stream) -> bool {
    stream.is(Method::GET) && !stream.is_resumption()
}
