//! Takes the steps of a tool, prompt or resource. One script serves every way of asking the client: a round trip,
//! a request of the server's own, or work in the background.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::call::Call;
use super::catalog::{Item, Step};
use super::changes::{Change, notification};
use super::error::Error;
use super::input;
use super::request_state::RequestState;
use super::switch::Switch;
use crate::case::{pattern, template};
use crate::spec::code;
use crate::wire::path::{members, select};

/// Only work in the background may wait longer.
const LONGEST_WAIT_MS: f64 = 300.0;

pub struct Script {
    pub call: Call,
    item: &'static Item,
    arguments: Value,
    state: RequestState,
    /// The `inputResponses` of this round, until a step has used them.
    responses: Value,
}

/// The outcome of a script that ends before its last step.
struct EarlyExit(Result<Value, Error>);

impl From<Error> for EarlyExit {
    fn from(error: Error) -> Self {
        Self(Err(error))
    }
}

pub async fn run(call: &Call, item: &'static Item, arguments: Value) -> Result<Value, Error> {
    Script::new(call, item, arguments)?.finish().await
}

pub fn bad_arguments(call: &Call, tool: &Item) -> Option<String> {
    let checks = call.method == "tools/call" && call.is_enabled(Switch::ToolArguments);
    Some(format!("Invalid arguments: {}", checks.then(|| tool.violation(&call.arguments()))??))
}

impl Script {
    pub fn new(call: &Call, item: &'static Item, arguments: Value) -> Result<Self, Error> {
        let responses = call.params["inputResponses"].clone();
        Ok(Self { call: call.clone(), item, arguments, state: RequestState::open(call)?, responses })
    }

    /// Takes the steps that come before any work in the background. Returns the outcome if they end the script.
    pub async fn begin(&mut self) -> Option<Result<Value, Error>> {
        self.advance(self.item.does.len()).await.err().map(|exit| exit.0)
    }

    pub async fn finish(mut self) -> Result<Value, Error> {
        if let Err(EarlyExit(outcome)) = self.advance(usize::MAX).await {
            return outcome;
        }
        let mut result = match self.fill(&self.item.gives) {
            Value::String(text) => self.text(&text),
            result => result,
        };
        if let Some(structured) = result.get("structuredContent").map(Value::to_string) {
            result["content"] = json!([{"type": "text", "text": structured}]);
        }
        Ok(result)
    }

    async fn advance(&mut self, end: usize) -> Result<(), EarlyExit> {
        if let Some(problem) = bad_arguments(&self.call, self.item) {
            return Err(self.failure(&problem));
        }
        let item = self.item;
        for step in item.does.iter().chain(&item.works).take(end).skip(self.state.step) {
            if step.when.as_ref().is_none_or(|when| pattern::matches(when, &self.variables())) {
                self.take(step).await?;
            }
            self.state.step += 1;
        }
        Ok(())
    }

    async fn take(&mut self, step: &Step) -> Result<(), EarlyExit> {
        let call = &self.call;
        if let Some(required) = step.needs.as_ref().and_then(|capability| input::missing_capability(call, capability)) {
            return Err(self.unable(required));
        }
        let factor = step.per.as_ref().map_or(1.0, |name| self.arguments[name].as_f64().unwrap_or(1.0));
        let longest = if call.background.is_some() { f64::MAX } else { LONGEST_WAIT_MS };
        if let millis @ 1.. = (step.wait as f64 * factor).min(longest) as u64 {
            tokio::time::sleep(Duration::from_millis(millis)).await;
        }
        if let Some(progress) = step.progress {
            call.progress(progress);
        }
        for (level, data) in &step.log {
            call.log(level, data);
        }
        for name in &step.changes {
            call.server().changes.publish(&Change::named(name));
        }
        if let Some(error) = &step.fail {
            return Err(error.clone().into());
        }
        if step.ask.is_empty() { Ok(()) } else { self.ask(step).await }
    }

    async fn ask(&mut self, step: &Step) -> Result<(), EarlyExit> {
        let mut requests = Map::new();
        let mut required = json!({});
        for (key, template) in step.ask.iter().filter(|(key, _)| !self.state.answers.contains_key(*key)) {
            let mut request = self.fill(template);
            input::restrict(&self.call, &mut request);
            match input::missing_capability(&self.call, input::needed(&request)) {
                Some(_) if step.optional => {}
                Some(capability) => template::overlay(&mut required, capability),
                None => drop(requests.insert(key.clone(), request)),
            }
        }
        if required != json!({}) {
            return Err(self.unable(required));
        }
        match self.call.background.clone() {
            Some(work) => self.state.answers.extend(work.ask(requests).await),
            None if self.call.revision.is_modern() && self.call.is_enabled(Switch::InputRequired) => {
                self.round_trip(requests)?
            }
            None => self.ask_directly(requests).await.map_err(|error| self.failure(&error.message))?,
        }
        let mut actions = step.ask.keys().filter_map(|key| self.state.answers.get(key)?["action"].as_str());
        match actions.find(|action| matches!(*action, "decline" | "cancel")) {
            Some(action) => Err(EarlyExit(Ok(self.text(&format!("User response: action={action}"))))),
            None => Ok(()),
        }
    }

    fn round_trip(&mut self, requests: Map<String, Value>) -> Result<(), EarlyExit> {
        let responses = std::mem::take(&mut self.responses);
        let mut open = Map::new();
        let has_extra = members(&responses).any(|(key, _)| !requests.contains_key(key));
        if has_extra && !self.call.is_enabled(Switch::ExtraAnswers) {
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
        if !self.item.stateless {
            result["requestState"] = self.state.seal(&self.call).into();
        }
        Err(EarlyExit(Ok(result)))
    }

    async fn ask_directly(&mut self, requests: Map<String, Value>) -> Result<(), Error> {
        for (key, request) in requests {
            let answer = self.call.ask(&request).await?;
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
                json!({"contents": [{"uri": self.call.subject(), "mimeType": self.item.member("mimeType"), "text": text}]})
            }
        }
    }

    fn failure(&self, problem: &str) -> EarlyExit {
        match self.call.method.as_str() {
            "tools/call" => EarlyExit(Ok(json!({"content": [{"type": "text", "text": problem}], "isError": true}))),
            _ => Error::new(code::INTERNAL_ERROR, problem).into(),
        }
    }

    /// Only the stateless revisions have an error code for a capability that is missing.
    fn unable(&self, required: Value) -> EarlyExit {
        let error = Error::missing_capability(required);
        if self.call.revision.is_modern() { error.into() } else { self.failure(&error.message) }
    }
}
