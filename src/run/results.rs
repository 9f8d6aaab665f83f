//! The verdicts of a run in progress. A case that runs again replaces its earlier ones.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use serde_json::Value;

use super::outcome::{Abort, CaseResult, KEPT_FAILING};
use crate::case::{Case, When};
use crate::monitor;
use crate::spec::{Check, Revision, Scope, Transport};
use crate::verdict::{Outcome, Verdict};
use crate::wire::Side;
use crate::wire::path::declares;

/// Is told how many cases are done, how many there are, and how many have findings.
pub type OnProgress<'a> = &'a dyn Fn(usize, usize, usize);

/// A case, with its position in the suite.
pub type Numbered<'a> = (usize, &'a Case);

pub struct Results<'a> {
    by_case: RefCell<BTreeMap<(Revision, usize), Vec<Verdict>>>,
    others: RefCell<Vec<Verdict>>,
    pub total: Cell<usize>,
    findings: Cell<usize>,
    on_progress: OnProgress<'a>,
}

impl<'a> Results<'a> {
    pub fn new(on_progress: OnProgress<'a>) -> Self {
        let (by_case, others, total, findings) = Default::default();
        Self { by_case, others, total, findings, on_progress }
    }

    /// Adds verdicts that no later one replaces.
    pub fn add(&self, verdicts: impl IntoIterator<Item = Verdict>) {
        self.others.borrow_mut().extend(verdicts);
    }

    pub fn take(&self) -> Vec<Verdict> {
        self.by_case.take().into_values().flatten().chain(self.others.take()).collect()
    }
}

/// Makes and files the verdicts on one target in one revision.
#[derive(Clone, Copy)]
pub struct RevisionResults<'a> {
    pub all: &'a Results<'a>,
    pub side: Side,
    pub revision: Revision,
    pub transport: Transport,
}

impl RevisionResults<'_> {
    /// Why a case or a step does not apply to a target with these capabilities, if it does not.
    pub fn excludes(&self, when: &When, capabilities: &Value) -> Option<String> {
        self.rules_out(when.scope(), when.capability.0.iter().map(String::as_str), capabilities)
    }

    fn rules_out<'c>(&self, scope: Scope, mut needs: impl Iterator<Item = &'c str>, has: &Value) -> Option<String> {
        scope.excludes(self.revision, self.transport).map(str::to_owned).or_else(|| {
            needs.find(|name| !declares(has, name)).map(|name| format!("the {} does not declare {name}", self.side))
        })
    }

    /// The verdict on a rule until traffic exercises it. Only a server's capabilities can rule one out.
    pub fn unexercised(&self, rule: &Check, capabilities: &Value) -> Verdict {
        let needs = monitor::needs(rule.id).filter(|_| self.side == Side::Server);
        match self.rules_out(rule.scope, needs.into_iter(), capabilities) {
            Some(reason) => self.verdict(rule, Outcome::Skip, reason),
            None => self.verdict(
                rule,
                Outcome::Untested,
                format!("the {} sent nothing that this rule applies to", self.side),
            ),
        }
    }

    pub fn verdict(&self, check: &Check, outcome: Outcome, message: impl ToString) -> Verdict {
        Verdict { side: self.side, ..Verdict::new(check, outcome, self.revision, self.transport, message.to_string()) }
    }

    /// An unanswered request leaves its case untested, until a rerun has confirmed it.
    pub fn verdicts(&self, case: &Case, result: &CaseResult) -> Vec<Verdict> {
        let check = case.check();
        let findings = result.breaches.iter().map(|breach| Verdict {
            subject: breach.subject.clone(),
            expected: Some(breach.expected.clone()),
            actual: Some(breach.actual.clone()),
            evidence: breach.evidence.clone(),
            ..self.verdict(&check, Outcome::of_breach(breach.level), &breach.message)
        });
        let unexercised = match self.side {
            Side::Server => "the server offers nothing that would exercise it",
            Side::Client => "the client did nothing that would exercise it",
        };
        let ending = match &result.abort {
            None => Some((Outcome::Pass, "held")),
            Some(Abort::Breached) => None,
            Some(Abort::Untested(reason)) => {
                Some((Outcome::Untested, reason.as_deref().or(case.untested.as_deref()).unwrap_or(unexercised)))
            }
            Some(Abort::Skipped(reason)) => Some((Outcome::Skip, &**reason)),
            Some(Abort::Interrupted(reason)) => Some((Outcome::Untested, *reason)),
            Some(Abort::Unanswered(_)) => Some((Outcome::Untested, KEPT_FAILING)),
        };
        findings.chain(ending.map(|(outcome, message)| self.verdict(&check, outcome, message))).collect()
    }

    pub fn record(&self, (position, case): Numbered, result: &CaseResult) {
        self.replace(position, self.verdicts(case, result));
    }

    pub fn recorded(&self, position: usize) -> Vec<Verdict> {
        self.all.by_case.borrow().get(&(self.revision, position)).cloned().unwrap_or_default()
    }

    pub fn replace(&self, position: usize, verdicts: Vec<Verdict>) {
        let Results { by_case, total, findings, on_progress, .. } = self.all;
        let weight = |verdicts: &[Verdict]| usize::from(verdicts.iter().any(|verdict| verdict.outcome.is_finding()));
        let added = weight(&verdicts);
        let replaced = weight(&by_case.borrow_mut().insert((self.revision, position), verdicts).unwrap_or_default());
        findings.set(findings.get() + added - replaced);
        on_progress(by_case.borrow().len().min(total.get()), total.get(), findings.get());
    }
}
