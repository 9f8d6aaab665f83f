//! Masks the secrets that mcproof knows of, wherever and however a target repeats them.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex};

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};
use percent_encoding::percent_decode_str;
use regex::{Regex, regex};

use super::brief::ELLIPSIS;
use super::command::{INHERITED, Redactor, without_scheme};
use super::words::{MASK, compile, is_known, is_name, is_wordlike, names_a_secret, runs};
use crate::wire::header;

/// Masking a shorter value would garble the report.
const SHORTEST: usize = 6;
/// This many letters and digits of a credential in a row are masked, so that a part of one does not leak.
const STRETCH: usize = 12;
/// Ordinary words are also the names of tools and servers, unless they are as long as a passphrase.
const PASSPHRASE: usize = 16;
/// A run ends its sessions as it goes, so an older id opens nothing.
const SESSIONS: usize = 256;
/// How the variables start in which systems, build tools and CI services name the machine and the project.
const STANDARD_VARIABLES: &str =
    "CARGO_ CI_ GITHUB_ HOSTNAME LANG LC_ LD_ LS_ OLDPWD PATH PWD RUNNER_ RUST TERM XDG_ npm_";
/// Stands for the mark of a cut among the letters and digits of a text.
const CUT: u8 = 0;

/// The secrets of a run. Clones share them, so that one learned on the way is masked everywhere.
#[derive(Clone, Default)]
pub struct Secrets(Arc<Mutex<Known>>);

#[derive(Default)]
struct Known {
    /// Masked also in part.
    credentials: BTreeSet<String>,
    /// Masked only whole, since their parts may be ordinary words.
    values: BTreeSet<String>,
    sessions: VecDeque<String>,
    /// The credentials that the target was given under a name that says so, each after that name.
    given: Vec<(String, String)>,
    /// Built when it is first needed.
    searcher: Option<Searcher>,
}

impl std::fmt::Debug for Secrets {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Secrets")
    }
}

impl Secrets {
    /// Takes a credential, unless it is so short or common that reports would be garbled.
    pub fn add(&self, secret: &str) {
        let secret = without_scheme(secret.trim());
        let is_word = secret.len() < 8 && secret.chars().all(|c| c.is_ascii_alphabetic());
        if secret.len() < SHORTEST || is_word || (is_known(secret) && secret.len() < PASSPHRASE) {
            return;
        }
        self.change(|known| known.credentials.insert(secret.to_owned()));
        // It may be `user:password`, also encoded as in a URL or a Basic header.
        let basic = BASE64_STANDARD.decode(secret).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        let plain = basic.unwrap_or_else(|| percent_decode_str(secret).decode_utf8_lossy().into_owned());
        if let Some((_, password)) = plain.split_once(':').filter(|(_, password)| password.len() >= SHORTEST) {
            self.change(|known| known.credentials.insert(password.to_owned()));
        }
        if plain.len() >= SHORTEST {
            self.change(|known| known.credentials.insert(plain));
        }
    }

    /// Takes a session id. Only the latest are kept, since a campaign may open millions.
    pub fn add_session(&self, id: &str) {
        self.change(|Known { sessions, .. }| {
            let is_new = id.len() >= SHORTEST && !sessions.iter().any(|known| known == id);
            if is_new {
                sessions.truncate(SESSIONS - 1);
                sessions.push_front(id.to_owned());
            }
            is_new
        });
    }

    /// Takes any header's value for a credential, except for those that the protocol gives another meaning.
    pub fn add_header(&self, name: &str, value: &str) {
        let name = name.trim().to_ascii_lowercase();
        let is_protocol = name.starts_with("mcp-") && name != header::SESSION_ID;
        if !is_protocol && !["accept", "content-type", "host", "origin", "user-agent"].contains(&name.as_str()) {
            self.add(value);
        }
        if names_a_secret(&name) {
            self.add_given(&format!("the header {name}"), value);
        }
        if name.ends_with("cookie") {
            for (_, value) in value.split(';').filter_map(|pair| pair.split_once('=')) {
                self.add(value);
            }
        }
    }

