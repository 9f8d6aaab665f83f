//! The suite loader names the file of each mistake and reads a file alike however it was saved, and any value can be
//! quoted in a case.

use mcproof::internals::Json;
use mcproof::internals::case::template::{fill, plain, quote};
use mcproof::internals::case::{Suite, SuiteError, pattern};
use serde_json::{Value, json};

use super::input::text_and;

const NAME: &str = "fuzzed.yaml";

pub fn check(bytes: &[u8]) {
    let (text, values) = text_and::<Vec<Json>>(bytes);
    let clean = load(text);
    if let Err(error) = &clean {
        assert!(error.to_string().contains(NAME), "{error}");
    }
    if let Some(text) = str::from_utf8(text).ok().filter(|text| !text.contains('\r')) {
        let windows = load(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes());
        assert_eq!(outline(&windows), outline(&clean), "{windows:?} against {clean:?}");
    }
    values.iter().for_each(|Json(value)| can_be_quoted(value));
}

fn load(bytes: &[u8]) -> Result<Suite, SuiteError> {
    let mut suite = Suite::default();
    suite.add(NAME, bytes).map(|()| suite)
}

fn outline(suite: &Result<Suite, SuiteError>) -> Option<Vec<(&str, &str, usize)>> {
    Some(suite.as_ref().ok()?.cases.iter().map(|case| (&*case.id, &*case.about, case.steps.len())).collect())
}

/// A reproducer quotes whatever was sent.
fn can_be_quoted(value: &Value) {
    let quoted = quote(value.clone());
    let filled = fill(&quoted, &|name| panic!("{name} is read as a variable in {quoted}"));
    assert!(pattern::matches(&filled, value), "{filled} does not match {value}");
    assert_eq!(plain(filled), *value);
    let step = json!({"request": {"method": "ping", "params": {"value": quoted}}, "expect": {"result": {}}});
    let case = json!([{"id": "fuzz/quoted", "about": "Holds any value.", "steps": [step]}]);
    // JSON is YAML only with short keys and without these characters.
    let case = case.to_string();
    if case.len() < 1024 && !case.contains(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')) {
        load(case.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
    }
}
