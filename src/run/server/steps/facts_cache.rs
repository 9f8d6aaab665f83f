//! The facts about a server that cases draw on, each gathered once, when a case first needs it.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use futures_util::future::{LocalBoxFuture, try_join_all};
use futures_util::{FutureExt, StreamExt, TryStreamExt, stream};
use serde_json::{Map, Value, json};
use tokio::sync::OnceCell;

use super::facts::{completions, samples, slowest, with_arguments, with_expansions, with_prompt_arguments};
use super::sending::{MAX_ROUNDS, ask, follow_pages, follow_rounds, items};
use super::{Stop, authorization};
use crate::case::Lane;
use crate::case::template::{escaped, overlay};
use crate::generate::Choice;
use crate::peer::{Connection, Origin, Outgoing};
use crate::run::server::round::Round;
use crate::spec::{LISTS, List};
use crate::wire::Kind;

/// How many tools, prompts, resources and templates are exercised, of each kind. All are listed and inspected.
const MAX_EXERCISED: usize = 200;
const TRIALS_AT_ONCE: usize = 32;

type Fact = Result<Rc<Value>, Stop>;

#[derive(Default)]
pub struct Survey {
    facts: RefCell<HashMap<&'static str, Rc<OnceCell<Fact>>>>,
    /// Requests that have been shown to go unanswered, and are not sent again.
    shunned: RefCell<HashSet<String>>,
}

impl Survey {
    /// Lets the next round try again what this one could not gather.
    pub fn forget_failures(&self) {
        self.facts.borrow_mut().retain(|_, fact| matches!(fact.get(), Some(Ok(_))));
    }

    pub fn shun(&self, subject: &str) {
        self.shunned.borrow_mut().insert(subject.to_owned());
    }

    pub fn fact<'a>(&'a self, name: &'static str, round: &'a Round, origin: &'a Origin) -> LocalBoxFuture<'a, Fact> {
        let cell = Rc::clone(self.facts.borrow_mut().entry(name).or_default());
        let gather = move || self.gather(name, round, origin).map(|fact| fact.map(Rc::new)).boxed_local();
        async move { cell.get_or_init(gather).await.clone() }.boxed_local()
    }

    async fn gather(&self, name: &'static str, round: &Round<'_>, origin: &Origin) -> Result<Value, Stop> {
        let examination = round.examination;
        let listed = async |list: &List| -> Result<Vec<Value>, Stop> {
            Ok(self.fact(list.method, round, origin).await?["items"].as_array().cloned().unwrap_or_default())
        };
        Ok(match name {
            "revision" => json!(examination.revision),
            "transport" => json!(round.host.address.transport()),
            "local" => json!(round.host.address.is_local()),
            "listens" => {
                let everywhere = round.host.address.listens_everywhere();
                json!(everywhere.map(|everywhere| if everywhere { "every interface" } else { "loopback" }))
            }
            "ping" => json!(examination.revision.liveness_method()),
            "opening" => examination.opening.clone(),
            "capabilities" => examination.opening["capabilities"].clone(),
            "lists" => {
                let declared = LISTS.iter().filter(|list| examination.declares(list.capability));
                let lists = try_join_all(declared.map(|list| self.fact(list.method, round, origin))).await?;
                lists.into_iter().filter(|list| list.is_object()).map(Rc::unwrap_or_clone).collect()
            }
            "tools" => listed(&LISTS[0]).await?.into(),
            "callable" => {
                let triggers = round.changes(origin).await?;
                let callable = |tool: &Value| {
                    tool["name"].as_str().is_some_and(|name| {
                        examination.client.guard.permits(name)
                            && !triggers.iter().any(|change| change.tool() == Some(name))
                    })
                };
                listed(&LISTS[0]).await?.into_iter().filter(callable).take(MAX_EXERCISED).map(with_arguments).collect()
            }
            "prompts" => listed(&LISTS[1]).await?.into_iter().take(MAX_EXERCISED).map(with_prompt_arguments).collect(),
            "resources" => listed(&LISTS[2]).await?.into_iter().take(MAX_EXERCISED).collect(),
            "templates" => listed(&LISTS[3]).await?.into_iter().take(MAX_EXERCISED).map(with_expansions).collect(),
            "changes" => {
                let changes = round.changes(origin).await?.into_iter();
                changes
                    .map(|change| json!({"subject": change.what, "what": change.what, "list": change.is_list()}))
                    .collect()
            }
            "completions" => {
                let (prompts, templates) = (self.fact("prompts", round, origin), self.fact("templates", round, origin));
                completions(&*prompts.await?, &*templates.await?)
            }
            "samples" => {
                let facts = try_join_all(["lists", "calls", "completions"].map(|name| self.fact(name, round, origin)));
                let [lists, calls, completions] = &facts.await?[..] else { unreachable!("three facts") };
                samples(lists, calls, completions.get(0).filter(|_| examination.declares("completions")))
            }
            "slowest" => slowest(&*self.fact("calls", round, origin).await?),
            "auth" => authorization::protection(round).await?,
            "issuers" => authorization::issuers(round).await?,
            "login" => authorization::login(round),
            "calls" => self.try_everything(round, origin).await?,
            "tasks" => super::tasks::makers(&*self.fact("callable", round, origin).await?, round, origin).await?,
            method => self.list(List::of(method).expect("the remaining facts are lists"), round, origin).await?,
        })
    }

