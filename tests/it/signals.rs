//! However mcproof is ended, it ends, and leaves no process behind.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::harness::{MCPROOF, in_parallel, mcproof};

/// Starts a child that leaves the process group, and writes down both process ids.
const WITH_CHILD: &str = "setsid sleep 600 <&- >&- 2>&- & echo $$ $! > new; mv new ids;";

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "never: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn send(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

/// Without a signal, the input of mcproof is closed.
fn leaves_nothing(arguments: &[&str], server: &str, signal: Option<Signal>) {
    let folder = TempDir::new().unwrap();
    let mut command = mcproof();
    command.args(arguments).args(["--", "sh", "-c", &format!("{WITH_CHILD} exec {server}"), MCPROOF]);
    command.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let ids = folder.path().join("ids");
    eventually("the server starts", || ids.exists());
    match signal {
        Some(signal) => send(&child, signal),
        None => drop(child.stdin.take()),
    }
    eventually("mcproof ends", || child.try_wait().unwrap().is_some());
    for id in std::fs::read_to_string(ids).unwrap().split_whitespace() {
        let is_gone = || std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty();
        eventually(&format!("{id} ends after {signal:?} to {arguments:?}"), is_gone);
    }
}

#[test]
fn a_launched_server_and_its_children_end_with_mcproof() {
    let fuzz = ["fuzz", "--time", "10m", "--rate", "5", "--url", "http://127.0.0.1:{port}/mcp"];
    let listen = r#""$0" serve --listen http://127.0.0.1:{port}/mcp"#;
    let runs: [(&[&str], _, _); 5] = [
        (&fuzz, listen, Some(Signal::SIGQUIT)),
        (&fuzz, listen, Some(Signal::SIGKILL)),
        (&["watch"], "cat", None),
        (&["watch"], "sleep 600", Some(Signal::SIGTERM)),
        (&["watch"], "sleep 600", Some(Signal::SIGKILL)),
    ];
    in_parallel(&runs, |(arguments, server, signal)| leaves_nothing(arguments, server, *signal));
}

#[test]
fn a_report_that_nobody_reads_does_not_outlast_sigterm() {
    let folder = TempDir::new().unwrap();
    nix::unistd::mkfifo(&folder.path().join("fifo"), nix::sys::stat::Mode::S_IRWXU).unwrap();
    let mut command = mcproof();
    command.args(["watch", "--json", "fifo", "--markdown", "run.md", "--", "echo", "ready"]).current_dir(&folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().count(), 1);
    send(&child, Signal::SIGTERM);
    eventually("mcproof ends", || child.try_wait().unwrap().is_some());
    assert!(std::io::read_to_string(child.stderr.take().unwrap()).unwrap().contains("waited for a reader"));
    assert!(folder.path().join("run.md").exists());
}
