//! A campaign against a client. Each input is one launch, in which one reply is mutated.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use serde_json::json;

use super::campaign::Campaign;
use super::reply::Reply;
use super::reproducer;
use super::server::Symptom;
use super::shrink::shrink;
use super::source::Replies;
use crate::run::client::{ClientCommand, FinishedLaunch, Launcher, RevisionRun, discover};
use crate::run::{Isolated, NOT_AGAIN, Options, Results, Trial, isolate};
use crate::spec::{Check, Revision, clauses};
use crate::verdict::{Fuzzing, Outcome, Run, Verdict};
use crate::wire::Side;

/// A launch spends much of its time waiting.
const USUAL_JOBS: usize = 4;
/// A launch that takes longer is mostly waiting for a host to fall silent.
const LONGEST_START: Duration = Duration::from_millis(1250);
/// Fewer launches than this are no ground for a pass.
const ENOUGH_INPUTS: u64 = 5;
const MAX_EVIDENCE: usize = 6;

/// A launch that went wrong.
struct Failure<'a> {
    run: &'a RevisionRun<'a>,
    reply: Reply,
    symptom: Symptom,
    launch: FinishedLaunch,
}

#[derive(Default)]
struct State {
    drawn: u64,
    inputs: u64,
    messages: u64,
    /// The ways in which launches went.
    kinds: HashSet<(Option<String>, usize)>,
    /// What has been tested.
    tested: HashSet<(Revision, Symptom)>,
    causes: BTreeSet<String>,
    found: Vec<Verdict>,
    /// A crash that did not happen again.
    unconfirmed_crash: Option<Verdict>,
    triage: Duration,
}

fn check(symptom: &Symptom) -> Check<'static> {
    let about = match symptom {
        Symptom::Crash => "No reply makes the client crash.",
        _ => "No reply keeps the client from going on once it has its answer.",
    };
    Check { about, sides: &[Side::Client], ..symptom.check().expect("it is no breach") }
}

/// Whether silence after this reply would be a hang. A host stays whatever it is sent.
fn must_end(run: &RevisionRun, reply: &Reply) -> bool {
    reply.is_answered() && run.usual.has_ended()
}

fn is_reached(reply: &Reply, launch: &FinishedLaunch) -> bool {
    launch.has(&json!({"method": reply.method}))
}

impl<'a> Failure<'a> {
    fn of(run: &'a RevisionRun<'a>, reply: Reply, launch: FinishedLaunch) -> Option<Self> {
        let hangs = must_end(run, &reply) && !launch.has_ended() && !launch.recorder.read().is_full();
        let symptom = if launch.has_crashed() { Symptom::Crash } else { hangs.then_some(Symptom::Hang)? };
        is_reached(&reply, &launch).then_some(Self { run, reply, symptom, launch })
    }

    /// Where the client says that it panicked, or else the symptom with the kind of reply.
    fn cause(&self) -> String {
        let place = self.launch.stderr.split_once("panicked at ").and_then(|(_, rest)| rest.lines().next());
        format!("{:?} {}", self.symptom, place.unwrap_or(self.reply.nature()))
    }

    fn verdict(&self) -> Verdict {
        let transcript = self.launch.recorder.read();
        let what = match self.symptom {
            Symptom::Crash => transcript.end.clone().unwrap_or_default(),
            _ => "neither went on nor gave up, though a correct answer followed,".to_owned(),
        };
        let asked = transcript.find(&json!({"method": self.reply.method}), 0).unwrap_or_default();
        let mut evidence = transcript.evidence(asked, None, None);
        evidence.truncate(MAX_EVIDENCE);
        evidence.extend(self.launch.stderr_evidence());
        let message = format!("the client {what} after {}", self.reply);
        let verdict = self.run.results.verdict(&check(&self.symptom), Outcome::Fail, message);
        Verdict { subject: Some(self.reply.nature().to_owned()), evidence, ..verdict }
    }

