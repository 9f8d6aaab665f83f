//! A whole check of one server, from launching it to the finished run.

use std::collections::VecDeque;

use anyhow::{Result, bail};
use futures_util::{StreamExt, stream};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::causes::{confirm_methods, judge_sessions, sessions_not_lost};
use super::concurrent::first_round;
use super::findings::{report_unexplained_crashes, survival};
use super::inventory::{self, Recorder};
use super::reruns::rerun;
use super::revision::{RevisionRun, Shared};
use super::round::LazyConnection;
use super::{unauthorized, upgrade};
use crate::case::{Case, Suite};
use crate::monitor;
use crate::peer::{OpenConnection, Unreachable, Wanted, discover};
use crate::run::options::Options;
use crate::run::plan::Plan;
use crate::run::results::{Numbered, OnProgress, Results, RevisionResults};
use crate::spec::{Check, clauses};
use crate::transport::{Host, Target};
use crate::verdict::{Outcome, Run, Secrets};
use crate::wire::Side;

/// Each revision of a stdio server takes up to three processes.
const REVISIONS_AT_ONCE: usize = 2;

/// Every check that a run of this suite can report on: its cases, and the rules for all traffic.
pub fn checks(suite: &Suite) -> impl Iterator<Item = Check<'_>> {
    suite
        .cases
        .iter()
        .map(Case::check)
        .chain(provoked().chain([survival(), sessions_not_lost()]).map(|check| check as Check))
}

fn provoked() -> impl Iterator<Item = Check<'static>> {
    monitor::checks().filter(|rule| rule.id != monitor::HINTS_HOLD)
}

fn rules() -> Vec<Check<'static>> {
    provoked().filter(|rule| rule.sides.contains(&Side::Server)).chain([survival(), sessions_not_lost()]).collect()
}

pub struct ServerCheck<'a> {
    pub target: &'a Target,
    pub suite: &'a Suite,
    pub options: &'a Options,
    /// Is given the secrets that turn up on the way, such as session ids.
    pub secrets: &'a Secrets,
    pub on_progress: OnProgress<'a>,
    /// Ends the run early, with what has been found so far.
    pub interrupt: &'a CancellationToken,
}

impl ServerCheck<'_> {
    /// Fails only for a request that makes no sense. Whatever goes wrong with the server is in the run.
    pub async fn run(&self) -> Result<Run> {
        self.target.validate()?;
        let plan = Plan::new(
            self.suite,
            self.options,
            Side::Server,
            &Vec::from_iter(rules().into_iter().chain(inventory::checks()).chain([monitor::both_eras()])),
        )?;
        let mut recorder = Recorder::new(self.options, self.secrets)?;
        clauses::preload();
        let shared = Shared {
            client: self.options.client(self.target, self.secrets),
            options: self.options,
            has_own_cases: self.suite.has_own,
            one_process: self.options.is_one_process(self.target).into(),
            spoken: Default::default(),
            limits: Default::default(),
            locks: Default::default(),
            busy: Default::default(),
        };
        let (client, results) = (&shared.client, Results::new(self.on_progress));
        if !self.suite.has_built_in {
            client.listed.count_unlisted();
        }
        let (mut run, mut host) = (Run::begin(self.target.to_string()), None);
        let work = async {
            let host = host.insert(client.access.launch(self.target, self.options.rate).await?);
            check_revisions(&shared, host, &plan.cases, &results, &mut run, &mut recorder).await?;
            recorder.record_other_revisions(&shared, host).await;
            Ok(())
        };
        let outcome = self.interrupt.run_until_cancelled(work).await;
        if let Some(host) = host {
            host.stop().await;
            run.limits = client.limits.describe(&host.limiter);
            run.limits.extend(shared.limits.take());
        }
        results.add(std::mem::take(&mut *client.verdicts.lock().unwrap()));
        results.add(client.dead_tools().into_iter().map(|tool| tool.verdict));
        results.add(client.usage.worked_in_both_eras());
        let mut verdicts = results.take();
        confirm_methods(&mut verdicts, client);
        plan.finish(&mut run, verdicts, outcome);
        recorder.finish(&mut run, self.suite.has_built_in)?;
        client.report_tools(&mut run);
        run.upgrade = upgrade::steps(&run, client);
        Ok(run)
    }
}

