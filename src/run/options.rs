//! What a user can ask of a run.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use wildmatch::WildMatch;

use crate::contract::ContractFile;
use crate::monitor::Usage;
use crate::oauth::{Access, Login};
use crate::peer::{CallPolicy, Client, Given, Guard, Timeouts};
use crate::spec::Revision;
use crate::transport::Target;
use crate::verdict::{Secrets, Shard};

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Empty stands for the newest revision of each era that the server speaks.
    pub revisions: Vec<Revision>,
    pub selection: Selection,
    pub policy: CallPolicy,
    /// How long to wait for one answer.
    pub timeout: Option<Duration>,
    /// Requests a second.
    pub rate: Option<u32>,
    /// How many cases run at once.
    pub jobs: Option<usize>,
    pub changes: Vec<Change>,
    pub given: Given,
    pub login: Login,
    /// The ids of the hosts whose refusals are failures.
    pub hosts: Vec<String>,
    pub contract: Option<ContractFile>,
}

impl Options {
    /// What the connections to this server share. The tools that set things up or cause changes may be called whatever the policy.
    pub fn client(&self, target: &Target, secrets: &Secrets) -> Arc<Client> {
        let setup = self.given.setup.iter().map(|call| call.tool.as_str());
        let named = self.changes.iter().filter_map(Change::tool).chain(setup).map(str::to_owned).collect();
        Arc::new(Client {
            guard: Guard::new(self.policy.clone(), named).within(&target.tools),
            timeouts: Timeouts::new(self.timeout),
            secrets: secrets.clone(),
            given: self.given.clone(),
            usage: Usage::new(secrets),
            access: Access::new(self.login.clone(), secrets.clone()),
            ..Client::default()
        })
    }

    /// Whether the user allows a stdio server only one process at a time.
    pub fn is_one_process(&self, target: &Target) -> bool {
        self.jobs == Some(1) && target.url.is_none() && target.launch.is_some()
    }
}

/// Which checks to run, by globs over their ids.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    pub only: Vec<String>,
    pub skip: Vec<String>,
    pub shard: Option<Shard>,
    /// The cases that fail unless they are exercised.
    pub require: Vec<String>,
}

impl Selection {
    pub fn names(&self, id: &str) -> bool {
        (self.only.is_empty() || any_matches(&self.only, id)) && !self.skips(id)
    }

    pub fn skips(&self, id: &str) -> bool {
        any_matches(&self.skip, id)
    }
}

pub(super) fn any_matches(globs: &[String], id: &str) -> bool {
    globs.iter().any(|glob| WildMatch::new(glob).matches(id))
}

/// A way to make the server change: `WHAT=call:TOOL [JSON]` or `WHAT=run:COMMAND`.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    /// `tools`, `prompts` or `resources` for a list, or the URI of a resource.
    pub what: String,
    pub cause: Cause,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    Call { tool: String, arguments: Value },
    Run(Vec<String>),
}

impl Change {
    pub fn is_list(&self) -> bool {
        ["tools", "prompts", "resources"].contains(&&*self.what)
    }

    pub fn tool(&self) -> Option<&str> {
        match &self.cause {
            Cause::Call { tool, .. } => Some(tool),
            Cause::Run(_) => None,
        }
    }
}

impl std::str::FromStr for Change {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (what, cause) = if let Some((what, command)) = text.split_once("=run:") {
            (what, Cause::Run(shlex::split(command).ok_or("the command has an unclosed quote")?))
        } else {
            let (what, call) = text.split_once("=call:").ok_or("expected WHAT=call:TOOL or WHAT=run:COMMAND")?;
            let (tool, arguments) = match call.split_once(' ') {
                Some((tool, json)) => (tool, serde_json::from_str(json).map_err(|e| format!("bad arguments: {e}"))?),
                None => (call, json!({})),
            };
            (what, Cause::Call { tool: tool.to_owned(), arguments })
        };
        let change = Self { what: what.to_owned(), cause };
        if !change.is_list() && !what.contains(':') {
            return Err(format!("`{what}` is neither tools, prompts, resources nor the URI of a resource"));
        }
        Ok(change)
    }
}
