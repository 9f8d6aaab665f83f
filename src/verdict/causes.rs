//! Makes one finding of those that have one cause. The others become its symptoms, and their checks are untested.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::brief::in_words;
use super::evidence::Evidence;
use super::merge::consolidate;
use super::result::{Outcome, Verdict};

/// A server that fails on this many kinds of malformed input is taken to fail on any.
pub const MANY_KINDS: usize = 3;
/// How many inputs the message of a crash names.
const MOST_NAMED: usize = 10;

/// What a finding may share with others. Of those that do, the worst and then the least stands for all.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// A method never gives a result. The plainest case says that best: one with the usual request, in few steps.
    Method {
        method: String,
        is_varied: bool,
        steps: usize,
        position: usize,
    },
    /// The server crashed or hung, with these `words` on its standard error.
    Failure {
        position: usize,
        how: String,
        words: String,
        after_malformed: bool,
    },
    LostSessions,
    /// A symptom of lost sessions if they are found, and otherwise a finding of its own.
    UnknownSession,
    /// A rule's finding, with its id and subject.
    Rule(String, Option<String>),
    /// A case's finding on the message that breaks this rule.
    SeenByRule(String, Option<String>),
}

impl Cause {
    /// Two failures are the same if the server ends in the same way, with the same words apart from numbers.
    pub fn of_failure(how: &str, stderr: &[Evidence], after_malformed: bool, position: usize) -> Self {
        let words = stderr.iter().flat_map(|line| line.text.chars()).filter(|it| !it.is_ascii_digit());
        Self::Failure { how: how.to_owned(), words: words.collect(), after_malformed, position }
    }
}

/// A finding that follows from another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Symptom {
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    pub message: String,
}

/// Consolidates the verdicts, with one finding for one cause. A check that `is_asked_for` keeps its findings.
pub fn fold(mut verdicts: Vec<Verdict>, is_asked_for: impl Fn(&str) -> bool) -> Vec<Verdict> {
    join_cases_to_rules(&mut verdicts);
    let mut verdicts = consolidate(verdicts);
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (at, verdict) in verdicts.iter().enumerate().filter(|(_, verdict)| verdict.outcome > Outcome::Pass) {
        if let Some(cause) = &verdict.cause {
            let key = (verdict.revision, verdict.transport, verdict.side, common_part(cause, verdict, &verdicts));
            groups.entry(key).or_default().push(at);
        }
    }
    for mut members in groups.into_values() {
        let is_symptom = |at: usize| matches!(verdicts[at].cause, Some(Cause::UnknownSession | Cause::SeenByRule(..)));
        members.sort_by_key(|at| (is_symptom(*at), Reverse(verdicts[*at].outcome), verdicts[*at].cause.clone()));
        let first = members.remove(0);
        if !is_symptom(first) {
            members.retain(|at| !is_asked_for(&verdicts[*at].id) || verdicts[*at].id == verdicts[first].id);
            list_under(first, &members, &mut verdicts);
        }
    }
    verdicts.iter_mut().for_each(|verdict| verdict.cause = None);
    consolidate(verdicts)
}

/// What findings with the same cause agree in.
fn common_part(cause: &Cause, verdict: &Verdict, all: &[Verdict]) -> String {
    let malformed = |how: &String| {
        let others = all.iter().filter(|other| other.revision == verdict.revision).filter_map(|it| it.cause.as_ref());
        others.filter(|it| matches!(it, Cause::Failure { how: same, after_malformed: true, .. } if same == how)).count()
    };
    match cause {
        Cause::Method { method, .. } => format!("method {method}"),
        Cause::Failure { how, after_malformed: true, .. } if malformed(how) >= MANY_KINDS => format!("failure {how} "),
        Cause::Failure { how, words, .. } => format!("failure {how} {words}"),
        Cause::LostSessions | Cause::UnknownSession => "sessions".to_owned(),
        Cause::Rule(id, subject) | Cause::SeenByRule(id, subject) => format!("rule {id} {subject:?}"),
    }
}

/// A case and a rule see the same thing if the case's traffic breaks the rule, and both name the same clause.
fn join_cases_to_rules(verdicts: &mut [Verdict]) {
    let found = || verdicts.iter().enumerate().filter(|(_, it)| it.outcome > Outcome::Pass && it.cause.is_none());
    let (of_rules, of_cases): (Vec<_>, Vec<_>) = found().partition(|(_, verdict)| verdict.case.is_some());
    let mut joined = Vec::new();
    for (at, case) in of_cases {
        let is_same = |rule: &Verdict| {
            (rule.revision, rule.transport, rule.case.as_ref()) == (case.revision, case.transport, Some(&case.id))
                && rule.outcome >= case.outcome
                && rule.clauses.iter().any(|clause| case.clauses.contains(clause))
        };
        let rules = of_rules.iter().map(|(_, rule)| rule).filter(|rule| is_same(rule));
        let rule = rules.min_by_key(|rule| (rule.subject != case.subject, &rule.id, &rule.subject));
        joined.extend(rule.map(|rule| (at, rule.id.clone(), rule.subject.clone())));
    }
    let rules: HashSet<_> = joined.iter().map(|(_, id, _)| id.clone()).collect();
    for rule in verdicts.iter_mut().filter(|verdict| rules.contains(&verdict.id)) {
        rule.cause = Some(Cause::Rule(rule.id.clone(), rule.subject.clone()));
    }
    for (at, id, subject) in joined {
        verdicts[at].cause = Some(Cause::SeenByRule(id, subject));
    }
}

fn list_under(first: usize, others: &[usize], verdicts: &mut [Verdict]) {
    let reason = format!("what it found follows from {}; fix that first", verdicts[first].id);
    let is_malformed = |at: &&usize| matches!(verdicts[**at].cause, Some(Cause::Failure { after_malformed: true, .. }));
    let remark = match &verdicts[first].cause {
        _ if others.is_empty() => None,
        Some(Cause::Method { method, .. }) => Some(format!("{method} never works")),
        Some(Cause::Failure { .. }) => {
            let inputs = others.iter().filter_map(|at| Some(verdicts[*at].message.split_once(" after ")?.1));
            let same = format!("the same follows {}", in_words(&Vec::from_iter(inputs), MOST_NAMED));
            let is_general = others.iter().chain([&first]).filter(is_malformed).count() >= MANY_KINDS;
            Some(if is_general { format!("{same}, and perhaps any malformed input") } else { same })
        }
        _ => None,
    };
    remark.inspect(|remark| verdicts[first].remark(remark));
    for &at in others {
        let verdict = &mut verdicts[at];
        let message = std::mem::replace(&mut verdict.message, reason.clone());
        let symptom = Symptom { id: verdict.id.clone(), subject: verdict.subject.take(), message };
        (verdict.outcome, verdict.expected, verdict.actual) = (Outcome::Untested, None, None);
        (verdict.evidence, verdict.reproducer) = (Vec::new(), None);
        verdicts[first].symptoms.push(symptom);
    }
}
