//! What every format says about one finding.

use std::borrow::Borrow;

use super::groups::Group;
use super::text;
use crate::spec::clauses;
use crate::verdict::{Run, Symptom, Verdict, in_words, shell_line};
use crate::wire::Side;

/// The clauses of a verdict, each with its address if it has one.
pub fn links(verdict: &Verdict) -> Vec<(&str, Option<String>)> {
    verdict.clauses.iter().map(|clause| (clause.as_str(), clauses::link(clause, verdict.revision))).collect()
}

/// The command that shows a finding again, if the run knows how it was started.
pub fn repeat(run: &Run, verdict: &Verdict) -> Option<String> {
    let (verb, rest) = run.arguments.split_first()?;
    let (options, command) = rest.split_at(rest.iter().position(|word| word == "--").unwrap_or(rest.len()));
    let options = options.iter().map(String::as_str);
    let command = command.iter().map(String::as_str);
    let mut words = vec!["mcproof"];
    match &verdict.reproducer {
        Some(path) if verb == "replay" && rest.contains(path) => words.extend(["replay"].into_iter().chain(options)),
        Some(path) => words.extend(["replay", path].into_iter().chain(options)),
        None if matches!(verb.as_str(), "server" | "client") => {
            words.extend([verb.as_str()].into_iter().chain(options));
            words.extend(["--only", &verdict.id, "--revision", verdict.revision.as_str()]);
        }
        None => words.extend([verb.as_str()].into_iter().chain(options)),
    }
    shell_line(words.into_iter().chain(command))
}

/// A finding as lines of plain text, for the formats that have no place for its parts.
pub fn details(run: &Run, verdict: &Verdict) -> Vec<String> {
    let mut fields = Vec::new();
    fields.extend(verdict.impact.clone().map(|impact| ("impact", impact)));
    fields.extend(verdict.fix.clone().map(|fix| ("fix", fix)));
    fields.extend(sdk_hint(&verdict.sdks).map(|hint| ("sdk", hint)));
    fields.extend(symptoms(verdict).map(|symptoms| ("symptoms", symptoms)));
    fields.extend(verdict.expected.clone().map(|expected| ("expected", expected)));
    fields.extend(verdict.actual.clone().map(|actual| ("actual", actual)));
    fields.extend(verdict.evidence.iter().map(|evidence| (sender(evidence.from), evidence.text.clone())));
    for (clause, link) in links(verdict) {
        fields.push(("clause", link.map_or(clause.to_owned(), |link| format!("{clause} {link}"))));
    }
    fields.extend(repeat(run, verdict).map(|command| ("repeat", command)));
    fields.into_iter().map(|(label, value)| text::plain(&format!("{label:10}{value}"))).collect()
}

/// The other checks that see the same cause, if there are any.
pub fn symptoms(verdict: &Verdict) -> Option<String> {
    const MOST_NAMED: usize = 8;
    let name = |it: &Symptom| it.subject.as_ref().map_or(it.id.clone(), |subject| format!("{} ({subject})", it.id));
    let names: Vec<_> = verdict.symptoms.iter().map(name).collect();
    (!names.is_empty()).then(|| in_words(&names, MOST_NAMED))
}

pub fn sender(side: Side) -> &'static str {
    if side == Side::Client { "client →" } else { "server ←" }
}

/// The message, after the subject unless it names that itself.
pub fn statement(verdict: &Verdict) -> String {
    match verdict.subject.as_ref().filter(|subject| !verdict.message.contains(*subject)) {
        Some(subject) => format!("{subject}: {}", verdict.message),
        None => verdict.message.clone(),
    }
}

/// A statement with all the places where it holds.
pub fn statement_with_places(group: &Group) -> String {
    format!("{} ({})", statement(group.first), group.places())
}

/// Says that these SDKs have the finding too, if there are any.
pub fn sdk_hint(sdks: &[impl Borrow<str>]) -> Option<String> {
    let (last, others) = sdks.split_last()?;
    Some(match others {
        [] => format!("The smallest server on {} has this too.", last.borrow()),
        _ => format!("The smallest servers on {} and {} have this too.", others.join(", "), last.borrow()),
    })
}

/// The text of the case that shows a finding again, if the run holds it.
pub fn reproducer<'a>(run: &'a Run, verdict: &Verdict) -> Option<&'a str> {
    run.reproducers.get(verdict.reproducer.as_ref()?).map(String::as_str)
}
