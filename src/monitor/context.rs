//! What a rule gets: one part of the traffic, with everything that is known about it.

use serde_json::Value;

use super::conversation::{Call, Conversation, SessionState, Stream, negotiated};
use super::json::{brief, has_text};
use super::listed::{Item, TOOLS};
use crate::extension;
use crate::spec::{List, Revision, meta, shapes};
use crate::wire::{Body, Event, Frame, Kind, Members, Message, ResponseHead, Side};

/// The kinds of part that a rule can test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumCount, strum::EnumDiscriminants)]
#[strum_discriminants(name(TopicKind))]
pub enum Topic {
    /// The bytes of a line, body or event that should hold a message.
    Frame,
    /// An HTTP request: with each message in it, or alone if it is no POST.
    HttpRequest,
    /// The head of an HTTP response.
    HttpResponse,
    /// The fields of an SSE event.
    Sse,
    /// The end of an HTTP exchange.
    HttpEnd,
    /// The server's standard error, once the server has outlived what it logged.
    Log,
    Message,
    Request,
    Notification,
    Response,
    /// The result of a known request.
    Result,
    Error,
    /// A result that is one page of a list.
    Page,
    /// An entry of any list.
    Item,
    /// The result of a tool, whether it came at once or later.
    ToolResult,
    /// A content block of a tool result, a prompt or a sampling message.
    Content,
    /// The text or blob of a resource, read or embedded.
    ResourceContents,
    /// A server's request to the client, sent as such or within `inputRequests`.
    InputRequest,
    /// A part that only an extension knows, by the name that it gives to it.
    Extension(&'static str),
    Icon,
    Meta,
    Capabilities,
    /// The whole message again, after all other rules have tested it and its parts.
    Shape,
}

/// The cause given for the end of a response that the server never ended.
pub const LEFT_OPEN: &str = "still open when the client left";

/// Whether any revision has the method. Any other name may be random, and so cannot be the subject of a finding.
pub fn is_standard(method: &str) -> bool {
    let has = |revision| [Side::Client, Side::Server].into_iter().any(|from| shapes::exists(revision, from, method));
    Revision::ALL.into_iter().rev().any(has)
}

#[derive(Debug, Clone, Copy)]
pub struct Context<'a> {
    pub conversation: &'a Conversation,
    pub event: &'a Event,
    pub revision: Option<Revision>,
    pub session: Option<&'a SessionState>,
    pub stream: Option<&'a Stream>,
    /// Null unless the topic is a message or a part of one.
    pub message: Message<'a>,
    /// The message's method, or that of the request which it answers. Empty if there is none.
    pub method: &'a str,
    /// The request that this answers or belongs to, if that is certain.
    pub call: Option<&'a Call>,
    /// The part of the message that the topic is about.
    pub value: &'a Value,
    /// The listed item, tool or prompt that the part belongs to.
    pub name: Option<&'a str>,
}

impl<'a> Context<'a> {
    pub fn event(conversation: &'a Conversation, event: &'a Event) -> Self {
        let stream = conversation.stream(event.exchange);
        let only_call = stream.filter(|stream| stream.calls.len() == 1 && event.from == Side::Server);
        let call = only_call.and_then(|stream| conversation.calls.get(stream.calls[0]));
        let answered = || {
            let response = event.frame()?.messages().next().filter(|message| message.kind() == Kind::Response)?;
            conversation.calls.get(conversation.answered_by(event, response)?)
        };
        let call = if stream.is_some() { call } else { answered() };
        let call = call.filter(|call| !call.ambiguous && call.event.exchange == event.exchange);
        let message = Message(&Value::Null);
        let revision = stream.map_or_else(|| conversation.revision(event, message), |stream| stream.revision);
        let session = conversation.session(event);
        let method = call.map_or("", Call::method);
        Self { conversation, event, revision, session, stream, message, method, call, value: message.0, name: None }
    }

    pub fn message(conversation: &'a Conversation, event: &'a Event, message: Message<'a>) -> Self {
        let cx = Self { message, value: message.0, ..Self::event(conversation, event) };
        let find = |key| conversation.calls.get(key).filter(|call| !call.ambiguous);
        if message.kind() != Kind::Response {
            let call = cx.stream.and(cx.call).or_else(|| find(conversation.named_by(event.from, message)?));
            let revision = conversation.revision(event, message);
            let method = message.method().unwrap_or_default();
            return Self { revision, method, call, ..cx };
        }
        let call = match message.id() {
            Some(_) => conversation.answered_by(event, message).and_then(find),
            None => cx.stream.and(cx.call).filter(|call| call.answered.is_none()),
        };
        let method = call.map_or("", Call::method);
        let revision = match message.result() {
            Some(result) if method == "initialize" && !conversation.setup.revision.is_modern() => {
                // A result that names no revision is judged by the one that was asked for.
                negotiated(result).or_else(|| negotiated(call?.params()))
            }
            _ => call.and_then(|call| call.revision),
        };
        Self { revision, method, call, ..cx }
    }

    pub fn part(&self, value: &'a Value) -> Self {
        Self { value, ..*self }
    }