    pub fn add_url(&self, url: &str) {
        self.add_env("url", url);
    }

    /// Takes whatever is not known to be harmless in the value of a variable.
    pub fn add_env(&self, name: &str, value: &str) {
        self.add_hidden(|redactor| _ = redactor.value(name, value));
    }

    /// The same for a command, and for the environment that it inherits.
    pub fn add_command(&self, words: &[String]) {
        self.add_hidden(|redactor| {
            redactor.command(words);
            for (name, value) in &*INHERITED {
                if names_a_secret(name) || !STANDARD_VARIABLES.split(' ').any(|start| name.starts_with(start)) {
                    redactor.value(name, value);
                }
            }
        });
    }

    fn add_hidden(&self, redact: impl FnOnce(&mut Redactor)) {
        // In a connection string, JSON, a script or a URL.
        static PASSWORD: LazyLock<Regex> = LazyLock::new(|| {
            let named = r#"(?i-u:pass|password|pwd|secret|token|key)["']? ?[=:] ?["']?([^ ;&,"']+)"#;
            compile(&format!(r"{named}|(?i-u:bearer) ([^ ;&,\x22']+)|^(?:[a-z+:]+://)?[^:/ ]*:([^ ]+)@"))
        });
        let mut redactor = Redactor::default();
        redact(&mut redactor);
        for (name, value) in redactor.hidden {
            if names_a_secret(&name) || ["-u", "--user"].contains(&&*name) && value.contains(':') {
                self.add(&value);
                self.add_given(&name, &value);
            }
            for (_, [password]) in PASSWORD.captures_iter(&value).map(|found| found.extract()) {
                self.add(password);
                self.add_given(&format!("the password in {name}"), password);
            }
            for run in runs(&value).filter(|run| !is_name(run) && run.parse::<u32>().is_err()) {
                self.add(run);
            }
            let shortest = if is_wordlike(&value) || value.parse::<u32>().is_ok() { PASSPHRASE } else { SHORTEST };
            if value.len() >= shortest && !is_known(&value) {
                self.change(|known| known.values.insert(value));
            }
        }
    }

    /// Only what cannot turn up in a result by chance or by right, as a file's name or a public key can.
    fn add_given(&self, name: &str, value: &str) {
        let value = without_scheme(value.trim());
        let is_surely_secret = regex!("(?i-u)secret|password|token|api[-_ ]?key").is_match(name);
        let is_distinctive = if is_wordlike(value) { is_surely_secret && value.len() >= 12 } else { value.len() >= 8 };
        let is_other = value.starts_with(['/', '.', '~']) || regex!("(?i-u)public|publishable|gpg").is_match(name);
        let given = &mut self.0.lock().unwrap().given;
        if is_distinctive && !is_other && given.iter().all(|(_, known)| known != value) {
            given.push((name.to_owned(), value.to_owned()));
        }
    }

    pub fn has_given(&self) -> bool {
        !self.0.lock().unwrap().given.is_empty()
    }

    /// The name and the value of a credential that the target was given, and that this JSON holds.
    pub fn given_in(&self, json: &[u8]) -> Option<(String, String)> {
        let holds = |text: &str| memchr::memmem::find(json, text.as_bytes()).is_some();
        let is_in =
            |value: &str| holds(value) || (value.contains(['"', '\\']) && holds(&value.escape_default().to_string()));
        self.0.lock().unwrap().given.iter().find(|(_, value)| is_in(value)).cloned()
    }

    /// Takes a user's content that mcproof sends back to the target, so that a report would quote it.
    pub fn add_content(&self, text: &str) {
        if text.len() >= SHORTEST && !is_known(text) {
            self.change(|known| known.values.insert(text.to_owned()));
        }
    }

    /// `edit` says whether it changed anything.
    fn change(&self, edit: impl FnOnce(&mut Known) -> bool) {
        let mut known = self.0.lock().unwrap();
        if edit(&mut known) {
            known.searcher = None;
        }
    }

