//! Simpler versions of a JSON value, for minimising a finding. Every candidate is strictly simpler, so a loop that
//! keeps taking one comes to an end.

use std::iter::{empty, once, successors};

use serde_json::{Number, Value};

use super::safety::{is_harmless_text, safe_prefix_length};
use crate::wire::path::children;

/// Long text and long lists are cut at no more than this many places for each size of cut.
const MAX_CUTS: usize = 32;

/// The largest cuts come first. A candidate may no longer fit a schema, but it never comes to name a real host or path.
pub fn shrink(value: &Value) -> Box<dyn Iterator<Item = Value> + '_> {
    match value {
        Value::Null | Value::Bool(false) => Box::new(empty()),
        Value::Bool(true) => Box::new(once(false.into())),
        Value::Number(number) => Box::new(numbers(number).into_iter().map(Value::Number)),
        Value::String(text) => Box::new(texts(text).map(Value::String)),
        Value::Array(items) => {
            let inside = items.iter().enumerate().flat_map(move |(index, item)| {
                shrink(item).map(move |item| [&items[..index], &[item], &items[index + 1..]].concat().into())
            });
            let fewer = cuts(items.iter().collect()).map(|kept| kept.into_iter().cloned().collect());
            Box::new(fewer.chain(nested_values(value)).chain(inside))
        }
        Value::Object(members) => {
            let fewer = cuts(members.iter().collect());
            let fewer = fewer.map(|kept| kept.into_iter().map(|(name, value)| (name.clone(), value.clone())).collect());
            let inside = members.iter().flat_map(move |(name, member)| {
                shrink(member).map(move |member| {
                    let mut members = members.clone();
                    members.insert(name.clone(), member);
                    members.into()
                })
            });
            Box::new(fewer.chain(nested_values(value)).chain(inside))
        }
    }
}

/// Children and grandchildren of the same type, which take a level out of a recursive value.
fn nested_values(value: &Value) -> impl Iterator<Item = Value> {
    let below = children(value).flat_map(children).chain(children(value));
    below.filter(|other| std::mem::discriminant(*other) == std::mem::discriminant(value)).take(MAX_CUTS).cloned()
}

/// What is left without the whole, without each half, each quarter, and so on.
fn cuts<T: Clone + PartialEq>(parts: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let length = parts.len();
    let sizes = successors((length > 0).then_some(length), |size| (*size > 1).then(|| size.div_ceil(2)));
    let ranges = sizes.flat_map(move |size| {
        let stride = size * length.div_ceil(size).div_ceil(MAX_CUTS);
        (0..length).step_by(stride).map(move |start| start..length.min(start + size))
    });
    let mut previous = Vec::new();
    ranges.filter_map(move |range| {
        let kept = [&parts[..range.start], &parts[range.end..]].concat();
        (kept.is_empty() || kept != previous).then(|| previous.clone_from(&kept)).map(|()| kept)
    })
}

fn texts(text: &str) -> impl Iterator<Item = String> {
    let (prefix, rest) = text.split_at(safe_prefix_length(text));
    let characters: Vec<char> = rest.chars().collect();
    let all_plain = characters.iter().any(|c| *c != 'a').then(|| vec!['a'; characters.len()]);
    let places: Vec<usize> = (0..characters.len()).filter(|at| characters[*at] != 'a').take(MAX_CUTS).collect();
    let mut shorter = cuts(characters.clone());
    let largest: Vec<_> = shorter.by_ref().take(3).collect();
    let one_plain = places.into_iter().map(move |at| [&characters[..at], &['a'], &characters[at + 1..]].concat());
    let was_harmless = is_harmless_text(text, None);
    (largest.into_iter().chain(all_plain).chain(shorter).chain(one_plain))
        .map(|rest| prefix.chars().chain(rest).collect::<String>())
        .filter(move |text| !was_harmless || is_harmless_text(text, None))
}

fn numbers(number: &Number) -> Vec<Number> {
    if let Some(n) = number.as_i128() {
        let nearer = successors(Some(n), |gap| Some(gap / 2)).take_while(|gap| *gap != 0).map(|gap| n - gap);
        let mut simpler: Vec<i128> = nearer.chain((n < 0).then_some(-n)).collect();
        if n.abs() > 2 {
            simpler.insert(1, n.signum());
        }
        return simpler.into_iter().filter_map(Number::from_i128).collect();
    }
    let float = number.as_f64().unwrap_or_default();
    let integers = [0, float.signum() as i64, float as i64].map(Number::from);
    let floats = [0.5, 1.0, float.abs().sqrt().trunc(), (float.abs() / 2.0).trunc()];
    let floats = floats.into_iter().filter(|other| *other < float.abs()).map(|other| other.copysign(float));
    let mut simpler: Vec<Number> = integers.into_iter().chain(floats.filter_map(Number::from_f64)).collect();
    simpler.dedup();
    simpler
}
