//! Wire events as a report keeps them: the protocol's structure, without the user's content.

use std::sync::atomic::{AtomicBool, Ordering};

use http::HeaderMap;
use serde::{Deserialize, Serialize};

use super::brief::{self, ELLIPSIS, shorten, size};
use super::words::{MASK, harmless, mask_query};
use crate::wire::{Body, Event, Frame, Side, SseEvent, header};

/// Of a longer exchange, the start and the end are kept.
const LINES: usize = 12;
const OPENING_LINES: usize = 4;
const HEADERS: usize = 12;
const TEXT_CHARS: usize = 160;
/// Starts a line of evidence that holds a message as it was sent. No file gets such a line.
const REVEALED: &str = "in full: ";
const REVEALED_BYTES: usize = 2000;

static REVEALS_CONTENT: AtomicBool = AtomicBool::new(false);

/// From now on, the terminal shows what the target sent and logged, except for known secrets.
pub fn reveal_content() {
    REVEALS_CONTENT.store(true, Ordering::Relaxed);
}

pub(super) fn reveals_content() -> bool {
    REVEALS_CONTENT.load(Ordering::Relaxed)
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Evidence {
    pub from: Side,
    /// A message, the head of an HTTP request or response, or the end of a stream.
    pub text: String,
}

impl Evidence {
    /// `at_fault` is a JSON pointer into the last message: that part is kept when the rest is shortened.
    pub fn of<'a>(events: impl IntoIterator<Item = &'a Event>, at_fault: Option<&str>) -> Vec<Self> {
        let events: Vec<_> = events.into_iter().filter(|event| !is_bare_wrapper(event)).collect();
        let last_message = events.iter().rposition(|event| event.frame().is_some());
        let left_out = OPENING_LINES..OPENING_LINES + events.len().saturating_sub(LINES);
        let lines = events.iter().enumerate().filter_map(|(index, event)| {
            let text = match index {
                _ if Some(index) == last_message => describe(event, at_fault),
                _ if !left_out.contains(&index) => describe(event, None),
                OPENING_LINES => format!("({} left out)", brief::counted(left_out.len(), "event")),
                _ => return None,
            };
            Some(Self { from: event.from, text })
        });
        let revealed = last_message.filter(|_| reveals_content()).and_then(|at| {
            let bytes = &events[at].frame()?.bytes;
            let text = String::from_utf8_lossy(&bytes[..bytes.len().min(2 * REVEALED_BYTES)]);
            Some(Self {
                from: events[at].from,
                text: format!("{REVEALED}{}", shorten(text.trim_end(), REVEALED_BYTES)),
            })
        });
        lines.chain(revealed).collect()
    }

    pub(super) fn is_revealed(&self) -> bool {
        self.text.starts_with(REVEALED)
    }
}

/// An SSE event that only carries a message, which is the next event.
fn is_bare_wrapper(event: &Event) -> bool {
    matches!(&event.body, Body::Sse(sse) if sse.id.is_none()
        && sse.retry.is_none()
        && matches!(sse.name.as_deref(), None | Some("message"))
        && sse.data.as_ref().is_none_or(|data| data.is_empty()))
}

fn describe(event: &Event, at_fault: Option<&str>) -> String {
    match &event.body {
        Body::Frame(frame) => message(frame, at_fault, event.case.is_some() || event.deliberate),
        Body::Request(head) => format!("{} {}{}", head.method, address(&head.target), headers(&head.headers)),
        Body::Response(head) => {
            let reason = head.status.canonical_reason().map(|reason| format!(" {reason}")).unwrap_or_default();
            format!("HTTP {}{reason}{}", head.status.as_u16(), headers(&head.headers))
        }
        Body::Sse(sse) => fields(sse),
        Body::Oversized(limit) => format!("({limit})"),
        Body::End(Some(cause)) => format!("(broke off: {})", bytes(cause.as_bytes())),
        Body::End(None) if event.exchange.is_none() => "(closed the connection)".to_owned(),
        Body::End(None) if event.from == Side::Client => "(closed the stream)".to_owned(),
        Body::End(None) => "(end of the response)".to_owned(),
    }
}

