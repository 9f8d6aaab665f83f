//! Live progress bars on stderr. Each is a callback, which draws only on a terminal and clears its bar when dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::verdict::counted;

pub fn of_cases() -> impl Fn(usize, usize, usize) {
    let bar = start();
    move |done, total, findings| {
        if bar.length().is_none() {
            bar.set_style(style("{spinner:.cyan} {bar:30.cyan/dim} {pos}/{len} {elapsed:.dim} {msg:.yellow}"));
        }
        bar.set_length(total as u64);
        show(&bar, done as u64, findings);
    }
}

/// For a campaign, which has no known end.
pub fn of_inputs() -> impl Fn(u64, usize) {
    let bar = start();
    move |inputs, findings| {
        if bar.position() == 0 {
            bar.set_style(style("{spinner:.cyan} {human_pos} inputs {per_sec:.dim} {elapsed:.dim} {msg:.yellow}"));
        }
        show(&bar, inputs, findings);
    }
}

fn start() -> ProgressBar {
    let bar = ProgressBar::no_length().with_style(style("{spinner:.cyan} starting {elapsed:.dim}"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar.with_finish(ProgressFinish::AndClear)
}

fn show(bar: &ProgressBar, position: u64, findings: usize) {
    bar.set_position(position);
    if findings > 0 {
        bar.set_message(counted(findings, "finding"));
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("a valid template").progress_chars("━╸─")
}
