//! What a structured input can do. Steps name tools, prompts and tasks by position, so that they fit any server.

use std::time::Duration;

use arbitrary::Arbitrary;
use serde_json::{Value, json};

use super::json::Edit;
use super::session::Session;
use crate::generate;
use crate::spec::{LISTS, LOG_LEVELS, meta};
use crate::wire::Frame;

/// Under a paused clock, any wait lasts until the server has nothing left to do.
const MOMENT: Duration = Duration::from_millis(1);

#[derive(Debug, Arbitrary)]
pub enum Step<'a> {
    Request(Request<'a>, Manner),
    /// The same, with one part of the message changed.
    Damaged(Request<'a>, Manner, Edit),
    /// Cancels the request that was sent so many before the last.
    Cancel(u8),
    /// In hundredths of a second.
    Wait(u8),
    Line(&'a [u8]),
}

#[derive(Debug, Arbitrary)]
pub struct Manner {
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
        as_task: bool,
    },
    /// Repeats the last request that needed input, with that input.
    Retry,
    Task {
        method: u8,
        task: u8,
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
    pub async fn take(&self, session: &mut Session) {
        match self {
            Self::Request(request, manner) => request.send(manner, None, session).await,
            Self::Damaged(request, manner, edit) => request.send(manner, Some(edit), session).await,
            Self::Cancel(back) => {
                let params = json!({"requestId": session.last_id - u64::from(back % 4)});
                session.notify(json!({"method": "notifications/cancelled", "params": params})).await;
            }
            Self::Wait(time) => session.listen(Duration::from_millis(10) * u32::from(*time), |_| false).await,
            Self::Line(bytes) => {
                for line in bytes.split(|byte| *byte == b'\n') {
                    session.send(Frame::parse(line.to_vec())).await;
                }
                session.listen(MOMENT, |_| false).await;
            }
        }
    }
}

impl Request<'_> {
    async fn send(&self, manner: &Manner, edit: Option<&Edit>, session: &mut Session) {
        let Some((method, mut params)) = self.build(session).await else { return };
        if manner.progress {
            params["_meta"][meta::PROGRESS_TOKEN] = format!("progress-{}", session.last_id).into();
        }
        if let Some(level) = manner.log_level.filter(|_| session.revision.is_modern()) {
            params["_meta"][meta::LOG_LEVEL] = json!(pick(&LOG_LEVELS, level));
        }
        let mut message = session.request(&method, params);
        edit.inspect(|edit| edit.apply(&mut message));
        session.send(Frame::encode(message)).await;
        if !manner.pipelined {
            session.listen(MOMENT, |_| false).await;
            session.await_responses().await;
        }
    }

    /// The method and parameters, unless the server offers nothing for this request.
    async fn build(&self, session: &mut Session) -> Option<(String, Value)> {
        let [tools, prompts, resources, templates] = &LISTS;
        let (method, params) = match *self {
            Self::Call { tool, seed, near_miss, as_task } => {
                let tool = pick(session.listed(tools).await, tool)?;
                let generator = if near_miss { generate::near_miss } else { generate::valid };
                let mut params =
                    json!({"name": tool["name"], "arguments": generator(&tool["inputSchema"]).draw(seed.into())});
                if as_task && !session.revision.is_modern() {
                    params["task"] = json!({});
                }
                ("tools/call", params)
            }
            Self::Retry => {
                let (request, result) = session.input_required()?;
                let mut params = request.params().as_object()?.clone();
                params.retain(|key, _| !["_meta", "requestState"].contains(&key.as_str()));
                params.extend(result.get("requestState").map(|state| ("requestState".into(), state.clone())));
                params.insert("inputResponses".into(), input_responses(result, session));
                (request.method()?, params.into())
            }
            Self::Task { method, task } => {
                let ids: Vec<_> = session.tasks().map(|task| &task["taskId"]).collect();
                let id = *pick(&ids, task)?;
                let method =
                    *pick(&["tasks/get", "tasks/update", "tasks/result", "tasks/cancel", "tasks/list"], method)?;
                let mut params = json!({"taskId": id});
                if method == "tasks/update" {
                    let state = session.tasks().filter(|task| task["taskId"] == *id).last()?;
                    params["inputResponses"] = input_responses(state, session);
                }
                (method, params)
            }
            Self::List { list, cursor } => {
                (pick(&LISTS, list)?.method, cursor.map_or(json!({}), |cursor| json!({"cursor": cursor})))
            }
            Self::Prompt { prompt, argument } => {
                let prompt = pick(session.listed(prompts).await, prompt)?;
                let arguments: Value = argument_names(prompt).into_iter().map(|name| (name, argument)).collect();
                ("prompts/get", json!({"name": prompt["name"], "arguments": arguments}))
            }
            Self::Read { resource } => {
                ("resources/read", json!({"uri": pick(session.listed(resources).await, resource)?["uri"]}))
            }
            Self::ReadTemplate { template, seed } => {
                let template = pick(session.listed(templates).await, template)?["uriTemplate"].as_str()?;
                ("resources/read", json!({"uri": generate::uri(template).draw(seed.into())}))
            }
            Self::Complete { prompt, argument, value } => {
                let prompt = pick(session.listed(prompts).await, prompt)?;
                let argument = json!({"name": pick(&argument_names(prompt), argument)?, "value": value});
                (
                    "completion/complete",
                    json!({"ref": {"type": "ref/prompt", "name": prompt["name"]}, "argument": argument}),
                )
            }
            Self::Subscribe { resource, changes: [of_tools, of_prompts, of_resources] } => {
                let uris = Vec::from_iter(pick(session.listed(resources).await, resource).map(|it| it["uri"].clone()));
                if session.revision.is_modern() {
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
            Self::Alive => (session.revision.liveness_method(), json!({})),
        };
        Some((method.to_owned(), params))
    }
}

fn pick<T>(options: &[T], position: u8) -> Option<&T> {
    options.get(usize::from(position).checked_rem(options.len())?)
}

fn argument_names(prompt: &Value) -> Vec<&str> {
    prompt["arguments"].as_array().into_iter().flatten().filter_map(|argument| argument["name"].as_str()).collect()
}

fn input_responses(asking: &Value, session: &Session) -> Value {
    let requests = asking["inputRequests"].as_object().into_iter().flatten();
    requests
        .filter_map(|(key, request)| Some((key, generate::answer(request, session.choice, session.revision)?)))
        .collect()
}
