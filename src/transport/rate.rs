//! Limits the rate of requests to a server, and lowers it when the server asks for that.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep, sleep_until};

/// Small servers have short accept queues, and a dropped connection attempt costs a second.
const MAX_AWAITED_HEADS: usize = 16;
/// A refusal doubles the time between two requests, within these bounds.
const SLOWED: [Duration; 2] = [Duration::from_millis(10), Duration::from_secs(1)];
/// So far and no further for a refusal between two requests that were accepted, which may come at any rate.
const SLOWED_BY_ONE: Duration = Duration::from_millis(40);
/// Each request shortens it again by a hundredth, or by its share of this time.
const RECOVERY: Duration = Duration::from_secs(4);
/// Timers are no finer than this.
const TICK: Duration = Duration::from_millis(1);
const MAX_RETRIES: u32 = 10;
/// A request that is refused more often than this may be refused for what it is, and slows no other down.
const SLOWING_RETRIES: u32 = 3;
/// The pause before a retry doubles within these bounds, unless the server names one.
const BACK_OFF: [Duration; 2] = [Duration::from_millis(50), Duration::from_millis(500)];
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(60);
/// A server that has refused every request for this long has a quota that is used up.
const EXHAUSTED_AFTER: Duration = Duration::from_secs(5);

/// Shared by all connections to one server.
#[derive(Debug)]
pub struct RateLimiter {
    /// The time between two requests that the user asked for.
    least_interval: Duration,
    pace: Mutex<Pace>,
    /// Without a rate or a refusal, a request takes no lock.
    is_paced: AtomicBool,
    /// Each request that is waiting to be sent again holds a clone.
    retrying: Arc<()>,
    queue: tokio::sync::Mutex<()>,
    permits: Arc<Semaphore>,
}

#[derive(Debug)]
struct Pace {
    interval: Duration,
    next: Instant,
    slowed_at: Option<Instant>,
    /// When a request was last sent again.
    retried_at: Option<Instant>,
    /// The first refusal since a request was last accepted.
    refused_since: Option<Instant>,
    is_exhausted: bool,
    /// A request that was refused has been accepted later.
    has_helped: bool,
}

/// The attempts at one request.
#[derive(Debug)]
pub struct Retries {
    count: u32,
    sent: Instant,
    /// The time between two requests before this one first lengthened it.
    interval_before: Option<Duration>,
}

impl Retries {
    pub fn since(sent: Instant) -> Self {
        Self { count: 0, sent, interval_before: None }
    }
}

impl Default for RateLimiter {
    fn default() -> Self {
        Self::new(None)
    }
}

impl RateLimiter {
    /// `rate` is in requests a second.
    pub fn new(rate: Option<u32>) -> Self {
        let interval = rate.and_then(|rate| Duration::from_secs(1).checked_div(rate)).unwrap_or_default();
        let (slowed_at, retried_at, refused_since, is_exhausted, has_helped) = Default::default();
        let next = Instant::now();
        Self {
            least_interval: interval,
            pace: Mutex::new(Pace { interval, next, slowed_at, retried_at, refused_since, is_exhausted, has_helped }),
            is_paced: AtomicBool::new(!interval.is_zero()),
            retrying: Arc::default(),
            queue: tokio::sync::Mutex::default(),
            permits: Arc::new(Semaphore::new(MAX_AWAITED_HEADS)),
        }
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap()
    }

    /// Waits until the rate allows another request.
    pub async fn wait(&self) {
        if !self.is_paced.load(Ordering::Relaxed) {
            return;
        }
        let _turn = self.queue.lock().await;
        while let Some(due) = self.take_turn() {
            sleep_until(due).await;
        }
    }

    /// Returns when the next request is due, if that is not now.
    fn take_turn(&self) -> Option<Instant> {
        let (mut pace, now) = (self.pace(), Instant::now());
        if pace.next > now {
            return Some(pace.next);
        }
        pace.next = pace.next.max(now - TICK * 2) + pace.interval;
        let shorter = Some(pace.interval.mul_f32(1.0 - pace.interval.div_duration_f32(RECOVERY).clamp(0.01, 0.5)))
            .filter(|shorter| *shorter > TICK);
        pace.interval = shorter.unwrap_or_default().max(self.least_interval);
        None
    }

    /// After a refusal, slows down and waits until the request may be sent again. Returns whether it is worth that.
    pub async fn back_off(&self, retries: &mut Retries, retry_after: Option<Duration>) -> bool {
        if !self.slow_down(retries, retry_after) {
            return false;
        }
        let _retrying = Arc::clone(&self.retrying);
        sleep((BACK_OFF[0] * 2u32.pow(retries.count)).min(BACK_OFF[1])).await;
        self.wait().await;
        (retries.count, retries.sent) = (retries.count + 1, Instant::now());
        self.pace().retried_at = Some(retries.sent);
        true
    }

    fn slow_down(&self, retries: &mut Retries, retry_after: Option<Duration>) -> bool {
        let (mut pace, now) = (self.pace(), Instant::now());
        self.is_paced.store(true, Ordering::Relaxed);
        let most = if pace.refused_since.is_some() { SLOWED[1] } else { SLOWED_BY_ONE.max(pace.interval) };
        let since = *pace.refused_since.get_or_insert(now);
        pace.is_exhausted |= retry_after > Some(LONGEST_RETRY_AFTER) || retries.sent > since + EXHAUSTED_AFTER;
        if pace.is_exhausted {
            pace.interval = SLOWED[0].max(self.least_interval);
            return false;
        }
        if retries.count >= MAX_RETRIES {
            pace.interval = pace.interval.min(retries.interval_before.unwrap_or(Duration::MAX));
            return false;
        }
        pace.next = pace.next.max(now + retry_after.unwrap_or_default());
        // Requests that were in flight together are refused together, and count once.
        if retries.count < SLOWING_RETRIES && pace.slowed_at.is_none_or(|at| at < retries.sent) {
            retries.interval_before.get_or_insert(pace.interval);
            pace.interval = (pace.interval * 2).clamp(SLOWED[0], most).max(self.least_interval);
            pace.slowed_at = Some(now);
        }
        true
    }

    /// Notes that the server took a request.
    pub fn accept(&self, retries: &Retries) {
        if self.is_paced.load(Ordering::Relaxed) {
            let mut pace = self.pace();
            (pace.refused_since, pace.is_exhausted) = (None, false);
            pace.has_helped |= retries.count > 0;
        }
    }

    /// Whether silence of this length may be down to a limit of the server's.
    pub fn was_paused_within(&self, span: Duration) -> bool {
        Arc::strong_count(&self.retrying) > 1 || self.pace().retried_at.is_some_and(|at| at.elapsed() < span)
    }

    /// Whether the server refuses every request, however long one waits.
    pub fn is_exhausted(&self) -> bool {
        self.pace().is_exhausted
    }

    /// Whether the server has shown a limit that slowing down stays under.
    pub fn has_slowed_down(&self) -> bool {
        self.pace().has_helped
    }

    /// The time between two requests.
    pub fn interval(&self) -> Duration {
        self.pace().interval
    }

    /// To be held until the head of an HTTP response has come.
    pub async fn permit(&self) -> OwnedSemaphorePermit {
        Arc::clone(&self.permits).acquire_owned().await.expect("never closed")
    }
}
