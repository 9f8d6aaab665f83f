//! Stands in for a stdio server: starts it, and copies both directions, each on a thread that does nothing else.
//!
//! Unlike a server that is being checked, this one belongs to the host. It keeps the host's process group and
//! standard error, gets the host's signals, and takes as long to end as it likes.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result};
use bytes::Bytes;
use tokio::process::{Child, Command};
use tokio_util::sync::CancellationToken;

use super::feed::{Feed, Piece};
use crate::system::{self, Signals};
use crate::wire::{Body, Side};

/// How long a pipe has to be quiet to count as drained.
const QUIET: Duration = Duration::from_millis(200);

pub struct Relay {
    /// The host has asked the server to end.
    pub signalled: CancellationToken,
    status: tokio::task::JoinHandle<io::Result<ExitStatus>>,
}

impl Relay {
    pub fn start(words: &[String], feed: &Feed) -> Result<Self> {
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let signals = Signals::new()?;
        let ((their_input, to_server), (from_server, their_output)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(system::program(program));
        command.args(arguments).stdin(their_input).stdout(their_output).stderr(Stdio::inherit());
        system::tie_to_us(&mut command);
        let child = command.spawn().with_context(|| format!("cannot start `{program}`"))?;
        // It holds the server's ends of the pipes.
        drop(command);
        let (from_client, to_client) = system::take_standard_streams()?;
        let input = Pump::start(from_client, to_server, Side::Client, feed.clone());
        let output = Pump::start(from_server, to_client, Side::Server, feed.clone());
        let signalled = CancellationToken::new();
        Ok(Self { status: tokio::spawn(supervise(child, signals, signalled.clone(), input, output)), signalled })
    }

    /// Waits until the server has ended and its output has been passed on. The status is as a shell would give it.
    pub async fn ended(&mut self) -> Result<i32> {
        Ok(system::exit_code((&mut self.status).await??))
    }
}

async fn supervise(
    mut child: Child,
    mut signals: Signals,
    signalled: CancellationToken,
    input: Pump,
    output: Pump,
) -> io::Result<ExitStatus> {
    let status = loop {
        tokio::select! {
            status = child.wait() => break status,
            signal = signals.next() => {
                signal.pass_on(&child);
                signalled.cancel();
            }
        }
    };
    // A descendant may hold the output open: the real server behind a launcher, or one that was left behind.
    loop {
        let before = output.steps.load(Relaxed);
        tokio::select! {
            () = output.done.cancelled() => return status,
            _ = signals.next() => signalled.cancel(),
            () = tokio::time::sleep(QUIET) => {
                let is_drained = before.is_multiple_of(2) && before == output.steps.load(Relaxed);
                let has_failed = !status.as_ref().is_ok_and(ExitStatus::success);
                if signalled.is_cancelled() || (is_drained && (has_failed || input.done.is_cancelled())) {
                    return status;
                }
            }
        }
    }
}

#[derive(Clone, Default)]
struct Pump {
    /// Odd while a chunk is being written.
    steps: Arc<AtomicU64>,
    done: CancellationToken,
}

impl Pump {
    /// When either end closes, so does the other.
    fn start(
        mut reader: impl Read + Send + 'static,
        mut writer: impl Write + Send + 'static,
        from: Side,
        feed: Feed,
    ) -> Self {
        let pump = Self::default();
        let Self { steps, done } = pump.clone();
        std::thread::spawn(move || {
            let _done = done.drop_guard();
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = patiently(|| reader.read(&mut buffer)) {
                steps.fetch_add(1, Relaxed);
                let mut rest = &buffer[..length];
                feed.push(from, None, Piece::Chunk(Bytes::copy_from_slice(rest)));
                while !rest.is_empty() {
                    let Ok(written @ 1..) = patiently(|| writer.write(rest)) else { return };
                    rest = &rest[written..];
                }
                steps.fetch_add(1, Relaxed);
            }
            feed.push(from, None, Piece::Whole(Body::End(None)));
        });
        pump
    }
}

/// A host may hand over descriptors that do not block.
fn patiently(mut attempt: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => std::thread::sleep(Duration::from_millis(1)),
            outcome => return outcome,
        }
    }
}
