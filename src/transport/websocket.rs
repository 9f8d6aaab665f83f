//! One JSON-RPC message in each WebSocket message, as the SDKs that offer this transport do it.

use std::sync::Arc;

use anyhow::{Result, ensure};
use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use http::{HeaderMap, HeaderValue, Method, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes, handshake};
use url::Url;

use super::http::HttpClient;
use super::rate::RateLimiter;
use super::sink::EventSink;
use crate::wire::{Body, MAX_MESSAGE_BYTES};

type Socket = WebSocketStream<TokioIo<hyper::upgrade::Upgraded>>;

pub async fn dial(url: &Url, mut headers: HeaderMap, limiter: Arc<RateLimiter>) -> Result<Socket> {
    let url = Url::parse(&url.as_str().replacen("ws", "http", 1))?;
    let key = handshake::client::generate_key();
    let upgrade = [("connection", "Upgrade"), ("upgrade", "websocket"), ("sec-websocket-version", "13")];
    for (name, value) in upgrade.into_iter().chain([("sec-websocket-protocol", "mcp"), ("sec-websocket-key", &*key)]) {
        headers.insert(name, HeaderValue::from_str(value)?);
    }
    let response = HttpClient::new(&url, limiter)?.fetch(&Method::GET, &url, &headers, Bytes::new()).await?;
    let status = response.status();
    ensure!(status == StatusCode::SWITCHING_PROTOCOLS, "the WebSocket handshake got HTTP {status}");
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let stream = TokioIo::new(hyper::upgrade::on(response).await?);
    Ok(WebSocketStream::from_raw_socket(stream, Role::Client, Some(config)).await)
}

pub async fn pump(socket: Socket, mut outbox: UnboundedReceiver<Vec<Bytes>>, sink: EventSink) {
    let (mut writer, mut stream) = socket.split();
    let write = async {
        while let Some(chunks) = outbox.recv().await {
            let bytes = Bytes::from(chunks.concat());
            let message = Utf8Bytes::try_from(bytes.clone()).map_or(Message::Binary(bytes), Message::Text);
            _ = writer.send(message).await;
        }
        _ = writer.close().await;
    };
    let read = async {
        while let Some(message) = stream.next().await.transpose()? {
            if message.is_text() || message.is_binary() {
                sink.emit(Body::frame(message.into_data()));
            }
        }
        Ok(())
    };
    tokio::join!(write, async { sink.end(read.await) });
}
