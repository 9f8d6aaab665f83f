//! First contact: which revisions does the server speak, and if none, why not?

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::sync::watch;

use super::{Client, Connection, NoResponse, Opening, Setup, Unopened};
use crate::spec::{Revision, Transport};
use crate::transport::{Address, Host};

/// A legacy server may ignore `server/discover`. Once another era has answered, that is not waited for much longer.
const STRAGGLER_WAIT: Duration = Duration::from_secs(2);

pub struct Contact {
    pub connection: Arc<Connection>,
    pub opening: Opening,
}

struct Miss {
    why: Unopened,
    connection: Option<Arc<Connection>>,
}

/// Why there is no contact, in one message.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Rebuff {
    pub message: String,
    /// The newest revision in which the server asked for credentials, if it did.
    pub locked: Option<Revision>,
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

/// Logs in, if the user asked for that, and then approaches.
pub async fn enter(client: &Arc<Client>, host: &mut Host, wanted: &Wanted) -> Result<Vec<Contact>, Rebuff> {
    let locked = wanted.revisions.first().copied();
    client.access.log_in(host).await.map_err(|error| Rebuff { message: format!("{error:#}"), locked })?;
    approach(client, host, wanted).await
}

/// Opens one connection for each revision that the server speaks, of those wanted.
async fn approach(client: &Arc<Client>, host: &mut Host, wanted: &Wanted) -> Result<Vec<Contact>, Rebuff> {
    let (candidates, is_first) = (&wanted.revisions[..], client.timeouts.startup().is_zero());
    let (mut contacts, mut misses) = knock(client, host, candidates, wanted.by_era).await;

    let no_endpoint = |miss: &Miss| matches!(miss.why.status, Some(400 | 404 | 405));
    if let Address::Http(url) = host.address.clone()
        && contacts.is_empty()
        && misses.iter().all(no_endpoint)
    {
        host.address = Address::Sse(url.clone());
        let legacy: Vec<_> = candidates.iter().copied().filter(|revision| !revision.is_modern()).collect();
        contacts = knock(client, host, &legacy, wanted.by_era).await.0;
        if contacts.is_empty() {
            host.address = Address::Http(url);
        }
    }
    // A server that holds a lock or a port may be unable to run beside itself.
    let exited = |miss: &Miss| matches!(miss.why.lapse, Some(NoResponse::Closed(_))) && host.address == Address::Stdio;
    if contacts.is_empty() && candidates.len() > 1 && misses.last().is_some_and(exited) {
        join_all(misses.iter().filter_map(|miss| miss.connection.as_ref()).map(Connection::abandon)).await;
        (contacts, misses) = knock(client, host, &candidates[candidates.len() - 1..], wanted.by_era).await;
    }

    let refusal = misses.iter().find(|miss| matches!(miss.why.status, Some(401 | 403)));
    let locked = refusal.and_then(|miss| miss.connection.as_ref()).map(|connection| connection.revision());
    let message = match refusal.and_then(|miss| miss.why.status) {
        _ if !contacts.is_empty() => String::new(),
        Some(status) => client.access.explain_refusal(host, status),
        None => explain(&misses).await,
    };
    for Miss { why, connection } in &misses {
        let Some(connection) = connection else { continue };
        // How a server garbles its first answer is worth reporting. How it declines a revision is not.
        if is_first && contacts.is_empty() && why.status.is_none_or(|status| status < 300) && connection.has_spoken() {
            client.verdicts.lock().unwrap().extend(connection.take_findings());
        }
    }
    join_all(misses.iter().filter_map(|miss| miss.connection.as_ref()).map(Connection::abandon)).await;
    if contacts.is_empty() { Err(Rebuff { message, locked }) } else { Ok(contacts) }
}

async fn knock(client: &Arc<Client>, host: &Host, revisions: &[Revision], lenient: bool) -> (Vec<Contact>, Vec<Miss>) {
    let (began, startup) = (Instant::now(), client.timeouts.startup());
    let answered = watch::Sender::new(!startup.is_zero());
    let attempt = async |revision: &Revision| {
        let dialled = Connection::dial(client, host, Setup::new(*revision)).await;
        let connection = dialled.map_err(|error| Miss { why: Unopened::because(error), connection: None })?;
        let given_up = async {
            _ = answered.subscribe().wait_for(|answered| *answered && revision.is_modern()).await;
            tokio::time::sleep(began.elapsed().max(startup * 2) + STRAGGLER_WAIT).await;
        };
        // A first start may take long, but not a server that is listening or doing nothing.
        let stuck = async {
            match connection.process() {
                Some(process) => process.until_idle(client.timeouts.full()).await,
                None if host.address.is_local() => tokio::time::sleep(client.timeouts.full()).await,
                None => std::future::pending().await,
            }
        };
        let opened = tokio::select! {
            () = stuck => {
                let lapse = NoResponse::Silent(began.elapsed());
                let reason = format!("{} was sent, and {lapse}; --timeout allows more", revision.opening_method());
                Err(Unopened { lapse: Some(lapse), ..Unopened::because(reason) })
            }
            opened = connection.open(&connection.origin) => opened,
            () = given_up => Err(Unopened::because("no answer came")),
        };
        let chosen = connection.revision();
        let why = match opened {
            Ok(opening) if lenient || chosen == *revision => {
                answered.send_replace(true);
                return Ok(Contact { connection, opening });
            }
            Ok(_) => Unopened::because(format!("asked for {revision}, it offers {chosen}")),
            Err(why) => why,
        };
        Err(Miss { why, connection: Some(connection) })
    };
    let (mut contacts, mut misses) = (Vec::new(), Vec::new());
    for outcome in join_all(revisions.iter().map(attempt)).await {
        match outcome {
            Ok(contact) => contacts.push(contact),
            Err(miss) => misses.push(miss),
        }
    }
    (contacts, misses)
}

/// The last attempt is the oldest revision, which more servers speak, so its failure tells the most.
async fn explain(misses: &[Miss]) -> String {
    let Some(Miss { why, connection }) = misses.last() else { return "no revision to check".to_owned() };
    let Some(connection) = connection else { return why.reason.clone() };
    let process = connection.process();
    let message = match (&why.lapse, why.status) {
        (Some(NoResponse::Empty(_)), _) => format!("the URL is not an MCP endpoint: {}", why.reason),
        (Some(NoResponse::Closed(cause)), _) => match (process, cause) {
            (Some(process), _) if let Some(fate) = process.how_it_ended().await => {
                format!("the server {fate} before it answered")
            }
            (_, Some(cause)) if connection.transport == Transport::Http => format!("cannot connect: {cause}"),
            _ => why.reason.clone(),
        },
        (Some(_), _) => why.reason.clone(),
        (None, _) => format!("the server speaks no revision that was tried: {}", why.reason),
    };
    match process {
        Some(process) if why.lapse.is_some() && why.status.is_none() => process.explain(message),
        _ => message,
    }
}
