//! Mistakes in a case that its shape does not show: unknown variables and operators, steps that do two things.

use serde_json::Value;
use serde_saphyr::Location;

use super::functions::{FUNCTIONS, MERGE};
use super::pattern::{OPERATORS, TYPES};
use super::{Action, Case, Chunk, Pattern, Step, Template, template};
use crate::spec::clauses;
use crate::spec::json_schema::Schema;
use crate::wire::Side;

/// The variables that the runner provides.
pub const FACTS: &[&str] = &[
    "revision",
    "transport",
    "local",
    "listens",
    "ping",
    "opening",
    "capabilities",
    "lists",
    "tools",
    "callable",
    "prompts",
    "resources",
    "templates",
    "calls",
    "slowest",
    "samples",
    "completions",
    "tasks",
    "changes",
    "auth",
    "issuers",
    "login",
];

/// The variables of a case for clients.
const CLIENT_FACTS: &[&str] = &["revision", "transport", "capabilities", "finishes", "told"];

/// The members of a reply.
const REPLY: &[&str] = &[
    "sent",
    "message",
    "id",
    "result",
    "error",
    "status",
    "headers",
    "challenge",
    "body",
    "responses",
    "notifications",
    "requests",
    "events",
    "silent",
    "ended",
    "millis",
    "items",
    "names",
    "pages",
    "rounds",
    "answers",
];

/// Keys of JSON Schema, which a case may write without doubling the `$`.
const SCHEMA_KEYWORDS: [&str; 6] = ["$schema", "$ref", "$defs", "$id", "$anchor", "$comment"];

pub struct Mistake {
    pub message: String,
    pub location: Option<Location>,
    /// The text to point at, searched for from the location on.
    pub word: String,
}

pub fn lint(case: &Case) -> Result<(), Mistake> {
    if case.steps.is_empty() {
        return Err(Mistake { message: "a case needs at least one step".into(), location: None, word: "steps".into() });
    }
    for clause in &case.covers {
        clauses::validate(clause).map_err(|e| Mistake {
            message: e.to_string(),
            location: None,
            word: clause.clone(),
        })?;
    }
    let is_for_clients = case.side == Side::Client;
    let settings = [
        ("scenario", case.scenario.is_some()),
        ("needs", !case.needs.is_empty()),
        ("server", !case.server.is_empty()),
        ("speaks", !case.speaks.is_empty()),
        ("stderr", case.stderr.is_some()),
    ];
    if let Some((word, _)) = settings.into_iter().find(|(_, is_given)| *is_given && !is_for_clients) {
        return Err(Mistake {
            message: format!("`{word}` needs `side: client`"),
            location: None,
            word: format!("{word}:"),
        });
    }
    case.needs.iter().try_for_each(|need| lint_template(&need.0, &[]))?;
    lint_steps(&case.steps, &mut if is_for_clients { CLIENT_FACTS } else { FACTS }.to_vec())?;
    lint_side(&case.steps, is_for_clients)
}

fn lint_side(steps: &[Step], is_for_clients: bool) -> Result<(), Mistake> {
    for step in steps {
        let suits_clients = match step.action() {
            Action::Steps(nested) => lint_side(nested, is_for_clients).map(|()| true)?,
            Action::Request(_) | Action::Receive(_) | Action::Check(_) | Action::Wait(_) => true,
            _ => step.never.is_some(),
        };
        let message = match is_for_clients {
            true if !suits_clients || !step.each.is_empty() => {
                "a case for clients has only `receive`, `never`, `request`, `check`, `wait` and `steps`, and no `for`"
            }
            false if step.never.is_some() => "`never` needs `side: client`",
            _ => continue,
        };
        return Err(Mistake { message: message.into(), location: step.location(), word: String::new() });
    }
    Ok(())
}

