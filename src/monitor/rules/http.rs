//! The status and headers of a Streamable HTTP response.

use http::{Method, StatusCode};

use super::formats::is_guessable;
use super::prelude::*;
use crate::monitor::conversation::{Media, Posted, Stream};
use crate::wire::{ResponseHead, header};

pub static RULES: &[Rule] = &[
    Rule::must("http/request-content-type", "A request that is served is answered as JSON or as an event stream.")
        .covers(&["basic/transports/streamable-http#sending-messages/9", "basic/utilities/tasks#getting-tasks/1"])
        .http()
        .even_unversioned()
        .on(Topic::Head, |seen| {
            let (head, _) = served(seen, Posted::Request)?;
            given(seen.call.is_none_or(|call| call.cancel.is_none()))?;
            require(Media::of(head) != Media::Other, || typed(head, "application/json or text/event-stream"))
        }),
    Rule::must("http/notification-status", "A notification or a response that is accepted gets the status 202.")
        .covers(&["basic/transports/streamable-http#sending-messages/7"])
        .http()
        .even_unversioned()
        .on(Topic::Head, |seen| {
            let (head, _) = served(seen, Posted::OneWay)?;
            require(head.status == StatusCode::ACCEPTED, || {
                status(head.status, StatusCode::ACCEPTED, "an accepted notification or response")
            })
        }),
    Rule::must("http/accepted-without-body", "The status 202 comes without a body.")
        .covers(&["basic/transports/streamable-http#sending-messages/7"])
        .http()
        .even_unversioned()
        .on(Topic::End, |seen| {
            let stream = seen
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
        .http()
        .even_unversioned()
        .on(Topic::Error, |seen| {
            // Once a notification has gone out, the status cannot be changed.
            let (actual, code) =
                (seen.stream.filter(|stream| stream.messages == 0)?.status?, seen.message.error_code()?);
            let due = match code {
                code::METHOD_NOT_FOUND if seen.is_modern() => StatusCode::NOT_FOUND,
                code::UNSUPPORTED_VERSION..=code::HEADER_MISMATCH => StatusCode::BAD_REQUEST,
                _ => return None,
            };
            require(actual == due, || status(actual, due, &format!("error {code}")).about(format!("error {code}")))
        }),
    Rule::should("http/result-status", "A result comes with a status of success.")
        .covers(&["basic/transports/streamable-http#sending-messages/9"])
        .grading("No status is prescribed for a result, but clients take any other for a failure, so this warns.")
        .http()
        .even_unversioned()
        .on(Topic::Result, |seen| {
            let actual = seen.stream?.status?;
            require(actual.is_success(), || status(actual, StatusCode::OK, "a result"))
        }),
    Rule::must("http/get-content-type", "A GET that is served opens an event stream.")
        .covers(&["basic/transports#listening-for-messages-from-the-server/2"])
        .legacy()
        .http()
        .on(Topic::Head, |seen| {
            let (head, _) = served(seen, Posted::Nothing).filter(|(_, stream)| stream.is(Method::GET))?;
            require(Media::of(head) == Media::EventStream, || typed(head, "text/event-stream, or the status 405"))
        }),
    Rule::should("http/stream-unbuffered", "An event stream has the header `X-Accel-Buffering: no`.")
        .covers(&["basic/transports/streamable-http#receiving-messages/4"])
        .modern()
        .http()
        .on(Topic::Head, |seen| {
            let head = seen.head().filter(|head| Media::of(head) == Media::EventStream)?;
            let is_off =
                header::text(&head.headers, "x-accel-buffering").is_some_and(|value| value.eq_ignore_ascii_case("no"));
            require(is_off, || {
                breach("is an event stream without X-Accel-Buffering: no, so a proxy may hold it back")
                    .about("event streams")
            })
        }),
    Rule::should("http/no-session-minted", "A stateless request is given no session id.")
        .covers(&["basic/transports/streamable-http#earlier-streamable-http-revisions/1"])
        .modern()
        .http()
        .on(Topic::Head, |seen| {
            given(!seen.stream?.has_session() && seen.head()?.status.is_success())?;
            require(!seen.head()?.headers.contains_key(header::SESSION_ID), || {
                breach("has an Mcp-Session-Id, though this revision has no sessions").about("Mcp-Session-Id")
            })
        }),
    Rule::must("http/session-id-visible", "A session id holds only visible ASCII.")
        .covers(&["basic/transports#session-management/2"])
        .legacy()
        .http()
        .even_unversioned()
        .on(Topic::Head, |seen| {
            let id = minted(seen)?;
            require(
                !id.is_empty() && id.iter().all(u8::is_ascii_graphic),
                || "has a session id that is not made of visible ASCII characters",
            )
        }),
    Rule::should("http/session-id-unguessable", "A session id is too long to be guessed, and no counter.")
        .covers(&["basic/transports#session-management/1"])
        .legacy()
        .http()
        .even_unversioned()
        .on(Topic::Head, |seen| {
            require(
                !is_guessable(str::from_utf8(minted(seen)?).ok()?),
                || "has a session id that is short or plain enough to be guessed",
            )
        }),
];

/// The successful response to an HTTP request that was in order, and held what is given.
fn served<'a>(seen: &Seen<'a>, posted: Posted) -> Option<(&'a ResponseHead, &'a Stream)> {
    let stream = seen.stream.filter(|stream| stream.posted == posted && !stream.deliberate)?;
    given(posted == Posted::Nothing || stream.is(Method::POST))?;
    Some((seen.head().filter(|head| head.status.is_success())?, stream))
}

fn minted<'a>(seen: &Seen<'a>) -> Option<&'a [u8]> {
    given(seen.method == "initialize" && !seen.stream?.has_session())?;
    Some(seen.head()?.headers.get(header::SESSION_ID)?.as_bytes())
}

fn typed(head: &ResponseHead, due: &str) -> Breach {
    let actual = header::text(&head.headers, "content-type").map_or_else(|| "none".into(), brief);
    breach(format!("has the status {} and the content type {actual}, where {due} is required", head.status.as_u16()))
        .versus(due, actual)
}

fn status(actual: StatusCode, due: StatusCode, what: &str) -> Breach {
    let (actual, due) = (actual.as_u16(), due.as_u16());
    breach(format!("has the status {actual}, but {what} takes {due}"))
        .versus(format!("status {due}"), format!("status {actual}"))
}
