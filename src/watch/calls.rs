//! The calls that worked in a trace, as arguments for a later run.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::record::Record;
use super::trace::Reader;
use crate::generate::{Effect, is_harmless};
use crate::peer::ToolCall;
use crate::wire::path::items;
use crate::wire::{Kind, Members, Side};

/// The first for each tool. They are about real data, so only a tool that reads may get a real host or path, and one that
/// destroys something gets nothing.
pub fn working_calls(trace: &Path) -> Result<Vec<ToolCall>> {
    let (mut reader, _) = Reader::open(trace)?;
    let mut listed = HashMap::new();
    let mut pending = HashMap::new();
    let mut calls: Vec<ToolCall> = Vec::new();
    while let Some(record) = reader.next()? {
        let Record::Event { session, event, .. } = record else { continue };
        for message in event.frame().into_iter().flat_map(|frame| frame.messages()) {
            let key = (session, message.id().map(Value::to_string));
            if event.from == Side::Client {
                if let Some(tool) = message.subject().filter(|_| message.method() == Some("tools/call")) {
                    pending.insert(
                        key,
                        ToolCall { tool: tool.to_owned(), arguments: message.params().at("arguments").clone() },
                    );
                }
            } else if message.kind() == Kind::Response {
                let result = message.0.at("result");
                for tool in items(result.at("tools")) {
                    let effect = (Effect::of(tool), tool.at("annotations").at("readOnlyHint") == true);
                    listed.extend(tool.at("name").as_str().map(|name| (name.to_owned(), effect)));
                }
                let worked = pending.remove(&key).filter(|_| result.is_object() && result.at("isError") != true);
                calls.extend(worked.filter(|call| calls.iter().all(|known| known.tool != call.tool)));
            }
        }
    }
    calls.retain(|call| {
        let is_safe = |(effect, is_read_only): &(Effect, bool)| {
            *is_read_only || (!effect.destroys() && is_harmless(&call.arguments, None))
        };
        listed.get(&call.tool).is_some_and(is_safe)
    });
    Ok(calls)
}
