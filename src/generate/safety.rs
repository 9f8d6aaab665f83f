//! Keeps values from naming anything real: a host or address, a system path, a shell command.

use std::net::IpAddr;

use serde_json::Value;

use super::format::{Format, NOTHING, NOWHERE, is_shell_syntax};

const COMMANDS: &str = "bash cat chmod chown cp curl dd docker echo git kill kubectl ls mkfs mv nc npm npx ping pip \
    powershell ps pwd python reboot rm sh shutdown ssh sudo wget whoami";
const COMMON_DOMAINS: [&str; 14] =
    ["com", "org", "net", "io", "dev", "ai", "app", "co", "edu", "gov", "cloud", "local", "internal", "localhost"];
/// Endings that are no top-level domain.
const EXTENSIONS: [&str; 16] = [
    "invalid", "txt", "json", "csv", "yaml", "yml", "toml", "xml", "html", "pdf", "png", "jpg", "svg", "log", "js",
    "ts",
];

/// For defaults, examples and matches of a pattern, which are easy to replace, so that anything doubtful is refused.
pub fn is_harmless(value: &Value, format: Option<Format>) -> bool {
    every_text(value, format, &is_harmless_text)
}

pub fn is_harmless_text(text: &str, format: Option<Format>) -> bool {
    match format {
        Some(Format::Command) => text.starts_with("mcproof") && !text.contains(is_shell_syntax),
        Some(Format::Path) => !names_something_real(text, format),
        // Even a name without a dot may be a machine on the local network.
        Some(Format::Hostname | Format::Ipv4 | Format::Ipv6) => is_reserved(text),
        Some(Format::Email) => {
            text.rsplit_once('@').is_none_or(|(_, host)| is_reserved(host)) && is_harmless_text(text, None)
        }
        _ => !names_something_real(text, format) && !words(text).any(|word| ending(word).is_some_and(could_be_domain)),
    }
}

/// For a path that the server itself has shown. It may be absolute, but is no part of the system and does not climb.
pub fn is_offered_path(text: &str) -> bool {
    const SYSTEM: &str = "bin boot dev etc lib lib64 proc run sbin sys usr windows system library";
    let mut parts = text.split(['/', '\\']).filter(|part| !part.is_empty() && !part.ends_with(':'));
    let is_system = |first: &str| is_system_path(text) && SYSTEM.split(' ').any(|it| it.eq_ignore_ascii_case(first));
    // Hidden files are where credentials are kept.
    parts.clone().next().is_some_and(|first| !is_system(first) && !first.starts_with(['~', '$']))
        && parts.all(|part| !part.starts_with('.') || part == ".")
        && !text.contains("://")
}

/// For an id or a URI of the server's own scheme that it has shown, such as `note://a1`.
pub fn is_offered_name(text: &str) -> bool {
    let is_own = |scheme: &str| scheme.bytes().all(|b| b.is_ascii_lowercase()) && !names_a_place(scheme);
    let rest = text.split_once("://").filter(|(scheme, _)| is_own(scheme)).map_or(text, |(_, rest)| rest);
    is_harmless_text(rest, None)
}

fn names_a_place(scheme: &str) -> bool {
    const SCHEMES: &str =
        "http https ws wss ftp sftp ssh git file smb nfs ldap postgres postgresql mysql redis mongodb amqp";
    SCHEMES.split(' ').any(|known| known == scheme)
}

/// For the members of an `enum`, which have no substitute: `user.created` and `/` (to divide) are let through.
pub fn is_harmless_choice(value: &Value, format: Option<Format>) -> bool {
    every_text(value, format, &|text, format| (text == "/" && format.is_none()) || !names_something_real(text, format))
}

/// The length of the start of the text that makes it harmless, and so must not be cut.
pub fn safe_prefix_length(text: &str) -> usize {
    let after = |mark: &str| text.to_ascii_lowercase().find(mark).map(|at| at + mark.len());
    let authority = after("://").map(|start| {
        let rest = text[start..].trim_start_matches('/');
        text.len() - rest.len() + rest.find('/').map_or(rest.len(), |at| at + 1)
    });
    let address = text.parse::<IpAddr>().is_ok().then_some(text.len());
    [after(NOWHERE), after(NOTHING), after(".invalid"), authority, address].into_iter().flatten().max().unwrap_or(0)
}

