//! Patterns over JSON values. Objects match as subsets, and numbers by value; operators are a small closed set.

use std::fmt;

use regex::Regex;
use serde_json::{Map, Number, Value};

use super::template::{ABSENT, PRESENT, unescape};
use crate::spec::json_schema::Schema;
use crate::verdict::brief;

pub const OPERATORS: [&str; 15] = [
    "$type",
    "$any",
    "$all",
    "$not",
    "$each",
    "$some",
    "$regex",
    "$fits",
    "$equals",
    "$like",
    "$same",
    "$distinct",
    "$length",
    "$min",
    "$max",
];

/// Where a value differs from a pattern.
#[derive(Debug, Clone, PartialEq)]
pub struct Mismatch {
    pub path: Vec<String>,
    pub expected: String,
    pub actual: Option<Value>,
}

impl Mismatch {
    fn within(mut self, key: impl ToString) -> Self {
        self.path.insert(0, key.to_string());
        self
    }
}

pub fn matches(pattern: &Value, value: &Value) -> bool {
    compare(pattern, Some(value)).is_ok()
}

/// Compares a value, which may be missing, with a pattern whose variables are already filled in.
pub fn compare(pattern: &Value, value: Option<&Value>) -> Result<(), Mismatch> {
    let holds = match (pattern, value) {
        (Value::String(word), _) if word == ABSENT => value.is_none(),
        (Value::String(word), _) if word == PRESENT => value.is_some(),
        (Value::String(text), Some(Value::String(actual))) => unescape(text) == actual,
        (Value::Object(members), _) => return compare_members(pattern, members, value),
        (Value::Array(patterns), Some(Value::Array(items))) if patterns.len() == items.len() => {
            let mut pairs = patterns.iter().zip(items).enumerate();
            return pairs.try_for_each(|(at, (pattern, item))| compare(pattern, Some(item)).map_err(|m| m.within(at)));
        }
        (Value::Number(_), Some(actual @ Value::Number(_))) => canonical(pattern) == canonical(actual),
        _ => value == Some(pattern),
    };
    ensure(holds, pattern, value)
}

fn ensure(holds: bool, pattern: &Value, value: Option<&Value>) -> Result<(), Mismatch> {
    if holds {
        return Ok(());
    }
    Err(Mismatch { path: Vec::new(), expected: Described(pattern).to_string(), actual: value.cloned() })
}

fn compare_members(pattern: &Value, members: &Map<String, Value>, value: Option<&Value>) -> Result<(), Mismatch> {
    let only_operators = !members.is_empty() && members.keys().all(|key| is_operator(key));
    ensure(only_operators || value.is_some_and(Value::is_object), pattern, value)?;
    for (key, operand) in members {
        if !is_operator(key) {
            let key = unescape(key);
            compare(operand, value.and_then(|value| value.get(key))).map_err(|m| m.within(key))?;
        } else if !apply(key, operand, value)? {
            ensure(false, &Value::from_iter([(key.clone(), operand.clone())]), value)?;
        }
    }
    Ok(())
}

fn is_operator(key: &str) -> bool {
    OPERATORS.contains(&key)
}

/// Whether an operator holds, or the deeper mismatch that explains why it does not.
fn apply(operator: &str, operand: &Value, value: Option<&Value>) -> Result<bool, Mismatch> {
    let operands = || operand.as_array().into_iter().flatten();
    Ok(match (operator, value) {
        ("$not", _) => compare(operand, value).is_err(),
        ("$any", _) => operands().any(|pattern| compare(pattern, value).is_ok()),
        ("$all", _) => operands().try_for_each(|pattern| compare(pattern, value)).map(|()| true)?,
        (_, None) => false,
        ("$type", Some(value)) => operand == type_of(value) || (operand == "number" && value.is_number()),
        ("$each", Some(value)) => match children(value) {
            Some(mut all) => all
                .try_for_each(|(at, child)| compare(operand, Some(child)).map_err(|m| m.within(at)))
                .map(|()| true)?,
            None => false,
        },
        ("$some", Some(value)) => children(value).is_some_and(|mut all| all.any(|(_, child)| matches(operand, child))),
        ("$regex", Some(Value::String(text))) => {
            operand.as_str().and_then(|source| Regex::new(source).ok()).is_some_and(|regex| regex.is_match(text))
        }
        ("$fits", Some(value)) => Schema::compile(&literal(operand)).is_ok_and(|schema| schema.accepts(value)),
        ("$equals", Some(value)) => canonical(&literal(operand)) == canonical(value),
        ("$like", Some(value)) => without_meta(canonical(&literal(operand))) == without_meta(canonical(value)),
        ("$same", Some(value)) => value.is_array() && sorted(&literal(operand)) == sorted(value),
        ("$distinct", Some(value)) => value.is_array() && *operand == sorted(value).windows(2).all(|w| w[0] != w[1]),
        ("$length", Some(value)) => length(value).is_some_and(|length| matches(operand, &length.into())),
        ("$min", Some(Value::Number(number))) => number.as_f64() >= operand.as_f64(),
        ("$max", Some(Value::Number(number))) => number.as_f64() <= operand.as_f64(),
        _ => false,
    })
}

