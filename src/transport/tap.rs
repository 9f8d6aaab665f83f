//! Turns what a peer sends into wire events.

use std::sync::Arc;
use std::time::Instant;

use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::body::Incoming;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::wire::{Body, Event, Exchange, Frame, LineDecoder, MAX_MESSAGE_BYTES, Side, SseDecoder, SseEvent, TooLarge};

/// Receives the events of one peer, in order.
#[derive(Clone)]
pub struct Tap {
    began: Instant,
    from: Side,
    exchange: Option<Exchange>,
    sink: Arc<dyn Fn(Event) + Send + Sync>,
}

impl Tap {
    pub fn new(began: Instant, from: Side, sink: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { began, from, exchange: None, sink: Arc::new(sink) }
    }

    pub fn within(&self, exchange: Exchange) -> Self {
        Self { exchange: Some(exchange), ..self.clone() }
    }

    pub fn emit(&self, body: Body) {
        (self.sink)(Event::new(self.began.elapsed(), self.from, self.exchange, body));
    }

    pub fn frame(&self, bytes: impl Into<Bytes>) {
        self.emit(Body::Frame(Arc::new(Frame::parse(bytes))));
    }

    pub fn sse(&self, mut event: SseEvent) {
        let message = event.take_message();
        self.emit(Body::Sse(Arc::new(event)));
        message.into_iter().for_each(|message| self.frame(message));
    }

    /// Reports how a stream ended.
    pub fn end(&self, outcome: anyhow::Result<()>) {
        if let Some(limit) = outcome.as_ref().err().and_then(|error| error.downcast_ref::<TooLarge>()) {
            self.emit(Body::Oversized(*limit));
        }
        self.emit(Body::End(outcome.err().map(|error| error.root_cause().to_string())));
    }

    pub async fn read_lines(&self, mut reader: impl AsyncRead + Unpin) -> anyhow::Result<()> {
        let (mut decoder, mut chunk) = (LineDecoder::default(), vec![0; 1 << 16]);
        while let length @ 1.. = reader.read(&mut chunk).await? {
            decoder.feed(&chunk[..length]);
            while let Some(line) = decoder.next_line()? {
                self.frame(line);
            }
            // A flood must not starve the timers.
            tokio::task::yield_now().await;
        }
        // A peer that exits in the middle of a line has not sent a broken message, only no message.
        if let Some(last) = decoder.finish().map(Frame::parse).filter(|frame| frame.value.is_some()) {
            self.emit(Body::Frame(Arc::new(last)));
        }
        Ok(())
    }

    /// Reads an HTTP body as one frame.
    pub async fn read_whole(&self, body: Incoming) -> anyhow::Result<()> {
        let (mut body, mut whole) = (Chunks::of(body), Vec::new());
        while let Some(chunk) = body.next().await? {
            anyhow::ensure!(whole.len() + chunk.len() <= MAX_MESSAGE_BYTES, TooLarge(MAX_MESSAGE_BYTES));
            whole.extend_from_slice(&chunk);
        }
        if !whole.is_empty() {
            self.frame(whole);
        }
        Ok(())
    }
}

pub(super) async fn read_events(body: Incoming, mut on_event: impl FnMut(SseEvent)) -> anyhow::Result<()> {
    let (mut body, mut decoder) = (Chunks::of(body), SseDecoder::default());
    while let Some(chunk) = body.next().await? {
        decoder.feed(&chunk);
        while let Some(event) = decoder.next_event()? {
            on_event(event);
            (body.held, body.turn) = (0, None);
        }
    }
    Ok(())
}

/// An HTTP body. Many are read at once, so large messages take turns, or each could fill memory up to the limit.
struct Chunks {
    body: Incoming,
    /// How much of the current message has come.
    held: usize,
    turn: Option<SemaphorePermit<'static>>,
}

impl Chunks {
    const LARGE: usize = 1 << 20;

    fn of(body: Incoming) -> Self {
        Self { body, held: 0, turn: None }
    }

    async fn next(&mut self) -> hyper::Result<Option<Bytes>> {
        static TURNS: Semaphore = Semaphore::const_new(2);
        if self.held > Self::LARGE && self.turn.is_none() {
            self.turn = TURNS.acquire().await.ok();
        }
        let chunk = self.body.frame().await.transpose()?.map(|frame| frame.into_data().unwrap_or_default());
        self.held += chunk.as_ref().map_or(0, Bytes::len);
        Ok(chunk)
    }
}
