//! The facts that follow from a server's lists, so that cases need no expressions.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use crate::case::template::{escaped, overlay};
use crate::generate;
use crate::wire::header;
use crate::wire::path::{items, without};

/// Names nothing, whether it lands in a host, a path or an id.
const NOWHERE: &str = "mcproof-nowhere.invalid";
/// The first request that is this quick is the sample. On a busy machine none may be, and then the quickest is.
const SAMPLE_MILLIS: u64 = 250;
/// Cases send a sample many times over, so a list with larger pages is one only if no call works.
const SAMPLE_BYTES: u64 = 256 << 10;
/// How long a call must take to be caught while it runs, without holding up the check.
const INTERRUPTIBLE_MILLIS: RangeInclusive<u64> = 200..=3000;
/// How many rounds of one request are tested.
const TESTED_ROUNDS: usize = 3;
/// How the names of the official fixtures that ask for input start.
const ASKING_FIXTURES: [&str; 4] =
    ["test_sampling", "test_elicitation", "test_input_required_result_", "test_missing_capability"];

/// Adds arguments that fit a tool's schema and some that do not, and the parameters that travel in headers.
pub fn with_arguments(listed: &Value, omitted: &[&str], given: &Value) -> Value {
    let schema = &listed["inputSchema"];
    let generate::Arguments { example, full, violations } = generate::arguments(schema);
    let full = generate::with_given(full.unwrap_or_default(), given);
    let mut tool = without(listed, omitted);
    tool["example"] = generate::with_given(example.unwrap_or_default(), given);
    tool["violations"] = violations
        .into_iter()
        .map(|v| json!({"why": v.why, "kind": v.kind, "clear": v.clear, "value": v.value}))
        .collect();
    tool["mirrored"] = (header::mirrored(schema).into_iter())
        .map(|p| json!({"header": p.header, "path": p.path, "schema": p.schema, "value": p.value(&full)}))
        .collect();
    tool["full"] = full;
    tool
}

/// Prompt arguments have no schema, so their names are all there is to go by.
pub fn with_prompt_arguments(mut prompt: Value) -> Value {
    let required = prompt["arguments"].as_array().into_iter().flatten().filter(|argument| argument["required"] == true);
    let example = |name: &str| {
        let is_address = ["uri", "url"].iter().any(|word| name.to_lowercase().contains(word));
        (name.to_owned(), json!(if is_address { "https://example.invalid/1" } else { "1" }))
    };
    let example: Map<_, _> = required.filter_map(|argument| argument["name"].as_str()).map(example).collect();
    overlay(&mut prompt, escaped(json!({"example": example})));
    prompt
}

pub fn with_expansions(mut template: Value) -> Value {
    let text = template["uriTemplate"].as_str().unwrap_or_default();
    // Where a variable is a whole host, even a number would be a real address.
    let names_a_place = ["http://{", "https://{"].iter().any(|start| text.starts_with(start));
    let expansions = json!({
        "example": generate::expand(text, if names_a_place { NOWHERE } else { "1" }),
        "unlikely": generate::expand(text, NOWHERE),
        "variables": generate::template_variables(text),
    });
    overlay(&mut template, escaped(expansions));
    template
}

/// Each argument of a prompt and each variable of a template.
pub fn completions(prompts: &Value, templates: &Value) -> Value {
    let of_prompts = items(prompts).iter().flat_map(|prompt| {
        let reference = json!({"type": "ref/prompt", "name": prompt["name"]});
        items(&prompt["arguments"]).iter().map(move |argument| (&prompt["name"], reference.clone(), &argument["name"]))
    });
    let of_templates = items(templates).iter().flat_map(|template| {
        let reference = json!({"type": "ref/resource", "uri": template["uriTemplate"]});
        items(&template["variables"]).iter().map(move |name| (&template["uriTemplate"], reference.clone(), name))
    });
    let entry = |(subject, reference, argument)| json!({"subject": subject, "ref": reference, "argument": argument});
    of_prompts.chain(of_templates).map(entry).collect()
}

/// The request for all values of one of the `completions`.
pub fn completion_request(completion: &Value) -> Value {
    let params = json!({"ref": completion["ref"], "argument": {"name": completion["argument"], "value": ""}});
    json!({"method": "completion/complete", "params": params})
}

