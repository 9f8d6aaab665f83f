//! A step: one action, and what must come of it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_saphyr::Spanned;
use strum::VariantNames;

use super::expression::{Pattern, Span, Template};
use super::operands::{Chunk, Connect, Fetch, Mint};
use super::when::When;
use crate::generate::Choice;

/// The one thing that a step does.
#[derive(Debug, Clone, Deserialize, JsonSchema, VariantNames, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    /// Sends a request, laid over the envelope that the revision needs. For a client, has its driver make one.
    Request(Template),
    /// Sends a notification.
    Notify(Template),
    /// Sends a list of requests as one JSON-RPC batch. `id: $absent` makes one a notification.
    Batch(Template),
    /// Sends bytes, in chunks.
    Raw(Vec<Chunk>),
    /// Sends an HTTP request with this method and no body.
    Http(String),
    /// Repeats the named request with answers to its `input_required` result.
    Retry(String),
    /// Waits for the answer to the named background request.
    Await(String),
    /// Waits for a message that matches.
    Receive(Pattern),
    /// Lets the target go on until it is done, and fails if it has sent anything that matches.
    Never(Pattern),
    /// Cancels the named background request as the transport prescribes.
    Cancel(String),
    /// Drops the HTTP stream of the named request or, given `input`, ends the server's input.
    Close(String),
    /// Lets everything that is on its way arrive.
    Settle(bool),
    /// Shows that the server still answers.
    Alive(bool),
    /// Opens another connection, on stdio another process. Later steps use it.
    Connect(Connect),
    /// Makes the server's `tools`, `prompts` or `resources` change.
    Change(Template),
    /// Makes a token of mcproof's own authorization server, which the target trusts through `{issuer}`.
    Mint(Mint),
    /// Sends an HTTP request to an authorization server, without mcproof's credentials.
    Fetch(Box<Fetch>),
    /// Lets time pass.
    Wait(Span),
    /// Judges a value without sending anything.
    Check(Template),
    /// Takes the first item of a list that matches `where`. It is the subject of the findings that follow.
    Pick(Template),
    /// Takes one of the built-in named steps.
    Do(String),
    /// Steps that a `for`, `if` or `when` applies to together.
    Steps(Vec<Step>),
}

impl Default for Action {
    fn default() -> Self {
        Self::Steps(Vec::new())
    }
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, remote = "Self")]
#[schemars(deny_unknown_fields, rename = "Step")]
pub struct Step {
    #[serde(skip)]
    #[schemars(!skip, flatten)]
    pub action: Action,
    /// Every key as it was written, for the linter.
    #[serde(skip)]
    pub(super) keys: Vec<Spanned<String>>,

    /// Laid over the `params` of a `retry`.
    pub params: Option<Template>,
    /// Replaces keys of `_meta`. `protocolVersion`, `clientCapabilities`, `clientInfo` and `logLevel` need no prefix.
    pub meta: Option<Template>,
    /// Replaces HTTP headers. `$absent` leaves one out.
    pub headers: Option<Template>,
    /// Adds parameters to the query of the URL.
    pub query: Option<Template>,
    /// Follows `nextCursor` to the end, and adds `items`, their `names` and the `pages` to the reply.
    pub pages: bool,
    /// Answers each `input_required` result in this way, until the request completes.
    pub input: Option<Choice>,
    /// Makes `input` stop after this many rounds.
    pub rounds: Option<Template>,
    /// Answers the server's own requests meanwhile, by method: `{roots/list: {error: ...}}`. The reply lists them in
    /// `requests`. Such steps take turns, and belong on a connection of the case's own.
    pub respond: Option<Template>,
    /// Repeats the request, at the pace that a task asks for, until the reply matches or a tool's time is up.
    pub until: Option<Pattern>,
    /// Goes on without waiting for the answer.
    pub background: bool,
    /// The request may go unanswered, which makes the reply `silent`.
    pub optional: bool,
    /// Uses the named connection, `shared` or `spare`.
    pub on: Option<String>,
    /// Makes `receive` or `settle` look only at what belongs to the named request.
    pub from: Option<String>,
    /// How long `receive` waits.
    pub within: Option<Span>,
    /// The arguments of a named step.
    pub with: BTreeMap<String, Template>,
    /// Names the reply, or the connection.
    #[serde(rename = "as")]
    pub name: Option<String>,
    /// How findings call what this step does, such as "a line that is not UTF-8".
    pub about: Option<Template>,
    /// How findings call what `expect` or `should` asks for, such as "a refusal".
    pub wanted: Option<String>,

