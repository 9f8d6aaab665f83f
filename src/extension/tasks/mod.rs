//! Tasks: the extension `io.modelcontextprotocol/tasks`, and its experimental form in 2025-11-25.

use super::Extension;
use crate::system::file::embedded;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/tasks/cases"]
struct Cases;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/tasks/faults"]
struct Faults;

pub static TASKS: Extension = Extension {
    clauses: &[include_str!("clauses/extension.yaml"), include_str!("clauses/experimental.yaml")],
    cases: embedded::<Cases>,
    faults: embedded::<Faults>,
};
