//! Turns a stream of bytes into wire events: the lines of a pipe or socket, or the body of an HTTP message.

use std::sync::Arc;

use http::HeaderMap;

use super::event::Body;
use super::frame::Frame;
use super::header;
use super::limits::{TooLarge, check_size};
use super::lines::LineDecoder;
use super::sse::SseDecoder;

#[derive(Debug)]
pub enum Decoder {
    Lines(LineDecoder),
    Events(SseDecoder),
    /// An HTTP body that is one frame.
    Whole(Vec<u8>),
}

impl Decoder {
    pub fn lines() -> Self {
        Self::Lines(LineDecoder::default())
    }

    /// For the body that follows these headers.
    pub fn for_body(headers: &HeaderMap) -> Self {
        if header::is_event_stream(headers) { Self::Events(SseDecoder::default()) } else { Self::Whole(Vec::new()) }
    }

    /// Emits what the chunk completes.
    pub fn feed(&mut self, chunk: &[u8], mut emit: impl FnMut(Body)) -> Result<(), TooLarge> {
        match self {
            Self::Lines(lines) => {
                lines.feed(chunk);
                while let Some(line) = lines.next_line()? {
                    emit(Body::frame(line));
                }
            }
            Self::Events(events) => {
                events.feed(chunk);
                while let Some(mut event) = events.next_event()? {
                    let message = event.take_message();
                    emit(Body::Sse(Arc::new(event)));
                    if let Some(message) = message {
                        emit(Body::frame(message));
                    }
                }
            }
            Self::Whole(whole) => {
                check_size(whole.len() + chunk.len(), None)?;
                whole.extend_from_slice(chunk);
            }
        }
        Ok(())
    }

    /// Emits the frame that an orderly end of the stream completes.
    pub fn finish(self, emit: impl FnOnce(Body)) {
        match self {
            // A peer that exits in the middle of a line has sent no message, rather than a broken one.
            Self::Lines(lines) => {
                if let Some(last) = lines.finish().map(Frame::parse).filter(|last| last.value.is_some()) {
                    emit(Body::Frame(Arc::new(last)));
                }
            }
            Self::Whole(whole) if !whole.is_empty() => emit(Body::frame(whole)),
            Self::Whole(_) | Self::Events(_) => {}
        }
    }
}
