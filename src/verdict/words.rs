//! Tells harmless words from what may be a secret or a user's content, in free text that a target wrote.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Captures, Regex, regex};

use crate::spec::Revision;

pub const MASK: &str = "***";

/// The endings of source files, as the alternatives of a regular expression.
pub(super) const SOURCE_FILES: &str = "py|js|mjs|cjs|jsx|ts|mts|tsx|rs|go|java|kt|cs|rb|php|swift|c|cc|cpp|h|ex|sh";

pub(super) fn compile(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// A text with only the words that are known to be harmless: the vocabulary of logs and of the protocol, small
/// numbers, exception types and places in source code.
pub fn harmless(text: &str) -> String {
    keep(text, |before, word| is_known(word) && !announces_a_secret(before))
}

/// A text with everything that reads like a word, for the user's own screen.
pub(super) fn readable(text: &str) -> String {
    keep(text, |before, word| {
        let is_prose = is_wordlike(word) && !before.ends_with('=') && !word.contains('@');
        (is_known(word) || is_prose) && !announces_a_secret(before)
    })
}

/// Masks each word that `is_kept` refuses, given the text before it. Neighbours become one mask.
fn keep(text: &str, is_kept: impl Fn(&str, &str) -> bool) -> String {
    let words = regex!(r#"\x1b\[[0-9;]*[A-Za-z]|[^\x00-\x20"'`()\[\]{}<>,;=|]+"#);
    let mut kept = String::new();
    let mut done = 0;
    let mut follows_mask = false;
    for found in words.find_iter(text) {
        let before = &text[..found.start()];
        let word = found.as_str();
        let gap = &before[done..];
        let is_shown = word.starts_with('\x1b') || locates_a_crash(before, word) || is_kept(before, word);
        if is_shown || !follows_mask || gap.contains('\n') {
            kept += gap;
            kept += if is_shown { word } else { MASK };
        }
        follows_mask = !is_shown;
        done = found.end();
    }
    kept + &text[done..]
}

/// Whether a text ends like `password=` or `"token": "`.
fn announces_a_secret(text: &str) -> bool {
    let name = text.trim_end_matches([' ', '"', '\'']).strip_suffix([':', '=']);
    name.and_then(|name| name.split_whitespace().next_back()).is_some_and(names_a_secret)
}

fn locates_a_crash(before: &str, word: &str) -> bool {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        compile(&format!(r"(?-u)^(file://|node:|[A-Z]:)?[\w./\\@+~-]+\.({SOURCE_FILES})((:\d+){{0,2}}:?|:line)$"))
    });
    let is_line_number = before.ends_with("line ") && word.len() <= 6 && word.parse::<u32>().is_ok();
    is_line_number || PLACE.is_match(word) || is_exception(word)
}

/// Such as `KeyError:`, `java.io.IOException` or, with its colon, `store.OutOfStock:`.
pub(super) fn is_exception(word: &str) -> bool {
    static TYPE: LazyLock<Regex> = LazyLock::new(|| {
        let module = r"(?:[A-Za-z_]+\d?(?:\.|::))*";
        let hump = "(?:[A-Z][a-z]{2,})";
        let usual = format!("(?:{hump}|[A-Z]{{2,5}}|Of|No|Io)*(?:Error|Exception|ExceptionGroup|Warning):?");
        compile(&format!("(?-u)^{module}(?:{usual}|{hump}(?:{hump}|Of|No)+:)$"))
    });
    TYPE.is_match(word)
}

