//! What the server has listed: its tools' output schemas, and how its pages follow each other.

use std::cell::OnceCell;
use std::collections::HashSet;

use serde_json::Value;

use super::Call;
use crate::monitor::json::items;
use crate::monitor::recent::{Key, Recent};
use crate::spec::List;
use crate::spec::json_schema::Schema;

/// How much of one walk through a list is remembered.
const MAX_CURSORS: usize = 256;
const MAX_ITEMS: usize = 4096;

#[derive(Debug)]
pub struct Output {
    source: Value,
    compiled: OnceCell<Option<Schema>>,
    /// The value of `Catalog::changes` when the tool was last listed.
    listed_at: u64,
}

impl Output {
    /// The revisions that name no default dialect are read as their SDKs meant them.
    pub fn schema(&self, draft7: bool) -> Option<&Schema> {
        let compile = if draft7 { Schema::compile_draft7 } else { Schema::compile };
        self.compiled.get_or_init(|| compile(&self.source).ok()).as_ref()
    }
}

/// The pages of a list that led to a cursor.
#[derive(Debug, Clone, Default)]
pub struct Walk {
    pub cache_scope: Option<&'static str>,
    pub cursors: Vec<Key>,
    pub items: HashSet<Key>,
    began_at: u64,
}

/// Which items a page held, and in what order.
#[derive(Debug, Clone, Copy)]
pub struct Order {
    pub set: Key,
    pub sequence: Key,
}

impl Order {
    pub fn of(list: &List, result: &Value) -> Self {
        let mut names: Vec<_> = items(&result[list.key]).iter().map(|item| item[list.identity].as_str()).collect();
        let sequence = Key::of(&names);
        names.sort_unstable();
        Self { set: Key::of(&names), sequence }
    }
}

#[derive(Debug, Default)]
pub struct Catalog {
    outputs: Recent<Output, 8192>,
    walks: Recent<Walk, { 1 << 16 }>,
    orders: Recent<Order, 1024>,
    /// How many changes of any list the server has announced.
    changes: u64,
}

fn page(call: &Call) -> Key {
    Key::of((call.method(), &call.params()["cursor"]))
}

impl Catalog {
    pub fn output(&self, tool: &str) -> Option<&Output> {
        self.outputs.get(Key::of(Some(tool)))
    }

    pub fn may_be_outdated(&self, output: &Output) -> bool {
        output.listed_at != self.changes
    }

    /// The pages before the one that a request asks for, unless a change was announced on the way.
    pub fn walk(&self, call: &Call) -> Option<&Walk> {
        self.walks.get(page(call)).filter(|walk| walk.began_at == self.changes)
    }

    /// How the page that a request asks for came the last time.
    pub fn order(&self, call: &Call) -> Option<Order> {
        self.orders.get(page(call)).copied()
    }

    pub fn note_change(&mut self) {
        self.changes += 1;
    }

    pub fn note_page(&mut self, list: &List, call: &Call, result: &Value) {
        let listed = items(&result[list.key]);
        if list.key == "tools" {
            self.orders.insert(page(call), Order::of(list, result));
            listed.iter().for_each(|tool| self.note_tool(tool));
        }
        let Some(cursor) = result.get("nextCursor").filter(|cursor| cursor.is_string()) else { return };
        let mut walk = self.walk(call).cloned().unwrap_or_else(|| Walk {
            cache_scope: ["public", "private"].into_iter().find(|scope| result["cacheScope"] == *scope),
            began_at: self.changes,
            ..Walk::default()
        });
        if walk.cursors.contains(&Key::of(cursor)) {
            // Otherwise the loop would taint the pages that later walks meet before it.
            return;
        }
        walk.cursors.truncate(MAX_CURSORS);
        walk.cursors.push(Key::of(cursor));
        let room = MAX_ITEMS.saturating_sub(walk.items.len());
        walk.items.extend(listed.iter().take(room).map(|item| Key::of(&item[list.identity])));
        let weight = 16 + walk.cursors.len() + walk.items.len();
        self.walks.insert_weighing(Key::of((list.method, cursor)), walk, weight);
    }

    fn note_tool(&mut self, tool: &Value) {
        let (name, source) = (Key::of(tool["name"].as_str()), &tool["outputSchema"]);
        let known = self.outputs.remove(name).filter(|known| known.source == *source);
        if source.is_object() {
            let (source, compiled) =
                known.map_or_else(|| (source.clone(), OnceCell::new()), |o| (o.source, o.compiled));
            self.outputs.insert(name, Output { source, compiled, listed_at: self.changes });
        }
    }
}
