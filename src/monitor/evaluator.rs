//! Runs the rules on each part of the traffic, and turns their results into verdicts.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use strum::EnumCount;

use super::bounded_map::{BoundedMap, Key};
use super::context::{Context, Topic, TopicKind};
use super::conversation::Setup;
use super::json::pointer_to;
use super::rule::{Rule, Violation};
use super::rules;
use crate::spec::{Level, clauses};
use crate::verdict::{Evidence, Outcome, Verdict};
use crate::wire::Side;

/// Every subject is reported. Past this many findings of one rule, a subject is not reported again for another case,
/// and a new one comes without evidence, which takes time in proportion to the whole message.
const DETAILED_FINDINGS: usize = 200;

/// The results of one rule for one side so far.
#[derive(Debug)]
struct RuleState {
    rule: &'static Rule,
    side: Side,
    passes: u64,
    subjects: HashSet<Key>,
    /// Each subject with the case that provoked it.
    reported: HashSet<Key>,
}

/// For each part of the message at hand, the JSON pointers at which it breaks a MUST.
pub type Violated = HashMap<*const Value, Vec<String>>;

#[derive(Debug)]
pub struct Evaluator {
    setup: Setup,
    /// By topic.
    states: [Vec<RuleState>; Topic::COUNT],
    pub findings: Vec<Verdict>,
    /// Listed items in which no rule found fault. Checking their schemas is too costly to repeat.
    valid_items: BoundedMap<(), 8192>,
}

impl Evaluator {
    pub fn new(setup: Setup) -> Self {
        let mut states: [Vec<RuleState>; Topic::COUNT] = Default::default();
        for rule in rules::ALL.iter().filter(|rule| rule.scope.includes(setup.revision, setup.transport)) {
            for &side in rule.sides.iter().filter(|side| setup.judged.contains(side)) {
                let state = RuleState { rule, side, passes: 0, subjects: HashSet::new(), reported: HashSet::new() };
                states[TopicKind::from(rule.topic) as usize].push(state);
            }
        }
        Self { setup, states, findings: Vec::new(), valid_items: BoundedMap::default() }
    }

    /// `violated` collects the faults of one message, so that the shape rules do not report them again.
    pub fn evaluate(&mut self, topic: Topic, cx: &Context, violated: &mut Violated) {
        let item = (topic == Topic::Item).then(|| Key::of((cx.revision, cx.method, cx.value)));
        if item.is_some_and(|item| self.valid_items.contains(item)) {
            return;
        }
        let mut is_valid = true;
        for state in &mut self.states[TopicKind::from(topic) as usize] {
            if state.side != cx.event.from || state.rule.topic != topic || !state.rule.applies_in(cx.revision) {
                continue;
            }
            match (state.rule.test)(cx) {
                None => {}
                Some(Ok(())) => state.passes += 1,
                Some(Err(mut first)) => {
                    is_valid = false;
                    let others = std::mem::take(&mut first.others);
                    for violation in [*first].into_iter().chain(others) {
                        if topic == Topic::Shape && is_already_reported(&violation, cx, violated) {
                            continue;
                        }
                        if topic != Topic::Shape && violation.level.unwrap_or(state.rule.level) == Level::Must {
                            violated.entry(cx.value).or_default().push(violation.pointer.clone());
                        }
                        self.findings.extend(state.report(violation, cx, &self.setup));
                    }
                }
            }
        }
        if let Some(item) = item.filter(|_| is_valid) {
            self.valid_items.insert(item, ());
        }
    }

    pub fn close(mut self) -> Vec<Verdict> {
        for state in self.states.iter().flatten().filter(|state| state.passes > 0 && state.reported.is_empty()) {
            self.findings.push(state.verdict(Outcome::Pass, "Held in all traffic.".into(), &self.setup));
        }
        self.findings
    }
}

impl RuleState {
    fn report(&mut self, violation: Violation, cx: &Context, setup: &Setup) -> Option<Verdict> {
        let subject = violation.subject.or_else(|| cx.subject());
        let cause = cx.call.map(|call| &call.event).or(cx.stream.and_then(|stream| stream.sent.as_ref()));
        let case =
            cause.into_iter().chain(&violation.earlier).chain([cx.event]).find_map(|event| event.case.as_deref());
        let case = case.filter(|_| !violation.stands_alone);
        let is_detailed = self.reported.len() < DETAILED_FINDINGS;
        let is_new = self.subjects.insert(Key::of(&subject));
        let is_reported = if is_detailed { self.reported.insert(Key::of((&subject, case))) } else { is_new };
        if !is_reported {
            return None;
        }
        let head = cx.stream.and_then(|stream| stream.response.as_ref());
        let head = head.filter(|_| !self.rule.scope.transports.is_empty());
        let mut events: Vec<_> = cause.into_iter().chain(&violation.earlier).chain(head).collect();
        events.sort_by_key(|event| event.at);
        events.push(cx.event);
        events.retain(|_| is_detailed && !violation.stands_alone);
        let whole = cx.frame().and_then(|frame| frame.value.as_ref()).filter(|_| is_detailed);
        let place = whole.map(|whole| pointer_to(cx.value, whole).unwrap_or_default() + &violation.pointer);
        let outcome = Outcome::of_breach(violation.level.unwrap_or(self.rule.level));
        let opening = if violation.stands_alone { String::new() } else { cx.describe() + " " };
        Some(Verdict {
            subject,
            expected: violation.expected,
            actual: violation.actual,
            evidence: [Evidence::of(events, place.as_deref().filter(|place| !place.is_empty())), violation.log]
                .concat(),
            case: case.map(str::to_owned),
            ..self.verdict(outcome, format!("{opening}{}.", violation.problem), setup)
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

/// Whether a shape error lies inside a member that another rule has reported, or says that this member is missing.
fn is_already_reported(departure: &Violation, cx: &Context, violated: &Violated) -> bool {
    let ends = departure.pointer.match_indices('/').map(|(end, _)| end).chain([departure.pointer.len()]);
    let mut around =
        ends.filter_map(|end| Some((cx.value.pointer(&departure.pointer[..end])?, &departure.pointer[end..])));
    around.any(|(part, rest)| {
        let pointers = violated.get(&std::ptr::from_ref(part)).into_iter().flatten();
        pointers.filter(|pointer| !pointer.is_empty()).any(|pointer| {
            let member = pointer.rsplit('/').next().unwrap_or_default();
            rest.starts_with(pointer) || (pointer.starts_with(rest) && departure.problem.contains(member))
        })
    })
}
