//! The differential test of our shapes against the official JSON Schemas in `$MCPROOF_SPEC_DIR`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use mcproof::internals::spec::Revision;
use mcproof::internals::spec::shapes::{self, Conformance};
use mcproof::internals::wire::{Message, Side};
use serde_json::{Map, Value, json};

/// Official types that no message is judged as.
const UNUSED: [&str; 18] = [
    // Bases of other types, and unions of all results.
    "Request",
    "Notification",
    "ResourceRequestParams",
    "ClientResult",
    "ServerResult",
    // Aliases that the official schema itself never refers to.
    "Cursor",
    "ResultType",
    "JSONArray",
    "JSONValue",
    "TaskStatusNotificationParams",
    "TaskSubscriptionAcknowledgedNotifications",
    "TasksExtensionCapability",
    // An `Error` with a fixed code.
    "ParseError",
    "InvalidRequestError",
    "MethodNotFoundError",
    "InvalidParamsError",
    "InternalError",
    "HeaderMismatchError",
];

fn read(file: &str) -> String {
    let folder = PathBuf::from(std::env::var_os("MCPROOF_SPEC_DIR").expect("MCPROOF_SPEC_DIR is set"));
    std::fs::read_to_string(folder.join(file)).unwrap()
}

fn definitions(name: &str) -> Map<String, Value> {
    let text = read(&format!("schema/{name}.json")).replace("definitions/", "$defs/");
    let schema: Value = serde_json::from_str(&text).unwrap();
    schema.get("$defs").unwrap_or(&schema["definitions"]).as_object().unwrap().clone()
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/$defs/{name}")})
}

fn target(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.rsplit('/').next()
}

fn each_object(value: &mut Value, visit: &mut impl FnMut(&mut Map<String, Value>)) {
    match value {
        Value::Object(members) => {
            visit(members);
            members.values_mut().for_each(|member| each_object(member, visit));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| each_object(item, visit)),
        _ => {}
    }
}

/// The official types, with each point on which we differ on purpose.
fn official(revision: Revision) -> Value {
    let mut types = Value::Object(definitions(revision.as_str()));
    if revision.is_modern() {
        add_tasks_extension(&mut types);
        // schema.ts allows null and fractions in a JSONValue; the generator lost them.
        types["JSONObject"] = json!({"type": "object"});
    }
    // The generator renders `number` as integer. That is kept for counts and where the text asks for an integer, but
    // neither holds for a user's answer or for the durations of the experimental tasks.
    for name in ["ElicitResult", "TaskMetadata", "Task"] {
        if let Some(schema) = types.get_mut(name).filter(|_| name != "Task" || !revision.is_modern()) {
            *schema = serde_json::from_str(&schema.to_string().replace(r#""integer""#, r#""number""#)).unwrap();
        }
    }
    let envelopes = types.clone();
    for (name, schema) in types.as_object_mut().unwrap().iter_mut().filter(|(name, _)| !name.starts_with("JSONRPC")) {
        // The monitors judge the envelope, once for all methods.
        if let Some(properties) = schema.get_mut("properties").filter(|all| all.get("jsonrpc").is_some()) {
            properties.as_object_mut().unwrap().retain(|key, _| key != "jsonrpc" && key != "id");
            schema["required"].as_array_mut().unwrap().retain(|key| key != "jsonrpc" && key != "id");
        }
        // `shapes::error` picks the type by its code, so the type need not fix the code again.
        if let Some(code) = schema.pointer_mut("/properties/error/allOf/1/properties/code") {
            *code = json!({"type": "integer"});
        }
        // The older revisions describe `_meta` on the envelope alone, yet it binds every method.
        if let Some(params) = schema.pointer_mut("/properties/params").filter(|_| revision < Revision::V2025_11_25) {
            let envelope = if name.ends_with("Request") { "JSONRPCRequest" } else { "JSONRPCNotification" };
            params["properties"]["_meta"] = envelopes[envelope]["properties"]["params"]["properties"]["_meta"].clone();
        }
    }
    types
}

/// The extension has a schema of its own, which leaves it to the text to say how it joins the core.
fn add_tasks_extension(types: &mut Value) {
    for (name, mut schema) in definitions("tasks-extension") {
        each_object(&mut schema, &mut |object| {
            // The bounds of JavaScript's integers are the generator's, not those of schema.ts.
            object.retain(|key, value| key != "$schema" && value.as_i64().map(i64::abs) != Some((1 << 53) - 1));
        });
        if name.ends_with("TaskRequest") || name == "TaskStatusNotification" {
            schema = schema["allOf"][1].clone();
            let is_request = name.ends_with("Request");
            if is_request {
                let params = &mut schema["properties"]["params"];
                *params = json!({"allOf": [reference("RequestParams"), params]});
            }
            let union = if is_request { "ClientRequest" } else { "ServerNotification" };
            types[union]["anyOf"].as_array_mut().unwrap().push(reference(&name));
        }
        types.as_object_mut().unwrap().entry(name).or_insert(schema);
    }
    types["SubscriptionFilter"]["properties"]["taskIds"] =
        types["TaskSubscriptionNotifications"]["properties"]["taskIds"].clone();
}

/// Values that between them fill in every member, branch and word of a schema. A type that we also have by name is
/// compared by itself, so within others only a few of its values are needed.
struct Sampler<'a> {
    types: &'a Value,
    reached: BTreeSet<String>,
}

impl Sampler<'_> {
    fn samples(&mut self, schema: &Value) -> Vec<Value> {
        if let Some(name) = target(schema) {
            self.reached.insert(name.to_owned());
            return self.samples(&self.types[name]);
        }
        if let Some(words) = schema.get("const").map(|word| vec![word.clone()]).or(schema["enum"].as_array().cloned()) {
            return words;
        }
        if let Some(branches) = schema["anyOf"].as_array() {
            return branches.iter().flat_map(|branch| self.samples(branch)).collect();
        }
        if let Some(parts) = schema["allOf"].as_array() {
            return parts.iter().fold(vec![json!({})], |so_far, part| merged(&so_far, &self.samples(part)));
        }
        if let Some(types) = schema["type"].as_array() {
            return types.iter().flat_map(|name| self.samples(&json!({"type": name}))).collect();
        }
        match schema["type"].as_str() {
            Some("null") => vec![Value::Null],
            Some("object") => {
                let named = schema["properties"].as_object().into_iter().flatten().map(|(key, v)| (key.as_str(), v));
                let others = schema.get("additionalProperties").map(|others| ("other", others));
                named.chain(others).fold(vec![json!({})], |so_far, (key, member)| {
                    merged(&so_far, &self.samples(member).iter().map(|sample| json!({key: sample})).collect::<Vec<_>>())
                })
            }
            Some("array") => self.samples(&schema["items"]).iter().map(|item| json!([item])).collect(),
            Some("integer" | "number") => vec![json!(1)],
            Some("boolean") => vec![json!(true)],
            _ => vec![json!("text")],
        }
    }
}

