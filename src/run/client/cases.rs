//! Runs the cases of one revision, in as few launches as they allow.
//!
//! A case whose finding is that the client ended or fell silent runs again alone, and then a correct server is the
//! control. So does one that the other cases of its launch may have kept from being tested.

use std::time::Instant;

use anyhow::Result;
use futures_util::FutureExt;
use futures_util::future::try_join_all;

use super::causes::{self, Decided};
use super::launch::FinishedLaunch;
use super::revision::{RevisionRun, scenario};
use super::steps::{Facts, describe, run_case};
use crate::case::Case;
use crate::run::isolation::{Isolated, NOT_AGAIN, Trial, isolate};
use crate::run::options::Selection;
use crate::run::outcome::{Abort, CaseResult};
use crate::run::results::Numbered;
use crate::spec::Level;

/// A launch, with what came of one case in it.
type Attempt = (FinishedLaunch, CaseResult);

impl<'a> RevisionRun<'a> {
    pub async fn run_cases(&self, cases: &[Numbered<'a>], selection: &Selection) -> Result<()> {
        let mut groups: Vec<Vec<Numbered>> = Vec::new();
        for &numbered @ (_, case) in cases {
            if let Some(reason) = case.when.scope().excludes(self.results.revision, self.results.transport) {
                self.results.record(numbered, &Abort::Skipped(reason.to_owned()).into());
            } else if let Some(group) = groups.iter_mut().find(|group| self.can_share(group[0].1, case)) {
                group.push(numbered);
            } else {
                groups.push(vec![numbered]);
            }
        }
        // A launch in which the server withholds an answer may take the longest, so those go first.
        let withholds = |(_, case): &Numbered| case.stays || case.server.iter().any(|it| it.value["drop"] == true);
        groups.sort_by_key(|group| !group.iter().any(withholds));
        let decided = try_join_all(groups.into_iter().map(|group| self.run_group(group))).await?;
        causes::attribute(self, &Vec::from_iter(decided.into_iter().flatten()), selection);
        Ok(())
    }

    fn has_own_commands(&self, case: &Case) -> bool {
        case.is_driven() || (self.usual.is_driver && !case.driver.is_empty())
    }

    fn can_share(&self, one: &Case, other: &Case) -> bool {
        let server = |case| self.plan(scenario(case), &[case]).server;
        scenario(one).name == scenario(other).name
            && !(self.has_own_commands(one) || self.has_own_commands(other))
            && one.together == other.together
            && (one.together.is_some() || server(one) == server(other))
    }

    async fn run_group(&self, mut group: Vec<Numbered<'a>>) -> Result<Vec<Decided<'a>>> {
        let baseline = self.baseline(group[0].1).await?;
        let facts = self.facts(baseline.as_ref().unwrap_or(&&self.usual));
        group.retain(|&numbered @ (_, case)| {
            let obstacle = match &baseline {
                Ok(baseline) => {
                    facts.excludes(&case.when).map(Abort::Skipped).or_else(|| self.unmet_need(case, baseline))
                }
                Err(reason) => Some(Abort::untested(reason)),
            };
            obstacle.map(|abort| self.results.record(numbered, &abort.into())).is_none()
        });
        let (Ok(baseline), false) = (baseline, group.is_empty()) else { return Ok(Vec::new()) };
        let members = Vec::from_iter(group.iter().map(|(_, case)| (*case, self.facts(baseline))));
        let first =
            self.first_attempt(&members, baseline).map(|outcome| outcome.map_err(|it| format!("{it:#}"))).shared();
        let decisions = group.iter().zip(&members).enumerate().map(|(at, (&numbered, (case, facts)))| {
            let first = first.clone().map(move |outcome| {
                let (launch, results) = outcome.map_err(anyhow::Error::msg)?;
                let is_disturbed = results.len() > 1 && self.is_disturbed(case, &launch, &results, at);
                Ok(((launch, results[at].clone()), is_disturbed))
            });
            self.decide(numbered, facts, baseline, first)
        });
        try_join_all(decisions).await
    }

    /// Cases that leave the server as it is read the transcript of the baseline.
    async fn first_attempt(
        &self,
        members: &[(&Case, Facts<'_>)],
        baseline: &FinishedLaunch,
    ) -> Result<(FinishedLaunch, Vec<CaseResult>)> {
        let cases = Vec::from_iter(members.iter().map(|(case, _)| *case));
        let plan = self.plan(scenario(cases[0]), &cases);
        if self.has_own_commands(cases[0]) || plan.server != self.plan(plan.scenario, &[]).server {
            let members = Vec::from_iter(members.iter().map(|(case, facts)| (*case, facts)));
            let (launch, results) = self.launcher.launch(&plan, &members).await?;
            self.monitor(&launch, &cases);
            return Ok((launch, results));
        }
        let mut results = Vec::new();
        for (case, facts) in members {
            let mut result = run_case(case, facts, &baseline.recorder, self.launcher.silence_limit(), None).await;
            // The client had its time and ended as it chose to, or the finding is not worth a launch.
            let stands = facts.variables["finishes"] == true || case.level == Level::Note;
            result.breaches.iter_mut().for_each(|breach| breach.needs_rerun &= !stands);
            results.push(result);
        }
        Ok((baseline.clone(), results))
    }

    /// Whether the effects of the other cases in a launch may have kept this one from being tested.
    fn is_disturbed(&self, case: &Case, launch: &FinishedLaunch, results: &[CaseResult], at: usize) -> bool {
        let mut requests = case.needs.iter().map(|need| &need.0.value).filter(|need| need.get("event").is_none());
        let has_ended_early = results.iter().flat_map(|result| &result.breaches).any(|breach| breach.needs_rerun);
        case.together.is_some()
            && results[at].breaches.is_empty()
            && match results[at].abort {
                Some(Abort::Untested(_)) if has_ended_early => true,
                Some(Abort::Skipped(_)) => false,
                _ => launch.has_failed() && requests.any(|need| !launch.has(need)),
            }
    }

    /// `first` gives the first attempt, and whether other cases disturbed it.
    async fn decide(
        &self,
        numbered @ (_, case): Numbered<'a>,
        facts: &Facts<'_>,
        baseline: &FinishedLaunch,
        first: impl Future<Output = Result<(Attempt, bool)>>,
    ) -> Result<Decided<'a>> {
        let mut alone = Alone { run: self, baseline, began: Instant::now(), clean: None };
        let stands = tokio_util::sync::CancellationToken::new();
        let first = async {
            let (attempt, is_disturbed) = first.await?;
            if is_disturbed || attempt.1.breaches.iter().any(|breach| breach.needs_rerun) {
                let unconfirmed = Abort::untested("the run ended before a finding could be confirmed");
                self.results.record(numbered, &unconfirmed.into());
                facts.suspected.cancel();
            } else {
                stands.cancel();
            }
            anyhow::Ok(attempt)
        };
        let second = async {
            facts.suspected.cancelled().await;
            isolate(&mut alone, &case).await
        };
        let ((launch, mut result), second) = tokio::try_join!(first, stands.run_until_cancelled(second).map(Ok))?;
        let (launch, result) = match second.filter(|_| !stands.is_cancelled()).transpose()? {
            None => (launch, result),
            Some(Isolated::Confirmed(again)) => again,
            // A crash in a shared launch is not this case's alone.
            Some(_) if case.together.is_none() && result.breaches.iter().any(|breach| breach.is_crash) => {
                result.breaches.retain(|breach| breach.is_crash);
                result.breaches.iter_mut().for_each(|breach| breach.message += &format!("; {NOT_AGAIN}"));
                (launch, result)
            }
            Some(_) => alone.clean.unwrap_or_else(|| {
                (launch, Abort::untested("the client has begun to fail against a correct server too").into())
            }),
        };
        self.results.record(numbered, &result);
        Ok(Decided { numbered, launch, result })
    }

    fn unmet_need(&self, case: &Case, baseline: &FinishedLaunch) -> Option<Abort> {
        let mut needs = case.needs.iter().filter(|_| case.is_driven() || !self.has_own_commands(case));
        let need = &needs.find(|need| !baseline.has(&need.0.value))?.0.value;
        Some(Abort::untested(match need["event"].as_str() {
            Some("done") => "this needs a client that exits with status 0 when it is done, or a driver".to_owned(),
            Some("idle") => "this needs a client that stays connected, as a host does".to_owned(),
            _ if need["params"]["cursor"] == "$present" => "the client never asks for a second page".to_owned(),
            _ if need["http"]["method"] == "GET" => "the client opens no stream with GET".to_owned(),
            _ => format!("the client never sends {}", describe(need)),
        }))
    }
}

/// Runs a case in a launch of its own.
struct Alone<'r, 'a> {
    run: &'r RevisionRun<'a>,
    baseline: &'r FinishedLaunch,
    began: Instant,
    /// The attempt, if it had no finding.
    clean: Option<Attempt>,
}

impl<'a> Trial for Alone<'_, 'a> {
    type Input = &'a Case;
    type Failure = Attempt;

    async fn restart(&mut self) -> Result<()> {
        self.began = Instant::now();
        self.run.launcher.end_idle_drivers();
        Ok(())
    }

    async fn attempt(&mut self, &case: &&'a Case) -> Result<Option<Attempt>> {
        let plan = self.run.plan(scenario(case), &[case]);
        let (launch, mut results) = self.run.launcher.launch(&plan, &[(case, &self.run.facts(self.baseline))]).await?;
        self.run.monitor(&launch, &[case]);
        let result = results.remove(0);
        if !result.breaches.is_empty() {
            return Ok(Some((launch, result)));
        }
        self.clean = Some((launch, result));
        Ok(None)
    }

    async fn control(&mut self) -> Result<bool> {
        self.run.control_since(self.began).await
    }
}
