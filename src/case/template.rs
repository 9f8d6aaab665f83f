//! JSON values with variables in them.
//!
//! `$name.path` stands for a whole value and `${name.path}` for its text inside a string. A literal `$` at the start
//! of a string or key is doubled. Filling a template escapes what it inserts, so a peer's text is never read as syntax.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

/// As a pattern, a member that must not be there. In a message, a member to leave out.
pub const ABSENT: &str = "$absent";
pub const PRESENT: &str = "$present";

static WHOLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\$([a-z][!-~]*)$").unwrap());
static EMBEDDED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$\$\{|\$\{([a-z][ -|~]*)\}").unwrap());

pub fn unescape(text: &str) -> &str {
    if text.starts_with("$$") { &text[1..] } else { text }
}

fn escape(text: &str) -> String {
    if text.starts_with('$') { format!("${text}") } else { text.to_owned() }
}

/// Applies `change` to every string and key.
fn map_text(value: Value, change: &impl Fn(String) -> String) -> Value {
    match value {
        Value::String(text) => change(text).into(),
        Value::Array(items) => items.into_iter().map(|item| map_text(item, change)).collect(),
        Value::Object(members) => members.into_iter().map(|(key, v)| (change(key), map_text(v, change))).collect(),
        other => other,
    }
}

/// Whether any string or key starts with `$`. Most values have none, and need not be rebuilt.
pub(super) fn has_syntax(value: &Value) -> bool {
    match value {
        Value::String(text) => text.starts_with('$'),
        Value::Array(items) => items.iter().any(has_syntax),
        Value::Object(members) => members.iter().any(|(key, member)| key.starts_with('$') || has_syntax(member)),
        _ => false,
    }
}

/// The filled template that stands for exactly this value.
pub fn escaped(value: Value) -> Value {
    if has_syntax(&value) { map_text(value, &|text| escape(&text)) } else { value }
}

/// The template that stands for exactly this value.
pub fn quote(value: Value) -> Value {
    map_text(value, &|text| match text.strip_prefix('$') {
        Some(rest) => format!("$${}", rest.replace("${", "$${")),
        None => text.replace("${", "$${"),
    })
}

/// The value that a filled template stands for.
pub fn plain(filled: Value) -> Value {
    match filled {
        _ if !has_syntax(&filled) => filled,
        Value::String(text) if text.starts_with("$$") => text[1..].into(),
        Value::Array(items) => items.into_iter().filter(|item| item != ABSENT).map(plain).collect(),
        Value::Object(members) => (members.into_iter().filter(|(_, member)| member != ABSENT))
            .map(|(key, member)| (unescape(&key).to_owned(), plain(member)))
            .collect(),
        other => other,
    }
}

/// Lays a filled template over a value: objects merge, `$absent` removes a member, and the rest replaces.
pub fn overlay(base: &mut Value, filled: Value) {
    match (base, filled) {
        (Value::Object(members), Value::Object(changes)) => {
            for (mut key, change) in changes {
                key.drain(..key.len() - unescape(&key).len());
                if change == ABSENT {
                    members.shift_remove(&key);
                } else {
                    overlay(members.entry(key).or_insert(Value::Null), change);
                }
            }
        }
        (base, filled) => *base = plain(filled),
    }
}

/// Fills in the variables. `lookup` is given a dotted path; what it does not find becomes `$absent`.
pub fn fill(template: &Value, lookup: &dyn Fn(&str) -> Option<Value>) -> Value {
    match template {
        Value::String(text) => fill_text(text, lookup),
        Value::Array(items) => items.iter().map(|item| fill(item, lookup)).collect(),
        Value::Object(members) => {
            let fill_key = |key: &String| match key.contains("${").then(|| fill_text(key, lookup)) {
                Some(Value::String(filled)) => filled,
                _ => key.clone(),
            };
            members.iter().map(|(key, member)| (fill_key(key), fill(member, lookup))).collect()
        }
        other => other.clone(),
    }
}

fn fill_text(text: &str, lookup: &dyn Fn(&str) -> Option<Value>) -> Value {
    if !text.contains('$') || text == ABSENT || text == PRESENT {
        return text.into();
    }
    if let Some(whole) = WHOLE.captures(text) {
        return lookup(&whole[1]).map_or(ABSENT.into(), escaped);
    }
    let (dollar, rest) = text.strip_prefix("$$").map_or(("", text), |rest| ("$", rest));
    let filled = EMBEDDED.replace_all(rest, |found: &regex::Captures| match found.get(1).map(|p| lookup(p.as_str())) {
        None => "${".to_owned(),
        Some(Some(Value::String(text))) => text,
        Some(value) => value.map(|value| value.to_string()).unwrap_or_default(),
    });
    escape(&format!("{dollar}{filled}")).into()
}

/// The names of the variables that a template uses.
pub fn variables(template: &Value) -> Vec<String> {
    let names = std::cell::RefCell::new(Vec::new());
    fill(template, &|path| {
        names.borrow_mut().push(path.split('.').next().unwrap_or(path).to_owned());
        None
    });
    names.into_inner()
}
