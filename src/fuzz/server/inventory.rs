//! What a server offers to a campaign.

use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::peer::Connection;
use crate::run::server::facts::derived::{completions, with_expansions};
use crate::spec::{LISTS, List};

pub struct Inventory {
    /// The `tools`, `prompts`, `resources`, `templates` and `completions`, as the facts of those names have them, and
    /// the `extensions` that it declares.
    pub items: Value,
    /// The methods of the lists that are declared, and failed.
    pub failed: Vec<&'static str>,
    pub is_empty: bool,
}

impl Inventory {
    pub async fn of(connection: &Arc<Connection>, opening: &Value) -> Self {
        let is_declared = |list: &List| opening["capabilities"][list.capability].is_object();
        let get = async |list| if is_declared(list) { connection.list(list).await } else { Some(Vec::new()) };
        let lists = join_all(LISTS.iter().map(get)).await;
        let failed =
            LISTS.iter().zip(&lists).filter(|(_, items)| items.is_none()).map(|(list, _)| list.method).collect();
        let mut lists: Vec<_> = lists.into_iter().map(Option::unwrap_or_default).collect();
        let is_empty = lists.iter().all(Vec::is_empty);
        let templates: Value = lists[3].drain(..).map(with_expansions).collect();
        let completions = completions(&json!(lists[1]), &templates);
        let items = json!({"tools": lists[0], "prompts": lists[1], "resources": lists[2], "templates": templates, "completions": completions, "extensions": opening["capabilities"]["extensions"]});
        Self { items, failed, is_empty }
    }
}
