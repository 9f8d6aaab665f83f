//! A whole check of one client, from its command line to the finished run.

use anyhow::{Context, Result, bail, ensure};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::command::ClientCommand;
use super::launch::{Launcher, OnLaunch};
use super::revision::RevisionRun;
use super::test_server::LaunchPlan;
use crate::case::{Case, Suite};
use crate::monitor;
use crate::reference::client::Scenario;
use crate::run::options::Options;
use crate::run::plan::Plan;
use crate::run::results::{OnProgress, Results};
use crate::spec::{Check, Revision, Transport, clauses};
use crate::verdict::{Run, brief, stderr};
use crate::wire::Side;

pub struct ClientCheck<'a> {
    pub command: &'a ClientCommand,
    pub suite: &'a Suite,
    pub options: &'a Options,
    pub on_progress: OnProgress<'a>,
    pub on_launch: OnLaunch<'a>,
    /// Ends the run early, with what has been found so far.
    pub interrupt: &'a CancellationToken,
}

impl ClientCheck<'_> {
    /// Fails only for a request that makes no sense. Whatever goes wrong with the client is in the run.
    pub async fn run(&self) -> Result<Run> {
        let rules: Vec<Check> = monitor::checks().filter(|rule| rule.sides.contains(&Side::Client)).collect();
        let plan = Plan::new(self.suite, self.options, Side::Client, &rules)?;
        for (_, case) in &plan.cases {
            validate(case).with_context(|| format!("case `{}`", case.id))?;
        }
        clauses::preload();
        let mut launcher = Launcher::new(self.command, self.options);
        launcher.on_launch = self.on_launch;
        let results = Results::new(self.on_progress);
        let mut run = Run::begin(self.command.to_string());
        let mut revisions = Vec::new();
        let work = async {
            run.limits = discover(&launcher, &results, &self.options.revisions, &mut revisions).await?;
            results.total.set(revisions.len() * plan.cases.len());
            let cases = revisions.iter().map(|revision| revision.run_cases(&plan.cases, &self.options.selection));
            try_join_all(cases).await.map(drop)
        };
        let outcome = self.interrupt.run_until_cancelled(work).await;

        for revision in revisions {
            let declaration = revision.usual.recorder.read().declaration(revision.results.revision);
            run.target.identify(&json!({"serverInfo": declaration["clientInfo"]}));
            // Of a revision that the client did not speak, only its malformed messages are worth reporting.
            let is_spoken = revision.is_spoken();
            results.add(revision.monitored.take().into_iter().filter(|it| is_spoken || it.outcome.is_finding()));
            results
                .add(rules.iter().filter(|_| is_spoken).map(|rule| revision.results.unexercised(rule, &Value::Null)));
        }
        plan.finish(&mut run, results.take(), outcome);
        Ok(run)
    }
}

/// Launches the client against a correct server of each era, or of each wanted revision, and keeps those that it speaks.
/// Returns why each other is not checked. If it speaks none, this fails and keeps them all.
pub async fn discover<'a>(
    launcher: &'a Launcher<'a>,
    results: &'a Results<'a>,
    wanted: &[Revision],
    runs: &mut Vec<RevisionRun<'a>>,
) -> Result<Vec<String>> {
    let mut servers: Vec<Vec<_>> = match wanted {
        [] => vec![vec![Revision::LATEST], Revision::ALL.into_iter().rev().filter(|it| !it.is_modern()).collect()],
        wanted => wanted.iter().map(|revision| vec![*revision]).collect(),
    };
    servers.retain(|speaks| !(speaks[0].is_modern() && launcher.command.transport == Transport::Sse));
    *runs = try_join_all(servers.into_iter().map(|speaks| RevisionRun::begin(launcher, results, speaks))).await?;
    if !runs.iter().any(RevisionRun::is_spoken) {
        bail!(runs.last().map_or("HTTP+SSE does not carry the stateless revisions".to_owned(), explain));
    }
    let reasons = runs.iter().filter(|run| !run.is_spoken()).map(why_not_spoken).collect();
    runs.retain(RevisionRun::is_spoken);
    Ok(reasons)
}

fn why_not_spoken(run: &RevisionRun) -> String {
    let transcript = run.usual.recorder.read();
    let revision = run.results.revision;
    let reason = match transcript.first(&json!({"method": "initialize"})) {
        Some(_) if revision.is_modern() => "the client opens with initialize".to_owned(),
        Some(opening) => {
            format!(
                "the client asks for {}, and does not take {revision}",
                brief(&opening["params"]["protocolVersion"])
            )
        }
        None if transcript.first(&json!({"method": "server/discover"})).is_some() => {
            "the client does not fall back to initialize when server/discover is refused".to_owned()
        }
        None if transcript.first(&json!({"method": "$present"})).is_some() => {
            "the client never sends initialize".to_owned()
        }
        None => "the client sent no request".to_owned(),
    };
    format!("{revision} was not checked: {reason}.")
}

fn validate(case: &Case) -> Result<()> {
    if let Some(name) = case.scenario.as_deref().filter(|name| Scenario::named(name).is_none()) {
        let names: Vec<_> = Scenario::all().iter().map(|scenario| &*scenario.name).collect();
        bail!("there is no scenario `{name}`; expected one of {}", names.join(", "));
    }
    if !case.server.is_empty() {
        let fault = LaunchPlan::new(&[Revision::LATEST], Scenario::usual(), &[case]).server.fault(1);
        let exits = fault.map_err(anyhow::Error::msg)?.effects.iter().any(|effect| effect.exit.is_some());
        ensure!(!exits, "`exit` would end mcproof itself; `stream: end` ends a stdio server");
    }
    Ok(())
}

/// Why a launch gave nothing to judge.
fn explain(run: &RevisionRun) -> String {
    let transcript = run.usual.recorder.read();
    let message = match transcript.end.as_deref().filter(|_| run.usual.has_ended()) {
        _ if transcript.entries.len() > 1 => {
            "the client made contact, but speaks no revision that was tried".to_owned()
        }
        Some(end) => format!("the client {end} without contacting the server"),
        None => "the client never contacted the server".to_owned(),
    };
    stderr::explain(message, &run.usual.stderr)
}
