//! What a config file holds: its servers, and its settings.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::entry::Resolved;
use crate::verdict::{Secrets, shorten};

pub struct Config {
    pub path: PathBuf,
    /// Whether it is mcproof's own kind of file, and not a host's.
    pub is_project: bool,
    pub servers: Vec<Server>,
    pub settings: Vec<Setting>,
}

pub struct Server {
    pub name: String,
    pub is_enabled: bool,
    /// The setting under which its host runs it in a sandbox.
    pub(super) sandbox: Option<&'static str>,
    /// An error in one entry stops only that server.
    pub resolved: Result<Resolved, String>,
    pub settings: Vec<Setting>,
}

impl Config {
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

/// A setting of `mcproof.toml`. Its errors quote its line.
#[derive(Debug, Clone)]
pub struct Setting {
    /// The verb whose table it is in.
    pub verb: Option<String>,
    pub key: String,
    pub values: Vec<String>,
    pub place: Place,
}

impl Setting {
    /// The value of a wrong key may be a credential, so it is not shown.
    pub fn error_in_key(&self, problem: impl std::fmt::Display) -> anyhow::Error {
        self.place.clone().without_value().error(problem)
    }
}

#[derive(Debug, Clone)]
pub struct Place {
    /// The file, with the number of the line.
    name: String,
    line: String,
}

impl Place {
    pub fn at(path: &Path, text: &str, offset: usize) -> Self {
        let number = text.as_bytes()[..offset.min(text.len())].iter().filter(|byte| **byte == b'\n').count();
        let line = text.lines().nth(number).unwrap_or_default().to_owned();
        Self { name: format!("{}:{}", path.display(), number + 1), line }
    }

    /// Shows only the key of a line whose value may be a credential.
    pub fn without_value(self) -> Self {
        let line = self.line.split_once('=').map(|(key, _)| format!("{key}= …"));
        Self { line: line.unwrap_or_else(|| if self.line.starts_with('[') { self.line } else { "…".into() }), ..self }
    }

    pub fn error(&self, problem: impl std::fmt::Display) -> anyhow::Error {
        let secrets = Secrets::default();
        secrets.add_env("", self.line.split_once('=').map_or("", |(_, value)| value.trim_matches([' ', '"', '\''])));
        anyhow!(secrets.mask(&format!("{problem}\n --> {}\n  | {}", self.name, shorten(self.line.trim(), 160))))
    }
}
