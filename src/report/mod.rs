//! One result model in, each format out.

mod digest;
pub mod file;
mod progress;
pub mod terminal;
pub mod text;

pub use progress::Progress;

use crate::verdict::Run;

pub fn json(run: &Run) -> String {
    serde_json::to_string_pretty(run).expect("a run serializes") + "\n"
}
