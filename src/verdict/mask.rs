//! Keeps credentials out of everything that mcproof writes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex};

use aho_corasick::AhoCorasick;
use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use regex::Regex;

use super::brief::ELLIPSIS;

pub(super) const MASK: &str = "***";

/// Any stretch of a secret that is this many characters long is masked, so that a part of one does not leak.
const STRETCH: usize = 12;
/// Before the mark of a cut, this much of a secret's start is enough.
const STUMP: usize = 4;
const LONGEST_CUT: usize = 256;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The secrets of a run. Clones share them, so that one learned on the way is masked everywhere.
#[derive(Clone, Default)]
pub struct Secrets(Arc<Mutex<Patterns>>);

#[derive(Default)]
struct Patterns {
    /// Each text to look for, with the length of its start that is only context.
    wanted: BTreeMap<String, usize>,
    /// Built when it is first needed.
    searcher: Option<(AhoCorasick, Vec<usize>)>,
}

impl std::fmt::Debug for Secrets {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Secrets")
    }
}

impl Secrets {
    /// Masks a value in each of its encodings, unless it is so short or common that reports would be garbled.
    pub fn add(&self, secret: &str) {
        let secret = secret.trim();
        if let Some((scheme, token)) = secret.split_once(' ').filter(|(scheme, _)| is_scheme(scheme)) {
            let pair = BASE64_STANDARD.decode(token).ok().and_then(|bytes| String::from_utf8(bytes).ok());
            if let Some((_, password)) = pair.as_ref().and_then(|pair| pair.split_once(':')) {
                self.add(password);
            }
            return self.add_after(&format!("{scheme} "), token.trim());
        }
        if is_common(secret) {
            return;
        }
        // A path or a URL shares long stretches with harmless ones, so it is looked for only from its start.
        let is_place = secret.starts_with(['/', '~', '.']) || secret.contains("://") || secret.contains(":\\");
        let (stretch, stumps) = if is_place { (usize::MAX, LONGEST_CUT) } else { (STRETCH, STRETCH) };
        for form in encodings(secret) {
            let bounds: Vec<_> = form.char_indices().map(|(at, _)| at).chain([form.len()]).collect();
            for window in bounds.windows((bounds.len() - 1).min(stretch) + 1) {
                self.want("", &form[window[0]..window[window.len() - 1]]);
            }
            for end in bounds.iter().take(stumps).skip(STUMP) {
                self.want("", &format!("{}{ELLIPSIS}", &form[..*end]));
            }
        }
    }

    /// Takes any header's value for a credential, except for those that the protocol gives another meaning.
    pub fn add_header(&self, name: &str, value: &str) {
        let (lower, value) = (name.trim().to_ascii_lowercase(), value.trim());
        let is_protocol = lower.starts_with("mcp-") && lower != crate::wire::header::SESSION_ID;
        if is_protocol || ["accept", "content-type", "host", "origin", "user-agent"].contains(&lower.as_str()) {
            return;
        }
        self.add_after(&format!("{name}: "), value);
        self.add_after(&format!("{name}:"), value);
        if lower.ends_with("cookie") {
            value.split(';').filter_map(|pair| pair.split_once('=')).for_each(|(_, value)| self.add(value));
        }
    }

    /// Takes the user information, the values of the query, and any part of the path that looks like a token.
    pub fn add_url(&self, url: &str) {
        // Not parsed as a URL: that would refuse `{port}` and normalize the very spelling that has to be found.
        let Some((_, rest)) = url.split_once("://") else { return };
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let decode = |text| percent_decode_str(text).decode_utf8_lossy();
        if let Some((user_info, _)) = authority.rsplit_once('@') {
            let secret = user_info.split_once(':').map_or(user_info, |(_, password)| password);
            self.want("://", &format!("{user_info}@"));
            self.add(secret);
            self.add(&decode(secret));
            self.add(&BASE64_STANDARD.encode(&*decode(user_info)));
        }
        path.split('/').filter(|segment| looks_secret(segment)).for_each(|segment| self.add(segment));
        for pair in query.split('&') {
            let (name, value) = pair.split_at(pair.find('=').map_or(0, |at| at + 1));
            self.add_after(name, value);
            self.add(&decode(value));
        }
    }

