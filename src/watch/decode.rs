//! Makes wire events of what a relay has passed on, with a decoder for each open stream.

use std::collections::HashMap;

use anyhow::Result;
use bytes::Bytes;
use http::HeaderMap;

use crate::wire::{Body, Decoder, Exchange, Inflater, Side};

/// What a relay has passed on.
pub enum Traffic {
    /// The head of an HTTP message, or the end of a stream.
    Event(Body),
    Chunk(Bytes),
    /// The body of an HTTP request is complete.
    RequestSent,
}

/// A stream has no decoder while its head is awaited, or if its body is not read.
pub struct Decoders(HashMap<Stream, Option<(Inflater, Decoder)>>);

type Stream = (Side, Option<Exchange>);

impl Default for Decoders {
    fn default() -> Self {
        Self(
            [Side::Client, Side::Server]
                .map(|side| ((side, None), Some((Inflater::Identity, Decoder::lines()))))
                .into(),
        )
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
                if let Some(Some((inflater, decoder))) = self.0.get_mut(&stream) {
                    let mut rest = &chunk[..];
                    while let Some(piece) = inflater.next_piece(&mut rest)? {
                        decoder.feed(&piece, &mut emit)?;
                    }
                }
            }
            Traffic::RequestSent => {
                if let Some(Some((_, decoder))) = self.0.remove(&stream) {
                    decoder.finish(emit);
                }
            }
            Traffic::Event(body) => {
                match &body {
                    Body::Request(head) => {
                        self.0.insert(stream, decoder(&head.headers, false));
                        self.0.insert((Side::Server, exchange), None);
                    }
                    Body::Response(head) => {
                        self.0.insert(stream, decoder(&head.headers, !head.status.is_success()));
                    }
                    Body::End(cause) => {
                        let is_complete = cause.is_none() && (exchange.is_none() || from == Side::Server);
                        if let Some((_, decoder)) = self.0.remove(&stream).flatten().filter(|_| is_complete) {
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

/// An error page in an unknown coding goes unread, since no rule depends on it.
fn decoder(headers: &HeaderMap, is_error: bool) -> Option<(Inflater, Decoder)> {
    match Inflater::for_body(headers) {
        Inflater::Unknown if is_error => None,
        inflater => Some((inflater, Decoder::for_body(headers))),
    }
}
