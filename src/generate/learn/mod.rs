//! Finds arguments with which calls succeed, from what the server itself says: ids and paths in its results, and examples
//! in its descriptions and errors. It has no I/O: its user sends each round of requests, and hands back the responses.

mod edges;
mod found;
mod names;
mod pool;

use std::collections::HashMap;

use serde_json::{Value, json};

pub use found::found;
pub use names::Effect;
use pool::{Origin, Pool, Slot, slots};

use super::format::Format;
use super::safety::is_harmless_text;
use super::template::expand_with;
use crate::monitor::handlers::wording::blames_environment;
use crate::spec::json_schema::Schema;
use crate::verdict::{Secrets, shorten};
use crate::wire::{Members, Message, path};

const MAX_ATTEMPTS: usize = 8;
const MAX_LOOKUPS: usize = 16;
const CANDIDATES: usize = 6;
/// The score of a generated value. A learned one has to beat it.
const PLAIN: i32 = 50;
/// From this score on, a value is passed on even to a call that works without it.
const LIKELY: i32 = 60;

/// A tool, a prompt or a resource template.
#[derive(Debug)]
pub struct Item {
    pub method: &'static str,
    pub name: String,
    pub effect: Effect,
    /// The plain arguments, with those that the user gave.
    pub plain: Value,
    /// Those of the latest attempt.
    pub arguments: Value,
    pub works: bool,
    pub given: Value,
    schema: Value,
    description: String,
    attempts: usize,
    tried: Vec<Value>,
    penalties: HashMap<(Vec<String>, Value), i32>,
    error: String,
    /// Other arguments have made no difference, so only a change on the server can.
    is_stuck: bool,
    /// How many writing tools had worked at its latest attempt.
    writes: usize,
}

/// An argument that takes what the call of another item gave.
#[derive(Debug, Clone)]
pub struct Link {
    pub slot: Vec<String>,
    pub producer: usize,
    /// In the producer's reply.
    pub path: String,
    /// The call does not work without it, or it is an id.
    pub is_needed: bool,
}

#[derive(Debug, Default)]
pub struct Learner {
    pub items: Vec<Item>,
    pool: Pool,
    /// Requests that only show values, and are sent if any are needed.
    lookups: Vec<Value>,
    writes: usize,
    /// How many more requests it may ask for.
    budget: usize,
    secrets: Secrets,
}

/// The user's arguments replace those of the same names.
pub fn with_given(mut arguments: Value, given: &Value) -> Value {
    for (name, value) in path::members(given) {
        path::insert(&mut arguments, &[name], value.clone());
    }
    arguments
}

impl Item {
    /// Each argument with the odd values to try in it. `full` has the optional arguments too.
    pub fn edges(&self, full: &Value) -> Vec<(String, Value)> {
        edges::edges(&self.schema, full)
    }

    pub fn is_creator(&self) -> bool {
        names::creates(&names::words(&self.name))
    }

    /// The message without its envelope.
    pub fn request(&self, arguments: &Value) -> Value {
        let params = match self.method {
            "resources/read" => {
                json!({"uri": expand_with(&self.name, |name| arguments[name].as_str().map(str::to_owned))})
            }
            _ => json!({"name": self.name, "arguments": arguments}),
        };
        json!({"method": self.method, "params": params})
    }

    fn nouns(&self) -> Vec<String> {
        names::nouns(&names::words(&self.name))
    }

    /// What is written about an argument: in its schema, or from its name on in the item's description.
    fn says_of(&self, slot: &Slot) -> String {
        let inner =
            |schema: &'_ Value, step: &String| schema.get("items").unwrap_or(&schema["properties"][step]).clone();
        let schemas = slot.path.iter().scan(self.schema.clone(), |schema, step| {
            *schema = inner(schema, step);
            Some(schema["description"].as_str().unwrap_or_default().to_owned())
        });
        let mention = self.description.find(&slot.name).and_then(|at| self.description[at..].lines().next());
        shorten(&Vec::from_iter(schemas.chain(mention.map(str::to_owned))).join("\n"), 1000)
    }

    fn is_blamed(&self, slot: &Slot) -> bool {
        let value = slot.value.as_str().map_or_else(|| slot.value.to_string(), str::to_owned);
        let name = slot.name.to_lowercase();
        found::tokens(&self.error).any(|word| word == value || word.to_lowercase() == name)
            || (value.len() > 8 && self.error.contains(&value))
    }
}

impl Learner {
    pub fn new(secrets: &Secrets, budget: usize) -> Self {
        Self { secrets: secrets.clone(), budget, ..Self::default() }
    }

