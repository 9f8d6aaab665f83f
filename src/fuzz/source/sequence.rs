//! Inputs of several steps: values from results flow into later calls, and requests repeat, overlap and are cancelled.

use serde_json::{Value, json};

use super::features::{Features, request};
use super::mutation::set;
use super::random::Random;
use crate::case::opaque;
use crate::case::template::escaped;
use crate::fuzz::input::{Input, Step};
use crate::generate::{self, Choice};
use crate::peer::Call;
use crate::spec::{LOG_LEVELS, List};
use crate::wire::path::children;

/// Longer inputs are sent, but not built on.
pub const LONGEST: usize = 8;
/// Just past the counts that programs like as limits. All but the few go out at once, as waiting for each takes long.
const FEW: usize = 6;
const SOME: usize = 17;
const MANY: usize = 300;
/// How many kinds of request that take a handle are tried in every order.
const MAX_ORDERED: usize = 4;

/// Something in a reply that later requests can pass back, such as a cursor or the id of a thing just made.
pub struct Handle {
    /// Ends with the step whose reply it is in, which is named `first`.
    producer: Input,
    path: String,
    /// Requests that refer to `$first`.
    uses: Vec<Step>,
    /// The first of those, with the inside of a cursor or a state damaged.
    damaged: Vec<Step>,
}

/// The handles in the reply to the last step of an input.
pub fn handles(input: &Input, call: &Call, features: &Features) -> Vec<Handle> {
    let (reply, mut producer) = (call.reply(), input.clone());
    let (result, Some(last)) = (&reply["result"], producer.steps.last_mut()) else { return Vec::new() };
    let again = Step { name: None, ..last.clone() };
    if last.background || result["isError"] == true {
        return Vec::new();
    }
    last.name = Some("first");
    let link = |path: &str| Value::from(format!("$first.result.{path}"));
    let passing = |method: &str, key: &str, path: &str| set(&request(method, json!({})), &["params", key], link(path));
    let mut found: Vec<(String, Vec<Step>)> = Vec::new();

    if let Some(list) = again.method().and_then(List::of).filter(|_| result["nextCursor"].is_string()) {
        let uses = [list.method, "tools/list", "prompts/list"].map(|method| passing(method, "cursor", "nextCursor"));
        found.push(("nextCursor".into(), uses.into()));
    }
    for definition in crate::extension::definitions() {
        let Some(key) = definition.name_param else { continue };
        for path in definition.item_paths.iter().filter(|path| crate::wire::path::get(result, path).is_some()) {
            let uses = definition.item_methods.iter().map(|method| passing(method, key, path));
            found.push((path.to_string(), uses.collect()));
        }
    }
    if result["resultType"] == "input_required" && again.needs().next().is_none() {
        let retry = |choice| {
            let answers = generate::input_responses(result, choice, features.revision);
            set(
                &set(&again, &["params", "requestState"], link("requestState")),
                &["params", "inputResponses"],
                escaped(answers),
            )
        };
        let unanswered = set(&again, &["params", "requestState"], link("requestState"));
        found.push(("requestState".into(), vec![retry(Choice::Accept), retry(Choice::Decline), unanswered]));
    }
    let mut leaves = Vec::new();
    scalars(&result["structuredContent"], "structuredContent".into(), "", &mut leaves);
    // An id that the call was given has its handle already.
    let given = &reply["sent"]["params"]["arguments"];
    leaves.retain(|(.., value)| again.needs().next().is_none() || children(given).all(|it| it != *value));
    for (path, key, value) in leaves.into_iter().take(16) {
        let uses = features.tools.iter().flat_map(|tool| {
            let fits =
                |(name, example): &(&String, &Value)| example.is_string() == value.is_string() && is_alike(name, key);
            let names = tool.full.as_object().into_iter().flatten().filter(fits).map(|(name, _)| name);
            let names: Vec<_> = names.filter(|name| !name.starts_with('$')).collect();
            names
                .into_iter()
                .map(|name| set(&tool.call(tool.full.clone()), &["params", "arguments", name], link(&path)))
        });
        let uses = uses.collect();
        found.push((path, uses));
    }
    found
        .into_iter()
        .filter(|(_, uses)| !uses.is_empty())
        .map(|(path, uses)| Handle {
            producer: producer.clone(),
            damaged: damaged(result, &path, &uses[0]),
            path,
            uses,
        })
        .collect()
}

fn damaged(result: &Value, path: &str, step: &Step) -> Vec<Step> {
    let key = match path {
        "nextCursor" => "cursor",
        "requestState" => path,
        _ => return Vec::new(),
    };
    let texts = opaque::damaged(result[path].as_str().unwrap_or_default());
    texts.into_iter().map(|(_, text)| set(step, &["params", key], escaped(text.into()))).collect()
}

/// Each string and integer with its path and its key.
fn scalars<'a>(value: &'a Value, path: String, key: &'a str, found: &mut Vec<(String, &'a str, &'a Value)>) {
    match value {
        Value::Array(items) => items.iter().take(1).for_each(|item| scalars(item, format!("{path}.0"), key, found)),
        Value::Object(members) => (members.iter().filter(|(key, _)| key.bytes().all(|byte| byte.is_ascii_graphic())))
            .for_each(|(key, member)| scalars(member, format!("{path}.{key}"), key, found)),
        _ if value.is_string() || value.is_i64() => found.push((path, key, value)),
        _ => {}
    }
}

