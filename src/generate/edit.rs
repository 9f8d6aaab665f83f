//! The small changes that make a fitting value wrong in one way, for the cases and for the fuzzer's near misses.

use serde_json::{Value, json};

use super::format::Format;
use super::graph::Graph;
use super::safety::is_harmless_text;
use super::shape::{Id, Shape, Type};
use super::text::{MAX_LENGTH, resize};
use crate::wire::path;

const MAX_EDITS: usize = 600;
const UNKNOWN: &str = "mcproof_unknown";

/// A change that probably makes a value wrong.
pub struct Edit {
    pub kind: &'static str,
    pub clear: bool,
    pub path: Vec<String>,
    what: &'static str,
    /// `None` removes the member.
    replacement: Option<Value>,
}

impl Edit {
    pub fn apply(&self, base: &Value) -> Value {
        let mut value = base.clone();
        path::replace(&mut value, &self.path, self.replacement.clone());
        value
    }

    pub fn why(&self) -> String {
        let place = Value::from(self.path.join("."));
        match self.kind {
            "missing" => format!("without the required {place}"),
            "extra" => format!("with the unknown member {place}"),
            _ => format!("with {} for {place}", self.what),
        }
    }
}

/// The edits inside `base`. The value itself keeps its type.
pub fn edits(graph: &Graph, base: &Value) -> Vec<Edit> {
    let mut walk = Walk { graph, path: Vec::new(), edits: Vec::new() };
    walk.visit(graph.root, base, None, true);
    walk.edits
}

struct Walk<'a> {
    graph: &'a Graph,
    path: Vec<String>,
    edits: Vec<Edit>,
}

