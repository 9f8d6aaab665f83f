//! The limits that a server sets inside the protocol, with JSON-RPC errors or tool errors, on any transport.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::outgoing::Outgoing;
use super::refusal::Refusal;
use crate::transport::RateLimiter;
use crate::verdict::counted;

#[derive(Debug, Default)]
pub struct Limits {
    /// Most servers limit only their tools.
    of_tools: RateLimiter,
    of_others: RateLimiter,
    /// Refusals that were waited on, and whether that helped.
    known: Mutex<HashMap<Refusal, bool>>,
    /// The resources and prompts that report progress for longer than mcproof waits for a tool.
    slow: Mutex<HashSet<String>>,
    /// How many requests were given up because of a limit.
    pub given_up: AtomicU64,
    /// How many sessions the server ended, and mcproof began again.
    pub renewals: AtomicU64,
    /// The server has turned a request away as being in an unknown session, and then served that session again.
    pub loses_sessions: AtomicBool,
    /// The head of a GET stream comes only with its first event.
    pub withholds_heads: AtomicBool,
}

impl Limits {
    pub fn limiter(&self, outgoing: &Outgoing) -> &RateLimiter {
        if outgoing.first().method() == Some("tools/call") { &self.of_tools } else { &self.of_others }
    }

    pub fn is_limit(&self, refusal: &Refusal) -> bool {
        refusal.status == Some(429) || self.is_passing(refusal).is_some()
    }

    /// If a refusal is a limit inside the protocol, whether it is worth waiting for.
    pub fn is_passing(&self, refusal: &Refusal) -> Option<bool> {
        self.known.lock().unwrap().get(refusal).copied().or(refusal.names_a_limit().then_some(true))
    }

    /// Once waiting has helped, it is always tried.
    pub fn learn(&self, refusal: Refusal, has_passed: bool) {
        *self.known.lock().unwrap().entry(refusal).or_default() |= has_passed;
    }

    pub fn was_paused_within(&self, span: Duration) -> bool {
        self.of_tools.was_paused_within(span) || self.of_others.was_paused_within(span)
    }

    pub fn is_slow(&self, subject: &str) -> bool {
        self.slow.lock().unwrap().contains(subject)
    }

    pub fn note_slow(&self, subject: &str) {
        self.slow.lock().unwrap().insert(subject.to_owned());
    }

    /// What held a run back, in sentences. `of_host` is the limiter that obeys HTTP.
    pub fn describe(&self, of_host: &RateLimiter) -> Vec<String> {
        let (given_up, renewals) = (self.given_up.load(Ordering::Relaxed), self.renewals.load(Ordering::Relaxed));
        let has_slowed = [of_host, &self.of_tools, &self.of_others].iter().any(|it| it.has_slowed_down());
        let count = |count, noun| counted(count as usize, noun);
        let sentences = [
            has_slowed.then(|| "The server limits the rate of requests, so mcproof slowed down.".to_owned()),
            (given_up > 0).then(|| format!("A rate limit or quota kept back {}.", count(given_up, "request"))),
            (renewals > 0).then(|| format!("The server ended {}, which mcproof renewed.", count(renewals, "session"))),
        ];
        sentences.into_iter().flatten().collect()
    }
}
