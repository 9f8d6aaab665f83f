//! Reads one server's entry. No key means different things to two hosts, so one reader serves them all.
//!
//! No error quotes a value, since any may be a credential.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use http::{HeaderName, HeaderValue};
use regex::regex;
use serde_json::Value;

use super::variables::Variables;
use crate::system::file;
use crate::transport::{Launch, Target, ToolFilter};
use crate::verdict::Secrets;

/// A server with its variables filled in.
#[derive(Debug, Clone)]
pub struct Resolved {
    pub(super) target: Target,
    /// The variables that went into it, by name.
    variables: Vec<(String, String)>,
}

impl Resolved {
    /// Also adds the values of those variables to the secrets.
    pub fn target(&self, secrets: &Secrets) -> Target {
        for (name, value) in &self.variables {
            secrets.add_env(name, value);
        }
        self.target.clone()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{key}` {problem}")]
pub struct InvalidMember {
    pub key: &'static str,
    problem: &'static str,
}

pub fn is_enabled(entry: &Value) -> bool {
    entry["disabled"] != true && entry["enabled"] != false
}

pub fn resolve(entry: &Value, mut variables: Variables) -> Result<Resolved> {
    let entry = Members(entry);
    let variables = &mut variables;
    let url = entry.text(&["httpUrl", "url", "serverUrl"])?.filter(|_| entry.0["type"] != "stdio");
    let command = entry.words(&["command"])?.filter(|_| url.is_none() || entry.0.get("type").is_none());
    ensure!(url.is_some() || command.is_some(), "it has neither a `command` nor a `url`");

    let url = url.map(|url| variables.fill(&url));
    let mut headers = Vec::new();
    for (name, value) in entry.pairs(&["headers", "http_headers"])? {
        headers.extend(value.map(|value| (name, variables.fill(&value))));
    }
    for (name, variable) in entry.pairs(&["env_http_headers"])? {
        headers.extend(variable.and_then(|variable| variables.optional(&variable)).map(|value| (name, value)));
    }
    let token = entry.text(&["bearer_token_env_var"])?.and_then(|variable| variables.required(&variable));
    headers.extend(token.map(|token| ("authorization".to_owned(), format!("Bearer {token}"))));
    let launch = command.map(|command| entry.launch(command, variables)).transpose()?;

    let mut target = Target { url, launch, tools: entry.tools()?, ..Target::default() };
    let variables = variables.finish()?;
    for (name, value) in headers {
        let name = HeaderName::try_from(name).ok().context("a header has a name that HTTP does not allow")?;
        let value = HeaderValue::try_from(value.trim()).with_context(|| format!("the header {name}"))?;
        target.headers.insert(name, value);
    }
    Ok(Resolved { target, variables })
}

struct Members<'a>(&'a Value);

impl Members<'_> {
    fn launch(&self, command: Vec<String>, variables: &mut Variables) -> Result<Launch> {
        let mut launch = Launch::default();
        for (name, value) in self.pairs(&["env"])? {
            match value {
                Some(value) => launch.env.push((name, variables.fill(&value))),
                None => launch.unset.push(name),
            }
        }
        variables.left_to_server = launch.env.iter().map(|(name, _)| name.clone()).collect();
        let arguments = self.words(&["args"])?.unwrap_or_default();
        launch.command = command.iter().chain(&arguments).map(|word| variables.fill(word)).collect();
        let mut path =
            |keys| self.text(keys).map(|path| Some(variables.workspace.join(in_home(variables.fill(&path?)))));
        let directory = path(&["cwd"])?;
        let env_file = path(&["envFile", "env-file"])?;
        variables.finish()?;

        let directory = directory.unwrap_or_else(|| variables.workspace.to_owned());
        ensure!(directory.is_dir(), "its `cwd`, `{}`, is not a folder", directory.display());
        let program = launch.command.first_mut().filter(|program| !program.is_empty());
        let program = program.ok_or(InvalidMember { key: "command", problem: "is empty" })?;
        // Systems differ on whether a relative program is found from the old folder or the new.
        if Path::new(program).components().nth(1).is_some() {
            *program = directory.join(in_home(program.clone())).to_string_lossy().into_owned();
        }
        if let Some(path) = env_file {
            let text = file::read(&path).with_context(|| format!("cannot read its env file `{}`", path.display()))?;
            launch.env.splice(..0, dotenv(&text).filter(|(name, _)| !launch.unset.contains(name)));
        }
        Ok(Launch { directory: Some(directory), ..launch })
    }

    fn tools(&self) -> Result<ToolFilter> {
        // Gemini CLI lets arguments follow a name.
        let names =
            |names: Vec<String>| names.iter().filter_map(|name| name.split('(').next()).map(str::to_owned).collect();
        Ok(ToolFilter {
            only: self.words(&["includeTools", "enabled_tools"])?.map(names),
            except: self.words(&["excludeTools", "disabled_tools", "disabledTools"])?.map(names).unwrap_or_default(),
        })
    }

    fn member(&self, keys: &[&'static str]) -> Option<(&'static str, &Value)> {
        keys.iter().find_map(|key| Some((*key, self.0.get(key).filter(|value| !value.is_null())?)))
    }

    fn text(&self, keys: &[&'static str]) -> Result<Option<String>> {
        let Some((key, value)) = self.member(keys) else { return Ok(None) };
        let text = value.as_str().ok_or(InvalidMember { key, problem: "is not a string" })?;
        Ok((!text.is_empty()).then(|| text.to_owned()))
    }

    fn words(&self, keys: &[&'static str]) -> Result<Option<Vec<String>>> {
        let Some((key, value)) = self.member(keys) else { return Ok(None) };
        let words = match value {
            Value::Array(words) => words.iter().map(scalar).collect(),
            Value::String(program) if key == "command" => Some(vec![program.clone()]),
            _ => None,
        };
        Ok(Some(words.ok_or(InvalidMember { key, problem: "is not a list of strings" })?))
    }

    /// A null stands for no value.
    fn pairs(&self, keys: &[&'static str]) -> Result<Vec<(String, Option<String>)>> {
        let Some((key, value)) = self.member(keys) else { return Ok(Vec::new()) };
        match value.as_object().filter(|pairs| pairs.values().all(|value| value.is_null() || scalar(value).is_some())) {
            Some(pairs) => Ok(pairs.iter().map(|(name, value)| (name.clone(), scalar(value))).collect()),
            None => bail!(InvalidMember { key, problem: "does not map names to strings" }),
        }
    }
}

pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn in_home(path: String) -> std::path::PathBuf {
    path.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or_else(|| path.into())
}

/// As editors read it: unlike the shell and the dotenv libraries, they leave a `$` alone and allow bare spaces.
fn dotenv(text: &str) -> impl Iterator<Item = (String, String)> {
    let assignment = regex!(
        r#"(?mR)^[ \t]*(?:export[ \t]+)?([[:word:].-]+)[ \t]*=[ \t]*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|(.*?)(?:[ \t]#.*)?$)"#
    );
    assignment.captures_iter(text).map(|found| {
        let value = match (found.get(2), found.get(3)) {
            (Some(quoted), _) => quoted.as_str().replace("\\n", "\n").replace("\\\"", "\""),
            (_, Some(literal)) => literal.as_str().to_owned(),
            _ => found[4].trim().to_owned(),
        };
        (found[1].to_owned(), value)
    })
}
