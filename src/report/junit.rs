//! JUnit XML, with a suite for each revision and transport. It fails exactly when the run does.

use std::collections::BTreeMap;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::groups::Column;
use super::text::plain;
use super::{finding, summary};
use crate::verdict::{Outcome, Run, Status, Verdict};

pub fn render(run: &Run) -> String {
    let overview = summary::overview_lines(run).join("\n");
    let mut suites = BTreeMap::new();
    for verdict in &run.results {
        let column = Column::of(verdict);
        suites.entry(column).or_insert_with(|| TestSuite::new(column.to_string())).add_test_case(case(run, verdict));
    }
    for suite in suites.values_mut() {
        suite.set_system_out(overview.as_str());
    }
    let mut whole = TestSuite::new("mcproof");
    let mut add = |name: String, kind, message: &str| {
        let mut case = TestCase::new(plain(&name), TestCaseStatus::non_success(kind));
        case.set_classname("mcproof").status.set_message(plain(message));
        whole.add_test_case(case);
    };
    for stale in &run.stale {
        add(format!("baseline: {} ({})", stale.entry.id, stale.entry.place()), NonSuccessKind::Failure, &stale.reason);
    }
    if run.status() == Status::NoVerdict {
        add("verdict".to_owned(), NonSuccessKind::Error, &summary::explanation(run));
    }
    let mut report = Report::new(plain(&summary::title(run)));
    report.set_time(Duration::try_from_secs_f64(run.seconds).unwrap_or_default());
    report.add_test_suites(suites.into_values().chain(Some(whole).filter(|whole| whole.tests > 0)));
    // The schema of Jenkins, which is the strictest in use, allows this count on each suite but not on their root.
    report.to_string().expect("a string takes any XML").replacen(&format!(" skipped=\"{}\"", report.skipped), "", 1)
}

fn case(run: &Run, verdict: &Verdict) -> TestCase {
    let message = plain(&verdict.message);
    let details = finding::details(run, verdict).join("\n");
    let mut status = match verdict.outcome {
        Outcome::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ if run.is_failed_by(verdict) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Outcome::Pass | Outcome::Note | Outcome::Warn if !verdict.excused => TestCaseStatus::success(),
        _ => TestCaseStatus::skipped(),
    };
    status.set_type(if verdict.excused { "baseline".to_owned() } else { verdict.outcome.to_string() });
    status.set_message(&message);
    let subject = verdict.subject.as_ref().map(|subject| format!(" ({subject})")).unwrap_or_default();
    let mut case = TestCase::new(plain(&format!("{}{subject}", verdict.id)), status);
    case.set_classname(format!("{}.{}.{}", verdict.side, verdict.revision, verdict.transport));
    if matches!(case.status, TestCaseStatus::NonSuccess { .. }) {
        case.status.set_description(details);
    } else if verdict.outcome > Outcome::Pass {
        case.set_system_out(format!("{:10}{message}\n{details}", verdict.outcome.to_string()));
    }
    case
}
