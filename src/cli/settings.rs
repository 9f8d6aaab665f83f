//! Turns the settings of `mcproof.toml` into the flags that they stand for, so that each is defined and checked once.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, ValueHint};

use crate::config::{Config, Setting};

/// The verbs that read config files.
pub const VERBS: [&str; 3] = ["server", "fuzz", "replay"];
/// These decide what is done to a server, so they must not reach one that they were not written for.
const FOR_ONE_TARGET: [&str; 11] =
    ["call", "arguments", "arguments-from", "setup", "change", "url", "command", "args", "header", "headers", "env"];
const ONLY_FLAGS: [&str; 9] =
    ["config", "reveal", "name", "no-sandbox", "help", "update-baseline", "update-contract", "header", "env"];

/// Refuses any setting that no verb would take, whichever verb is running.
pub fn check(config: &Config, mcproof: &Command) -> Result<()> {
    let own = config.servers.iter().flat_map(|server| &server.settings).map(|setting| (setting, true));
    for (setting, is_own) in config.settings.iter().map(|setting| (setting, false)).chain(own) {
        let Setting { verb, key, .. } = setting;
        let verbs = VERBS.iter().filter(|name| verb.as_ref().is_none_or(|verb| verb == *name));
        let verbs: Vec<_> = verbs.filter_map(|name| mcproof.find_subcommand(name)).collect();
        if verbs.is_empty() {
            return Err(setting
                .error_in_key(format!("this is in an unknown table; the tables are targets, {}", VERBS.join(", "))));
        } else if !is_own && FOR_ONE_TARGET.contains(&key.as_str()) {
            return Err(setting.error_in_key(format!("`{key}` belongs to one target, in `[targets.NAME]`")));
        } else if ONLY_FLAGS.contains(&key.as_str()) {
            return Err(setting.error_in_key(format!("`--{key}` is only for the command line")));
        }
        let Some((verb, flag)) = verbs.iter().find_map(|verb| Some((*verb, flag(verb, key)?))) else {
            let known = verbs.iter().flat_map(|verb| verb.get_arguments()).filter_map(Arg::get_long);
            let nearest = known.max_by(|a, b| strsim::jaro(a, key).total_cmp(&strsim::jaro(b, key)));
            let hint = nearest.filter(|known| strsim::jaro(known, key) > 0.8);
            let hint = hint.map(|known| format!("; did you mean `{known}`?")).unwrap_or_default();
            return Err(setting.error_in_key(format!("there is no setting `{key}`{hint}")));
        };
        let parsed = verb.clone().no_binary_name(true).try_get_matches_from(words(setting, flag, Path::new(""))?);
        if let Some(error) = parsed.err().filter(|error| error.kind() != ErrorKind::MissingRequiredArgument) {
            let problem = error.to_string();
            return Err(setting.place.error(problem.lines().next().unwrap_or_default().trim_start_matches("error: ")));
        }
    }
    Ok(())
}

/// The flags that the command line leaves to the file. A target's own setting comes before a verb's, and that before
/// the file's.
pub fn flags(config: &Config, own: &[Setting], verb: &Command, given: &ArgMatches) -> Result<Vec<OsString>> {
    let in_table =
        |table: Option<&'_ str>| config.settings.iter().filter(|s| s.verb.as_deref() == table).collect::<Vec<_>>();
    let mut all = Vec::new();
    let mut taken = Vec::new();
    for setting in own.iter().chain(in_table(Some(verb.get_name()))).chain(in_table(None)) {
        let flag = flag(verb, &setting.key).filter(|flag| !is_given(given, flag.get_id().as_str()));
        if let Some(flag) = flag.filter(|_| !taken.contains(&&setting.key)) {
            taken.push(&setting.key);
            all.extend(words(setting, flag, config.path.parent().unwrap_or(Path::new("")))?);
        }
    }
    Ok(all)
}

pub fn is_given(given: &ArgMatches, id: &str) -> bool {
    given.value_source(id) == Some(ValueSource::CommandLine)
}

fn flag<'a>(verb: &'a Command, key: &str) -> Option<&'a Arg> {
    verb.get_arguments().find(|flag| flag.get_long() == Some(key))
}

fn words(setting: &Setting, flag: &Arg, folder: &Path) -> Result<Vec<OsString>> {
    let Setting { key, values, .. } = setting;
    if !flag.get_action().takes_values() {
        return match values.concat().as_str() {
            "true" => Ok(vec![format!("--{key}").into()]),
            "false" => Ok(Vec::new()),
            _ => Err(setting.place.error(format!("`{key}` is true or false"))),
        };
    }
    let word = |value: &String| {
        let is_path = flag.get_value_hint() == ValueHint::AnyPath && !["-", "built-in"].contains(&value.as_str());
        let mut word = OsString::from(format!("--{key}="));
        word.push(if is_path { folder.join(value) } else { value.into() });
        word
    };
    // The one flag whose list is a single value.
    Ok(if key == "call" { vec![word(&values.join(","))] } else { values.iter().map(word).collect() })
}
