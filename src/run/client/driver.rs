//! Gives a driver its commands.

use std::time::Duration;

use serde_json::{Value, json};

use super::process::{ClientProcess, NoReport};
use super::test_server::{LaunchPlan, TestServer};
use crate::case::template;
use crate::spec::Transport;

/// A driver, connected to a test server or about to be.
#[derive(Clone, Copy)]
pub struct Driver<'a> {
    pub process: &'a ClientProcess,
    pub server: &'a TestServer,
    pub transport: Transport,
    pub silence_limit: Duration,
}

impl Driver<'_> {
    /// `connect` is given the address. The command's own `timeout` is added to the wait for its report.
    pub async fn command(&self, mut command: Value) -> Result<Value, NoReport> {
        if command["method"] == "connect" {
            let params = json!({"transport": self.transport, "address": self.server.address});
            template::overlay(&mut command, json!({"params": params}));
            if let Some(context) = &self.server.context {
                command["params"]["context"] = context.clone();
            }
        }
        let limit = Duration::from_millis(command["timeout"].as_u64().unwrap_or_default());
        self.process.command(&command, &self.server.recorder, self.silence_limit + limit).await
    }

    /// Fails with the first report that has no result. Of a plan's own commands, only the last has to have one.
    pub async fn play(&self, plan: &LaunchPlan) -> Result<(), Result<Value, NoReport>> {
        let mut perform = async |command| match self.command(command).await {
            Ok(report) if report.get("result").is_some() => Ok(report["result"].clone()),
            other => Err(other),
        };
        let connect = plan.commands.first().filter(|first| first["method"] == "connect");
        perform(connect.cloned().unwrap_or(json!({"method": "connect"}))).await?;
        let mut outcome = if plan.commands.is_empty() { plan.scenario.run(&mut perform).await } else { Ok(()) };
        for command in plan.commands.iter().skip(connect.iter().len()) {
            outcome = perform(command.clone()).await.map(drop);
            if let Err(Ok(report)) = &outcome
                && report.get("unsupported").is_some()
            {
                self.server.recorder.note(json!({"event": "unsupported", "command": command["method"]}));
                break;
            }
            if matches!(outcome, Err(Err(_))) {
                break;
            }
        }
        if !matches!(outcome, Err(Err(_))) {
            perform(json!({"method": "close"})).await?;
        }
        outcome
    }
}
