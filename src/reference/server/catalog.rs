//! What the server offers, as `catalog.yaml` describes it.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Error;
use crate::spec::Revision;
use crate::spec::json_schema::Schema;

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let options = serde_saphyr::options! { strict_booleans: true };
    serde_saphyr::from_str_with_options(include_str!("catalog.yaml"), options).expect("the catalog is well formed")
});

#[derive(Debug, Deserialize)]
pub struct Catalog {
    pub info: Value,
    pub instructions: String,
    pub capabilities: Value,
    /// The pattern that each method's parameters must match. `*` holds for all.
    pub params: Map<String, Value>,
    /// The pattern that the result of each request to the client must match.
    pub answers: Map<String, Value>,
    /// By the member of a list result that holds them.
    pub lists: HashMap<String, Vec<Entry>>,
}

/// A tool, prompt, resource or resource template.
#[derive(Debug, Deserialize)]
pub struct Entry {
    pub since: Option<Revision>,
    pub until: Option<Revision>,
    /// It is listed once for each recent change of its list, with the change's number for `${n}`.
    #[serde(default)]
    pub added: bool,
    /// The steps that it takes.
    #[serde(default)]
    pub does: Vec<Step>,
    /// The further steps that it takes in a task, if it can.
    #[serde(default)]
    pub works: Vec<Step>,
    /// The template of its result. A string is short for one text.
    pub gives: Value,
    /// It asks for input without a `requestState`.
    #[serde(default)]
    pub stateless: bool,
    /// A transport with resumable streams makes the client reconnect for the result.
    #[serde(default)]
    pub reconnects: bool,
    /// The arguments that must be URIs.
    #[serde(default)]
    pub uris: Vec<String>,
    /// For each argument, its completions or how many numbers to offer.
    #[serde(default)]
    pub completes: Map<String, Value>,
    /// All other members are what the list shows.
    #[serde(flatten)]
    pub listed: Map<String, Value>,
    #[serde(skip)]
    validator: OnceLock<Option<Schema>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// A pattern over the variables, without which the step is left out.
    pub when: Option<Value>,
    /// Client capabilities, as a dotted path.
    pub needs: Option<String>,
    /// Milliseconds, multiplied by the argument that `per` names.
    pub wait: u64,
    pub per: Option<String>,
    pub progress: Option<u64>,
    /// Data by level.
    pub log: Map<String, Value>,
    /// `tools`, `prompts`, `resources`, a resource's URI, or `subscriptions` to end those.
    pub changes: Vec<String>,
    /// Templates of requests to the client, by key.
    pub ask: Map<String, Value>,
    /// Requests that the client cannot take are left out.
    pub optional: bool,
    pub fail: Option<Error>,
}

impl Catalog {
    pub fn entries(&self, key: &str, revision: Revision) -> impl Iterator<Item = &Entry> {
        let exists = move |entry: &&Entry| {
            entry.since.is_none_or(|since| since <= revision) && entry.until.is_none_or(|until| revision <= until)
        };
        self.lists.get(key).into_iter().flatten().filter(exists)
    }

    pub fn tool(&self, name: &str, revision: Revision) -> Option<&Entry> {
        self.entries("tools", revision).find(|tool| tool.member("name") == name)
    }
}

impl Entry {
    pub fn member(&self, name: &str) -> &Value {
        self.listed.get(name).unwrap_or(&Value::Null)
    }

    /// Why the arguments do not fit the tool's input schema, if they do not.
    pub fn violation(&self, arguments: &Value) -> Option<String> {
        self.validator.get_or_init(|| Schema::compile(self.member("inputSchema")).ok()).as_ref()?.violation(arguments)
    }
}
