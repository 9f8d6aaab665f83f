//! What a client's requests must be like, on any transport.

use super::cancellation::cancels_own_request;
use crate::extension;
use crate::monitor::context::is_standard;
use crate::monitor::conversation::client_view::{Handshake, Round};
use crate::monitor::prelude::*;
use crate::spec::shapes;
use crate::wire::{Kind, Side};

pub static RULES: &[Rule] = &[
    Rule::must("client/request-meta", "Each request has the protocol version and the capabilities in its `_meta`.")
        .covers(&["basic/index#_meta/6"])
        .modern()
        .on(Topic::Request, |cx| {
            given(is_stateless_request(cx))?;
            let fields = cx.message.meta();
            let required = [
                (meta::PROTOCOL_VERSION, Value::is_string as fn(&_) -> _),
                (meta::CLIENT_CAPABILITIES, Value::is_object),
            ];
            forbid(required.into_iter().find(|(name, fits)| !fits(&fields[name])), |(name, _)| {
                format!("has {} in its _meta", show_member(fields, name)).at("/params/_meta")
            })
        }),
    Rule::should("client/client-info", "Each request names the client in its `_meta`.")
        .covers(&["basic/index#_meta/9"])
        .modern()
        .on(Topic::Request, |cx| {
            given(is_stateless_request(cx) && cx.message.meta().is_object())?;
            require(cx.message.meta().get(meta::CLIENT_INFO).is_some(), || {
                format!("has no {} in its _meta", meta::CLIENT_INFO)
            })
        }),
    Rule::must("client/no-responses", "A client sends no responses: it answers in the retry of its request.")
        .covers(&[
            "basic/transports/stdio#sending-messages/1",
            "basic/transports/streamable-http#sending-messages/5",
            "basic/transports/index#messages/2",
        ])
        .modern()
        .on(Topic::Message, |cx| {
            given(cx.conversation.client_view.handshake == Handshake::None)?;
            require(cx.message.kind() != Kind::Response, || "was sent, though this revision lets a client send none")
        }),
    Rule::must("client/cancels-own-requests", "A cancellation names a request that the client made.")
        .covers(&["basic/patterns/cancellation#behavior-requirements/1"])
        .modern()
        // Over HTTP, a cancellation may overtake its request.
        .on(Topic::Notification, |cx| given(cx.stream.is_none()).and_then(|()| cancels_own_request(cx))),
    Rule::must("client/progress-token-unique", "No two pending requests share a progress token.")
        .covers(&["basic/patterns/progress#progress-flow/2"])
        .grading("A request with the same method and name may be the retry of one that was given up on.")
        .on(Topic::Request, |cx| {
            let token = cx.message.meta().get(meta::PROGRESS_TOKEN)?;
            let session = cx.stream.map(|stream| stream.session).unwrap_or_default();
            let is_shared = cx.conversation.calls.any_open(|call| {
                let is_pending = call.event.from == Side::Client && call.cancel.is_none() && call.session == session;
                let is_other = Round::request(call.message()) != Round::request(cx.message);
                is_pending && is_other && same(&call.message().meta()[meta::PROGRESS_TOKEN], token)
            });
            require(!is_shared, || "has the progress token of a pending request".at("/params/_meta/progressToken"))
        }),
    Rule::must("client/handshake-first", "A client opens with `initialize`.")
        .covers(&["basic/lifecycle#initialization/1", "basic/lifecycle#initialization/2"])
        .grading("A ping may come first, and so may a request of the stateless revisions that probes for the era.")
        .legacy()
        .on(Topic::Request, |cx| {
            given(cx.conversation.client_view.handshake == Handshake::None && !may_precede_handshake(cx))?;
            require(cx.method == "initialize", || "came before any initialize")
        }),
    Rule::should("client/no-early-requests", "Until `initialize` is answered, a client asks for nothing but pings.")
        .covers(&["basic/lifecycle#initialization/5"])
        .legacy()
        .on(Topic::Request, |cx| {
            given(cx.method != "initialize" && !may_precede_handshake(cx))?;
            match cx.conversation.client_view.handshake {
                // The request belongs to an earlier session.
                Handshake::Begun if cx.stream.is_some_and(|stream| stream.has_session()) => None,
                Handshake::Begun => fail("came before initialize was answered"),
                Handshake::Done { .. } => PASS,
                Handshake::None | Handshake::Refused => None,
            }
        }),
    Rule::must("client/uses-only-declared", "A client uses only the capabilities that it and the server declared.")
        .covers(&["2025-11-25:basic/lifecycle#operation/2", "server/prompts#implementation-considerations/3"])
        .grading("Before 2025-06-18 this was only recommended. Since 2026-07-28 it is again, and only for prompts.")
        .on(Topic::Message, uses_only_declared),
    Rule::must("client/keeps-to-revision", "A client sends only the methods and the version of the revision in use.")
        .covers(&["2025-11-25:basic/lifecycle#operation/1", "schema#JSONRPCMessage"])
        .grading("Only 2025-06-18 and 2025-11-25 say so in words. Elsewhere this warns.")
        .on(Topic::Message, keeps_to_revision),
    Rule::must("client/initialize-alone", "`initialize` is never part of a batch.")
        .covers(&["basic/lifecycle#initialization/batch"])
        .since(Revision::V2025_03_26)
        .until(Revision::V2025_03_26)
        .on(Topic::Request, |cx| {
            given(cx.method == "initialize")?;
            require(!cx.frame()?.is_batch(), || "is part of a batch")
        }),
    Rule::must("client/retry-state", "A retry has `requestState` just as it came, and none if none came.")
        .covers(&[
            "basic/patterns/mrtr#client-requirements-basic-workflow/2",
            "basic/patterns/mrtr#client-requirements-basic-workflow/3",
            "basic/patterns/mrtr#client-requirements-basic-workflow/4",
        ])
        .modern()
        .on(Topic::Request, |cx| {
            let latest = own_rounds(cx).next()?;
            given(is_retry(cx) && (round(cx).is_some() || !cx.conversation.client_view.may_have_forgotten_rounds()))?;
            require(round(cx).is_some(), || {
                let problem = match (latest.asked().get("requestState"), cx.params().get("requestState")) {
                    (None, _) => "has a requestState, though the server gave none",
                    (_, None) => "answers the server's input requests, but lacks the requestState that came with them",
                    _ => "has a requestState other than the one that the server gave",
                };
                problem.at("/params/requestState").after(Some(&latest.result))
            })
        }),
    Rule::must("client/retry-id", "A retry has a new id.")
        .covers(&["basic/patterns/mrtr#client-requirements-basic-workflow/5"])
        .modern()
        .on(Topic::Request, |cx| {
            let round = round(cx)?;
            require(!same(&round.id, cx.message.id()?), || {
                "has the id of the request that it retries".at("/id").after(Some(&round.result))
            })
        }),
    Rule::must("client/retry-inputs", "A retry holds the inputs that the server asked for.")
        .covers(&["basic/patterns/mrtr#client-requirements-basic-workflow/1"])
        .modern()
        .on(Topic::Request, |cx| {
            let round = round(cx)?;
            let mut keys = round.asked()["inputRequests"].as_object()?.keys();
            forbid(keys.find(|key| cx.params()["inputResponses"].get(key).is_none()), |key| {
                format!("is a retry without the input \"{}\"", brief(key)).after(Some(&round.result))
            })
        }),
    Rule::must("client/retry-only", "The state of one request never appears in another.")
        .covers(&["basic/patterns/mrtr#client-requirements-basic-workflow/6"])
        .modern()
        .on(Topic::Request, |cx| {
            let client_view = &cx.conversation.client_view;
            let params = cx.params();
            given(!client_view.rounds.is_empty() && !client_view.may_have_forgotten_rounds())?;
            given(extension::of_method(cx.method).is_none() && own_rounds(cx).next().is_none())?;
            let holds = |round: &&Round| {
                let asked = round.asked();
                params.get("requestState").is_some_and(|it| asked.get("requestState") == Some(it))
                    || members(&params["inputResponses"]).any(|(key, _)| asked["inputRequests"].get(key).is_some())
            };
            forbid(client_view.rounds.iter().find(holds), |round| {
                "has the state or the inputs of another request".at("/params").after(Some(&round.result))
            })
        }),
];

