//! What can change in the server, and the listeners that are told of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use serde_json::{Value, json};

use super::switch::{Switch, Switches};
use crate::reference::locked;
use crate::spec::Subscribable;
use crate::wire::path::items;

#[derive(Debug, Clone)]
pub enum Change {
    /// Holds the list's capability.
    List(String),
    Resource(String),
    /// Holds a notification of an extension.
    Notification(Value),
    /// The server ends all subscriptions.
    Teardown,
}

pub type Listener = dyn Fn(&Change) + Send + Sync;

#[derive(Default)]
pub struct Changes {
    counts: Mutex<HashMap<String, u64>>,
    listeners: Mutex<Vec<Weak<Listener>>>,
}

impl Changes {
    /// How often a list or a resource has changed.
    pub fn count(&self, what: &str) -> u64 {
        locked(&self.counts).get(what).copied().unwrap_or_default()
    }

    pub fn publish(&self, change: &Change) {
        if let Change::List(what) | Change::Resource(what) = change {
            *locked(&self.counts).entry(what.clone()).or_default() += 1;
        }
        let listeners: Vec<_> = locked(&self.listeners).iter().filter_map(Weak::upgrade).collect();
        for listener in listeners {
            listener(change);
        }
    }

    /// The listener is told of changes for as long as the result is kept.
    pub(super) fn register(&self, listener: impl Fn(&Change) + Send + Sync + 'static) -> Arc<Listener> {
        let listener: Arc<Listener> = Arc::new(listener);
        let mut listeners = locked(&self.listeners);
        listeners.retain(|listener| listener.strong_count() > 0);
        listeners.push(Arc::downgrade(&listener));
        listener
    }
}

impl Change {
    pub fn named(name: &str) -> Self {
        match name {
            "subscriptions" => Self::Teardown,
            uri if uri.contains(':') => Self::Resource(uri.to_owned()),
            list => Self::List(list.to_owned()),
        }
    }

    /// The notification that a subscription filter asks for, if any.
    pub(super) fn notification(&self, filter: &Value, switches: Switches) -> Option<Value> {
        let names = |member: &str, item: &Value| items(&filter[member]).contains(item);
        match self {
            Self::List(list) if switches.is_enabled(Switch::AnnounceChanges) => {
                let wanted =
                    filter[format!("{list}ListChanged")] == true || !switches.is_enabled(Switch::SubscriptionFilter);
                wanted.then(|| notification(&format!("notifications/{list}/list_changed"), json!({})))
            }
            Self::Resource(uri) if switches.is_enabled(Switch::AnnounceUpdates) => {
                let wanted =
                    names("resourceSubscriptions", &json!(uri)) || !switches.is_enabled(Switch::ResourceFilter);
                wanted.then(|| notification("notifications/resources/updated", json!({"uri": uri})))
            }
            Self::Notification(notification) => {
                let kind = Subscribable::of(notification["method"].as_str()?)?;
                let wanted = match kind.param {
                    Some(param) => names(kind.filter, &notification["params"][param]),
                    None => filter[kind.filter] == true,
                };
                wanted.then(|| notification.clone())
            }
            _ => None,
        }
    }
}

pub fn notification(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "method": method, "params": params})
}
