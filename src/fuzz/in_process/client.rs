//! A connection to a server in this process, on which an input's steps are taken.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::io::DuplexStream;
use tokio::sync::watch;
use tokio::time::timeout;

use super::traffic::{Recorder, Traffic};
use crate::generate::Choice;
use crate::peer::{self, Call, CallPolicy, Connection, Guard, Outgoing, Setup, Timeouts};
use crate::spec::List;
use crate::transport::{Host, InProcess, Target};
use crate::verdict::Verdict;
use crate::wire::{Event, Side};

pub struct Client {
    pub connection: Arc<Connection>,
    pub traffic: watch::Sender<Traffic>,
    pub choice: Choice,
    /// What the server has listed, by method.
    lists: HashMap<&'static str, Vec<Value>>,
    /// Kept to the end, since dropping a call would cancel it.
    calls: Vec<Call>,
}

impl Client {
    /// Also returns the server's end of the pipe.
    pub async fn connect(setup: Setup, policy: CallPolicy, limit: Duration) -> (Self, DuplexStream) {
        // The server need not be `Send`, so it cannot run as a task, and its pipe is handed back instead.
        let (sender, pipes) = mpsc::channel();
        let server = InProcess::new(move |pipe| std::future::ready(sender.send(pipe)));
        let target = Target { in_process: Some(server), ..Target::default() };
        let host = Host::start(&target, None).await.expect("nothing is launched");
        let guard = Guard::new(policy, Vec::new());
        let peer = Arc::new(peer::Client { guard, timeouts: Timeouts::new(Some(limit)), ..Default::default() });
        let (choice, traffic) = (setup.input, watch::Sender::new(Traffic::new(setup.revision)));
        let recorder = Arc::new(Recorder(traffic.clone()));
        let connection = Connection::dial_through(&peer, &host, setup, Some(recorder)).await.expect("it is a pipe");
        let client = Self { connection, traffic, choice, lists: HashMap::new(), calls: Vec::new() };
        (client, pipes.try_recv().expect("sent on connecting"))
    }

    /// The items of a list, which is fetched once. Tools outside the policy are left out.
    pub async fn listed(&mut self, list: &List) -> &[Value] {
        if !self.lists.contains_key(list.method) {
            let peer = &self.connection.client;
            let listed = timeout(peer.timeouts.full(), self.connection.list(list)).await;
            self.traffic.send_modify(|traffic| traffic.expire(peer.timeouts.full()));
            let mut items = listed.ok().flatten().unwrap_or_default();
            if list.key == "tools" {
                items.retain(|tool| tool["name"].as_str().is_some_and(|name| peer.guard.permits(name)));
            }
            self.lists.insert(list.method, items);
        }
        &self.lists[list.method]
    }

    /// Sends it, unless it could call a tool outside the policy.
    pub async fn send(&mut self, outgoing: Outgoing) {
        self.calls.extend(self.connection.send(outgoing).await);
    }

    /// Lets the server work for so long, or until `done`.
    pub async fn wait(&self, time: Duration, done: fn(&Traffic) -> bool) {
        _ = timeout(time, self.traffic.subscribe().wait_for(|traffic| traffic.closed || done(traffic))).await;
    }

    pub async fn await_responses(&self) {
        self.wait(self.connection.client.timeouts.full(), |traffic| traffic.pending.is_empty()).await;
        self.traffic.send_modify(|traffic| traffic.expire(Duration::ZERO));
    }

    /// Checks that the server is still alive. Returns the verdicts, and the traffic that they are about.
    pub async fn finish(mut self) -> (Vec<Verdict>, Vec<Event>) {
        self.await_responses().await;
        let last = self.traffic.borrow().events.iter().rfind(|event| event.from == Side::Client).cloned();
        if self.traffic.borrow().opened {
            let template = json!({"method": self.connection.revision().liveness_method()});
            self.send(self.connection.request(template, &self.connection.sender)).await;
            self.await_responses().await;
        }
        let traffic = self.traffic.borrow();
        (traffic.judge(last.as_ref()), traffic.events.clone())
    }
}
