//! The values that a server has shown, and how well each suits an argument.

use serde_json::Value;

use super::found::{ids, json_in, text_of};
use super::names::{self, Effect, words};
use crate::generate::format::Format;
use crate::generate::safety::{is_harmless_text, is_offered_name, is_offered_path};
use crate::wire::Members;
use crate::wire::path::{items, members};

const MAX_VALUES: usize = 1024;
const MAX_VALUES_OF_A_RESULT: usize = 48;
const MAX_DEPTH: usize = 5;

/// A text or a number in a call's arguments.
#[derive(Debug, Clone)]
pub struct Slot {
    pub path: Vec<String>,
    /// Of the member that it is, or whose list it is in.
    pub name: String,
    pub words: Vec<String>,
    pub format: Option<Format>,
    pub value: Value,
}

/// The slots of a value. Of a list, only the first item counts.
pub fn slots(value: &Value) -> Vec<Slot> {
    fn visit(value: &Value, path: &mut Vec<String>, name: &str, found: &mut Vec<Slot>) {
        let first = items(value).first().map(|item| ("0", name, item));
        for (step, name, inner) in members(value).map(|(key, inner)| (key, key, inner)).chain(first) {
            if path.len() < MAX_DEPTH && found.len() < MAX_VALUES_OF_A_RESULT {
                path.push(step.to_owned());
                visit(inner, path, name, found);
                path.pop();
            }
        }
        if value.as_str().is_some_and(|text| text.len() <= 200 && !text.contains('\n')) || value.is_u64() {
            let format = Format::suggested_by(name);
            found.push(Slot {
                path: path.clone(),
                name: name.to_owned(),
                words: words(name),
                format,
                value: value.clone(),
            });
        }
    }
    let mut found = Vec::new();
    visit(value, &mut Vec::new(), "", &mut found);
    found
}

#[derive(Debug, Default)]
pub struct Learned {
    pub value: Value,
    /// Of the name that it came under.
    words: Vec<String>,
    /// What kind of thing it may name.
    nouns: Vec<String>,
    is_id: bool,
    /// The item whose call gave it, and its path in the reply.
    pub source: Option<(usize, String)>,
    /// This run made what it names.
    pub is_ours: bool,
    /// The arguments as which it has worked.
    worked_as: Vec<Vec<String>>,
}

/// The call that values come from.
pub struct Origin<'a> {
    pub item: Option<usize>,
    pub name: &'a str,
    pub effect: Effect,
}

#[derive(Debug, Default)]
pub struct Pool(pub Vec<Learned>);

impl Pool {
    fn add(&mut self, learned: Learned) {
        let is_known =
            |known: &Learned| known.value == learned.value && (known.is_ours || known.words == learned.words);
        if self.0.len() < MAX_VALUES && learned.value != "" && (learned.is_ours || !self.0.iter().any(is_known)) {
            self.0.push(learned);
        }
    }

    /// Takes a value that the server offers under a name, apart from any call.
    pub fn offer(&mut self, name: &str, about: &str, value: &str) {
        let words = words(name);
        let nouns = [names::nouns(&words), self::words(about)].concat();
        self.add(Learned { value: value.into(), is_id: names::is_id(&words), words, nouns, ..Learned::default() });
    }

    /// Takes the arguments that worked. Those that a writing tool got may now name something.
    pub fn add_arguments(&mut self, origin: &Origin, arguments: &Value, plain: &Value) {
        for Slot { path, words, value, .. } in slots(arguments) {
            let is_plain = crate::wire::path::get(plain, &path.join(".")) == Some(&value);
            let is_ours = origin.effect != Effect::Reads
                && (is_plain || value.as_str().is_some_and(|it| it.starts_with("mcproof")));
            if let Some(known) = self.0.iter_mut().rfind(|known| known.value == value && !is_plain) {
                known.worked_as.push(words);
            } else if is_ours || !is_plain {
                let source = origin
                    .item
                    .filter(|_| is_ours)
                    .map(|item| (item, format!("sent.params.arguments.{}", path.join("."))));
                let nouns = names::nouns(&self::words(&format!("{} {}", path.join(" "), origin.name)));
                let worked_as = if is_plain { Vec::new() } else { vec![words.clone()] };
                self.add(Learned { value, is_id: names::is_id(&words), words, nouns, source, is_ours, worked_as });
            }
        }
    }

