//! Compares revisions, capabilities, tools, prompts and templates.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::change::{Area, Change};
use super::schema::{self, Detail, Role};
use crate::spec::Revision;
use crate::verdict::Outcome::{self, Fail, Note, Untested};
use crate::verdict::{Inventory, Items, Offer, shorten, subject};
use crate::wire::path::{self, members};

/// Each hint with its default, and whether it only counts for a tool that writes. Each default is the less safe value.
const HINTS: [(&str, bool, bool); 4] = [
    ("readOnlyHint", false, false),
    ("destructiveHint", true, true),
    ("idempotentHint", false, true),
    ("openWorldHint", true, false),
];
const EXCERPT_CHARS: usize = 100;
const TEXT_CHARS: usize = 8192;

/// The changes from one release to the next, the worst first. `not_spoken` are the revisions that the later one is
/// known not to speak.
pub fn compare(old: &Inventory, new: &Inventory, not_spoken: &[Revision]) -> Vec<Change> {
    let mut all = Changes::default();
    for revision in old.0.keys().filter(|it| not_spoken.contains(it) && !new.0.contains_key(it)) {
        all.add(Area::Revisions, revision.as_str(), Fail, format!("The server no longer speaks {revision}."));
    }
    let mut merged = all.0;
    let mut compared: Vec<(&Offer, &Offer, Changes)> = Vec::new();
    for (revision, after) in new.0.iter().rev() {
        // A revision that is new is compared with the one whose clients will move to it.
        let same_era = old.0.iter().rfind(|(other, _)| other.is_modern() == revision.is_modern());
        let replaced = same_era.filter(|(other, _)| !new.0.contains_key(other)).map(|(_, offer)| offer);
        let Some(before) = old.0.get(revision).or(replaced) else { continue };
        let known = compared.iter().position(|(one, other, _)| *one == before && *other == after);
        let at = known.unwrap_or_else(|| {
            compared.push((before, after, Changes::between(before, after)));
            compared.len() - 1
        });
        for (key, change) in &compared[at].2.0 {
            merged.entry(key.clone()).or_insert_with(|| change.clone()).revisions.push(*revision);
        }
    }
    let mut all = Changes(merged);
    for revision in new.0.keys().filter(|it| !old.0.contains_key(it)) {
        all.add(Area::Revisions, revision.as_str(), Note, format!("The server now speaks {revision}."));
    }
    let mut changes: Vec<_> = all.0.into_values().collect();
    changes.sort_by_key(|change| std::cmp::Reverse(change.outcome));
    changes
}

/// By area, subject and message.
#[derive(Default)]
struct Changes(BTreeMap<(Area, String, String), Change>);

impl Changes {
    fn add(&mut self, area: Area, subject: &str, outcome: Outcome, message: String) -> &mut Change {
        self.0.entry((area, subject.to_owned(), message.clone())).or_insert_with(|| Change {
            id: area.check().id,
            subject: subject.to_owned(),
            outcome,
            message,
            revisions: Vec::new(),
            before: None,
            after: None,
        })
    }

    fn between(old: &Offer, new: &Offer) -> Self {
        let mut changes = Self::default();
        changes.capabilities("", &old.capabilities, &new.capabilities);
        let [before, after] = [old, new].map(|offer| offer.instructions.as_deref().unwrap_or_default());
        changes.text("instructions", "The server's instructions", before, after);
        for ((list, before), (_, after)) in old.lists().into_iter().zip(new.lists()) {
            match (list, before.zip(after)) {
                ("tools", Some((old, new))) => changes.items(Area::Tools, "tool", old, new, Self::tool),
                ("prompts", Some((old, new))) => changes.items(Area::Prompts, "prompt", old, new, Self::prompt),
                (_, Some((old, new))) => changes.templates(old, new),
                (_, None) => {
                    let areas: &[Area] = match list {
                        "tools" => &[Area::Tools, Area::Input, Area::Output, Area::Hints],
                        "prompts" => &[Area::Prompts],
                        _ => &[Area::Templates],
                    };
                    for area in areas {
                        changes.add(*area, list, Untested, format!("the {list} could not be listed, or are too large"));
                    }
                }
            }
        }
        changes
    }