/// Joins objects pairwise, so that each of either side appears at least once.
fn merged(left: &[Value], right: &[Value]) -> Vec<Value> {
    let members = |side: &[Value], at: usize| side[at % side.len()].as_object().unwrap().clone();
    (0..left.len().max(right.len()))
        .map(|at| members(left, at).into_iter().chain(members(right, at)).collect())
        .collect()
}

/// The pointer of each part of a value.
fn places(value: &Value, pointer: String, found: &mut Vec<String>) {
    let members = value.as_object().into_iter().flatten().map(|(key, member)| (key.clone(), member));
    let items = value.as_array().into_iter().flatten().enumerate().map(|(at, item)| (at.to_string(), item));
    for (key, part) in members.chain(items) {
        places(part, pointer.clone() + &mcproof::internals::wire::pointer_step(&key), found);
    }
    found.push(pointer);
}

/// Visits the value, and then each of its parts dropped or replaced. A part that an earlier value had in the same
/// place is passed over.
fn mutate(mut value: Value, seen: &mut BTreeSet<String>, visit: &mut impl FnMut(&Value)) {
    let replacements = json!([null, true, "other", 0, -1, 2, 0.5, [], ["text"], {}]);
    visit(&value);
    let mut pointers = Vec::new();
    places(&value, String::new(), &mut pointers);
    for pointer in pointers {
        let (parent, key) = pointer.rsplit_once('/').unwrap_or_default();
        let around = value.pointer(parent).unwrap();
        let kind = ["type", "method", "status", "mode"].map(|key| around[key].as_str());
        let keys: Vec<_> = around.as_object().into_iter().flat_map(Map::keys).collect();
        if !seen.insert(format!("{pointer} {kind:?} {keys:?}")) {
            continue;
        }
        let original = std::mem::take(value.pointer_mut(&pointer).unwrap());
        let lengthened =
            original.get(0).filter(|item| item.is_string()).map(|item| [100, 101].map(|n| json!(vec![item; n])));
        for replacement in replacements.as_array().unwrap().iter().chain(lengthened.iter().flatten()) {
            *value.pointer_mut(&pointer).unwrap() = replacement.clone();
            visit(&value);
        }
        *value.pointer_mut(&pointer).unwrap() = original;
        let key = key.replace("~1", "/");
        if let Some(dropped) = value.pointer_mut(parent).and_then(|around| around.as_object_mut()?.shift_remove(&key)) {
            visit(&value);
            value.pointer_mut(parent).unwrap()[key] = dropped;
        }
    }
}

