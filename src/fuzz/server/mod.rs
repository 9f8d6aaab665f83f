//! A whole campaign against one server, from launching it to the finished run.

mod budget;
mod finding;
mod inventory;
mod sender;
mod sightings;
mod signature;
mod stream;
mod target;
mod triage;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::future::join_all;

use crate::fuzz::campaign::Campaign;
use crate::fuzz::input::Input;
use crate::fuzz::reproducer;
use crate::fuzz::source::{Corpus, Source};
use crate::peer::{OpenConnection, Wanted, discover};
use crate::run::NOT_AGAIN;
use crate::spec::clauses;
use crate::transport::Target;
use crate::verdict::{Fuzzing, Outcome, Run, Verdict, consolidate};
pub use finding::{Finding, Symptom, checks};
use finding::{Observation, Start};
use inventory::Inventory;
use sender::WindowSender;
pub use sender::requires_a_response;
use sightings::Sightings;
use signature::Signature;
use stream::{InputStream, Suppressions, Turn};
use target::FuzzTarget;
use triage::{Conclusion, Triage, silence_limit};

/// A rule that was broken this often, and never alone, is no longer traced.
const MAX_NOT_RECURRING: usize = 2;
/// How many subjects of one rule get a reproducer.
const MAX_SUBJECTS: usize = 3;
/// Fewer inputs than this are no ground for a pass.
const ENOUGH_INPUTS: u64 = 100;
const GONE: &str = "the server no longer serves";

#[derive(Default)]
struct State {
    streams: Vec<InputStream>,
    suppressions: Suppressions,
    /// Each cause with its verdict, and what its inputs have in common.
    found: Vec<(Symptom, Verdict, Signature)>,
    not_recurring: HashMap<Symptom, usize>,
    /// A crash that did not happen again.
    unconfirmed_crash: Option<Verdict>,
    sightings: Sightings,
    slow: Vec<String>,
    failed_lists: BTreeSet<&'static str>,
    has_listed: bool,
    triage: Duration,
    is_one_process: bool,
}

