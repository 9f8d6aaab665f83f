//! The fact `$leaks`: the processes and open files that requests and sessions leave behind.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::fact;
use crate::case::Placement;
use crate::case::template::escaped;
use crate::peer::Sender;
use crate::run::leaks::{Leak, Load, Probe, Resource};
use crate::run::outcome::Abort;
use crate::run::server::round::Round;
use crate::wire::path::items;

const ANY_REQUEST: &str = "any request";
const MAX_CALLS: usize = 24;
const MAX_MILLIS: u64 = 250;
const MAX_LEAKS: usize = 3;

/// Has one entry with nothing `kept` if there is no leak, and none if that cannot be seen.
pub async fn gather(round: &Round<'_>, sender: &Sender) -> Result<Value, Abort> {
    let connection = round.connection(Placement::Shared, sender).await?;
    let probe = Probe { host: round.host, connection: &connection, sender };
    let calls = fact("calls", round, sender).await?;
    let Some(before) = probe.usage() else { return Ok(json!([])) };
    let mut loads = probe.basic_loads();
    let load = |call: &Value| {
        Load::Request(escaped(call["request"].clone()), call["subject"].as_str().unwrap_or_default().into())
    };
    loads.extend(items(&calls).iter().filter(|call| is_repeatable(call)).take(MAX_CALLS).map(load));

    // Most servers are cleared by one of each.
    for some in loads.chunks(round.at_once(loads.len())) {
        join_all(some.iter().map(|load| probe.apply(load))).await;
    }
    let after = probe.usage().unwrap_or_default();
    let has_grown = Resource::COUNTED.iter().any(|resource| resource.growth(before, after) > 0);
    let mut leaks = Vec::new();
    for (position, load) in loads.iter().enumerate().filter(|_| has_grown) {
        let Some(leak) = probe.find_leak(load, &Resource::COUNTED).await else { continue };
        leaks.push(match load {
            // Every other load would leak as the cheapest request does.
            _ if position == 0 => return Ok(json!([entry(ANY_REQUEST, leak)])),
            Load::Request(_, subject) => entry(subject, leak),
            Load::Session => entry("sessions", leak),
        });
        if leaks.len() == MAX_LEAKS {
            break;
        }
    }
    if leaks.is_empty() && after.processes > 1 {
        leaks.extend(probe.find_excess().await.map(|leak| entry(ANY_REQUEST, leak)));
    }
    Ok(if leaks.is_empty() { json!([{"subject": ANY_REQUEST, "kept": 0}]) } else { leaks.into() })
}

fn entry(subject: &str, Leak { resource, kept, after }: Leak) -> Value {
    json!({"subject": subject, "resource": resource.to_string(), "kept": kept, "after": after})
}

/// A tool that changes something may be meant to start a process or to open a file.
fn is_repeatable(call: &Value) -> bool {
    let only_reads = call["method"] != "tools/call" || call["item"]["annotations"]["readOnlyHint"] == true;
    only_reads
        && call["requests"] != true
        && items(&call["rounds"]).is_empty()
        && call["millis"].as_u64() <= Some(MAX_MILLIS)
}
