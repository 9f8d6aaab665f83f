//! The hosts, and their rules as `rules.yaml` gives them.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::test::Test;
use crate::spec::{Check, Level};
use crate::verdict::{Effect, in_words};

#[derive(rust_embed::Embed)]
#[folder = "src/hosts/data"]
struct Files;

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let file = Files::get("rules.yaml").expect("it is built in");
    let mut table: Table = serde_saphyr::from_slice(&file.data).expect("a test reads it");
    for check in &mut table.checks {
        let source = |rule: &Rule| {
            let Source { basis, date, at } = &rule.source;
            let hosts = rule.hosts.iter().map(|id| table.hosts[id].as_str().unwrap_or_default());
            format!("In {}, {} ({basis}, {date}: {at}).", in_words(&Vec::from_iter(hosts), usize::MAX), rule.result)
        };
        check.grading = Vec::from_iter(check.rules.iter().map(source)).join("\n");
    }
    table
});

#[derive(Deserialize)]
pub(super) struct Table {
    /// Each name by its id, in the order of reports.
    hosts: Map<String, Value>,
    pub checks: Vec<HostCheck>,
}

/// One habit of a server, with what it causes in each host.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HostCheck {
    pub id: String,
    about: String,
    pub rules: Vec<Rule>,
    #[serde(skip)]
    grading: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rule {
    pub hosts: Vec<String>,
    /// The schemas of a tool that the test is for.
    #[serde(rename = "in", default = "input_schema")]
    pub schemas: Vec<String>,
    pub test: Test,
    pub effect: Effect,
    /// Ends the sentence "In these hosts, …".
    pub result: String,
    source: Source,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    basis: Basis,
    date: String,
    at: String,
}

#[derive(Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
enum Basis {
    #[strum(to_string = "seen in a run")]
    Run,
    #[strum(to_string = "source code")]
    Code,
    #[strum(to_string = "documentation")]
    Docs,
    #[strum(to_string = "a user's report")]
    Report,
}

fn input_schema() -> Vec<String> {
    vec!["inputSchema".to_owned()]
}

impl HostCheck {
    pub fn check(&self) -> Check<'_> {
        Check { level: Level::Note, grading: Some(&self.grading), ..Check::must(&self.id, &self.about, Vec::new()) }
    }

    pub fn is_monitor_rule(&self) -> bool {
        matches!(self.rules[0].test, Test::Monitor)
    }
}

/// Those that are not rules of the monitor.
pub fn checks() -> impl Iterator<Item = Check<'static>> {
    TABLE.checks.iter().filter(|check| !check.is_monitor_rule()).map(HostCheck::check)
}

/// Whether a check looks at the results of calls, where the others need only the list of tools.
pub fn needs_calls(id: &str) -> bool {
    TABLE.checks.iter().any(|check| check.id == id && matches!(check.rules[0].test, Test::ResultLength { .. }))
}

/// A saved run may have a host that this version does not know.
pub fn name(id: &str) -> &str {
    TABLE.hosts.get(id).and_then(Value::as_str).unwrap_or(id)
}

/// The ids of the hosts that a user means: one id, the start of several such as `claude`, or `all`.
pub fn select(word: &str) -> Result<Vec<String>, String> {
    let word = word.trim().to_lowercase();
    let is_meant = |id: &&String| word == "all" || format!("{id}-").starts_with(&format!("{word}-"));
    let ids: Vec<_> = TABLE.hosts.keys().filter(is_meant).cloned().collect();
    if ids.is_empty() {
        let known = Vec::from_iter(TABLE.hosts.keys().map(String::as_str)).join(", ");
        return Err(format!("there is no host `{word}`; the names are all, claude, {known}"));
    }
    Ok(ids)
}
