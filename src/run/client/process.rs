//! The client's process. One that turns out to be a driver takes commands, and can serve one launch after another.

use std::cell::Cell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::Value;
use tokio::sync::{Mutex, mpsc};
use tokio_util::task::AbortOnDropHandle;

use crate::peer::transcript::Recorder;
use crate::reference::client::READY;
use crate::system;
use crate::transport::listen::{Duplex, Output};
use crate::transport::{Launch, Process};

/// The status of a Rust panic, and what a shell makes of SIGILL, SIGABRT, SIGBUS, SIGFPE and SIGSEGV.
const CRASH_STATUSES: [i32; 6] = [101, 132, 134, 135, 136, 139];
const SAMPLING_PERIOD: Duration = Duration::from_millis(150);

pub struct ClientProcess {
    pub process: Process,
    pub is_driver: bool,
    /// It has not answered its last command.
    pub is_busy: Cell<bool>,
    commands: mpsc::UnboundedSender<Output>,
    reports: Mutex<mpsc::Receiver<Value>>,
    _reader: AbortOnDropHandle<()>,
}

/// Why a driver gave no report.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NoReport {
    Exited,
    Silent,
}

impl ClientProcess {
    /// Starts the client, and waits until it says that it is a driver, makes contact or exits.
    pub async fn launch(launch: &Launch, recorder: &Recorder, limit: Duration) -> Result<Self> {
        let (process, stdin, stdout) = Process::spawn(launch)?;
        let Duplex { mut incoming, outgoing: commands, .. } = Duplex::lines(stdout, stdin);
        let (reported, mut reports) = mpsc::channel(1);
        let reader = tokio::spawn(async move {
            let ready: Value = serde_json::from_str(READY).expect("it is JSON");
            let mut is_driver = false;
            while let Some(line) = incoming.recv().await {
                let value = serde_json::from_slice(&line).unwrap_or(Value::Null);
                let is_report = ["result", "error", "unsupported"].iter().any(|member| value.get(member).is_some());
                if if is_driver { is_report } else { value == ready } {
                    is_driver = true;
                    _ = reported.send(value).await;
                }
            }
        });
        let _discount = discount_starvation(&process, recorder);
        let is_driver = tokio::select! {
            Some(_) = reports.recv() => true,
            () = recorder.until(limit, |transcript| !transcript.entries.is_empty()) => false,
            _ = process.exited() => false,
        };
        Ok(Self {
            process,
            is_driver,
            is_busy: false.into(),
            commands,
            reports: reports.into(),
            _reader: AbortOnDropHandle::new(reader),
        })
    }

    /// Gives a driver a command, and waits for its report until there has been no traffic for `silence`.
    pub async fn command(&self, command: &Value, recorder: &Recorder, silence: Duration) -> Result<Value, NoReport> {
        self.is_busy.set(true);
        let mut reports = self.reports.lock().await;
        _ = self.commands.send(Output::Message(command.to_string().into()));
        let report = tokio::select! {
            biased;
            report = reports.recv() => report.ok_or(NoReport::Exited),
            _ = self.process.exited() => Err(NoReport::Exited),
            () = recorder.until(silence, |_| false) => Err(NoReport::Silent),
        };
        self.is_busy.set(report.is_err());
        report
    }

    /// Whether it has died of a signal or a panic. To report an error and exit is no crash.
    pub fn has_crashed(&self) -> bool {
        self.process.status().is_some_and(|status| {
            let has_panicked = || self.process.stderr_tail().contains(" panicked at ");
            status.code().is_none_or(|code| CRASH_STATUSES.contains(&code)) || has_panicked()
        })
    }

    /// How it ended, once it has.
    pub async fn how_it_ended(&self) -> String {
        self.process.how_it_ended().await.unwrap_or_else(|| "closed its output".to_owned())
    }
}

/// Until the handle is dropped, time in which the process waits for a processor does not count as its silence.
pub fn discount_starvation(process: &Process, recorder: &Recorder) -> AbortOnDropHandle<()> {
    let id = process.id;
    let recorder = recorder.clone();
    let sample = move || HashMap::<_, _>::from_iter(system::time_in_run_queue(id));
    AbortOnDropHandle::new(tokio::spawn(async move {
        let mut before = sample();
        loop {
            let began = Instant::now();
            tokio::time::sleep(SAMPLING_PERIOD).await;
            let now = sample();
            let waits = now.iter().map(|(thread, time)| time.saturating_sub(*before.get(thread).unwrap_or(time)));
            // Some time always passes, so that every wait ends.
            recorder.add_starved(waits.max().unwrap_or_default().min(began.elapsed().mul_f64(0.95)));
            before = now;
        }
    }))
}
