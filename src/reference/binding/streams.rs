//! The event streams of one client. Those of a legacy session outlive their connections, and can be resumed.

use std::collections::BTreeMap;

use bytes::Bytes;

use crate::reference::fault::{Delivery, Ending};
use crate::reference::server::{Switch, Switches};
use crate::transport::listen::http::{Body, BodyWriter};
use crate::wire::SseEvent;

/// How many streams without a connection, and how many events of each, are kept for resumption.
const KEPT_STREAMS: usize = 256;
const KEPT_EVENTS: usize = 1024;
const RETRY_MS: u64 = 50;

#[derive(Default)]
pub struct Streams {
    /// Whether events get ids and are kept.
    resumable: bool,
    streams: BTreeMap<u64, Stream>,
    opened: u64,
}

#[derive(Default)]
struct Stream {
    /// It carries what belongs to no one request.
    standalone: bool,
    writer: Option<BodyWriter>,
    events: BTreeMap<u64, Bytes>,
    sent: u64,
    ended: bool,
    /// A fault keeps it from ending.
    held: bool,
}

impl Stream {
    fn is_connected(&self) -> bool {
        self.writer.as_ref().is_some_and(BodyWriter::is_connected)
    }

    fn write(&self, bytes: Bytes) {
        self.writer.iter().for_each(|writer| writer.write(bytes.clone()));
    }
}

impl Streams {
    pub fn resumable() -> Self {
        Self { resumable: true, ..Self::default() }
    }

    pub fn open(&mut self, writer: BodyWriter, standalone: bool) -> u64 {
        let (resumable, oldest_kept) = (self.resumable, self.opened.saturating_sub(KEPT_STREAMS as u64));
        self.streams.retain(|number, stream| stream.is_connected() || (resumable && *number >= oldest_kept));
        self.opened += 1;
        self.streams.insert(self.opened, Stream { standalone, writer: Some(writer), ..Stream::default() });
        self.opened
    }

    /// Gives the client an id to resume from.
    pub fn prime(&mut self, number: u64, switches: Switches) {
        let retry = switches.is_enabled(Switch::RetryField).then_some(RETRY_MS);
        let event = SseEvent { id: Some(format!("{number}-0")), retry, data: Some(Bytes::new()), name: None };
        self.deliver(number, Delivery::Raw(event.encode()));
    }

    pub fn is_connected(&self, number: u64) -> bool {
        self.streams.get(&number).is_some_and(Stream::is_connected)
    }

    /// Closes a stream's connection, but not the stream.
    pub fn disconnect(&mut self, number: u64) {
        self.streams.entry(number).and_modify(|stream| stream.writer = None);
    }

    /// All that belongs on the stream has been delivered.
    pub fn end(&mut self, number: u64) {
        if let Some(stream) = self.streams.get_mut(&number).filter(|stream| !stream.held) {
            (stream.ended, stream.writer) = (true, None);
        }
    }

    pub fn end_all(&mut self) {
        self.streams.clear();
    }

    pub fn deliver(&mut self, number: u64, delivery: Delivery) {
        if let Delivery::Aside(message) = delivery {
            let others: Vec<_> = self.standalone().filter(|other| *other != number).collect();
            return others.into_iter().for_each(|other| self.deliver(other, Delivery::Message(message.clone())));
        }
        let Some(stream) = self.streams.get_mut(&number) else { return };
        match delivery {
            Delivery::Message(message) | Delivery::Aside(message) => {
                stream.sent += 1;
                let event = message.event(self.resumable.then(|| format!("{number}-{}", stream.sent))).encode();
                stream.write(event.clone());
                if self.resumable {
                    stream.events.insert(stream.sent, event);
                    stream.events.remove(&stream.sent.saturating_sub(KEPT_EVENTS as u64));
                }
            }
            Delivery::Raw(bytes) => stream.write(bytes),
            Delivery::Ending(Ending::Open) => stream.held = true,
            Delivery::Ending(Ending::End) => self.end(number),
            Delivery::Ending(Ending::Cut) => stream.writer.take().iter().for_each(BodyWriter::cut),
        }
    }

    /// Delivers on one standalone stream: the newest that is connected, or else the newest.
    pub fn announce(&mut self, delivery: Delivery, switches: Switches) {
        let mut numbers: Vec<_> = self.standalone().collect();
        numbers.sort_by_key(|number| self.streams[number].is_connected());
        let count = if switches.is_enabled(Switch::SingleStream) { 1 } else { numbers.len() };
        numbers.into_iter().rev().take(count).for_each(|number| self.deliver(number, delivery.clone()));
    }

    /// Replays what followed an event on its stream, and goes on from there.
    pub fn resume(&mut self, last_event: &str, switches: Switches) -> Option<Body> {
        let (number, seen) = last_event.split_once('-')?;
        let (number, seen): (u64, u64) = (number.parse().ok()?, seen.parse().ok()?);
        let (writer, body) = Body::streamed();
        for (other, stream) in &self.streams {
            let missed = |index: u64| match *other == number {
                true => index > seen && switches.is_enabled(Switch::Replay),
                false => !switches.is_enabled(Switch::ReplayOwnStream),
            };
            for (_, event) in stream.events.iter().filter(|(index, _)| missed(**index)) {
                writer.write(event.clone());
            }
        }
        let stream = self.streams.get_mut(&number)?;
        stream.writer = (!stream.ended).then_some(writer);
        Some(body)
    }

    fn standalone(&self) -> impl Iterator<Item = u64> {
        self.streams.iter().filter(|(_, stream)| stream.standalone && !stream.ended).map(|(number, _)| *number)
    }
}
