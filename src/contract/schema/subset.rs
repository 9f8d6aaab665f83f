//! Finds what an inner schema allows and an outer one does not, place by place.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::Role;
use super::branch::{Branch, Kind, allows_all, text};
use super::document::{Budget, Document, NodeId, node_id};
use super::gap::{Difference, Gap};
use super::scalar::{self, Patterns};
use crate::verdict::{Outcome, in_words, shorten};
use crate::wire::path::items;

const ANNOTATIONS: [&str; 4] = ["description", "default", "deprecated", "x-mcp-header"];
/// Keywords that act together, and are only compared for having the same meaning. The first is the one that counts.
const CONDITIONS: [&[&str]; 3] = [&["not"], &["if", "then", "else"], &["contains", "minContains", "maxContains"]];
const MAX_DEPTH: usize = 100;
/// How many gaps one place keeps, the worst first. Shared definitions can multiply them at each level.
const MAX_GAPS: usize = 500;

static STRING: LazyLock<Value> = LazyLock::new(|| json!({"type": "string"}));

pub struct Subset<'a> {
    role: Role,
    inner: Document<'a>,
    outer: Document<'a>,
    budget: &'a Budget,
    patterns: Patterns<'a>,
    /// Nothing for a pair that is being compared, which recursion takes to have no gap.
    known: HashMap<(NodeId, NodeId), Option<Rc<[Gap]>>>,
    depth: usize,
    is_exact: bool,
    is_cut_short: bool,
}

impl<'a> Subset<'a> {
    /// The gaps, and whether they are certain to be all.
    pub fn gaps(role: Role, inner: &Value, outer: &Value) -> (Vec<Gap>, bool) {
        let budget = &Budget::for_schemas([inner, outer]);
        let mut subset = Subset {
            role,
            inner: Document::new(inner, budget),
            outer: Document::new(outer, budget),
            budget,
            patterns: Patterns::default(),
            known: HashMap::new(),
            depth: 0,
            is_exact: true,
            is_cut_short: false,
        };
        let mut gaps = subset.node(&[inner], &[outer]).to_vec();
        if subset.is_cut_short {
            gaps.push(Gap::here(Difference::Undecided("changed in a schema too complex to compare in full".into())));
        }
        let is_exact = subset.is_exact && gaps.iter().all(|gap| gap.difference.outcome(role) != Outcome::Warn);
        (gaps, is_exact)
    }

    fn node(&mut self, inner: &[&'a Value], outer: &[&'a Value]) -> Rc<[Gap]> {
        let key = (node_id(inner), node_id(outer));
        if let Some(known) = self.known.get(&key) {
            self.is_exact &= known.is_some() || inner.iter().chain(outer).all(|schema| allows_all(schema));
            return known.clone().unwrap_or_default();
        }
        self.known.insert(key.clone(), None);
        self.depth += 1;
        let found = if self.depth < MAX_DEPTH { self.unions(inner, outer) } else { None };
        self.depth -= 1;
        self.is_cut_short |= found.is_none();
        let mut gaps = Vec::from_iter(BTreeSet::from_iter(found.unwrap_or_default()));
        gaps.sort_by_key(|gap| Reverse(gap.difference.outcome(self.role)));
        gaps.truncate(MAX_GAPS);
        let gaps = Rc::<[Gap]>::from(gaps);
        self.known.insert(key, Some(Rc::clone(&gaps)));
        gaps
    }

    /// The gaps of a member or an item, as seen from its parent.
    fn child(&mut self, step: &str, inner: &[&'a Value], outer: &[&'a Value]) -> Vec<Gap> {
        let gaps = self.node(inner, outer);
        self.budget.spend(1 + gaps.len());
        gaps.iter().map(|gap| Gap { place: place(step) + &gap.place, difference: gap.difference.clone() }).collect()
    }

