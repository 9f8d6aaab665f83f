//! A whole campaign against one server, from launching it to the finished run.

mod budget;
mod causes;
mod eras;
mod finding;
mod growth;
mod inventory;
mod sender;
mod signature;
mod slow;
mod stream;
mod target;
mod triage;
mod verify;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::future::join_all;

use crate::fuzz::campaign::Campaign;
use crate::fuzz::input::Input;
use crate::fuzz::source::{Corpus, Source};
use crate::peer::{OpenConnection, Wanted, discover};
use crate::spec::clauses;
use crate::transport::Target;
use crate::verdict::{Fuzzing, Outcome, Run, Verdict};
use causes::Causes;
use finding::{Finding, Observation, Start};
pub use finding::{Symptom, checks};
use growth::Growth;
pub use growth::check as leak_check;
use inventory::Inventory;
use sender::WindowSender;
pub use sender::requires_a_response;
use signature::Signature;
use stream::{InputStream, Turn};
use target::FuzzTarget;
use triage::{Conclusion, Triage};

/// Fewer inputs than this are no ground for a pass.
const ENOUGH_INPUTS: u64 = 100;
const GONE: &str = "the server no longer serves";

struct Fuzzer<'a> {
    campaign: &'a Campaign<'a, Target>,
    target: FuzzTarget,
    streams: Vec<InputStream>,
    causes: Causes,
    growth: Growth,
    slow_inputs: Vec<String>,
    failed_lists: BTreeSet<&'static str>,
    has_listed: bool,
    tracing: Duration,
    dead_tools: Vec<Verdict>,
}

impl Campaign<'_, Target> {
    /// Fails only for a request that makes no sense. Whatever goes wrong with the server is in the run.
    pub async fn run(&self) -> Result<Run> {
        self.target.validate()?;
        let corpus = Corpus::load(&self.plan.corpus)?;
        clauses::preload();
        let (began, mut run) = (Instant::now(), Run::begin(self.target.to_string()));
        let client = self.options.client(self.target, self.secrets);
        let host = match self.unless_interrupted(client.access.launch(self.target, self.options.rate)).await {
            Ok(host) => host,
            Err(error) => return Ok(self.conclude(run, began, Err(error), Fuzzing::default(), 0, Duration::ZERO)),
        };
        let target = FuzzTarget { host, client, sightings: Default::default() };
        let (streams, causes, slow_inputs, failed_lists, has_listed, tracing) = Default::default();
        let mut fuzzer = Fuzzer {
            campaign: self,
            target,
            growth: Growth::default(),
            streams,
            causes,
            slow_inputs,
            failed_lists,
            has_listed,
            tracing,
            dead_tools: Vec::new(),
        };
        let outcome = fuzzer.run(&corpus, &mut run).await;
        fuzzer.target.host.stop().await;

        let Fuzzer { target, growth, streams, causes, slow_inputs, failed_lists, tracing, dead_tools, .. } = fuzzer;
        let fuzzing = Fuzzing {
            inputs: streams.iter().map(|stream| stream.inputs).sum(),
            messages: streams.iter().map(|stream| stream.messages).sum(),
            kinds: streams.into_iter().map(|stream| stream.source.kinds() as u64).sum(),
            slow: slow_inputs.into_iter().chain(causes.suppressions.tools.clone()).collect(),
            limits: failed_lists.into_iter().map(|method| format!("{method} failed")).collect(),
            ..Fuzzing::default()
        };
        run.limits = target.client.limits.describe(&target.host.limiter);
        run.results = causes.results(&target);
        run.results.extend(growth.verdict(&target));
        run.results.extend(dead_tools.into_iter().chain(target.client.usage.worked_in_both_eras()));
        let mut run = self.conclude(run, began, outcome, fuzzing, ENOUGH_INPUTS, tracing);
        target.client.report_tools(&mut run);
        verify::withdraw_idle_reproducers(self, &mut run.results).await;
        Ok(run)
    }
}

