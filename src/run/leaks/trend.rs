//! Tells a leak from warm-up and from a lazy garbage collector, in samples that were taken at even intervals.

use super::{Leak, Resource};
use crate::system::Usage;

pub const MIN_SAMPLES: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub usage: Usage,
    /// How many sessions the server had begun, which a campaign does not all end.
    pub sessions: u64,
    pub inputs: u64,
}

/// The resource that has grown steadily in each quarter of the samples, after the first, which is warm-up.
pub fn trend(samples: &[Sample]) -> Option<Leak> {
    let last = samples.last().filter(|_| samples.len() >= MIN_SAMPLES)?;
    // The last samples only show whether something is released.
    let marks = [1, 2, 3, 4].map(|quarter| (samples.len() - 2) * quarter / 4);
    let first = samples[marks[0]];
    Resource::ALL.into_iter().find_map(|resource| {
        let (least, for_a_session) = match resource {
            Resource::Processes => (8, 4),
            Resource::Files => (16, 16),
            Resource::Memory => (48 << 20, 1 << 20),
        };
        // What is released later, as by a lazy garbage collector, was not kept.
        let floors = marks.map(|mark| samples[mark..].iter().map(|it| resource.of(it.usage)).min().unwrap_or_default());
        let kept = floors[3] - floors[0];
        let is_steady = floors.windows(2).all(|pair| pair[1] - pair[0] >= least.max(kept / 6));
        let sessions = last.sessions - first.sessions;
        let has_processes_for_sessions =
            sessions > 0 && resource != Resource::Processes && Resource::Processes.growth(first.usage, last.usage) > 0;
        let after = format!("{} inputs", samples[marks[3]].inputs - first.inputs);
        (is_steady && kept > sessions * for_a_session && !has_processes_for_sessions).then_some(Leak {
            resource,
            kept,
            after,
        })
    })
}
