//! Who gets log messages, of which levels, and where.

use crate::monitor::conversation::GRACE;
use crate::monitor::prelude::*;
use crate::spec::{LOG_LEVELS, severity};

pub static RULES: &[Rule] = &[
    Rule::must(
        "logging/only-on-request",
        "Log messages are sent only for a request that sets a log level, until its response.",
    )
    .covers(&["server/utilities/logging#per-request-log-level/1", "server/utilities/logging#per-request-log-level/2"])
    .grading("On one shared channel, a message is reported only if no open request could have caused it.")
    .modern()
    .needs("logging")
    .on(Topic::Notification, |cx| {
        given(is_log(cx))?;
        let problem = match cx.stream.and(Some(cx.call)) {
            None if cx.conversation.calls.min_log_severity().is_none() => {
                "came while no open request had set a log level"
            }
            Some(None) => return None,
            Some(Some(call)) if call.is_listen() => "came on the stream of a subscription",
            Some(Some(call)) if call.answered.is_some() => "came after the response",
            Some(Some(call)) if call.message().meta().get(meta::LOG_LEVEL).is_none() => {
                "was sent though the request set no log level"
            }
            _ if cx.message.meta().get(meta::SUBSCRIPTION_ID).is_some() => "was sent as part of a subscription",
            _ => return PASS,
        };
        fail(problem)
    }),
    Rule::should("logging/level-respected", "No log message is less severe than the level that the client set.")
        .covers(&["schema#LoggingLevel"])
        .grading("The pages describe the level as a minimum, but attach no keyword to that, so this warns.")
        .needs("logging")
        .on(Topic::Notification, |cx| {
            let own = severity(&cx.params()["level"]).filter(|_| is_log(cx))?;
            let least = threshold(cx)?;
            require(own >= least, || {
                let own = LOG_LEVELS[own];
                let least = LOG_LEVELS[least];
                format!("has the level {own}, though the client asked for {least} and above").at("/params/level")
            })
        }),
];

fn is_log(cx: &Context) -> bool {
    cx.method == "notifications/message"
}

/// The lowest severity allowed, where no race with a change of the level can explain a lower one.
fn threshold(cx: &Context) -> Option<usize> {
    if cx.is_modern() {
        return match cx.stream {
            Some(_) => severity(&cx.call?.message().meta()[meta::LOG_LEVEL]),
            None => cx.conversation.calls.min_log_severity(),
        };
    }
    let set = cx.session?.threshold.as_ref()?;
    let is_later = match cx.stream {
        Some(stream) => stream.has_session() && cx.call?.serial > set.serial,
        None => set.idle || cx.event.at.saturating_sub(set.at) > GRACE,
    };
    is_later.then_some(set.severity)
}
