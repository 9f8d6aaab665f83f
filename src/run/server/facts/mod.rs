//! The facts about a server that cases draw on, each gathered once, when a case first needs it.

pub(super) mod authorization;
mod calls;
pub mod derived;
mod leaks;
mod learning;

use std::rc::Rc;

use futures_util::FutureExt;
use futures_util::future::{LocalBoxFuture, try_join_all};
use serde_json::{Value, json};

use super::revision::Fact;
use super::round::Round;
use crate::case::Placement;
use crate::extension;
use crate::peer::{Sender, fixtures};
use crate::run::options::{Cause, Change};
use crate::run::outcome::Abort;
use crate::spec::{LISTS, List, code};
use crate::verdict::LeftAlone;
use crate::wire::{Event, Message, path};
pub(super) use calls::as_first_tried;

/// How many tools, prompts, resources and templates are exercised, of each kind. All are listed and inspected.
const MAX_EXERCISED: usize = 200;

/// How an extension gathers a fact.
pub type Gather = for<'a> fn(&'a Round, &'a Sender) -> LocalBoxFuture<'a, Result<Value, Abort>>;

/// Besides the variables of cases, the method of each list names a fact.
pub fn fact<'a>(name: &'static str, round: &'a Round, sender: &'a Sender) -> LocalBoxFuture<'a, Fact> {
    if name == "tools" {
        return items(&LISTS[0], round, sender).boxed_local();
    }
    let cell = Rc::clone(round.run.facts.borrow_mut().entry(name).or_default());
    let gather = move || gather(name, round, sender).map(|fact| fact.map(Rc::new)).boxed_local();
    async move { cell.get_or_init(gather).await.clone() }.boxed_local()
}

async fn items(list: &List, round: &Round<'_>, sender: &Sender) -> Fact {
    fact(list.method, round, sender).await?;
    Ok(round.run.listed.borrow().get(list.method).cloned().unwrap_or_else(|| Rc::new(json!([]))))
}

async fn gather(name: &'static str, round: &Round<'_>, sender: &Sender) -> Result<Value, Abort> {
    let (run, address, other) = (round.run, &round.host.address, |name| fact(name, round, sender));
    let listed = async |list: &List| -> Result<Vec<Value>, Abort> {
        Ok(path::items(&*items(list, round, sender).await?).iter().take(MAX_EXERCISED).cloned().collect())
    };
    let [tools, prompts, resources, templates] = &LISTS;
    Ok(match name {
        "revision" => json!(round.revision()),
        "spoken" => json!(*run.shared.spoken.borrow()),
        "transport" => json!(address.transport()),
        "local" => json!(address.is_local()),
        "listens" => json!(round.host.listens_everywhere().map(|all| if all { "every interface" } else { "loopback" })),
        "ping" => json!(run.plain_method.get()),
        "opening" => run.opening.clone(),
        "capabilities" => run.opening["capabilities"].clone(),
        "lists" => {
            let lists = try_join_all(LISTS.iter().map(|list| other(list.method))).await?;
            lists.into_iter().filter(|list| list.is_object()).map(Rc::unwrap_or_clone).collect()
        }
        "callable" => {
            let changes = changes(round, sender).await?;
            let is_callable =
                |name: &str| round.client().guard.chooses(name) && changes.iter().all(|it| it.tool() != Some(name));
            let all = items(tools, round, sender).await?;
            let callable = path::items(&all).iter().filter(|it| it["name"].as_str().is_some_and(is_callable));
            let omitted: &[&str] = if run.shared.has_own_cases { &[] } else { &["inputSchema", "outputSchema"] };
            let name = |tool: &Value| tool["name"].as_str().unwrap_or_default().to_owned();
            let given = |tool: &Value| round.client().given.arguments_of(&name(tool));
            let exercised = callable.clone().take(MAX_EXERCISED);
            let exercised = Vec::from_iter(exercised.map(|tool| derived::with_arguments(tool, omitted, &given(tool))));
            let unfit = exercised.iter().filter(|tool| !tool["example"].is_object());
            let mut passed_over = round.client().passed_over.lock().unwrap();
            passed_over.extend(unfit.map(|tool| (name(tool), LeftAlone::NoArguments)));
            passed_over.extend(callable.skip(MAX_EXERCISED).map(|tool| (name(tool), LeftAlone::OverLimit)));
            exercised.into()
        }
        "prompts" => listed(prompts).await?.into_iter().map(derived::with_prompt_arguments).collect(),
        "resources" => listed(resources).await?.into(),
        "templates" => listed(templates).await?.into_iter().map(derived::with_expansions).collect(),
        "changes" => {
            let describe =
                |change: Change| json!({"subject": change.what, "what": change.what, "list": change.is_list()});
            changes(round, sender).await?.into_iter().map(describe).collect()
        }
        "fixtures" => {
            let lists = try_join_all(LISTS.iter().map(|list| items(list, round, sender))).await?;
            let names =
                |at: usize| path::items(&lists[at]).iter().filter_map(move |it| it[LISTS[at].identity].as_str());
            fixtures::recognise_all(names(0), (1..LISTS.len()).flat_map(names)).into()
        }
        "completions" => derived::completions(&*other("prompts").await?, &*other("templates").await?),
        "samples" => {
            let (lists, calls, completions) = tokio::try_join!(other("lists"), other("calls"), other("completions"))?;
            derived::samples(&lists, &calls, completions.get(0).filter(|_| run.declares("completions")))
        }
        "slowest" => calls::slowest(&*other("calls").await?, round, sender).await?,
        "rounds" => derived::rounds(&*other("calls").await?),
        "asking" => derived::asking(&*other("calls").await?),
        "leaks" => leaks::gather(round, sender).await?,
        "auth" => authorization::protection(round).await?,
        "issuers" => authorization::issuers(round).await?,
        "login" => authorization::login(round),
        "calls" => {
            let needed = ["callable", "prompts", "resources", "templates", "tools", "completions"];
            let items = try_join_all(needed.map(other)).await?;
            let requests = derived::requests(&items[0], &items[1], &items[2], &items[3]);
            let completions = if run.declares("completions") { &items[5] } else { &Value::Null };
            calls::try_each(requests, &items[4], completions, round, sender).await?
        }
        _ if let Some(list) = List::of(name) => gather_list(list, round, sender).await?,
        _ => {
            let mut of_extensions = extension::definitions().flat_map(|extension| extension.facts);
            of_extensions.find(|(other, _)| *other == name).expect("the linter knows the facts").1(round, sender)
                .await?
        }
    })
}