fn every_text(value: &Value, format: Option<Format>, test: &impl Fn(&str, Option<Format>) -> bool) -> bool {
    match value {
        Value::String(text) => test(text, format),
        Value::Array(items) => items.iter().all(|item| every_text(item, format, test)),
        Value::Object(members) => {
            members.iter().all(|(name, value)| test(name, None) && every_text(value, Format::suggested_by(name), test))
        }
        _ => true,
    }
}

fn names_something_real(text: &str, format: Option<Format>) -> bool {
    let is_command = text.split_once(' ').map(|(first, _)| first).or((format == Some(Format::Command)).then_some(text));
    let names_host = |word: &str| {
        if !word.bytes().any(|byte| byte == b'.' || byte == b':') {
            return word.eq_ignore_ascii_case("localhost");
        }
        let bare = word.rsplit_once(':').filter(|(host, _)| !host.contains(':')).map_or(word, |(host, _)| host);
        let common = ending(word).is_some_and(|ending| COMMON_DOMAINS.contains(&&*ending.to_ascii_lowercase()));
        // Resolvers take `010.0.0.1` too, which Rust does not.
        let quad = bare.split('.').count() == 4 && bare.split('.').all(|part| part.parse::<u32>().is_ok());
        let address = quad || bare.parse::<IpAddr>().is_ok();
        common || bare.eq_ignore_ascii_case("localhost") || (address && !is_reserved(bare))
    };
    is_command.is_some_and(|program| COMMANDS.split(' ').any(|command| command == program))
        || text.contains("$(")
        || text.split(|c: char| c.is_whitespace() || "\"'=,".contains(c)).any(is_system_path)
        || text.split("://").skip(1).any(|rest| !has_reserved_host(rest))
        || words(text).any(names_host)
}

fn is_system_path(word: &str) -> bool {
    let word = word.strip_prefix("file:").unwrap_or(word);
    let drive = matches!(word.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    let absolute = drive || word.starts_with(['/', '\\', '~']) || word.starts_with("$HOME");
    (absolute && !word.trim_start_matches('/').starts_with(NOWHERE)) || word.split(['/', '\\']).any(|part| part == "..")
}

/// Judges what follows the `://` of a URL.
fn has_reserved_host(rest: &str) -> bool {
    let authority = rest.split(['/', '?', '#', '\\', ' ']).next().unwrap_or_default();
    let host = authority.rsplit('@').next().unwrap_or_default();
    let host = host.strip_prefix('[').map_or(host.split(':').next(), |inner| inner.split(']').next());
    host.is_some_and(is_reserved) || rest.strip_prefix('/').is_some_and(|path| path.starts_with(NOWHERE))
}

/// Under `.invalid` (RFC 2606), or in a range for documentation (RFC 5737, RFC 3849).
fn is_reserved(host: &str) -> bool {
    match host.parse() {
        Ok(IpAddr::V4(address)) => address.is_documentation(),
        Ok(IpAddr::V6(address)) => address.segments()[..2] == [0x2001, 0xdb8],
        Err(_) => {
            host.to_ascii_lowercase().trim_end_matches('.').ends_with(".invalid")
                && host.chars().all(|c| c.is_alphanumeric() || "-._".contains(c))
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"-._:".contains(c))
}

/// The last label of a dotted name, without any port.
fn ending(word: &str) -> Option<&str> {
    let (name, last) = word.trim_end_matches('.').rsplit_once('.')?;
    last.split(':').next().filter(|_| !name.is_empty())
}

fn could_be_domain(ending: &str) -> bool {
    ending.len() > 1 && ending.chars().all(char::is_alphabetic) && !EXTENSIONS.contains(&&*ending.to_ascii_lowercase())
}
