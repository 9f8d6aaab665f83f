//! Builds one value from a graph. It is plain or odd at random, and a budget bounds its size and the work.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::{Map, Number, Value, json};
use strum::VariantArray;

use super::format::Format;
use super::graph::{Graph, MAX_DEPTH};
use super::random::Random;
use super::safety::{is_harmless, is_harmless_choice, is_harmless_text};
use super::shape::{ANY, Id, Shape, Type};
use super::{string, text};

/// In values, with 16 bytes of text counted as one.
const BUDGET: usize = 30_000;
/// With less than this left, only what the schema requires is added.
const RESERVE: usize = 20_000;
const MAX_OPTIONAL_DEPTH: usize = 6;

static SMALL_VALUES: LazyLock<[Value; 6]> =
    LazyLock::new(|| [json!(null), json!(true), json!(1), json!("a"), json!([]), json!({"a": 1})]);

pub struct Builder<'a> {
    graph: &'a Graph,
    random: &'a mut Random,
    budget: usize,
    /// The nodes from the root down to the value being built.
    path: Vec<Id>,
    /// Recursion is followed down to this depth, along one path.
    nest_to: usize,
    /// Earlier strings and numbers of this value, for later ones to relate to.
    earlier: Vec<(Option<Format>, Value)>,
    use_hints: bool,
}

impl<'a> Builder<'a> {
    /// `None` if this attempt failed. The value has still to be validated.
    pub fn build(graph: &'a Graph, random: &'a mut Random) -> Option<Value> {
        let nests = graph.recursive[graph.root] && random.odd() && random.percent(25);
        let nest_to = if nests { random.pick(&[6, 10, 16, 24, 44, 68, MAX_DEPTH - 4]) } else { 0 };
        let use_hints = random.plain || random.percent(20);
        let mut builder =
            Self { graph, random, budget: BUDGET, path: Vec::new(), nest_to, earlier: Vec::new(), use_hints };
        builder.value(graph.root, None)
    }

    fn value(&mut self, node: Id, suggested: Option<Format>) -> Option<Value> {
        self.budget = self.budget.checked_sub(1)?;
        let (graph, shapes) = (self.graph, &self.graph.nodes[node]);
        // A required member that leads back here would never end, so take another branch.
        let is_looping = !self.is_nesting() && self.path.iter().rev().take(8).filter(|open| **open == node).count() > 3;
        if self.path.len() >= MAX_DEPTH {
            return None;
        }
        let mut first = self.random.up_to(shapes.len().saturating_sub(1));
        let recurs = |n: &usize| graph.recursive_children(&shapes[n % shapes.len()]).next().is_some();
        if self.is_nesting() || is_looping || self.is_past_optional(node) {
            first = (first..first + shapes.len()).find(|n| recurs(n) == self.is_nesting()).unwrap_or(first);
        }
        self.path.push(node);
        let value =
            shapes.iter().cycle().skip(first).take(shapes.len()).find_map(|shape| self.shaped(shape, suggested));
        self.path.pop();
        value
    }

    fn is_nesting(&self) -> bool {
        self.path.len() < self.nest_to
    }

    /// Whether it is time to stop adding what the schema does not require.
    fn is_past_optional(&self, node: Id) -> bool {
        let recurs = !self.random.is_for_fuzzing() && self.path.contains(&node);
        recurs || self.budget < RESERVE || self.path.len() > MAX_OPTIONAL_DEPTH
    }

    fn shaped(&mut self, shape: &Shape, suggested: Option<Format>) -> Option<Value> {
        self.budget = self.budget.checked_sub(1)?;
        let format = shape.format.or(suggested);
        let usable = |hint: &&Value| shape.admits(hint) && is_harmless(hint, format);
        // An empty default would make a full example say nothing about the items.
        let hint = self.random.choose(&shape.hints).filter(|hint| self.use_hints && !is_empty(hint)).filter(usable);
        let given = match (hint, &shape.choices) {
            (None, Some(choices)) => {
                let order = choices.iter().cycle().skip(self.random.up_to(choices.len().saturating_sub(1)));
                Some(order.take(choices.len().min(64)).find(|choice| is_harmless_choice(choice, format))?)
            }
            _ => hint,
        };
        if let Some(given) = given {
            self.budget = self.budget.checked_sub(weight(given))?;
            return Some(given.clone());
        }
        let untyped_host = shape.types.len() == Type::VARIANTS.len() && format.is_some_and(Format::is_sensitive);
        let types = if untyped_host { &[Type::String][..] } else { &shape.types };
        let mut first = self.random.up_to(types.len().saturating_sub(1));
        if self.is_nesting() {
            first = types.iter().rposition(|kind| *kind == Type::Object).unwrap_or(first) + self.random.up_to(1);
        }
        types.iter().cycle().skip(first).take(types.len()).find_map(|kind| match kind {
            Type::Null => Some(Value::Null),
            Type::Boolean => Some(Value::Bool(self.random.up_to(1) == 1)),
            Type::Array => self.array(shape, suggested),
            Type::Object => self.object(shape),
            Type::String | Type::Integer | Type::Number => self.scalar(shape, *kind, suggested),
        })
    }