    /// Leaves the step out where this does not apply.
    pub when: Option<When>,
    /// Leaves the step out unless each variable, given by its path, matches its pattern.
    #[serde(rename = "if")]
    pub condition: BTreeMap<String, Pattern>,
    /// Repeats the step for each item of a list: `{name: list}`.
    #[serde(rename = "for")]
    pub each: BTreeMap<String, Template>,
    /// Makes the step a check of its own, as an item of `for` is: its findings have this subject, and do not end the case.
    pub subject: Option<Template>,
    /// Keeps only the items of `for` or `pick` that match.
    #[serde(rename = "where")]
    pub filter: Option<Pattern>,
    /// Keeps only the first few items of `for`.
    pub limit: Option<usize>,
    /// Takes the items of `for` one after another, even in a `concurrent` case.
    pub ordered: bool,

    /// Unless the reply matches, there is nothing to test.
    pub given: Option<Pattern>,
    /// Makes an unmet `given` or an empty `for` a `skip`, for this reason.
    pub skip: Option<String>,
    /// What would give an unmet `given` or an empty `for` something to test, in place of the case's `untested`.
    pub untested: Option<String>,
    /// The reply must match.
    pub expect: Option<Pattern>,
    /// Unless the reply matches, the case warns.
    pub should: Option<Pattern>,
}

impl Step {
    /// Whether it has a pattern for its reply.
    pub fn is_judged(&self) -> bool {
        self.given.is_some() || self.expect.is_some() || self.should.is_some()
    }

    /// The templates that are filled in for each item of `for`, not counting those of nested steps.
    pub fn templates(&self) -> impl Iterator<Item = &Template> {
        let operands: Vec<_> = match &self.action {
            Action::Request(one) | Action::Notify(one) | Action::Batch(one) | Action::Change(one) => vec![one],
            Action::Check(one) | Action::Receive(Pattern(one)) | Action::Never(Pattern(one)) => vec![one],
            Action::Raw(chunks) => chunks.iter().flat_map(|chunk| chunk.text.iter().chain(&chunk.request)).collect(),
            Action::Connect(connect) => connect.capabilities.iter().collect(),
            Action::Mint(mint) => mint.claims.iter().collect(),
            Action::Fetch(fetch) => [&fetch.url].into_iter().chain(&fetch.query).chain(&fetch.form).collect(),
            _ => Vec::new(),
        };
        let options = [&self.params, &self.meta, &self.headers, &self.query, &self.about, &self.rounds, &self.respond];
        let patterns = [&self.until, &self.given, &self.expect, &self.should].into_iter().flatten();
        (operands.into_iter().chain(options.into_iter().flatten()).chain(self.with.values()).chain(&self.subject))
            .chain(patterns.chain(self.condition.values()).map(|pattern| &pattern.0))
    }
}

/// The action is written as one key among the step's others, which serde's derived code could not read without
/// forgetting where in the file each value is.
impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct StepVisitor;

        impl<'de> Visitor<'de> for StepVisitor {
            type Value = Step;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a step")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Step, A::Error> {
                let mut members = Members { map, keys: Vec::new(), action: Action::default(), action_key: None };
                let step = Step::deserialize(MapAccessDeserializer::new(&mut members))?;
                Ok(Step { action: members.action, keys: members.keys, ..step })
            }
        }

        deserializer.deserialize_map(StepVisitor)
    }
}

/// The members of a step, from which it takes the action out.
struct Members<A> {
    map: A,
    keys: Vec<Spanned<String>>,
    action: Action,
    /// Set while the action is being read.
    action_key: Option<String>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Members<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        if let Some(key) = self.action_key.take() {
            return seed.deserialize(key.into_deserializer()).map(Some);
        }
        while let Some(key) = self.map.next_key::<Spanned<String>>()? {
            self.keys.push(key.clone());
            if !Action::VARIANTS.contains(&key.value.as_str()) {
                return seed.deserialize(key.value.into_deserializer()).map(Some);
            }
            self.action_key = Some(key.value);
            self.action = Action::deserialize(MapAccessDeserializer::new(&mut *self))?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}
