//! What the event streams of Streamable HTTP carry, and when they end.

use std::time::Duration;

use http::Method;

use super::prelude::*;
use crate::monitor::conversation::{GRACE, Media, Posted, Stream, key};
use crate::monitor::recent::Key;
use crate::wire::{Body, Kind, Side, SseEvent, header};

/// How far apart two things can arrive that a busy server did at once.
const AT_ONCE: Duration = Duration::from_secs(1);

pub static RULES: &[Rule] = &[
    Rule::should("http/stream-ends-at-response", "A request's stream ends with its response.")
        .covers(&["basic/transports/streamable-http#receiving-messages/3"])
        .grading("A stream counts as left open a second after the response, or sooner if later requests were served.")
        .http()
        .even_unversioned()
        .on(Topic::End, |seen| {
            let answered_at = request_stream(seen)?.answered_at?;
            if !seen.is_left_open() {
                return HELD;
            }
            // Serving a whole further request takes a server longer than ending a stream.
            let patience = if seen.conversation.served_until > answered_at { GRACE * 2 } else { AT_ONCE };
            given(seen.event.at.saturating_sub(answered_at) >= patience)?;
            broken(breach("is an event stream that stayed open after the response").about("event streams"))
        }),
    Rule::should("http/stream-primed", "A request's stream starts with an event that has an id and no data.")
        .covers(&["basic/transports#sending-messages-to-the-server/9"])
        .grading("Event ids are optional, so a stream whose first event has none is only noted.")
        .since(Revision::V2025_11_25)
        .legacy()
        .http()
        .on(Topic::Frame, |seen| {
            let stream = request_stream(seen).filter(|stream| stream.messages == 0)?;
            // Without the header, a server may assume an older client, which an empty event would break.
            stream.header(header::PROTOCOL_VERSION)?;
            require(stream.is_primed, || {
                breach("starts with a message, not with the empty event whose id lets a client resume")
                    .about("event streams")
                    .lowered_if(!stream.has_event_id, Level::Note)
            })
        }),
    Rule::should("http/retry-before-disconnect", "A stream that is closed before its response says when to reconnect.")
        .covers(&["basic/transports#sending-messages-to-the-server/11"])
        .since(Revision::V2025_11_25)
        .legacy()
        .http()
        .on(Topic::End, |seen| {
            let stream = request_stream(seen).filter(|stream| stream.has_event_id && stream.answered_at.is_none())?;
            given(
                matches!(seen.event.body, Body::End(None))
                    && seen.sound_call()?.cancel.is_none()
                    && !seen.session?.deleted,
            )?;
            require(stream.has_retry, || "was closed before the response, with no retry field to say when to reconnect")
        }),
    Rule::must("http/event-ids-unique", "No two events of a session have the same id.")
        .covers(&["basic/transports#resumability-and-redelivery/1"])
        .legacy()
        .http()
        .even_unversioned()
        .on(Topic::Sse, |seen| {
            // Without a session id, the server cannot tell that two streams have the same client.
            let (stream, id) = (seen.stream.filter(|stream| !stream.is_resumption())?, event(seen)?.id.as_deref()?);
            let origin = seen.conversation.origin_of_event(stream, id);
            given(stream.has_session() || origin.is_none() || origin == seen.event.exchange)?;
            require(origin.is_none(), || {
                breach(format!("has an event with the id \"{}\" of an earlier one", brief(id))).about("event ids")
            })
        }),
    Rule::must("http/replay-from-own-stream", "A resumed stream carries nothing that belongs to another.")
        .covers(&["basic/transports#resumability-and-redelivery/4"])
        .legacy()
        .http()
        .on(Topic::Message, |seen| {
            let (stream, calls) = (seen.stream?, &seen.conversation.calls);
            let answered = seen.message.id().filter(|_| seen.message.kind() == Kind::Response);
            let asked_on = answered.and_then(|id| calls.get(key(Side::Client, id))).filter(|call| !call.vague);
            let origin = asked_on.and_then(|call| call.event.exchange).or(stream.last_event_origin)?;
            require(origin == stream.resumes?, || "was replayed on a resumed stream, though it belongs to another")
        }),
    Rule::must(
        "http/no-response-on-get",
        "A stream opened with GET carries no response, unless it resumes a request's.",
    )
    .covers(&["basic/transports#listening-for-messages-from-the-server/4"])
    .legacy()
    .http()
    .even_unversioned()
    .on(Topic::Message, |seen| {
        given(is_standalone(seen.stream?) && !seen.stream?.is_refused())?;
        require(seen.message.kind() != Kind::Response, || "came on a GET stream that resumes nothing")
    }),
    Rule::must("http/one-stream-per-message", "A message is sent on one stream, not on several.")
        .covers(&["basic/transports#multiple-connections/1", "basic/transports#multiple-connections/2"])
        .legacy()
        .http()
        .on(Topic::Message, |seen| {
            let stream = seen.stream.filter(|stream| seen.message.method().is_some() && !stream.is_resumption())?;
            let Some(pushed) = seen.conversation.pushed.get(Key::of(&seen.frame()?.bytes)) else {
                return is_standalone(stream).then_some(Ok(()));
            };
            let other =
                seen.conversation.stream(Some(pushed.exchange)).filter(|other| other.session == stream.session)?;
            given(Some(pushed.exchange) != seen.event.exchange && seen.event.at.saturating_sub(pushed.at) < AT_ONCE)?;
            // Two requests may well cause the same notification, and one of them may be sent on either stream.
            given(is_standalone(stream) && is_standalone(other))?;
            broken(breach("was sent on two GET streams at once").after(other.sent.as_ref()))
        }),
];

fn request_stream<'a>(seen: &Seen<'a>) -> Option<&'a Stream> {
    seen.stream
        .filter(|stream| stream.media == Media::EventStream && stream.posted == Posted::Request && !stream.is_refused())
}

fn is_standalone(stream: &Stream) -> bool {
    stream.is(Method::GET) && !stream.is_resumption()
}

fn event<'a>(seen: &Seen<'a>) -> Option<&'a SseEvent> {
    match &seen.event.body {
        Body::Sse(event) => Some(event),
        _ => None,
    }
}
