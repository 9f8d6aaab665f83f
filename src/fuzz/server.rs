//! A whole campaign against one server, from launching it to the finished run.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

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
use super::sightings::Sightings;
use super::source::{Corpus, Source};
use super::traits::Traits;
use super::triage::{Conclusion, Triage, proof_of_silence};
use crate::peer::{Contact, Wanted, enter};
use crate::run::{NOT_AGAIN, inventory};
use crate::spec::clauses;
use crate::transport::Target;
use crate::verdict::{Fuzzing, Outcome, Run, Verdict, consolidate};

/// A rule that was broken this often, and never alone, is no longer looked into.
const MAX_ELUSIVE: usize = 2;
/// How many subjects of one rule get a reproducer.
const MAX_SUBJECTS: usize = 3;
/// Fewer inputs than this are no ground for a pass.
const ENOUGH_INPUTS: u64 = 100;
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
    sightings: Sightings,
    slow: Vec<String>,
    failed_lists: BTreeSet<String>,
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
                let mut bench = Bench { host, client: Arc::clone(&client), sightings: RefCell::default() };
                let outcome = self.conduct(&mut bench, &corpus, &mut state, &mut run).await;
                bench.host.stop().await;
                state.sightings = bench.sightings.take();
                outcome
            }
            Err(error) => Err(error),
        };
        run.no_verdict = outcome.err().map(|error| format!("{error:#}"));

        let sum = |count: fn(&Lane) -> u64| state.lanes.iter().map(count).sum();
        let (inputs, messages, kinds) = (sum(|l| l.inputs), sum(|l| l.messages), sum(|l| l.source.kinds() as u64));
        state.lanes.clear();
        run.results = consolidate(state.results(std::mem::take(&mut *client.verdicts.lock().unwrap())));
        run.seconds = began.elapsed().as_secs_f64();
        (run.tools_left_alone, run.fixtures) = (client.guard.left_alone(), client.guard.fixtures());
        let slow = [state.slow, Vec::from_iter(state.taboo.tools)].concat();
        let limits = state.failed_lists.into_iter().map(|method| format!("{method} failed")).collect();
        let fuzzing = Fuzzing { seed: self.plan.seed, inputs, messages, per_second: 0, kinds, slow, limits };
        self.conclude(&mut run, fuzzing, ENOUGH_INPUTS, state.triage);
        Ok(run)
    }

    async fn conduct(&self, bench: &mut Bench, corpus: &Corpus, state: &mut State, run: &mut Run) -> Result<()> {
        state.is_one_process = self.options.is_one_process(self.target);
        self.interrupt.run_until_cancelled(self.begin(bench, corpus, state, run)).await.context("interrupted")??;
        state.lanes.iter_mut().for_each(|lane| lane.source.limit = self.plan.inputs.unwrap_or(u64::MAX));
        let outcome = self.fuzz(bench, state).await;
        let transport = bench.host.address.transport();
        for lane in &mut state.lanes {
            let held = checks()
                .map(|check| Verdict::new(&check, Outcome::Pass, lane.start.revision, transport, "held".into()));
            bench.client.verdicts.lock().unwrap().extend(held.filter(|_| lane.was_answered));
            lane.rest(bench).await;
        }
        outcome?;
        let is_tested = state.lanes.iter().any(|lane| lane.was_answered && lane.start.opened);
        ensure!(is_tested, "nothing was tested: no input was answered within mcproof's limits");
        let has_nothing = !state.failed_lists.is_empty() && !state.has_listed;
        ensure!(!has_nothing, "no list of the server's gave anything, so no tool, prompt or resource was fuzzed");
        Ok(())
    }

    /// Finds the revisions and what the server offers in each, and gives each its lanes.
    async fn begin(&self, bench: &mut Bench, corpus: &Corpus, state: &mut State, run: &mut Run) -> Result<()> {
        let mut refusal = None;
        for batch in Wanted::new(&self.options.revisions).batches(state.is_one_process) {
            let contacts = enter(&bench.client, &mut bench.host, &batch).await;
            let contacts = contacts.map_err(|rebuff| _ = refusal.get_or_insert(rebuff)).unwrap_or_default();
            let surveys = join_all(contacts.iter().map(survey)).await;
            for (contact, (start, offer)) in contacts.into_iter().zip(surveys) {
                run.target.identify(&contact.opening.result);
                state.failed_lists.extend(
                    offer["failed"].as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned),
                );
                state.has_listed |=
                    ["tools", "prompts", "resources", "templates"].iter().any(|key| offer[key].get(0).is_some());
                let source = |lane| Source::new(&contact.connection, &offer, corpus, self.plan.seed.wrapping_add(lane));
                let lanes = state.lanes.len()..state.lanes.len() + self.options.jobs.unwrap_or(1);
                let sources = lanes.map(|lane| source(lane as u64)).collect();
                self.add_lanes(bench, contact, start, sources, state)?;
            }
            if state.is_one_process {
                state.rest(bench).await;
            }
        }
        refusal.filter(|_| state.lanes.is_empty()).map_or(Ok(()), |rebuff| Err(rebuff.into()))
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
        for sign in session.breaches(bench) {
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
            let mut chosen: Vec<_> = (turn..turn + jobs).map(|turn| active[turn % active.len()]).collect();
            turn += jobs;
            if state.is_one_process {
                // A change of lanes costs a start, so each has its share of the time in one piece.
                let elapsed = self.plan.time.saturating_sub(deadline.saturating_duration_since(Instant::now()));
                let share = (elapsed.div_duration_f64(self.plan.time) * active.len() as f64) as usize;
                let openings =
                    active.iter().find(|at| !state.lanes[**at].start.opened).filter(|_| elapsed < self.plan.time / 4);
                chosen = vec![*openings.unwrap_or(&active[share.min(active.len() - 1)])];
                for (_, lane) in state.lanes.iter_mut().enumerate().filter(|(at, _)| !chosen.contains(at)) {
                    lane.rest(bench).await;
                }
            }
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
                                let began = Instant::now();
                                self.investigate(bench, state, at, sign).await?;
                                state.triage += began.elapsed();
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
                    state.lanes[at].rest(bench).await;
                }
            }
            (self.on_progress)(state.lanes.iter().map(|lane| lane.inputs).sum(), state.found.len());
        }
        Ok(())
    }

    async fn investigate(&self, bench: &mut Bench, state: &mut State, at: usize, sign: Sign) -> Result<()> {
        state.rest(bench).await;
        let mut starts: Vec<_> = state.lanes.iter().map(|lane| lane.start).collect();
        starts.sort_by_key(|start| Reverse(start.revision));
        starts.dedup_by_key(|start| (start.revision, start.opened));
        let Lane { start, latest, history, .. } = &mut state.lanes[at];
        let (start, history) = (*start, &*history.make_contiguous());
        let triage = Triage::new(bench, start, sign.symptom.clone(), self.interrupt, self.plan);
        let conclusion = triage.investigate(history, *latest, &starts).await;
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
                let verdict = suspicion.verdict(bench.host.address.transport());
                let message = format!("{}; {NOT_AGAIN}", verdict.message);
                state.stray = Some(Verdict { message, subject: None, ..verdict });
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
        let silence = symptom.is_silence().then(|| proof_of_silence(&bench.client.timeouts, &symptom, &finding.input));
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
    async fn rest(&mut self, bench: &Bench) {
        join_all(self.lanes.iter_mut().map(|lane| lane.rest(bench))).await;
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
        results.extend(self.stray.take().filter(|_| self.found.iter().all(|(symptom, ..)| *symptom != Symptom::Crash)));
        for mut seen in sightings.unconfirmed(&results) {
            let symptom = Sign::of_breach(seen.clone()).symptom;
            match self.found.iter().find(|(known, ..)| *known == symptom) {
                Some((_, alike, _)) => seen.reproducer.clone_from(&alike.reproducer),
                None if self.elusive.contains_key(&symptom) => seen.remark(NOT_AGAIN),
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
            || self.elusive.get(symptom) >= Some(&MAX_ELUSIVE)
    }
}
