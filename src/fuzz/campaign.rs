//! What a campaign is given, whichever side it is against.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio_util::sync::CancellationToken;

use super::reproducer;
use crate::run::Options;
use crate::verdict::{Fuzzing, Outcome, Run, Secrets, Verdict, counted, fold};

/// The least time for shrinking, and the number of starts of the target that it must allow.
const SHRINK_TIME: Duration = Duration::from_secs(4);
const SHRINK_STARTS: u32 = 12;

#[derive(Debug, Clone)]
pub struct Plan {
    /// How long inputs are sent. What has gone wrong by then is still traced.
    pub time: Duration,
    /// How many inputs each connection gets at most.
    pub inputs: Option<u64>,
    pub seed: u64,
    /// Folders of further messages, one a file.
    pub corpus: Vec<PathBuf>,
    /// Where reproducers are written.
    pub findings: PathBuf,
}

impl Plan {
    /// What a long campaign can spare for each stage of tracing a finding.
    pub(super) fn spare_time(&self) -> Duration {
        self.time / 10
    }

    /// How long to shrink an input for a target that takes this long to start.
    pub(super) fn shrink_time(&self, startup: Duration) -> Duration {
        SHRINK_TIME.max(self.spare_time()).max(startup * SHRINK_STARTS)
    }
}

impl<T> Campaign<'_, T> {
    pub(super) async fn unless_interrupted<R>(&self, work: impl Future<Output = Result<R>>) -> Result<R> {
        self.interrupt.run_until_cancelled(work).await.context("interrupted")?
    }

    /// Writes a reproducer, and gives the verdict that points to it.
    pub(super) fn save(&self, verdict: &Verdict, render: impl Fn(&str) -> String) -> Verdict {
        reproducer::save(verdict, &self.plan.findings, self.secrets, render)
    }

    /// Says what limited the campaign. With no failure found, one that was cut short or starved has no verdict.
    /// `enough` is the least number of inputs on which a pass can rest.
    pub(super) fn conclude(
        &self,
        mut run: Run,
        began: Instant,
        outcome: Result<()>,
        mut fuzzing: Fuzzing,
        enough: u64,
        triage: Duration,
    ) -> Run {
        (run.results, run.seconds) = (fold(run.results, |_| false), began.elapsed().as_secs_f64());
        (fuzzing.seed, fuzzing.per_second) = (self.plan.seed, (fuzzing.messages as f64 / run.seconds) as u64);
        if triage > self.plan.time / 2 {
            fuzzing.limits.push(format!("{triage:.0?} went into tracing what looked like faults"));
        }
        let reason = match outcome {
            Err(error) => Some(format!("{error:#}")),
            _ if self.interrupt.is_cancelled() => {
                Some(format!("interrupted after {:.0} s of {:.0?}", run.seconds, self.plan.time))
            }
            _ if fuzzing.inputs >= enough.min(self.plan.inputs.unwrap_or(enough)) => None,
            _ => Some(format!("only {} could be sent; allow more --time", counted(fuzzing.inputs as usize, "input"))),
        };
        // A target that cannot go on has no more to show, but what it has shown stands.
        if run.count(Outcome::Fail) > 0 {
            fuzzing.limits.extend(reason)
        } else {
            run.no_verdict = reason
        }
        Run { fuzzing: Some(fuzzing), partial: true, ..run }
    }
}

/// `T` is a server's [`Target`](crate::transport::Target), or a client's [`ClientCommand`](crate::run::client::ClientCommand).
pub struct Campaign<'a, T> {
    pub target: &'a T,
    pub plan: &'a Plan,
    pub options: &'a Options,
    pub secrets: &'a Secrets,
    /// Is told how many inputs have been sent, and how many findings there are.
    pub on_progress: &'a dyn Fn(u64, usize),
    /// Ends the campaign early, with what has been found so far.
    pub interrupt: &'a CancellationToken,
}
