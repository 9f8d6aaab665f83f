//! What the bytes of a line, body or event must be before they count as a message.

use crate::monitor::prelude::*;
use crate::spec::Transport;
use crate::wire::{Flaw, Kind, Message};

pub static RULES: &[Rule] = &[
    Rule::must("framing/only-messages", "Nothing but whole JSON-RPC messages travels where messages do.")
        .covers(&[
            "basic/transports/stdio#top/1",
            "basic/transports/stdio#top/3",
            "basic/transports/stdio#top/4",
            "basic/index#messages/1",
        ])
        .on(Topic::Frame, only_messages),
    Rule::should("framing/no-blank-lines", "No empty line stands between messages.")
        .covers(&["basic/transports/stdio#top/3"])
        .grading("An empty line is not a message, but it can also be read as a repeated delimiter, so this warns.")
        .over(&[Transport::Stdio, Transport::Tcp, Transport::Unix])
        .on(Topic::Frame, |cx| require(!is_blank(cx), || "is empty, which some parsers take for a broken message")),
    Rule::must("framing/utf-8", "Messages are encoded in UTF-8.")
        .covers(&["basic/transports/index#messages/1"])
        .on(Topic::Frame, |cx| require(!cx.frame()?.flaws.contains(&Flaw::NotUtf8), || "is not valid UTF-8")),
    Rule::must("framing/no-byte-order-mark", "No message starts with a byte order mark, which JSON forbids.")
        .covers(&["basic/index#messages/1"])
        .on(Topic::Frame, |cx| {
            require(!cx.frame()?.flaws.contains(&Flaw::ByteOrderMark), || "starts with a byte order mark")
        }),
    Rule::should("framing/unique-members", "No JSON object has the same member twice.")
        .covers(&["basic/index#messages/1"])
        .grading("RFC 8259 says that member names should be unique: parsers disagree on which of two counts.")
        .on(Topic::Frame, |cx| {
            let repeated = repeated_members(cx).find(|pointer| !is_input_key(pointer));
            forbid(repeated, |pointer| format!("repeats the member {}", brief(pointer)).at(pointer))
        }),
    Rule::must("framing/no-batches", "Only 2025-03-26 lets several messages travel in one JSON array.")
        .covers(&["schema#JSONRPCMessage", "basic/transports/streamable-http#sending-messages/5"])
        .on(Topic::Frame, |cx| {
            let revision = cx.revision.unwrap_or(cx.conversation.setup.revision);
            given(!revision.has_batches() && !cx.conversation.sender(cx.event.from.other()).sent_batch)?;
            let frame = cx.frame()?;
            let is_batch = frame.is_batch() && frame.messages().any(|message| message.kind() != Kind::Other);
            require(!is_batch, || format!("is a batch, which {revision} does not have"))
        }),
];

fn only_messages(cx: &Context) -> RuleResult {
    let frame = cx.frame()?;
    // These have rules of their own, or are limits of mcproof.
    let has_own_rule = |flaw: &Flaw| matches!(flaw, Flaw::NotUtf8 | Flaw::TooDeep);
    given(!is_blank(cx) && !frame.flaws.iter().any(has_own_rule))?;
    let is_not_json_rpc = |message: Message| message.kind() == Kind::Other && message.0.get("jsonrpc").is_none();
    let holds_messages = frame.messages().next().is_some() && !frame.messages().any(is_not_json_rpc);
    require(holds_messages, || {
        let start = String::from_utf8_lossy(&frame.bytes[..frame.bytes.len().min(400)]);
        let problem = if frame.value.is_some() { "is JSON, but no JSON-RPC message" } else { "is not JSON" };
        problem.versus("one whole JSON-RPC message", brief(&crate::verdict::harmless(&start)))
    })
}

fn is_blank(cx: &Context) -> bool {
    cx.frame().is_some_and(|frame| frame.bytes.trim_ascii().is_empty())
}

/// The JSON pointers of the members that a frame has more than once.
pub fn repeated_members<'a>(cx: &Context<'a>) -> impl Iterator<Item = &'a str> {
    cx.frame().into_iter().flat_map(|frame| &frame.flaws).filter_map(|flaw| match flaw {
        Flaw::DuplicateKey(pointer) => Some(pointer.as_str()),
        _ => None,
    })
}

pub fn is_input_key(pointer: &str) -> bool {
    pointer.strip_prefix("/result/inputRequests/").is_some_and(|key| !key.contains('/'))
}
