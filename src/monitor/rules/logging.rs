//! Who gets log messages, of which levels, and where.

use super::prelude::*;
use crate::monitor::conversation::{GRACE, severity};
use crate::spec::LOG_LEVELS;

pub static RULES: &[Rule] = &[
    Rule::must(
        "logging/only-on-request",
        "Log messages are sent only for a request that sets a log level, until its response.",
    )
    .covers(&["server/utilities/logging#per-request-log-level/1", "server/utilities/logging#per-request-log-level/2"])
    .grading("On one shared channel, a message is blamed only if no open request could have caused it.")
    .modern()
    .needs("logging")
    .on(Topic::Notification, |seen| {
        given(is_log(seen))?;
        let problem = match seen.stream.and(Some(seen.call)) {
            None if seen.conversation.calls.logs_from().is_none() => "came while no open request had set a log level",
            Some(None) => return None,
            Some(Some(call)) if call.is_listen() => "came on the stream of a subscription",
            Some(Some(call)) if call.answered.is_some() => "came after the response",
            Some(Some(call)) if call.message().meta().get(meta::LOG_LEVEL).is_none() => {
                "was sent though the request set no log level"
            }
            _ if seen.message.meta().get(meta::SUBSCRIPTION_ID).is_some() => "was sent as part of a subscription",
            _ => return HELD,
        };
        broken(problem)
    }),
    Rule::should("logging/level-respected", "No log message is less severe than the level that the client set.")
        .covers(&["schema#LoggingLevel"])
        .grading("The pages describe the level as a minimum, but attach no keyword to that, so this warns.")
        .needs("logging")
        .on(Topic::Notification, |seen| {
            let own = severity(&seen.params()["level"]).filter(|_| is_log(seen))?;
            let least = threshold(seen)?;
            require(own >= least, || {
                let (own, least) = (LOG_LEVELS[own], LOG_LEVELS[least]);
                breach(format!("has the level {own}, though the client asked for {least} and above"))
                    .at("/params/level")
            })
        }),
];

fn is_log(seen: &Seen) -> bool {
    seen.method == "notifications/message"
}

/// The lowest severity allowed, where no race with a change of the level can explain a lower one.
fn threshold(seen: &Seen) -> Option<usize> {
    if seen.is_modern() {
        return match seen.stream {
            Some(_) => severity(&seen.call?.message().meta()[meta::LOG_LEVEL]),
            None => seen.conversation.calls.logs_from(),
        };
    }
    let set = seen.session?.threshold.as_ref()?;
    let is_later = match seen.stream {
        Some(stream) => stream.has_session() && seen.call?.serial > set.serial,
        None => set.idle || seen.event.at.saturating_sub(set.at) > GRACE,
    };
    is_later.then_some(set.severity)
}
