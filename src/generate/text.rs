//! Ordinary words, and the legal text that programs mishandle.

use super::random::Random;
use super::safety::is_harmless_text;

/// In characters.
pub const MAX_LENGTH: usize = 70_000;

const WORDS: &str = "example a b alpha beta gamma Hello item-1 x_y 1";

/// Names that mean something to a language or to the protocol.
pub const RESERVED_NAMES: &[&str] =
    &["__proto__", "constructor", "toString", "length", "__class__", "self", "_meta", "$ref", "key", "default", "all"];

/// Each family is equally likely, whatever its size.
#[rustfmt::skip]
const FAMILIES: [&[&str]; 16] = [
    &[" ", "  ", "\t", "\u{a0}", "\u{3000}", " \t "],
    &["\n", "\n", "\r\n", "\r", "\n\n", "\u{2028}", "\u{2029}", "\u{85}"],
    &["\0", "\0", "\u{1}", "\u{8}", "\u{b}", "\u{c}", "\u{1b}", "\u{1b}[31m", "\u{1f}", "\u{7f}", "\u{9f}"],
    &["😀", "𝒳", "𠮷", "👩\u{200d}💻", "🇺🇳", "\u{10000}", "\u{10ffff}"],
    &["é", "ÿ", "ñ", "€", "日本語", "Ж", "한", "ก", "\u{7ff}", "\u{800}", "’"],
    &["e\u{301}", "\u{301}", "a\u{300}\u{316}\u{35c}", "\u{1112}\u{1161}\u{11ab}", "\u{212b}", "\u{fdfa}", "Ａ"],
    &["שלום", "مرحبا", "\u{202e}", "\u{200f}", "\u{200b}", "\u{200d}", "\u{ad}", "\u{feff}", "\u{fffd}", "\u{ffff}"],
    &["ß", "İ", "ı", "ſ", "ǅ", "ΟΣ", "ﬁ", "\u{212a}", "ABC", "aBc"],
    &["\"", "'", "''", "\"a\"", "a\\", "a\\\\b", "a\\n", "a\\u12", "a\\\"", "a\\1", "`"],
    &["%", "%s", "%d", "%n", "%zz", "%00", "%20", "%25", "%ff", "%(a)s", "{}", "{0}", "{a}", "{{a}}", "${a}", "$1"],
    &["(", ")", "[", "]", "{", "}", "*", "?", "+", "^", "$", "[a-", "(?", "a{2,1}", "**"],
    &[
        ",", ";", ":", "|", "&", "=", "#", "@", "!", "-", "--", "_", "a.", ".a", "a/b", "a/", "a,,b", "a b", "a~",
        "a...b",
    ],
    &["<", ">", "<b>", "</b>", "&amp;", "&#0;", "]]>", "<!--", "---", "=?base64?YQ==?=", "data: a"],
    &["0", "-1", "-0", "007", "42", "1.5", "1e3", "1e999", "0x1F", "1_000", "+1", "٣", "²", "½",
        "99999999999999999999"],
    &["null", "true", "false", "None", "undefined", "NaN", "Infinity", "nan", "no", "[]", "{}",
        "{\"a\":1}", "AND", "OR"],
    RESERVED_NAMES,
];

pub fn fragment(random: &mut Random) -> &'static str {
    let family = random.pick(&FAMILIES);
    random.pick(family)
}

/// Just below, at or just above a usual limit. The longest are rare because they are slow to send.
pub fn long(random: &mut Random) -> usize {
    let limits: &[usize] =
        if random.percent(88) { &[16, 32, 64, 100, 128, 256, 512, 1000, 1024, 2048] } else { &[4096, 10_000, 65_536] };
    random.pick(limits) - 1 + random.up_to(2)
}

pub fn ordinary(random: &mut Random) -> &'static str {
    random.word(WORDS)
}

/// Harmless pieces can still join into a host or a path, though only with one of a few characters.
pub fn joins_harmlessly(text: &str) -> bool {
    let has = |[a, b, c]: [u8; 3]| memchr::memchr3(a, b, c, text.as_bytes()).is_some();
    !(has(*b".:/") || has(*b"\\~$")) || is_harmless_text(text, None)
}

pub fn odd(random: &mut Random) -> String {
    let text = match random.up_to(22) {
        0 | 1 => String::new(),
        2..=7 => fragment(random).to_owned(),
        8 | 9 => [ordinary(random), fragment(random)].concat(),
        10 => [fragment(random), ordinary(random)].concat(),
        11 | 12 => [ordinary(random), fragment(random), ordinary(random)].concat(),
        13 => [fragment(random), ordinary(random)].repeat(2)[..3].concat(),
        14 | 15 => (0..2 + random.up_to(8)).map(|_| fragment(random)).collect(),
        16 => fragment(random).repeat(2 + random.up_to(3)),
        17 => resize(fragment(random), long(random)),
        18 => resize(random.pick(&["a", "a", "A", "9", "ab ", "a\n"]), long(random)),
        19 => resize("a", long(random)) + fragment(random),
        // Something of every family finds a single offending character in few calls; shrinking then isolates it.
        _ => FAMILIES.iter().chain(&FAMILIES).map(|family| random.pick(family)).collect(),
    };
    if joins_harmlessly(&text) { text } else { fragment(random).to_owned() }
}

/// Repeats or cuts the text to exactly `length` characters.
pub fn resize(text: &str, length: usize) -> String {
    let text = if text.is_empty() { "a" } else { text };
    let count = text.chars().count();
    let mut resized = text.repeat(length / count);
    resized.extend(text.chars().take(length % count));
    resized
}
