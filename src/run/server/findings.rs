//! The verdicts on a crash, a hang and a request that went unanswered.

use super::revision::RevisionRun;
use super::round::{OPENING, ServerFailure};
use crate::peer::{Connection, NoResponse, stderr_evidence};
use crate::run::isolation::NOT_AGAIN;
use crate::run::outcome::{Abort, CaseResult, Unanswered};
use crate::run::results::Numbered;
use crate::spec::Check;
use crate::system::ORDERLY_EXIT;
use crate::verdict::{Cause, Evidence, Outcome, Verdict};

/// Where its verdict is filed among those of the cases.
const SURVIVAL_POSITION: usize = usize::MAX;

/// The one check that is about no single case.
pub fn survival() -> Check<'static> {
    let about = "The server is still answering after all the cases that it survives one by one.";
    Check::must("robustness/survives-the-run", about, vec!["robustness#crash", "robustness#hang"])
}

/// Fails a case after which the server failed, or in which it left a request unanswered.
pub fn blame_case(run: &RevisionRun, (position, case): Numbered, result: &CaseResult, failure: Option<ServerFailure>) {
    // A server that takes no further connection was brought down by what came before.
    let is_telling = |it: &&Unanswered| failure.is_none() || it.sent != OPENING || result.last_sent.is_none();
    let unanswered = result.unanswered().filter(is_telling).cloned().unwrap_or_else(|| {
        let (sent, evidence) = result.last_sent.clone().unwrap_or(("the case".to_owned(), Vec::new()));
        Unanswered::new(sent, NoResponse::Closed(None), evidence, None)
    });
    let Unanswered { sent, cause, .. } = &unanswered;
    let (kind, message) = match &failure {
        Some(ServerFailure { what, .. }) => {
            let kind = if what.starts_with("stopped") { "hang" } else { "crash" };
            (kind, format!("the server {what} after {}", sent.trim_end_matches(',')))
        }
        // One connection to a server that lives on may be closed for any reason, and a second may be refused.
        None if unanswered.is_closed() && !unanswered.connection.as_ref().is_some_and(|it| it.was_answered()) => {
            let abort = Abort::untested(format!("it needs another connection, but {cause}"));
            return run.record((position, case), &CaseResult { abort: Some(abort), ..result.clone() });
        }
        None => ("unanswered", format!("{sent} was never answered: {cause}")),
    };
    run.is_crash_explained.update(|before| before || kind == "crash" || unanswered.is_closed());

    // What the case found before that stands, and a check keeps only one finding for each subject.
    let breaches = result.breaches.iter().filter(|breach| !breach.needs_rerun).cloned().collect();
    let mut verdicts = run.results.verdicts(case, &CaseResult { breaches, ..Abort::Breached.into() });
    let is_taken = verdicts.iter().any(|other| other.subject == unanswered.subject);
    let (clause, mut check) = (format!("robustness#{kind}"), case.check());
    check.covers.insert(0, &clause);
    let stderr = failure.as_ref().map(stderr).unwrap_or_default();
    let is_malformed_exit = kind == "crash" && result.sent_malformed;
    run.malformed_exits.update(|count| count + usize::from(is_malformed_exit));
    let is_orderly = is_malformed_exit && failure.as_ref().is_some_and(|it| it.what == ORDERLY_EXIT);
    verdicts.push(Verdict {
        subject: if is_taken { Some(kind.to_owned()) } else { unanswered.subject.clone() },
        cause: failure.map(|failure| Cause::of_failure(&failure.what, &stderr, result.sent_malformed, position)),
        evidence: [unanswered.evidence, stderr].concat(),
        ..run.results.verdict(&check, if is_orderly { Outcome::Warn } else { Outcome::Fail }, message)
    });
    run.results.replace(position, verdicts);
}

/// Reports a failure of the server that no single case causes. `when` ends the message.
pub fn blame_run(run: &RevisionRun, failure: &ServerFailure, when: &str) {
    fail_survival(run, format!("the server {} {when}", failure.what), stderr(failure));
}

pub fn pass_survival(run: &RevisionRun) {
    run.results.replace(SURVIVAL_POSITION, vec![run.results.verdict(&survival(), Outcome::Pass, "held")]);
}

/// A crash that no case causes again still happened.
pub fn report_unexplained_crashes(runs: &[RevisionRun]) {
    let crashes = runs.first().map(|run| std::mem::take(&mut *run.shared.client.crashes.lock().unwrap()));
    for crash in crashes.into_iter().flatten() {
        // Except on stdio, one process serves all revisions.
        let affected = || runs.iter().filter(|run| run.results.revision == crash.revision || !run.is_stdio());
        if let Some(run) = affected().next().filter(|_| !affected().any(|run| run.is_crash_explained.get())) {
            let message = format!("the server {} during the run; {NOT_AGAIN}", crash.exit);
            fail_survival(run, message, [run.lost_in_flight.take(), crash.stderr].concat());
        }
    }
}

fn fail_survival(run: &RevisionRun, message: String, evidence: Vec<Evidence>) {
    run.is_crash_explained.set(true);
    let verdict = Verdict { evidence, ..run.results.verdict(&survival(), Outcome::Fail, message) };
    run.results.replace(SURVIVAL_POSITION, vec![verdict]);
}

fn stderr(failure: &ServerFailure) -> Vec<Evidence> {
    stderr_evidence(failure.connection.as_deref().and_then(Connection::process))
}
