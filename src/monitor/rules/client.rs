//! What a client's requests must be like, on any transport.

use super::prelude::*;
use crate::monitor::conversation::key;
use crate::monitor::conversation::told::{Handshake, Round};
use crate::wire::{Kind, Side};

pub static RULES: &[Rule] = &[
    Rule::must("client/request-meta", "Each request has the protocol version and the capabilities in its `_meta`.")
        .covers(&["basic/index#_meta/6"])
        .modern()
        .client()
        .on(Topic::Request, |seen| {
            given(is_stateless_request(seen))?;
            let fields = seen.message.meta();
            let demands = [
                (meta::PROTOCOL_VERSION, Value::is_string as fn(&_) -> _),
                (meta::CLIENT_CAPABILITIES, Value::is_object),
            ];
            forbid(demands.into_iter().find(|(name, fits)| !fits(&fields[name])), |(name, _)| {
                breach(format!("has {} in its _meta", show_member(fields, name))).at("/params/_meta")
            })
        }),
    Rule::should("client/client-info", "Each request names the client in its `_meta`.")
        .covers(&["basic/index#_meta/9"])
        .modern()
        .client()
        .on(Topic::Request, |seen| {
            given(is_stateless_request(seen) && seen.message.meta().is_object())?;
            require(seen.message.meta().get(meta::CLIENT_INFO).is_some(), || {
                breach(format!("has no {} in its _meta", meta::CLIENT_INFO))
            })
        }),
    Rule::must("client/no-responses", "A client sends no responses: it answers in the retry of its request.")
        .covers(&["basic/transports/stdio#sending-messages/1", "basic/transports/index#messages/2"])
        .modern()
        .client()
        .on(Topic::Message, |seen| {
            given(seen.conversation.told.handshake == Handshake::None)?;
            require(seen.message.kind() != Kind::Response, || "was sent, though this revision lets a client send none")
        }),
    Rule::must("client/cancels-own-requests", "A cancellation names a request that the client made.")
        .covers(&["basic/patterns/cancellation#behavior-requirements/1"])
        .modern()
        .client()
        .on(Topic::Notification, |seen| {
            let id = seen.params().get("requestId").filter(|_| seen.method == "notifications/cancelled")?;
            // Over HTTP, a cancellation may overtake its request.
            given(seen.stream.is_none())?;
            require(!seen.conversation.calls.never_issued(key(Side::Client, id)), || {
                breach(format!("names {}, which is not the id of a request that it made", show(id)))
                    .at("/params/requestId")
            })
        }),
    Rule::must("client/progress-token-unique", "No two pending requests share a progress token.")
        .covers(&["basic/patterns/progress#progress-flow/2"])
        .grading("A request with the same method and name may be the retry of one that was given up on.")
        .client()
        .on(Topic::Request, |seen| {
            let token = seen.message.meta().get(meta::PROGRESS_TOKEN)?;
            let session = seen.stream.map(|stream| stream.session).unwrap_or_default();
            let is_shared = seen.conversation.calls.any_open(|call| {
                let is_pending = call.event.from == Side::Client && call.cancel.is_none() && call.session == session;
                let is_other = Round::request(call.message()) != Round::request(seen.message);
                is_pending && is_other && same(&call.message().meta()[meta::PROGRESS_TOKEN], token)
            });
            require(!is_shared, || {
                breach("has the progress token of a pending request").at("/params/_meta/progressToken")
            })
        }),
    Rule::must("client/handshake-first", "A client opens with `initialize`.")
        .covers(&["basic/lifecycle#initialization/1", "basic/lifecycle#initialization/2"])
        .grading("A ping may come first, and so may a request of the stateless revisions that probes for the era.")
        .legacy()
        .client()
        .on(Topic::Request, |seen| {
            given(seen.conversation.told.handshake == Handshake::None && !may_precede_handshake(seen))?;
            require(seen.method == "initialize", || "came before any initialize")
        }),
    Rule::should("client/no-early-requests", "Until `initialize` is answered, a client asks for nothing but pings.")
        .covers(&["basic/lifecycle#initialization/5"])
        .legacy()
        .client()
        .on(Topic::Request, |seen| {
            given(seen.method != "initialize" && !may_precede_handshake(seen))?;
            match seen.conversation.told.handshake {
                Handshake::Begun => broken("came before initialize was answered"),
                Handshake::Done { .. } => HELD,
                Handshake::None | Handshake::Refused => None,
            }
        }),
    Rule::must("client/initialize-alone", "`initialize` is never part of a batch.")
        .covers(&["basic/lifecycle#initialization/batch"])
        .since(Revision::V2025_03_26)
        .until(Revision::V2025_03_26)
        .client()
        .on(Topic::Request, |seen| {
            given(seen.method == "initialize")?;
            require(!seen.frame()?.is_batch(), || "is part of a batch")
        }),
    Rule::must("client/retry-state", "A retry has `requestState` just as it came, and none if none came.")
        .covers(&[
            "basic/patterns/mrtr#client-requirements-basic-workflow/2",
            "basic/patterns/mrtr#client-requirements-basic-workflow/3",
            "basic/patterns/mrtr#client-requirements-basic-workflow/4",
        ])
        .modern()
        .client()
        .on(Topic::Request, |seen| {
            let latest = own_rounds(seen).next()?;
            given(is_retry(seen) && (round(seen).is_some() || !seen.conversation.told.may_have_forgotten_rounds()))?;
            require(round(seen).is_some(), || {
                let problem = match (latest.asked().get("requestState"), seen.params().get("requestState")) {
                    (None, _) => "has a requestState, though the server gave none",
                    (_, None) => "answers the server's input requests, but lacks the requestState that came with them",
                    _ => "has a requestState other than the one that the server gave",
                };
                breach(problem).at("/params/requestState").after(Some(&latest.result))
            })
        }),
    Rule::must("client/retry-id", "A retry has a new id.")
        .covers(&["basic/patterns/mrtr#client-requirements-basic-workflow/5"])
        .modern()
        .client()
        .on(Topic::Request, |seen| {
            let round = round(seen)?;
            require(!same(&round.id, seen.message.id()?), || {
                breach("has the id of the request that it retries").at("/id").after(Some(&round.result))
            })
        }),
    Rule::must("client/retry-inputs", "A retry holds the inputs that the server asked for.")
        .covers(&["basic/patterns/mrtr#client-requirements-basic-workflow/1"])
        .modern()
        .client()
        .on(Topic::Request, |seen| {
            let round = round(seen)?;
            let mut keys = round.asked()["inputRequests"].as_object()?.keys();
            forbid(keys.find(|key| seen.params()["inputResponses"].get(key).is_none()), |key| {
                breach(format!("is a retry without the input \"{}\"", brief(key))).after(Some(&round.result))
            })
        }),
    Rule::must("client/retry-only", "The state of one request never appears in another.")
        .covers(&["basic/patterns/mrtr#client-requirements-basic-workflow/6"])
        .modern()
        .client()
        .on(Topic::Request, |seen| {
            let (told, params) = (&seen.conversation.told, seen.params());
            given(!told.rounds.is_empty() && !told.may_have_forgotten_rounds() && !seen.method.starts_with("tasks/"))?;
            given(own_rounds(seen).next().is_none())?;
            let holds = |round: &&Round| {
                let has_state =
                    params.get("requestState").is_some_and(|it| round.asked().get("requestState") == Some(it));
                has_state
                    || members(&params["inputResponses"])
                        .any(|(key, _)| round.asked()["inputRequests"].get(key).is_some())
            };
            forbid(told.rounds.iter().find(holds), |round| {
                breach("has the state or the inputs of another request").at("/params").after(Some(&round.result))
            })
        }),
    Rule::must("client/task-allowed", "A tool is called as a task only if both the server and the tool allow that.")
        .covers(&["basic/utilities/tasks#tool-level-negotiation/1", "basic/utilities/tasks#tool-level-negotiation/2"])
        .since(Revision::V2025_11_25)
        .legacy()
        .client()
        .on(Topic::Request, |seen| {
            let (support, is_served) = task_support(seen)?;
            given(!is_served || !["optional", "required"].contains(&support))?;
            require(seen.params().get("task").is_none(), || {
                let who = if is_served { "the tool does not allow one" } else { "the server declared none for tools" };
                breach(format!("asks for a task, though {who}")).at("/params/task")
            })
        }),
    Rule::should("client/task-required", "A tool that requires a task is called as one.")
        .covers(&["basic/utilities/tasks#tool-level-negotiation/4"])
        .grading("This is a MUST of tasks, which are experimental and which a client need not know of, so it warns.")
        .since(Revision::V2025_11_25)
        .legacy()
        .client()
        .on(Topic::Request, |seen| {
            given(task_support(seen)? == ("required", true))?;
            require(seen.params().get("task").is_some(), || "asks for no task, though the tool requires one")
        }),
];

