//! The flow of a case: its variables, conditions and loops.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, StreamExt, stream};
use serde_json::Value;

use super::{Played, Stop};
use crate::case::{Action, Case, FACTS, Step, Template, pattern, template};
use crate::peer::{Call, Connection, Origin};
use crate::run::server::round::{Line, Round};
use crate::wire::path;

/// How many items of one `for` are in flight together.
const ITEMS_AT_ONCE: usize = 16;

/// A named request. Steps of one sequence use it in turn.
pub(super) type Held = Rc<tokio::sync::Mutex<Call>>;

/// What all steps of a case share.
pub(super) struct Stage<'a> {
    pub round: &'a Round<'a>,
    pub case: &'a Case,
    pub origin: Origin,
    pub played: RefCell<Played>,
    /// The connections that the case opened for itself.
    pub own: RefCell<Vec<Rc<Line>>>,
    /// Everything that the server has sent unasked, on each connection that the case uses.
    pub watchers: RefCell<Vec<(Arc<Connection>, Held)>>,
}

/// The state of one sequence of steps. Each item of a `for` gets a copy.
#[derive(Clone)]
pub(super) struct Scene<'a> {
    pub stage: &'a Stage<'a>,
    pub values: HashMap<String, Rc<Value>>,
    pub calls: HashMap<String, Held>,
    pub connections: HashMap<String, Arc<Connection>>,
    /// Set once a `connect` step has replaced the connection of the case's lane.
    pub current: Option<Arc<Connection>>,
    /// The messages that `receive` has already returned, by their log and position.
    pub received: Vec<(*const (), usize)>,
    pub subject: Option<String>,
    /// What the last step sent, in words.
    pub last: String,
}

pub async fn play(round: &Round<'_>, case: &Case, position: usize) -> Played {
    let (played, own, watchers) = Default::default();
    let stage = Stage { round, case, origin: Origin::of_case(&case.id, position), played, own, watchers };
    let (values, calls, connections, current, received, subject, last) = Default::default();
    let stop = Scene { stage: &stage, values, calls, connections, current, received, subject, last }
        .sequence(&case.steps)
        .await;
    stage.watchers.take();
    round.retire(stage.own.take()).await;
    Played { stop: stop.err(), ..stage.played.take() }
}

impl<'a> Scene<'a> {
    /// Succeeds only if something was exercised: where there are loops, at least one item of one of them.
    fn sequence<'s>(&'s mut self, steps: &'a [Step]) -> LocalBoxFuture<'s, Result<(), Stop>> {
        async move {
            let (mut ran, mut looped, mut idle) = (false, false, None);
            for step in steps {
                if step.when.as_ref().is_some_and(|when| self.stage.round.examination.excludes(when).is_some()) {
                    continue;
                }
                if step.each.is_empty() {
                    ran |= self.step(step).await?;
                    continue;
                }
                match self.each(step).await {
                    Ok(()) | Err(Stop::Breached) => looped = true,
                    Err(stop @ Stop::Disrupted(_)) => return Err(stop),
                    Err(stop) => idle = Some(more_telling(idle, stop)),
                }
            }
            match idle {
                Some(stop) if !looped => Err(stop),
                _ if ran || looped => Ok(()),
                _ => Err(Stop::Untested(None)),
            }
        }
        .boxed_local()
    }

