//! Where a requirement holds, and how firmly.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::Display;

use super::Revision;
use crate::wire::Side;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Transport {
    Stdio,
    /// Streamable HTTP.
    Http,
    /// The HTTP+SSE transport of 2024-11-05.
    Sse,
    Tcp,
    Unix,
    WebSocket,
}

impl Transport {
    /// Whether messages are framed by newlines.
    pub fn has_lines(self) -> bool {
        matches!(self, Self::Stdio | Self::Tcp | Self::Unix)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// Legal, but worth knowing.
    Note,
    Should,
    #[default]
    Must,
}

/// The revisions and transports that a check applies to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scope<'a> {
    pub since: Revision,
    pub until: Revision,
    /// Empty stands for all.
    pub transports: &'a [Transport],
}

impl Scope<'_> {
    pub const EVERYWHERE: Self = Self { since: Revision::OLDEST, until: Revision::LATEST, transports: &[] };

    pub fn has_revision(&self, revision: Revision) -> bool {
        (self.since..=self.until).contains(&revision)
    }

    /// Why it does not include this, if it does not.
    pub fn excludes(&self, revision: Revision, transport: Transport) -> Option<&'static str> {
        let reason = if self.has_revision(revision) { "only for other transports" } else { "only for other revisions" };
        (!self.includes(revision, transport)).then_some(reason)
    }

    pub fn includes(&self, revision: Revision, transport: Transport) -> bool {
        self.has_revision(revision) && (self.transports.is_empty() || self.transports.contains(&transport))
    }
}

/// What a case and a monitor rule have in common.
#[derive(Debug, Clone)]
pub struct Check<'a> {
    pub id: &'a str,
    pub about: &'a str,
    /// Why it is graded as it is, where that is not obvious: sources that conflict, for example.
    pub grading: Option<&'a str>,
    pub level: Level,
    /// Clause ids, as `clauses::resolve` reads them.
    pub covers: Vec<&'a str>,
    pub scope: Scope<'a>,
    /// Whom it judges.
    pub sides: &'a [Side],
}

impl<'a> Check<'a> {
    /// A MUST for every server.
    pub const fn must(id: &'a str, about: &'a str, covers: Vec<&'a str>) -> Self {
        Self { id, about, grading: None, level: Level::Must, covers, scope: Scope::EVERYWHERE, sides: &[Side::Server] }
    }
}
