//! A whole campaign against one server, from launching it to the finished run.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use futures_util::future::join_all;
use serde_json::Value;

use super::Campaign;
use super::bench::Bench;
use super::finding::{Finding, Sign, Symptom, checks};
use super::input::Input;
use super::lane::{Lane, Taboo, Turn};
use super::reproducer;
use super::session::{Session, Start};
use super::source::{Corpus, Source};
use super::traits::Traits;
use super::triage::{Conclusion, Triage, proof_of_silence};
use crate::runner::client::Client;
use crate::runner::{Contact, enter, inventory};
use crate::spec::clauses;
use crate::transport::Target;
use crate::verdict::{Fuzzing, Outcome, Run, Verdict, consolidate};

/// A rule that was broken this often, and never alone, is no longer looked into.
const MAX_ELUSIVE: usize = 2;
/// How many subjects of one rule get a reproducer.
const MAX_SUBJECTS: usize = 3;
const GONE: &str = "the server no longer serves";

#[derive(Default)]
struct State {
    lanes: Vec<Lane>,
    taboo: Taboo,
    /// Each cause with its verdict, and what its inputs have in common.
    found: Vec<(Symptom, Verdict, Traits)>,
    elusive: HashMap<Symptom, usize>,
    /// A crash that did not happen again.
    stray: Option<Verdict>,
    slow: Vec<String>,
}

