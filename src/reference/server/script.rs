//! Takes the steps of a tool, prompt or resource. One script serves every way of asking the client: a round trip,
//! a request of the server's own, or a task.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::call::{Call, notification};
use super::catalog::{Entry, Step};
use super::changes::Change;
use super::state::State;
use super::{Error, Switch, input, tasks};
use crate::case::{pattern, template};
use crate::spec::code;
use crate::wire::path::select;

/// Only a task may wait longer.
const LONGEST_WAIT_MS: f64 = 300.0;

struct Script {
    call: Call,
    entry: &'static Entry,
    arguments: Value,
    state: State,
    /// The `inputResponses` of this round, until a step has used them.
    responses: Value,
}

/// Why a script ends before its last step.
enum Stop {
    Result(Value),
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub async fn run(call: &Call, entry: &'static Entry, arguments: Value) -> Result<Value, Error> {
    let (state, responses) = (State::open(call)?, call.params["inputResponses"].clone());
    let mut script = Script { call: call.clone(), entry, arguments, state, responses };
    if !tasks::is_wanted(call, entry) {
        return script.finish().await;
    }
    // The extension settles round trips before a task exists. The older form answers with the task at once.
    if call.revision.is_modern()
        && call.is_enabled(Switch::TaskAfterInput)
        && let Err(stop) = script.advance(entry.does.len()).await
    {
        return stop.outcome();
    }
    tasks::start(call, |call| Script { call, ..script }.finish())
}

pub fn bad_arguments(call: &Call, tool: &Entry) -> Option<String> {
    let checks = call.method == "tools/call" && call.is_enabled(Switch::ToolArguments);
    Some(format!("Invalid arguments: {}", checks.then(|| tool.violation(&call.arguments()))??))
}

impl Stop {
    fn outcome(self) -> Result<Value, Error> {
        match self {
            Self::Result(result) => Ok(result),
            Self::Error(error) => Err(error),
        }
    }
}

impl Script {
    async fn finish(mut self) -> Result<Value, Error> {
        if let Err(stop) = self.advance(usize::MAX).await {
            return stop.outcome();
        }
        let mut result = match self.fill(&self.entry.gives) {
            Value::String(text) => self.text(&text),
            result => result,
        };
        if let Some(structured) = result.get("structuredContent").map(Value::to_string) {
            result["content"] = json!([{"type": "text", "text": structured}]);
        }
        Ok(result)
    }

    async fn advance(&mut self, end: usize) -> Result<(), Stop> {
        if let Some(problem) = bad_arguments(&self.call, self.entry) {
            return Err(self.failure(&problem));
        }
        let entry = self.entry;
        for step in entry.does.iter().chain(&entry.works).take(end).skip(self.state.step) {
            if step.when.as_ref().is_none_or(|when| pattern::matches(when, &self.variables())) {
                self.take(step).await?;
            }
            self.state.step += 1;
        }
        Ok(())
    }

    async fn take(&mut self, step: &Step) -> Result<(), Stop> {
        let call = &self.call;
        if let Some(required) = step.needs.as_ref().and_then(|capability| input::lacking(call, capability)) {
            return Err(self.unable(required));
        }
        let factor = step.per.as_ref().map_or(1.0, |name| self.arguments[name].as_f64().unwrap_or(1.0));
        let longest = if call.task.is_some() { f64::MAX } else { LONGEST_WAIT_MS };
        if let millis @ 1.. = (step.wait as f64 * factor).min(longest) as u64 {
            tokio::time::sleep(Duration::from_millis(millis)).await;
        }
        step.progress.into_iter().for_each(|progress| call.progress(progress));
        step.log.iter().for_each(|(level, data)| call.log(level, data));
        step.changes.iter().for_each(|name| call.server().changes.publish(&Change::named(name)));
        if let Some(error) = &step.fail {
            return Err(error.clone().into());
        }
        if step.ask.is_empty() { Ok(()) } else { self.ask(step).await }
    }

