//! The check of one revision. The client first plays each scenario against a correct server, which shows what it does;
//! it is launched again only for the cases that this gives a chance, and once for all that want the same server.

use std::cell::RefCell;
use std::collections::HashMap;

use anyhow::Result;
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use super::launch::{Launcher, Performance, Plan};
use super::steps::{Facts, Script, describe};
use super::test_server::Setting;
use crate::case::Case;
use crate::peer::transcript::Transcript;
use crate::reference::client::Scenario;
use crate::run::{Ledger, NOT_AGAIN, Played, Stop};
use crate::spec::{Check, Revision, meta};
use crate::verdict::{Outcome, Verdict};
use crate::wire::Side;

const NO_DRIVER: &str = "only a driver can be told to do this; docs/drivers.md describes them";
const NO_SCENARIOS: &str = "the client does not play the scenario that this needs; a driver plays them all";

/// A case, with its position in the suite.
pub type Entry<'a> = (usize, &'a Case);

pub struct Era<'a> {
    launcher: &'a Launcher<'a>,
    ledger: &'a Ledger<'a>,
    told: Revision,
    speaks: Vec<Revision>,
    pub revision: Revision,
    /// The usual scenario's launch against a correct server.
    pub usual: Performance,
    others: HashMap<&'static str, OnceCell<Performance>>,
    /// What the monitors have said.
    pub observed: RefCell<Vec<Verdict>>,
    doubtful: RefCell<Vec<(Entry<'a>, Played)>>,
}

/// The scenario of a case. One that gives its own commands has the whole reference server, unless it names one.
fn scenario(case: &Case) -> &'static Scenario {
    let name = case.scenario.as_deref().or(case.is_driven().then_some("initialize"));
    name.and_then(Scenario::named).unwrap_or(Scenario::usual())
}

pub fn plan(told: Revision, speaks: &[Revision], scenario: &'static Scenario, case: Option<&Case>) -> Plan {
    let choices = case.map(|case| &case.speaks[..]).into_iter().chain([&scenario.speaks[..]]);
    let speaks = choices.into_iter().find(|revisions| !revisions.is_empty()).unwrap_or(speaks).to_vec();
    let own = case.iter().flat_map(|case| &case.server).map(|effect| effect.value.clone());
    let effects = scenario.server.iter().cloned().chain(own).collect();
    Plan { told, scenario, setting: Setting { speaks, effects, stderr: case.and_then(|case| case.stderr.clone()) } }
}

impl<'a> Era<'a> {
    /// Launches the client against a correct server of these revisions, newest first.
    pub async fn begin(launcher: &'a Launcher<'a>, ledger: &'a Ledger<'a>, speaks: Vec<Revision>) -> Result<Self> {
        let (told, transport) = (speaks[0], launcher.candidate.transport);
        let facts = Facts { revision: told, transport, variables: Value::Null };
        let (usual, _) = launcher.perform(&plan(told, &speaks, Scenario::usual(), None), &[], &facts).await?;
        let asked = usual.recorder.read().declaration(told)["protocolVersion"].clone();
        let revision = speaks.iter().copied().find(|revision| asked == revision.as_str()).unwrap_or(told);
        let others = Scenario::all().iter().map(|scenario| (&*scenario.name, OnceCell::new())).collect();
        let (observed, doubtful) = Default::default();
        let era = Self { launcher, ledger, told, speaks, revision, usual, others, observed, doubtful };
        era.observe(&era.usual, None);
        Ok(era)
    }

    /// Whether the client tried to speak this revision, however badly.
    pub fn is_spoken(&self) -> bool {
        let transcript = self.usual.recorder.read();
        let stateless = json!({"$any": [
            {"method": "server/discover"},
            {"params": {"_meta": {meta::PROTOCOL_VERSION: "$present"}}},
            {"http": {"headers": {"mcp-protocol-version": Revision::LATEST}}},
        ]});
        if self.revision.is_modern() {
            return transcript.first(&stateless).is_some();
        }
        let went_on = json!({"method": {"$type": "string", "$not": "initialize"}, "$not": stateless});
        let probed = transcript.first(&stateless).is_some();
        let start = transcript.find(&json!({"method": "initialize"}), 0).or((!probed).then_some(0));
        let asked = &transcript.declaration(self.revision)["protocolVersion"];
        asked == self.revision.as_str()
            || (!asked.is_string() && transcript.first(&json!({"method": "initialize"})).is_some())
            || start.is_some_and(|start| transcript.find(&went_on, start).is_some())
    }

