//! How each tool fared in a run.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ToolUse {
    pub name: String,
    /// Those with wrong arguments count too.
    pub calls: u64,
    /// The results that were complete, and no error.
    pub successes: u64,
    /// The commonest error for arguments that fit the tool's schema.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Why it was not called, where something ruled that out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_alone: Option<LeftAlone>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LeftAlone {
    /// It does not declare `readOnlyHint: true`.
    NotReadOnly,
    /// It is read-only, and does not declare `openWorldHint: false`.
    OpenWorld,
    /// `--call` does not name it.
    NotNamed,
    /// The host's config disables it.
    Disabled,
    /// More tools may be called than a check exercises.
    OverLimit,
    /// No arguments were found that fit its schema and name nothing real.
    NoArguments,
}

/// Adds the figures of another shard.
pub(super) fn add(all: &mut Vec<ToolUse>, others: Vec<ToolUse>) {
    all.extend(others);
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all.dedup_by(|next, kept| {
        let is_same = next.name == kept.name;
        if is_same {
            kept.calls += next.calls;
            kept.successes += next.successes;
            kept.error = kept.error.take().or(next.error.take());
            kept.left_alone = kept.left_alone.or(next.left_alone).filter(|_| kept.calls == 0);
        }
        is_same
    });
}