/// Whether an argument may want what a result calls by this name: `view_id` takes `view`, `id` and `viewId`.
fn is_alike(argument: &str, member: &str) -> bool {
    let [argument, member] = [argument, member].map(|name| name.to_lowercase().replace(['_', '-'], ""));
    let fits = |long: &str, short: &str| short.len() > 1 && (long.starts_with(short) || long.ends_with(short));
    fits(&argument, &member) || fits(&member, &argument)
}

impl Handle {
    pub fn is_like(&self, other: &Self) -> bool {
        let key = |handle: &Self| {
            handle.producer.steps.last().map(|step| (step.method().map(str::to_owned), step.tool().map(str::to_owned)))
        };
        self.path == other.path && key(self) == key(other)
    }

    fn then<'a>(&'a self, uses: impl IntoIterator<Item = &'a Step>) -> Input {
        self.producer.steps.iter().chain(uses).cloned().collect()
    }

    pub fn damaged(&self) -> impl Iterator<Item = Input> {
        self.damaged.iter().map(|step| step.clone().into())
    }

    /// Every order of up to three uses, and each use many times over before each other. A cursor or a task, which no
    /// tool takes, gets less.
    pub fn sweep(&self) -> Vec<Input> {
        let few = || self.uses.iter().take(MAX_ORDERED);
        if few().all(|step| step.tool().is_none()) {
            return few().flat_map(|a| few().map(move |b| self.then([a, b]))).collect();
        }
        let triples = few().flat_map(|a| few().flat_map(move |b| few().map(move |c| self.then([a, b, c]))));
        let runs = few().flat_map(|step| [vec![step.clone(); FEW], vec![step.clone().in_background(); MANY]]);
        let repeats = runs.flat_map(|run| few().map(move |last| self.then(run.iter().chain([last]))));
        let others = self.uses.iter().skip(MAX_ORDERED).map(|step| self.then([step, step]));
        repeats.chain(others).chain(triples).collect()
    }

    /// Two handles of this kind, used in any order.
    pub fn random(&self, features: &Features, random: &mut Random) -> Input {
        let for_second = |step: &Step| {
            let text = step.template().to_string().replace("\"$first.", "\"$second.");
            serde_json::from_str(&text).map_or_else(|_| step.clone(), |template| step.with_template(template))
        };
        let mut steps = self.producer.steps.clone();
        let producer = steps.pop().expect("a handle has a producer");
        let mut has_second = false;
        steps.push(features.vary(&producer, random).unwrap_or_else(|| producer.clone()));
        for _ in 0..random.rng.usize(1..LONGEST) {
            let step = random.pick(&self.uses).expect("a handle has a use");
            let step = features.vary(step, random).unwrap_or_else(|| step.clone());
            steps.push(match random.rng.u8(..8) {
                0 | 1 if !std::mem::replace(&mut has_second, true) => producer.clone().named("second"),
                0..4 if has_second => for_second(&step),
                _ => step,
            });
        }
        Input { steps }
    }
}

fn cancel(name: &str) -> Step {
    set(&request("notifications/cancelled", json!({})), &["params", "requestId"], format!("${name}.sent.id").into())
}

/// For each sample: many times in turn and at once, and cancelled too early, too late and twice.
pub fn sweep(features: &Features) -> Vec<Input> {
    let mut inputs = Vec::new();
    for (at, sample) in features.samples.iter().enumerate() {
        let (early, late) = (sample.clone().named("first").in_background(), sample.clone().named("first"));
        let burst =
            vec![sample.clone().in_background(); if at <= features.tools.len().min(SOME) { MANY } else { SOME }];
        let steps = [
            vec![sample.clone(); FEW],
            burst,
            vec![early, cancel("first")],
            vec![late, cancel("first"), cancel("first")],
        ];
        inputs.extend(steps.map(|steps| Input { steps }));
    }
    for twin in features.typical().map(|step| set(step, &["id"], json!("mcproof-twin"))) {
        inputs.push(Input { steps: vec![twin.in_background(); 2] });
    }
    let of = |method| features.samples.iter().find(|sample| sample.method() == Some(method));
    if let Some((on, off)) = of("resources/subscribe").zip(of("resources/unsubscribe")) {
        inputs.push([on, on, off, off, on, off].into_iter().cloned().collect());
    }
    inputs.extend(LOG_LEVELS.map(|level| request("logging/setLevel", json!({"level": level})).into()));
    inputs
}

/// Inputs that stood out, one after another, or any call repeated or cancelled.
pub fn random(features: &Features, pool: &[Input], random: &mut Random) -> Option<Input> {
    let step = match random.pick(&features.tools) {
        Some(tool) => tool.valid(random),
        None => features.other(random)?,
    };
    Some(match random.rng.u8(..4) {
        0 => Input { steps: vec![step; random.rng.usize(2..=4)] },
        1 => Input { steps: vec![step.named("first").in_background(), cancel("first")] },
        _ => Input::joined([random.pick(pool)?, random.pick(pool)?, &step.into()]),
    })
}