fn uses_only_declared(cx: &Context) -> RuleResult {
    let method = cx.message.method()?;
    let revision = cx.revision?;
    let is_weaker = revision.is_modern() || revision < Revision::V2025_06_18;
    let (side, declared, capability) = match (method, method.split('/').next()?) {
        (_, "prompts") => (Side::Server, cx.server_capabilities()?, "prompts"),
        _ if revision.is_modern() => return None,
        ("notifications/roots/list_changed", _) => (Side::Client, cx.client_capabilities()?, "roots.listChanged"),
        ("resources/subscribe", _) => (Side::Server, cx.server_capabilities()?, "resources.subscribe"),
        (_, feature @ ("tools" | "resources" | "logging")) => (Side::Server, cx.server_capabilities()?, feature),
        // The first revision has completions and no capability for them.
        (_, "completion") if revision >= Revision::V2025_03_26 => {
            (Side::Server, cx.server_capabilities()?, "completions")
        }
        _ => return None,
    };
    require(declares(declared, capability), || {
        format!("was sent, though the {side} did not declare {capability}")
            .about(capability)
            .lowered_if(is_weaker, Level::Should)
    })
}

fn keeps_to_revision(cx: &Context) -> RuleResult {
    let method = cx.message.method().filter(|method| !["initialize", "server/discover"].contains(method))?;
    let named = cx.message.meta().get(meta::PROTOCOL_VERSION);
    let revision = match cx.conversation.client_view.handshake {
        Handshake::Done { revision, .. } if cx.stream.is_none_or(|stream| stream.has_session()) => revision?,
        Handshake::None if named.is_some() || cx.conversation.discovered.is_object() => {
            Some(cx.conversation.setup.revision).filter(|revision| revision.is_modern())?
        }
        _ => return None,
    };
    let problem = match named.filter(|named| !revision.is_modern() && **named != revision.as_str()) {
        Some(named) => format!("names the version {} in its _meta, though {revision} was agreed on", show(named)),
        None if shapes::exists(revision, Side::Client, method) => return PASS,
        None if is_standard(method) && extension::of_method(method).is_none() => {
            format!("is nothing that a client sends in {revision}")
        }
        None => return None,
    };
    fail(problem.lowered_if(revision.is_modern() || revision < Revision::V2025_06_18, Level::Should))
}

