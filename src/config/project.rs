//! `mcproof.toml`: targets, and settings that stand for flags. Which flags there are is for `cli` to say.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::entry::{self, Misfit};
use super::variables::{Syntax, Variables};
use super::{Config, Server};
use crate::verdict::{Secrets, shorten};

/// The keys of a target that say what it is. Its other keys are settings.
const DESCRIBING: [&str; 8] = ["command", "args", "url", "headers", "env", "env-file", "cwd", "enabled"];

#[derive(Debug, Clone)]
pub struct Setting {
    /// The table that it stands in, which names a verb.
    pub verb: Option<String>,
    pub key: String,
    pub values: Vec<String>,
    place: Place,
}

impl Setting {
    pub fn mistake(&self, problem: impl std::fmt::Display) -> anyhow::Error {
        self.place.mistake(problem)
    }

    /// What belongs to a wrong key may be anything, so it is not shown.
    pub fn mistake_in_key(&self, problem: impl std::fmt::Display) -> anyhow::Error {
        self.place.clone().without_value().mistake(problem)
    }
}

#[derive(Debug, Clone)]
struct Place {
    /// The file, with the number of the line.
    name: String,
    line: String,
}

impl Place {
    fn at(path: &Path, text: &str, offset: usize) -> Self {
        let number = text.as_bytes()[..offset.min(text.len())].iter().filter(|byte| **byte == b'\n').count();
        Self {
            name: format!("{}:{}", path.display(), number + 1),
            line: text.lines().nth(number).unwrap_or_default().to_owned(),
        }
    }

    /// Shows only the key of a line whose value may be a credential.
    fn without_value(self) -> Self {
        let line = self.line.split_once('=').map(|(key, _)| format!("{key}= …"));
        Self { line: line.unwrap_or_else(|| if self.line.starts_with('[') { self.line } else { "…".into() }), ..self }
    }

    fn mistake(&self, problem: impl std::fmt::Display) -> anyhow::Error {
        let secrets = Secrets::default();
        secrets.add_env("", self.line.split_once('=').map_or("", |(_, value)| value.trim_matches([' ', '"', '\''])));
        anyhow!(secrets.mask(&format!("{problem}\n --> {}\n  | {}", self.name, shorten(self.line.trim(), 160))))
    }
}

pub fn parse(path: &Path, text: &str) -> Result<Value> {
    toml::from_str(text).map_err(|error: toml::de::Error| {
        Place::at(path, text, error.span().unwrap_or_default().start).without_value().mistake(error.message())
    })
}

struct Source<'a> {
    path: &'a Path,
    text: &'a str,
    spans: DeTable<'a>,
}

pub fn read(path: &Path, text: &str, root: &Value) -> Result<Config> {
    let source = Source { path, text, spans: DeTable::parse(text)?.into_inner() };
    let mut config = Config { path: path.to_owned(), is_project: true, servers: Vec::new(), settings: Vec::new() };
    for (key, value) in root.as_object().into_iter().flatten() {
        match value {
            Value::Object(table) => {
                for (name, value) in table {
                    if key == "targets" {
                        config.servers.push(source.server(name, value)?);
                    } else if value.is_object() {
                        return Err(source
                            .place(&[key, name])
                            .without_value()
                            .mistake("a target belongs in `[targets.NAME]`"));
                    } else {
                        config
                            .settings
                            .push(Setting { verb: Some(key.clone()), ..source.setting(&[key, name], value)? });
                    }
                }
            }
            _ => config.settings.push(source.setting(&[key], value)?),
        }
    }
    Ok(config)
}

impl Source<'_> {
    fn place(&self, keys: &[&str]) -> Place {
        let (mut table, mut offset) = (Some(&self.spans), 0);
        for wanted in keys {
            let Some((key, value)) = table.into_iter().flatten().find(|(key, _)| key.get_ref() == wanted) else {
                break;
            };
            offset = key.span().start;
            table = if let DeValue::Table(inner) = value.get_ref() { Some(inner) } else { None };
        }
        Place::at(self.path, self.text, offset)
    }

    fn setting(&self, keys: &[&str], value: &Value) -> Result<Setting> {
        let (key, place) = (keys[keys.len() - 1], self.place(keys));
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        match values.iter().map(entry::scalar).collect() {
            Some(values) => Ok(Setting { verb: None, key: key.to_owned(), values, place }),
            None => Err(place.without_value().mistake(format!("`{key}` is no setting that takes a table"))),
        }
    }

    fn server(&self, name: &str, value: &Value) -> Result<Server> {
        let place = |key: &str| self.place(&["targets", name, key]).without_value();
        let table = value.as_object().ok_or_else(|| place("").mistake("a target is a table, `[targets.NAME]`"))?;
        let (describing, settings): (Vec<_>, Vec<_>) =
            table.iter().partition(|(key, _)| DESCRIBING.contains(&key.as_str()));
        let mut entry: Value = describing.into_iter().map(|(key, value)| (key.clone(), value.clone())).collect();
        if let Some(line) = entry["command"].as_str().filter(|_| entry.get("args").is_none()) {
            entry["command"] =
                shlex::split(line).ok_or_else(|| place("command").mistake("a quote is not closed"))?.into();
        }
        if entry.get("enabled").is_some_and(|enabled| !enabled.is_boolean()) {
            return Err(place("enabled").mistake("`enabled` is true or false"));
        }
        let file = std::path::absolute(self.path)?;
        let variables = Variables::new(Syntax::Braces, file.parent().context("it is no file")?, &Value::Null);
        let resolved = entry::resolve(&entry, variables).map_err(|error| {
            let key = error.downcast_ref::<Misfit>().map_or("", |misfit| misfit.key);
            place(key).mistake(format!("the target `{name}`: {error:#}")).to_string()
        });
        let settings = settings.into_iter().map(|(key, value)| self.setting(&["targets", name, key], value));
        Ok(Server {
            name: name.to_owned(),
            is_enabled: entry::is_enabled(&entry),
            sandbox: None,
            resolved,
            settings: settings.collect::<Result<_>>()?,
        })
    }
}
