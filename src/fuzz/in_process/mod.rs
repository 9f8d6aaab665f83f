//! For a `cargo fuzz` target: plays one input against a Rust server in the same process, with the monitors as the
//! oracle. `docs/cargo-fuzz.md` has a whole example.

pub(crate) mod json;
mod script;
mod session;
mod steps;

use std::time::Duration;

use tokio::io::DuplexStream;
use wildmatch::WildMatch;

use script::Script;
use session::Session;

use crate::peer::{CallPolicy, Guard};
use crate::spec::Revision;
use crate::verdict::{Outcome, Verdict, shorten};
use crate::wire::{Event, MAX_MESSAGE_BYTES};

const MAX_SHOWN_CHARS: usize = 500;

/// How inputs are played and judged.
///
/// All waiting is done on tokio's clock. In a runtime with `start_paused = true` it takes no time.
#[derive(Debug, Clone)]
pub struct Harness {
    /// Findings to pass over: an id, or an id, a space and a subject. Either may be a glob.
    pub known: &'static [&'static str],
    /// Which tools may be called.
    pub call: CallPolicy,
    /// A broken SHOULD counts too.
    pub strict: bool,
    /// How long a request may go unanswered.
    pub patience: Duration,
}

impl Default for Harness {
    fn default() -> Self {
        Self { known: &[], call: CallPolicy::ClosedWorld, strict: false, patience: Duration::from_secs(60) }
    }
}

impl Harness {
    /// Like [`Self::findings`], but panics at a finding, which is how a fuzz target reports one.
    pub async fn check(&self, input: &[u8], serve: impl AsyncFn(DuplexStream)) {
        let (findings, events) = self.play(input, serve).await;
        assert!(findings.is_empty(), "{}", describe(&findings, &events));
    }

    /// Plays the input. `serve` runs a fresh server that reads and writes lines on the pipe, as it would on stdio.
    ///
    /// # Panics
    ///
    /// If the server can be opened in neither era, since nothing would be tested.
    pub async fn findings(&self, input: &[u8], serve: impl AsyncFn(DuplexStream)) -> Vec<Verdict> {
        self.play(input, serve).await.0
    }

    async fn play(&self, input: &[u8], serve: impl AsyncFn(DuplexStream)) -> (Vec<Verdict>, Vec<Event>) {
        let script = Script::read(input);
        let other_era = if script.revision.is_modern() { Revision::LEGACY } else { Revision::LATEST };
        for revision in [script.revision, other_era] {
            let (near, far) = tokio::io::duplex(MAX_MESSAGE_BYTES);
            let session = Session::new(near, revision, Guard::new(self.call.clone(), Vec::new()), self.patience);
            // A server may go on in tasks of its own, so only the pipe tells when it has ended.
            let served = async {
                serve(far).await;
                std::future::pending().await
            };
            let played = tokio::select! {
                biased;
                played = script.play(session, self.call != CallPolicy::All) => played,
                never = served => never,
            };
            if let Some((verdicts, events)) = played {
                return (verdicts.into_iter().filter(|verdict| self.counts(verdict)).collect(), events);
            }
        }
        panic!("the server gave a result for neither server/discover nor initialize");
    }

    fn counts(&self, verdict: &Verdict) -> bool {
        let is_known = |known: &&str| {
            let (id, subject) = known.split_once(' ').unwrap_or((known, "*"));
            WildMatch::new(id).matches(&verdict.id)
                && WildMatch::new(subject).matches(verdict.subject.as_deref().unwrap_or_default())
        };
        verdict.outcome >= if self.strict { Outcome::Warn } else { Outcome::Fail } && !self.known.iter().any(is_known)
    }
}

/// Quotes each finding as `known` takes it. The whole conversation follows, since structured input cannot be read.
fn describe(findings: &[Verdict], events: &[Event]) -> String {
    let findings = findings.iter().map(|Verdict { id, outcome, revision, subject, message, .. }| {
        let subject = subject.as_ref().map(|subject| format!(" {subject}")).unwrap_or_default();
        format!("{outcome} \"{id}{subject}\" in {revision}: {message}")
    });
    let conversation = events.iter().filter_map(|event| {
        Some(format!("  {}: {}", event.from, shorten(&String::from_utf8_lossy(&event.frame()?.bytes), MAX_SHOWN_CHARS)))
    });
    findings.chain(conversation).map(|line| line.replace(char::is_control, "\u{fffd}") + "\n").collect()
}
