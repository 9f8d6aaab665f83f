//! A whole run: its target, its results, and the exit status that follows from them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::advice::{Advice, Layer};
use super::inventory::Inventory;
use super::mask::Secrets;
use super::result::{Key, Outcome, Verdict};
use super::shard::Shard;
use super::tools::ToolUse;
use super::{evidence, stderr, words};
use crate::spec::Revision;

/// The version of the JSON report.
pub const FORMAT: u32 = 1;

/// An entry of the baseline that no longer matches a finding.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Stale {
    pub entry: Key,
    pub reason: String,
}

/// The implementation that was judged.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct Subject {
    /// What it calls itself.
    pub name: Option<String>,
    pub version: Option<String>,
    /// Its command line or URL.
    pub address: String,
}

impl Subject {
    /// Takes the name and version from the result of `initialize` or `server/discover`, unless they are known.
    pub fn identify(&mut self, opening: &serde_json::Value) {
        let identity = opening.get("serverInfo").unwrap_or(&opening["_meta"][crate::spec::meta::SERVER_INFO]);
        self.name = self.name.take().or(identity["name"].as_str().map(str::to_owned));
        self.version = self.version.take().or(identity["version"].as_str().map(str::to_owned));
    }
}

/// What a fuzzing campaign did.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct Fuzzing {
    pub seed: u64,
    pub inputs: u64,
    /// An input may have several.
    pub messages: u64,
    /// Messages a second, over the whole run.
    pub per_second: u64,
    /// How many kinds of response came.
    pub kinds: u64,
    /// The tools and inputs that took too long to be tried further, which is no fault.
    pub slow: Vec<String>,
    /// What else limited the campaign, such as an interruption or a list that failed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub limits: Vec<String>,
}

impl std::fmt::Display for Fuzzing {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { seed, inputs, messages, per_second, kinds, .. } = self;
        write!(f, "{inputs} inputs in {messages} messages, {per_second} a second, drew {kinds} kinds of response")?;
        write!(f, " (--seed {seed}).")
    }
}

/// Everything that one invocation of mcproof found out about one target.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct Run {
    /// The version of this format. Fields may be added without a change of it.
    pub format: u32,
    /// The version of mcproof that made it.
    pub mcproof: String,
    pub target: Subject,
    /// What `--label` says about the target, such as its SDK and that SDK's version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The arguments that run it again, from the verb on, without those that select checks or reports.
    pub arguments: Vec<String>,
    /// An RFC 3339 time.
    pub started: String,
    pub seconds: f64,
    /// Whether warnings fail the run.
    pub strict: bool,
    /// The part of the work that this run did, if it did not do it all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Only some of the checks were meant to run: a selection, a replay, or whatever fuzzing or watching came upon.
    /// So the absence of a finding does not show that it is gone.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// The options that chose among the checks and revisions, such as `--only tools/*`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub selection: Vec<String>,
    /// The layers to which the results are limited, if they are.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Layer>,
    /// The revisions that the run would have checked, but that the target does not speak.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub revisions_not_spoken: Vec<Revision>,
    /// What the target did that held the run back, such as limiting the rate of requests or refusing a revision.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub limits: Vec<String>,
    /// The file that stands for the target, relative to its repository: its script, or the config file that names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Why there is no verdict, if there is none. The results that were reached still stand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_verdict: Option<String>,
    /// Each tool that the server listed, by name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<ToolUse>,
    /// What a server that does not speak 2026-07-28 has to change to get there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub upgrade: Vec<String>,
    /// The tools that the call policy kept mcproof from calling.
    pub tools_left_alone: Vec<String>,
    /// The tools that could be called only because they were recognised as the official fixtures.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fixtures: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fuzzing: Option<Fuzzing>,
    /// The text of each case that a campaign wrote, by the path that a finding's `reproducer` names.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub reproducers: BTreeMap<String, String>,
    /// The entries of the baseline that have to go. They fail the run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stale: Vec<Stale>,
    pub results: Vec<Verdict>,
    /// What a server offers, by revision. `mcproof report --diff` compares it.
    #[serde(skip_serializing_if = "Inventory::is_empty")]
    pub inventory: Inventory,
}

/// The exit status of the process.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    BadUsage = 2,
    NoVerdict = 3,
}

impl Run {
    pub fn begin(address: String) -> Self {
        Self {
            format: FORMAT,
            mcproof: env!("CARGO_PKG_VERSION").to_owned(),
            target: Subject { address, ..Subject::default() },
            started: humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string(),
            ..Self::default()
        }
    }

    /// Works out `revisions_not_spoken` from all results, before any are left out. With no revision `wanted`, a run
    /// checks the newest of each era, so it says nothing about those older than one that it checked.
    pub fn note_revisions(&mut self, wanted: &[Revision], results: &[Verdict]) {
        let is_missing = |revision: &Revision| {
            let spoken = results.iter().map(|verdict| verdict.revision);
            let mut same_era = spoken.filter(|spoken| spoken.is_modern() == revision.is_modern());
            match wanted {
                [] => same_era.all(|spoken| spoken < *revision),
                _ => wanted.contains(revision) && same_era.all(|spoken| spoken != *revision),
            }
        };
        self.revisions_not_spoken =
            Revision::ALL.into_iter().filter(|it| !results.is_empty() && is_missing(it)).collect();
    }

