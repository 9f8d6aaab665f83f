//! Messages that are JSON, with one part replaced, removed or added.

use std::rc::Rc;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::features::Features;
use super::random::Random;
use crate::case::template::{ABSENT, escaped};
use crate::fuzz::input::{Payload, Step};
use crate::fuzz::input::{Pending, ready};
use crate::spec::{Revision, meta};
use crate::wire::header;
use crate::wire::path::{descendants, insert};

type Path = Vec<String>;

/// So many samples of each method are mutated in every place. Tools have their own near misses.
const PER_METHOD: usize = 3;
/// Huge values take memory, so only the first few arguments of the first few samples get them.
const INFLATED_SAMPLES: usize = 12;
const MAX_INFLATED: usize = 4;
const ODD_KEYS: [&str; 4] = ["", "__proto__", "constructor", "mcproof"];

/// Values that name nothing, whatever they are taken for.
pub fn empty_values() -> Vec<Value> {
    let deep = (0..40).fold(json!({}), |inner, _| json!({"mcproof": [inner]}));
    vec![json!(ABSENT), json!(null), json!([]), json!({}), json!([null]), json!([[]]), json!({"mcproof": null}), deep]
}

fn scalars() -> Vec<Value> {
    let texts =
        ["", " ", "0", "7", "-1", "a", "null", "a\nb", "\0", "é😀", "%", "__proto__", "{}", "1999-01-01", "2999-01-01"]
            .map(Value::from);
    let numbers = [json!(0), json!(1), json!(-1), json!(1.5), json!(2.0), json!(1u64 << 31), json!(1u64 << 32)];
    let extremes = [json!((1u64 << 53) + 1), json!(u64::MAX), json!(i64::MIN), json!(1e300)];
    let others = [json!(true), json!(false), json!("a".repeat(300)), json!("a".repeat(5000)), json!([1, "a"])];
    texts.into_iter().chain(numbers).chain(extremes).chain(others).collect()
}

/// Whether any text or number here might be taken for a host, a path, a command or somebody else's task.
fn may_name_something(path: &[String]) -> bool {
    let inside =
        path.iter().rev().skip(1).any(|key| ["arguments", "inputResponses", "resourceSubscriptions"].contains(&&**key));
    inside || path.last().is_some_and(|key| key == "value" || crate::extension::is_name_param(key))
}

pub fn replacements(path: &[String]) -> &'static [Value] {
    static EMPTY: LazyLock<Vec<Value>> = LazyLock::new(empty_values);
    static ALL: LazyLock<Vec<Value>> = LazyLock::new(|| [empty_values(), scalars()].concat());
    if may_name_something(path) { &EMPTY } else { &ALL }
}

fn path(keys: &[&str]) -> Path {
    keys.iter().map(|key| key.to_string()).collect()
}

fn own_places(step: &Step) -> Vec<Path> {
    let mut found: Vec<_> = descendants(step.template(), 3).into_iter().map(|(place, _)| place).collect();
    found.retain(|place| *place != ["method"] && *place != ["params"]);
    found.push(path(&["params"]));
    found
}

fn envelope_places(revision: Revision) -> Vec<Path> {
    let mut found = ["jsonrpc", "id", "method", "result", "error"].map(|key| path(&[key])).to_vec();
    let added = crate::extension::definitions().flat_map(|extension| extension.added_params);
    found.extend(["_meta"].iter().chain(added).chain(&["requestState"]).map(|key| path(&["params", key])));
    let modern = [meta::PROTOCOL_VERSION, meta::CLIENT_CAPABILITIES, meta::CLIENT_INFO, meta::LOG_LEVEL];
    let keys =
        [meta::PROGRESS_TOKEN, "traceparent"].into_iter().chain(modern.into_iter().filter(|_| revision.is_modern()));
    found.extend(keys.map(|key| path(&["params", "_meta", key])));
    if revision.is_modern() {
        let inner =
            [[meta::CLIENT_INFO, "name"], [meta::CLIENT_INFO, "version"], [meta::CLIENT_CAPABILITIES, "elicitation"]];
        found.extend(inner.map(|[key, member]| path(&["params", "_meta", key, member])));
        found.push(path(&["params", "inputResponses"]));
    }
    found
}

pub fn set(step: &Step, path: &[impl AsRef<str>], value: Value) -> Step {
    let mut template = step.template().clone();
    insert(&mut template, path, value);
    step.with_template(template)
}

fn everywhere(step: &Step, places: Vec<Path>) -> impl Iterator<Item = Pending> {
    places.into_iter().map(Rc::new).flat_map(move |place| {
        replacements(&place).iter().map(move |value| {
            let (step, place) = (step.clone(), Rc::clone(&place));
            Box::new(move || set(&step, &place, value.clone()).into()) as Pending
        })
    })
}

/// A request as a notification, and the other way round.
fn flipped(step: &Step) -> Step {
    let template = Rc::new(step.template().clone());
    let is_request = matches!(step.payload, Payload::Request(_));
    Step { payload: if is_request { Payload::Notify(template) } else { Payload::Request(template) }, ..step.clone() }
}