impl Fuzzer<'_> {
    async fn run(&mut self, corpus: &Corpus, run: &mut Run) -> Result<()> {
        self.campaign.unless_interrupted(self.begin(corpus, run)).await?;
        let outcome = self.fuzz().await;
        for stream in self.streams.iter().filter(|stream| stream.was_answered) {
            let (revision, transport) = (stream.start.revision, self.target.host.address.transport());
            let held = checks().map(|check| Verdict::new(&check, Outcome::Pass, revision, transport, "held".into()));
            self.target.client.verdicts.lock().unwrap().extend(held);
        }
        self.end_sessions().await;
        outcome?;
        if !self.campaign.interrupt.is_cancelled() {
            self.dead_tools = eras::dead_tools(self.campaign, &mut self.target, &self.streams).await?;
        }
        let is_tested = self.streams.iter().any(|stream| stream.was_answered && stream.start.opened);
        ensure!(is_tested, "nothing was tested: no input was answered within mcproof's limits");
        let has_listed = self.has_listed || self.failed_lists.is_empty();
        ensure!(has_listed, "no list of the server's gave anything, so no tool, prompt or resource was fuzzed");
        Ok(())
    }

    fn is_one_process(&self) -> bool {
        self.campaign.options.is_one_process(self.campaign.target)
    }

    /// Finds the revisions, and gives each its streams.
    async fn begin(&mut self, corpus: &Corpus, run: &mut Run) -> Result<()> {
        let mut first_error = None;
        for batch in Wanted::new(&self.campaign.options.revisions).batches(self.is_one_process()) {
            let opened = discover(&self.target.client, &mut self.target.host, &batch).await;
            for open in opened.map_err(|error| _ = first_error.get_or_insert(error)).unwrap_or_default() {
                run.target.identify(&open.opening.result);
                self.add_streams(open, corpus).await;
            }
            if self.is_one_process() {
                self.end_sessions().await;
            }
        }
        first_error.filter(|_| self.streams.is_empty()).map_or(Ok(()), |error| Err(error.into()))
    }

    async fn add_streams(&mut self, OpenConnection { connection, opening }: OpenConnection, corpus: &Corpus) {
        let Campaign { plan, options, .. } = self.campaign;
        let revision = connection.revision();
        let barrier = connection.check_alive(&connection.sender).await.unwrap_or(revision.liveness_method());
        self.growth.probe(&self.target, &connection).await;
        let inventory = Inventory::of(&connection, &opening.result).await;
        self.failed_lists.extend(inventory.failed);
        self.has_listed |= !inventory.is_empty;

        let start = Start { revision, opened: true, barrier, has_tools: inventory.items["tools"].get(0).is_some() };
        let session = WindowSender::new(connection.clone(), Some(opening), start);
        for observation in session.breaches(&self.target) {
            if !self.causes.knows(&observation.symptom) {
                self.causes.record(self.campaign, &self.target, Finding::new(observation, Input::default(), start));
            }
        }
        let (mut session, limit) = (Some(session), plan.inputs.unwrap_or(u64::MAX));
        for _ in 0..options.jobs.unwrap_or(1) {
            let seed = plan.seed.wrapping_add(self.streams.len() as u64);
            let source = Source::new(&connection, &inventory.items, corpus, seed);
            self.streams.push(InputStream::new(start, source.limited(limit), session.take()));
        }
        if !revision.is_modern() {
            let source = Source::of_openings(&connection).limited(limit);
            self.streams.push(InputStream::new(Start { opened: false, ..start }, source, None));
        }
    }

    /// The streams take turns, as many at once as there are jobs.
    async fn fuzz(&mut self) -> Result<()> {
        let Campaign { plan, options, interrupt, on_progress, .. } = self.campaign;
        let (began, jobs, mut turn, mut false_starts) = (Instant::now(), options.jobs.unwrap_or(1), 0, 0);
        while began.elapsed() < plan.time && !self.streams.iter().all(InputStream::is_finished) {
            let chosen = self.choose(turn..turn + jobs, began.elapsed().div_duration_f64(plan.time)).await;
            turn += jobs;
            let (target, suppressions) = (&self.target, &self.causes.suppressions);
            let streams = self.streams.iter_mut().enumerate().filter(|(at, _)| chosen.contains(at));
            let turns = join_all(streams.map(async |(at, stream)| (at, stream.advance(target, suppressions).await)));
            let Some(turns) = interrupt.run_until_cancelled(turns).await else { break };
            for (at, outcome) in turns {
                false_starts = if outcome.is_err() { false_starts + 1 } else { 0 };
                match outcome {
                    Ok(Turn::Observed(observations)) => {
                        for observation in observations {
                            // After the deadline, a broken rule is traced only if nothing has been found yet.
                            let is_due = began.elapsed() < plan.time || self.causes.count() == 0;
                            if (is_due || !observation.symptom.is_breach()) && !self.causes.knows(&observation.symptom)
                            {
                                self.trace(at, observation).await?;
                            }
                        }
                    }
                    Ok(Turn::ToolTimedOut(too_slow)) => {
                        self.causes.suppressions.tools.extend(too_slow);
                        if self.target.host.process().is_some() {
                            self.end_sessions().await;
                            self.target.reset().await?;
                        }
                    }
                    Err(error) if false_starts > jobs => return Err(error.context(GONE)),
                    // A server that holds a lock or a port may be unable to run beside itself.
                    Err(_) => {
                        self.end_sessions().await;
                        self.target.reset().await.context(GONE)?;
                        turn -= 1;
                    }
                }
                if self.streams[at].is_finished() {
                    self.streams[at].end_session(&self.target).await;
                }
            }
            let inputs = self.streams.iter().map(|stream| stream.inputs).sum();
            self.growth.sample(self.streams.iter().filter_map(InputStream::connection), inputs);
            on_progress(inputs, self.causes.count());
        }
        Ok(())
    }

    /// The streams that have these turns, when this part of the time is over.
    async fn choose(&mut self, turns: std::ops::Range<usize>, elapsed: f64) -> Vec<usize> {
        let active: Vec<_> = (0..self.streams.len()).filter(|at| !self.streams[*at].is_finished()).collect();
        if !self.is_one_process() {
            return turns.map(|turn| active[turn % active.len()]).collect();
        }
        // A change of streams costs a start, so each has its share of the time in one piece. The openings end by themselves.
        let openings = active.iter().find(|at| !self.streams[**at].start.opened && elapsed < 0.25);
        let chosen = *openings.unwrap_or(&active[((elapsed * active.len() as f64) as usize).min(active.len() - 1)]);
        for at in active.into_iter().filter(|at| *at != chosen) {
            self.streams[at].end_session(&self.target).await;
        }
        vec![chosen]
    }

    /// Looks for the input that caused what a stream has observed.
    async fn trace(&mut self, at: usize, observation: Observation) -> Result<()> {
        let (began, Campaign { plan, interrupt, .. }) = (Instant::now(), self.campaign);
        self.end_sessions().await;
        let mut starts: Vec<_> = self.streams.iter().map(|stream| stream.start).collect();
        starts.sort_by_key(|start| Reverse(start.revision));
        starts.dedup_by_key(|start| (start.revision, start.opened));
        let InputStream { start, latest, history, .. } = &mut self.streams[at];
        let history = &*history.make_contiguous();
        let triage = Triage::new(&mut self.target, *start, observation.symptom.clone(), interrupt, plan);
        let conclusion = triage.investigate(history, *latest, &starts).await;
        let unconfirmed = Finding::new(observation, Input::joined(&history[history.len() - *latest..]), *start);
        self.tracing += began.elapsed();
        match conclusion {
            Ok(Conclusion::Found(finding)) => {
                self.streams[at].abandoned = finding.input.steps.is_empty() && !finding.observation.symptom.is_breach();
                self.causes.record(self.campaign, &self.target, *finding);
            }
            Ok(Conclusion::Slow(input)) => {
                self.causes.suppressions.signatures.push(Signature::of(&input));
                self.slow_inputs.push(input.to_string());
            }
            Ok(Conclusion::DidNotRecur) => self.causes.did_not_recur(&self.target, unconfirmed),
            // A server that mcproof did not launch stays down, and the whole window is all there is to show.
            Err(error) => {
                let is_unowned = self.target.host.process().is_none() && self.target.is_shared();
                if is_unowned && !unconfirmed.observation.symptom.is_breach() {
                    self.causes.record(self.campaign, &self.target, unconfirmed);
                }
                return Err(error.context(GONE));
            }
        }
        for stream in &mut self.streams {
            stream.drop_suppressed(&self.causes.suppressions);
        }
        Ok(())
    }

    async fn end_sessions(&mut self) {
        join_all(self.streams.iter_mut().map(|stream| stream.end_session(&self.target))).await;
    }
}
