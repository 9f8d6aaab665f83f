//! Keeps the load on a server polite.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep_until};

/// Small servers have short accept queues, and a dropped connection attempt costs a second.
const MAX_AWAITED_HEADS: usize = 16;

/// Shared by all connections to one server.
#[derive(Debug)]
pub struct Pace {
    interval: Duration,
    next: Mutex<Instant>,
    /// When the last pause that the server asked for ends.
    held: Mutex<Option<Instant>>,
    slots: Arc<Semaphore>,
}

impl Pace {
    /// `rate` is in requests a second.
    pub fn new(rate: Option<u32>) -> Self {
        Self {
            interval: rate.and_then(|rate| Duration::from_secs(1).checked_div(rate)).unwrap_or_default(),
            next: Mutex::new(Instant::now()),
            held: Mutex::default(),
            slots: Arc::new(Semaphore::new(MAX_AWAITED_HEADS)),
        }
    }

    /// Waits until the rate allows another request.
    pub async fn turn(&self) {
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
    pub fn hold(&self, pause: Duration) {
        let mut next = self.next.lock().unwrap();
        *next = (Instant::now() + pause).max(*next);
        *self.held.lock().unwrap() = Some(*next);
    }

    /// Whether silence of this length may be down to a pause that the server asked for.
    pub fn was_held_within(&self, span: Duration) -> bool {
        self.held.lock().unwrap().is_some_and(|end| end.elapsed() < span)
    }

    /// The time between two requests.
    pub fn interval(&self) -> Duration {
        self.interval
    }

    /// To be held until the head of an HTTP response has come.
    pub async fn slot(&self) -> OwnedSemaphorePermit {
        Arc::clone(&self.slots).acquire_owned().await.expect("never closed")
    }
}
