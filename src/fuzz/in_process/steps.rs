//! What a structured input can do. Steps name tools, prompts and other items by position, so that they fit any server.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use arbitrary::Arbitrary;
use serde_json::{Value, json};

use super::client::Client;
use super::json::Edit;
use crate::case::template::escaped;
use crate::generate::Generator;
use crate::peer::Outgoing;
use crate::spec::{LISTS, LOG_LEVELS, Transport, meta};
use crate::wire::{Message, Side, path};
use crate::{extension, generate};

/// Under a paused clock, any wait lasts until the server has nothing left to do.
const MOMENT: Duration = Duration::from_millis(1);
const MAX_GENERATORS: usize = 1024;

#[derive(Debug, Arbitrary)]
pub enum Step<'a> {
    Request(Request<'a>, Options),
    /// The same, with one part of the message changed.
    Damaged(Request<'a>, Options, Edit),
    /// Cancels the request that was sent so many before the last.
    Cancel(u8),
    /// In hundredths of a second.
    Wait(u8),
    Line(&'a [u8]),
}

#[derive(Debug, Arbitrary)]
pub struct Options {
    /// Leaves the request in flight while the next step is taken.
    pipelined: bool,
    progress: bool,
    log_level: Option<u8>,
}

#[derive(Debug, Arbitrary)]
pub enum Request<'a> {
    Call {
        tool: u8,
        seed: u32,
        near_miss: bool,
        deferred: bool,
    },
    /// Repeats the last request that needed input, with that input.
    Retry,
    /// About an item of an extension, such as a task.
    Extension {
        method: u8,
        item: u8,
    },
    List {
        list: u8,
        cursor: Option<&'a str>,
    },
    Prompt {
        prompt: u8,
        argument: &'a str,
    },
    Read {
        resource: u8,
    },
    ReadTemplate {
        template: u8,
        seed: u32,
    },
    Complete {
        prompt: u8,
        argument: u8,
        value: &'a str,
    },
    Subscribe {
        resource: u8,
        changes: [bool; 3],
    },
    SetLevel(u8),
    Alive,
}

impl Step<'_> {
    pub async fn take(&self, client: &mut Client) {
        let connection = Arc::clone(&client.connection);
        let sender = &connection.sender;
        match self {
            Self::Request(request, options) => request.send(options, None, client).await,
            Self::Damaged(request, options, edit) => request.send(options, Some(edit), client).await,
            Self::Cancel(back) => {
                let params = json!({"requestId": sender.last_id() - u64::from(back % 4)});
                let template = json!({"method": "notifications/cancelled", "params": params});
                client.send(Outgoing::message(connection.wrap(None, template, Value::Null), sender)).await;
            }
            Self::Wait(time) => client.wait(Duration::from_millis(10) * u32::from(*time), |_| false).await,
            Self::Line(bytes) => {
                for line in bytes.split(|byte| *byte == b'\n') {
                    client.send(Outgoing::raw(vec![line.to_vec().into()], Transport::Stdio, sender)).await;
                }
                client.wait(MOMENT, |_| false).await;
            }
        }
    }
}