    fn scalar(&mut self, shape: &Shape, kind: Type, suggested: Option<Format>) -> Option<Value> {
        let format = shape.format.or(suggested);
        let value = self.related(format).filter(|value| shape.admits(value)).or_else(|| match kind {
            Type::String => {
                let plain = self.random.plain;
                let text = string::draw(shape, suggested, self.random);
                self.random.plain = plain;
                text.map(Value::String)
            }
            _ => shape.bounds.draw(kind == Type::Integer, self.random),
        })?;
        self.budget = self.budget.checked_sub(weight(&value))?;
        if self.random.is_for_fuzzing() && self.earlier.len() < 16 && weight(&value) < 16 {
            self.earlier.push((format, value.clone()));
        }
        Some(value)
    }

    /// An earlier value of the same format, or its neighbour, opposite or variant.
    fn related(&mut self, format: Option<Format>) -> Option<Value> {
        if self.earlier.is_empty() || !self.random.percent(20) {
            return None;
        }
        let (_, earlier) = self.random.choose(&self.earlier).filter(|(other, _)| *other == format)?;
        let related = match (earlier, self.random.up_to(7), format) {
            (_, 0..=3, _) => earlier.clone(),
            (Value::Number(number), variant, _) => {
                let n = number.as_i128()?;
                Number::from_i128([n + 1, n - 1, -n, n * 2][variant - 4])?.into()
            }
            (Value::String(date), _, Some(Format::Date)) => {
                let (month, day) = date.rsplit_once('-')?;
                let day = day.parse::<u8>().ok().filter(|day| (2..28).contains(day))?;
                format!("{month}-{:02}", self.random.pick(&[day - 1, day + 1])).into()
            }
            (Value::String(text), variant, None) => Some(match variant {
                4 => text.to_uppercase(),
                5 => text.chars().rev().collect(),
                6 => format!("{text} "),
                _ => text.repeat(2),
            })
            .filter(|text| is_harmless_text(text, None))?
            .into(),
            _ => return None,
        };
        Some(related)
    }

    /// How many items or extra members to aim for.
    fn count(&mut self, min: usize, max: usize, usual: usize, node: Id) -> usize {
        let wanted = if self.is_nesting() && self.graph.recursive[node] {
            1
        } else if self.is_past_optional(node) {
            0
        } else if self.random.odd() {
            // Long lists are slow to make and to send, so they go where the schema says what is in them.
            let chance = if node == ANY { 2 } else { 25 };
            let long =
                if self.path.len() > 3 || !self.random.percent(chance) { [5, 8, 11, 17] } else { [33, 101, 257, 1025] };
            let (long, top) = (self.random.pick(&long), if max <= 2000 { max } else { 4 });
            self.random.pick(&[min, min, min.saturating_add(1), 2, 3, long, long, top, top.saturating_sub(1)])
        } else {
            usual + self.random.up_to(2 * usual)
        };
        wanted.min(max).max(min)
    }

    fn array(&mut self, shape: &Shape, suggested: Option<Format>) -> Option<Value> {
        let (min, max) = shape.item_count.clone().into_inner();
        if min > max.min(self.budget) {
            return None;
        }
        let count = self.count(min, max, shape.prefix.len().max(1), shape.items);
        let (mut items, mut seen) = (Vec::new(), HashSet::new());
        let repeats = if self.random.odd() && !shape.unique { self.random.pick(&[0, 0, 30, 100]) } else { 0 };
        let (plain, use_hints) = (self.random.plain, self.use_hints);
        for _ in 0..count * 4 + 16 {
            if items.len() >= count || (items.len() >= min.max(1) && self.budget < RESERVE) {
                break;
            }
            let uniform = items.get(shape.prefix.len()..).filter(|_| self.random.percent(repeats));
            let repeated: Option<Value> = uniform.and_then(|items| self.random.choose(items)).cloned();
            self.budget = self.budget.saturating_sub(repeated.as_ref().map_or(0, |item| 1 + weight(item)));
            let Some(item) = repeated.or_else(|| self.value(shape.item(items.len()), suggested)) else { break };
            if !shape.unique || seen.insert(item.clone()) {
                items.push(item);
            } else {
                (self.random.plain, self.use_hints) = (false, false);
            }
        }
        (self.random.plain, self.use_hints) = (plain, use_hints);
        if shape.prefix.is_empty() && self.random.odd() && self.random.percent(40) {
            let number = |item: &Value| item.as_f64().unwrap_or_default();
            items.sort_by(|a, b| number(a).total_cmp(&number(b)).then(a.as_str().cmp(&b.as_str())));
            if self.random.percent(50) {
                items.reverse();
            }
        }
        (items.len() >= min).then_some(Value::Array(items))
    }

