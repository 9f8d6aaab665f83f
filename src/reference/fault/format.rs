//! The format of faults, and the loader of the built-in ones. `docs/reference-server.md` describes each member.

use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::case::template;
use crate::extension;
use crate::spec::{Level, Revision, Transport};
use crate::system::file::embedded;
use crate::wire::Side;

#[derive(rust_embed::Embed)]
#[folder = "src/reference/faults"]
struct Files;

const VARIABLES: [&str; 7] = ["request", "line", "http", "message", "response", "earlier", "count"];

#[derive(Debug, thiserror::Error)]
pub enum FaultError {
    #[error("there is no fault named `{0}`; --list-faults shows them all")]
    Unknown(String),
    #[error("{file}: {problem}")]
    Invalid { file: String, problem: String },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fault {
    pub name: String,
    pub about: String,
    /// The cases and monitor rules that must catch it.
    #[serde(default, deserialize_with = "one_or_more")]
    pub proves: Vec<String>,
    /// The level of the finding that it draws, where that is not the check's own.
    pub level: Option<Level>,
    /// Where to run the proof. These four do not limit the fault itself.
    pub revision: Option<Revision>,
    pub transport: Option<Transport>,
    pub case: Option<String>,
    pub access: Option<Access>,
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// The members of the first effect, when they are written in the fault itself.
    #[serde(flatten, skip_serializing)]
    inline: Map<String, Value>,
}

/// How a proof authenticates to a protected server.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    /// It has no token.
    None,
    Login,
    /// It mints tokens as `{issuer}`, which the server trusts.
    Issuer,
}

impl Access {
    pub fn serve_arguments(self) -> &'static [&'static str] {
        if self == Self::Issuer { &["--issuer", crate::oauth::ISSUER] } else { &["--protected"] }
    }
}

/// Whether a peer has a fault switch of this name.
type IsSwitch = fn(&str) -> bool;

/// Selectors, followed by the actions on arrival, on outgoing messages and on the HTTP head.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Effect {
    pub request: Option<Value>,
    pub line: Option<Value>,
    pub http: Option<Value>,
    pub message: Option<Value>,
    pub response: Option<Value>,
    pub since: Option<Value>,
    pub until: Option<Value>,
    pub from: Option<usize>,
    pub times: Option<usize>,
    pub every: Option<usize>,

    #[serde(rename = "waive", deserialize_with = "one_or_more")]
    pub disable: Vec<String>,
    pub rewrite: Map<String, Value>,
    pub rewrite_headers: Map<String, Value>,
    pub answer: Option<Value>,
    pub ignore: bool,
    pub reject: bool,
    pub log: Option<String>,
    pub exit: Option<i32>,
    pub hang: bool,

    pub set: Map<String, Value>,
    #[serde(deserialize_with = "one_or_more")]
    pub remove: Vec<String>,
    pub merge: Option<Value>,
    pub rotate: Option<String>,
    pub edit: Map<String, Value>,
    pub replace: Option<Value>,
    pub drop: bool,
    pub repeat: Option<usize>,
    pub delay: Option<u64>,
    #[serde(deserialize_with = "one_or_more")]
    pub before: Vec<Value>,
    #[serde(deserialize_with = "one_or_more")]
    pub after: Vec<Value>,
    pub pause: Option<u64>,
    #[serde(deserialize_with = "one_or_more")]
    pub aside: Vec<Value>,
    pub sse: Option<Value>,
    pub stream: Option<Ending>,

    pub status: Option<u16>,
    pub headers: Map<String, Value>,
    pub body: Option<Value>,
}

/// What happens to a stream after a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Open,
    End,
    Cut,
}

impl Fault {
    pub fn all(side: Side, is_switch: IsSwitch) -> Result<Vec<Self>, FaultError> {
        Self::load(side, "", is_switch)
    }

    pub fn named(side: Side, name: &str, is_switch: IsSwitch) -> Result<Self, FaultError> {
        let found = Self::load(side, name, is_switch)?.into_iter().find(|fault| fault.name == name);
        found.ok_or_else(|| FaultError::Unknown(name.to_owned()))
    }

