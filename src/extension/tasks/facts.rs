//! The fact `$tasks`: the tool calls that make a task, each with a `subject`, a `request` and the tool as `item`.

use futures_util::future::try_join_all;
use serde_json::{Value, json};

use super::names::ID;
use crate::case::Placement;
use crate::case::template::escaped;
use crate::generate::Choice;
use crate::peer::{MAX_ROUNDS, Sender, all_capabilities};
use crate::run::Abort;
use crate::run::server::Round;
use crate::run::server::facts::fact;
use crate::spec::meta;
use crate::wire::path;

const TTL_MS: u64 = 60_000;

pub(super) async fn calls_that_make_tasks(round: &Round<'_>, sender: &Sender) -> Result<Value, Abort> {
    let callable = fact("callable", round, sender).await?;
    let tools = path::items(&callable).iter().filter(|tool| tool["example"].is_object());
    let call = |tool: &Value, key: &str, value: &Value| {
        let params = json!({"name": tool["name"], "arguments": tool["example"], key: value});
        json!({"subject": tool["name"], "request": {"method": "tools/call", "params": params}, "item": tool})
    };
    if !round.revision().is_modern() {
        let declared = round.run.declares("tasks.requests.tools.call");
        let allows = |tool: &&Value| matches!(tool["execution"]["taskSupport"].as_str(), Some("optional" | "required"));
        let allowing = tools.filter(|tool| declared && allows(tool));
        return Ok(allowing.map(|tool| call(tool, "task", &json!({"ttl": TTL_MS}))).collect());
    }

    // With the extension the server alone decides, so the only way to know is to call.
    let declared = round.run.declares(&format!("extensions.{ID}"));
    let mut capabilities = all_capabilities(round.revision());
    capabilities["extensions"] = json!({ID: {}});
    let meta = json!({meta::CLIENT_CAPABILITIES: capabilities});
    let connection = round.connection(Placement::Shared, sender).await?;
    let makes_a_task = async |request: Value| {
        let mut call = connection.send(connection.request(escaped(request), sender)).await?;
        let outcome = async {
            call.completed().await?;
            call.follow_rounds(Choice::Accept, MAX_ROUNDS, sender).await?;
            if call.result("resultType").is_none_or(|kind| kind != "task") {
                return Ok(false);
            }
            let cancel = json!({"method": "tasks/cancel", "params": {"taskId": call.result("taskId"), "_meta": meta}});
            call.continue_with(escaped(cancel), sender).await.map(|()| true)
        };
        outcome.await.map_err(|cause| Abort::of_call(&call, cause))
    };
    let attempts = tools.filter(|_| declared).map(async |tool| {
        let call = call(tool, "_meta", &meta);
        match makes_a_task(call["request"].clone()).await {
            Err(Abort::Untested(_)) => Ok(None),
            outcome => outcome.map(|made| made.then_some(call)),
        }
    });
    Ok(try_join_all(attempts).await?.into_iter().flatten().collect())
}
