//! What each format says, and where it is written.

use std::process::Stdio;

use insta::assert_snapshot;
use mcproof::internals::report::saved;
use serde_json::{Value, json};

use super::{Folder, run_of, sample, with};

#[test]
fn terminal() {
    let folder = Folder::with(&[("run", &sample())]);
    let ran = folder.run("report run.json");
    assert_eq!((ran.status, ran.stderr.as_str()), (1, ""));
    assert_snapshot!("terminal", ran.stdout);
    assert_snapshot!("terminal_verbose", folder.run("report run.json --verbose").stdout);
}

#[test]
fn files() {
    let folder = Folder::with(&[("run", &sample())]);
    let ran = folder.run("report run.json --junit junit --sarif sarif --markdown markdown --badge badge --github");
    for format in ["junit", "sarif", "markdown", "badge"] {
        assert_snapshot!(format, folder.read(format));
    }
    assert_snapshot!("annotations", ran.stderr);
    folder.run("report run.json --github");
    assert_eq!(folder.read("summary.md"), (folder.read("markdown") + "\n").repeat(2));
}

#[test]
fn html_is_whole_and_loads_nothing() {
    let html = Folder::with(&[("run", &sample())]).run("report run.json --html -").stdout;
    for part in
        ["<strong>Failed</strong>", "class=\"from-server judged\"", "reports progress", "send_alert", "JSON-RPC"]
    {
        assert!(html.contains(part), "{part}");
    }
    assert!(!["src=", "url(", "@import", "stylesheet"].iter().any(|load| html.contains(load)));
}

#[test]
fn warnings_fail_only_a_strict_run() {
    let folder = Folder::with(&[("run", &run_of(&["a/b warn"]))]);
    let (lax, strict) = (folder.run("report run.json --junit -"), folder.run("report run.json --junit - --strict"));
    assert_eq!((lax.status, lax.stdout.contains("<failure")), (0, false));
    assert_eq!((strict.status, strict.stdout.contains("<failure")), (1, true));
}

#[test]
fn no_verdict_is_one_message_and_no_format_looks_green() {
    let run = json!({"format": 1, "no_verdict": "`app` exited with status 1. Its stderr ends:\n::error::boom"});
    let folder = Folder::with(&[("run", &run)]);
    let ran = folder.run("report run.json --junit junit --sarif sarif --badge badge --html html");
    assert_eq!((ran.status, ran.stdout.as_str()), (3, ""));
    assert_eq!(ran.stderr, "No verdict: `app` exited with status 1. Its stderr ends:\n  \\::error::boom\n");
    assert!(folder.read("junit").contains("errors=\"1\""));
    assert!(folder.read("sarif").contains("\"executionSuccessful\": false"));
    assert!(folder.read("badge").contains("no verdict") && folder.read("html").contains("No verdict"));
}

#[test]
fn hostile_names_stay_text() {
    const NAME: &str =
        "::error::<script>alert(1)</script>]]>|\u{1b}[31m\u{9b}\u{202e}\"'&##[error]\n::warning::[a](b)\0";
    let mut run = sample();
    run["target"] = json!({"name": NAME, "version": NAME, "address": NAME});
    run["tools_left_alone"] = json!([NAME]);
    run["arguments"][4] = NAME.replace('\0', "").into();
    for result in run["results"].as_array_mut().unwrap() {
        ["id", "subject", "about", "message", "expected", "actual"]
            .iter()
            .for_each(|field| result[field] = NAME.into());
        result["clauses"] = json!([NAME]);
        result["evidence"] = json!([{"from": "server", "text": NAME}]);
    }
    let folder = Folder::with(&[("run", &run), ("old", &sample())]);
    let formats = ["--verbose", "--json -", "--sarif -", "--junit -", "--badge -", "--html -", "--markdown -"];
    let comparisons = ["", "--html -", "--markdown -", "--diff", "--diff --markdown -", "--diff --json -"];
    let runs = formats.map(|format| format!("run.json {format}")).into_iter();
    for arguments in runs.chain(comparisons.map(|format| format!("old.json run.json {format}"))) {
        let text = folder.run(&format!("report {arguments}")).stdout;
        assert!(text.contains("alert(1)") || arguments.contains("badge"), "{arguments}");
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\0']) && !text.contains("##["), "{arguments}");
        assert!(!text.lines().any(|line| line.trim_start().starts_with("::")), "{arguments}");
        if ["junit", "html", "markdown"].iter().any(|markup| arguments.contains(markup)) {
            let outside_fences: String = text.split("\n```").step_by(2).collect();
            assert!(!outside_fences.contains("<script>alert") && !outside_fences.contains("]]>"), "{arguments}");
        }
        if arguments.contains("markdown") {
            for table in text.split("\n\n").filter(|block| block.starts_with('|')) {
                let borders: Vec<_> = table.lines().map(|row| row.replace("\\|", "").matches('|').count()).collect();
                assert!(borders.iter().all(|count| *count == borders[0]), "{table}");
            }
        }
    }
    let saved: Value = serde_json::from_str(&folder.run("report run.json --json -").stdout).unwrap();
    assert_eq!(saved["target"]["name"], NAME);
    let annotations = folder.run("report run.json --github").stderr;
    assert_eq!(annotations.lines().map(|line| line.contains(" title=mcproof%3A ")).collect::<Vec<_>>(), [true; 2]);
}