fn lint_steps<'a>(steps: &'a [Step], names: &mut Vec<&'a str>) -> Result<(), Mistake> {
    for step in steps {
        let mistake =
            |message: &str| Mistake { message: message.into(), location: step.location(), word: String::new() };
        if step.actions().count() != 1 {
            return Err(mistake("a step needs exactly one action, such as `request`, `notify`, `check` or `steps`"));
        }
        if step.each.len() > 1 {
            return Err(mistake("`for` takes one variable; nest `steps` for more"));
        }
        if step.each.is_empty() && (step.filter.is_some() || step.limit.is_some()) {
            return Err(mistake("`where` and `limit` need a `for`"));
        }
        let judged = [&step.given, &step.expect, &step.should].into_iter().flatten();
        if judged.clone().next().is_some() && (step.steps.is_some() || step.wait.is_some() || step.background) {
            return Err(mistake("this step has no reply to judge"));
        }
        if step.raw.iter().flatten().any(|chunk| chunk.hex.as_deref().is_some_and(|hex| Chunk::unhex(hex).is_none())) {
            return Err(mistake("`hex` takes pairs of hexadecimal digits"));
        }

        let outer = names.len();
        let filter = step.filter.iter().map(|filter| &filter.0);
        step.each.values().chain(filter).try_for_each(|list| lint_template(list, names))?;
        names.extend(step.each.keys().map(String::as_str));
        let requests = [&step.retry, &step.wait_for, &step.cancel, &step.close, &step.from, &step.on];
        let conditions = step.condition.keys().map(|path| path.split('.').next().unwrap_or(path));
        for name in requests.into_iter().flatten().map(String::as_str).chain(conditions) {
            if !["input", "shared", "spare"].contains(&name) {
                known("name", name, names, None)?;
            }
        }
        names.extend(step.name.as_deref());
        step.templates().try_for_each(|template| lint_template(template, names))?;
        match step.action() {
            Action::Steps(nested) => lint_steps(nested, names)?,
            Action::Check(_) | Action::Receive(_) | Action::Change(_) | Action::Mint(_) | Action::Fetch(_) => {}
            _ => judged.into_iter().try_for_each(lint_reply)?,
        }
        if !step.each.is_empty() {
            names.truncate(outer);
        }
    }
    Ok(())
}

/// A misspelt member would otherwise be reported as the server's fault.
fn lint_reply(Pattern(pattern): &Pattern) -> Result<(), Mistake> {
    let keys = pattern.value.as_object().into_iter().flatten().map(|(key, _)| key);
    let mut members = keys.filter(|key| !key.starts_with('$'));
    members.try_for_each(|key| known("member of a reply", key, REPLY, Some(pattern.location)))
}

fn lint_template(template: &Template, names: &[&str]) -> Result<(), Mistake> {
    let at = Some(template.location);
    template::variables(&template.value).iter().try_for_each(|name| known("variable", name, names, at))?;
    lint_operators(&template.value, at)
}

fn lint_operators(value: &Value, location: Option<Location>) -> Result<(), Mistake> {
    let Value::Object(members) = value else {
        return value.as_array().into_iter().flatten().try_for_each(|item| lint_operators(item, location));
    };
    for (key, operand) in members {
        let mistake = |message: String| Err(Mistake { message, location, word: key.clone() });
        let is_variable = operand.as_str().is_some_and(|text| text.starts_with('$') || text.contains("${"));
        match (key.as_str(), operand) {
            ("$type" | "$regex" | "$fits" | "$any" | "$all", _) if is_variable => {}
            ("$type", _) => known("type", operand.as_str().unwrap_or_default(), &TYPES, location)?,
            ("$regex", _) => {
                if let Err(error) = regex_syntax::parse(operand.as_str().unwrap_or("(")) {
                    return mistake(format!("`$regex` needs a regular expression: {error}"));
                }
            }
            ("$fits", _) => {
                if let Err(error) = Schema::compile(operand) {
                    return mistake(format!("`$fits` needs a JSON Schema: {error}"));
                }
            }
            ("$any" | "$all", operand) if !operand.is_array() => return mistake(format!("`{key}` needs a list")),
            _ if key.starts_with('$') && !key.starts_with("$$") && !key.starts_with("${") => {
                let words = [&OPERATORS[..], &FUNCTIONS.map(|(name, _)| name), &[MERGE], &SCHEMA_KEYWORDS].concat();
                known("operator", key, &words, location)?;
            }
            _ => {}
        }
        lint_operators(operand, location)?;
    }
    Ok(())
}

fn known(kind: &str, word: &str, words: &[&str], location: Option<Location>) -> Result<(), Mistake> {
    if words.contains(&word) {
        return Ok(());
    }
    Err(unknown(kind, word, words, location))
}

pub fn unknown(kind: &str, word: &str, words: &[&str], location: Option<Location>) -> Mistake {
    let hint = match words.iter().min_by_key(|other| strsim::damerau_levenshtein(word, other)) {
        Some(closest) if strsim::damerau_levenshtein(word, closest) <= 2 => format!("did you mean `{closest}`?"),
        _ => format!("expected one of {}", words.join(", ")),
    };
    Mistake { message: format!("unknown {kind} `{word}`; {hint}"), location, word: word.to_owned() }
}