    /// `listed` is its entry in a list. `given` are the user's arguments, which `plain` includes and which stay as they are.
    pub fn add(&mut self, method: &'static str, listed: &Value, plain: Value, given: Value) {
        let text = |key| listed.at(key).as_str().unwrap_or_default();
        let described =
            path::items(listed.at("arguments")).iter().filter_map(|it| Some((it["name"].as_str()?, it.clone())));
        self.items.push(Item {
            method,
            name: text(if method == "resources/read" { "uriTemplate" } else { "name" }).to_owned(),
            effect: if method == "tools/call" { Effect::of(listed) } else { Effect::Reads },
            arguments: plain.clone(),
            plain,
            works: false,
            given,
            schema: listed
                .get("inputSchema")
                .cloned()
                .unwrap_or_else(|| json!({"properties": Value::from_iter(described)})),
            description: shorten(text("description"), 2000),
            attempts: 0,
            tried: Vec::new(),
            penalties: HashMap::new(),
            error: String::new(),
            is_stuck: false,
            writes: 0,
        });
    }

    /// Adds a template, whose arguments are its variables. One whose variable is a host stays as it is.
    pub fn add_template(&mut self, listed: &Value) {
        let template = listed.at("uriTemplate").as_str().unwrap_or_default();
        if ["http", "ws", "ftp", "file"].iter().all(|scheme| !template.starts_with(scheme)) {
            let plain = super::template_variables(template).into_iter().map(|name| (name, "1")).collect();
            self.add("resources/read", listed, plain, Value::Null);
        }
    }

    /// Takes a listed resource, whose URI may end in an id.
    pub fn add_resource(&mut self, listed: &Value) {
        let Some(uri) = listed.at("uri").as_str() else { return };
        self.pool.offer("uri", uri, uri);
        self.pool.offer("id", uri, uri.rsplit(['/', ':']).next().unwrap_or_default());
    }

    /// Takes a request whose result may hold values, such as one for completions.
    pub fn add_lookup(&mut self, request: Value) {
        self.lookups.extend((self.lookups.len() < MAX_LOOKUPS).then_some(request));
    }

    fn position(&self, request: Message) -> Option<usize> {
        self.items.iter().position(|item| match item.method {
            method if request.method() != Some(method) => false,
            "resources/read" => item.request(&item.arguments)["params"]["uri"] == *request.params().at("uri"),
            _ => request.subject() == Some(&item.name),
        })
    }

    /// Takes any request with its response. Returns the item that it was for, if that has now worked for the first time.
    pub fn record(&mut self, request: Message, response: Message) -> Option<usize> {
        let at = self.position(request).filter(|at| !self.items[*at].works);
        let result = response.result().filter(|result| result.at("isError") != true);
        if let Some(item) = at.map(|at| &mut self.items[at]) {
            item.arguments = request.params().get("arguments").unwrap_or(&item.arguments).clone();
            item.arguments = with_given(std::mem::take(&mut item.arguments), &item.given);
            item.works = result.is_some();
            item.attempts = item.attempts.max(1);
            item.tried.push(item.arguments.clone());
        }
        let Some(result) = result else {
            let message = response.0.at("error").at("message").as_str().map(str::to_owned);
            self.items[at?].fail(message.unwrap_or_else(|| found::text_of(response.0.at("result"))));
            return None;
        };
        let argument = request.params().at("argument").at("name").as_str().unwrap_or_default();
        for value in path::items(result.at("completion").at("values")).iter().take(3).filter_map(Value::as_str) {
            self.pool.offer(argument, "", value);
        }
        let name = request.subject().unwrap_or_default();
        let is_call = request.method() == Some("tools/call");
        let effect =
            at.map_or(if is_call { Effect::of(request.params()) } else { Effect::Reads }, |at| self.items[at].effect);
        let origin = Origin { item: at.filter(|_| is_call), name, effect };
        if effect == Effect::Removes {
            return at;
        }
        self.writes += usize::from(effect != Effect::Reads);
        if let Some(item) = at.map(|at| &self.items[at]) {
            let mut generated = item.plain.clone();
            for (key, _) in path::members(&item.given) {
                path::take(&mut generated, key);
            }
            self.pool.add_arguments(&origin, &item.arguments, &generated);
        }
        // A secret must not travel from one tool to another.
        let known = self.pool.0.len();
        self.pool.add_result(&origin, request.0, result);
        let is_secret = |value: &Value| value.as_str().is_some_and(|it| self.secrets.given_in(it.as_bytes()).is_some());
        self.pool.0.extract_if(known.., |learned| is_secret(&learned.value)).for_each(drop);
        at
    }

