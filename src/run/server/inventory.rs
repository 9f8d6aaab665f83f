//! Records what the server offers, and judges that against the rules of hosts and against a contract.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use serde_json::Value;

use super::facts::fact;
use super::revision::{RevisionRun, Shared};
use super::round::{Pace, Round};
use crate::contract::{self, Change};
use crate::hosts::{self, Observed};
use crate::peer::{OpenConnection, Sender, Wanted, discover};
use crate::run::options::{Options, any_matches};
use crate::spec::{Check, LISTS, List, Revision, Transport};
use crate::transport::Host;
use crate::verdict::{Inventory, Offer, Outcome, Run, Secrets, Status, Verdict, consolidate};
use crate::wire::path::{declares, items};

/// Resources are data, which changes without a release.
const RECORDED: [&List; 3] = [&LISTS[0], &LISTS[1], &LISTS[3]];

/// The checks on what a server lists.
pub fn checks() -> impl Iterator<Item = Check<'static>> {
    hosts::checks().chain(contract::checks())
}

/// Whether the lists are all that a check needs.
pub fn needs_no_case(id: &str) -> bool {
    checks().any(|check| check.id == id) && !hosts::needs_calls(id)
}

/// A revision in which the cases ran.
struct Checked {
    revision: Revision,
    transport: Transport,
    opening: Value,
    tools: Option<Rc<Value>>,
    calls: Option<Rc<Value>>,
    start: Option<Duration>,
}

pub struct Recorder<'a> {
    options: &'a Options,
    secrets: &'a Secrets,
    contract: Option<Inventory>,
    inventory: Inventory,
    checked: Vec<Checked>,
    /// The revisions that were tried for the contract, and that the server refused.
    refused: Vec<Revision>,
    /// Why the contract cannot be compared in full, if it cannot.
    gap: Option<String>,
}

impl<'a> Recorder<'a> {
    pub fn new(options: &'a Options, secrets: &'a Secrets) -> Result<Self> {
        let contract = options.contract.as_ref().map(|file| file.read()).transpose()?;
        let inventory = Inventory::default();
        Ok(Self { options, secrets, contract, inventory, checked: Vec::new(), refused: Vec::new(), gap: None })
    }

    /// Takes the lists that the cases have read. It reads the others only if the user has asked for these checks.
    pub async fn record(&mut self, run: &RevisionRun<'_>, host: &Host) {
        let is_named = checks().any(|check| any_matches(&self.options.selection.only, check.id));
        if is_named || self.contract.is_some() || !self.options.hosts.is_empty() {
            let round = Round::sequential(run, host, Pace::ByRequest);
            for list in RECORDED {
                _ = fact(list.method, &round, &Sender::default()).await;
            }
            round.close().await;
        }
        let known = |name| run.known(name);
        let read = |list: &List| {
            let is_complete = known(list.method)?["complete"] == true;
            run.listed.borrow().get(list.method).filter(|_| is_complete).cloned()
        };
        let lists = RECORDED.map(|list| if run.declares(list.capability) { read(list) } else { Some(Rc::default()) });
        let revision = run.results.revision;
        self.add(revision, &run.opening, lists.each_ref().map(|list| list.as_deref().map(items)));
        let [tools, ..] = lists;
        self.checked.push(Checked {
            revision,
            transport: run.results.transport,
            opening: run.opening.clone(),
            tools,
            calls: known("calls"),
            start: run.is_stdio().then(|| run.shared.client.timeouts.startup()),
        });
    }

    fn add(&mut self, revision: Revision, opening: &Value, lists: [Option<&[Value]>; 3]) {
        let record = |at: usize| Offer::items(RECORDED[at], lists[at]?, self.secrets);
        // Most servers list the same tools in each revision, and they may be many.
        let same = self.checked.iter().find(|checked| checked.tools.as_deref().map(items) == lists[0]);
        let tools = same.map_or_else(|| record(0), |checked| self.inventory.0[&checked.revision].tools.clone());
        let [prompts, templates] = [1, 2].map(record);
        self.inventory.0.insert(revision, Offer { tools, prompts, templates, ..Offer::of(opening, self.secrets) });
    }

