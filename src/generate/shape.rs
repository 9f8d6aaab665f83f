//! The keywords of one branch of a schema, merged into one flat description. Drafts 4 to 2020-12 all read alike.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use serde_json::Value;
use strum::VariantArray;

use super::branch::Keywords;
use super::format::Format;
use super::number::Bounds;
use super::pattern::Pattern;
use crate::wire::path;

pub type Id = usize;
/// The node that allows everything.
pub const ANY: Id = 0;

const MAX_PATTERNS: usize = 256;

/// Gives each combination of subschemas one node, and compiles each pattern once.
#[derive(Default)]
pub struct Reader<'a> {
    ids: HashMap<Vec<*const Value>, Id>,
    /// The subschemas of each node.
    pub queue: Vec<Vec<&'a Value>>,
    patterns: HashMap<&'a str, Option<Pattern>>,
    pub work: usize,
}

impl<'a> Reader<'a> {
    pub fn node(&mut self, mut schemas: Vec<&'a Value>) -> Id {
        self.work += 1 + schemas.len();
        schemas.retain(|schema| **schema != true && !schema.as_object().is_some_and(|keywords| keywords.is_empty()));
        let key = schemas.iter().map(|schema| std::ptr::from_ref(*schema)).collect();
        *self.ids.entry(key).or_insert_with(|| {
            self.queue.push(schemas);
            self.queue.len() - 1
        })
    }

    pub fn pattern(&mut self, source: &'a str) -> Option<Pattern> {
        self.work += 1;
        if self.patterns.len() < MAX_PATTERNS {
            self.patterns.entry(source).or_insert_with(|| Pattern::parse(source));
        }
        self.patterns.get(source)?.clone()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, strum::EnumString, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Type {
    #[default]
    String,
    Integer,
    Number,
    Boolean,
    Object,
    Array,
    Null,
}

impl Type {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::String(_) => Self::String,
            Value::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => Self::Integer,
            Value::Number(_) => Self::Number,
            Value::Bool(_) => Self::Boolean,
            Value::Object(_) => Self::Object,
            Value::Array(_) => Self::Array,
            Value::Null => Self::Null,
        }
    }

    /// The type that a keyword is about.
    fn implied_by(keyword: &str) -> Option<Self> {
        match keyword {
            "properties" | "required" | "additionalProperties" | "patternProperties" => Some(Self::Object),
            "items" | "prefixItems" | "contains" | "minItems" | "maxItems" => Some(Self::Array),
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => Some(Self::Number),
            "pattern" | "minLength" | "maxLength" => Some(Self::String),
            _ => None,
        }
    }
}

pub struct Member {
    pub name: String,
    pub node: Id,
    pub required: bool,
    /// What the name suggests, for a schema that states no format.
    pub format: Option<Format>,
    /// Members that must be present when this one is.
    pub needs: Vec<String>,
}

pub struct Shape {
    pub types: Vec<Type>,
    /// From `const` and `enum`.
    pub choices: Option<Vec<Value>>,
    /// From `default` and `examples`.
    pub hints: Vec<Value>,
    pub has_default: bool,
    pub bounds: Bounds,
    pub length: RangeInclusive<usize>,
    pub patterns: Vec<Pattern>,
    pub format: Option<Format>,
    pub item_count: RangeInclusive<usize>,
    pub unique: bool,
    /// The first items, from `prefixItems` and `contains`.
    pub prefix: Vec<Id>,
    pub items: Id,
    pub member_count: RangeInclusive<usize>,
    pub members: Vec<Member>,
    /// The names and the values of members that are not listed.
    pub extras: Vec<(Option<Pattern>, Id)>,
    pub extra_names: Id,
}

