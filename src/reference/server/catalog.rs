//! What the server offers, as `catalog.yaml` describes it.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::error::Error;
use crate::case::template;
use crate::extension;
use crate::spec::Revision;
use crate::spec::json_schema::Schema;

/// The core's catalog, with that of each extension added.
pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let parse = |yaml| {
        let options = serde_saphyr::options! { strict_booleans: true };
        serde_saphyr::from_str_with_options::<Catalog>(yaml, options).expect("the catalog is well formed")
    };
    let mut catalog = parse(include_str!("catalog.yaml"));
    for added in extension::definitions().map(|extension| parse(extension.catalog)) {
        if added.capabilities.is_object() {
            template::overlay(&mut catalog.capabilities, added.capabilities);
        }
        catalog.fields.extend(added.fields);
        for (method, pattern) in added.params {
            let both = catalog.params.get(&method).map(|own| json!({"$all": [own, pattern]}));
            catalog.params.insert(method, both.unwrap_or(pattern));
        }
        for (key, items) in added.lists {
            catalog.lists.entry(key).or_default().extend(items);
        }
    }
    catalog
});

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Catalog {
    pub info: Value,
    pub instructions: String,
    pub capabilities: Value,
    pub fields: Vec<Fields>,
    /// The pattern that each method's parameters must match. `*` holds for all.
    pub params: Map<String, Value>,
    /// The pattern that the result of each request to the client must match.
    pub answers: Map<String, Value>,
    /// By the member of a list result that holds them.
    pub lists: HashMap<String, Vec<Item>>,
}

/// Members of messages that only some revisions have.
#[derive(Debug, Deserialize)]
pub struct Fields {
    pub since: Revision,
    pub until: Option<Revision>,
    pub paths: Vec<String>,
}

/// A tool, prompt, resource or resource template.
#[derive(Debug, Deserialize)]
pub struct Item {
    pub since: Option<Revision>,
    pub until: Option<Revision>,
    /// It is listed once for each recent change of its list, with the change's number for `${n}`.
    #[serde(default)]
    pub added: bool,
    /// The steps that it takes.
    #[serde(default)]
    pub does: Vec<Step>,
    /// The further steps that it takes in the background, if an extension runs it there.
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
    pub fn items(&self, key: &str, revision: Revision) -> impl Iterator<Item = &Item> {
        let exists = move |item: &&Item| {
            item.since.is_none_or(|since| since <= revision) && item.until.is_none_or(|until| revision <= until)
        };
        self.lists.get(key).into_iter().flatten().filter(exists)
    }

    pub fn tool(&self, name: &str, revision: Revision) -> Option<&Item> {
        self.items("tools", revision).find(|tool| tool.member("name") == name)
    }
}

impl Item {
    pub fn member(&self, name: &str) -> &Value {
        self.listed.get(name).unwrap_or(&Value::Null)
    }

    /// Why the arguments do not fit the tool's input schema, if they do not.
    pub fn violation(&self, arguments: &Value) -> Option<String> {
        self.validator.get_or_init(|| Schema::compile(self.member("inputSchema")).ok()).as_ref()?.violation(arguments)
    }
}
