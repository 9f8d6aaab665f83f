//! Updates the conversation for each event and each message.

use http::Method;
use serde_json::Value;

use super::Conversation;
use super::calls::{Call, if_small, is_well_formed, key};
use super::session::{SessionState, negotiated};
use super::stream::{self, Media, Posted, Stream};
use crate::monitor::bounded_map::{BoundedMap, Key};
use crate::monitor::json::is_id;
use crate::spec::{List, Revision, meta};
use crate::wire::{Body, Event, Exchange, Frame, Kind, Message, Side, header};

impl Conversation {
    /// Records an event as a whole. The messages of its `frame`, if it has any, follow one by one.
    pub fn record_event(&mut self, event: &Event, frame: Option<&Frame>) {
        self.serial += 1;
        if let Some(frame) = frame {
            self.record_frame(event, frame);
        }
        let Some(exchange) = event.exchange else { return };
        let slot = Key::of(exchange);
        match (&event.body, self.streams.get_mut(slot)) {
            (Body::Request(head), _) => {
                let mut stream = Stream {
                    request: Some(head.clone()),
                    sent: Some(event.clone()),
                    deliberate: event.deliberate,
                    session: stream::session_key(&head.headers),
                    ..Stream::default()
                };
                let last_id = stream.header(header::LAST_EVENT_ID).filter(|_| stream.is_resumption());
                stream.resumes = last_id.and_then(|id| self.origin_of_event(&stream, id));
                if let Some(session) = self.sessions.get_mut(stream.session) {
                    session.deleted |= head.method == Method::DELETE;
                }
                self.streams.insert(slot, stream);
                let revision = self.revision(event, Message(&Value::Null)).filter(|revision| !revision.is_modern());
                if let Some(stream) = self.streams.get_mut(slot) {
                    stream.revision = revision;
                }
            }
            (Body::Response(head), Some(stream)) => {
                stream.response = Some(event.clone());
                stream.status = Some(head.status);
                stream.media = Media::of(head);
                let is_initialize = |id: &Key| self.calls.open(*id).is_some_and(|call| call.method() == "initialize");
                if stream.calls.iter().any(is_initialize) {
                    stream.session = stream::session_key(&head.headers);
                }
                if let Some(cancelled) = stream.cancels.filter(|_| head.status.is_success()) {
                    self.calls.mark_cancel_read(cancelled, event.at);
                }
            }
            (Body::Sse(sse), Some(stream)) => {
                let id = sse.id.as_deref().filter(|id| !id.is_empty()).map(|id| Key::of((stream.session, id)));
                let origin = id.and_then(|id| self.event_ids.get(id)).copied();
                stream.record_sse(sse, origin);
                let own = if stream.is_resumption() { stream.resumes } else { Some(exchange) };
                if let (Some(id), Some(own), None) = (id, own, origin) {
                    self.event_ids.insert(id, own);
                }
            }
            (Body::Frame(_), Some(stream)) => stream.has_body |= event.from == Side::Server,
            (Body::End(_) | Body::Oversized(_), _) => self.end_exchange(exchange),
            _ => {}
        }
    }

    fn record_frame(&mut self, event: &Event, frame: &Frame) {
        let sender = &mut self.senders[event.from as usize];
        let unparsable = !frame.flaws.is_empty();
        let flawed = unparsable || frame.messages().next().is_none() || has_lone_surrogate(frame);
        sender.sent_batch |= frame.is_batch();
        sender.sent_invalid |= flawed || frame.is_batch() || event.deliberate;
        // A blank line may be refused, and need not be.
        sender.malformed += usize::from(flawed);
        if !frame.bytes.trim_ascii().is_empty() {
            sender.unreadable += usize::from(unparsable);
        }
        let is_refusal = event.from == Side::Server && event.exchange.is_some();
        if unparsable && !is_refusal {
            self.calls.begin_unparsable(event, frame, self.serial);
        }
        if let Some(stream) = self.stream_mut(event).filter(|_| event.from == Side::Client) {
            stream.deliberate |= event.deliberate;
            if flawed || (frame.is_batch() && !stream.revision.is_some_and(Revision::has_batches)) {
                stream.posted = Posted::Malformed;
            }
        }
    }