    pub fn add_result(&mut self, origin: &Origin, request: &Value, result: &Value) {
        let (text, tool) = (text_of(result), words(origin.name));
        let says_so = || {
            ["created", "added", "saved"]
                .iter()
                .any(|word| text.get(..40).unwrap_or(&text).to_lowercase().contains(word))
        };
        let creates = origin.effect != Effect::Reads && (names::creates(&tool) || says_so());
        let (tool, json) = (names::nouns(&tool), json_in(&text));
        let source = |path: String| origin.item.map(|item| (item, path));
        // An SDK may wrap the same text in an object of one member.
        let is_copy = |value: &Value| value.as_str().is_some_and(|it| it.contains(' ') && text.contains(it));
        let structured = Some(result.at("structuredContent")).filter(|content| {
            content.is_object() && !members(content).all(|(_, it)| it.is_string() && (json.is_some() || is_copy(it)))
        });
        let document =
            structured.map(|it| ("result.structuredContent", it)).or(json.as_ref().map(|it| ("found.json", it)));
        let sent = slots(request.at("params").at("arguments"));
        for Slot { path, name, words, value, .. } in document.iter().flat_map(|(_, document)| slots(document)) {
            // A name in capitals is a variable of the environment.
            let is_usable =
                path.iter().all(|step| step.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b)))
                    && (name.len() < 3 || name.contains(char::is_lowercase));
            let is_echo = sent.iter().any(|slot| slot.value == value && (value.is_string() || slot.words == words));
            if is_usable && !is_echo {
                let own = names::nouns(&self::words(&path.join(" ").replace("result", "")));
                // A result also names the owner and the parent of what was made.
                let is_ours = creates && own.iter().all(|noun| tool.contains(noun) || noun == "data");
                let source = source(format!("{}.{}", document.map_or("", |(root, _)| root), path.join(".")));
                let is_id = names::is_id(&words) || (name == "result" && creates);
                self.add(Learned {
                    value,
                    is_id,
                    words,
                    nouns: [own, tool.clone()].concat(),
                    source,
                    is_ours,
                    worked_as: Vec::new(),
                });
            }
        }
        let mut numbers = 0;
        for (at, (label, id)) in ids(&text, request).enumerate().filter(|_| json.is_none()) {
            let nouns = [words(label), words(id), tool.clone()].concat();
            let mut forms = vec![(Value::from(id), format!("found.ids.{at}"))];
            if let Ok(number) = id.parse::<u64>() {
                forms.push((number.into(), format!("found.numbers.{numbers}")));
                numbers += 1;
            }
            for (value, path) in forms {
                let (nouns, source, is_ours) = (nouns.clone(), source(path), creates && at == 0);
                self.add(Learned { value, nouns, source, is_ours, is_id: true, ..Learned::default() });
            }
        }
    }
}

impl Learned {
    /// How likely it is to be what an argument of a tool with these nouns wants, from 0 to about 100.
    pub fn suits(&self, slot: &Slot, tool: &[String], effect: Effect) -> i32 {
        let text = self.value.as_str().unwrap_or_default();
        let own = names::nouns(&slot.words);
        let is_related = if own.is_empty() { tool } else { &own }.iter().any(|noun| self.nouns.contains(noun));
        let is_named_after = is_related && !own.is_empty();
        let wants_id = names::is_id(&slot.words);
        let is_path = text.contains(['/', '.']) && !text.contains([':', ' ']);
        let score = match slot.format {
            _ if self.value.is_string() != slot.value.is_string() => 0,
            _ if !(slot.value.is_string() || wants_id || (self.is_id && is_named_after)) => 0,
            _ if self.worked_as.contains(&slot.words) && (is_related || !own.is_empty()) => 90,
            _ if self.words == slot.words && !own.is_empty() => 80,
            Some(Format::Path) => 45 * i32::from(is_path),
            Some(Format::Uri) => 60 * i32::from(text.contains("://")),
            Some(format) if format != Format::Uuid => 0,
            _ if self.words.last() == slot.words.last() => 40 + 30 * i32::from(is_related),
            _ if self.is_id && (wants_id || is_named_after) => 30 + 35 * i32::from(is_related),
            _ if is_named_after && names::is_label(&self.words) => 55,
            _ if is_path && self.is_ours && tool.iter().any(|noun| noun == "file") => 45,
            _ => 15 * i32::from(self.is_id),
        };
        if score == 0 || !self.is_safe_for(slot, effect) { 0 } else { score + 8 * i32::from(self.is_ours) }
    }

    fn is_safe_for(&self, slot: &Slot, effect: Effect) -> bool {
        let Some(text) = self.value.as_str() else { return self.is_ours || !effect.destroys() };
        match slot.format.filter(|format| format.is_sensitive()) {
            _ if effect.destroys() && !self.is_ours => false,
            Some(Format::Path) if text == "." => matches!(effect, Effect::Reads | Effect::Adds),
            Some(Format::Path) => is_offered_path(text) && (self.is_ours || effect == Effect::Reads),
            None | Some(Format::Uri) if is_offered_name(text) => true,
            format => is_harmless_text(text, format),
        }
    }
}