    /// A contract is about every revision, so those in which no case ran are opened and listed too, one at a time.
    pub async fn record_other_revisions(&mut self, shared: &Shared<'_>, host: &mut Host) {
        let Options { revisions: asked, selection, .. } = self.options;
        let promised = Vec::from_iter(self.contract.iter().flat_map(|contract| contract.0.keys().copied()));
        // The command that repeats this finding names a stateless revision.
        let needs_legacy = selection.only.iter().any(|id| id == "hosts/legacy-revision");
        let is_asked = |it: &Revision| self.contract.is_some() && (asked.is_empty() || asked.contains(it));
        let mut others = Revision::ALL.to_vec();
        others
            .retain(|it| (needs_legacy || promised.contains(it) || is_asked(it)) && !self.inventory.0.contains_key(it));
        if others.is_empty() {
            return;
        }
        for revision in others {
            match discover(&shared.client, host, &Wanted::new(&[revision])).await {
                Ok(opened) => {
                    for OpenConnection { connection, opening } in opened {
                        let mut lists = [None, None, None];
                        for (list, items) in RECORDED.iter().zip(&mut lists) {
                            let is_declared = declares(&opening.result["capabilities"], list.capability);
                            *items = if is_declared { connection.list(list).await } else { Some(Vec::new()) };
                        }
                        connection.close().await;
                        self.add(revision, &opening.result, lists.each_ref().map(Option::as_deref));
                    }
                }
                Err(error) if error.is_refusal => self.refused.push(revision),
                Err(error) if promised.contains(&revision) => {
                    self.gap = Some(format!("{revision} could not be opened: {error}"))
                }
                Err(_) => {}
            }
        }
        // No case ran in those revisions, so what the monitors saw there is no part of this run.
        let is_checked = |verdict: &Verdict| self.checked.iter().any(|it| it.revision == verdict.revision);
        shared.client.verdicts.lock().unwrap().retain(is_checked);
    }

    /// Adds the inventory and its verdicts to a run whose cases are done, and writes the contract if that was asked for.
    pub fn finish(mut self, run: &mut Run, has_built_in: bool) -> Result<()> {
        let Options { selection, hosts: chosen, contract: file, .. } = self.options;
        run.revisions_not_spoken.extend(&self.refused);
        run.revisions_not_spoken.retain(|revision| !self.inventory.0.contains_key(revision));
        run.revisions_not_spoken.sort();
        run.revisions_not_spoken.dedup();

        let mut verdicts = self.judge_hosts(&run.revisions_not_spoken);
        verdicts.retain(|it| {
            !chosen.is_empty() || (selection.names(&it.id) && (has_built_in || !selection.only.is_empty()))
        });
        let mut judged = self.judge_contract();
        if self.contract.is_none() {
            judged.retain(|it| any_matches(&selection.only, &it.id));
        }
        verdicts.extend(judged);
        // `--only` narrows these checks if it names one of them. Otherwise it is about the cases.
        let is_narrowed = checks().any(|check| any_matches(&selection.only, check.id));
        verdicts.retain(|it| !selection.skips(&it.id) && (!is_narrowed || selection.names(&it.id)));
        verdicts.append(&mut run.results);
        run.results = consolidate(verdicts);
        for verdict in &mut run.results {
            hosts::describe(verdict);
            hosts::enforce(verdict, chosen);
        }

        run.inventory = std::mem::take(&mut self.inventory);
        let Some(file) = file else { return Ok(()) };
        let lists = run.inventory.0.iter().flat_map(|(revision, offer)| offer.lists().map(|list| (revision, list)));
        let is_needed =
            |revision| file.update || self.contract.as_ref().is_some_and(|old| old.0.contains_key(revision));
        let unread = lists.into_iter().find(|(revision, (_, items))| items.is_none() && is_needed(revision));
        let gap = self.gap.or(unread
            .map(|(revision, (list, _))| format!("the {list} of {revision} could not be listed, or are too large")));
        let verb = if file.update { "written" } else { "compared" };
        if let Some(gap) = gap.filter(|_| file.update || run.status() != Status::Failed) {
            run.no_verdict.get_or_insert(format!("the contract cannot be {verb}, since {gap}"));
        }
        if file.update && run.status() != Status::NoVerdict { file.write(&run.inventory) } else { Ok(()) }
    }

