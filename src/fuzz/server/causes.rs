//! What a campaign has found, once for each cause, and the inputs that it therefore no longer sends.

use std::collections::HashMap;

use super::finding::{Finding, Observation, Symptom};
use super::signature::Signature;
use super::stream::Suppressions;
use super::target::FuzzTarget;
use super::triage::silence_limit;
use crate::fuzz::campaign::Campaign;
use crate::fuzz::reproducer;
use crate::peer::Crash;
use crate::run::NOT_AGAIN;
use crate::spec::Transport;
use crate::transport::Target;
use crate::verdict::{MANY_KINDS, Outcome, Verdict};

/// A rule that was broken this often, and never alone, is no longer traced.
const MAX_NOT_RECURRING: usize = 2;
/// How many subjects of one rule get a reproducer.
const MAX_SUBJECTS: usize = 3;
const NOT_TRACED: &str = "it was not traced to one input";

#[derive(Default)]
pub struct Causes {
    pub suppressions: Suppressions,
    /// Each with its verdict, and what its inputs have in common.
    confirmed: Vec<(Symptom, Verdict, Signature)>,
    not_recurring: HashMap<Symptom, usize>,
}

impl Causes {
    pub fn count(&self) -> usize {
        self.confirmed.len()
    }

    /// Whether there is nothing more to learn about a broken rule. Other symptoms have to be kept from recurring.
    pub fn knows(&self, symptom: &Symptom) -> bool {
        let Symptom::Breach(id, _) = symptom else { return false };
        self.confirmed.iter().any(|(known, ..)| known == symptom)
            || self.confirmed.iter().filter(|(_, verdict, _)| verdict.id == *id).count() >= MAX_SUBJECTS
            || self.not_recurring.get(symptom) >= Some(&MAX_NOT_RECURRING)
    }

    /// Writes the reproducer of a new cause.
    pub fn record(&mut self, campaign: &Campaign<Target>, target: &FuzzTarget, finding: Finding) {
        let (verdict, Finding { observation, input, start, must_answer, .. }) =
            (finding.verdict(target.host.address.transport()), finding);
        let (symptom, mut signature, suppressed) =
            (observation.symptom, Signature::of(&input), &mut self.suppressions.signatures);
        if input.steps.last().is_some_and(|step| step.method() == Some(start.barrier)) {
            signature = signature.of_any_method();
        }
        // A broken rule does the campaign no harm, and other findings may lie behind the same input.
        if !symptom.is_breach() {
            suppressed.push(signature.clone());
            let malformed = self.confirmed.iter().filter(|(_, other, _)| other.cause.is_some()).count();
            if verdict.cause.is_some() && malformed + 1 >= MANY_KINDS {
                suppressed.push(Signature::of_any_malformed_input());
            }
            // An earlier finding that there was no time to shrink may have this one inside it.
            self.confirmed.retain(|(known, other, larger)| {
                !(*known == symptom && other.subject != verdict.subject && larger.includes(&signature))
            });
            let mut alike = self.confirmed.iter_mut().filter(|(known, ..)| *known == symptom);
            if let Some((.., known)) =
                alike.find(|(_, other, smaller)| other.subject == verdict.subject || signature.includes(smaller))
            {
                *known = known.common(&signature);
                suppressed.push(known.clone());
                // The state that a sequence needs can also be left behind by other inputs.
                let last = input.steps.last().filter(|_| input.steps.len() > 1);
                return suppressed.extend(last.map(|step| Signature::of(&step.clone().into())));
            }
        }
        let silence = symptom.is_silence().then(|| silence_limit(&target.client.timeouts, &symptom, &input));
        let render = |id: &str| reproducer::render(id, &verdict, &input.steps, &must_answer, start.opened, silence);
        self.confirmed.push((symptom, campaign.save(&verdict, render), signature));
    }

    pub fn did_not_recur(&mut self, target: &FuzzTarget, finding: Finding) {
        match finding.observation.symptom {
            Symptom::Hang | Symptom::Unanswered => self.suppressions.false_silences += 1,
            Symptom::Crash => {
                let mut verdict = Verdict { subject: None, ..finding.verdict(target.host.address.transport()) };
                // A server that only refused new clients for a while has not been seen to die.
                if finding.observation.what.starts_with("stopped") {
                    verdict.outcome = Outcome::Warn;
                }
                verdict.remark(NOT_AGAIN);
                target.saw(&verdict);
            }
            breach => *self.not_recurring.entry(breach).or_default() += 1,
        }
    }

    /// What was confirmed, what was only seen, and the rules that were never broken.
    pub fn results(self, target: &FuzzTarget) -> Vec<Verdict> {
        let mut held = std::mem::take(&mut *target.client.verdicts.lock().unwrap());
        for late in held.extract_if(.., |verdict| verdict.outcome.is_finding()) {
            target.saw(&late);
        }
        // A process may also have died between two windows, or while another finding was traced.
        if let Some(Crash { revision, exit, stderr }) = target.client.crashes.lock().unwrap().pop() {
            let (check, message) =
                (Symptom::Crash.check().expect("it is no breach"), format!("the server {exit}; {NOT_TRACED}"));
            let verdict = Verdict {
                evidence: stderr,
                ..Verdict::new(&check, Outcome::Fail, revision, Transport::Stdio, message)
            };
            target.sightings.borrow_mut().entry((verdict.id.clone(), None)).or_insert(verdict);
        }
        let mut results: Vec<_> = self.confirmed.iter().map(|(_, verdict, _)| verdict.clone()).collect();
        for mut seen in target.sightings.take().into_values() {
            let symptom = Observation::of_breach(seen.clone()).symptom;
            let is_crash = Symptom::Crash.check().is_some_and(|check| check.id == seen.id);
            match self.confirmed.iter().find(|(known, ..)| *known == symptom) {
                _ if results.iter().any(|it| it.id == seen.id && (is_crash || it.subject == seen.subject)) => continue,
                _ if is_crash => {}
                Some((_, alike, _)) => seen.reproducer.clone_from(&alike.reproducer),
                None if self.not_recurring.contains_key(&symptom) => seen.remark(NOT_AGAIN),
                None => seen.remark(NOT_TRACED),
            }
            results.push(seen);
        }
        held.retain(|verdict| results.iter().all(|finding| finding.id != verdict.id));
        results.into_iter().chain(held).map(|verdict| Verdict { case: None, ..verdict }).collect()
    }
}
