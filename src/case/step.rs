//! A step: one action, and what must come of it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_saphyr::Location;

use super::expression::Span;
use super::{Pattern, Template, When};
use crate::generate::Choice;

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// Sends a request, laid over the envelope that the revision needs. For a client, has its driver make one.
    pub request: Option<Template>,
    /// Sends a notification.
    pub notify: Option<Template>,
    /// Sends a list of requests as one JSON-RPC batch. `id: $absent` makes one a notification.
    pub batch: Option<Template>,
    /// Sends bytes, in chunks.
    pub raw: Option<Vec<Chunk>>,
    /// Sends an HTTP request with this method and no body.
    pub http: Option<String>,
    /// Repeats the named request with answers to its `input_required` result.
    pub retry: Option<String>,
    /// Waits for the answer to the named background request.
    #[serde(rename = "await")]
    pub wait_for: Option<String>,
    /// Waits for a notification or request that matches.
    pub receive: Option<Pattern>,
    /// For a client: lets it go on until it ends or falls silent, and fails if it has sent anything that matches.
    pub never: Option<Pattern>,
    /// Cancels the named background request as the transport prescribes.
    pub cancel: Option<String>,
    /// Drops the HTTP stream of the named request or, given `input`, ends the server's input.
    pub close: Option<String>,
    /// Lets everything that is on its way arrive. The way to expect silence.
    pub settle: bool,
    /// Shows that the server still answers.
    pub alive: bool,
    /// Opens another connection, on stdio another process. Later steps use it.
    pub connect: Option<Connect>,
    /// Makes the server's `tools`, `prompts` or `resources` change.
    pub change: Option<Template>,
    /// Makes a token of mcproof's own authorization server, which the target trusts through `{issuer}`.
    pub mint: Option<Mint>,
    /// Sends an HTTP request to an authorization server, without mcproof's credentials.
    pub fetch: Option<Box<Fetch>>,
    /// Lets time pass.
    pub wait: Option<Span>,
    /// Judges a value without sending anything.
    pub check: Option<Template>,
    /// Steps that a `for`, `if` or `when` applies to together.
    pub steps: Option<Vec<Step>>,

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
    /// Repeats the step for each item of a list, all at the same time: `{name: list}`.
    #[serde(rename = "for")]
    pub each: BTreeMap<String, Template>,
    /// Keeps only the items of `for` that match.
    #[serde(rename = "where")]
    pub filter: Option<Pattern>,
    /// Keeps only the first few items of `for`.
    pub limit: Option<usize>,

    /// Unless the reply matches, there is nothing to test.
    pub given: Option<Pattern>,
    /// Makes an unmet `given` or an empty `for` a `skip`, for this reason.
    pub skip: Option<String>,
    /// The reply must match.
    pub expect: Option<Pattern>,
    /// Unless the reply matches, the case warns.
    pub should: Option<Pattern>,
}

