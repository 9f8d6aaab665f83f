//! Reads and changes JSON at a path. Nothing here panics, whatever shape a peer gave the value.
//!
//! A path is either a list of steps or, in cases and faults, a dotted text such as `result.tools.*.name`. There, `*`
//! stands for every item or member, a negative index counts from the end, and a key may itself hold dots.

use serde_json::{Map, Value};

/// The items of an array, and none of anything else.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The members of an object, and none of anything else.
pub fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, member)| (key.as_str(), member))
}

/// The items of an array, or the values of an object's members.
pub fn children(value: &Value) -> impl Iterator<Item = &Value> {
    items(value).iter().chain(members(value).map(|(_, member)| member))
}

/// The steps to each member of an object and of the objects in it, down to `depth` steps. Parents come first.
pub fn descendants(value: &Value, depth: usize) -> Vec<(Vec<String>, &Value)> {
    let mut found = Vec::new();
    for (key, member) in members(value).filter(|_| depth > 0) {
        found.push((vec![key.to_owned()], member));
        for (mut steps, inner) in descendants(member, depth - 1) {
            steps.insert(0, key.to_owned());
            found.push((steps, inner));
        }
    }
    found
}

/// A copy of an object, without some of its members.
pub fn without(object: &Value, keys: &[&str]) -> Value {
    members(object).filter(|(key, _)| !keys.contains(key)).map(|(key, member)| (key, member.clone())).collect()
}

/// Removes a member and returns it, or null.
pub fn take(value: &mut Value, key: &str) -> Value {
    value.as_object_mut().and_then(|members| members.shift_remove(key)).unwrap_or_default()
}

/// Sets a member. Whatever lies on the way to it is made an object.
pub fn insert(value: &mut Value, keys: &[impl AsRef<str>], new: Value) {
    let Some((key, rest)) = keys.split_first() else { return *value = new };
    if !value.is_object() {
        *value = Map::new().into();
    }
    insert(&mut value[key.as_ref()], rest, new);
}

/// Sets or removes an item or a member, if its parent exists.
pub fn replace(value: &mut Value, steps: &[impl AsRef<str>], new: Option<Value>) {
    let Some((last, parents)) = steps.split_last() else { return *value = new.unwrap_or_default() };
    let last = last.as_ref();
    match (parents.iter().try_fold(value, |value, step| child_mut(value, step.as_ref())), new) {
        (Some(Value::Object(members)), Some(new)) => _ = members.insert(last.to_owned(), new),
        (Some(Value::Object(members)), None) => _ = members.shift_remove(last),
        (Some(Value::Array(items)), new) if let Some(at) = index(last, items.len()) => match new {
            Some(new) => items[at] = new,
            None => _ = items.remove(at),
        },
        _ => {}
    }
}

/// What is at a dotted path without a `*`.
pub fn get<'a>(value: &'a Value, path: &str) -> Option<&'a Value> {
    if path.is_empty() {
        return Some(value);
    }
    first_steps(path).find_map(|(step, rest)| get(child(value, step)?, rest))
}

/// A copy of what is at a dotted path. Each `*` makes a list.
pub fn select(value: &Value, path: &str) -> Option<Value> {
    if path.is_empty() {
        return Some(value.clone());
    }
    first_steps(path).find_map(|(step, rest)| match (step, value) {
        ("*", Value::Array(_) | Value::Object(_)) => Some(children(value).filter_map(|it| select(it, rest)).collect()),
        _ => select(child(value, step)?, rest),
    })
}

/// Whether capabilities hold the one at a dotted path, such as `tools.listChanged`.
pub fn declares(capabilities: &Value, path: &str) -> bool {
    get(capabilities, path).is_some_and(|found| found != false && !found.is_null())
}

/// Calls `change` on each value that a dotted path reaches.
pub fn visit(value: &mut Value, path: &str, change: &mut dyn FnMut(&mut Value)) {
    if path.is_empty() {
        return change(value);
    }
    let found = first_steps(path).find(|(step, _)| *step == "*" || child(value, step).is_some());
    let Some((step, rest)) = found else { return };
    let reached: Vec<_> = match (step, value) {
        ("*", Value::Array(items)) => items.iter_mut().collect(),
        ("*", Value::Object(members)) => members.values_mut().collect(),
        (_, value) => child_mut(value, step).into_iter().collect(),
    };
    for child in reached {
        visit(child, rest, change);
    }
}

/// Sets or removes what is at a dotted path, wherever its parent exists. A last step of `+` appends to a list.
pub fn set(value: &mut Value, path: &str, new: Option<&Value>) {
    if path.is_empty() {
        return *value = new.cloned().unwrap_or_default();
    }
    let (parent, last) = split_last(path);
    visit(value, parent, &mut |parent| match (parent, last, new) {
        (Value::Array(items), "+", Some(new)) => items.push(new.clone()),
        (Value::Array(items), "*", None) => items.clear(),
        (Value::Object(members), "*", None) => members.clear(),
        (parent, "*", Some(new)) => visit(parent, "*", &mut |old| *old = new.clone()),
        (parent, ..) => replace(parent, &[last], new.cloned()),
    });
}

/// The JSON pointer that takes these steps.
pub fn pointer(steps: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    steps.into_iter().map(|step| pointer_step(step.as_ref())).collect()
}

/// One step of a JSON pointer, with its slash.
pub fn pointer_step(key: &str) -> String {
    format!("/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// The JSON pointer of `part`, which is found by its address and not by its value.
pub fn pointer_to(part: &Value, whole: &Value) -> Option<String> {
    if std::ptr::eq(part, whole) {
        return Some(String::new());
    }
    let in_item = |(index, item)| Some(format!("/{index}{}", pointer_to(part, item)?));
    let in_member = |(key, member)| pointer_to(part, member).map(|rest| pointer_step(key) + &rest);
    items(whole).iter().enumerate().find_map(in_item).or_else(|| members(whole).find_map(in_member))
}

/// Each way to read the first step of a dotted path, with the rest, from the shortest step to the longest.
fn first_steps(path: &str) -> impl Iterator<Item = (&str, &str)> {
    path.match_indices('.').map(|(at, _)| (&path[..at], &path[at + 1..])).chain([(path, "")])
}

/// The keys of `_meta` and `extensions` have the form `reverse.dns/name`, so their dots do not separate steps.
fn split_last(path: &str) -> (&str, &str) {
    let holder = ["_meta.", "extensions."].iter().filter_map(|name| Some(path.rfind(name)? + name.len())).max();
    match holder {
        Some(at) if path[at..].rsplit_once('/').is_some_and(|(_, name)| !name.contains('.')) => {
            (&path[..at - 1], &path[at..])
        }
        _ => path.rsplit_once('.').unwrap_or(("", path)),
    }
}

fn child<'a>(value: &'a Value, step: &str) -> Option<&'a Value> {
    match value {
        Value::Array(items) => items.get(index(step, items.len())?),
        other => other.get(step),
    }
}

fn child_mut<'a>(value: &'a mut Value, step: &str) -> Option<&'a mut Value> {
    match value {
        Value::Array(items) => index(step, items.len()).and_then(|at| items.get_mut(at)),
        other => other.get_mut(step),
    }
}

fn index(step: &str, length: usize) -> Option<usize> {
    let at: isize = step.parse().ok()?;
    (if at < 0 { length } else { 0 }).checked_add_signed(at).filter(|at| *at < length)
}
