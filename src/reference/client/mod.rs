//! A correct MCP client of both eras, which named faults make faulty. It does one thing at a time.
//!
//! It is built on `peer`: `connection` opens and makes requests, `commands` uses a server's lists and tools, and
//! `interceptor` applies the faults to the traffic.

mod answers;
mod authorization;
mod commands;
mod connection;
mod fetch;
mod interceptor;
mod oauth_faults;
mod outcome;
mod scenario;
mod settings;

use std::sync::Arc;

use serde_json::{Value, json};

pub use authorization::ClientFlow;
use commands::{Cache, Commands};
pub use connection::{ServerConnection, deadline};
pub use outcome::{Outcome, failure};
pub use scenario::{CONTEXT_VARIABLE, REVISION_VARIABLE, SCENARIO_VARIABLE, Scenario};
use settings::Settings;
pub use settings::Switch;

use super::{Fault, FaultError};
use crate::spec::Revision;
use crate::transport::listen::{Duplex, Output};
use crate::wire::Side;

/// The first line that a driver prints.
pub const READY: &str = r#"{"mcproof":"ready"}"#;

/// Every named fault of the reference client.
pub fn faults() -> Result<Vec<Fault>, FaultError> {
    Fault::all(Side::Client, is_switch)
}

/// One named fault of the reference client.
pub fn fault(name: &str) -> Result<Fault, FaultError> {
    Fault::named(Side::Client, name, is_switch)
}

fn is_switch(name: &str) -> bool {
    name.parse::<Switch>().is_ok()
        || name.parse::<oauth_faults::Behaviour>().is_ok()
        || crate::extension::definitions().any(|extension| extension.client_switches.contains(&name))
}

pub struct Client(Arc<Settings>);

impl Client {
    /// Without `capabilities`, it declares all that it can do. It tries the `newest` revision first.
    pub fn new(faults: &[Fault], capabilities: Option<Value>, newest: Revision) -> Self {
        Self(Arc::new(Settings::new(faults, capabilities, newest)))
    }

    /// Runs a scenario against the server at a URL or a path. With `stay`, it remains connected afterwards.
    pub async fn run(&self, address: &str, scenario: &Scenario, stay: bool) -> Outcome<()> {
        let context = std::env::var(CONTEXT_VARIABLE).ok().and_then(|text| text.parse::<Value>().ok());
        let server = ServerConnection::connect(&self.0, &json!({"address": address, "context": context}), None).await?;
        let mut commands = Commands::new(server, Cache::default());
        let outcome = scenario.run(async |request| commands.perform(&request).await).await;
        if stay && outcome.is_ok() {
            commands.stay().await;
        }
        commands.server.close().await;
        outcome
    }

    /// Speaks the driver protocol on standard input and output, until the input ends.
    pub async fn drive(&self) {
        let Duplex { mut incoming, outgoing, .. } = Duplex::lines(tokio::io::stdin(), tokio::io::stdout());
        let print = |line: String| _ = outgoing.send(Output::Message(line.into()));
        let mut connected = None::<Commands>;
        let mut cache = Cache::default();
        print(READY.to_owned());
        loop {
            let line = match &mut connected {
                Some(commands) => commands.idle(incoming.recv()).await,
                None => incoming.recv().await,
            };
            let Some(command) = line.and_then(|line| serde_json::from_slice::<Value>(&line).ok()) else { return };
            let outcome = match (command["method"].as_str(), connected.take()) {
                (Some("connect"), _) => {
                    let server = ServerConnection::connect(&self.0, &command["params"], command["timeout"].as_u64());
                    server.await.map(|server| {
                        connected = Some(Commands::new(server, cache.clone()));
                        json!({})
                    })
                }
                (Some("close"), Some(commands)) => {
                    if self.0.is_off(Switch::CacheScope) {
                        cache = commands.cache;
                    }
                    commands.server.close().await;
                    Ok(json!({}))
                }
                (_, Some(commands)) => connected.insert(commands).perform(&command).await,
                (_, None) => Err(failure("not connected")),
            };
            print(outcome.map_or_else(|error| json!({"error": error}), |result| json!({"result": result})).to_string());
        }
    }
}
