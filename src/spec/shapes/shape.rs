//! A shape, and the search for the first place where a value differs from it.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde_json::Value;

use crate::wire::{Members, pointer_step};

/// The members by which the protocol tells the branches of a union apart.
const DISCRIMINATORS: [&str; 4] = ["type", "method", "mode", "status"];
const LONGEST_QUOTE: usize = 40;

/// The first place where a value breaks its shape.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Departure {
    /// The official name of the innermost named type.
    pub type_name: &'static str,
    /// A JSON pointer into the value that was given.
    pub pointer: String,
    /// A phrase such as `lacks "mimeType"` or `is a string, not an integer`.
    pub problem: String,
}

#[derive(Debug, Clone)]
pub enum Shape {
    Scalar(Scalar),
    Words(Vec<&'static str>),
    Array { item: Box<Shape>, most: usize },
    Object { members: Vec<Member>, others: Option<Box<Shape>> },
    Union(Vec<Shape>),
    Named(&'static str, &'static Shape),
}

#[derive(Debug, Clone)]
pub struct Member {
    pub key: &'static str,
    pub required: bool,
    pub shape: Shape,
}

/// A shape with no parts.
#[derive(Debug, Clone, Copy)]
pub struct Scalar {
    noun: &'static str,
    admits: fn(&Value) -> bool,
}

impl Scalar {
    pub fn named(name: &str) -> Option<Self> {
        let (noun, admits): (_, fn(&Value) -> bool) = match name {
            "any" => ("anything", |_| true),
            "null" => ("null", Value::is_null),
            "boolean" => ("a boolean", Value::is_boolean),
            "string" => ("a string", Value::is_string),
            "object" => ("an object", Value::is_object),
            "number" => ("a number", Value::is_number),
            "integer" => ("an integer", is_integer),
            "count" => ("an integer from 0", |value| is_integer(value) && value.as_f64() >= Some(0.0)),
            "fraction" => ("a number from 0 to 1", |value| value.as_f64().is_some_and(|it| (0.0..=1.0).contains(&it))),
            _ => return None,
        };
        Some(Self { noun, admits })
    }
}

/// As JSON Schema has it, `1.0` is one.
pub fn is_integer(value: &Value) -> bool {
    value.as_f64().is_some_and(|number| number.fract() == 0.0)
}

impl Shape {
    /// A union in which no branch is itself a union.
    pub fn union(branches: impl Iterator<Item = Self>) -> Self {
        let mut branches: Vec<_> = branches.collect();
        if branches.len() == 1 {
            return branches.remove(0);
        }
        Self::Union(branches.iter().flat_map(Self::branches).cloned().collect())
    }

    pub fn unnamed(&self) -> &Self {
        if let Self::Named(_, shape) = self { shape.unnamed() } else { self }
    }

    pub fn branches(&self) -> &[Self] {
        if let Self::Union(branches) = self.unnamed() { branches } else { std::slice::from_ref(self) }
    }

    pub fn members(&self) -> &[Member] {
        if let Self::Object { members, .. } = self.unnamed() { members } else { &[] }
    }

    pub fn member(&self, key: &str) -> Option<&Member> {
        self.members().iter().find(|member| member.key == key)
    }

    pub fn words(&self) -> &[&'static str] {
        if let Self::Words(words) = self.unnamed() { words } else { &[] }
    }

    /// `owner` is the innermost named type around the value.
    pub fn check(&self, owner: &'static str, value: &Value) -> Result<(), Departure> {
        match (self, value) {
            (Self::Named(name, shape), _) => shape.check(name, value),
            (Self::Union(branches), _) => check_union(branches, owner, value),
            (Self::Object { members, others }, Value::Object(object)) => {
                members.iter().try_for_each(|member| member.check(owner, value))?;
                let Some(others) = others else { return Ok(()) };
                object.iter().try_for_each(|(key, value)| others.check(owner, value).map_err(|d| d.within(key)))
            }
            (Self::Array { most, .. }, Value::Array(items)) if items.len() > *most => {
                Err(Departure::new(owner, format!("has {} items, more than {most}", items.len())))
            }
            (Self::Array { item, .. }, Value::Array(items)) => (items.iter().enumerate())
                .try_for_each(|(at, value)| item.check(owner, value).map_err(|d| d.within(&at.to_string()))),
            _ if self.is_kind_of(value) => Ok(()),
            _ => Err(unlike([self], owner, value)),
        }
    }

