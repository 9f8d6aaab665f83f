//! JSON paths, on values of any shape.

use mcproof::internals::wire::path;
use proptest::prelude::*;
use serde_json::json;

use crate::strategies::{json, seeded};

#[test]
fn a_dotted_path_has_wildcards_negative_indexes_and_keys_with_dots() {
    let mut value = json!({"tools": [{"name": "a"}, {"name": "b"}], "_meta": {"x.y/z": {"on": true, "off": null}}});
    assert_eq!(path::select(&value, "tools.*.name"), Some(json!(["a", "b"])));
    assert_eq!(path::get(&value, "tools.-1.name"), Some(&json!("b")));
    assert_eq!(
        ["on", "off", "absent"].map(|key| path::declares(&value, &format!("_meta.x.y/z.{key}"))),
        [true, false, false]
    );
    path::set(&mut value, "tools.0", None);
    path::set(&mut value, "tools.+", Some(&json!({})));
    path::set(&mut value, "tools.*.title", Some(&json!("t")));
    path::set(&mut value, "_meta.x.y/z", None);
    path::set(&mut value, "absent.key", Some(&json!(1)));
    assert_eq!(value, json!({"tools": [{"name": "b", "title": "t"}, {"title": "t"}], "_meta": {}}));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_inserted_is_found_whatever_was_there(mut value in json("[ab0~/]"), keys in prop::collection::vec("[ab0~/]", 1..4)) {
        path::insert(&mut value, &keys, json!("new"));
        let found = path::get(&value, &keys.join(".")).unwrap();
        prop_assert_eq!(found, "new");
        prop_assert_eq!(path::pointer_to(found, &value), Some(path::pointer(&keys)));
        prop_assert!(path::descendants(&value, 3).contains(&(keys.clone(), found)));
        path::replace(&mut value, &keys, None);
        prop_assert_eq!(value.pointer(&path::pointer(&keys)), None);
    }

    #[test]
    fn a_change_where_nothing_is_changes_nothing(value in json("[ab0]"), parent in "[ab0](\\.[ab0]){0,2}") {
        let mut changed = value.clone();
        path::set(&mut changed, &format!("{parent}.key"), Some(&json!(1)));
        prop_assert_eq!(changed != value, path::get(&value, &parent).is_some_and(|parent| parent.is_object()));
    }
}
