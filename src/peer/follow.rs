//! Follows a request through the pages of a list, and through the rounds in which a server asks for input.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::call::{Call, NoResponse};
use super::connection::Connection;
use super::envelope::Sender;
use crate::case::template::{ABSENT, escaped};
use crate::generate::{self, Choice};
use crate::spec::{List, code};
use crate::wire::path;

const MAX_PAGES: usize = 2000;
pub const MAX_ROUNDS: usize = 10;

impl Call {
    /// A member of the result.
    pub fn result(&self, key: &str) -> Option<Value> {
        self.log().response()?.result()?.get(key).cloned()
    }

    /// Waits for the response. A refusal by HTTP status alone counts as one.
    pub async fn completed(&mut self) -> Result<(), NoResponse> {
        match self.answered().await {
            Err(NoResponse::Empty(300..500)) => Ok(()),
            outcome => outcome,
        }
    }

    /// The template of the same request, with changes to its parameters.
    pub fn again(&self, changes: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
        let sent = self.sent.first();
        let mut params = escaped(if sent.params().is_object() { sent.params().clone() } else { json!({}) });
        for (key, value) in changes {
            params[key] = value;
        }
        json!({"method": escaped(sent.0["method"].clone()), "params": params})
    }

    /// Becomes the call of another request with the same headers, and waits for its response.
    pub async fn continue_with(&mut self, template: Value, sender: &Sender) -> Result<(), NoResponse> {
        let outgoing = self.connection.request(template, sender).with_headers(self.sent.headers.clone());
        *self = self.connection.send(outgoing).await.map_err(|refusal| NoResponse::NotSent(refusal.to_string()))?;
        self.completed().await
    }

    /// The answers to the requests in an `input_required` result.
    pub fn input_responses(&self, choice: Choice) -> Option<Value> {
        let revision = self.connection.revision();
        let log = self.log();
        let result = log.response()?.result().filter(|result| result["inputRequests"].is_object())?;
        Some(generate::input_responses(result, choice, revision))
    }

    /// The template of the retry after an `input_required` result.
    pub fn retry(&self, choice: Choice) -> Value {
        let changes = [("inputResponses", self.input_responses(choice)), ("requestState", self.result("requestState"))];
        self.again(changes.map(|(key, value)| (key, value.map_or(ABSENT.into(), escaped))))
    }

    /// Answers until the request completes, and returns the `input_required` results on the way.
    pub async fn follow_rounds(
        &mut self,
        choice: Choice,
        most: usize,
        sender: &Sender,
    ) -> Result<Vec<Value>, NoResponse> {
        let mut rounds = Vec::new();
        while self.result("resultType").is_some_and(|kind| kind == "input_required") && rounds.len() < most {
            rounds.extend(self.log().response().and_then(|response| response.result().cloned()));
            self.continue_with(self.retry(choice), sender).await?;
        }
        Ok(rounds)
    }

    /// Returns each page's result, and ends as the call of the last page. A cursor that repeats ends the list.
    pub async fn follow_pages(&mut self, sender: &Sender) -> Result<Vec<Value>, NoResponse> {
        let (mut pages, mut cursors) = (Vec::new(), HashSet::new());
        loop {
            pages.extend(self.log().response().and_then(|response| response.result().cloned()));
            let next = self.result("nextCursor").filter(|cursor| cursor.is_string() && cursors.insert(cursor.clone()));
            let Some(cursor) = next else { return Ok(pages) };
            if pages.len() >= MAX_PAGES {
                return Err(NoResponse::NotSent(format!("a list has more than mcproof's limit of {MAX_PAGES} pages")));
            }
            self.continue_with(self.again([("cursor", escaped(cursor))]), sender).await?;
        }
    }

    /// The items of the pages of this call's list.
    pub fn items(&self, pages: Vec<Value>) -> Vec<Value> {
        let method = self.sent.first().method().unwrap_or_default();
        let key = List::of(method).map_or(method.split('/').next().unwrap_or_default(), |list| list.key);
        let mut all = Vec::new();
        for mut page in pages {
            if let Value::Array(items) = path::take(&mut page, key) {
                all.extend(items);
            }
        }
        all
    }
}

impl Connection {
    /// The items of all pages, or nothing if the list fails. The call policy learns the tools.
    pub async fn list(self: &Arc<Self>, list: &List) -> Option<Vec<Value>> {
        let mut call = self.send(self.request(json!({"method": list.method}), &self.sender)).await.ok()?;
        call.completed().await.ok()?;
        let pages = call.follow_pages(&self.sender).await.ok()?;
        // Not every server with resources has templates.
        let is_unknown = call.log().response().and_then(|it| it.error_code()) == Some(code::METHOD_NOT_FOUND);
        let items =
            (!pages.is_empty() || (is_unknown && list.key == "resourceTemplates")).then(|| call.items(pages))?;
        if list.key == "tools" {
            self.client.guard.learn(self.revision(), &items);
        }
        Some(items)
    }
}