    pub fn verdict(&self, check: &Check, outcome: Outcome, message: impl ToString) -> Verdict {
        let verdict =
            Verdict::new(check, outcome, self.revision, self.launcher.candidate.transport, message.to_string());
        Verdict { side: Side::Client, ..verdict }
    }

    /// Launches the client in the usual scenario, against a server with these further effects.
    pub async fn endure(&self, launcher: &Launcher<'_>, effects: Vec<Value>) -> Result<Performance> {
        let mut plan = plan(self.told, &self.speaks, Scenario::usual(), None);
        plan.setting.effects.extend(effects);
        Ok(launcher.perform(&plan, &[], &self.facts(&self.usual)).await?.0)
    }

    fn facts(&self, baseline: &Performance) -> Facts {
        let (transcript, revision, transport) =
            (baseline.recorder.read(), self.revision, self.launcher.candidate.transport);
        let variables = json!({
            "revision": revision,
            "transport": transport,
            "capabilities": transcript.declaration(revision)["capabilities"],
            "finishes": transcript.first(&json!({"event": "done", "ok": true})).is_some(),
            "told": self.told,
        });
        Facts { revision, transport, variables }
    }

    fn observe(&self, performance: &Performance, case: Option<&Case>) {
        let verdicts = performance.recorder.read().judge(self.revision, self.launcher.candidate.transport);
        let case = |verdict: &Verdict| case.filter(|_| verdict.outcome > Outcome::Pass).map(|case| case.id.clone());
        self.observed
            .borrow_mut()
            .extend(verdicts.into_iter().map(|verdict| Verdict { case: case(&verdict), ..verdict }));
    }

    fn plan(&self, case: &Case) -> Plan {
        plan(self.told, &self.speaks, scenario(case), Some(case))
    }

    /// The launch that shows what the client does when this case's server is correct, or why there is none.
    async fn baseline(&self, case: &Case) -> Result<Result<&Performance, String>> {
        if case.is_driven() {
            return Ok(self.usual.is_driver.then_some(&self.usual).ok_or(NO_DRIVER.to_owned()));
        }
        self.baseline_of(scenario(case), case).await
    }

    async fn baseline_of(&self, scenario: &'static Scenario, case: &Case) -> Result<Result<&Performance, String>> {
        let usual = Scenario::usual();
        if scenario.name == usual.name {
            return Ok(Ok(&self.usual));
        }
        let is_scripted = self.usual.recorder.read().first(&json!({"method": "tools/call"})).is_some();
        if scenario.told() != usual.name && !is_scripted {
            return Ok(Err(NO_SCENARIOS.to_owned()));
        }
        // A client's refusal shows nothing unless it can get in where all is well.
        if let Some(earlier) = scenario.after.as_deref().and_then(Scenario::named) {
            let got_in = json!({"event": "access", "status": 200});
            match Box::pin(self.baseline_of(earlier, case)).await? {
                Ok(performance) if performance.recorder.read().first(&got_in).is_some() => {}
                Ok(_) => return Ok(Err(format!("the client does not get in even in the scenario {}", earlier.name))),
                unplayed => return Ok(unplayed),
            }
        }
        let launch = async {
            let plan = plan(self.told, &self.speaks, scenario, None);
            let (performance, _) = self.launcher.perform(&plan, &[], &self.facts(&self.usual)).await?;
            self.observe(&performance, Some(case));
            anyhow::Ok(performance)
        };
        let baseline = self.others[&*scenario.name].get_or_try_init(|| launch).await?;
        let is_played = scenario.shown_by.as_ref().is_none_or(|sign| baseline.recorder.read().first(sign).is_some());
        Ok(is_played.then_some(baseline).ok_or_else(|| scenario.untested.clone().unwrap_or(NO_SCENARIOS.to_owned())))
    }

