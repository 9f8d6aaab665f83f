//! Shards, differences and the matrix.

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::{Folder, run_of, sample, with};

fn shard(index: u16, count: u16, results: &[&str]) -> Value {
    with(run_of(results), "shard", json!({"index": index, "count": count}))
}

#[test]
fn shards_merge_to_the_whole() {
    let folder = Folder::with(&[
        ("1", &shard(1, 2, &["a/a untested", "a/b pass", "a/c fail x"])),
        ("2", &shard(2, 2, &["a/a pass", "a/b fail y", "a/c fail x", "a/d skip"])),
        ("whole", &run_of(&["a/a pass", "a/b fail y", "a/c fail x", "a/d skip"])),
    ]);
    let (merged, whole) = (folder.run("report 2.json 1.json --json -"), folder.run("report whole.json --json -"));
    assert_eq!((merged.status, merged.stdout), (1, whole.stdout));
}

#[test]
fn shards_have_to_be_complete() {
    let [one, two, three] = [1, 2, 3].map(|index| shard(index, 3, &[]));
    let folder = Folder::with(&[
        ("1", &one),
        ("2", &two),
        ("3", &three),
        ("half", &shard(2, 2, &[])),
        ("newer", &with(two.clone(), "mcproof", "9.0.0".into())),
        ("foreign", &with(two.clone(), "arguments", json!(["server", "--", "other"]))),
        ("dead", &with(two.clone(), "no_verdict", "it exited".into())),
    ]);
    for (files, cause) in [
        ("1.json", "shard 2/3 is missing"),
        ("1.json 2.json", "shard 3/3 is missing"),
        ("2.json 3.json", "shard 1/3 is missing"),
        ("1.json foreign.json 3.json", "shard 2/3 is missing"),
        ("1.json 2.json 2.json 3.json", "shard 2/3 is given twice"),
        ("1.json half.json", "not parts of one run"),
        ("1.json newer.json 3.json", "9.0.0"),
    ] {
        let message = folder.refusal(&format!("report {files}"));
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(folder.run("report 1.json dead.json 3.json").status, 3);
}

#[test]
fn a_diff_fails_only_on_new_failures() {
    let old =
        run_of(&["a/fixed fail x", "a/new pass", "a/worse warn", "a/same fail", "a/hidden fail x", "a/now untested"]);
    let new =
        run_of(&["a/fixed pass", "a/new fail y", "a/worse fail", "a/same fail", "a/hidden untested", "a/now pass"]);
    let folder =
        Folder::with(&[("old", &old), ("new", &new), ("dead", &json!({"format": 1, "no_verdict": "it exited"}))]);
    let ran = folder.run("report --diff old.json new.json --markdown diff.md");
    assert_eq!(ran.status, 1);
    assert_snapshot!("diff", ran.stdout);
    assert_snapshot!("diff_markdown", folder.read("diff.md"));
    assert_eq!(folder.run("report --diff new.json new.json").status, 0);
    assert_eq!(folder.run("report --diff new.json dead.json").status, 3);
    assert!(folder.refusal("report --diff new.json").contains("two runs, not 1"));
}

#[test]
fn a_diff_counts_distinct_findings() {
    let mut new = run_of(&["a/new fail x", "a/new fail y", "a/new fail y"]);
    new["results"][2]["revision"] = "2025-11-25".into();
    let mut old = run_of(&["a/new pass", "a/new pass"]);
    old["results"][1]["revision"] = "2025-11-25".into();
    let ran = Folder::with(&[("old", &old), ("new", &new)]).run("report --diff old.json new.json");
    assert!(ran.stdout.contains("a/new  2026-07-28, 2025-11-25 stdio, x and y\n"), "{}", ran.stdout);
    assert!(ran.stdout.ends_with("\n1 new\n"), "{}", ran.stdout);
}

#[test]
fn several_runs_make_a_matrix() {
    let folder = Folder::with(&[("python", &sample()), ("rust", &run_of(&["rpc/unknown-method pass"]))]);
    let ran = folder.run("report python.json rust.json --markdown matrix.md");
    assert_eq!(ran.status, 0);
    assert_snapshot!("matrix", ran.stdout);
    assert_snapshot!("matrix_markdown", folder.read("matrix.md"));
    assert!(folder.refusal("report python.json rust.json --junit -").contains("--junit"));
}