    /// Leaves out an item that is too slow to try again.
    pub fn give_up(&mut self, request: Message) {
        if let Some(at) = self.position(request) {
            self.items[at].attempts = MAX_ATTEMPTS;
        }
    }

    /// The requests to send next, which may all go at once. None is left when nothing more is worth trying.
    pub fn next_round(&mut self) -> Vec<Value> {
        let is_open = |item: &Item| !item.works && item.attempts < MAX_ATTEMPTS;
        if !self.lookups.is_empty() && self.items.iter().any(is_open) {
            return std::mem::take(&mut self.lookups);
        }
        let mut requests = Vec::new();
        // What is removed is of no use to the others, so those go first.
        for removes in [false, true] {
            for at in 0..self.items.len() {
                let item = &mut self.items[at];
                if !is_open(item) || (item.effect == Effect::Removes) != removes || self.budget == 0 {
                    continue;
                }
                if std::mem::replace(&mut item.writes, self.writes) < self.writes && item.attempts > 1 {
                    item.is_stuck = false;
                    item.tried.clear();
                }
                let Some(arguments) = self.untried_arguments(at) else { continue };
                let item = &mut self.items[at];
                requests.push(item.request(&arguments));
                item.tried.push(arguments.clone());
                item.arguments = arguments;
                item.attempts += 1;
                self.budget -= 1;
            }
            if !requests.is_empty() {
                break;
            }
        }
        requests
    }

    fn untried_arguments(&self, at: usize) -> Option<Value> {
        let item = Some(&self.items[at]).filter(|item| !item.is_stuck)?;
        if item.attempts == 0 {
            return Some(item.plain.clone());
        }
        let schema = Schema::compile_leniently(&item.schema);
        let with = |base: &Value, slot: &Slot, value: &Value| {
            let mut arguments = base.clone();
            path::replace(&mut arguments, &slot.path, Some(value.clone()));
            arguments
        };
        let open = slots(&item.plain)
            .into_iter()
            .filter(|slot| slot.path.first().is_some_and(|key| item.given.get(key).is_none()));
        let mut choices = Vec::from_iter(open.map(|slot| {
            let fits = |(_, value): &(i32, Value)| {
                *value == slot.value || schema.as_ref().is_none_or(|it| it.accepts(&with(&item.plain, &slot, value)))
            };
            (
                Vec::from_iter(
                    self.candidates(at, &slot).into_iter().take(4 * CANDIDATES).filter(fits).take(CANDIDATES),
                ),
                slot,
            )
        }));
        choices.retain(|(ranked, _)| !ranked.is_empty());
        loop {
            let best = choices.iter().fold(item.plain.clone(), |base, (ranked, slot)| with(&base, slot, &ranked[0].1));
            if !item.tried.contains(&best) {
                return Some(best);
            }
            // The next best differs in the argument that loses least by it.
            let others = choices.iter_mut().map(|(ranked, _)| ranked).filter(|ranked| ranked.len() > 1);
            others.min_by_key(|ranked| ranked[0].0 - ranked[1].0)?.remove(0);
        }
    }

    /// The values for an argument with their scores, the best first.
    fn candidates(&self, at: usize, slot: &Slot) -> Vec<(i32, Value)> {
        let (item, mut found) = (&self.items[at], vec![(PLAIN, slot.value.clone())]);
        let nouns = item.nouns();
        let learned = self.pool.0.iter().rev().map(|it| (it.suits(slot, &nouns, item.effect), &it.value));
        found.extend(learned.filter(|(score, _)| *score > 0).map(|(score, value)| (score, value.clone())));
        if slot.value.is_string() {
            let (described, is_blamed) = (item.says_of(slot), item.is_blamed(slot));
            for (text, score) in [(&described, 58), (&item.error, if is_blamed { 56 } else { 30 })] {
                // An example may name something real.
                let is_sent = |example: &str| {
                    item.tried.iter().flat_map(slots).any(|it| it.value == example || it.name == example)
                };
                let examples =
                    found::examples(text).into_iter().filter(|it| !item.effect.destroys() && *it != item.name);
                let examples = examples.filter(|it| text == &described || !is_sent(it));
                let safe =
                    found::of_forms(text).into_iter().chain(examples).filter(|it| is_harmless_text(it, slot.format));
                found.extend(safe.map(|example| (score, example.into())));
            }
        }
        if slot.format == Some(Format::Path) && slot.value.is_string() {
            found.extend(matches!(item.effect, Effect::Reads | Effect::Adds).then(|| (60, ".".into())));
            found.extend((item.effect != Effect::Reads).then(|| (55, format!("mcproof-{at}.txt").into())));
        }
        for (score, value) in &mut found {
            *score -= item.penalties.get(&(slot.path.clone(), value.clone())).unwrap_or(&0);
        }
        found.sort_by_key(|(score, _)| -score);
        found.dedup_by(|a, b| a.1 == b.1);
        found
    }