    async fn each(&mut self, step: &'a Step) -> Result<(), Stop> {
        let (name, list) = step.each.first_key_value().expect("checked by the caller");
        self.gather(step.filter.iter().map(|filter| &filter.0).chain([list])).await?;
        let filter = step.filter.as_ref().map(|filter| self.fill(&filter.0));
        let items = match self.value(list) {
            Value::Array(items) => items,
            Value::Object(members) => {
                members.into_iter().map(|(key, value)| serde_json::json!({"key": key, "value": value})).collect()
            }
            _ => Vec::new(),
        };
        let chosen =
            items.into_iter().filter(|item| filter.as_ref().is_none_or(|filter| pattern::matches(filter, item)));
        // The other items are let go at once, since every case of a run may be waiting here.
        let chosen: Vec<_> = chosen.take(step.limit.unwrap_or(usize::MAX)).collect();
        let scenes = chosen.into_iter().map(|item| {
            let mut scene = self.clone();
            scene.subject = self.subject.clone().or_else(|| subject_of(&item));
            scene.values.insert(name.clone(), Rc::new(item));
            async move {
                match scene.step(step).await {
                    Ok(ran) => ran.then_some(()).ok_or(Stop::Untested(None)),
                    Err(Stop::Disrupted(mut disruption)) => {
                        disruption.subject = disruption.subject.or(scene.subject);
                        Err(Stop::Disrupted(disruption))
                    }
                    stopped => stopped.map(drop),
                }
            }
        });
        let at_once = if self.stage.case.concurrent { ITEMS_AT_ONCE } else { 1 };
        let mut outcomes = stream::iter(scenes).buffered(self.stage.round.width(at_once));
        let mut outcome = Err(Stop::idle(step));
        let mut first = true;
        while let Some(next) = outcomes.next().await {
            outcome = match (outcome, next) {
                (_, disrupted @ Err(Stop::Disrupted(_))) => return disrupted,
                (Ok(()), _) | (_, Ok(()) | Err(Stop::Breached)) => Ok(()),
                (Err(earlier), Err(stop)) => Err(more_telling((!first).then_some(earlier), stop)),
            };
            first = false;
        }
        outcome
    }

    /// Whether the step ran.
    async fn step(&mut self, step: &'a Step) -> Result<bool, Stop> {
        for path in step.condition.keys() {
            self.learn(path.split('.').next().unwrap_or(path)).await?;
        }
        self.gather(step.templates()).await?;
        let holds = |(path, wanted): (&String, &crate::case::Pattern)| {
            pattern::compare(&self.fill(&wanted.0), self.lookup(path).as_ref()).is_ok()
        };
        if !step.condition.iter().all(holds) {
            return Ok(false);
        }
        match step.action() {
            Action::Steps(steps) => self.sequence(steps).await?,
            action => Box::pin(self.act(step, action)).await?,
        }
        Ok(true)
    }

    /// Fetches the facts that these templates use.
    async fn gather(&mut self, templates: impl Iterator<Item = &Template>) -> Result<(), Stop> {
        for name in templates.flat_map(|template| template::variables(&template.value)).collect::<Vec<_>>() {
            self.learn(&name).await?;
        }
        Ok(())
    }

    pub(super) async fn learn(&mut self, name: &str) -> Result<(), Stop> {
        if let Some(fact) = FACTS.iter().find(|fact| **fact == name && !self.values.contains_key(name)) {
            let Stage { round, origin, .. } = self.stage;
            self.values.insert(name.to_owned(), round.examination.survey.fact(fact, round, origin).await?);
        }
        Ok(())
    }

    pub(super) fn lookup(&self, path: &str) -> Option<Value> {
        let (name, rest) = path.split_once('.').unwrap_or((path, ""));
        path::select(self.values.get(name)?, rest)
    }

    /// Still escaped, as patterns and overlays need it.
    pub(super) fn fill(&self, template: &Template) -> Value {
        template.fill(&|path| self.lookup(path))
    }

    pub(super) fn fill_option(&self, template: &Option<Template>) -> Value {
        template.as_ref().map_or(Value::Null, |template| self.fill(template))
    }

    pub(super) fn value(&self, template: &Template) -> Value {
        template::plain(self.fill(template))
    }

    pub(super) fn text(&self, template: &Template) -> String {
        match self.value(template) {
            Value::String(text) => text,
            other => other.to_string(),
        }
    }
}

/// Something that could have been tested says more than something that does not apply, and a reason more than none.
fn more_telling(earlier: Option<Stop>, later: Stop) -> Stop {
    match (earlier, &later) {
        (Some(earlier @ Stop::Untested(Some(_))), _) | (Some(earlier), Stop::Skipped(_)) => earlier,
        _ => later,
    }
}

/// What an item of a `for` is called in findings.
fn subject_of(item: &Value) -> Option<String> {
    let named = ["subject", "uriTemplate", "uri", "name", "method"].iter().find_map(|key| item[key].as_str());
    let text = named.or(item.as_str()).map(str::to_owned).or_else(|| item.is_number().then(|| item.to_string()))?;
    Some(crate::verdict::subject(&text))
}