/// Whether this is a request of a client that has not fallen back to the handshake.
pub fn is_stateless_request(seen: &Seen) -> bool {
    let is_legacy = ["initialize", "ping"].contains(&seen.method) || seen.stream.is_some_and(|it| it.has_session());
    seen.message.kind() == Kind::Request && seen.conversation.told.handshake == Handshake::None && !is_legacy
}

pub fn is_probe(seen: &Seen) -> bool {
    seen.method == "server/discover" || seen.message.meta().get(meta::PROTOCOL_VERSION).is_some()
}

/// A request within a session may belong to a handshake that was not observed.
fn may_precede_handshake(seen: &Seen) -> bool {
    let is_unobserved =
        seen.conversation.told.handshake == Handshake::None && seen.stream.is_some_and(|it| it.has_session());
    seen.method == "ping" || is_probe(seen) || is_unobserved
}

fn is_retry(seen: &Seen) -> bool {
    seen.params().get("requestState").is_some() || members(&seen.params()["inputResponses"]).next().is_some()
}

/// The `input_required` results that requests like this one got, newest first.
fn own_rounds<'a>(seen: &Seen<'a>) -> impl Iterator<Item = &'a Round> + use<'a> {
    let request = Round::request(seen.message);
    seen.conversation.told.rounds.iter().rev().filter(move |round| round.request == request)
}

/// The result that a request is the retry of. Of several with its state, one that asked for its inputs fits best.
pub fn round<'a>(seen: &Seen<'a>) -> Option<&'a Round> {
    given(is_retry(seen))?;
    let params = seen.params();
    let fitting = || own_rounds(seen).filter(|round| round.asked().get("requestState") == params.get("requestState"));
    let is_answered = |round: &&Round| {
        members(&round.asked()["inputRequests"]).all(|(key, _)| params["inputResponses"].get(key).is_some())
    };
    fitting().find(is_answered).or_else(|| fitting().next())
}

/// The `taskSupport` of the listed tool that is called, and whether the server has tasks for tools at all.
fn task_support<'a>(seen: &Seen<'a>) -> Option<(&'a str, bool)> {
    let tool = seen.conversation.told.tool(seen.message.subject().filter(|_| seen.method == "tools/call")?)?;
    let support = tool["execution"]["taskSupport"].as_str().unwrap_or("forbidden");
    Some((support, declares(seen.server_capabilities()?, "tasks.requests.tools.call")))
}