    async fn list(&self, list: &List, round: &Round<'_>, origin: &Origin) -> Result<Value, Stop> {
        if !round.examination.declares(list.capability) || self.shunned.borrow().contains(list.method) {
            return Ok(Value::Null);
        }
        let connection = round.lane(Lane::Shared, origin).await?;
        let walk = async {
            let mut call = ask(&connection, connection.request(json!({"method": list.method}), origin)).await?;
            Ok((follow_pages(&mut call, origin).await?, call))
        };
        let (pages, call) = walk.await.map_err(|stop| blamed_on(list.method, stop))?;
        let (items, mut fact) = (items(&call, &pages), json!(list));
        if list.key == "tools" {
            connection.client.guard.learn(connection.revision(), &items);
        }
        fact["cursors"] = pages.iter().filter_map(|page| page.get("nextCursor")).cloned().collect();
        fact["works"] = (!pages.is_empty()).into();
        fact["items"] = items.into();
        Ok(fact)
    }

    /// Calls each permitted tool, gets each prompt and reads each resource, once, as the most capable client.
    async fn try_everything(&self, round: &Round<'_>, origin: &Origin) -> Result<Value, Stop> {
        let kinds = ["callable", "prompts", "resources", "templates"];
        let mut requests = Vec::new();
        for (kind, fact) in kinds.iter().zip(try_join_all(kinds.map(|kind| self.fact(kind, round, origin))).await?) {
            for item in fact.as_array().into_iter().flatten() {
                let named = json!({"name": item["name"], "arguments": item["example"]});
                let (method, subject, params) = match *kind {
                    "callable" if item["example"].is_object() => ("tools/call", &item["name"], named),
                    "prompts" => ("prompts/get", &item["name"], named),
                    "resources" => ("resources/read", &item["uri"], json!({"uri": item["uri"]})),
                    "templates" => ("resources/read", &item["example"], json!({"uri": item["example"]})),
                    _ => continue,
                };
                if subject.as_str().is_some_and(|subject| !self.shunned.borrow().contains(subject)) {
                    let request = json!({"method": method, "params": params});
                    requests.push(json!({"subject": subject, "method": method, "request": request, "item": item}));
                }
            }
        }
        let connection = round.lane(Lane::Shared, origin).await?;
        // Asked of every server, since one that logs without declaring it shows in no other way.
        let logs = connection.revision().is_modern();
        let trials = stream::iter(requests).map(|request| trial(&connection, request, logs, origin));
        let tried: Vec<_> = trials.buffered(round.width(TRIALS_AT_ONCE)).try_collect().await?;
        Ok(tried.into_iter().flatten().collect())
    }
}

/// Adds how the request went, without the content. One that is too slow to check is left out.
async fn trial(
    connection: &Arc<Connection>,
    mut call: Value,
    logs: bool,
    origin: &Origin,
) -> Result<Option<Value>, Stop> {
    let id = origin.next_id();
    let mut meta = json!({"progressToken": format!("progress-{id}")});
    if logs {
        meta["logLevel"] = "debug".into();
    }
    let request = Outgoing::message(connection.wrap(Some(id), escaped(call["request"].clone()), meta), origin);
    let watcher = connection.watch();
    let attempt = async {
        let mut sent = ask(connection, request).await?;
        let millis = sent.elapsed().as_millis() as u64;
        let progress = sent.log().messages().any(|message| message.method() == Some("notifications/progress"));
        let rounds = follow_rounds(&mut sent, Choice::Accept, MAX_ROUNDS, origin).await?;
        let requests = rounds.iter().filter_map(|round| round["inputRequests"].as_object()).flat_map(Map::values);
        let asks: Vec<_> = requests.map(|request| &request["method"]).collect();
        // Outside HTTP nothing ties a log message or a server's request to its call, so these two may overreport.
        let (log, watched) = (sent.log(), watcher.log());
        let heard = if connection.transport == crate::spec::Transport::Http { &log } else { &watched };
        let logged = heard.messages().any(|m| m.method() == Some("notifications/message"));
        let result = log.response().and_then(|response| response.result());
        Ok(json!({
            "works": result.is_some_and(|result| result["isError"] != true),
            "error": log.response().and_then(|response| response.error()),
            "millis": millis,
            "progress": progress,
            "logs": logged,
            "requests": heard.messages().any(|message| message.kind() == Kind::Request),
            "asks": asks,
            "rounds": rounds,
        }))
    };
    match attempt.await {
        Ok(outcome) => overlay(&mut call, escaped(outcome)),
        Err(Stop::Untested(_)) => return Ok(None),
        Err(stop) => return Err(blamed_on(call["subject"].as_str().unwrap_or_default(), stop)),
    }
    Ok(Some(call))
}

fn blamed_on(subject: &str, mut stop: Stop) -> Stop {
    if let Stop::Disrupted(disruption) = &mut stop {
        (disruption.in_survey, disruption.subject) = (true, Some(subject.to_owned()));
    }
    stop
}
