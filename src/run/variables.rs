//! The variables of a sequence of steps.

use std::collections::HashMap;
use std::rc::Rc;

use serde_json::Value;

use crate::case::{IT, Template, template};
use crate::wire::path;

#[derive(Clone, Default)]
pub struct Variables {
    values: HashMap<String, Rc<Value>>,
    /// Within a named step, what its caller names it.
    pub namespace: Option<String>,
}

impl Variables {
    /// The key of a name. A named step has names of its own, apart from the one that it shares with its caller.
    pub fn key(&self, name: &str) -> String {
        match &self.namespace {
            None => name.to_owned(),
            Some(caller) if name == IT => caller.clone(),
            Some(caller) => format!("{caller} {name}"),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.contains_key(&self.key(name))
    }

    pub fn set(&mut self, name: &str, value: Option<Rc<Value>>) {
        match value {
            Some(value) => self.values.insert(self.key(name), value),
            None => self.values.remove(&self.key(name)),
        };
    }

    /// Frees some members of a variable.
    pub fn omit(&mut self, name: &str, members: &[&str]) {
        let rest = self.values.get(&self.key(name)).map(|value| Rc::new(path::without(value, members)));
        self.set(name, rest);
    }

    pub fn lookup(&self, path: &str) -> Option<Value> {
        let (name, rest) = path.split_once('.').unwrap_or((path, ""));
        path::select(self.values.get(&self.key(name))?, rest)
    }

    /// Still escaped, as patterns and overlays need it.
    pub fn fill(&self, template: &Template) -> Value {
        template.fill(&|path| self.lookup(path))
    }

    pub fn fill_option(&self, template: &Option<Template>) -> Value {
        template.as_ref().map_or(Value::Null, |template| self.fill(template))
    }

    pub fn value(&self, template: &Template) -> Value {
        template::plain(self.fill(template))
    }

    /// Nothing for `$absent`.
    pub fn optional_value(&self, template: &Template) -> Option<Value> {
        Some(self.fill(template)).filter(|filled| filled != template::ABSENT).map(template::plain)
    }

    pub fn text(&self, template: &Template) -> String {
        match self.value(template) {
            Value::String(text) => text,
            other => other.to_string(),
        }
    }
}
