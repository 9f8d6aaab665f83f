//! Simpler versions of an input: fewer steps first, then simpler messages.

use std::iter::{empty, once};

use bytes::Bytes;
use serde_json::{Value, json};

use super::input::{Input, Payload, Step, is_standard, strings};
use super::source::MISMATCH;
use crate::case::template::{ABSENT, escaped};
use crate::generate;
use crate::wire::{Frame, path};

type Candidates<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// `plainest` is the method to try instead of the step's own.
pub fn simpler_inputs<'a>(input: &'a Input, plainest: &'a str) -> impl Iterator<Item = Input> + 'a {
    let steps = &input.steps;
    let sizes = std::iter::successors(Some(steps.len()), |size| (*size > 1).then(|| size.div_ceil(2)));
    let cuts = sizes.filter(|size| *size > 0).flat_map(move |size| {
        let without = move |start| steps[..start].iter().chain(steps.iter().skip(start + size)).cloned().collect();
        (0..steps.len()).step_by(size).map(without)
    });
    // Repeats of a step change together.
    let distinct = steps.iter().enumerate().filter(|(at, step)| !steps[..*at].contains(step));
    let simpler = distinct.flat_map(move |(_, step)| {
        let replace = move |new: Step| steps.iter().map(|old| if old == step { &new } else { old }.clone()).collect();
        simpler_steps(step, plainest).map(replace)
    });
    cuts.chain(simpler).filter(Input::is_whole)
}

fn simpler_steps<'a>(step: &'a Step, plainest: &'a str) -> impl Iterator<Item = Step> + 'a {
    let plainer = [
        Step { headers: Value::Null, ..step.clone() },
        Step { background: false, hang_up: None, ..step.clone() },
        Step { name: None, ..step.clone() },
    ];
    let contents: Candidates<Step> = match &step.payload {
        Payload::Raw(bytes, parts) => {
            let whole = (*parts > 1).then(|| (bytes.clone(), 1));
            let all = whole.into_iter().chain(simpler_bytes(bytes).map(|bytes| (bytes, *parts)));
            let raw = all.map(|(bytes, parts)| Step { payload: Payload::Raw(bytes, parts), ..step.clone() });
            Box::new([false, true].into_iter().filter_map(|with_id| as_message(bytes, with_id)).chain(raw))
        }
        _ => Box::new(simpler_messages(step, plainest).map(|template| step.with_template(template))),
    };
    plainer.into_iter().filter(move |plainer| plainer != step).chain(contents)
}

/// What the bytes say, written the usual way, for when the cause is in what they say and not in how.
fn as_message(bytes: &Bytes, with_id: bool) -> Option<Step> {
    let mut message = Frame::parse(bytes.clone()).value.filter(|message| message["method"].is_string())?;
    message.as_object_mut()?.retain(|key, _| key == "method" || key == "params" || (with_id && key == "id"));
    Some(Step::message(escaped(message)))
}

/// The message keeps its outline, and with that the name of its tool, for as long as it has those parts at all.
fn simpler_messages<'a>(step: &'a Step, plainest: &'a str) -> impl Iterator<Item = Value> + 'a {
    let template = step.template();
    let has_other_method = matches!(step.payload, Payload::Request(_)) && step.method().is_some_and(|m| m != plainest);
    let any_method = has_other_method.then(|| with(template, &["method"], Some(json!(plainest))));
    let is_fixed = move |steps: &[String], value: &Value| match &*path::pointer(steps) {
        "/method" => value.as_str().is_some_and(is_standard),
        // A shorter one would only be slow, and pass for work.
        "/params/uri" => value.as_str().is_some_and(|uri| uri.ends_with(MISMATCH)),
        "/params/name" => step.tool().is_some_and(|tool| !tool.starts_with(crate::peer::MADE_UP)),
        pointer => pointer.strip_prefix("/params/").is_some_and(crate::extension::is_name_param),
    };
    let parts = path::descendants(template, OUTLINE_DEPTH);
    let removals = parts.clone().into_iter().filter(|(steps, _)| *steps != ["method"]);
    let removals = removals.map(move |(steps, _)| with(template, &steps, None));
    let leaves = parts
        .into_iter()
        .filter(move |(steps, value)| !is_fixed(steps, value) && (!value.is_object() || steps.len() >= OUTLINE_DEPTH));
    let changes = leaves.flat_map(move |(steps, value)| {
        let simpler = ascent(value).chain(generate::shrink(value)).filter(move |new| keeps_syntax(value, new));
        simpler.map(move |new| with(template, &steps, Some(new)))
    });
    any_method.into_iter().chain(removals).chain(changes)
}

/// Reaches each argument of a tool.
const OUTLINE_DEPTH: usize = 3;

fn with(template: &Value, steps: &[impl AsRef<str>], new: Option<Value>) -> Value {
    let mut copy = template.clone();
    path::replace(&mut copy, steps, new);
    copy
}

/// Sizes from the smallest up, since a candidate that fails costs a new process and one that does not costs little.
/// It also shows when a tool merely takes as long as a number says.
fn ascent(value: &Value) -> Candidates<'_, Value> {
    let Some(number) = value.as_f64() else { return Box::new(empty()) };
    let sizes = (0..62).map(|power| 1i64 << power).take_while(move |size| (*size as f64) * 2.0 < number.abs());
    Box::new(
        once(0)
            .filter(move |_| number != 0.0)
            .chain(sizes.map(move |size| size * number.signum() as i64))
            .map(Value::from),
    )
}

/// Cutting text must neither damage a reference nor make one.
fn keeps_syntax(old: &Value, new: &Value) -> bool {
    let is_syntax = |text: &&str| text.starts_with('$') && !text.starts_with("$$");
    let is_marker = old.as_str().is_some_and(|text| text == ABSENT);
    !is_marker && strings(new).filter(is_syntax).all(|text| strings(old).any(|other| other == text))
}

/// Arguments and URIs were made harmless as a whole, so bytes that hold any are only cut free of them.
pub fn simpler_bytes(bytes: &Bytes) -> impl Iterator<Item = Bytes> {
    let is_free = |text: &str| !text.contains("\"arguments\"") && !text.contains("\"uri\"");
    let text = Value::String(bytes.iter().copied().map(char::from).collect());
    let candidates: Vec<_> = generate::shrink(&text).take((1 << 22) / bytes.len().max(1 << 12) + 8).collect();
    candidates.into_iter().filter_map(move |text| {
        let text = text.as_str().filter(|text| is_free(text))?;
        Some(text.chars().map(|c| c as u8).collect())
    })
}
