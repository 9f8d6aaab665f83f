//! The few values that a case cannot write down, such as "the same text with one character changed".

use serde_json::{Value, json};

use super::opaque;
use super::template::{self, ABSENT};
use crate::wire::header;
use crate::{extension, generate};

pub type Function = fn(&Value) -> Option<Value>;

/// The most that `$repeat` makes.
const MAX_REPEATED_BYTES: usize = 64 << 20;

static FUNCTIONS: [(&str, Function); 11] = [
    ("$repeat", repeat),
    ("$base64", |value| Some(header::wrap(&text(value)).into())),
    ("$text", |value| Some(text(value).into())),
    ("$uppercase", |value| Some(value.as_str()?.to_uppercase().into())),
    ("$altered", altered),
    ("$without", without),
    ("$tampered", tampered),
    ("$damaged", damaged),
    ("$concat", |lists| Some(lists.as_array()?.iter().filter_map(Value::as_array).flatten().cloned().collect())),
    (JOIN, |parts| Some(parts.as_array()?.iter().map(text).collect::<String>().into())),
    ("$example", generate::example),
];

/// Those of the core and of every extension, by name.
pub fn all() -> impl Iterator<Item = &'static (&'static str, Function)> {
    FUNCTIONS.iter().chain(extension::definitions().flat_map(|extension| extension.functions))
}

/// Replaces each `{$function: operand}` in a filled template by its value, or by `$absent` if it has none.
pub fn apply(filled: Value) -> Value {
    match filled {
        _ if !template::has_syntax(&filled) => filled,
        Value::Array(items) => items.into_iter().map(apply).collect(),
        Value::Object(members) => {
            let mut members: serde_json::Map<_, _> = members.into_iter().map(|(key, v)| (key, apply(v))).collect();
            if let Some(Value::Array(layers)) = members.shift_remove(MERGE) {
                let mut merged = Value::Null;
                for layer in layers.into_iter().filter(Value::is_object) {
                    template::overlay(&mut merged, layer);
                }
                return template::escaped(merged);
            }
            match all().find_map(|(name, function)| Some((function, members.shift_remove(*name)?))) {
                Some((_, operand)) if operand == ABSENT => operand,
                Some((function, operand)) => {
                    function(&template::plain(operand)).map_or(ABSENT.into(), template::escaped)
                }
                None => members.into(),
            }
        }
        other => other,
    }
}

/// Lays objects over each other. Unlike the other functions, it sees `$absent`.
pub const MERGE: &str = "$merge";

/// Makes one text of several values.
pub const JOIN: &str = "$join";

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// `[text, count]`.
fn repeat(operand: &Value) -> Option<Value> {
    let (piece, count) = (operand[0].as_str()?, usize::try_from(operand[1].as_u64()?).ok()?);
    (piece.len().checked_mul(count)? <= MAX_REPEATED_BYTES).then(|| piece.repeat(count).into())
}

/// `[text, position from 0 to 1]`: the text with one digit or letter swapped for its neighbour, so that it stays
/// well-formed in hexadecimal or Base64.
fn altered(operand: &Value) -> Option<Value> {
    let mut bytes = operand[0].as_str()?.as_bytes().to_vec();
    let start = (bytes.len() as f64 * operand[1].as_f64()?) as usize;
    let byte = bytes.iter_mut().skip(start).find(|byte| byte.is_ascii_alphanumeric())?;
    *byte = if byte.is_ascii_digit() { *byte ^ 1 } else { ((*byte - 1) ^ 1) + 1 };
    String::from_utf8(bytes).ok().map(Value::from)
}

/// `[text, regular expression]`: the text without its first match, if it has one.
fn without(operand: &Value) -> Option<Value> {
    let text = operand[0].as_str()?;
    let found = regex::Regex::new(operand[1].as_str()?).ok()?.find(text)?;
    Some([&text[..found.start()], &text[found.end()..]].concat().into())
}

/// Each way to tamper with a signed text, as the new `text` and `why` it is wrong.
fn tampered(signed: &Value) -> Option<Value> {
    // Decoders of Base64 stop at the padding, so text behind it would change nothing.
    let unpadded = signed.as_str().filter(|text| !text.ends_with('='));
    let ways = [
        ("changed near its start", altered(&json!([signed, 0.1]))),
        ("changed in its middle", altered(&json!([signed, 0.5]))),
        ("changed near its end", altered(&json!([signed, 0.95]))),
        ("cut short", without(&json!([signed, "[^=]{4}=*$"]))),
        ("without its last part", without(&json!([signed, r"\.[^.]*$"]))),
        ("with its last part emptied", without(&json!([signed, r"\b[\w-]{16,}$"]))),
        ("lengthened", unpadded.map(|text| format!("{text}-TAMPERED").into())),
    ];
    let entry = |(why, text): (&str, Option<Value>)| Some(json!({"why": why, "text": text.filter(|it| it != "")?}));
    Some(ways.into_iter().filter_map(entry).collect())
}

fn damaged(text: &Value) -> Option<Value> {
    Some(opaque::damaged(text.as_str()?).into_iter().map(|(why, text)| json!({"why": why, "text": text})).collect())
}
