//! Takes the steps of a case, for either role: its conditions, loops, named steps and expectations.

use std::cell::RefCell;
use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, StreamExt, stream};
use serde_json::{Value, json};

use super::outcome::{Abort, Breach, CaseResult};
use super::variables::Variables;
use crate::case::pattern::{self, Mismatch};
use crate::case::{Action, Case, NAMED_STEPS, Pattern, Step, Template, When, template};
use crate::spec::Level;
use crate::verdict;

/// What depends on whether the target is a server or a client. Each item of a loop gets a clone.
pub trait Role<'a>: Clone + 'a {
    fn scope(&mut self) -> &mut Scope<'a>;

    fn applies(&self, when: &When) -> bool;

    /// How many items of a loop may be in flight together.
    fn items_at_once(&self) -> usize;

    /// The variable of this name that mcproof provides, if there is one.
    async fn fact(&self, name: &str) -> Result<Option<Rc<Value>>, Abort>;

    /// Takes a step that sends or receives, and judges its reply with [`Scope::judge`].
    async fn exchange(&mut self, step: &'a Step) -> Result<(), Abort>;

    /// Before a step's breach counts, shows that nothing but what the case varied is to blame.
    async fn control(&mut self, _step: &Step, _breach: &mut Breach) -> Result<(), Abort> {
        Ok(())
    }

    /// Judges a value that a step took from the variables.
    fn judge_value(&mut self, step: &Step, source: &Template, value: Option<Value>) -> Result<(), Abort>;
}

/// What a sequence of steps knows.
#[derive(Clone)]
pub struct Scope<'a> {
    pub case: &'a Case,
    pub variables: Variables,
    subject: Option<String>,
    /// The last `about` of any step.
    pub about: Option<String>,
    /// The breach of the current step, until it has had its control.
    unconfirmed: RefCell<Option<Breach>>,
    breaches: Rc<RefCell<Vec<Breach>>>,
}

/// The filled `given`, `expect` and `should` of a step.
pub type Expectations = [Option<Value>; 3];

impl<'a> Scope<'a> {
    pub fn new(case: &'a Case) -> Self {
        let (variables, subject, about, unconfirmed, breaches) = Default::default();
        Self { case, variables, subject, about, unconfirmed, breaches }
    }

    /// Gives a reply the step's name, and returns what the step expects of it.
    pub fn expectations(&mut self, step: &Step, reply: Option<&Rc<Value>>) -> Expectations {
        if let Some(name) = step.name.as_ref().filter(|_| reply.is_some()) {
            self.variables.set(name, reply.cloned());
        }
        [&step.given, &step.expect, &step.should].map(|pattern| pattern.as_ref().map(|it| self.variables.fill(&it.0)))
    }

    /// `describe` puts a pattern that the reply does not match into words.
    pub fn judge(
        &self,
        step: &Step,
        [given, expect, should]: Expectations,
        reply: Option<&Value>,
        describe: impl Fn(&Value, &Mismatch) -> Breach,
    ) -> Result<(), Abort> {
        if given.is_some_and(|given| pattern::compare(&given, reply).is_err()) {
            return Err(Abort::nothing_to_test(step));
        }
        let breach = |wanted: Option<Value>| {
            let wanted = wanted?;
            pattern::compare(&wanted, reply).err().map(|mismatch| describe(&wanted, &mismatch))
        };
        if let Some(breach) = breach(expect) {
            return Err(self.report(self.case.level, breach));
        }
        if let Some(breach) = breach(should) {
            self.report(self.case.level.min(Level::Should), breach);
        }
        Ok(())
    }

    pub fn report(&self, level: Level, breach: Breach) -> Abort {
        self.unconfirmed.replace(Some(Breach { level, subject: self.subject.clone(), ..breach }));
        Abort::Breached
    }
}

pub async fn run_case<'a>(mut role: impl Role<'a>) -> CaseResult {
    let case = role.scope().case;
    let abort = exercised(sequence(&mut role, &case.steps).await).err();
    CaseResult { breaches: role.scope().breaches.take(), abort, ..CaseResult::default() }
}

