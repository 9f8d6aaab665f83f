//! Gives a driver its commands.

use std::time::Duration;

use serde_json::{Value, json};

use super::process::{ClientProcess, NoReport};
use super::test_server::TestServer;
use crate::case::template;
use crate::reference::client::Scenario;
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

    /// Fails with the first report that has no result.
    pub async fn play(&self, scenario: &Scenario) -> Result<(), Result<Value, NoReport>> {
        let mut perform = async |command| match self.command(command).await {
            Ok(report) if report.get("result").is_some() => Ok(report["result"].clone()),
            other => Err(other),
        };
        perform(json!({"method": "connect"})).await?;
        let outcome = scenario.run(&mut perform).await;
        if !matches!(outcome, Err(Err(_))) {
            perform(json!({"method": "close"})).await?;
        }
        outcome
    }
}
