//! Tells subscriptions and legacy sessions what has changed.

use std::sync::Arc;

use serde_json::{Value, json};

use super::call::Call;
use super::changes::{Change, Listener, notification};
use super::error::Error;
use super::switch::Switch;
use crate::extension;
use crate::spec::{Subscribable, meta};
use crate::wire::path::members;

/// A legacy session is told of every list, and of the resources that it subscribed to.
pub fn announce_to_session(call: &Call) -> Arc<Listener> {
    let connection = Arc::downgrade(&call.connection);
    let switches = call.switches;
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
    let is_known = |(name, requested): &(&str, &Value)| {
        Subscribable::all().any(|kind| kind.filter == *name && (kind.param.is_some() || **requested == true))
    };
    let accepted = members(&call.params["notifications"]).filter(is_known);
    let filter: Value = accepted.map(|(name, requested)| (name, requested.clone())).collect();
    for extension in extension::ALL {
        extension.check_subscription(call, &filter)?;
    }
    let send = |call: &Call, mut notification: Value| {
        notification["params"]["_meta"][meta::SUBSCRIPTION_ID] = call.id.clone();
        call.send(notification);
    };
    send(call, notification("notifications/subscriptions/acknowledged", json!({"notifications": filter})));
    let ended = call.connection.closing.child_token();
    let _listener = call.server().changes.register({
        let call = call.clone();
        let ended = ended.clone();
        move |change| match change {
            Change::Teardown => ended.cancel(),
            _ if let Some(notification) = change.notification(&filter, call.switches) => send(&call, notification),
            _ => {}
        }
    });
    ended.cancelled().await;
    if !call.is_enabled(Switch::Teardown) {
        call.cancelled.cancel();
    }
    send(call, notification("notifications/cancelled", json!({"requestId": call.id, "reason": "The server ended it"})));
    Ok(json!({"_meta": {meta::SUBSCRIPTION_ID: call.id}}))
}