fn exercised(ran: Result<bool, Abort>) -> Result<(), Abort> {
    ran?.then_some(()).ok_or(Abort::Untested(None))
}

/// Whether any step ran. Where there are loops, at least one item of one of them must.
fn sequence<'a: 's, 's>(role: &'s mut impl Role<'a>, steps: &'a [Step]) -> LocalBoxFuture<'s, Result<bool, Abort>> {
    async move {
        let (mut ran, mut looped, mut unexercised) = (false, false, None);
        for step in steps {
            if step.when.as_ref().is_some_and(|when| !role.applies(when)) {
                continue;
            }
            if step.each.is_empty() && step.subject.is_none() {
                ran |= take(role, step).await?;
                continue;
            }
            match repeat(role, step).await {
                Ok(()) => looped = true,
                Err(abort @ (Abort::Unanswered(_) | Abort::Interrupted(_))) => return Err(abort),
                Err(abort) => unexercised = Some(more_telling(unexercised, abort)),
            }
        }
        unexercised.filter(|_| !looped).map_or(Ok(ran || looped), Err)
    }
    .boxed_local()
}

/// Takes a step for each item of its `for`, or once for its `subject`. A breach ends only its own item.
async fn repeat<'a>(role: &mut impl Role<'a>, step: &'a Step) -> Result<(), Abort> {
    let each = step.each.first_key_value();
    let items = match each {
        Some((_, list)) => matching_items(role, step, list, step.limit.unwrap_or(usize::MAX)).await?,
        None => vec![Value::Null],
    };
    gather_facts(role, &step.subject).await?;
    let at_once = if step.ordered { 1 } else { role.items_at_once() };
    let attempts = items.into_iter().map(|item| {
        let mut role = role.clone();
        let (scope, of_item) = (role.scope(), subject_of(&item));
        if let Some((name, _)) = each {
            scope.variables.set(name, Some(item.into()));
        }
        let own = step.subject.as_ref().map(|subject| verdict::subject(&scope.variables.text(subject)));
        scope.subject = scope.subject.take().or(own).or(of_item);
        async move { exercised(take(&mut role, step).await) }
    });
    let (mut outcomes, mut ran, mut unexercised) = (stream::iter(attempts).buffered(at_once), false, None);
    while let Some(outcome) = outcomes.next().await {
        match outcome {
            Ok(()) | Err(Abort::Breached) => ran = true,
            Err(abort @ (Abort::Unanswered(_) | Abort::Interrupted(_))) => return Err(abort),
            Err(abort) => unexercised = Some(more_telling(unexercised, abort)),
        }
    }
    if ran { Ok(()) } else { Err(unexercised.unwrap_or_else(|| Abort::nothing_to_test(step))) }
}

async fn matching_items<'a>(
    role: &mut impl Role<'a>,
    step: &Step,
    list: &Template,
    limit: usize,
) -> Result<Vec<Value>, Abort> {
    gather_facts(role, step.filter.iter().map(|filter| &filter.0).chain([list])).await?;
    let variables = &role.scope().variables;
    let filter = step.filter.as_ref().map(|filter| variables.fill(&filter.0));
    let items = match variables.value(list) {
        Value::Array(items) => items,
        Value::Object(members) => members.into_iter().map(|(key, value)| json!({"key": key, "value": value})).collect(),
        _ => Vec::new(),
    };
    let is_chosen = |item: &Value| filter.as_ref().is_none_or(|filter| pattern::matches(filter, item));
    // The other items are dropped at once, since every case of a run may be waiting in a loop.
    Ok(items.into_iter().filter(is_chosen).take(limit).collect())
}