    /// Takes the value of an environment variable, if its name or the value itself looks secret.
    pub fn add_env(&self, name: &str, value: &str) {
        if names_secret(name) || looks_secret(value) {
            self.add_after(&format!("{name}="), value);
            self.add_url(value);
        } else {
            self.add_word(value);
        }
    }

    /// Takes what looks secret from a command line: `--token X`, `KEY=X`, headers, URLs and bare tokens.
    pub fn add_command(&self, words: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut previous = String::new();
        for word in words {
            let word = word.as_ref();
            match word.split_once(':') {
                Some((name, value)) if matches!(previous.as_str(), "--header" | "-H") => self.add_header(name, value),
                _ if takes_secret(&previous, word) => self.add_after(&format!("{previous} "), word),
                _ => self.add_word(word),
            }
            word.clone_into(&mut previous);
        }
    }

    fn add_word(&self, word: &str) {
        static NAMED: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r#"(?-u)([\w.-]+)(["']?[=:] ?["']?)((?i:bearer |basic )?[!#-&(-+\--z|~]+)"#;
            Regex::new(pattern).expect("a valid pattern")
        });
        let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        match word.split_once('=') {
            _ if looks_secret(word) => self.add(word),
            Some(("--header", header)) => self.add_command(["--header", header]),
            Some((name, value)) if is_name(name) && names_secret(name) => self.add_env(name, value),
            // A script for a shell, or JSON.
            _ if word.contains([' ', '{']) && word.contains([' ', '"']) => {
                for found in NAMED.captures_iter(word).filter(|found| names_secret(&found[1])) {
                    self.add_after(&format!("{}{}", &found[1], &found[2]), &found[3]);
                }
                self.add_command(word.split([' ', '{', '}', '"', '\'']).filter(|part| !part.is_empty()));
            }
            Some((name, value)) if is_name(name) => match value.split_once('=') {
                Some((name, value)) if is_name(name) && names_secret(name) => self.add_env(name, value),
                _ if looks_secret(value) => self.add(value),
                _ => self.add_url(value),
            },
            _ => self.add_url(word),
        }
    }

    /// Like `add`, but a short or common value is still masked where it follows its context.
    fn add_after(&self, context: &str, secret: &str) {
        self.add(secret);
        let has_scheme = secret.split_once(' ').is_some_and(|(scheme, _)| is_scheme(scheme));
        if !context.is_empty() && !secret.is_empty() && !has_scheme {
            self.want(context, secret);
        }
    }

    fn want(&self, context: &str, secret: &str) {
        let mut patterns = self.0.lock().unwrap();
        if patterns.wanted.insert(format!("{context}{secret}"), context.len()).is_none() {
            patterns.searcher = None;
        }
    }

    pub fn mask(&self, text: &str) -> String {
        let Patterns { wanted, searcher } = &mut *self.0.lock().unwrap();
        if wanted.is_empty() {
            return text.to_owned();
        }
        let (searcher, contexts) = searcher.get_or_insert_with(|| {
            (AhoCorasick::new(wanted.keys()).expect("the patterns fit in memory"), wanted.values().copied().collect())
        });
        let found = searcher.find_overlapping_iter(text);
        let mut spans: Vec<Range<usize>> = found.map(|hit| hit.start() + contexts[hit.pattern()]..hit.end()).collect();
        spans.sort_by_key(|span| span.start);
        let (mut masked, mut done) = (String::new(), 0);
        for span in spans {
            if span.start > done || masked.is_empty() {
                masked += &text[done..span.start];
                masked += MASK;
            }
            done = done.max(span.end);
            // The `@` only told where the user information ends.
            if text[..done].ends_with('@') && text[..span.start].ends_with("://") {
                done -= 1;
            }
        }
        masked + &text[done..]
    }

    /// Masks a command line word by word, where an option and its value stand apart.
    pub fn mask_command(&self, words: &[String]) -> Vec<String> {
        let follows_option = |at: usize| at > 0 && takes_secret(&words[at - 1], &words[at]);
        (0..words.len()).map(|at| if follows_option(at) { MASK.to_owned() } else { self.mask(&words[at]) }).collect()
    }
}

