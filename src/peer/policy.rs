//! Which tools may be called. Enforced in one place, on the bytes that leave.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, RwLock};

use http::HeaderMap;
use regex::{Captures, Regex};
use serde_json::Value;
use wildmatch::WildMatch;

use super::fixtures;
use crate::spec::Revision;
use crate::transport::ToolFilter;
use crate::verdict::LeftAlone;
use crate::wire::{Frame, Message, header};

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
            "closed-world" => Self::ClosedWorld,
            "read-only" => Self::ReadOnly,
            "all" => Self::All,
            globs => Self::Named(globs.split(',').map(|glob| glob.trim().to_owned()).collect()),
        })
    }
}

/// What a tool declares. Where listings differ, the least safe holds.
#[derive(Debug, Clone, Copy)]
struct Hints {
    read_only: bool,
    closed_world: bool,
    /// It says that it changes or destroys something, which holds even for a fixture.
    writes: bool,
}

impl Hints {
    /// Nothing for a tool without annotations in the one revision that has none.
    fn of(revision: Revision, tool: &Value) -> Option<Self> {
        let hints = &tool["annotations"];
        let writes = hints["readOnlyHint"] == false || hints["destructiveHint"] == true;
        let (read_only, closed_world) = (hints["readOnlyHint"] == true, hints["openWorldHint"] == false);
        (hints.is_object() || revision > Revision::V2024_11_05).then_some(Self { read_only, closed_world, writes })
    }

    fn least_safe(self, other: Self) -> Self {
        Self {
            read_only: self.read_only && other.read_only,
            closed_world: self.closed_world && other.closed_world,
            writes: self.writes || other.writes,
        }
    }
}

#[derive(Debug, Default)]
struct Known {
    hints: Option<Hints>,
    is_fixture: bool,
    input_schema: Arc<Value>,
}

impl Known {
    fn declare(&mut self, revision: Revision, tool: &Value) {
        self.hints = self.hints.into_iter().chain(Hints::of(revision, tool)).reduce(Hints::least_safe);
    }

    fn is_harmless_fixture(&self) -> bool {
        self.is_fixture && !self.hints.is_some_and(|hints| hints.writes)
    }
}

/// A policy, applied to the tools that a server lists.
#[derive(Debug, Default)]
pub struct Guard {
    policy: CallPolicy,
    /// Tools that the user named for a purpose, whatever the policy.
    named: Vec<String>,
    enabled: ToolFilter,
    tools: RwLock<HashMap<String, Known, foldhash::fast::RandomState>>,
    announced_changes: AtomicU64,
}

impl Guard {
    pub fn new(policy: CallPolicy, named: Vec<String>) -> Self {
        Self { policy, named, ..Self::default() }
    }

    /// Also keeps to the tools that a host's config enables.
    pub fn within(self, enabled: &ToolFilter) -> Self {
        Self { enabled: enabled.clone(), ..self }
    }

    /// Takes in a whole tool list. One definition that is not permitted outweighs any other of the same name.
    pub fn learn(&self, revision: Revision, tools: &[Value]) {
        let named = || tools.iter().filter_map(|tool| Some((tool["name"].as_str()?, tool)));
        let fixtures = fixtures::recognise(named().map(|(name, _)| name));
        let mut all = self.tools.write().unwrap();
        for (name, tool) in named() {
            let known = all.entry(name.to_owned()).or_default();
            known.declare(revision, tool);
            known.is_fixture |= fixtures.contains(&name);
            // A schema can be large, and is needed only for its headers.
            let schema = Some(&tool["inputSchema"]).filter(|schema| !header::mirrored(schema).is_empty());
            known.input_schema = Arc::new(schema.cloned().unwrap_or_default());
        }
    }

    /// Takes in tools that were listed again, in answer to anything. That can only withdraw a permission.
    pub fn restrict(&self, revision: Revision, tools: &[Value]) {
        let mut all = self.tools.write().unwrap();
        for tool in tools {
            let known = tool["name"].as_str().and_then(|name| all.get_mut(name));
            if let Some(known) = known.filter(|known| known.hints.is_some() || known.is_fixture) {
                known.declare(revision, tool);
            }
        }
    }

    pub fn announce_change(&self) {
        self.announced_changes.fetch_add(1, Ordering::Relaxed);
    }