/// A request for each item, with its `subject`, its `method` and the `item`.
pub fn requests(tools: &Value, prompts: &Value, resources: &Value, templates: &Value) -> Vec<Value> {
    let entry = |method: &str, subject: &Value, params: Value, item: &Value| {
        let request = json!({"method": method, "params": params});
        subject.is_string().then(|| json!({"subject": subject, "method": method, "request": request, "item": item}))
    };
    let named = |method, item: &Value| {
        entry(method, &item["name"], json!({"name": item["name"], "arguments": item["example"]}), item)
    };
    let read = |key, item: &Value| entry("resources/read", &item[key], json!({"uri": item[key]}), item);
    let tools = items(tools).iter().filter(|tool| tool["example"].is_object()).map(|tool| named("tools/call", tool));
    (tools.chain(items(prompts).iter().map(|prompt| named("prompts/get", prompt))))
        .chain(items(resources).iter().map(|resource| read("uri", resource)))
        .chain(items(templates).iter().map(|template| read("example", template)))
        .flatten()
        .collect()
}

/// One quick request that is known to work for each method of the server's features.
pub fn samples(lists: &Value, calls: &Value, completion: Option<&Value>) -> Value {
    let plain = |call: &&Value| call["works"] == true && call["learned"] != true && items(&call["rounds"]).is_empty();
    let has_calls = items(calls).iter().any(|call| plain(&call));
    let is_light = |list: &&Value| !has_calls || list["bytes"].as_u64() < Some(SAMPLE_BYTES);
    let lists = items(lists)
        .iter()
        .filter(|list| list["works"] == true)
        .filter(is_light)
        .map(|list| json!({"method": list["method"]}));
    let calls = ["tools/call", "prompts/get", "resources/read"].into_iter().filter_map(|method| {
        let candidates = items(calls).iter().filter(plain).filter(|call| call["method"] == method);
        Some(candidates.min_by_key(|call| call["millis"].as_u64().max(Some(SAMPLE_MILLIS)))?["request"].clone())
    });
    let completion = completion.map(completion_request);
    let entry = |request: Value| {
        let capability = request["method"].as_str().and_then(|method| method.split('/').next());
        let target = request["params"].get("name").or(request["params"].get("uri"));
        json!({"method": request["method"], "capability": capability, "target": target, "request": request})
    };
    lists.chain(calls).chain(completion).map(entry).collect()
}

/// Whether this is a tool call that leaves time to interrupt it.
pub fn is_interruptible(call: &Value) -> bool {
    let is_plain = call["method"] == "tools/call" && call["works"] == true && call["asks"] == json!([]);
    is_plain && call["millis"].as_u64().is_some_and(|millis| INTERRUPTIBLE_MILLIS.contains(&millis))
}

/// The first rounds of each call, with the questions of the `first` and of the `next` round beside each `result`.
pub fn rounds(calls: &Value) -> Value {
    let entry = |call: &Value, answered: usize| {
        json!({
            "subject": call["subject"],
            "method": call["method"],
            "request": call["request"],
            "works": call["works"],
            "number": answered + 1,
            "answered": answered,
            "result": call["rounds"][answered],
            "first": call["rounds"][0]["inputRequests"],
            "next": call["rounds"][answered + 1]["inputRequests"],
        })
    };
    let tested = |call: &Value| 0..items(&call["rounds"]).len().min(TESTED_ROUNDS);
    items(calls).iter().flat_map(|call| tested(call).map(move |answered| entry(call, answered))).collect()
}

/// The calls during which a legacy server may send a request of its own. Outside HTTP, `requests` is also true of a slow
/// call that only ran beside one that asked, so those that report progress are left out.
pub fn asking(calls: &Value) -> Value {
    let is_fixture = |name: &str| ASKING_FIXTURES.iter().any(|start| name.starts_with(start));
    let may_ask = |call: &&Value| {
        (call["requests"] == true && call["progress"] == false) || call["subject"].as_str().is_some_and(is_fixture)
    };
    items(calls).iter().filter(may_ask).cloned().collect()
}
