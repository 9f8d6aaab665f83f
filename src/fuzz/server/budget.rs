//! Keeps slow tools from using up a campaign: they get half of its time at most.

use std::collections::HashMap;
use std::time::Duration;

use crate::fuzz::input::{Input, Step};
use crate::peer::Call;

/// A shorter wait for the next answer is not put down to any tool.
const NOTICEABLE: Duration = Duration::from_millis(10);
/// A tool is slow if it has cost so much in all, which a busy machine alone does not explain, and so much a call.
const SLOW_IN_ALL: Duration = Duration::from_millis(500);
const SLOW_EACH: Duration = Duration::from_millis(3);
const SLOW_CALLS_PER_WINDOW: usize = 4;

#[derive(Default)]
struct ToolTime {
    calls: u32,
    waited: Duration,
}

pub struct TimeBudget {
    tools: u32,
    time: Duration,
    tool_times: HashMap<String, ToolTime>,
}

impl TimeBudget {
    pub fn new(tools: usize) -> Self {
        Self { tools: tools as u32, time: Duration::ZERO, tool_times: HashMap::new() }
    }

    /// Charges each pause of a window to the call whose answer ended it, which is fair whether or not calls queue.
    pub fn charge(&mut self, calls: &[Vec<Option<Call>>], took: Duration) {
        self.time += took;
        let times = |call: &Call| call.log().events.first().zip(call.log().events.last()).map(|(a, b)| (a.at, b.at));
        let mut answers: Vec<_> = calls.iter().flatten().flatten().filter_map(|c| Some((times(c)?, c))).collect();
        answers.sort_by_key(|((_, answered), _)| *answered);
        let mut previous = Duration::ZERO;
        for ((sent, answered), call) in answers {
            let pause = answered.saturating_sub(sent.max(std::mem::replace(&mut previous, answered)));
            let Some(tool) = call.sent.first().subject().filter(|_| call.runs_a_tool()) else { continue };
            let tool_time = match self.tool_times.get_mut(tool) {
                Some(tool_time) => tool_time,
                None => self.tool_times.entry(tool.to_owned()).or_default(),
            };
            tool_time.calls = tool_time.calls.saturating_add(1);
            tool_time.waited += if pause > NOTICEABLE { pause } else { Duration::ZERO };
        }
    }

    /// Leaves a few calls of each slow tool that has time left, and none of the others.
    pub fn thin_out(&self, inputs: &mut Vec<(u64, Input)>) {
        for (tool, ToolTime { calls, waited }) in &self.tool_times {
            if *waited > SLOW_IN_ALL.max(SLOW_EACH * *calls) {
                let mut room = if *waited * 2 * self.tools < self.time { SLOW_CALLS_PER_WINDOW } else { 0 };
                inputs.retain(|(_, input)| {
                    let cost = input.steps.iter().filter_map(Step::tool).filter(|name| name == tool).count();
                    room.checked_sub(cost).inspect(|left| room = *left).is_some()
                });
            }
        }
    }
}
