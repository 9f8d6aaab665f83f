//! Chooses a port for a server that will bind it itself, maybe a minute later.

use std::net::{Ipv4Addr, UdpSocket};
use std::ops::Range;

use anyhow::{Context, Result};
use tokio::net::TcpSocket;

/// Systems give none of these to a program that asks for any port, and Kubernetes starts its own at 30000.
const PORTS: Range<u16> = 20_000..30_000;
const TRIES: usize = 100;

/// A free loopback port, which no other run of mcproof chooses while this lives.
#[derive(Debug)]
pub struct ReservedPort {
    pub number: u16,
    /// UDP on the next port. Holding the port itself would lock out the server.
    _lock: UdpSocket,
}

impl ReservedPort {
    pub fn new() -> Result<Self> {
        let any_even = || Self::at(fastrand::u16(PORTS) & !1);
        let found = (1..TRIES).fold(any_even(), |found, _| found.or_else(|_| any_even()));
        found.with_context(|| format!("cannot find a free loopback port from {} to {}", PORTS.start, PORTS.end))
    }

    fn at(number: u16) -> std::io::Result<Self> {
        let lock = UdpSocket::bind((Ipv4Addr::LOCALHOST, number + 1))?;
        // Without `SO_REUSEADDR`, since the server may not set it either.
        TcpSocket::new_v4()?.bind((Ipv4Addr::LOCALHOST, number).into())?;
        Ok(Self { number, _lock: lock })
    }
}