/// Each argument far longer than its schema's generator makes it.
fn inflated(step: &Step) -> Vec<Step> {
    let arguments = step.template()["params"]["arguments"].as_object().into_iter().flatten();
    let grown = arguments.take(MAX_INFLATED).flat_map(|(name, value)| {
        let sizes: Vec<Value> = match value {
            Value::String(text) => [5000, 300_000].map(|length| format!("{text}{}", "a".repeat(length)).into()).into(),
            Value::Array(items) => {
                [70, 300, 1100].map(|count| items.iter().cycle().take(count).cloned().collect()).into()
            }
            _ => Vec::new(),
        };
        sizes.into_iter().map(move |value| set(step, &["params", "arguments", name], value))
    });
    grown.collect()
}

/// What is around every message, changed in each place.
pub fn envelopes(features: &Features) -> Vec<Pending> {
    let mut steps: Vec<_> =
        features.typical().flat_map(|step| everywhere(step, envelope_places(features.revision))).collect();
    let versions = ["1.0", "2", "2.0 ", "3.0"].map(Value::from).into_iter();
    steps.extend(versions.map(|version| ready(set(&features.samples[0], &["jsonrpc"], version))));
    steps
}

/// Each sample, changed in each place of its own.
pub fn sweep(features: &Features) -> Vec<Pending> {
    let mut steps = Vec::new();
    for (at, sample) in features.samples.iter().enumerate() {
        let mut places = own_places(sample);
        if features.samples[..at].iter().filter(|other| other.method() == sample.method()).count() >= PER_METHOD {
            places.retain(|place| may_name_something(place));
        }
        if at <= INFLATED_SAMPLES {
            steps.extend(inflated(sample).into_iter().map(ready));
        }
        if let Some(uri) = sample.template()["params"]["uri"].as_str() {
            // Climbing is harmless where it ends at a name that exists nowhere.
            let climbs = ["/../", "/%2e%2e/", "/..%2f", "/./"].map(|step| format!("{uri}{step}mcproof-nowhere"));
            steps.extend(climbs.map(|uri| ready(set(sample, &["params", "uri"], uri.into()))));
        }
        steps.extend(everywhere(sample, places).chain([ready(flipped(sample))]));
        steps.push(ready(set(sample, &["params", "_meta", meta::PROGRESS_TOKEN], json!(format!("token-{at}")))));
        let owners = [&[][..], &["params"], &["params", "_meta"], &["params", "arguments"]];
        for owner in owners.into_iter().take(if at < 2 || sample.tool().is_some() { 4 } else { 2 }) {
            steps.extend(ODD_KEYS.map(|key| ready(set(sample, &[owner, &[key]].concat(), json!({})))));
        }
        let Some(method) = sample.method() else { continue };
        let (area, _) = method.split_once('/').unwrap_or((method, ""));
        let near =
            [method.to_uppercase(), format!("{method} "), format!("{method}/"), format!("/{method}"), area.into()];
        steps.extend(near.map(|method| ready(set(sample, &["method"], method.into()))));
    }
    steps
}

/// One or two changes.
pub fn random(step: &Step, features: &Features, random: &mut Random) -> Step {
    if matches!(step.payload, Payload::Raw(..)) {
        return step.clone();
    }
    let places = if random.percent(35) { envelope_places(features.revision) } else { own_places(step) };
    let place = random.pick(&places).expect("every message has a place");
    let value = match random.rng.u8(..3) {
        0 if !may_name_something(place) && place != &["params", "uri"] => escaped(random.draw(&features.text).into()),
        // Arguments are left to their schemas, which know what each of them means.
        1 if !may_name_something(place) && !["params", "arguments", "uri"].contains(&&*place[place.len() - 1]) => {
            escaped(random.draw(&features.json))
        }
        _ => random.pick(replacements(place)).cloned().unwrap_or_default(),
    };
    let changed = set(step, place, value);
    if random.percent(25) { self::random(&changed, features, random) } else { changed }
}

/// Early messages, then handshakes that are wrong in one place each, then a good one and another.
pub fn openings(initialize: &Value) -> Vec<Pending> {
    let bare = |method: &str| Step::message(json!({"method": method}));
    let early =
        ["tools/list", "notifications/cancelled", "mcproof/unknown", "logging/setLevel", "notifications/initialized"];
    let mut found = vec![path(&["params"])];
    found.extend(
        descendants(&initialize["params"], 2).into_iter().map(|(place, _)| [path(&["params"]), place].concat()),
    );
    let handshake = bare("initialize");
    let wrong = everywhere(&handshake, found).chain([ready(flipped(&handshake))]);
    let late = ["initialize", "notifications/initialized", "initialize"];
    early.map(bare).map(ready).into_iter().chain(wrong).chain(late.map(bare).map(ready)).collect()
}

pub fn headers(step: &Step) -> Vec<Step> {
    let usual = ["accept", "content-type", "content-encoding", "origin", "host"];
    let own = [header::PROTOCOL_VERSION, header::METHOD, header::NAME, header::SESSION_ID, header::LAST_EVENT_ID];
    let texts =
        [ABSENT, "", "mcproof.invalid", "*/*", "null", "a;;=", ",", "ÿ", "=?base64?!?=", "=?base64?/w==?=", "%zz", "["];
    let values = texts.map(Value::from).into_iter().chain([json!("a".repeat(5000)), json!(["mcproof-a", "mcproof-b"])]);
    let change =
        |name: &'static str| values.clone().map(move |value| Step { headers: json!({name: value}), ..step.clone() });
    usual.into_iter().chain(own).flat_map(change).collect()
}
