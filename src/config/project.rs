//! `mcproof.toml`: targets, and settings that stand for flags. `cli` checks that those flags exist.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::entry::{self, InvalidMember};
use super::servers::{Config, Place, Server, Setting};
use super::variables::{Syntax, Variables};

/// The keys of a target that say what it is. Its other keys are settings.
const TARGET_KEYS: [&str; 8] = ["command", "args", "url", "headers", "env", "env-file", "cwd", "enabled"];

pub fn parse(path: &Path, text: &str) -> Result<Value> {
    toml::from_str(text).map_err(|error: toml::de::Error| {
        Place::at(path, text, error.span().unwrap_or_default().start).without_value().error(error.message())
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
        let Value::Object(table) = value else {
            config.settings.push(source.setting(&[key], value)?);
            continue;
        };
        for (name, value) in table {
            let keys = [key.as_str(), name];
            if key == "targets" {
                config.servers.push(source.server(name, value)?);
            } else if value.is_object() {
                return Err(source.place(&keys).without_value().error("a target belongs in `[targets.NAME]`"));
            } else {
                config.settings.push(Setting { verb: Some(key.clone()), ..source.setting(&keys, value)? });
            }
        }
    }
    Ok(config)
}

impl Source<'_> {
    fn place(&self, keys: &[&str]) -> Place {
        let mut table = Some(&self.spans);
        let mut offset = 0;
        for wanted in keys {
            let found = table.into_iter().flatten().find(|(key, _)| key.get_ref() == wanted);
            let Some((key, value)) = found else { break };
            offset = key.span().start;
            table = if let DeValue::Table(inner) = value.get_ref() { Some(inner) } else { None };
        }
        Place::at(self.path, self.text, offset)
    }

    fn setting(&self, keys: &[&str], value: &Value) -> Result<Setting> {
        let key = keys[keys.len() - 1];
        let place = self.place(keys);
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        if ["arguments", "setup"].contains(&key) {
            let usage = "`arguments` is a table of tools, each with a table of its arguments; `setup` is a list of \
                `{ tool = \"NAME\", arguments = { ... } }`";
            let values = tool_calls(key, value).ok_or_else(|| place.clone().without_value().error(usage))?;
            return Ok(Setting { verb: None, key: key.to_owned(), values, place });
        }
        match values.iter().map(entry::scalar).collect() {
            Some(values) => Ok(Setting { verb: None, key: key.to_owned(), values, place }),
            None => Err(place.without_value().error(format!("`{key}` does not take a table"))),
        }
    }

    fn server(&self, name: &str, value: &Value) -> Result<Server> {
        let place = |key: &str| self.place(&["targets", name, key]).without_value();
        let table = value.as_object().ok_or_else(|| place("").error("a target is a table, `[targets.NAME]`"))?;
        let (own, settings): (Vec<_>, Vec<_>) = table.iter().partition(|(key, _)| TARGET_KEYS.contains(&key.as_str()));
        let mut entry: Value = own.into_iter().map(|(key, value)| (key.clone(), value.clone())).collect();
        if let Some(line) = entry["command"].as_str().filter(|_| entry.get("args").is_none()) {
            entry["command"] =
                shlex::split(line).ok_or_else(|| place("command").error("a quote is not closed"))?.into();
        }
        if entry.get("enabled").is_some_and(|enabled| !enabled.is_boolean()) {
            return Err(place("enabled").error("`enabled` is true or false"));
        }
        let file = std::path::absolute(self.path)?;
        let variables = Variables::new(Syntax::Braces, file.parent().context("it is not a file")?, &Value::Null);
        let resolved = entry::resolve(&entry, variables).map_err(|error| {
            let key = error.downcast_ref::<InvalidMember>().map_or("", |invalid| invalid.key);
            place(key).error(format!("the target `{name}`: {error:#}")).to_string()
        });
        let settings = settings.into_iter().map(|(key, value)| self.setting(&["targets", name, key], value));
        let settings = settings.collect::<Result<_>>()?;
        Ok(Server { name: name.to_owned(), is_enabled: entry::is_enabled(&entry), sandbox: None, resolved, settings })
    }
}

/// The values of `--arguments` or `--setup` that a setting stands for.
fn tool_calls(key: &str, value: &Value) -> Option<Vec<String>> {
    let call = |tool: &str, arguments: &Value| arguments.is_object().then(|| format!("{tool} {arguments}"));
    if key == "arguments" {
        return value.as_object()?.iter().map(|(tool, arguments)| call(tool, arguments)).collect();
    }
    let step = |step: &Value| {
        step.as_object().filter(|step| step.keys().all(|key| key == "tool" || key == "arguments"))?;
        call(step["tool"].as_str()?, step.get("arguments").unwrap_or(&serde_json::json!({})))
    };
    value.as_array()?.iter().map(step).collect()
}
