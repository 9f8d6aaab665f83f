//! Makes wire events of the chunks that a relay saw pass.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use bytes::Bytes;
use http::HeaderMap;

use super::feed::Piece;
use crate::wire::{Body, Exchange, Frame, LineDecoder, MAX_MESSAGE_BYTES, Side, SseDecoder, TooLarge, header};

enum Stream {
    Lines(LineDecoder),
    Events(SseDecoder),
    Whole(Vec<u8>),
    /// The compressed page of a refusal, which nothing depends on.
    Unread,
}

/// Holds the open streams. An exchange whose request it was not shown is passed over.
pub struct Decoder(HashMap<(Side, Option<Exchange>), Stream>);

impl Default for Decoder {
    fn default() -> Self {
        Self([Side::Client, Side::Server].map(|side| ((side, None), Stream::Lines(LineDecoder::default()))).into())
    }
}

impl Decoder {
    /// Fails where a message is lost, after which the rest of the conversation would be misjudged.
    pub fn decode(
        &mut self,
        from: Side,
        exchange: Option<Exchange>,
        piece: Piece,
        emit: &mut impl FnMut(Body),
    ) -> Result<()> {
        let is_request = matches!(piece, Piece::Whole(Body::Request(_)));
        if exchange.is_some() && !is_request && !self.0.contains_key(&(Side::Server, exchange)) {
            return Ok(());
        }
        let key = (from, exchange);
        match piece {
            Piece::Chunk(chunk) => return self.0.get_mut(&key).map_or(Ok(()), |stream| stream.feed(&chunk, emit)),
            Piece::Posted => self.0.remove(&key).and_then(Stream::rest).into_iter().for_each(emit),
            Piece::Whole(body) => {
                match &body {
                    Body::Request(head) => {
                        self.0.insert(key, Stream::of(&head.headers, false)?);
                        self.0.insert((Side::Server, exchange), Stream::Unread);
                    }
                    Body::Response(head) => {
                        _ = self.0.insert(key, Stream::of(&head.headers, !head.status.is_success())?)
                    }
                    Body::End(cause) => {
                        let is_whole = cause.is_none() && (exchange.is_none() || from == Side::Server);
                        self.0
                            .remove(&key)
                            .filter(|_| is_whole)
                            .and_then(Stream::rest)
                            .into_iter()
                            .for_each(&mut *emit);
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

impl Stream {
    fn of(headers: &HeaderMap, is_refusal: bool) -> Result<Self> {
        let is_empty = header::text(headers, "content-length") == Some("0");
        Ok(match header::text(headers, "content-encoding").filter(|coding| *coding != "identity" && !is_empty) {
            Some(_) if is_refusal => Self::Unread,
            Some(_) => bail!("a message is compressed, and mcproof reads no Content-Encoding"),
            None if header::media_type(headers).as_deref() == Some(header::EVENT_STREAM) => {
                Self::Events(SseDecoder::default())
            }
            None => Self::Whole(Vec::new()),
        })
    }

    fn feed(&mut self, chunk: &[u8], emit: &mut impl FnMut(Body)) -> Result<()> {
        match self {
            Self::Lines(lines) => {
                lines.feed(chunk);
                while let Some(line) = lines.next_line()? {
                    emit(frame(line));
                }
            }
            Self::Events(events) => {
                events.feed(chunk);
                while let Some(mut event) = events.next_event()? {
                    let message = event.take_message();
                    emit(Body::Sse(Arc::new(event)));
                    message.map(frame).into_iter().for_each(&mut *emit);
                }
            }
            Self::Whole(whole) => {
                ensure!(whole.len() + chunk.len() <= MAX_MESSAGE_BYTES, TooLarge(MAX_MESSAGE_BYTES));
                whole.extend_from_slice(chunk);
            }
            Self::Unread => {}
        }
        Ok(())
    }

    /// The message that the end of the stream completes.
    fn rest(self) -> Option<Body> {
        match self {
            // A peer that exits in the middle of a line has not sent a broken message, only no message.
            Self::Lines(lines) => {
                Some(Frame::parse(lines.finish()?)).filter(|last| last.value.is_some()).map(Arc::new).map(Body::Frame)
            }
            Self::Whole(whole) => (!whole.is_empty()).then(|| frame(whole)),
            Self::Events(_) | Self::Unread => None,
        }
    }
}

pub fn frame(bytes: impl Into<Bytes>) -> Body {
    Body::Frame(Arc::new(Frame::parse(bytes)))
}
