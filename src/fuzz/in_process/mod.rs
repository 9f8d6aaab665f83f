//! For a `cargo fuzz` target: runs one input against a Rust server in the same process, with the monitors as the
//! oracle. `docs/cargo-fuzz.md` has a whole example.

mod client;
mod input;
pub(crate) mod json;
mod steps;
mod traffic;

use std::time::Duration;

use tokio::io::DuplexStream;
use wildmatch::WildMatch;

use client::Client;
use input::Input;
pub(crate) use steps::pick;

use crate::peer::CallPolicy;
use crate::spec::Revision;
use crate::verdict::{Outcome, Verdict, shorten};
use crate::wire::Event;

const MAX_SHOWN_CHARS: usize = 500;

/// How inputs are run and judged.
///
/// All waiting is done on tokio's clock. In a runtime with `start_paused = true` it takes no time.
#[derive(Debug, Clone)]
pub struct Harness {
    /// Findings to ignore: an id, or an id, a space and a subject. Either may be a glob.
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
        let (findings, events) = self.run(input, serve).await;
        assert!(findings.is_empty(), "{}", describe(&findings, &events));
    }

    /// Runs the input. `serve` runs a fresh server that reads and writes lines on the pipe, as it would on stdio.
    ///
    /// # Panics
    ///
    /// If the server can be opened in neither era, since nothing would be tested.
    pub async fn findings(&self, input: &[u8], serve: impl AsyncFn(DuplexStream)) -> Vec<Verdict> {
        self.run(input, serve).await.0
    }

    async fn run(&self, input: &[u8], serve: impl AsyncFn(DuplexStream)) -> (Vec<Verdict>, Vec<Event>) {
        let input = Input::read(input);
        let other_era = if input.revision.is_modern() { Revision::LEGACY } else { Revision::LATEST };
        for revision in [input.revision, other_era] {
            let (client, pipe) = Client::connect(input.setup(revision), self.call.clone(), self.patience).await;
            // A server may go on in tasks of its own, so only the pipe shows when it has ended.
            let served = async {
                serve(pipe).await;
                std::future::pending().await
            };
            let outcome = tokio::select! {
                biased;
                outcome = input.run(client, self.call != CallPolicy::All) => outcome,
                never = served => never,
            };
            if let Some((verdicts, events)) = outcome {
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
