//! Results that ask for input before a request can complete.

use super::framing::{is_input_key, repeated_members};
use crate::monitor::prelude::*;

const MAY_ASK: [&str; 3] = ["tools/call", "prompts/get", "resources/read"];
const INPUT_METHODS: [&str; 3] = ["elicitation/create", "sampling/createMessage", "roots/list"];

pub static RULES: &[Rule] = &[
    Rule::must("mrtr/only-supported-methods", "Only `tools/call`, `prompts/get` and `resources/read` ask for input.")
        .covers(&["basic/patterns/mrtr#supported-requests/1"])
        .on(Topic::Result, |cx| {
            given(!MAY_ASK.contains(&cx.method))?;
            require(cx.value["resultType"] != "input_required", || {
                "is input_required, which this method may not answer with".at("/resultType")
            })
        }),
    Rule::must("mrtr/requests-or-state", "An `input_required` result has input requests, a state, or both.")
        .covers(&["basic/patterns/mrtr#server-requirements-basic-workflow/8"])
        .grading("An empty `inputRequests` is present to the letter, but asks for nothing, so that warns.")
        .on(Topic::Result, |cx| {
            given(cx.value["resultType"] == "input_required")?;
            let requests = &cx.value["inputRequests"];
            require(members(requests).next().is_some() || !cx.value["requestState"].is_null(), || {
                "is input_required, but has neither inputRequests nor a requestState"
                    .at("/inputRequests")
                    .lowered_if(!requests.is_null(), Level::Should)
            })
        }),
    Rule::must("mrtr/request-kinds", "An input request is for elicitation, sampling or roots.")
        .covers(&["basic/patterns/mrtr#server-requirements-basic-workflow/2"])
        .on(Topic::InputRequest, |cx| {
            require(INPUT_METHODS.iter().any(|method| cx.value["method"] == *method), || {
                format!("has an input request with {}", show_member(cx.value, "method"))
                    .at("/method")
                    .versus(INPUT_METHODS.join(", "), show_member(cx.value, "method"))
            })
        }),
    Rule::must("mrtr/keys-unique", "No two input requests of a result have the same key.")
        .covers(&["basic/patterns/mrtr#server-requirements-basic-workflow/1"])
        .on(Topic::Result, |cx| {
            cx.value.get("inputRequests")?;
            forbid(repeated_members(cx).find(|pointer| is_input_key(pointer)), |pointer| {
                format!("has two input requests at {}", brief(pointer))
            })
        }),
];
