//! The `$tasks` fact: the tool calls that make a task, each with a `subject`, a `request` and the tool as `item`.

use futures_util::future::try_join_all;
use serde_json::{Value, json};

use super::Stop;
use super::sending::{MAX_ROUNDS, ask, follow_rounds};
use crate::case::Lane;
use crate::case::template::escaped;
use crate::generate::Choice;
use crate::peer::{Origin, Setup};
use crate::run::server::round::Round;
use crate::spec::meta;

const EXTENSION: &str = "io.modelcontextprotocol/tasks";
const TTL_MS: u64 = 60_000;

pub(super) async fn makers(callable: &Value, round: &Round<'_>, origin: &Origin) -> Result<Value, Stop> {
    let examination = round.examination;
    let tools = callable.as_array().into_iter().flatten().filter(|tool| tool["example"].is_object());
    let call = |tool: &Value, key: &str, value: &Value| {
        let params = json!({"name": tool["name"], "arguments": tool["example"], key: value});
        json!({"subject": tool["name"], "request": {"method": "tools/call", "params": params}, "item": tool})
    };
    if !examination.revision.is_modern() {
        let declared = examination.declares("tasks.requests.tools.call");
        let allows = |tool: &&Value| matches!(tool["execution"]["taskSupport"].as_str(), Some("optional" | "required"));
        let makers = tools.filter(|tool| declared && allows(tool));
        return Ok(makers.map(|tool| call(tool, "task", &json!({"ttl": TTL_MS}))).collect());
    }

    // With the extension the server alone decides, so the only way to know is to call.
    let declared = examination.declares(&format!("extensions.{EXTENSION}"));
    let mut capabilities = Setup::new(examination.revision).capabilities;
    capabilities["extensions"] = json!({EXTENSION: {}});
    let meta = json!({meta::CLIENT_CAPABILITIES: capabilities});
    let connection = round.lane(Lane::Shared, origin).await?;
    let send = async |request: Value| ask(&connection, connection.request(escaped(request), origin)).await;
    let makes_a_task = async |request: Value| {
        let mut sent = send(request).await?;
        follow_rounds(&mut sent, Choice::Accept, MAX_ROUNDS, origin).await?;
        let result = sent.reply()["result"].clone();
        if result["resultType"] == "task" {
            send(json!({"method": "tasks/cancel", "params": {"taskId": result["taskId"], "_meta": meta}})).await?;
        }
        Ok(result["resultType"] == "task")
    };
    let trials = tools.filter(|_| declared).map(async |tool| {
        let call = call(tool, "_meta", &meta);
        match makes_a_task(call["request"].clone()).await {
            Err(Stop::Untested(_)) => Ok(None),
            outcome => outcome.map(|made| made.then_some(call)),
        }
    });
    Ok(try_join_all(trials).await?.into_iter().flatten().collect())
}
