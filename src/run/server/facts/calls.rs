//! The fact `$calls`: each permitted tool called, each prompt got and each resource read, until it works.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};

use super::{derived, learning};
use crate::case::Placement;
use crate::case::template::{escaped, overlay};
use crate::generate::Choice;
use crate::peer::{Call, Connection, Log, MAX_ROUNDS, Outgoing, Sender};
use crate::run::outcome::Abort;
use crate::run::server::round::Round;
use crate::spec::Transport;
use crate::wire::{Kind, Message, path};

pub const CALLS_AT_ONCE: usize = 32;
const SLOW: Duration = Duration::from_millis(100);
/// A call that took less than this may only have waited for the many others that were sent with it.
const SURELY_SLOW_MILLIS: u64 = 1000;
/// Only the calls that were in flight with a slow one can have waited for it.
const MAX_TIMED_AGAIN: usize = CALLS_AT_ONCE;

/// Adds how each request went, without the content. One that is too slow to check is left out.
pub async fn try_each(
    mut calls: Vec<Value>,
    tools: &Value,
    completions: &Value,
    round: &Round<'_>,
    sender: &Sender,
) -> Result<Value, Abort> {
    let subject = |call: &Value| call["subject"].as_str().unwrap_or_default().to_owned();
    calls.retain(|call| !round.run.unanswerable.borrow().contains(&subject(call)));
    let connection = round.connection(Placement::Shared, sender).await?;
    let learner = RefCell::new(learning::learner(&connection, &calls, tools, completions));
    let attempts =
        stream::iter(calls).map(async |mut call| match try_one(&connection, &call["request"], sender).await {
            Ok((outcome, sent)) => {
                learning::record(&mut learner.borrow_mut(), &sent, &outcome);
                overlay(&mut call, escaped(outcome));
                Ok(Some(call))
            }
            Err(Abort::Untested(_)) => {
                learner.borrow_mut().give_up(Message(&call["request"]));
                Ok(None)
            }
            Err(abort) => Err(in_facts(&subject(&call), abort)),
        });
    let tried: Vec<_> = attempts.buffered(round.at_once(CALLS_AT_ONCE)).try_collect().await?;
    let mut tried = Vec::from_iter(tried.into_iter().flatten());
    learning::retry(&mut tried, learner.into_inner(), &connection, round, sender).await?;
    Ok(tried.into())
}

/// The slowest call that reports progress, and the slowest that does not. They are timed again, now that the server is
/// less busy: one that only seemed slow would be tested in some runs only, and would hide one that is.
pub async fn slowest(calls: &Value, round: &Round<'_>, sender: &Sender) -> Result<Value, Abort> {
    let of_kind = async |reports: bool| {
        let is_candidate = |call: &&Value| derived::is_interruptible(call) && call["progress"] == reports;
        let mut candidates = Vec::from_iter(path::items(calls).iter().filter(is_candidate));
        candidates.sort_by_key(|call| Reverse(call["millis"].as_u64()));
        for mut call in candidates.into_iter().take(MAX_TIMED_AGAIN).cloned() {
            // On a server that does one thing at a time, any call may have waited for a slow one.
            if call["millis"].as_u64() < Some(SURELY_SLOW_MILLIS) || call["overtaken"] != true {
                let connection = round.connection(Placement::Shared, sender).await?;
                let (again, _) = try_one(&connection, &call["request"], sender).await?;
                overlay(&mut call, json!({"millis": again["millis"], "overtaken": again["overtaken"]}));
            }
            if derived::is_interruptible(&call) {
                return Ok(Some(call));
            }
        }
        Ok::<_, Abort>(None)
    };
    let found: Vec<_> = stream::iter([true, false]).map(of_kind).buffered(round.at_once(2)).try_collect().await?;
    Ok(found.into_iter().flatten().collect())
}

/// How a request went, and the call of its last round.
pub async fn try_one(connection: &Arc<Connection>, request: &Value, sender: &Sender) -> Result<(Value, Call), Abort> {
    let watcher = connection.watch();
    let mut call = connection.send(as_first_tried(connection, request, sender)).await?;
    let overtaken = is_overtaken(&call, sender).await;
    call.completed().await.map_err(|cause| Abort::of_call(&call, cause))?;
    if !call.runs_a_tool() && call.may_be_slow() {
        return Err(Abort::Untested(None));
    }
    let millis = call.elapsed().as_millis() as u64;
    let progress = call.log().messages().any(|message| message.method() == Some("notifications/progress"));
    let rounds =
        call.follow_rounds(Choice::Accept, MAX_ROUNDS, sender).await.map_err(|cause| Abort::of_call(&call, cause))?;
    let asks = rounds.iter().flat_map(|round| path::members(&round["inputRequests"])).map(|(_, it)| &it["method"]);
    // Outside HTTP nothing ties a log message or a server's request to its call, so these two may overreport.
    let (log, watched) = (call.log(), watcher.log());
    let received = if connection.transport == Transport::Http { &log } else { &watched };
    let outcome = json!({
        "works": log.response().and_then(|response| response.result()).is_some_and(|result| result["isError"] != true),
        "error": log.response().and_then(|response| response.error()),
        "millis": millis,
        "overtaken": overtaken,
        "characters": log.response().and_then(|response| response.result()).map(characters),
        "progress": progress,
        "logs": received.messages().any(|message| message.method() == Some("notifications/message")),
        "requests": received.messages().any(|message| message.kind() == Kind::Request),
        "asks": Vec::from_iter(asks),
        "rounds": rounds,
    });
    drop(log);
    Ok((outcome, call))
}

/// Whether the server answers another request while this one takes its time.
async fn is_overtaken(call: &Call, sender: &Sender) -> bool {
    let is_answered = |log: &Log| log.responses > 0;
    if !call.runs_a_tool() || call.until(SLOW, is_answered).await {
        return false;
    }
    tokio::select! {
        biased;
        _ = call.until(call.connection.client.timeouts.tool(), is_answered) => false,
        alive = call.connection.barrier(sender) => alive.is_ok(),
    }
}

/// How much text a tool's result holds.
fn characters(result: &Value) -> usize {
    let texts = path::items(&result["content"]).iter().filter_map(|block| block["text"].as_str());
    texts.map(|text| text.chars().count()).sum()
}

/// Marks a request as one that many cases wait for.
pub fn in_facts(subject: &str, mut abort: Abort) -> Abort {
    if let Abort::Unanswered(unanswered) = &mut abort {
        (unanswered.in_facts, unanswered.subject) = (true, Some(subject.to_owned()));
    }
    abort
}

/// A request as it is sent for this fact.
pub fn as_first_tried(connection: &Connection, request: &Value, sender: &Sender) -> Outgoing {
    let id = sender.next_id();
    let mut meta = json!({"progressToken": format!("progress-{id}")});
    // Asked of every server, since one that logs without declaring it shows in no other way.
    if connection.revision().is_modern() {
        meta["logLevel"] = "debug".into();
    }
    Outgoing::message(connection.wrap(Some(id), escaped(request.clone()), meta), sender)
}
