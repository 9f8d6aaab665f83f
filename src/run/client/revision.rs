//! The run of one revision. The client first plays each scenario against a correct server, which shows what it does.
//! It is launched again only for the cases that it can reach, and once for all cases that want the same server.

use std::cell::RefCell;
use std::collections::HashMap;

use anyhow::Result;
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use super::launch::{FinishedLaunch, Launcher};
use super::steps::{Facts, describe, run_case};
use super::test_server::LaunchPlan;
use crate::case::Case;
use crate::reference::client::Scenario;
use crate::run::isolation::{Isolated, NOT_AGAIN, Trial, isolate};
use crate::run::outcome::{Abort, CaseResult};
use crate::run::results::{Numbered, Results, RevisionResults};
use crate::spec::{Revision, meta};
use crate::verdict::{Outcome, Verdict};
use crate::wire::Side;

const NO_DRIVER: &str = "only a driver can be told to do this; docs/drivers.md describes them";
const NO_SCENARIOS: &str = "the client does not run the scenario that this needs; a driver runs them all";

pub struct RevisionRun<'a> {
    launcher: &'a Launcher<'a>,
    pub results: RevisionResults<'a>,
    /// The revisions of the server, of which the client is told the first.
    speaks: Vec<Revision>,
    /// The launch of the usual scenario against a correct server, and those of the other scenarios.
    pub usual: FinishedLaunch,
    others: HashMap<&'static str, OnceCell<FinishedLaunch>>,
    pub monitored: RefCell<Vec<Verdict>>,
    pending: RefCell<Vec<(Numbered<'a>, CaseResult)>>,
}

/// The scenario of a case. One that gives its own commands has the whole reference server, unless it names one.
fn scenario(case: &Case) -> &'static Scenario {
    let name = case.scenario.as_deref().or(case.is_driven().then_some("initialize"));
    name.and_then(Scenario::named).unwrap_or(Scenario::usual())
}

impl<'a> RevisionRun<'a> {
    /// Launches the client against a correct server of these revisions, newest first.
    pub async fn begin(launcher: &'a Launcher<'a>, all: &'a Results<'a>, speaks: Vec<Revision>) -> Result<Self> {
        let usual = launcher.observe(&LaunchPlan::new(&speaks, Scenario::usual(), None)).await?;
        let asked = usual.recorder.read().declaration(speaks[0])["protocolVersion"].clone();
        let revision = speaks.iter().copied().find(|revision| asked == revision.as_str()).unwrap_or(speaks[0]);
        let results = RevisionResults { all, side: Side::Client, revision, transport: launcher.command.transport };
        let others = Scenario::all().iter().map(|scenario| (&*scenario.name, OnceCell::new())).collect();
        let (monitored, pending) = Default::default();
        let run = Self { launcher, results, speaks, usual, others, monitored, pending };
        run.monitor(&run.usual, None);
        Ok(run)
    }

    /// Whether the client tried to speak this revision, however badly.
    pub fn is_spoken(&self) -> bool {
        let (transcript, revision) = (self.usual.recorder.read(), self.results.revision);
        let stateless = json!({"$any": [
            {"method": "server/discover"},
            {"params": {"_meta": {meta::PROTOCOL_VERSION: "$present"}}},
            {"http": {"headers": {"mcp-protocol-version": Revision::LATEST}}},
        ]});
        let probed = transcript.first(&stateless).is_some();
        if revision.is_modern() {
            return probed;
        }
        let went_on = json!({"method": {"$type": "string", "$not": "initialize"}, "$not": stateless});
        let handshake = transcript.find(&json!({"method": "initialize"}), 0);
        let asked = &transcript.declaration(revision)["protocolVersion"];
        asked == revision.as_str()
            || (!asked.is_string() && handshake.is_some())
            || handshake.or((!probed).then_some(0)).is_some_and(|start| transcript.find(&went_on, start).is_some())
    }

    /// Launches the client in the usual scenario, against a server with these further effects.
    pub async fn launch_with(&self, launcher: &Launcher<'_>, effects: Vec<Value>) -> Result<FinishedLaunch> {
        let mut plan = LaunchPlan::new(&self.speaks, Scenario::usual(), None);
        plan.server.effects.extend(effects);
        launcher.observe(&plan).await
    }

