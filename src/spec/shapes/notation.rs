//! Reads the shorthand of `types.yaml` into the shapes of one revision, each when it is first needed.

use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, OnceLock};

use foldhash::fast::FixedState;
use serde_json::{Map, Value};

use super::shape::{Member, Scalar, Shape};
use crate::extension;
use crate::spec::Revision;

static SOURCE: LazyLock<Map<String, Value>> = LazyLock::new(|| {
    let parse = |yaml| serde_saphyr::from_str::<Map<String, Value>>(yaml).expect("the shapes are well formed");
    let mut types = parse(include_str!("types.yaml"));
    for (name, added) in extension::definitions().flat_map(|extension| parse(extension.shapes)) {
        merge(types.entry(name).or_insert(Value::Null), added);
    }
    types
});

/// Gives a union more branches, and an object more members.
fn merge(source: &mut Value, added: Value) {
    match (source, added) {
        (Value::String(union), Value::String(branches)) => *union += &format!(" | {branches}"),
        (Value::Object(object), Value::Object(members)) => {
            for (key, member) in members {
                merge(object.entry(key).or_insert(Value::Null), member);
            }
        }
        (new, added) => *new = added,
    }
}

/// Whether any type of any revision has a member of this name.
pub fn defines_member(name: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str, FixedState>> = LazyLock::new(|| {
        let mut names = HashSet::default();
        let mut pending: Vec<_> = SOURCE.values().collect();
        while let Some(source) = pending.pop() {
            pending.extend(source.as_array().into_iter().flatten());
            for (key, member) in source.as_object().into_iter().flatten() {
                names.extend(key.split([' ', '?']).next().filter(|name| !["extends", "others"].contains(name)));
                pending.push(member);
            }
        }
        names
    });
    NAMES.contains(name)
}

/// The named types of one revision.
pub struct Types {
    revision: Revision,
    by_name: HashMap<&'static str, (&'static Value, OnceLock<Shape>), FixedState>,
}

impl Types {
    pub fn of(revision: Revision) -> &'static Self {
        static ALL: [OnceLock<Types>; Revision::ALL.len()] = [const { OnceLock::new() }; _];
        ALL[revision as usize].get_or_init(|| {
            let by_name = entries(&SOURCE, revision).map(|(name, source)| (name, (source, OnceLock::new()))).collect();
            Self { revision, by_name }
        })
    }

    pub fn get(&'static self, name: &str) -> Option<Shape> {
        let (name, (source, shape)) = self.by_name.get_key_value(name)?;
        Some(Shape::Named(name, shape.get_or_init(|| self.read(source))))
    }

    fn read(&'static self, source: &'static Value) -> Shape {
        match source {
            Value::String(union) => self.read_union(union),
            Value::Array(item) => Shape::Array { item: Box::new(self.read(&item[0])), most: usize::MAX },
            Value::Object(members) => self.read_object(members),
            _ => unreachable!("types.yaml holds {source}, which is no shape"),
        }
    }

    fn read_union(&'static self, union: &'static str) -> Shape {
        let terms = union.split('|').filter_map(|term| unmarked(term, self.revision));
        if union.starts_with('=') {
            return Shape::Words(terms.map(|word| &word[1..]).collect());
        }
        Shape::union(terms.filter_map(|term| self.read_term(term)))
    }

    fn read_term(&'static self, term: &str) -> Option<Shape> {
        match term.strip_suffix(']').and_then(|term| term.split_once('[')) {
            Some((item, most)) => {
                Some(Shape::Array { item: Box::new(self.read_term(item)?), most: most.parse().unwrap_or(usize::MAX) })
            }
            None => Scalar::named(term).map(Shape::Scalar).or_else(|| self.get(term)),
        }
    }

    fn read_object(&'static self, source: &'static Map<String, Value>) -> Shape {
        let mut members = Vec::new();
        let mut others = None;
        let mut bases = "";
        for (key, source) in entries(source, self.revision) {
            match key {
                "extends" => bases = source.as_str().unwrap_or_default(),
                "others" => others = Some(Box::new(self.read(source))),
                _ => {
                    let name = key.trim_end_matches('?');
                    members.push(Member { key: name, required: name == key, shape: self.read(source) });
                }
            }
        }
        let bases = bases.split_whitespace().filter_map(|name| self.get(name));
        bases.fold(Shape::Object { members, others }, |object, base| extend(object, &base))
    }
}

/// Adds the members that the object lacks. Extending a union gives a union.
fn extend(mut object: Shape, base: &Shape) -> Shape {
    match (&mut object, base.unnamed()) {
        (_, Shape::Union(bases)) => Shape::union(bases.iter().map(|base| extend(object.clone(), base))),
        (Shape::Union(branches), _) => Shape::union(branches.drain(..).map(|branch| extend(branch, base))),
        (Shape::Object { members, .. }, base) => {
            for inherited in base.members() {
                if members.iter().all(|member| member.key != inherited.key) {
                    members.push(inherited.clone());
                }
            }
            object
        }
        _ => unreachable!("only objects extend"),
    }
}

fn entries(map: &Map<String, Value>, revision: Revision) -> impl Iterator<Item = (&str, &Value)> {
    map.iter().filter_map(move |(key, value)| Some((unmarked(key, revision)?, value)))
}

/// A name without its `since` and `until`, if they admit the revision.
fn unmarked(text: &str, revision: Revision) -> Option<&str> {
    let mut words = text.split_whitespace();
    let name = words.next()?;
    while let Some(mark) = words.next() {
        let admitted = match (mark, words.next().map(str::parse::<Revision>)) {
            ("since", Some(Ok(first))) => revision >= first,
            ("until", Some(Ok(last))) => revision <= last,
            _ => unreachable!("types.yaml marks `{text}` wrongly"),
        };
        if !admitted {
            return None;
        }
    }
    Some(name)
}
