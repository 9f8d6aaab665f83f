//! The verdicts on a crash, a hang and a request that went unanswered.

use std::sync::Arc;

use super::revision::Examination;
use super::round::Entry;
use crate::peer::{Connection, NoResponse};
use crate::run::outcome::{Disruption, NOT_AGAIN, Played, Stop};
use crate::spec::{Check, Level, Revision, Scope, Transport};
use crate::verdict::{Evidence, Outcome, Verdict};
use crate::wire::Side;

/// How the server is unwell, with the connection that shows it.
pub type Ailment = (String, Option<Arc<Connection>>);

/// The one check that is about no single case.
pub fn survival() -> Check<'static> {
    Check {
        id: "robustness/survives-the-run",
        about: "The server is still answering after all the cases that it survives one by one.",
        grading: None,
        level: Level::Must,
        covers: vec!["robustness#crash", "robustness#hang"],
        scope: Scope { since: Revision::OLDEST, until: Revision::LATEST, transports: &[] },
        sides: &[Side::Server],
    }
}

pub fn blame(
    exam: &Examination,
    (position, case): Entry,
    played: &Played,
    disruption: &Disruption,
    ailment: Option<Ailment>,
) {
    let Disruption { after, lapse, .. } = disruption;
    let (clause, message, connection) = match ailment {
        Some((fate, connection)) => {
            let clause = if fate.starts_with("stopped") { "robustness#hang" } else { "robustness#crash" };
            (clause, format!("the server {fate} after {}", after.trim_end_matches(',')), connection)
        }
        // One connection to a server that lives on may be closed for any reason, and a second may be refused.
        None if matches!(lapse, NoResponse::Closed(_))
            && !disruption.connection.as_ref().is_some_and(|c| c.was_answered()) =>
        {
            let stop = Stop::untested(format!("it needs another connection, but {lapse}"));
            return exam.record((position, case), &Played { stop: Some(stop), ..played.clone() });
        }
        None => ("robustness#unanswered", format!("{after} was never answered: {lapse}"), None),
    };
    exam.crash.borrow_mut().is_explained |= clause == "robustness#crash" || matches!(lapse, NoResponse::Closed(_));
    let mut check = case.check();
    check.covers.insert(0, clause);
    let mut verdict = failure(exam, &check, message, disruption.evidence.clone(), connection.as_deref());
    verdict.subject.clone_from(&disruption.subject);
    // What the case found before that stands, and a check keeps only one finding for each subject.
    let breaches = played.breaches.iter().filter(|breach| !breach.doubtful).cloned().collect();
    let mut verdicts = exam.verdicts(case, &Played { stop: Some(Stop::Breached), breaches, last: None });
    if verdicts.iter().any(|other| other.subject == verdict.subject) {
        verdict.subject = Some(clause.trim_start_matches("robustness#").to_owned());
    }
    verdicts.push(verdict);
    exam.ledger.file((exam.revision, position), verdicts);
}

/// Reports a failure of the server that no single case causes.
pub fn blame_the_run(exam: &Examination, message: String, connection: Option<&Connection>) {
    exam.crash.borrow_mut().is_explained = true;
    let verdict = failure(exam, &survival(), message, Vec::new(), connection);
    exam.ledger.file((exam.revision, usize::MAX), vec![verdict]);
}

/// A crash that no case causes again still happened.
pub fn report_unexplained_crashes(examinations: &[Examination]) {
    let Some(first) = examinations.first() else { return };
    for crash in std::mem::take(&mut *first.client.crashes.lock().unwrap()) {
        // Except on stdio, one process serves all revisions.
        let affected =
            || examinations.iter().filter(|it| it.revision == crash.revision || it.transport != Transport::Stdio);
        if let Some(exam) = affected().next().filter(|_| affected().all(|it| !it.crash.borrow().is_explained)) {
            let message = format!("the server {} during the run; {NOT_AGAIN}", crash.fate);
            let evidence = [exam.crash.take().in_flight, crash.stderr].concat();
            exam.crash.borrow_mut().is_explained = true;
            exam.ledger.file((exam.revision, usize::MAX), vec![failure(exam, &survival(), message, evidence, None)]);
        }
    }
}

fn failure(
    exam: &Examination,
    check: &Check,
    message: String,
    mut evidence: Vec<Evidence>,
    connection: Option<&Connection>,
) -> Verdict {
    let process = connection.and_then(Connection::process);
    let stderr = process.into_iter().flat_map(|process| process.stderr_evidence());
    evidence.extend(stderr.map(|text| Evidence { from: Side::Server, text }));
    Verdict { evidence, ..exam.verdict(check, Outcome::Fail, message) }
}
