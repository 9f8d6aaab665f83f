//! Owns a process together with its descendants.

use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::error_log::{ErrorLog, keep_reading};
use crate::system;
use crate::verdict::{show_command, stderr};

/// How long a process has to exit by itself after mcproof has been killed.
const WATCHDOG_DELAY: Duration = Duration::from_secs(1);
/// How long to wait for the exit status and the stderr of a process that is ending.
const DRAIN_TIME: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Default)]
pub struct Launch {
    pub command: Vec<String>,
    /// Added to mcproof's own environment.
    pub env: Vec<(String, String)>,
    /// Taken out of it.
    pub unset: Vec<String>,
    pub directory: Option<PathBuf>,
}

impl Launch {
    pub fn mentions(&self, placeholder: &str) -> bool {
        self.command.iter().chain(self.env.iter().map(|(_, value)| value)).any(|text| text.contains(placeholder))
    }

    /// The same launch, with a placeholder filled in the command and the environment.
    pub fn with(&self, placeholder: &str, value: &str) -> Self {
        let fill = |text: &String| text.replace(placeholder, value);
        Self {
            command: self.command.iter().map(fill).collect(),
            env: self.env.iter().map(|(name, text)| (name.clone(), fill(text))).collect(),
            ..self.clone()
        }
    }
}

impl std::fmt::Display for Launch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&show_command(&self.command))
    }
}

/// Dropping it kills the whole tree.
#[derive(Debug)]
pub struct Process {
    pub id: u32,
    status: watch::Receiver<Option<ExitStatus>>,
    stderr: Arc<Mutex<ErrorLog>>,
    stderr_drained: CancellationToken,
    terminate: CancellationToken,
    mark: String,
    tasks: [AbortOnDropHandle<()>; 2],
}

impl Process {
    pub fn spawn(launch: &Launch) -> Result<(Self, ChildStdin, ChildStdout)> {
        let (program, arguments) = launch.command.split_first().context("the command is empty")?;
        let mark = system::new_mark();
        let mut command = CommandWrap::with_new(system::program(program), |command| {
            command.env(&mark, "1");
            for name in &launch.unset {
                command.env_remove(name);
            }
            command.args(arguments).envs(launch.env.iter().cloned());
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            if let Some(directory) = &launch.directory {
                command.current_dir(directory);
            }
        });
        system::group(&mut command);
        let watchdog = system::Watchdog::start(&mark, WATCHDOG_DELAY);
        let child = command.spawn().map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => anyhow!("cannot start `{program}`: there is no such command"),
            _ => anyhow!("cannot start `{program}`: {error}"),
        })?;
        let id = child.id().unwrap_or_default();
        watchdog.as_ref().inspect(|watchdog| watchdog.watch(id));
        let mut tree = Tree { child, mark: mark.clone(), _watchdog: watchdog };
        let (stdin, stdout, pipe) = (tree.child.stdin().take(), tree.child.stdout().take(), tree.child.stderr().take());

        let (report, status) = watch::channel(None);
        let (stderr, stderr_drained, terminate) = <(Arc<_>, CancellationToken, CancellationToken)>::default();
        let drain = keep_reading(pipe.expect("piped"), Arc::clone(&stderr), stderr_drained.clone());
        let tasks = [tokio::spawn(tree.supervise(report, terminate.clone())), tokio::spawn(drain)];
        let process =
            Self { id, status, stderr, stderr_drained, terminate, mark, tasks: tasks.map(AbortOnDropHandle::new) };
        Ok((process, stdin.expect("piped"), stdout.expect("piped")))
    }

    pub fn status(&self) -> Option<ExitStatus> {
        *self.status.borrow()
    }

    pub async fn exited(&self) -> Option<ExitStatus> {
        *self.status.clone().wait_for(Option::is_some).await.ok()?
    }

    /// Completes once the tree has neither computed nor logged anything for this long, where the system shows that.
    pub async fn until_idle(&self, span: Duration) {
        const SAMPLES: u32 = 5;
        let (mut last, mut idle) = (None, 0);
        while idle < SAMPLES {
            tokio::time::sleep(span / SAMPLES).await;
            let now = system::cpu_time(&self.mark).map(|cpu_time| (cpu_time, self.stderr_tail()));
            idle = if now.is_some() && now == last { idle + 1 } else { 0 };
            last = now;
        }
    }

    /// What the tree holds, where the system shows that.
    pub fn usage(&self) -> Option<system::Usage> {
        system::usage(self.id, &self.mark)
    }

    /// How it ended, such as "exited with status 1", if it has or does so in a moment.
    pub async fn how_it_ended(&self) -> Option<String> {
        let status = timeout(DRAIN_TIME, self.exited()).await.ok()??;
        _ = timeout(DRAIN_TIME, self.stderr_drained.cancelled()).await;
        Some(system::describe_exit(status))
    }

    /// The last lines of its standard error.
    pub fn stderr_tail(&self) -> String {
        self.stderr.lock().unwrap().tail()
    }

    /// What it has written to its standard error after `position`, which moves on. `is_urgent` also reads what is still in
    /// the pipe, at the cost of a system call.
    pub fn stderr_after(&self, position: &mut Option<u64>, is_urgent: bool) -> Option<String> {
        self.stderr.lock().unwrap().after(position, is_urgent)
    }

    /// The few lines of its standard error that go with a finding.
    pub fn stderr_evidence(&self) -> Vec<String> {
        stderr::evidence(&self.stderr_tail())
    }

    /// A message about the process, followed by the end of its standard error.
    pub fn explain(&self, message: String) -> String {
        stderr::explain(message, &self.stderr_tail())
    }

    /// Asks the tree to end, and kills what is left of it after `limit`.
    pub async fn stop(&self, limit: Duration) {
        self.terminate.cancel();
        // A launcher may exit before the server does, but the server still holds stderr.
        _ = timeout(limit, async { tokio::join!(self.exited(), self.stderr_drained.cancelled()) }).await;
        self.tasks[0].abort();
        _ = timeout(DRAIN_TIME, self.stderr_drained.cancelled()).await;
    }
}

struct Tree {
    child: Box<dyn ChildWrapper>,
    mark: String,
    _watchdog: Option<system::Watchdog>,
}

impl Tree {
    async fn supervise(mut self, report: watch::Sender<Option<ExitStatus>>, terminate: CancellationToken) {
        // The wrapper's own `wait` would also wait for the descendants.
        if let Some(status) = terminate.run_until_cancelled(self.child.inner_mut().wait()).await {
            report.send_replace(status.ok());
            // A launcher may exit and leave the real server running, which must live until it is stopped.
            terminate.cancelled().await;
        }
        system::terminate(&mut *self.child);
        report.send_replace(self.child.inner_mut().wait().await.ok());
        std::future::pending().await
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        _ = self.child.start_kill();
        system::kill_marked(&self.mark);
    }
}