fn message(frame: &Frame, at_fault: Option<&str>, ours: bool) -> String {
    match &frame.value {
        None if frame.bytes.trim_ascii().is_empty() => "(an empty line)".to_owned(),
        None if ours => bytes(&frame.bytes),
        None => escaped(&frame.bytes, harmless),
        // The exact bytes are what is being tested: a repeated member, a lone surrogate, a huge number.
        Some(value) if ours && frame.bytes.len() <= TEXT_CHARS && *frame.bytes != *value.to_string().as_bytes() => {
            bytes(&frame.bytes)
        }
        Some(value) => {
            let flaws = frame.flaws.iter().take(3).map(|flaw| format!(" ({})", bytes(flaw.to_string().as_bytes())));
            brief::message(value, at_fault, ours) + &flaws.collect::<String>()
        }
    }
}

/// The start of any bytes, with those that are not printable text escaped.
fn bytes(all: &[u8]) -> String {
    escaped(all, str::to_owned)
}

fn escaped(all: &[u8], filter: fn(&str) -> String) -> String {
    let start = &all[..all.len().min(TEXT_CHARS)];
    let mut text = String::new();
    for chunk in start.utf8_chunks() {
        for c in filter(chunk.valid()).chars() {
            if matches!(c, '"' | '\'' | '\\') { text.push(c) } else { text.extend(c.escape_debug()) }
        }
        // A character that the cut split is not the sender's mistake.
        if start.len() == all.len() || !std::ptr::eq(chunk.invalid().as_ptr_range().end, start.as_ptr_range().end) {
            text += &chunk.invalid().escape_ascii().to_string();
        }
    }
    if start.len() < all.len() { format!("{text}{ELLIPSIS} ({} bytes)", all.len()) } else { text }
}

/// A path without the values of its query, where tokens and session ids travel.
fn address(target: &str) -> String {
    bytes(mask_query(target).as_bytes())
}

fn headers(headers: &HeaderMap) -> String {
    let shown = headers.iter().filter_map(|(name, value)| {
        let text = || String::from_utf8_lossy(value.as_bytes());
        let value = match name.as_str() {
            "authorization" => match text().split_once(' ') {
                Some((scheme @ ("Bearer" | "Basic" | "DPoP"), _)) => format!("{scheme} {MASK}"),
                _ => MASK.to_owned(),
            },
            header::SESSION_ID | header::LAST_EVENT_ID => MASK.to_owned(),
            "location" => address(&text()),
            // The usual values say nothing about a finding.
            "accept" if text().contains(header::JSON) && text().contains(header::EVENT_STREAM) => return None,
            "host" if text().starts_with("127.0.0.1") || text().starts_with("localhost") => return None,
            "accept" | "allow" | "content-type" | "host" | "origin" | "retry-after" | "www-authenticate" => {
                bytes(value.as_bytes())
            }
            header::PROTOCOL_VERSION | header::METHOD => bytes(value.as_bytes()),
            header::NAME if !text().starts_with("=?") => bytes(value.as_bytes()),
            name if name.starts_with("mcp-") => size(value.len(), "byte"),
            _ => return None,
        };
        Some(format!(" · {}: {value}", shorten(name.as_str(), TEXT_CHARS)))
    });
    shown.take(HEADERS).collect()
}

fn fields(sse: &SseEvent) -> String {
    let data = sse.data.as_ref().filter(|data| !data.is_empty()).map(|data| match sse.name.as_deref() {
        Some("endpoint") => address(&String::from_utf8_lossy(data)),
        _ => size(data.len(), "byte"),
    });
    let name = sse.name.as_ref().map(|name| escaped(name.as_bytes(), harmless));
    // An event id lets its holder resume the stream.
    let id = sse.id.as_ref().map(|id| escaped(id.as_bytes(), harmless));
    let retry = sse.retry.map(|millis| millis.to_string());
    let fields = [("event", name), ("id", id), ("retry", retry), ("data", data)];
    let shown = fields.into_iter().filter_map(|(name, value)| Some(format!(" · {name}: {}", value?)));
    format!("SSE{}", shown.collect::<String>())
}
