//! `--config` and `mcproof.toml`.
#![cfg(unix)]

use std::process::Output;

use mcproof::internals::verdict::Run;
use tempfile::TempDir;

use crate::harness::{Checked, MCPROOF, mcproof};

const TOKEN: &str = "hunter2-of-the-north";
/// A server that tells how it was started, and so ends without a verdict.
const TELL: &str = "#!/bin/sh\necho \"[$(basename \"$PWD\")|$*|$A|${B-unset}]\" >&2\n";

struct Project(TempDir);

impl Project {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for (name, text) in files.iter().chain(&[("app/tell", TELL)]) {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text.replace("MCPROOF", MCPROOF).replace("PROJECT", root.to_str().unwrap())).unwrap();
        }
        Self(folder)
    }

    fn run(&self, arguments: &str) -> Output {
        let env = [("WORD", "word"), ("B", "inherited"), ("MY_TOKEN", TOKEN), ("MCPROOF_INPUT_THE_ID", TOKEN)];
        mcproof()
            .args(arguments.split(' '))
            .envs(env)
            .env("HOME", self.0.path().join("home"))
            .env_remove("CLAUDE_CONFIG_DIR")
            .env_remove("GEMINI_CLI_HOME")
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    fn complaint(&self, arguments: &str, status: i32) -> String {
        let output = self.run(arguments);
        let text = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{text}");
        assert!(!text.contains(TOKEN), "{text}");
        text
    }

    fn saved(&self, name: &str) -> Run {
        serde_json::from_slice(&std::fs::read(self.0.path().join(name)).expect(name)).unwrap()
    }
}

#[test]
fn each_host_has_its_own_variables() {
    let servers = r#"{"mcpServers": {"s": {"command": "sh", "args": ["tell", "$WORD", "${WORD}"], "env": {"A": "${NO_SUCH:-else}"}}}}"#;
    let vscode = "\u{feff}// Mine\r\n{\"inputs\": [{\"id\": \"the-id\", \"password\": true}], \"servers\": {\"s\": {\r\n\
        \"command\": \"sh\", \"args\": [\"${workspaceFolder}${/}tell\", \"${env:WORD}\", 3, \"${input:the-id}\"],\r\n\
        \"envFile\": \"${workspaceFolder}/.env\", \"env\": {\"B\": null, \"C\": 1,},},},}";
    let codex = "[mcp_servers.s]\ncommand = 'sh'\nargs = ['tell', '${WORD}']\nenv = {A = 'a'}\n[mcp_servers.off]\nenabled = false";
    let files = [
        ("app/claude_desktop_config.json", servers, "[app|$WORD ${WORD}|${NO_SUCH:-else}|inherited]"),
        ("app/.mcp.json", servers, "[app|$WORD word|else|inherited]"),
        ("app/.gemini/settings.json", servers, "[app|word word|else|inherited]"),
        ("app/.vscode/mcp.json", vscode, "[app|word 3 ***|two $words|unset]"),
        ("app/.codex/config.toml", codex, "[app|${WORD}|a|inherited]"),
        ("app/mcproof.toml", "[targets.s]\ncommand = 'sh tell \"${WORD} s\"'", "[app|word s||inherited]"),
    ];
    for (name, text, told) in files {
        let project = Project::with(&[(name, text), ("app/.env", "# Mine\r\nexport A=two $words # why\r\n")]);
        let complaint = project.complaint(&format!("server --config {name}"), 3);
        assert!(complaint.contains(told), "{name}: {complaint}");
    }
}

#[test]
fn one_server_does_not_hide_the_others() {
    let servers = r#"{"mcp": {"excluded": ["off"]}, "mcpServers": {
        "unresolved": {"command": "${NO_SUCH}"}, "a/b": {"command": "mcproof-no-such-server"},
        "good": {"command": "MCPROOF", "args": ["serve"]}, "off": {"command": "MCPROOF", "args": ["serve"]}}}"#;
    let project = Project::with(&[("list.json", servers)]);
    let output = project.run("server --config list.json --only lists/* --json run.json");
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(text.ends_with("No verdict  unresolved\nNo verdict  a/b\nPassed      good\nDisabled    off\n"), "{text}");
    assert!(project.saved("run.unresolved.json").no_verdict.unwrap().contains("NO_SUCH is not set"));
    assert!(project.saved("run.a%2Fb.json").no_verdict.is_some());
    assert!(project.saved("run.good.json").arguments.contains(&"--name=good".to_owned()));

    assert!(project.complaint("server --config list.json --name unresolved", 2).contains("NO_SUCH"));
    assert!(project.complaint("server --config list.json --name bad", 2).contains("`good`"));
    assert!(project.complaint("server --config list.json --header A:b", 2).contains("--name"));
}

