//! Compares the constraints on numbers, strings and sizes.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use regex_syntax::ParserBuilder;
use regex_syntax::hir::Look;
use serde_json::{Value, json};

use super::branch::{Branch, Kind};
use super::counterexample;
use super::gap::Difference;
use super::inclusion::{self, Inclusion};
use crate::spec::json_schema::Schema;
use crate::verdict::{counted, shorten};

/// Schema libraries state this for every integer, and callers cannot count on more.
const LARGEST_SAFE: f64 = 9_007_199_254_740_991.0;
/// The formats that say how wide an integer is.
const WIDTHS: [(&str, f64, f64); 6] = [
    ("int8", -128.0, 127.0),
    ("int16", -32_768.0, 32_767.0),
    ("int32", -2_147_483_648.0, 2_147_483_647.0),
    ("uint8", 0.0, 255.0),
    ("uint16", 0.0, 65_535.0),
    ("uint32", 0.0, 4_294_967_295.0),
];
/// Each format with others that include it.
const WIDER_FORMATS: [(&str, &[&str]); 5] = [
    ("uri", &["uri-reference", "iri", "iri-reference"]),
    ("uri-reference", &["iri-reference"]),
    ("iri", &["iri-reference"]),
    ("email", &["idn-email"]),
    ("hostname", &["idn-hostname"]),
];
/// How many patterns one comparison compiles, since each may take milliseconds.
const MAX_PATTERNS: usize = 64;

/// An upper bound. A lower bound is the upper bound of the negated numbers.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Bound {
    limit: f64,
    is_included: bool,
}

impl Bound {
    /// `sign` is 1 for the maximum, and -1 for the minimum.
    fn of(branch: &Branch, sign: f64) -> Self {
        let [inclusive, exclusive] =
            if sign > 0.0 { ["maximum", "exclusiveMaximum"] } else { ["minimum", "exclusiveMinimum"] };
        let mut bounds = Vec::new();
        for part in &branch.parts {
            let number = |key| part.get(key).and_then(Value::as_f64);
            let is_included = part.get(exclusive).is_none_or(|flag| flag != true);
            bounds.extend(number(inclusive).map(|limit| (limit, is_included)));
            bounds.extend(number(exclusive).map(|limit| (limit, false)));
            let width = WIDTHS.iter().find(|(name, ..)| part.get("format").is_some_and(|format| format == name));
            bounds.extend(width.map(|(_, min, max)| (if sign > 0.0 { *max } else { *min }, true)));
        }
        let bounds = bounds.into_iter().map(|(limit, is_included)| Self { limit: limit * sign, is_included });
        let none = Self { limit: f64::INFINITY, is_included: true };
        bounds.filter(|it| it.limit < LARGEST_SAFE).fold(none, |one, other| if other < one { other } else { one })
    }

    /// Written so that two bounds which allow the same numbers of this kind are equal.
    fn for_kind(self, kind: Kind) -> Self {
        match kind {
            Kind::Integer if self.is_included => Self { limit: self.limit.floor(), ..self },
            Kind::Integer => Self { limit: self.limit.ceil() - 1.0, is_included: true },
            _ => Self { is_included: self.is_included || self.limit.fract() == 0.0, ..self },
        }
    }
}

fn steps(branch: &Branch) -> Vec<f64> {
    branch.all("multipleOf").filter_map(Value::as_f64).collect()
}

fn is_multiple(number: f64, step: f64) -> bool {
    let quotient = number / step;
    (quotient - quotient.round()).abs() <= quotient.abs() * 1e-12
}

/// The integers that a branch allows, if they are few.
pub fn few_integers(branch: &Branch) -> Option<Vec<Value>> {
    let [below, max] = [-1.0, 1.0].map(|sign| Bound::of(branch, sign).for_kind(Kind::Integer).limit);
    let all = (max + below <= 256.0).then_some(-below as i64..=max as i64)?;
    let steps = steps(branch);
    Some(all.filter(|number| steps.iter().all(|step| is_multiple(*number as f64, *step))).map(Value::from).collect())
}

pub fn numbers(inner: &Branch, outer: &Branch, kind: Kind) -> Vec<Difference> {
    let mut values = Vec::new();
    for (sign, beyond, or) in [(-1.0, "below", "less"), (1.0, "above", "more")] {
        let bound = Bound::of(outer, sign);
        if Bound::of(inner, sign).for_kind(kind) > bound.for_kind(kind) {
            let limit = bound.limit * sign;
            values.push(match bound.is_included {
                true => format!("numbers {beyond} {limit}"),
                false => format!("numbers of {limit} or {or}"),
            });
        }
    }
    let mut own = steps(inner);
    own.extend((kind == Kind::Integer).then_some(1.0));
    for step in steps(outer).into_iter().filter(|step| !own.iter().any(|own| is_multiple(*own, *step))) {
        values.push(format!("numbers that are no multiple of {step}"));
    }
    values.into_iter().map(Difference::Values).collect()
}

/// `what` are strings, arrays or objects, and `unit` is what they hold.
pub fn sizes(inner: RangeInclusive<usize>, outer: RangeInclusive<usize>, what: &str, unit: &str) -> Vec<Difference> {
    let fewer = (inner.start() < outer.start()).then(|| match outer.start() {
        1 => format!("empty {what}"),
        least => format!("{what} of fewer than {}", counted(*least, unit)),
    });
    let more = (inner.end() > outer.end()).then(|| format!("{what} of more than {}", counted(*outer.end(), unit)));
    fewer.into_iter().chain(more).map(Difference::Values).collect()
}