    async fn ask(&mut self, step: &Step) -> Result<(), Stop> {
        let (mut requests, mut required) = (Map::new(), json!({}));
        for (key, template) in step.ask.iter().filter(|(key, _)| !self.state.answers.contains_key(*key)) {
            let mut request = self.fill(template);
            input::tailor(&self.call, &mut request);
            match input::lacking(&self.call, input::needed(&request)) {
                Some(_) if step.optional => {}
                Some(capability) => template::overlay(&mut required, capability),
                None => drop(requests.insert(key.clone(), request)),
            }
        }
        if required != json!({}) {
            return Err(self.unable(required));
        }
        match self.call.task.clone() {
            Some(task) => self.state.answers.extend(task.ask(requests).await),
            None if self.call.revision.is_modern() && self.call.is_enabled(Switch::InputRequired) => {
                self.round_trip(requests)?
            }
            None => self.ask_directly(requests).await.map_err(|error| self.failure(&error.message))?,
        }
        let mut actions = step.ask.keys().filter_map(|key| self.state.answers.get(key)?["action"].as_str());
        match actions.find(|action| matches!(*action, "decline" | "cancel")) {
            Some(action) => Err(Stop::Result(self.text(&format!("User response: action={action}")))),
            None => Ok(()),
        }
    }

    fn round_trip(&mut self, requests: Map<String, Value>) -> Result<(), Stop> {
        let (responses, mut open) = (std::mem::take(&mut self.responses), Map::new());
        let is_asked_for = |all: &Map<_, _>| all.keys().all(|key| requests.contains_key(key));
        if !self.call.is_enabled(Switch::ExtraAnswers) && !responses.as_object().is_none_or(is_asked_for) {
            return Err(Error::invalid_params("An input response was not asked for").into());
        }
        for (key, request) in requests {
            match responses.get(&key) {
                Some(answer) => {
                    input::check(&self.call, &request, answer)?;
                    self.state.answers.insert(key, answer.clone());
                }
                None => drop(open.insert(key, request)),
            }
        }
        if open.is_empty() {
            return Ok(());
        }
        if !responses.is_null() && !self.call.is_enabled(Switch::AskAgain) {
            return Err(Error::invalid_params("An input response is missing").into());
        }
        let mut result = json!({"resultType": "input_required", "inputRequests": open});
        if !self.entry.stateless {
            result["requestState"] = self.state.seal(&self.call).into();
        }
        Err(Stop::Result(result))
    }

    async fn ask_directly(&mut self, requests: Map<String, Value>) -> Result<(), Error> {
        for (key, request) in requests {
            let answer = self.call.connection.ask(&self.call, &request).await?;
            input::check(&self.call, &request, &answer)?;
            if let Some(id) = request["params"].get("elicitationId").filter(|_| answer["action"] == "accept") {
                self.call.send(notification("notifications/elicitation/complete", json!({"elicitationId": id})));
            }
            self.state.answers.insert(key, answer);
        }
        Ok(())
    }

    fn variables(&self) -> Value {
        json!({
            "arguments": self.arguments,
            "answers": self.state.answers,
            "toolResults": self.state.answers.values().flat_map(input::tool_results).collect::<Vec<_>>(),
            "uri": self.call.subject(),
            "changes": self.call.server().changes.count(self.call.subject()),
        })
    }

    fn fill(&self, template: &Value) -> Value {
        let variables = self.variables();
        template::plain(template::fill(template, &|path| select(&variables, path)))
    }

    /// The method's result that holds one text.
    fn text(&self, text: &str) -> Value {
        let block = json!({"type": "text", "text": text});
        match self.call.method.as_str() {
            "tools/call" => json!({"content": [block]}),
            "prompts/get" => json!({"messages": [{"role": "user", "content": block}]}),
            _ => {
                json!({"contents": [{"uri": self.call.subject(), "mimeType": self.entry.member("mimeType"), "text": text}]})
            }
        }
    }

    fn failure(&self, problem: &str) -> Stop {
        match self.call.method.as_str() {
            "tools/call" => Stop::Result(json!({"content": [{"type": "text", "text": problem}], "isError": true})),
            _ => Error::new(code::INTERNAL_ERROR, problem).into(),
        }
    }

    /// Only the stateless revisions have an error code for a capability that is missing.
    fn unable(&self, required: Value) -> Stop {
        let error = Error::missing_capability(required);
        if self.call.revision.is_modern() { error.into() } else { self.failure(&error.message) }
    }
}
