//! Schema objects that hold together, read as one. Drafts 4 to 2020-12 all read alike.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde_json::{Map, Value};
use strum::VariantArray;

use crate::wire::path::{children, items, members};

pub type Keywords = Map<String, Value>;

/// The types of JSON Schema, with `number` split so that no two overlap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Kind {
    String,
    Integer,
    Fraction,
    Boolean,
    Array,
    Object,
    Null,
}

impl Kind {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::String(_) => Self::String,
            Value::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => Self::Integer,
            Value::Number(_) => Self::Fraction,
            Value::Bool(_) => Self::Boolean,
            Value::Array(_) => Self::Array,
            Value::Object(_) => Self::Object,
            Value::Null => Self::Null,
        }
    }

    /// Its name as a `type`, and in a sentence.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::String => ("string", "strings"),
            Self::Integer => ("integer", "integers"),
            Self::Fraction => ("number", "fractions"),
            Self::Boolean => ("boolean", "booleans"),
            Self::Array => ("array", "arrays"),
            Self::Object => ("object", "objects"),
            Self::Null => ("null", "null"),
        }
    }

    fn is_allowed_by(self, part: &Keywords) -> bool {
        let Some(stated) = part.get("type") else { return true };
        let names = || items(stated).iter().chain([stated]).filter_map(Value::as_str);
        let is_stated = |kind: Self| names().any(|name| name.eq_ignore_ascii_case(kind.names().0));
        // A schema with a made-up type is invalid, but its other keywords are still worth comparing.
        if !Self::VARIANTS.iter().copied().any(is_stated) {
            return true;
        }
        let is_named = is_stated(self) || (self == Self::Integer && is_stated(Self::Fraction));
        let is_whole = part.get("multipleOf").is_some_and(|step| Self::of(step) == Self::Integer);
        let is_nullable = part.get("nullable").is_some_and(|nullable| nullable == true);
        (is_named && !(self == Self::Fraction && is_whole)) || (self == Self::Null && is_nullable)
    }
}

pub struct Branch<'a> {
    pub parts: Vec<&'a Keywords>,
    /// The references that lead out of the schema, or nowhere.
    pub unresolved: Vec<&'a str>,
    pub kinds: Vec<Kind>,
    /// From `const` and `enum`, by their `text`.
    pub values: Option<BTreeMap<String, &'a Value>>,
    pub names: BTreeSet<&'a str>,
    pub required: BTreeSet<&'a str>,
    /// In proportion to the work of reading it once.
    pub size: usize,
}

pub fn allows_all(schema: &Value) -> bool {
    schema == true || schema.as_object().is_some_and(Map::is_empty)
}

/// The same for two values that JSON Schema takes for equal.
pub fn text(value: &Value) -> String {
    match value.as_f64() {
        Some(number) if value.is_f64() && number.fract() == 0.0 => number.to_string(),
        _ => value.to_string(),
    }
}

