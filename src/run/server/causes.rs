//! Names what findings on a server may have in common: a method that never works, lost sessions, or one crash.

use std::sync::atomic::Ordering;

use crate::case::{Action, Step, any_step};
use crate::peer::{Client, Refusal};
use crate::run::results::{Numbered, RevisionResults};
use crate::spec::{Check, List, Revision, Scope, Transport, code};
use crate::verdict::{Cause, Outcome, Verdict};

pub fn sessions_not_lost() -> Check<'static> {
    let about = "A session that the server has called unknown is not served again.";
    let covers = vec!["basic/transports#session-management/6"];
    let scope = Scope { since: Revision::V2025_03_26, until: Revision::LEGACY, transports: &[Transport::Http] };
    Check { scope, ..Check::must("sessions/not-lost", about, covers) }
}

/// The verdict on that check, once a server has begun sessions.
pub fn judge_sessions(results: RevisionResults, client: &Client) -> Option<Verdict> {
    let check = sessions_not_lost();
    let message = "the server refused requests as being in an unknown session, and then served that session again; \
                   replicas without affinity?";
    let verdict = match client.limits.loses_sessions.load(Ordering::Relaxed) {
        true => Verdict { cause: Some(Cause::LostSessions), ..results.verdict(&check, Outcome::Fail, message) },
        false => results.verdict(&check, Outcome::Pass, "held"),
    };
    let applies = check.scope.includes(results.revision, results.transport);
    (applies && client.sessions.load(Ordering::Relaxed) > 0).then_some(verdict)
}

/// What may be behind a request that was refused. Whether it is shows when the run is over.
pub fn cause_of(method: &str, refusal: &Refusal, (position, case): Numbered) -> Option<Cause> {
    if refusal.may_be_about_session() {
        return Some(Cause::UnknownSession);
    }
    let takes_no_subject = List::of(method).is_some() || Revision::ALL.iter().any(|it| it.liveness_method() == method);
    let varies =
        |step: &Step| step.headers.is_some() || step.meta.is_some() || !matches!(step.action, Action::Request(_));
    (refusal.code == Some(code::METHOD_NOT_FOUND) || takes_no_subject).then(|| Cause::Method {
        method: method.to_owned(),
        is_varied: any_step(&case.steps, &|_| true, &varies),
        steps: case.steps.len(),
        position,
    })
}

/// Keeps a method as the cause only if it has never given a result.
pub fn confirm_methods(verdicts: &mut [Verdict], client: &Client) {
    for verdict in verdicts {
        let revision = verdict.revision;
        verdict
            .cause
            .take_if(|cause| matches!(cause, Cause::Method { method, .. } if client.has_worked(revision, method)));
    }
}
