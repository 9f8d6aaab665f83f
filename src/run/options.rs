//! What a user can ask of a run.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use wildmatch::WildMatch;

use crate::case::{Case, Suite};
use crate::oauth::{Access, Login};
use crate::peer::{CallPolicy, Client, Guard, Timeouts};
use crate::spec::{Check, Revision};
use crate::transport::Target;
use crate::verdict::{Outcome, Secrets, Shard, Verdict};
use crate::wire::Side;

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
    pub login: Login,
}

impl Options {
    /// What the connections to this server share. The tools that cause changes may be called whatever the policy.
    pub fn client(&self, target: &Target, secrets: &Secrets) -> Arc<Client> {
        let named = self.changes.iter().filter_map(Change::tool).map(str::to_owned).collect();
        Arc::new(Client {
            guard: Guard::new(self.policy.clone(), named).within(&target.tools),
            timeouts: Timeouts::new(self.timeout),
            secrets: secrets.clone(),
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
}

impl Selection {
    pub fn names(&self, id: &str) -> bool {
        (self.only.is_empty() || any_matches(&self.only, id)) && !self.skips(id)
    }

    pub fn skips(&self, id: &str) -> bool {
        any_matches(&self.skip, id)
    }

    /// The cases to play, each with its position. Choosing only a rule takes all of them, since any might provoke it.
    pub fn plan<'a, R: Iterator<Item = Check<'static>>>(
        &self,
        suite: &'a Suite,
        side: Side,
        rules: fn() -> R,
    ) -> anyhow::Result<Vec<(usize, &'a Case)>> {
        let (cases, mut everything) = (|| suite.cases.iter().filter(|case| case.side == side), false);
        anyhow::ensure!(cases().next().is_some(), "the suite holds no case for a {side}");
        for glob in self.only.chunks(1) {
            if !cases().any(|case| any_matches(glob, &case.id)) {
                if !rules().any(|rule| rule.sides.contains(&side) && any_matches(glob, rule.id)) {
                    anyhow::bail!("no check matches `{}`; `mcproof list` shows them all", glob[0]);
                }
                everything = true;
            }
        }
        let chosen = |(position, case): &(usize, &Case)| {
            (self.names(&case.id) || (everything && !self.skips(&case.id)))
                && self.shard.is_none_or(|shard| shard.includes(*position))
        };
        Ok(cases().enumerate().filter(chosen).collect())
    }

    /// Keeps what was asked for, and any finding in the traffic of a chosen case: choosing it is how to see that again.
    pub fn retain(&self, played: &[(usize, &Case)], verdicts: &mut Vec<Verdict>) {
        let by_case = played.iter().all(|(_, case)| self.names(&case.id));
        // A note on other traffic must not make a pass of a run that could test nothing that it was asked to.
        let was_tested = verdicts.iter().any(|it| self.names(&it.id) && it.outcome >= Outcome::Pass);
        let least = if was_tested { Outcome::Note } else { Outcome::Warn };
        verdicts.retain(|it| self.names(&it.id) || (by_case && it.outcome >= least && !self.skips(&it.id)));
    }
}

fn any_matches(globs: &[String], id: &str) -> bool {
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
