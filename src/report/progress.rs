//! A live progress bar on stderr. It draws nothing unless that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::verdict::counted;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn start() -> Self {
        let bar = ProgressBar::no_length().with_style(style("{spinner:.cyan} starting {elapsed:.dim}"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub fn update(&self, done: usize, total: usize, findings: usize) {
        if self.0.length().is_none() {
            self.0.set_style(style("{spinner:.cyan} {bar:30.cyan/dim} {pos}/{len} {elapsed:.dim} {msg:.yellow}"));
        }
        self.0.set_length(total as u64);
        self.show(done as u64, findings);
    }

    /// For work that has no known end.
    pub fn count(&self, inputs: u64, findings: usize) {
        if self.0.position() == 0 {
            self.0.set_style(style("{spinner:.cyan} {human_pos} inputs {per_sec:.dim} {elapsed:.dim} {msg:.yellow}"));
        }
        self.show(inputs, findings);
    }

    fn show(&self, position: u64, findings: usize) {
        self.0.set_position(position);
        if findings > 0 {
            self.0.set_message(counted(findings, "finding"));
        }
    }

    pub fn finish(&self) {
        self.0.finish_and_clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("a valid template").progress_chars("━╸─")
}