impl Request<'_> {
    async fn send(&self, options: &Options, edit: Option<&Edit>, client: &mut Client) {
        let Some((method, mut params)) = self.build(client).await else { return };
        let connection = &client.connection;
        let id = connection.sender.next_id();
        if options.progress {
            params["_meta"][meta::PROGRESS_TOKEN] = format!("progress-{id}").into();
        }
        if let Some(level) = options.log_level.filter(|_| connection.revision().is_modern()) {
            params["_meta"][meta::LOG_LEVEL] = json!(pick(&LOG_LEVELS, level));
        }
        let mut message = connection.wrap(Some(id), escaped(json!({"method": method, "params": params})), Value::Null);
        if let Some(edit) = edit {
            edit.apply(&mut message);
        }
        client.send(Outgoing::message(message, &connection.sender)).await;
        if !options.pipelined {
            client.wait(MOMENT, |_| false).await;
            client.await_responses().await;
        }
    }

    /// The method and parameters, unless the server offers nothing for this request.
    async fn build(&self, client: &mut Client) -> Option<(String, Value)> {
        let (revision, choice) = (client.connection.revision(), client.choice);
        let [tools, prompts, resources, templates] = &LISTS;
        let (method, params) = match *self {
            Self::Call { tool, seed, near_miss, deferred } => {
                let tool = pick(client.listed(tools).await, tool)?;
                let arguments = draw_arguments(&tool["inputSchema"], near_miss, seed);
                let mut params = json!({"name": tool["name"], "arguments": arguments});
                for extension in extension::ALL.iter().filter(|_| deferred) {
                    extension.ask_to_defer(revision, &mut params);
                }
                ("tools/call", params)
            }
            Self::Retry => {
                let traffic = client.traffic.borrow();
                let needs_input = |message: &Message| message.0["result"]["resultType"] == "input_required";
                let response = traffic.messages(Side::Server).filter(needs_input).last()?;
                let request = traffic.messages(Side::Client).filter(|request| request.id() == response.id()).last()?;
                let result = response.result()?;
                let mut params = request.params().as_object()?.clone();
                params.retain(|key, _| !["_meta", "requestState"].contains(&key.as_str()));
                params.extend(result.get("requestState").map(|state| ("requestState".into(), state.clone())));
                params.insert("inputResponses".into(), generate::input_responses(result, choice, revision));
                return Some((request.method()?.to_owned(), params.into()));
            }
            Self::Extension { method, item } => {
                let traffic = client.traffic.borrow();
                let results: Vec<_> = traffic.messages(Side::Server).filter_map(Message::result).collect();
                extension::ALL.iter().find_map(|it| it.fuzz_request(&results, [method, item], choice, revision))?
            }
            Self::List { list, cursor } => {
                (pick(&LISTS, list)?.method, cursor.map_or(json!({}), |cursor| json!({"cursor": cursor})))
            }
            Self::Prompt { prompt, argument } => {
                let prompt = pick(client.listed(prompts).await, prompt)?;
                let arguments: Value = argument_names(prompt).into_iter().map(|name| (name, argument)).collect();
                ("prompts/get", json!({"name": prompt["name"], "arguments": arguments}))
            }
            Self::Read { resource } => {
                ("resources/read", json!({"uri": pick(client.listed(resources).await, resource)?["uri"]}))
            }
            Self::ReadTemplate { template, seed } => {
                let template = pick(client.listed(templates).await, template)?["uriTemplate"].as_str()?;
                ("resources/read", json!({"uri": generate::uri(template).draw(seed.into())}))
            }
            Self::Complete { prompt, argument, value } => {
                let prompt = pick(client.listed(prompts).await, prompt)?;
                let argument = json!({"name": pick(&argument_names(prompt), argument)?, "value": value});
                (
                    "completion/complete",
                    json!({"ref": {"type": "ref/prompt", "name": prompt["name"]}, "argument": argument}),
                )
            }
            Self::Subscribe { resource, changes: [of_tools, of_prompts, of_resources] } => {
                let uris = Vec::from_iter(pick(client.listed(resources).await, resource).map(|it| it["uri"].clone()));
                if revision.is_modern() {
                    let wanted = json!({
                        "toolsListChanged": of_tools,
                        "promptsListChanged": of_prompts,
                        "resourcesListChanged": of_resources,
                        "resourceSubscriptions": uris,
                    });
                    ("subscriptions/listen", json!({"notifications": wanted}))
                } else {
                    (
                        if of_resources { "resources/unsubscribe" } else { "resources/subscribe" },
                        json!({"uri": uris.first()?}),
                    )
                }
            }
            Self::SetLevel(level) => ("logging/setLevel", json!({"level": pick(&LOG_LEVELS, level)})),
            Self::Alive => (revision.liveness_method(), json!({})),
        };
        Some((method.to_owned(), params))
    }
}

/// Generators are kept from input to input, since reading a schema takes longer than a call does.
fn draw_arguments(schema: &Value, near_miss: bool, seed: u32) -> Value {
    thread_local! {
        static GENERATORS: RefCell<HashMap<(String, bool), Generator<Value>>> = RefCell::default();
    }
    GENERATORS.with_borrow_mut(|generators| {
        if generators.len() == MAX_GENERATORS {
            generators.clear();
        }
        let read = || if near_miss { generate::near_miss(schema) } else { generate::valid(schema) };
        generators.entry((schema.to_string(), near_miss)).or_insert_with(read).draw(seed.into())
    })
}

/// The option at a position that wraps around.
pub fn pick<T>(options: &[T], position: u8) -> Option<&T> {
    options.get(usize::from(position).checked_rem(options.len())?)
}

fn argument_names(prompt: &Value) -> Vec<&str> {
    path::items(&prompt["arguments"]).iter().filter_map(|argument| argument["name"].as_str()).collect()
}
