//! A baseline excuses what it lists and nothing else, and never outlives it.

use serde_json::{Value, json};

use super::{Folder, run_of, with};

const KNOWN: &str = "- {id: a/b, revision: 2026-07-28, transport: stdio, subject: x}\n";

fn judge(baseline: &str, run: &Value) -> (i32, String) {
    let folder = Folder::with(&[("run", run)]);
    folder.write("known.yaml", baseline);
    let ran = folder.run("report run.json --baseline known.yaml");
    (ran.status, ran.stdout + &ran.stderr)
}

fn updated(baseline: &str, run: &Value) -> String {
    let folder = Folder::with(&[("run", run)]);
    folder.write("known.yaml", baseline);
    folder.run("report run.json --baseline known.yaml --update-baseline");
    folder.read("known.yaml")
}

#[test]
fn an_entry_excuses_one_finding() {
    for (results, status, says) in [
        (&["a/b fail x"][..], 0, "1 known finding"),
        (&["a/b fail x", "a/b fail y"], 1, "FAIL  a/b"),
        (&["a/b fail x", "a/c fail x"], 1, "FAIL  a/c"),
        (&["a/b fail y"], 1, "no fault with this subject"),
        (&["a/b pass"], 1, "The check passes now"),
        (&["a/b skip"], 1, "does not apply"),
        (&[], 1, "No check has this id"),
        (&["a/b untested"], 0, "Passed"),
        (&["a/b error x"], 3, "No verdict"),
    ] {
        let (found, text) = judge(KNOWN, &run_of(results));
        assert!(found == status && text.contains(says), "{results:?} gave {found}: {text}");
    }
}

#[test]
fn an_entry_for_a_warning_does_not_excuse_a_failure() {
    let warned = with(run_of(&["a/b warn"]), "strict", true.into());
    let baseline = updated("", &warned);
    assert_eq!(judge(&baseline, &warned).0, 0);
    assert_eq!(judge(&baseline, &run_of(&["a/b fail"])).0, 1);
}

#[test]
fn a_run_that_could_not_show_a_finding_leaves_its_entry_alone() {
    let elsewhere = KNOWN.replace("stdio", "http");
    assert_eq!(judge(&elsewhere, &run_of(&["a/b pass"])).0, 0);
    assert_eq!(judge(&elsewhere, &run_of(&["a/b fail x"])).0, 1);
    assert!(updated(&elsewhere, &run_of(&["a/b pass"])).contains("transport: http"));
    for (field, value) in
        [("partial", json!(true)), ("shard", json!({"index": 1, "count": 1})), ("no_verdict", json!("no"))]
    {
        let mut run = serde_json::from_value(with(run_of(&["a/b pass"]), field, value)).unwrap();
        KNOWN.parse::<mcproof::internals::verdict::Baseline>().unwrap().apply(&mut run, |_| true);
        assert_eq!(run.stale, [], "{field}");
    }
    assert_eq!(updated(KNOWN, &with(run_of(&["a/c fail"]), "no_verdict", "no".into())), KNOWN);
}

#[test]
fn an_update_sorts_and_keeps_comments() {
    let baseline = "\u{feff}# Ours.\r\n\r\n# Waits for the SDK.\r\n- id: z/z # since May\r\n  # and it is rare\r\n  \
        revision: '2026-07-28'\r\n  transport: stdio\r\n\r\n# Both tools.\r\n\
        - {id: a/b, revision: 2026-07-28, transport: stdio, subject: fixed} # gone with it\r\n\
        - {id: a/b, revision: 2026-07-28, transport: stdio, subject: \"x # y\"} # see #12\r\n# The end.";
    let run = run_of(&["z/z fail", "a/b fail x # y", "m/m warn \"\u{1b}\n: 😀", "m/n fail null"]);
    let once = updated(baseline, &run);
    insta::assert_snapshot!(once);
    assert_eq!(updated(&once, &run), once);
    assert_eq!(judge(&once, &with(run, "strict", true.into())).0, 0);
}

#[test]
fn a_baseline_is_made_on_request_and_may_be_empty() {
    let folder = Folder::with(&[("run", &run_of(&["a/b fail"])), ("clean", &run_of(&["a/b pass"]))]);
    assert!(folder.refusal("report run.json --baseline new.yaml").contains("`--update-baseline` makes it"));
    for run in ["run", "clean", "run"] {
        assert_eq!(folder.run(&format!("report {run}.json --baseline new.yaml --update-baseline")).status, 0);
        assert_eq!(folder.run(&format!("report {run}.json --baseline new.yaml")).status, 0);
    }
    assert_eq!(folder.read("new.yaml").matches("mcproof knows").count(), 1);
}

#[test]
fn a_mistake_is_shown_and_never_overwritten() {
    let typo = KNOWN.replace("subject", "subjet");
    let (status, text) = judge(&typo, &run_of(&[]));
    assert!(status == 2 && text.contains("known.yaml") && text.contains("subjet") && text.contains("line 1"), "{text}");
    assert_eq!(updated(&typo, &run_of(&[])), typo);
}

#[test]
fn a_baseline_gates_a_real_server() {
    let folder = Folder::with(&[]);
    let path = folder.0.path().join("known.yaml");
    folder.write("mine.yaml", "- {id: mine/tools, about: Tools are listed., steps: [{request: {method: tools/list}}]}");
    let suite = folder.0.path().join("mine.yaml");
    let status = |flags: &[&str], serve: &[&str]| {
        let flags = [&["--baseline", path.to_str().unwrap(), "--suite", suite.to_str().unwrap()], flags].concat();
        crate::harness::check(&flags, mcproof::internals::spec::Transport::Stdio, serve).status
    };
    assert_eq!(status(&["--update-baseline"], &["--fault", "ttl-negative"]), 0);
    assert_eq!(status(&[], &["--fault", "ttl-negative"]), 0);
    assert_eq!(status(&[], &["--fault", "ttl-negative", "--fault", "stdout-noise"]), 1);
    assert_eq!(status(&[], &[]), 1);
    assert_eq!(status(&["--only", "mine/*"], &[]), 0);
}

#[test]
fn entries_for_a_revision_that_the_target_dropped_are_stale() {
    let folder = Folder::with(&[]);
    let path = folder.0.path().join("known.yaml");
    let entry = |revision| format!("- {{id: envelope/version, revision: {revision}, transport: stdio}}\n");
    let revisions = ["2024-11-05", "2025-11-25", "2026-07-28"];
    folder.write("known.yaml", &revisions.map(entry).concat());
    let stale = |flags: &[&str]| {
        let flags = [&["--baseline", path.to_str().unwrap(), "--call", "none"], flags].concat();
        let checked =
            crate::harness::check(&flags, mcproof::internals::spec::Transport::Stdio, &["--revision", "2025-06-18"]);
        (checked.status, Vec::from_iter(checked.run.stale.iter().map(|stale| stale.entry.revision.as_str())))
    };
    assert_eq!(stale(&[]), (1, vec!["2025-11-25", "2026-07-28"]));
    assert_eq!(stale(&["--revision", "2025-06-18"]), (0, vec![]));
}

#[test]
fn a_comment_passes_to_the_entry_that_replaces_its_own() {
    let baseline = format!("# Ours.\n\n# Waits for the SDK.\n{KNOWN}");
    assert!(updated(&baseline, &run_of(&["a/b fail w"])).contains("# Waits for the SDK.\n- {id: a/b"));
}
