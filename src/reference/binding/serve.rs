//! Serves the transport that an address names. Stdio, sockets and WebSocket have one channel for all messages.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, Stdin};

use super::mock::{Mock, dispatch};
use super::streamable::Endpoint;
use super::{headers, http_sse, protection};
use crate::reference::fault::{Delivery, Ending};
use crate::reference::server::{Switch, Switches};
use crate::transport::listen::{Duplex, Io, Listener, Output, http};
use crate::wire::Frame;

/// How long replies may still take after the end of input.
const LAST_REPLIES: Duration = Duration::from_secs(1);

pub type Handler = Arc<dyn Fn(http::Request) -> BoxFuture<'static, http::Response> + Send + Sync>;

impl Mock {
    /// Serves standard input until it ends.
    pub async fn serve_stdio(&self) {
        let duplex = match self.is_enabled(Switch::LineBuffer) {
            true => Duplex::lines(tokio::io::stdin(), tokio::io::stdout()),
            false => Duplex::lines(one_line_per_read(tokio::io::stdin()), tokio::io::stdout()),
        };
        self.serve_duplex(duplex).await;
    }

    /// Answers HTTP requests at this path: as HTTP+SSE if it ends in `/sse`, and otherwise as Streamable HTTP.
    pub fn http_handler(self, path: &str) -> Handler {
        if path.ends_with("/sse") {
            let endpoint = http_sse::Endpoint::new(self, path);
            return Arc::new(move |request| Box::pin(endpoint.clone().handle(request)));
        }
        let endpoint = Endpoint::new(self, path);
        Arc::new(move |request| Box::pin(endpoint.clone().handle(request)))
    }

    /// Listens at a loopback address, unless a fault says otherwise.
    pub async fn bind(&self, address: &str) -> io::Result<Listener> {
        match self.is_enabled(Switch::LoopbackOnly) {
            true => Listener::bind(address).await,
            false => Listener::bind_wildcard(address).await,
        }
    }

    /// Serves the transport that the listener's address names, until the future is dropped.
    pub fn serve(mut self, listener: Listener) -> io::Result<BoxFuture<'static, ()>> {
        let url = url::Url::parse(listener.address()).map_err(io::Error::other)?;
        if self.trust.is_some() && (url.scheme() != "http" || url.path().ends_with("/sse")) {
            return Err(io::Error::other("only Streamable HTTP can be protected"));
        }
        self.protection = self.trust.take().map(|trust| Arc::new(protection::Protection::new(url.clone(), trust)));
        Ok(match url.scheme() {
            "http" => {
                let handler = self.http_handler(url.path());
                Box::pin(http::serve(listener, move |request| handler(request)))
            }
            "ws" => Box::pin(listener.serve(move |stream| self.clone().serve_websocket(stream))),
            "tcp" | "unix" => Box::pin(listener.serve(move |stream| {
                let mock = self.clone();
                async move { mock.serve_duplex(Duplex::socket(stream)).await }
            })),
            other => return Err(io::Error::other(format!("`{other}` is none of http, ws, tcp and unix"))),
        })
    }

    /// Serves one client until its input ends.
    pub async fn serve_duplex(&self, duplex: Duplex) {
        let Duplex { mut incoming, outgoing, written } = duplex;
        let deliver = move |delivery| {
            let output = match delivery {
                Delivery::Message(message) | Delivery::Aside(message) => Output::Message(message.bytes),
                Delivery::Raw(bytes) => Output::Raw(bytes),
                Delivery::Ending(Ending::Open) => return,
                Delivery::Ending(Ending::End | Ending::Cut) => Output::Close,
            };
            outgoing.send(output).ok();
        };
        let connection = self.connect(deliver.clone());
        while let Some(bytes) = incoming.recv().await {
            let is_blank = bytes.trim_ascii().is_empty();
            let arrival = self.injector.arrive(Frame::parse(bytes), None);
            if !is_blank {
                dispatch(&arrival, &connection, arrival.context.sink(deliver.clone()));
            }
        }
        if !self.is_enabled(Switch::ExitAtEndOfInput) {
            std::future::pending::<()>().await;
        }
        tokio::time::timeout(LAST_REPLIES, connection.finish()).await.ok();
        connection.abandon();
        deliver(Delivery::Ending(Ending::End));
        written.await.ok();
    }

    async fn serve_websocket(self, stream: Box<dyn Io>) {
        let switches = Switches::without(&self.injector.disabled());
        if let Some(duplex) = Duplex::websocket(stream, "mcp", |given| headers::origin(given, switches).is_ok()).await {
            self.serve_duplex(duplex).await;
        }
    }
}

/// The input as a server sees it that takes each read for one message.
fn one_line_per_read(mut input: Stdin) -> DuplexStream {
    let (reader, mut writer) = tokio::io::duplex(64 << 10);
    tokio::spawn(async move {
        let mut line = Vec::with_capacity(64 << 10);
        while let Ok(1..) = input.read_buf(&mut line).await {
            line.retain(|byte| *byte != b'\n');
            line.push(b'\n');
            writer.write_all(&line).await.ok();
            line.clear();
        }
    });
    reader
}
