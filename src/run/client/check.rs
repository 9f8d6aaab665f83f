//! A whole check of one client, from its command line to the finished run.

use std::time::Instant;

use anyhow::{Result, anyhow, bail, ensure};
use futures_util::future::try_join_all;
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::launch::{Launcher, Plan};
use super::revision::{self, Entry, Era};
use super::test_server::Venue;
use crate::case::{Case, Suite};
use crate::monitor;
use crate::reference::client::{CONTEXT_VARIABLE, REVISION_VARIABLE, SCENARIO_VARIABLE, Scenario};
use crate::run::{Ledger, OnProgress, Options};
use crate::spec::{Check, Revision, Transport, clauses};
use crate::transport::Launch;
use crate::verdict::{Outcome, Run, Verdict, consolidate};
use crate::wire::Side;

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

    /// The user's own variables come last, and so prevail.
    pub(super) fn launch(&self, plan: &Plan, venue: &Venue) -> Launch {
        let (mut launch, name) = (self.command.with(self.placeholder, &venue.address), plan.scenario.told());
        let context = venue.context.iter().map(|context| (CONTEXT_VARIABLE, context.to_string()));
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

pub struct ClientCheck<'a> {
    pub candidate: &'a ClientCommand,
    pub suite: &'a Suite,
    pub options: &'a Options,
    pub on_progress: OnProgress<'a>,
    /// Ends the run early, with what has been found so far.
    pub interrupt: &'a CancellationToken,
}

fn rules() -> impl Iterator<Item = Check<'static>> {
    monitor::checks().filter(|rule| rule.sides.contains(&Side::Client))
}

impl ClientCheck<'_> {
    /// Fails only for a request that makes no sense. Whatever goes wrong with the client is in the run.
    pub async fn run(&self) -> Result<Run> {
        let selection = &self.options.selection;
        let cases = selection.plan(self.suite, Side::Client, rules)?;
        cases
            .iter()
            .try_for_each(|(_, case)| validate(case).map_err(|error| anyhow!("case `{}`: {error}", case.id)))?;
        clauses::preload();
        let (began, mut run) = (Instant::now(), Run::begin(self.candidate.to_string()));
        let (launcher, ledger) = (Launcher::new(self.candidate, self.options), Ledger::new(self.on_progress));
        let mut eras = Vec::new();
        let outcome = self.interrupt.run_until_cancelled(self.examine(&launcher, &ledger, &cases, &mut eras)).await;
        run.no_verdict = outcome.unwrap_or_else(|| Err(anyhow!("interrupted"))).err().map(|error| format!("{error:#}"));

        for era in eras {
            let identity = &era.usual.recorder.read().declaration(era.revision)["clientInfo"];
            run.target.name = run.target.name.take().or(identity["name"].as_str().map(str::to_owned));
            run.target.version = run.target.version.take().or(identity["version"].as_str().map(str::to_owned));
            run.results.extend(self.rule_verdicts(&era));
        }
        run.results.extend(ledger.into_verdicts());
        let mut results = std::mem::take(&mut run.results);
        run.note_revisions(&self.options.revisions, &results);
        selection.retain(&cases, &mut results);
        run.results = consolidate(results);
        run.shard = selection.shard;
        run.partial = !(selection.only.is_empty() && selection.skip.is_empty() && self.suite.has_built_in);
        run.seconds = began.elapsed().as_secs_f64();
        Ok(run)
    }

    async fn examine<'a>(
        &self,
        launcher: &'a Launcher<'a>,
        ledger: &'a Ledger<'a>,
        cases: &[Entry<'a>],
        eras: &mut Vec<Era<'a>>,
    ) -> Result<()> {
        meet(launcher, ledger, &self.options.revisions, eras).await?;
        ledger.total.set(eras.len() * cases.len());
        try_join_all(eras.iter().map(|era| era.play(cases))).await?;
        for era in eras {
            era.confirm().await?;
        }
        Ok(())
    }

    /// Of a revision that the client did not speak, only what it garbled is worth reporting.
    fn rule_verdicts(&self, era: &Era) -> Vec<Verdict> {
        let mut verdicts = era.observed.take();
        if !era.is_spoken() {
            verdicts.retain(|verdict| verdict.outcome.is_finding());
            return verdicts;
        }
        verdicts.extend(rules().map(|rule| match rule.scope.excludes(era.revision, self.candidate.transport) {
            Some(reason) => era.verdict(&rule, Outcome::Skip, reason),
            None => era.verdict(&rule, Outcome::Untested, "the client sent nothing that this rule applies to"),
        }));
        verdicts
    }
}

/// Launches the client against a correct server of each era, or of each wanted revision, and keeps those that it speaks.
/// If there is none, it fails and keeps them all.
pub async fn meet<'a>(
    launcher: &'a Launcher<'a>,
    ledger: &'a Ledger<'a>,
    wanted: &[Revision],
    eras: &mut Vec<Era<'a>>,
) -> Result<()> {
    let mut servers: Vec<Vec<_>> = match wanted {
        [] => vec![vec![Revision::LATEST], Revision::ALL.into_iter().rev().filter(|it| !it.is_modern()).collect()],
        wanted => wanted.iter().map(|revision| vec![*revision]).collect(),
    };
    servers.retain(|speaks| !(speaks[0].is_modern() && launcher.candidate.transport == Transport::Sse));
    *eras = try_join_all(servers.into_iter().map(|speaks| Era::begin(launcher, ledger, speaks))).await?;
    if !eras.iter().any(Era::is_spoken) {
        bail!(eras.last().map_or("HTTP+SSE does not carry the stateless revisions".to_owned(), explain));
    }
    eras.retain(Era::is_spoken);
    Ok(())
}

fn validate(case: &Case) -> Result<()> {
    if let Some(name) = case.scenario.as_deref().filter(|name| Scenario::named(name).is_none()) {
        let names: Vec<_> = Scenario::all().iter().map(|scenario| &*scenario.name).collect();
        bail!("there is no scenario `{name}`; expected one of {}", names.join(", "));
    }
    if !case.server.is_empty() {
        let fault = revision::plan(Revision::LATEST, &[], Scenario::usual(), Some(case)).setting.fault(1);
        let exits = fault.map_err(anyhow::Error::msg)?.effects.iter().any(|effect| effect.exit.is_some());
        ensure!(!exits, "`exit` would end mcproof itself; `stream: end` ends a stdio server");
    }
    Ok(())
}

/// Why a launch gave nothing to judge.
fn explain(era: &Era) -> String {
    let transcript = era.usual.recorder.read();
    let fate = transcript.end.as_deref().filter(|_| transcript.first(&json!({"event": "done"})).is_some());
    let message = match (transcript.entries.len() > 1, fate) {
        (false, Some(fate)) => format!("the client {fate} without contacting the server"),
        (false, None) => "the client never contacted the server".to_owned(),
        (true, _) => "the client made contact, but speaks no revision that was tried".to_owned(),
    };
    crate::verdict::stderr::explain(message, &era.usual.last_words)
}
