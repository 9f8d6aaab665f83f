//! Shows each thing to the rules that ask for it, and turns what they rule into verdicts.

use std::collections::HashSet;

use serde_json::Value;
use strum::EnumCount;

use super::json::pointer_to;
use super::recent::{Key, Recent};
use super::rule::{Breach, Rule};
use super::seen::{Seen, Topic};
use super::{Setup, rules};
use crate::spec::{Level, clauses};
use crate::verdict::{Evidence, Outcome, Verdict};
use crate::wire::Side;

/// How many subjects are reported for one rule, and how many findings in all.
const MAX_SUBJECTS: usize = 20;
const MAX_FINDINGS: usize = 200;

/// How one side has fared under one rule.
#[derive(Debug)]
struct Account {
    rule: &'static Rule,
    side: Side,
    held: u64,
    subjects: HashSet<Key>,
    reported: HashSet<Key>,
}

/// A place in the message at hand that a rule has found to break a MUST.
pub struct Blamed<'a> {
    part: &'a Value,
    pointer: String,
}

#[derive(Debug)]
pub struct Ledger {
    setup: Setup,
    /// By topic.
    accounts: [Vec<Account>; Topic::COUNT],
    findings: Vec<Verdict>,
    /// Listed items in which no rule found fault. Checking their schemas is too costly to repeat.
    cleared: Recent<(), 8192>,
}

impl Ledger {
    pub fn new(setup: Setup) -> Self {
        let mut accounts: [Vec<Account>; Topic::COUNT] = Default::default();
        for rule in rules::all().filter(|rule| rule.scope.includes(setup.revision, setup.transport)) {
            for &side in rule.sides.iter().filter(|side| setup.judged.contains(side)) {
                let (held, subjects, reported) = Default::default();
                accounts[rule.topic as usize].push(Account { rule, side, held, subjects, reported });
            }
        }
        Self { setup, accounts, findings: Vec::new(), cleared: Recent::default() }
    }

    /// `blamed` gathers the faults of one message, so that its shape is not faulted for the same cause again.
    pub fn show<'a>(&mut self, topic: Topic, seen: &Seen<'a>, blamed: &mut Vec<Blamed<'a>>) {
        let item = (topic == Topic::Item).then(|| Key::of((seen.revision, seen.method, seen.value)));
        if item.is_some_and(|item| self.cleared.contains(item)) {
            return;
        }
        let mut clear = true;
        for account in &mut self.accounts[topic as usize] {
            if account.side != seen.event.from || !account.rule.binds(seen.revision) {
                continue;
            }
            match (account.rule.judge)(seen) {
                None => {}
                Some(Ok(())) => account.held += 1,
                Some(Err(breach)) if topic == Topic::Shape && is_known(&breach, seen, blamed) => {}
                Some(Err(breach)) => {
                    clear = false;
                    if breach.level.unwrap_or(account.rule.level) == Level::Must {
                        blamed.push(Blamed { part: seen.value, pointer: breach.pointer.clone() });
                    }
                    self.findings.extend(account.report(*breach, seen, &self.setup));
                }
            }
        }
        if let Some(item) = item.filter(|_| clear) {
            self.cleared.insert(item, ());
        }
    }

    pub fn take_findings(&mut self) -> Vec<Verdict> {
        std::mem::take(&mut self.findings)
    }

    pub fn close(mut self) -> Vec<Verdict> {
        for account in self.accounts.iter().flatten().filter(|account| account.held > 0 && account.reported.is_empty())
        {
            self.findings.push(account.verdict(Outcome::Pass, "Held in all traffic.".into(), &self.setup));
        }
        self.findings
    }
}

impl Account {
    fn report(&mut self, breach: Breach, seen: &Seen, setup: &Setup) -> Option<Verdict> {
        let subject = breach.subject.or_else(|| seen.subject());
        let cause = seen.call.map(|call| &call.event).or(seen.stream.and_then(|stream| stream.sent.as_ref()));
        let case = cause.into_iter().chain(&breach.earlier).chain([seen.event]).find_map(|event| event.case.as_deref());
        let has_room = self.subjects.len() < MAX_SUBJECTS || self.subjects.contains(&Key::of(&subject));
        // A new subject is never crowded out by repeats of the old ones.
        let is_repeat = self.subjects.contains(&Key::of(&subject)) && self.reported.len() >= MAX_FINDINGS;
        if !has_room || is_repeat || !self.reported.insert(Key::of((&subject, case))) {
            return None;
        }
        self.subjects.insert(Key::of(&subject));
        let head = seen.stream.and_then(|stream| stream.response.as_ref());
        let head = head.filter(|_| !self.rule.scope.transports.is_empty());
        let mut events: Vec<_> = cause.into_iter().chain(&breach.earlier).chain(head).collect();
        events.sort_by_key(|event| event.at);
        events.push(seen.event);
        let whole = seen.frame().and_then(|frame| frame.value.as_ref());
        let place = whole.map(|whole| pointer_to(seen.value, whole).unwrap_or_default() + &breach.pointer);
        let outcome = Outcome::of_breach(breach.level.unwrap_or(self.rule.level));
        Some(Verdict {
            subject,
            expected: breach.expected,
            actual: breach.actual,
            evidence: Evidence::of(events, place.as_deref().filter(|place| !place.is_empty())),
            case: case.map(str::to_owned),
            ..self.verdict(outcome, format!("{} {}.", seen.describe(), breach.problem), setup)
        })
    }

    fn verdict(&self, outcome: Outcome, message: String, setup: &Setup) -> Verdict {
        let mut verdict = Verdict::new(&self.rule.check(), outcome, setup.revision, setup.transport, message);
        // A rule for either side covers the clauses of both.
        let binds =
            |clause: &String| clauses::lookup(clause, setup.revision).is_none_or(|it| it.binds.includes(self.side));
        verdict.clauses.retain(binds);
        Verdict { side: self.side, ..verdict }
    }
}

/// Whether a departure from the shape lies in what was blamed, or is about the lack of it.
fn is_known(departure: &Breach, seen: &Seen, blamed: &[Blamed]) -> bool {
    let ends = departure.pointer.match_indices('/').map(|(end, _)| end).chain([departure.pointer.len()]);
    let mut around =
        ends.filter_map(|end| Some((seen.value.pointer(&departure.pointer[..end])?, &departure.pointer[end..])));
    around.any(|(part, rest)| {
        blamed.iter().filter(|blamed| std::ptr::eq(blamed.part, part) && !blamed.pointer.is_empty()).any(|blamed| {
            let member = blamed.pointer.rsplit('/').next().unwrap_or_default();
            rest.starts_with(&blamed.pointer)
                || (blamed.pointer.starts_with(rest) && departure.problem.contains(member))
        })
    })
}