    fn judge_hosts(&self, not_spoken: &[Revision]) -> Vec<Verdict> {
        let has_legacy = self.inventory.0.keys().any(|revision| !revision.is_modern());
        let lacks_legacy = Revision::ALL.iter().all(|revision| revision.is_modern() || not_spoken.contains(revision));
        let judge = |checked: &Checked| {
            let calls = checked.calls.as_deref().map(items).unwrap_or_default();
            let lengths =
                calls.iter().filter(|call| call["request"]["method"] == "tools/call" && call["works"] == true);
            let observed = Observed {
                instructions: checked.opening["instructions"].as_str().unwrap_or_default(),
                tools: checked.tools.as_deref().map(items),
                result_lengths: lengths
                    .filter_map(|call| call["request"]["params"]["name"].as_str().zip(call["characters"].as_u64()))
                    .collect(),
                start: checked.start,
                speaks_legacy: (has_legacy || lacks_legacy).then_some(has_legacy),
            };
            hosts::judge(&observed, checked.revision, checked.transport)
        };
        self.checked.iter().flat_map(judge).collect()
    }

    fn judge_contract(&self) -> Vec<Verdict> {
        let checks: BTreeMap<_, _> = contract::checks().map(|check| (check.id, check)).collect();
        let verdict = |id, checked: &Checked, outcome, message: &str| {
            Verdict::new(&checks[id], outcome, checked.revision, checked.transport, message.to_owned())
        };
        let is_update = self.options.contract.as_ref().is_some_and(|file| file.update);
        let (outcome, message) = match &self.contract {
            None => (Outcome::Skip, "it needs `--contract`"),
            Some(_) => (Outcome::Pass, if is_update { "recorded" } else { "held" }),
        };
        let mut usual = BTreeMap::new();
        for (id, checked) in checks.keys().flat_map(|id| self.checked.iter().map(move |checked| (*id, checked))) {
            usual.insert((id, checked.revision), verdict(id, checked, outcome, message));
        }
        let contract = self.contract.as_ref().filter(|contract| !contract.is_empty());
        let changes = contract.map(|old| contract::compare(old, &self.inventory, &self.refused)).unwrap_or_default();
        // A subject has one verdict. The changes come with the worst first.
        let mut findings = BTreeMap::<_, Verdict>::new();
        for Change { id, subject, outcome, mut message, revisions, before, after } in changes {
            let mut places: Vec<_> = self.checked.iter().filter(|it| revisions.contains(&it.revision)).collect();
            if places.is_empty() {
                places.extend(self.checked.iter().max_by_key(|checked| checked.revision));
                if !revisions.is_empty() {
                    let names: Vec<_> = revisions.iter().map(|revision| revision.as_str()).collect();
                    message = format!("In {}: {message}", names.join(", "));
                }
            }
            for checked in places {
                usual.remove(&(id, checked.revision));
                let outcome = if is_update { outcome.min(Outcome::Note) } else { outcome };
                let new = || Verdict { subject: Some(subject.clone()), ..verdict(id, checked, outcome, "") };
                let finding = findings.entry((id, checked.revision, subject.clone())).or_insert_with(new);
                finding.message = format!("{} {message}", finding.message).trim_start().to_owned();
                finding.expected = finding.expected.take().or(before.clone());
                finding.actual = finding.actual.take().or(after.clone());
            }
        }
        usual.into_values().chain(findings.into_values()).collect()
    }
}
