//! The steps that send something, and follow it through its pages and rounds.

use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use bytes::Bytes;
use regex::bytes::{Captures, Regex};
use serde_json::{Value, json};

use super::Stop;
use super::judge::Seen;
use super::state::Scene;
use crate::case::template::{ABSENT, escaped};
use crate::case::{Action, Chunk, Step, pattern};
use crate::generate::{self, Choice};
use crate::peer::{Call, Connection, MAX_PAGES, NoResponse, Origin, Outgoing};
use crate::spec::{List, Transport};
use crate::wire::MAX_MESSAGE_BYTES;

pub(super) const MAX_ROUNDS: usize = 10;
/// The pause between two polls of a task that suggests none, and the shortest of all.
const USUAL_POLL_MS: u64 = 100;
const SHORTEST_POLL_MS: u64 = 10;

impl Scene<'_> {
    pub(super) async fn send(&mut self, step: &Step, action: Action<'_>) -> Result<(), Stop> {
        let origin = &self.stage.origin;
        let mut extra = Vec::new();
        let mut call = if let Action::Await(name) = action {
            let held = self.held(name)?;
            let mut call = held.lock().await;
            self.last = self.describe(step, || call.sent.describe());
            let outcome = if call.sent.is_request() { call.answered().await } else { call.acknowledged().await };
            self.tolerate(step, &call, outcome)?;
            return self.conclude(step, Seen::of(&call), Some(name));
        } else {
            let connection = self.connection(step).await?;
            let mut outgoing =
                self.compose(step, action, &connection).await?.with_headers(self.fill_option(&step.headers));
            outgoing.query = step.query.as_ref().map(|query| crate::oauth::params::encode_form(&self.value(query)));
            if outgoing.may_call_a_tool() {
                // The call policy has to know the tools before it can allow any.
                self.learn("tools").await?;
            }
            self.last = self.describe(step, || outgoing.describe());
            match &step.respond {
                Some(answers) => {
                    let work = self.dispatch_in_turn(step, &connection, outgoing);
                    let (call, requests) = connection.scripted(self.value(answers), work).await;
                    extra.push(("requests", requests));
                    call?
                }
                None => self.dispatch(step, &connection, outgoing).await?,
            }
        };

        if let Some(wanted) = &step.until {
            poll(&mut call, &self.fill(&wanted.0), origin).await?;
        }
        if let Some(choice) = step.input.filter(|_| !matches!(action, Action::Retry(_)) || step.params.is_none()) {
            let most = step.rounds.as_ref().and_then(|rounds| self.value(rounds).as_u64());
            let most = most.map_or(MAX_ROUNDS, |most| most as usize);
            extra.push(("rounds", follow_rounds(&mut call, choice, most, origin).await?.into()));
        }
        if step.pages {
            let pages = follow_pages(&mut call, origin).await?;
            let (items, list) = (items(&call, &pages), call.sent.first().method().and_then(List::of));
            let names = items.iter().map(|item| item[list.map_or("name", |list| list.identity)].clone()).collect();
            extra.extend([("names", names), ("items", items.into()), ("pages", pages.into())]);
        }
        if call.sent.is_session_end() && call.log().status().is_some_and(|status| status < 300) {
            call.connection.finished.store(true, Ordering::Relaxed);
        }
        self.stage.played.borrow_mut().last = Some((self.last.clone(), call.evidence(None)));
        if step.name.is_some() || step.given.is_some() || step.expect.is_some() || step.should.is_some() {
            let mut reply = call.reply();
            extra.extend(answers(&call, step.input.unwrap_or_default()).map(|answers| ("answers", answers)));
            extra.into_iter().for_each(|(key, value)| reply[key] = value);
            self.conclude(step, Seen::Reply(&call, reply), None)?;
        }
        self.calls.extend(step.name.clone().map(|name| (name, Rc::new(call.into()))));
        Ok(())
    }

    async fn compose(&self, step: &Step, action: Action<'_>, connection: &Connection) -> Result<Outgoing, Stop> {
        let origin = &self.stage.origin;
        let request = |template| connection.wrap(Some(origin.next_id()), template, self.fill_option(&step.meta));
        let message = match action {
            Action::Request(template) => request(self.fill(template)),
            Action::Notify(template) => connection.wrap(None, self.fill(template), self.fill_option(&step.meta)),
            Action::Batch(templates) => {
                self.fill(templates).as_array().into_iter().flatten().cloned().map(request).collect()
            }
            Action::Retry(name) => {
                let held = self.held(name)?;
                let mut template = retry(&*held.lock().await, step.input.unwrap_or_default());
                if let Value::Object(changes) = self.fill_option(&step.params) {
                    changes.into_iter().for_each(|(key, value)| template["params"][key] = value);
                }
                request(template)
            }
            Action::Raw(chunks) => {
                let chunks = chunks.iter().map(|chunk| self.bytes(chunk, &request)).collect::<Result<Vec<_>, _>>()?;
                return Ok(Outgoing::raw(chunks.concat(), connection.transport, origin));
            }
            Action::Http(verb) if connection.transport == Transport::Http => {
                return Ok(Outgoing::bare(verb.parse().map_err(Stop::untested)?, origin));
            }
            _ => return Err(Stop::Skipped("only for Streamable HTTP".to_owned())),
        };
        Ok(Outgoing::message(message, origin))
    }

    fn bytes(&self, chunk: &Chunk, request: &dyn Fn(Value) -> Value) -> Result<Vec<Bytes>, Stop> {
        static HEX: LazyLock<Regex> = LazyLock::new(|| Regex::new("<hex:((?:[0-9a-fA-F]{2})+)>").unwrap());
        let unhex = |found: &Captures| Chunk::unhex(&String::from_utf8_lossy(&found[1])).unwrap_or_default();
        let mut piece = chunk.text.as_ref().map(|text| self.text(text).into_bytes()).unwrap_or_default();
        piece.extend(chunk.hex.as_deref().and_then(Chunk::unhex).unwrap_or_default());
        if let Some(template) = &chunk.request {
            piece.extend_from_slice(&HEX.replace_all(request(self.fill(template)).to_string().as_bytes(), unhex));
        }
        let times = chunk.times.unwrap_or(1);
        if piece.len().saturating_mul(times) > MAX_MESSAGE_BYTES {
            return Err(Stop::untested(NoResponse::Oversized));
        }
        let whole = Bytes::from(piece.repeat(times));
        let size = whole.len().div_ceil(chunk.parts.unwrap_or(1).max(1)).max(1);
        Ok(whole.chunks(size).map(|part| whole.slice_ref(part)).collect())
    }

    /// Sends, and waits for as much as the sender is entitled to.
    async fn dispatch(&self, step: &Step, connection: &Arc<Connection>, outgoing: Outgoing) -> Result<Call, Stop> {
        let (over_http, is_request) = (connection.transport == Transport::Http, outgoing.is_request());
        let judged = step.given.is_some() || step.expect.is_some() || step.should.is_some();
        let probes = !over_http
            && !step.background
            && if is_request { step.optional && step.respond.is_none() } else { judged || !outgoing.is_sound() };
        let (call, outcome) = if probes {
            let (call, alive) = connection.probe(outgoing, &self.stage.origin).await?;
            alive.map_err(|lapse| Stop::of_lapse(&call, lapse, self.last.clone()))?;
            (call, Ok(()))
        } else {
            let mut call = connection.send(outgoing).await?;
            // A case that sets its own limit knows that the request is no slow one.
            if let Some(limit) = step.within.map(|span| span.0).filter(|_| is_request && !step.background)
                && !call.until(limit, |log| log.responses > 0).await
            {
                return Err(Stop::disrupted(&call, NoResponse::Silent(limit), self.last.clone()));
            }
            let outcome = match (is_request, over_http) {
                (true, _) if !step.background => call.answered().await,
                (false, true) if call.sent.is_stream_request() => call.opened().await,
                (false, true) if !step.background => call.acknowledged().await,
                _ => Ok(()),
            };
            (call, outcome)
        };
        self.tolerate(step, &call, outcome)?;
        Ok(call)
    }

    /// Steps that take turns would each wait in vain for a server that is stuck, so only the first does.
    async fn dispatch_in_turn(&self, step: &Step, connection: &Arc<Connection>, out: Outgoing) -> Result<Call, Stop> {
        if connection.overran.load(Ordering::Relaxed) {
            return Err(Stop::Untested(None));
        }
        let call = self.dispatch(step, connection, out).await?;
        connection.overran.fetch_or(call.log().responses == 0, Ordering::Relaxed);
        Ok(call)
    }

    /// An HTTP error without a JSON-RPC body is an answer of sorts, if the step has a way to judge it.
    fn tolerate(&self, step: &Step, call: &Call, outcome: Result<(), NoResponse>) -> Result<(), Stop> {
        let judged = step.given.is_some() || step.expect.is_some() || step.should.is_some() || step.name.is_some();
        match outcome {
            Ok(()) => Ok(()),
            Err(NoResponse::Empty(_) | NoResponse::Silent(_)) if step.optional => Ok(()),
            Err(NoResponse::Empty(300..)) if judged => Ok(()),
            Err(NoResponse::Empty(status @ 300..500)) => {
                Err(Stop::untested(format!("the server refused it with HTTP {status}")))
            }
            Err(lapse) => Err(Stop::of_lapse(call, lapse, self.last.clone())),
        }
    }
}

