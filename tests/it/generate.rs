//! Generated values: they fit or miss as promised, name nothing real, and reach the boundaries.

use std::collections::HashSet;

use mcproof::internals::generate::{self, Choice, Generator};
use mcproof::internals::spec::json_schema::Schema;
use mcproof::internals::spec::{Revision, shapes};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::strategies::seeded;

fn draws<T>(generator: &Generator<T>, count: u64) -> Vec<T> {
    (0..count).map(|seed| generator.draw(seed)).collect()
}

fn requiring(properties: Value) -> Value {
    let names: Vec<_> = properties.as_object().unwrap().keys().collect();
    json!({"type": "object", "required": names, "properties": properties})
}

fn search() -> Value {
    json!({"type": "object", "required": ["text"], "properties": {
        "text": {"type": "string"},
        "state": {"enum": ["new", "held", "done", "lost"]},
        "rank": {"enum": [1, 2, 3, 4]},
        "tags": {"type": "array", "items": {"type": "string"}},
        "limit": {"type": "integer", "minimum": 0, "maximum": 250},
        "skip": {"type": "integer"}
    }})
}

fn tree() -> Value {
    let closed = |properties| {
        let mut schema = requiring(properties);
        schema["additionalProperties"] = false.into();
        schema
    };
    let mut schema = requiring(json!({"query": {"$ref": "#/$defs/query"}}));
    schema["$defs"] = json!({"query": {"oneOf": [
        closed(json!({"any": {"type": "array", "minItems": 1, "items": {"$ref": "#/$defs/query"}}})),
        closed(json!({"word": {"type": "string"}})),
        closed(json!({"age": {"type": "integer"}}))
    ]}});
    schema
}

