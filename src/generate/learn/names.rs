//! What the name of a tool or of an argument says about it.

use serde_json::Value;

const READS: &str = "get list search find read show describe query fetch lookup look view count check inspect";
const CREATES: &str = "create add new make open start begin save put insert register upload write post import submit";
const REMOVES: &str = "delete remove drop clear purge destroy erase wipe cancel revoke discard terminate kill \
    reset rm";
const IDS: &str = "id uid uuid guid key number no ref handle slug code token sku";

/// What a call may do to the server's data, which decides what values it is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Reads,
    /// It declares that it destroys nothing.
    Adds,
    Writes,
    /// It declares that it may destroy something.
    Overwrites,
    /// Its name says so, and so what it was given is gone afterwards.
    Removes,
}

impl Effect {
    pub fn of(tool: &Value) -> Self {
        let (hints, name) = (&tool["annotations"], words(tool["name"].as_str().unwrap_or_default()));
        // The verb may follow the name of the service.
        let reads = hints["readOnlyHint"] != false && has_any(&name[..name.len().min(2)], READS);
        match hints["destructiveHint"].as_bool() {
            _ if hints["readOnlyHint"] == true => Self::Reads,
            _ if has_any(&name, REMOVES) => Self::Removes,
            Some(true) => Self::Overwrites,
            _ if reads && !has_any(&name, CREATES) => Self::Reads,
            Some(false) => Self::Adds,
            None => Self::Writes,
        }
    }

    /// Whether it may be given only what this run has made.
    pub fn destroys(self) -> bool {
        matches!(self, Self::Overwrites | Self::Removes)
    }
}

/// The words of a name such as `recipeIds`, in lower case and in the singular.
pub fn words(name: &str) -> Vec<String> {
    let is_one_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let singular = |word: &[u8]| {
        let word = String::from_utf8_lossy(word).to_lowercase();
        word.strip_suffix("ies")
            .map_or_else(|| word.strip_suffix('s').unwrap_or(&word).to_owned(), |stem| format!("{stem}y"))
    };
    name.as_bytes().chunk_by(is_one_word).filter(|word| word[0].is_ascii_alphabetic()).take(8).map(singular).collect()
}

fn has_any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| list.split_whitespace().any(|listed| listed == word))
}

pub fn is_id(words: &[String]) -> bool {
    has_any(&words[words.len().saturating_sub(1)..], IDS)
}

pub fn is_label(words: &[String]) -> bool {
    has_any(&words[words.len().saturating_sub(1)..], "name title")
}

pub fn creates(tool: &[String]) -> bool {
    has_any(tool, CREATES)
}

/// The words that say what kind of thing is meant.
pub fn nouns(words: &[String]) -> Vec<String> {
    let is_noun = |word: &&String| {
        [READS, CREATES, REMOVES, IDS, "name by"].iter().all(|it| !has_any(std::slice::from_ref(word), it))
    };
    words.iter().filter(is_noun).cloned().collect()
}
