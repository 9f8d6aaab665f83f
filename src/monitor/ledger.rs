//! Shows each thing to the rules that ask for it, and turns what they rule into verdicts.

use std::collections::{HashMap, HashSet};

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

/// Every subject is reported. Past this many findings of one rule, a subject is not reported again for another case,
/// and a new one comes without evidence, which takes time in proportion to the whole message.
const DETAILED_FINDINGS: usize = 200;

/// How one side has fared under one rule.
#[derive(Debug)]
struct Account {
    rule: &'static Rule,
    side: Side,
    held: u64,
    subjects: HashSet<Key>,
    reported: HashSet<Key>,
}

/// For each part of the message at hand, the JSON pointers at which it breaks a MUST.
pub type Blamed = HashMap<*const Value, Vec<String>>;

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
    pub fn show(&mut self, topic: Topic, seen: &Seen, blamed: &mut Blamed) {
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
                Some(Err(mut first)) => {
                    clear = false;
                    let others = std::mem::take(&mut first.others);
                    for breach in [*first].into_iter().chain(others) {
                        if topic == Topic::Shape && is_known(&breach, seen, blamed) {
                            continue;
                        }
                        if topic != Topic::Shape && breach.level.unwrap_or(account.rule.level) == Level::Must {
                            blamed.entry(seen.value).or_default().push(breach.pointer.clone());
                        }
                        self.findings.extend(account.report(breach, seen, &self.setup));
                    }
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
        let is_detailed = self.reported.len() < DETAILED_FINDINGS;
        let is_new = self.subjects.insert(Key::of(&subject));
        let is_reported = if is_detailed { self.reported.insert(Key::of((&subject, case))) } else { is_new };
        if !is_reported {
            return None;
        }
        let head = seen.stream.and_then(|stream| stream.response.as_ref());
        let head = head.filter(|_| !self.rule.scope.transports.is_empty());
        let mut events: Vec<_> = cause.into_iter().chain(&breach.earlier).chain(head).collect();
        events.sort_by_key(|event| event.at);
        events.push(seen.event);
        events.retain(|_| is_detailed);
        let whole = seen.frame().and_then(|frame| frame.value.as_ref()).filter(|_| is_detailed);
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
fn is_known(departure: &Breach, seen: &Seen, blamed: &Blamed) -> bool {
    let ends = departure.pointer.match_indices('/').map(|(end, _)| end).chain([departure.pointer.len()]);
    let mut around =
        ends.filter_map(|end| Some((seen.value.pointer(&departure.pointer[..end])?, &departure.pointer[end..])));
    around.any(|(part, rest)| {
        let pointers = blamed.get(&std::ptr::from_ref(part)).into_iter().flatten();
        pointers.filter(|pointer| !pointer.is_empty()).any(|pointer| {
            let member = pointer.rsplit('/').next().unwrap_or_default();
            rest.starts_with(pointer) || (pointer.starts_with(rest) && departure.problem.contains(member))
        })
    })
}
