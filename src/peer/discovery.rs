//! Finds the revisions that a server speaks or, if it speaks none, the reason.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::sync::watch;

use super::call::NoResponse;
use super::client::Client;
use super::connection::Connection;
use super::opening::{OpenError, Opening};
use super::setup::Setup;
use crate::spec::{Revision, Transport};
use crate::transport::{Address, Host};

/// A legacy server may ignore `server/discover`. Once another era has answered, that is not waited for much longer.
const OTHER_ERA_WAIT: Duration = Duration::from_secs(2);

pub struct OpenConnection {
    pub connection: Arc<Connection>,
    pub opening: Opening,
}

struct FailedAttempt {
    why: OpenError,
    connection: Option<Arc<Connection>>,
}

impl FailedAttempt {
    /// Silence is how many legacy servers decline `server/discover`, and some servers exit on a version that they lack.
    fn is_refusal(&self) -> bool {
        let Some(connection) = &self.connection else { return false };
        match (&self.why.cause, self.why.status) {
            (_, Some(401 | 403 | 408 | 429 | 502..)) | (Some(NoResponse::Limited), _) => false,
            (Some(NoResponse::Silent(_)), _) => connection.revision().is_modern(),
            (Some(NoResponse::Closed(_)), _) => connection.transport != Transport::Http,
            _ => true,
        }
    }
}

/// Why no revision could be opened, in one message.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Unreachable {
    pub message: String,
    /// The newest revision in which the server asked for credentials, if it did.
    pub unauthorized: Option<Revision>,
    /// The server was reached, and declined each revision.
    pub is_refusal: bool,
}

/// The revisions to try, newest first.
#[derive(Debug, Clone)]
pub struct Wanted {
    revisions: Vec<Revision>,
    /// Any revision of the same era will do in the place of each.
    by_era: bool,
}

impl Wanted {
    /// Without any, the newest of each era that the server speaks.
    pub fn new(revisions: &[Revision]) -> Self {
        let by_era = revisions.is_empty();
        Self { revisions: if by_era { vec![Revision::LATEST, Revision::LEGACY] } else { revisions.to_vec() }, by_era }
    }

    /// What to try in turn: all at once, or else one process at a time. The oldest is first, since a legacy server
    /// may ignore `server/discover`, and its first answer shows how long to wait for that.
    pub fn batches(&self, one_at_a_time: bool) -> Vec<Self> {
        let size = if one_at_a_time { 1 } else { self.revisions.len().max(1) };
        self.revisions.rchunks(size).map(|revisions| Self { revisions: revisions.to_vec(), ..*self }).collect()
    }

    pub fn remove(&mut self, done: Revision) {
        self.revisions.retain(|other| *other != done && !(self.by_era && other.is_modern() == done.is_modern()));
    }
}

/// Logs in, if the user asked for that, and then opens what is wanted.
pub async fn discover(
    client: &Arc<Client>,
    host: &mut Host,
    wanted: &Wanted,
) -> Result<Vec<OpenConnection>, Unreachable> {
    let unauthorized = wanted.revisions.first().copied();
    client.access.log_in(host).await.map_err(|error| Unreachable {
        message: format!("{error:#}"),
        unauthorized,
        is_refusal: false,
    })?;
    open_wanted(client, host, wanted).await
}

/// Opens one connection for each revision that the server speaks, of those wanted.
async fn open_wanted(
    client: &Arc<Client>,
    host: &mut Host,
    wanted: &Wanted,
) -> Result<Vec<OpenConnection>, Unreachable> {
    let (candidates, is_first) = (&wanted.revisions[..], client.timeouts.startup().is_zero());
    let (mut opened, mut failed) = try_revisions(client, host, candidates, wanted.by_era).await;

    // VS Code names an HTTP server at the root of a socket file by that file alone. Such a server hangs up on a line.
    let hung_up = |attempt: &FailedAttempt| matches!(attempt.why.cause, Some(NoResponse::Closed(_)));
    if matches!(host.address, Address::Unix(_)) && opened.is_empty() && failed.iter().any(hung_up) {
        let lines = std::mem::replace(&mut host.address, Address::in_socket_file("/").expect("a valid path"));
        let (over_http, refused) = try_revisions(client, host, candidates, wanted.by_era).await;
        if over_http.is_empty() && refused.iter().all(|attempt| attempt.why.status.is_none()) {
            host.address = lines;
        } else {
            join_all(failed.iter().filter_map(|attempt| attempt.connection.as_ref()).map(Connection::abandon)).await;
            (opened, failed) = (over_http, refused);
        }
    }
    let no_endpoint = |attempt: &FailedAttempt| matches!(attempt.why.status, Some(400 | 404 | 405));
    if let Address::Http(url) = host.address.clone()
        && opened.is_empty()
        && failed.iter().all(no_endpoint)
    {
        host.address = Address::Sse(url.clone());
        let legacy: Vec<_> = candidates.iter().copied().filter(|revision| !revision.is_modern()).collect();
        opened = try_revisions(client, host, &legacy, wanted.by_era).await.0;
        if opened.is_empty() {
            host.address = Address::Http(url);
        }
    }
    // A server that holds a lock or a port may not run as two processes at once.
    let exited = |attempt: &FailedAttempt| {
        matches!(attempt.why.cause, Some(NoResponse::Closed(_))) && host.address == Address::Stdio
    };
    if opened.is_empty() && candidates.len() > 1 && failed.last().is_some_and(exited) {
        join_all(failed.iter().filter_map(|attempt| attempt.connection.as_ref()).map(Connection::abandon)).await;
        (opened, failed) = try_revisions(client, host, &candidates[candidates.len() - 1..], wanted.by_era).await;
    }

    let refusal = failed.iter().find(|attempt| matches!(attempt.why.status, Some(401 | 403)));
    let unauthorized = refusal.and_then(|attempt| attempt.connection.as_ref()).map(|connection| connection.revision());
    let message = match refusal.and_then(|attempt| attempt.why.status) {
        _ if !opened.is_empty() => String::new(),
        Some(status) => client.access.explain_refusal(host, status),
        None => explain(&failed).await,
    };
    for FailedAttempt { why, connection } in &failed {
        let Some(connection) = connection else { continue };
        // A malformed first answer is worth reporting. How it declines a revision is not.
        if is_first && opened.is_empty() && why.status.is_none_or(|status| status < 300) && connection.has_spoken() {
            client.verdicts.lock().unwrap().extend(connection.take_findings());
        }
    }
    join_all(failed.iter().filter_map(|attempt| attempt.connection.as_ref()).map(Connection::abandon)).await;
    let is_refusal = failed.iter().all(FailedAttempt::is_refusal);
    if opened.is_empty() {
        Err(Unreachable { message: host.with_hint(message), unauthorized, is_refusal })
    } else {
        Ok(opened)
    }
}

