//! Watches what a launched server holds during a campaign, and reports what keeps growing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::target::FuzzTarget;
use crate::peer::Connection;
use crate::run::leaks::{Leak, MIN_SAMPLES, Probe, Resource, Sample, trend};
use crate::spec::{Check, Level, Revision};
use crate::verdict::{Outcome, Verdict};

const FIRST_INTERVAL: Duration = Duration::from_millis(400);
/// At this many samples of a process, every other one is dropped and the interval doubles.
const MAX_SAMPLES: usize = 48;

pub fn check() -> Check<'static> {
    let about =
        "A launched server's processes, open files and memory do not grow with finished requests or ended sessions.";
    let grading =
        "Seen on Linux only. Growth that levels off or is released is no leak, and neither is what open sessions hold.";
    Check { level: Level::Should, grading: Some(grading), ..Check::must("fuzz/leak", about, vec!["robustness#leak"]) }
}

#[derive(Default)]
pub struct Growth {
    /// By the id of the process.
    series: BTreeMap<u32, (Revision, Vec<Sample>)>,
    doublings: u32,
    sampled: Option<Instant>,
    probed: Vec<(Revision, Leak)>,
}

impl Growth {
    /// Repeats plain requests and whole sessions, before any other input has had an effect.
    pub async fn probe(&mut self, target: &FuzzTarget, connection: &Arc<Connection>) {
        let probe = Probe { host: &target.host, connection, sender: &connection.sender };
        for load in probe.basic_loads() {
            if self.probed.is_empty() {
                self.probed
                    .extend(probe.find_leak(&load, &Resource::ALL).await.map(|leak| (connection.revision(), leak)));
            }
        }
    }

    /// Takes a sample of the process behind each connection, if one is due.
    pub fn sample<'a>(&mut self, connections: impl Iterator<Item = &'a Arc<Connection>>, inputs: u64) {
        if self.sampled.is_some_and(|at| at.elapsed() < FIRST_INTERVAL * (1 << self.doublings)) {
            return;
        }
        self.sampled = Some(Instant::now());
        let mut seen = Vec::new();
        for connection in connections {
            let Some(process) = connection.process().filter(|process| !seen.contains(&process.id)) else { continue };
            seen.push(process.id);
            let sessions = connection.client.sessions.load(Ordering::Relaxed);
            let (_, samples) = self.series.entry(process.id).or_insert((connection.revision(), Vec::new()));
            samples.extend(process.usage().map(|usage| Sample { usage, sessions, inputs }));
        }
        if seen.iter().any(|id| self.series[id].1.len() >= MAX_SAMPLES) {
            self.doublings += 1;
            for id in seen {
                self.series
                    .entry(id)
                    .and_modify(|(_, samples)| *samples = samples.iter().copied().step_by(2).collect());
            }
        }
    }

    pub fn verdict(self, target: &FuzzTarget) -> Option<Verdict> {
        let verdict = |outcome, revision, message| {
            Verdict::new(&check(), outcome, revision, target.host.address.transport(), message)
        };
        let trends = self.series.values().filter_map(|(revision, samples)| Some((*revision, trend(samples)?)));
        if let Some((revision, Leak { resource, kept, after })) = self.probed.into_iter().chain(trends).next() {
            let message =
                format!("the server kept {} after {after}, with no sign of levelling off", resource.show(kept));
            return Some(Verdict { subject: Some(resource.to_string()), ..verdict(Outcome::Warn, revision, message) });
        }
        let (revision, _) = self.series.values().find(|(_, samples)| samples.len() >= MIN_SAMPLES)?;
        Some(verdict(Outcome::Pass, *revision, "held".into()))
    }
}
