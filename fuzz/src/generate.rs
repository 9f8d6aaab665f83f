//! For any schema, the validator accepts what the generator calls valid and rejects what it calls wrong, and every
//! value can be sent.

use mcproof::internals::Edit;
use mcproof::internals::generate;
use mcproof::internals::spec::json_schema::Schema;
use mcproof::internals::wire::Frame;
use serde_json::{Value, json};

use super::input::text_and;

pub fn check(bytes: &[u8]) {
    let (text, (seed, edits)) = text_and::<(u32, Vec<Edit>)>(bytes);
    let Some(mut schema) = Frame::parse(text.to_vec()).value else { return };
    edits.iter().for_each(|edit| edit.apply(&mut schema));
    match schema.as_str() {
        Some(template) => expands(template, seed.into()),
        None => generates(&schema, seed.into()),
    }
}

fn generates(schema: &Value, seed: u64) {
    let validator = Schema::compile(schema).ok();
    let fits = |value: &Value| {
        let call = Frame::encode(json!({"params": {"arguments": value}}));
        assert_eq!(Frame::parse(call.bytes.clone()), call);
        validator.as_ref().and_then(|validator| validator.decide(value))
    };
    let example = generate::full_example(schema);
    assert_ne!(example.as_ref().and_then(fits), Some(false), "the example {example:?}");

    let generator = generate::valid(schema);
    let value = generator.draw(seed);
    assert_eq!(generator.draw(seed), value, "a seed gives two values");
    // The empty object also stands for "none found".
    assert!(fits(&value) != Some(false) || value == json!({}), "{value} is called valid");
    assert!(generate::shrink(&value).take(16).all(|simpler| simpler != value), "{value} shrinks to itself");

    let violations = generate::arguments(schema).violations;
    for violation in &violations {
        assert_ne!(fits(&violation.value), Some(true), "{violation:?}");
    }
    let miss = generate::near_miss(schema).draw(seed);
    assert!(fits(&miss) != Some(true) || violations.is_empty(), "{miss} is called wrong");
}

fn expands(template: &str, seed: u64) {
    let Some(plain) = generate::expand(template, "value") else {
        return assert_eq!(generate::template_variables(template), [""; 0]);
    };
    assert!(plain.bytes().all(|byte| byte.is_ascii_graphic() && !b"{}".contains(&byte)), "{plain}");
    let climbs = |uri: &str| uri.split('/').any(|segment| segment == "..");
    let odd = generate::uri(template).draw(seed);
    assert!(!climbs(&odd) || template.contains('.'), "{odd} leaves its folder");
}
