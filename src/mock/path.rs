//! Changes a JSON value at a dotted path. `*` stands for every item or member, and a key may itself hold dots.

use serde_json::Value;

/// Calls `change` on each value that the path reaches.
pub fn visit(value: &mut Value, path: &str, change: &mut dyn FnMut(&mut Value)) {
    if path.is_empty() {
        return change(value);
    }
    let (head, rest) = path.split_once('.').unwrap_or((path, ""));
    match value {
        Value::Array(items) if head == "*" => items.iter_mut().for_each(|item| visit(item, rest, change)),
        Value::Object(members) if head == "*" => members.values_mut().for_each(|member| visit(member, rest, change)),
        Value::Array(items) => {
            if let Some(item) = index(head, items.len()).map(|at| &mut items[at]) {
                visit(item, rest, change);
            }
        }
        Value::Object(members) => {
            let mut splits = path.match_indices('.').map(|(at, _)| (&path[..at], &path[at + 1..])).chain([(path, "")]);
            if let Some((key, rest)) = splits.find(|(key, _)| members.contains_key(*key)) {
                visit(&mut members[key], rest, change);
            }
        }
        _ => {}
    }
}

/// Sets or removes what is at the path, wherever its parent exists. A last step of `+` appends to a list.
pub fn set(value: &mut Value, path: &str, new: Option<&Value>) {
    if path.is_empty() {
        return *value = new.cloned().unwrap_or_default();
    }
    let (parent, key) = split_last(path);
    visit(value, parent, &mut |parent| match (parent, key, new) {
        (Value::Array(items), "+", Some(new)) => items.push(new.clone()),
        (Value::Array(items), "*", None) => items.clear(),
        (Value::Object(members), "*", None) => members.clear(),
        (Value::Array(items), _, None) => drop(index(key, items.len()).map(|at| items.remove(at))),
        (Value::Object(members), _, None) => drop(members.shift_remove(key)),
        (Value::Object(members), _, Some(new)) if key != "*" => drop(members.insert(key.to_owned(), new.clone())),
        (parent, _, Some(new)) => visit(parent, key, &mut |old| *old = new.clone()),
        _ => {}
    });
}

/// The keys of `_meta` and `extensions` have the form `reverse.dns/name`, so their dots are no steps.
fn split_last(path: &str) -> (&str, &str) {
    let holder = ["_meta.", "extensions."].iter().filter_map(|name| Some(path.rfind(name)? + name.len())).max();
    match holder {
        Some(at) if path[at..].rsplit_once('/').is_some_and(|(_, name)| !name.contains('.')) => {
            (&path[..at - 1], &path[at..])
        }
        _ => path.rsplit_once('.').unwrap_or(("", path)),
    }
}

/// A negative index counts from the end.
fn index(step: &str, length: usize) -> Option<usize> {
    let at: isize = step.parse().ok()?;
    (if at < 0 { length } else { 0 }).checked_add_signed(at).filter(|at| *at < length)
}