#[test]
fn the_published_schema_is_current_and_describes_reports() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/schemas/report.schema.json");
    if std::env::var_os("INSTA_UPDATE").is_some_and(|update| update == "always") {
        std::fs::write(path, saved::schema()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == saved::schema(), "run this test with INSTA_UPDATE=always");
    let validator = jsonschema::validator_for(&serde_json::from_str(&saved::schema()).unwrap()).unwrap();
    let written = Folder::with(&[("run", &sample())]).run("report run.json --json -").stdout;
    let written: Value = serde_json::from_str(&written).unwrap();
    validator.validate(&written).unwrap();
    assert!(!validator.is_valid(&with(written, "results", json!([{"id": "a"}]))));
}

#[test]
fn the_order_of_results_does_not_show() {
    let mut reversed = sample();
    reversed["results"].as_array_mut().unwrap().reverse();
    let folder = Folder::with(&[("a", &sample()), ("b", &reversed)]);
    assert_eq!(folder.run("report a.json --json -").stdout, folder.run("report b.json --json -").stdout);
}

#[test]
fn bad_destinations_and_inputs_are_refused() {
    let folder = Folder::with(&[("run", &sample()), ("other", &json!({"name": "a"})), ("new", &json!({"format": 2}))]);
    for (arguments, cause) in [
        ("run.json --json no/such.json", "its folder does not exist"),
        ("run.json --json .", "is a directory"),
        ("run.json --json - --html /dev/stdout", "two different things"),
        ("run.json --json a --html ./a", "two different things"),
        ("other.json", "`--json` did not write it"),
        ("new.json", "it has format 2"),
        ("none.json", "none.json"),
    ] {
        let message = folder.refusal(&format!("report {arguments}"));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_loses_no_finding() {
    let folder = Folder::with(&[("run", &sample())]);
    let ran = folder.run("report run.json --json /dev/full --junit junit");
    assert_eq!(ran.status, 2);
    assert!(ran.stdout.contains("FAIL  rpc/unknown-method") && ran.stderr.contains("cannot write `/dev/full`"));
    assert!(folder.read("junit").contains("<failure"));

    let output =
        folder.command("report run.json").stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("FAIL  rpc/unknown"));
}

#[test]
fn a_closed_pipe_keeps_the_status() {
    let folder = Folder::with(&[("run", &sample())]);
    for arguments in ["report run.json", "report run.json --json -"] {
        let (_, writer) = std::io::pipe().unwrap();
        assert_eq!(folder.command(arguments).stdout(writer).stderr(Stdio::null()).status().unwrap().code(), Some(1));
    }
}

#[test]
fn no_color_is_honoured() {
    let folder = Folder::with(&[("run", &sample())]);
    let mut command = folder.command("report run.json");
    assert!(command.env("CLICOLOR_FORCE", "1").output().unwrap().stdout.contains(&0x1b));
    assert!(!command.env("NO_COLOR", "1").output().unwrap().stdout.contains(&0x1b));
}

#[test]
fn a_terminal_gets_wrapped_text_and_whole_commands() {
    let page =
        mcproof::internals::report::terminal::render(&serde_json::from_value(sample()).unwrap(), false).styled(50);
    let text = anstream::adapter::strip_str(&page).to_string();
    assert!(text.contains("rule      An unknown method is refused with\n                -32601.\n"), "{text}");
    assert!(text.contains("mcproof server --env 'CITY=New York' --only rpc/unknown-method --revision 2026-07-28 --"));
}

#[test]
fn sarif_leaves_out_what_is_excused_and_places_the_rest_in_the_repository() {
    let run = |words: Value| with(run_of(&["a/b fail x", "a/b fail y", "a/b fail z"]), "arguments", words);
    let folder = Folder::with(&[]);
    for name in [".git", "my app/src"] {
        std::fs::create_dir_all(folder.0.path().join(name)).unwrap();
    }
    folder.write("my app/src/main.py", "");
    folder.write("list.json", "");
    folder.write("known.yaml", "- {id: a/b, revision: 2026-07-28, transport: stdio, subject: x}");
    for (arguments, uri) in [
        (json!(["server", "--", "python", "./src/main.py"]), "my%20app/src/main.py"),
        (json!(["server", "--", "python", folder.0.path().join("my app/src/main.py")]), "my%20app/src/main.py"),
        (json!(["server", "--config", "../list.json"]), "list.json"),
        (json!(["server", "--", "npx", "left-pad.js"]), "mcp-server"),
    ] {
        folder.write("run.json", &run(arguments).to_string());
        let mut command = folder.command("report ../run.json --baseline ../known.yaml --sarif -");
        let output = command.current_dir(folder.0.path().join("my app")).output().unwrap();
        let sarif: Value = serde_json::from_slice(&output.stdout).unwrap();
        let [first, second] = &sarif["runs"][0]["results"].as_array().unwrap()[..] else { panic!("{sarif}") };
        assert_eq!(first["locations"][0]["physicalLocation"], json!({"artifactLocation": {"uri": uri}}));
        assert_eq!(first["locations"][0]["logicalLocations"][0]["name"], "y");
        assert_ne!(first["partialFingerprints"], second["partialFingerprints"]);
    }
}

#[test]
#[cfg(unix)]
fn a_run_records_its_script_for_a_later_sarif_report() {
    let folder = Folder::with(&[]);
    folder.write("start.sh", &format!("exec {} serve --fault stdout-noise", crate::harness::MCPROOF));
    folder.run("server --only ids/zero --json run.json -- sh ./start.sh");
    std::fs::remove_file(folder.0.path().join("start.sh")).unwrap();
    assert!(folder.run("report run.json --sarif -").stdout.contains(r#""uri": "start.sh""#));
}

#[test]
fn the_ten_annotations_that_github_shows_are_the_most_important() {
    let failures = Vec::from_iter((10..22).map(|n| format!("a/{n} fail")));
    let results =
        Vec::from_iter(failures.iter().map(String::as_str).chain(["y/wide fail 1", "y/wide fail 2", "z/crash fail"]));
    let mut run = run_of(&results);
    run["results"][15]["clauses"] = json!(["robustness#crash"]);
    let annotations = Folder::with(&[("run", &run)]).run("report run.json --github").stderr;
    let lines = Vec::from_iter(annotations.lines());
    assert_eq!(lines.len(), 10);
    assert!(lines[0].contains("z/crash") && lines[1].contains("y/wide"), "{annotations}");
    assert!(lines[9].contains("5 more errors") && lines[9].contains("a/21"), "{annotations}");
}

#[test]
fn a_run_of_notes_passes_and_one_that_tested_nothing_says_why() {
    let alone = |result: &str| with(run_of(&[]), "results", json!([run_of(&[result])["results"][1]]));
    let verdict = |run: Value| {
        let checked = Folder::with(&[("run", &run)]).run("report run.json");
        (checked.status, checked.stdout.lines().last().unwrap().to_owned())
    };
    assert_eq!(verdict(alone("a/b note")), (0, "Passed: 1 note  0.0 s".into()));
    assert_eq!(verdict(alone("a/b untested")), (3, "No verdict: nothing was tested; a/b: It is a untested.".into()));

    let check = |flags: &[&str]| crate::harness::check(flags, mcproof::internals::spec::Transport::Stdio, &[]);
    let shard = check(&["--only", "ids/zero", "--shard", "999/999"]);
    assert!(shard.status == 3 && shard.text.contains("No verdict: nothing in shard 999/999"), "{}", shard.text);
    // The server's logging capability draws a note in any run.
    assert_eq!(check(&["--only", "http/version-header-missing"]).status, 3);
}

#[test]
fn files_in_utf_16_read_like_those_in_utf_8() {
    let folder = Folder::with(&[]);
    let case = "- {id: mine/tools, about: The café lists tools., steps: [{request: {method: tools/list}}]}\n";
    let files = [
        ("run.json", run_of(&["a/b fail café"]).to_string()),
        ("known.yaml", "- {id: a/b, revision: 2026-07-28, transport: stdio, subject: café}\n".into()),
        ("mine.yaml", case.into()),
        (
            "list.json",
            json!({"mcpServers": {"é": {"command": crate::harness::MCPROOF, "args": ["serve"]}}}).to_string(),
        ),
        ("mcproof.toml", "# Ours, café.\nsuite = 'mine.yaml'\n".into()),
    ];
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        for (name, text) in &files {
            let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            std::fs::write(folder.0.path().join(name), Vec::from_iter(text.encode_utf16().flat_map(order))).unwrap();
        }
        for arguments in ["report run.json --baseline known.yaml", "server --config list.json --name é"] {
            let ran = folder.run(arguments);
            assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
        }
    }
    std::fs::write(folder.0.path().join("known.yaml"), b"# caf\xe9").unwrap();
    assert!(folder.refusal("report run.json --baseline known.yaml").contains("save it as UTF-8"));
}
