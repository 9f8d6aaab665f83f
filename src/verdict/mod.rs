//! The one result model: every verb that judges produces it, and every report is drawn from it.

mod advice;
mod baseline;
mod brief;
mod causes;
mod command;
mod evidence;
pub mod exception;
mod inventory;
mod mask;
mod merge;
mod result;
mod run;
mod sdks;
mod shard;
pub mod stderr;
mod tools;
mod words;

pub use advice::{Advice, Layer};
pub use baseline::Baseline;
pub use brief::{brief, brief_at, counted, in_words, is_content, outline, shorten};
pub use causes::{Cause, MANY_KINDS, Symptom, fold};
pub use command::{shell_line, show_arguments, show_command, show_url};
pub use evidence::{Evidence, reveal_content};
pub use inventory::{Inventory, Items, Offer};
pub use mask::Secrets;
pub use merge::{consolidate, merge};
pub use result::{Effect, HostEffect, Key, Outcome, Verdict, subject};
pub use run::{FORMAT, Fuzzing, Run, Stale, Status, Subject};
pub use shard::Shard;
pub use tools::{LeftAlone, ToolUse};
pub use words::{MASK, harmless, mask_query};