    /// How often the server has said that its tools changed.
    pub fn announced_changes(&self) -> u64 {
        self.announced_changes.load(Ordering::Relaxed)
    }

    fn allows(&self, name: &str, tool: &Known) -> bool {
        match &self.policy {
            CallPolicy::ReadOnly | CallPolicy::ClosedWorld => tool.is_harmless_fixture() || self.allows_by_hints(tool),
            _ => self.allows_by_name(name),
        }
    }

    fn allows_by_hints(&self, tool: &Known) -> bool {
        tool.hints.is_some_and(|hints| hints.read_only && (hints.closed_world || self.policy == CallPolicy::ReadOnly))
    }

    fn allows_by_name(&self, name: &str) -> bool {
        match &self.policy {
            CallPolicy::All => true,
            CallPolicy::Named(globs) => globs.iter().any(|glob| WildMatch::new(glob).matches(name)),
            _ => false,
        }
    }

    pub fn permits(&self, name: &str) -> bool {
        let tools = self.tools.read().unwrap();
        // A server that ignores letter case could take an unlisted spelling for any of its namesakes.
        let namesakes = tools.iter().filter(|(other, _)| other.eq_ignore_ascii_case(name));
        let allows = |(name, tool): (&String, _)| self.allows(name, tool);
        let listed = tools.get_key_value(name).map(allows).or_else(|| namesakes.map(allows).min());
        let is_made_up = listed.is_none() && (name.is_empty() || name.starts_with(MADE_UP));
        let is_wanted = listed.unwrap_or_else(|| self.allows_by_name(name)) || self.named.iter().any(|n| n == name);
        is_made_up || (is_wanted && self.enabled.enables(name))
    }

    /// Whether the policy itself allows a listed tool. One that the user only named for a purpose is not explored.
    pub fn chooses(&self, name: &str) -> bool {
        self.tools.read().unwrap().get(name).is_some_and(|tool| self.allows(name, tool)) && self.enabled.enables(name)
    }

    pub fn why_left_alone(&self, name: &str) -> Option<LeftAlone> {
        let is_read_only = self.tools.read().unwrap().get(name)?.hints.is_some_and(|hints| hints.read_only);
        Some(match self.policy {
            _ if self.chooses(name) => return None,
            _ if !self.enabled.enables(name) => LeftAlone::Disabled,
            CallPolicy::ClosedWorld if is_read_only => LeftAlone::OpenWorld,
            CallPolicy::ClosedWorld | CallPolicy::ReadOnly => LeftAlone::NotReadOnly,
            _ => LeftAlone::NotNamed,
        })
    }

    pub fn is_unnamed_fixture(&self, name: &str) -> bool {
        let is_named = matches!(&self.policy, CallPolicy::Named(names) if names.iter().any(|it| it == name));
        !is_named && self.tools.read().unwrap().get(name).is_some_and(|tool| tool.is_fixture)
    }

    pub fn input_schema(&self, name: &str) -> Option<Arc<Value>> {
        self.tools.read().unwrap().get(name).map(|tool| Arc::clone(&tool.input_schema))
    }

    /// The listed tools that are not permitted, sorted.
    pub fn left_alone(&self) -> Vec<String> {
        let mut names = self.names(|_| true);
        names.retain(|name| !self.permits(name));
        names
    }

    /// The tools that are permitted only because they were taken for the official fixtures, sorted.
    pub fn fixtures(&self) -> Vec<String> {
        let goes_by_hints = matches!(self.policy, CallPolicy::ReadOnly | CallPolicy::ClosedWorld);
        let mut names = self.names(|tool| goes_by_hints && tool.is_harmless_fixture() && !self.allows_by_hints(tool));
        names.retain(|name| self.permits(name));
        names
    }

    fn names(&self, is_wanted: impl Fn(&Known) -> bool) -> Vec<String> {
        let tools = self.tools.read().unwrap();
        let mut names: Vec<_> =
            tools.iter().filter(|(_, tool)| is_wanted(tool)).map(|(name, _)| name.clone()).collect();
        names.sort();
        names
    }