async fn check_revisions(
    shared: &Shared<'_>,
    host: &mut Host,
    cases: &[Numbered<'_>],
    all: &Results<'_>,
    run: &mut Run,
    recorder: &mut Recorder<'_>,
) -> Result<()> {
    let begin = |revision, transport, opening| {
        RevisionRun::new(shared, RevisionResults { all, side: Side::Server, revision, transport }, opening)
    };
    let mut wanted = Wanted::new(&shared.options.revisions);
    let mut batches = VecDeque::from(wanted.batches(shared.one_process.get()));
    let mut first_error = None;
    while let Some(batch) = batches.pop_front() {
        let opened = match discover(&shared.client, host, &batch).await {
            Ok(opened) => opened,
            Err(error @ Unreachable { unauthorized: Some(revision), .. }) => {
                unauthorized::check(&begin(revision, host.address.transport(), Value::Null), host, cases, &rules())
                    .await;
                bail!(error)
            }
            Err(error) => {
                first_error.get_or_insert(error);
                continue;
            }
        };
        let (mut runs, mut connections) = (Vec::new(), Vec::new());
        for OpenConnection { connection, opening } in opened {
            run.target.identify(&opening.result);
            wanted.remove(connection.revision());
            shared.spoken.borrow_mut().push(connection.revision());
            runs.push(begin(connection.revision(), connection.transport, opening.result.clone()));
            connections.push(LazyConnection::new(connection, Some(opening)));
        }
        let was_one_process = shared.one_process.get();
        let outcome = run_cases(&runs, connections, cases, host).await;
        report_unexplained_crashes(&runs);
        outcome?;
        for run in &runs {
            recorder.record(run, host).await;
            all.add(judge_sessions(run.results, &shared.client));
        }
        // A server that cannot run beside itself has opened only one revision so far.
        if shared.one_process.get() && !was_one_process {
            batches = wanted.batches(true).into();
        }
    }
    first_error.filter(|_| shared.spoken.borrow().is_empty()).map_or(Ok(()), |error| bail!(error))
}

/// Runs the cases in each revision, and then again those that have to.
async fn run_cases<'a>(
    runs: &'a [RevisionRun<'a>],
    connections: Vec<LazyConnection>,
    cases: &[Numbered<'a>],
    host: &mut Host,
) -> Result<()> {
    let applicable: Vec<_> = runs.iter().map(|run| applicable(run, cases)).collect();
    let rounds = stream::iter(runs.iter().zip(connections).zip(&applicable))
        .map(|((run, shared), cases)| first_round(run, host, shared, cases));
    // Cases that run in order may depend on state that all revisions share.
    let at_once = if cases.iter().all(|(_, case)| case.concurrent) { REVISIONS_AT_ONCE } else { 1 };
    let pending: Vec<_> = rounds.buffered(at_once).collect().await;
    for (run, pending) in runs.iter().zip(pending) {
        rerun(run, host, pending).await?;
    }
    Ok(())
}

/// The cases that apply. The others are filed as skipped, and each rule as untested until traffic exercises it.
fn applicable<'a>(run: &RevisionRun, cases: &[Numbered<'a>]) -> Vec<Numbered<'a>> {
    let (results, mut kept) = (run.results, Vec::new());
    for &(position, case) in cases {
        match run.excludes(&case.when) {
            Some(reason) => results.all.add([results.verdict(&case.check(), Outcome::Skip, reason)]),
            None => kept.push((position, case)),
        }
    }
    results.all.add(rules().iter().map(|rule| results.unexercised(rule, &run.opening["capabilities"])));
    results.all.total.update(|total| total + kept.len());
    kept
}
