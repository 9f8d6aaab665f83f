//! Mistakes in a case that its shape does not show: unknown variables and operators, steps that do two things.

use serde_json::Value;
use serde_saphyr::Location;
use strum::VariantNames;

use super::expression::{Pattern, Template};
use super::functions::{self, MERGE};
use super::model::{Case, Placement};
use super::named::{IT, NAMED_STEPS};
use super::operands::Chunk;
use super::pattern::{OPERATORS, TYPES};
use super::step::{Action, Step};
use super::template;
use crate::extension;
use crate::spec::clauses;
use crate::spec::json_schema::Schema;
use crate::wire::Side;

/// The variables of a case for servers, besides those of extensions.
const SERVER_FACTS: &[&str] = &[
    "revision",
    "spoken",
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
    "rounds",
    "asking",
    "samples",
    "completions",
    "changes",
    "leaks",
    "fixtures",
    "auth",
    "issuers",
    "login",
];

/// The variables of a case for clients.
const CLIENT_FACTS: &[&str] =
    &["revision", "transport", "capabilities", "finishes", "told", "is_driver", "paged", "called"];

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
    "spread",
    "items",
    "names",
    "pages",
    "rounds",
    "answers",
];

/// The keys that any step may have.
const COMMON_KEYS: &[&str] =
    &["when", "if", "for", "subject", "where", "limit", "ordered", "skip", "untested", "as", "about", "wanted"];
const EXPECTATIONS: &[&str] = &["given", "expect", "should"];
const SENDING_OPTIONS: &[&str] = &[
    "meta",
    "headers",
    "query",
    "pages",
    "input",
    "rounds",
    "respond",
    "until",
    "background",
    "optional",
    "on",
    "within",
];

/// Keys of JSON Schema, which a case may write without doubling the `$`.
const SCHEMA_KEYWORDS: [&str; 6] = ["$schema", "$ref", "$defs", "$id", "$anchor", "$comment"];

pub struct Mistake {
    pub message: String,
    pub location: Option<Location>,
    /// The text to point at, searched for from the location on.
    pub word: String,
}

impl Mistake {
    fn new(message: impl Into<String>, location: Option<Location>, word: &str) -> Self {
        Self { message: message.into(), location, word: word.to_owned() }
    }
}

pub fn server_facts() -> impl Iterator<Item = &'static str> {
    let of_extensions = extension::definitions().flat_map(|extension| extension.facts).map(|(name, _)| name);
    SERVER_FACTS.iter().chain(of_extensions).copied()
}

fn facts(side: Side) -> Vec<&'static str> {
    if side == Side::Client { CLIENT_FACTS.to_vec() } else { server_facts().collect() }
}

pub fn lint(case: &Case) -> Result<(), Mistake> {
    if case.steps.is_empty() {
        return Err(Mistake::new("a case needs at least one step", None, "steps"));
    }
    for clause in &case.covers {
        clauses::validate(clause).map_err(|error| Mistake::new(error, None, clause))?;
    }
    let settings = [
        ("scenario", Side::Client, case.scenario.is_some()),
        ("needs", Side::Client, !case.needs.is_empty()),
        ("server", Side::Client, !case.server.is_empty()),
        ("speaks", Side::Client, !case.speaks.is_empty()),
        ("stderr", Side::Client, case.stderr.is_some()),
        ("stays", Side::Client, case.stays),
        ("driver", Side::Client, !case.driver.is_empty()),
        ("together", Side::Client, case.together.is_some()),
        ("depends", Side::Client, !case.depends.is_empty()),
        ("run", Side::Server, case.run != Placement::Shared),
        ("lock", Side::Server, case.lock.is_some()),
        ("concurrent", Side::Server, case.concurrent),
        ("anonymous", Side::Server, case.anonymous),
    ];
    if let Some((word, side, _)) = settings.into_iter().find(|(_, side, is_given)| *is_given && *side != case.side) {
        return Err(Mistake::new(format!("`{word}` needs `side: {side}`"), None, &format!("{word}:")));
    }
    case.needs.iter().try_for_each(|need| lint_template(&need.0, &[]))?;
    lint_steps(&case.steps, case.side, &mut facts(case.side))
}

/// The keys that an action honours besides the common ones, or nothing if this side does not have it.
fn options(action: &Action, side: Side) -> Option<Vec<&'static str>> {
    let own: &[&str] = match (action, side) {
        (Action::Wait(_) | Action::Steps(_), _) => return Some(Vec::new()),
        (Action::Do(_), _) => return Some(vec!["with"]),
        (Action::Never(_), Side::Client) => return Some(vec!["from", "within"]),
        (Action::Never(_), Side::Server) => return Some(vec!["from", "within", "on"]),
        (Action::Check(_) | Action::Pick(_), _) => &[],
        (Action::Request(_), Side::Client) => &["within", "optional"],
        (Action::Receive(_), Side::Client) => &["from", "within", "optional"],
        (_, Side::Client) => return None,
        (Action::Request(_) | Action::Notify(_) | Action::Batch(_) | Action::Raw(_) | Action::Http(_), _) => {
            SENDING_OPTIONS
        }
        (Action::Retry(_), _) => return Some([SENDING_OPTIONS, EXPECTATIONS, &["params"]].concat()),
        (Action::Change(_), _) => return Some(vec!["on"]),
        (Action::Await(_), _) => &["optional"],
        (Action::Receive(_), _) => &["from", "within", "optional", "on"],
        (Action::Settle(_), _) => &["from", "within", "on"],
        (Action::Alive(_), _) => &["from", "on"],
        (Action::Close(_), _) => &["within", "on"],
        (Action::Cancel(_) | Action::Connect(_) | Action::Mint(_) | Action::Fetch(_), _) => &[],
    };
    Some([own, EXPECTATIONS].concat())
}