impl Shape {
    pub fn read<'a>(branch: &[&'a Keywords], reader: &mut Reader<'a>) -> Self {
        let all = |key: &'static str| branch.iter().filter_map(move |keywords| keywords.get(key));
        let sizes = |key| all(key).filter_map(Value::as_f64).map(|size| size as usize);
        let range = |min, max| sizes(min).max().unwrap_or(0)..=sizes(max).min().unwrap_or(usize::MAX);
        let types = read_types(branch);
        let allowed = all("const").map(std::slice::from_ref).chain(all("enum").map(path::items)).map(<[Value]>::to_vec);
        let mut choices = allowed.reduce(|left, right| {
            let right: HashSet<Value> = right.into_iter().collect();
            left.into_iter().filter(|choice| right.contains(choice)).collect()
        });
        if let Some(choices) = choices.as_mut().filter(|_| all("type").next().is_some()) {
            choices.retain(|choice| types.contains(&Type::of(choice)));
        }
        let hints = all("default").chain(all("examples").flat_map(path::items)).chain(all("example"));
        let (prefix, items, contained) = read_items(branch, reader);
        let item_count = range("minItems", "maxItems");
        Self {
            types,
            choices,
            hints: hints.filter(|hint| !hint.is_null()).take(8).cloned().collect(),
            has_default: all("default").next().is_some(),
            bounds: Bounds::read(branch),
            length: range("minLength", "maxLength"),
            patterns: all("pattern").filter_map(|pattern| reader.pattern(pattern.as_str()?)).collect(),
            format: all("format").chain(all("contentEncoding")).find_map(|name| name.as_str()?.parse().ok()),
            item_count: contained.max(*item_count.start())..=*item_count.end(),
            unique: all("uniqueItems").any(|unique| unique == true),
            prefix,
            items,
            member_count: range("minProperties", "maxProperties"),
            members: read_members(branch, reader),
            extras: read_extras(branch, reader),
            extra_names: reader.node(all("propertyNames").collect()),
        }
    }

    /// Whether the keywords that need no look inside the value allow it.
    pub fn admits(&self, value: &Value) -> bool {
        if let Some(choices) = &self.choices {
            return choices.contains(value);
        }
        self.types.contains(&Type::of(value))
            && match value {
                Value::String(text) => self.admits_text(text),
                Value::Number(number) => self.bounds.admits(number),
                Value::Array(items) => self.item_count.contains(&items.len()),
                _ => true,
            }
    }

    pub fn admits_text(&self, text: &str) -> bool {
        self.length.contains(&text.chars().count()) && self.patterns.iter().all(|pattern| pattern.matches(text))
    }

    pub fn item(&self, index: usize) -> Id {
        self.prefix.get(index).copied().unwrap_or(self.items)
    }
}

fn read_types(branch: &[&Keywords]) -> Vec<Type> {
    let covers = |stated: Type, kind: Type| stated == kind || (stated, kind) == (Type::Number, Type::Integer);
    let stated: Vec<Vec<Type>> = (branch.iter().filter_map(|keywords| keywords.get("type")))
        .map(|names| path::items(names).iter().chain([names]).filter_map(|name| name.as_str()?.parse().ok()).collect())
        .filter(|types: &Vec<Type>| !types.is_empty())
        .collect();
    let implied = || branch.iter().flat_map(|keywords| keywords.keys()).find_map(|key| Type::implied_by(key));
    let stated = if stated.is_empty() { implied().map(|kind| vec![kind]).into_iter().collect() } else { stated };
    let allowed = |kind: &Type| stated.iter().all(|types| types.iter().any(|stated| covers(*stated, *kind)));
    Type::VARIANTS.iter().copied().filter(allowed).collect()
}

