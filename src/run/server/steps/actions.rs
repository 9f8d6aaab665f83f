//! The steps that wait, watch and connect.

use std::rc::Rc;
use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::replies::Reply;
use super::state::ServerRole;
use crate::case::template::escaped;
use crate::case::{Action, Connect, Pattern, Step, pattern};
use crate::peer::{LIMITED, Log, NoResponse, Setup};
use crate::run::options::Cause;
use crate::run::outcome::Abort;
use crate::run::server::facts::changes;
use crate::spec::Transport;
use crate::transport::{Launch, Process};
use crate::wire::{Kind, header};

impl ServerRole<'_> {
    /// `cancel` does as the transport prescribes, and `close` drops the HTTP stream.
    pub(super) async fn cancel(&mut self, step: &Step, name: &str) -> Result<(), Abort> {
        let shared = self.call(name)?;
        let mut call = shared.lock().await;
        if matches!(step.action, Action::Cancel(_)) {
            call.cancel()
        } else {
            call.hang_up()
        }
        self.describe(step, || format!("cancelling {}", call.sent.describe()));
        self.judge(step, Reply::of(&call), Some(name))
    }

    /// The reply has the `message`. Without one, it has all that came instead.
    pub(super) async fn receive(&mut self, step: &Step, wanted: &Pattern) -> Result<(), Abort> {
        let (shared, wanted) = (self.source(step).await?, self.scope.variables.fill(&wanted.0));
        let (call, source) = (shared.lock().await, Rc::as_ptr(&shared).cast::<()>());
        let (mut found, mut searched) = (None, 0);
        let mut search = |log: &Log| {
            let mut fresh = log.messages().enumerate().skip(searched).inspect(|_| searched += 1);
            let new = fresh.find(|(at, it)| !self.received.contains(&(source, *at)) && pattern::matches(&wanted, it.0));
            found = found.take().or(new.map(|(at, message)| (at, message.0.clone())));
            // Nothing follows the response to a request.
            found.is_some() || (step.from.is_some() && log.messages().any(|message| message.kind() == Kind::Response))
        };
        let no_response = match step.within {
            Some(span) => {
                call.until(span.0, &mut search).await;
                search(&call.log());
                None
            }
            None => call.wait_for(&mut search).await.err(),
        };
        let usual = if step.from.is_some() { call.sent.describe() } else { self.last.clone() };
        self.describe(step, || usual);
        if let Some(cause @ (NoResponse::Closed(_) | NoResponse::Oversized)) = no_response {
            return Err(Abort::no_response(&call, cause, self.last.clone()));
        }
        // What was sent in the background has not been sent again.
        if found.is_none() && call.is_limited() {
            return Err(Abort::Interrupted(LIMITED));
        }
        let mut reply = call.reply();
        match found {
            Some((at, message)) => {
                self.received.push((source, at));
                reply["message"] = message;
            }
            None if !step.is_judged() && !step.optional => return Err(self.report_missing(&call, &reply, &wanted)),
            None => {}
        }
        self.judge(step, Reply::Call(&call, reply), None)
    }

    /// Shows that the server still answers. `settle` and `never` then wait for what that request has overtaken.
    pub(super) async fn settle(&mut self, step: &Step) -> Result<(), Abort> {
        let (shared, usual) = (self.source(step).await?, self.last.clone());
        let call = shared.lock().await;
        self.describe(step, || usual);
        if let Err(cause) = call.connection.barrier(&self.state.sender).await {
            // The cause is in what was sent before.
            let mut abort = Abort::no_response(&call, cause, self.last.clone());
            if let Abort::Unanswered(unanswered) = &mut abort {
                unanswered.evidence = self.state.last_evidence();
            }
            return Err(abort);
        }
        if !matches!(step.action, Action::Alive(_)) {
            sleep(step.within.map_or(call.connection.client.timeouts.grace(), |span| span.0)).await;
        }
        if let Action::Never(unwanted) = &step.action {
            let (unwanted, source) = (self.scope.variables.fill(&unwanted.0), Rc::as_ptr(&shared).cast::<()>());
            let log = call.log();
            let mut messages = log.messages().enumerate().filter(|(at, _)| !self.received.contains(&(source, *at)));
            let found = messages.find(|(_, it)| pattern::matches(&unwanted, it.0)).map(|(_, it)| it.0.clone());
            drop(messages);
            drop(log);
            return found.map_or(Ok(()), |message| Err(self.report_unwanted(step, &call, &message)));
        }
        self.judge(step, Reply::of(&call), step.from.as_deref())
    }

    pub(super) async fn connect(&mut self, step: &Step, connect: &Connect) -> Result<(), Abort> {
        let usual = Setup::new(self.state.round.revision());
        let given = connect.capabilities.as_ref().map(|given| self.scope.variables.value(given));
        let setup = Setup {
            capabilities: given.unwrap_or(usual.capabilities.clone()),
            input: connect.input,
            listen: connect.listen != Some(false),
            bare: connect.bare,
            ..usual
        };
        let lazy = Rc::new(self.state.round.dial(setup).await?);
        self.state.own_connections.borrow_mut().push(Rc::clone(&lazy));
        self.current = Some(Arc::clone(&lazy.connection));
        let key = step.name.as_ref().map(|name| self.scope.variables.key(name));
        self.connections.extend(key.zip(self.current.clone()));
        self.connection(&Step::default()).await?;
        let result = match connect.open {
            Some(false) => Value::Null,
            _ => lazy.open(&self.state.sender).await?.result.clone(),
        };
        self.describe(step, || "another connection".to_owned());
        let headers = lazy.connection.session_id().map_or(json!({}), |id| json!({header::SESSION_ID: id}));
        self.judge(step, Reply::Value(Some(json!({"result": result, "headers": headers}))), None)
    }

    pub(super) async fn change(&mut self, step: &Step, what: &str) -> Result<(), Abort> {
        let (round, sender) = (self.state.round, &self.state.sender);
        let change = changes(round, sender).await?.into_iter().find(|change| change.what == what);
        self.describe(step, || format!("a change of {what}"));
        let used: Vec<_> = self.used.borrow().iter().map(|(connection, ..)| Arc::clone(connection)).collect();
        join_all(used.iter().map(|connection| connection.until_listening())).await;
        let worked = match change.ok_or(Abort::Untested(None))?.cause {
            Cause::Call { tool, arguments } => {
                let request = json!({"method": "tools/call", "params": {"name": tool, "arguments": arguments}});
                let connection = self.connection(step).await?;
                let mut call = connection.send(connection.request(escaped(request), sender)).await?;
                call.answered().await.map_err(|cause| Abort::of_call(&call, cause))?;
                call.log().response().and_then(|it| it.result()).is_some_and(|result| result["isError"] != true)
            }
            Cause::Run(command) => {
                let (process, ..) =
                    Process::spawn(&Launch { command, ..Launch::default() }).map_err(Abort::untested)?;
                let status = timeout(round.client().timeouts.full(), process.exited()).await;
                status.ok().flatten().is_some_and(|status| status.success())
            }
        };
        worked.then_some(()).ok_or_else(|| Abort::untested(format!("the way to change {what} failed; check --change")))
    }

    /// The reply says whether the server has `ended` in turn.
    pub(super) async fn close_input(&mut self, step: &Step) -> Result<(), Abort> {
        let connection = self.connection(step).await?;
        if connection.transport == Transport::Http {
            return Err(Abort::Skipped("HTTP has no input to close".to_owned()));
        }
        let (watcher, timeouts) = (connection.watch(), &connection.client.timeouts);
        let limit = step.within.map_or(timeouts.quick(), |span| span.0);
        connection.close_input(limit + timeouts.grace()).await;
        let ended = match connection.process().filter(|_| connection.transport == Transport::Stdio) {
            Some(process) => timeout(limit, process.exited()).await.is_ok(),
            None => watcher.until(limit, |_| false).await,
        };
        // Its last output may still be in the pipe.
        watcher.until(timeouts.grace(), |_| !ended).await;
        self.describe(step, || "the end of input".to_owned());
        let mut reply = watcher.reply();
        reply["ended"] = ended.into();
        self.judge(step, Reply::Call(&watcher, reply), None)
    }
}
