//! Reads what a peer sends, and reports it as wire events.

use std::sync::Arc;

use anyhow::Result;
use http::Response;
use http_body_util::BodyExt;
use hyper::body::Incoming;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::Semaphore;
use tokio::time::Instant;

use crate::wire::{Body, Decoder, Event, Exchange, Inflater, Side, TooLarge};

/// Many HTTP bodies are read at once, but only two messages larger than this, or each could grow up to the limit.
const LARGE_BYTES: usize = 1 << 20;
static LARGE_MESSAGES: Semaphore = Semaphore::const_new(2);

/// Receives the events of one peer, in order.
#[derive(Clone)]
pub struct EventSink {
    began: Instant,
    from: Side,
    exchange: Option<Exchange>,
    receive: Arc<dyn Fn(Event) + Send + Sync>,
}

impl EventSink {
    pub fn new(began: Instant, from: Side, receive: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { began, from, exchange: None, receive: Arc::new(receive) }
    }

    pub fn within(&self, exchange: Exchange) -> Self {
        Self { exchange: Some(exchange), ..self.clone() }
    }

    pub fn emit(&self, body: Body) {
        (self.receive)(Event::new(self.began.elapsed(), self.from, self.exchange, body));
    }

    /// Reports how a stream ended.
    pub fn end(&self, outcome: Result<()>) {
        if let Some(limit) = outcome.as_ref().err().and_then(|error| error.downcast_ref::<TooLarge>()) {
            self.emit(Body::Oversized(*limit));
        }
        self.emit(Body::End(outcome.err().map(|error| error.root_cause().to_string())));
    }

    pub async fn read_lines(&self, mut reader: impl AsyncRead + Unpin) -> Result<()> {
        let mut decoder = Decoder::lines();
        let mut chunk = vec![0; 1 << 16];
        while let length @ 1.. = reader.read(&mut chunk).await? {
            decoder.feed(&chunk[..length], |body| self.emit(body))?;
            // A flood must not starve the timers.
            tokio::task::yield_now().await;
        }
        decoder.finish(|body| self.emit(body));
        Ok(())
    }
}

pub async fn read_body(response: Response<Incoming>, mut emit: impl FnMut(Body)) -> Result<()> {
    let mut decoder = Decoder::for_body(response.headers());
    let mut inflater = Inflater::for_body(response.headers());
    let mut body = response.into_body();
    let mut buffered = 0;
    let mut permit = None;
    while let Some(frame) = body.frame().await.transpose()? {
        let chunk = frame.into_data().unwrap_or_default();
        let mut rest = &chunk[..];
        while let Some(piece) = inflater.next_piece(&mut rest)? {
            buffered += piece.len();
            decoder.feed(&piece, |body| {
                emit(body);
                buffered = 0;
                permit = None;
            })?;
            if buffered > LARGE_BYTES && permit.is_none() {
                permit = LARGE_MESSAGES.acquire().await.ok();
            }
            // One chunk can inflate to many megabytes, which must not starve the timers.
            if !rest.is_empty() {
                tokio::task::yield_now().await;
            }
        }
    }
    decoder.finish(emit);
    Ok(())
}
