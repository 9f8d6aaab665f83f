//! Well-formed requests for what a server offers, with odd values in them.

use serde_json::{Map, Value, json};

use super::random::Random;
use crate::case::template::escaped;
use crate::extension;
use crate::fuzz::input::Step;
use crate::generate::{self, Generator};
use crate::peer::Connection;
use crate::peer::MADE_UP;
use crate::spec::{LISTS, LOG_LEVELS, Revision};

/// Stands in for a server's own templates, so that URIs are fuzzed even if it has none.
const ANY_URI: &str = "mcproof://nowhere.invalid/{name}";
/// Of each kind, so many prompts and resources serve as samples for mutation. All are fuzzed with values.
const SAMPLES: usize = 2;

/// A tool or a prompt.
pub struct Callable {
    pub method: &'static str,
    pub name: String,
    pub is_read_only: bool,
    pub is_idempotent: bool,
    /// The user's arguments, or null.
    pub given: Value,
    schema: Value,
    /// Arguments that fit, with the optional ones too.
    pub full: Value,
    valid: Generator<Value>,
    near_miss: Generator<Value>,
}

impl Callable {
    fn new(method: &'static str, listed: &Value, schema: Value, given: Value) -> Option<Self> {
        let full = generate::with_given(generate::full_example(&schema).unwrap_or_else(|| json!({})), &given);
        let (valid, near_miss) = (generate::valid(&schema), generate::near_miss(&schema));
        let [is_read_only, is_idempotent] =
            ["readOnlyHint", "idempotentHint"].map(|it| listed["annotations"][it] == true);
        let name = listed["name"].as_str()?.to_owned();
        Some(Self { method, name, is_read_only, is_idempotent, given, schema, full, valid, near_miss })
    }

    pub fn call(&self, arguments: Value) -> Step {
        let params = Map::from_iter([("name".into(), self.name.as_str().into()), ("arguments".into(), arguments)]);
        request(self.method, params.into())
    }

    /// The plainest arguments.
    pub fn example(&self) -> Value {
        generate::with_given(generate::example(&self.schema).unwrap_or_else(|| json!({})), &self.given)
    }

    pub fn plain(&self) -> Step {
        self.call(self.example())
    }

    pub fn draw(&self, random: &mut Random) -> Value {
        random.draw(&self.valid)
    }

    pub fn valid(&self, random: &mut Random) -> Step {
        self.call(random.draw(&self.valid))
    }

    pub fn near_miss(&self, random: &mut Random) -> Step {
        self.call(random.draw(&self.near_miss))
    }
}

pub fn request(method: &str, params: Value) -> Step {
    Step::message(Map::from_iter([("method".into(), method.into()), ("params".into(), escaped(params))]).into())
}

/// Something whose value a server can complete.
struct Completion {
    reference: Value,
    argument: String,
    values: Generator<Value>,
}

pub struct Features {
    pub revision: Revision,
    /// Those that the call policy permits.
    pub tools: Vec<Callable>,
    pub prompts: Vec<Callable>,
    uris: Vec<Generator<String>>,
    completions: Vec<Completion>,
    /// An ordinary message for each method, and for each tool. The plainest request is first.
    pub samples: Vec<Step>,
    pub text: Generator<String>,
    pub json: Generator<Value>,
}

/// The schema of text arguments with these names, by which the generator knows a host or a path.
fn texts<'a>(names: impl Iterator<Item = &'a str>, required: &[&str]) -> Value {
    let properties: Map<_, _> = names.map(|name| (name.to_owned(), json!({"type": "string"}))).collect();
    json!({"type": "object", "properties": properties, "required": required})
}

