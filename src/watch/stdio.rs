//! Stands in for a stdio server: starts it, and copies both directions, each on a thread that does nothing else.
//!
//! Unlike a server that is being checked, this one belongs to the host. It keeps the host's process group and
//! standard error, gets the host's signals, and takes as long to end as it likes.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result};
use bytes::Bytes;
use tokio::process::{Child, Command};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::decode::Traffic;
use super::observer::Queue;
use crate::system::{self, Signals, Watchdog};
use crate::wire::{Body, Side};

/// How long a pipe has to be quiet to count as drained, and how long an exit may lag behind the end of the output.
const QUIET: Duration = Duration::from_millis(200);
/// How long the server's descendants have to exit by themselves, and again after SIGTERM.
const EXIT_TIME: Duration = Duration::from_secs(2);

pub struct Relay {
    /// The host has asked the server to end.
    pub signalled: CancellationToken,
    child: Child,
    signals: Signals,
    input: Pump,
    output: Pump,
    /// Stays open until the end of the output has been queued, so that the host's reaction to it comes after it.
    to_client: Option<File>,
    queue: Queue,
    mark: String,
    _watchdog: Option<Watchdog>,
}

impl Relay {
    pub fn start(words: &[String], queue: &Queue) -> Result<Self> {
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let signals = Signals::new()?;
        let (server_input, to_server) = io::pipe()?;
        let (from_server, server_output) = io::pipe()?;
        let mark = system::new_mark();
        let watchdog = Watchdog::start(&mark, Duration::ZERO);
        let child = Command::new(system::program(program))
            .args(arguments)
            .env(&mark, "1")
            .stdin(server_input)
            .stdout(server_output)
            .kill_on_drop(true)
            .spawn()
            .with_context(|| format!("cannot start `{program}`"))?;
        watchdog.as_ref().zip(child.id()).inspect(|(watchdog, id)| watchdog.watch(*id));
        let (from_client, to_client) = system::take_standard_streams()?;
        Ok(Self {
            signalled: CancellationToken::new(),
            _watchdog: watchdog,
            child,
            signals,
            input: Pump::start(from_client, to_server, Side::Client, queue.clone()),
            output: Pump::start(from_server, to_client.try_clone()?, Side::Server, queue.clone()),
            to_client: Some(to_client),
            queue: queue.clone(),
            mark,
        })
    }

    /// Waits until the server has ended and its output has been passed on. It may be cancelled and called again.
    pub async fn ended(&mut self) -> Result<ExitStatus> {
        let status = loop {
            tokio::select! {
                // A signal to the whole process group explains the exit that comes with it.
                biased;
                signal = self.signals.next() => {
                    signal.pass_on(&self.child);
                    self.signalled.cancel();
                }
                status = self.child.wait() => break status?,
                () = self.output.done.cancelled(), if self.to_client.is_some() => {
                    match timeout(QUIET, self.child.wait()).await {
                        Ok(status) => break status?,
                        Err(_) => self.end_output(None),
                    }
                }
            }
        };
        // A descendant may hold the output open: the real server behind a launcher, or one that was left behind.
        loop {
            let before = self.output.steps.load(Relaxed);
            tokio::select! {
                biased;
                _ = self.signals.next() => self.signalled.cancel(),
                () = self.output.done.cancelled() => break,
                () = tokio::time::sleep(QUIET) => {
                    let is_drained = before.is_multiple_of(2) && before == self.output.steps.load(Relaxed);
                    let is_over = !status.success() || self.input.done.is_cancelled();
                    if self.signalled.is_cancelled() || (is_drained && is_over) {
                        break;
                    }
                }
            }
        }
        self.end_output(Some(status));
        Ok(status)
    }

    fn end_output(&mut self, status: Option<ExitStatus>) {
        let client_stopped_reading = self.output.done.is_cancelled() && !self.output.has_read_all.is_cancelled();
        if !self.signalled.is_cancelled() && !client_stopped_reading && !status.is_some_and(system::was_asked_to_end) {
            if self.to_client.is_some() && self.output.has_read_all.is_cancelled() {
                self.queue.push(Side::Server, None, Traffic::Event(Body::End(None)));
            }
            if let Some(status) = status {
                self.queue.server_exited(status);
            }
        }
        self.to_client = None;
    }

    /// Ends the processes that the server has left behind.
    pub async fn stop(self) {
        if !self.signalled.is_cancelled() {
            _ = timeout(EXIT_TIME, self.output.done.cancelled()).await;
        }
        system::stop_marked(&self.mark, EXIT_TIME).await;
    }
}

#[derive(Clone, Default)]
struct Pump {
    /// Odd while a chunk is being written.
    steps: Arc<AtomicU64>,
    /// It ended because the sender closed its end, and not because the receiver did.
    has_read_all: CancellationToken,
    done: CancellationToken,
}

impl Pump {
    /// When either end closes, it drops the other.
    fn start(
        mut reader: impl Read + Send + 'static,
        mut writer: impl Write + Send + 'static,
        from: Side,
        queue: Queue,
    ) -> Self {
        let pump = Self::default();
        let Self { steps, has_read_all, done } = pump.clone();
        std::thread::spawn(move || {
            let _done = done.drop_guard();
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = retrying(|| reader.read(&mut buffer)) {
                steps.fetch_add(1, Relaxed);
                let mut rest = &buffer[..length];
                queue.push(from, None, Traffic::Chunk(Bytes::copy_from_slice(rest)));
                while !rest.is_empty() {
                    let Ok(written @ 1..) = retrying(|| writer.write(rest)) else { return };
                    rest = &rest[written..];
                }
                steps.fetch_add(1, Relaxed);
            }
            has_read_all.cancel();
            if from == Side::Client {
                queue.push(from, None, Traffic::Event(Body::End(None)));
            }
        });
        pump
    }
}

/// A host may hand over descriptors that do not block.
fn retrying(mut attempt: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => std::thread::sleep(Duration::from_millis(1)),
            outcome => return outcome,
        }
    }
}