    pub fn mask(&self, text: &str) -> String {
        let Known { credentials, values, sessions, searcher, .. } = &mut *self.0.lock().unwrap();
        let searcher = searcher.get_or_insert_with(|| {
            let mut searcher = Searcher::default();
            for secret in credentials.iter().chain(&*sessions) {
                searcher.add(secret, STRETCH);
            }
            for value in &*values {
                searcher.add(value, usize::MAX);
            }
            searcher
        });
        let mut masked = String::new();
        let mut done = 0;
        for span in searcher.find(text) {
            if span.start > done || masked.is_empty() {
                masked += &text[done..span.start];
                masked += MASK;
            }
            done = done.max(span.end);
        }
        masked + &text[done..]
    }

    /// Also masks what may sign a URL, whoever made it.
    pub fn mask_with_signatures(&self, text: &str) -> String {
        super::words::without_signatures(&self.mask(text))
    }
}

/// Compares only ASCII letters and digits, which JSON, URLs, HTML, shells and `repr` all leave as they are.
#[derive(Default)]
struct Searcher {
    /// By their first bytes. That much is also enough before a cut.
    patterns: HashMap<[u8; 4], Vec<Box<[u8]>>, foldhash::fast::FixedState>,
    /// Secrets that those letters and digits do not span.
    literals: Vec<String>,
}

impl Searcher {
    fn add(&mut self, secret: &str, stretch: usize) {
        // What looks like an escape in the secret is none, and survives another encoding.
        let mut forms = vec![letters(secret).0, secret.bytes().filter(u8::is_ascii_alphanumeric).collect()];
        if forms[0].len() < SHORTEST || secret.trim_matches(|c: char| !c.is_ascii_alphanumeric()) != secret {
            self.literals.push(secret.to_owned());
        }
        // Within a longer text, the Base64 of a secret depends on which of three bytes it starts at.
        for bytes in (0..3).filter_map(|start| secret.as_bytes().get(start..)) {
            for bytes in [bytes, &bytes[..bytes.len() / 3 * 3]] {
                forms.push(letters(&BASE64_STANDARD_NO_PAD.encode(bytes)).0);
            }
        }
        for form in forms.iter().filter(|form| form.len() >= SHORTEST) {
            for pattern in form.windows(form.len().min(stretch)) {
                let alike = self.patterns.entry(*pattern.first_chunk().expect("long enough")).or_default();
                if !alike.iter().any(|known| **known == *pattern) {
                    alike.push(pattern.into());
                }
            }
        }
    }

    /// Where secrets stand in a text, by their starts.
    fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut spans = Vec::new();
        for literal in &self.literals {
            spans.extend(text.match_indices(literal).map(|(at, _)| at..at + literal.len()));
        }
        let (letters, offsets) = if self.patterns.is_empty() { Default::default() } else { letters(text) };
        for (at, start) in letters.windows(4).enumerate() {
            for pattern in self.patterns.get(start).into_iter().flatten() {
                let same = pattern.iter().zip(&letters[at..]).take_while(|(wanted, found)| wanted == found).count();
                if same == pattern.len() || letters.get(at + same) == Some(&CUT) {
                    spans.push(offsets[at] as usize..offsets[at + same - 1] as usize + 1);
                }
            }
        }
        spans.sort_by_key(|span| span.start);
        spans
    }
}

/// The ASCII letters and digits of a text that are not part of an escape, and the offset of each.
fn letters(text: &str) -> (Vec<u8>, Vec<u32>) {
    let escape = regex!(
        r"(?-u)\\+(u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|u\{[[:xdigit:]]+\}|x[[:xdigit:]]{2}|[nrt])|%(25)?[[:xdigit:]]{2}|&#?\w{2,6};"
    );
    let mut escapes = escape.find_iter(text).peekable();
    let letters = text.char_indices().filter_map(|(at, c)| {
        while escapes.next_if(|escape| escape.end() <= at).is_some() {}
        let is_escaped = escapes.peek().is_some_and(|escape| escape.start() <= at);
        let letter = if c == ELLIPSIS { Some(CUT) } else { u8::try_from(c).ok().filter(u8::is_ascii_alphanumeric) };
        Some((letter.filter(|_| !is_escaped)?, at as u32))
    });
    letters.unzip()
}