    /// Adds to each finding its layer, what it does to users, its fix, and the SDKs that have it too.
    pub fn advise(&mut self) {
        self.results.iter_mut().for_each(Verdict::advise);
    }

    /// Keeps the results of these layers, or of all if there is none. An error of mcproof's own always stays.
    pub fn limit_to(&mut self, layers: &[Layer]) {
        if layers.is_empty() {
            return;
        }
        self.results.retain(|verdict| verdict.outcome == Outcome::Error || layers.contains(&verdict.layer()));
        let is_kept = |layer: &Layer| self.layers.is_empty() || self.layers.contains(layer);
        self.layers = BTreeSet::from_iter(layers.iter().copied().filter(is_kept)).into_iter().collect();
        // A saved run may have had its baseline applied to the other layers.
        self.stale.retain(|stale| Advice::of(&stale.entry.id).is_none_or(|advice| layers.contains(&advice.layer)));
    }

    /// Leaves what the target does, without what its project makes of that, so that runs compare fairly.
    pub fn forget_baseline_and_strict(&mut self) {
        self.strict = false;
        self.stale.clear();
        for verdict in &mut self.results {
            verdict.excused = false;
        }
    }

    /// How many results have this outcome. A finding has a result for each revision and subject.
    pub fn count(&self, outcome: Outcome) -> usize {
        self.results.iter().filter(|verdict| verdict.outcome == outcome).count()
    }

    pub fn is_failed_by(&self, verdict: &Verdict) -> bool {
        !verdict.excused && (verdict.outcome == Outcome::Fail || (self.strict && verdict.outcome == Outcome::Warn))
    }

    /// Puts everything in an order that does not depend on which answer came first.
    pub fn sort(&mut self) {
        self.results.sort_by(|a, b| (a.position(), &a.subject).cmp(&(b.position(), &b.subject)));
        self.tools_left_alone.sort();
        self.tools_left_alone.dedup();
    }

    /// Masks the secrets, and what may be one, in every text that may quote the target.
    pub fn mask(&mut self, secrets: &Secrets) {
        for text in self.texts() {
            *text = secrets.mask_with_signatures(text);
            if !evidence::reveals_content() {
                stderr::rewrite(text, words::readable);
            }
        }
        for error in self.tool_errors().filter(|_| !evidence::reveals_content()) {
            *error = words::readable(error);
        }
    }

    /// The run as files hold it: they get uploaded, so they keep less of the target's standard error than the screen.
    pub fn for_upload(&self) -> Self {
        let mut run = self.clone();
        for text in run.texts() {
            stderr::rewrite(text, words::harmless);
        }
        for error in run.tool_errors() {
            *error = words::harmless(error);
        }
        for verdict in &mut run.results {
            verdict.evidence.retain(|evidence| !evidence.is_revealed());
        }
        run
    }

    fn tool_errors(&mut self) -> impl Iterator<Item = &mut String> {
        self.tools.iter_mut().filter_map(|tool| tool.error.as_mut())
    }

    fn texts(&mut self) -> Vec<&mut String> {
        let Subject { name, version, address } = &mut self.target;
        let mut texts: Vec<_> = [name, version, &mut self.no_verdict].into_iter().flatten().collect();
        texts.push(address);
        texts.extend(&mut self.tools_left_alone);
        texts.extend(&mut self.limits);
        texts.extend(self.tools.iter_mut().flat_map(|tool| [&mut tool.name].into_iter().chain(&mut tool.error)));
        texts.extend(self.stale.iter_mut().filter_map(|stale| stale.entry.subject.as_mut()));
        texts.extend(self.fuzzing.iter_mut().flat_map(|fuzzing| fuzzing.slow.iter_mut().chain(&mut fuzzing.limits)));
        texts.extend(&mut self.fixtures);
        texts.extend(self.reproducers.values_mut());
        for Verdict { subject, message, expected, actual, evidence, symptoms, .. } in &mut self.results {
            texts.extend(symptoms.iter_mut().flat_map(|it| it.subject.iter_mut().chain([&mut it.message])));
            texts.push(message);
            texts.extend([subject, expected, actual].into_iter().flatten());
            texts.extend(evidence.iter_mut().map(|evidence| &mut evidence.text));
        }
        texts
    }

    pub fn status(&self) -> Status {
        let tested = self.results.iter().any(|verdict| verdict.outcome >= Outcome::Pass);
        if self.no_verdict.is_some() || !tested || self.count(Outcome::Error) > 0 {
            Status::NoVerdict
        } else if !self.stale.is_empty() || self.results.iter().any(|verdict| self.is_failed_by(verdict)) {
            Status::Failed
        } else {
            Status::Passed
        }
    }
}
