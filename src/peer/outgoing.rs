//! Something to send, well formed or not, and whether it must be answered.

use std::sync::Arc;

use bytes::Bytes;
use http::Method;
use serde_json::{Value, json};

use super::envelope::Sender;
use crate::case::template::escaped;
use crate::spec::Transport;
use crate::verdict::shorten;
use crate::wire::{Frame, Kind, Members, Message, header, path};

#[derive(Debug, Clone, Default)]
pub struct Outgoing {
    pub(super) chunks: Vec<Bytes>,
    /// The bytes as the server's framing will divide them.
    pub frames: Vec<Arc<Frame>>,
    pub(super) verb: Method,
    /// A filled map of HTTP headers that replace the usual ones.
    pub headers: Value,
    /// Added to the query of the URL.
    pub query: Option<String>,
    pub case: Option<Arc<str>>,
    /// Any refusal is the reply, even one that is about a limit or the session.
    pub is_sent_once: bool,
    pub(super) is_urgent: bool,
    /// Its sender chose the id, and any other would do.
    is_numbered: bool,
}

impl Outgoing {
    pub fn message(message: Value, sender: &Sender) -> Self {
        let is_numbered = message.at("id").as_u64() == Some(sender.last_id());
        Self { is_numbered, ..Self::bare(Method::POST, sender) }.holding(message)
    }

    fn holding(self, message: Value) -> Self {
        let frame = Arc::new(Frame::encode(message));
        Self { chunks: vec![frame.bytes.clone()], frames: vec![frame], ..self }
    }

    /// The same to send again. An id is not to be used twice in a session.
    pub fn renumbered(&self, sender: &Sender) -> Self {
        if !self.is_numbered {
            return self.clone();
        }
        let mut message = self.first().0.clone();
        message["id"] = sender.next_id().into();
        self.clone().holding(message)
    }

    /// Any bytes, written chunk by chunk. Where lines frame messages, a newline follows the last.
    pub fn raw(chunks: Vec<Bytes>, transport: Transport, sender: &Sender) -> Self {
        let whole = Bytes::from(chunks.concat());
        let ends_line = |byte: &u8| transport.has_lines() && *byte == b'\n';
        let lines = whole[..whole.len() - usize::from(whole.last().is_some_and(ends_line))].split(ends_line);
        let frames = lines
            .filter(|line| transport.has_lines() || !line.is_empty())
            .map(|line| Arc::new(Frame::parse(whole.slice_ref(line))));
        Self { chunks, frames: frames.collect(), ..Self::bare(Method::POST, sender) }
    }

    /// An HTTP request without a body.
    pub fn bare(verb: Method, sender: &Sender) -> Self {
        Self { verb, case: sender.case.clone(), is_urgent: sender.is_urgent, ..Self::default() }
    }

    /// A GET that asks for the events after this one.
    pub(super) fn resuming(self, last_event_id: Option<String>) -> Self {
        let headers = last_event_id.map(|id| json!({header::LAST_EVENT_ID: escaped(id.into())}));
        self.with_headers(headers.unwrap_or_default())
    }

    pub fn with_headers(self, headers: Value) -> Self {
        Self { headers, ..self }
    }

    /// Whether its sender has replaced or removed this header.
    pub fn sets_header(&self, name: &str) -> bool {
        path::members(&self.headers).any(|(set, _)| set.eq_ignore_ascii_case(name))
    }

    pub fn messages(&self) -> impl Iterator<Item = Message<'_>> {
        self.frames.iter().flat_map(|frame| frame.messages())
    }

    /// The first message, or null.
    pub fn first(&self) -> Message<'_> {
        self.messages().next().unwrap_or(Message(&Value::Null))
    }

    /// The ids that a server could answer to.
    pub fn ids(&self) -> impl Iterator<Item = &Value> {
        self.messages().filter(|message| message.kind() != Kind::Response).filter_map(Message::id)
    }

    /// Whether every server must be able to read this.
    pub fn is_sound(&self) -> bool {
        let sound = |message: Message| {
            let id = message.0.member("id");
            message.0.at("jsonrpc") == "2.0"
                && (message.method().is_some() || message.kind() == Kind::Response)
                && id.is_none_or(|id| id.is_string() || id.is_i64() || id.is_u64())
                && message.0.member("params").is_none_or(Value::is_object)
        };
        let framed = |frame: &Arc<Frame>| frame.flaws.is_empty() && !frame.is_batch();
        (self.verb != Method::POST || !self.frames.is_empty())
            && self.frames.iter().all(framed)
            && self.messages().all(sound)
    }

    /// Whether the server must answer.
    pub fn is_request(&self) -> bool {
        self.is_sound() && self.ids().next().is_some()
    }

    pub fn may_call_a_tool(&self) -> bool {
        self.first().method() == Some("tools/call") || !self.is_sound()
    }

    pub fn is_stream_request(&self) -> bool {
        self.verb == Method::GET
    }

    pub fn is_session_end(&self) -> bool {
        self.verb == Method::DELETE && self.headers.is_null()
    }

    /// A few words on what this is, such as `tools/call "echo"`.
    pub fn describe(&self) -> String {
        match (self.first().method(), self.first().subject()) {
            _ if self.verb != Method::POST => format!("HTTP {}", self.verb),
            _ if self.frames.iter().any(|frame| frame.is_batch()) => "a batch".to_owned(),
            (Some(method), Some(subject)) => format!("{} \"{}\"", shorten(method, 60), shorten(subject, 80)),
            (Some(method), None) => shorten(method, 60).to_string(),
            (None, _) => "malformed input".to_owned(),
        }
    }
}
