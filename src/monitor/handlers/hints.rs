//! Notices a call that changes something, although its tool's hints say that it does not.
//!
//! Results may change by themselves. So it takes five calls in a row, with nothing else under way: one tool gives the same
//! result twice, the suspect is called, and the first tool gives another result twice.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use regex::bytes::regex;

use super::usage::Definition;
use crate::monitor::bounded_map::Key;
use crate::monitor::context::Context;
use crate::monitor::conversation::Call;
use crate::wire::{Event, Members};

/// Larger results are not compared.
const MAX_RESULT_BYTES: usize = 256 << 10;
/// Across a longer call, a number may differ only because time has passed.
const BRIEF: Duration = Duration::from_millis(50);

/// What a call did that should have changed nothing.
#[derive(Debug)]
pub struct Effect {
    pub tool: Arc<Definition>,
    pub call: Event,
    /// Whether another tool's result changed with it.
    pub is_visible: bool,
}

#[derive(Debug)]
struct Finished {
    tool: Arc<Definition>,
    request: Key,
    call: Event,
    answered_at: Duration,
    /// The result without times of day, and without any digits.
    result: [Key; 2],
    /// How often calls that may write had begun or ended on any connection, when this one ended.
    writes: u64,
}

#[derive(Debug, Default)]
pub struct Recent {
    calls: VecDeque<Finished>,
    last_answer: u64,
}

impl Recent {
    /// `tool` is nothing unless the call succeeded.
    pub fn record(&mut self, cx: &Context, call: &Call, tool: Option<&Arc<Definition>>, writes: u64) -> Option<Effect> {
        let overlaps = call.serial < std::mem::replace(&mut self.last_answer, cx.conversation.serial);
        let is_small = cx.frame().is_some_and(|frame| frame.bytes.len() <= MAX_RESULT_BYTES) && !call.truncated;
        let Some(tool) = tool.filter(|_| !overlaps && is_small && cx.method == "tools/call" && cx.is_complete()) else {
            self.calls.clear();
            return None;
        };
        let own_writes = if tool.is_read_only { 0 } else { 2 };
        if self.calls.back().is_some_and(|last| last.writes + own_writes != writes) {
            self.calls.clear();
        }
        if self.calls.len() == 6 {
            self.calls.pop_front();
        }
        let result = cx.message.result()?;
        let text = serde_json::to_vec(&[result.at("content"), result.at("structuredContent")]).ok()?;
        let timeless = regex!(r"(?-u)\d\d:\d\d(:\d\d)?([.,]\d+)?|\d{10,}(\.\d+)?").replace_all(&text, b"");
        let words = Vec::from_iter(timeless.iter().filter(|byte| !byte.is_ascii_digit()));
        self.calls.push_back(Finished {
            tool: Arc::clone(tool),
            request: Key::of((&tool.name, call.params().at("arguments"))),
            call: call.event.clone(),
            answered_at: cx.event.at,
            result: [Key::of(&timeless), Key::of(words)],
            writes,
        });
        self.effect()
    }

    fn effect(&mut self) -> Option<Effect> {
        let [earlier @ .., a, b, suspect, c, d] = &*self.calls.make_contiguous() else { return None };
        let is_repeat = earlier.last().is_some_and(|first| first.request == suspect.request);
        let is_harmless = suspect.tool.is_read_only || (suspect.tool.is_idempotent && is_repeat);
        let is_control = [b, c, d].iter().all(|it| it.request == a.request) && a.tool.name != suspect.tool.name;
        let compared = usize::from(c.answered_at.saturating_sub(b.call.at) > BRIEF);
        (is_harmless && is_control && a.result == b.result && c.result == d.result).then(|| Effect {
            tool: Arc::clone(&suspect.tool),
            call: suspect.call.clone(),
            is_visible: b.result[compared] != c.result[compared],
        })
    }
}
