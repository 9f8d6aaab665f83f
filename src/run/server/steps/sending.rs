//! The steps that send something, and follow it through its pages and rounds.

use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use bytes::Bytes;
use regex::bytes::{Captures, Regex};
use serde_json::Value;

use super::replies::Reply;
use super::state::ServerRole;
use crate::case::{Action, Chunk, Step, any_step, pattern};
use crate::peer::{Call, Connection, MAX_ROUNDS, NoResponse, Outgoing, Sender};
use crate::run::outcome::Abort;
use crate::run::server::facts::fact;
use crate::spec::{List, Transport};
use crate::wire::{MAX_MESSAGE_BYTES, path};

/// The pause between two polls where the result suggests none, and the shortest of all.
const USUAL_POLL_INTERVAL: Duration = Duration::from_millis(100);
const SHORTEST_POLL_INTERVAL: Duration = Duration::from_millis(10);

impl ServerRole<'_> {
    pub(super) async fn send(&mut self, step: &Step) -> Result<(), Abort> {
        let (connection, variables) = (self.connection(step).await?, &self.scope.variables);
        let mut outgoing = self.compose(step, &connection).await?.with_headers(variables.fill_option(&step.headers));
        outgoing.query = step.query.as_ref().map(|query| crate::oauth::params::encode_form(&variables.value(query)));
        let case = self.scope.case;
        outgoing.is_sent_once = !case.is_built_in && (case.mentions("error") || case.mentions("isError"));
        if !outgoing.is_sound() {
            self.state.round.run.allow_malformed()?;
            self.state.sent_malformed.set(true);
        }
        self.obey_poll_interval(&outgoing).await;
        if outgoing.may_call_a_tool() {
            // The call policy has to know the tools before it can allow any.
            fact("tools/list", self.state.round, &self.state.sender).await?;
        }
        self.describe(step, || outgoing.describe());
        let mut extra = Vec::new();
        let mut call = match &step.respond {
            Some(answers) => {
                let work = self.dispatch_in_turn(step, &connection, outgoing);
                let (call, requests) = connection.with_answers(self.scope.variables.value(answers), work).await;
                extra.push(("requests", requests));
                call?
            }
            None => self.dispatch(step, &connection, outgoing).await?,
        };
        extra.extend(self.follow(step, &mut call).await.map_err(|cause| Abort::of_call(&call, cause))?);
        if call.sent.is_session_end() && call.log().status().is_some_and(|status| status < 300) {
            call.connection.finished.store(true, Ordering::Relaxed);
        }
        if let Some(pause) = poll_interval(&call).filter(|_| call.sent.first().subject().is_none()) {
            self.next_poll = call.sent.first().method().map(|method| (method.to_owned(), Instant::now() + pause));
        }
        *self.state.last_sent.borrow_mut() = Some((self.last.clone(), call.evidence(None)));
        if step.name.is_some() || step.is_judged() {
            let mut reply = call.reply();
            extra.extend(call.input_responses(step.input.unwrap_or_default()).map(|answers| ("answers", answers)));
            for (key, value) in extra {
                reply[key] = value;
            }
            self.judge(step, Reply::Call(&call, reply), None)?;
        }
        if let Some(name) = &step.name {
            if step.pages {
                let unread: Vec<_> =
                    ["result", "responses"].into_iter().filter(|it| !self.scope.case.mentions(it)).collect();
                self.scope.variables.omit(name, &unread);
            }
            let refers = |step: &Step| {
                step.from.is_some()
                    || matches!(step.action, Action::Retry(_) | Action::Await(_) | Action::Cancel(_) | Action::Close(_))
            };
            if !step.pages || any_step(&self.scope.case.steps, &|_| true, &refers) {
                self.calls.insert(self.scope.variables.key(name), Rc::new(call.into()));
            }
        }
        Ok(())
    }

    pub(super) async fn await_response(&mut self, step: &Step, name: &str) -> Result<(), Abort> {
        let shared = self.call(name)?;
        let mut call = shared.lock().await;
        self.describe(step, || call.sent.describe());
        let outcome = if call.sent.is_request() { call.answered().await } else { call.acknowledged().await };
        self.tolerate(step, &call, outcome)?;
        self.judge(step, Reply::of(&call), Some(name))
    }

    async fn obey_poll_interval(&self, outgoing: &Outgoing) {
        if let Some((_, due)) = self.next_poll.as_ref().filter(|(method, _)| outgoing.first().method() == Some(method))
        {
            let limit = self.state.round.client().timeouts.tool();
            tokio::time::sleep(due.saturating_duration_since(Instant::now()).min(limit)).await;
        }
    }

    /// Polls, answers and pages as the step asks, and returns what that adds to the reply.
    async fn follow(&self, step: &Step, call: &mut Call) -> Result<Vec<(&'static str, Value)>, NoResponse> {
        let (variables, sender, mut extra) = (&self.scope.variables, &self.state.sender, Vec::new());
        if let Some(wanted) = &step.until {
            poll(call, &variables.fill(&wanted.0), sender).await?;
        }
        if let Some(choice) = step.input.filter(|_| step.params.is_none()) {
            let most = step.rounds.as_ref().and_then(|rounds| variables.value(rounds).as_u64());
            let rounds = call.follow_rounds(choice, most.map_or(MAX_ROUNDS, |most| most as usize), sender).await?;
            extra.push(("rounds", rounds.into()));
        }
        if step.pages {
            let pages = call.follow_pages(sender).await?;
            // These would be further copies of a list that may be large.
            let case = self.scope.case;
            extra.extend(case.mentions("pages").then(|| ("pages", pages.clone().into())));
            let items = call.items(pages);
            let list = call.sent.first().method().and_then(List::of);
            let names = items.iter().map(|item| item[list.map_or("name", |list| list.identity)].clone()).collect();
            extra.push(("names", names));
            extra.extend(case.mentions("items").then(|| ("items", items.into())));
        }
        Ok(extra)
    }

    async fn compose(&self, step: &Step, connection: &Connection) -> Result<Outgoing, Abort> {
        let (sender, variables) = (&self.state.sender, &self.scope.variables);
        let request = |template| connection.wrap(Some(sender.next_id()), template, variables.fill_option(&step.meta));
        let message = match &step.action {
            Action::Request(template) => request(variables.fill(template)),
            Action::Notify(template) => {
                connection.wrap(None, variables.fill(template), variables.fill_option(&step.meta))
            }
            Action::Batch(templates) => path::items(&variables.fill(templates)).iter().cloned().map(request).collect(),
            Action::Retry(name) => {
                let mut template = self.call(name)?.lock().await.retry(step.input.unwrap_or_default());
                for (key, value) in path::members(&variables.fill_option(&step.params)) {
                    template["params"][key] = value.clone();
                }
                request(template)
            }
            Action::Raw(chunks) => {
                let chunks = chunks.iter().map(|chunk| self.bytes(chunk, &request)).collect::<Result<Vec<_>, _>>()?;
                return Ok(Outgoing::raw(chunks.concat(), connection.transport, sender));
            }
            Action::Http(verb) if connection.transport == Transport::Http => {
                return Ok(Outgoing::bare(verb.parse().map_err(Abort::untested)?, sender));
            }
            _ => return Err(Abort::Skipped("only for Streamable HTTP".to_owned())),
        };
        Ok(Outgoing::message(message, sender))
    }

    fn bytes(&self, chunk: &Chunk, request: &dyn Fn(Value) -> Value) -> Result<Vec<Bytes>, Abort> {
        static HEX: LazyLock<Regex> = LazyLock::new(|| Regex::new("<hex:((?:[0-9a-fA-F]{2})+)>").unwrap());
        let unhex = |found: &Captures| Chunk::unhex(&String::from_utf8_lossy(&found[1])).unwrap_or_default();
        let variables = &self.scope.variables;
        let mut piece = chunk.text.as_ref().map(|text| variables.text(text).into_bytes()).unwrap_or_default();
        piece.extend(chunk.hex.as_deref().and_then(Chunk::unhex).unwrap_or_default());
        if let Some(template) = &chunk.request {
            piece.extend_from_slice(&HEX.replace_all(request(variables.fill(template)).to_string().as_bytes(), unhex));
        }
        let times = chunk.times.unwrap_or(1);
        if piece.len().saturating_mul(times) > MAX_MESSAGE_BYTES {
            return Err(Abort::untested(NoResponse::Oversized));
        }
        let whole = Bytes::from(piece.repeat(times));
        let size = whole.len().div_ceil(chunk.parts.unwrap_or(1).max(1)).max(1);
        Ok(whole.chunks(size).map(|part| whole.slice_ref(part)).collect())
    }

    /// Sends, and waits for whatever the server must answer.
    async fn dispatch(&self, step: &Step, connection: &Arc<Connection>, outgoing: Outgoing) -> Result<Call, Abort> {
        let (over_http, is_request) = (connection.transport == Transport::Http, outgoing.is_request());
        let may_go_unanswered = match is_request {
            true => step.optional && step.respond.is_none(),
            false => step.is_judged() || !outgoing.is_sound(),
        };
        if may_go_unanswered && !over_http && !step.background {
            let (call, alive) = connection.probe(outgoing, &self.state.sender).await?;
            alive.map_err(|cause| Abort::no_response(&call, cause, self.last.clone()))?;
            return Ok(call);
        }
        let mut call = connection.send(outgoing).await?;
        // A case that sets its own limit knows that the request is no slow one.
        if let Some(limit) = step.within.map(|span| span.0).filter(|_| is_request && !step.background)
            && !call.until(limit, |log| log.responses > 0).await
            && !connection.was_paused_within(limit)
        {
            return Err(Abort::unanswered(&call, NoResponse::Silent(limit), self.last.clone()));
        }
        let outcome = match (is_request, over_http) {
            (true, _) if !step.background => call.answered().await,
            (false, true) if call.sent.is_stream_request() => call.opened().await,
            (false, true) if !step.background => call.acknowledged().await,
            _ => Ok(()),
        };
        self.tolerate(step, &call, outcome)?;
        Ok(call)
    }

    /// Steps that take turns would each wait in vain for a server that is stuck, so only the first does.
    async fn dispatch_in_turn(&self, step: &Step, connection: &Arc<Connection>, out: Outgoing) -> Result<Call, Abort> {
        if connection.tool_timed_out.load(Ordering::Relaxed) {
            return Err(Abort::Untested(None));
        }
        let call = self.dispatch(step, connection, out).await?;
        connection.tool_timed_out.fetch_or(call.log().responses == 0, Ordering::Relaxed);
        Ok(call)
    }

    /// An HTTP error without a JSON-RPC body counts as an answer, if the step has a way to judge it.
    fn tolerate(&self, step: &Step, call: &Call, outcome: Result<(), NoResponse>) -> Result<(), Abort> {
        match outcome {
            Ok(()) => Ok(()),
            Err(NoResponse::Empty(_) | NoResponse::Silent(_)) if step.optional => Ok(()),
            Err(NoResponse::Empty(300..)) if step.is_judged() || step.name.is_some() => Ok(()),
            Err(NoResponse::Empty(status @ 300..500)) => {
                Err(Abort::untested(format!("the server refused it with HTTP {status}")))
            }
            Err(cause) => Err(Abort::no_response(call, cause, self.last.clone())),
        }
    }
}

/// Leaves the call at the first reply that matches, or at the last one that there was time for.
async fn poll(call: &mut Call, wanted: &Value, sender: &Sender) -> Result<(), NoResponse> {
    let (began, limit) = (Instant::now(), call.connection.client.timeouts.tool());
    while call.log().response().is_some_and(|it| it.result().is_some()) && !pattern::matches(wanted, &call.reply()) {
        let pause = poll_interval(call).unwrap_or(USUAL_POLL_INTERVAL).max(SHORTEST_POLL_INTERVAL);
        if pause > limit.saturating_sub(began.elapsed()) {
            break;
        }
        tokio::time::sleep(pause).await;
        call.continue_with(call.again([]), sender).await?;
    }
    Ok(())
}

/// The pause that a result asks for before the same is asked again.
fn poll_interval(call: &Call) -> Option<Duration> {
    let mut keys = crate::extension::definitions().flat_map(|extension| extension.poll_intervals);
    keys.find_map(|key| call.result(key)?.as_u64()).map(Duration::from_millis)
}
