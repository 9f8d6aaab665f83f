//! What a host's settings say of a server: that it is switched off, or that it runs only in a sandbox.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use wildmatch::WildMatch;

use crate::system::file;
use crate::transport::Target;

/// The settings that apply to the servers of one file: that file's own first, then those that its host reads too.
pub struct Restrictions {
    settings: Vec<Value>,
    /// What `gemini mcp disable` has stored, by a server's name in lower case.
    enablement: Value,
    /// The file is a project's `.mcp.json`, the only one that `disabledMcpjsonServers` is about.
    is_mcp_json: bool,
}

impl Restrictions {
    pub fn of(path: &Path, root: &Value, workspace: &Path) -> Result<Self> {
        let folder = |variable| std::env::var_os(variable).map(PathBuf::from);
        let home = std::env::home_dir().unwrap_or_default();
        let is_mcp_json = path.ends_with(".mcp.json");
        let mut enablement = Value::Null;
        let here = std::env::current_dir()?;
        let mut settings = vec![root.clone(), root["projects"][&*here.to_string_lossy()].clone()];
        if is_mcp_json || path.ends_with(".claude.json") {
            let own = folder("CLAUDE_CONFIG_DIR");
            let project = if is_mcp_json { workspace.to_owned() } else { here };
            let state = optional(&own.as_ref().unwrap_or(&home).join(".claude.json"))?;
            settings.extend([
                state["projects"][&*project.canonicalize()?.to_string_lossy()].clone(),
                optional(&project.join(".claude/settings.local.json"))?,
                optional(&project.join(".claude/settings.json"))?,
                optional(&own.unwrap_or(home.join(".claude")).join("settings.json"))?,
            ]);
        } else if path.ends_with(".gemini/settings.json") {
            let own = folder("GEMINI_CLI_HOME").unwrap_or(home).join(".gemini");
            settings.push(optional(&own.join("settings.json"))?);
            enablement = optional(&own.join("mcp-server-enablement.json"))?;
        }
        Ok(Self { settings, enablement, is_mcp_json })
    }

    /// `target` is the server with its variables filled in, if that worked.
    pub fn disable(&self, name: &str, target: Option<&Target>) -> bool {
        let mut excluding = vec!["/mcp/excluded", "/excludeMCPServers", "/disabledMcpServers", "/deniedMcpServers"];
        excluding.extend(self.is_mcp_json.then_some("/disabledMcpjsonServers"));
        let names_it = |list: &Vec<Value>| list.iter().any(|entry| names(entry, name, target));
        // Claude Code joins the allowing lists of all its files.
        let mut allowing = self.lists(&["/allowedMcpServers"]).peekable();
        self.lists(&excluding).any(names_it)
            || !self.lists(&["/mcp/allowed", "/allowMCPServers"]).all(names_it)
            || (allowing.peek().is_some() && !allowing.any(names_it))
            || self.enablement[name.trim().to_lowercase()]["enabled"] == false
    }

    /// The setting under which the host runs the command of an entry somewhere other than on the bare machine.
    pub fn sandbox(&self, entry: &Value) -> Option<&'static str> {
        // VS Code has a `sandbox` object beside its servers, which holds rules and switches nothing on.
        let gemini = self.settings.iter().find_map(|settings| {
            settings.pointer("/tools/sandbox").or(settings.get("sandbox").filter(|old| !old.is_object()))
        });
        let settings = [
            ("sandboxEnabled", entry["sandboxEnabled"] == true),
            ("experimental_environment", entry["experimental_environment"] == "remote"),
            ("sandbox", gemini.is_some_and(|sandbox| is_on(sandbox.get("enabled").unwrap_or(sandbox)))),
        ];
        settings.into_iter().find(|(_, is_set)| *is_set).map(|(setting, _)| setting)
    }

    fn lists(&self, pointers: &[&str]) -> impl Iterator<Item = &Vec<Value>> {
        self.settings.iter().flat_map(move |settings| pointers.iter().filter_map(|at| settings.pointer(at)?.as_array()))
    }
}

fn is_on(setting: &Value) -> bool {
    !(setting.is_null() || setting == false || matches!(setting.as_str(), Some("" | "0" | "false")))
}

/// Whether an entry of a list names the server. Claude Code can also name one by its command line or its URL.
fn names(entry: &Value, name: &str, target: Option<&Target>) -> bool {
    let url = target.and_then(|target| target.url.as_deref()).zip(entry["serverUrl"].as_str());
    let command = target.and_then(|target| target.launch.as_ref()).zip(entry["serverCommand"].as_array());
    entry == name
        || entry["serverName"] == name
        || url.is_some_and(|(url, pattern)| WildMatch::new_case_insensitive(pattern).matches(url))
        || command.is_some_and(|(launch, words)| is_same_command(&launch.command, words))
}

/// The program of a launch has been made absolute.
fn is_same_command(command: &[String], words: &[Value]) -> bool {
    let ([program, arguments @ ..], [Value::String(named), rest @ ..]) = (command, words) else { return false };
    Path::new(program).ends_with(named.trim_start_matches("./")) && rest == arguments
}

/// A file of settings that need not exist. One that cannot be read is an error, since it may switch a server off.
fn optional(path: &Path) -> Result<Value> {
    match crate::system::file::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Value::Null),
        text => text.map_err(Into::into).and_then(|text| file::parse_json(&text)),
    }
    .with_context(|| format!("cannot read its host's settings in `{}`", path.display()))
}
