//! Config files: the server lists that MCP hosts keep, and a project's own `mcproof.toml`.

mod draft;
mod entry;
mod hosts;
mod project;
mod restrictions;
mod servers;
mod variables;

use std::path::Path;

use anyhow::{Context, Result};

pub use draft::draft;
pub use entry::Resolved;
pub use servers::{Config, Server, Setting};

use crate::system::file;

pub const PROJECT_FILE: &str = "mcproof.toml";

impl Config {
    /// The `mcproof.toml` of the current folder.
    pub fn find() -> Result<Option<Self>> {
        Some(Path::new(PROJECT_FILE)).filter(|path| path.exists()).map(Self::read).transpose()
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let text = file::read(path)?;
            if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
                return hosts::read(path, &file::parse_json(&text)?, false);
            }
            let root = project::parse(path, &text)?;
            let is_codex = root.get("mcp_servers").is_some() && !path.ends_with(PROJECT_FILE);
            if is_codex { hosts::read(path, &root, true) } else { project::read(path, &text, &root) }
        };
        read().with_context(|| format!("cannot read `{}`", path.display()))
    }
}
