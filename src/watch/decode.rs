//! Makes wire events of what a relay has passed on, with a decoder for each open stream.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use bytes::Bytes;
use http::HeaderMap;

use crate::wire::{Body, Decoder, Exchange, Side, header};

/// What a relay has passed on.
pub enum Traffic {
    /// The head of an HTTP message, or the end of a stream.
    Event(Body),
    Chunk(Bytes),
    /// The body of an HTTP request is complete.
    RequestSent,
}

/// A stream has no decoder while its head is awaited, or if its body is not read.
pub struct Decoders(HashMap<(Side, Option<Exchange>), Option<Decoder>>);

impl Default for Decoders {
    fn default() -> Self {
        Self([Side::Client, Side::Server].map(|side| ((side, None), Some(Decoder::lines()))).into())
    }
}

impl Decoders {
    /// Ignores an exchange whose request it was not given. Fails if a message is lost, since the rest of the
    /// conversation would then be misjudged.
    pub fn decode(
        &mut self,
        from: Side,
        exchange: Option<Exchange>,
        traffic: Traffic,
        mut emit: impl FnMut(Body),
    ) -> Result<()> {
        let stream = (from, exchange);
        let is_request = matches!(traffic, Traffic::Event(Body::Request(_)));
        if exchange.is_some() && !is_request && !self.0.contains_key(&(Side::Server, exchange)) {
            return Ok(());
        }
        match traffic {
            Traffic::Chunk(chunk) => {
                if let Some(Some(decoder)) = self.0.get_mut(&stream) {
                    decoder.feed(&chunk, emit)?;
                }
            }
            Traffic::RequestSent => {
                if let Some(Some(decoder)) = self.0.remove(&stream) {
                    decoder.finish(emit);
                }
            }
            Traffic::Event(body) => {
                match &body {
                    Body::Request(head) => {
                        self.0.insert(stream, decoder(&head.headers, false)?);
                        self.0.insert((Side::Server, exchange), None);
                    }
                    Body::Response(head) => {
                        self.0.insert(stream, decoder(&head.headers, !head.status.is_success())?);
                    }
                    Body::End(cause) => {
                        let is_complete = cause.is_none() && (exchange.is_none() || from == Side::Server);
                        if let Some(decoder) = self.0.remove(&stream).flatten().filter(|_| is_complete) {
                            decoder.finish(&mut emit);
                        }
                        if exchange.is_some() {
                            self.0.remove(&(from.other(), exchange));
                        }
                    }
                    _ => {}
                }
                emit(body);
            }
        }
        Ok(())
    }
}

/// A compressed error page goes unread, since no rule depends on it.
fn decoder(headers: &HeaderMap, is_error: bool) -> Result<Option<Decoder>> {
    let is_compressed = header::text(headers, "content-encoding").is_some_and(|coding| coding != "identity")
        && header::text(headers, "content-length") != Some("0");
    ensure!(!is_compressed || is_error, "a message is compressed, and mcproof reads no Content-Encoding");
    Ok((!is_compressed).then(|| Decoder::for_body(headers)))
}
