//! Which tools may be called. Enforced in one place, on the bytes that leave.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, RwLock};

use regex::bytes::Regex;
use serde_json::Value;
use wildmatch::WildMatch;

use super::fixtures;
use crate::wire::Frame;

/// A tool name that starts like this is made up, to see how a server refuses it.
pub const MADE_UP: &str = "mcproof-";

#[derive(Debug, Clone, Default, PartialEq)]
pub enum CallPolicy {
    None,
    /// Tools that declare `readOnlyHint: true`, and the official fixtures.
    #[default]
    ReadOnly,
    /// Of the read-only tools, only those that also declare `openWorldHint: false`.
    ClosedWorld,
    All,
    /// Tools whose name matches one of these globs.
    Named(Vec<String>),
}

impl std::str::FromStr for CallPolicy {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text {
            "none" => Self::None,
            "read-only" => Self::ReadOnly,
            "all" => Self::All,
            globs => Self::Named(globs.split(',').map(|glob| glob.trim().to_owned()).collect()),
        })
    }
}

#[derive(Debug)]
struct Known {
    permitted: bool,
    input_schema: Arc<Value>,
}

/// A policy, applied to the tools that a server lists.
#[derive(Debug, Default)]
pub struct Guard {
    policy: CallPolicy,
    /// Tools that the user named for a purpose, whatever the policy.
    named: Vec<String>,
    tools: RwLock<HashMap<String, Known>>,
}

impl Guard {
    pub fn new(policy: CallPolicy, named: Vec<String>) -> Self {
        Self { policy, named, tools: RwLock::default() }
    }

    /// Takes in a whole tool list. A name that is listed twice is permitted only if both definitions are.
    pub fn learn(&self, tools: &[Value]) {
        let named = || tools.iter().filter_map(|tool| Some((tool["name"].as_str()?, tool)));
        let fixtures = fixtures::recognise(named().map(|(name, _)| name));
        let mut known = self.tools.write().unwrap();
        for (name, tool) in named() {
            let hints = &tool["annotations"];
            let permitted = match &self.policy {
                CallPolicy::ReadOnly | CallPolicy::ClosedWorld if fixtures.contains(&name) => true,
                CallPolicy::ReadOnly => hints["readOnlyHint"] == true,
                CallPolicy::ClosedWorld => hints["readOnlyHint"] == true && hints["openWorldHint"] == false,
                _ => self.allows_by_name(name),
            };
            let permitted = permitted && known.get(name).is_none_or(|earlier| earlier.permitted);
            known.insert(name.to_owned(), Known { permitted, input_schema: Arc::new(tool["inputSchema"].clone()) });
        }
    }

    fn allows_by_name(&self, name: &str) -> bool {
        match &self.policy {
            CallPolicy::All => true,
            CallPolicy::Named(globs) => globs.iter().any(|glob| WildMatch::new(glob).matches(name)),
            _ => false,
        }
    }

    pub fn permits(&self, name: &str) -> bool {
        let listed = self.tools.read().unwrap().get(name).map(|tool| tool.permitted);
        listed.unwrap_or_else(|| name.is_empty() || name.starts_with(MADE_UP) || self.allows_by_name(name))
            || self.named.iter().any(|named| named == name)
    }

    pub fn input_schema(&self, name: &str) -> Option<Arc<Value>> {
        self.tools.read().unwrap().get(name).map(|tool| Arc::clone(&tool.input_schema))
    }

    /// The listed tools that are not permitted, sorted.
    pub fn left_alone(&self) -> Vec<String> {
        let mut names: Vec<_> = self.tools.read().unwrap().keys().cloned().collect();
        names.retain(|name| !self.permits(name));
        names.sort();
        names
    }

    /// A tool outside the policy that a server could read this frame as calling, however lenient its parser.
    pub fn objection(&self, frame: &Frame) -> Option<String> {
        let sound = frame.value.as_ref().filter(|_| frame.flaws.is_empty());
        match sound.and_then(|value| Some((value["method"].as_str()?, value))) {
            Some((_, message)) if calls_a_tool(message) => self.forbidden_in(message, false, 3),
            Some(_) => None,
            None if frame.is_batch()
                && sound.is_some()
                && frame.messages().all(|message| message.method().is_some()) =>
            {
                frame.messages().filter(|m| calls_a_tool(m.0)).find_map(|m| self.forbidden_in(m.0, false, 3))
            }
            None if sound.is_some_and(|value| value["result"].is_object() && !calls_a_tool(value)) => None,
            None => self.forbidden_in_bytes(&frame.bytes),
        }
    }

    /// Looks at whatever could serve as the name: positional parameters, and keys in any letter case.
    fn forbidden_in(&self, value: &Value, is_name: bool, depth: usize) -> Option<String> {
        match value {
            Value::String(name) if is_name => (!self.permits(name)).then(|| name.clone()),
            Value::Array(items) => items.iter().find_map(|item| self.forbidden_in(item, is_name || depth == 2, depth)),
            Value::Object(members) if depth > 1 => {
                members.iter().find_map(|(key, member)| match &*key.to_uppercase() {
                    "NAME" => self.forbidden_in(member, true, 1),
                    "PARAMS" => self.forbidden_in(member, member.is_string(), 2),
                    _ => None,
                })
            }
            // A lenient server may turn any other value into text.
            Value::Number(_) | Value::Bool(_) | Value::Null if is_name => {
                let name = value.to_string();
                (self.input_schema(&name).is_some() && !self.permits(&name)).then_some(name)
            }
            _ => None,
        }
    }

    /// Broken bytes have no structure to go by, and a streaming parser may join them with the next ones.
    fn forbidden_in_bytes(&self, bytes: &[u8]) -> Option<String> {
        static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\u([0-9a-fA-F]{4})|\\(/)").unwrap());
        static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(?i)"name"[\s:\[]*"([^"]*)""#).unwrap());
        let unescaped = ESCAPE.replace_all(bytes, |found: &regex::bytes::Captures| {
            let code = found.get(1).and_then(|hex| u32::from_str_radix(str::from_utf8(hex.as_bytes()).ok()?, 16).ok());
            code.map_or(Some('/'), char::from_u32).map(String::from).unwrap_or_default()
        });
        // Decoders that skip invalid bytes or zeroes would join what stands around them.
        let text = String::from_utf8_lossy(&unescaped).replace(['\u{fffd}', '\0'], "");
        let quoted = |name: &String| ['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{name}{quote}")));
        let mut named =
            NAME.captures_iter(text.as_bytes()).map(|found| String::from_utf8_lossy(&found[1]).into_owned());
        (self.left_alone().into_iter().find(quoted))
            .or_else(|| named.find(|name| text.contains("tools/call") && name != "mcproof" && !self.permits(name)))
    }
}

fn calls_a_tool(message: &Value) -> bool {
    let mut members = message.as_object().into_iter().flatten();
    members.any(|(key, value)| key.eq_ignore_ascii_case("method") && value.to_string().to_lowercase().contains("call"))
}
