//! Reads the `covers` of a check: the clauses that it names, as each revision numbers them.

use super::registry::{self, Requirement, is_schema_type, lookup, requirements};
use crate::spec::{Check, Revision};

/// The clauses that a check covers, as `revision` numbers them.
///
/// A requirement that is restated comes with all its clauses. One that the revision lacks is left out.
pub fn resolve(check: &Check, revision: Revision) -> Vec<String> {
    let mut clauses = Vec::new();
    for entry in &check.covers {
        let Some((named, requirement)) = read(entry, check.scope.until) else {
            clauses.push(*entry);
            continue;
        };
        let ids = requirement.clauses(revision);
        // Reports show the first clause, so the one that the author chose leads.
        clauses.extend(ids.contains(&named).then_some(named));
        clauses.extend(ids);
    }
    let first_mentions = clauses.iter().enumerate().filter(|(at, clause)| !clauses[..*at].contains(clause));
    first_mentions.map(|(_, clause)| clause.to_string()).collect()
}

/// Checks one entry of a check's `covers`.
pub fn validate(entry: &str) -> Result<(), String> {
    if is_schema_type(entry) || read(entry, Revision::LATEST).is_some() {
        return Ok(());
    }
    let hint = nearest(entry).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    Err(format!("`{entry}` is not a clause{hint}"))
}

fn nearest(entry: &str) -> Option<String> {
    const LONGER_THAN_ANY_ID: usize = 256;
    if entry.len() > LONGER_THAN_ANY_ID {
        return None;
    }
    let (revision, id) = split(entry);
    let known = requirements().iter().flat_map(Requirement::rows);
    let (distance, near) = known
        .filter(|(registered, _)| revision.is_none_or(|revision| registered == &revision))
        .map(|(_, known)| (strsim::levenshtein(id, known), known))
        .min()?;
    (distance <= id.len() / 3).then(|| revision.map_or(near.to_owned(), |revision| format!("{revision}:{near}")))
}

/// Reads an entry of the `covers` of a check whose newest revision is `until`.
pub(super) fn read(entry: &str, until: Revision) -> Option<(&str, &'static Requirement)> {
    let requirement = match split(entry) {
        (Some(revision), id) => lookup(id, revision).filter(|_| !is_schema_type(id)),
        (None, id) => {
            // An id without a revision keeps its meaning when a later revision numbers the clauses anew.
            let preferred = until.clamp(Revision::LEGACY, Revision::FIRST_STATELESS);
            registry::find(id).max_by_key(|(revision, _)| *revision == preferred).map(|(_, requirement)| requirement)
        }
    };
    Some((split(entry).1, requirement?))
}

/// Separates the revision from an entry such as `2025-11-25:basic/index#requests/3`.
fn split(entry: &str) -> (Option<Revision>, &str) {
    let explicit = entry.split_once(':').and_then(|(revision, id)| Some((revision.parse().ok()?, id)));
    explicit.map_or((None, entry), |(revision, id)| (Some(revision), id))
}
