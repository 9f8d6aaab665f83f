//! The names that Tasks fixes.

pub const ID: &str = "io.modelcontextprotocol/tasks";
/// The key of `_meta` by which a message of 2025-11-25 names its task.
pub const RELATED_TASK: &str = "io.modelcontextprotocol/related-task";
