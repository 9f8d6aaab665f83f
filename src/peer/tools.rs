//! Keeps the call policy up to date with the tools that a server lists.

use std::sync::Arc;

use serde_json::json;

use super::Connection;
use crate::case::template::escaped;

pub const MAX_PAGES: usize = 2000;

impl Connection {
    /// Lists the tools again if the server has announced a change since the last time. Other calls wait for that.
    pub(super) async fn list_changed_tools(self: &Arc<Self>) {
        let (mut listed, announced) = (self.listed.lock().await, self.client.guard.announced_changes());
        if *listed < announced {
            self.list_tools_again().await;
            *listed = announced;
        }
    }

    /// The call policy sees each page as it arrives.
    pub async fn list_tools_again(self: &Arc<Self>) -> Option<()> {
        let mut request = json!({"method": "tools/list"});
        for _ in 0..MAX_PAGES {
            let mut call = self.send(self.request(escaped(request.clone()), &self.origin)).await.ok()?;
            call.responded().await.ok()?;
            let cursor = call.log().response()?.result()?.get("nextCursor")?.clone();
            (cursor.is_string() && cursor != request["params"]["cursor"]).then_some(())?;
            request["params"] = json!({"cursor": cursor});
        }
        None
    }
}
