//! Gives each session its monitor, keeps the trace, and gathers the run.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use http::HeaderValue;

use super::route::MAX_SESSIONS;
use super::session::Session;
use super::{Record, say, trace};
use crate::verdict::{Run, Secrets, consolidate};
use crate::wire::{Body, Event};

/// A header whose name holds one of these carries a credential, which a peer might repeat in a message.
const SECRET_NAMES: [&str; 7] = ["authorization", "cookie", "key", "password", "secret", "session", "token"];
const MAX_CREDENTIALS: usize = 256;
const MAX_RESULTS: usize = 20_000;

/// Each session has its own secrets, so that they are forgotten with it.
struct Watched {
    session: Session,
    secrets: Secrets,
    credentials: HashSet<HeaderValue>,
}

pub struct Judge {
    run: Run,
    sessions: HashMap<u64, Watched>,
    trace: Option<trace::Writer>,
    secrets: Secrets,
}

impl Judge {
    pub fn new(run: Run, trace: Option<trace::Writer>, secrets: Secrets) -> Self {
        Self { run: Run { partial: true, ..run }, sessions: HashMap::new(), trace, secrets }
    }

    pub fn take(&mut self, record: Record) {
        let mut own = Secrets::default();
        if let Record::Event { session, transport, event } = &record {
            if self.sessions.len() >= MAX_SESSIONS && !self.sessions.contains_key(session) {
                return self.stop(format!("more than {MAX_SESSIONS} sessions are open"));
            }
            let watched = self.sessions.entry(*session).or_insert_with(|| Watched {
                session: Session::new(*transport),
                secrets: Secrets::default(),
                credentials: HashSet::new(),
            });
            watched.note_credentials(event);
            own = watched.secrets.clone();
        }
        let secrets = self.secrets.clone();
        self.with_trace(|trace| trace.write(&record, &|text| own.mask(&secrets.mask(text))));
        match record {
            Record::Event { .. } if self.run.no_verdict.is_some() => {}
            Record::Event { session, event, .. } => {
                self.run.seconds = event.at.as_secs_f64();
                let session = &mut self.sessions.get_mut(&session).expect("entered above").session;
                if catch_unwind(AssertUnwindSafe(|| session.observe(event))).is_err() {
                    say("traffic still passes, but is no longer judged, because of a bug in mcproof");
                    self.stop("of a bug in mcproof".to_owned());
                }
            }
            Record::Closed(session) => self.close(session),
            Record::Stopped(reason) => self.stop(reason),
        }
    }

    fn stop(&mut self, reason: String) {
        self.run.no_verdict.get_or_insert(format!("the rest of the traffic was not judged, because {reason}"));
    }

    fn close(&mut self, session: u64) {
        let Some(Watched { session, secrets, .. }) = self.sessions.remove(&session) else { return };
        let mut own = Run::default();
        own.target.identify(&session.opening);
        own.results = session.finish();
        own.mask(&secrets);
        if self.run.target.name.is_none() {
            (self.run.target.name, self.run.target.version) = (own.target.name, own.target.version);
        }
        own.results.append(&mut self.run.results);
        self.run.results = consolidate(own.results);
        if self.run.results.len() > MAX_RESULTS {
            self.stop(format!("there are more than {MAX_RESULTS} results"));
        }
    }

    /// Brings the trace up to date, in case mcproof is killed.
    pub fn flush(&mut self) {
        self.with_trace(trace::Writer::flush);
    }

    fn with_trace(&mut self, write: impl FnOnce(&mut trace::Writer) -> std::io::Result<()>) {
        if let Some(Err(error)) = self.trace.as_mut().map(write) {
            say(&format!("the trace ends here, because it cannot be written: {error}"));
            self.trace = None;
        }
    }

    pub fn finish(mut self) -> Run {
        self.flush();
        let mut open: Vec<_> = self.sessions.keys().copied().collect();
        open.sort_unstable();
        open.into_iter().for_each(|session| self.close(session));
        if self.run.results.is_empty() {
            self.run.no_verdict.get_or_insert("no session of MCP was seen".to_owned());
        }
        self.run
    }
}

impl Watched {
    fn note_credentials(&mut self, event: &Event) {
        let (headers, target) = match &event.body {
            Body::Request(head) => (&head.headers, head.target.as_str()),
            Body::Response(head) => (&head.headers, ""),
            _ => return,
        };
        let mut is_new =
            |value: HeaderValue| self.credentials.len() < MAX_CREDENTIALS && self.credentials.insert(value);
        for (name, value) in headers {
            if SECRET_NAMES.iter().any(|part| name.as_str().contains(part)) && is_new(value.clone()) {
                self.secrets.add_header(name.as_str(), &String::from_utf8_lossy(value.as_bytes()));
            }
        }
        if HeaderValue::try_from(target).is_ok_and(is_new) {
            self.secrets.add_url(&format!("http://localhost{target}"));
        }
    }
}
