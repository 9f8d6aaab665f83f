//! The patterns and templates of the case format.

use mcproof::internals::case::pattern::{compare, matches};
use mcproof::internals::case::template::{fill, overlay, plain, quote, variables};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::strategies::{json, seeded};
use mcproof::internals::wire::path::select;

/// Text that is full of things that look like syntax.
const TRICKY: &str = r"(\$|\$\{|\{|\}|x|\$x|\$\{x\}|\$absent|\$present|\$not|\$type){0,3}";

fn filled(template: &Value, x: &Value) -> Value {
    let scope = json!({"x": x});
    fill(template, &|path| select(&scope, path))
}

#[test]
fn each_operator_tells_a_fit_from_a_misfit() {
    for (pattern, fit, misfit) in [
        (json!({"a": 1}), json!({"a": 1, "b": 2}), json!({"a": 1.5})),
        (json!({}), json!({"a": 1}), json!([])),
        (json!([1]), json!([1]), json!([1, 1])),
        (json!({"a": "$absent"}), json!({}), json!({"a": null})),
        (json!({"a": "$present"}), json!({"a": null}), json!({})),
        (json!({"$type": "integer"}), json!(1), json!(1.5)),
        (json!({"$type": "number"}), json!(1), json!("1")),
        (json!({"$any": [1, 2]}), json!(2), json!(3)),
        (json!({"$all": [{"$min": 1}, {"$max": 2}]}), json!(2), json!(3)),
        (json!({"$min": 1}), json!(1), json!(0.5)),
        (json!({"a": {"$not": 1}}), json!({}), json!({"a": 1})),
        (json!({"$each": 1}), json!([]), json!([1, 2])),
        (json!({"$some": 1}), json!({"a": 2, "b": 1}), json!([])),
        (json!({"$regex": "^a"}), json!("ab"), json!("ba")),
        (json!({"$fits": {"required": ["a"]}}), json!({"a": 1}), json!({})),
        (json!({"$equals": {"a": 1}}), json!({"a": 1}), json!({"a": 1, "b": 2})),
        (json!({"$same": [1, 2]}), json!([2, 1]), json!([1, 2, 2])),
        (json!({"$distinct": true}), json!([1, "1"]), json!([{"a": 1, "b": 2}, {"b": 2, "a": 1}])),
        (json!({"$length": 1}), json!("é"), json!([])),
    ] {
        assert!(matches(&pattern, &fit), "{pattern} refuses {fit}");
        assert!(!matches(&pattern, &misfit), "{pattern} accepts {misfit}");
    }
}

#[test]
fn numbers_match_by_value_unless_the_pattern_asks_for_a_type() {
    for (pattern, fit, misfit) in [
        (json!(5), json!(5.0), json!(5.5)),
        (json!([5.0]), json!([5]), json!(["5"])),
        (json!(0), json!(-0.0), json!(false)),
        (json!(1e300), json!(1e300), json!(1e301)),
        (json!(9007199254740992.0), json!(9007199254740992u64), json!(9007199254740993u64)),
        (json!({"$equals": {"a": [5]}}), json!({"a": [5.0]}), json!({"a": [5.0, 5]})),
        (json!({"$same": [1, 2.0]}), json!([2, 1.0]), json!([2, 1.5])),
        (json!({"$distinct": true}), json!([1, 1.5]), json!([1, 1.0])),
        (json!({"$equals": 5, "$type": "integer"}), json!(5), json!(5.0)),
    ] {
        assert!(matches(&pattern, &fit), "{pattern} refuses {fit}");
        assert!(!matches(&pattern, &misfit), "{pattern} accepts {misfit}");
    }
}

#[test]
fn a_mismatch_says_where_and_what() {
    let pattern = json!({"tools": {"$each": {"name": {"$type": "string"}}}});
    let mismatch = compare(&pattern, Some(&json!({"tools": [{"name": "a"}, {"name": 1}]}))).unwrap_err();
    assert_eq!(mismatch.path, ["tools", "1", "name"]);
    assert_eq!((mismatch.expected.as_str(), mismatch.actual), ("any string", Some(json!(1))));
}

#[test]
fn a_template_fills_values_text_and_keys() {
    let template = json!({"all": "$x.list.*.n", "text": "${x.a.b}!", "${x.a.b}": "$$x", "gone": "$y"});
    let x = json!({"list": [{"n": 1}, {}, {"n": 2}], "a.b": 3});
    assert_eq!(plain(filled(&template, &x)), json!({"all": [1, 2], "text": "3!", "3": "$x"}));
    assert_eq!(variables(&json!(["$x.a", "${y}", "$$z", "$absent"])), ["x", "y"]);
}

#[test]
fn an_overlay_merges_removes_and_replaces() {
    let mut base = json!({"a": {"b": 1, "c": 2}, "d": [1]});
    overlay(&mut base, json!({"a": {"b": "$absent", "e": {"f": "$absent"}}, "d": [2]}));
    assert_eq!(base, json!({"a": {"c": 2, "e": {}}, "d": [2]}));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_quoted_value_stands_for_itself(value in json(TRICKY)) {
        let template = filled(&quote(value.clone()), &json!("filled"));
        prop_assert!(matches(&template, &value), "{}", template);
        prop_assert_eq!(plain(template), value);
    }

    #[test]
    fn an_inserted_value_is_never_syntax(value in json(TRICKY)) {
        let template = filled(&json!({"a": "$x"}), &value);
        let message = json!({"a": value});
        prop_assert!(matches(&template, &message), "{}", template);
        prop_assert!(!matches(&template, &json!({"a": "other"})), "{}", template);
        prop_assert_eq!(plain(template), message);
    }

    #[test]
    fn inserted_text_is_never_syntax(text in TRICKY) {
        let template = filled(&json!({"${x}": "${x}-${x}"}), &json!(text));
        prop_assert_eq!(plain(template), Value::from_iter([(text.clone(), format!("{text}-{text}"))]));
    }
}
