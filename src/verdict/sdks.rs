//! The findings that the smallest server on each SDK has. `reports/regenerate.py` writes the table.

use std::sync::LazyLock;

use serde::Deserialize;

use super::result::{Outcome, Verdict};
use crate::spec::{Revision, Transport};
use crate::wire::Side;

#[derive(Deserialize)]
struct Row {
    id: String,
    /// Absent if the subject is the server's own tool, resource or prompt, which stands for any.
    subject: Option<String>,
    outcome: Outcome,
    transport: Transport,
    revisions: Vec<Revision>,
    /// Its name and version.
    sdk: String,
}

static TABLE: LazyLock<Vec<Row>> =
    LazyLock::new(|| serde_json::from_str(include_str!("sdks.json")).expect("the table is valid"));

/// The SDKs whose smallest server has the same finding, in the same revision and on the same transport.
pub fn with_finding(verdict: &Verdict) -> Vec<String> {
    let is_same = |row: &&Row| {
        (&row.id, row.outcome, row.transport) == (&verdict.id, verdict.outcome, verdict.transport)
            && row.revisions.contains(&verdict.revision)
            && (row.subject.is_none() || row.subject == verdict.subject)
            && verdict.side == Side::Server
    };
    let mut sdks: Vec<_> = TABLE.iter().filter(is_same).map(|row| row.sdk.clone()).collect();
    sdks.sort();
    sdks.dedup();
    sdks
}