    /// Parses only the files that contain `word`, so that a peer starts quickly.
    fn load(side: Side, word: &str, is_switch: IsSwitch) -> Result<Vec<Self>, FaultError> {
        let extensions = extension::definitions().flat_map(|extension| (extension.faults)(side));
        let mut faults: Vec<Self> = Vec::new();
        for (file, content) in embedded::<Files>(side).into_iter().chain(extensions) {
            if memchr::memmem::find(&content, word.as_bytes()).is_none() {
                continue;
            }
            let invalid = |problem| FaultError::Invalid { file: file.to_string(), problem };
            for fault in Self::parse(&String::from_utf8_lossy(&content), is_switch).map_err(invalid)? {
                if faults.iter().any(|other| other.name == fault.name) {
                    return Err(invalid(format!("the name `{}` is taken", fault.name)));
                }
                faults.push(fault);
            }
        }
        Ok(faults)
    }

    /// Reads a list of faults from YAML.
    pub fn parse(yaml: &str, is_switch: IsSwitch) -> Result<Vec<Self>, String> {
        let options = serde_saphyr::options! { strict_booleans: true };
        let mut faults: Vec<Self> = serde_saphyr::from_str_with_options(yaml, options).map_err(|e| e.to_string())?;
        for fault in &mut faults {
            fault.complete(is_switch).map_err(|problem| format!("fault `{}`: {problem}", fault.name))?;
        }
        Ok(faults)
    }

    /// An unnamed fault of the server with these effects.
    pub fn of(effects: Value, is_switch: IsSwitch) -> Result<Self, String> {
        let described = serde_json::json!({"name": "", "about": "", "effects": effects});
        let mut fault: Self = serde_json::from_value(described).map_err(|error| error.to_string())?;
        if fault.effects.iter().any(|effect| effect.reject) {
            return Err("only a fault of the reference client can `reject`".to_owned());
        }
        fault.complete(is_switch).map(|()| fault)
    }

    /// Fills in the defaults, and validates the effects.
    fn complete(&mut self, is_switch: IsSwitch) -> Result<(), String> {
        if self.proves.is_empty() {
            self.proves.push(self.name.clone());
        }
        if !self.inline.is_empty() {
            let inline = serde_json::from_value(std::mem::take(&mut self.inline).into());
            self.effects.insert(0, inline.map_err(|error| error.to_string())?);
        }
        if self.effects.is_empty() {
            return Err("it has no effect".to_owned());
        }
        self.effects.iter().try_for_each(|effect| effect.validate(is_switch))
    }
}

impl Effect {
    pub(super) fn acts_on_arrival(&self) -> bool {
        let rewrites = !(self.rewrite.is_empty() && self.rewrite_headers.is_empty());
        let stops = self.message.is_none() && (self.exit.is_some() || self.hang);
        rewrites
            || stops
            || !self.disable.is_empty()
            || self.answer.is_some()
            || self.ignore
            || self.reject
            || self.log.is_some()
    }

    pub(super) fn acts_on_messages(&self) -> bool {
        let changes = !(self.set.is_empty() && self.remove.is_empty() && self.edit.is_empty())
            || [&self.merge, &self.replace, &self.sse].iter().any(|change| change.is_some())
            || self.rotate.is_some();
        let adds = !(self.before.is_empty() && self.after.is_empty() && self.aside.is_empty()) || self.repeat.is_some();
        let stops = self.message.is_some() && (self.exit.is_some() || self.hang);
        changes || adds || stops || self.drop || self.delay.is_some() || self.stream.is_some()
    }

    pub(super) fn acts_on_head(&self) -> bool {
        self.status.is_some() || !self.headers.is_empty() || self.body.is_some()
    }

    fn validate(&self, is_switch: IsSwitch) -> Result<(), String> {
        if let Some(name) = self.disable.iter().find(|name| !is_switch(name)) {
            return Err(format!("there is no fault switch named `{name}`"));
        }
        let variables = template::variables(&serde_json::to_value(self).unwrap_or_default());
        if let Some(name) = variables.iter().find(|name| !VARIABLES.contains(&name.as_str())) {
            return Err(format!("there is no variable named `{name}`"));
        }
        for source in self.edit.keys() {
            regex::bytes::Regex::new(source).map_err(|error| error.to_string())?;
        }
        if self.status.is_some_and(|status| !(200..1000).contains(&status)) {
            return Err("a status must be between 200 and 999".to_owned());
        }
        let acts = self.acts_on_arrival() || self.acts_on_messages() || self.acts_on_head();
        acts.then_some(()).ok_or_else(|| "an effect has no action".to_owned())
    }
}

fn one_or_more<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let list = match Value::deserialize(deserializer)? {
        list @ Value::Array(_) => list,
        one => vec![one].into(),
    };
    serde_json::from_value(list).map_err(serde::de::Error::custom)
}
