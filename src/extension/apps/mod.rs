//! MCP Apps, the extension `io.modelcontextprotocol/ui`, as far as a server's messages show it.
//!
//! A view and its host talk over `postMessage`, which no MCP transport carries. So there are no checks for clients.

mod rules;
mod tracker;

use self::tracker::ViewTracker;
use super::{Definition, Extension};
use crate::monitor::conversation::Tracker;
use crate::system::file::embedded;

pub struct Apps;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/apps/cases"]
struct Cases;

#[derive(rust_embed::Embed)]
#[folder = "src/extension/apps/faults"]
struct Faults;

/// It has no `id` to declare, since the reference client renders no views.
static DEFINITION: Definition = Definition {
    checks: "apps/",
    page: ("ext/apps", "https://github.com/modelcontextprotocol/ext-apps/blob/main/specification/2026-01-26/apps.mdx"),
    clauses: &[include_str!("clauses/apps.yaml")],
    rules: rules::AREAS,
    advice: &[("apps.yaml", include_str!("advice.yaml"))],
    cases: |side| embedded::<Cases>(side),
    faults: |side| embedded::<Faults>(side),
    catalog: include_str!("catalog.yaml"),
    ..Definition::EMPTY
};

impl Extension for Apps {
    fn definition(&self) -> &'static Definition {
        &DEFINITION
    }

    fn tracker(&self) -> Option<Box<dyn Tracker>> {
        Some(Box::<ViewTracker>::default())
    }
}
