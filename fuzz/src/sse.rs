//! The SSE decoder equals a plain reading of the HTML standard however the bytes arrive, keeps to its limit, and reads
//! what the encoder writes.

use mcproof::internals::wire::{SseDecoder, SseEvent, TooLarge};

use super::input::{chunks, small_limit, structured};

type Fields<'a> = (Option<&'a str>, Option<&'a str>, Option<u64>, Option<&'a str>);

pub fn check(bytes: &[u8]) {
    let whole = decode([bytes], usize::MAX);
    assert_eq!(decode(chunks(bytes), usize::MAX), whole);
    if let Ok(text) = str::from_utf8(bytes) {
        assert_eq!(whole, (read(text), None));
    }

    let limit = small_limit(bytes);
    let (events, refusal) = decode(chunks(bytes), limit);
    assert_eq!(decode([bytes], limit), (events.clone(), refusal));
    assert!(whole.0.starts_with(&events) && (refusal.is_some() || events == whole.0));
    assert!(events.iter().flat_map(|event| &event.data).all(|data| data.len() <= limit));
    let has_long_line = bytes.split(|byte| matches!(byte, b'\r' | b'\n')).any(|line| line.len() > limit);
    assert!(refusal.is_some() || !has_long_line);

    let made_up = structured::<Vec<Fields>>(bytes).unwrap_or_default().into_iter().map(event);
    let events: Vec<_> = whole.0.into_iter().chain(made_up).filter(|event| *event != SseEvent::default()).collect();
    let encoded: Vec<_> = events.iter().map(SseEvent::encode).collect();
    assert_eq!(decode(encoded.iter().map(|block| &block[..]), usize::MAX), (events, None));
}

/// Leaves out the characters that the format cannot carry.
fn event((name, id, retry, data): Fields) -> SseEvent {
    let line = |text: &str| text.replace(['\r', '\n', '\0'], "");
    SseEvent { name: name.map(line), id: id.map(line), retry, data: data.map(|data| data.replace('\r', "").into()) }
}

fn decode<'a>(pieces: impl IntoIterator<Item = &'a [u8]>, limit: usize) -> (Vec<SseEvent>, Option<TooLarge>) {
    let (mut decoder, mut events) = (SseDecoder::with_limit(limit), Vec::new());
    for piece in pieces {
        decoder.feed(piece);
        while let Some(event) = decoder.next_event().transpose() {
            match event {
                Ok(event) => events.push(event),
                Err(refusal) => return (events, Some(refusal)),
            }
        }
    }
    (events, None)
}

/// Reads a whole stream at once.
fn read(text: &str) -> Vec<SseEvent> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
    let finished = text.rsplit_once("\n\n").map_or("", |(finished, _)| finished);
    let blocks = finished.split("\n\n").map(|block| {
        let values = |name: &'static str| {
            let fields = block.split('\n').map(|line| line.split_once(':').unwrap_or((line, "")));
            fields.filter(move |field| field.0 == name).map(|(_, value)| value.strip_prefix(' ').unwrap_or(value))
        };
        let data: Vec<_> = values("data").collect();
        SseEvent {
            name: values("event").next_back().map(String::from),
            id: values("id").rfind(|id| !id.contains('\0')).map(String::from),
            retry: values("retry").rev().filter(|time| !time.starts_with('+')).find_map(|time| time.parse().ok()),
            data: (!data.is_empty()).then(|| data.join("\n").into()),
        }
    });
    blocks.filter(|event| *event != SseEvent::default()).collect()
}