#[test]
fn a_server_that_its_host_sandboxes_starts_only_on_request() {
    let entry = r#""command": "sh", "args": ["tell"]"#;
    for (name, text) in [
        ("app/.vscode/mcp.json", format!(r#"{{"servers": {{"s": {{{entry}, "sandboxEnabled": true}}}}}}"#)),
        (
            "app/.gemini/settings.json",
            format!(r#"{{"tools": {{"sandbox": "docker"}}, "mcpServers": {{"s": {{{entry}}}}}}}"#),
        ),
        (
            "app/.codex/config.toml",
            "[mcp_servers.s]\ncommand = 'sh'\nargs = ['tell']\nexperimental_environment = 'remote'".into(),
        ),
    ] {
        let project = Project::with(&[(name, &text)]);
        for flags in ["", " --name s"] {
            let refusal = project.complaint(&format!("server --config {name}{flags}"), 2);
            assert!(refusal.contains("--no-sandbox") && !refusal.contains("[app|"), "{refusal}");
        }
        assert!(project.complaint(&format!("server --config {name} --no-sandbox"), 3).contains("[app|"), "{name}");
    }
    let rules_only = format!(r#"{{"sandbox": {{"network": {{}}}}, "servers": {{"s": {{{entry}}}}}}}"#);
    let project = Project::with(&[("app/mcp.json", &rules_only)]);
    assert!(project.complaint("server --config app/mcp.json", 3).contains("[app|"));
    let project = Project::with(&[("mcproof.toml", "no-sandbox = true")]);
    assert!(project.complaint("server", 2).contains("only for the command line"));
}

#[test]
fn a_server_that_the_settings_of_its_host_switch_off_is_not_started() {
    let (claude, gemini) = ("app/.mcp.json", "app/.gemini/settings.json");
    let servers = r#"{"mcpServers": {"Db": {"command": "sh", "args": ["tell"]}}}"#;
    let off = r#"{"disabledMcpjsonServers": ["Db"]}"#;
    for (list, name, settings) in [
        (claude, "app/.claude/settings.json", off),
        (claude, "app/.claude/settings.local.json", off),
        (claude, "home/.claude/settings.json", off),
        (claude, "home/.claude.json", r#"{"projects": {"PROJECT/app": {"disabledMcpjsonServers": ["Db"]}}}"#),
        (claude, "app/.claude/settings.json", r#"{"deniedMcpServers": [{"serverCommand": ["sh", "tell"]}]}"#),
        (claude, "app/.claude/settings.json", r#"{"allowedMcpServers": [{"serverName": "other"}]}"#),
        (gemini, "home/.gemini/settings.json", r#"{"mcp": {"excluded": ["Db"]}}"#),
        (gemini, "home/.gemini/mcp-server-enablement.json", r#"{"db": {"enabled": false}}"#),
    ] {
        let project = Project::with(&[(list, servers), (name, settings)]);
        assert!(project.complaint(&format!("server --config {list}"), 2).contains("is disabled"), "{settings}");
    }
    let project = Project::with(&[(claude, servers), ("app/.claude/settings.json", &off.replace("Db", "other"))]);
    assert!(project.complaint("server --config app/.mcp.json", 3).contains("[app|"));
    let project = Project::with(&[(claude, servers), ("app/.claude/settings.json", "{")]);
    assert!(project.complaint("server --config app/.mcp.json", 2).contains("settings.json"));
}

#[test]
fn tools_that_the_host_disables_are_not_called() {
    let left_alone = |filter: &str| {
        let list = format!("[mcp_servers.s]\ncommand = 'MCPROOF'\nargs = ['serve']\n{filter}");
        let output =
            Project::with(&[("c.toml", &list)]).run("server --config c.toml --call all --only tools/* --json -");
        Checked::of(output).run.tools_left_alone
    };
    assert_eq!(left_alone("disabled_tools = ['test_simple_text']"), ["test_simple_text"]);
    let others = left_alone("enabled_tools = ['test_simple_text']");
    assert!(others.len() > 3 && !others.contains(&"test_simple_text".to_owned()));
}

#[test]
fn flags_override_settings_whose_paths_are_relative_to_the_file() {
    let settings = "only = ['lists/*']\nrevision = '2024-11-05'\njson = 'run.json'\nbaseline = 'known.yaml'\nstrict = true\n\
        [fuzz]\ntime = '1m'\n[targets.s]\ncommand = ['MCPROOF', 'serve']\nrevision = '2025-03-26'";
    let project = Project::with(&[("app/mcproof.toml", settings)]);
    for (flags, revision) in [("--update-baseline", "2025-03-26"), ("--revision 2025-06-18", "2025-06-18")] {
        project.complaint(&format!("server --config app/mcproof.toml {flags}"), 0);
        let run = project.saved("app/run.json");
        assert!(run.strict && run.results.iter().all(|verdict| verdict.revision.as_str() == revision));
    }
    assert!(project.0.path().join("app/known.yaml").exists());
}

#[test]
fn a_mistake_is_shown_with_its_line() {
    let mistakes = [
        "\nstrcit = true".to_owned(),
        "timeout = 'soon'".to_owned(),
        "strict = 'yes'".to_owned(),
        "call = 'all'".to_owned(),
        "[server]\ntime = '1s'".to_owned(),
        "[target.s]\nurl = 'x'".to_owned(),
        "[targets.s]\ncommand = 'x'\nargs = 'y'".to_owned(),
        format!("[targets.s]\nheaders = {{X = '{TOKEN}}}"),
    ];
    let shown = mistakes.map(|text| Project::with(&[("mcproof.toml", &text)]).complaint("server", 2));
    insta::assert_snapshot!(shown.join("\n"));
}
