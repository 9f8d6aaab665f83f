//! What only Linux can tell or do.

use std::collections::HashSet;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};
use std::{fs, io};

use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, getpgid};
use tokio::net::{TcpListener, TcpSocket};

use super::Usage;

fn process_ids() -> impl Iterator<Item = i32> {
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn has_mark(id: i32, mark: &str) -> bool {
    let environment = fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
    memchr::memmem::find(&environment, mark.as_bytes()).is_some()
}

/// The processes whose environment holds this mark.
fn marked(mark: &str) -> impl Iterator<Item = i32> {
    process_ids().filter(|id| has_mark(*id, mark))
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

/// What the group of `leader` and the marked processes hold. The group also has those that nobody has waited for.
pub fn usage(leader: u32, mark: &str) -> Option<Usage> {
    let is_member = |id: &i32| {
        getpgid(Some(Pid::from_raw(*id))).is_ok_and(|group| group.as_raw() as u32 == leader) || has_mark(*id, mark)
    };
    let mut usage = Usage::default();
    let mut sockets = Vec::new();
    for id in process_ids().filter(is_member) {
        let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
        let sizes = status.lines().filter_map(|line| line.strip_prefix("RssAnon:").or(line.strip_prefix("VmSwap:")));
        usage.memory +=
            sizes.filter_map(|size| size.trim_end_matches("kB").trim().parse::<u64>().ok()).sum::<u64>() << 10;
        usage.processes += 1;
        for file in fs::read_dir(format!("/proc/{id}/fd")).into_iter().flatten().flatten() {
            let Ok(target) = fs::read_link(file.path()) else { continue };
            usage.files += 1;
            sockets.extend(
                target.to_str().and_then(|it| it.strip_prefix("socket:[")?.strip_suffix(']')).map(str::to_owned),
            );
        }
    }
    if !sockets.is_empty() {
        let accepted = accepted_sockets();
        usage.files -= sockets.iter().filter(|inode| accepted.contains(*inode)).count() as u64;
    }
    (usage.processes > 0).then_some(usage)
}

/// The inodes of the connections that some listener has accepted, and that are open at both ends.
fn accepted_sockets() -> HashSet<String> {
    const ESTABLISHED: &str = "01";
    const LISTENING: &str = "0A";
    let [tcp, tcp6, unix] =
        ["tcp", "tcp6", "unix"].map(|name| fs::read_to_string(format!("/proc/net/{name}")).unwrap_or_default());
    // The columns are in proc_net(5).
    let rows = tcp.lines().chain(tcp6.lines()).filter_map(|row| {
        let mut columns = row.split_whitespace();
        Some((columns.nth(1)?.rsplit_once(':')?.1, columns.nth(1)?, columns.nth(5)?))
    });
    let ports: HashSet<_> = rows.clone().filter(|(_, state, _)| *state == LISTENING).map(|(port, ..)| port).collect();
    let of_tcp = rows.filter(|(port, state, _)| *state == ESTABLISHED && ports.contains(port)).map(|(.., inode)| inode);
    // Only the listener's end has the path.
    let of_unix = unix.lines().filter_map(|row| {
        let mut columns = row.split_whitespace();
        columns.nth(6).filter(|_| columns.next().is_some())
    });
    of_tcp.chain(of_unix).map(str::to_owned).collect()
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

/// How long each thread of a process and of its descendants has been ready to run and has had no processor.
pub fn time_in_run_queue(process: u32) -> Vec<(u32, Duration)> {
    let mut times = Vec::new();
    for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
        let read = |name| fs::read_to_string(thread.path().join(name)).unwrap_or_default();
        let id = thread.file_name().to_str().and_then(|id| id.parse().ok());
        let nanoseconds = read("schedstat").split(' ').nth(1).and_then(|field| field.parse().ok());
        times.extend(id.zip(nanoseconds.map(Duration::from_nanos)));
        times.extend(read("children").split_whitespace().flat_map(str::parse).flat_map(time_in_run_queue));
    }
    times
}
