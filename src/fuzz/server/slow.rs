//! The control for a tool that gave no answer: it may only be doing what it was asked to, which takes long.

use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::finding::Start;
use super::sender::WindowSender;
use super::target::FuzzTarget;
use crate::case::template::overlay;
use crate::fuzz::input::{Input, Step};
use crate::transport::Shutdown;
use crate::wire::path;

/// A number, and how long a tool takes that reads it as seconds or as milliseconds.
const DURATIONS: [(u64, Duration); 2] = [(1, Duration::from_secs(1)), (400, Duration::from_millis(400))];
/// How long the first report of progress may take.
const PROGRESS_TIME: Duration = Duration::from_secs(3);
const MAX_NUMBERS: usize = 3;

/// Whether the tool of the input's last step reports progress, or takes as long as one of its arguments says.
pub async fn is_slow_by_design(target: &mut FuzzTarget, start: Start, input: &Input) -> Result<bool> {
    let Some(last) = input.steps.last().filter(|step| step.tool().is_some()) else { return Ok(false) };
    let mut call_with = async |params: Value, limit: Duration| -> Result<_> {
        let (mut template, mut input) = (last.template().clone(), input.clone());
        overlay(&mut template, json!({"params": params}));
        *input.steps.last_mut().expect("it has one") = Step::message(template);
        target.reset().await?;
        let mut session = WindowSender::open(target, start).await?;
        let window = session.run(target, &[input], limit).await;
        let reply = window.calls.iter().flatten().flatten().last().map(|call| call.reply()).unwrap_or_default();
        drop(window);
        session.connection.disconnect(Shutdown::Terminate).await;
        Ok(reply)
    };
    let arguments = path::members(&last.template()["params"]["arguments"]);
    for (name, _) in arguments.filter(|(_, value)| value.as_f64() > Some(1.0)).take(MAX_NUMBERS) {
        for (number, time) in DURATIONS {
            let reply = call_with(json!({"arguments": {name: number}}), time * 2).await?;
            let took = Duration::from_millis(reply["millis"].as_u64().unwrap_or_default());
            if reply["silent"] == false && (time.mul_f32(0.9)..time * 2).contains(&took) {
                return Ok(true);
            }
        }
    }
    let reply = call_with(json!({"_meta": {"progressToken": "slow"}}), PROGRESS_TIME).await?;
    Ok(path::items(&reply["notifications"]).iter().any(|it| it["method"] == "notifications/progress"))
}
