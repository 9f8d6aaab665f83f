//! The tools that have a view, and the URIs of those views.
//!
//! Older kinds of widget use `ui://` too, so the scheme alone does not make a resource a view.

use serde_json::Value;

use crate::monitor::bounded_map::{BoundedMap, Key};
use crate::monitor::conversation::{Call, Tracker};
use crate::wire::path::items;
use crate::wire::{Event, Members, Message};

/// The deprecated place of a tool's `resourceUri`.
pub const FLAT_KEY: &str = "ui/resourceUri";

#[derive(Debug, Default)]
pub struct ViewTracker {
    tools: BoundedMap<(), 1024>,
    views: BoundedMap<(), 1024>,
}

/// What a tool gives as the URI of its view.
pub fn view_of(tool: &Value) -> Option<&Value> {
    let meta = tool.member("_meta")?;
    meta.at("ui").member("resourceUri").or_else(|| meta.member(FLAT_KEY))
}

impl Tracker for ViewTracker {
    fn record(&mut self, _: &Event, message: Message, call: Option<&Call>, _serial: u64) -> Option<Key> {
        let page = message.result().filter(|_| call.is_some_and(|call| call.method() == "tools/list"))?;
        for tool in items(page.at("tools")) {
            if let Some((name, uri)) = tool.at("name").as_str().zip(view_of(tool).and_then(Value::as_str)) {
                self.tools.insert(Key::of(name), ());
                self.views.insert(Key::of(uri), ());
            }
        }
        None
    }
}

impl ViewTracker {
    pub fn has_view(&self, tool: &str) -> bool {
        !self.tools.is_empty() && self.tools.contains(Key::of(tool))
    }

    pub fn is_view(&self, uri: &str) -> bool {
        !self.views.is_empty() && self.views.contains(Key::of(uri))
    }
}
