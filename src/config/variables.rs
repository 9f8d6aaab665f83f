//! Fills in the variables of one entry, and remembers those that have no value.

use std::path::{MAIN_SEPARATOR_STR, Path};

use anyhow::{Result, ensure};
use regex::{Captures, regex};
use serde_json::Value;

use crate::wire::path::items;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Syntax {
    /// Claude Desktop and Codex take every text as it is.
    None,
    /// `${NAME}`, `${NAME:-default}`, `${env:NAME}`, `${input:id}` and an editor's own, such as `${workspaceFolder}`.
    Braces,
    /// Gemini CLI also knows `$NAME`.
    Shell,
}

pub struct Variables<'a> {
    syntax: Syntax,
    pub workspace: &'a Path,
    /// The prompts of VS Code.
    inputs: &'a Value,
    /// The entry's own environment. A bridge such as `mcp-remote` fills these in its arguments itself.
    pub left_to_server: Vec<String>,
    used: Vec<(String, String)>,
    missing: Vec<String>,
}

impl<'a> Variables<'a> {
    pub fn new(syntax: Syntax, workspace: &'a Path, inputs: &'a Value) -> Self {
        Self { syntax, workspace, inputs, left_to_server: Vec::new(), used: Vec::new(), missing: Vec::new() }
    }

    pub fn fill(&mut self, text: &str) -> String {
        let variable = regex!(r"(?-u)\$\{([ -|~]+)\}|\$([A-Za-z_]\w*)");
        let fill = |found: &Captures| {
            let value = match (self.syntax, found.get(1)) {
                (Syntax::None, _) | (Syntax::Braces, None) => None,
                (_, Some(name)) => self.braced(name.as_str()),
                (Syntax::Shell, None) => self.braced(&found[2]),
            };
            value.unwrap_or_else(|| found[0].to_owned())
        };
        variable.replace_all(text, fill).into_owned()
    }

    fn braced(&mut self, name: &str) -> Option<String> {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        match name {
            "workspaceFolder" | "workspaceRoot" | "cwd" | "CLAUDE_PROJECT_DIR" => return Some(text(self.workspace)),
            "workspaceFolderBasename" => return Some(text(self.workspace.file_name()?.as_ref())),
            "/" | "pathSeparator" => return Some(MAIN_SEPARATOR_STR.to_owned()),
            "userHome" if let Some(home) = std::env::home_dir() => return Some(text(&home)),
            _ => {}
        }
        let name = name.strip_prefix("env:").unwrap_or(name);
        if let Some((name, default)) = name.split_once(":-") {
            let value = self.optional(name).filter(|value| !value.is_empty()).unwrap_or_else(|| default.to_owned());
            self.used.push((name.to_owned(), value.clone()));
            return Some(value);
        }
        match name.split_once(':') {
            Some(("input", id)) => self.input(id),
            Some(_) => self.note_missing(format!("`${{{name}}}` is known only inside its host")),
            None if self.left_to_server.iter().any(|own| own == name) => self.optional(name),
            None => self.required(name),
        }
    }

    /// There is nobody to prompt, so the answer comes from the environment.
    fn input(&mut self, id: &str) -> Option<String> {
        let name = format!("MCPROOF_INPUT_{}", id.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_uppercase());
        let input = items(self.inputs).iter().find(|input| input["id"] == id).unwrap_or(&Value::Null);
        let Some(value) = self.optional(&name).or_else(|| input["default"].as_str().map(str::to_owned)) else {
            return self.note_missing(format!("`${{input:{id}}}` has no value; set {name}"));
        };
        self.used.push((if input["password"] == true { "password" } else { id }.to_owned(), value.clone()));
        Some(value)
    }

    pub fn optional(&mut self, name: &str) -> Option<String> {
        std::env::var(name).ok().inspect(|value| self.used.push((name.to_owned(), value.clone())))
    }

    pub fn required(&mut self, name: &str) -> Option<String> {
        self.optional(name).or_else(|| self.note_missing(format!("the variable {name} is not set")))
    }

    fn note_missing(&mut self, problem: String) -> Option<String> {
        if !self.missing.contains(&problem) {
            self.missing.push(problem);
        }
        None
    }

    /// The variables that were used so far. Fails with all that had no value.
    pub fn finish(&self) -> Result<Vec<(String, String)>> {
        ensure!(self.missing.is_empty(), "{}", self.missing.join("; "));
        Ok(self.used.clone())
    }
}
