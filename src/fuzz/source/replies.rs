//! Hostile replies for a client. A launch is slow, so each kind gets an equal share from the first input on.

use serde_json::{Value, json};

use super::damage::{AROUND, DEPTHS, IN_TEXT, LENGTHS, NUMBERS, WHOLE};
use super::mutation;
use super::random::Random;
use crate::case::template::ABSENT;
use crate::fuzz::reply::{Mutation, Position, Reply};
use crate::generate::{self, Generator};
use crate::spec::Transport;

const ENVELOPE: [&str; 5] = ["jsonrpc", "id", "result", "error", "method"];
/// Members that a result may have, whether or not the correct one does.
const OPTIONAL: [&str; 7] =
    ["_meta", "resultType", "nextCursor", "ttlMs", "isError", "structuredContent", "inputRequests"];
const STATUSES: [u16; 13] = [201, 202, 204, 206, 302, 304, 400, 404, 405, 429, 500, 503, 999];
const HEADERS: [&str; 4] = ["content-type", "content-encoding", "mcp-session-id", "retry-after"];
const HEADER_VALUES: [&str; 9] =
    [ABSENT, "", "text/html", "text/event-stream", "application/json; charset=utf-16", "a;;=", "gzip", "-1", "%FF"];
/// Each is written to an event stream as it is.
const EVENTS: [&str; 12] = [
    "data:${message}%0D%0D",
    "data: ${message}%0D%0A%0D%0A",
    "%EF%BB%BFdata: ${message}",
    ":%0A: comment%0Adata%0Adata: ${message}",
    "data: ${message}%0Adata: ${message}",
    "event: mcproof%0Adata: ${message}",
    "event:%0Aid: %00%0Adata: ${message}",
    "id: %FF%0Adata: ${message}",
    "retry: -1%0Aretry: a%0Aretry: 99999999999999999999999",
    "data:",
    "${message}",
    "%FF%00: %C3",
];

pub struct Replies {
    random: Random,
    json: Generator<Value>,
    transport: Transport,
}

impl Replies {
    pub fn new(seed: u64, transport: Transport) -> Self {
        Self { random: Random::new(seed), json: generate::json(), transport }
    }

    /// `correct` holds each method that the client sends, with the result that it usually gets.
    pub fn draw(&mut self, correct: &[(String, Value)]) -> Reply {
        let (method, result) = self.pick(correct);
        // Only a reply that stands alone is sent as a JSON body.
        let is_followed = self.transport != Transport::Http || self.random.percent(60);
        let (mutation, is_followed) = match self.random.rng.u8(..7) {
            0 | 1 => {
                let mut paths = OPTIONAL.map(|key| format!("result.{key}")).to_vec();
                places(&result, "result", &mut paths);
                (Mutation::Member(self.pick(&paths), self.value()), is_followed)
            }
            2 => (Mutation::Member(self.pick(&ENVELOPE).to_owned(), self.value()), is_followed),
            3 => (self.damage(), is_followed),
            4 => (self.stray(), true),
            5 => self.framing(),
            _ if self.transport == Transport::Http => (self.head(), false),
            _ => (self.damage(), true),
        };
        Reply { method, mutation, is_followed }
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        self.random.pick(options).expect("there is a choice").clone()
    }

    fn value(&mut self) -> Option<Value> {
        let value = match self.random.rng.u8(..4) {
            0 => return Some(self.random.draw(&self.json)),
            1 => self.pick(&mutation::empty_values()),
            _ => self.pick(mutation::replacements(&[])),
        };
        (value != ABSENT).then_some(value)
    }

    fn damage(&mut self) -> Mutation {
        let (position, bytes) = match self.random.rng.u8(..7) {
            0 => (Position::Instead, self.pick(&WHOLE).to_vec()),
            1 => match self.pick(&AROUND) {
                (b"", after) => (Position::After, after.to_vec()),
                (before, _) => (Position::Before, before.to_vec()),
            },
            2 | 3 => (Position::InText, self.pick(&IN_TEXT).to_vec()),
            4 => (Position::AsValue, self.pick(&NUMBERS).into()),
            5 => (self.pick(&[Position::InText, Position::AsValue]), vec![b'9'; self.pick(&LENGTHS)]),
            _ => {
                let (depth, (open, close)) = (self.pick(&DEPTHS), self.pick(&[("[", "]"), ("{\"a\":", "}")]));
                (Position::AsValue, format!("{}1{}", open.repeat(depth), close.repeat(depth)).into())
            }
        };
        Mutation::Bytes(position, bytes.into())
    }

