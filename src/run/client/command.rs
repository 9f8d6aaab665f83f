//! The command line that starts a client.

use anyhow::{Result, bail};

use super::test_server::{LaunchPlan, TestServer};
use crate::reference::client::{CONTEXT_VARIABLE, REVISION_VARIABLE, SCENARIO_VARIABLE};
use crate::spec::Transport;
use crate::transport::Launch;

const PLACEHOLDERS: [(&str, Transport); 3] =
    [("{url}", Transport::Http), ("{stdio}", Transport::Stdio), ("{sse}", Transport::Sse)];

/// A client's command line, with a placeholder for its server.
#[derive(Debug, Clone)]
pub struct ClientCommand {
    command: Launch,
    placeholder: &'static str,
    pub transport: Transport,
}

impl ClientCommand {
    /// Without a placeholder, the URL is the last argument.
    pub fn new(mut command: Launch) -> Result<Self> {
        let used: Vec<_> = PLACEHOLDERS.into_iter().filter(|(name, _)| command.mentions(name)).collect();
        let (placeholder, transport) = match used[..] {
            [] => {
                command.command.push(PLACEHOLDERS[0].0.to_owned());
                PLACEHOLDERS[0]
            }
            [only] => only,
            [(one, _), (other, _), ..] => {
                bail!("the command has both {one} and {other}; check one transport at a time")
            }
        };
        Ok(Self { command, placeholder, transport })
    }

    pub fn has_placeholder(command: &Launch) -> bool {
        PLACEHOLDERS.iter().any(|(name, _)| command.mentions(name))
    }

    /// The user's own variables come last, and so win.
    pub(super) fn launch(&self, plan: &LaunchPlan, server: &TestServer) -> Launch {
        let (mut launch, name) =
            (self.command.with(self.placeholder, &server.address), plan.scenario.name_for_client());
        let context = server.context.iter().map(|context| (CONTEXT_VARIABLE, context.to_string()));
        let told = [(SCENARIO_VARIABLE, name.to_owned()), (REVISION_VARIABLE, plan.told.to_string())];
        launch.env.splice(..0, told.into_iter().chain(context).map(|(name, value)| (name.to_owned(), value)));
        launch
    }
}

impl std::fmt::Display for ClientCommand {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.command.fmt(f)
    }
}
