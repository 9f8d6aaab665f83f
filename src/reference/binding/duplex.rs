//! The transports that have one channel for all messages: stdio, sockets and WebSocket.

use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, Stdin};

use super::{Mock, dispatch, headers};
use crate::reference::server::{Duties, Duty};
use crate::reference::tamper::{Ending, Piece};
use crate::transport::listen::{Duplex, Io, Output};
use crate::wire::Frame;

/// How long replies may still take after the end of input.
const LAST_REPLIES: Duration = Duration::from_secs(1);

impl Mock {
    /// Serves one client until its input ends.
    pub async fn serve_duplex(&self, duplex: Duplex) {
        let Duplex { mut incoming, outgoing, written } = duplex;
        let deliver = move |piece| {
            let output = match piece {
                Piece::Message(message) | Piece::Aside(message) => Output::Message(message.bytes),
                Piece::Raw(bytes) => Output::Raw(bytes),
                Piece::Ending(Ending::Open) => return,
                Piece::Ending(Ending::End | Ending::Cut) => Output::Close,
            };
            outgoing.send(output).ok();
        };
        let connection = self.server.connect(self.tamper.sink(deliver.clone()));
        while let Some(bytes) = incoming.recv().await {
            let is_blank = bytes.trim_ascii().is_empty();
            let arrival = self.tamper.arrive(Frame::parse(bytes), None);
            if !is_blank {
                dispatch(&arrival, &connection, arrival.scene.sink(deliver.clone()));
            }
        }
        if !self.owes(Duty::ExitAtEndOfInput) {
            std::future::pending::<()>().await;
        }
        tokio::time::timeout(LAST_REPLIES, connection.finish()).await.ok();
        connection.abandon();
        deliver(Piece::Ending(Ending::End));
        written.await.ok();
    }

    pub(super) async fn serve_socket(self, stream: Box<dyn Io>) {
        self.serve_duplex(Duplex::socket(stream)).await;
    }

    pub(super) async fn serve_websocket(self, stream: Box<dyn Io>) {
        let duties = Duties::without(&self.tamper.waived());
        if let Some(duplex) = Duplex::websocket(stream, "mcp", |given| headers::origin(given, duties).is_ok()).await {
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
