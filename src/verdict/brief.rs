//! Short renderings of JSON values. They keep what the protocol defines and the part at fault, and size the rest.

use serde_json::{Map, Value};

use super::words::{harmless, is_known, lists};
use crate::spec::{meta, shapes};

/// Ends whatever was shortened. `Secrets` looks for it, to find a credential that was cut in half.
pub(super) const ELLIPSIS: char = '…';

const STRING_CHARS: usize = 120;
const KEY_CHARS: usize = 64;
const ITEMS: usize = 3;
const MEMBERS: usize = 10;
const DEPTH: usize = 24;
/// How deep a part is shown that is beside the one at fault.
const SIBLING_DEPTH: usize = 5;
const ROOM: usize = 200;

/// The members whose text is a keyword of the protocol or of JSON Schema, or the name of something that is offered.
const KEYWORDS: &str = "$ref $schema action audience cacheScope code createdAt format id includeContext jsonrpc \
    lastUpdatedAt level logLevel method mimeType mode name progressToken protocolVersion requestId requested required \
    resultType role sizes status stopReason subscriptionId supported supportedVersions taskSupport theme type version \
    x-mcp-header";
/// The members of which only the size is shown, whatever they hold.
const CONTENT: &str = "blob const default enum examples metadata requestState structuredContent systemPrompt text \
    toolResult values";

/// A part of a message that is at fault, in a line.
pub fn brief(value: &Value) -> String {
    Renderer::render(value, Some(""), Class::Protocol, false)
}

/// The same for what lies at a path in a reply or a message, where it may be a user's content.
pub fn brief_at(path: &[String], value: &Value) -> String {
    Renderer::render(value, Some(""), Class::at(path, value), false)
}

/// Whether what lies at a path in a reply or a message is a user's content.
pub fn is_content(path: &[String], value: &Value) -> bool {
    Class::at(path, value) == Class::Content
}

/// The shape of a value that is itself a user's content, such as a tool's output.
pub fn outline(value: &Value) -> String {
    Renderer::render(value, Some(if value.is_object() { "" } else { "/" }), Class::Content, false)
}

/// A whole message. One that is `ours` was made up by mcproof, so it holds nobody's content.
pub(super) fn message(value: &Value, at_fault: Option<&str>, ours: bool) -> String {
    // Such as a structured log line.
    let is_stray =
        !value.is_array() && ["jsonrpc", "method", "result", "error"].iter().all(|key| value.get(key).is_none());
    let (at_fault, class) = if is_stray && !ours { (Some(""), Class::Content) } else { (at_fault, Class::Protocol) };
    Renderer::render(value, at_fault, class, ours)
}

/// At most `chars` characters of a text, with a mark where it was cut.
pub fn shorten(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}{ELLIPSIS}", &text[..end]),
        None => text.to_owned(),
    }
}

/// "1 tool", "2 tools".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a, b and c". Past the `most`, it says how many more there are.
pub fn in_words(words: &[impl AsRef<str>], most: usize) -> String {
    let mut shown: Vec<_> = words.iter().take(most).map(|word| word.as_ref().to_owned()).collect();
    shown.extend((words.len() > most).then(|| format!("{} more", words.len() - most)));
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// Stands for what is not shown.
pub(super) fn size(count: usize, noun: &str) -> String {
    format!("<{}>", counted(count, noun))
}

/// What kind of thing a value is, which decides how much of it is shown.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    /// The members that the protocol defines, without their text.
    Protocol,
    /// Text that is shown as it is.
    Keyword,
    /// An error message or a URI, of which the harmless words are shown.
    Prose,
    /// An object whose members the sender names, such as `inputRequests`.
    Map,
    /// A JSON Schema, where a member named `text` describes content and holds none.
    Schema,
    /// The `properties` of one.
    Properties,
    Content,
}

impl Class {
    /// A path may start outside the message, as `responses.0.result` does, or stay there, as `body` does.
    fn at(path: &[String], value: &Value) -> Self {
        let keys = path.iter().skip_while(|key| !shapes::defines_member(key));
        let keys: Vec<_> = keys.filter(|key| key.parse::<usize>().is_err()).collect();
        let Some((last, outer)) = keys.split_last() else {
            return if value.is_string() && !path.is_empty() { Self::Content } else { Self::Protocol };
        };
        let siblings = Map::new();
        let class = outer.iter().fold(Self::Protocol, |class, key| class.of_member(key, &Value::Null, &siblings));
        class.of_member(last, value, &siblings)
    }

