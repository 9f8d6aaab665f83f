//! Writes a finding as an ordinary case.

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use super::input::{Payload, Step, reference};
use crate::case::template::{ABSENT, plain, quote};
use crate::system::file;
use crate::verdict::{Outcome, Secrets, Verdict};

/// Text or bytes that repeat at least this often are written once, with a count.
const LONG_RUN: usize = 40;
const LONGEST_UNIT: usize = 8;
const SETTLE: &str = "    - settle: true\n";

/// Writes what `render` makes of a free name, and gives the verdict that points to the file.
pub fn save(verdict: &Verdict, folder: &Path, secrets: &Secrets, render: impl Fn(&str) -> String) -> Verdict {
    let name = name(&verdict.id, &secrets.mask_with_signatures(verdict.subject.as_deref().unwrap_or_default()));
    // A reproducer of an earlier campaign may be the only record of another bug.
    let written = (1..).map(|n| if n == 1 { name.clone() } else { format!("{name}-{n}") }).find_map(|id| {
        let (text, path) = (secrets.mask(&render(&id)), folder.join(format!("{id}.yaml")));
        let is_taken = std::fs::read(&path).is_ok_and(|old| old != text.as_bytes());
        (!is_taken).then(|| std::fs::create_dir_all(folder).and_then(|()| file::write(&path, &text)).map(|()| path))
    });
    let mut verdict = verdict.clone();
    match written.expect("some name is free") {
        Ok(path) => verdict.reproducer = Some(path.display().to_string()),
        Err(error) => verdict.message += &format!(" (no reproducer: cannot write to {}: {error})", folder.display()),
    }
    verdict
}

/// A name for the file and the case, such as `crash-search`.
fn name(check: &str, subject: &str) -> String {
    let words = format!("{} {subject}", check.trim_start_matches("fuzz/"));
    let words = words.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(80).collect::<String>().to_lowercase()
}

fn head(id: &str, verdict: &Verdict) -> String {
    let (about, covers) = (flow(&verdict.about.as_str().into()), flow(&json!(verdict.clauses)));
    let level = if verdict.outcome == Outcome::Warn { "  level: should\n" } else { "" };
    format!("- id: fuzz/{id}\n  about: {about}\n  covers: {covers}\n{level}")
}

/// A case in which the server has one effect.
pub fn render_for_client(id: &str, verdict: &Verdict, needs: &Value, effect: &Value, steps: &[Value]) -> String {
    let Verdict { revision, transport, .. } = verdict;
    let mut text = head(id, verdict) + "  side: client\n";
    _ = writeln!(text, "  when: {{since: {revision}, until: {revision}, transport: {}}}", json!(transport));
    _ = writeln!(text, "  needs: {}\n  server:\n    - {}\n  steps:", flow(needs), flow(effect));
    steps.iter().for_each(|step| _ = writeln!(text, "    - {}", flow(step)));
    text
}

/// `silence` is how long a request may go unanswered, for a finding that is about that.
pub fn render(
    id: &str,
    verdict: &Verdict,
    steps: &[Step],
    must_answer: &[bool],
    opened: bool,
    silence: Option<Duration>,
) -> String {
    let revision = verdict.revision;
    let mut text = head(id, verdict);
    let needs_http = |step: &Step| !step.headers.is_null() || step.hang_up.is_some();
    let transport = if steps.iter().any(needs_http) { ", transport: http" } else { "" };
    _ = writeln!(text, "  when: {{since: {revision}, until: {revision}{transport}}}\n  steps:");
    if !opened {
        text += "    - connect: {open: false}\n";
    }
    // The monitors judge a prompt or a resource by how it is listed.
    let needs_lists = |step: &Step| matches!(step.method(), Some("prompts/get" | "resources/read"));
    if opened && (steps.is_empty() || (!verdict.id.starts_with("fuzz/") && steps.iter().any(needs_lists))) {
        text += "    - check: $lists\n";
    }
    for (at, step) in steps.iter().enumerate() {
        let must_be_answered = must_answer.get(at) == Some(&true);
        let lines = lines(step, at, must_be_answered, silence)
            .into_iter()
            .map(|(key, value)| format!("{key}: {}", flow(&value)));
        _ = writeln!(text, "    - {}", lines.collect::<Vec<_>>().join("\n      "));
        if let Some((time, name)) = step.hang_up.zip(step_name(step, at)) {
            _ = writeln!(text, "    - wait: {}ms\n    - close: {name}", time.as_millis());
        }
    }
    text + SETTLE
}

