//! What all connections to one server have seen of its tools: how each is defined, and how its calls ended in each era.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use regex::regex;
use serde_json::{Map, Value, json};

use super::failure::Failure;
use super::wording;
use crate::monitor::bounded_map::Key;
use crate::monitor::context::Context;
use crate::monitor::conversation::Call;
use crate::monitor::json::{brief, items};
use crate::spec::json_schema::Schema;
use crate::spec::{Check, Level, Revision, Transport, code};
use crate::verdict::{Evidence, Outcome, Secrets, ToolUse, Verdict, shorten, subject};
use crate::wire::Members;

const MAX_ITEMS: usize = 8192;
/// Of all schemas together. A call of a tool past this is not judged by its arguments.
const MAX_SCHEMA_BYTES: usize = 4 << 20;
const MAX_KINDS_OF_ERROR: usize = 16;

/// A tool or a prompt, as far as the rules need it.
#[derive(Debug)]
pub struct Definition {
    pub name: String,
    pub is_read_only: bool,
    pub is_idempotent: bool,
    description: String,
    /// As text, which takes far less memory.
    schema: String,
    compiled: OnceLock<Option<Schema>>,
}

impl Definition {
    pub fn accepts(&self, arguments: Option<&Value>) -> bool {
        let compiled = self.compiled.get_or_init(|| {
            let schema = serde_json::from_str(&self.schema).ok()?;
            Schema::compile_leniently(&schema)
        });
        compiled.as_ref().and_then(|schema| schema.decide(arguments.unwrap_or(&json!({})))) == Some(true)
    }

    /// Whether it runs what it is given, so that an error in a runtime's words may be the caller's.
    pub fn runs_code(&self) -> bool {
        let words =
            regex!(r"(?i-u)(\b|_)(sql\w*|eval\w*|execute\w*|repl|interpreter|expression|\w*script|python)(\b|_)");
        words.is_match(&self.name) || words.is_match(&self.description)
    }

    /// Whether it is about the server's files, so that their paths are no secret.
    pub fn takes_paths(&self) -> bool {
        let words = regex!(r"(?i-u)path|director|folder|\bdir\b");
        [&self.name, &self.description, &self.schema].iter().any(|text| words.is_match(text))
    }

    /// A validator need not check `format`, so a value may pass that the schema does rule out.
    pub fn has_format(&self) -> bool {
        self.schema.contains(r#""format":""#)
    }
}

/// How the calls of one tool ended in one era.
#[derive(Debug, Default)]
struct Era {
    successes: u64,
    /// It asked the client for something or, on one channel, was running when some tool did.
    asked: bool,
    /// The first valid call that failed, and whether any failure pointed to the protocol.
    failure: Option<(Box<Verdict>, bool)>,
}

#[derive(Debug)]
struct Item {
    definition: Arc<Definition>,
    listed_as: Key,
    is_tool: bool,
    calls: u64,
    /// The legacy era, and then the modern one.
    eras: [Era; 2],
    /// The start of each kind of error, its first text, and how often it came.
    errors: Vec<(Key, String, u64)>,
}

#[derive(Debug, Default)]
struct State {
    items: HashMap<Key, Item, foldhash::fast::RandomState>,
    schema_bytes: usize,
    /// How often a call that may write has begun or ended.
    writes: u64,
    /// The methods of the server's own requests.
    questions: Vec<String>,
    /// The transport on which some tool has worked in both eras.
    worked_in_both: Option<Transport>,
}

#[derive(Debug, Clone, Default)]
pub struct Usage {
    state: Arc<Mutex<State>>,
    pub secrets: Secrets,
}

/// A tool that has worked in one era, and has only failed in the other.
pub struct DeadTool {
    pub name: String,
    pub verdict: Verdict,
}

pub fn both_eras() -> Check<'static> {
    let about = "A tool that works in one era of the protocol works in the other too.";
    let grading =
        "It counts only if the tool asks the client for something, or fails in a way that points to the protocol.";
    let check = Check::must("tools/works-in-both-eras", about, vec!["robustness#both-eras"]);
    Check { level: Level::Should, grading: Some(grading), ..check }
}

fn key(method: &str, name: &Value) -> Key {
    Key::of((method == "tools/call", name.as_str()))
}