    fn of_member(self, key: &str, value: &Value, siblings: &Map<String, Value>) -> Self {
        let is_in = |list: &str| lists(list, key.trim_start_matches(meta::PREFIX));
        let is_text = value.is_string() || value[0].is_string();
        let has = |key| siblings.contains_key(key);
        match (self, key) {
            (Self::Content, _) => Self::Content,
            (Self::Properties, _) => Self::Schema,
            (Self::Map, _) => Self::Protocol,
            _ if is_in(CONTENT) => Self::Content,
            (Self::Schema, "properties" | "$defs" | "definitions") => Self::Properties,
            (Self::Schema, _) if !(is_text && is_in(KEYWORDS)) => Self::Schema,
            (_, "inputSchema" | "outputSchema" | "requestedSchema") => Self::Schema,
            (_, "inputRequests" | "inputResponses" | "experimental" | "extensions") => Self::Map,
            // A resource is named after what it holds.
            (_, "name") if has("uri") => Self::Prose,
            _ if is_in(KEYWORDS) && is_text => Self::Keyword,
            (_, "message") if !has("code") => Self::Content,
            (_, "message" | "error" | "uri" | "uriTemplate" | "url" | "src") if is_text => Self::Prose,
            (_, "arguments" | "input") if !value.is_array() => Self::Content,
            (_, "data") if !has("code") || !value.as_object().is_some_and(is_prescribed) => Self::Content,
            // What a user entered in a form, or content that lacks its wrapping.
            (_, "content" | "contents" | "messages" | "params" | "result") if is_text || has("action") => Self::Content,
            _ if shapes::defines_member(key) => Self::Protocol,
            _ => Self::Content,
        }
    }

    fn shows_key(self, key: &str) -> bool {
        matches!(self, Self::Map | Self::Schema | Self::Properties)
            || (self != Self::Content && shapes::defines_member(key))
            || (is_known(key) && !key.contains(|c: char| c.is_numeric() || c == '@'))
    }
}

/// Whether the `data` of an error is one of those that the protocol prescribes.
fn is_prescribed(data: &Map<String, Value>) -> bool {
    ["supported", "requested", "requiredCapabilities", "elicitations"].iter().any(|key| data.contains_key(*key))
}

struct Renderer {
    text: String,
    /// Past this many bytes only the way to the part at fault is still opened, and past twice as many only it is named.
    room: usize,
    ours: bool,
}

/// Where a value stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    class: Class,
    /// The steps that remain to the part at fault, if it lies within.
    fault: Option<&'a [String]>,
    /// The levels that may still be opened.
    depth: usize,
}

impl Place<'_> {
    fn leads_through(self, step: &str) -> bool {
        self.fault.and_then(<[_]>::first).is_some_and(|first| first == step)
    }

    fn enter(self, step: &str, class: Class) -> Self {
        match self.fault {
            Some([first, rest @ ..]) if first == step => Self { class, fault: Some(rest), depth: self.depth - 1 },
            _ => Self { class, fault: None, depth: (self.depth - 1).min(SIBLING_DEPTH) },
        }
    }
}

impl Renderer {
    fn render(value: &Value, at_fault: Option<&str>, class: Class, ours: bool) -> String {
        let unescape = |step: &str| step.replace("~1", "/").replace("~0", "~");
        let steps: Option<Vec<_>> = at_fault.map(|pointer| pointer.split('/').skip(1).map(unescape).collect());
        let mut renderer = Self { text: String::new(), room: ROOM, ours };
        renderer.value(value, Place { class, fault: steps.as_deref(), depth: DEPTH });
        renderer.text
    }

    fn value(&mut self, value: &Value, place: Place) {
        let at_fault = place.fault.is_some_and(<[_]>::is_empty);
        let hidden = place.class == Class::Content && !at_fault;
        let closed = place.depth == 0 || (place.fault.is_none() && (hidden || self.text.len() >= self.room));
        if at_fault {
            self.room = self.room.max(self.text.len() + ROOM);
        }
        match value {
            Value::String(text) => self.text_in(place.class, text, at_fault),
            Value::Number(_) if hidden => self.text += "<number>",
            Value::Array(items) if closed && !items.is_empty() => {
                self.text += &format!("[{}]", size(items.len(), "item"))
            }
            Value::Object(members) if closed && !members.is_empty() => {
                self.text += &format!("{{{}}}", size(members.len(), "member"))
            }
            Value::Array(items) => self.array(items, place),
            Value::Object(members) => self.object(members, place),
            scalar => self.text += &scalar.to_string(),
        }
    }

