//! Any text survives as an HTTP header, a header has one meaning, and a mirrored parameter is found where it lies.

use http::HeaderValue;
use mcproof::internals::Edit;
use mcproof::internals::wire::{Frame, header};
use serde_json::{Value, json};

use super::input::text_and;

pub fn check(bytes: &[u8]) {
    survives(&String::from_utf8_lossy(bytes));
    if let Some(value) = header::decode(bytes) {
        assert!(HeaderValue::from_bytes(bytes).is_ok());
        assert!(
            value.as_bytes() == bytes || header::wrap(&value).as_bytes() == bytes,
            "a third way to write {value:?}"
        );
    }
    let (text, edits) = text_and::<Vec<Edit>>(bytes);
    if let Some(mut schema) = Frame::parse(text.to_vec()).value {
        edits.iter().for_each(|edit| edit.apply(&mut schema));
        mirrors(&schema);
    }
}

fn survives(text: &str) {
    for encoded in [header::encode(text).into_owned(), header::wrap(text)] {
        let sent = HeaderValue::from_str(&encoded).expect("HTTP can carry it");
        // HTTP drops the white space around a value.
        assert_eq!(header::decode(sent.as_bytes().trim_ascii()).as_deref(), Some(text));
    }
}

fn mirrors(schema: &Value) {
    for parameter in header::mirrored(schema) {
        let found = parameter.path.iter().fold(schema, |schema, key| &schema["properties"][key]);
        let name = parameter.header.strip_prefix(header::PARAM_PREFIX).expect("it has the prefix");
        assert!(found["x-mcp-header"].as_str().is_some_and(|declared| declared.eq_ignore_ascii_case(name)));
        let arguments = |value| parameter.path.iter().rev().fold(value, |inner, key| json!({*key: inner}));
        assert_eq!(parameter.value(&arguments(json!(name))).as_deref(), Some(name));
        assert_eq!(parameter.value(&arguments(Value::Null)), None);
    }
}