    fn reproducer(&self, id: &str, verdict: &Verdict) -> String {
        let (asked, done) = (json!({"method": self.reply.method}), json!({"event": "done"}));
        let about = crate::case::template::quote(self.reply.to_string().into());
        let mut steps = vec![json!({"about": about, "receive": asked, "optional": true})];
        let mut needs = vec![asked];
        if self.symptom == Symptom::Hang {
            steps.push(json!({"receive": done, "wanted": "it to finish or give up"}));
            needs.push(done);
        }
        steps.push(json!({"never": {"event": "done", "crashed": true}, "wanted": "no crash"}));
        reproducer::render_for_client(id, verdict, &needs.into(), &self.reply.effect(), &steps)
    }
}

/// Tries other replies for the symptom of a failure.
struct Triage<'a, 'l> {
    run: &'a RevisionRun<'a>,
    launcher: &'l Launcher<'l>,
    symptom: &'l Symptom,
}

impl<'a> Trial for Triage<'a, '_> {
    type Input = Reply;
    type Failure = Failure<'a>;

    async fn restart(&mut self) -> Result<()> {
        self.launcher.end_idle_drivers();
        Ok(())
    }

    async fn attempt(&mut self, reply: &Reply) -> Result<Option<Failure<'a>>> {
        let launch = self.run.launch_with(self.launcher, vec![reply.effect()]).await?;
        Ok(Failure::of(self.run, reply.clone(), launch).filter(|failure| failure.symptom == *self.symptom))
    }

    async fn control(&mut self) -> Result<bool> {
        self.run.control(self.launcher).await
    }
}