    /// Whether the value fits, leaving its members and items aside.
    fn is_kind_of(&self, value: &Value) -> bool {
        match self {
            Self::Scalar(scalar) => (scalar.admits)(value),
            Self::Words(words) => value.as_str().is_some_and(|word| words.contains(&word)),
            Self::Array { .. } => value.is_array(),
            Self::Object { .. } => value.is_object(),
            Self::Union(branches) => branches.iter().any(|branch| branch.is_kind_of(value)),
            Self::Named(_, shape) => shape.is_kind_of(value),
        }
    }

    fn nouns(&self) -> Vec<String> {
        match self {
            Self::Scalar(scalar) => vec![scalar.noun.to_owned()],
            Self::Words(words) => words.iter().map(|word| format!("{word:?}")).collect(),
            Self::Array { .. } => vec!["an array".to_owned()],
            Self::Object { .. } => vec!["an object".to_owned()],
            Self::Union(branches) => branches.iter().flat_map(Self::nouns).collect(),
            Self::Named(_, shape) => shape.nouns(),
        }
    }
}

impl Member {
    fn check(&self, owner: &'static str, object: &Value) -> Result<(), Departure> {
        match object.member(self.key) {
            Some(value) => self.shape.check(owner, value).map_err(|departure| departure.within(self.key)),
            None if self.required => Err(Departure::new(owner, format!("lacks {:?}", self.key))),
            None => Ok(()),
        }
    }
}

impl Departure {
    pub(super) fn new(type_name: &'static str, problem: impl Into<String>) -> Self {
        Self { type_name, pointer: String::new(), problem: problem.into() }
    }

    fn within(mut self, key: &str) -> Self {
        self.pointer.insert_str(0, &pointer_step(key));
        self
    }
}

/// Reports the error of the branch that the sender most likely meant.
fn check_union(branches: &[Shape], owner: &'static str, value: &Value) -> Result<(), Departure> {
    let mut meant: Vec<_> = branches.iter().filter(|branch| branch.is_kind_of(value)).collect();
    if meant.is_empty() {
        return Err(unlike(branches, owner, value));
    }
    if let Some(key) = DISCRIMINATORS.into_iter().find(|key| meant.iter().all(|branch| branch.member(key).is_some())) {
        let tag = value.member(key);
        let admits = |member: &Member| tag.map_or(!member.required, |tag| member.shape.is_kind_of(tag));
        meant.retain(|branch| branch.member(key).is_some_and(admits));
        if meant.is_empty() {
            let tags = branches.iter().filter_map(|branch| Some(&branch.member(key)?.shape));
            let lacking = || Departure::new(owner, format!("lacks {key:?}"));
            return Err(tag.map_or_else(lacking, |tag| unlike(tags, owner, tag).within(key)));
        }
    }
    let mut departures = Vec::new();
    for branch in meant {
        let Err(departure) = branch.check(owner, value) else { return Ok(()) };
        let known = branch.members().iter().filter(|member| value.get(member.key).is_some()).count();
        departures.push((Reverse((known, departure.pointer.matches('/').count())), departure));
    }
    departures.sort_by_key(|(likeness, _)| *likeness);
    let (best, mut departure) = departures.remove(0);
    for (_, rival) in departures.iter().filter(|(likeness, rival)| *likeness == best && rival.pointer.is_empty()) {
        if let Some(key) = rival.problem.strip_prefix("lacks ").filter(|key| !departure.problem.contains(key)) {
            departure.problem += &format!(" or {key}");
        }
    }
    Err(departure)
}

fn unlike<'a>(shapes: impl IntoIterator<Item = &'a Shape>, owner: &'static str, value: &Value) -> Departure {
    let mut seen = HashSet::new();
    let mut nouns: Vec<_> =
        shapes.into_iter().flat_map(Shape::nouns).filter(|noun| seen.insert(noun.clone())).collect();
    let last = nouns.pop().unwrap_or_default();
    let expected = if nouns.is_empty() { last } else { format!("{} or {last}", nouns.join(", ")) };
    let actual = match value {
        // Only where a keyword belongs, since any other string may be the user's content.
        Value::String(word) if expected.starts_with('"') && word.len() <= LONGEST_QUOTE => format!("{word:?}"),
        Value::String(_) => "a string".to_owned(),
        Value::Array(_) => "an array".to_owned(),
        Value::Object(_) => "an object".to_owned(),
        short => short.to_string(),
    };
    Departure::new(owner, format!("is {actual}, not {expected}"))
}
