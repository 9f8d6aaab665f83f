//! A setting of `mcproof.toml`, and errors that quote its line.

use std::path::Path;

use anyhow::anyhow;

use crate::verdict::{Secrets, shorten};

#[derive(Debug, Clone)]
pub struct Setting {
    /// The verb whose table it is in.
    pub verb: Option<String>,
    pub key: String,
    pub values: Vec<String>,
    pub(super) place: Place,
}

impl Setting {
    pub fn error(&self, problem: impl std::fmt::Display) -> anyhow::Error {
        self.place.error(problem)
    }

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