impl Campaign<'_, Target> {
    /// Fails only for a request that makes no sense. Whatever goes wrong with the server is in the run.
    pub async fn run(&self) -> Result<Run> {
        self.target.validate()?;
        let corpus = Corpus::load(&self.plan.corpus)?;
        clauses::preload();
        let (began, mut run, mut state) = (Instant::now(), Run::begin(self.target.to_string()), State::default());
        let client = Client::new(self.target, self.options, self.secrets, Vec::new());
        let outcome = self.conduct(&client, &corpus, &mut state, &mut run).await;
        let has_crash = state.found.iter().any(|(symptom, ..)| *symptom == Symptom::Crash);
        let mut results: Vec<_> = state.found.into_iter().map(|(_, verdict, _)| verdict).collect();
        results.extend(state.stray.filter(|_| !has_crash));
        // A server that cannot be started again has no more to show, but what it has shown stands.
        let has_failed = results.iter().any(|verdict| verdict.outcome == Outcome::Fail);
        run.no_verdict = outcome.err().filter(|_| !has_failed).map(|error| format!("{error:#}"));

        let sum = |count: fn(&Lane) -> u64| state.lanes.iter().map(count).sum();
        let (inputs, messages, kinds) = (sum(|l| l.inputs), sum(|l| l.messages), sum(|l| l.source.kinds() as u64));
        drop(state.lanes);
        // What the monitors saw outside a confirmed finding may be the work of other inputs in flight.
        let held = std::mem::take(&mut *client.verdicts.lock().unwrap()).into_iter();
        let is_clear = |verdict: &Verdict| !verdict.outcome.is_finding() && results.iter().all(|v| v.id != verdict.id);
        let held: Vec<_> = held.filter(is_clear).map(|verdict| Verdict { case: None, ..verdict }).collect();
        run.results = consolidate([results, held].concat());
        run.seconds = began.elapsed().as_secs_f64();
        let (per_second, slow) =
            ((messages as f64 / run.seconds) as u64, [state.slow, Vec::from_iter(state.taboo.tools)]);
        run.fuzzing = Some(Fuzzing { seed: self.plan.seed, inputs, messages, per_second, kinds, slow: slow.concat() });
        (run.tools_left_alone, run.partial) = (client.guard.left_alone(), true);
        Ok(run)
    }

    async fn conduct(&self, client: &Arc<Client>, corpus: &Corpus, state: &mut State, run: &mut Run) -> Result<()> {
        let begin = async {
            let mut host = client.access.launch(self.target, self.options.rate).await?;
            let contacts = enter(client, &mut host, &self.options.revisions).await?;
            let bench = Bench { host, client: Arc::clone(client) };
            let surveys = join_all(contacts.iter().map(survey)).await;
            for (contact, (start, offer)) in contacts.into_iter().zip(surveys) {
                run.target.identify(&contact.opening.result);
                let source = |lane| Source::new(&contact.connection, &offer, corpus, self.plan.seed.wrapping_add(lane));
                let lanes = state.lanes.len()..state.lanes.len() + self.options.jobs.unwrap_or(1);
                let sources = lanes.map(|lane| source(lane as u64)).collect();
                self.add_lanes(&bench, contact, start, sources, state)?;
            }
            anyhow::Ok(bench)
        };
        let mut bench = self.interrupt.run_until_cancelled(begin).await.context("interrupted")??;
        state.lanes.iter_mut().for_each(|lane| lane.source.limit = self.plan.inputs.unwrap_or(u64::MAX));
        let outcome = self.fuzz(&mut bench, state).await;
        let transport = bench.host.address.transport();
        for lane in &mut state.lanes {
            let held = checks()
                .map(|check| Verdict::new(&check, Outcome::Pass, lane.start.revision, transport, "held".into()));
            client.verdicts.lock().unwrap().extend(held.filter(|_| lane.was_answered));
            lane.rest(true).await;
        }
        bench.host.stop().await;
        outcome?;
        let is_tested = state.lanes.iter().any(|lane| lane.was_answered && lane.start.opened);
        ensure!(is_tested, "nothing was tested: no input was answered within mcproof's limits");
        Ok(())
    }

    fn add_lanes(
        &self,
        bench: &Bench,
        contact: Contact,
        start: Start,
        sources: Vec<Source>,
        state: &mut State,
    ) -> Result<()> {
        let Contact { connection, opening } = contact;
        let session = Session::new(Arc::clone(&connection), Some(opening), start);
        for sign in session.breaches() {
            let finding = Finding { sign, input: Input::default(), start, owed: Vec::new(), evidence: Vec::new() };
            if !state.knows(&finding.sign.symptom) {
                self.record(bench, state, finding)?;
            }
        }
        let mut session = Some(session);
        state.lanes.extend(sources.into_iter().map(|source| Lane::new(start, source, session.take())));
        if !start.revision.is_modern() {
            state.lanes.push(Lane::new(Start { opened: false, ..start }, Source::of_openings(&connection), None));
        }
        Ok(())
    }

    /// The lanes take turns, as many at once as there are jobs.
    async fn fuzz(&self, bench: &mut Bench, state: &mut State) -> Result<()> {
        let (deadline, jobs) = (Instant::now() + self.plan.time, self.options.jobs.unwrap_or(1));
        let (mut turn, mut false_starts) = (0, 0);
        while Instant::now() < deadline && !state.lanes.iter().all(Lane::is_finished) {
            let active: Vec<_> = (0..state.lanes.len()).filter(|at| !state.lanes[*at].is_finished()).collect();
            let chosen: Vec<_> = (turn..turn + jobs).map(|turn| active[turn % active.len()]).collect();
            turn += jobs;
            let (lanes, taboo, shared) = (state.lanes.iter_mut().enumerate(), &state.taboo, &*bench);
            let turns = lanes.filter(|(at, _)| chosen.contains(at));
            let turns = join_all(turns.map(async |(at, lane)| (at, lane.advance(shared, taboo).await)));
            let Some(turns) = self.interrupt.run_until_cancelled(turns).await else { break };
            for (at, outcome) in turns {
                false_starts = if outcome.is_err() { false_starts + 1 } else { 0 };
                match outcome {
                    Ok(Turn::Signs(signs)) => {
                        for sign in signs {
                            // Findings in hand when the time is up get their due, but a pile of them must not wait.
                            let is_due = Instant::now() < deadline || state.found.is_empty();
                            if (is_due || !sign.symptom.is_breach()) && !state.knows(&sign.symptom) {
                                self.investigate(bench, state, at, sign).await?;
                            }
                        }
                    }
                    Ok(Turn::Overrun(hopeless)) => {
                        state.taboo.tools.extend(hopeless);
                        if bench.host.process().is_some() {
                            state.rest(bench).await;
                            bench.reset().await?;
                        }
                    }
                    Err(error) if false_starts > jobs => return Err(error.context(GONE)),
                    // A server that holds a lock or a port may be unable to run beside itself.
                    Err(_) => {
                        state.rest(bench).await;
                        bench.reset().await.context(GONE)?;
                        turn -= 1;
                    }
                }
                if state.lanes[at].is_finished() {
                    state.lanes[at].rest(true).await;
                }
            }
            (self.on_progress)(state.lanes.iter().map(|lane| lane.inputs).sum(), state.found.len());
        }
        Ok(())
    }

    async fn investigate(&self, bench: &mut Bench, state: &mut State, at: usize, sign: Sign) -> Result<()> {
        state.rest(bench).await;
        let Lane { start, latest, history, .. } = &mut state.lanes[at];
        let (start, history) = (*start, &*history.make_contiguous());
        let triage = Triage::new(bench, start, sign.symptom.clone(), self.interrupt, self.plan);
        let conclusion = triage.investigate(history, *latest).await;
        let input = Input::joined(&history[history.len() - *latest..]);
        let suspicion = Finding { sign, input, start, owed: Vec::new(), evidence: Vec::new() };
        match conclusion {
            Ok(Conclusion::Found(finding)) => {
                state.lanes[at].abandoned = finding.input.steps.is_empty() && !finding.sign.symptom.is_breach();
                self.record(bench, state, *finding)?;
            }
            Ok(Conclusion::Slow(input)) => {
                state.taboo.traits.push(Traits::of(&input));
                state.slow.push(input.to_string());
            }
            Ok(Conclusion::Elusive) if suspicion.sign.symptom == Symptom::Crash && state.stray.is_none() => {
                let verdict = Verdict {
                    outcome: Outcome::Warn,
                    subject: None,
                    ..suspicion.verdict(bench.host.address.transport())
                };
                let message = format!("{}; it did not do so again", verdict.message);
                state.stray = Some(Verdict { message, ..verdict });
            }
            Ok(Conclusion::Elusive) if suspicion.sign.symptom.is_silence() => state.taboo.false_silences += 1,
            Ok(Conclusion::Elusive) => *state.elusive.entry(suspicion.sign.symptom).or_default() += 1,
            // A server that mcproof did not launch stays down, and the whole window is all there is to show.
            Err(error) => {
                if !suspicion.sign.symptom.is_breach() && bench.host.process().is_none() && bench.is_shared() {
                    self.record(bench, state, suspicion)?;
                }
                return Err(error.context(GONE));
            }
        }
        state.lanes.iter_mut().for_each(|lane| lane.obey(&state.taboo));
        Ok(())
    }

    fn record(&self, bench: &Bench, state: &mut State, finding: Finding) -> Result<()> {
        let (symptom, verdict) = (finding.sign.symptom.clone(), finding.verdict(bench.host.address.transport()));
        let mut traits = Traits::of(&finding.input);
        if finding.input.steps.last().is_some_and(|step| step.method() == Some(finding.start.barrier)) {
            traits = traits.of_any_method();
        }
        // A broken rule does the campaign no harm, and other findings may lie behind the same input.
        if !symptom.is_breach() {
            state.taboo.traits.push(traits.clone());
            // An earlier finding that there was no time to shrink may have this one inside it.
            let holds_this = |(known, other, larger): &mut (Symptom, Verdict, Traits)| {
                *known == symptom && other.subject != verdict.subject && larger.includes(&traits)
            };
            state.found.retain_mut(|known| !holds_this(known));
            let is_same = |(known, other, smaller): &&mut (Symptom, Verdict, Traits)| {
                *known == symptom && (other.subject == verdict.subject || traits.includes(smaller))
            };
            if let Some((.., known)) = state.found.iter_mut().find(is_same) {
                *known = known.common(&traits);
                state.taboo.traits.push(known.clone());
                // The state that a sequence needs can also be left behind by other inputs.
                let last = finding.input.steps.last().filter(|_| finding.input.steps.len() > 1);
                state.taboo.traits.extend(last.map(|step| Traits::of(&step.clone().into())));
                return Ok(());
            }
        }
        let silence = symptom.is_silence().then(|| proof_of_silence(&bench.client.patience, &symptom, &finding.input));
        let render = |id: &str| reproducer::render(id, &finding, &verdict, silence);
        let verdict = reproducer::save(&verdict, &self.plan.findings, self.secrets, render);
        state.found.push((symptom, verdict, traits));
        Ok(())
    }
}

/// How to start a session, and what the server offers.
async fn survey(Contact { connection, opening }: &Contact) -> (Start, Value) {
    let (revision, sign) = (connection.revision(), connection.sign_of_life(&connection.origin).await);
    let offer = inventory(connection, &opening.result).await;
    let (barrier, has_tools) = (sign.unwrap_or(revision.liveness_method()), offer["tools"].get(0).is_some());
    (Start { revision, opened: true, barrier, has_tools }, offer)
}

impl State {
    /// Ends every session. Only a server that stays running needs to be told.
    async fn rest(&mut self, bench: &Bench) {
        let is_polite = bench.host.process().is_none();
        join_all(self.lanes.iter_mut().map(|lane| lane.rest(is_polite))).await;
    }

    /// Whether there is nothing more to learn about a broken rule. Other symptoms have to be kept from recurring.
    fn knows(&self, symptom: &Symptom) -> bool {
        let Symptom::Breach(id, _) = symptom else { return false };
        self.found.iter().any(|(known, ..)| known == symptom)
            || self.found.iter().filter(|(_, verdict, _)| verdict.id == *id).count() >= MAX_SUBJECTS
            || self.elusive.get(symptom) >= Some(&MAX_ELUSIVE)
    }
}
