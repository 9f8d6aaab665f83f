//! A client that drops its HTTP connection: within the body of a request, right after it, or while the server works.

use std::time::Duration;

use serde_json::json;

use super::features::Features;
use super::random::Random;
use crate::fuzz::input::{Input, Payload, Pending, Step, ready};

const AT_ONCE: Duration = Duration::from_millis(1);
const DURING_WORK: Duration = Duration::from_millis(20);

/// The same request follows, so that the server is watched until the abandoned work would have ended.
fn abandoned(step: &Step, after: Duration) -> Input {
    Input { steps: vec![step.clone().hung_up_after(after), step.clone()] }
}

pub fn sweep(features: &Features) -> Vec<Pending> {
    let requests = features.samples.iter().filter(|step| matches!(step.payload, Payload::Request(_)));
    let whole = requests.flat_map(|step| [AT_ONCE, DURING_WORK].map(|after| ready(abandoned(step, after))));
    let unfinished = |step: &Step| Step { headers: json!({"content-length": "100000"}), ..step.clone() };
    whole.chain(features.typical().map(|step| ready(unfinished(step).hung_up_after(DURING_WORK)))).collect()
}

pub fn random(features: &Features, random: &mut Random) -> Option<Input> {
    let step = match random.pick(&features.tools) {
        Some(tool) => tool.valid(random),
        None => features.other(random)?,
    };
    Some(abandoned(&step, *random.pick(&[AT_ONCE, DURING_WORK])?))
}