    /// A tool outside the policy that a server could read this frame as calling, however lenient its parser.
    ///
    /// Only plain messages are judged by their structure. Anything else may be read in ways that nobody foresees, or
    /// be joined with the next line, so it must not name such a tool at all.
    pub fn forbidden_in_frame(&self, frame: &Frame) -> Option<String> {
        // Some readers end a line at a carriage return.
        let is_clean = frame.flaws.is_empty() && memchr::memchr(b'\r', &frame.bytes).is_none();
        if !is_clean || !frame.messages().all(is_plain) {
            return self.mentioned(&frame.bytes);
        }
        let is_call = |message: &Message| {
            message.method().is_some_and(|m| m == "tools/call" || m.to_lowercase().contains("call"))
        };
        let params = frame.messages().filter(is_call).filter_map(|message| message.params().as_object());
        // Some parsers ignore the letter case of keys.
        params.flatten().filter(|(key, _)| key.eq_ignore_ascii_case("name")).find_map(|(_, name)| self.forbidden(name))
    }

    /// The same for a gateway that goes by the headers which mirror the body.
    pub fn forbidden_in_headers(&self, headers: &HeaderMap) -> Option<String> {
        let is_call =
            headers.get_all(header::METHOD).iter().any(|method| gist(&unescaped(method.as_bytes())).contains("call"));
        let names =
            headers.get_all(header::NAME).iter().filter(|_| is_call).filter_map(|name| header::decode(name.as_bytes()));
        names.filter(|name| !self.permits(name)).find_map(|name| self.mentioned(name.as_bytes()))
    }

    /// Some servers turn any value into text, and a list of one into its item.
    fn forbidden(&self, name: &Value) -> Option<String> {
        match name {
            Value::String(name) => (!self.permits(name)).then(|| name.clone()),
            Value::Array(items) => items.iter().find_map(|item| self.forbidden(item)),
            other => self.mentioned(other.to_string().as_bytes()),
        }
    }

    /// A tool outside the policy whose name stands between quotes in these bytes, or as the name of a call.
    fn mentioned(&self, bytes: &[u8]) -> Option<String> {
        let text = unescaped(bytes);
        let pieces: Vec<_> = text.split(['"', '\'']).map(|piece| (piece, gist(piece))).collect();
        let is_quoted = |name: &String| {
            let start = gist(name.split(['"', '\'']).next().unwrap_or_default());
            // A name without a Latin letter or a digit has no gist, and may hide in any text outside ASCII.
            pieces
                .iter()
                .any(|(piece, gist)| *gist == start && (!gist.is_empty() || name.is_ascii() || !piece.is_ascii()))
        };
        // A server may have tools that it does not list.
        let is_call = pieces.iter().any(|(_, piece)| piece == "toolscall");
        let named = pieces.windows(3).filter(|three| is_call && three[0].1 == "name" && three[1].1.is_empty());
        let mut named = named.map(|three| three[2].0).filter(|name| *name != "mcproof" && !self.permits(name));
        self.left_alone().into_iter().find(is_quoted).or_else(|| named.next().map(str::to_owned))
    }
}

/// Whether a message has only the members of JSON-RPC, with a method and parameters of the usual types.
fn is_plain(message: Message) -> bool {
    let is_usual = |(key, member): (&String, &Value)| match key.as_str() {
        "method" => member.is_string(),
        "params" => member.is_object(),
        "result" | "error" => message.method().is_none(),
        other => other == "jsonrpc" || other == "id",
    };
    message.0.as_object().is_some_and(|members| members.iter().all(is_usual))
}

/// The text with its escapes decoded. Those that stand for no letter or digit may come out as anything else.
fn unescaped(bytes: &[u8]) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?:\\u[[:xdigit:]]{4})+|\\[\\bfnrt]").unwrap());
    let decode = |found: &Captures| {
        serde_json::from_str(&format!("\"{}\"", &found[0])).unwrap_or_else(|_| {
            let units = found[0].split("\\u").filter_map(|hex| u16::from_str_radix(hex, 16).ok());
            char::decode_utf16(units).flatten().collect::<String>()
        })
    };
    ESCAPE.replace_all(&String::from_utf8_lossy(bytes).replace('\0', ""), decode).into_owned()
}

/// What is left of a name for a reader that drops what it cannot decode, trims, and ignores letter case.
fn gist(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
