//! Strings: ordinary words, the legal text that programs mishandle, and text that fits a shape.

use super::dice::Dice;
use super::format::Format;
use super::safety::is_harmless_text;
use super::shape::Shape;

/// In characters.
pub const MAX_LENGTH: usize = 70_000;

const WORDS: &str = "example a b alpha beta gamma Hello item-1 x_y 1";

/// Names that mean something to a language or to the protocol.
pub const RESERVED_NAMES: &[&str] =
    &["__proto__", "constructor", "toString", "length", "__class__", "self", "_meta", "$ref", "key", "default", "all"];

/// One is as likely as another, however many members it has.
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
    &[
        "0",
        "-1",
        "-0",
        "007",
        "42",
        "1.5",
        "1e3",
        "1e999",
        "0x1F",
        "1_000",
        "+1",
        "٣",
        "²",
        "½",
        "99999999999999999999",
    ],
    &[
        "null",
        "true",
        "false",
        "None",
        "undefined",
        "NaN",
        "Infinity",
        "nan",
        "no",
        "[]",
        "{}",
        "{\"a\":1}",
        "AND",
        "OR",
    ],
    RESERVED_NAMES,
];

/// Picks from options that are separated by spaces.
pub fn one_of(options: &'static str, dice: &mut Dice) -> &'static str {
    let words = options.split_ascii_whitespace();
    words.clone().nth(dice.up_to(words.count().saturating_sub(1))).unwrap_or_default()
}

pub fn atom(dice: &mut Dice) -> &'static str {
    let family = dice.pick(&FAMILIES);
    dice.pick(family)
}

/// Just below, at or just above a usual limit. The longest are rare because they are slow to send.
fn long(dice: &mut Dice) -> usize {
    let limits: &[usize] =
        if dice.percent(88) { &[16, 32, 64, 100, 128, 256, 512, 1000, 1024, 2048] } else { &[4096, 10_000, 65_536] };
    dice.pick(limits) - 1 + dice.up_to(2)
}

pub fn ordinary(dice: &mut Dice) -> &'static str {
    one_of(WORDS, dice)
}

/// Harmless pieces can still join into a host or a path, though only with one of a few characters.
fn joins_harmlessly(text: &str) -> bool {
    let has = |[a, b, c]: [u8; 3]| memchr::memchr3(a, b, c, text.as_bytes()).is_some();
    !(has(*b".:/") || has(*b"\\~$")) || is_harmless_text(text, None)
}

pub fn odd(dice: &mut Dice) -> String {
    let text = match dice.up_to(22) {
        0 | 1 => String::new(),
        2..=7 => atom(dice).to_owned(),
        8 | 9 => [ordinary(dice), atom(dice)].concat(),
        10 => [atom(dice), ordinary(dice)].concat(),
        11 | 12 => [ordinary(dice), atom(dice), ordinary(dice)].concat(),
        13 => [atom(dice), ordinary(dice)].repeat(2)[..3].concat(),
        14 | 15 => (0..2 + dice.up_to(8)).map(|_| atom(dice)).collect(),
        16 => atom(dice).repeat(2 + dice.up_to(3)),
        17 => resize(atom(dice), long(dice)),
        18 => resize(dice.pick(&["a", "a", "A", "9", "ab ", "a\n"]), long(dice)),
        19 => resize("a", long(dice)) + atom(dice),
        // Something of every family finds a single offending character in few calls; shrinking then isolates it.
        _ => FAMILIES.iter().chain(&FAMILIES).map(|family| dice.pick(family)).collect(),
    };
    if joins_harmlessly(&text) { text } else { atom(dice).to_owned() }
}

/// Repeats or cuts the text to exactly `length` characters.
pub fn resize(text: &str, length: usize) -> String {
    let text = if text.is_empty() { "a" } else { text };
    let count = text.chars().count();
    let mut resized = text.repeat(length / count);
    resized.extend(text.chars().take(length % count));
    resized
}

/// Text that fits the shape. `suggested` is the format that the member's name hints at.
pub fn draw(shape: &Shape, suggested: Option<Format>, dice: &mut Dice) -> Option<String> {
    let (min, max) = (*shape.length.start(), MAX_LENGTH.min(*shape.length.end()));
    if min > max {
        return None;
    }
    let binding = shape.format.or(suggested.filter(|format| format.is_sensitive()));
    let format = binding.or(suggested.filter(|_| !dice.odd()));
    let fits = |text: &String| shape.admits_text(text);
    let invented = (0..4).find_map(|_| invent(shape, format, min, max, dice).filter(fits));
    let usual = || format?.ordinary().map(String::from).find(fits);
    // A pattern says more about its own edges than text that happens to match it.
    let prefer_sample = format.is_none() && !dice.plain && dice.percent(80);
    let mut sampled = || {
        (0..12).find_map(|attempt| {
            dice.plain &= attempt == 0;
            let odd = dice.odd();
            let length = if odd { odd_length(min, max, dice) } else { max.min(min.max(1) + dice.up_to(8)) };
            let mut text = dice.choose(&shape.patterns)?.sample(length, odd, dice);
            text.extend(std::iter::repeat_n('a', min.saturating_sub(text.chars().count())));
            Some(text).filter(|text| fits(text) && is_harmless_text(text, binding))
        })
    };
    let found = if prefer_sample { sampled().or(invented) } else { invented.or_else(usual).or_else(sampled) };
    found.or_else(|| match binding {
        // A pattern that only matches hosts, addresses or paths.
        None => [Format::Uri, Format::Hostname, Format::Email, Format::Path, Format::Ipv6]
            .into_iter()
            .flat_map(Format::ordinary)
            .map(String::from)
            .find(fits),
        Some(_) => None,
    })
}

fn odd_length(min: usize, max: usize, dice: &mut Dice) -> usize {
    let (long, stated) = (long(dice), max < MAX_LENGTH);
    let top = if stated { max } else { long };
    dice.pick(&[min, min, min + 1, top, top, top.saturating_sub(1), long, min + 4]).clamp(min, max)
}

fn invent(shape: &Shape, format: Option<Format>, min: usize, max: usize, dice: &mut Dice) -> Option<String> {
    let is_odd = dice.odd();
    let text = if is_odd { odd(dice) } else { ordinary(dice).to_owned() };
    let at_limit = is_odd && shape.length != (0..=usize::MAX) && dice.percent(40);
    let natural = text.chars().count();
    let length = if at_limit { odd_length(min, max, dice) } else { natural.clamp(min, max) };
    match format {
        Some(format) if dice.plain && min < 10 => format.ordinary().next().map(String::from),
        Some(format) => Some(format.draw(&resize(&text, length), is_odd, dice)),
        None if length == natural => Some(text),
        None => Some(resize(&text, length)).filter(|text| joins_harmlessly(text)),
    }
}
