//! A two-way channel of messages, over lines or a WebSocket.

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use http::{HeaderMap, HeaderValue, StatusCode};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio_tungstenite::tungstenite::handshake::server::{Request, Response};
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

use super::listener::Io;
use crate::wire::{LineDecoder, header};

const READ_AHEAD: usize = 64;

#[derive(Debug, Clone)]
pub enum Output {
    /// Framed as a line, or as a text message.
    Message(Bytes),
    /// Written as it is, or as a binary message.
    Raw(Bytes),
    Close,
}

impl Output {
    /// Its bytes on a transport with lines, unless it closes that.
    pub fn into_line(self) -> Option<Bytes> {
        match self {
            Self::Message(bytes) => Some([&bytes[..], b"\n"].concat().into()),
            Self::Raw(bytes) => Some(bytes),
            Self::Close => None,
        }
    }
}

#[derive(Debug)]
pub struct Duplex {
    /// Ends when the peer stops sending, or passes the limit on a message's size.
    pub incoming: mpsc::Receiver<Bytes>,
    pub outgoing: mpsc::UnboundedSender<Output>,
    /// Done when all that came before `Close` is written, or the peer is gone.
    pub written: JoinHandle<()>,
}

impl Duplex {
    pub fn lines(
        mut reader: impl AsyncRead + Send + Unpin + 'static,
        mut writer: impl AsyncWrite + Send + Unpin + 'static,
    ) -> Self {
        let (received, incoming) = mpsc::channel(READ_AHEAD);
        let (outgoing, mut queue) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let (mut decoder, mut chunk) = (LineDecoder::default(), vec![0; 64 << 10]);
            while let Ok(length @ 1..) = reader.read(&mut chunk).await {
                decoder.feed(&chunk[..length]);
                while let Some(line) = decoder.next_line().ok()? {
                    received.send(line).await.ok()?;
                }
            }
            received.send(decoder.finish()?).await.ok()
        });
        let written = tokio::spawn(async move {
            while let Some(bytes) = queue.recv().await.and_then(Output::into_line) {
                if writer.write_all(&bytes).await.is_err() || writer.flush().await.is_err() {
                    break;
                }
            }
            writer.shutdown().await.ok();
        });
        Self { incoming, outgoing, written }
    }

    pub fn socket(stream: Box<dyn Io>) -> Self {
        let (reader, writer) = tokio::io::split(stream);
        Self::lines(reader, writer)
    }

    /// Accepts the handshake with the subprotocol if that is offered, or answers 403 if `admit` says no.
    #[allow(clippy::result_large_err, reason = "tungstenite chooses the type")]
    pub async fn websocket(
        stream: Box<dyn Io>,
        subprotocol: &'static str,
        admit: impl FnOnce(&HeaderMap) -> bool + Unpin,
    ) -> Option<Self> {
        let handshake = move |request: &Request, mut response: Response| {
            if !admit(request.headers()) {
                return Err(Response::builder().status(StatusCode::FORBIDDEN).body(None).expect("a valid status"));
            }
            if header::list(request.headers(), "sec-websocket-protocol").any(|offer| offer == subprotocol) {
                response.headers_mut().insert("sec-websocket-protocol", HeaderValue::from_static(subprotocol));
            }
            Ok(response)
        };
        let socket = tokio_tungstenite::accept_hdr_async(stream, handshake).await.ok()?;
        let (mut writer, mut reader) = socket.split();
        let (received, incoming) = mpsc::channel(READ_AHEAD);
        let (outgoing, mut queue) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Some(Ok(message)) = reader.next().await {
                if (message.is_text() || message.is_binary()) && received.send(message.into_data()).await.is_err() {
                    break;
                }
            }
        });
        let written = tokio::spawn(async move {
            loop {
                let message = match queue.recv().await {
                    Some(Output::Message(bytes)) => websocket_message(bytes),
                    Some(Output::Raw(bytes)) => Message::Binary(bytes),
                    Some(Output::Close) | None => break,
                };
                if writer.send(message).await.is_err() {
                    break;
                }
            }
            writer.close().await.ok();
        });
        Some(Self { incoming, outgoing, written })
    }
}

/// Text where the bytes are UTF-8.
pub fn websocket_message(bytes: Bytes) -> Message {
    Utf8Bytes::try_from(bytes.clone()).map_or(Message::Binary(bytes), Message::Text)
}