    /// Where the arguments of an item can come from. `full` has its optional arguments too.
    pub fn links(&self, at: usize, full: &Value) -> Vec<Link> {
        let (item, nouns) = (&self.items[at], self.items[at].nouns());
        let link = |slot: Slot| {
            let value_in = |arguments| path::get(arguments, &slot.path.join("."));
            let worked = value_in(&item.arguments).filter(|it| item.works && Some(*it) != value_in(&item.plain));
            let scored = self.pool.0.iter().rev().filter_map(|learned| {
                let (producer, path) = learned.source.as_ref().filter(|(producer, _)| *producer != at)?;
                let score = learned.suits(&slot, &nouns, item.effect);
                Some((
                    if score > 0 && worked == Some(&learned.value) { score + LIKELY } else { score },
                    *producer,
                    path,
                ))
            });
            let (_, producer, path) = scored.filter(|(score, ..)| *score >= LIKELY).max_by_key(|(score, ..)| *score)?;
            let is_needed = worked.is_some() || names::is_id(&slot.words) || names::is_label(&slot.words);
            Some(Link { slot: slot.path, producer, path: path.clone(), is_needed })
        };
        let is_open =
            |slot: &Slot| slot.path.first().is_some_and(|key| item.given.get(key).is_none() && !key.starts_with('$'));
        slots(full).into_iter().filter(is_open).filter_map(link).collect()
    }

    /// The learned texts among an item's arguments that this run did not make, and that so are the user's content.
    pub fn content_in(&self, request: &Value) -> impl Iterator<Item = &str> {
        let sent = slots(&request["params"]["arguments"]);
        self.content().filter(move |text| sent.iter().any(|slot| slot.value == *text))
    }

    fn content(&self) -> impl Iterator<Item = &str> {
        let is_ours = |value: &Value| self.pool.0.iter().any(|it| it.is_ours && it.value == *value);
        let foreign = self.pool.0.iter().filter(move |it| it.source.is_some() && !is_ours(&it.value));
        foreign.filter_map(|learned| learned.value.as_str())
    }

    /// The arguments that have worked for an item, with plain values in place of the user's content.
    pub fn without_content(&self, at: usize) -> Value {
        let item = &self.items[at];
        let mut arguments = if item.works { item.arguments.clone() } else { item.plain.clone() };
        for slot in slots(&arguments).into_iter().filter(|slot| self.content().any(|it| slot.value == it)) {
            path::replace(&mut arguments, &slot.path, path::get(&item.plain, &slot.path.join(".")).cloned());
        }
        arguments
    }

    /// Whether an item's call would work again, also on another process: it only reads, and nothing that this run made.
    pub fn is_repeatable(&self, at: usize) -> bool {
        let item = &self.items[at];
        let is_learned = |slot: &Slot| path::get(&item.plain, &slot.path.join(".")) != Some(&slot.value);
        let is_ours = |slot: &Slot| self.pool.0.iter().any(|it| it.is_ours && it.value == slot.value);
        item.effect == Effect::Reads && !slots(&item.arguments).iter().any(|slot| is_learned(slot) && is_ours(slot))
    }

    /// For a server that has been started anew, and may have lost what was made.
    pub fn start_over(&mut self) {
        self.pool.0.retain(|learned| learned.source.is_none());
        for item in self.items.iter_mut().filter(|item| item.works || item.attempts < MAX_ATTEMPTS) {
            (item.works, item.is_stuck, item.attempts) = (false, false, 0);
            item.tried.clear();
            item.penalties.clear();
        }
    }
}

impl Item {
    fn fail(&mut self, error: String) {
        let error = shorten(&error, 1000);
        self.is_stuck = self.attempts > 2 && self.error == error;
        if blames_environment(&error) {
            self.attempts = MAX_ATTEMPTS;
        }
        self.error = error;
        for slot in slots(&self.arguments) {
            let penalty = if self.is_blamed(&slot) { 40 } else { 10 };
            *self.penalties.entry((slot.path, slot.value)).or_default() += penalty;
        }
    }
}
