//! Limits the rate of requests to a server.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep_until};

/// Small servers have short accept queues, and a dropped connection attempt costs a second.
const MAX_AWAITED_HEADS: usize = 16;

/// Shared by all connections to one server.
#[derive(Debug)]
pub struct RateLimiter {
    interval: Duration,
    next: Mutex<Instant>,
    /// When the last pause that the server asked for ends.
    paused_until: Mutex<Option<Instant>>,
    permits: Arc<Semaphore>,
}

impl RateLimiter {
    /// `rate` is in requests a second.
    pub fn new(rate: Option<u32>) -> Self {
        Self {
            interval: rate.and_then(|rate| Duration::from_secs(1).checked_div(rate)).unwrap_or_default(),
            next: Mutex::new(Instant::now()),
            paused_until: Mutex::default(),
            permits: Arc::new(Semaphore::new(MAX_AWAITED_HEADS)),
        }
    }

    /// Waits until the rate allows another request.
    pub async fn wait(&self) {
        let now = Instant::now();
        let due = {
            let mut next = self.next.lock().unwrap();
            let due = now.max(*next);
            *next = due + self.interval;
            due
        };
        if due > now {
            sleep_until(due).await;
        }
    }

    /// Sends nothing for a while, as the server asked.
    pub fn pause(&self, length: Duration) {
        let mut next = self.next.lock().unwrap();
        *next = (Instant::now() + length).max(*next);
        *self.paused_until.lock().unwrap() = Some(*next);
    }

    /// Whether silence of this length may be down to a pause that the server asked for.
    pub fn was_paused_within(&self, span: Duration) -> bool {
        self.paused_until.lock().unwrap().is_some_and(|end| end.elapsed() < span)
    }

    /// The time between two requests.
    pub fn interval(&self) -> Duration {
        self.interval
    }

    /// To be held until the head of an HTTP response has come.
    pub async fn permit(&self) -> OwnedSemaphorePermit {
        Arc::clone(&self.permits).acquire_owned().await.expect("never closed")
    }
}
