//! One JSON-RPC message in each WebSocket message, as the SDKs that offer this transport do it.

use std::sync::Arc;

use anyhow::{Result, ensure};
use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use http::{HeaderValue, Method, StatusCode};
use hyper_util::rt::TokioIo;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use url::Url;

use super::dialer::Dialer;
use super::http::{Headers, HttpClient};
use super::link::Link;
use super::listen::websocket_message;
use super::rate::RateLimiter;
use super::sink::EventSink;
use crate::wire::{Body, MAX_MESSAGE_BYTES};

pub async fn dial(
    url: &Url,
    shared: &Headers,
    dialer: &Dialer,
    limiter: Arc<RateLimiter>,
    sink: EventSink,
) -> Result<Link> {
    let url = Url::parse(&url.as_str().replacen("ws", "http", 1))?;
    let mut headers = shared.get();
    let key = handshake::client::generate_key();
    let upgrade = [("connection", "Upgrade"), ("upgrade", "websocket"), ("sec-websocket-version", "13")];
    for (name, value) in upgrade.into_iter().chain([("sec-websocket-protocol", "mcp"), ("sec-websocket-key", &*key)]) {
        headers.insert(name, HeaderValue::from_str(value)?);
    }
    let client = HttpClient::new(&url, &Dialer { upgrades: true, ..dialer.clone() }, limiter)?.signing_for(shared);
    let response = client.fetch(&Method::GET, &url, &headers, Bytes::new()).await?;
    let status = response.status();
    ensure!(status == StatusCode::SWITCHING_PROTOCOLS, "the WebSocket handshake got HTTP {status}");
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let stream = TokioIo::new(hyper::upgrade::on(response).await?);
    let (mut writer, mut reader) = WebSocketStream::from_raw_socket(stream, Role::Client, Some(config)).await.split();
    Ok(Link::duplex(|mut queue| async move {
        let write = async {
            while let Some(chunks) = queue.recv().await {
                _ = writer.send(websocket_message(chunks.concat().into())).await;
            }
            _ = writer.close().await;
        };
        let read = async {
            while let Some(message) = reader.next().await.transpose()? {
                if message.is_text() || message.is_binary() {
                    sink.emit(Body::frame(message.into_data()));
                }
            }
            Ok(())
        };
        tokio::join!(write, async { sink.end(read.await) });
    }))
}
