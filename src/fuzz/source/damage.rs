//! Bytes that no JSON library would write: broken encodings, broken grammar, and the far edges of both.
//!
//! Nothing is ever cut out of the middle of a message, so a made-up host or path stays one.

use serde_json::Value;

use super::random::Random;
use crate::fuzz::input::{Payload, Pending, Step, ready};

/// Stands for a value or for the end of a string until the message is text.
const MARK: &str = "MCPROOFMARK";

pub const WHOLE: [&[u8]; 30] = [
    b"",
    b" ",
    b"\r",
    b"\t",
    b"\0",
    b"\xff",
    b"\xff\xfe",
    b"\xc3",
    b"\xef\xbb\xbf",
    b"\x1a",
    b"\x1b[0m",
    b"{",
    b"}",
    b"[",
    b"\"",
    b"\\",
    b"a",
    b"0",
    b"-",
    b"1.5",
    b"true",
    b"null",
    b"NaN",
    b"\"a\"",
    b"{}",
    b"[]",
    b"[[]]",
    b"[1]",
    b"[{}]",
    b"Content-Length: 2\r",
];
pub const IN_TEXT: [&[u8]; 20] = [
    b"\xff",
    b"\x80",
    b"\xc3",
    b"\xc0\x80",
    b"\xe2\x82",
    b"\xed\xa0\x80",
    b"\xf4\x90\x80\x80",
    b"\xef\xbb\xbf",
    b"\xe2\x80\xa8",
    b"\0",
    b"\t",
    b"\r",
    b"\x7f",
    br"\ud800",
    br"\udc00a",
    br"\ud83d\ude00",
    br"\u0000",
    br"\u12",
    br"\x41",
    br"\/",
];
pub const NUMBERS: [&str; 14] = [
    "NaN",
    "Infinity",
    "-Infinity",
    "1e999",
    "-1e999",
    "1e-999",
    "-0",
    "1E2",
    "1.0",
    "01",
    "+1",
    "1.",
    "0x1",
    "123456789012345678901234567890",
];
pub const AROUND: [(&[u8], &[u8]); 14] = [
    (b"\xef\xbb\xbf", b""),
    (b" ", b""),
    (b"\t\r", b" \t"),
    (b"", b"\r"),
    (b"", b"\0"),
    (b"\0", b""),
    (b"", b"a"),
    (b"", b","),
    (b"", b"}"),
    (b"/**/", b""),
    (b"\x1e", b""),
    (b"data: ", b""),
    (b"[", b"]"),
    (b"[[", b"]]"),
];
pub const DEPTHS: [usize; 4] = [150, 600, 2000, 20_000];
pub const LENGTHS: [usize; 4] = [5000, 70_000, 1_100_000, 5_000_000];

/// The message under an id of its own, which no other request of the session has.
fn numbered(message: &Value, serial: impl std::fmt::Display) -> Value {
    let mut message = message.clone();
    message["id"] = format!("raw-{serial}").into();
    message
}

fn replaced(message: &Value, mark: &str, bytes: &[u8]) -> Vec<u8> {
    let text = message.to_string();
    let (before, after) = text.split_once(mark).unwrap_or((&text, ""));
    [before.as_bytes(), bytes, after.as_bytes()].concat()
}

/// With a member of `_meta` that holds these bytes.
fn holding(message: &Value, bytes: &[u8]) -> Vec<u8> {
    let mut message = message.clone();
    message["params"]["_meta"]["mcproof"] = MARK.into();
    replaced(&message, &format!("\"{MARK}\""), bytes)
}

/// Once for each place that has the right type: the bytes follow a string's text, or replace a number.
fn within(message: &Value, is_text: bool, bytes: &[u8]) -> Vec<Vec<u8>> {
    let arguments = message["params"]["arguments"].as_object().into_iter().flatten().take(8);
    let arguments = arguments.map(|(name, _)| format!("/params/arguments{}", crate::wire::pointer_step(name)));
    let edit = |pointer: String| {
        let mut message = message.clone();
        match message.pointer_mut(&pointer)? {
            Value::String(text) if is_text => text.push_str(MARK),
            place if !is_text && (place.is_number() || pointer == "/id") => *place = MARK.into(),
            _ => return None,
        }
        Some(replaced(&message, &if is_text { MARK.to_owned() } else { format!("\"{MARK}\"") }, bytes))
    };
    ["/id", "/method"].map(String::from).into_iter().chain(arguments).filter_map(edit).collect()
}

