//! Schemas that a peer wrote: dialects, references, and the limits on their cost.

use mcproof::internals::spec::json_schema::{MAX_SCHEMA_VALUES, Schema, SchemaError};
use serde_json::{Value, json};

const DRAFT_7: &str = "http://json-schema.org/draft-07/schema#";

fn compiled(schema: Value) -> Schema {
    Schema::compile(&schema).unwrap()
}

#[track_caller]
fn assert_unusable(schema: Value) {
    let error = Schema::compile(&schema).err();
    assert!(matches!(error, Some(SchemaError::Unusable(_))), "{error:?}");
}

/// Definitions that each refer to the next, down to a string.
fn chain(length: usize, link: impl Fn(Value) -> Value) -> Value {
    let mut definitions: Value =
        (0..length).map(|at| (at.to_string(), link(json!({"$ref": format!("#/$defs/{}", at + 1)})))).collect();
    definitions[length.to_string()] = json!({"type": "string"});
    json!({"$ref": "#/$defs/0", "$defs": definitions})
}

#[test]
fn a_violation_names_the_place_and_quotes_no_content() {
    let schema = compiled(json!({"properties": {"age": {"type": "integer"}}}));
    assert_eq!(schema.violation(&json!({"age": 3})), None);
    assert_eq!(schema.violation(&json!({"age": "secret"})).unwrap(), r#"/age: value is not of type "integer""#);
    let by_name =
        json!({"additionalProperties": {"properties": {"age": {"type": "integer"}}, "additionalProperties": false}});
    let why = |value| Schema::compile(&by_name).unwrap().violation(&json!({"PRIVATE": value})).unwrap();
    assert_eq!(why(json!({"age": "secret"})), r#"/*/age: value is not of type "integer""#);
    assert_eq!(why(json!({"a@b": 1})), "/*: Additional properties are not allowed (1 unexpected)");
}

#[test]
fn the_named_dialect_wins_over_the_default() {
    let tuple = json!({"items": [{"type": "string"}]});
    assert!(matches!(Schema::compile(&tuple), Err(SchemaError::Invalid(_))));
    assert!(!Schema::compile_draft7(&tuple).unwrap().accepts(&json!([1])));
    assert!(!compiled(json!({"$schema": DRAFT_7, "items": [{"type": "string"}]})).accepts(&json!([1])));
    assert_unusable(json!({"$schema": "https://dialect.invalid/schema"}));
}

#[test]
fn a_schema_that_breaks_its_dialect_is_invalid() {
    for schema in [
        json!({"type": "text"}),
        json!({"required": "name"}),
        json!({"properties": {"a": 1}}),
        json!({"properties": {"a": {"required": true}}}),
        json!({"$schema": 7}),
        json!({"pattern": 7}),
        json!({"properties": {"a": {"$ref": "#/$defs/missing"}}}),
        json!({"$ref": "#missing"}),
        json!(null),
    ] {
        let error = Schema::compile(&schema).err();
        assert!(matches!(error, Some(SchemaError::Invalid(_))), "{schema}: {error:?}");
    }
}

#[test]
fn local_references_of_every_kind_resolve() {
    let text = json!({"type": "string"});
    for schema in [
        json!({"$ref": "#/$defs/a~1b%20c", "$defs": {"a/b c": text}}),
        json!({"$ref": "#a", "$defs": {"a": {"$anchor": "a", "type": "string"}}}),
        json!({"$dynamicRef": "#a", "$defs": {"a": {"$dynamicAnchor": "a", "type": "string"}}}),
        json!({"$id": "https://a.invalid/root", "$ref": "b", "$defs": {"b": {"$id": "b", "type": "string"}}}),
        json!({"$id": "tool", "$ref": "#/$defs/a", "$defs": {"a": text}}),
        json!({"$schema": DRAFT_7, "$ref": "#/definitions/a", "definitions": {"a": text}}),
    ] {
        let compiled = Schema::compile(&schema).unwrap_or_else(|error| panic!("{schema}: {error}"));
        assert_eq!((compiled.decide(&json!("")), compiled.decide(&json!(1))), (Some(true), Some(false)), "{schema}");
    }
    let tree = compiled(json!({"type": "array", "items": {"$ref": "#"}}));
    assert_eq!((tree.decide(&json!([[[]]])), tree.decide(&json!([[1]]))), (Some(true), Some(false)));
    assert!(!compiled(json!({"$ref": DRAFT_7})).accepts(&json!({"type": 1})));
}

#[test]
fn a_remote_reference_is_never_fetched() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    assert_unusable(json!({"$ref": format!("http://{}/schema", listener.local_addr().unwrap())}));
    assert!(listener.accept().is_err());

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "{}").unwrap();
    assert_unusable(json!({"$ref": url::Url::from_file_path(&file).unwrap().as_str()}));
}

