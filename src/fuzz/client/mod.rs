//! A campaign against a client. Each input is one launch, in which one reply has a `twist`.

mod twist;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
pub use twist::{Reply, Spot, Twist};

use super::finding::Symptom;
use super::source::Replies;
use super::{Campaign, reproducer};
use crate::run::client::{ClientCommand, Era, Launcher, Performance, meet};
use crate::run::{Ledger, NOT_AGAIN, Options};
use crate::spec::{Check, Revision, clauses};
use crate::verdict::{Evidence, Fuzzing, Outcome, Run, Verdict, consolidate};
use crate::wire::Side;

/// A launch spends much of its time waiting.
const USUAL_JOBS: usize = 4;
/// A launch that takes longer is mostly waiting for a host to fall silent.
const LONGEST_START: Duration = Duration::from_millis(1250);
/// Fewer launches than this are no ground for a pass.
const ENOUGH_INPUTS: u64 = 5;
const MAX_EVIDENCE: usize = 6;

/// A launch that went wrong.
struct Sighting<'a> {
    era: &'a Era<'a>,
    reply: Reply,
    symptom: Symptom,
    performance: Performance,
}

#[derive(Default)]
struct State {
    drawn: u64,
    inputs: u64,
    messages: u64,
    /// The ways in which launches went.
    kinds: HashSet<(Option<String>, usize)>,
    /// What has been put to the test.
    tested: HashSet<(Revision, Symptom)>,
    causes: BTreeSet<String>,
    found: Vec<Verdict>,
    /// A crash that did not happen again.
    stray: Option<Verdict>,
    triage: Duration,
}

fn check(symptom: &Symptom) -> Check<'static> {
    let about = match symptom {
        Symptom::Crash => "No reply makes the client crash.",
        _ => "No reply keeps the client from going on once it has its answer.",
    };
    Check { about, sides: &[Side::Client], ..symptom.check().expect("it is no breach") }
}

fn has(performance: &Performance, entry: Value) -> bool {
    performance.recorder.read().first(&entry).is_some()
}

fn has_ended(performance: &Performance) -> bool {
    has(performance, json!({"event": "done"}))
}

fn has_crashed(performance: &Performance) -> bool {
    has(performance, json!({"event": "done", "crashed": true}))
}

/// Whether silence after this reply would be a hang. A host stays whatever it is sent.
fn must_end(era: &Era, reply: &Reply) -> bool {
    reply.is_answered() && has_ended(&era.usual)
}

fn is_reached(reply: &Reply, performance: &Performance) -> bool {
    has(performance, json!({"method": reply.method}))
}

impl<'a> Sighting<'a> {
    fn of(era: &'a Era<'a>, reply: Reply, performance: Performance) -> Option<Self> {
        let hangs = must_end(era, &reply) && !has_ended(&performance) && !performance.recorder.read().is_full();
        let symptom = if has_crashed(&performance) { Symptom::Crash } else { hangs.then_some(Symptom::Hang)? };
        is_reached(&reply, &performance).then_some(Self { era, reply, symptom, performance })
    }

    /// Where the client says that it panicked, or else the symptom with the kind of reply.
    fn cause(&self) -> String {
        let place = self.performance.last_words.split_once("panicked at ").and_then(|(_, rest)| rest.lines().next());
        format!("{:?} {}", self.symptom, place.unwrap_or(self.reply.nature()))
    }

    /// The same again from another reply, on a fresh process.
    async fn again(&self, launcher: &Launcher<'_>, reply: Reply) -> Result<Option<Self>> {
        launcher.dismiss_drivers();
        let performance = self.era.endure(launcher, vec![reply.effect()]).await?;
        Ok(Self::of(self.era, reply, performance).filter(|other| other.symptom == self.symptom))
    }