/// The ways in which a target may echo a secret.
fn encodings(secret: &str) -> Vec<String> {
    let json = serde_json::to_string(secret).expect("a string serializes");
    let json = &json[1..json.len() - 1];
    let mut forms = vec![
        secret.to_owned(),
        json.to_owned(),
        json.replace('/', "\\/"),
        // JSON within a JSON string.
        json.replace('\\', "\\\\").replace('"', "\\\""),
        utf8_percent_encode(secret, RESERVED).to_string(),
        url::form_urlencoded::byte_serialize(secret.as_bytes()).collect(),
    ];
    // Within a longer text, the Base64 of a secret depends on which of three bytes it starts at.
    for start in 0..3 {
        let bytes = &secret.as_bytes()[start..];
        let whole = &bytes[..bytes.len() / 3 * 3];
        for engine in [BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD] {
            forms.extend([engine.encode(bytes), engine.encode(whole)].into_iter().filter(|form| form.len() >= 8));
        }
    }
    forms.sort();
    forms.dedup();
    forms
}

fn is_scheme(word: &str) -> bool {
    ["bearer", "basic", "token", "dpop"].iter().any(|scheme| word.eq_ignore_ascii_case(scheme))
}

fn is_common(value: &str) -> bool {
    const WORDS: &str = "application/json authorization capabilities development disabled initialize localhost \
        127.0.0.1 notifications optional password production protocol required resources response streamable \
        streamable-http transport undefined websocket";
    let is_word = value.len() < 8 && value.chars().all(|c| c.is_ascii_alphabetic());
    value.len() < 6
        || is_word
        || WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(value))
        || value.parse::<crate::spec::Revision>().is_ok()
}

/// Whether `word` is the value of an option such as `--token`.
fn takes_secret(option: &str, word: &str) -> bool {
    option.starts_with('-') && !option.contains('=') && !word.starts_with('-') && names_secret(option)
}

fn names_secret(name: &str) -> bool {
    const ENDINGS: &str = "token secret password passwd passphrase credential credentials key authorization cookie";
    const WORDS: &str = "auth bearer dsn jwt pass pat pw session sig signature";
    /// What follows one of these tells about a secret, and is none.
    const ABOUT: &str = "count dir enabled endpoint env file header limit method mode name path port server sock \
        timeout ttl type uri url";
    let name = name.to_ascii_lowercase();
    let words: Vec<_> = name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
    let among = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    let is_secret = |word: &&str| among(WORDS, word) || ENDINGS.split(' ').any(|ending| word.ends_with(ending));
    match words[..] {
        ["no", ..] => false,
        [_, .., "pwd"] => true,
        [.., last] => !among(ABOUT, last) && words.iter().any(is_secret),
        [] => false,
    }
}

/// Whether a value has the prefix of a well-known kind of token, or is a long jumble of letters and digits.
fn looks_secret(value: &str) -> bool {
    const PREFIXES: &str = "sk- sk_ rk_ ghp_ gho_ ghs_ ghu_ github_pat_ glpat- xoxb- xoxp- hf_ npm_ AKIA AIza eyJ";
    let is_jumble = |run: &str| {
        run.len() >= 20 && run.bytes().filter(u8::is_ascii_digit).count() >= 2 && run.contains(char::is_alphabetic)
    };
    let is_uuid = value.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    let is_token = value.trim_end_matches('=').chars().all(|c| c.is_ascii_alphanumeric() || "-_.+".contains(c));
    let has_prefix = value.len() >= 16 && PREFIXES.split(' ').any(|prefix| value.starts_with(prefix));
    is_token && (is_uuid || has_prefix || value.split(['-', '_', '.']).any(is_jumble))
}
