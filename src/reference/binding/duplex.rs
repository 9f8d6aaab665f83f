//! The transports that have one channel for all messages: stdio, sockets and WebSocket.

use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, Stdin};

use super::headers;
use super::mock::{Mock, dispatch};
use crate::reference::fault::{Delivery, Ending};
use crate::reference::server::{Switch, Switches};
use crate::transport::listen::{Duplex, Io, Output};
use crate::wire::Frame;

/// How long replies may still take after the end of input.
const LAST_REPLIES: Duration = Duration::from_secs(1);

impl Mock {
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
        let connection = self.server.connect(self.injector.sink(deliver.clone()));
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

    pub(super) async fn serve_socket(self, stream: Box<dyn Io>) {
        self.serve_duplex(Duplex::socket(stream)).await;
    }

    pub(super) async fn serve_websocket(self, stream: Box<dyn Io>) {
        let switches = Switches::without(&self.injector.disabled());
        if let Some(duplex) = Duplex::websocket(stream, "mcp", |given| headers::origin(given, switches).is_ok()).await {
            self.serve_duplex(duplex).await;
        }
    }
}

/// The input as a server sees it that takes each read for one message.
pub(super) fn one_line_per_read(mut input: Stdin) -> DuplexStream {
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
