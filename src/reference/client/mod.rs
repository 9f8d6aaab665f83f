//! A correct MCP client of both eras, which named faults make faulty. It does one thing at a time.
//!
//! `line` moves messages, `session` opens conversations and sees requests through, `features` uses a server's lists,
//! tools and tasks, `answers` serves what the server asks in return, and `authorization` gets tokens.

mod answers;
mod authorization;
mod features;
mod line;
mod oauth_faults;
mod scenario;
mod session;

use std::sync::Arc;

use serde_json::{Value, json};

pub use scenario::{CONTEXT_VARIABLE, REVISION_VARIABLE, SCENARIO_VARIABLE, Scenario};
use session::Session;

use super::fault::Injector;
use super::{Fault, FaultError};
use crate::spec::Revision;
use crate::transport::listen::{Duplex, Output};
use crate::wire::Side;
use crate::wire::path::items;

/// What a driver says first, to be told what to do.
pub const READY: &str = r#"{"mcproof":"ready"}"#;

/// A result, or an error with a `message` and, if a server gave one, its `code`.
type Outcome<T = Value> = Result<T, Value>;

/// A behaviour of the correct client that a fault can disable. `docs/clients.md` lists the effect of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::EnumIter, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Switch {
    Probe,
    StayModern,
    FallBackUnanswered,
    FallBackAnyCode,
    VersionRetry,
    VersionCheck,
    RememberEra,
    Handshake,
    KeepInitialize,
    NewSession,
    ForgetSession,
    EndSession,
    Resume,
    ReadResumed,
    AwaitRetry,
    NoticeEnd,
    TimeLimit,
    Restart,
    Resubscribe,
    CloseInput,
    IgnoreStderr,
    Post,
    ToldEndpoint,
    WholeLines,
    ReadStreams,
    MatchIds,
    ErrorCodes,
    ResultType,
    NextPage,
    LastPage,
    EmptyPage,
    EmptyCursor,
    CursorRestart,
    Relist,
    ParamHeaders,
    ParamEncoding,
    ParamLookalikes,
    ParamMarkers,
    ParamBooleans,
    ParamPaths,
    ParamNulls,
    SubscriptionIds,
    FormDefaults,
    ToolResults,
    FreshId,
    OwnState,
    Cache,
    CacheTtl,
    CacheKey,
    CacheRetries,
    CacheScope,
    NoPolling,
    ValidateResults,
    RefuseSchemas,
    DropInvalidTools,
    LeaveUrls,
    SameOrigin,
    AnswerOnce,
    PollInterval,
    TaskInput,
    TaskEnd,
}

/// Every named fault of the reference client.
pub fn faults() -> Result<Vec<Fault>, FaultError> {
    Fault::all(Side::Client, is_switch)
}

/// One named fault of the reference client.
pub fn fault(name: &str) -> Result<Fault, FaultError> {
    Fault::named(Side::Client, name, is_switch)
}

fn is_switch(name: &str) -> bool {
    name.parse::<Switch>().is_ok() || name.parse::<oauth_faults::Behaviour>().is_ok()
}

/// What a reference client is like, on all of its connections.
pub struct Client {
    injector: Arc<Injector>,
    disabled: Vec<Switch>,
    /// Without a value, all that it can do.
    capabilities: Option<Value>,
    /// The revision that it tries first.
    newest: Revision,
}

impl Client {
    pub fn new(faults: &[Fault], capabilities: Option<Value>, newest: Revision) -> Self {
        let injector = Injector::new(faults);
        let disabled = injector.disabled().iter().filter_map(|name| name.parse().ok()).collect();
        Self { injector, disabled, capabilities, newest }
    }

    fn is_enabled(&self, switch: Switch) -> bool {
        !self.disabled.contains(&switch)
    }

    /// Plays a scenario against the server at a URL or a path. With `stay`, it remains connected afterwards.
    pub async fn play(&self, address: &str, scenario: &Scenario, stay: bool) -> Outcome<()> {
        let context = std::env::var(CONTEXT_VARIABLE).ok().and_then(|text| text.parse::<Value>().ok());
        let mut session = Session::connect(self, &json!({"address": address, "context": context}), None).await?;
        let outcome = scenario.play(async |request| session.perform(&request).await).await;
        if stay && outcome.is_ok() {
            session.stay().await;
        }
        session.close().await;
        outcome
    }

    /// Speaks the driver protocol on standard input and output, until the input ends.
    pub async fn drive(&self) {
        let Duplex { mut incoming, outgoing, .. } = Duplex::lines(tokio::io::stdin(), tokio::io::stdout());
        let say = |line: String| _ = outgoing.send(Output::Message(line.into()));
        let (mut session, mut cache) = (None::<Session>, features::Cache::default());
        say(READY.to_owned());
        loop {
            let line = match &mut session {
                Some(session) => session.idle(incoming.recv()).await,
                None => incoming.recv().await,
            };
            let Some(command) = line.and_then(|line| serde_json::from_slice::<Value>(&line).ok()) else { return };
            let outcome = match (command["method"].as_str(), session.take()) {
                (Some("connect"), _) => {
                    let connected = Session::connect(self, &command["params"], command["timeout"].as_u64()).await;
                    connected.map(|connected| session.insert(connected).cache = cache.clone()).map(|()| json!({}))
                }
                (Some("close"), Some(open)) => {
                    if !self.is_enabled(Switch::CacheScope) {
                        cache = open.cache.clone();
                    }
                    open.close().await;
                    Ok(json!({}))
                }
                (_, Some(open)) => session.insert(open).perform(&command).await,
                (_, None) => Err(failure("not connected")),
            };
            say(outcome.map_or_else(|error| json!({"error": error}), |result| json!({"result": result})).to_string());
        }
    }
}

fn failure(message: impl ToString) -> Value {
    json!({"message": message.to_string()})
}
