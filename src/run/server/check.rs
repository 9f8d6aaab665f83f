//! A whole check of one server, from launching it to the finished run.

use std::cell::{Cell, RefCell};
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use futures_util::{StreamExt, stream};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::blame::{report_unexplained_crashes, survival};
use super::concurrent::first_round;
use super::reruns::Inquiry;
use super::revision::Examination;
use super::round::{Entry, Line};
use super::steps::Survey;
use super::unauthorized;
use crate::case::Suite;
use crate::monitor;
use crate::peer::Client;
use crate::peer::{Contact, Rebuff, Wanted, enter};
use crate::run::Options;
use crate::run::results::{Ledger, OnProgress};
use crate::spec::{Check, clauses};
use crate::transport::{Host, Target};
use crate::verdict::{Outcome, Run, Secrets, consolidate};
use crate::wire::Side;

/// Each revision of a stdio server takes up to three processes.
const REVISIONS_AT_ONCE: usize = 2;

/// Every check that a run of this suite can report on: its cases, and the rules for all traffic.
pub fn checks(suite: &Suite) -> impl Iterator<Item = Check<'_>> {
    suite.cases.iter().map(|case| case.check()).chain(rules().map(|check| check as Check))
}

fn rules() -> impl Iterator<Item = Check<'static>> {
    monitor::checks().chain([survival()])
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
        let cases = self.options.selection.plan(self.suite, Side::Server, rules)?;
        clauses::preload();
        let (began, mut run) = (Instant::now(), Run::begin(self.target.to_string()));
        let client = self.options.client(self.target, self.secrets);
        if !self.suite.has_built_in {
            client.listed.count_unlisted();
        }
        let ledger = Ledger::new(self.on_progress);
        let mut host = None;
        let work = async {
            let host = host.insert(client.access.launch(self.target, self.options.rate).await?);
            self.examine(&client, host, &cases, &ledger, &mut run).await
        };
        let outcome = self.interrupt.run_until_cancelled(work).await;
        if let Some(host) = host {
            host.stop().await;
        }
        run.no_verdict = outcome.unwrap_or_else(|| Err(anyhow!("interrupted"))).err().map(|error| format!("{error:#}"));

        let selection = &self.options.selection;
        let mut results: Vec<_> =
            ledger.into_verdicts().chain(std::mem::take(&mut *client.verdicts.lock().unwrap())).collect();
        run.note_revisions(&self.options.revisions, &results);
        selection.retain(&cases, &mut results);
        (run.results, run.shard) = (consolidate(results), selection.shard);
        let ids = cases.iter().map(|(_, case)| case.id.as_str()).collect();
        if !self.suite.has_built_in || selection.only.is_empty() {
            require_a_case(&mut run, &ids);
        }
        if !self.suite.has_built_in {
            // A user's own suite does not set out to exercise every rule.
            run.results.retain(|verdict| verdict.outcome >= Outcome::Pass || ids.contains(verdict.id.as_str()));
        }
        run.tools_left_alone = client.guard.left_alone();
        run.fixtures = client.guard.fixtures();
        run.partial = !(selection.only.is_empty() && selection.skip.is_empty() && self.suite.has_built_in);
        run.seconds = began.elapsed().as_secs_f64();
        Ok(run)
    }

    async fn examine(
        &self,
        client: &Arc<Client>,
        host: &mut Host,
        cases: &[Entry<'_>],
        ledger: &Ledger<'_>,
        run: &mut Run,
    ) -> Result<()> {
        let (locks, solitary) = (&RefCell::default(), &Cell::new(self.options.is_one_process(self.target)));
        let examination = |revision, transport, opening| {
            let (options, survey, crash) = (self.options, Survey::default(), RefCell::default());
            Examination { revision, transport, opening, client, options, ledger, survey, solitary, locks, crash }
        };
        let mut wanted = Wanted::new(&self.options.revisions);
        let (mut batches, mut refusal, mut is_spoken) = (VecDeque::from(wanted.batches(solitary.get())), None, false);
        while let Some(batch) = batches.pop_front() {
            let contacts = match enter(client, host, &batch).await {
                Ok(contacts) => contacts,
                Err(rebuff @ Rebuff { locked: Some(revision), .. }) => {
                    let examination = examination(revision, host.address.transport(), Value::Null);
                    unauthorized::examine(&examination, host, cases, rules()).await;
                    bail!(rebuff)
                }
                Err(rebuff) => {
                    refusal.get_or_insert(rebuff);
                    continue;
                }
            };
            let seat = |Contact { connection, opening }| {
                run.target.identify(&opening.result);
                wanted.remove(connection.revision());
                let examination = examination(connection.revision(), connection.transport, opening.result.clone());
                (examination, Line::new(connection, Some(opening)))
            };
            let was_solitary = solitary.get();
            play_through(contacts.into_iter().map(seat).collect(), cases, host).await?;
            is_spoken = true;
            // A server that cannot run beside itself has opened only one revision so far.
            if solitary.get() && !was_solitary {
                batches = wanted.batches(true).into();
            }
        }
        refusal.filter(|_| !is_spoken).map_or(Ok(()), |rebuff| bail!(rebuff))
    }
}

