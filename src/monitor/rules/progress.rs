//! Progress notifications: for which requests, until when, and with what values.

use crate::extension;
use crate::monitor::conversation::{Call, key};
use crate::monitor::prelude::*;

pub static RULES: &[Rule] = &[
    Rule::must("progress/token-known", "Progress names the very token that a request gave.")
        .covers(&[
            "basic/patterns/progress#behavior-requirements/1",
            "2025-11-25:basic/utilities/progress#behavior-requirements/2",
        ])
        .any_traffic()
        .on(Topic::Notification, |cx| {
            let token = token(cx)?;
            require(!cx.conversation.calls.token_never_issued(key(cx.event.from.other(), token)), || {
                format!("has the progressToken {}, which no request gave", show(token)).at("/params/progressToken")
            })
        }),
    Rule::must("progress/increases", "Each progress value is greater than the one before.")
        .covers(&["basic/patterns/progress#progress-flow/3"])
        .either_side()
        .on(Topic::Notification, |cx| {
            let (before, exchange) = owner(cx)?.progress?;
            let now = cx.params()["progress"].as_f64()?;
            given(exchange == cx.event.exchange)?;
            require(now > before, || {
                format!("has the progress {now} after {before}")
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
        .on(Topic::Notification, |cx| {
            let call = owner(cx)?;
            let ended_on = match call.continuation.filter(|_| !cx.is_modern()) {
                Some(work) => cx.conversation.trackers.iter().find_map(|tracker| tracker.end_of(work)),
                None => call.answered,
            };
            given(ended_on.is_none_or(|exchange| exchange == cx.event.exchange))?;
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
        .on(Topic::Notification, |cx| {
            let call = owner(cx).filter(|call| !extension::is_deferrable(call.message()))?;
            given(!cx.stream?.is_resumption())?;
            require(call.event.exchange == cx.event.exchange, || {
                "did not come on the stream of the request that gave its token"
                    .after(cx.stream.and_then(|stream| stream.sent.as_ref()))
                    .lowered_if(!cx.is_modern(), Level::Should)
            })
        }),
];

fn token<'a>(cx: &Context<'a>) -> Option<&'a Value> {
    cx.params().get("progressToken").filter(|_| cx.method == "notifications/progress")
}

fn owner<'a>(cx: &Context<'a>) -> Option<&'a Call> {
    let calls = &cx.conversation.calls;
    calls.get(calls.owner(cx.event.from.other(), token(cx)?)?)
}