    fn verdict(&self) -> Verdict {
        let transcript = self.performance.recorder.read();
        let what = match self.symptom {
            Symptom::Crash => transcript.end.clone().unwrap_or_default(),
            _ => "neither went on nor gave up, though a correct answer followed,".to_owned(),
        };
        let asked = transcript.find(&json!({"method": self.reply.method}), 0).unwrap_or_default();
        let mut evidence = transcript.evidence(asked, None, None);
        evidence.truncate(MAX_EVIDENCE);
        let stderr = crate::verdict::stderr::evidence(&self.performance.last_words);
        evidence.extend(stderr.into_iter().map(|text| Evidence { from: Side::Client, text }));
        let message = format!("the client {what} after {}", self.reply);
        let verdict = self.era.verdict(&check(&self.symptom), Outcome::Fail, message);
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

impl Campaign<'_, ClientCommand> {
    /// Whatever goes wrong with the client is in the run.
    pub async fn run(&self) -> Run {
        clauses::preload();
        let (began, mut run) = (Instant::now(), Run::begin(self.target.to_string()));
        let (launcher, ledger) = (Launcher::new(self.target, self.options), Ledger::new(&|_, _, _| {}));
        let (state, mut eras) = (RefCell::<State>::default(), Vec::new());
        let meeting = meet(&launcher, &ledger, &self.options.revisions, &mut eras);
        let outcome = match self.interrupt.run_until_cancelled(meeting).await.context("interrupted").flatten() {
            Ok(()) => self.fuzz(&launcher, &eras, &state).await,
            failed => failed,
        };
        let State { inputs, messages, kinds, tested, mut found, stray, triage, .. } = state.into_inner();
        let failure = outcome.err().map(|error| format!("{error:#}"));
        run.no_verdict = failure.or((inputs == 0).then(|| "no input reached the client".to_owned()));
        found.extend(stray.filter(|stray| found.iter().all(|verdict| verdict.id != stray.id)));
        for (era, symptom) in eras.iter().flat_map(|era| [(era, Symptom::Crash), (era, Symptom::Hang)]) {
            let check = check(&symptom);
            if inputs > 0 && found.iter().all(|verdict| verdict.id != check.id) {
                run.results.push(match tested.contains(&(era.revision, symptom)) {
                    true => era.verdict(&check, Outcome::Pass, "held"),
                    false if has_ended(&era.usual) => era.verdict(&check, Outcome::Untested, "no input tested it"),
                    false => era.verdict(&check, Outcome::Untested, "this needs a client that exits, or a driver"),
                });
            }
        }
        run.results = consolidate([found, run.results].concat());
        run.seconds = began.elapsed().as_secs_f64();
        let fuzzing =
            Fuzzing { seed: self.plan.seed, inputs, messages, kinds: kinds.len() as u64, ..Fuzzing::default() };
        self.conclude(&mut run, fuzzing, ENOUGH_INPUTS, triage);
        run
    }

    /// Launches run side by side until one goes wrong, which is then looked into alone.
    async fn fuzz<'a>(&self, launcher: &Launcher<'_>, eras: &'a [Era<'a>], state: &RefCell<State>) -> Result<()> {
        let crashes = eras.iter().any(|era| has_crashed(&era.usual));
        ensure!(!crashes, "the client crashes even against a correct server");
        let lanes = eras.iter().map(|era| (era, era.usual.recorder.read().results()));
        let lanes: Vec<_> = lanes.filter(|(_, results)| !results.is_empty()).collect();
        ensure!(!lanes.is_empty(), "the client makes no request that has a result");

        let (deadline, limit) = (Instant::now() + self.plan.time, self.plan.inputs.unwrap_or(u64::MAX));
        let has_more = || Instant::now() < deadline && state.borrow().drawn < limit && !self.interrupt.is_cancelled();
        let source = RefCell::new(Replies::new(self.plan.seed, self.target.transport));
        let sightings = RefCell::new(Vec::new());
        let work = async || {
            while has_more() && sightings.borrow().is_empty() {
                let turn = state.borrow().drawn;
                state.borrow_mut().drawn += 1;
                let (era, results) = &lanes[turn as usize % lanes.len()];
                let reply = source.borrow_mut().draw(results);
                let performance = era.endure(launcher, vec![reply.effect()]).await?;
                let mut state = state.borrow_mut();
                state.count(era, &reply, &performance);
                let sighting = Sighting::of(era, reply, performance);
                sightings.borrow_mut().extend(sighting.filter(|it| !state.causes.contains(&it.cause())));
                (self.on_progress)(state.inputs, state.found.len());
            }
            anyhow::Ok(())
        };
        while has_more() {
            let workers = try_join_all((0..self.options.jobs.unwrap_or(USUAL_JOBS)).map(|_| work()));
            self.interrupt.run_until_cancelled(workers).await.transpose()?;
            for sighting in sightings.take() {
                if !state.borrow().causes.contains(&sighting.cause()) {
                    let (began, mut proven) = (Instant::now(), None);
                    let triage = self.investigate(launcher, &sighting, &mut proven);
                    let outcome = self.interrupt.run_until_cancelled(triage).await;
                    self.record(&mut state.borrow_mut(), &sighting, proven);
                    state.borrow_mut().triage += began.elapsed();
                    outcome.transpose()?;
                }
            }
        }
        Ok(())
    }

    /// Leaves the smallest sighting that was confirmed in `proven`, even if it is interrupted.
    async fn investigate<'a>(
        &self,
        launcher: &Launcher<'_>,
        rough: &Sighting<'a>,
        proven: &mut Option<Sighting<'a>>,
    ) -> Result<()> {
        let options = Options { timeout: Some(launcher.patience() * 2), ..self.options.clone() };
        let patient = Launcher::new(self.target, &options);
        let Some(confirmed) = rough.again(&patient, rough.reply.clone()).await? else { return Ok(()) };
        // A client that now hangs or crashes on a correct server too shows nothing about this reply.
        let began = Instant::now();
        let control = rough.era.endure(&patient, Vec::new()).await?;
        if has_crashed(&control) || has_ended(&control) != has_ended(&rough.era.usual) {
            return Ok(());
        }
        *proven = Some(confirmed);

        let time = self.plan.shrink_time(began.elapsed().min(LONGEST_START));
        let (deadline, mut best) = (Instant::now() + time, rough.reply.clone());
        'smaller: loop {
            for candidate in best.clone().simpler().take_while(|_| Instant::now() < deadline) {
                if let Some(smaller) = rough.again(launcher, candidate).await? {
                    best = smaller.reply;
                    continue 'smaller;
                }
            }
            break;
        }
        if best != rough.reply
            && let Some(small) = rough.again(&patient, best).await?
        {
            *proven = Some(small);
        }
        Ok(())
    }

    fn record(&self, state: &mut State, rough: &Sighting, proven: Option<Sighting>) {
        let Some(small) = proven else {
            if rough.symptom == Symptom::Crash {
                let verdict = rough.verdict();
                let message = format!("{}; {NOT_AGAIN}", verdict.message);
                state.stray.get_or_insert(Verdict { message, ..verdict });
            }
            return;
        };
        if state.causes.insert(small.cause()) {
            let verdict = small.verdict();
            let render = |id: &str| small.reproducer(id, &verdict);
            state.found.push(reproducer::save(&verdict, &self.plan.findings, self.secrets, render));
        }
        state.causes.insert(rough.cause());
    }
}

impl State {
    fn count(&mut self, era: &Era, reply: &Reply, performance: &Performance) {
        if is_reached(reply, performance) {
            let transcript = performance.recorder.read();
            self.inputs += 1;
            self.messages += transcript.entries.iter().filter(|it| it.value.get("jsonrpc").is_some()).count() as u64;
            self.kinds.insert((transcript.end.clone().filter(|_| has_ended(performance)), transcript.entries.len()));
            self.tested.insert((era.revision, Symptom::Crash));
            self.tested.extend(must_end(era, reply).then_some((era.revision, Symptom::Hang)));
        }
    }
}