/// The one thing that a step does.
#[derive(Debug, Clone, Copy)]
pub enum Action<'a> {
    Request(&'a Template),
    Notify(&'a Template),
    Batch(&'a Template),
    Raw(&'a [Chunk]),
    Http(&'a str),
    Retry(&'a str),
    Await(&'a str),
    Receive(&'a Pattern),
    Cancel(&'a str),
    Close(&'a str),
    Settle,
    Alive,
    Connect(&'a Connect),
    Change(&'a Template),
    Mint(&'a Mint),
    Fetch(&'a Fetch),
    Wait(std::time::Duration),
    Check(&'a Template),
    Steps(&'a [Step]),
}

impl Step {
    pub(super) fn actions(&self) -> impl Iterator<Item = Action<'_>> {
        [
            self.request.as_ref().map(Action::Request),
            self.notify.as_ref().map(Action::Notify),
            self.batch.as_ref().map(Action::Batch),
            self.raw.as_deref().map(Action::Raw),
            self.http.as_deref().map(Action::Http),
            self.retry.as_deref().map(Action::Retry),
            self.wait_for.as_deref().map(Action::Await),
            self.receive.as_ref().map(Action::Receive),
            self.cancel.as_deref().map(Action::Cancel),
            self.close.as_deref().map(Action::Close),
            self.settle.then_some(Action::Settle),
            self.never.as_ref().map(|_| Action::Settle),
            self.alive.then_some(Action::Alive),
            self.connect.as_ref().map(Action::Connect),
            self.change.as_ref().map(Action::Change),
            self.mint.as_ref().map(Action::Mint),
            self.fetch.as_deref().map(Action::Fetch),
            self.wait.map(|span| Action::Wait(span.0)),
            self.check.as_ref().map(Action::Check),
            self.steps.as_deref().map(Action::Steps),
        ]
        .into_iter()
        .flatten()
    }

    pub fn action(&self) -> Action<'_> {
        self.actions().next().expect("the loader admits only steps with one action")
    }

    /// The templates that are filled in for each item of `for`, not counting those of nested steps.
    pub fn templates(&self) -> impl Iterator<Item = &Template> {
        let values = [&self.request, &self.notify, &self.batch, &self.change, &self.check];
        let options = [&self.params, &self.meta, &self.headers, &self.query, &self.about, &self.rounds, &self.respond];
        let patterns = [&self.receive, &self.never, &self.until, &self.given, &self.expect, &self.should];
        let chunks = self.raw.iter().flatten().flat_map(|chunk| [&chunk.text, &chunk.request]);
        (values.into_iter().chain(options).chain(chunks).flatten())
            .chain(self.mint.iter().flat_map(|mint| &mint.claims))
            .chain(self.fetch.iter().flat_map(|fetch| [&fetch.url].into_iter().chain(&fetch.query).chain(&fetch.form)))
            .chain(self.connect.iter().flat_map(|connect| &connect.capabilities))
            .chain(patterns.into_iter().flatten().chain(self.condition.values()).map(|pattern| &pattern.0))
    }

    /// Some place within the step, for error messages.
    pub(super) fn location(&self) -> Option<Location> {
        self.templates().chain(self.each.values()).next().map(|template| template.location)
    }
}

/// A piece of a `raw` step. Give one of `text`, `hex` and `request`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Chunk {
    pub text: Option<Template>,
    /// Bytes, as pairs of hexadecimal digits.
    pub hex: Option<String>,
    /// A request in its envelope. Within it, `<hex:ff>` stands for those bytes.
    pub request: Option<Template>,
    /// Repeats the piece.
    pub times: Option<usize>,
    /// Writes the piece in this many parts.
    pub parts: Option<usize>,
}

impl Chunk {
    pub fn unhex(digits: &str) -> Option<Vec<u8>> {
        let pair = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok().filter(|_| pair.len() == 2)?, 16).ok();
        digits.as_bytes().chunks(2).map(pair).collect()
    }
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Connect {
    /// What the client declares. All capabilities unless given.
    pub capabilities: Option<Template>,
    /// `false` leaves out `initialize` or `server/discover`.
    pub open: Option<bool>,
    /// `false` leaves out the GET stream that a legacy HTTP client keeps open.
    pub listen: Option<bool>,
    /// Over HTTP+SSE, opens no stream, so that `http` steps can address its URL. The monitors do not judge them.
    pub bare: bool,
    /// How the server's own requests are answered.
    pub input: Choice,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Mint {
    /// Laid over the claims of a good token.
    pub claims: Option<Template>,
    pub signature: Signature,
}

#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Signature {
    #[default]
    Genuine,
    /// By another key, under the genuine key's id.
    Foreign,
    /// With `alg: none`.
    None,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fetch {
    pub url: Template,
    pub query: Option<Template>,
    /// Makes it a POST of this form.
    pub form: Option<Template>,
}
