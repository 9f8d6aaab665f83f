//! The queue between the relay and the thread that judges. Adding to it never waits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use bytes::Bytes;
use tokio::sync::oneshot;

use super::decode::Decoder;
use super::judge::Judge;
use super::route::Router;
use super::{Record, say, trace};
use crate::verdict::{Run, Secrets};
use crate::wire::{Body, Event, Exchange, Side};

/// How far the judge may fall behind.
const MAX_BACKLOG_BYTES: usize = 256 << 20;
/// About what an entry of the queue takes besides its bytes.
const ENTRY_BYTES: usize = 1024;
/// A host that has asked for the end will not wait long.
const LAST_CHANCE: Duration = Duration::from_secs(1);

/// What a relay saw pass.
pub(super) enum Piece {
    /// A head, or the end of a stream.
    Whole(Body),
    Chunk(Bytes),
    /// The body of an HTTP request is complete.
    Posted,
}

enum Entry {
    Piece { at: Duration, from: Side, exchange: Option<Exchange>, piece: Piece, weight: usize },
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
pub struct Feed {
    began: Instant,
    queue: Sender<Entry>,
    shared: Arc<Shared>,
}

impl Feed {
    /// To be called before the piece is passed on, or its answer could be seen first.
    pub(super) fn push(&self, from: Side, exchange: Option<Exchange>, piece: Piece) {
        if self.shared.is_closed.load(Relaxed) {
            return;
        }
        let weight = ENTRY_BYTES + if let Piece::Chunk(bytes) = &piece { bytes.len() } else { 0 };
        if self.shared.backlog.fetch_add(weight, Relaxed) > MAX_BACKLOG_BYTES {
            self.shared.is_closed.store(true, Relaxed);
            _ = self.queue.send(Entry::Overflow);
        } else {
            _ = self.queue.send(Entry::Piece { at: self.began.elapsed(), from, exchange, piece, weight });
        }
    }
}

/// The thread that judges.
pub struct Observer {
    pub feed: Feed,
    run: oneshot::Receiver<Run>,
}

impl Observer {
    /// `endpoint` is the path at which an HTTP server speaks MCP.
    pub fn start(address: String, endpoint: &str, trace: Option<&Path>, secrets: &Secrets) -> Result<Self> {
        let run = Run::begin(address);
        let trace = trace.map(|path| trace::Writer::create(path, &run, secrets)).transpose()?;
        let ((queue, entries), (done, finished)) = (channel(), oneshot::channel());
        let feed = Feed { began: Instant::now(), queue, shared: Arc::default() };
        let (shared, secrets, mut router) = (Arc::clone(&feed.shared), secrets.clone(), Router::new(endpoint));
        std::thread::Builder::new().name("judge".into()).stack_size(8 << 20).spawn(move || {
            let mut judge = Judge::new(run, trace, secrets);
            let outcome = catch_unwind(AssertUnwindSafe(|| observe(entries, &shared, &mut router, &mut judge)));
            shared.is_closed.store(true, Relaxed);
            let trouble =
                outcome.map_or(Some("of a bug in mcproof".into()), |outcome| Some(outcome.err()?.to_string()));
            if let Some(trouble) = trouble {
                say(&format!("traffic still passes, but is no longer judged, because {trouble}"));
                judge.take(Record::Stopped(trouble));
            }
            _ = done.send(judge.finish());
        })?;
        Ok(Self { feed, run: finished })
    }

    /// Judges what is left, unless that takes long after `hurry` has completed.
    pub async fn finish(mut self, hurry: impl Future<Output = ()>) -> Result<Run> {
        _ = self.feed.queue.send(Entry::Last);
        let late = async {
            hurry.await;
            tokio::time::sleep(LAST_CHANCE).await;
            self.feed.shared.is_late.store(true, Relaxed);
            std::future::pending().await
        };
        tokio::select! {
            run = &mut self.run => run.ok().context("a bug in mcproof lost the results"),
            never = late => never,
        }
    }
}

fn observe(entries: Receiver<Entry>, shared: &Shared, router: &mut Router, judge: &mut Judge) -> Result<()> {
    let mut decoder = Decoder::default();
    loop {
        let entry = entries.try_recv().or_else(|_| {
            judge.flush();
            entries.recv()
        });
        match entry {
            Ok(Entry::Last) | Err(_) => return Ok(()),
            Ok(Entry::Overflow) => bail!("judging fell {} MiB behind the traffic", MAX_BACKLOG_BYTES >> 20),
            Ok(_) if shared.is_late.load(Relaxed) => bail!("mcproof was told to end before it had caught up"),
            Ok(Entry::Piece { at, from, exchange, piece, weight }) => {
                shared.backlog.fetch_sub(weight, Relaxed);
                if matches!(&piece, Piece::Whole(Body::Request(head)) if !router.concerns(head)) {
                    continue;
                }
                let mut emit = |body| router.route(Event::new(at, from, exchange, body), &mut |r| judge.take(r));
                decoder.decode(from, exchange, piece, &mut emit)?;
            }
        }
    }
}
