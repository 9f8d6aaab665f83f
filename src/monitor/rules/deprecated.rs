//! Features that still work, but are on their way out.

use super::sampling;
use crate::monitor::prelude::*;
use crate::spec::Transport;

pub static RULES: &[Rule] = &[
    Rule::note("deprecated/sampling", "The server does without sampling, which 2026-07-28 deprecates.")
        .covers(&["client/sampling#top/1", "client/sampling#top/2", "schema#CreateMessageRequest", "deprecated#top/1"])
        .on(Topic::InputRequest, |cx| unused(cx, "sampling/createMessage", "call a model's API directly")),
    Rule::note("deprecated/roots", "The server does without roots, which 2026-07-28 deprecates.")
        .covers(&[
            "client/roots#top/1",
            "client/roots#top/2",
            "schema#ListRootsRequest",
            "deprecated#top/1",
            "deprecated#top/2",
        ])
        .on(Topic::InputRequest, |cx| unused(cx, "roots/list", "take paths as arguments or from the configuration")),
    Rule::note("deprecated/include-context", "Sampling includes no context from servers, which 2025-11-25 deprecates.")
        .covers(&["client/sampling#capabilities/2"])
        .since(Revision::V2025_11_25)
        .on(Topic::InputRequest, |cx| {
            forbid(sampling::context(sampling::params(cx)?), |context| {
                format!("uses the deprecated includeContext \"{context}\": leave it out").about("includeContext")
            })
        }),
    Rule::note("deprecated/logging", "The server does without log notifications, which 2026-07-28 deprecates.")
        .covers(&[
            "server/utilities/logging#top/1",
            "server/utilities/logging#top/2",
            "schema#LoggingMessageNotification",
            "deprecated#top/1",
        ])
        .on(Topic::Capabilities, |cx| {
            require(!declares(cx.value, "logging"), || {
                "declares logging, which 2026-07-28 deprecates: log to stderr or with OpenTelemetry instead"
                    .at("/logging")
                    .about("logging")
            })
        }),
    Rule::note("deprecated/http-sse", "The server does without the HTTP+SSE transport, which 2025-03-26 deprecates.")
        .covers(&[
            "basic/transports/streamable-http#http-sse-transport-2024-11-05/1",
            "basic/transports/streamable-http#http-sse-transport-2024-11-05/2",
            "2024-11-05:basic/transports#http-with-sse/1",
        ])
        .over(&[Transport::Sse])
        .on(Topic::Capabilities, |_| {
            fail("came over the deprecated HTTP+SSE transport: serve Streamable HTTP instead".about("HTTP+SSE"))
        }),
];

fn unused(cx: &Context, method: &str, advice: &str) -> RuleResult {
    require(cx.value["method"] != method, || {
        let feature = method.split('/').next().unwrap_or_default();
        format!("relies on {feature}, which 2026-07-28 deprecates: {advice} instead").about(method)
    })
}
