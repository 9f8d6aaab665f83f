//! The server writes each message with the members of every revision. This removes those that one revision lacks.

use serde_json::{Value, json};

use super::catalog::{CATALOG, Fields};
use super::switch::{Switch, Switches};
use crate::spec::Revision::{self, V2025_03_26, V2025_06_18};
use crate::wire::path;

const CONTENT_TYPES: [(Revision, &str); 2] = [(V2025_03_26, "audio"), (V2025_06_18, "resource_link")];

pub fn restrict(message: &mut Value, revision: Revision, switches: Switches) {
    if switches.is_enabled(Switch::RevisionFields) {
        let is_absent =
            |fields: &&Fields| !(fields.since..=fields.until.unwrap_or(Revision::LATEST)).contains(&revision);
        for at in CATALOG.fields.iter().filter(is_absent).flat_map(|fields| &fields.paths) {
            path::set(message, at, None);
        }
        if revision < V2025_03_26 && message["method"] == "notifications/progress" {
            path::set(message, "params.message", None);
        }
    }
    let lacks = |since| revision < since && switches.is_enabled(Switch::RevisionContent);
    for (_, kind) in CONTENT_TYPES.iter().filter(|(since, _)| lacks(*since)) {
        for at in ["result.content.*", "result.messages.*.content"] {
            path::visit(message, at, &mut |block| {
                if block["type"] == *kind {
                    *block = json!({"type": "text", "text": format!("Revision {revision} has no {kind} content.")});
                }
            });
        }
    }
}
