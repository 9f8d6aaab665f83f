//! Change notifications: the streams of `subscriptions/listen`, and `resources/subscribe` before them.

use super::prelude::*;
use crate::monitor::conversation::{Call, key};
use crate::wire::{Body, Side};

const ACKNOWLEDGED: &str = "notifications/subscriptions/acknowledged";

/// Each notification that needs a subscription, and the member of the filter that asks for it.
const FILTERS: [(&str, &str); 5] = [
    ("notifications/tools/list_changed", "toolsListChanged"),
    ("notifications/prompts/list_changed", "promptsListChanged"),
    ("notifications/resources/list_changed", "resourcesListChanged"),
    ("notifications/resources/updated", "resourceSubscriptions"),
    ("notifications/tasks", "taskIds"),
];

const SUB_RESOURCE: &str =
    "An update may be about a part of the subscribed resource. An unrelated URI therefore warns.";

pub static RULES: &[Rule] = &[
    Rule::must(
        "subscriptions/id-matches",
        "Every message of a subscription carries the id of the request that opened it.",
    )
    .covers(&["basic/index#_meta/16", "basic/patterns/subscriptions#acknowledgment/1"])
    .modern()
    .on(Topic::Message, id_matches),
    Rule::must("subscriptions/acknowledged-first", "A subscription's first message is its acknowledgment.")
        .covers(&["basic/patterns/subscriptions#acknowledgment/1", "basic/patterns/subscriptions#acknowledgment/2"])
        .modern()
        .on(Topic::Message, |seen| {
            given(
                !subscription(seen)?.acknowledged
                    && seen.message.error().is_none()
                    && subscription(seen)?.cancel.is_none(),
            )?;
            require(seen.method == ACKNOWLEDGED, || format!("came before {ACKNOWLEDGED}"))
        }),
    Rule::must("subscriptions/acknowledges-subset", "An acknowledgment agrees to nothing that was not asked for.")
        .covers(&["basic/patterns/subscriptions#opening-a-stream/1", "schema#SubscriptionsAcknowledgedNotification"])
        .modern()
        .on(Topic::Notification, |seen| {
            given(seen.method == ACKNOWLEDGED)?;
            let (asked, agreed) = (filter(seen)?, &seen.params()["notifications"]);
            let exceeds = |member: &&str| {
                (agreed[member] == true && !is_set(&asked[member]))
                    || items(&agreed[member])
                        .iter()
                        .any(|entry| !items(&asked[member]).iter().any(|own| is_related(own, entry)))
            };
            forbid(FILTERS.into_iter().map(|(_, member)| member).find(exceeds), |member| {
                breach(format!("agrees to {member} beyond what the request asked for"))
                    .at(format!("/params/notifications/{member}"))
            })
        }),
    Rule::must(
        "subscriptions/only-requested",
        "A subscription carries only the notifications that its filter asks for.",
    )
    .covers(&["basic/patterns/subscriptions#opening-a-stream/1"])
    .grading(SUB_RESOURCE)
    .modern()
    .on(Topic::Notification, |seen| {
        let member = member_for(seen.method)?;
        let asked = &filter(seen)?[member];
        if !is_set(asked) {
            return broken(format!("was sent though the filter has no {member}"));
        }
        let about = seen.params().get("uri").or(seen.params().get("taskId")).filter(|_| asked.is_array());
        forbid(about.filter(|about| !items(asked).iter().any(|own| is_related(own, about))), |about| {
            breach(format!("is about {}, which {member} does not hold", show(about)))
                .lowered_if(member != "taskIds", Level::Should)
        })
    }),
    Rule::must("subscriptions/silent-once-ended", "Nothing follows the response that ends a subscription.")
        .covers(&["schema#SubscriptionsListenResult"])
        .modern()
        .on(Topic::Notification, |seen| {
            member_for(seen.method)?;
            require(subscription(seen)?.answered.is_none(), || "came after the response that ended the subscription")
        }),
    Rule::should("subscriptions/closed-gracefully", "A server that ends a subscription answers its request first.")
        .covers(&["basic/patterns/subscriptions#cancellation/1", "basic/patterns/subscriptions#graceful-closure/1"])
        .modern()
        .http()
        .on(Topic::End, |seen| {
            let call =
                subscription(seen).filter(|call| call.acknowledged && matches!(seen.event.body, Body::End(None)))?;
            require(call.answered.is_some(), || "ended without the result that closes a subscription")
        }),
    Rule::should("resources/updates-subscribed", "A resource's update is sent only to a client that subscribed to it.")
        .covers(&["schema#ResourceUpdatedNotification"])
        .grading(SUB_RESOURCE)
        .legacy()
        .needs("resources.subscribe")
        .on(Topic::Notification, |seen| {
            let uri = seen.params().get("uri").filter(|_| seen.method == "notifications/resources/updated")?;
            require(seen.session?.watched()?.iter().any(|own| is_related(&own.as_str().into(), uri)), || {
                breach(format!("is about {}, to which the client never subscribed", show(uri))).at("/params/uri")
            })
        }),
];

