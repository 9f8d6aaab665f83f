//! Parsing, framing and header encoding.

use bytes::Bytes;
use mcproof::internals::wire::{Flaw, Frame, LineDecoder, MAX_DEPTH, SseDecoder, SseEvent, TooLarge, header};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::strategies::{json, seeded};

const ANY_TEXT: &str = r#"([\x00-\x20"\\/u]|.){0,6}"#;

fn parse(bytes: impl AsRef<[u8]>) -> (Option<Value>, Vec<Flaw>) {
    let frame = Frame::parse(bytes.as_ref().to_vec());
    (frame.value, frame.flaws)
}

/// All that a decoder gives until the chunks run out or it passes its limit.
fn decode<'a, D, T>(
    (mut decoder, chunks): (D, impl IntoIterator<Item = &'a [u8]>),
    feed: fn(&mut D, &[u8]),
    next: fn(&mut D) -> Result<Option<T>, TooLarge>,
) -> Vec<Result<T, TooLarge>> {
    let mut decoded = Vec::new();
    for chunk in chunks {
        feed(&mut decoder, chunk);
        while let Some(item) = next(&mut decoder).transpose() {
            decoded.push(item);
            if decoded.last().is_some_and(Result::is_err) {
                return decoded;
            }
        }
    }
    decoded
}

fn lines<'a>(chunks: impl IntoIterator<Item = &'a [u8]>, limit: usize) -> Vec<Result<Bytes, TooLarge>> {
    decode((LineDecoder::with_limit(limit), chunks), LineDecoder::feed, LineDecoder::next_line)
}

fn events<'a>(chunks: impl IntoIterator<Item = &'a [u8]>, limit: usize) -> Vec<Result<SseEvent, TooLarge>> {
    decode((SseDecoder::with_limit(limit), chunks), SseDecoder::feed, SseDecoder::next_event)
}

/// Cuts chunks of the given sizes, empty ones too, and leaves the rest whole.
fn split<'a>(mut bytes: &'a [u8], sizes: &[usize]) -> Vec<&'a [u8]> {
    let mut chunks: Vec<_> = sizes.iter().filter_map(|&size| bytes.split_off(..size)).collect();
    chunks.push(bytes);
    chunks
}