/// A case in which the last call has to succeed, once its questions are answered.
pub fn render_success(id: &str, verdict: &Verdict, steps: &[Step]) -> String {
    let case = render(id, verdict, steps, &vec![true; steps.len()], true, None);
    let success = "      input: accept\n      expect: {result: {isError: {$not: true}}}\n";
    [case.trim_end_matches(SETTLE), success].concat()
}

fn lines(step: &Step, at: usize, must_be_answered: bool, silence: Option<Duration>) -> Vec<(&'static str, Value)> {
    let mut lines = vec![match &step.payload {
        Payload::Request(filled) => ("request", template(filled)),
        Payload::Notify(filled) => ("notify", template(filled)),
        Payload::Raw(bytes, 1) => ("raw", chunks(bytes).into()),
        Payload::Raw(bytes, parts) => ("raw", bytes.chunks(bytes.len().div_ceil(*parts).max(1)).map(chunk).collect()),
    }];
    lines.push(("about", quote(step.to_string().into())));
    lines.extend((!step.headers.is_null()).then(|| ("headers", template(&step.headers))));
    lines.extend(step_name(step, at).map(|name| ("as", name.into())));
    lines.extend(match silence {
        _ if step.background => Some(("background", true.into())),
        _ if !must_be_answered => Some(("optional", true.into())),
        limit => limit.map(|limit| ("within", format!("{}ms", limit.as_millis()).into())),
    });
    lines
}

/// A request without a name is cancelled as soon as its step is over.
fn step_name(step: &Step, at: usize) -> Option<String> {
    step.name.map(str::to_owned).or(step.background.then(|| format!("pending{at}")))
}

/// The template that fills to this one.
fn template(filled: &Value) -> Value {
    match filled {
        Value::String(text) if text == ABSENT || reference(text).is_some() => filled.clone(),
        Value::String(text) => match run(text.as_bytes()) {
            (unit, times) if unit * times == text.len() && times >= LONG_RUN && !text.contains('$') => {
                json!({"$repeat": [&text[..unit], times]})
            }
            _ => quote(plain(filled.clone())),
        },
        Value::Array(items) => items.iter().map(template).collect(),
        Value::Object(members) => {
            let key = |key: &str| if key.contains("${") { quote(plain(key.into())) } else { key.into() };
            members.iter().map(|(k, v)| (key(k).as_str().unwrap_or_default().to_owned(), template(v))).collect()
        }
        other => other.clone(),
    }
}

/// The length of the unit that the bytes start by repeating, and how often they do.
fn run(bytes: &[u8]) -> (usize, usize) {
    let times = |unit: usize| bytes.chunks(unit).take_while(|chunk| *chunk == &bytes[..unit]).count();
    let runs = (1..=LONGEST_UNIT.min(bytes.len())).map(|unit| (unit, times(unit)));
    runs.into_iter().find(|(_, times)| *times >= LONG_RUN).unwrap_or((0, 0))
}

pub fn chunks(bytes: &[u8]) -> Vec<Value> {
    let (mut chunks, mut start, mut at) = (Vec::new(), 0, 0);
    while at < bytes.len() {
        let (unit @ 1.., times) = run(&bytes[at..]) else {
            at += 1;
            continue;
        };
        chunks.extend((start < at).then(|| chunk(&bytes[start..at])));
        let mut repeated = chunk(&bytes[at..at + unit]);
        repeated["times"] = times.into();
        chunks.push(repeated);
        at += unit * times;
        start = at;
    }
    chunks.extend((start < at || chunks.is_empty()).then(|| chunk(&bytes[start..])));
    chunks
}

fn chunk(bytes: &[u8]) -> Value {
    match str::from_utf8(bytes) {
        Ok(text) => json!({"text": quote(text.into())}),
        Err(_) => json!({"hex": bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>()}),
    }
}

/// One line of YAML. All text is quoted and kept to ASCII, so that no editor changes what it means.
fn flow(value: &Value) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    let escape = |c: char| match u32::from(c) {
        ..0x7f => c.to_string(),
        code @ ..0x1_0000 => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    };
    match value {
        Value::Array(items) => format!("[{}]", join(items.iter().map(flow).collect())),
        Value::Object(members) => {
            // YAML wants a long key announced.
            let mark = |key: &str| if key.len() > 80 { "? " } else { "" };
            let member = |(key, value): (&String, _)| format!("{}{}: {}", mark(key), flow(&json!(key)), flow(value));
            format!("{{{}}}", join(members.iter().map(member).collect()))
        }
        other => other.to_string().chars().map(escape).collect(),
    }
}
