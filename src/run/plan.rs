//! Which cases a check runs, and how their verdicts become the finished run.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use super::options::{Options, any_matches};
use super::required;
use super::results::Numbered;
use super::server::inventory::needs_no_case;
use crate::case::Suite;
use crate::extension;
use crate::peer::LIMITED;
use crate::spec::{Check, Revision};
use crate::verdict::{Outcome, Run, Status, Verdict, fold};
use crate::wire::Side;

pub struct Plan<'a> {
    pub cases: Vec<Numbered<'a>>,
    suite: &'a Suite,
    options: &'a Options,
    began: Instant,
}

impl<'a> Plan<'a> {
    /// Choosing only a rule takes all cases, since any might provoke it.
    pub fn new(suite: &'a Suite, options: &'a Options, side: Side, rules: &[Check]) -> Result<Self> {
        let (selection, cases) = (&options.selection, || suite.cases.iter().filter(|case| case.side == side));
        ensure!(cases().next().is_some(), "the suite holds no case for a {side}");
        let mut everything = false;
        for glob in selection.only.chunks(1).filter(|glob| !cases().any(|case| any_matches(glob, &case.id))) {
            let matched: Vec<_> = rules.iter().filter(|rule| any_matches(glob, rule.id)).collect();
            if matched.is_empty() {
                bail!("no check matches `{}`; `mcproof list` shows them all", glob[0]);
            }
            everything |= !matched.iter().all(|rule| needs_no_case(rule.id));
        }
        if let Some(glob) = selection.require.chunks(1).find(|glob| !cases().any(|case| any_matches(glob, &case.id))) {
            bail!("`--require {}` matches no case for a {side}; `mcproof list` shows them all", glob[0]);
        }
        let is_chosen = |(position, case): &Numbered| {
            (selection.names(&case.id) || (everything && !selection.skips(&case.id)))
                && selection.shard.is_none_or(|shard| shard.includes(*position))
        };
        Ok(Self { cases: cases().enumerate().filter(is_chosen).collect(), suite, options, began: Instant::now() })
    }

    /// `outcome` is nothing if the run was interrupted.
    pub fn finish(&self, run: &mut Run, mut verdicts: Vec<Verdict>, outcome: Option<Result<()>>) {
        let (selection, has_built_in) = (&self.options.selection, self.suite.has_built_in);
        run.no_verdict = outcome.map_or(Some("interrupted".into()), |it| it.err().map(|error| format!("{error:#}")));
        run.note_revisions(&self.options.revisions, &verdicts);

        // Any finding in the traffic of a chosen case is kept, since choosing that case is how to see it again.
        let by_case = self.cases.iter().all(|(_, case)| selection.names(&case.id));
        // A note on other traffic must not make a pass of a run that could test nothing that it was asked to.
        let was_tested = verdicts.iter().any(|it| selection.names(&it.id) && it.outcome >= Outcome::Pass);
        let least = if was_tested { Outcome::Note } else { Outcome::Warn };
        verdicts.retain(|it| selection.names(&it.id) || (by_case && it.outcome >= least && !selection.skips(&it.id)));
        run.results = fold(verdicts, |id| selection.only.iter().any(|only| only == id));
        run.shard = selection.shard;
        run.no_verdict = run.no_verdict.take().or_else(|| why_starved(run));
        self.add_own_advice(run);
        if run.no_verdict.is_none() {
            required::fail_unexercised(&mut run.results, &self.cases, &selection.require);
        }
        if has_built_in && selection.only.is_empty() {
            leave_out_unused_extensions(&mut run.results);
        }
        let ids: HashSet<_> = self.cases.iter().map(|(_, case)| case.id.as_str()).collect();
        if !has_built_in || selection.only.is_empty() {
            run.no_verdict = run.no_verdict.take().or_else(|| why_no_case_ran(run, &ids));
        }
        // A user's own suite does not set out to exercise every rule.
        run.results.retain(|verdict| has_built_in || verdict.outcome >= Outcome::Pass || ids.contains(&*verdict.id));
        run.partial = !(selection.only.is_empty() && selection.skip.is_empty() && has_built_in);
        run.selection = self.selection();
        run.seconds = self.began.elapsed().as_secs_f64();
    }

    /// The options that chose among the checks and revisions.
    fn selection(&self) -> Vec<String> {
        let Options { selection, revisions, .. } = self.options;
        let is_every_revision = revisions.len() == Revision::ALL.len();
        let revisions: Vec<_> = revisions.iter().filter(|_| !is_every_revision).map(ToString::to_string).collect();
        let lists = [("--only", &selection.only), ("--skip", &selection.skip), ("--revision", &revisions)];
        let given = lists.into_iter().filter(|(_, values)| !values.is_empty());
        let options = given.map(|(name, values)| format!("{name} {}", values.join(",")));
        (!self.suite.has_built_in).then(|| "--suite".to_owned()).into_iter().chain(options).collect()
    }

    /// A user's case brings its own advice.
    fn add_own_advice(&self, run: &mut Run) {
        let cases: HashMap<_, _> = self.cases.iter().map(|(_, case)| (case.id.as_str(), *case)).collect();
        for verdict in &mut run.results {
            let Some(case) = cases.get(verdict.id.as_str()) else { continue };
            verdict.layer = case.layer;
            if verdict.outcome > Outcome::Pass {
                verdict.impact.clone_from(&case.impact);
                verdict.fix.clone_from(&case.fix);
            }
        }
    }
}

/// Extensions and the official fixtures are optional, so nothing is missing from the report of a target without them.
fn leave_out_unused_extensions(verdicts: &mut Vec<Verdict>) {
    let of_extensions = extension::definitions().map(|extension| extension.checks);
    for start in of_extensions.chain(["fixtures/"]).filter(|start| !start.is_empty()) {
        if !verdicts.iter().any(|verdict| verdict.id.starts_with(start) && verdict.outcome >= Outcome::Pass) {
            verdicts.retain(|verdict| !verdict.id.starts_with(start));
        }
    }
}

/// Rules that held do not make up for cases of which none ran.
fn why_no_case_ran(run: &Run, ids: &HashSet<&str>) -> Option<String> {
    let best = run.results.iter().filter(|verdict| ids.contains(&*verdict.id)).max_by_key(|verdict| verdict.outcome)?;
    let has_finding = run.results.iter().any(|verdict| verdict.outcome.is_finding());
    (best.outcome < Outcome::Pass && !has_finding && run.shard.is_none())
        .then(|| format!("no case could be run; {}: {}", best.id, best.message))
}

/// A run is no pass if a limit of the server's kept back more checks than held.
fn why_starved(run: &Run) -> Option<String> {
    let limited = run.results.iter().filter(|verdict| verdict.message == LIMITED).count();
    (limited > run.count(Outcome::Pass) && run.status() == Status::Passed)
        .then(|| format!("the server's rate limit or quota left {limited} checks untested; run it without one"))
}
