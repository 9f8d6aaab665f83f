//! The few values for each argument that code most often mishandles, for a server that is too slow for many random ones.

use serde_json::{Value, json};

use super::pool::{Slot, slots};
use crate::generate::safety::safe_prefix_length;
use crate::spec::json_schema::Schema;
use crate::wire::path::{self, members};

/// Between them, they upset SQL, regular expressions, format strings, and code that splits, slices or parses.
const TEXTS: [&str; 6] = ["", "o'a \"b (c [d {e %z *", "aé€😀 aé€😀😀😀😀 İß", " ", "a\nb\0,;=:", "-1.5"];

/// Members of the `full` arguments, each with an odd value somewhere in it that the schema allows.
pub fn edges(schema: &Value, full: &Value) -> Vec<(String, Value)> {
    let lists =
        members(full).filter(|(_, member)| member.is_array()).map(|(name, _)| (vec![name.to_owned()], json!([])));
    let of_slot = |slot: Slot| odd_values(&slot).into_iter().map(move |value| (slot.path.clone(), value));
    let Some(schema) = Schema::compile_leniently(schema) else { return Vec::new() };
    let changed = |(steps, value): (Vec<String>, Value)| {
        let mut arguments = full.clone();
        path::replace(&mut arguments, &steps, Some(value));
        let name = steps.into_iter().next().filter(|name| !name.starts_with('$') && schema.accepts(&arguments))?;
        let member = path::take(&mut arguments, &name);
        Some((name, member))
    };
    slots(full).into_iter().flat_map(of_slot).chain(lists).filter_map(changed).collect()
}

fn odd_values(slot: &Slot) -> Vec<Value> {
    match (slot.value.as_str(), slot.format.filter(|format| format.is_sensitive())) {
        (None, _) => vec![json!(0), json!(-1)],
        (_, Some(format)) => format.ill_formed().iter().take(3).map(|text| json!(text)).collect(),
        // The schema has made it a host or a path.
        (Some(text), None) if safe_prefix_length(text) > 0 => Vec::new(),
        _ => TEXTS.map(Value::from).into(),
    }
}
