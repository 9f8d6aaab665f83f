//! What only Linux can tell or do.

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};
use std::{fs, io};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tokio::net::{TcpListener, TcpSocket};

/// The processes whose environment holds this mark.
fn marked(mark: &str) -> impl Iterator<Item = i32> {
    let ids = fs::read_dir("/proc").into_iter().flatten().flatten();
    ids.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).filter(|id| {
        let environment = fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
        memchr::memmem::find(&environment, mark.as_bytes()).is_some()
    })
}

/// Reaches the descendants that have left their process group.
pub fn kill_marked(mark: &str) {
    signal_marked(mark, Signal::SIGKILL);
}

/// Sends SIGTERM to the marked processes, and kills those that are left after `limit`.
pub async fn stop_marked(mark: &str, limit: Duration) {
    let began = Instant::now();
    signal_marked(mark, Signal::SIGTERM);
    while marked(mark).next().is_some() && began.elapsed() < limit {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    kill_marked(mark);
}

fn signal_marked(mark: &str, signal: Signal) {
    for id in marked(mark) {
        _ = kill(Pid::from_raw(id), signal);
    }
}

/// The processor time that the marked processes and their ended children have used, in ticks.
pub fn cpu_time(mark: &str) -> Option<u64> {
    let ticks = |id| {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        // The name, in brackets, may hold anything. proc_pid_stat(5) numbers the four times from 14, and it is 2.
        let after_name = stat.rsplit_once(')')?.1.split_whitespace();
        after_name.skip(11).take(4).map(|field| field.parse::<u64>().ok()).sum::<Option<u64>>()
    };
    marked(mark).filter_map(ticks).reduce(|sum, ticks| sum + ticks)
}

/// Whether something listens at this port on every IPv4 interface. Such a listener holds the port on all addresses,
/// so binding it on an unused one tells, and nothing is sent.
pub fn is_held_everywhere(port: u16) -> Option<bool> {
    const UNUSED: Ipv4Addr = Ipv4Addr::new(127, 77, 67, 80);
    let socket = TcpSocket::new_v4().ok()?;
    socket.set_reuseaddr(true).ok()?;
    match socket.bind((UNUSED, port).into()) {
        Ok(()) => Some(false),
        Err(error) => (error.kind() == io::ErrorKind::AddrInUse).then_some(true),
    }
}

/// Listens at the wildcard address, tied to the loopback device so that still nothing else can reach it.
pub fn listen_on_wildcard(port: u16) -> io::Result<TcpListener> {
    let socket = TcpSocket::new_v4()?;
    socket.bind_device(Some(b"lo"))?;
    socket.set_reuseaddr(true)?;
    socket.bind((Ipv4Addr::UNSPECIFIED, port).into())?;
    socket.listen(1024)
}
