//! What a server offers, for those that talk to it without cases.

use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::facts::{completions, with_expansions};
use super::sending::{ask, follow_pages, items};
use crate::peer::Connection;
use crate::spec::{LISTS, List, code};

/// The items of all pages, or none if the list fails. One that the `opening` result does not declare is empty. The
/// call policy learns the tools.
pub async fn list_all(connection: &Arc<Connection>, opening: &Value, list: &List) -> Option<Vec<Value>> {
    if !opening["capabilities"][list.capability].is_object() {
        return Some(Vec::new());
    }
    let request = connection.request(json!({"method": list.method}), &connection.origin);
    let mut call = ask(connection, request).await.ok()?;
    let pages = follow_pages(&mut call, &connection.origin).await.ok()?;
    // Not every server with resources has templates.
    let is_optional = list.key == LISTS[3].key && call.reply()["error"]["code"] == code::METHOD_NOT_FOUND;
    let items = (is_optional || !pages.is_empty()).then(|| items(&call, &pages))?;
    if list.key == "tools" {
        connection.client.guard.learn(connection.revision(), &items);
    }
    Some(items)
}

/// The `tools`, `prompts`, `resources`, `templates` and `completions`, as the facts of those names have them, and the
/// methods of the lists that `failed`.
pub async fn inventory(connection: &Arc<Connection>, opening: &Value) -> Value {
    let lists = join_all(LISTS.iter().map(|list| list_all(connection, opening, list))).await;
    let failed: Value =
        LISTS.iter().zip(&lists).filter(|(_, items)| items.is_none()).map(|(list, _)| list.method).collect();
    let mut lists: Vec<_> = lists.into_iter().map(Option::unwrap_or_default).collect();
    let templates: Value = lists[3].drain(..).map(with_expansions).collect();
    let completions = completions(&json!(lists[1]), &templates);
    json!({
        "tools": lists[0],
        "prompts": lists[1],
        "resources": lists[2],
        "templates": templates,
        "completions": completions,
        "failed": failed,
    })
}
