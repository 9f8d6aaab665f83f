//! Where each host keeps its servers, and what its paths are relative to.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::entry;
use super::restrictions::Restrictions;
use super::servers::{Config, Server};
use super::variables::{Syntax, Variables};

/// The workspace of a file in one of these is the folder above.
const SETTINGS_FOLDERS: [&str; 4] = [".vscode", ".cursor", ".gemini", ".codex"];

pub fn read(path: &Path, root: &Value, is_codex: bool) -> Result<Config> {
    let absolute = std::path::absolute(path)?;
    let here = std::env::current_dir()?;
    let syntax = if is_codex { Syntax::None } else { syntax(&absolute, root) };
    let workspace = workspace(&absolute, &here)?;
    // Claude Code keeps the servers of each project in the user's own file.
    let project = &root["projects"][&*here.to_string_lossy()];
    let lists =
        [&root["mcpServers"], &root["servers"], &root["mcp"]["servers"], &root["mcp_servers"], &project["mcpServers"]];
    let entries: serde_json::Map<_, _> =
        lists.into_iter().filter_map(Value::as_object).flat_map(Clone::clone).collect();
    ensure!(!entries.is_empty(), "it lists no server under `mcpServers`, `servers` or `mcp_servers`");

    let inputs = root.get("inputs").unwrap_or(&root["mcp"]["inputs"]);
    let restrictions = Restrictions::of(&absolute, root, &workspace)?;
    let server = |(name, entry): (&String, &Value)| {
        let resolved = entry::resolve(entry, Variables::new(syntax, &workspace, inputs));
        let target = resolved.as_ref().ok().map(|resolved| &resolved.target);
        Server {
            name: name.clone(),
            is_enabled: entry::is_enabled(entry) && !restrictions.disable(name, target),
            sandbox: restrictions.sandbox(entry).filter(|_| target.is_some_and(|target| target.launch.is_some())),
            resolved: resolved.map_err(|error| format!("the server `{name}` in `{}`: {error:#}", path.display())),
            settings: Vec::new(),
        }
    };
    let servers = entries.iter().map(server).collect();
    Ok(Config { path: path.to_owned(), is_project: false, servers, settings: Vec::new() })
}

/// Several hosts share the key `mcpServers`, so the file's name and its other keys have to tell them apart.
fn syntax(path: &Path, root: &Value) -> Syntax {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let has_any = |keys: &[&str], value: &Value| keys.iter().any(|key| value.get(key).is_some());
    let mut entries = root["mcpServers"].as_object().into_iter().flat_map(|servers| servers.values());
    if name.contains("claude_desktop") || has_any(&["globalShortcut"], root) {
        Syntax::None
    } else if root.get("mcpServers").is_some()
        && (name.contains("gemini")
            || name == "settings.json"
            || entries.any(|entry| has_any(&["httpUrl", "trust", "includeTools", "excludeTools"], entry)))
    {
        Syntax::Shell
    } else {
        Syntax::Braces
    }
}

fn workspace(file: &Path, here: &Path) -> Result<PathBuf> {
    let folder = file.parent().context("it is not a file")?;
    let folder =
        folder.parent().filter(|_| SETTINGS_FOLDERS.iter().any(|name| folder.ends_with(name))).unwrap_or(folder);
    // A user's own file serves whichever project is open.
    let is_users = std::env::home_dir().is_some_and(|home| home == folder) || folder.ends_with("User");
    Ok(if is_users { here } else { folder }.to_owned())
}