    pub async fn play(&self, cases: &[Entry<'a>]) -> Result<()> {
        let mut groups: Vec<(Plan, Vec<Entry>)> = Vec::new();
        for entry @ (_, case) in cases {
            if let Some(reason) = case.when.scope().excludes(self.revision, self.launcher.candidate.transport) {
                self.stop(*entry, Stop::Skipped(reason.to_owned()));
                continue;
            }
            let plan = self.plan(case);
            let shares = |(other, group): &&mut (Plan, Vec<Entry>)| {
                let is_same = other.setting == plan.setting && other.scenario.name == plan.scenario.name;
                is_same && !case.is_driven() && !group[0].1.is_driven()
            };
            match groups.iter_mut().find(shares) {
                Some((_, group)) => group.push(*entry),
                None => groups.push((plan, vec![*entry])),
            }
        }
        try_join_all(groups.into_iter().map(|(plan, group)| self.play_group(plan, group))).await.map(drop)
    }

    async fn play_group(&self, plan: Plan, mut group: Vec<Entry<'a>>) -> Result<()> {
        let first = group[0].1;
        let baseline = match self.baseline(first).await? {
            Ok(baseline) => baseline,
            Err(reason) => {
                group.into_iter().for_each(|entry| self.stop(entry, Stop::Untested(Some(reason.clone()))));
                return Ok(());
            }
        };
        let facts = self.facts(baseline);
        group.retain(|entry| {
            let obstacle = facts.excludes(&entry.1.when).map(Stop::Skipped);
            let obstacle = obstacle.or_else(|| unmet_need(entry.1, &baseline.recorder.read()));
            obstacle.map(|stop| self.stop(*entry, stop)).is_none()
        });
        let cases: Vec<_> = group.iter().map(|(_, case)| *case).collect();
        let mut played = Vec::new();
        if !first.is_driven() && plan.setting == self::plan(self.told, &self.speaks, plan.scenario, None).setting {
            for case in cases {
                played.push(Script::new(case, &facts, &baseline.recorder, self.launcher.patience()).watch().await);
            }
        } else if !cases.is_empty() {
            let performance;
            (performance, played) = self.launcher.perform(&plan, &cases, &facts).await?;
            self.observe(&performance, Some(cases[0]));
        }
        for (entry, played) in group.into_iter().zip(played) {
            if played.breaches.iter().any(|breach| breach.doubtful) {
                self.doubtful.borrow_mut().push((entry, played));
                self.stop(entry, Stop::untested("the run ended before a finding could be confirmed"));
            } else {
                self.record(entry, &played);
            }
        }
        Ok(())
    }

    /// Plays each case in which the client crashed or fell silent again, alone and on a fresh process.
    pub async fn confirm(&self) -> Result<()> {
        let mut doubtful = self.doubtful.take();
        doubtful.sort_by_key(|((position, _), _)| *position);
        for (entry @ (_, case), mut first) in doubtful {
            let facts = self.facts(self.baseline(case).await?.unwrap_or(&self.usual));
            self.launcher.dismiss_drivers();
            let (performance, mut played) = self.launcher.perform(&self.plan(case), &[case], &facts).await?;
            self.observe(&performance, Some(case));
            let second = played.remove(0);
            first.breaches.retain(|breach| breach.is_crash && second.breaches.is_empty());
            for breach in &mut first.breaches {
                breach.message += &format!("; {NOT_AGAIN}");
            }
            self.record(entry, if first.breaches.is_empty() { &second } else { &first });
        }
        Ok(())
    }

    fn stop(&self, entry: Entry, stop: Stop) {
        self.record(entry, &Played { stop: Some(stop), ..Played::default() });
    }

    fn record(&self, (position, case): Entry, played: &Played) {
        let (check, idle) = (case.check(), "the client did nothing that would exercise it");
        let verdicts = played.verdicts(case, idle, |outcome, message| self.verdict(&check, outcome, message));
        self.ledger.file((self.revision, position), verdicts);
    }
}

fn unmet_need(case: &Case, baseline: &Transcript) -> Option<Stop> {
    let need = &case.needs.iter().find(|need| baseline.first(&need.0.value).is_none())?.0.value;
    let reason = match need["event"].as_str() {
        Some("done") => "this needs a client that exits with status 0 when it is done, or a driver".to_owned(),
        Some("idle") => "this needs a client that stays connected, as a host does".to_owned(),
        _ if need["params"]["cursor"] == "$present" => "the client never asks for a second page".to_owned(),
        _ => format!("the client never sends {}", describe(need)),
    };
    Some(Stop::Untested(Some(reason)))
}