#[test]
fn formats_and_encodings_are_annotations() {
    let schema = json!({"$schema": DRAFT_7, "format": "email", "contentEncoding": "base64", "contentMediaType": "application/json"});
    assert!(compiled(schema).accepts(&json!("?")));
}

#[test]
fn a_pattern_that_our_engine_lacks_is_unusable() {
    assert_unusable(json!({"pattern": "("}));
    assert_unusable(json!({"$schema": DRAFT_7, "patternProperties": {"(": {}}}));
    assert_unusable(json!({"pattern": "((a{1000}){1000}b){1000}"}));
    let look_ahead = compiled(json!({"pattern": r"^(?!\.)[a-z.]+$"}));
    assert_eq!((look_ahead.decide(&json!("a.b")), look_ahead.decide(&json!(".b"))), (Some(true), Some(false)));
}

#[test]
fn a_schema_past_a_limit_is_unusable() {
    assert_unusable(chain(60, |next| json!({"anyOf": [next, next]})));
    assert_unusable(chain(60, |next| json!({"allOf": [next], "unevaluatedProperties": false})));
    assert_unusable(chain(2_000, |next| next));
    assert_unusable(json!({"properties": {"a": {"allOf": [{"$ref": "#/properties/a"}]}}}));
    assert_unusable((0..200).fold(json!({}), |inner, _| Value::from_iter([("not", inner)])));
    assert_unusable(json!({"enum": vec![0; MAX_SCHEMA_VALUES]}));
}

#[test]
fn a_validation_past_a_limit_is_no_violation() {
    let backtracking = json!({"pattern": r"^(a|a?)+\1(?=b)"});
    let deep = (0..60).fold(json!(1), |inner, _| json!([inner]));
    for (schema, value) in [
        (chain(60, |next| json!({"anyOf": [{"items": next}, {"items": next}]})), deep),
        (json!({"anyOf": [backtracking, false]}), json!("a".repeat(60))),
    ] {
        let schema = compiled(schema);
        assert_eq!((schema.decide(&value), schema.violation(&value)), (None, None));
    }
}

#[test]
fn a_violation_too_costly_to_explain_is_still_reported() {
    let schema = compiled(json!({"anyOf": vec![json!({"type": "null"}); 10_000]}));
    assert_eq!(schema.violation(&json!([vec![0; 10_000]])).unwrap(), "value does not fit the schema");
}

#[test]
fn a_large_honest_value_is_judged() {
    let schema = compiled(json!({"items": {"properties": {"id": {"type": "integer"}}}}));
    let mut rows = vec![json!({"id": 1}); 50_000];
    rows.push(json!({"id": null}));
    assert!(schema.violation(&rows.into()).unwrap().starts_with("/50000/id"));
}

#[test]
fn a_word_boundary_is_that_of_ecma_262() {
    assert_eq!(compiled(json!({"pattern": r"^caf\b"})).decide(&json!("café")), Some(true));
    assert_eq!(compiled(json!({"pattern": r"^caf\B"})).decide(&json!("café")), Some(false));
    let with_lookahead = compiled(json!({"pattern": r"^(?=c)caf\b"}));
    assert_eq!(with_lookahead.decide(&json!("cafe")), Some(false));
    assert!(with_lookahead.accepts(&json!("café")));
}

#[test]
fn a_number_is_not_blamed_for_the_digits_that_were_rounded() {
    let decide = |schema, text| compiled(schema).decide_received(&mcproof::internals::wire::read_json(text).unwrap());
    assert_ne!(decide(json!({"multipleOf": 3}), "18446744073709551621"), Some(false));
    assert_ne!(decide(json!({"uniqueItems": true}), "[18446744073709551617, 18446744073709551618]"), Some(false));
    assert_eq!(decide(json!({"exclusiveMaximum": 10}), "1e400"), Some(false));
    assert_eq!(decide(json!({"multipleOf": 3}), "7"), Some(false));
}
