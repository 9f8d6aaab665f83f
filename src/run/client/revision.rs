//! The run of one revision. The client first plays each scenario against a correct server, which shows what it does
//! and is the control for the cases.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Instant;

use anyhow::Result;
use serde_json::{Value, json};
use tokio::sync::{Mutex, OnceCell};

use super::launch::{FinishedLaunch, Launcher};
use super::steps::Facts;
use super::test_server::LaunchPlan;
use crate::case::Case;
use crate::reference::client::Scenario;
use crate::run::results::{Results, RevisionResults};
use crate::spec::{LISTS, Revision, meta};
use crate::verdict::{Outcome, Verdict};
use crate::wire::Side;

const NO_DRIVER: &str = "only a driver can be told to do this; docs/drivers.md describes them";
const NO_SCENARIOS: &str = "the client does not run the scenario that this needs; a driver runs them all";

pub struct RevisionRun<'a> {
    pub(super) launcher: &'a Launcher<'a>,
    pub results: RevisionResults<'a>,
    /// The revisions of the server, of which the client is told the first.
    speaks: Vec<Revision>,
    /// The launch of the usual scenario against a correct server, and those of the other scenarios.
    pub usual: FinishedLaunch,
    others: HashMap<&'static str, OnceCell<FinishedLaunch>>,
    pub monitored: RefCell<Vec<Verdict>>,
    /// When the latest control ended, and whether it held.
    last_control: Mutex<Option<(Instant, bool)>>,
}

/// The scenario of a case. One that gives its own commands has the whole reference server, unless it names one.
pub(super) fn scenario(case: &Case) -> &'static Scenario {
    let name = case.scenario.as_deref().or(case.is_driven().then_some("initialize"));
    name.and_then(Scenario::named).unwrap_or(Scenario::usual())
}

impl<'a> RevisionRun<'a> {
    /// Launches the client against a correct server of these revisions, newest first.
    pub async fn begin(launcher: &'a Launcher<'a>, all: &'a Results<'a>, speaks: Vec<Revision>) -> Result<Self> {
        let usual = launcher.observe(&LaunchPlan::new(&speaks, Scenario::usual(), &[])).await?;
        let asked = usual.recorder.read().declaration(speaks[0])["protocolVersion"].clone();
        let revision = speaks.iter().copied().find(|revision| asked == revision.as_str()).unwrap_or(speaks[0]);
        let results = RevisionResults { all, side: Side::Client, revision, transport: launcher.command.transport };
        let others = Scenario::all().iter().map(|scenario| (&*scenario.name, OnceCell::new())).collect();
        let run = Self {
            launcher,
            results,
            speaks,
            usual,
            others,
            monitored: RefCell::default(),
            last_control: Mutex::default(),
        };
        run.monitor(&run.usual, &[]);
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
        let mut plan = LaunchPlan::new(&self.speaks, Scenario::usual(), &[]);
        plan.server.effects.extend(effects);
        launcher.observe(&plan).await
    }

    /// Whether the client still ends against a correct server as it did at first.
    pub async fn control(&self, launcher: &Launcher<'_>) -> Result<bool> {
        let now = self.launch_with(launcher, Vec::new()).await?;
        Ok((now.has_ended(), now.has_crashed()) == (self.usual.has_ended(), self.usual.has_crashed()))
    }

    /// The same, from one launch for all who ask at about the same time.
    pub(super) async fn control_since(&self, since: Instant) -> Result<bool> {
        let mut last = self.last_control.lock().await;
        if let Some((_, held)) = last.filter(|(ended, _)| *ended > since) {
            return Ok(held);
        }
        let held = self.control(self.launcher).await?;
        *last = Some((Instant::now(), held));
        Ok(held)
    }

    pub(super) fn facts(&self, baseline: &FinishedLaunch) -> Facts<'a> {
        let is_paged = |method: &&str| baseline.has(&json!({"method": method, "params": {"cursor": "$present"}}));
        let paged = Value::from_iter(LISTS.iter().map(|list| list.method).filter(is_paged));
        let called = {
            let usual = self.usual.recorder.read();
            let calls = usual.entries.iter().filter(|entry| entry.value["method"] == "tools/call");
            Value::from_iter(calls.map(|call| call.value["params"]["name"].clone()))
        };
        let variables = json!({
            "revision": self.results.revision,
            "transport": self.results.transport,
            "capabilities": baseline.recorder.read().declaration(self.results.revision)["capabilities"],
            "finishes": baseline.has(&json!({"event": "done", "ok": true})),
            "told": self.speaks[0],
            "is_driver": baseline.is_driver,
            "paged": paged,
            "called": called,
        });
        Facts { results: self.results, variables, suspected: Default::default() }
    }

    /// A finding names the cases of its launch, since those are how to see it again.
    pub(super) fn monitor(&self, launch: &FinishedLaunch, cases: &[&Case]) {
        let ids = cases.iter().map(|case| case.id.clone()).reduce(|ids, id| format!("{ids},{id}"));
        for verdict in launch.recorder.read().judge(self.results.revision, self.results.transport) {
            let case = ids.clone().filter(|_| verdict.outcome > Outcome::Pass);
            self.monitored.borrow_mut().push(Verdict { case, ..verdict });
        }
    }

    pub(super) fn plan(&self, scenario: &'static Scenario, cases: &[&Case]) -> LaunchPlan {
        LaunchPlan::new(&self.speaks, scenario, cases)
    }

    /// The launch that shows what the client does when this case's server is correct, or why there is none.
    pub(super) async fn baseline(&self, case: &Case) -> Result<Result<&FinishedLaunch, String>> {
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
            let launch = self.launcher.observe(&LaunchPlan::new(&self.speaks, scenario, &[])).await?;
            self.monitor(&launch, &[case]);
            anyhow::Ok(launch)
        };
        let baseline = self.others[&*scenario.name].get_or_try_init(|| launch).await?;
        let mut is_played = scenario.shown_by.as_ref().is_none_or(|entry| baseline.has(entry));
        if let Some(other) = scenario.or.as_deref().and_then(Scenario::named).filter(|_| !is_played) {
            is_played = Box::pin(self.baseline_of(other, case)).await?.is_ok();
        }
        Ok(is_played.then_some(baseline).ok_or_else(|| scenario.untested.clone().unwrap_or(NO_SCENARIOS.to_owned())))
    }
}