fn literal(operand: &Value) -> Value {
    super::template::plain(operand.clone())
}

fn children(value: &Value) -> Option<Box<dyn Iterator<Item = (String, &Value)> + '_>> {
    match value {
        Value::Array(items) => Some(Box::new(items.iter().enumerate().map(|(at, item)| (at.to_string(), item)))),
        Value::Object(members) => Some(Box::new(members.iter().map(|(key, member)| (key.clone(), member)))),
        _ => None,
    }
}

/// A copy in which each whole number is an integer, however it was written.
fn canonical(value: &Value) -> Value {
    match value {
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|float| float.fract() == 0.0);
            Value::Number(whole.and_then(|whole| Number::from_i128(whole as i128)).unwrap_or_else(|| number.clone()))
        }
        Value::Array(items) => items.iter().map(canonical).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| (key, canonical(member))).collect(),
        other => other.clone(),
    }
}

fn without_meta(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_meta).collect(),
        Value::Object(members) => members
            .into_iter()
            .filter(|(key, _)| key != "_meta")
            .map(|(key, member)| (key, without_meta(member)))
            .collect(),
        other => other,
    }
}

fn sorted(list: &Value) -> Vec<String> {
    let mut list = canonical(list);
    list.sort_all_objects();
    let mut texts: Vec<_> = list.as_array().into_iter().flatten().map(Value::to_string).collect();
    texts.sort();
    texts
}

fn length(value: &Value) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.chars().count()),
        Value::Array(items) => Some(items.len()),
        Value::Object(members) => Some(members.len()),
        _ => None,
    }
}

pub const TYPES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];

pub fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// A pattern in words.
pub struct Described<'a>(pub &'a Value);

impl fmt::Display for Described<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Value::String(word) if word == ABSENT => f.write_str("nothing"),
            Value::String(word) if word == PRESENT => f.write_str("present"),
            Value::Object(members) if members.is_empty() => f.write_str("an object"),
            Value::Object(members) => {
                let parts: Vec<_> = members.iter().map(|(key, operand)| describe_member(key, operand)).collect();
                f.write_str(&parts.join(" with "))
            }
            Value::Array(patterns) => write!(f, "[{}]", describe_all(patterns, ", ")),
            other => write!(f, "{}", literal(other)),
        }
    }
}

fn describe_all(patterns: &[Value], separator: &str) -> String {
    patterns.iter().map(|pattern| Described(pattern).to_string()).collect::<Vec<_>>().join(separator)
}

fn describe_member(key: &str, operand: &Value) -> String {
    let inner = Described(operand);
    match (key, operand) {
        ("$type", Value::String(name)) => format!("any {name}"),
        ("$any", Value::Array(patterns)) => describe_all(patterns, " or "),
        ("$all", Value::Array(patterns)) => describe_all(patterns, " and "),
        ("$not", _) => format!("anything but {inner}"),
        ("$each", _) => format!("only items with {inner}"),
        ("$some", _) => format!("an item with {inner}"),
        ("$regex", Value::String(source)) => format!("text matching /{source}/"),
        ("$fits", _) => "a value that fits the schema".to_owned(),
        ("$equals", _) => format!("exactly {}", brief(&literal(operand))),
        ("$like", _) => format!("{}, apart from _meta", brief(&literal(operand))),
        ("$same", _) => format!("the items {}", brief(&literal(operand))),
        ("$distinct", _) => if *operand == true { "no repeated item" } else { "a repeated item" }.to_owned(),
        ("$length", _) => format!("length {inner}"),
        ("$min", _) => format!("at least {inner}"),
        ("$max", _) => format!("at most {inner}"),
        (_, Value::String(word)) if word == ABSENT => format!("no {}", unescape(key)),
        (_, Value::Object(members)) if members.is_empty() => unescape(key).to_owned(),
        _ => format!("{} {inner}", unescape(key)),
    }
}