/// Whether this is a request of a client that has not fallen back to the handshake.
pub fn is_stateless_request(cx: &Context) -> bool {
    let is_legacy = ["initialize", "ping"].contains(&cx.method) || cx.stream.is_some_and(|it| it.has_session());
    cx.message.kind() == Kind::Request && cx.conversation.client_view.handshake == Handshake::None && !is_legacy
}

pub fn is_probe(cx: &Context) -> bool {
    cx.method == "server/discover" || cx.message.meta().get(meta::PROTOCOL_VERSION).is_some()
}

/// A request within a session may belong to a handshake that was not observed.
fn may_precede_handshake(cx: &Context) -> bool {
    let is_unobserved =
        cx.conversation.client_view.handshake == Handshake::None && cx.stream.is_some_and(|it| it.has_session());
    cx.method == "ping" || is_probe(cx) || is_unobserved
}

fn is_retry(cx: &Context) -> bool {
    cx.params().get("requestState").is_some() || members(&cx.params()["inputResponses"]).next().is_some()
}

/// The `input_required` results that the same request got, newest first.
fn own_rounds<'a>(cx: &Context<'a>) -> impl Iterator<Item = &'a Round> + use<'a> {
    let request = Round::request(cx.message);
    let message = cx.message;
    let has_arguments = move |round: &Round| round.arguments.is_none_or(|own| own == Round::arguments(message));
    cx.conversation
        .client_view
        .rounds
        .iter()
        .rev()
        .filter(move |round| round.request == request && has_arguments(round))
}

/// The result that a request is the retry of. Of several with its state, one that asked for its inputs fits best.
pub fn round<'a>(cx: &Context<'a>) -> Option<&'a Round> {
    given(is_retry(cx))?;
    let params = cx.params();
    let fitting = || own_rounds(cx).filter(|round| round.asked().get("requestState") == params.get("requestState"));
    let is_answered = |round: &&Round| {
        members(&round.asked()["inputRequests"]).all(|(key, _)| params["inputResponses"].get(key).is_some())
    };
    // A retry that answers one round with the state of another has the wrong state, and lacks no input.
    let asks = |round: &Round| members(&round.asked()["inputRequests"]).next().is_some();
    let answers_another = || own_rounds(cx).any(|round| asks(round) && is_answered(&round));
    fitting().find(is_answered).or_else(|| fitting().next().filter(|_| !answers_another()))
}