async fn try_revisions(
    client: &Arc<Client>,
    host: &Host,
    revisions: &[Revision],
    lenient: bool,
) -> (Vec<OpenConnection>, Vec<FailedAttempt>) {
    let (began, startup) = (Instant::now(), client.timeouts.startup());
    let answered = watch::Sender::new(!startup.is_zero());
    let open = async |revision: &Revision| {
        let dialled = Connection::dial(client, host, Setup::new(*revision)).await;
        let connection = dialled.map_err(|error| FailedAttempt { why: OpenError::because(error), connection: None })?;
        let given_up = async {
            _ = answered.subscribe().wait_for(|answered| *answered && revision.is_modern()).await;
            tokio::time::sleep(began.elapsed().max(startup * 2) + OTHER_ERA_WAIT).await;
        };
        // A first start may take long. A server that already listens, or is idle, is not waited for as long.
        let stuck = async {
            match connection.process() {
                Some(process) => process.until_idle(client.timeouts.idle_start()).await,
                None if host.address.is_local() => tokio::time::sleep(client.timeouts.idle_start()).await,
                None => std::future::pending().await,
            }
        };
        let opened = tokio::select! {
            () = stuck => {
                let cause = NoResponse::Silent(began.elapsed());
                let reason = format!("{} was sent, and {cause}; --timeout allows more", revision.opening_method());
                Err(OpenError { cause: Some(cause), ..OpenError::because(reason) })
            }
            opened = connection.open(&connection.sender) => opened,
            () = given_up => Err(OpenError::because("no answer came")),
        };
        let chosen = connection.revision();
        let why = match opened {
            Ok(opening) if lenient || chosen == *revision => {
                answered.send_replace(true);
                return Ok(OpenConnection { connection, opening });
            }
            Ok(_) => OpenError::because(format!("asked for {revision}, it offers {chosen}")),
            Err(why) => why,
        };
        Err(FailedAttempt { why, connection: Some(connection) })
    };
    let (mut opened, mut failed) = (Vec::new(), Vec::new());
    for outcome in join_all(revisions.iter().map(open)).await {
        match outcome {
            Ok(open) => opened.push(open),
            Err(attempt) => failed.push(attempt),
        }
    }
    (opened, failed)
}

/// The last attempt is the oldest revision, which more servers speak, so its failure is the most informative.
async fn explain(failed: &[FailedAttempt]) -> String {
    let Some(FailedAttempt { why, connection }) = failed.last() else { return "no revision to check".to_owned() };
    let Some(connection) = connection else { return why.reason.clone() };
    let process = connection.process();
    let message = match (&why.cause, why.status) {
        (Some(NoResponse::Empty(_)), _) => format!("the URL is not an MCP endpoint: {}", why.reason),
        (Some(NoResponse::Closed(cause)), _) => match (process, cause) {
            (Some(process), _) if let Some(how) = process.how_it_ended().await => {
                format!("the server {how} before it answered")
            }
            (_, Some(cause)) if connection.transport == Transport::Http => format!("cannot connect: {cause}"),
            _ => why.reason.clone(),
        },
        (Some(_), _) => why.reason.clone(),
        (None, _) => format!("the server speaks no revision that was tried: {}", why.reason),
    };
    match process {
        Some(process) if why.cause.is_some() && why.status.is_none() => process.explain(message),
        _ => message,
    }
}