    fn capabilities(&mut self, parent: &str, old: &Value, new: &Value) {
        let is_declared = |value: &Value| !value.is_null() && value != false;
        for key in BTreeSet::from_iter(members(old).chain(members(new)).map(|(key, _)| key)) {
            let name = subject(&format!("{parent}{key}"));
            let (outcome, what) = match (&old[key], &new[key]) {
                (old, new) if old == new || !(is_declared(old) || is_declared(new)) => continue,
                (_, new) if !is_declared(new) => (Fail, "is gone"),
                (old, _) if !is_declared(old) => (Note, "is new"),
                (old, new) if old.is_object() => {
                    self.capabilities(&format!("{name}."), old, new);
                    continue;
                }
                _ => (Outcome::Warn, "has another setting, and mcproof cannot decide whether that breaks a caller"),
            };
            self.add(Area::Capabilities, &name, outcome, format!("The capability `{name}` {what}."));
        }
    }

    fn items(&mut self, area: Area, noun: &str, old: &Items, new: &Items, both: fn(&mut Self, &str, &Value, &Value)) {
        for key in BTreeSet::from_iter(old.keys().chain(new.keys())) {
            let name = subject(key);
            match (old.get(key), new.get(key)) {
                (Some(old), Some(new)) if old == new => {}
                (Some(old), Some(new)) => both(self, &name, old, new),
                (Some(_), None) => _ = self.add(area, &name, Fail, format!("The {noun} `{name}` is gone.")),
                (None, _) => _ = self.add(area, &name, Note, format!("The {noun} `{name}` is new.")),
            }
        }
    }

    fn tool(&mut self, name: &str, old: &Value, new: &Value) {
        self.labels(name, &format!("`{name}`"), old, new);
        self.hints(name, &old["annotations"], &new["annotations"]);
        let [before, after] = [old, new].map(|tool| tool["execution"]["taskSupport"].as_str().unwrap_or("forbidden"));
        if before != after {
            let [was, is] = [before, after].map(subject);
            let message = format!("The taskSupport of `{name}` was `{was}` and is now `{is}`.");
            self.add(Area::Tools, name, if after == "optional" { Note } else { Fail }, message);
        }
        self.schemas(Area::Input, name, &old["inputSchema"], &new["inputSchema"]);
        match (&old["outputSchema"], &new["outputSchema"]) {
            (Value::Null, Value::Null) => {}
            (Value::Null, _) => _ = self.add(Area::Output, name, Note, format!("`{name}` now has an outputSchema.")),
            (_, Value::Null) => {
                _ = self.add(Area::Output, name, Fail, format!("The outputSchema of `{name}` is gone."))
            }
            (old, new) => self.schemas(Area::Output, name, old, new),
        }
    }

    fn hints(&mut self, name: &str, old: &Value, new: &Value) {
        let writes = old["readOnlyHint"] != true && new["readOnlyHint"] != true;
        for (hint, less_safe, needs_writing) in HINTS {
            let stated = [old, new].map(|hints| hints[hint].as_bool());
            let [before, after] = stated.map(|value| value.unwrap_or(less_safe));
            let counts = writes || !needs_writing || (new["readOnlyHint"] == true && stated[1].is_some());
            if before != after && counts {
                let source = if stated[1].is_none() { " by default" } else { "" };
                let (outcome, effect) = if after == less_safe { (Fail, "less safe") } else { (Note, "safer") };
                let message = format!("`{name}/{hint}` was {before} and is now {after}{source}, which is {effect}.");
                self.add(Area::Hints, &format!("{name}/{hint}"), outcome, message);
            }
        }
    }

    fn prompt(&mut self, name: &str, old: &Value, new: &Value) {
        self.labels(&format!("prompt {name}"), &format!("the prompt {name}"), old, new);
        self.schemas(Area::Prompts, name, &arguments_as_schema(old), &arguments_as_schema(new));
    }

