//! Short renderings of JSON values that keep the protocol's structure and leave out the user's content.

use serde_json::{Map, Value};

use crate::spec::meta;

/// Ends whatever was shortened. `Secrets` looks for it, to find a credential that was cut in half.
pub(super) const ELLIPSIS: char = '…';

const STRING_CHARS: usize = 120;
const KEY_CHARS: usize = 64;
/// Of what is written for people, the start tells enough.
const PROSE_CHARS: usize = 32;
const ITEMS: usize = 3;
const MEMBERS: usize = 10;
const DEPTH: usize = 24;
/// How deep a part is shown that is beside the one at fault.
const ASIDE_DEPTH: usize = 5;

/// A value in a line, without the content that it carries for a user.
pub fn brief(value: &Value) -> String {
    Sketch::draw(value, None, Zone::Protocol, 200, false)
}

/// The shape of a value that is itself a user's content, such as a tool's output.
pub fn outline(value: &Value) -> String {
    Sketch::draw(value, Some(if value.is_object() { "" } else { "/" }), Zone::Content, 200, false)
}

/// A whole message. The arguments of one that is `ours` were made up by mcproof, so they are nobody's content.
pub(super) fn message(value: &Value, at_fault: Option<&str>, ours: bool) -> String {
    Sketch::draw(value, at_fault, Zone::Protocol, 200, ours)
}

/// At most `chars` characters of a text, with a mark where it was cut.
pub fn shorten(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}{ELLIPSIS}", &text[..end]),
        None => text.to_owned(),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Zone {
    Protocol,
    /// Inside a JSON Schema, where a member named `text` describes content and holds none.
    Schema,
    Content,
}

struct Sketch {
    text: String,
    /// Past this many bytes only the way to the part at fault is still opened, and past twice as many only it is named.
    room: usize,
    ours: bool,
}

/// Where a value stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    zone: Zone,
    /// The steps that remain to the part at fault, if it lies within.
    fault: Option<&'a [String]>,
    /// The levels that may still be opened.
    depth: usize,
}

impl<'a> Place<'a> {
    fn leads_through(self, step: &str) -> bool {
        self.fault.and_then(<[_]>::first).is_some_and(|first| first == step)
    }

    fn enter(self, step: &str, zone: Zone) -> Self {
        match self.fault {
            Some([first, rest @ ..]) if first == step => Self { zone, fault: Some(rest), depth: self.depth - 1 },
            _ => Self { zone, fault: None, depth: (self.depth - 1).min(ASIDE_DEPTH) },
        }
    }
}

impl Sketch {
    fn draw(value: &Value, at_fault: Option<&str>, zone: Zone, room: usize, ours: bool) -> String {
        let unescape = |step: &str| step.replace("~1", "/").replace("~0", "~");
        let steps: Option<Vec<_>> = at_fault.map(|pointer| pointer.split('/').skip(1).map(unescape).collect());
        let mut sketch = Self { text: String::new(), room, ours };
        sketch.value(value, Place { zone, fault: steps.as_deref(), depth: DEPTH });
        sketch.text
    }

    fn value(&mut self, value: &Value, place: Place) {
        let at_fault = place.fault.is_some_and(<[_]>::is_empty);
        let hidden = place.zone == Zone::Content && !at_fault;
        let closed = place.depth == 0 || (place.fault.is_none() && (hidden || self.text.len() >= self.room));
        if at_fault {
            self.room = self.room.max(self.text.len() + 200);
        }
        match value {
            Value::String(text) if hidden && !text.is_empty() => self.stand_in(text.chars().count(), "character"),
            Value::String(text) => self.string(text, STRING_CHARS),
            Value::Number(_) if hidden => self.text += "<number>",
            Value::Array(items) if closed && !items.is_empty() => self.enclosed('[', items.len(), "item", ']'),
            Value::Object(members) if closed && !members.is_empty() => self.enclosed('{', members.len(), "member", '}'),
            Value::Array(items) => self.array(items, place),
            Value::Object(members) => self.object(members, place),
            scalar => self.text += &scalar.to_string(),
        }
    }

    fn array(&mut self, items: &[Value], place: Place) {
        let faulty = place.fault.and_then(|steps| steps.first()?.parse().ok()).filter(|index| *index < items.len());
        // Plain values are short, and a list of versions or of required names is only useful whole.
        let plain = items.first().is_some_and(|first| !first.is_object() && !first.is_array());
        let shown = faulty.map_or(0..if plain { MEMBERS } else { ITEMS }, |index| index..index + 1);
        self.text.push('[');
        self.more(shown.start);
        let mut next = shown.start;
        while next < shown.end.min(items.len()) && (faulty.is_some() || self.text.len() < self.room) {
            self.separate();
            self.value(&items[next], place.enter(&next.to_string(), place.zone));
            next += 1;
        }
        self.more(items.len() - next);
        self.text.push(']');
    }