/// A text in which each URL has lost what may sign it: the user information, and the tokens in its query and path.
pub(super) fn without_signatures(text: &str) -> String {
    let user = regex!(r#"://[^\x00-\x20"`/?]*@"#);
    // Only of web addresses: elsewhere, a long run is an id that tells one resource from another.
    let path = regex!(r#"https?://[^\x00-\x1f"`?]*"#);
    let long_run = regex!("[A-Za-z0-9]{20,}");
    let query = regex!(r#"([?#])([A-Za-z0-9_.%-]+=[^\x00-\x20"`]*)"#);
    let mask_run = |run: &Captures| if is_name(&run[0]) { run[0].to_owned() } else { MASK.to_owned() };
    let text = user.replace_all(text, format!("://{MASK}@"));
    let text = path.replace_all(&text, |path: &Captures| long_run.replace_all(&path[0], mask_run).into_owned());
    query.replace_all(&text, |query: &Captures| query[1].to_owned() + &mask_values(&query[2], is_known)).into_owned()
}

/// A path or URL with all the values of its query masked.
pub fn mask_query(address: &str) -> String {
    match address.split_once('?') {
        Some((path, query)) => format!("{path}?{}", mask_values(query, |_| false)),
        None => address.to_owned(),
    }
}

fn mask_values(query: &str, is_kept: impl Fn(&str) -> bool) -> String {
    let mask = |pair: &str| {
        let (name, value) = pair.split_at(pair.find('=').map_or(0, |at| at + 1));
        let is_variable = value.starts_with(['{', '$']) && value.ends_with('}') && is_name(value);
        format!("{name}{}", if is_variable || is_kept(value) { value } else { MASK })
    };
    query.split('&').map(mask).collect::<Vec<_>>().join("&")
}

/// Whether a text holds only words of the vocabulary, small numbers, error codes and revisions.
pub(super) fn is_known(text: &str) -> bool {
    let bare = text.trim_end_matches(['.', ':']);
    let is_error_code = bare.parse::<i32>().is_ok_and(|code| (-32768..=-32000).contains(&code));
    // People make passwords of plain words, as in `test-token-1`.
    let is_joined = text.contains('-') && !text.starts_with('-') && !text.contains("mcproof");
    let is_passphrase = is_joined && (text.matches('-').count() > 1 || runs(text).any(names_a_secret));
    is_error_code || bare.parse::<Revision>().is_ok() || (runs(text).all(is_known_run) && !is_passphrase)
}

/// Whether a text could be ordinary words and numbers, which a random token could not.
pub(super) fn is_wordlike(text: &str) -> bool {
    runs(text).all(|run| is_known_run(run) || is_number(run, 5) || humps(run).all(|hump| is_pronounceable(hump, 14)))
}

/// Like `is_wordlike`, with the freedom that the names of files, hosts and packages take: `s3`, `oauth2client`.
pub(super) fn is_name(text: &str) -> bool {
    let is_part = |part: &str| part.len() <= 2 || humps(part).all(|hump| is_pronounceable(hump, 24));
    runs(text).all(|run| {
        let digits = run.bytes().filter(u8::is_ascii_digit).count();
        let mut parts = run.splitn(2, |c: char| c.is_ascii_digit());
        run.len() <= 4
            || is_wordlike(run)
            || (digits <= 2 && parts.all(|part| is_part(part.trim_matches(char::is_numeric))))
    })
}

/// Whether a name says that its value is a credential, however plain that looks. Other names prove nothing.
pub(super) fn names_a_secret(name: &str) -> bool {
    const ENDINGS: &str = "auth authorization bearer cookie credential credentials key pass passphrase passwd password \
        pin pw secret token";
    let last = last_word(name);
    ENDINGS.split(' ').any(|ending| last.ends_with(ending)) || name.to_lowercase().ends_with("_pwd")
}

/// Whether a word is one of those that spaces separate in a list.
pub(super) fn lists(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

pub(super) fn last_word(name: &str) -> String {
    runs(name).flat_map(humps).last().unwrap_or_default().to_lowercase()
}

/// The runs of letters and digits.
pub(super) fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty())
}

/// The words of a run in camel case.
fn humps(run: &str) -> impl Iterator<Item = &str> {
    let words = run.as_bytes().chunk_by(|before, next| !(before.is_ascii_lowercase() && next.is_ascii_uppercase()));
    words.filter_map(|word| str::from_utf8(word).ok())
}

fn is_known_run(run: &str) -> bool {
    static VOCABULARY: LazyLock<HashSet<&str>> =
        LazyLock::new(|| include_str!("words.txt").split_whitespace().collect());
    let is_listed = |word: &str| {
        let word = word.to_lowercase();
        let mut stems = ["s", "es", "d", "ed", "ing", "ly"].iter().filter_map(|ending| word.strip_suffix(ending));
        VOCABULARY.contains(&*word)
            || stems
                .any(|stem| stem.len() > 1 && (VOCABULARY.contains(stem) || VOCABULARY.contains(&*format!("{stem}e"))))
    };
    is_number(run, 3) || is_listed(run) || humps(run).all(is_listed)
}

fn is_number(run: &str, digits: usize) -> bool {
    run.len() <= digits && run.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_pronounceable(word: &str, letters: usize) -> bool {
    let is_consonant = |c: char| c.is_ascii_alphabetic() && !"aeiouy".contains(c.to_ascii_lowercase());
    let has_one_case = !word.chars().skip(1).any(char::is_uppercase) || !word.chars().any(char::is_lowercase);
    let has_cluster = word.split(|c| !is_consonant(c)).any(|consonants| consonants.len() > 5);
    let is_short = word.chars().count() < 3 && !is_known_run(word) && word.contains(char::is_uppercase);
    word.chars().all(char::is_alphabetic)
        && word.chars().count() <= letters
        && has_one_case
        && !has_cluster
        && !is_short
}
