//! The status and headers of a Streamable HTTP response.

use http::{Method, StatusCode};

use crate::monitor::conversation::{Media, Posted, Stream};
use crate::monitor::formats::is_guessable;
use crate::monitor::prelude::*;
use crate::wire::{ResponseHead, header};

pub static RULES: &[Rule] = &[
    Rule::must("http/request-content-type", "A request that is served is answered as JSON or as an event stream.")
        .covers(&["basic/transports/streamable-http#sending-messages/9", "basic/utilities/tasks#getting-tasks/1"])
        .without_revision_too()
        .on(Topic::HttpResponse, |cx| {
            let (head, _) = served(cx, Posted::Request)?;
            given(cx.call.is_none_or(|call| call.cancel.is_none()))?;
            require(Media::of(head) != Media::Other, || wrong_type(head, "application/json or text/event-stream"))
        }),
    Rule::must("http/notification-status", "A notification or a response that is accepted gets the status 202.")
        .covers(&["basic/transports/streamable-http#sending-messages/7"])
        .without_revision_too()
        .on(Topic::HttpResponse, |cx| {
            let (head, _) = served(cx, Posted::OneWay)?;
            require(head.status == StatusCode::ACCEPTED, || {
                status(head.status, StatusCode::ACCEPTED, "an accepted notification or response")
            })
        }),
    Rule::must("http/accepted-without-body", "The status 202 comes without a body.")
        .covers(&["basic/transports/streamable-http#sending-messages/7"])
        .without_revision_too()
        .on(Topic::HttpEnd, |cx| {
            let stream = cx
                .stream
                .filter(|stream| stream.posted == Posted::OneWay && stream.status == Some(StatusCode::ACCEPTED))?;
            require(!stream.has_body, || "has the status 202, and yet a body")
        }),
    Rule::must("http/error-status", "Error -32601 comes with the status 404, and -32020, -32021 and -32022 with 400.")
        .covers(&[
            "basic/transports/streamable-http#protocol-version-header/4",
            "basic/transports/streamable-http#protocol-version-header/5",
            "basic/transports/streamable-http#server-validation/3",
            "basic/index#_meta/12",
        ])
        .modern()
        .without_revision_too()
        .on(Topic::Error, |cx| {
            // Once a notification has gone out, the status cannot be changed.
            let actual = cx.stream.filter(|stream| stream.messages == 0)?.status?;
            let code = cx.message.error_code()?;
            let expected = match code {
                code::METHOD_NOT_FOUND if cx.is_modern() => StatusCode::NOT_FOUND,
                code::UNSUPPORTED_VERSION..=code::HEADER_MISMATCH => StatusCode::BAD_REQUEST,
                _ => return None,
            };
            require(actual == expected, || {
                status(actual, expected, &format!("error {code}")).about(format!("error {code}"))
            })
        }),
    Rule::should("http/result-status", "A result comes with a status of success.")
        .covers(&["basic/transports/streamable-http#sending-messages/9"])
        .grading("No status is prescribed for a result, but clients take any other for a failure, so this warns.")
        .without_revision_too()
        .on(Topic::Result, |cx| {
            let actual = cx.stream?.status?;
            require(actual.is_success(), || status(actual, StatusCode::OK, "a result"))
        }),
    Rule::must("http/get-content-type", "A GET that is served opens an event stream.")
        .covers(&["basic/transports#listening-for-messages-from-the-server/2"])
        .legacy()
        .on(Topic::HttpResponse, |cx| {
            let (head, _) = served(cx, Posted::Nothing).filter(|(_, stream)| stream.is(Method::GET))?;
            require(Media::of(head) == Media::EventStream, || wrong_type(head, "text/event-stream, or the status 405"))
        }),
    Rule::note("http/stream-unbuffered", "An event stream has the header `X-Accel-Buffering: no`.")
        .covers(&["basic/transports/streamable-http#receiving-messages/4"])
        .grading("The header is meant for a proxy, which may consume it. `http/events-not-held-back` judges the effect.")
        .modern()
        .on(Topic::HttpResponse, |cx| {
            let head = cx.head().filter(|head| Media::of(head) == Media::EventStream)?;
            let is_off =
                header::text(&head.headers, "x-accel-buffering").is_some_and(|value| value.eq_ignore_ascii_case("no"));
            require(is_off, || {
                "is an event stream without X-Accel-Buffering: no; unless a proxy took that header, one may hold events back".about("event streams")
            })
        }),
    Rule::should("http/no-session-minted", "A stateless request is given no session id.")
        .covers(&["basic/transports/streamable-http#earlier-streamable-http-revisions/1"])
        .modern()
        .on(Topic::HttpResponse, |cx| {
            given(!cx.stream?.has_session() && cx.head()?.status.is_success())?;
            require(!cx.head()?.headers.contains_key(header::SESSION_ID), || {
                "has an Mcp-Session-Id, though this revision has no sessions".about("Mcp-Session-Id")
            })
        }),
    Rule::must("http/session-id-visible", "A session id holds only visible ASCII.")
        .covers(&["basic/transports#session-management/2"])
        .legacy()
        .without_revision_too()
        .on(Topic::HttpResponse, |cx| {
            let id = new_session_id(cx)?;
            let is_visible = !id.is_empty() && id.iter().all(u8::is_ascii_graphic);
            require(is_visible, || "has a session id that is not made of visible ASCII characters")
        }),
    Rule::should("http/session-id-unguessable", "A session id is too long to be guessed, and no counter.")
        .covers(&["basic/transports#session-management/1"])
        .legacy()
        .without_revision_too()
        .on(Topic::HttpResponse, |cx| {
            let id = str::from_utf8(new_session_id(cx)?).ok()?;
            require(!is_guessable(id), || "has a session id that is short or plain enough to be guessed")
        }),
];

/// The successful response to an HTTP request that was in order, and held what is given.
fn served<'a>(cx: &Context<'a>, posted: Posted) -> Option<(&'a ResponseHead, &'a Stream)> {
    let stream = cx.stream.filter(|stream| stream.posted == posted && !stream.deliberate)?;
    given(posted == Posted::Nothing || stream.is(Method::POST))?;
    Some((cx.head().filter(|head| head.status.is_success())?, stream))
}

fn new_session_id<'a>(cx: &Context<'a>) -> Option<&'a [u8]> {
    given(cx.method == "initialize" && !cx.stream?.has_session())?;
    Some(cx.head()?.headers.get(header::SESSION_ID)?.as_bytes())
}

fn wrong_type(head: &ResponseHead, expected: &str) -> Violation {
    let actual = header::text(&head.headers, "content-type").map_or_else(|| "none".into(), brief);
    format!("has the status {} and the content type {actual}, where {expected} is required", head.status.as_u16())
        .versus(expected, actual)
}

fn status(actual: StatusCode, expected: StatusCode, what: &str) -> Violation {
    let actual = actual.as_u16();
    let expected = expected.as_u16();
    format!("has the status {actual}, but {what} takes {expected}")
        .versus(format!("status {expected}"), format!("status {actual}"))
}
