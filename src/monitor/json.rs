//! Small readers for JSON that may have any shape.

use serde_json::Value;

pub use crate::spec::shapes::is_integer;
use crate::verdict::shorten;
use crate::wire::path::children;
pub use crate::wire::path::{declares, items, members, pointer_to};

/// The items of an array, or a lone value as the only item.
pub fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

pub fn is_id(value: &Value) -> bool {
    value.is_string() || is_integer(value)
}

/// Equality that does not mind how a number is written.
pub fn same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => left == right,
    }
}

/// Whether any string inside a value is `wanted`.
pub fn has_text(value: &Value, wanted: &impl Fn(&str) -> bool) -> bool {
    value.as_str().is_some_and(wanted) || children(value).any(|inner| has_text(inner, wanted))
}

/// A peer's text, cut to fit in a sentence.
pub fn brief(text: &str) -> String {
    shorten(text, 80)
}

/// A peer's value, as a sentence shows it.
pub fn show(value: &Value) -> String {
    match value {
        Value::String(text) => Value::from(brief(text)).to_string(),
        Value::Array(_) => "an array".into(),
        Value::Object(_) => "an object".into(),
        scalar => scalar.to_string(),
    }
}

/// A member that may be absent, as a sentence shows it.
pub fn show_member(object: &Value, key: &str) -> String {
    object.get(key).map_or_else(|| format!("no {key}"), |value| format!("{key} {}", show(value)))
}