impl Usage {
    pub fn new(secrets: &Secrets) -> Self {
        Self { state: Arc::default(), secrets: secrets.clone() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn record_list(&self, method: &str, result: &Value) {
        let (list, method) = match method {
            "tools/list" => (result.at("tools"), "tools/call"),
            "prompts/list" => (result.at("prompts"), "prompts/get"),
            _ => return,
        };
        let state = &mut *self.state();
        for listed in items(list) {
            let Some(name) = listed.at("name").as_str() else { continue };
            let (key, listed_as) = (key(method, listed.at("name")), Key::of(listed));
            let is_tool = method == "tools/call";
            if state.items.get(&key).map_or(state.items.len() >= MAX_ITEMS, |known| known.listed_as == listed_as) {
                continue;
            }
            let schema = match is_tool {
                _ if state.schema_bytes > MAX_SCHEMA_BYTES => String::new(),
                true => listed.at("inputSchema").to_string(),
                false => prompt_schema(listed).to_string(),
            };
            state.schema_bytes += schema.len();
            let definition = Arc::new(Definition {
                name: name.to_owned(),
                is_read_only: listed.at("annotations").at("readOnlyHint") == true,
                is_idempotent: listed.at("annotations").at("idempotentHint") == true,
                description: shorten(listed.at("description").as_str().unwrap_or_default(), 400),
                schema,
                compiled: OnceLock::new(),
            });
            let (calls, eras, errors) = match state.items.remove(&key) {
                Some(old) => {
                    state.schema_bytes -= old.definition.schema.len();
                    (old.calls, old.eras, old.errors)
                }
                None => Default::default(),
            };
            state.items.insert(key, Item { definition, listed_as, is_tool, calls, eras, errors });
        }
    }

    pub(super) fn definition(&self, method: &str, name: &Value) -> Option<Arc<Definition>> {
        self.state().items.get(&key(method, name)).map(|item| Arc::clone(&item.definition))
    }

    pub fn record_call(&self, params: &Value) {
        let state = &mut *self.state();
        if let Some(tool) = state.items.get_mut(&key("tools/call", params.at("name"))) {
            tool.calls += 1;
            state.writes += u64::from(!tool.definition.is_read_only);
        }
    }

    /// Takes a request of the server's.
    pub(super) fn record_question(&self, cx: &Context) {
        let state = &mut *self.state();
        if state.questions.len() < 8 && state.questions.iter().all(|known| known != cx.method) {
            state.questions.push(brief(cx.method));
        }
        let open = cx.conversation.calls.each_open().filter(|_| cx.call.is_none()).take(64);
        for call in cx.call.into_iter().chain(open).filter(|call| call.method() == "tools/call") {
            if let Some(tool) = state.items.get_mut(&key("tools/call", call.params().at("name"))) {
                tool.eras[usize::from(cx.is_modern())].asked = true;
            }
        }
    }

    /// Takes a tool's result, whether it came at once or from a task.
    pub fn record_result(&self, cx: &Context) {
        let state = &mut *self.state();
        if cx.value.at("isError") != true
            && let Some(tool) = state.items.get_mut(&Key::of((true, cx.name)))
        {
            tool.eras[usize::from(cx.conversation.setup.revision.is_modern())].successes += 1;
            if tool.eras.iter().all(|era| era.successes > 0) {
                state.worked_in_both = Some(cx.conversation.setup.transport);
            }
        }
    }

    /// Returns how often calls that may write have begun or ended.
    pub(super) fn record_answer(&self, cx: &Context, call: &Call, failure: Option<&Failure>) -> u64 {
        let state = &mut *self.state();
        let tool = state.items.get_mut(&key(cx.method, call.params().at("name"))).filter(|item| item.is_tool);
        let Some(tool) = tool else { return state.writes };
        state.writes += u64::from(!tool.definition.is_read_only);
        let era = &mut tool.eras[usize::from(cx.is_modern())];
        era.asked |= cx.message.result().is_some_and(|result| result.at("resultType") == "input_required");
        let Some(failure) = failure.filter(|failure| failure.is_valid) else { return state.writes };
        // A client that declares nothing is rightly refused by a tool that has to ask it.
        if era.successes == 0 && cx.client_capabilities().is_none_or(|declared| declared.get("elicitation").is_some()) {
            let (_, is_of_protocol) = era.failure.get_or_insert_with(|| (Box::new(dead(cx, call)), false));
            *is_of_protocol = *is_of_protocol || points_to_protocol(failure);
        }
        let line = wording::unwrapped(failure.first_line());
        // The rest tends to quote the input.
        let words = line.split(' ').take(3).take_while(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()));
        let kind = Key::of((failure.code, Vec::from_iter(words)));
        if let Some((.., count)) = tool.errors.iter_mut().find(|(known, ..)| *known == kind) {
            *count += 1;
        } else if tool.errors.len() < MAX_KINDS_OF_ERROR {
            let code = failure.code.map(|code| format!("{code} ")).unwrap_or_default();
            tool.errors.push((kind, code + &shorten(line, 120), 1));
        }
        state.writes
    }

    /// The listed tools, by name.
    pub fn tools(&self) -> Vec<ToolUse> {
        let state = self.state();
        let tools = state.items.values().filter(|item| item.is_tool).map(|tool| ToolUse {
            name: tool.definition.name.clone(),
            calls: tool.calls,
            successes: tool.eras.iter().map(|era| era.successes).sum(),
            error: tool.errors.iter().rev().max_by_key(|(.., count)| count).map(|(_, text, _)| text.clone()),
            left_alone: None,
        });
        let mut tools = Vec::from_iter(tools);
        tools.sort_by(|a, b| a.name.cmp(&b.name));
        tools
    }

    /// The methods of the requests that the server has sent.
    pub fn questions(&self) -> Vec<String> {
        self.state().questions.clone()
    }

    /// The pass of [`both_eras`], if some tool has worked in both.
    pub fn worked_in_both_eras(&self) -> Option<Verdict> {
        let transport = self.state().worked_in_both?;
        Some(Verdict::new(&both_eras(), Outcome::Pass, Revision::FIRST_STATELESS, transport, "held".to_owned()))
    }

    /// The eras may share data, so that a second call fails whatever the era. That is why it takes a further sign.
    pub fn dead_tools(&self) -> Vec<DeadTool> {
        let mut found = Vec::new();
        for tool in self.state().items.values() {
            let [legacy, modern] = &tool.eras;
            for (dead, working) in [(legacy, modern), (modern, legacy)] {
                if let Some((verdict, is_of_protocol)) = &dead.failure
                    && (dead.successes == 0 && working.successes > 0)
                    && (*is_of_protocol || working.asked || dead.asked)
                {
                    found.push(DeadTool { name: tool.definition.name.clone(), verdict: (**verdict).clone() });
                }
            }
        }
        found.sort_by(|a, b| a.name.cmp(&b.name));
        found
    }
}

/// The verdict on a tool, should it never work in the era of this call.
fn dead(cx: &Context, call: &Call) -> Verdict {
    let (setup, name) = (cx.conversation.setup, call.message().subject().unwrap_or_default());
    let revision = cx.revision.unwrap_or(setup.revision);
    let other =
        if revision.is_modern() { "with `initialize`".into() } else { format!("in {}", Revision::FIRST_STATELESS) };
    let message = format!("The tool `{}` works {other}, but every call of it failed in {revision}.", brief(name));
    let at_fault = if cx.message.error().is_some() { "/error/message" } else { "/result/content/0/text" };
    Verdict {
        subject: Some(subject(name)),
        evidence: Evidence::of([&call.event, cx.event], Some(at_fault)),
        ..Verdict::new(&both_eras(), Outcome::Warn, revision, setup.transport, message)
    }
}

fn points_to_protocol(failure: &Failure) -> bool {
    let words = regex!(
        r"(?i-u)elicit|sampling|createMessage|\broots\b|listRoots|capabilit|input_?required|server-initiated|20\d\d-\d\d-\d\d (era|revision|protocol)|protocol (version|revision)"
    );
    failure.code.is_some_and(|code| [code::INVALID_REQUEST, code::METHOD_NOT_FOUND].contains(&code))
        || words.is_match(&failure.text)
}

/// A prompt's arguments are all text.
fn prompt_schema(prompt: &Value) -> Value {
    let required = items(prompt.at("arguments")).iter().filter(|argument| argument.at("required") == true);
    let names = items(prompt.at("arguments")).iter().filter_map(|argument| argument.at("name").as_str());
    let properties: Map<_, _> = names.map(|name| (name.to_owned(), json!({"type": "string"}))).collect();
    let required: Value = required.map(|argument| argument.at("name").clone()).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}
