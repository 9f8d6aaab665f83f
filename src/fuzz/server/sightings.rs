//! Every broken rule that a campaign has seen, whether or not an input could be blamed for it.

use std::collections::BTreeMap;

use crate::verdict::Verdict;

/// One for each rule and subject, in the newest revision that showed it.
#[derive(Default)]
pub struct Sightings(BTreeMap<(String, Option<String>), Verdict>);

impl Sightings {
    pub fn add(&mut self, verdict: &Verdict) {
        let kept = self.0.entry((verdict.id.clone(), verdict.subject.clone())).or_insert_with(|| verdict.clone());
        if verdict.revision > kept.revision {
            kept.clone_from(verdict);
        }
    }

    /// Those that are not among the `confirmed` findings.
    pub fn unconfirmed(self, confirmed: &[Verdict]) -> Vec<Verdict> {
        let is_new = |seen: &Verdict| confirmed.iter().all(|it| (&it.id, &it.subject) != (&seen.id, &seen.subject));
        self.0.into_values().filter(is_new).map(|seen| Verdict { case: None, ..seen }).collect()
    }
}