    fn object(&mut self, members: &Map<String, Value>, place: Place) {
        // The names in a user's object may be content too, so only the object at fault shows them all.
        let private = place.zone == Zone::Content && place.fault.is_some_and(|steps| !steps.is_empty());
        self.text.push('{');
        let mut shown = 0;
        for (key, value) in members {
            let fits = !private && shown < MEMBERS && self.text.len() < 2 * self.room;
            let names_message = place.depth == DEPTH && !private && matches!(key.as_str(), "id" | "method");
            if !(fits || names_message || place.leads_through(key)) {
                continue;
            }
            shown += 1;
            self.separate();
            self.string(key, KEY_CHARS);
            self.text += ": ";
            let inner = place.enter(key, self.zone_of(key, members, place.zone));
            match value {
                Value::Object(meta) if key == "_meta" && !meta.is_empty() && inner.fault.is_none() => {
                    self.meta(meta, inner)
                }
                Value::String(text) if is_prose(key) && inner.fault.is_none() && inner.zone != Zone::Content => {
                    self.string(text, PROSE_CHARS);
                }
                _ => self.value(value, inner),
            }
        }
        self.more(members.len() - shown);
        self.text.push('}');
    }

    /// Leaves out who the sender is, and only names its capabilities: every message repeats those.
    fn meta(&mut self, meta: &Map<String, Value>, place: Place) {
        let is_routine = |key: &str, value: &Value| match key.strip_prefix("io.modelcontextprotocol/") {
            Some("clientInfo" | "serverInfo") => value["name"].is_string() && value["version"].is_string(),
            Some("clientCapabilities") => value.as_object().is_some_and(Map::is_empty),
            _ => false,
        };
        let mut telling = meta.iter().filter(|(key, value)| !is_routine(key, value)).take(ITEMS).peekable();
        if place.zone == Zone::Content || place.depth == 0 || telling.peek().is_none() {
            return self.enclosed('{', meta.len(), "member", '}');
        }
        self.text.push('{');
        let mut shown = 0;
        for (key, value) in telling {
            shown += 1;
            self.separate();
            self.string(&key.replace("io.modelcontextprotocol/", "…/"), KEY_CHARS);
            self.text += ": ";
            match value.as_object().filter(|_| key == meta::CLIENT_CAPABILITIES) {
                Some(declared) => {
                    let names: Vec<_> = declared.keys().take(MEMBERS).map(String::as_str).collect();
                    self.text += &format!("{{<{}>}}", shorten(&names.join(", "), KEY_CHARS).escape_debug());
                }
                None => self.value(value, Place { depth: (place.depth - 1).min(2), ..place }),
            }
        }
        self.more(meta.len() - shown);
        self.text.push('}');
    }

    fn zone_of(&self, key: &str, siblings: &Map<String, Value>, outer: Zone) -> Zone {
        let value = &siblings[key];
        let is_content = match key {
            _ if outer != Zone::Protocol => return outer,
            "inputSchema" | "outputSchema" | "requestedSchema" => return Zone::Schema,
            "text" | "blob" | "structuredContent" | "systemPrompt" | "values" | "toolResult" => true,
            // Opaque to the client, and free to hold anything of the server's.
            "requestState" => true,
            "arguments" | "input" => !self.ours && !value.is_array(),
            "data" => !siblings.contains_key("code"),
            // What a user entered in a form, or content that lacks its wrapping.
            "content" | "contents" | "messages" => {
                siblings.contains_key("action") || value.is_string() || value[0].is_string()
            }
            _ => false,
        };
        if is_content { Zone::Content } else { Zone::Protocol }
    }

    fn string(&mut self, text: &str, chars: usize) {
        self.text += &Value::from(shorten(text, chars)).to_string();
    }

    fn stand_in(&mut self, count: usize, noun: &str) {
        self.text += &format!("<{}>", counted(count, noun));
    }

    fn enclosed(&mut self, open: char, count: usize, noun: &str, close: char) {
        self.text.push(open);
        self.stand_in(count, noun);
        self.text.push(close);
    }

    fn more(&mut self, count: usize) {
        if count > 0 {
            self.separate();
            self.text += &format!("<{count} more>");
        }
    }

    fn separate(&mut self) {
        if !self.text.ends_with(['{', '[']) {
            self.text += ", ";
        }
    }
}

fn is_prose(key: &str) -> bool {
    matches!(key, "description" | "instructions" | "title")
}

/// "1 tool", "2 tools".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