impl<'a> Branch<'a> {
    pub fn new(parts: Vec<&'a Keywords>, unresolved: Vec<&'a str>) -> Self {
        let all = |key: &'static str| parts.iter().filter_map(move |part| part.get(key));
        let is_allowed = |kind: &Kind| parts.iter().all(|part| kind.is_allowed_by(part));
        let kinds: Vec<_> = Kind::VARIANTS.iter().copied().filter(is_allowed).collect();
        let by_text = |list: &'a [Value]| -> BTreeMap<_, _> {
            list.iter().filter(|value| kinds.contains(&Kind::of(value))).map(|value| (text(value), value)).collect()
        };
        let lists = all("const").map(std::slice::from_ref).chain(all("enum").map(items)).map(by_text);
        let values = lists.reduce(|one, other| one.into_iter().filter(|(key, _)| other.contains_key(key)).collect());
        let named = all("properties").flat_map(members).filter(|(_, schema)| *schema != false);
        let names = named.map(|(name, _)| name).collect();
        let required = all("required").flat_map(items).filter_map(Value::as_str).collect();
        let keywords = parts.iter().flat_map(|part| part.iter());
        let read = keywords.filter(|(key, _)| !["$defs", "definitions", "anyOf", "oneOf"].contains(&key.as_str()));
        let size = read.map(|(_, value)| 1 + children(value).count() + value.as_str().map_or(0, str::len) / 256).sum();
        Self { parts, unresolved, kinds, values, names, required, size }
    }

    /// The value of a keyword in each part that has it.
    pub fn all(&self, key: &'static str) -> impl Iterator<Item = &'a Value> {
        self.parts.iter().filter_map(move |part| part.get(key))
    }

    pub fn range(&self, min: &'static str, max: &'static str) -> RangeInclusive<usize> {
        let sizes = |key| self.all(key).filter_map(Value::as_f64).map(|size| size as usize);
        sizes(min).max().unwrap_or(0)..=sizes(max).min().unwrap_or(usize::MAX)
    }

    /// The schemas of a member. `matches` says whether a pattern matches its name.
    pub fn member(&self, name: &str, mut matches: impl FnMut(&'a str) -> bool) -> Vec<&'a Value> {
        let mut schemas = Vec::new();
        for part in &self.parts {
            let before = schemas.len();
            schemas.extend(part.get("properties").and_then(|properties| properties.get(name)));
            let patterns = part.get("patternProperties").into_iter().flat_map(members);
            schemas.extend(patterns.filter(|(pattern, _)| matches(pattern)).map(|(_, schema)| schema));
            schemas.extend(part.get("additionalProperties").filter(|_| schemas.len() == before));
        }
        if schemas.is_empty() { self.others() } else { schemas }
    }

    /// The schemas of the members that neither a name nor a pattern covers.
    pub fn others(&self) -> Vec<&'a Value> {
        let stated: Vec<_> = self.all("additionalProperties").collect();
        if stated.is_empty() { self.all("unevaluatedProperties").collect() } else { stated }
    }

    pub fn is_closed(&self) -> bool {
        self.others().into_iter().any(|schema| schema == false)
    }

    pub fn member_patterns(&self) -> BTreeMap<&'a str, Vec<&'a Value>> {
        let mut patterns = BTreeMap::<_, Vec<_>>::new();
        for (pattern, schema) in self.all("patternProperties").flat_map(members) {
            patterns.entry(pattern).or_default().push(schema);
        }
        patterns
    }

    pub fn member_count(&self) -> RangeInclusive<usize> {
        let stated = self.range("minProperties", "maxProperties");
        let is_limited = self.is_closed() && self.member_patterns().is_empty();
        self.required.len().max(*stated.start())
            ..=if is_limited { self.names.len() } else { usize::MAX }.min(*stated.end())
    }

    /// Each member that depends on another, with the names or the schema that it needs.
    pub fn dependents(&self) -> impl Iterator<Item = (&'a str, &'a Value)> {
        ["dependentRequired", "dependentSchemas", "dependencies"]
            .into_iter()
            .flat_map(|key| self.all(key))
            .flat_map(members)
    }

    /// How many items have a schema of their own.
    pub fn tuple_length(&self) -> usize {
        self.parts.iter().map(|part| tuple(part).len()).max().unwrap_or(0)
    }

    pub fn item(&self, index: usize) -> Vec<&'a Value> {
        let rest = |part: &'a Keywords| match part.get("items") {
            Some(Value::Array(_)) => part.get("additionalItems"),
            items => items,
        };
        let stated: Vec<_> = self.parts.iter().filter_map(|part| tuple(part).get(index).or(rest(part))).collect();
        if stated.is_empty() { self.all("unevaluatedItems").collect() } else { stated }
    }

    pub fn item_count(&self) -> RangeInclusive<usize> {
        let stated = self.range("minItems", "maxItems");
        let length = self.tuple_length();
        let is_closed = self.item(length).into_iter().any(|schema| schema == false);
        *stated.start()..=if is_closed { length } else { usize::MAX }.min(*stated.end())
    }
}

fn tuple(part: &Keywords) -> &[Value] {
    part.get("prefixItems").or(part.get("items")).map_or(&[], items)
}
