//! Runs the cases of a revision side by side, and says which of them have to run again.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::atomic::Ordering;

use tokio_util::sync::CancellationToken;

use super::facts::fact;
use super::findings::{blame_case, pass_survival};
use super::revision::RevisionRun;
use super::round::{LazyConnection, Round, ServerFailure};
use super::schedule::run_all;
use crate::case::Placement;
use crate::peer::{NoResponse, Sender};
use crate::run::outcome::{Abort, CaseResult, KEPT_FAILING, Unanswered};
use crate::run::results::Numbered;
use crate::transport::Host;

/// What a concurrent round leaves to be decided.
#[derive(Default)]
pub struct Pending<'a> {
    pub failure: Option<ServerFailure>,
    /// The cases whose result another case may have spoilt.
    pub cases: Vec<(Numbered<'a>, CaseResult)>,
    /// The server failed later, while ignored requests were sent again.
    pub failed_later: bool,
}

/// A live server that ignores many requests would cost one timeout for each if they were confirmed one by one, so
/// those are sent again together too.
pub async fn first_round<'a>(
    run: &'a RevisionRun<'a>,
    host: &Host,
    shared: LazyConnection,
    cases: &[Numbered<'a>],
) -> Pending<'a> {
    let mut pending = run_together(run, host, Some(shared), cases).await;
    let is_ignored =
        |result: &CaseResult| result.silence().is_some_and(|it| !it.in_facts) || serves_nothing(run, result);
    // One case is enough to show a server that serves nothing.
    let only = pending.cases.iter().find(|(_, result)| serves_nothing(run, result)).map(|((position, _), _)| *position);
    let ignored = pending.cases.extract_if(.., |((position, _), result)| {
        pending.failure.is_none() && is_ignored(result) && only.is_none_or(|only| only == *position)
    });
    let ignored: Vec<_> = ignored.map(|(case, _)| case).collect();
    if ignored.is_empty() {
        return pending;
    }
    let again = run_together(run, host, None, &ignored).await;
    pending.failed_later = again.failure.is_some();
    for (case, result) in again.cases {
        if pending.failed_later || !is_ignored(&result) {
            pending.cases.push((case, result));
            continue;
        }
        if serves_nothing(run, &result) {
            pending.cases.clear();
        }
        blame_case(run, case, &result, None);
    }
    pending
}

/// Whether a case shows a server that ignores its lists and all else but pings. Every other case would only wait too.
pub fn serves_nothing(run: &RevisionRun, result: &CaseResult) -> bool {
    result.silence().is_some_and(|it| it.in_facts) && !run.shared.client.was_served.load(Ordering::Relaxed)
}

pub async fn run_together<'a>(
    run: &'a RevisionRun<'a>,
    host: &Host,
    shared: Option<LazyConnection>,
    cases: &[Numbered<'a>],
) -> Pending<'a> {
    // A server that is gone right after its opening would otherwise cost every connection its timeouts.
    let alive = match &shared {
        Some(LazyConnection { connection, .. }) if run.is_stdio() => connection.barrier(&connection.sender).await,
        _ => Ok(()),
    };
    if let Some(LazyConnection { connection, .. }) = shared.as_ref().filter(|_| alive.is_ok()) {
        run.plain_method.set(connection.plain_method(&run.opening["capabilities"]).await);
    }
    let (round, results) = (Round::concurrent(run, host, shared), RefCell::new(Vec::new()));
    if alive == Err(NoResponse::Oversized) {
        for case in cases {
            run.record(*case, &Abort::untested(NoResponse::Oversized).into());
        }
        round.close().await;
        return Pending::default();
    }
    let given_up = CancellationToken::new();
    let done = |case, result| {
        run.record(case, &result);
        if serves_nothing(run, &result) {
            given_up.cancel();
        }
        results.borrow_mut().push((case, result));
    };
    if alive.is_err() {
        given_up.cancel();
    } else if run.shared.one_process.get() {
        // The call policy needs the tools, which a later process of the spare connection could not list beside it.
        _ = fact("tools/list", &round, &Sender::default()).await;
    }
    given_up.run_until_cancelled(run_all(&round, cases, &done)).await;
    let finished: HashSet<_> = results.borrow().iter().map(|((position, _), _)| *position).collect();
    for case in cases.iter().filter(|(position, _)| !finished.contains(position)) {
        done(*case, Abort::untested(KEPT_FAILING).into());
    }

    let mut failure = round.failure().await;
    // On stdio, the failure of one process spares the others.
    let spoils_shared = failure.iter().any(|it| !run.is_stdio() || it.connection.iter().any(|it| round.is_shared(it)));
    round.close().await;
    let mut results = results.into_inner();
    let first = cases.iter().find(|(_, case)| case.run == Placement::First).map(|(position, _)| *position);
    results.retain(|((position, case), result)| {
        let follows_another = case.run == Placement::First && first != Some(*position);
        let is_spoilt = if case.run == Placement::Shared { spoils_shared } else { failure.is_some() };
        let is_unsure = result.breaches.iter().any(|breach| breach.needs_rerun || follows_another);
        is_spoilt || is_unsure || result.unanswered().is_some() || result.needs_fresh_start() || given_up.is_cancelled()
    });
    // Likely causes come first, and then the cases of each connection together. Those that run in order keep it.
    results.sort_by_key(|((position, case), result)| match case.concurrent {
        true => (false, result.unanswered().is_none(), run.shared.one_process.get().then_some(case.run), *position),
        false => (true, false, None, *position),
    });
    // A process that a last case has ended, or that belonged to one case, is no longer there to be asked.
    if run.is_stdio() && results.iter().any(|(_, result)| result.unanswered().is_some_and(Unanswered::is_closed)) {
        failure.get_or_insert(ServerFailure { what: "closed its output".to_owned(), connection: None });
    }
    if failure.is_none() && !given_up.is_cancelled() {
        pass_survival(run);
    }
    Pending { failure, cases: results, failed_later: false }
}