impl Features {
    pub fn new(connection: &Connection, inventory: &Value) -> Self {
        let each = |key: &str| inventory[key].as_array().into_iter().flatten();
        let tool = |tool: &Value| {
            let name = tool["name"].as_str().filter(|name| connection.client.guard.chooses(name))?;
            Callable::new("tools/call", tool, tool["inputSchema"].clone(), connection.client.given.arguments_of(name))
        };
        let prompt = |prompt: &Value| {
            let arguments = || prompt["arguments"].as_array().into_iter().flatten();
            let required = arguments().filter(|a| a["required"] == true).filter_map(|a| a["name"].as_str());
            let schema = texts(arguments().filter_map(|a| a["name"].as_str()), &required.collect::<Vec<_>>());
            Callable::new("prompts/get", prompt, schema, Value::Null)
        };
        let completion = |entry: &Value| {
            let argument = entry["argument"].as_str()?;
            let values = generate::valid(&texts([argument].into_iter(), &[argument]));
            Some(Completion { reference: entry["ref"].clone(), argument: argument.to_owned(), values })
        };
        let templates = each("templates").filter_map(|template| template["uriTemplate"].as_str());
        let resources = each("resources").filter_map(|resource| resource["uri"].as_str());
        // A signed URL must not reach a reproducer.
        for url in resources.clone().take(SAMPLES).filter(|uri| uri.starts_with("http") && uri.contains('?')) {
            connection.client.secrets.add_url(url);
        }
        let uris = templates.clone().chain(templates).chain(resources.take(SAMPLES)).chain([ANY_URI]);
        let mut features = Self {
            revision: connection.revision(),
            tools: each("tools").filter_map(tool).collect(),
            prompts: each("prompts").filter_map(prompt).collect(),
            uris: uris.map(generate::uri).collect(),
            completions: each("completions").filter_map(completion).collect(),
            samples: Vec::new(),
            text: generate::text(),
            json: generate::json(),
        };
        let readable = each("resources").map(|item| &item["uri"]).take(SAMPLES);
        let readable = readable.chain(each("templates").map(|item| &item["example"]).take(SAMPLES));
        features.samples =
            features.samples(readable.filter(|uri| uri.is_string()).cloned().collect(), &inventory["extensions"]);
        features
    }

    fn samples(&self, mut uris: Vec<Value>, declared: &Value) -> Vec<Step> {
        let (made_up, bare) = (format!("{MADE_UP}unknown"), |method: &str| Step::message(json!({"method": method})));
        uris.push(generate::expand(ANY_URI, "1").into());
        let mut prompts: Vec<_> = self.prompts.iter().collect();
        prompts.sort_by_key(|prompt| std::cmp::Reverse(prompt.full.as_object().map(Map::len)));
        let (reference, argument) = match self.completions.first() {
            Some(first) => (first.reference.clone(), first.argument.as_str()),
            None => (json!({"type": "ref/prompt", "name": made_up}), "a"),
        };

        let mut samples = vec![bare(self.revision.liveness_method())];
        samples.extend(self.tools.iter().chain(prompts.into_iter().take(SAMPLES)).map(|it| it.call(it.full.clone())));
        samples.extend(["tools/call", "prompts/get"].map(|it| request(it, json!({"name": made_up, "arguments": {}}))));
        samples.extend(LISTS.iter().flat_map(|list| [bare(list.method), request(list.method, json!({"cursor": "a"}))]));
        samples.extend(uris.iter().map(|uri| request("resources/read", json!({"uri": uri}))));
        let complete =
            json!({"ref": reference, "argument": {"name": argument, "value": ""}, "context": {"arguments": {}}});
        let listen = json!({"notifications": {"toolsListChanged": true, "resourceSubscriptions": [uris[0]]}});
        samples.extend([
            request("completion/complete", complete),
            request("logging/setLevel", json!({"level": "error"})),
            request("resources/subscribe", json!({"uri": uris[0]})),
            request("resources/unsubscribe", json!({"uri": uris[0]})),
            request("subscriptions/listen", listen),
        ]);
        for definition in extension::definitions() {
            let Some(key) = definition.name_param else { continue };
            samples.extend(definition.item_methods.iter().map(|method| request(method, json!({key: made_up}))));
        }
        samples.extend([
            request("notifications/cancelled", json!({"requestId": made_up, "reason": "a"})),
            request("notifications/progress", json!({"progressToken": made_up, "progress": 1, "total": 2})),
            Step::message(json!({"id": made_up, "result": {}})),
            Step::message(json!({"id": made_up, "error": {"code": 1, "message": "a"}})),
        ]);
        let is_used = |it: &&extension::Definition| it.checks.is_empty() || declared.get(it.id).is_some();
        let by_uri = extension::definitions().filter(is_used).flat_map(|definition| definition.uri_methods);
        samples.extend(by_uri.map(|method| request(method, json!({"uri": uris[0]}))));
        let lists = extension::definitions().filter(is_used).flat_map(|it| it.lists).map(|list| list.method);
        let others = ["ping"].into_iter().chain(lists).chain(["mcproof/unknown", "roots/list", "rpc.discover"]);
        let notices = ["initialized", "roots/list_changed", "mcproof"].map(|name| format!("notifications/{name}"));
        samples.extend(others.map(bare).chain(notices.iter().map(|method| bare(method))));
        samples
    }

