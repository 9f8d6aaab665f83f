//! A first `mcproof.toml` for a server: its target, and each tool with its hints and what it still needs.

use serde_json::{Value, json};

use crate::generate;
use crate::peer::CallPolicy;
use crate::report::text;
use crate::transport::Target;
use crate::verdict::{LeftAlone, Run, Secrets, ToolUse};
use crate::wire::path::members;

const HINTS: [&str; 4] = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];
const SETUP: &str = r#"
# Calls to make on each new connection, in this order. Later arguments can take a part of
# their replies, as in "$create_item.result.structuredContent.id".
# setup = [{ tool = "create_item", arguments = { title = "A test" } }]

# Arguments to use in place of generated ones. Uncomment those of a tool, and fill them in.
[targets.server.arguments]
"#;

/// Credentials become variables, so that the file can be committed.
pub fn draft(target: &Target, policy: &CallPolicy, run: &Run, secrets: &Secrets) -> String {
    let public = |text: &str, variable: &str| match secrets.given_in(text.as_bytes()) {
        Some((_, secret)) => text.replace(&secret, &format!("${{{variable}}}")),
        None => text.to_owned(),
    };
    let mut settings = Vec::new();
    if let Some(launch) = &target.launch {
        let words = launch.command.iter().enumerate().map(|(at, word)| public(word, &format!("SECRET_{at}")));
        settings.push(("command", words.collect()));
        settings.push(("env", launch.env.iter().map(|(name, _)| (name, format!("${{{name}}}"))).collect()));
    }
    settings.extend(target.url.iter().map(|url| ("url", json!(public(url, "URL_SECRET")))));
    let variable = |name: &str| format!("${{{}}}", name.to_uppercase().replace('-', "_"));
    settings.push(("headers", target.headers.keys().map(|name| (name.as_str(), variable(name.as_str()))).collect()));
    settings.retain(|(_, value)| *value != json!({}));

    let mut lines = vec!["[targets.server]".to_owned()];
    lines.extend(settings.iter().map(|(key, value)| format!("{key} = {}", inline(value))));
    lines.push("\n# Which tools may be called: \"read-only\", \"all\", or a list of names.".to_owned());
    lines.push(match policy {
        CallPolicy::ReadOnly => "# call = \"all\"".to_owned(),
        CallPolicy::None => "call = \"none\"".to_owned(),
        CallPolicy::ClosedWorld => "call = \"closed-world\"".to_owned(),
        CallPolicy::All => "call = \"all\"".to_owned(),
        CallPolicy::Named(globs) => format!("call = {}", inline(&json!(globs))),
    });
    let definition = |name| run.inventory.0.values().rev().find_map(|offer| offer.tools.as_ref()?.get(name));
    let tools = run.tools.iter().map(|tool| describe(tool, definition(&tool.name).map_or(&Value::Null, |it| it)));
    format!("{}\n{SETUP}{}", lines.join("\n"), String::from_iter(tools))
}

/// All of it is comments, which the server's text cannot leave.
fn describe(tool: &ToolUse, definition: &Value) -> String {
    let declared = |hint: &&str| Some(format!("{hint}: {}", definition["annotations"][hint].as_bool()?));
    let hints = Vec::from_iter(HINTS.iter().filter_map(declared));
    let hints = if hints.is_empty() { "no hints".to_owned() } else { hints.join(", ") };
    let need = match (tool.left_alone, &tool.error) {
        _ if tool.successes > 0 => "It works, and needs nothing.".to_owned(),
        (Some(LeftAlone::NotReadOnly | LeftAlone::OpenWorld | LeftAlone::NotNamed), _) => {
            "It needs `call` to allow it.".to_owned()
        }
        (_, Some(error)) => format!("It needs arguments or a set-up. It said: {error}"),
        _ => "It needs arguments.".to_owned(),
    };
    let example = generate::example(&definition["inputSchema"]).unwrap_or_else(|| json!({}));
    let mut lines = vec![format!("{} ({hints})", tool.name), need];
    lines.extend((tool.successes == 0).then(|| format!("{} = {}", key(&tool.name), inline(&example))));
    lines.iter().fold("\n".to_owned(), |all, line| format!("{all}# {}\n", text::line(line)))
}

fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare { name.to_owned() } else { json!(name).to_string() }
}

/// TOML on one line. It has no null, so such a member is left out.
fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        Value::Object(all) if !all.is_empty() => {
            let present = members(value).filter(|(_, member)| !member.is_null());
            let pairs = present.map(|(name, member)| format!("{} = {}", key(name), inline(member)));
            format!("{{ {} }}", Vec::from_iter(pairs).join(", "))
        }
        scalar => scalar.to_string(),
    }
}
