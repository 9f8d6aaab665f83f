//! Listing, finding and completing the items of the catalog.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::call::Call;
use super::catalog::{CATALOG, Item};
use super::error::Error;
use super::switch::Switch;
use crate::spec::{LISTS, List};

/// How many of the items that changes add are kept.
const MAX_ADDED: u64 = 12;
const MAX_COMPLETIONS: usize = 100;

pub fn list(call: &Call, list: &List) -> Result<Value, Error> {
    let items = items(call, list).map(|(item, number)| match item.added {
        true => item.listed.iter().map(|(name, member)| (name.clone(), numbered(member, number))).collect(),
        false => Value::Object(item.listed.clone()),
    });
    // Small enough that every list has several pages.
    let size = match list.key {
        "tools" => 16,
        "resourceTemplates" => 2,
        _ => 4,
    };
    let hidden = if call.is_enabled(Switch::SameLists) { 0 } else { call.connection.number };
    page(call, list.key, items.skip(hidden).collect(), size)
}

pub fn page(call: &Call, key: &str, items: Vec<Value>, size: usize) -> Result<Value, Error> {
    let cursor = |start: usize| BASE64_STANDARD.encode(format!("{key} from {start}"));
    let start = match call.params.get("cursor") {
        Some(given) => (size..items.len()).step_by(size).find(|start| *given == cursor(*start)),
        None => Some(0),
    };
    call.require(Switch::Cursor, start.is_some(), "Invalid cursor")?;
    let start = start.unwrap_or_default();
    let mut result = json!({key: items[start..items.len().min(start + size)]});
    if start + size < items.len() {
        result["nextCursor"] = cursor(start + size).into();
    }
    Ok(result)
}

/// Each item that is listed now, with the number of the change that added it.
fn items(call: &Call, list: &List) -> impl Iterator<Item = (&'static Item, u64)> + use<> {
    let changes = call.server().changes.count(list.capability);
    CATALOG.items(list.key, call.revision).flat_map(move |item| {
        let numbers = if item.added { changes.saturating_sub(MAX_ADDED) + 1..=changes } else { 0..=0 };
        numbers.map(move |number| (item, number))
    })
}

fn numbered(member: &Value, number: u64) -> Value {
    member.as_str().map_or_else(|| member.clone(), |text| text.replace("${n}", &number.to_string()).into())
}

pub fn find(call: &Call, key: &str, identity: &str) -> Option<&'static Item> {
    let list = LISTS.iter().find(|list| list.key == key)?;
    let found = items(call, list).find(|(item, number)| numbered(item.member(list.identity), *number) == identity);
    found.map(|(item, _)| item)
}

/// The resource or template that a URI names, with the value of the template's variable.
pub fn resource(call: &Call, uri: &str) -> Option<(&'static Item, Value)> {
    let expanded = |item: &'static Item| {
        let (before, rest) = item.member("uriTemplate").as_str()?.split_once('{')?;
        let (name, after) = rest.split_once('}')?;
        let value = uri.strip_prefix(before)?.strip_suffix(after)?;
        let is_simple = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._~%".contains(&byte));
        (is_simple && !value.is_empty() && iri_string::types::UriStr::new(uri).is_ok())
            .then(|| (item, json!({name: value})))
    };
    let listed = find(call, "resources", uri).map(|item| (item, json!({})));
    listed.or_else(|| CATALOG.items("resourceTemplates", call.revision).find_map(expanded))
}

pub fn complete(call: &Call) -> Result<Value, Error> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let reference = &call.params["ref"];
    let argument = &call.params["argument"];
    let uri = text(&reference["uri"]);
    let item = match reference["type"] == "ref/prompt" {
        true => find(call, "prompts", &text(&reference["name"])),
        false => find(call, "resourceTemplates", &uri).or_else(|| Some(resource(call, &uri)?.0)),
    };
    call.require(Switch::CompletionRef, item.is_some(), "Unknown prompt or resource")?;
    let mut values: Vec<_> = match item.and_then(|item| item.completes.get(&text(&argument["name"]))) {
        Some(Value::Array(words)) => words.iter().map(text).collect(),
        count => (1..=count.and_then(Value::as_u64).unwrap_or_default()).map(|number| number.to_string()).collect(),
    };
    let typed = text(&argument["value"]);
    values.retain(|value| value.starts_with(&typed));
    let total = values.len();
    if call.is_enabled(Switch::CompletionLimit) {
        values.truncate(MAX_COMPLETIONS);
    }
    Ok(json!({"completion": {"values": values, "total": total, "hasMore": values.len() < total}}))
}
