//! What a config file holds: its servers, and its settings.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::entry::Resolved;
use super::setting::Setting;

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