/// Whether the step ran.
async fn take<'a>(role: &mut impl Role<'a>, step: &'a Step) -> Result<bool, Abort> {
    let mut outcome = take_if_wanted(role, step).await;
    if let Some(mut breach) = role.scope().unconfirmed.take() {
        match Box::pin(role.control(step, &mut breach)).await {
            Ok(()) => role.scope().breaches.borrow_mut().push(breach),
            Err(abort) => outcome = Err(abort),
        }
    }
    if let Err(Abort::Unanswered(unanswered)) = &mut outcome {
        unanswered.subject = unanswered.subject.take().or(role.scope().subject.clone());
    }
    outcome
}

async fn take_if_wanted<'a>(role: &mut impl Role<'a>, step: &'a Step) -> Result<bool, Abort> {
    for path in step.condition.keys() {
        gather_fact(role, path.split('.').next().unwrap_or(path)).await?;
    }
    gather_facts(role, step.templates()).await?;
    let Scope { variables, about, .. } = role.scope();
    let holds = |(path, wanted): (&String, &Pattern)| {
        pattern::compare(&variables.fill(&wanted.0), variables.lookup(path).as_ref()).is_ok()
    };
    if !step.condition.iter().all(holds) {
        return Ok(false);
    }
    if let Some(text) = &step.about {
        *about = Some(variables.text(text));
    }
    match &step.action {
        Action::Steps(steps) => return sequence(role, steps).await,
        Action::Do(name) => return take_named(role, step, name).await,
        Action::Wait(span) => tokio::time::sleep(span.0).await,
        Action::Check(source) => {
            let value = variables.optional_value(source);
            role.judge_value(step, source, value)?;
        }
        Action::Pick(list) => {
            let item = matching_items(role, step, list, 1).await?.pop().ok_or_else(|| Abort::nothing_to_test(step))?;
            let subject = &mut role.scope().subject;
            *subject = subject.take().or_else(|| subject_of(&item));
            role.judge_value(step, list, Some(item))?;
        }
        _ => Box::pin(role.exchange(step)).await?,
    }
    Ok(true)
}

async fn take_named<'a>(role: &mut impl Role<'a>, step: &'a Step, name: &str) -> Result<bool, Abort> {
    let (named, variables) = (&NAMED_STEPS[name], &mut role.scope().variables);
    let argument = |parameter| variables.optional_value(step.with.get(parameter)?).map(Rc::new);
    let arguments: Vec<_> = named.with.iter().map(argument).collect();
    let inner = variables.key(step.name.as_deref().unwrap_or(name));
    let outer = variables.namespace.replace(inner);
    for (parameter, argument) in named.with.iter().zip(arguments) {
        variables.set(parameter, argument);
    }
    let ran = sequence(role, &named.steps).await;
    role.scope().variables.namespace = outer;
    ran
}

async fn gather_facts<'a, 't>(
    role: &mut impl Role<'a>,
    templates: impl IntoIterator<Item = &'t Template>,
) -> Result<(), Abort> {
    for name in templates.into_iter().flat_map(|it| template::variables(&it.value)).collect::<Vec<_>>() {
        gather_fact(role, &name).await?;
    }
    Ok(())
}

async fn gather_fact<'a>(role: &mut impl Role<'a>, name: &str) -> Result<(), Abort> {
    if !role.scope().variables.has(name) {
        let fact = role.fact(name).await?;
        role.scope().variables.set(name, fact);
    }
    Ok(())
}

/// Something that could have been tested says more than something that does not apply, and a reason more than none.
fn more_telling(earlier: Option<Abort>, later: Abort) -> Abort {
    match (earlier, &later) {
        (Some(earlier @ Abort::Untested(Some(_))), _) | (Some(earlier), Abort::Skipped(_)) => earlier,
        _ => later,
    }
}

/// What an item of a list is called in findings.
fn subject_of(item: &Value) -> Option<String> {
    let named = ["subject", "uriTemplate", "uri", "name", "method"].iter().find_map(|key| item[key].as_str());
    let text = named.or(item.as_str()).map(str::to_owned).or_else(|| item.is_number().then(|| item.to_string()))?;
    Some(verdict::subject(&text))
}
