//! The steps that wait, watch and connect. Those that send are in `sending`.

use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::Stop;
use super::judge::Seen;
use super::state::{Held, Scene};
use crate::case::template::{ABSENT, escaped};
use crate::case::{Action, Connect, Lane, Pattern, Step, pattern};
use crate::peer::{Connection, NoResponse, Setup};
use crate::run::Cause;
use crate::spec::Transport;
use crate::transport::{Launch, Process};
use crate::wire::Kind;

impl Scene<'_> {
    pub(super) async fn act(&mut self, step: &Step, action: Action<'_>) -> Result<(), Stop> {
        match action {
            Action::Receive(wanted) => self.receive(step, wanted).await,
            Action::Settle | Action::Alive => self.settle(step).await,
            Action::Connect(connect) => self.connect(step, connect).await,
            Action::Change(what) => self.change(step, &self.text(what)).await,
            Action::Close("input") => self.close_input(step).await,
            Action::Cancel(name) | Action::Close(name) => {
                let held = self.held(name)?;
                let mut call = held.lock().await;
                if matches!(action, Action::Cancel(_)) {
                    call.cancel()
                } else {
                    call.hang_up()
                }
                self.last = self.describe(step, || format!("cancelling {}", call.sent.describe()));
                self.conclude(step, Seen::of(&call), Some(name))
            }
            // These are rare, and their state is larger than that of all the others.
            Action::Mint(mint) => Box::pin(self.mint(step, mint)).await,
            Action::Fetch(fetch) => Box::pin(self.fetch(step, fetch)).await,
            Action::Wait(span) => {
                sleep(span).await;
                Ok(())
            }
            Action::Check(value) => {
                self.last = self
                    .describe(step, || value.value.as_str().unwrap_or("the value").trim_start_matches('$').to_owned());
                let present = self.fill(value) != ABSENT;
                self.conclude(step, Seen::Value(present.then(|| self.value(value))), None)
            }
            sending => self.send(step, sending).await,
        }
    }

    pub(super) fn describe(&self, step: &Step, usual: impl FnOnce() -> String) -> String {
        step.about.as_ref().map_or_else(usual, |about| self.text(about))
    }

    pub(super) fn held(&self, name: &str) -> Result<Held, Stop> {
        self.calls
            .get(name)
            .cloned()
            .ok_or_else(|| Stop::untested(format!("no request is named `{name}` at that step")))
    }

    /// The connection that a step uses, which is opened when the first step needs it.
    pub(super) async fn connection(&self, step: &Step) -> Result<Arc<Connection>, Stop> {
        let lane = match (step.on.as_deref(), &self.current) {
            (Some("shared"), _) => Ok(Lane::Shared),
            (Some("spare"), _) => Ok(Lane::Spare),
            (Some(name), _) => Err(self
                .connections
                .get(name)
                .ok_or_else(|| Stop::untested(format!("no connection is named `{name}`")))?),
            (None, Some(current)) => Err(current),
            (None, None) => Ok(self.stage.case.run),
        };
        let connection = match lane {
            Ok(lane) => self.stage.round.lane(lane, &self.stage.origin).await?,
            Err(own) => Arc::clone(own),
        };
        if watches(&self.stage.case.steps) {
            self.watcher(&connection);
        }
        Ok(connection)
    }

    fn watcher(&self, connection: &Arc<Connection>) -> Held {
        let mut watchers = self.stage.watchers.borrow_mut();
        if !watchers.iter().any(|(watched, _)| Arc::ptr_eq(watched, connection)) {
            watchers.push((Arc::clone(connection), Rc::new(connection.watch().into())));
        }
        watchers
            .iter()
            .find(|(watched, _)| Arc::ptr_eq(watched, connection))
            .map(|(_, held)| Rc::clone(held))
            .expect("just added")
    }

    /// The request that `from` names, or else all that the server sends unasked.
    async fn source(&self, step: &Step) -> Result<Held, Stop> {
        match &step.from {
            Some(name) => self.held(name),
            None => Ok(self.watcher(&self.connection(step).await?)),
        }
    }

    /// The reply has the `message`. Without one, it has all that came instead.
    async fn receive(&mut self, step: &Step, wanted: &Pattern) -> Result<(), Stop> {
        let (held, wanted) = (self.source(step).await?, self.fill(&wanted.0));
        let (call, source) = (held.lock().await, Rc::as_ptr(&held).cast::<()>());
        let (mut found, mut searched) = (None, 0);
        let mut search = |log: &crate::peer::Log| {
            let mut fresh = log.messages().enumerate().skip(searched).inspect(|_| searched += 1);
            let new = fresh
                .find(|(at, message)| !self.received.contains(&(source, *at)) && pattern::matches(&wanted, message.0));
            found = found.take().or(new.map(|(at, message)| (at, message.0.clone())));
            // Nothing follows the response to a request.
            found.is_some() || (step.from.is_some() && log.messages().any(|message| message.kind() == Kind::Response))
        };
        let lapse = match step.within {
            Some(span) => {
                call.until(span.0, &mut search).await;
                search(&call.log());
                None
            }
            None => call.patiently(&mut search).await.err(),
        };
        self.last = self.describe(step, || if step.from.is_some() { call.sent.describe() } else { self.last.clone() });
        if let Some(lapse @ (NoResponse::Closed(_) | NoResponse::Oversized)) = lapse {
            return Err(Stop::of_lapse(&call, lapse, self.last.clone()));
        }
        let mut reply = call.reply();
        match found {
            Some((at, message)) => {
                self.received.push((source, at));
                reply["message"] = message;
            }
            None if step.given.is_none() && step.expect.is_none() && step.should.is_none() && !step.optional => {
                return Err(self.missed(&call, &reply, &wanted));
            }
            None => {}
        }
        self.conclude(step, Seen::Reply(&call, reply), None)
    }

    async fn settle(&mut self, step: &Step) -> Result<(), Stop> {
        let held = self.source(step).await?;
        let call = held.lock().await;
        self.last = self.describe(step, || self.last.clone());
        if let Err(lapse) = call.connection.barrier(&self.stage.origin).await {
            return Err(self.blame_last(&call, lapse));
        }
        if step.settle {
            sleep(step.within.map_or(call.connection.client.timeouts.grace(), |span| span.0)).await;
        }
        self.conclude(step, Seen::of(&call), step.from.as_deref())
    }

    /// The server went quiet, which is down to what was sent before.
    fn blame_last(&self, call: &crate::peer::Call, lapse: NoResponse) -> Stop {
        let mut stop = Stop::of_lapse(call, lapse, self.last.clone());
        if let (Stop::Disrupted(disruption), Some((_, evidence))) = (&mut stop, &self.stage.played.borrow().last) {
            disruption.evidence.clone_from(evidence);
        }
        stop
    }

    async fn connect(&mut self, step: &Step, connect: &Connect) -> Result<(), Stop> {
        let usual = Setup::new(self.stage.round.examination.revision);
        let capabilities = connect.capabilities.as_ref().map_or(usual.capabilities.clone(), |given| self.value(given));
        let setup = Setup {
            capabilities,
            input: connect.input,
            listen: connect.listen != Some(false),
            bare: connect.bare,
            ..usual
        };
        let line = Rc::new(self.stage.round.dial(setup).await?);
        self.stage.own.borrow_mut().push(Rc::clone(&line));
        self.current = Some(Arc::clone(&line.connection));
        self.connections.extend(step.name.clone().map(|name| (name, Arc::clone(&line.connection))));
        self.connection(&Step::default()).await?;
        let result = match connect.open {
            Some(false) => Value::Null,
            _ => line.open(&self.stage.origin).await?.result.clone(),
        };
        self.last = self.describe(step, || "another connection".to_owned());
        let headers =
            json!({crate::wire::header::SESSION_ID: line.connection.session_id().map_or(ABSENT.into(), escaped)});
        let reply = json!({"result": result, "headers": crate::case::template::plain(headers)});
        self.conclude(step, Seen::Value(Some(reply)), None)
    }

    async fn change(&mut self, step: &Step, what: &str) -> Result<(), Stop> {
        let Some(change) =
            self.stage.round.changes(&self.stage.origin).await?.into_iter().find(|change| change.what == what)
        else {
            return Err(Stop::Untested(None));
        };
        self.last = self.describe(step, || format!("a change of {what}"));
        let worked = match change.cause {
            Cause::Call { tool, arguments } => {
                let (connection, request) = (
                    self.connection(step).await?,
                    json!({"method": "tools/call", "params": {"name": tool, "arguments": arguments}}),
                );
                let mut call = connection.send(connection.request(escaped(request), &self.stage.origin)).await?;
                call.answered().await.map_err(|lapse| Stop::of_lapse(&call, lapse, call.sent.describe()))?;
                call.log()
                    .response()
                    .and_then(|response| response.result())
                    .is_some_and(|result| result["isError"] != true)
            }
            Cause::Run(command) => {
                let (process, ..) = Process::spawn(&Launch { command, ..Launch::default() }).map_err(Stop::untested)?;
                let limit = self.stage.round.examination.client.timeouts.full();
                timeout(limit, process.exited()).await.ok().flatten().is_some_and(|status| status.success())
            }
        };
        worked.then_some(()).ok_or_else(|| Stop::untested(format!("the way to change {what} failed; check --change")))
    }

    /// The reply says whether the server has `ended` in turn.
    async fn close_input(&mut self, step: &Step) -> Result<(), Stop> {
        let connection = self.connection(step).await?;
        if connection.transport == Transport::Http {
            return Err(Stop::Skipped("HTTP has no input to close".to_owned()));
        }
        let watcher = connection.watch();
        let limit = step.within.map_or(connection.client.timeouts.quick(), |span| span.0);
        connection.close_input(limit + connection.client.timeouts.grace()).await;
        let ended = match connection.process().filter(|_| connection.transport == Transport::Stdio) {
            Some(process) => timeout(limit, process.exited()).await.is_ok(),
            None => watcher.until(limit, |_| false).await,
        };
        // Its last output may still be in the pipe.
        watcher.until(connection.client.timeouts.grace(), |_| !ended).await;
        self.last = self.describe(step, || "the end of input".to_owned());
        let mut reply = watcher.reply();
        reply["ended"] = ended.into();
        self.conclude(step, Seen::Reply(&watcher, reply), None)
    }
}

/// Whether any step looks at what the server sends unasked, which must then be collected from the start.
fn watches(steps: &[Step]) -> bool {
    steps.iter().any(|step| {
        (step.from.is_none() && (step.receive.is_some() || step.settle)) || step.steps.as_deref().is_some_and(watches)
    })
}