    /// Whether the client still ends against a correct server as it did at first.
    pub async fn control(&self, launcher: &Launcher<'_>) -> Result<bool> {
        let now = self.launch_with(launcher, Vec::new()).await?;
        Ok((now.has_ended(), now.has_crashed()) == (self.usual.has_ended(), self.usual.has_crashed()))
    }

    fn facts(&self, baseline: &FinishedLaunch) -> Facts<'a> {
        let variables = json!({
            "revision": self.results.revision,
            "transport": self.results.transport,
            "capabilities": baseline.recorder.read().declaration(self.results.revision)["capabilities"],
            "finishes": baseline.has(&json!({"event": "done", "ok": true})),
            "told": self.speaks[0],
        });
        Facts { results: self.results, variables }
    }

    fn monitor(&self, launch: &FinishedLaunch, case: Option<&Case>) {
        for verdict in launch.recorder.read().judge(self.results.revision, self.results.transport) {
            let case = case.filter(|_| verdict.outcome > Outcome::Pass).map(|case| case.id.clone());
            self.monitored.borrow_mut().push(Verdict { case, ..verdict });
        }
    }

    fn plan(&self, case: &Case) -> LaunchPlan {
        LaunchPlan::new(&self.speaks, scenario(case), Some(case))
    }

    /// The launch that shows what the client does when this case's server is correct, or why there is none.
    async fn baseline(&self, case: &Case) -> Result<Result<&FinishedLaunch, String>> {
        if case.is_driven() {
            return Ok(self.usual.is_driver.then_some(&self.usual).ok_or(NO_DRIVER.to_owned()));
        }
        self.baseline_of(scenario(case), case).await
    }

    async fn baseline_of(&self, scenario: &'static Scenario, case: &Case) -> Result<Result<&FinishedLaunch, String>> {
        let usual = Scenario::usual();
        if scenario.name == usual.name {
            return Ok(Ok(&self.usual));
        }
        if scenario.name_for_client() != usual.name && !self.usual.has(&json!({"method": "tools/call"})) {
            return Ok(Err(NO_SCENARIOS.to_owned()));
        }
        // A client's refusal shows nothing unless it gets access where all is correct.
        if let Some(earlier) = scenario.after.as_deref().and_then(Scenario::named) {
            match Box::pin(self.baseline_of(earlier, case)).await? {
                Ok(launch) if earlier.auth.is_none() || launch.has(&json!({"event": "access", "status": 200})) => {}
                Ok(_) => return Ok(Err(format!("the client does not get in even in the scenario {}", earlier.name))),
                not_launched => return Ok(not_launched),
            }
        }
        let launch = async {
            let launch = self.launcher.observe(&LaunchPlan::new(&self.speaks, scenario, None)).await?;
            self.monitor(&launch, Some(case));
            anyhow::Ok(launch)
        };
        let baseline = self.others[&*scenario.name].get_or_try_init(|| launch).await?;
        let is_played = scenario.shown_by.as_ref().is_none_or(|entry| baseline.has(entry));
        Ok(is_played.then_some(baseline).ok_or_else(|| scenario.untested.clone().unwrap_or(NO_SCENARIOS.to_owned())))
    }

    pub async fn run_cases(&self, cases: &[Numbered<'a>]) -> Result<()> {
        let mut groups: Vec<(LaunchPlan, Vec<Numbered>)> = Vec::new();
        for &numbered @ (_, case) in cases {
            if let Some(reason) = case.when.scope().excludes(self.results.revision, self.results.transport) {
                self.results.record(numbered, &Abort::Skipped(reason.to_owned()).into());
                continue;
            }
            let plan = self.plan(case);
            let can_share = |(other, group): &&mut (LaunchPlan, Vec<Numbered>)| {
                let is_same = other.server == plan.server && other.scenario.name == plan.scenario.name;
                is_same && !case.is_driven() && !group[0].1.is_driven()
            };
            match groups.iter_mut().find(can_share) {
                Some((_, group)) => group.push(numbered),
                None => groups.push((plan, vec![numbered])),
            }
        }
        try_join_all(groups.into_iter().map(|(plan, group)| self.run_group(plan, group))).await.map(drop)
    }

    async fn run_group(&self, plan: LaunchPlan, mut group: Vec<Numbered<'a>>) -> Result<()> {
        let first = group[0].1;
        let baseline = self.baseline(first).await?;
        let facts = self.facts(baseline.as_ref().unwrap_or(&&self.usual));
        group.retain(|&numbered @ (_, case)| {
            let obstacle = match &baseline {
                Ok(baseline) => facts.excludes(&case.when).map(Abort::Skipped).or_else(|| unmet_need(case, baseline)),
                Err(reason) => Some(Abort::untested(reason)),
            };
            obstacle.map(|abort| self.results.record(numbered, &abort.into())).is_none()
        });
        let (Ok(baseline), Some((_, first))) = (baseline, group.first()) else { return Ok(()) };
        let mut results = Vec::new();
        if !first.is_driven() && plan.server == LaunchPlan::new(&self.speaks, plan.scenario, None).server {
            for (_, case) in &group {
                results.push(run_case(case, &facts, &baseline.recorder, self.launcher.silence_limit(), None).await);
            }
        } else {
            let launch;
            (launch, results) =
                self.launcher.launch(&plan, &Vec::from_iter(group.iter().map(|(_, case)| (*case, &facts)))).await?;
            self.monitor(&launch, Some(first));
        }
        for (case, result) in group.into_iter().zip(results) {
            if result.breaches.iter().any(|breach| breach.needs_rerun) {
                self.results.record(case, &Abort::untested("the run ended before a finding could be confirmed").into());
                self.pending.borrow_mut().push((case, result));
            } else {
                self.results.record(case, &result);
            }
        }
        Ok(())
    }

    /// Isolates each case in which the client crashed or fell silent.
    pub async fn rerun(&self) -> Result<()> {
        let mut pending = self.pending.take();
        pending.sort_by_key(|((position, _), _)| *position);
        for (case, mut first) in pending {
            first.breaches.retain(|breach| breach.is_crash);
            for breach in &mut first.breaches {
                breach.message += &format!("; {NOT_AGAIN}");
            }
            match isolate(&mut &*self, &case).await? {
                Isolated::Confirmed(again) => self.results.record(case, &again),
                _ if !first.breaches.is_empty() => self.results.record(case, &first),
                Isolated::DidNotRecur => {}
                Isolated::ControlFailed => {
                    self.results.record(
                        case,
                        &Abort::untested("the client has begun to fail against a correct server too").into(),
                    );
                }
            }
        }
        Ok(())
    }
}