/// Sends a request of the runner's own making, and waits for its response.
pub(super) async fn ask(connection: &Arc<Connection>, outgoing: Outgoing) -> Result<Call, Stop> {
    let mut call = connection.send(outgoing).await?;
    match call.answered().await {
        Ok(()) | Err(NoResponse::Empty(300..500)) => Ok(call),
        Err(lapse) => Err(Stop::of_lapse(&call, lapse, call.sent.describe())),
    }
}

/// The same request again under a new id, with changes to its parameters.
fn again(call: &Call, changes: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let sent = call.sent.first();
    let mut params = escaped(if sent.params().is_object() { sent.params().clone() } else { json!({}) });
    changes.into_iter().for_each(|(key, value)| params[key] = value);
    json!({"method": escaped(sent.0["method"].clone()), "params": params})
}

async fn resend(call: &Call, template: Value, origin: &Origin) -> Result<Call, Stop> {
    let outgoing = call.connection.request(template, origin).with_headers(call.sent.headers.clone());
    ask(&call.connection, outgoing).await
}

fn result(call: &Call, key: &str) -> Option<Value> {
    call.log().response()?.result()?.get(key).cloned()
}

/// The client's answers to an `input_required` result.
fn answers(call: &Call, choice: Choice) -> Option<Value> {
    let Value::Object(requests) = result(call, "inputRequests")? else { return None };
    let answer = |(key, request)| Some((key, generate::answer(&request, choice, call.connection.revision())?));
    Some(requests.into_iter().filter_map(answer).collect())
}