/// Rules that held do not make up for cases of which none ran.
fn require_a_case(run: &mut Run, ids: &HashSet<&str>) {
    let own = run.results.iter().filter(|verdict| ids.contains(verdict.id.as_str()));
    let has_finding = run.results.iter().any(|verdict| verdict.outcome.is_finding());
    if let Some(best) = own.max_by_key(|verdict| verdict.outcome).filter(|best| best.outcome < Outcome::Pass)
        && !has_finding
        && run.shard.is_none()
    {
        run.no_verdict.get_or_insert(format!("no case could be played; {}: {}", best.id, best.message));
    }
}

/// Plays the cases in each revision, and then settles what that leaves in doubt.
async fn play_through<'a>(seats: Vec<(Examination<'a>, Line)>, cases: &[Entry<'a>], host: &mut Host) -> Result<()> {
    let (examinations, lines): (Vec<_>, Vec<_>) = seats.into_iter().unzip();
    let plans: Vec<_> = examinations.iter().map(|examination| applicable(examination, cases)).collect();
    let rounds = stream::iter(examinations.iter().zip(lines).zip(&plans))
        .map(|((examination, line), cases)| first_round(examination, host, line, cases));
    // Cases that run in order may depend on state that all revisions share.
    let at_once = if cases.iter().all(|(_, case)| case.concurrent) { REVISIONS_AT_ONCE } else { 1 };
    let doubts: Vec<_> = rounds.buffered(at_once).collect().await;
    let mut outcome = Ok(());
    for (exam, doubts) in examinations.iter().zip(doubts) {
        outcome = Inquiry { exam, host }.settle(doubts).await;
        if outcome.is_err() {
            break;
        }
    }
    report_unexplained_crashes(&examinations);
    outcome
}

/// The cases that apply. The others are filed as skipped, and each rule as untested until traffic exercises it.
fn applicable<'a>(examination: &Examination, cases: &[Entry<'a>]) -> Vec<Entry<'a>> {
    let (mut verdicts, mut kept) = (Vec::new(), Vec::new());
    for (position, case) in cases {
        match examination.excludes(&case.when) {
            Some(reason) => verdicts.push(examination.verdict(&case.check(), Outcome::Skip, reason)),
            None => kept.push((*position, *case)),
        }
    }
    for rule in rules().filter(|rule| rule.sides.contains(&Side::Server)) {
        verdicts.push(match examination.rules_out(rule.scope, monitor::needs(rule.id).into_iter()) {
            Some(reason) => examination.verdict(&rule, Outcome::Skip, reason),
            None => examination.verdict(&rule, Outcome::Untested, "the server sent nothing that this rule applies to"),
        });
    }
    examination.client.verdicts.lock().unwrap().extend(verdicts);
    examination.ledger.total.update(|total| total + kept.len());
    kept
}