impl<'a> Trial for &RevisionRun<'a> {
    type Input = Numbered<'a>;
    type Failure = CaseResult;

    async fn restart(&mut self) -> Result<()> {
        self.launcher.end_idle_drivers();
        Ok(())
    }

    async fn attempt(&mut self, &numbered @ (_, case): &Numbered<'a>) -> Result<Option<CaseResult>> {
        let facts = self.facts(self.baseline(case).await?.unwrap_or(&self.usual));
        let (launch, mut results) = self.launcher.launch(&self.plan(case), &[(case, &facts)]).await?;
        self.monitor(&launch, Some(case));
        if results[0].breaches.is_empty() {
            self.results.record(numbered, &results.remove(0));
        }
        Ok(results.pop())
    }

    async fn control(&mut self) -> Result<bool> {
        RevisionRun::control(self, self.launcher).await
    }
}

fn unmet_need(case: &Case, baseline: &FinishedLaunch) -> Option<Abort> {
    let need = &case.needs.iter().find(|need| !baseline.has(&need.0.value))?.0.value;
    Some(Abort::untested(match need["event"].as_str() {
        Some("done") => "this needs a client that exits with status 0 when it is done, or a driver".to_owned(),
        Some("idle") => "this needs a client that stays connected, as a host does".to_owned(),
        _ if need["params"]["cursor"] == "$present" => "the client never asks for a second page".to_owned(),
        _ => format!("the client never sends {}", describe(need)),
    }))
}