fn lint_keys(step: &Step, side: Side) -> Result<(), Mistake> {
    let all = [Action::VARIANTS, COMMON_KEYS, EXPECTATIONS, SENDING_OPTIONS, &["params", "from", "with"]].concat();
    step.keys.iter().try_for_each(|key| known("word", &key.value, &all, Some(key.referenced)))?;
    let (actions, others): (Vec<_>, Vec<_>) = step.keys.iter().partition(|key| Action::VARIANTS.contains(&&*key.value));
    let ([action], false) = (&actions[..], matches!(step.action, Action::Settle(false) | Action::Alive(false))) else {
        let message = "a step needs exactly one action, such as `request`, `notify`, `check` or `steps`";
        return Err(Mistake::new(message, actions.last().copied().or(step.keys.first()).map(|key| key.referenced), ""));
    };
    let Some(options) = options(&step.action, side) else {
        let message = format!("`{}` needs `side: server`", action.value);
        return Err(Mistake::new(message, Some(action.referenced), &action.value));
    };
    match others.iter().find(|key| !COMMON_KEYS.contains(&&*key.value) && !options.contains(&&*key.value)) {
        Some(key) => {
            let message = format!("`{}` has no effect on `{}` in a case for a {side}", key.value, action.value);
            Err(Mistake::new(message, Some(key.referenced), &key.value))
        }
        None => Ok(()),
    }
}

fn lint_steps<'a>(steps: &'a [Step], side: Side, names: &mut Vec<&'a str>) -> Result<(), Mistake> {
    for step in steps {
        lint_keys(step, side)?;
        let location = step.keys.first().map(|key| key.referenced);
        let picked = if let Action::Pick(list) = &step.action { Some(list) } else { None };
        let is_bad_hex = |chunk: &Chunk| chunk.hex.as_deref().is_some_and(|hex| Chunk::unhex(hex).is_none());
        let mistakes = [
            (step.each.len() + picked.iter().len() > 1, "`for` takes one variable; nest `steps` for more"),
            (step.each.is_empty() && step.limit.is_some(), "`limit` needs a `for`"),
            (step.each.is_empty() && step.ordered, "`ordered` needs a `for`"),
            (step.each.is_empty() && picked.is_none() && step.filter.is_some(), "`where` needs a `for` or a `pick`"),
            (step.is_judged() && step.background, "this step has no reply to judge"),
            (
                matches!(&step.action, Action::Raw(chunks) if chunks.iter().any(is_bad_hex)),
                "`hex` takes pairs of hexadecimal digits",
            ),
        ];
        if let Some((_, message)) = mistakes.into_iter().find(|(is_made, _)| *is_made) {
            return Err(Mistake::new(message, location, ""));
        }

        let outer = names.len();
        let filter = step.filter.iter().map(|filter| &filter.0);
        step.each.values().chain(picked).chain(filter).try_for_each(|list| lint_template(list, names))?;
        names.extend(step.each.keys().map(String::as_str));
        let request = match &step.action {
            Action::Retry(name) | Action::Await(name) | Action::Cancel(name) | Action::Close(name) => Some(name),
            _ => None,
        };
        let conditions = step.condition.keys().map(|path| path.split('.').next().unwrap_or(path));
        for name in request.into_iter().chain(&step.from).chain(&step.on).map(String::as_str).chain(conditions) {
            if !["input", "shared", "spare"].contains(&name) {
                known("name", name, names, location)?;
            }
        }
        names.extend(step.name.as_deref());
        step.templates().try_for_each(|template| lint_template(template, names))?;
        match &step.action {
            Action::Steps(nested) => lint_steps(nested, side, names)?,
            Action::Do(name) => lint_named_step(name, step, side, location)?,
            Action::Check(_) | Action::Pick(_) | Action::Receive(_) | Action::Mint(_) | Action::Fetch(_) => {}
            _ => [&step.given, &step.expect, &step.should].into_iter().flatten().try_for_each(lint_reply)?,
        }
        if !step.each.is_empty() || step.subject.is_some() {
            names.truncate(outer);
        }
    }
    Ok(())
}

fn lint_named_step(name: &str, step: &Step, side: Side, location: Option<Location>) -> Result<(), Mistake> {
    let mut all: Vec<_> = NAMED_STEPS.keys().map(String::as_str).collect();
    all.sort_unstable();
    known("named step", name, &all, location)?;
    let named = &NAMED_STEPS[name];
    let parameters: Vec<_> = named.with.iter().map(String::as_str).collect();
    step.with.keys().try_for_each(|argument| known("argument", argument, &parameters, location))?;
    lint_steps(&named.steps, side, &mut [facts(side), parameters, vec![IT]].concat())
        .map_err(|mistake| Mistake::new(format!("in the named step `{name}`: {}", mistake.message), location, name))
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
        let mistake = |message: String| Err(Mistake::new(message, location, key));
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
                let functions = Vec::from_iter(functions::all().map(|(name, _)| *name));
                let words = [&OPERATORS[..], &functions, &[MERGE], &SCHEMA_KEYWORDS].concat();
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
    Mistake::new(format!("unknown {kind} `{word}`; {hint}"), location, word)
}
