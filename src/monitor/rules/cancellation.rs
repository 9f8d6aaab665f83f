//! What may be cancelled, and the silence that follows.

use crate::extension;
use crate::monitor::conversation::key;
use crate::monitor::prelude::*;
use crate::wire::{Kind, Side};

/// What the Language Server Protocol answers a cancelled request with, and some SDKs after it.
const REQUEST_CANCELLED: i64 = -32800;

pub static RULES: &[Rule] = &[
    Rule::should(
        "cancellation/silence-follows",
        "Nothing more is sent for a request once its cancellation has been read.",
    )
    .covers(&[
        "basic/transports/stdio#cancellation/3",
        "basic/patterns/cancellation#behavior-requirements/3",
        "basic/patterns/cancellation#behavior-requirements/5",
    ])
    .grading(
        "The stdio page forbids further messages, but the page on cancellation only advises against them, so this \
             warns. A message may cross the cancellation: it is late only if it mentions the cancellation itself, or \
             comes well after the server has answered a later message with few others waiting. Without that page, a \
             server may finish a request that it cannot cancel, which is only noted.",
    )
    .on(Topic::Message, silence_follows),
    Rule::must("cancellation/only-subscriptions", "A server cancels nothing but a `subscriptions/listen` request.")
        .covers(&["basic/patterns/cancellation#top/3", "basic/patterns/cancellation#behavior-requirements/2"])
        .modern()
        .on(Topic::Notification, |cx| {
            let id = cancelled(cx)?;
            let calls = &cx.conversation.calls;
            let is_listen = match calls.get(key(Side::Client, id)) {
                Some(call) => call.ambiguous || call.is_listen(),
                None => !calls.never_issued(key(Side::Client, id)),
            };
            require(is_listen, || {
                format!("names {}, which is not the id of a subscriptions/listen request", show(id))
                    .at("/params/requestId")
            })
        }),
    Rule::must("cancellation/only-own-requests", "A cancellation names a request that its sender made.")
        .covers(&["basic/utilities/cancellation#behavior-requirements/1"])
        .legacy()
        .either_side()
        .on(Topic::Notification, cancels_own_request),
];

pub fn cancels_own_request(cx: &Context) -> RuleResult {
    let id = cancelled(cx)?;
    require(!cx.conversation.calls.never_issued(key(cx.event.from, id)), || {
        format!("names {}, which is not the id of a request that it made", show(id)).at("/params/requestId")
    })
}

fn cancelled<'a>(cx: &Context<'a>) -> Option<&'a Value> {
    cx.params().get("requestId").filter(|_| cx.method == "notifications/cancelled")
}

fn silence_follows(cx: &Context) -> RuleResult {
    let Some((call, cancel)) = cx.call.and_then(|call| Some((call, call.cancel.as_ref()?))) else {
        return cx.conversation.calls.has_old_cancel(cx.event.at).then_some(Ok(()));
    };
    // Over HTTP, this revision cancels by closing the stream. A subscription may be closed gracefully.
    let is_closure = call.is_listen() && (cx.message.result().is_some() || cancelled(cx).is_some());
    given(!(is_closure || (cx.is_modern() && cx.stream.is_some())) && cancelled(cx).is_none())?;
    given(call.method() != "initialize" && !extension::is_deferrable(call.message()))?;
    let mentions_cancel = cx.message.error().is_some_and(|error| {
        let text = error["message"].as_str().unwrap_or_default().to_ascii_lowercase();
        error["code"] == REQUEST_CANCELLED || text.contains("cancel")
    });
    // Without a session, an id does not say whose request is meant, so the server cannot cancel it.
    let can_cancel = cx.stream.is_none_or(|stream| stream.has_session());
    // A request that takes no work is over before it can be cancelled, however late its answer comes.
    let is_work = call.message().subject().is_some() || call.is_listen();
    given(mentions_cancel || (can_cancel && is_work && call.is_cancelled_past_grace(cx.event.at)))?;
    let what = if cx.message.kind() == Kind::Response { "no response is" } else { "nothing more is" };
    let id = show(&call.message().0["id"]);
    let problem =
        format!("came after the server had read the cancellation of that request, id {id}, when {what} to be sent");
    let may_go_on = !cx.is_modern() && !mentions_cancel;
    fail(problem.after(cancel.event.as_ref()).lowered_if(may_go_on, Level::Note))
}
