//! What a server of the legacy era has to change to speak 2026-07-28, going by what it was seen to use.

use std::sync::atomic::Ordering;

use crate::peer::Client;
use crate::spec::{Revision, Transport};
use crate::verdict::{Run, in_words};
use crate::wire::path::declares;

/// Nothing, unless the server was asked for that revision and does not speak it.
pub fn steps(run: &Run, client: &Client) -> Vec<String> {
    let newest = run.inventory.0.iter().next_back().filter(|(revision, _)| !revision.is_modern());
    let was_asked = run.revisions_not_spoken.contains(&Revision::FIRST_STATELESS);
    let Some((_, offer)) = newest.filter(|_| was_asked) else { return Vec::new() };
    let has = |capabilities: &[&str]| capabilities.iter().any(|path| declares(&offer.capabilities, path));
    let uses = |transport| run.results.iter().any(|verdict| verdict.transport == transport);
    let questions = Vec::from_iter(client.usage.questions().iter().map(|method| format!("`{method}`")));
    let asking =
        format!("Return an `input_required` result where a tool now sends {}.", in_words(&questions, usize::MAX));
    let steps = [
        (!questions.is_empty(), asking.as_str()),
        (
            client.sessions.load(Ordering::Relaxed) > 0,
            "Keep nothing in an HTTP session: give the caller a handle that it passes as an argument.",
        ),
        (uses(Transport::Sse), "Serve Streamable HTTP in place of HTTP+SSE."),
        (
            true,
            "Answer `server/discover`, and take the version and the client's capabilities from each request's `_meta`.",
        ),
        (true, "Put `resultType` in every result."),
        (
            has(&["tools", "prompts", "resources"]),
            "Put `ttlMs` and `cacheScope` in every list, and in a resource that is read.",
        ),
        (uses(Transport::Http), "Compare the headers `Mcp-Method` and `Mcp-Name` with the body."),
        (
            has(&["tools.listChanged", "prompts.listChanged", "resources.listChanged", "resources.subscribe"]),
            "Announce changes through `subscriptions/listen`.",
        ),
        (has(&["resources"]), "Refuse an unknown resource with -32602."),
        (has(&["logging"]), "Send logs only for a request whose `_meta` has a log level; `logging/setLevel` is gone."),
        (has(&["tasks"]), "Offer tasks through the extension `io.modelcontextprotocol/tasks`."),
    ];
    steps.into_iter().filter(|(applies, _)| *applies).map(|(_, step)| step.to_owned()).collect()
}
