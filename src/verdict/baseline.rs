//! The findings that a project knows of, as a sorted YAML file that people comment on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_saphyr::Spanned;
use serde_saphyr::granit_parser::{Event, Parser};

use super::causes::Symptom;
use super::result::{Key, Outcome};
use super::run::{Run, Stale, Status};
use crate::spec::{Revision, Transport};
use crate::system::file;

const HEADER: &str = "# The findings that mcproof knows of. Each entry excuses one, and has to go when that is fixed.
# `--update-baseline` rewrites this file. Comments stay with the entry below or beside them.";

#[derive(Debug, Clone, PartialEq)]
pub struct Baseline {
    header: Vec<String>,
    entries: BTreeMap<Key, BaselineEntry>,
    footer: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq)]
struct BaselineEntry {
    /// It was written for a warning, so it does not excuse a failure.
    only_warning: bool,
    above: Vec<String>,
    beside: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an entry with an id, a revision and a transport")]
struct RawEntry {
    id: String,
    revision: Revision,
    transport: Transport,
    subject: Option<String>,
    outcome: Option<Severity>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Severity {
    Fail,
    Warn,
}

impl Default for Baseline {
    fn default() -> Self {
        Self { header: HEADER.lines().map(str::to_owned).collect(), entries: BTreeMap::new(), footer: Vec::new() }
    }
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let text = file::read(path).map_err(|error| match error.kind() {
                std::io::ErrorKind::NotFound => anyhow!("it does not exist; `--update-baseline` makes it"),
                _ => error.into(),
            })?;
            text.parse::<Self>().map_err(|error| {
                let snippet = error.to_string().replacen("<input>", &path.to_string_lossy(), 1);
                anyhow!(snippet.trim_start_matches("error: ").replace("sequence start", "a list of entries"))
            })
        };
        read().with_context(|| format!("cannot read the baseline `{}`", path.display()))
    }

    /// Marks the findings that are excused, and lists the entries that are stale. `exists` knows the ids of checks.
    pub fn apply(&self, run: &mut Run, exists: impl Fn(&str) -> bool) {
        for verdict in &mut run.results {
            let covers = |entry: &BaselineEntry| verdict.outcome == Outcome::Warn || !entry.only_warning;
            // Which of the findings with one cause stands for them may differ between two selections of checks.
            let of_symptom = |it: &Symptom| Key { id: it.id.clone(), subject: it.subject.clone(), ..verdict.key() };
            let mut keys = verdict.symptoms.iter().map(of_symptom).chain([verdict.key()]);
            let is_known = keys.any(|key| self.entries.get(&key).is_some_and(covers));
            verdict.excused = verdict.outcome.is_finding() && is_known;
        }
        run.stale = self.stale(run, exists);
    }

    /// Adds the run's findings and removes what it shows to be stale. What the run says nothing about stays.
    pub fn update(&mut self, run: &Run, exists: impl Fn(&str) -> bool) {
        for verdict in run.results.iter().filter(|verdict| verdict.outcome.is_finding()) {
            self.entries.entry(verdict.key()).or_default().only_warning = verdict.outcome == Outcome::Warn;
        }
        for Stale { entry: key, .. } in self.stale(run, exists) {
            let Some(gone) = self.entries.remove(&key) else { continue };
            // A comment above an entry may be about the other entries of its check too, so one of them keeps it.
            let first = Key { revision: Revision::OLDEST, transport: Transport::Stdio, subject: None, ..key.clone() };
            let others = self.entries.range(first..).map(|(other, _)| other).take_while(|other| other.id == key.id);
            let sibling = others.min_by_key(|other| **other < key).cloned();
            if let Some(sibling) = sibling.and_then(|sibling| self.entries.get_mut(&sibling)) {
                sibling.above.splice(..0, gone.above);
            }
        }
    }

