//! The commands of the README and of `docs/` do what they say. The reference peers stand in for the reader's programs.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use mcproof::internals::reference::client::SCENARIO_VARIABLE;

use crate::harness::{MCPROOF, in_parallel, mcproof};

const PROGRAMS: [&str; 7] =
    ["npx", "node", "python", "uv", "my-server", "client", "examples/drivers/rust/target/debug/mcproof-driver"];
const SAVED_RUNS: [&str; 6] = ["before", "after", "python", "typescript", "rust", "shard-1"];
const OPENING: &str = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}"#;
const CASE: &str = "- {id: fuzz/a, about: It answers., steps: [{request: {method: $ping}}]}";
const CLIENT_CASE: &str = "- {id: fuzz/b, about: It asks., side: client, steps: [{receive: {method: $present}}]}";
const PASSED: &str = r#"{"format": 1, "results": [{"id": "a/b", "outcome": "pass", "revision": "2026-07-28",
    "transport": "stdio", "clauses": [], "message": "held", "evidence": []}]}"#;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|end| end == "md")).chain([root.join("README.md")]).collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// A home folder with all that the page's commands take for granted.
fn furnish(home: &Path, page: &str) {
    let write = |name: &str, text: &str| {
        fs::create_dir_all(home.join(name).parent().unwrap()).unwrap();
        fs::write(home.join(name), text).unwrap();
        fs::set_permissions(home.join(name), PermissionsExt::from_mode(0o700)).unwrap();
    };
    let peer = format!(
        r#"for last; do :; done
        case $last in [0-9]*) exec "$REAL" serve --listen "http://127.0.0.1:$last/mcp";; esac
        [ -z "${SCENARIO_VARIABLE}" ] || exec "$REAL" connect "${{SERVER:-$last}}"
        exec "$REAL" serve"#
    );
    PROGRAMS.iter().for_each(|name| write(name, &format!("#!/bin/sh\n{peer}")));
    // A few inputs and checks show that a command works.
    let brief = r#"#!/bin/sh
        verb=$1; shift
        case "$verb $*" in
        fuzz*) set -- --inputs 8 "$@";;
        *--suite* | server*--fault* | *--only*) ;;
        client*--fault*) set -- --only 'client/empty-*' "$@";;
        client*) set -- --only 'client/empty-page' "$@";;
        server*) set -- --only 'ids/*' "$@";;
        esac
        exec "$REAL" "$verb" "$@""#;
    write("mcproof", brief);
    SAVED_RUNS.iter().for_each(|name| write(&format!("{name}.json"), PASSED));
    write("input", &format!("{OPENING}\n"));
    write("known.yaml", "");
    write("echo.yaml", blocks(page, "yaml").next().unwrap_or_default());
    write("mcproof-findings/crash-search.yaml", CASE);
    write("mcproof-findings/crash-damaged-json.yaml", CLIENT_CASE);
    write(".vscode/mcp.json", r#"{"servers": {"db": {"command": "npx"}}}"#);
    write(".codex/config.toml", "[mcp_servers.db]\ncommand = 'npx'");
    write(".local/share/bash-completion/completions/mcproof", "");
    write(".local/share/man/man1/mcproof.1", "");
    for config in blocks(page, "toml") {
        write("mcproof.toml", config);
        ["local", "http"].iter().for_each(|target| write(&format!("mcproof-baseline.{target}.yaml"), ""));
        write("mcproof-baseline.db.yaml", "");
        write("mcproof-baseline.yaml", "");
    }
}

/// How many commands of the page were run.
fn follow(path: &Path) -> usize {
    let (page, folder) = (fs::read_to_string(path).unwrap(), tempfile::tempdir().unwrap());
    let home = folder.path().join("a reader");
    furnish(&home, &page);
    let lines = blocks(&page, "sh").flat_map(str::lines).filter(|line| line.starts_with("mcproof "));
    let run = |line: &str| {
        // These would leave this machine, or serve until they are stopped, so only their arguments are tried.
        let is_endless = line.starts_with("mcproof serve --listen") || line.contains("example.com");
        let command = if is_endless { format!("{} --help", line.split(" #").next().unwrap()) } else { line.into() };
        let mut shell = Command::new("sh");
        shell.args(["-c", &command]).current_dir(&home).stdin(fs::File::open(home.join("input")).unwrap());
        shell.env("PATH", format!("{}:{}", home.display(), env!("PATH"))).env("HOME", &home).env("REAL", MCPROOF);
        let output = shell.env("API_KEY", "0a1b2c3d4e5f").output().unwrap();
        let fails = line.contains("--fault") && !line.starts_with("mcproof serve ");
        let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert_eq!(output.status.code(), Some(fails.into()), "{}: {line}\n{stdout}{stderr}", path.display());
    };
    lines.map(run).count()
}

#[test]
fn every_command_works() {
    assert!(in_parallel(&pages(), |page| follow(page)).iter().sum::<usize>() > 40);
}

#[test]
fn every_case_loads() {
    let texts: Vec<_> = pages().iter().map(|page| fs::read_to_string(page).unwrap()).collect();
    let is_case = |block: &&str| block.starts_with("- id:") && block.contains("steps:");
    let cases: Vec<_> = texts.iter().flat_map(|page| blocks(page, "yaml")).filter(is_case).collect();
    assert!(cases.len() >= 3);
    for case in cases {
        mcproof::internals::case::Suite::default().add("the docs", case.as_bytes()).unwrap();
    }
}

#[test]
fn every_example_of_a_baseline_names_checks() {
    let entry = regex::Regex::new(r"(?m)^- \{id: ([^,]+), revision").unwrap();
    let texts: Vec<_> = pages().iter().map(|page| fs::read_to_string(page).unwrap()).collect();
    let ids: Vec<_> =
        texts.iter().flat_map(|page| entry.captures_iter(page)).map(|found| found[1].to_owned()).collect();
    assert!(ids.len() >= 3 && ids.iter().all(|id| mcproof::internals::checks::exists(id)), "{ids:?}");
}

#[test]
fn every_link_leads_somewhere() {
    let link = regex::Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    for page in pages() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has = |wanted: regex::Match| {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted.as_str())
            };
            assert!(target.exists() && found.get(2).is_none_or(has), "{}: {}", page.display(), &found[0]);
        }
    }
}

#[test]
fn every_verb_has_examples_that_parse() {
    let help = |words: &[String]| {
        let output = mcproof().args(words).arg("--help").stdin(Stdio::null()).output().unwrap();
        assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let overview = help(&[]);
    let listed = overview.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    for verb in listed.filter(|verb| *verb != "help") {
        let text = help(&[verb.to_owned()]);
        let (_, examples) = text.split_once("Examples:").unwrap_or_else(|| panic!("{verb} has no examples"));
        for example in examples.lines().filter_map(|line| line.trim().strip_prefix("mcproof ")) {
            let words = shlex::split(example.split("  ").next().unwrap()).unwrap();
            help(&Vec::from_iter(words.into_iter().take_while(|word| word != "--" && word != ">")));
        }
    }
}