impl Campaign<'_, Target> {
    /// Fails only for a request that makes no sense. Whatever goes wrong with the server is in the run.
    pub async fn run(&self) -> Result<Run> {
        self.target.validate()?;
        let corpus = Corpus::load(&self.plan.corpus)?;
        clauses::preload();
        let (began, mut run, mut state) = (Instant::now(), Run::begin(self.target.to_string()), State::default());
        let client = self.options.client(self.target, self.secrets);
        let launch = client.access.launch(self.target, self.options.rate);
        let outcome = match self.interrupt.run_until_cancelled(launch).await.context("interrupted").flatten() {
            Ok(host) => {
                let mut target = FuzzTarget { host, client: Arc::clone(&client), sightings: RefCell::default() };
                let outcome = self.run_campaign(&mut target, &corpus, &mut state, &mut run).await;
                target.host.stop().await;
                state.sightings = target.sightings.take();
                outcome
            }
            Err(error) => Err(error),
        };
        run.no_verdict = outcome.err().map(|error| format!("{error:#}"));

        let sum = |count: fn(&InputStream) -> u64| state.streams.iter().map(count).sum();
        let (inputs, messages, kinds) = (sum(|l| l.inputs), sum(|l| l.messages), sum(|l| l.source.kinds() as u64));
        state.streams.clear();
        run.results = consolidate(state.results(std::mem::take(&mut *client.verdicts.lock().unwrap())));
        run.seconds = began.elapsed().as_secs_f64();
        (run.tools_left_alone, run.fixtures) = (client.guard.left_alone(), client.guard.fixtures());
        let slow = [state.slow, Vec::from_iter(state.suppressions.tools)].concat();
        let limits = state.failed_lists.into_iter().map(|method| format!("{method} failed")).collect();
        let fuzzing = Fuzzing { seed: self.plan.seed, inputs, messages, per_second: 0, kinds, slow, limits };
        self.conclude(&mut run, fuzzing, ENOUGH_INPUTS, state.triage);
        Ok(run)
    }

    async fn run_campaign(
        &self,
        target: &mut FuzzTarget,
        corpus: &Corpus,
        state: &mut State,
        run: &mut Run,
    ) -> Result<()> {
        state.is_one_process = self.options.is_one_process(self.target);
        self.interrupt.run_until_cancelled(self.begin(target, corpus, state, run)).await.context("interrupted")??;
        state.streams.iter_mut().for_each(|stream| stream.source.limit = self.plan.inputs.unwrap_or(u64::MAX));
        let outcome = self.fuzz(target, state).await;
        let transport = target.host.address.transport();
        for stream in &mut state.streams {
            let held = checks()
                .map(|check| Verdict::new(&check, Outcome::Pass, stream.start.revision, transport, "held".into()));
            target.client.verdicts.lock().unwrap().extend(held.filter(|_| stream.was_answered));
            stream.end_session(target).await;
        }
        outcome?;
        let is_tested = state.streams.iter().any(|stream| stream.was_answered && stream.start.opened);
        ensure!(is_tested, "nothing was tested: no input was answered within mcproof's limits");
        let has_nothing = !state.failed_lists.is_empty() && !state.has_listed;
        ensure!(!has_nothing, "no list of the server's gave anything, so no tool, prompt or resource was fuzzed");
        Ok(())
    }

    /// Finds the revisions and what the server offers in each, and gives each its streams.
    async fn begin(&self, target: &mut FuzzTarget, corpus: &Corpus, state: &mut State, run: &mut Run) -> Result<()> {
        let mut refusal = None;
        for batch in Wanted::new(&self.options.revisions).batches(state.is_one_process) {
            let opened = discover(&target.client, &mut target.host, &batch).await;
            let opened = opened.map_err(|error| _ = refusal.get_or_insert(error)).unwrap_or_default();
            let surveys = join_all(opened.iter().map(inspect)).await;
            for (open, (start, inventory)) in opened.into_iter().zip(surveys) {
                run.target.identify(&open.opening.result);
                state.failed_lists.extend(&inventory.failed);
                state.has_listed |= !inventory.is_empty;
                let source = |stream| {
                    Source::new(&open.connection, &inventory.items, corpus, self.plan.seed.wrapping_add(stream))
                };
                let streams = state.streams.len()..state.streams.len() + self.options.jobs.unwrap_or(1);
                let sources = streams.map(|stream| source(stream as u64)).collect();
                self.add_streams(target, open, start, sources, state)?;
            }
            if state.is_one_process {
                state.end_session(target).await;
            }
        }
        refusal.filter(|_| state.streams.is_empty()).map_or(Ok(()), |error| Err(error.into()))
    }

    fn add_streams(
        &self,
        target: &FuzzTarget,
        open: OpenConnection,
        start: Start,
        sources: Vec<Source>,
        state: &mut State,
    ) -> Result<()> {
        let OpenConnection { connection, opening } = open;
        let session = WindowSender::new(Arc::clone(&connection), Some(opening), start);
        for observation in session.breaches(target) {
            let finding =
                Finding { observation, input: Input::default(), start, must_answer: Vec::new(), evidence: Vec::new() };
            if !state.knows(&finding.observation.symptom) {
                self.record(target, state, finding)?;
            }
        }
        let mut session = Some(session);
        state.streams.extend(sources.into_iter().map(|source| InputStream::new(start, source, session.take())));
        if !start.revision.is_modern() {
            state.streams.push(InputStream::new(
                Start { opened: false, ..start },
                Source::of_openings(&connection),
                None,
            ));
        }
        Ok(())
    }

    /// The streams take turns, as many at once as there are jobs.
    async fn fuzz(&self, target: &mut FuzzTarget, state: &mut State) -> Result<()> {
        let (deadline, jobs) = (Instant::now() + self.plan.time, self.options.jobs.unwrap_or(1));
        let (mut turn, mut false_starts) = (0, 0);
        while Instant::now() < deadline && !state.streams.iter().all(InputStream::is_finished) {
            let active: Vec<_> = (0..state.streams.len()).filter(|at| !state.streams[*at].is_finished()).collect();
            let mut chosen: Vec<_> = (turn..turn + jobs).map(|turn| active[turn % active.len()]).collect();
            turn += jobs;
            if state.is_one_process {
                // A change of streams costs a start, so each has its share of the time in one piece.
                let elapsed = self.plan.time.saturating_sub(deadline.saturating_duration_since(Instant::now()));
                let share = (elapsed.div_duration_f64(self.plan.time) * active.len() as f64) as usize;
                let openings =
                    active.iter().find(|at| !state.streams[**at].start.opened).filter(|_| elapsed < self.plan.time / 4);
                chosen = vec![*openings.unwrap_or(&active[share.min(active.len() - 1)])];
                for (_, stream) in state.streams.iter_mut().enumerate().filter(|(at, _)| !chosen.contains(at)) {
                    stream.end_session(target).await;
                }
            }
            let (streams, suppressions, shared) = (state.streams.iter_mut().enumerate(), &state.suppressions, &*target);
            let turns = streams.filter(|(at, _)| chosen.contains(at));
            let turns = join_all(turns.map(async |(at, stream)| (at, stream.advance(shared, suppressions).await)));
            let Some(turns) = self.interrupt.run_until_cancelled(turns).await else { break };
            for (at, outcome) in turns {
                false_starts = if outcome.is_err() { false_starts + 1 } else { 0 };
                match outcome {
                    Ok(Turn::Observed(observations)) => {
                        for observation in observations {
                            // After the deadline, a broken rule is traced only if nothing has been found yet.
                            let is_due = Instant::now() < deadline || state.found.is_empty();
                            if (is_due || !observation.symptom.is_breach()) && !state.knows(&observation.symptom) {
                                let began = Instant::now();
                                self.investigate(target, state, at, observation).await?;
                                state.triage += began.elapsed();
                            }
                        }
                    }
                    Ok(Turn::ToolTimedOut(too_slow)) => {
                        state.suppressions.tools.extend(too_slow);
                        if target.host.process().is_some() {
                            state.end_session(target).await;
                            target.reset().await?;
                        }
                    }
                    Err(error) if false_starts > jobs => return Err(error.context(GONE)),
                    // A server that holds a lock or a port may be unable to run beside itself.
                    Err(_) => {
                        state.end_session(target).await;
                        target.reset().await.context(GONE)?;
                        turn -= 1;
                    }
                }
                if state.streams[at].is_finished() {
                    state.streams[at].end_session(target).await;
                }
            }
            (self.on_progress)(state.streams.iter().map(|stream| stream.inputs).sum(), state.found.len());
        }
        Ok(())
    }

    async fn investigate(
        &self,
        target: &mut FuzzTarget,
        state: &mut State,
        at: usize,
        observation: Observation,
    ) -> Result<()> {
        state.end_session(target).await;
        let mut starts: Vec<_> = state.streams.iter().map(|stream| stream.start).collect();
        starts.sort_by_key(|start| Reverse(start.revision));
        starts.dedup_by_key(|start| (start.revision, start.opened));
        let InputStream { start, latest, history, .. } = &mut state.streams[at];
        let (start, history) = (*start, &*history.make_contiguous());
        let triage = Triage::new(target, start, observation.symptom.clone(), self.interrupt, self.plan);
        let conclusion = triage.investigate(history, *latest, &starts).await;
        let input = Input::joined(&history[history.len() - *latest..]);
        let unconfirmed = Finding { observation, input, start, must_answer: Vec::new(), evidence: Vec::new() };
        match conclusion {
            Ok(Conclusion::Found(finding)) => {
                state.streams[at].abandoned =
                    finding.input.steps.is_empty() && !finding.observation.symptom.is_breach();
                self.record(target, state, *finding)?;
            }
            Ok(Conclusion::Slow(input)) => {
                state.suppressions.signature.push(Signature::of(&input));
                state.slow.push(input.to_string());
            }
            Ok(Conclusion::DidNotRecur)
                if unconfirmed.observation.symptom == Symptom::Crash && state.unconfirmed_crash.is_none() =>
            {
                let verdict = unconfirmed.verdict(target.host.address.transport());
                let message = format!("{}; {NOT_AGAIN}", verdict.message);
                state.unconfirmed_crash = Some(Verdict { message, subject: None, ..verdict });
            }
            Ok(Conclusion::DidNotRecur) if unconfirmed.observation.symptom.is_silence() => {
                state.suppressions.false_silences += 1
            }
            Ok(Conclusion::DidNotRecur) => {
                *state.not_recurring.entry(unconfirmed.observation.symptom).or_default() += 1
            }
            // A server that mcproof did not launch stays down, and the whole window is all there is to show.
            Err(error) => {
                if !unconfirmed.observation.symptom.is_breach() && target.host.process().is_none() && target.is_shared()
                {
                    self.record(target, state, unconfirmed)?;
                }
                return Err(error.context(GONE));
            }
        }
        state.streams.iter_mut().for_each(|stream| stream.drop_suppressed(&state.suppressions));
        Ok(())
    }

    fn record(&self, target: &FuzzTarget, state: &mut State, finding: Finding) -> Result<()> {
        let (symptom, verdict) =
            (finding.observation.symptom.clone(), finding.verdict(target.host.address.transport()));
        let mut signature = Signature::of(&finding.input);
        if finding.input.steps.last().is_some_and(|step| step.method() == Some(finding.start.barrier)) {
            signature = signature.of_any_method();
        }
        // A broken rule does the campaign no harm, and other findings may lie behind the same input.
        if !symptom.is_breach() {
            state.suppressions.signature.push(signature.clone());
            // An earlier finding that there was no time to shrink may have this one inside it.
            let holds_this = |(known, other, larger): &mut (Symptom, Verdict, Signature)| {
                *known == symptom && other.subject != verdict.subject && larger.includes(&signature)
            };
            state.found.retain_mut(|known| !holds_this(known));
            let is_same = |(known, other, smaller): &&mut (Symptom, Verdict, Signature)| {
                *known == symptom && (other.subject == verdict.subject || signature.includes(smaller))
            };
            if let Some((.., known)) = state.found.iter_mut().find(is_same) {
                *known = known.common(&signature);
                state.suppressions.signature.push(known.clone());
                // The state that a sequence needs can also be left behind by other inputs.
                let last = finding.input.steps.last().filter(|_| finding.input.steps.len() > 1);
                state.suppressions.signature.extend(last.map(|step| Signature::of(&step.clone().into())));
                return Ok(());
            }
        }
        let silence = symptom.is_silence().then(|| silence_limit(&target.client.timeouts, &symptom, &finding.input));
        let render = |id: &str| {
            reproducer::render(id, &verdict, &finding.input.steps, &finding.must_answer, finding.start.opened, silence)
        };
        let verdict = reproducer::save(&verdict, &self.plan.findings, self.secrets, render);
        state.found.push((symptom, verdict, signature));
        Ok(())
    }
}