async fn gather_list(list: &List, round: &Round<'_>, sender: &Sender) -> Result<Value, Abort> {
    if !round.run.declares(list.capability) || round.run.unanswerable.borrow().contains(list.method) {
        return Ok(Value::Null);
    }
    let connection = round.connection(Placement::Shared, sender).await?;
    let mut call = connection.send(connection.request(json!({"method": list.method}), sender)).await?;
    let pages = async {
        call.completed().await?;
        call.follow_pages(sender).await
    };
    let pages = pages.await.map_err(|cause| calls::in_facts(list.method, Abort::of_call(&call, cause)))?;
    let mut fact = json!(list);
    fact["cursors"] = pages.iter().filter_map(|page| page.get("nextCursor")).cloned().collect();
    fact["works"] = (!pages.is_empty()).into();
    // Not every server with resources has templates.
    let is_complete = |last: Message| {
        last.result().is_some()
            || (list.key == "resourceTemplates" && last.error_code() == Some(code::METHOD_NOT_FOUND))
    };
    fact["complete"] = call.log().response().is_some_and(is_complete).into();
    fact["bytes"] =
        call.log().events.iter().filter_map(Event::frame).map(|frame| frame.bytes.len()).sum::<usize>().into();
    let mut items = call.items(pages);
    if round.run.shared.has_own_cases {
        fact["items"] = items.clone().into();
    }
    if list.key == "tools" {
        connection.client.guard.learn(connection.revision(), &items);
    } else if items.len() > MAX_EXERCISED {
        let sentence = format!("Only the first {MAX_EXERCISED} items of {} were exercised.", list.method);
        round.run.shared.limits.borrow_mut().insert(sentence);
    }
    if list.key == "resources" {
        items.truncate(MAX_EXERCISED);
        items.shrink_to_fit();
    }
    round.run.listed.borrow_mut().insert(list.method, Rc::new(items.into()));
    Ok(fact)
}

/// The ways to make the server change: the user's, and those that the fixtures offer.
pub async fn changes(round: &Round<'_>, sender: &Sender) -> Result<Vec<Change>, Abort> {
    fact("tools/list", round, sender).await?;
    let (guard, mut changes) = (&round.client().guard, round.run.shared.options.changes.clone());
    for (tool, what) in fixtures::TRIGGERS {
        if guard.input_schema(tool).is_some() && guard.permits(tool) && changes.iter().all(|change| change.what != what)
        {
            changes.push(Change {
                what: what.to_owned(),
                cause: Cause::Call { tool: tool.to_owned(), arguments: json!({}) },
            });
        }
    }
    Ok(changes)
}
