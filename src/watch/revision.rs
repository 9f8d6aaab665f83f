//! Works out from a session's traffic which revision it speaks.

use http::HeaderMap;
use serde_json::Value;

use crate::spec::{Revision, code, meta};
use crate::wire::{Body, Event, Kind, Message, Side, header};

#[derive(Default)]
pub struct Detector {
    /// The id and method of each request whose answer would show the revision.
    asked: Vec<(Value, String)>,
    /// The legacy revision that the client names.
    named: Option<Revision>,
    has_handshake: bool,
    /// Only the server's answer makes a session modern, since a client may be probing one that is not.
    is_modern: bool,
    head_is_modern: bool,
    /// The result of `initialize` or `server/discover`.
    pub opening: Value,
}

impl Detector {
    /// Returns whether the event settles the revision.
    pub fn observe(&mut self, event: &Event) -> bool {
        if let Body::Request(head) = &event.body {
            self.head_is_modern = asks_modern(Some(&head.headers), None);
            self.named = named_in(&head.headers).filter(|revision| !revision.is_modern()).or(self.named);
        }
        for message in event.frame().into_iter().flat_map(|frame| frame.messages()) {
            let Some(id) = message.id() else { continue };
            if let (Side::Client, Kind::Request, Some(method)) = (event.from, message.kind(), message.method()) {
                if method == "initialize" {
                    self.has_handshake = true;
                    self.is_modern = false;
                    self.named = legacy(&message.params()["protocolVersion"]);
                } else if !(self.head_is_modern || asks_modern(None, Some(message))) {
                    continue;
                }
                self.asked.push((id.clone(), method.to_owned()));
            } else if message.error_code() == Some(code::HEADER_MISMATCH) {
                // No older server knows this code.
                self.is_modern |= !self.has_handshake;
            } else if let (Side::Server, Some(result)) = (event.from, message.result())
                && let Some((_, method)) = self.asked.iter().rfind(|(asked, _)| asked == id)
            {
                self.is_modern = method != "initialize";
                if method == "initialize" {
                    self.named = legacy(&result["protocolVersion"]).or(self.named);
                }
                if method == "initialize" || method == "server/discover" {
                    self.opening = result.clone();
                }
                // After `server/discover`, the client may still prefer a handshake.
                if method != "server/discover" {
                    return true;
                }
            }
        }
        false
    }

    pub fn revision(&self) -> Revision {
        if self.is_modern { Revision::LATEST } else { self.named.unwrap_or(Revision::LEGACY) }
    }

    /// Whether nothing that the client has sent so far depends on a handshake that was not seen.
    pub fn saw_start(&self) -> bool {
        self.is_modern || self.has_handshake
    }

    /// Whether the client tried only the stateless era, and the server did not serve it.
    pub fn was_only_probed(&self) -> bool {
        !self.saw_start() && !self.asked.is_empty()
    }
}

/// Whether a client's message, or the head of its request, is of the stateless era.
pub fn asks_modern(headers: Option<&HeaderMap>, message: Option<Message>) -> bool {
    headers.and_then(named_in).is_some_and(Revision::is_modern)
        || message.is_some_and(|message| {
            message.method() == Some("server/discover") || message.meta().get(meta::PROTOCOL_VERSION).is_some()
        })
}

fn named_in(headers: &HeaderMap) -> Option<Revision> {
    header::text(headers, header::PROTOCOL_VERSION)?.parse().ok()
}

fn legacy(version: &Value) -> Option<Revision> {
    version.as_str()?.parse().ok().filter(|revision: &Revision| !revision.is_modern())
}
