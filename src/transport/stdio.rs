//! Starts and ends the processes of one stdio server.
//!
//! They share the server's files, which a server may read at its start and rewrite at its exit. So while one process
//! exits, no other starts or exits.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::ChildStdin;
use tokio::sync::{OwnedRwLockReadGuard, RwLock, watch};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::lines::{Queue, write_chunks};
use super::process::{Launch, Process};
use super::sink::EventSink;

/// How long a server has to exit after the end of its input, and again after SIGTERM.
const EXIT_TIME: Duration = Duration::from_secs(5);
/// The same, once one of its processes has used up that time: this server does not exit by itself.
const SHORT_EXIT_TIME: Duration = Duration::from_secs(2);
/// The time after SIGTERM for a process that has hung, and for unread input before the input is closed.
const HUNG_TIME: Duration = Duration::from_secs(1);
/// A process that writes nothing counts as started after this, or after three times the slowest start so far.
const SILENT_START: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy)]
pub enum Shutdown {
    /// Closes the input, and sends no signal for the usual time, or for this long if that is more.
    CloseInput(Duration),
    /// For a process that has hung. Its input stays open, so that the signal cannot interrupt an exit.
    Terminate,
}

impl Default for Shutdown {
    fn default() -> Self {
        Self::CloseInput(Duration::ZERO)
    }
}

#[derive(Default)]
pub struct Processes {
    /// Shared by starts, and exclusive to an exit.
    turns: Arc<RwLock<()>>,
    tasks: TaskTracker,
    stopping: CancellationToken,
    overstayed: AtomicBool,
    slowest_start: Mutex<Duration>,
}

/// One process. Dropping it closes its input in turn.
pub struct Child {
    pub process: Arc<Process>,
    shutdown: watch::Sender<Option<Shutdown>>,
    input_closed: CancellationToken,
    gone: CancellationToken,
}

impl Child {
    /// Returns once the input is closed, which has to wait for the other processes.
    pub async fn shut_down(&self, how: Shutdown) {
        self.shutdown.send_modify(|chosen| _ = chosen.get_or_insert(how));
        self.input_closed.cancelled().await;
    }

    pub async fn gone(&self) {
        self.gone.cancelled().await;
    }
}

impl Processes {
    /// Starts a process that is sent what comes from `queue`, and whose output goes to `sink`.
    pub async fn start(self: &Arc<Self>, launch: &Launch, queue: Queue, sink: EventSink) -> Result<Child> {
        let starting = Arc::clone(&self.turns).read_owned().await;
        let (process, stdin, stdout) = Process::spawn(launch)?;
        let (shutdown, requested) = watch::channel(None);
        let gone = CancellationToken::new();
        let child = Child { process: Arc::new(process), shutdown, input_closed: gone.child_token(), gone };

        let (all, process, input_closed) = (Arc::clone(self), Arc::clone(&child.process), child.input_closed.clone());
        let gone = child.gone.clone().drop_guard();
        self.tasks.spawn(async move {
            let output_ended = CancellationToken::new();
            let read = async {
                let mut stdout = BufReader::with_capacity(1, stdout);
                all.until_started(stdout.fill_buf(), starting).await;
                sink.end(sink.read_lines(stdout).await);
                output_ended.cancel();
                std::future::pending().await
            };
            let live = async {
                let (stdin, how) = all.feed(stdin, queue, requested).await;
                let _turn = all.turns.write().await;
                let Shutdown::CloseInput(at_least) = how else { return process.stop(HUNG_TIME).await };
                // A launcher that has exited may have left the real server running.
                let is_detached = process.status().is_some_and(|status| status.success());
                drop(stdin);
                input_closed.cancel();
                let exit =
                    async { if is_detached { output_ended.cancelled().await } else { _ = process.exited().await } };
                let overstayed = timeout(all.exit_time().max(at_least), exit).await.is_err();
                all.terminate(&process).await;
                all.overstayed.fetch_or(overstayed, Ordering::Relaxed);
                // Its last output may still be in the pipe.
                _ = timeout(HUNG_TIME, output_ended.cancelled()).await;
            };
            tokio::select! {
                () = read => {}
                () = live => {}
            }
            drop(gone);
        });
        Ok(child)
    }

    async fn until_started(&self, first_output: impl Future, turn: OwnedRwLockReadGuard<()>) {
        let (began, mut first_output) = (Instant::now(), std::pin::pin!(first_output));
        let limit = SILENT_START.max(*self.slowest_start.lock().unwrap() * 3);
        let is_late = timeout(limit, &mut first_output).await.is_err();
        drop(turn);
        if is_late {
            first_output.await;
        }
        let mut slowest = self.slowest_start.lock().unwrap();
        *slowest = began.elapsed().max(*slowest);
    }

    /// Writes to a process until it is to be shut down.
    async fn feed(
        &self,
        mut stdin: ChildStdin,
        queue: Queue,
        mut requested: watch::Receiver<Option<Shutdown>>,
    ) -> (ChildStdin, Shutdown) {
        let mut request = async || {
            let chosen = self.stopping.run_until_cancelled(requested.wait_for(Option::is_some)).await;
            chosen.and_then(|chosen| *chosen.ok()?).unwrap_or_default()
        };
        let given_up = async {
            if let Shutdown::CloseInput(_) = request().await {
                sleep(HUNG_TIME).await;
            }
        };
        tokio::select! {
            _ = write_chunks(&mut stdin, queue) => {}
            () = given_up => {}
        }
        (stdin, request().await)
    }

    fn exit_time(&self) -> Duration {
        if self.overstayed.load(Ordering::Relaxed) { SHORT_EXIT_TIME } else { EXIT_TIME }
    }

    /// Sends SIGTERM to a process and its descendants, and kills what is left of them after the usual time.
    pub async fn terminate(&self, process: &Process) {
        let (began, limit) = (Instant::now(), self.exit_time());
        process.stop(limit).await;
        self.overstayed.fetch_or(began.elapsed() >= limit, Ordering::Relaxed);
    }

    /// Ends every process, one after another.
    pub async fn stop(&self) {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }
}
