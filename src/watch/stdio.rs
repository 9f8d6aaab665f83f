//! Stands in for a stdio server: starts it, and copies both directions, each on a thread that does nothing else.
//!
//! Unlike a server that is being checked, this one belongs to the host. It keeps the host's process group and
//! standard error, gets the host's signals, and takes as long to end as it likes.

use std::fs::File;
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
        let signals = system::signals()?;
        let ((their_input, to_server), (from_server, their_output)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(program);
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
        Ok(system::code((&mut self.status).await??))
    }
}

async fn supervise(
    mut child: Child,
    mut signals: system::Signals,
    signalled: CancellationToken,
    input: Pump,
    output: Pump,
) -> io::Result<ExitStatus> {
    let status = loop {
        tokio::select! {
            status = child.wait() => break status,
            signal = signals.next() => {
                system::send(&mut child, signal);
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

#[cfg(unix)]
mod system {
    use std::os::fd::{AsFd, AsRawFd};
    use std::os::unix::process::ExitStatusExt;

    use futures_util::future::select_all;
    use nix::sys::signal::{Signal, kill};
    use tokio::signal::unix;

    use super::{Child, Command, ExitStatus, File, io};

    const PASSED_ON: [Signal; 3] = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP];

    pub struct Signals(Vec<unix::Signal>);

    pub fn signals() -> io::Result<Signals> {
        PASSED_ON.iter().map(|signal| unix::signal((*signal as i32).into())).collect::<io::Result<_>>().map(Signals)
    }

    impl Signals {
        pub async fn next(&mut self) -> Signal {
            PASSED_ON[select_all(self.0.iter_mut().map(|signal| Box::pin(signal.recv()))).await.1]
        }
    }

    pub fn send(child: &mut Child, signal: Signal) {
        _ = child.id().map(|id| kill(nix::unistd::Pid::from_raw(id as i32), signal));
    }

    /// SIGKILL cannot be passed on, but Linux can be asked to.
    pub fn tie_to_us(_command: &mut Command) {
        #[cfg(target_os = "linux")]
        // SAFETY: between fork and exec, this makes one system call and allocates nothing.
        unsafe {
            _command.pre_exec(|| Ok(nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?));
        }
    }

    /// Leaves the null device in their place, so that closing the files closes the streams.
    pub fn take_standard_streams() -> io::Result<(File, File)> {
        let streams = (io::stdin().as_fd().try_clone_to_owned()?, io::stdout().as_fd().try_clone_to_owned()?);
        let null = File::options().read(true).write(true).open("/dev/null")?;
        for descriptor in [nix::libc::STDIN_FILENO, nix::libc::STDOUT_FILENO] {
            // SAFETY: both descriptors are open, and stay so.
            nix::errno::Errno::result(unsafe { nix::libc::dup2(null.as_raw_fd(), descriptor) })?;
        }
        Ok((streams.0.into(), streams.1.into()))
    }

    pub fn code(status: ExitStatus) -> i32 {
        status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or_default())
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsHandle;

    use super::{Child, Command, ExitStatus, File, io};

    pub struct Signals(tokio::signal::windows::CtrlC);

    pub fn signals() -> io::Result<Signals> {
        tokio::signal::windows::ctrl_c().map(Signals)
    }

    impl Signals {
        pub async fn next(&mut self) -> Option<()> {
            self.0.recv().await
        }
    }

    /// The console has sent it to the server too.
    pub fn send(_: &mut Child, _: Option<()>) {}

    pub fn tie_to_us(command: &mut Command) {
        command.kill_on_drop(true);
    }

    pub fn take_standard_streams() -> io::Result<(File, File)> {
        Ok((
            io::stdin().as_handle().try_clone_to_owned()?.into(),
            io::stdout().as_handle().try_clone_to_owned()?.into(),
        ))
    }

    pub fn code(status: ExitStatus) -> i32 {
        status.code().unwrap_or(1)
    }
}
