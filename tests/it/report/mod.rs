//! Reports, baselines and comparisons, from saved runs that do not change when checks are added.

mod advice;
mod baseline;
mod catalog;
mod compare;
mod formats;

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder to run mcproof in.
struct Folder(TempDir);

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    /// Holds each run as `NAME.json`.
    fn with(runs: &[(&str, &Value)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        runs.iter().for_each(|(name, run)| folder.write(&format!("{name}.json"), &run.to_string()));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mcproof"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("GITHUB_STEP_SUMMARY", "summary.md").env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.env_remove("GITHUB_WORKSPACE");
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// The message of a command that has to be refused as bad usage.
    fn refusal(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 2, "{}{}", ran.stdout, ran.stderr);
        ran.stderr
    }
}

fn sample() -> Value {
    serde_json::from_str(include_str!("run.json")).unwrap()
}

/// A run of one passing check and of those given as "ID OUTCOME [SUBJECT]".
fn run_of(results: &[&str]) -> Value {
    let results = ["rpc/always pass"].iter().chain(results).map(|result| {
        let words: Vec<_> = result.splitn(3, ' ').collect();
        json!({"id": words[0], "outcome": words[1], "subject": words.get(2), "revision": "2026-07-28",
            "transport": "stdio", "clauses": [], "message": format!("It is a {}.", words[1]), "evidence": []})
    });
    json!({"format": 1, "target": {"address": "app"}, "arguments": ["server", "--", "app"], "results": Vec::from_iter(results)})
}

fn with(mut run: Value, field: &str, value: Value) -> Value {
    run[field] = value;
    run
}
