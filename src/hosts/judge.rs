//! Runs the rules of the hosts on what a run has seen, and words the findings.

use serde_json::Value;

use super::table::{HostCheck, Rule, TABLE, name};
use super::test::{Observed, Subschemas};
use crate::spec::{Revision, Transport};
use crate::verdict::{Effect, HostEffect, Outcome, Verdict, counted, in_words, subject};
use crate::wire::path::pointer_to;

const SCHEMAS: [&str; 2] = ["inputSchema", "outputSchema"];

/// A rule that is broken, with the sentence that says how.
type Broken<'a> = (&'a Rule, String);
/// Each result of one problem, with the names of the hosts that have it.
type HostsByResult<'a> = Vec<(&'a str, Vec<&'a str>)>;

/// A note for each check and subject at fault, and one verdict for each other check.
pub fn judge(server: &Observed, revision: Revision, transport: Transport) -> Vec<Verdict> {
    let verdict = |check: &HostCheck, outcome, message: &str| {
        Verdict::new(&check.check(), outcome, revision, transport, message.to_owned())
    };
    let checks: Vec<_> = TABLE.checks.iter().filter(|check| !check.is_monitor_rule()).collect();
    let mut outcomes = vec![Outcome::Skip; checks.len()];
    let mut verdicts = Vec::new();
    let mut record = |at: usize, subject: Option<&str>, results: Vec<Option<Broken>>| {
        let outcome = if results.is_empty() { Outcome::Skip } else { Outcome::Pass };
        let broken: Vec<_> = results.into_iter().flatten().collect();
        outcomes[at] = outcomes[at].max(if broken.is_empty() { outcome } else { Outcome::Note });
        if !broken.is_empty() {
            let mut note = Verdict { subject: subject.map(str::to_owned), ..verdict(checks[at], Outcome::Note, "") };
            word(&mut note, broken);
            verdicts.push(note);
        }
    };
    for (at, check) in checks.iter().enumerate() {
        let test =
            |rule: &'static Rule| Some(rule.test.of_server(server)?.map(|it| (rule, format!("The server {it}."))));
        record(at, None, check.rules.iter().filter_map(test).collect());
    }
    for tool in server.tools.unwrap_or_default() {
        let Some(name) = tool["name"].as_str() else { continue };
        let schemas = SCHEMAS.map(|key| Some((key, Subschemas::of(tool.get(key).filter(|it| it.is_object())?))));
        let subject = subject(name);
        for (at, check) in checks.iter().enumerate() {
            let test = |rule: &'static Rule| {
                let problem = rule.test.of_tool(name, tool, server).or_else(|| in_schemas(rule, tool, &schemas))?;
                Some(problem.map(|problem| (rule, format!("The tool `{subject}` {problem}."))))
            };
            record(at, Some(&subject), check.rules.iter().filter_map(test).collect());
        }
    }
    for (check, outcome) in checks.into_iter().zip(outcomes) {
        match outcome {
            Outcome::Note => {}
            Outcome::Pass => verdicts.push(verdict(check, outcome, "held")),
            _ if server.tools.is_none() && !check.rules[0].test.is_of_server() => {
                verdicts.push(verdict(check, Outcome::Untested, "the tools were not listed"));
            }
            _ => verdicts.push(verdict(check, outcome, "the run saw nothing that these hosts have a rule on")),
        }
    }
    verdicts
}

/// Nothing if the rule is for no schema that the tool has.
fn in_schemas(rule: &Rule, tool: &Value, schemas: &[Option<(&str, Subschemas)>]) -> Option<Option<String>> {
    let is_tested =
        |(key, _): &&(&str, Subschemas)| rule.schemas.iter().any(|it| it == key) && rule.test.is_of_schemas();
    let mut tested = schemas.iter().flatten().filter(is_tested).peekable();
    tested.peek()?;
    let parts = tested.flat_map(|(_, whole)| whole.all.iter().map(move |part| (part, whole)));
    let mut found = parts.filter_map(|(part, whole)| Some((part.schema, rule.test.of_subschema(part, whole)?)));
    Some(found.next().map(|(schema, what)| {
        let place = subject(&pointer_to(schema, tool).unwrap_or_default());
        match found.count() {
            0 => format!("has {what} at `{place}`"),
            more => format!("has {what} at `{place}`, and the like at {}", counted(more, "more place")),
        }
    }))
}

/// Adds the hosts to a finding of the monitor, if hosts have a rule on it.
pub fn describe(verdict: &mut Verdict) {
    let check = TABLE.checks.iter().find(|check| check.id == verdict.id && check.is_monitor_rule());
    if let Some(check) = check.filter(|_| verdict.outcome == Outcome::Note) {
        word(verdict, check.rules.iter().map(|rule| (rule, verdict.message.clone())).collect());
    }
}

fn word(verdict: &mut Verdict, broken: Vec<Broken>) {
    let mut problems: Vec<(String, HostsByResult)> = Vec::new();
    for (rule, problem) in broken {
        for host in &rule.hosts {
            // Of a host's rules, the one that counts most comes first.
            if verdict.hosts.iter().all(|known| known.host != *host) {
                verdict.hosts.push(HostEffect { host: host.clone(), effect: rule.effect });
                group(group(&mut problems, problem.clone()), &rule.result).push(name(host));
            }
        }
    }
    let mut sentences = Vec::new();
    for (problem, results) in problems {
        sentences.push(problem);
        sentences
            .extend(results.iter().map(|(result, hosts)| format!("In {}, {result}.", in_words(hosts, usize::MAX))));
    }
    verdict.message = sentences.join(" ");
}

fn group<K: PartialEq, V: Default>(groups: &mut Vec<(K, V)>, key: K) -> &mut V {
    let at = groups.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
        groups.push((key, V::default()));
        groups.len() - 1
    });
    &mut groups[at].1
}

/// Makes a failure of a note on one of the `chosen` hosts, unless its current release has no such rule.
pub fn enforce(verdict: &mut Verdict, chosen: &[String]) {
    if verdict.hosts.iter().any(|it| it.effect != Effect::Former && chosen.contains(&it.host)) {
        verdict.outcome = Outcome::Fail;
    }
}
