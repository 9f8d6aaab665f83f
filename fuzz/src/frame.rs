//! The JSON-RPC parser agrees with `serde_json`, names exactly the flaws that are there, and reads what it writes.

use mcproof::internals::Json;
use mcproof::internals::wire::{Flaw, Frame, MAX_DEPTH};
use serde_json::Value;

use super::input::structured;

/// What `serde_json` says of text that is JSON, but that its `Value` cannot hold.
const BEYOND_SERDE: [&str; 5] =
    ["number out of range", "recursion limit", "surrogate", "end of hex escape", "invalid unicode code point"];

pub fn check(bytes: &[u8]) {
    agrees_with_serde(bytes);
    if let Some(Json(value)) = structured(bytes) {
        let frame = Frame::parse(format!("{value:#}"));
        assert_eq!((frame.value, frame.flaws), (Some(value), Vec::new()));
    }
}

fn agrees_with_serde(bytes: &[u8]) {
    let frame = Frame::parse(bytes.to_vec());
    let has = |flaw| frame.flaws.contains(&flaw);
    assert_eq!(has(Flaw::NotUtf8), str::from_utf8(bytes).is_err());
    assert_eq!(has(Flaw::ByteOrderMark), bytes.starts_with("\u{feff}".as_bytes()));
    assert_eq!(frame.value.is_none(), frame.flaws.iter().any(|flaw| matches!(flaw, Flaw::NotJson(_))));

    let text = String::from_utf8_lossy(bytes);
    let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
    let theirs = serde_json::from_str::<Value>(text);
    let Some(ours) = &frame.value else { return assert!(theirs.is_err(), "serde_json reads what we refuse") };
    let (nesting, colons) = outline(text);
    assert_eq!(has(Flaw::TooDeep), nesting > MAX_DEPTH);
    let encoded = Frame::encode(ours.clone());
    if has(Flaw::TooDeep) {
        return assert!(outline(&ours.to_string()).0 <= MAX_DEPTH + 1);
    }
    assert!(!encoded.bytes.contains(&b'\n'));
    assert_eq!(Frame::parse(encoded.bytes.clone()), encoded);
    match theirs {
        Ok(theirs) => assert_eq!(*ours, theirs),
        Err(error) => assert!(BEYOND_SERDE.iter().any(|cause| error.to_string().contains(cause)), "{error}"),
    }

    let lost_a_member = outline(&ours.to_string()).1 < colons;
    let reported = frame.flaws.iter().any(|flaw| matches!(flaw, Flaw::DuplicateKey(_)));
    let may_be_replaced = text.contains(char::REPLACEMENT_CHARACTER) || text.contains("\\u");
    assert!(reported == lost_a_member || (lost_a_member && may_be_replaced));
}

/// The depth of JSON text and the number of its members, counted without a parser.
fn outline(text: &str) -> (usize, usize) {
    let (mut bytes, mut quoted, mut depth, mut deepest, mut colons) = (text.bytes(), false, 0, 0, 0);
    while let Some(byte) = bytes.next() {
        match (byte, quoted) {
            (b'"', _) => quoted = !quoted,
            (b'\\', true) => drop(bytes.next()),
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth -= 1,
            (b':', false) => colons += 1,
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    (deepest, colons)
}