fn schemas() -> Vec<Value> {
    let members = json!([
        {"type": "integer", "exclusiveMinimum": 10, "multipleOf": 7},
        {"type": "integer", "maximum": -5},
        {"type": "integer", "minimum": 9_223_372_036_854_775_806_i64, "maximum": 9_223_372_036_854_775_807_i64},
        {"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 0.001},
        {"type": "number", "minimum": 0.2, "maximum": 0.9, "multipleOf": 0.25},
        {"type": "string", "minLength": 40, "maxLength": 41},
        {"type": "string", "pattern": "^[A-Z]{2,4}-\\d+$", "minLength": 9},
        {"type": "string", "pattern": "^(?=.*\\d)(?=.*[A-Z])\\w{8,}$"},
        {"type": "string", "pattern": "^\\p{L}+( \\p{L}+)*$"},
        {"type": "string", "pattern": "^v?\\d+\\.\\d+\\.\\d+$"},
        {"type": "string", "format": "date-time", "pattern": "Z$"},
        {"type": ["null", "boolean"]},
        {"type": "integer", "default": "wrong"},
        {"enum": ["a", "b"], "not": {"const": "a"}},
        {"type": "array", "minItems": 3, "uniqueItems": true, "items": {"enum": [1, 2, 3]}},
        {"type": "array", "minItems": 20, "uniqueItems": true, "items": {"type": "integer"}},
        {"prefixItems": [{"type": "boolean"}, {"const": 4}], "items": false, "minItems": 2},
        {"type": "array", "items": {"type": "integer"}, "contains": {"minimum": 90}, "minContains": 2},
        {"minProperties": 2, "patternProperties": {"^x-[a-z]+$": {"type": "integer"}}, "additionalProperties": false},
        {"type": "object", "minProperties": 1, "propertyNames": {"enum": ["k"]}},
        {"allOf": [{"required": ["a"]}, {"properties": {"a": {"minimum": 4}}}, {"properties": {"a": {"maximum": 4}}}]},
        {"properties": {"a": {}, "b": {}}, "oneOf": [{"required": ["a"]}, {"required": ["b"]}]},
        {"oneOf": [{"type": "integer", "multipleOf": 2}, {"type": "integer", "multipleOf": 3}]},
        {"required": ["a"], "dependentRequired": {"a": ["b"], "b": ["c"]}},
        {"required": ["a"], "dependentSchemas": {"a": {"required": ["b"]}}},
        {"required": ["k"], "properties": {"k": {"enum": [1, 2]}},
         "if": {"properties": {"k": {"const": 1}}}, "then": {"required": ["x"]}, "else": {"required": ["y"]}}
    ]);
    let mut schemas: Vec<_> =
        members.as_array().unwrap().iter().map(|schema| requiring(json!({"v": schema}))).collect();
    schemas.extend([
        search(),
        tree(),
        json!({"required": ["n"], "properties": {"n": {"$ref": "#count"}, "next": {"$ref": "#"}},
               "$defs": {"c": {"$anchor": "count", "type": "integer"}}, "unevaluatedProperties": false}),
        json!({"$schema": "http://json-schema.org/draft-04/schema#", "required": ["n"],
               "properties": {"n": {"type": "integer", "minimum": 3, "exclusiveMinimum": true}}}),
        json!({"$schema": "http://json-schema.org/draft-07/schema#", "required": ["t"], "dependencies": {"t": ["u"]},
               "properties": {"t": {"items": [{"$ref": "#/definitions/a%20b"}], "minItems": 1}},
               "definitions": {"a b": {"const": 1}}}),
    ]);
    schemas
}

#[test]
fn values_fit_and_misses_do_not() {
    for schema in schemas() {
        let validator = Schema::compile(&schema).unwrap();
        let examples = [generate::example(&schema), generate::full_example(&schema)];
        let examples = examples.map(|example| example.unwrap_or_else(|| panic!("no example of {schema}")));
        for value in examples.into_iter().chain(draws(&generate::valid(&schema), 60)) {
            assert_eq!(validator.decide(&value), Some(true), "{value} for {schema}");
        }
        let violations = generate::arguments(&schema).violations;
        assert!(!violations.is_empty(), "{schema}");
        for value in violations.into_iter().map(|v| v.value).chain(draws(&generate::near_miss(&schema), 30)) {
            assert_eq!(validator.decide(&value), Some(false), "{value} for {schema}");
        }
    }
}

#[test]
fn examples_are_plain() {
    assert_eq!(generate::example(&search()), Some(json!({"text": "example"})));
    assert_eq!(
        generate::full_example(&search()),
        Some(json!({"text": "example", "state": "new", "rank": 1, "tags": ["example"], "limit": 1, "skip": 1}))
    );
    let schema = requiring(json!({
        "a": {"type": "number"},
        "b": {"type": "integer", "default": 20},
        "c": {"anyOf": [{"type": "null"}, {"type": "string", "examples": ["Oslo"]}]},
        "startDate": {"type": "string"}
    }));
    assert_eq!(generate::example(&schema), Some(json!({"a": 1, "b": 20, "c": "Oslo", "startDate": "2024-01-15"})));
}

#[test]
fn only_blatant_violations_are_clear() {
    let mut schema = requiring(json!({
        "text": {"type": "string"},
        "n": {"type": "integer", "maximum": 9, "default": 3},
        "mode": {"enum": ["on"]}
    }));
    schema["additionalProperties"] = false.into();
    let violations = generate::arguments(&schema).violations;
    assert_eq!(violations[0].why, r#"without the required "text""#);
    assert!(violations.is_sorted_by_key(|violation| !violation.clear));
    for (why, clear) in [
        (r#"with an object for "n""#, true),
        (r#"with a number above the maximum for "n""#, true),
        (r#"with an unlisted value for "mode""#, true),
        (r#"without the required "n""#, false),
        (r#"with a quoted value for "n""#, false),
        (r#"with a number for "text""#, false),
        (r#"with the unknown member "mcproof_unknown""#, false),
    ] {
        assert_eq!(violations.iter().find(|violation| violation.why == why).map(|v| v.clear), Some(clear), "{why}");
    }
    assert_eq!(generate::arguments(&json!({"type": "object"})).violations, []);
}

#[test]
fn values_name_nothing_real() {
    let host = r"^[\w.-]+\.(?i:invalid)$";
    let url = r"^(?i)[a-z-]+://(user@)?[\w.-]+\.invalid([:/]|$)";
    let path = r"^/?mcproof-nowhere";
    // Where only the name suggests a format, a value may be malformed.
    let link = &*format!(r"{url}|^mcproof\.invalid$|^mcproof-nowhere[ /]");
    for (name, member, safe) in [
        ("baseUrl", json!({"type": "string", "default": "https://example.com/"}), link),
        ("v", json!({"type": "string", "format": "uri", "examples": ["http://10.0.0.1/"]}), url),
        ("v", json!({"type": "string", "pattern": "^https?://[a-z.]+/?$"}), url),
        ("v", json!({"enum": ["https://example.com/", "https://a.invalid/"]}), url),
        ("host_name", json!({"default": "localhost"}), host),
        ("v", json!({"type": "string", "pattern": "^[a-z]+\\.[a-z]{4,}$"}), r"\.(invalid|json|yaml|toml|html)$"),
        ("v", json!({"type": "string", "format": "email"}), r"@[\w.-]+\.(?i:invalid)$"),
        ("v", json!({"type": "string", "format": "ipv4"}), r"^(192\.0\.2|198\.51\.100|203\.0\.113)\."),
        ("v", json!({"type": "string", "pattern": "^(\\d{1,3}\\.){3}\\d{1,3}$"}), r"^192\.0\.2\."),
        ("path", json!({"type": "string", "default": "/var/data"}), path),
        ("v", json!({"type": "string", "pattern": "^/[a-z/-]+$"}), path),
        ("cmd", json!({"type": "string", "default": "ls"}), r"^mcproof-nothing[^\s;|&`$<>]*$"),
    ] {
        let (schema, safe) = (requiring(json!({name: member})), regex::Regex::new(safe).unwrap());
        let example = generate::example(&schema).unwrap_or_else(|| panic!("no example of {schema}"));
        let mut values = draws(&generate::valid(&schema), 150);
        if member.get("pattern").is_none() {
            values.extend(generate::shrink(&example).filter(|value| value.get(name).is_some()));
        }
        for value in values.iter().chain([&example]) {
            let text = value[name].as_str().unwrap();
            assert!(safe.is_match(text) && !text.contains("/.."), "{text:?} for {schema}");
        }
    }
    assert_eq!(generate::example(&json!({"type": "string", "pattern": "^https://example\\.com/"})), None);
    assert_eq!(generate::example(&json!({"type": "string", "default": "rm notes"})), Some(json!("example")));
    for uri in draws(&generate::uri("file:///{+name}"), 500) {
        assert!(uri.starts_with("file:///mcproof-nowhere") && !uri.split('/').any(|part| part == ".."), "{uri}");
    }
    for uri in draws(&generate::uri("https://{site}/{page}"), 500) {
        assert!(uri.split('/').nth(2).unwrap().to_lowercase().ends_with(".invalid"), "{uri}");
    }
}

#[test]
fn hostile_schemas_come_to_an_end() {
    let doubling = |wrap: fn(Value) -> Value| {
        let step = |n: usize| (format!("d{n}"), wrap(json!({"$ref": format!("#/$defs/d{}", n + 1)})));
        json!({"$ref": "#/$defs/d0", "$defs": (0..40).map(step).chain([("d40".into(), json!({}))]).collect::<Value>()})
    };
    for schema in [
        json!({"type": "array", "minItems": 1e9}),
        json!({"type": "string", "minLength": 1e18}),
        json!({"type": "object", "minProperties": 1e9}),
        json!({"type": "string", "pattern": "^((a{1000}){1000}){1000}$", "minLength": 2, "maxLength": 1}),
        json!({"minItems": 999, "items": {"minItems": 999, "items": {"minItems": 999}}}),
        json!({"type": "integer", "minimum": 1e308, "maximum": -1e308, "multipleOf": 1e-320}),
        json!({"$ref": "#"}),
        json!({"required": ["a"], "properties": {"a": {"$ref": "#"}}, "type": "object"}),
        doubling(|next| json!({"allOf": [next, next]})),
        doubling(|next| requiring(json!({"a": next, "b": next}))),
        json!(false),
    ] {
        assert_eq!(generate::example(&schema), None, "{schema}");
        assert_eq!(draws(&generate::valid(&schema), 1), [json!({})]);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_json_can_stand_for_any_keyword(
        keywords in prop::collection::vec((
            "type|enum|const|default|m(in|ax)(imum|Length|Items|Properties)|multipleOf|pattern|items|required|\
             properties|allOf|oneOf|not|if|contains|\\$ref|patternProperties|propertyNames|dependencies",
            any::<u64>().prop_map(|seed| generate::json().draw(seed)),
        ), 1..4)
    ) {
        let schema = requiring(json!({"v": Value::from_iter(keywords)}));
        let values = draws(&generate::near_miss(&schema), 2).into_iter().chain(generate::example(&schema));
        prop_assert!(values.map(|value| value.to_string().len()).all(|bytes| bytes < 4 << 20));
    }
}

#[test]
fn answers_have_the_official_shapes() {
    let form = json!({"method": "elicitation/create", "params": {"requestedSchema": search()}});
    let link = json!({"method": "elicitation/create", "params": {"mode": "url"}});
    let sampling = |mode| {
        let tools = json!([{"name": "find", "inputSchema": search()}]);
        json!({"method": "sampling/createMessage", "params": {"tools": tools, "toolChoice": {"mode": mode}}})
    };
    let answer = |request: &Value, choice| generate::answer(request, choice, Revision::LATEST).unwrap();
    for (request, name) in [
        (&form, "ElicitResult"),
        (&link, "ElicitResult"),
        (&sampling("none"), "CreateMessageResult"),
        (&sampling("required"), "CreateMessageResult"),
        (&json!({"method": "roots/list"}), "ListRootsResult"),
    ] {
        for revision in [Revision::LEGACY, Revision::LATEST] {
            let result = generate::answer(request, Choice::Accept, revision).unwrap();
            assert!(matches!(shapes::named(revision, name, &result), shapes::Conformance::Fits), "{result}");
        }
    }
    assert_eq!(answer(&form, Choice::Accept)["content"]["text"], "example");
    assert_eq!(answer(&form, Choice::Cancel), json!({"action": "cancel"}));
    assert_eq!(answer(&link, Choice::Accept), json!({"action": "accept"}));
    assert_eq!(answer(&sampling("required"), Choice::Accept)["content"][0]["input"], json!({"text": "example"}));
    assert_eq!(answer(&sampling("none"), Choice::Accept)["content"]["type"], "text");
    assert_eq!(generate::answer(&json!({"method": "tools/call"}), Choice::Accept, Revision::LATEST), None);
}

#[test]
fn templates_expand() {
    assert_eq!(generate::expand("a://{x}/{+x}{?y}", "p/q").unwrap(), "a://p%2Fq/p/q?y=p%2Fq");
    assert_eq!(generate::template_variables("a://{x}/{+x}{?y,z*}"), ["x", "y", "z"]);
    assert_eq!(generate::expand("a://{x", "v"), None);
}

/// Asserts that each condition holds for at least one of the values.
macro_rules! reaches {
    ($values:expr, |$value:ident| $($condition:expr),+ $(,)?) => {
        let values = $values;
        $(assert!(values.iter().any(|$value| $condition), "never: {}", stringify!($condition));)+
    };
}

fn depth(value: &Value) -> usize {
    let members = value.as_object().into_iter().flat_map(|members| members.values());
    1 + value.as_array().into_iter().flatten().chain(members).map(depth).max().unwrap_or(0)
}

#[test]
fn arguments_reach_the_boundaries() {
    let values = draws(&generate::valid(&search()), 2500);
    assert_eq!(values[..50], draws(&generate::valid(&search()), 50));
    let pairs: HashSet<_> = values.iter().map(|v| (&v["state"], &v["rank"])).collect();
    assert_eq!(pairs.len(), 25);
    reaches!(
        &values,
        |v| v["limit"] == 0 && v["skip"].as_i64() > Some(0),
        v["limit"] == 250,
        v["limit"] == 249,
        v["skip"] == -1,
        v["skip"] == 1_u64 << 31,
        v["skip"].as_u64() > Some(i64::MAX as u64),
        v["skip"].is_f64(),
        v["limit"].as_i64() > Some(100) && v["limit"] == v["skip"],
        v["tags"] == json!([]),
        v["tags"][100].is_string(),
        v["tags"][1].is_string() && v["tags"][0] == v["tags"][1],
        v["tags"][0] == "",
        v.get("__proto__").is_some()
    );
    reaches!(
        values.iter().map(|v| v["text"].as_str().unwrap()).collect::<Vec<_>>(),
        |t| t.is_empty(),
        *t == " ",
        t.len() > 1000,
        t.len() > 65_000,
        t.contains('\0'),
        t.contains('\n'),
        t.contains('\u{2028}'),
        t.contains('"'),
        t.ends_with('\\'),
        t.contains("%s"),
        t.contains('\u{301}'),
        t.contains('\u{202e}'),
        t.contains('ß'),
        t.chars().any(|c| c > '\u{ffff}'),
        *t == "null" || *t == "NaN"
    );
    reaches!(
        draws(&generate::near_miss(&search()), 500),
        |v| v.get("text").is_none(),
        v["limit"] == 251,
        v["limit"] == -1,
        v.get("skip") == Some(&Value::Null),
        v["text"].is_object(),
        v["state"] == "mcproof-unlisted"
    );
}

#[test]
fn patterns_formats_and_recursion_reach_their_edges() {
    let date = json!({"type": "string", "format": "date"});
    let code = json!({"type": "string", "pattern": "^[A-Z]{2}[0-9]{3}$"});
    let schema = requiring(json!({"from": date, "to": date, "code": code, "x": {"type": "number"}}));
    reaches!(
        draws(&generate::valid(&schema), 1500),
        |v| v["from"] == v["to"],
        v["from"].as_str() > v["to"].as_str(),
        v["to"] == "2024-02-29",
        v["from"] == "0001-01-01",
        v["to"] == "9999-12-31",
        v["code"] == "AA000",
        v["code"] == "ZZ999",
        v["x"] == 0.0 && v["x"].as_f64().unwrap().is_sign_negative(),
        v["x"] == f64::MAX,
        v["x"] == 5e-324
    );
    reaches!(
        draws(&generate::valid(&tree()), 600),
        |v| depth(v) > 80,
        v["query"]["word"] == "",
        v["query"]["age"] == -1,
        v["query"]["any"][30].is_object()
    );
    reaches!(
        draws(&generate::uri("note://{id}/body"), 600),
        |u| u == "note:///body",
        u.contains("%zz"),
        u.len() > 1000,
        u.contains("%F0%9F"),
        u == "note://example/body"
    );
    reaches!(draws(&generate::json(), 600), |v| v.is_null(), v.is_f64(), v[0].is_object(), depth(v) > 40);
    reaches!(draws(&generate::text(), 100), |t| t.is_empty(), !t.is_ascii());
}

#[test]
fn shrinking_ends_at_the_smallest_value() {
    let minimise = |mut value: Value, fails: fn(&Value) -> bool| {
        while let Some(simpler) = { generate::shrink(&value).find(fails) } {
            value = simpler;
        }
        value
    };
    let big = json!({"a": "é\n".repeat(3000), "b": [1, 2.5, {"c": true}], "n": 1_u64 << 63});
    assert_eq!(minimise(big.clone(), |v| v["n"].as_u64() > Some(999)), json!({"n": 1000}));
    assert_eq!(minimise(big.clone(), |v| v["a"].as_str().is_some_and(|a| a.contains('\n'))), json!({"a": "\n"}));
    let long = |v: &Value| v["a"].as_str().is_some_and(|a| a.chars().count() > 1000);
    assert_eq!(minimise(big, long), json!({"a": "a".repeat(1001)}));
}

#[test]
fn a_format_is_broken_though_no_validator_minds() {
    let schema = json!({"type": "object", "properties": {"day": {"type": "string", "format": "date"}}});
    let days: Vec<_> =
        mcproof::internals::generate::malformed(&schema).into_iter().map(|it| it["day"].clone()).collect();
    assert!(days.iter().any(|day| day == "2023-02-29"), "{days:?}");
}