    pub fn record_message(&mut self, event: &Event, message: Message) {
        if self.setup.judged.contains(&Side::Client) {
            let id = message.id().filter(|_| message.kind() == Kind::Response);
            let call = id.and_then(|id| self.calls.open(key(event.from.other(), id)));
            self.client_view.record(event, message, call, event.exchange.and_then(|it| self.streams.get(Key::of(it))));
        }
        let well_formed = is_well_formed(message);
        let sender = &mut self.senders[event.from as usize];
        sender.sent_invalid |= !well_formed;
        sender.malformed += usize::from(!well_formed || (event.deliberate && message.kind() != Kind::Notification));
        sender.unreadable += usize::from(!well_formed && message.id().is_some_and(|id| !is_id(id)));
        let mut call = None;
        if message.kind() == Kind::Response {
            // A response that is stray or malformed may be refused as an invalid request, under its own id.
            let is_refusable = !well_formed || self.answered_by(event, message).is_none();
            self.record_response(event, message);
            if let Some(id) = message.id().filter(|_| is_refusable && event.exchange.is_none()) {
                self.calls.begin_ambiguous(key(event.from, id), event, self.serial);
            }
        } else {
            let revision = self.revision(event, message);
            call = self.record_request(event, message, revision);
            if let Some(stream) = self.stream_mut(event).filter(|_| event.from == Side::Client) {
                stream.revision = revision;
            }
        }
        let Some(stream) = self.stream_mut(event) else { return };
        if event.from == Side::Server {
            stream.messages += 1;
            return;
        }
        stream.calls.extend(call);
        stream.posted = stream.posted.max(match (well_formed, call) {
            (false, _) => Posted::Malformed,
            (true, Some(_)) => Posted::Request,
            (true, None) => Posted::OneWay,
        });
        if call.is_none() {
            stream.sent = if_small(event).or(stream.sent.take());
        }
    }

    /// Records a request or a notification, and returns its key if a response is due.
    fn record_request(&mut self, event: &Event, message: Message, revision: Option<Revision>) -> Option<Key> {
        let method = message.method().unwrap_or_default();
        // Over HTTP, `initialize` opens a session of its own.
        let in_session = method != "initialize" || event.exchange.is_none();
        if let Some(session) = self.sessions.get_mut(self.session_key(event)).filter(|_| in_session) {
            session.record_request(message);
        } else {
            self.initialized_early |= method == "notifications/initialized" && event.exchange.is_none();
        }
        if event.from == Side::Client {
            self.stateless.get_or_insert(message.meta().get(meta::PROTOCOL_VERSION).is_some());
            if method == "initialize" {
                self.stateless = Some(false);
            } else if method == "tools/call" && !self.pushed.is_empty() {
                self.pushed = BoundedMap::default();
            }
        } else if let (Some(exchange), Some(frame)) = (event.exchange, event.frame()) {
            self.pushed.insert(Key::of(&frame.bytes), (exchange, event.at));
        }
        let Some(id) = message.id().map(|id| key(event.from, id)) else {
            self.record_notification(event, message, method);
            return None;
        };
        // The ids of an unparsable frame are already known.
        let is_batch = || event.frame().is_some_and(|frame| frame.is_batch());
        if !self.calls.open(id).is_some_and(|call| call.ambiguous && call.serial == self.serial && !is_batch()) {
            let mut call = Call::new(event, message, self.serial, revision);
            call.session = self.session_key(event);
            self.calls.begin(id, call);
        }
        Some(id)
    }

