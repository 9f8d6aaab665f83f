//! The interpreter's role against a server: what each action does on a connection.

mod actions;
mod authorization;
mod control;
mod replies;
mod sending;
mod state;

use std::rc::Rc;

use serde_json::Value;

use super::facts::fact;
use super::round::Round;
use crate::case::{Action, Case, Step, Template, When, server_facts};
use crate::run::interpreter::{Role, Scope, run_case};
use crate::run::outcome::{Abort, Breach, CaseResult};
use replies::Reply;
use state::{CaseState, ServerRole};

/// How many items of one `for` are in flight together.
const ITEMS_AT_ONCE: usize = 16;

pub async fn run(round: &Round<'_>, case: &Case, position: usize) -> CaseResult {
    let state = CaseState::new(round, case, position);
    let result = run_case(ServerRole::new(&state, case)).await;
    state.watchers.take();
    round.release(state.own_connections.take()).await;
    CaseResult { last_sent: state.last_sent.take(), sent_malformed: state.sent_malformed.get(), ..result }
}

impl<'a> Role<'a> for ServerRole<'a> {
    fn scope(&mut self) -> &mut Scope<'a> {
        &mut self.scope
    }

    fn applies(&self, when: &When) -> bool {
        self.state.round.run.excludes(when).is_none()
    }

    fn items_at_once(&self) -> usize {
        self.state.round.at_once(if self.scope.case.concurrent { ITEMS_AT_ONCE } else { 1 })
    }

    async fn fact(&self, name: &str) -> Result<Option<Rc<Value>>, Abort> {
        let Some(name) = server_facts().find(|fact| *fact == name) else { return Ok(None) };
        fact(name, self.state.round, &self.state.sender).await.map(Some)
    }

    async fn exchange(&mut self, step: &'a Step) -> Result<(), Abort> {
        self.refused = None;
        match &step.action {
            Action::Await(name) => self.await_response(step, name).await,
            Action::Receive(wanted) => self.receive(step, wanted).await,
            Action::Never(_) | Action::Settle(_) | Action::Alive(_) => self.settle(step).await,
            Action::Connect(connect) => self.connect(step, connect).await,
            Action::Change(what) => self.change(step, &self.scope.variables.text(what)).await,
            Action::Close(name) if name == "input" => self.close_input(step).await,
            Action::Cancel(name) | Action::Close(name) => self.cancel(step, name).await,
            // These are rare, and their state is larger than that of all the others.
            Action::Mint(mint) => Box::pin(self.mint(step, mint)).await,
            Action::Fetch(fetch) => Box::pin(self.fetch(step, fetch)).await,
            _ => self.send(step).await,
        }
    }

    async fn control(&mut self, step: &Step, breach: &mut Breach) -> Result<(), Abort> {
        self.confirm(step, breach).await
    }

    fn judge_value(&mut self, step: &Step, source: &Template, value: Option<Value>) -> Result<(), Abort> {
        self.describe(step, || source.value.as_str().unwrap_or("the value").trim_start_matches('$').to_owned());
        self.judge(step, Reply::Value(value), None)
    }
}
