//! To save memory, copies of a list are kept only for cases that may read them. `benches/scale.py` has the cost.

use mcproof::internals::spec::Transport;
use mcproof::internals::verdict::Outcome;

use crate::harness::check;

#[test]
fn own_cases_see_what_the_built_in_ones_leave_out() {
    let suite = tempfile::NamedTempFile::new().unwrap();
    let steps = "[
        {check: $lists, expect: {$each: {items: {$length: {$min: 1}}}}},
        {check: $callable.0, expect: {inputSchema: {type: object}}},
        {request: {method: tools/list}, pages: true, as: all},
        {check: $all, expect: {items: {$same: $tools}, pages: {$length: {$min: 2}}, result: {}, responses: {$length: 1}}},
    ]";
    std::fs::write(&suite, format!("[{{id: own/lists, about: Lists are whole., steps: {steps}}}]")).unwrap();
    let checked = check(&["--suite", suite.path().to_str().unwrap()], Transport::Stdio, &[]);
    assert_eq!(checked.outcome("own/lists"), Some(Outcome::Pass), "{}", checked.text);
}
