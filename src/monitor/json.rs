//! Small readers for JSON that may have any shape.

use serde_json::Value;

use crate::verdict::shorten;
use crate::wire::pointer_step;

/// The items of an array, and none of anything else.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The members of an object, and none of anything else.
pub fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

/// The items of an array, or a lone value as the only item.
pub fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// As JSON Schema has it, `1.0` is one.
pub fn is_integer(value: &Value) -> bool {
    value.as_f64().is_some_and(|number| number.fract() == 0.0)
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
    value.as_str().is_some_and(wanted)
        || items(value).iter().chain(members(value).map(|(_, member)| member)).any(|inner| has_text(inner, wanted))
}

/// Whether capabilities hold the one at a dotted path.
pub fn declares(capabilities: &Value, path: &str) -> bool {
    path.split('.').try_fold(capabilities, |within, key| within.get(key)).is_some_and(|declared| declared != false)
}

/// The JSON pointer of this very `part`. Searching for it when a rule is broken spares all other traffic the cost.
pub fn pointer_to(part: &Value, whole: &Value) -> Option<String> {
    if std::ptr::eq(part, whole) {
        return Some(String::new());
    }
    let in_item = |(index, item)| Some(format!("/{index}{}", pointer_to(part, item)?));
    let in_member = |(key, member)| pointer_to(part, member).map(|rest| pointer_step(key) + &rest);
    items(whole).iter().enumerate().find_map(in_item).or_else(|| members(whole).find_map(in_member))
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
