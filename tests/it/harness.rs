//! Runs the binary as a user would, and reads its report.

use std::process::{Command, Output};

use mcproof::internals::spec::Transport;
use mcproof::internals::verdict::{Outcome, Run, Verdict};

pub const MCPROOF: &str = env!("CARGO_BIN_EXE_mcproof");

pub fn mcproof() -> Command {
    let mut command = Command::new(MCPROOF);
    command.env("NO_COLOR", "1").env_remove("GITHUB_ACTIONS").env_remove("GITHUB_STEP_SUMMARY");
    command
}

pub struct Checked {
    pub status: i32,
    pub run: Run,
    /// The terminal report.
    pub text: String,
}

impl Checked {
    pub fn of(output: Output) -> Self {
        let text = String::from_utf8_lossy(&output.stderr).into_owned();
        let run = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("no report:\n{text}"));
        Self { status: output.status.code().expect("not killed"), run, text }
    }

    pub fn findings(&self) -> impl Iterator<Item = &Verdict> {
        self.run.results.iter().filter(|verdict| verdict.outcome.is_finding())
    }

    /// The worst outcome of a check.
    pub fn outcome(&self, id: &str) -> Option<Outcome> {
        self.run.results.iter().filter(|verdict| verdict.id == id).map(|verdict| verdict.outcome).max()
    }
}

/// Runs a verb that judges, with its JSON report on stdout.
pub fn judge(verb: &str, arguments: &[impl AsRef<std::ffi::OsStr>]) -> Checked {
    Checked::of(mcproof().args([verb, "--json", "-"]).args(arguments).output().unwrap())
}

/// The arguments that launch the reference server on a transport.
pub fn reference(transport: Transport, serve: &[&str]) -> Vec<String> {
    let url = match transport {
        Transport::Stdio => None,
        Transport::Http => Some("http://127.0.0.1:{port}/mcp".to_owned()),
        Transport::Sse => Some("http://127.0.0.1:{port}/sse".to_owned()),
        Transport::WebSocket => Some("ws://127.0.0.1:{port}".to_owned()),
        Transport::Tcp => Some("tcp://127.0.0.1:{port}".to_owned()),
        Transport::Unix => Some(format!("unix:{}/mcproof-{{port}}.sock", std::env::temp_dir().display())),
    };
    let flag = |name| url.iter().flat_map(move |url| [name, url.as_str()]);
    let words = flag("--url").chain(["--", MCPROOF, "serve"]).chain(flag("--listen")).chain(serve.iter().copied());
    words.map(str::to_owned).collect()
}

/// Checks the reference server.
pub fn check(flags: &[&str], transport: Transport, serve: &[&str]) -> Checked {
    judge("server", &flags.iter().map(|flag| flag.to_string()).chain(reference(transport, serve)).collect::<Vec<_>>())
}

/// Maps on a few threads, since each item mostly waits for a process.
pub fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let queue = std::sync::Mutex::new(items.iter());
    let worker = || std::iter::from_fn(|| queue.lock().unwrap().next()).map(&work).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..4).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}
