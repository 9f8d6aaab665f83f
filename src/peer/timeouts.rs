//! How long to wait, scaled by how fast the server has been.

use std::sync::OnceLock;
use std::time::Duration;

use crate::transport::STARTUP_LIMIT;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const DEFAULT_IDLE_START: Duration = Duration::from_secs(30);
const DEFAULT_TOOL_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub struct Timeouts {
    /// The user's own limit, if any.
    timeout: Option<Duration>,
    startup: OnceLock<Duration>,
    round_trip: OnceLock<Duration>,
}

impl Timeouts {
    pub fn new(timeout: Option<Duration>) -> Self {
        Self { timeout, ..Self::default() }
    }

    pub(super) fn record_startup(&self, took: Duration) {
        _ = self.startup.set(took);
    }

    pub(super) fn record_round_trip(&self, took: Duration) {
        _ = self.round_trip.set(took);
    }

    /// How long the server took to start and give its first answer.
    pub fn startup(&self) -> Duration {
        self.startup.get().copied().unwrap_or_default()
    }

    pub fn round_trips(&self, count: u32) -> Duration {
        self.round_trip.get().copied().unwrap_or_default() * count
    }

    /// For a request that makes the server work.
    pub fn full(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    /// For a tool. One that takes longer is not at fault, only too slow to check.
    pub fn tool(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TOOL_TIME)
    }

    /// For a request that takes no work, from the moment that the server has nothing else to do.
    pub fn quick(&self) -> Duration {
        self.timeout.unwrap_or((Duration::from_secs(2) + self.round_trips(20)).min(DEFAULT_TIMEOUT))
    }

    /// For the first answer of a server that is not working on anything. It may be waiting for a backend.
    pub fn idle_start(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_IDLE_START)
    }

    /// For the first answer on a connection.
    pub fn first(&self) -> Duration {
        self.startup.get().map_or(self.timeout.unwrap_or(STARTUP_LIMIT), |took| self.quick() + *took * 5)
    }

    /// For a message that a later request has overtaken.
    pub fn grace(&self) -> Duration {
        (Duration::from_millis(150) + self.round_trips(2)).min(self.quick())
    }
}
