//! Progress notifications: for which requests, until when, and with what values.

use super::prelude::*;
use crate::monitor::conversation::{Call, key};

pub static RULES: &[Rule] = &[
    Rule::must("progress/token-known", "Progress names the very token that a request gave.")
        .covers(&[
            "basic/patterns/progress#behavior-requirements/1",
            "2025-11-25:basic/utilities/progress#behavior-requirements/2",
        ])
        .either_side()
        .even_unversioned()
        .on(Topic::Notification, |seen| {
            let token = token(seen)?;
            require(!seen.conversation.calls.token_never_issued(key(seen.event.from.other(), token)), || {
                breach(format!("has the progressToken {}, which no request gave", show(token)))
                    .at("/params/progressToken")
            })
        }),
    Rule::must("progress/increases", "Each progress value is greater than the one before.")
        .covers(&["basic/patterns/progress#progress-flow/3"])
        .either_side()
        .on(Topic::Notification, |seen| {
            let ((before, exchange), now) = (owner(seen)?.progress?, seen.params()["progress"].as_f64()?);
            given(exchange == seen.event.exchange)?;
            require(now > before, || {
                breach(format!("has the progress {now} after {before}"))
                    .at("/params/progress")
                    .versus(format!("more than {before}"), now)
            })
        }),
    Rule::must("progress/stops-at-response", "No progress follows the response, or the end of the request's task.")
        .covers(&[
            "basic/patterns/progress#implementation-notes/3",
            "2025-11-25:basic/utilities/progress#behavior-requirements/4",
        ])
        .grading(
            "Streams of HTTP have no order among them, so progress is late only on the stream that ended the work.",
        )
        .either_side()
        .on(Topic::Notification, |seen| {
            let call = owner(seen)?;
            let ended_on = match call.task.filter(|_| !seen.is_modern()) {
                Some(task) => seen.conversation.tasks.get(task)?.end.as_ref().map(|end| end.exchange),
                None => call.answered,
            };
            given(ended_on.is_none_or(|exchange| exchange == seen.event.exchange))?;
            require(ended_on.is_none(), || "came after that request was complete")
        }),
    Rule::must("progress/on-own-stream", "Progress travels on the stream of the request that it is about.")
        .covers(&[
            "basic/transports/streamable-http#receiving-messages/1",
            "2025-11-25:basic/transports#sending-messages-to-the-server/14",
            "2025-11-25:basic/transports#listening-for-messages-from-the-server/3",
        ])
        .grading("Before 2026-07-28 this was only recommended.")
        .http()
        .on(Topic::Notification, |seen| {
            let call = owner(seen).filter(|call| call.params().get("task").is_none())?;
            given(!seen.stream?.is_resumption())?;
            require(call.event.exchange == seen.event.exchange, || {
                breach("did not come on the stream of the request that gave its token")
                    .after(seen.stream.and_then(|stream| stream.sent.as_ref()))
                    .lowered_if(!seen.is_modern(), Level::Should)
            })
        }),
];

fn token<'a>(seen: &Seen<'a>) -> Option<&'a Value> {
    seen.params().get("progressToken").filter(|_| seen.method == "notifications/progress")
}

fn owner<'a>(seen: &Seen<'a>) -> Option<&'a Call> {
    let calls = &seen.conversation.calls;
    calls.get(calls.owner(seen.event.from.other(), token(seen)?)?)
}