fn retry(call: &Call, choice: Choice) -> Value {
    let given = |value: Option<Value>| value.map_or(ABSENT.into(), escaped);
    again(
        call,
        [("inputResponses", given(answers(call, choice))), ("requestState", given(result(call, "requestState")))],
    )
}

/// Answers until the request completes, and returns the `input_required` results on the way.
pub(super) async fn follow_rounds(
    call: &mut Call,
    choice: Choice,
    most: usize,
    origin: &Origin,
) -> Result<Vec<Value>, Stop> {
    let mut rounds = Vec::new();
    while result(call, "resultType").is_some_and(|kind| kind == "input_required") && rounds.len() < most {
        rounds.extend(call.log().response().and_then(|response| response.result().cloned()));
        *call = resend(call, retry(call, choice), origin).await?;
    }
    Ok(rounds)
}

/// Leaves the call at the first reply that matches, or at the last one that there was time for.
async fn poll(call: &mut Call, wanted: &Value, origin: &Origin) -> Result<(), Stop> {
    let (began, limit) = (Instant::now(), call.connection.client.timeouts.tool());
    while call.log().response().is_some_and(|r| r.result().is_some()) && !pattern::matches(wanted, &call.reply()) {
        let suggested = ["pollIntervalMs", "pollInterval"].iter().find_map(|key| result(call, key)?.as_u64());
        let pause = Duration::from_millis(suggested.unwrap_or(USUAL_POLL_MS).max(SHORTEST_POLL_MS));
        if pause > limit.saturating_sub(began.elapsed()) {
            break;
        }
        tokio::time::sleep(pause).await;
        *call = resend(call, again(call, []), origin).await?;
    }
    Ok(())
}

/// Returns each page's result, and leaves the call at the last page. A cursor that repeats ends the walk.
pub(super) async fn follow_pages(call: &mut Call, origin: &Origin) -> Result<Vec<Value>, Stop> {
    let (mut pages, mut cursors) = (Vec::new(), std::collections::HashSet::new());
    loop {
        pages.extend(call.log().response().and_then(|response| response.result().cloned()));
        let Some(cursor) =
            result(call, "nextCursor").filter(|cursor| cursor.is_string() && cursors.insert(cursor.clone()))
        else {
            return Ok(pages);
        };
        if pages.len() >= MAX_PAGES {
            return Err(Stop::untested(format!("a list has more than mcproof's limit of {MAX_PAGES} pages")));
        }
        *call = resend(call, again(call, [("cursor", escaped(cursor))]), origin).await?;
    }
}

pub(super) fn items(call: &Call, pages: &[Value]) -> Vec<Value> {
    let method = call.sent.first().method().unwrap_or_default();
    let key = List::of(method).map_or(method.split('/').next().unwrap_or_default(), |list| list.key);
    pages.iter().filter_map(|page| page[key].as_array()).flatten().cloned().collect()
}