    fn record_notification(&mut self, event: &Event, message: Message, method: &str) {
        self.senders[event.from as usize].last_notification = if_small(event);
        for tracker in &mut self.trackers {
            tracker.record(event, message, None, self.serial);
        }
        let on_stream = self.stream(event.exchange).and_then(|stream| stream.calls.first().copied());
        let named = on_stream.filter(|_| method != "notifications/progress").or(self.named_by(event.from, message));
        let named = named.and_then(|call| self.calls.get_mut(call));
        match (method, named) {
            ("notifications/progress", Some(call)) => {
                call.progress = message.params()["progress"].as_f64().map(|value| (value, event.exchange));
            }
            ("notifications/subscriptions/acknowledged", Some(call)) => call.acknowledged = true,
            ("notifications/cancelled", _) => {
                let cancelled = key(event.from, &message.params()["requestId"]);
                // A receiver may ignore a malformed cancellation.
                if is_well_formed(message) && message.params().get("reason").is_none_or(Value::is_string) {
                    self.calls.cancel(cancelled, event, self.serial);
                    if let Some(stream) = self.stream_mut(event).filter(|stream| !stream.deliberate) {
                        stream.cancels = Some(cancelled);
                    }
                }
            }
            _ if method.ends_with("/list_changed") && event.from == Side::Server => self.lists.changes += 1,
            _ => {}
        }
    }

    fn record_response(&mut self, event: &Event, message: Message) {
        let issuer = event.from.other();
        let session_key = self.session_key(event);
        let answered = self.answered_by(event, message);
        let sender = &mut self.senders[issuer as usize];
        let Some(id) = answered else {
            let used = if message.id().is_some() { &mut sender.unreadable } else { &mut sender.malformed };
            *used = used.saturating_sub(1);
            // The receiver may answer a stray response with an error.
            let own = &mut self.senders[event.from as usize];
            own.sent_invalid = true;
            own.malformed += 1;
            return;
        };
        self.calls.close(id);
        let Some(call) = self.calls.get(id) else { return };
        sender.malformed = sender.malformed.saturating_sub(usize::from(!call.well_formed));
        let asked = call.serial;
        let asked_at = call.event.at;
        let mut continuation = None;
        if let Some(session) = self.sessions.get_mut(session_key) {
            session.record_response(call, message, event.at, self.serial, self.calls.is_idle());
        }
        if let Some(result) = message.result() {
            let opens = if call.ambiguous { negotiated(result).is_some() } else { call.method() == "initialize" };
            if opens {
                let mut session = SessionState::new(call, result, self.sessions.remove(session_key));
                session.ready |= self.initialized_early;
                self.sessions.insert(session_key, session);
            } else if call.ambiguous {
                // Nothing else can be learned from the answer to an unknown request.
            } else if call.method() == "server/discover" && call.well_formed && call.revision.is_some() {
                self.discovered = result["capabilities"].clone();
            } else {
                if let Some(list) = List::of(call.method()) {
                    self.listed.record(list, result);
                    self.lists.record_page(list, call, result, event.at);
                }
                for tracker in &mut self.trackers {
                    continuation = tracker.record(event, message, Some(call), self.serial).or(continuation);
                }
            }
            if result.get("resultType").is_some() && self.sessions.is_empty() {
                self.stateless = Some(true);
            }
        }
        if let Some(call) = self.calls.get_mut(id) {
            call.answered = Some(event.exchange);
            call.continuation = continuation;
        }
        if issuer == Side::Client {
            self.served_until = self.served_until.max(asked_at);
            self.calls.mark_read_until(asked, event.at);
            if let Some(stream) = self.stream_mut(event).filter(|stream| stream.calls.contains(&id)) {
                stream.responses += 1;
                stream.answered_at = (stream.responses >= stream.calls.len()).then_some(event.at);
            }
        }
    }

    /// Only a legacy stream can be resumed, so elsewhere what an exchange has not answered never will be.
    fn end_exchange(&mut self, exchange: Exchange) {
        let Some(stream) = self.streams.remove(Key::of(exchange)) else { return };
        if stream.answered_at.is_none() && (stream.is_refused() || self.setup.revision.is_modern()) {
            for call in stream.calls {
                self.calls.close(call);
            }
        }
    }

    fn stream_mut(&mut self, event: &Event) -> Option<&mut Stream> {
        self.streams.get_mut(Key::of(event.exchange?))
    }
}

/// RFC 8259 lets a parser refuse half a surrogate pair, as `serde_json` does.
fn has_lone_surrogate(frame: &Frame) -> bool {
    memchr::memchr_iter(b'\\', &frame.bytes).any(|at| matches!(frame.bytes[at..], [_, b'u', b'd' | b'D', ..]))
        && serde_json::from_slice::<Value>(&frame.bytes).is_err()
}