impl Walk<'_> {
    fn push(&mut self, kind: &'static str, clear: bool, what: &'static str, replacement: Option<Value>) {
        self.edits.push(Edit { kind, clear, path: self.path.clone(), what, replacement });
    }

    fn at(&mut self, step: &str, action: impl FnOnce(&mut Self)) {
        if self.edits.len() < MAX_EDITS {
            self.path.push(step.to_owned());
            action(self);
            self.path.pop();
        }
    }

    /// `certain` is false below a union, where a lenient server may read the value as another branch.
    fn visit(&mut self, node: Id, value: &Value, suggested: Option<Format>, certain: bool) {
        let shapes = &self.graph.nodes[node];
        let has = |name: &str| value.get(name).is_some();
        let fitting = shapes.iter().filter(|shape| shape.admits(value));
        let score =
            |shape: &&Shape| shape.members.iter().filter(|member| member.required && !has(&member.name)).count();
        let Some(shape) = fitting.min_by_key(score) else { return };
        let alone = certain && shapes.iter().filter(|shape| shape.types != [Type::Null]).count() == 1;
        if !self.path.is_empty() {
            self.wrong_types(shapes, value, shape.format.or(suggested), certain);
            self.wrong_values(shape, value, shape.format.or(suggested), alone);
        }
        match value {
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate().take(shape.prefix.len() + 1) {
                    self.at(&index.to_string(), |walk| walk.visit(shape.item(index), item, suggested, alone));
                }
            }
            Value::Object(members) => {
                for member in shape.members.iter().filter(|member| member.required && has(&member.name)) {
                    // A server may well read a missing member as its default, or as null where that is allowed.
                    let fills_in = |shape: &Shape| shape.has_default || shape.admits(&Value::Null);
                    let clear = alone && !self.graph.nodes[member.node].iter().any(fills_in);
                    self.at(&member.name, |walk| walk.push("missing", clear, "", None));
                }
                for needed in shape.members.iter().filter(|member| has(&member.name)).flat_map(|member| &member.needs) {
                    self.at(needed, |walk| walk.push("missing", false, "", None));
                }
                for (name, child) in members {
                    let member = shape.members.iter().find(|member| member.name == *name);
                    let extra = || Some((shape.extras.first()?.1, Format::suggested_by(name)));
                    if let Some((node, format)) = member.map(|member| (member.node, member.format)).or_else(extra) {
                        self.at(name, |walk| walk.visit(node, child, format, alone));
                    }
                }
                self.at(UNKNOWN, |walk| walk.push("extra", false, "", Some(json!(1))));
            }
            _ => {}
        }
    }

    fn wrong_types(&mut self, shapes: &[Shape], value: &Value, format: Option<Format>, certain: bool) {
        let allows = |kind| {
            shapes.iter().any(|shape| match &shape.choices {
                Some(choices) => choices.iter().any(|choice| Type::of(choice) == kind),
                None => shape.types.contains(&kind),
            })
        };
        let word = format.and_then(|format| format.ordinary().next()).unwrap_or("example");
        // Anything has a truth value, and a lone item is often taken for a list of one.
        let strict = certain && !allows(Type::Boolean) && !allows(Type::Array);
        let mut wrong = vec![
            ("an object", json!({ UNKNOWN: 1 }), strict),
            ("text", json!(word), strict),
            ("a list", json!([value]), false),
            ("an empty object", json!({}), false),
            ("an empty list", json!([]), false),
        ];
        // Coerced to text, even a number is an address.
        if !format.is_some_and(Format::is_sensitive) {
            wrong.extend([
                ("a number", json!(1), strict && !allows(Type::String) && !allows(Type::Number)),
                ("a fraction", json!(1.5), false),
                ("a boolean", json!(true), false),
                ("empty text", json!(""), false),
            ]);
        }
        if value.is_number() || value.is_boolean() {
            wrong.push(("a quoted value", json!(value.to_string()), false));
        }
        for (what, wrong, clear) in wrong.into_iter().filter(|(_, wrong, _)| !allows(Type::of(wrong))) {
            self.push("type", clear, what, Some(wrong));
        }
        self.push("null", false, "null", Some(Value::Null));
    }

    fn wrong_values(&mut self, shape: &Shape, value: &Value, format: Option<Format>, clear: bool) {
        let mut push = |kind, clear, what, wrong: Value| {
            if wrong.as_str().is_none_or(|text| is_harmless_text(text, format)) {
                self.push(kind, clear, what, Some(wrong));
            }
        };
        match value {
            Value::String(text) if shape.choices.is_some() => {
                push("enum", clear, "an unlisted value", json!("mcproof-unlisted"));
                push("enum", false, "a listed value in upper case", json!(text.to_uppercase()));
            }
            Value::Number(_) if shape.choices.is_some() => push("enum", clear, "an unlisted value", json!(7919)),
            Value::Number(_) => {
                let sides = ["a number below the minimum", "a number above the maximum"];
                for (what, outside) in sides.into_iter().zip(shape.bounds.outside()) {
                    outside.into_iter().for_each(|outside| push("range", clear, what, outside));
                }
                push("range", false, "a huge number", json!(1e300));
                push("range", false, "a huge negative number", json!(-1e300));
            }
            Value::String(text) => {
                for (what, length) in beyond(&shape.length, MAX_LENGTH, ["too short a text", "too long a text"]) {
                    push("length", clear, what, resize(text, length).into());
                }
                if !shape.patterns.is_empty() {
                    push("pattern", clear, "text that does not match the pattern", json!("mcproof ?"));
                    push("pattern", false, "a trailing line break", json!(format!("{text}\n")));
                    push("pattern", false, "text in lower case", json!(text.to_lowercase()));
                }
                if let Some(format) = shape.format {
                    push("format", false, "text of another format", json!("mcproof-malformed"));
                    format.malformed(text).for_each(|text| push("format", false, "an impossible value", json!(text)));
                }
            }
            Value::Array(items) => {
                let limit = if items.iter().any(|item| item.to_string().len() > 256) { 16 } else { 2000 };
                for (what, count) in beyond(&shape.item_count, limit, ["too few items", "too many items"]) {
                    push("length", clear, what, items.iter().cycle().take(count).cloned().collect());
                }
                if let Some(first) = items.first().filter(|_| shape.unique) {
                    push("unique", false, "a repeated item", items.iter().chain([first]).cloned().collect());
                }
            }
            _ => {}
        }
    }
}

/// The sizes just outside a range, up to a limit, each with its label.
fn beyond(
    range: &std::ops::RangeInclusive<usize>,
    limit: usize,
    labels: [&'static str; 2],
) -> impl Iterator<Item = (&'static str, usize)> {
    let sizes = [range.start().checked_sub(1), range.end().checked_add(1)];
    labels.into_iter().zip(sizes).filter_map(move |(label, size)| Some((label, size.filter(|size| *size <= limit)?)))
}
