//! For any conversation, the monitors give verdicts that are consistent and short, and that depend neither on when
//! they are collected nor on who else is judged.
//!
//! The input is a transcript. Its first line names a revision and perhaps `http`. Each further line is `>` (client) or
//! `<` (server), perhaps the digit of an HTTP exchange, a letter for its kind, and the content: see [`event`].

use std::sync::Arc;
use std::time::Duration;

use http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use mcproof::internals::Edit;
use mcproof::internals::monitor::{Monitor, Setup};
use mcproof::internals::spec::{Revision, Transport};
use mcproof::internals::verdict::{Outcome, Verdict};
use mcproof::internals::wire::{Body, Event, Exchange, Frame, RequestHead, ResponseHead, Side, SseEvent, TooLarge};

use super::input::text_and;

const MAX_MESSAGE_CHARS: usize = 1000;
/// Some rules allow for races that are shorter than two of these.
const PACE: Duration = Duration::from_millis(60);

pub fn check(bytes: &[u8]) {
    let Some((setup, events)) = read(bytes) else { return };
    let (mut both, mut alone) = (Monitor::new(setup), Monitor::new(Setup { judged: &[Side::Server], ..setup }));
    let mut verdicts = Vec::new();
    for event in &events {
        both.observe(event);
        alone.observe(event);
        verdicts.extend(both.take_findings());
    }
    verdicts.extend(both.finish());
    verdicts.iter().for_each(|verdict| is_consistent(verdict, &verdicts));
    verdicts.retain(|verdict| verdict.side == Side::Server);
    assert_eq!(alone.finish(), verdicts);
}

fn is_consistent(verdict: &Verdict, all: &[Verdict]) {
    let mut of_rule = all.iter().filter(|other| other.id == verdict.id && other.side == verdict.side);
    match verdict.outcome {
        Outcome::Pass => assert_eq!(of_rule.count(), 1, "{} passes, and has another verdict", verdict.id),
        Outcome::Note | Outcome::Warn | Outcome::Fail => {
            assert!(of_rule.all(|other| other.subject != verdict.subject || std::ptr::eq(other, verdict)));
            assert!(!verdict.evidence.is_empty(), "{verdict:#?}");
            assert!(verdict.message.chars().count() <= MAX_MESSAGE_CHARS, "{verdict:#?}");
        }
        _ => panic!("no monitor may say {verdict:#?}"),
    }
}

/// A transcript may be followed by a zero byte and edits to its messages, which keep them JSON.
pub fn read(bytes: &[u8]) -> Option<(Setup, Vec<Event>)> {
    let (transcript, edits) = text_and::<Vec<(u8, Edit)>>(bytes);
    let mut lines = transcript.split(|byte| *byte == b'\n');
    let mut words = str::from_utf8(lines.next()?).ok()?.split(' ');
    let revision: Revision = words.next()?.parse().ok()?;
    let transport = if words.next().is_some() { Transport::Http } else { Transport::Stdio };
    let mut events: Vec<_> = lines.zip(1..).filter_map(|(line, count)| event(line, PACE * count)).collect();
    for (position, edit) in edits {
        let position = usize::from(position).checked_rem(events.len())?;
        if let Some(mut value) = events[position].frame().and_then(|frame| frame.value.clone()) {
            edit.apply(&mut value);
            events[position].body = Body::Frame(Arc::new(Frame::parse(value.to_string())));
        }
    }
    Some((Setup { transport, revision, judged: &[Side::Client, Side::Server] }, events))
}

fn event(line: &[u8], at: Duration) -> Option<Event> {
    let (from, line) = match line {
        [b'>', rest @ ..] => (Side::Client, rest),
        [b'<', rest @ ..] => (Side::Server, rest),
        _ => return None,
    };
    let (exchange, line) = match line {
        [digit @ b'0'..=b'9', rest @ ..] => (Some(Exchange(u64::from(digit - b'0'))), rest),
        _ => (None, line),
    };
    let (kind, content) = line.split_first()?;
    let text = (!content.is_empty()).then(|| String::from_utf8_lossy(content).into_owned());
    let body = match (kind, from) {
        // A message, or one that is wrong on purpose.
        (b' ' | b'!', _) => Body::Frame(Arc::new(Frame::parse(content.to_vec()))),
        (b'H', Side::Client) => {
            let (method, headers) = head(content)?;
            Body::Request(Arc::new(RequestHead {
                method: Method::from_bytes(method).ok()?,
                target: "/".into(),
                headers,
            }))
        }
        (b'H', Side::Server) => {
            let (status, headers) = head(content)?;
            Body::Response(Arc::new(ResponseHead { status: StatusCode::from_bytes(status).ok()?, headers }))
        }
        // An SSE event, with its id.
        (b'E', Side::Server) => {
            Body::Sse(Arc::new(SseEvent { id: text, data: Some("".into()), ..SseEvent::default() }))
        }
        (b'O', _) => Body::Oversized(TooLarge(0)),
        (b'.', _) => Body::End(text),
        _ => return None,
    };
    Some(Event { deliberate: *kind == b'!', ..Event::new(at, from, exchange, body) })
}

/// Reads `POST|name:value|name:value`.
fn head(content: &[u8]) -> Option<(&[u8], HeaderMap)> {
    let mut parts = content.split(|byte| *byte == b'|');
    let header = |part: &[u8]| {
        let (name, value) = part.split_at(part.iter().position(|byte| *byte == b':')?);
        Some((HeaderName::from_bytes(name).ok()?, HeaderValue::from_bytes(&value[1..]).ok()?))
    };
    Some((parts.next()?, parts.filter_map(header).collect()))
}