    pub fn frame(&self) -> Option<&'a Frame> {
        self.event.frame().map(|frame| &**frame)
    }

    pub fn head(&self) -> Option<&'a ResponseHead> {
        match &self.event.body {
            Body::Response(head) => Some(head),
            _ => None,
        }
    }

    pub fn params(&self) -> &'a Value {
        self.message.params()
    }

    /// The request, if nothing was wrong with it.
    pub fn well_formed_call(&self) -> Option<&'a Call> {
        self.call.filter(|call| call.well_formed)
    }

    pub fn is_modern(&self) -> bool {
        self.revision.is_some_and(Revision::is_modern)
    }

    pub fn is_before(&self, revision: Revision) -> bool {
        self.revision.is_some_and(|own| own < revision)
    }

    /// Whether the result is the method's own, and not a task or the like in its place.
    pub fn is_complete(&self) -> bool {
        let Some((call, result)) = self.call.zip(self.message.result()) else { return false };
        let is_input_required = self.is_modern() && result.member("resultType").is_some_and(|kind| kind != "complete");
        result.is_object()
            && !is_input_required
            && !extension::ALL.iter().any(|extension| extension.is_deferred(call, result))
    }

    pub fn server_capabilities(&self) -> Option<&'a Value> {
        let declared =
            if self.is_modern() { &self.conversation.discovered } else { &self.session?.server_capabilities };
        declared.is_object().then_some(declared)
    }

    pub fn client_capabilities(&self) -> Option<&'a Value> {
        let declared = match self.is_modern() {
            true => &self.call?.message().meta()[meta::CLIENT_CAPABILITIES],
            false => &self.session?.client_capabilities,
        };
        declared.is_object().then_some(declared)
    }

    /// Whether the client's own request holds a `wanted` text, so that the server may just be repeating it.
    pub fn was_supplied(&self, wanted: impl Fn(&str) -> bool) -> bool {
        let supplies = |call: &Call| ["uri", "arguments"].iter().any(|key| has_text(&call.params()[key], &wanted));
        let may_supply = |call: &Call| call.truncated || call.ambiguous || supplies(call);
        match self.call {
            Some(call) => may_supply(call),
            // On one channel, a request of the server does not show which call it serves.
            None => self.conversation.calls.any_open(may_supply),
        }
    }

    /// What a finding here is about: the same from run to run.
    pub fn subject(&self) -> Option<String> {
        self.item_subject().or_else(|| is_standard(self.method).then(|| self.method.to_owned()))
    }

    /// Only the server's messages have an item as their subject.
    fn item_subject(&self) -> Option<String> {
        if self.event.from == Side::Client {
            return None;
        }
        if let Some(list) = List::of(self.method) {
            return Some(Item { list, name: self.name? }.subject());
        }
        let item_of = |message: Message<'a>| {
            let tool = || self.conversation.trackers.iter().find_map(|tracker| tracker.tool_of(message));
            Item::named_by(message).or_else(|| Some(Item { list: TOOLS, name: tool()? }))
        };
        let item = item_of(self.message).or_else(|| item_of(self.call?.message()))?;
        let refused = self.message.error().is_some() || self.message.0.at("result").at("isError") == true;
        self.conversation.listed.subject(item, refused || self.stream.is_some_and(Stream::is_refused))
    }

    /// The message or response at hand, as the start of a sentence.
    pub fn describe(&self) -> String {
        let from = self.event.from;
        let method = brief(self.method);
        if let Body::Request(head) = &self.event.body {
            return format!("The {from}'s {}", brief(head.method.as_str()));
        }
        let request = match (self.call, self.stream.and_then(|stream| stream.request.as_ref())) {
            (Some(call), _) => Some(match call.message().subject() {
                Some(subject) => format!("{} `{}`", brief(call.method()), brief(subject)),
                None => brief(call.method()),
            }),
            (None, Some(head)) if from == Side::Server => Some(format!("a {}", head.method)),
            _ => None,
        };
        match (self.message.kind(), request) {
            (Kind::Request, _) | (Kind::Notification, None) => format!("The {from}'s {method}"),
            (Kind::Notification, Some(request)) if self.call.is_none() => {
                format!("The {from}'s {method} on {request} stream")
            }
            (Kind::Notification, Some(request)) => format!("The {from}'s {method} for {request}"),
            (Kind::Response, Some(request)) if self.call.is_none() => format!("A response in the reply to {request}"),
            (Kind::Response, Some(request)) if self.message.error().is_none() => format!("The result of {request}"),
            (Kind::Response, Some(request)) => format!("The error response to {request}"),
            (Kind::Response, None) => format!("A response from the {from}"),
            (Kind::Other, Some(request)) if self.stream.is_none() => format!("The response to {request}"),
            (Kind::Other, Some(request)) => format!("The HTTP response to {request}"),
            (Kind::Other, None) if self.conversation.setup.transport.has_lines() => format!("A line from the {from}"),
            (Kind::Other, None) => format!("A message from the {from}"),
        }
    }
}
