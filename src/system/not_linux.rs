//! The items of `linux.rs` on other systems.

use std::io;
use std::time::Duration;

use tokio::net::TcpListener;

/// A process cannot leave a job of Windows, and macOS does not show environments cheaply.
pub fn kill_marked(_: &str) {}

pub async fn stop_marked(_: &str, _: Duration) {}

pub fn cpu_time(_: &str) -> Option<u64> {
    None
}

pub fn usage(_: u32, _: &str) -> Option<super::Usage> {
    None
}

/// These systems have only one loopback address, or let two sockets share a port.
pub fn is_held_everywhere(_: u16) -> Option<bool> {
    None
}

pub fn listen_on_wildcard(_: u16) -> io::Result<TcpListener> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "only Linux can keep a wildcard address private"))
}

pub fn time_in_run_queue(_: u32) -> Vec<(u32, Duration)> {
    Vec::new()
}
