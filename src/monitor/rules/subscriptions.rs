//! Change notifications: the streams of `subscriptions/listen`, and `resources/subscribe` before them.

use crate::monitor::conversation::{Call, key};
use crate::monitor::prelude::*;
use crate::spec::Subscribable;
use crate::wire::{Body, Side};

const ACKNOWLEDGED: &str = "notifications/subscriptions/acknowledged";

const SUB_RESOURCE: &str =
    "An update may be about a part of the subscribed resource. An unrelated URI therefore warns.";

pub static MODERN: &[Rule] = &[
    Rule::must(
        "subscriptions/id-matches",
        "Every message of a subscription carries the id of the request that opened it.",
    )
    .covers(&["basic/index#_meta/16", "basic/patterns/subscriptions#acknowledgment/1"])
    .on(Topic::Message, id_matches),
    Rule::must("subscriptions/acknowledged-first", "A subscription's first message is its acknowledgment.")
        .covers(&["basic/patterns/subscriptions#acknowledgment/1", "basic/patterns/subscriptions#acknowledgment/2"])
        .on(Topic::Message, |cx| {
            let call = subscription(cx)?;
            given(!call.acknowledged && cx.message.error().is_none() && call.cancel.is_none())?;
            require(cx.method == ACKNOWLEDGED, || format!("came before {ACKNOWLEDGED}"))
        }),
    Rule::must("subscriptions/acknowledges-subset", "An acknowledgment agrees to nothing that was not asked for.")
        .covers(&["basic/patterns/subscriptions#opening-a-stream/1", "schema#SubscriptionsAcknowledgedNotification"])
        .on(Topic::Notification, |cx| {
            given(cx.method == ACKNOWLEDGED)?;
            let asked = filter(cx)?;
            let agreed = &cx.params()["notifications"];
            let exceeds = |member: &&str| {
                let is_asked = |entry| items(&asked[member]).iter().any(|own| is_related(own, entry));
                (agreed[member] == true && !is_set(&asked[member])) || !items(&agreed[member]).iter().all(is_asked)
            };
            forbid(Subscribable::all().map(|notification| notification.filter).find(exceeds), |member| {
                format!("agrees to {member} beyond what the request asked for")
                    .at(format!("/params/notifications/{member}"))
            })
        }),
    Rule::must(
        "subscriptions/only-requested",
        "A subscription carries only the notifications that its filter asks for.",
    )
    .covers(&["basic/patterns/subscriptions#opening-a-stream/1"])
    .grading(SUB_RESOURCE)
    .on(Topic::Notification, |cx| {
        let Subscribable { filter: member, param, .. } = *Subscribable::of(cx.method)?;
        let asked = &filter(cx)?[member];
        if !is_set(asked) {
            return fail(format!("was sent though the filter has no {member}"));
        }
        let about = param.and_then(|param| cx.params().get(param)).filter(|_| asked.is_array());
        forbid(about.filter(|about| !items(asked).iter().any(|own| is_related(own, about))), |about| {
            format!("is about {}, which {member} does not hold", show(about))
                .lowered_if(param == Some("uri"), Level::Should)
        })
    }),
    Rule::must("subscriptions/silent-once-ended", "Nothing follows the response that ends a subscription.")
        .covers(&["schema#SubscriptionsListenResult"])
        .on(Topic::Notification, |cx| {
            Subscribable::of(cx.method)?;
            require(subscription(cx)?.answered.is_none(), || "came after the response that ended the subscription")
        }),
    Rule::should("subscriptions/closed-gracefully", "A server that ends a subscription answers its request first.")
        .covers(&["basic/patterns/subscriptions#cancellation/1", "basic/patterns/subscriptions#graceful-closure/1"])
        .http()
        .on(Topic::HttpEnd, |cx| {
            let call = subscription(cx).filter(|call| call.acknowledged && matches!(cx.event.body, Body::End(None)))?;
            require(call.answered.is_some(), || "ended without the result that closes a subscription")
        }),
];

pub static LEGACY: &[Rule] = &[Rule::should(
    "resources/updates-subscribed",
    "A resource's update is sent only to a client that subscribed to it.",
)
.covers(&["schema#ResourceUpdatedNotification"])
.grading(SUB_RESOURCE)
.needs("resources.subscribe")
.on(Topic::Notification, |cx| {
    let uri = cx.params().get("uri").filter(|_| cx.method == "notifications/resources/updated")?;
    require(cx.session?.subscribed()?.iter().any(|own| is_related(&own.as_str().into(), uri)), || {
        format!("is about {}, to which the client never subscribed", show(uri)).at("/params/uri")
    })
})];

fn subscription<'a>(cx: &Context<'a>) -> Option<&'a Call> {
    cx.call.filter(|call| call.is_listen())
}

fn filter<'a>(cx: &Context<'a>) -> Option<&'a Value> {
    subscription(cx)?.params().get("notifications").filter(|filter| filter.is_object())
}

/// A lenient server may read any odd value as a yes.
fn is_set(requested: &Value) -> bool {
    !(requested.is_null() || requested == false || requested.as_array().is_some_and(Vec::is_empty))
}

/// Whether a URI is the subscribed one, a part of it, or the same but for a closing slash.
fn is_related(subscribed: &Value, uri: &Value) -> bool {
    let (Some(subscribed), Some(uri)) = (subscribed.as_str(), uri.as_str()) else { return true };
    uri.starts_with(subscribed.trim_end_matches('/'))
}

fn id_matches(cx: &Context) -> RuleResult {
    let tag = cx.message.meta().get(meta::SUBSCRIPTION_ID);
    let needs_tag = match cx.message.result() {
        Some(_) => subscription(cx).is_some(),
        None => cx.message.method().is_some_and(|method| method == ACKNOWLEDGED || Subscribable::of(method).is_some()),
    };
    given(needs_tag)?;
    let within = if cx.message.result().is_some() { "/result" } else { "/params" };
    let Some(tag) = tag else {
        given(cx.stream.is_some() || !cx.conversation.calls.any_without_revision() || cx.method == ACKNOWLEDGED)?;
        return fail(format!("has no {} in its _meta", meta::SUBSCRIPTION_ID).at(format!("{within}/_meta")));
    };
    let calls = &cx.conversation.calls;
    let fault = |problem: String| problem.at(format!("{within}/_meta{}", pointer_step(meta::SUBSCRIPTION_ID)));
    if let Some(call) = subscription(cx) {
        let id = &call.message().0["id"];
        return require(key(Side::Client, tag) == key(Side::Client, id), || {
            fault(format!("has the subscription id {}, but the request's id was {}", show(tag), show(id)))
                .versus(show(id), show(tag))
        });
    }
    given(cx.call.is_some() || (cx.stream.is_none() && calls.never_issued(key(Side::Client, tag))))?;
    let meant = calls.answered_by(Side::Client, tag).and_then(|call| calls.get(call));
    let problem = match cx.stream {
        Some(_) => "is part of a subscription, but came on the stream of another request".into(),
        None => format!("has the subscription id {}, which is not the id of a subscriptions/listen request", show(tag)),
    };
    fail(fault(problem).after(meant.map(|call| &call.event)))
}
