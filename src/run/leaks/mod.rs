//! Finds out whether a launched server keeps something for each request that it has finished, or session that has ended.

mod trend;

use std::sync::Arc;
use std::time::{Duration, Instant};

use http::Method;
use serde_json::{Value, json};

use crate::peer::{Connection, Outgoing, Sender, Setup};
use crate::system::Usage;
use crate::transport::{Host, Shutdown};
pub use trend::{MIN_SAMPLES, Sample, trend};

/// The first batch. Each further one is as large as all before it, and is sent only if the last one left something.
const FIRST_BATCH: u64 = 4;
/// A probe ends early once it has cost the server this much memory, or the run this much time.
const MAX_MEMORY: u64 = 512 << 20;
const MAX_TIME: Duration = Duration::from_secs(4);
const LARGEST_POOL: u64 = 150;
/// How long a server may take to let go.
const RELEASE_TIME: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
pub enum Resource {
    #[strum(to_string = "processes")]
    Processes,
    #[strum(to_string = "open files")]
    Files,
    #[strum(to_string = "memory")]
    Memory,
}

impl Resource {
    /// A process also has files and memory, so the first that grows is the cause.
    pub const ALL: [Self; 3] = [Self::Processes, Self::Files, Self::Memory];
    /// Those of which a short probe can tell.
    pub const COUNTED: [Self; 2] = [Self::Processes, Self::Files];

    pub fn of(self, usage: Usage) -> u64 {
        match self {
            Self::Processes => usage.processes,
            Self::Files => usage.files,
            Self::Memory => usage.memory,
        }
    }

    pub fn growth(self, before: Usage, after: Usage) -> u64 {
        self.of(after).saturating_sub(self.of(before))
    }

    /// An amount of it, such as "12 processes".
    pub fn show(self, amount: u64) -> String {
        if self == Self::Memory { format!("{} MiB of memory", amount >> 20) } else { format!("{amount} {self}") }
    }

    /// Whether this is about as much as so many repetitions would leave if each leaked.
    fn is_kept(self, growth: u64, repetitions: u64) -> bool {
        growth >= if self == Self::Memory { repetitions * (400 << 10) } else { repetitions / 2 }
    }

    /// Whether by now a pool would be full, and a garbage collector would have run.
    fn is_conclusive(self, growth: u64, repetitions: u64) -> bool {
        match self {
            Self::Processes => repetitions >= 64,
            // Many for each repetition would reach the usual limit of 1,024.
            Self::Files => repetitions >= 256 || (growth >= 256 && repetitions >= 64),
            Self::Memory => repetitions >= 512,
        }
    }
}

/// What is repeated.
pub enum Load {
    /// A template, and how a finding calls it.
    Request(Value, String),
    Session,
}

pub struct Leak {
    pub resource: Resource,
    pub kept: u64,
    /// Such as "64 ended sessions".
    pub after: String,
}

pub struct Probe<'a> {
    pub host: &'a Host,
    pub connection: &'a Arc<Connection>,
    pub sender: &'a Sender,
}

impl Probe<'_> {
    pub fn usage(&self) -> Option<Usage> {
        self.connection.process()?.usage()
    }

    /// The loads that every server takes.
    pub fn basic_loads(&self) -> Vec<Load> {
        let method = self.connection.revision().liveness_method();
        let request = Load::Request(json!({"method": method}), method.to_owned());
        [request].into_iter().chain(self.host.process().map(|_| Load::Session)).collect()
    }

    /// Gives nothing unless the request was answered, or the session was ended.
    pub async fn apply(&self, load: &Load) -> Option<()> {
        if let Load::Request(template, _) = load {
            let request = self.connection.request(template.clone(), self.sender);
            let mut call = self.connection.send(request).await.ok()?;
            // A server with a rate limit is not loaded with more.
            return call
                .answered()
                .await
                .ok()
                .filter(|()| !self.connection.was_paused_within(self.connection.client.timeouts.full()));
        }
        let setup = Setup { listen: false, ..Setup::new(self.connection.revision()) };
        let session = Connection::dial(&self.connection.client, self.host, setup).await.ok()?;
        let end = async {
            session.open(self.sender).await.ok()?;
            if session.session_id().is_some() {
                let mut delete = session.send(Outgoing::bare(Method::DELETE, self.sender)).await.ok()?;
                delete.acknowledged().await.ok()?;
                delete.log().status().filter(|status| *status < 300)?;
            }
            Some(())
        };
        let ended = end.await;
        session.disconnect(Shutdown::default()).await;
        ended
    }

    /// Repeats a load for as long as one of the resources grows with it.
    pub async fn find_leak(&self, load: &Load, resources: &[Resource]) -> Option<Leak> {
        let began = Instant::now();
        let first = self.usage()?;
        let mut last = first;
        let mut suspects = resources.to_vec();
        let mut done = 0;
        let resource = loop {
            let batch = done.max(FIRST_BATCH);
            for _ in 0..batch {
                self.apply(load).await?;
            }
            done += batch;
            let now = self.usage()?;
            suspects.retain(|resource| resource.is_kept(resource.growth(last, now), batch));
            last = now;
            let suspect = *suspects.first()?;
            let is_costly = Resource::Memory.growth(first, now) > MAX_MEMORY;
            let is_late = began.elapsed() > MAX_TIME;
            if suspect.is_conclusive(suspect.growth(first, now), done)
                || (done >= 4 * FIRST_BATCH && (is_costly || (is_late && suspect != Resource::Memory)))
            {
                break suspect;
            } else if is_late && suspect == Resource::Memory {
                return None;
            }
        };
        let kept = self.lasting(|now| Some(resource.growth(first, now)).filter(|kept| resource.is_kept(*kept, done)));
        let after = match load {
            Load::Request(_, subject) => format!("{done} finished requests for {subject}"),
            Load::Session => format!("{done} ended sessions"),
        };
        Some(Leak { resource, kept: kept.await?, after })
    }

    /// A leak that has run into a limit grows no more. But it has left more processes than a pool has.
    pub async fn find_excess(&self) -> Option<Leak> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
        let kept = self.lasting(|now| Some(now.processes).filter(|count| *count > LARGEST_POOL.max(4 * cores))).await?;
        Some(Leak { resource: Resource::Processes, kept, after: "the requests of this run".to_owned() })
    }

    /// The amount that `kept` still gives once the server has had time to let go.
    async fn lasting(&self, kept: impl Fn(Usage) -> Option<u64>) -> Option<u64> {
        let idle = Instant::now();
        loop {
            let amount = kept(self.usage()?)?;
            if idle.elapsed() > RELEASE_TIME {
                return Some(amount);
            }
            tokio::time::sleep(RELEASE_TIME / 10).await;
        }
    }
}
