//! The thread that judges, and the queue that leads to it. Adding to the queue never waits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tokio::sync::oneshot;

use super::decode::{Decoders, Traffic};
use super::judge::Judge;
use super::record::{Record, warn};
use super::route::Router;
use super::trace;
use crate::system;
use crate::verdict::{Run, Secrets};
use crate::wire::{Body, Event, Exchange, Side};

/// How far the judge may fall behind.
const MAX_BACKLOG_BYTES: usize = 256 << 20;
/// About what an item of the queue takes besides its bytes.
const ITEM_BYTES: usize = 1024;
/// How long the judge has to catch up after a signal, since the host will not wait long.
const CATCH_UP_TIME: Duration = Duration::from_secs(1);

enum Item {
    Traffic { at: Duration, from: Side, exchange: Option<Exchange>, traffic: Traffic, bytes: usize },
    Exited(String),
    Overflow,
    Last,
}

#[derive(Default)]
struct Shared {
    backlog: AtomicUsize,
    is_closed: AtomicBool,
    is_late: AtomicBool,
}

#[derive(Clone)]
pub struct Queue {
    began: Instant,
    items: Sender<Item>,
    shared: Arc<Shared>,
}

impl Queue {
    /// Must be called before the traffic is passed on, or its answer could be queued first.
    pub(super) fn push(&self, from: Side, exchange: Option<Exchange>, traffic: Traffic) {
        if self.shared.is_closed.load(Relaxed) {
            return;
        }
        let bytes = ITEM_BYTES + if let Traffic::Chunk(chunk) = &traffic { chunk.len() } else { 0 };
        if self.shared.backlog.fetch_add(bytes, Relaxed) > MAX_BACKLOG_BYTES {
            self.shared.is_closed.store(true, Relaxed);
            _ = self.items.send(Item::Overflow);
        } else {
            _ = self.items.send(Item::Traffic { at: self.began.elapsed(), from, exchange, traffic, bytes });
        }
    }

    /// Reports that the server's process has ended, if it failed.
    pub fn server_exited(&self, status: ExitStatus) {
        if !status.success() && !system::was_asked_to_end(status) {
            _ = self.items.send(Item::Exited(system::describe_exit(status)));
        }
    }
}

pub struct Observer {
    pub queue: Queue,
    run: oneshot::Receiver<Run>,
}

impl Observer {
    /// `endpoint` is the path at which an HTTP server speaks MCP.
    pub fn start(address: String, endpoint: &str, trace: Option<&Path>, secrets: &Secrets) -> Result<Self> {
        let run = Run::begin(address);
        let trace = trace.map(|path| trace::Writer::create(path, &run, secrets)).transpose()?;
        let (items, queued) = channel();
        let (done, finished) = oneshot::channel();
        let queue = Queue { began: Instant::now(), items, shared: Arc::default() };
        let shared = Arc::clone(&queue.shared);
        let secrets = secrets.clone();
        let router = Router::new(endpoint);
        std::thread::Builder::new().name("judge".into()).stack_size(8 << 20).spawn(move || {
            let mut judge = Judge::new(run, trace, secrets);
            let outcome = catch_unwind(AssertUnwindSafe(|| observe(queued, &shared, router, &mut judge)));
            shared.is_closed.store(true, Relaxed);
            let reason = outcome.map_or(Some("of a bug in mcproof".into()), |outcome| Some(outcome.err()?.to_string()));
            if let Some(reason) = reason {
                warn(&format!("traffic still passes, but is no longer judged, because {reason}"));
                judge.take(Record::Stopped(reason));
            }
            _ = done.send(judge.finish());
        })?;
        Ok(Self { queue, run: finished })
    }

    /// Judges what is left in the queue, unless that takes long after `signalled` has completed.
    pub async fn finish(mut self, signalled: impl Future<Output = ()>) -> Result<Run> {
        _ = self.queue.items.send(Item::Last);
        let late = async {
            signalled.await;
            tokio::time::sleep(CATCH_UP_TIME).await;
            self.queue.shared.is_late.store(true, Relaxed);
            std::future::pending().await
        };
        tokio::select! {
            run = &mut self.run => run.ok().context("a bug in mcproof lost the results"),
            never = late => never,
        }
    }
}

fn observe(items: Receiver<Item>, shared: &Shared, mut router: Router, judge: &mut Judge) -> Result<()> {
    let mut decoders = Decoders::default();
    loop {
        let item = items.try_recv().or_else(|_| {
            judge.flush();
            items.recv()
        });
        match item {
            Ok(Item::Last) | Err(_) => return Ok(()),
            Ok(Item::Overflow) => bail!("judging fell {} MiB behind the traffic", MAX_BACKLOG_BYTES >> 20),
            Ok(_) if shared.is_late.load(Relaxed) => bail!("mcproof was told to end before it had caught up"),
            Ok(Item::Exited(how)) => judge.take(Record::Exited(how)),
            Ok(Item::Traffic { at, from, exchange, traffic, bytes }) => {
                shared.backlog.fetch_sub(bytes, Relaxed);
                if matches!(&traffic, Traffic::Event(Body::Request(head)) if !router.is_mcp(head)) {
                    continue;
                }
                decoders.decode(from, exchange, traffic, |body| {
                    router.route(Event::new(at, from, exchange, body), &mut |record| judge.take(record));
                })?;
            }
        }
    }
}
