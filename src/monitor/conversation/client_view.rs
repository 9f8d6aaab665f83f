//! What the client has learned from the server, as far as its later messages must follow it.

use std::collections::VecDeque;

use serde_json::Value;

use super::calls::Call;
use super::session::negotiated;
use super::stream::Stream;
use crate::monitor::bounded_map::{BoundedMap, Key};
use crate::monitor::json::{items, members};
use crate::spec::Revision;
use crate::wire::{Event, Message, Side};

const MAX_ROUNDS: usize = 64;

#[derive(Debug, Default)]
pub struct ClientView {
    pub handshake: Handshake,
    /// The client has accepted the result of that handshake.
    pub has_sent_initialized: bool,
    pub session_ids: BoundedMap<(), 64>,
    tools: BoundedMap<Value, 4096>,
    /// The latest `input_required` results, oldest first.
    pub rounds: VecDeque<Round>,
}

/// The client's latest `initialize`.
#[derive(Debug, Default, PartialEq)]
pub enum Handshake {
    #[default]
    None,
    Begun,
    Refused,
    Done {
        revision: Option<Revision>,
        has_session: bool,
    },
}

#[derive(Debug)]
pub struct Round {
    /// Names the method, with the tool, prompt or resource.
    pub request: Key,
    /// Unless they were too large to keep.
    pub arguments: Option<Key>,
    pub id: Value,
    pub result: Event,
}

impl Round {
    pub fn request(message: Message) -> Key {
        Key::of((message.method(), message.subject()))
    }

    /// No arguments are the same as an empty object of them.
    pub fn arguments(message: Message) -> Key {
        Key::of(message.params().get("arguments").filter(|given| members(given).next().is_some()))
    }

    pub fn asked(&self) -> &Value {
        self.result.frame().and_then(|frame| frame.value.as_ref()).map_or(&Value::Null, |message| &message["result"])
    }
}

impl ClientView {
    pub fn tool(&self, name: &str) -> Option<&Value> {
        self.tools.get(Key::of(Some(name)))
    }

    /// Whether a round may have been dropped for lack of room.
    pub fn may_have_forgotten_rounds(&self) -> bool {
        self.rounds.len() == MAX_ROUNDS
    }

    /// `call` is the request that the message answers, if it is a response.
    pub fn record(&mut self, event: &Event, message: Message, call: Option<&Call>, stream: Option<&Stream>) {
        if event.from == Side::Client {
            match message.method() {
                Some("initialize") => (self.handshake, self.has_sent_initialized) = (Handshake::Begun, false),
                Some("notifications/initialized") => self.has_sent_initialized = true,
                _ => {}
            }
            return;
        }
        let Some(call) = call else { return };
        match (call.method(), message.result()) {
            ("initialize", None) => self.handshake = Handshake::Refused,
            ("initialize", Some(result)) => {
                let has_session = stream.is_some_and(Stream::has_session);
                if let Some(stream) = stream {
                    self.session_ids.insert(stream.session, ());
                }
                self.handshake = Handshake::Done { revision: negotiated(result), has_session };
            }
            ("tools/list", Some(result)) => {
                for tool in items(&result["tools"]) {
                    self.tools.insert(Key::of(tool["name"].as_str()), tool.clone());
                }
            }
            (_, Some(result)) if result["resultType"] == "input_required" => {
                if self.may_have_forgotten_rounds() {
                    self.rounds.pop_front();
                }
                let id = call.message().0["id"].clone();
                let request = Round::request(call.message());
                let arguments = (!call.truncated).then(|| Round::arguments(call.message()));
                self.rounds.push_back(Round { request, arguments, id, result: event.clone() });
            }
            _ => {}
        }
    }
}
