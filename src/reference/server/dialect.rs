//! Messages are written with all that any revision has. This takes out what one revision lacks.

use serde_json::{Value, json};

use super::{Switch, Switches};
use crate::spec::Revision::{self, *};
use crate::wire::path;

/// The revision that introduced each member.
const INTRODUCED: [(Revision, &[&str]); 4] = [
    (V2025_03_26, &["result.tools.*.annotations", "result.capabilities.completions"]),
    (
        V2025_06_18,
        &[
            "result.serverInfo.title",
            "result.*.*.title",
            "result.*.*._meta",
            "result.*.*.annotations.lastModified",
            "result.prompts.*.arguments.*.title",
            "result.tools.*.outputSchema",
            "result.structuredContent",
        ],
    ),
    (
        V2025_11_25,
        &[
            "result.serverInfo.description",
            "result.serverInfo.icons",
            "result.*.*.icons",
            "result.tools.*.execution",
            "result.capabilities.tasks",
            "params.mode",
        ],
    ),
    (V2026_07_28, &["result.capabilities.extensions"]),
];

const GONE_IN_MODERN: [&str; 2] = ["result.tools.*.execution", "result.capabilities.tasks"];

const CONTENT_TYPES: [(Revision, &str); 2] = [(V2025_03_26, "audio"), (V2025_06_18, "resource_link")];

pub fn adapt(message: &mut Value, revision: Revision, switches: Switches) {
    if switches.is_enabled(Switch::RevisionFields) {
        let newer = INTRODUCED.iter().filter(|(since, _)| revision < *since).flat_map(|(_, paths)| *paths);
        let gone = GONE_IN_MODERN.iter().filter(|_| revision.is_modern());
        newer.chain(gone).for_each(|at| path::set(message, at, None));
        if revision < V2025_03_26 && message["method"] == "notifications/progress" {
            path::set(message, "params.message", None);
        }
    }
    for (_, kind) in
        CONTENT_TYPES.iter().filter(|(since, _)| revision < *since && switches.is_enabled(Switch::RevisionContent))
    {
        for at in ["result.content.*", "result.messages.*.content"] {
            path::visit(message, at, &mut |block| {
                if block["type"] == *kind {
                    *block = json!({"type": "text", "text": format!("Revision {revision} has no {kind} content.")});
                }
            });
        }
    }
}
