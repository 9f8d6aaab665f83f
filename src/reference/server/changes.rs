//! Tells subscriptions and legacy sessions what has changed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use serde_json::{Map, Value, json};
use tokio_util::sync::CancellationToken;

use super::call::{Call, notification};
use super::{Error, Switch, Switches, tasks};
use crate::reference::locked;
use crate::spec::meta;

#[derive(Debug, Clone)]
pub enum Change {
    /// Holds the list's capability.
    List(String),
    Resource(String),
    /// Holds the task as `tasks/get` shows it.
    Task(Value),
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
        listeners.iter().for_each(|listener| listener(change));
    }

    /// The listener is told of changes for as long as the result is kept.
    fn register(&self, listener: impl Fn(&Change) + Send + Sync + 'static) -> Arc<Listener> {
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

    /// The notification that is owed under a subscription filter, if any.
    fn notification(&self, filter: &Value, switches: Switches) -> Option<Value> {
        let names = |member: &str, item: &Value| filter[member].as_array().is_some_and(|all| all.contains(item));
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
            Self::Task(task) if names("taskIds", &task["taskId"]) => {
                Some(notification("notifications/tasks", task.clone()))
            }
            _ => None,
        }
    }
}

/// A legacy session hears of every list, and of the resources that it subscribed to.
pub fn announce_to_session(call: &Call) -> Arc<Listener> {
    let (connection, switches) = (Arc::downgrade(&call.connection), call.switches);
    call.server().changes.register(move |change| {
        let Some(connection) = connection.upgrade() else { return };
        let filter = connection.with_session(|session| {
            let on = session.initialized || !switches.is_enabled(Switch::AwaitInitialized);
            json!({
                "toolsListChanged": on,
                "promptsListChanged": on,
                "resourcesListChanged": on,
                "resourceSubscriptions": session.subscribed,
            })
        });
        if let Some(notification) = change.notification(&filter.unwrap_or_default(), switches) {
            (connection.unsolicited)(notification);
        }
    })
}

/// Serves `subscriptions/listen`, which gets its result only when the server ends it.
pub async fn listen(call: &Call) -> Result<Value, Error> {
    let asked = call.params["notifications"].as_object().into_iter().flatten();
    let honoured = asked.filter(|(name, wish)| match name.as_str() {
        "toolsListChanged" | "promptsListChanged" | "resourcesListChanged" => **wish == true,
        name => matches!(name, "resourceSubscriptions" | "taskIds"),
    });
    let filter = Value::Object(honoured.map(|(name, wish)| (name.clone(), wish.clone())).collect::<Map<_, _>>());
    if filter.get("taskIds").is_some() {
        tasks::check_capability(call)?;
    }
    let send = |call: &Call, mut notification: Value| {
        notification["params"]["_meta"][meta::SUBSCRIPTION_ID] = call.id.clone();
        call.send(notification);
    };
    send(call, notification("notifications/subscriptions/acknowledged", json!({"notifications": filter})));
    let ended: CancellationToken = call.connection.closing.child_token();
    let _listener = call.server().changes.register({
        let (call, ended) = (call.clone(), ended.clone());
        move |change| match change {
            Change::Teardown => ended.cancel(),
            _ => change.notification(&filter, call.switches).into_iter().for_each(|owed| send(&call, owed)),
        }
    });
    ended.cancelled().await;
    if !call.is_enabled(Switch::Teardown) {
        call.cancelled.cancel();
    }
    send(call, notification("notifications/cancelled", json!({"requestId": call.id, "reason": "The server ended it"})));
    Ok(json!({"_meta": {meta::SUBSCRIPTION_ID: call.id}}))
}
