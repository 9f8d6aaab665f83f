//! The tools, prompts, resources and templates that a server has listed, which can be the subject of a finding.
//!
//! A name that the server never listed may be made up, and so differ from run to run.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;
use wildmatch::WildMatch;

use super::bounded_map::{BoundedMap, Key};
use super::json::items;
use crate::spec::{LISTS, List};
use crate::verdict::subject;
use crate::wire::{Members, Message};

pub const TOOLS: &List = &LISTS[0];
const PROMPTS: &List = &LISTS[1];
const RESOURCES: &List = &LISTS[2];
const TEMPLATES: &List = &LISTS[3];

/// Shared by all connections to one server, since a request may follow a list that came on another.
#[derive(Debug, Clone, Default)]
pub struct Listed(Arc<Mutex<Names>>);

#[derive(Debug, Default)]
struct Names {
    keys: BoundedMap<(), { 1 << 20 }>,
    templates: BoundedMap<String, { 1 << 20 }>,
    counts_unlisted: bool,
}

/// A tool, prompt, resource or template.
#[derive(Debug, Clone, Copy)]
pub struct Item<'a> {
    pub list: &'static List,
    pub name: &'a str,
}

impl<'a> Item<'a> {
    /// The item that a request or notification names.
    pub fn named_by(message: Message<'a>) -> Option<Self> {
        let params = message.params();
        let reference = params.at("ref");
        let (list, name) = match message.method()? {
            "tools/call" => (TOOLS, params.at("name")),
            "prompts/get" => (PROMPTS, params.at("name")),
            "resources/read" | "resources/subscribe" | "resources/unsubscribe" | "notifications/resources/updated" => {
                (RESOURCES, params.at("uri"))
            }
            "completion/complete" if reference.at("type") == "ref/prompt" => (PROMPTS, reference.at("name")),
            "completion/complete" => (TEMPLATES, reference.at("uri")),
            _ => return None,
        };
        Some(Self { list, name: name.as_str()? })
    }

    /// A server may have a tool and a prompt of the same name.
    pub fn subject(self) -> String {
        if self.list == PROMPTS { format!("prompt {}", subject(self.name)) } else { subject(self.name) }
    }

    fn key(self) -> Key {
        Key::of((self.list.key, self.name))
    }
}

impl Listed {
    /// For a run in which the user wrote every request: no name is made up, and the lists may never be asked for.
    pub fn count_unlisted(&self) {
        self.names().counts_unlisted = true;
    }

    pub(super) fn record(&self, list: &'static List, result: &Value) {
        let mut names = self.names();
        for name in items(result.at(list.key)).iter().filter_map(|item| item.at(list.identity).as_str()) {
            let key = Item { list, name }.key();
            names.keys.insert(key, ());
            if list == TEMPLATES {
                names.templates.insert_weighing(key, name.to_owned(), name.len());
            }
        }
    }

    /// The subject for an item that a message names. A URI that is not listed counts as its template. A name that the
    /// server `refused` counts only if it is listed.
    pub(super) fn subject(&self, item: Item, refused: bool) -> Option<String> {
        let names = self.names();
        if names.keys.contains(item.key()) {
            return Some(item.subject());
        }
        if refused {
            return None;
        }
        let fitting = names.templates.values().filter(|template| item.list == RESOURCES && fits(template, item.name));
        let closest = fitting.max_by_key(|template| (literals(template).map(str::len).sum::<usize>(), *template));
        closest.map(|template| subject(template)).or_else(|| names.counts_unlisted.then(|| item.subject()))
    }

    fn names(&self) -> MutexGuard<'_, Names> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The text before, between and after the expressions of a URI template.
fn literals(template: &str) -> impl Iterator<Item = &str> {
    template.split(['{', '}']).step_by(2)
}

fn fits(template: &str, uri: &str) -> bool {
    WildMatch::new(&Vec::from_iter(literals(template)).join("*")).matches(uri)
}
