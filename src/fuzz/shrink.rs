//! Searches for the smallest input that still fails.

use std::time::{Duration, Instant};

use anyhow::Result;
use tokio_util::sync::CancellationToken;

/// `simpler` gives the candidates for an input, and `fails` tries one.
pub async fn shrink<I>(
    mut best: I,
    time: Duration,
    interrupt: &CancellationToken,
    simpler: impl Fn(&I) -> Box<dyn Iterator<Item = I> + '_>,
    mut fails: impl AsyncFnMut(&I) -> Result<bool>,
) -> Result<I> {
    let deadline = Instant::now() + time;
    // Candidates that passed mostly pass again, so each search resumes where the last one succeeded.
    let mut resume = 0;
    loop {
        let mut smaller = None;
        for (at, candidate) in simpler(&best).enumerate().skip(resume) {
            if Instant::now() > deadline || interrupt.is_cancelled() {
                break;
            }
            if fails(&candidate).await? {
                smaller = Some((at, candidate));
                break;
            }
        }
        match smaller {
            Some((at, candidate)) => (resume, best) = (at.saturating_sub(2), candidate),
            None if resume > 0 => resume = 0,
            None => return Ok(best),
        }
    }
}
