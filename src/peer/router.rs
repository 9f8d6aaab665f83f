//! Hands each event of a connection to the call that it belongs to.

use std::collections::HashMap;

use serde_json::Value;

use super::log::SharedLog;
use crate::spec::meta;
use crate::wire::{Body, Event, Exchange, Kind, Message};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Route {
    /// Responses with this id, and notifications of the subscription that has it.
    Id(Value),
    ProgressToken(Value),
    Exchange(Exchange),
    /// Errors that name no request, and refused POSTs of HTTP+SSE. They go to the latest input that might have caused one.
    Anonymous,
    /// Every notification and request, whichever call it belongs to.
    Watcher(u64),
}

#[derive(Debug, Default)]
pub struct Router {
    slots: HashMap<Route, SharedLog, foldhash::fast::RandomState>,
    watchers: Vec<(u64, SharedLog)>,
    /// The event that ended the connection.
    pub end: Option<Event>,
    oversized: Option<Event>,
}

impl Router {
    pub fn add(&mut self, route: Route, slot: &SharedLog) {
        match route {
            Route::Watcher(key) => self.watchers.push((key, slot.clone())),
            route => _ = self.slots.insert(route, slot.clone()),
        }
        self.oversized.iter().chain(&self.end).for_each(|event| slot.change(|log| log.push(event)));
    }

    pub fn remove(&mut self, route: &Route, slot: &SharedLog) {
        if let Route::Watcher(key) = route {
            self.watchers.retain(|(other, _)| other != key);
        } else if self.slots.get(route).is_some_and(|current| current.is(slot)) {
            self.slots.remove(route);
        }
    }

    /// The unanswered call that has this id.
    pub fn holder(&self, id: &Value) -> Option<&SharedLog> {
        self.slots.get(&Route::Id(id.clone())).filter(|slot| slot.read().responses == 0)
    }

    pub fn is_oversized(&self) -> bool {
        self.oversized.is_some()
    }

    pub fn deliver(&mut self, event: &Event) {
        let mut slots = Vec::new();
        match (&event.body, event.exchange) {
            (_, Some(exchange)) => slots.extend(self.slots.get(&Route::Exchange(exchange))),
            (Body::Frame(frame), None) if frame.is_batch() && frame.messages().next().is_none() => {
                slots.extend(self.slots.get(&Route::Anonymous));
            }
            (Body::Frame(frame), None) => slots.extend(frame.messages().find_map(|message| self.owner(message))),
            (Body::Response(_), None) => slots.extend(self.slots.get(&Route::Anonymous)),
            (body, None) => {
                *(if matches!(body, Body::End(_)) { &mut self.end } else { &mut self.oversized }) = Some(event.clone());
                slots.extend(self.slots.values().chain(self.watchers.iter().map(|(_, slot)| slot)));
            }
        }
        if event.frame().is_some_and(|frame| frame.messages().any(|message| message.method().is_some())) {
            slots.extend(self.watchers.iter().map(|(_, slot)| slot));
        }
        for slot in slots {
            // A call with several routes gets the end only once.
            if slot.read().end.is_none() || event.frame().is_some() {
                slot.change(|log| log.push(event));
            }
        }
    }

    fn owner(&self, message: Message) -> Option<&SharedLog> {
        match (message.kind(), message.id()) {
            (Kind::Response, Some(id)) => self.by_id(id),
            (Kind::Response, None) => self.slots.get(&Route::Anonymous),
            (Kind::Notification, _) => match message.meta().get(meta::SUBSCRIPTION_ID) {
                Some(id) => self.by_id(id),
                None => self.slots.get(&Route::ProgressToken(message.params().get(meta::PROGRESS_TOKEN)?.clone())),
            },
            _ => None,
        }
    }

    /// An id that comes back in another type is the monitors' finding. Its call need not wait in vain as well.
    fn by_id(&self, id: &Value) -> Option<&SharedLog> {
        let find = |id: Value| self.slots.get(&Route::Id(id));
        find(id.clone()).or_else(|| match id {
            Value::String(text) => find(text.parse::<i64>().ok()?.into()),
            _ => find(id.to_string().into()).or_else(|| find((id.as_f64()? as i64).into())),
        })
    }
}
