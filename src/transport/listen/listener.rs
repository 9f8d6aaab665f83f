//! Binds a loopback address or a socket file, and accepts connections.

use std::future::ready;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use url::{Host, Url};

use crate::system::{self, SocketFile};

pub trait Io: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Io for T {}

#[derive(Debug)]
pub struct Listener {
    socket: Socket,
    address: String,
}

#[derive(Debug)]
enum Socket {
    Tcp(TcpListener),
    Unix(SocketFile),
}

impl Listener {
    /// Binds `unix:PATH`, or the host and port of a URL of any scheme. Port 0 stands for a free one.
    pub async fn bind(address: &str) -> io::Result<Self> {
        Self::bind_with(address, TcpListener::bind).await
    }

    /// The same on the wildcard address, as a careless server would.
    pub async fn bind_wildcard(address: &str) -> io::Result<Self> {
        Self::bind_with(address, |at| ready(system::listen_on_wildcard(at.port()))).await
    }

    async fn bind_with<F>(address: &str, listen: impl FnOnce(SocketAddr) -> F) -> io::Result<Self>
    where
        F: Future<Output = io::Result<TcpListener>>,
    {
        if let Some(path) = address.strip_prefix("unix:") {
            let socket = Socket::Unix(SocketFile::bind(path.strip_prefix("//").unwrap_or(path).as_ref()).await?);
            return Ok(Self { socket, address: address.to_owned() });
        }
        let mut url = Url::parse(address).map_err(io::Error::other)?;
        let ip = loopback(&url).ok_or_else(|| io::Error::other("mcproof listens on loopback addresses only"))?;
        let port = url.port_or_known_default().ok_or_else(|| io::Error::other("the address has no port"))?;
        let socket = listen((ip, port).into()).await?;
        url.set_port(Some(socket.local_addr()?.port())).expect("a URL with a host takes a port");
        Ok(Self { socket: Socket::Tcp(socket), address: url.into() })
    }

    /// The address as it was given, with the port that was bound.
    pub fn address(&self) -> &str {
        &self.address
    }

    async fn accept(&self) -> io::Result<Box<dyn Io>> {
        match &self.socket {
            Socket::Tcp(socket) => {
                let (stream, _) = socket.accept().await?;
                stream.set_nodelay(true)?;
                Ok(Box::new(stream))
            }
            Socket::Unix(socket) => Ok(Box::new(socket.accept().await?)),
        }
    }

    /// Serves each connection in a task of its own. Dropping the future ends them all.
    pub async fn serve<F: Future<Output: Send> + Send + 'static>(self, connection: impl Fn(Box<dyn Io>) -> F) {
        let mut connections = tokio::task::JoinSet::new();
        loop {
            tokio::select! {
                accepted = self.accept() => match accepted {
                    Ok(stream) => drop(connections.spawn(connection(stream))),
                    // An aborted connection or a shortage of descriptors passes.
                    Err(_) => tokio::time::sleep(Duration::from_millis(10)).await,
                },
                Some(_) = connections.join_next() => {}
            }
        }
    }
}

fn loopback(url: &Url) -> Option<IpAddr> {
    // Only the web's own schemes have their hosts parsed as addresses.
    let ip: IpAddr = match Host::parse(url.host_str()?).ok()? {
        Host::Domain(name) => (name == "localhost").then_some(Ipv4Addr::LOCALHOST)?.into(),
        Host::Ipv4(ip) => ip.into(),
        Host::Ipv6(ip) => ip.into(),
    };
    ip.is_loopback().then_some(ip)
}

/// Whether a URL or an origin names this machine.
pub fn is_loopback(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| loopback(&url).is_some())
}