fn patterns<'a>(branch: &Branch<'a>) -> Vec<&'a str> {
    branch.all("pattern").filter_map(Value::as_str).collect()
}

fn formats<'a>(branch: &Branch<'a>) -> Vec<&'a str> {
    let stated = ["format", "contentEncoding", "contentMediaType"].into_iter().flat_map(|key| branch.all(key));
    stated.filter_map(Value::as_str).collect()
}

/// The stated lengths, narrowed by those that the patterns can match.
fn possible_lengths(branch: &Branch) -> RangeInclusive<usize> {
    let (mut least, mut most) = branch.range("minLength", "maxLength").into_inner();
    for pattern in patterns(branch) {
        // Read as bytes, each class counts as one character.
        let Ok(parsed) = ParserBuilder::new().unicode(false).utf8(false).build().parse(pattern) else { continue };
        let facts = parsed.properties();
        let is_anchored = facts.look_set_prefix().contains(Look::Start) && facts.look_set_suffix().contains(Look::End);
        least = least.max(facts.minimum_len().filter(|_| pattern.is_ascii()).unwrap_or(0));
        most = most.min(facts.maximum_len().filter(|_| is_anchored).unwrap_or(usize::MAX));
    }
    least..=most
}

#[derive(Default)]
pub struct Patterns<'a> {
    compiled: HashMap<&'a str, Option<Schema>>,
    compared: HashMap<(String, &'a str), Option<Difference>>,
}

impl<'a> Patterns<'a> {
    pub fn matches(&mut self, pattern: &'a str, text: &str) -> Option<bool> {
        if self.compiled.len() < MAX_PATTERNS {
            self.compiled.entry(pattern).or_insert_with(|| Schema::compile(&json!({"pattern": pattern})).ok());
        }
        self.compiled.get(pattern)?.as_ref()?.decide(&text.into())
    }

    /// Whether the constraints on numbers and strings allow a value, if that is known.
    pub fn admit(&mut self, branch: &Branch<'a>, value: &Value) -> Option<bool> {
        match value {
            _ if !branch.kinds.contains(&Kind::of(value)) => Some(false),
            Value::Number(number) => {
                let number = number.as_f64()?;
                let is_within =
                    |sign: f64| Bound { limit: number * sign, is_included: true } <= Bound::of(branch, sign);
                Some(is_within(1.0) && is_within(-1.0) && steps(branch).iter().all(|step| is_multiple(number, *step)))
            }
            Value::String(text) if !branch.range("minLength", "maxLength").contains(&text.chars().count()) => {
                Some(false)
            }
            Value::String(text) => {
                patterns(branch).into_iter().try_fold(true, |all, it| Some(all && self.matches(it, text)?))
            }
            Value::Array(_) | Value::Object(_) => None,
            Value::Bool(_) | Value::Null => Some(true),
        }
    }

    pub fn strings(&mut self, inner: &Branch<'a>, outer: &Branch<'a>) -> Vec<Difference> {
        let lengths = |own| sizes(own, outer.range("minLength", "maxLength"), "strings", "character");
        let mut differences = lengths(inner.range("minLength", "maxLength"));
        if !differences.is_empty() {
            differences = lengths(possible_lengths(inner));
        }
        let own = formats(inner);
        let wider = WIDER_FORMATS.iter().filter(|(format, _)| own.contains(format)).flat_map(|(_, wider)| *wider);
        for format in formats(outer).iter().filter(|it| !own.iter().chain(wider.clone()).any(|other| other == *it)) {
            differences.push(Difference::Values(format!("strings that are no `{}`", shorten(format, 60))));
        }
        let own = patterns(inner);
        for pattern in patterns(outer).into_iter().filter(|pattern| !own.contains(pattern)) {
            differences.extend(self.mismatch(inner, pattern));
        }
        differences
    }

    /// Nothing if the pattern matches each string that the branch allows.
    fn mismatch(&mut self, branch: &Branch<'a>, pattern: &'a str) -> Option<Difference> {
        let keys = ["minLength", "maxLength", "pattern", "format"];
        let parts = keys.into_iter().flat_map(|key| branch.all(key).map(move |value| json!({key: value})));
        let schema = json!({"allOf": Vec::from_iter(parts.chain([json!({"type": "string"})]))});
        let undecided = Difference::Undecided("has another pattern".to_owned());
        let search = || {
            let example = match inclusion::decide(&patterns(branch), branch.range("minLength", "maxLength"), pattern) {
                Some(Inclusion::Holds) => return None,
                // The automata know nothing of formats.
                Some(Inclusion::Fails(text)) if formats(branch).is_empty() => Some(text.into()),
                _ => counterexample(&schema, &json!({"pattern": pattern})).map(|(value, _)| value),
            };
            Some(example.map_or(undecided.clone(), |value| {
                let [value, pattern] = [&value.to_string(), pattern].map(|text| shorten(text, 60));
                Difference::Values(format!("strings such as {value}, which `{pattern}` does not match"))
            }))
        };
        let key = (schema.to_string(), pattern);
        if self.compared.len() < MAX_PATTERNS {
            self.compared.entry(key.clone()).or_insert_with(search);
        }
        self.compared.get(&key).cloned().unwrap_or(Some(undecided))
    }
}
