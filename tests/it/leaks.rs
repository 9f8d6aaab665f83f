//! Growth that goes on is a leak. Warm-up, a lazy garbage collector and open sessions are not.

use mcproof::internals::run::leaks::{Resource, Sample, trend};

/// The leak in 40 samples, for each of which `at` gives the processes, the MiB of memory and the sessions.
fn leak(at: impl Fn(u64) -> (u64, u64, u64)) -> Option<Resource> {
    let sample = |step| {
        let mut sample = Sample { inputs: step * 100, ..Sample::default() };
        (sample.usage.processes, sample.usage.memory, sample.sessions) = at(step);
        sample.usage.memory <<= 20;
        sample
    };
    trend(&(0..40).map(sample).collect::<Vec<_>>()).map(|leak| leak.resource)
}

#[test]
fn only_growth_that_goes_on_is_a_leak() {
    assert_eq!(leak(|step| (1, 50 + step * 10, 0)), Some(Resource::Memory));
    assert_eq!(leak(|step| (1, step * 10 + step % 5 * 30, 0)), Some(Resource::Memory), "with a collector too");
    assert_eq!(leak(|step| (step * 2, step * 50, 0)), Some(Resource::Processes), "one cause");
    assert_eq!(leak(|step| (1, step.min(25) * 40, 0)), None, "warm-up");
    assert_eq!(leak(|step| (1, step % 18 * 60, 0)), None, "a lazy collector");
    assert_eq!(leak(|step| (step * 2, step * 50, step)), None, "processes for each open session");
}

#[cfg(target_os = "linux")]
#[test]
fn a_campaign_reports_files_that_stay_open() {
    use crate::harness::{MCPROOF, judge};

    let flags = ["--revision", "2026-07-28", "--inputs", "1", "--call", "none"];
    let checked = judge("fuzz", &[&flags[..], &["--", MCPROOF, "serve", "--fault", "isolation/no-leak"]].concat());
    let leak = checked.findings().find(|finding| finding.id == "fuzz/leak").expect(&checked.text);
    assert!(leak.message.contains("open files after"), "{}", leak.message);
}