/// How to start a session, and what the server offers.
async fn inspect(OpenConnection { connection, opening }: &OpenConnection) -> (Start, Inventory) {
    let (revision, observation) = (connection.revision(), connection.check_alive(&connection.sender).await);
    let inventory = Inventory::of(connection, &opening.result).await;
    let (barrier, has_tools) =
        (observation.unwrap_or(revision.liveness_method()), inventory.items["tools"].get(0).is_some());
    (Start { revision, opened: true, barrier, has_tools }, inventory)
}

impl State {
    async fn end_session(&mut self, target: &FuzzTarget) {
        join_all(self.streams.iter_mut().map(|stream| stream.end_session(target))).await;
    }

    /// What was confirmed, what was only seen, and the rules that were never broken. `monitored` is what the monitors
    /// of the closed connections were left with.
    fn results(&mut self, monitored: Vec<Verdict>) -> Vec<Verdict> {
        let (late, held): (Vec<_>, Vec<_>) = monitored.into_iter().partition(|verdict| verdict.outcome.is_finding());
        let mut sightings = std::mem::take(&mut self.sightings);
        for verdict in &late {
            sightings.add(verdict);
        }
        let mut results: Vec<_> = self.found.iter().map(|(_, verdict, _)| verdict.clone()).collect();
        results.extend(
            self.unconfirmed_crash.take().filter(|_| self.found.iter().all(|(symptom, ..)| *symptom != Symptom::Crash)),
        );
        for mut seen in sightings.unconfirmed(&results) {
            let symptom = Observation::of_breach(seen.clone()).symptom;
            match self.found.iter().find(|(known, ..)| *known == symptom) {
                Some((_, alike, _)) => seen.reproducer.clone_from(&alike.reproducer),
                None if self.not_recurring.contains_key(&symptom) => seen.remark(NOT_AGAIN),
                None => seen.remark("it was not traced to one input"),
            }
            results.push(seen);
        }
        let is_clear = |verdict: &Verdict| results.iter().all(|finding| finding.id != verdict.id);
        let held: Vec<_> = held.into_iter().filter(is_clear).map(|verdict| Verdict { case: None, ..verdict }).collect();
        [results, held].concat()
    }

    /// Whether there is nothing more to learn about a broken rule. Other symptoms have to be kept from recurring.
    fn knows(&self, symptom: &Symptom) -> bool {
        let Symptom::Breach(id, _) = symptom else { return false };
        self.found.iter().any(|(known, ..)| known == symptom)
            || self.found.iter().filter(|(_, verdict, _)| verdict.id == *id).count() >= MAX_SUBJECTS
            || self.not_recurring.get(symptom) >= Some(&MAX_NOT_RECURRING)
    }
}