    fn templates(&mut self, old: &Items, new: &Items) {
        let mut by_path = BTreeMap::<_, Vec<_>>::new();
        for template in new.keys() {
            let (path, query) = uris(template);
            by_path.entry(path).or_default().push((query, template));
        }
        let mut kept = BTreeSet::new();
        for (template, before) in old {
            let name = subject(template);
            let (path, query) = uris(template);
            let covering = || by_path.get(&path)?.iter().find(|(other, _)| other.is_superset(&query)).map(|it| it.1);
            let Some(successor) = new.contains_key(template).then_some(template).or_else(covering) else {
                self.add(Area::Templates, &name, Fail, format!("The template `{name}` is gone."));
                continue;
            };
            kept.insert(successor);
            if successor != template {
                let message = format!("The URIs of `{name}` now belong to `{}`.", subject(successor));
                self.add(Area::Templates, &name, Note, message);
            }
            let after = &new[successor];
            self.labels(&name, &format!("`{name}`"), before, after);
            if before["mimeType"] != after["mimeType"] {
                let [was, is] = [before, after].map(|it| subject(it["mimeType"].as_str().unwrap_or("not stated")));
                let outcome = if before["mimeType"].is_null() { Note } else { Fail };
                self.add(
                    Area::Templates,
                    &name,
                    outcome,
                    format!("The mimeType of `{name}` was {was} and is now {is}."),
                );
            }
        }
        for name in new.keys().filter(|it| !kept.contains(it)).map(|it| subject(it)) {
            self.add(Area::Templates, &name, Note, format!("The template `{name}` is new."));
        }
    }

    fn schemas(&mut self, area: Area, name: &str, old: &Value, new: &Value) {
        let (role, whole, part) = match area {
            Area::Output => (Role::Output, "output of", "output member"),
            Area::Prompts => (Role::Input, "input of the prompt", "prompt argument"),
            _ => (Role::Input, "input of", "argument"),
        };
        for schema::Change { place, detail } in schema::compare(role, old, new) {
            let path = subject(&format!("{name}{place}"));
            let what = format!("{} `{path}`", if place.is_empty() { whole } else { part });
            match detail {
                Detail::Meaning(outcome, change) => _ = self.add(area, &path, outcome, format!("The {what} {change}.")),
                Detail::Description(old, new) => {
                    self.text(&path, &format!("The description of the {what}"), &old, &new)
                }
            }
        }
    }

    fn labels(&mut self, subject: &str, what: &str, old: &Value, new: &Value) {
        for key in ["description", "title"] {
            let [before, after] =
                [old, new].map(|item| item[key].as_str().or(item["annotations"][key].as_str()).unwrap_or_default());
            self.text(subject, &format!("The {key} of {what}"), before, after);
        }
    }

    /// The message shows where the texts start to differ.
    fn text(&mut self, subject: &str, what: &str, old: &str, new: &str) {
        if old == new {
            return;
        }
        let common = old.chars().zip(new.chars()).take_while(|(one, other)| one == other).count();
        let skipped = if common < EXCERPT_CHARS / 2 { 0 } else { common - EXCERPT_CHARS / 4 };
        let [was, is] = [old, new].map(|text| {
            let rest: String = text.chars().skip(skipped).take(EXCERPT_CHARS + 1).collect();
            let excerpt = format!("{}{}", if skipped > 0 { "…" } else { "" }, shorten(&rest, EXCERPT_CHARS));
            if text.is_empty() { "nothing".to_owned() } else { Value::from(excerpt).to_string() }
        });
        let change = self.add(Area::Descriptions, subject, Note, format!("{what} changed from {was} to {is}."));
        change.before = Some(shorten(old, TEXT_CHARS));
        change.after = Some(shorten(new, TEXT_CHARS));
    }
}

fn arguments_as_schema(prompt: &Value) -> Value {
    let named = || path::items(&prompt["arguments"]).iter().filter_map(|it| Some((it["name"].as_str()?, it)));
    let properties: Value = named().map(|(name, it)| (name, json!({"description": it["description"]}))).collect();
    let required: Value = named().filter(|(_, it)| it["required"] == true).map(|(name, _)| name).collect();
    json!({"type": "object", "properties": properties, "required": required})
}

/// What decides the URIs of a template: its text without the names of its variables, and the names in its query.
fn uris(template: &str) -> (String, BTreeSet<&str>) {
    let mut path = String::new();
    let mut query = BTreeSet::new();
    for (at, part) in template.split(['{', '}']).enumerate() {
        match part.strip_prefix(['?', '&']) {
            _ if at % 2 == 0 || part.starts_with(';') => path += part,
            Some(names) => query.extend(names.split(',')),
            None => {
                let operator = part.chars().next().filter(|first| "+#./".contains(*first));
                path.extend(['{'].into_iter().chain(operator).chain(part.chars().filter(|c| ",*".contains(*c))));
            }
        }
    }
    (path, query)
}