    /// Nothing, if the budget is used up.
    fn unions(&mut self, inner: &[&'a Value], outer: &[&'a Value]) -> Option<Vec<Gap>> {
        let is_unconstrained = outer.iter().all(|schema| allows_all(schema));
        let inner = self.inner.branches(inner)?;
        let outer = self.outer.branches(outer)?;
        self.budget.spend(1 + inner.iter().chain(&*outer).map(|branch| branch.size).sum::<usize>())?;
        let mut gaps = annotations(&inner, &outer);
        if is_unconstrained {
            return Some(gaps);
        }
        let open: Vec<_> = outer.iter().filter(|branch| branch.values.is_none()).collect();
        let listed: BTreeMap<_, _> = outer
            .iter()
            .flat_map(|branch| branch.values.iter().flatten().map(move |(key, value)| (key, (branch, *value))))
            .collect();
        let listed_kinds: BTreeSet<_> = listed.values().map(|(_, value)| Kind::of(value)).collect();
        let objects = |branches: &[Branch]| branches.iter().filter(|it| it.kinds.contains(&Kind::Object)).count();
        let has_variants = objects(&inner) > 1 || objects(&outer) > 1;
        let outer_tags: Vec<_> = open.iter().map(|branch| tags(&mut self.outer, branch, has_variants)).collect();
        self.is_exact &= outer.iter().all(|branch| branch.all("oneOf").next().is_none());

        let mut values = Vec::new();
        let mut lost_kinds = BTreeSet::new();
        for branch in &*inner {
            if let Some(own) = &branch.values {
                let allowed = own.values().filter(|value| self.patterns.admit(branch, value) != Some(false));
                values.extend(allowed.map(|value| (*value).clone()));
                continue;
            }
            let own_tags = tags(&mut self.inner, branch, has_variants);
            for &kind in &branch.kinds {
                self.budget.spend(1 + open.len() * (1 + own_tags.len()) / 4)?;
                let mut candidates: Vec<_> =
                    open.iter().zip(&outer_tags).filter(|it| it.0.kinds.contains(&kind)).collect();
                let is_listed = listed_kinds.contains(&kind);
                match kind {
                    Kind::Null => values.push(Value::Null),
                    Kind::Boolean if is_listed || !candidates.is_empty() => {
                        values.extend([false, true].map(Value::from))
                    }
                    Kind::Integer
                        if (is_listed || candidates.len() > 1)
                            && let Some(few) = scalar::few_integers(branch) =>
                    {
                        values.extend(few);
                    }
                    _ if candidates.is_empty() && is_listed => {
                        gaps.push(allowed(format!("{} beyond those of a list", kind.names().1)));
                    }
                    _ if candidates.is_empty() => _ = lost_kinds.insert(kind),
                    _ => {
                        let mut tag = None;
                        candidates.retain(|(_, other)| {
                            let differs =
                                own_tags.iter().find(|(name, own)| other.get(*name).is_some_and(|it| it != *own));
                            tag = tag.or(differs);
                            kind != Kind::Object || differs.is_none()
                        });
                        if let Some((name, value)) = tag.filter(|_| candidates.is_empty()) {
                            gaps.push(allowed(format!(
                                "objects whose `{}` is {}",
                                shorten(name, 60),
                                shorten(value, 60)
                            )));
                        }
                        gaps.extend(self.closest(branch, candidates.into_iter().map(|it| *it.0), kind)?);
                    }
                }
            }
        }
        let mut lost = Vec::new();
        let mut seen = HashSet::new();
        for value in &values {
            let key = text(value);
            self.budget.spend(1 + open.len())?;
            let mut branches = listed.get(&key).map(|(branch, _)| branch).into_iter().chain(&open);
            let admits = |branch: &&Branch<'a>| {
                let answer = self.patterns.admit(branch, value);
                self.is_exact &= answer.is_some() && CONDITIONS.iter().all(|keys| branch.all(keys[0]).next().is_none());
                answer != Some(false)
            };
            if !branches.any(admits) && seen.insert(key.clone()) {
                lost.push(shorten(&key, 60));
            }
        }
        let mut names: Vec<_> = lost_kinds.iter().map(|kind| kind.names().1.to_owned()).collect();
        if let Some(at) = names.windows(2).position(|pair| pair == ["integers", "fractions"]) {
            names.splice(at..at + 2, ["numbers".to_owned()]);
        }
        names.extend(lost);
        gaps.extend((!names.is_empty()).then(|| allowed(in_words(&names, 8))));
        Some(gaps)
    }

    /// The gaps to the candidate that covers a branch best.
    fn closest<'b>(
        &mut self,
        inner: &Branch<'a>,
        candidates: impl Iterator<Item = &'b Branch<'a>>,
        kind: Kind,
    ) -> Option<Vec<Gap>>
    where
        'a: 'b,
    {
        let role = self.role;
        let mut found = Vec::new();
        for outer in candidates {
            self.budget.spend(inner.size + outer.size)?;
            let gaps = self.branches(inner, outer, kind);
            if gaps.is_empty() {
                return Some(gaps);
            }
            found.push(gaps);
        }
        let graded = |gaps: &[Gap], outcome| {
            Vec::from_iter(gaps.iter().filter(|gap| gap.difference.outcome(role) == outcome).cloned())
        };
        found.sort_by_cached_key(|gaps| [Outcome::Fail, Outcome::Warn, Outcome::Note].map(|it| graded(gaps, it).len()));
        // Two candidates that each lack something else at the same place may cover it together.
        if let [one, other, ..] = &found[..]
            && let ([one], [other]) = (&graded(one, Outcome::Fail)[..], &graded(other, Outcome::Fail)[..])
            && one.place == other.place
            && one != other
        {
            let difference = Difference::Undecided("is divided among other branches".to_owned());
            return Some(vec![Gap { place: one.place.clone(), difference }]);
        }
        Some(found.into_iter().next().unwrap_or_default())
    }

    fn branches(&mut self, inner: &Branch<'a>, outer: &Branch<'a>, kind: Kind) -> Vec<Gap> {
        let mut gaps = match kind {
            Kind::Object => self.objects(inner, outer),
            Kind::Array => self.arrays(inner, outer),
            Kind::String => self.patterns.strings(inner, outer).into_iter().map(Gap::here).collect(),
            _ => scalar::numbers(inner, outer, kind).into_iter().map(Gap::here).collect(),
        };
        for keys in CONDITIONS.into_iter().filter(|keys| keys[0] != "contains" || kind == Kind::Array) {
            for part in outer.parts.iter().filter(|part| part.contains_key(keys[0])) {
                let mut own = inner.parts.iter().filter(|own| own.contains_key(keys[0]));
                if !own.any(|own| keys.iter().all(|key| self.is_same(own.get(*key), part.get(*key)))) {
                    gaps.push(Gap::here(Difference::Undecided(format!("has another `{}`", keys[0]))));
                }
            }
        }
        if inner.unresolved != outer.unresolved {
            // Nothing that the rest of a branch lacks is certain while a part of it is unknown.
            return vec![Gap::here(Difference::Undecided("has another `$ref` that leads out of the schema".into()))];
        }
        gaps
    }

    fn is_same(&mut self, inner: Option<&'a Value>, outer: Option<&'a Value>) -> bool {
        let Some((inner, outer)) = inner.zip(outer).filter(|(inner, _)| !inner.is_number()) else {
            return inner == outer;
        };
        let one_way = self.node(&[inner], &[outer]);
        std::mem::swap(&mut self.inner, &mut self.outer);
        let other_way = self.node(&[outer], &[inner]);
        std::mem::swap(&mut self.inner, &mut self.outer);
        one_way.iter().chain(&*other_way).all(|gap| matches!(gap.difference, Difference::Annotation(..)))
    }

    fn arrays(&mut self, inner: &Branch<'a>, outer: &Branch<'a>) -> Vec<Gap> {
        let most = *inner.item_count().end().min(outer.item_count().end());
        let counts = scalar::sizes(inner.item_count(), outer.item_count(), "arrays", "item");
        let mut gaps: Vec<_> = counts.into_iter().map(Gap::here).collect();
        let is_unique = |branch: &Branch| branch.all("uniqueItems").any(|unique| unique == true);
        if is_unique(outer) && !is_unique(inner) && most > 1 {
            gaps.push(allowed("repeated items".to_owned()));
        }
        let length = inner.tuple_length().max(outer.tuple_length());
        for index in (0..=length).take(most) {
            let step = if index < length { index.to_string() } else { "*".to_owned() };
            gaps.extend(self.child(&step, &inner.item(index), &outer.item(index)));
        }
        gaps
    }

    fn objects(&mut self, inner: &Branch<'a>, outer: &Branch<'a>) -> Vec<Gap> {
        let stated = outer.range("minProperties", "maxProperties");
        let counts = scalar::sizes(inner.member_count(), stated, "objects", "member");
        let mut gaps: Vec<_> = counts.into_iter().map(Gap::here).collect();
        for name in inner.names.union(&outer.names) {
            gaps.extend(self.member(name, inner, outer));
        }
        for name in outer.required.difference(&inner.required) {
            let is_gone = self.role == Role::Output && outer.names.contains(name) && !inner.names.contains(name);
            gaps.extend((!is_gone).then(|| Gap { place: place(name), difference: Difference::Absence }));
        }
        gaps.extend(self.dependents(inner, outer));

        match (inner.is_closed(), outer.is_closed()) {
            (true, _) => {}
            (false, true) => gaps.push(Gap::here(Difference::OtherMembers)),
            (false, false) => gaps.extend(self.child("*", &inner.others(), &outer.others())),
        }
        let [own, other] = [inner, outer].map(Branch::member_patterns);
        if own.keys().any(|it| !other.contains_key(it)) && other.keys().any(|it| !own.contains_key(it)) {
            gaps.push(Gap::here(Difference::Undecided("has other `patternProperties`".to_owned())));
        } else {
            for pattern in BTreeSet::from_iter(own.keys().chain(other.keys())) {
                let inner = own.get(pattern).cloned().unwrap_or_else(|| inner.others());
                let outer = other.get(pattern).cloned().unwrap_or_else(|| outer.others());
                gaps.extend(self.child(pattern, &inner, &outer));
            }
        }
        let names: Vec<_> = outer.all("propertyNames").collect();
        self.is_exact &= names.is_empty() || !inner.is_closed();
        if !names.is_empty() && !inner.is_closed() {
            gaps.extend(self.child("(names)", &Vec::from_iter(inner.all("propertyNames").chain([&*STRING])), &names));
        }
        gaps
    }

    fn member(&mut self, name: &str, inner: &Branch<'a>, outer: &Branch<'a>) -> Vec<Gap> {
        let [own, other] = [inner, outer].map(|branch| {
            branch.member(name, |pattern| {
                let matches = self.budget.spend(1).and_then(|()| self.patterns.matches(pattern, name));
                self.is_cut_short |= matches.is_none();
                matches == Some(true)
            })
        });
        self.budget.spend(inner.parts.len() + outer.parts.len());
        let (difference, unnamed) = match (inner.names.contains(name), outer.names.contains(name)) {
            (true, true) => return self.child(name, &own, &other),
            (true, false) => (Difference::OnlyInner, &other),
            (false, _) => (Difference::OnlyOuter, &own),
        };
        // A member that is new to a map had a schema before.
        let had_schema = unnamed.iter().any(|schema| schema.is_object() && !allows_all(schema));
        let is_new = difference.outcome(self.role) == Outcome::Note;
        let mut gaps = if is_new && had_schema { self.child(name, &own, &other) } else { Vec::new() };
        gaps.push(Gap { place: place(name), difference });
        gaps
    }

    fn dependents(&mut self, inner: &Branch<'a>, outer: &Branch<'a>) -> Vec<Gap> {
        let mut gaps = Vec::new();
        let own: BTreeMap<_, _> = inner.dependents().collect();
        // No caller sends a member that is new.
        let can_occur = |name: &&str| inner.names.contains(name) || !(inner.is_closed() || outer.names.contains(name));
        for (name, needs) in outer.dependents().filter(|(name, _)| can_occur(name)) {
            let own = own.get(name).copied();
            let known: HashSet<_> = own.map_or(&[][..], items).iter().filter_map(Value::as_str).collect();
            let needed = items(needs).iter().filter_map(Value::as_str);
            for needed in needed.filter(|it| !known.contains(it) && !inner.required.contains(it)) {
                gaps.push(allowed(format!("`{}` without `{}`", shorten(name, 60), shorten(needed, 60))));
            }
            if !needs.is_array() && !self.is_same(own, Some(needs)) {
                gaps.push(Gap::here(Difference::Undecided("has other `dependentSchemas`".to_owned())));
            }
        }
        gaps
    }
}

