//! The comparison of schemas by meaning.

use mcproof::internals::contract::schema::{Detail, Role, compare};
use mcproof::internals::generate;
use mcproof::internals::spec::json_schema::Schema;
use mcproof::internals::verdict::Outcome::{self, Fail, Note, Pass, Warn};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::object;
use crate::strategies::{json as any_json, seeded};

fn worst(role: Role, old: &Value, new: &Value) -> Outcome {
    let outcomes = compare(role, old, new).into_iter().map(|change| match change.detail {
        Detail::Meaning(outcome, _) => outcome,
        Detail::Description(..) => Note,
    });
    outcomes.max().unwrap_or(Pass)
}

/// As an input and as an output, and then both the way back.
fn outcomes(one: &Value, other: &Value) -> [Outcome; 4] {
    let [input, output] = [Role::Input, Role::Output];
    [worst(input, one, other), worst(output, one, other), worst(input, other, one), worst(output, other, one)]
}

#[test]
fn input_may_only_widen_and_output_only_narrow() {
    let rows: Vec<(String, Value, Value)> = serde_saphyr::from_str(include_str!("schemas.yaml")).unwrap();
    let mut wrong = Vec::new();
    for (relation, one, other) in rows {
        let found = outcomes(&one, &other);
        let is_right = match relation.as_str() {
            "narrower" => matches!(found, [Fail, Note | Pass, Note | Pass, Fail]),
            "disjoint" => found == [Fail; 4],
            _ => found == [Pass; 4],
        };
        wrong.extend((!is_right).then(|| format!("{relation} {one} {other}: {found:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn members_may_be_added_and_never_removed() {
    for is_open in [true, false] {
        let with = |members: Value| json!({"properties": members, "additionalProperties": is_open});
        assert_eq!(outcomes(&with(json!({"a": {}})), &with(json!({"a": {}, "b": {}}))), [Note, Note, Fail, Fail]);
    }
    let required = json!({"type": "object", "properties": {"a": {}}, "required": ["a"]});
    assert_eq!(outcomes(&object(json!({})), &required), [Fail, Note, Fail, Fail]);
    assert_eq!(outcomes(&json!({}), &json!({"additionalProperties": false})), [Fail, Note, Note, Note]);
}

#[test]
fn what_cannot_be_decided_warns() {
    assert_eq!(outcomes(&json!({"$ref": "urn:a"}), &json!({"$ref": "urn:b"})), [Warn; 4]);
    assert_eq!(outcomes(&json!({"default": 1}), &json!({"default": 2})), [Warn, Note, Warn, Note]);
    let ahead = |pattern| json!({"type": "string", "pattern": pattern});
    assert_eq!(worst(Role::Input, &ahead("^(?=a)a$"), &ahead("^(?!b)a$")), Warn);
}

/// Each definition uses the next one in this way, and the last has the type.
fn chain(length: usize, link: impl Fn(Value) -> Value, last: &str) -> Value {
    let links = (0..length).map(|at| (at.to_string(), link(json!({"$ref": format!("#/$defs/{}", at + 1)}))));
    let definitions: Value = links.chain([(length.to_string(), json!({"type": last}))]).collect();
    json!({"$ref": "#/$defs/0", "$defs": definitions})
}

#[test]
fn costly_schemas_end_and_never_pass_unseen() {
    type Link = fn(Value) -> Value;
    let links: [(usize, Link, Outcome); 5] = [
        (40, |next| object(json!({"a": next, "b": next})), Fail),
        (40, |next| json!({"anyOf": [next, next]}), Warn),
        (40, |next| json!({"allOf": [next, next]}), Warn),
        (500, |next| next, Warn),
        (500, |next| json!({"items": next}), Warn),
    ];
    for (length, link, least) in links {
        assert!(worst(Role::Input, &chain(length, link, "number"), &chain(length, link, "integer")) >= least);
    }
}

/// Schemas whose objects all name the same members, so that only what they allow can differ.
fn schema() -> impl Strategy<Value = Value> {
    let leaves = json!([
        true, false, {"type": "string"}, {"type": "integer"}, {"type": ["number", "null"]}, {"enum": [1, "a", null]},
        {"const": "a"}, {"maximum": 3}, {"exclusiveMinimum": 0.5}, {"multipleOf": 2}, {"maxLength": 1},
        {"pattern": "^a"}, {"minItems": 1}, {"uniqueItems": true}, {"required": ["a"]},
    ]);
    prop::sample::select(leaves.as_array().unwrap().clone()).prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), inner, 0..5).prop_map(|(one, other, form)| match form {
            0 => json!({"anyOf": [one, other]}),
            1 => json!({"allOf": [one, other]}),
            2 => json!({"type": "array", "items": one}),
            3 => json!({"prefixItems": [one], "items": other}),
            _ => json!({"type": "object", "additionalProperties": one}),
        })
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_compatible_input_accepts_every_old_value(old in schema(), new in schema()) {
        if worst(Role::Input, &old, &new) <= Note {
            let [before, after] = [&old, &new].map(|schema| Schema::compile(schema).unwrap());
            let values = generate::valid(&old);
            for value in (0..20).map(|seed| values.draw(seed)).filter(|value| before.accepts(value)) {
                prop_assert!(after.accepts(&value), "{value}");
            }
        }
    }

    #[test]
    fn another_branch_breaks_no_input(old in schema(), added in schema()) {
        let new = json!({"anyOf": [added, old]});
        prop_assert!(worst(Role::Input, &old, &new) <= Note);
    }

    #[test]
    fn a_new_title_changes_nothing_in_any_json(value in any_json("properties|items|type|\\$ref|#|enum|anyOf|not|string")) {
        let outcome = worst(Role::Input, &json!({"items": value}), &json!({"items": value, "title": "A"}));
        prop_assert_eq!(outcome, Pass);
    }
}
