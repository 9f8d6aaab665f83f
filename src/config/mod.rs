//! Config files: the server lists that MCP hosts keep, and a project's own `mcproof.toml`.

mod entry;
mod hosts;
mod project;
mod restrictions;
mod variables;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

pub use project::Setting;

use crate::system::file;
use crate::transport::Target;
use crate::verdict::Secrets;

pub const PROJECT_FILE: &str = "mcproof.toml";

#[derive(Debug)]
pub struct Config {
    pub path: PathBuf,
    /// Whether it is mcproof's own kind of file, and not a host's.
    pub is_project: bool,
    pub servers: Vec<Server>,
    pub settings: Vec<Setting>,
}

#[derive(Debug)]
pub struct Server {
    pub name: String,
    pub is_enabled: bool,
    /// The setting under which its host runs it in a sandbox.
    sandbox: Option<&'static str>,
    /// A fault in one entry concerns that server only.
    pub resolved: Result<Resolved, String>,
    pub settings: Vec<Setting>,
}

/// A server with its variables filled in.
#[derive(Debug, Clone)]
pub struct Resolved {
    target: Target,
    /// The variables that went into it, by name.
    variables: Vec<(String, String)>,
}

impl Resolved {
    /// Also notes the credentials that only the names of their variables give away.
    pub fn target(&self, secrets: &Secrets) -> Target {
        self.variables.iter().for_each(|(name, value)| secrets.add_env(name, value));
        self.target.clone()
    }
}

impl Config {
    /// The `mcproof.toml` of the current folder.
    pub fn find() -> Result<Option<Self>> {
        Some(Path::new(PROJECT_FILE)).filter(|path| path.exists()).map(Self::read).transpose()
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let text = file::read(path)?;
            if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
                return hosts::read(path, &json(&text)?, false);
            }
            let root = project::parse(path, &text)?;
            let is_codex = root.get("mcp_servers").is_some() && !path.ends_with(PROJECT_FILE);
            if is_codex { hosts::read(path, &root, true) } else { project::read(path, &text, &root) }
        };
        read().with_context(|| format!("cannot read `{}`", path.display()))
    }

    /// Keeps the servers that their host runs in a sandbox from being started, since mcproof has none.
    pub fn refuse_sandboxed(&mut self) {
        for server in &mut self.servers {
            if let Some(setting) = server.sandbox {
                server.resolved = Err(format!(
                    "the server `{}` was not started: its host runs it in a sandbox (`{setting}`), and mcproof has \
                     none; --no-sandbox runs it without one",
                    server.name
                ));
            }
        }
    }

    /// The server of this name, enabled or not, or else all that are enabled.
    pub fn choose(&self, name: Option<&str>) -> Result<Vec<&Server>> {
        let path = self.path.display();
        ensure!(!self.servers.is_empty(), "no target: `{path}` lists none; give a command after `--`, or --url");
        let is_chosen = |server: &&Server| name.map_or(server.is_enabled, |name| server.name == name);
        let chosen: Vec<_> = self.servers.iter().filter(is_chosen).collect();
        let names = self.servers.iter().map(|server| format!("`{}`", server.name)).collect::<Vec<_>>().join(", ");
        match name {
            _ if !chosen.is_empty() => Ok(chosen),
            Some(name) => bail!("`{path}` has no server named `{name}`, only {names}"),
            None => bail!("every server in `{path}` is disabled; --name checks one all the same: {names}"),
        }
    }
}

/// The error does not quote the file, which holds credentials.
fn json(text: &str) -> Result<serde_json::Value> {
    let options = jsonc_parser::ParseOptions { allow_missing_commas: false, ..Default::default() };
    jsonc_parser::parse_to_serde_value(text, &options).map_err(|error| anyhow!("{error}"))
}
