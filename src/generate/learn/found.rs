//! Finds values in text: the ids in a result, and the examples in a description or an error.

use regex::regex;
use serde_json::{Value, json};

use crate::wire::Members;
use crate::wire::path::{children, items};

/// Only the start of a result is searched.
const MAX_TEXT_BYTES: usize = 16 << 10;
const MAX_WORDS: usize = 24;
const MAX_WORD_BYTES: usize = 200;

/// The text of a tool's result or of a resource.
pub fn text_of(result: &Value) -> String {
    let blocks = items(result.at("content")).iter().chain(items(result.at("contents"))).take(MAX_WORDS);
    let mut all = String::new();
    for text in blocks.filter_map(|block| block.at("text").as_str().or(block.at("uri").as_str())) {
        all += &text[..text.floor_char_boundary(MAX_TEXT_BYTES.saturating_sub(all.len()))];
        all.push('\n');
    }
    all
}

/// What a result's text holds: the `json` that it is, or else the `ids` in it, and those of them that are `numbers`.
pub fn found(result: &Value, request: &Value) -> Value {
    let text = text_of(result);
    if let Some(json) = json_in(&text) {
        return json!({"json": json});
    }
    let ids = Vec::from_iter(ids(&text, request).map(|(_, id)| id));
    json!({"ids": ids, "numbers": Vec::from_iter(ids.iter().filter_map(|id| id.parse::<u64>().ok()))})
}

/// Each block of a result may be a document of its own, and then the first is taken.
pub(super) fn json_in(text: &str) -> Option<Value> {
    let mut documents = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    text.starts_with(['{', '[']).then(|| documents.next()?.ok())?
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(|c: char| c.is_whitespace() || "\"'`,;()[]{}<>=|*".contains(c));
    pieces.map(|piece| piece.trim_end_matches(['.', ':', '!', '?']).trim_start_matches('#')).filter(|it| !it.is_empty())
}

/// The words that may name something, each after the word before it. What only repeats the request is left out.
pub(super) fn ids<'a>(text: &'a str, request: &'a Value) -> impl Iterator<Item = (&'a str, &'a str)> {
    let mut before = "";
    let labelled = tokens(text).map(move |word| (std::mem::replace(&mut before, word), word));
    let is_id = |(label, word): &(&str, &str)| {
        let is_figure =
            word.contains(['.', ':', '-', '%']) && !word.contains(|c: char| c.is_alphabetic() && !"TZ".contains(c));
        let is_marked =
            word.contains(|c: char| c.is_ascii_digit() || "_-/.".contains(c)) || label.eq_ignore_ascii_case("id");
        is_marked && !is_figure && word.len() <= MAX_WORD_BYTES && word.contains(|c: char| c.is_ascii_alphanumeric())
    };
    labelled.filter(is_id).filter(|(_, word)| !is_echo(word, request.at("params").at("arguments"))).take(MAX_WORDS)
}

fn is_echo(word: &str, sent: &Value) -> bool {
    // A small number may be the new id as well as a part of the input.
    let is_in = |text: &str| word.parse::<u32>().is_err() && text.contains(word);
    sent.as_str().is_some_and(is_in) || children(sent).any(|inner| is_echo(word, inner))
}

/// Values of the forms that a text spells out, such as `HH:MM`.
pub(super) fn of_forms(text: &str) -> Vec<&'static str> {
    const FORMS: [(&str, &str); 10] = [
        ("yyyy-mm-ddt", "2024-01-15T12:30:00"),
        ("yyyy-mm-dd hh:mm", "2024-01-15 12:30"),
        ("yyyy-mm-dd", "2024-01-15"),
        ("yyyy-mm", "2024-01"),
        ("dd/mm/yyyy", "01/02/2024"),
        ("mm/dd/yyyy", "01/02/2024"),
        ("hh:mm:ss", "12:30:00"),
        ("hh:mm", "12:30"),
        ("iso 8601", "2024-01-15T12:30:00Z"),
        ("json", "{}"),
    ];
    let text = text.to_lowercase();
    FORMS.iter().filter(|(form, _)| text.contains(form)).map(|(_, value)| *value).collect()
}

/// What a text quotes, or offers after words such as "for example" and "one of".
pub(super) fn examples(text: &str) -> Vec<&str> {
    let quoted = regex!(r#"(?:^|[^A-Za-z0-9])['"`]([^'"`\n]+)['"`]"#);
    let offered = regex!(
        r"(?i-u:\b(?:e\.g\.|such as|for example|example:|like|one of|(?:available|allowed|known|valid|supported|choose)[a-z ]*:))[,: ]*([^\n)]+)"
    );
    let lists = offered.captures_iter(text).filter_map(|found| found.get(1)?.as_str().split(". ").next());
    let listed = lists
        .filter(|list| !list.contains(['\'', '"', '`']))
        .flat_map(|list| list.split([',', '|']).flat_map(|it| it.split(" or ")));
    let quotes = quoted.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str()));
    let all = listed.map(|item| item.trim().trim_end_matches('.')).chain(quotes);
    all.filter(|example| (1..=MAX_WORD_BYTES).contains(&example.len())).take(6).collect()
}