fn member_for(method: &str) -> Option<&'static str> {
    FILTERS.into_iter().find(|(known, _)| *known == method).map(|(_, member)| member)
}

fn subscription<'a>(seen: &Seen<'a>) -> Option<&'a Call> {
    seen.call.filter(|call| call.is_listen())
}

fn filter<'a>(seen: &Seen<'a>) -> Option<&'a Value> {
    subscription(seen)?.params().get("notifications").filter(|filter| filter.is_object())
}

/// A lenient server may read any odd value as a yes.
fn is_set(wish: &Value) -> bool {
    !(wish.is_null() || wish == false || wish.as_array().is_some_and(Vec::is_empty))
}

/// Whether a URI is the subscribed one, a part of it, or the same but for a closing slash.
fn is_related(subscribed: &Value, uri: &Value) -> bool {
    let (Some(subscribed), Some(uri)) = (subscribed.as_str(), uri.as_str()) else { return true };
    uri.starts_with(subscribed.trim_end_matches('/'))
}

fn id_matches(seen: &Seen) -> Ruling {
    let tag = seen.message.meta().get(meta::SUBSCRIPTION_ID);
    let needs_tag = match seen.message.result() {
        Some(_) => subscription(seen).is_some(),
        None => seen.message.method().is_some_and(|method| method == ACKNOWLEDGED || member_for(method).is_some()),
    };
    given(needs_tag)?;
    let within = if seen.message.result().is_some() { "/result" } else { "/params" };
    let Some(tag) = tag else {
        given(seen.stream.is_some() || !seen.conversation.calls.any_unversioned() || seen.method == ACKNOWLEDGED)?;
        return broken(breach(format!("has no {} in its _meta", meta::SUBSCRIPTION_ID)).at(format!("{within}/_meta")));
    };
    let calls = &seen.conversation.calls;
    let fault = |problem| breach(problem).at(format!("{within}/_meta{}", pointer_step(meta::SUBSCRIPTION_ID)));
    if let Some(call) = subscription(seen) {
        let id = &call.message().0["id"];
        return require(key(Side::Client, tag) == key(Side::Client, id), || {
            fault(format!("has the subscription id {}, but the request's id was {}", show(tag), show(id)))
                .versus(show(id), show(tag))
        });
    }
    given(seen.call.is_some() || (seen.stream.is_none() && calls.never_issued(key(Side::Client, tag))))?;
    let meant = calls.answered_by(Side::Client, tag).and_then(|call| calls.get(call));
    let problem = match seen.stream {
        Some(_) => "is part of a subscription, but came on the stream of another request".into(),
        None => format!("has the subscription id {}, which is not the id of a subscriptions/listen request", show(tag)),
    };
    broken(fault(problem).after(meant.map(|call| &call.event)))
}