#[test]
#[ignore = "needs the official schemas in $MCPROOF_SPEC_DIR"]
fn shapes_agree_with_the_official_schemas() {
    let all = Revision::ALL.map(official);
    let examples = read("examples-2026-07-28.jsonl");
    let examples: Vec<Value> = examples.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (mut disagreements, mut compared) = (BTreeMap::new(), 0);
    for (revision, types) in Revision::ALL.into_iter().zip(&all) {
        let validators = jsonschema::options().build_map(&json!({"$defs": types})).unwrap();
        let mut sampler = Sampler { types, reached: BTreeSet::new() };
        let names = || types.as_object().unwrap().keys();
        for name in names().filter(|name| shapes::named(revision, name, &Value::Null) != Conformance::UnknownMethod) {
            let mut values = sampler.samples(&reference(name));
            // What other revisions allow shows whether a `since` or `until` is missing.
            for types in all.iter().filter(|types| types.get(name).is_some()) {
                values.extend(Sampler { types, reached: BTreeSet::new() }.samples(&types[name]));
            }
            values.extend(examples.iter().filter_map(|example| example_of(name, example)));
            let (validator, mut seen) = (validators.get(&format!("#/$defs/{name}")).unwrap(), BTreeSet::new());
            assert!(validator.is_valid(&values[0]), "{revision} {name}: {}", values[0]);
            for value in values {
                mutate(value, &mut seen, &mut |value| {
                    compared += 1;
                    let ours = shapes::named(revision, name, value);
                    let truthful = match &ours {
                        Conformance::Departs(at) => types.get(at.type_name).and(value.pointer(&at.pointer)).is_some(),
                        _ => true,
                    };
                    if !truthful || (ours == Conformance::Fits) != validator.is_valid(value) {
                        disagreements.entry((revision, name)).or_insert_with(|| format!("{ours:?} for {value}"));
                    }
                });
            }
        }
        // Each `XResultResponse` only wraps an `XResult`.
        let is_used = |name: &&String| !UNUSED.contains(&name.as_str()) && !name.ends_with("ResultResponse");
        for name in names().filter(is_used).filter(|name| !sampler.reached.contains(*name)) {
            disagreements.insert((revision, name), "is never reached".to_owned());
        }
    }
    println!("compared {compared} values");
    assert!(disagreements.is_empty(), "{disagreements:#?}");
}

/// An official example, if it shows the type either alone or as part of a message.
fn example_of(name: &str, example: &Value) -> Option<Value> {
    let value = &example["value"];
    match example["type"].as_str()?.strip_prefix(name)? {
        "" => Some(value.clone()),
        "Response" => value.get("result").cloned(),
        "Params" => {
            let method = &MODERN[name]["properties"]["method"]["const"];
            Some(json!({"method": method, "params": value}))
        }
        _ => None,
    }
}

static MODERN: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| official(Revision::V2026_07_28));

#[test]
#[ignore = "needs the official schemas in $MCPROOF_SPEC_DIR"]
fn methods_agree_with_the_official_schemas() {
    let all = Revision::ALL.map(official);
    let method = |schema: &Value| schema["properties"]["method"]["const"].as_str().map(str::to_owned);
    let methods: BTreeSet<_> =
        all.iter().flat_map(|types| types.as_object().unwrap().values()).filter_map(method).collect();
    for (revision, types) in Revision::ALL.into_iter().zip(&all) {
        for (from, prefix) in [(Side::Client, "Client"), (Side::Server, "Server")] {
            let mut sent = BTreeSet::new();
            for (kind, id) in [("Request", json!({"id": 1})), ("Notification", json!({}))] {
                let Some(union) = types.get(format!("{prefix}{kind}")) else { continue };
                for message in merged(&Sampler { types, reached: BTreeSet::new() }.samples(union), &[id]) {
                    assert_eq!(shapes::message(revision, from, Message(&message)), Conformance::Fits, "{message}");
                    sent.insert(message["method"].as_str().unwrap().to_owned());
                }
            }
            let ours = methods.iter().filter(|method| shapes::exists(revision, from, method)).cloned().collect();
            assert_eq!(sent, ours, "{revision} {from}");
        }
    }
}
