//! What a server offers in each revision, in a form that is sorted and the same from run to run.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::mask::Secrets;
use crate::spec::{List, Revision};
use crate::wire::path::{items, members};

/// The members of a tool, a prompt or a template that callers and models depend on.
const KEPT: [&str; 9] = [
    "name",
    "title",
    "description",
    "inputSchema",
    "outputSchema",
    "annotations",
    "execution",
    "arguments",
    "mimeType",
];
const MAX_LIST_BYTES: usize = 24 << 20;
const AS_IN: &str = "as in ";

/// Definitions by name, or by URI template.
pub type Items = BTreeMap<String, Arc<Value>>;
type Offers = BTreeMap<Revision, Offer>;

/// What a server offers in one revision. A list is null if it could not be read or is too large. In a file, an item that an older
/// revision also has is a text such as "as in 2025-11-25".
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Offer {
    pub capabilities: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<String>,
    pub tools: Option<Items>,
    pub prompts: Option<Items>,
    pub templates: Option<Items>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Offers", into = "Offers")]
pub struct Inventory(pub BTreeMap<Revision, Offer>);

impl Offer {
    /// From the result of `initialize` or `server/discover`, with no list yet.
    pub fn of(opening: &Value, secrets: &Secrets) -> Self {
        let instructions = opening["instructions"].as_str().map(|text| secrets.mask_with_signatures(text));
        Self { capabilities: normalized(&opening["capabilities"], secrets), instructions, ..Self::default() }
    }

    /// The items of a list as an offer holds them, unless they are too large for a file that can be read back.
    pub fn items(list: &List, listed: &[Value], secrets: &Secrets) -> Option<Items> {
        let item = |item: &Value| {
            let kept = members(item).filter(|(key, _)| KEPT.contains(key) && *key != list.identity);
            Some((secrets.mask(item[list.identity].as_str()?), Arc::new(sorted_object(kept, secrets))))
        };
        let bytes: usize = listed.iter().map(|item| written_bytes(item, 4)).sum();
        (bytes <= MAX_LIST_BYTES).then(|| listed.iter().filter_map(item).collect())
    }

    pub fn lists(&self) -> [(&'static str, Option<&Items>); 3] {
        [("tools", self.tools.as_ref()), ("prompts", self.prompts.as_ref()), ("templates", self.templates.as_ref())]
    }

    fn lists_mut(&mut self) -> [&mut Option<Items>; 3] {
        [&mut self.tools, &mut self.prompts, &mut self.templates]
    }

    /// Each item, with the position of its list.
    fn items_mut(&mut self) -> impl Iterator<Item = (usize, &String, &mut Arc<Value>)> {
        let lists = self.lists_mut().into_iter().enumerate();
        lists.flat_map(|(list, items)| items.iter_mut().flatten().map(move |(name, item)| (list, name, item)))
    }
}

impl Inventory {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds the lists that only another shard has read.
    pub(super) fn complete_with(&mut self, other: Self) {
        for (revision, mut offer) in other.0 {
            let own = self.0.entry(revision).or_insert_with(|| offer.clone());
            for (own, other) in own.lists_mut().into_iter().zip(offer.lists_mut()) {
                *own = own.take().or(other.take());
            }
        }
    }
}

impl From<Inventory> for Offers {
    fn from(Inventory(mut offers): Inventory) -> Self {
        let mut written = HashMap::<_, (Revision, Arc<Value>)>::new();
        for (revision, offer) in &mut offers {
            for (list, name, item) in offer.items_mut() {
                match written.get(&(list, name)) {
                    Some((older, same)) if same == item => *item = Arc::new(format!("{AS_IN}{older}").into()),
                    _ => _ = written.insert((list, name), (*revision, Arc::clone(item))),
                }
            }
        }
        offers
    }
}

impl TryFrom<Offers> for Inventory {
    type Error = String;

    fn try_from(mut offers: Offers) -> Result<Self, String> {
        let mut read = HashMap::<_, Arc<Value>>::new();
        for (revision, offer) in &mut offers {
            for (list, name, item) in offer.items_mut() {
                if !item.is_object() {
                    let older = item.as_str().and_then(|text| text.strip_prefix(AS_IN)?.parse::<Revision>().ok());
                    *item = older.and_then(|older| read.get(&(older, list, name))).cloned().ok_or_else(|| {
                        format!(
                            "`{name}` of {revision} is neither a definition nor as in an older revision that has it"
                        )
                    })?;
                }
                read.insert((*revision, list, name), Arc::clone(item));
            }
        }
        Ok(Self(offers))
    }
}

/// About as many as indented JSON takes. Icons are not kept, and may be large.
fn written_bytes(value: &Value, depth: usize) -> usize {
    let in_members = members(value).filter(|(key, _)| *key != "icons");
    let in_members = in_members.map(|(key, member)| key.len() + written_bytes(member, depth + 1));
    let in_items = items(value).iter().map(|item| written_bytes(item, depth + 1));
    2 * depth + 8 + value.as_str().map_or(0, str::len) + in_members.chain(in_items).sum::<usize>()
}

/// Without secrets, and with everything in order whose order means nothing.
fn normalized(value: &Value, secrets: &Secrets) -> Value {
    match value {
        Value::String(text) => secrets.mask_with_signatures(text).into(),
        Value::Array(items) => items.iter().map(|item| normalized(item, secrets)).collect(),
        Value::Object(_) => sorted_object(members(value), secrets),
        scalar => scalar.clone(),
    }
}

fn sorted_object<'a>(members: impl Iterator<Item = (&'a str, &'a Value)>, secrets: &Secrets) -> Value {
    let mut object = serde_json::Map::new();
    for (key, member) in members {
        let mut member = normalized(member, secrets);
        if let ("required" | "enum" | "type", Value::Array(items)) = (key, &mut member) {
            items.sort_by_cached_key(|item| (item.as_i64(), item.to_string()));
        }
        object.insert(secrets.mask(key), member);
    }
    object.sort_keys();
    object.into()
}