/// The first items, the rest, and how many items it takes to satisfy `contains`.
fn read_items<'a>(branch: &[&'a Keywords], reader: &mut Reader<'a>) -> (Vec<Id>, Id, usize) {
    let tuple =
        |keywords: &'a Keywords| keywords.get("prefixItems").or(keywords.get("items")).map_or(&[][..], path::items);
    let rest = |keywords: &'a Keywords| match keywords.get("items") {
        Some(Value::Array(_)) => keywords.get("additionalItems"),
        items => items.or(keywords.get("unevaluatedItems")),
    };
    let at = |index: usize| branch.iter().filter_map(move |keywords| tuple(keywords).get(index).or(rest(keywords)));
    let fixed = branch.iter().map(|keywords| tuple(keywords).len()).max().unwrap_or(0);
    let mut prefix: Vec<Id> = (0..fixed).map(|index| reader.node(at(index).collect())).collect();
    for keywords in branch {
        if let Some(contained) = keywords.get("contains") {
            let count = keywords.get("minContains").and_then(Value::as_u64).unwrap_or(1).min(64);
            let node = reader.node(at(fixed).chain([contained]).collect());
            prefix.extend((0..count).map(|_| node));
        }
    }
    let needed = if prefix.len() > fixed { prefix.len() } else { 0 };
    (prefix, reader.node(at(fixed).collect()), needed)
}

fn entries<'a>(keywords: &'a Keywords, key: &str) -> impl Iterator<Item = (&'a String, &'a Value)> + use<'a> {
    keywords.get(key).and_then(Value::as_object).into_iter().flatten()
}

fn read_members<'a>(branch: &[&'a Keywords], reader: &mut Reader<'a>) -> Vec<Member> {
    let names = |names: &'a Value| path::items(names).iter().filter_map(Value::as_str);
    let required: Vec<&str> = branch.iter().filter_map(|keywords| keywords.get("required")).flat_map(names).collect();
    let mut needs: HashMap<&str, Vec<String>> = HashMap::new();
    let mut listed: Vec<&str> = Vec::new();
    for keywords in branch {
        listed.extend(entries(keywords, "properties").map(|(name, _)| name.as_str()));
        for (name, needed) in entries(keywords, "dependentRequired").chain(entries(keywords, "dependencies")) {
            needs.entry(name).or_default().extend(names(needed).map(String::from));
            listed.extend(names(needed));
        }
    }
    listed.extend(&required);
    let (required, mut seen) = (HashSet::<&str>::from_iter(required), HashSet::new());
    listed.retain(|name| seen.insert(*name));
    let member = |name: &str| {
        let schemas = branch.iter().flat_map(|keywords| member_schemas(keywords, name, reader)).collect();
        Member {
            name: name.to_owned(),
            node: reader.node(schemas),
            required: required.contains(name),
            format: Format::suggested_by(name),
            needs: needs.remove(name).unwrap_or_default(),
        }
    };
    listed.into_iter().map(member).collect()
}

fn member_schemas<'a>(keywords: &'a Keywords, name: &str, reader: &mut Reader<'a>) -> Vec<&'a Value> {
    let listed = keywords.get("properties").and_then(|properties| properties.get(name));
    let matching = entries(keywords, "patternProperties")
        .filter(|(pattern, _)| reader.pattern(pattern).is_some_and(|pattern| pattern.matches(name)));
    let schemas: Vec<&Value> = listed.into_iter().chain(matching.map(|(_, schema)| schema)).collect();
    if schemas.is_empty() { keywords.get("additionalProperties").into_iter().collect() } else { schemas }
}

fn read_extras<'a>(branch: &[&'a Keywords], reader: &mut Reader<'a>) -> Vec<(Option<Pattern>, Id)> {
    let mut extras = Vec::new();
    for (pattern, schema) in branch.iter().flat_map(|keywords| entries(keywords, "patternProperties")) {
        extras.extend(reader.pattern(pattern).map(|pattern| (Some(pattern), reader.node(vec![schema]))));
    }
    let other =
        |keywords: &&'a Keywords| keywords.get("additionalProperties").or(keywords.get("unevaluatedProperties"));
    let others: Vec<&Value> = branch.iter().filter_map(other).collect();
    if others.iter().all(|schema| **schema != false) {
        extras.push((None, reader.node(others)));
    }
    extras
}
