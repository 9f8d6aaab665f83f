//! Escapes a target's text, so that no terminal, CI log or parser takes it for a command.

/// The text on one line, with the characters that would steer a terminal or reorder what is read spelled out.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || is_invisible(c) { plain.extend(c.escape_default()) } else { plain.push(c) }
    }
    // CI runners take these for commands anywhere in a line of a log.
    plain.replace("##[", "##\\[").replace("##vso[", "##vso\\[")
}

/// Like `plain`, for the start of a line, where GitHub Actions takes `::` for a command even after spaces.
pub fn line(text: &str) -> String {
    let plain = plain(text);
    if plain.trim_start().starts_with("::") { plain.replacen("::", "\\::", 1) } else { plain }
}

/// Direction controls, line separators, and the characters that XML forbids.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Applies `line` to each line of a whole document.
pub fn document(text: &str) -> String {
    text.split_terminator('\n').map(|each| line(each) + "\n").collect()
}

/// JSON that means the same to a parser, and is as harmless as `plain` to whatever shows it.
pub fn json(value: &impl serde::Serialize) -> String {
    let mut json = String::new();
    for c in serde_json::to_string_pretty(value).expect("a report serializes").chars() {
        let starts_command = c == '[' && (json.ends_with("##") || json.ends_with("##vso"));
        if starts_command || is_invisible(c) || (c.is_control() && c != '\n') {
            json += &format!("\\u{:04x}", u32::from(c));
        } else {
            json.push(c);
        }
    }
    json + "\n"
}

/// Splits a message at its backticks. What stood between a pair of them is marked as code.
pub fn spans(text: &str) -> Vec<(bool, &str)> {
    if text.matches('`').count() % 2 == 1 || text.contains("``") {
        return vec![(false, text)];
    }
    text.split('`').enumerate().map(|(at, span)| (at % 2 == 1, span)).collect()
}