    fn text_in(&mut self, class: Class, text: &str, at_fault: bool) {
        match (class, at_fault) {
            (Class::Prose, _) | (Class::Content, true) => {
                let kept = harmless(&shorten(text, 8 * STRING_CHARS));
                if kept.contains(char::is_alphanumeric) || kept == text {
                    return self.string(&kept, STRING_CHARS);
                }
            }
            (Class::Keyword, _) | (_, true) => return self.string(text, STRING_CHARS),
            _ if text.is_empty() => return self.string(text, 0),
            _ => {}
        }
        self.text += &size(text.chars().count(), "character");
    }

    fn array(&mut self, items: &[Value], place: Place) {
        let faulty = place.fault.and_then(|steps| steps.first()?.parse().ok()).filter(|index| *index < items.len());
        // Plain values are short, and a list of versions or of required names is only useful whole.
        let plain = items.first().is_some_and(|first| !first.is_object() && !first.is_array());
        let shown = faulty.map_or(0..if plain { MEMBERS } else { ITEMS }, |index| index..index + 1);
        let class = match (place.class, place.fault) {
            (Class::Content, Some([])) if plain && items[0].is_string() => Class::Prose,
            (Class::Protocol | Class::Schema, Some([])) if plain => Class::Keyword,
            (class, _) => class,
        };
        self.text.push('[');
        self.more(shown.start);
        let mut next = shown.start;
        while next < shown.end.min(items.len()) && (faulty.is_some() || self.text.len() < self.room) {
            self.separate();
            // Where the protocol wants an object, text is content that lacks its wrapping.
            let class = if class == Class::Protocol && items[next].is_string() { Class::Content } else { class };
            self.value(&items[next], place.enter(&next.to_string(), class));
            next += 1;
        }
        self.more(items.len() - next);
        self.text.push(']');
    }

    fn object(&mut self, members: &Map<String, Value>, place: Place) {
        let passes_content = place.class == Class::Content && place.fault.is_some_and(|steps| !steps.is_empty());
        self.text.push('{');
        let mut shown = 0;
        for (key, value) in members {
            let is_wanted = !passes_content && (self.ours || place.class.shows_key(key)) && !is_routine(key, value);
            let names_message = place.depth == DEPTH && matches!(key.as_str(), "id" | "method");
            let fits = names_message || (shown < MEMBERS && self.text.len() < 2 * self.room);
            if !((is_wanted && fits) || place.leads_through(key)) {
                continue;
            }
            shown += 1;
            self.separate();
            self.string(&key.replace(meta::PREFIX, "…/"), KEY_CHARS);
            self.text += ": ";
            let inner = place.enter(key, self.class_of(place.class, key, members));
            match value.as_object() {
                Some(declared) if key == meta::CLIENT_CAPABILITIES && inner.fault.is_none() => {
                    let names: Vec<_> = declared.keys().take(MEMBERS).map(String::as_str).collect();
                    self.text += &format!("{{<{}>}}", shorten(&names.join(", "), KEY_CHARS).escape_debug());
                }
                _ => self.value(value, inner),
            }
        }
        if shown == 0 && !members.is_empty() {
            self.text += &size(members.len(), "member");
        } else {
            self.more(members.len() - shown);
        }
        self.text.push('}');
    }

    fn class_of(&self, outer: Class, key: &str, siblings: &Map<String, Value>) -> Class {
        match key {
            _ if !self.ours => outer.of_member(key, &siblings[key], siblings),
            // These come from the other side, even in a message of ours.
            "requestState" | "cursor" => Class::Content,
            _ => Class::Keyword,
        }
    }

    fn string(&mut self, text: &str, chars: usize) {
        self.text += &Value::from(shorten(text, chars)).to_string();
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

/// Who the sender is, which every message repeats.
fn is_routine(key: &str, value: &Value) -> bool {
    match key.strip_prefix(meta::PREFIX) {
        Some("clientInfo" | "serverInfo") => value["name"].is_string() && value["version"].is_string(),
        Some("clientCapabilities") => value.as_object().is_some_and(Map::is_empty),
        _ => false,
    }
}
