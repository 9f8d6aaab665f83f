//! For a `cargo fuzz` target: plays one input against a Rust server in the same process, with the monitors as the
//! oracle. `docs/cargo-fuzz.md` has a whole example.

mod json;
mod script;
mod session;
mod steps;

use std::time::Duration;

use tokio::io::DuplexStream;
use wildmatch::WildMatch;

pub use json::{Edit, Json, draw};
use script::Script;
use session::Session;

use crate::runner::{CallPolicy, Guard};
use crate::spec::Revision;
use crate::verdict::{Outcome, Verdict};
use crate::wire::MAX_MESSAGE_BYTES;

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
        let findings: Vec<_> = self.findings(input, serve).await.iter().map(describe).collect();
        assert!(findings.is_empty(), "{}", findings.concat());
    }

    /// Plays the input. `serve` runs a fresh server that reads and writes lines on the pipe, as it would on stdio.
    ///
    /// # Panics
    ///
    /// If the server can be opened in neither era, since nothing would be tested.
    pub async fn findings(&self, input: &[u8], serve: impl AsyncFn(DuplexStream)) -> Vec<Verdict> {
        let script = Script::read(input);
        let other_era = if script.revision.is_modern() { Revision::LEGACY } else { Revision::MODERN };
        for revision in [script.revision, other_era] {
            let (near, far) = tokio::io::duplex(MAX_MESSAGE_BYTES);
            let session = Session::new(near, revision, Guard::new(self.call.clone(), Vec::new()), self.patience);
            // A server may go on in tasks of its own, so only the pipe tells when it has ended.
            let served = async {
                serve(far).await;
                std::future::pending().await
            };
            let verdicts = tokio::select! {
                biased;
                verdicts = script.play(session, self.call != CallPolicy::All) => verdicts,
                never = served => never,
            };
            if let Some(verdicts) = verdicts {
                return verdicts.into_iter().filter(|verdict| self.counts(verdict)).collect();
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

/// Opens with the text that `known` takes.
fn describe(verdict: &Verdict) -> String {
    let Verdict { id, outcome, revision, message, .. } = verdict;
    let subject = verdict.subject.as_ref().map(|subject| format!(" {subject}")).unwrap_or_default();
    let heading = format!("{outcome} \"{id}{subject}\" in {revision}: {message}");
    let evidence = verdict.evidence.iter().map(|evidence| format!("  {}: {}", evidence.from, evidence.text));
    let lines = [heading].into_iter().chain(evidence);
    lines.map(|line| line.replace(char::is_control, "\u{fffd}") + "\n").collect()
}
