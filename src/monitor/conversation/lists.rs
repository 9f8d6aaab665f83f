//! What the server has listed: its tools' output schemas, and how its pages follow each other.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::time::Duration;

use serde_json::Value;

use super::calls::Call;
use crate::monitor::bounded_map::{BoundedMap, Key};
use crate::monitor::json::items;
use crate::spec::List;
use crate::spec::json_schema::Schema;

/// How much of one chain of pages is remembered.
const MAX_CURSORS: usize = 256;
const MAX_ITEMS: usize = 4096;

#[derive(Debug)]
pub struct OutputSchema {
    source: Value,
    compiled: OnceCell<Option<Schema>>,
    /// The value of `Lists::changes` when the tool was last listed.
    pub listed_at: u64,
}

impl OutputSchema {
    /// `draft7` is for the revisions that name no default dialect, whose SDKs wrote draft-07.
    pub fn schema(&self, draft7: bool) -> Option<&Schema> {
        let compile = if draft7 { Schema::compile_draft7 } else { Schema::compile };
        self.compiled.get_or_init(|| compile(&self.source).ok()).as_ref()
    }
}

/// The pages of a list that led to a cursor.
#[derive(Debug, Clone, Default)]
pub struct PageChain {
    pub cache_scope: Option<&'static str>,
    pub cursors: Vec<Key>,
    pub items: HashSet<Key>,
    began_at: u64,
    /// When its first page was asked for.
    asked_at: Duration,
    /// Stands for the items of all its pages, in order.
    content: Key,
}

impl PageChain {
    fn followed_by(&self, list: &List, result: &Value) -> Key {
        Key::of((self.content, Order::of(list, result).sequence))
    }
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
pub struct Lists {
    outputs: BoundedMap<OutputSchema, 8192>,
    chains: BoundedMap<PageChain, { 1 << 16 }>,
    orders: BoundedMap<Order, 1024>,
    /// When each sequence of pages was first complete.
    readings: BoundedMap<Duration, 1024>,
    /// How many changes of any list the server has announced.
    pub changes: u64,
}

fn page(call: &Call) -> Key {
    Key::of((call.method(), &call.params()["cursor"]))
}

impl Lists {
    pub fn output(&self, tool: &str) -> Option<&OutputSchema> {
        self.outputs.get(Key::of(Some(tool)))
    }

    /// The pages before the one that a request asks for, unless a change was announced on the way.
    pub fn chain(&self, call: &Call) -> Option<&PageChain> {
        self.chains.get(page(call)).filter(|chain| chain.began_at == self.changes)
    }

    /// How the page that a request asks for came the last time.
    pub fn order(&self, call: &Call) -> Option<Order> {
        self.orders.get(page(call)).copied()
    }

    /// Whether these very pages had come before the first of them was asked for again. Then the list stood still.
    pub fn is_unchanged(&self, list: &List, chain: &PageChain, result: &Value) -> bool {
        self.readings.get(chain.followed_by(list, result)).is_some_and(|at| *at <= chain.asked_at)
    }

    pub fn record_page(&mut self, list: &List, call: &Call, result: &Value, at: Duration) {
        let listed = items(&result[list.key]);
        if let Some(content) = self.chain(call).map(|chain| chain.followed_by(list, result))
            && self.readings.get(content).is_none()
        {
            self.readings.insert(content, at);
        }
        if list.key == "tools" {
            self.orders.insert(page(call), Order::of(list, result));
            for tool in listed {
                self.record_tool(tool);
            }
        }
        let Some(cursor) = result.get("nextCursor").filter(|cursor| cursor.is_string()) else { return };
        let mut chain = self.chain(call).cloned().unwrap_or_else(|| PageChain {
            cache_scope: ["public", "private"].into_iter().find(|scope| result["cacheScope"] == *scope),
            began_at: self.changes,
            asked_at: call.event.at,
            ..PageChain::default()
        });
        if chain.cursors.contains(&Key::of(cursor)) {
            // Recording the loop would make the pages before it look repeated the next time that they are read.
            return;
        }
        chain.content = chain.followed_by(list, result);
        chain.cursors.truncate(MAX_CURSORS);
        chain.cursors.push(Key::of(cursor));
        let room = MAX_ITEMS.saturating_sub(chain.items.len());
        chain.items.extend(listed.iter().take(room).map(|item| Key::of(&item[list.identity])));
        let weight = 16 + chain.cursors.len() + chain.items.len();
        self.chains.insert_weighing(Key::of((list.method, cursor)), chain, weight);
    }

    fn record_tool(&mut self, tool: &Value) {
        let name = Key::of(tool["name"].as_str());
        let source = &tool["outputSchema"];
        let known = self.outputs.remove(name).filter(|known| known.source == *source);
        if source.is_object() {
            let (source, compiled) =
                known.map_or_else(|| (source.clone(), OnceCell::new()), |o| (o.source, o.compiled));
            self.outputs.insert(name, OutputSchema { source, compiled, listed_at: self.changes });
        }
    }
}