    /// A message that nothing called for, mostly with one part changed.
    fn stray(&mut self) -> Mutation {
        let form = json!({"type": "object", "properties": {"a": {"type": "string"}}});
        let mut message = self.pick(&[
            json!({"method": "notifications/progress", "params": {"progressToken": 1, "progress": 1, "total": 0}}),
            json!({"method": "notifications/message", "params": {"level": "info", "data": "a"}}),
            json!({"method": "notifications/cancelled", "params": {"requestId": "mcproof"}}),
            json!({"method": "notifications/tools/list_changed", "params": {"_meta": {}}}),
            json!({"method": "notifications/mcproof"}),
            json!({"id": "mcproof", "method": "ping"}),
            json!({"id": "mcproof", "method": "roots/list"}),
            json!({"id": "mcproof", "method": "mcproof/unknown"}),
            json!({"id": "mcproof", "method": "elicitation/create", "params": {"message": "a", "requestedSchema": form}}),
            json!({"id": "mcproof", "method": "sampling/createMessage", "params": {"messages": [], "maxTokens": 1}}),
            json!({"id": "mcproof", "result": {}}),
            json!({"id": null, "error": {"code": -32700, "message": "a"}}),
        ]);
        let mut paths = vec![".params".to_owned()];
        places(&message, "", &mut paths);
        // The id of the client's own request would call the reply off.
        paths.retain(|path| path != ".method" && path != ".params.requestId");
        if self.random.percent(70) {
            crate::wire::path::set(&mut message, &self.pick(&paths)[1..], self.value().as_ref());
        }
        message["jsonrpc"] = "2.0".into();
        Mutation::Stray(message)
    }

    /// Also says whether a correct reply can follow it.
    fn framing(&mut self) -> (Mutation, bool) {
        let has_lines = self.transport.has_lines();
        let start = if has_lines { "" } else { "data: " };
        let raw = |text: String| json!({"drop": true, "before": {"$raw": text}});
        let ended = |how| json!({"drop": true, "before": {"$raw": format!("{start}{{\"jsonrpc\":")}, "stream": how});
        let split = json!({
            "before": {"$raw": format!("{start}{{\"mcproof\":\"%F0%9F")},
            "delay": 20,
            "edit": {r"^\{": "%98%80\","},
        });
        let (name, effect) = match self.random.rng.u8(..if has_lines { 7 } else { 12 }) {
            0 => ("an early end", ended("end")),
            1 => ("a cut connection", ended("cut")),
            2 => ("messages that are joined", json!({"replace": "${message}${message}"})),
            3 => ("a batch", json!({"replace": "[${message},${message}]"})),
            4 => ("many repeats", json!({"repeat": 300})),
            5 if has_lines => ("a line split within a character", split),
            6 if has_lines => ("two lines in one write", raw("${message}%0D%0A${message}%0A".to_owned())),
            _ => ("odd event syntax", raw(format!("{}%0A%0A", self.pick(&EVENTS)))),
        };
        let goes_on = effect.get("stream").is_none();
        (Mutation::Framing(name.to_owned(), effect), goes_on)
    }

    fn head(&mut self) -> Mutation {
        let (name, effect) = match self.random.rng.u8(..5) {
            0 => ("an empty HTTP body".to_owned(), json!({"status": self.pick(&STATUSES), "body": ""})),
            1 | 2 => ("a wrong HTTP status".to_owned(), json!({"status": self.pick(&STATUSES)})),
            _ => {
                let header = self.pick(&HEADERS);
                (format!("a wrong {header} header"), json!({"headers": {header: self.pick(&HEADER_VALUES)}}))
            }
        };
        Mutation::Framing(name, effect)
    }
}

/// The dotted path of each member within a value, and of the first item of each list.
fn places(value: &Value, path: &str, found: &mut Vec<String>) {
    let members = value.as_object().into_iter().flatten().map(|(key, member)| (key.as_str(), member));
    for (key, member) in members.chain(value.get(0).map(|first| ("0", first))) {
        let path = format!("{path}.{key}");
        places(member, &path, found);
        found.push(path);
    }
}