pub fn sweep(messages: &[Value]) -> Vec<Pending> {
    let mut long = Vec::<Pending>::new();
    let (mut lines, mut split, mut serial): (Vec<Vec<u8>>, _, _) = (WHOLE.map(Vec::from).into(), Vec::new(), 0..);
    for (at, message) in messages.iter().enumerate() {
        let mut next = || numbered(message, format!("s{}", serial.next().unwrap_or_default()));
        for bytes in IN_TEXT {
            lines.extend(within(&next(), true, bytes));
        }
        for number in NUMBERS.map(String::from).into_iter().chain(["9".repeat(400), "9".repeat(5000)]) {
            lines.extend(within(&next(), false, number.as_bytes()));
            lines.push(holding(&next(), number.as_bytes()));
        }
        // The rest does not depend on what a message says.
        if at >= 2 {
            continue;
        }
        let mut text = || next().to_string();
        lines.extend(AROUND.map(|(before, after)| [before, text().as_bytes(), after].concat()));
        let members = [r#""id":"raw-again""#, r#""method":"ping""#, r#""jsonrpc":"2.0""#, r#""params":{}"#, ""];
        lines.extend(members.map(|member| text().replacen('{', &format!("{{{member},"), 1).into_bytes()));
        let rewritten = [
            text().replace('"', "'"),
            text().replace("\"method\"", r#""\u006dethod""#),
            text().replace("\"method\"", "\"METHOD\""),
            text().replace("\":", "\" : "),
            text().replace(",\"", ",\n\""),
            text() + &text(),
            format!("[{},{}]", text(), text()),
            format!("[{},1,null]", text()),
            format!("[{}]", (0..130).map(|_| text()).collect::<Vec<_>>().join(",")),
            Value::from(text()).to_string(),
        ];
        lines.extend(rewritten.map(String::into_bytes));
        lines.push(text().encode_utf16().flat_map(u16::to_le_bytes).collect());
        lines.extend(
            (1..8).map(|part| (text().into_bytes(), part)).map(|(text, part)| text[..text.len() * part / 8].into()),
        );
        split.extend(
            [2, 5].map(|parts| Payload::Raw(holding(&next(), "\"😀😀😀😀😀😀😀😀\"".as_bytes()).into(), parts)),
        );
    }
    if let Some(message) = messages.first() {
        let mut next = || numbered(message, format!("s{}", serial.next().unwrap_or_default()));
        for (depth, (open, close)) in DEPTHS.into_iter().flat_map(|d| [(d, ("[", "]")), (d, ("{\"a\":", "}"))]) {
            let nested = format!("{}1{}", open.repeat(depth), close.repeat(depth));
            lines.extend([holding(&next(), nested.as_bytes()), nested.into_bytes(), open.repeat(depth).into_bytes()]);
        }
        for length in LENGTHS {
            let (message, text) = (next(), move || "a".repeat(length));
            long.push(Box::new(move || Step::raw(holding(&message, format!("\"{}\"", text()).as_bytes())).into()));
            long.push(Box::new(move || Step::raw(text()).into()));
        }
        lines.push([vec![b' '; LENGTHS[1]], next().to_string().into_bytes()].concat());
    }
    let split = split.into_iter().map(|payload| Step { payload, ..Step::raw("") });
    lines.into_iter().map(Step::raw).chain(split).map(ready).chain(long).collect()
}

pub fn random(message: &Value, serial: u64, random: &mut Random) -> Step {
    let message = numbered(message, serial);
    let mut text = message.to_string().into_bytes();
    // Bytes go in only between tokens of the envelope, or at the end of a string.
    let envelope = memchr::memmem::find(&text, b"\"params\"").unwrap_or(text.len());
    let junk = |random: &mut Random| {
        random.pick(if random.rng.clone().bool() { &WHOLE[..] } else { &IN_TEXT }).map_or(&b""[..], |junk| junk)
    };
    match random.rng.u8(..5) {
        0 => text.truncate(random.rng.usize(..text.len())),
        1 => text = (0..random.rng.usize(1..20)).map(|_| random.rng.u8(..)).collect(),
        2 => text[random.rng.usize(..envelope)] = random.rng.u8(..),
        3 => {
            let at = random.rng.usize(..=envelope);
            text.splice(at..at, junk(random).iter().copied());
        }
        _ => {
            let variants = within(&message, true, junk(random));
            text = random.rng.choice(variants).unwrap_or(text);
        }
    }
    Step::raw(text)
}
