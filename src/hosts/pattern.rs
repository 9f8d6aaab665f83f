//! Finds the parts of a regular expression that some engines refuse.

use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Feature {
    Lookaround,
    /// Rust's engine takes it for the start of a nested class.
    BracketInClass,
    /// JavaScript refuses it under the `u` flag.
    NotUnicode,
}

/// The escapes that the `u` flag allows everywhere. Those for a set of characters cannot be the end of a range.
const CHARACTER_ESCAPES: &str = r"^$\.*+?()[]{}|/bfnrtvcxu0";
const SET_ESCAPES: &str = "dDsSwWpP";

/// Names the first part of the pattern that is this feature.
pub(super) fn find(pattern: &str, wanted: Feature) -> Option<String> {
    let (_, part) = scan(pattern).into_iter().find(|(feature, _)| *feature == wanted)?;
    // A bracket that happens to be closed again compiles.
    let compiles = || regex_syntax::ast::parse::Parser::new().parse(pattern).is_ok();
    (wanted != Feature::BracketInClass || !compiles()).then(|| format!("a pattern with `{part}`"))
}

fn scan(pattern: &str) -> Vec<(Feature, &str)> {
    let mut found = Vec::new();
    let mut rest = pattern;
    // Where the members of the open class start, by how much is left of the pattern there.
    let mut class = None;
    let mut follows_set = false;
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let mut length = first.len_utf8();
        let mut is_set = false;
        let mut feature = None;
        match first {
            '\\' => {
                let escaped = after.chars().next().unwrap_or('\\');
                length = (1 + escaped.len_utf8()).min(rest.len());
                is_set = SET_ESCAPES.contains(escaped);
                let here = if class.is_some() { "-" } else { "Bk123456789" };
                let braces = "pPu".contains(escaped).then(|| braced(&rest[length..])).flatten();
                length += braces.map_or(0, |inside| inside.len() + 2);
                let is_known = is_set || CHARACTER_ESCAPES.contains(escaped) || here.contains(escaped);
                feature = (!is_known || ("pP".contains(escaped) && braces.is_none())).then_some(Feature::NotUnicode);
            }
            '[' if class.is_some() => feature = Some(Feature::BracketInClass),
            '[' => {
                length += usize::from(after.starts_with('^'));
                class = Some(rest.len() - length);
            }
            ']' if class.is_some() => class = None,
            '-' if class.is_some_and(|start| start != rest.len()) && !after.starts_with(']') => {
                let next = after.strip_prefix('\\').and_then(|escape| escape.chars().next());
                let before = &pattern[..pattern.len() - rest.len()];
                let ends_range = before.chars().rev().nth(1) == Some('-');
                let precedes_set = next.is_some_and(|it| SET_ESCAPES.contains(it)) && !ends_range;
                feature = (follows_set || precedes_set).then_some(Feature::NotUnicode);
            }
            _ if class.is_some() => {}
            '(' if let Some(group) = after.strip_prefix('?') => {
                let look = ["=", "!", "<=", "<!"].into_iter().find(|look| group.starts_with(look));
                length = 2 + look.map_or(group.chars().next().map_or(0, char::len_utf8), str::len);
                let is_known =
                    group.trim_start_matches(['i', 'm', 's', '-']).starts_with(':') || group.starts_with('<');
                feature = look.map(|_| Feature::Lookaround).or((!is_known).then_some(Feature::NotUnicode));
            }
            '{' if let Some(count) = braced(rest).filter(|count| is_count(count)) => length = count.len() + 2,
            '{' | '}' | ']' => feature = Some(Feature::NotUnicode),
            '*' | '+' | '?' if after.starts_with('+') => {
                length = 2;
                feature = Some(Feature::NotUnicode);
            }
            _ => {}
        }
        if let Some(feature) = feature.filter(|feature| found.iter().all(|(other, _)| other != feature)) {
            found.push((feature, &rest[..length]));
        }
        follows_set = is_set;
        rest = &rest[length..];
    }
    found
}

/// What stands between the braces at the start of a text, if that is short.
fn braced(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('{')?;
    inside.bytes().take(64).position(|byte| byte == b'}').map(|end| &inside[..end])
}

fn is_count(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.replacen(',', "", 1).bytes().all(|byte| byte.is_ascii_digit())
}