#[test]
fn flawed_bytes_still_give_the_lenient_value() {
    assert_eq!(parse(b"\xef\xbb\xbf[\"\xff\"]"), (Some(json!(["\u{fffd}"])), vec![Flaw::NotUtf8, Flaw::ByteOrderMark]));
    let duplicates = ["/a~1b/1/k", "/id"].map(|pointer| Flaw::DuplicateKey(pointer.into())).to_vec();
    assert_eq!(
        parse(r#"{"id":1,"a/b":[0,{"k":1,"\u006b":2}],"id":3}"#),
        (Some(json!({"id": 3, "a/b": [0, {"k": 2}]})), duplicates)
    );
}

#[test]
fn all_of_the_grammar_is_json() {
    for (text, value) in [
        (r#""\ud800 \udc00\ud83d\ude00\ud800\n""#, json!("\u{fffd} \u{fffd}😀\u{fffd}\n")),
        (r#"{"\ud800":1,"\ud801":1}"#, json!({"\u{fffd}": 1})),
        ("[1e999,-1e999,1e-999,0e99999999999]", json!([f64::MAX, f64::MIN, 0.0, 0.0])),
        ("1000000000000000000000000000000000000000", json!(1e39)),
        (" [1, 1.0]\r", json!([1, 1.0])),
    ] {
        assert_eq!(parse(text), (Some(value), vec![]), "{text}");
    }
    assert_ne!(parse("1"), parse("1.0"));
}

#[test]
fn nothing_else_is_json() {
    for text in
        ["", "NaN", "01", "1.", "[1,]", r#"{"a":1,}"#, "{}{}", "'a'", "\"\t\"", r#""\x""#, r#""\u+123""#, "{1:1}"]
    {
        assert!(matches!(parse(text), (None, flaws) if matches!(flaws[..], [Flaw::NotJson(_)])), "{text}");
    }
}

#[test]
fn nesting_past_the_limit_keeps_the_rest_of_the_message() {
    let nested = |depth| format!(r#"{{"result":{}{},"id":7}}"#, "[".repeat(depth), "]".repeat(depth));
    let (at_limit, flaws) = parse(nested(MAX_DEPTH - 1));
    assert_eq!((&at_limit.unwrap()["id"], flaws), (&json!(7), vec![]));
    for depth in [MAX_DEPTH, 200_000] {
        let (value, flaws) = parse(nested(depth));
        assert_eq!((&value.unwrap()["id"], flaws), (&json!(7), vec![Flaw::TooDeep]));
    }
}

#[test]
fn an_event_stream_is_read_as_a_browser_would() {
    let stream =
        "\u{feff}data:a\r\ndata\rdata:  b\n\n: comment\n\nid: 1\nid: \0\nretry: 5\nretry: +6\n\ndata: unfinished\n";
    let fields = SseEvent { id: Some("1".into()), retry: Some(5), ..SseEvent::default() };
    let message = SseEvent { data: Some("a\n\n b".into()), ..SseEvent::default() };
    assert_eq!(events([stream.as_bytes()], 99), [Ok(message), Ok(fields)]);
}

#[test]
fn a_message_past_the_limit_is_refused_before_it_ends() {
    assert_eq!(lines([&b"abc\nabcd"[..]], 3), [Ok("abc".into()), Err(TooLarge(3))]);
    assert_eq!(events(["data:abc\n".repeat(9).as_bytes()], 20), [Err(TooLarge(20))]);
}

#[test]
fn a_malformed_header_stands_for_nothing() {
    for header in ["=?base64?!?=", "=?base64?YQ?=", "=?base64?/w==?=", "é", "a\n"] {
        assert_eq!(header::decode(header.as_bytes()), None, "{header}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_frame_survives_a_round_trip(value in json(ANY_TEXT)) {
        let frame = Frame::encode(value.clone());
        prop_assert_eq!(parse(format!("{value:#}")), (Some(value), vec![]));
        prop_assert_eq!(Frame::parse(frame.bytes.clone()), frame);
    }

    #[test]
    fn damaged_text_is_read_as_serde_json_reads_it(
        value in json(ANY_TEXT),
        damage in vec((any::<prop::sample::Index>(), r#"[\[\]{}",:\\u0-9.eE+ -]?"#), 1..3),
    ) {
        let mut bytes = value.to_string().into_bytes();
        for (at, replacement) in damage {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + 1), replacement.bytes());
        }
        let (ours, flaws) = parse(&bytes);
        match serde_json::from_slice::<Value>(&bytes) {
            Ok(theirs) => prop_assert_eq!(ours, Some(theirs)),
            Err(error) => {
                let legal = ["out of range", "surrogate", "hex escape"].iter().any(|why| error.to_string().contains(why));
                prop_assert!(legal || !flaws.is_empty(), "{}", error);
            }
        }
    }

    #[test]
    fn any_split_gives_the_same_lines(text in "[ab\r\n]{0,40}", sizes in vec(0..4usize, 0..40), limit in 0..20usize) {
        prop_assert_eq!(lines(split(text.as_bytes(), &sizes), limit), lines([text.as_bytes()], limit));
    }

    #[test]
    fn lines_lose_no_byte(text in "[aé\r\n]{0,40}") {
        let mut decoder = LineDecoder::default();
        decoder.feed(text.as_bytes());
        let mut pieces: Vec<_> = std::iter::from_fn(|| decoder.next_line().unwrap()).collect();
        pieces.push(decoder.finish().unwrap_or_default());
        prop_assert_eq!(pieces, text.split('\n').collect::<Vec<_>>());
    }

    #[test]
    fn any_split_gives_the_same_events(
        text in "\u{feff}?((data|id|event|retry|):? ?[1é]{0,3}(\r|\n|\r\n){1,2}){0,8}",
        sizes in vec(0..4usize, 0..60),
        limit in 0..40usize,
    ) {
        prop_assert_eq!(events(split(text.as_bytes(), &sizes), limit), events([text.as_bytes()], limit));
    }

    #[test]
    fn an_event_survives_a_round_trip(
        name in option::of("[ a:]{0,3}"),
        id in option::of("[ a:]{0,3}"),
        retry in any::<Option<u64>>(),
        data in "[ aé:\n]{0,8}",
    ) {
        let event = SseEvent { name, id, retry, data: Some(data.into()) };
        prop_assert_eq!(events([&event.encode()[..]], 99), [Ok(event)]);
    }

    #[test]
    fn any_text_survives_as_a_header(text in r"(=\?base64\?)?([\x00-\x7f]{0,4}|.{0,4})(\?=)?") {
        let encoded = header::encode(&text);
        prop_assert!(http::HeaderValue::from_str(&encoded).is_ok());
        prop_assert_eq!(header::decode(encoded.trim().as_bytes()), Some(text.as_str().into()));
    }
}

#[test]
fn more_mirrored_parameters_than_a_request_can_carry_are_left_out() {
    let property = |n: u32| (n.to_string(), json!({"type": "string", "x-mcp-header": format!("h{n}")}));
    let schema = json!({"properties": (0..30_000).map(property).collect::<Value>()});
    let mut headers = http::HeaderMap::new();
    for parameter in header::mirrored(&schema) {
        headers.insert(http::HeaderName::try_from(parameter.header).unwrap(), 1.into());
    }
    assert_eq!(headers.len(), 1000);
}
