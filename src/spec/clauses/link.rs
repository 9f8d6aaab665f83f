//! Where the text of a clause is published.

use super::registry::{SCHEMA, lookup};
use crate::extension;
use crate::spec::Revision::{self, V2024_11_05, V2025_03_26, V2025_06_18, V2025_11_25};

const SPECIFICATION: &str = "https://modelcontextprotocol.io/specification";
const SCHEMA_SOURCE: &str = "https://github.com/modelcontextprotocol/modelcontextprotocol/blob/main/schema";
const JSON_RPC: &str = "https://www.jsonrpc.org/specification";
const OFFICIAL_SUITE: &str = "https://github.com/modelcontextprotocol/conformance";

/// The URL of the section that holds a clause, as `revision` numbers it. The project's own clauses have none.
pub fn link(clause: &str, revision: Revision) -> Option<String> {
    let requirement = lookup(clause, revision)?;
    if let Some(name) = clause.strip_prefix(SCHEMA) {
        return Some(match revision {
            V2024_11_05 | V2025_03_26 => format!("{SCHEMA_SOURCE}/{revision}/schema.ts"),
            _ => format!("{SPECIFICATION}/{revision}/schema#{}", name.to_ascii_lowercase()),
        });
    }
    let (page, place) = clause.split_once('#')?;
    // The site drops the underscore of `_meta` from its anchor.
    let section = place.split('/').next()?.trim_start_matches('_');
    match page {
        "robustness" => None,
        "fixtures" => Some(OFFICIAL_SUITE.to_owned()),
        "json-rpc" => Some(format!("{JSON_RPC}#{section}")),
        _ if let Some(extension) = extension::definitions().find(|extension| extension.page.0 == page) => {
            Some(format!("{}#{section}", extension.page.1))
        }
        _ => {
            let (newest, _) = requirement.rows().next()?;
            let revision = revision.min(newest).max(first_revision(page));
            let (page, section) = moved(page, section, revision);
            let page = page.trim_end_matches("/index");
            let fragment = if section == "top" { String::new() } else { format!("#{section}") };
            Some(format!("{SPECIFICATION}/{revision}/{page}{fragment}"))
        }
    }
}

fn first_revision(page: &str) -> Revision {
    match page {
        "basic/utilities/tasks" => V2025_11_25,
        "client/elicitation" => V2025_06_18,
        "basic/authorization" => V2025_03_26,
        _ => V2024_11_05,
    }
}

/// Where an older revision keeps a section of 2025-11-25. A link to a section that it lacks opens the page.
fn moved<'a>(page: &'a str, section: &'a str, revision: Revision) -> (&'a str, &'a str) {
    if page != "basic/index" || revision >= V2025_11_25 {
        return (page, section);
    }
    let section = if section.ends_with("-responses") { "responses" } else { section };
    match (revision, section) {
        (V2024_11_05, "messages") => ("basic/messages", "top"),
        (V2024_11_05, "requests" | "responses" | "notifications") => ("basic/messages", section),
        _ => (page, section),
    }
}