    fn object(&mut self, shape: &Shape) -> Option<Value> {
        let (min, max) = shape.member_count.clone().into_inner();
        self.budget = self.budget.checked_sub(shape.members.len() / 8).filter(|left| min <= max.min(*left))?;
        let recursive: Vec<_> =
            if self.is_nesting() { self.graph.recursive_children(shape).collect() } else { Vec::new() };
        let nested = self.random.choose(&recursive).and_then(|(name, _)| *name);
        let mut room = max.saturating_sub(shape.members.iter().filter(|member| member.required).count());
        let (mut object, mut needed) = (Map::new(), HashSet::new());
        let nest_to = self.nest_to;
        // Later passes add the members that those of the first turned out to need.
        for pass in 0..4 {
            for member in &shape.members {
                let name = &*member.name;
                let must = member.required || needed.contains(name);
                let wanted = match pass {
                    0 => nested == Some(name) || (!self.is_past_optional(member.node) && self.random.optional()),
                    _ => object.len() < min,
                };
                if object.contains_key(name) || !(must || (wanted && room > 0)) {
                    continue;
                }
                self.nest_to = if nested == Some(name) { nest_to } else { 0 };
                match self.value(member.node, member.format) {
                    Some(value) => {
                        self.budget = self.budget.checked_sub(name.len() / 16)?;
                        object.insert(member.name.clone(), value);
                        needed.extend(member.needs.iter().map(String::as_str));
                        room = room.saturating_sub(usize::from(!member.required));
                    }
                    None if must => return None,
                    None => {}
                }
            }
            if object.len() >= min && needed.iter().all(|name| object.contains_key(*name)) {
                break;
            }
        }
        self.nest_to = if shape.members.is_empty() { nest_to } else { 0 };
        self.add_extras(shape, &mut object);
        self.nest_to = 0;
        (object.len() >= min).then_some(Value::Object(object))
    }

    fn add_extras(&mut self, shape: &Shape, object: &mut Map<String, Value>) {
        let Some((_, first)) = shape.extras.first() else { return };
        let [min, max] = [shape.member_count.start(), shape.member_count.end()].map(|n| n.saturating_sub(object.len()));
        let is_map = shape.members.is_empty() && (*first != ANY || self.path.len() > 1 || self.is_nesting());
        let wants_more = self.random.is_for_fuzzing() && (is_map || (self.random.odd() && self.random.percent(12)));
        let goal = object.len() + if wants_more { self.count(min, max, 1, *first) } else { min };
        let plain = self.random.plain;
        for _ in 0..(goal - object.len()) * 8 {
            let Some((pattern, node)) = self.random.choose(&shape.extras).filter(|_| object.len() < goal) else {
                break;
            };
            // A server ignores members that its schema says nothing of, so their size would only cost time.
            let is_undeclared = !shape.members.is_empty() && *node == ANY && shape.extra_names == ANY;
            let name = match (pattern, self.random.choose(&self.graph.nodes[shape.extra_names])) {
                (Some(pattern), _) => Some(pattern.sample(1 + self.random.up_to(8), self.random.odd(), self.random))
                    .filter(|name| is_harmless_text(name, None)),
                (None, Some(names)) if names.choices.is_some() => {
                    self.shaped(names, None).and_then(|name| name.as_str().map(String::from))
                }
                (None, _) if shape.extra_names == ANY && self.random.odd() && self.random.percent(40) => {
                    Some(self.random.pick(text::RESERVED_NAMES).to_owned())
                }
                (None, _) if is_undeclared && self.random.is_for_fuzzing() => {
                    Some(text::fragment(self.random).to_owned())
                }
                (None, names) => names.and_then(|names| string::draw(names, None, self.random)),
            };
            self.random.plain = false;
            let Some(budget) = self.budget.checked_sub(1 + name.as_ref().map_or(0, String::len) / 16) else { break };
            self.budget = budget;
            if let Some(name) = name.filter(|name| shape.members.iter().all(|member| member.name != *name))
                && let Some(value) = match Format::suggested_by(&name) {
                    None if is_undeclared && self.random.percent(90) => self.random.choose(&*SMALL_VALUES).cloned(),
                    format => self.value(*node, format),
                }
            {
                object.insert(name, value);
            }
        }
        self.random.plain = plain;
    }
}

fn is_empty(value: &Value) -> bool {
    value == "" || value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(Map::is_empty)
}

fn weight(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() / 16,
        Value::Array(items) => items.iter().map(|item| 1 + weight(item)).sum(),
        Value::Object(members) => members.iter().map(|(name, value)| 1 + name.len() / 16 + weight(value)).sum(),
        _ => 0,
    }
}