    /// One of the tools or, after them, of the prompts.
    pub fn callable(&self, at: usize) -> Option<&Callable> {
        self.tools.get(at).or_else(|| self.prompts.get(at - self.tools.len()))
    }

    /// The plainest request, and one with arguments.
    pub fn typical(&self) -> impl Iterator<Item = &Step> {
        self.samples.iter().take(2)
    }

    /// Each sample, and arguments that are wrong in one way each.
    pub fn edges(&self) -> Vec<Step> {
        let callables = self.tools.iter().chain(&self.prompts);
        let wrong = callables.flat_map(|it| {
            let violations = generate::arguments(&it.schema).violations.into_iter().map(|wrong| wrong.value);
            violations.chain(generate::malformed(&it.schema)).map(|arguments| it.call(arguments))
        });
        self.samples.iter().cloned().chain(wrong).collect()
    }

    /// A request for anything but a tool.
    pub fn other(&self, random: &mut Random) -> Option<Step> {
        let uri = |random: &mut Random| Some(json!({"uri": random.pick(&self.uris).map(|uris| random.draw(uris))?}));
        let made_up = |random: &mut Random| format!("{MADE_UP}{}", random.draw(&self.text));
        Some(match random.rng.u8(..20) {
            0..6 => request("resources/read", uri(random)?),
            6 => request(random.pick(&["resources/subscribe", "resources/unsubscribe"])?, uri(random)?),
            7..11 => random.pick(&self.prompts)?.valid(random),
            11 => random.pick(&self.prompts)?.near_miss(random),
            12..16 => {
                let Completion { reference, argument, values } = random.pick(&self.completions)?;
                let value = random.draw(values)[argument].clone();
                request(
                    "completion/complete",
                    json!({"ref": reference, "argument": {"name": argument, "value": value}}),
                )
            }
            16 | 17 => request(random.pick(&LISTS)?.method, json!({"cursor": random.draw(&self.text)})),
            18 => request(random.pick(&["tools/call", "prompts/get"])?, json!({"name": made_up(random)})),
            _ => request("logging/setLevel", json!({"level": random.pick(&LOG_LEVELS)?})),
        })
    }

    /// The same call of a tool, with some of its arguments drawn anew.
    pub fn vary(&self, step: &Step, random: &mut Random) -> Option<Step> {
        let tool = self.tools.iter().find(|tool| step.tool() == Some(&tool.name))?;
        let (mut template, fresh) = (step.template().clone(), escaped(random.draw(&tool.valid)));
        let arguments = template["params"]["arguments"].as_object_mut()?;
        for (name, value) in fresh.as_object()? {
            let is_link = arguments.get(name).and_then(Value::as_str).and_then(crate::fuzz::input::reference).is_some();
            if !is_link && random.percent(40) {
                arguments.insert(name.clone(), value.clone());
            }
        }
        Some(step.with_template(template))
    }
}