impl Campaign<'_, ClientCommand> {
    /// Whatever goes wrong with the client is in the run.
    pub async fn run(&self) -> Run {
        clauses::preload();
        let (began, report) = (Instant::now(), Run::begin(self.target.to_string()));
        let (launcher, results) = (Launcher::new(self.target, self.options), Results::new(&|_, _, _| {}));
        let (state, mut runs) = (RefCell::<State>::default(), Vec::new());
        let outcome =
            match self.unless_interrupted(discover(&launcher, &results, &self.options.revisions, &mut runs)).await {
                Ok(_) => self.fuzz(&launcher, &runs, &state).await,
                Err(error) => Err(error),
            };
        let State { inputs, messages, kinds, tested, mut found, unconfirmed_crash, triage, .. } = state.into_inner();
        found.extend(unconfirmed_crash.filter(|crash| found.iter().all(|verdict| verdict.id != crash.id)));
        for (run, symptom) in runs.iter().flat_map(|run| [(run, Symptom::Crash), (run, Symptom::Hang)]) {
            let check = check(&symptom);
            let (outcome, message) = match tested.contains(&(run.results.revision, symptom)) {
                true => (Outcome::Pass, "held"),
                false if run.usual.has_ended() => (Outcome::Untested, "no input tested it"),
                false => (Outcome::Untested, "this needs a client that exits, or a driver"),
            };
            let is_clear = inputs > 0 && found.iter().all(|verdict| verdict.id != check.id);
            results.add(is_clear.then(|| run.results.verdict(&check, outcome, message)));
        }
        let fuzzing = Fuzzing { inputs, messages, kinds: kinds.len() as u64, ..Fuzzing::default() };
        self.conclude(
            Run { results: [found, results.take()].concat(), ..report },
            began,
            outcome,
            fuzzing,
            ENOUGH_INPUTS,
            triage,
        )
    }

    /// Launches run side by side until one goes wrong, which is then isolated.
    async fn fuzz<'a>(
        &self,
        launcher: &Launcher<'_>,
        runs: &'a [RevisionRun<'a>],
        state: &RefCell<State>,
    ) -> Result<()> {
        let crashes = runs.iter().any(|run| run.usual.has_crashed());
        ensure!(!crashes, "the client crashes even against a correct server");
        let streams = runs.iter().map(|run| (run, run.usual.recorder.read().results()));
        let streams: Vec<_> = streams.filter(|(_, results)| !results.is_empty()).collect();
        ensure!(!streams.is_empty(), "the client makes no request that has a result");

        let (deadline, limit) = (Instant::now() + self.plan.time, self.plan.inputs.unwrap_or(u64::MAX));
        let has_more = || Instant::now() < deadline && state.borrow().drawn < limit && !self.interrupt.is_cancelled();
        let source = RefCell::new(Replies::new(self.plan.seed, self.target.transport));
        let failures = RefCell::new(Vec::new());
        let work = async || {
            while has_more() && failures.borrow().is_empty() {
                let turn = state.borrow().drawn;
                state.borrow_mut().drawn += 1;
                let (run, results) = &streams[turn as usize % streams.len()];
                let reply = source.borrow_mut().draw(results);
                let launch = run.launch_with(launcher, vec![reply.effect()]).await?;
                let mut state = state.borrow_mut();
                state.count(run, &reply, &launch);
                let failure = Failure::of(run, reply, launch);
                failures.borrow_mut().extend(failure.filter(|it| !state.causes.contains(&it.cause())));
                (self.on_progress)(state.inputs, state.found.len());
            }
            anyhow::Ok(())
        };
        while has_more() {
            let workers = try_join_all((0..self.options.jobs.unwrap_or(USUAL_JOBS)).map(|_| work()));
            self.interrupt.run_until_cancelled(workers).await.transpose()?;
            for failure in failures.take() {
                if !state.borrow().causes.contains(&failure.cause()) {
                    let (began, mut confirmed) = (Instant::now(), None);
                    let triage = self.investigate(launcher, &failure, &mut confirmed);
                    let outcome = self.interrupt.run_until_cancelled(triage).await;
                    self.record(&mut state.borrow_mut(), &failure, confirmed);
                    state.borrow_mut().triage += began.elapsed();
                    outcome.transpose()?;
                }
            }
        }
        ensure!(state.borrow().inputs > 0, "no input reached the client");
        Ok(())
    }

    /// Leaves the smallest failure that was confirmed in `confirmed`, even if it is interrupted.
    async fn investigate<'a>(
        &self,
        launcher: &Launcher<'_>,
        rough: &Failure<'a>,
        confirmed: &mut Option<Failure<'a>>,
    ) -> Result<()> {
        let options = Options { timeout: Some(launcher.silence_limit() * 2), ..self.options.clone() };
        let (patient, began) = (Launcher::new(self.target, &options), Instant::now());
        let mut quick = Triage { run: rough.run, launcher, symptom: &rough.symptom };
        let mut careful = Triage { launcher: &patient, ..quick };
        let Isolated::Confirmed(failure) = isolate(&mut careful, &rough.reply).await? else { return Ok(()) };
        *confirmed = Some(failure);

        let time = self.plan.shrink_time((began.elapsed() / 2).min(LONGEST_START));
        let fails = async |reply: &Reply| {
            quick.restart().await?;
            Ok(quick.attempt(reply).await?.is_some())
        };
        let small = shrink(rough.reply.clone(), time, self.interrupt, Reply::simpler, fails).await?;
        if small != rough.reply
            && let Isolated::Confirmed(failure) = isolate(&mut careful, &small).await?
        {
            *confirmed = Some(failure);
        }
        Ok(())
    }

    fn record(&self, state: &mut State, rough: &Failure, confirmed: Option<Failure>) {
        let Some(small) = confirmed else {
            if rough.symptom == Symptom::Crash && state.unconfirmed_crash.is_none() {
                state.unconfirmed_crash.insert(rough.verdict()).remark(NOT_AGAIN);
            }
            return;
        };
        if state.causes.insert(small.cause()) {
            let verdict = small.verdict();
            state.found.push(self.save(&verdict, |id| small.reproducer(id, &verdict)));
        }
        state.causes.insert(rough.cause());
    }
}

impl State {
    fn count(&mut self, run: &RevisionRun, reply: &Reply, launch: &FinishedLaunch) {
        if is_reached(reply, launch) {
            let transcript = launch.recorder.read();
            self.inputs += 1;
            self.messages += transcript.entries.iter().filter(|it| it.value.get("jsonrpc").is_some()).count() as u64;
            self.kinds.insert((transcript.end.clone().filter(|_| launch.has_ended()), transcript.entries.len()));
            self.tested.insert((run.results.revision, Symptom::Crash));
            self.tested.extend(must_end(run, reply).then_some((run.results.revision, Symptom::Hang)));
        }
    }
}