    fn stale(&self, run: &Run, exists: impl Fn(&str) -> bool) -> Vec<Stale> {
        // The case that provokes a finding may be among those that did not run.
        if run.partial || run.shard.is_some() || run.status() == Status::NoVerdict {
            return Vec::new();
        }
        // What a host refuses is still there in a run that does not name that host.
        let findings = run.results.iter().filter(|v| v.outcome.is_finding() || !v.hosts.is_empty());
        let findings: BTreeSet<_> = findings.map(|v| v.key()).collect();
        let outcomes: BTreeMap<_, _> =
            run.results.iter().map(|v| ((v.id.as_str(), v.revision, v.transport), v.outcome)).collect();
        let ids: BTreeSet<_> = outcomes.keys().map(|(id, ..)| *id).collect();
        let tested: BTreeSet<_> = outcomes.keys().map(|(_, revision, transport)| (*revision, *transport)).collect();
        // Of merged shards, one may have reached a revision that another missed.
        let is_dropped = |key: &Key| {
            run.revisions_not_spoken.contains(&key.revision)
                && tested.iter().any(|(_, transport)| *transport == key.transport)
                && !tested.contains(&(key.revision, key.transport))
        };
        let stale = self.entries.keys().filter(|key| !findings.contains(key)).filter_map(|key| {
            let reason = match outcomes.get(&(key.id.as_str(), key.revision, key.transport)) {
                Some(Outcome::Untested) => return None,
                Some(Outcome::Warn | Outcome::Fail) => "The check finds no fault with this subject any more.",
                Some(Outcome::Pass | Outcome::Note | Outcome::Error) => "The check passes now.",
                // The user's own case may be in a layer that was left out.
                None if !ids.contains(key.id.as_str()) && !exists(&key.id) && run.layers.is_empty() => {
                    "No check has this id."
                }
                None if is_dropped(key) => "The target no longer speaks this revision.",
                None => return None,
                Some(Outcome::Skip) => "The check does not apply to the target.",
            };
            Some(Stale { entry: key.clone(), reason: reason.to_owned() })
        });
        stale.collect()
    }
}

impl std::str::FromStr for Baseline {
    type Err = serde_saphyr::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let raw: Option<Vec<Spanned<RawEntry>>> = serde_saphyr::from_str(&text)?;
        let raw = raw.unwrap_or_default();
        let lines: Vec<_> = text.lines().collect();
        let indent = |line: usize| lines[line].len() - lines[line].trim_start().len();
        let starts: Vec<_> = raw.iter().map(|entry| (entry.referenced.line() as usize).saturating_sub(1)).collect();
        let first = starts.first().copied().unwrap_or(usize::MAX);
        // An empty line sets the file's own comment apart from that of the first entry.
        let header_end =
            lines.iter().take(first).rposition(|line| line.trim().is_empty()).filter(|_| first != usize::MAX);

        let mut baseline = Self { header: Vec::new(), ..Self::default() };
        let mut entries = vec![BaselineEntry::default(); raw.len()];
        for (event, span) in Parser::new_from_str(&text).map_while(Result::ok) {
            let Event::Comment { value: comment, .. } = event else { continue };
            let line = span.start.line() - 1;
            let comment = format!("#{}", comment.trim_end());
            let next = starts.partition_point(|start| *start <= line);
            let stands_alone = lines[line].trim_start().starts_with('#');
            let comments = match next.checked_sub(1) {
                None if line < header_end.unwrap_or(first) => &mut baseline.header,
                Some(this) if !stands_alone => &mut entries[this].beside,
                Some(this) if indent(line) > indent(starts[this]) => &mut entries[this].above,
                _ => entries.get_mut(next).map_or(&mut baseline.footer, |entry| &mut entry.above),
            };
            comments.push(comment);
        }
        for (raw, comments) in raw.into_iter().zip(entries) {
            let RawEntry { id, revision, transport, subject, outcome } = raw.value;
            let fresh = BaselineEntry { only_warning: true, ..BaselineEntry::default() };
            let entry = baseline.entries.entry(Key { id, revision, transport, subject }).or_insert(fresh);
            entry.only_warning &= outcome == Some(Severity::Warn);
            entry.above.extend(comments.above);
            entry.beside.extend(comments.beside);
        }
        Ok(baseline)
    }
}

impl std::fmt::Display for Baseline {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let lines = |comments: &[String]| comments.iter().map(|comment| format!("{comment}\n")).collect::<String>();
        f.write_str(&lines(&self.header))?;
        for (at, (Key { id, revision, transport, subject }, entry)) in self.entries.iter().enumerate() {
            if !entry.above.is_empty() || (at == 0 && !self.header.is_empty()) {
                writeln!(f)?;
            }
            f.write_str(&lines(&entry.above))?;
            write!(f, "- {{id: {}, revision: {revision}, transport: {transport}", scalar(id))?;
            if let Some(subject) = subject {
                write!(f, ", subject: {}", scalar(subject))?;
            }
            f.write_str(if entry.only_warning { ", outcome: warn}" } else { "}" })?;
            for comment in &entry.beside {
                write!(f, " {comment}")?;
            }
            writeln!(f)?;
        }
        if !self.footer.is_empty() {
            writeln!(f)?;
        }
        f.write_str(&lines(&self.footer))
    }
}

/// A name with a slash needs no quotes, since YAML can only read it as text. Any other text is quoted, in ASCII.
fn scalar(text: &str) -> String {
    let is_name = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "/-_.".contains(c));
    if is_name && text.contains('/') {
        return text.to_owned();
    }
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        ' '..='~' => c.to_string(),
        ..='\u{ffff}' => format!("\\u{:04x}", u32::from(c)),
        _ => format!("\\U{:08x}", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
