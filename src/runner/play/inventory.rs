//! What a server offers, for those that talk to it without cases.

use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::facts::{completions, with_expansions};
use super::sending::{ask, follow_pages, items};
use crate::runner::client::Connection;
use crate::spec::{LISTS, List};

/// The items of all pages, if the `opening` result declares the list and it works. The call policy learns the tools.
pub async fn list_all(connection: &Arc<Connection>, opening: &Value, list: &List) -> Vec<Value> {
    let walk = async {
        opening["capabilities"][list.capability].as_object()?;
        let request = connection.request(json!({"method": list.method}), &connection.origin);
        let mut call = ask(connection, request).await.ok()?;
        let pages = follow_pages(&mut call, &connection.origin).await.ok()?;
        Some(items(&call, &pages))
    };
    let items = walk.await.unwrap_or_default();
    if list.key == "tools" {
        connection.client.guard.learn(&items);
    }
    items
}

/// The `tools`, `prompts`, `resources`, `templates` and `completions`, as the facts of those names have them.
pub async fn inventory(connection: &Arc<Connection>, opening: &Value) -> Value {
    let mut lists = join_all(LISTS.iter().map(|list| list_all(connection, opening, list))).await;
    let templates: Value = lists[3].drain(..).map(with_expansions).collect();
    let completions = completions(&json!(lists[1]), &templates);
    json!({"tools": lists[0], "prompts": lists[1], "resources": lists[2], "templates": templates, "completions": completions})
}