fn allowed(values: String) -> Gap {
    Gap::here(Difference::Values(values))
}

fn place(step: &str) -> String {
    format!("/{}", crate::verdict::subject(step))
}

/// The members that have one possible value, by which the variants of a union differ.
fn tags<'a>(document: &mut Document<'a>, branch: &Branch<'a>, has_variants: bool) -> BTreeMap<&'a str, String> {
    let tag = |name: &&'a str| match &*document.branches(&branch.member(name, |_| false))? {
        [Branch { values: Some(values), .. }] if values.len() == 1 => Some((*name, values.keys().next()?.clone())),
        _ => None,
    };
    branch.names.iter().filter(|_| has_variants).filter_map(tag).collect()
}

fn annotations(inner: &[Branch], outer: &[Branch]) -> Vec<Gap> {
    let changed = |keyword: &'static str| {
        let [own, other] = [inner, outer].map(|branches| {
            let stated = branches.iter().flat_map(|branch| branch.all(keyword));
            let written = |value: &Value| match keyword {
                "description" => value.as_str().map(str::to_owned),
                _ => Some(text(value)),
            };
            BTreeSet::from_iter(stated.filter_map(written))
        });
        let only = |one: &BTreeSet<String>, other| Vec::from_iter(one.difference(other).cloned()).join(" ").into();
        (own != other).then(|| Gap::here(Difference::Annotation(keyword, only(&own, &other), only(&other, &own))))
    };
    ANNOTATIONS.into_iter().filter(|_| !inner.is_empty() && !outer.is_empty()).filter_map(changed).collect()
}
